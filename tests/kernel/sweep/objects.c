/* Each race that handlers and tasks can have over an object. The build says which, in BOX. */

#include "box.h"

/* ---- The ledger ---- */

/* The handler has its own half, so that the bookkeeping has no race. */
static struct ledger {
    int count;
    uint32_t sum; /* of a digit for each token */
} balance[2];

static baton_task *waiter;
static baton_status outcome;
static baton_sem rival;

static void enter(uint32_t tokens, int sign)
{
    struct ledger *ledger = &balance[baton_in_handler()];

    CHECK(tokens);
    for (int token = 0; tokens; token++, tokens >>= 1) {
        if (tokens & 1) {
            ledger->count += sign;
            ledger->sum += sign * (1 << 8 * token);
        }
    }
}

static baton_status put(int token, baton_deadline deadline)
{
    baton_status status = BOX.put(token, deadline);

    if (status == BATON_OK)
        enter(BOX.tokens_in ? 1u << token : 1, +1);
    return status;
}

static void enter_receipt(const receipt *r)
{
    enter(BOX.tokens_in ? BOX.tokens_in(r) : 1, -1);
}

static baton_status take(baton_deadline deadline)
{
    receipt r;
    baton_status status = BOX.take(&r, deadline);

    if (status == BATON_OK)
        enter_receipt(&r);
    return status;
}

static void check_conserved(void)
{
    /* Before anything else touches the box, and so makes up for a lost wake-up. */
    CHECK(!unfinished() || BOX.is_empty());
    for (int i = 0; i < TOKENS; i++)
        take(BATON_NO_WAIT);
    CHECK(BOX.is_empty());
    CHECK_EQ(balance[0].count + balance[1].count, 0);
    CHECK_EQ(balance[0].sum + balance[1].sum, 0);
}

/* ---- The parts ---- */

static void put_first(void)
{
    CHECK_OK(put(FIRST, BATON_NO_WAIT));
}
static void put_second(void)
{
    CHECK_OK(put(SECOND, BATON_NO_WAIT));
}
static void offer_third(void)
{
    put(THIRD, BATON_NO_WAIT);
}
static void put_third_when_room(void)
{
    CHECK_OK(put(THIRD, BATON_FOREVER));
}
static void put_first_and_yield(void)
{
    put_first();
    baton_yield();
}
static void take_if_any(void)
{
    take(BATON_NO_WAIT);
}
static void take_for_sure(void)
{
    CHECK_OK(take(BATON_FOREVER));
}
static void take_within_1_ms(void)
{
    CHECK_OK(take(baton_after_ms(1)));
}
static void take_and_yield(void)
{
    take_for_sure();
    baton_yield();
}
static void await(void)
{
    outcome = take(BATON_FOREVER);
}
static void await_briefly(void)
{
    outcome = take(baton_after_us(1));
}
static void await_swept_deadline(void)
{
    outcome = take(baton_sweep_deadline());
}
static void cancel_waiter(void)
{
    baton_task_cancel(waiter);
    baton_yield();
}
static void put_first_as_handler(void *unused)
{
    (void)unused;
    put_first();
}
static void put_for_both_cases(void)
{
    put_second();
    CHECK_OK(baton_sem_give(&rival));
}

static void checkpoint_then_put(void)
{
    CHECK_OK(baton_checkpoint());
    put_first_and_yield();
}

static void select_once(void)
{
    receipt r;
    baton_case cases[] = {BOX.take_case(&r), baton_case_sem_take(&rival)};
    size_t chosen;

    CHECK_OK(baton_select(cases, COUNT(cases), &chosen, baton_after_ms(1)));
    if (chosen == 0)
        enter_receipt(&r);
    outcome = chosen == 0 ? BATON_OK : BATON_WOULD_BLOCK;
}

static void give_rival(void)
{
    CHECK_OK(baton_sem_give(&rival));
}
static void give_rival_and_yield(void)
{
    give_rival();
    baton_yield();
}

static void empty(void)
{
    BOX.reset();
    balance[0] = balance[1] = (struct ledger){0};
    baton_sem_init(&rival, 0, 1);
    outcome = BATON_FULL;
}

