#include <baton/watchdog.h>

#include "../base/hooks.h"
#include "../sched/alarm.h"
#include "../task/task.h"

static uint32_t round_ms;
static baton_ticks next_round;
static baton_task *watched; /* the latest to ask comes first */

static void make_round(void)
{
    for (baton_task *task = watched; task; task = task->next_watched) {
        baton_require_intact(task);
        /* The first round after a check-in may come at once, so it doesn't count. */
        if (task->watch_silence++ == task->watch_limit)
            baton_report_on(task, BATON_FAULT_WATCHDOG, true,
                            WORDS("has not checked in with the watchdog"));
    }
    baton_board_feed_watchdog();
}

BATON_FACT(is, patrol, baton_watchdog_patrol);
BATON_FACT(is, inner_patrol, baton_watchdog_patrol);
static baton_ticks baton_watchdog_patrol(baton_ticks alarm)
{
    if (!baton_current && baton_now() >= next_round) {
        make_round();
        next_round = baton_now() + baton_ticks_from_ms(round_ms);
    }
    return next_round < alarm ? next_round : alarm;
}

BATON_BRACKETED(baton_watchdog_start_ms);
bool baton_watchdog_start_ms(uint64_t timeout_ms)
{
    REQUIRE_TASK(__func__);
    REQUIRE(!round_ms, "started the watchdog twice");
    REQUIRE(timeout_ms >= BATON_WATCHDOG_MIN_MS && timeout_ms <= BATON_WATCHDOG_MAX_MS,
            "gave the watchdog a timeout outside 20 ms to 1,000 s");
    if (!baton_board_start_watchdog(timeout_ms))
        return false;
    round_ms = timeout_ms / 4;
    baton_alarm_set_patrol(baton_watchdog_patrol);
    return true;
}

BATON_FACT(is, stop_watching, baton_watchdog_forget);
static void baton_watchdog_forget(void)
{
    baton_task *self = baton_current, **place = &watched;

    while (*place != self)
        place = &(*place)->next_watched;
    /* One store changes the list, so the timer interrupt always finds it whole. */
    *place = self->next_watched;
    self->marks &= ~BATON_WATCHED;
}

BATON_BRACKETED(baton_watchdog_supervise_ms);
void baton_watchdog_supervise_ms(uint64_t limit_ms)
{
    REQUIRE_TASK(__func__);
    REQUIRE(round_ms, "asked for supervision before the watchdog was started");
    REQUIRE(limit_ms <= (uint64_t)round_ms * UINT16_MAX,
            "gave a limit of more than 16,000 times the watchdog's timeout");

    baton_task *self = baton_current;

    if (!limit_ms) {
        if (self->marks & BATON_WATCHED)
            baton_watchdog_forget();
        return;
    }

    uint16_t rounds = (limit_ms - 1) / round_ms + 1;
    baton_irq_state state = baton_port_mask();

    self->watch_limit = rounds;
    self->watch_silence = 0;
    if (!(self->marks & BATON_WATCHED)) {
        self->marks |= BATON_WATCHED;
        self->next_watched = watched;
        watched = self;
    }
    baton_port_unmask(state);
    baton_stop_watching = baton_watchdog_forget;
}

void baton_watchdog_check_in(void)
{
    REQUIRE_TASK(__func__);
    *(volatile uint16_t *)&baton_current->watch_silence = 0;
}
