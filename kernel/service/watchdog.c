#include <baton/watchdog.h>

#include "../base/hooks.h"
#include "../sched/alarm.h"
#include "../task/task.h"

static uint32_t round_ms;
static baton_ticks next_round;

static void make_round(void)
{
    BATON_RING_FOREACH (task, baton_all_tasks, all) {
        /* The first round after a check-in may come at once, so it doesn't count. */
        if (task->watch_limit && task->watch_silence++ == task->watch_limit)
            baton_report_on(task, BATON_FAULT_WATCHDOG, true,
                            WORDS("has not checked in with the watchdog"));
    }
    baton_board_feed_watchdog();
}

BATON_FACT(is, patrol, baton_watchdog_patrol);
static baton_ticks baton_watchdog_patrol(baton_ticks alarm)
{
    if (!baton_current && baton_now() >= next_round) {
        make_round();
        next_round = baton_now() + baton_ticks_from_ms(round_ms);
    }
    return next_round < alarm ? next_round : alarm;
}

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

void baton_watchdog_supervise_ms(uint64_t limit_ms)
{
    REQUIRE_TASK(__func__);
    REQUIRE(round_ms, "asked for supervision before the watchdog was started");
    REQUIRE(limit_ms <= (uint64_t)round_ms * UINT16_MAX,
            "gave a limit of more than 16,000 times the watchdog's timeout");

    uint16_t rounds = limit_ms ? (limit_ms - 1) / round_ms + 1 : 0;
    baton_irq_state state = baton_port_mask();

    baton_current->watch_limit = rounds;
    baton_current->watch_silence = 0;
    baton_port_unmask(state);
}

void baton_watchdog_check_in(void)
{
    REQUIRE_TASK(__func__);
    *(volatile uint16_t *)&baton_current->watch_silence = 0;
}