static void start_waiter(void (*part)(void))
{
    waiter = cast(part, HIGH);
    baton_yield();
}
static void one_token(void)
{
    empty();
    put_first();
}
static void two_tokens(void)
{
    one_token();
    put_second();
}
static void one_waiter(void)
{
    empty();
    start_waiter(await);
}
static void two_waiters(void)
{
    one_waiter();
    start_waiter(await);
}
static void timed_waiter(void)
{
    empty();
    start_waiter(await_swept_deadline);
}
static void selecting_waiter(void)
{
    empty();
    start_waiter(select_once);
}
static void waiting_putter(void)
{
    two_tokens();
    start_waiter(put_third_when_room);
}
static void undelivered_token(void)
{
    two_waiters();
    in_handler(put_first_as_handler, NULL);
}

static void check_served(void)
{
    CHECK_EQ(unfinished(), 0);
    check_conserved();
}

/* A waiter that lost has left the token in the box. */
static void check_race(baton_status loss)
{
    won(outcome == BATON_OK);
    CHECK(outcome == BATON_OK || outcome == loss);
    CHECK_EQ(BOX.is_empty(), outcome == BATON_OK);
    check_served();
}

static void check_cancel_race(void)
{
    check_race(BATON_CANCELLED);
}
static void check_timeout_race(void)
{
    check_race(BATON_TIMED_OUT);
}
static void check_select_race(void)
{
    CHECK_EQ(baton_sem_count(&rival), outcome == BATON_OK);
    check_race(BATON_WOULD_BLOCK);
}

/* ---- The scenes ---- */

static const scene for_all[] = {
    SCENE("wait", empty, take_for_sure, put_second, check_conserved),
    SCENE("wait with a deadline", empty, take_within_1_ms, put_second, check_conserved),
    SCENE("take against put", one_token, take_for_sure, put_second, check_conserved),
    SCENE("both put", empty, put_first, put_second, check_conserved),
    SCENE("both wake one waiter", one_waiter, put_first_and_yield, put_second, check_served),
    SCENE("both wake two waiters", two_waiters, put_first_and_yield, put_second, check_conserved),
    SCENE("delivery", undelivered_token, baton_yield, put_second, check_conserved),
    SCENE("both put before a delivery", undelivered_token, put_second, offer_third,
          check_conserved),
    SCENE("cancel against put", one_waiter, cancel_waiter, put_second, check_cancel_race, RACE),
    SCENE("timeout against a handler's put", empty, await_briefly, put_second, check_timeout_race,
          RACE, .sleep_ns = 2000),
    SCENE("timer against a task's put", timed_waiter, checkpoint_then_put, NULL, check_timeout_race,
          RACE),
    SCENE("select", empty, select_once, put_for_both_cases, check_select_race),
    SCENE("select woken twice", selecting_waiter, give_rival_and_yield, put_second,
          check_select_race, RACE),
    SCENE("both take the last", one_token, take_if_any, take_if_any, check_conserved),
    SCENE("both take", two_tokens, take_if_any, take_if_any, check_conserved),
    SCENE("put against take", one_token, put_second, take_if_any, check_conserved),
};

static void full_with_taker(void)
{
    two_tokens();
    cast(take_for_sure, LOW);
}
static void offer_second(void)
{
    put(SECOND, BATON_NO_WAIT);
}

static const scene if_bounded[] = {
    SCENE("both put into the last room", one_token, offer_second, offer_third, check_conserved),
    SCENE("making room against put", two_tokens, take_for_sure, offer_third, check_conserved),
    SCENE("wake a putter", waiting_putter, take_and_yield, give_rival, check_served),
    SCENE("a task makes room", full_with_taker, put_third_when_room, give_rival, check_served),
    SCENE("wait for room", two_tokens, put_third_when_room, take_if_any, check_conserved),
    SCENE("both wake a putter", waiting_putter, take_and_yield, take_if_any, check_served),
};

static void sweep_each(const scene *scenes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sweep_scene(BOX.name, &scenes[i]);
}

TEST(no_token_and_no_wake_up_is_lost)
{
    sweep_each(for_all, COUNT(for_all));
    if (BOX.holds_two)
        sweep_each(if_bounded, COUNT(if_bounded));
}
