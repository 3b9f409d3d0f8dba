#include "test.h"

#define MUTEXES 3

static baton_mutex mutexes[MUTEXES];
static baton_deadline deadline;

static int own_priority(void)
{
    return baton_task_priority(baton_task_self());
}

/* Locks the mutexes whose digits it is given, in order, and then unlocks those that it got. */
static int lock_in_order(void *digits)
{
    const char *digit = digits;
    baton_deadline until = deadline;
    baton_status status = BATON_OK;

    while (*digit && (status = baton_mutex_lock(&mutexes[*digit - '0'], until)) == BATON_OK)
        digit++;
    while (digit != digits)
        baton_mutex_unlock(&mutexes[*--digit - '0']);
    return status;
}

static baton_task *start(const char *digits, int priority, baton_deadline until)
{
    baton_task *task = spawn(lock_in_order, (void *)digits, priority);

    deadline = until;
    baton_sleep_us(100);
    return task;
}

TEST(a_mutex_is_not_recursive_and_passes_straight_to_its_waiter)
{
    EXPECT_OK(baton_mutex_lock(mutexes, BATON_FOREVER));
    EXPECT_EQ(baton_mutex_lock(mutexes, BATON_NO_WAIT), BATON_WOULD_BLOCK);

    baton_task *waiter = start("0", LOW, BATON_FOREVER);

    EXPECT_EQ(own_priority(), NORMAL);
    baton_mutex_unlock(mutexes);
    EXPECT(baton_mutex_owner(mutexes) == waiter);
    EXPECT_OK(join(waiter));
    EXPECT(!baton_mutex_owner(mutexes));
}

TEST(after_every_unlock_in_every_order_the_priority_is_that_of_the_top_remaining_waiter)
{
    static const char *const orders[] = {"012", "021", "102", "120", "201", "210"};
    baton_task *tasks[MUTEXES] = {new_task(), new_task(), new_task()};

    deadline = BATON_FOREVER;
    for (size_t order = 0; order < COUNT(orders); order++) {
        int waiting[MUTEXES];

        test_case = orders[order];
        for (int i = 0; i < MUTEXES; i++) {
            baton_mutex_lock(&mutexes[i], BATON_FOREVER);
            waiting[i] = NORMAL + 1 + i;
            baton_task_spawn(tasks[i], lock_in_order, (void *)&"0\0001\0002"[2 * i], waiting[i]);
            baton_sleep_us(100);
        }
        for (const char *digit = orders[order]; *digit; digit++) {
            int expected = NORMAL;

            baton_mutex_unlock(&mutexes[*digit - '0']);
            waiting[*digit - '0'] = 0;
            for (int i = 0; i < MUTEXES; i++)
                expected = waiting[i] > expected ? waiting[i] : expected;
            EXPECT_EQ(own_priority(), expected);
        }
        for (int i = 0; i < MUTEXES; i++)
            EXPECT_OK(join(tasks[i]));
    }
}

TEST(priority_flows_down_a_chain_and_ebbs_at_once_on_a_cancel_or_timeout)
{
    baton_mutex_lock(mutexes, BATON_FOREVER);

    baton_task *near = start("10", LOW, BATON_FOREVER);
    baton_task *middle = start("21", NORMAL + 1, BATON_FOREVER);
    baton_task *timed = start("2", HIGH, baton_after_ms(2));
    baton_task *far = start("2", HIGH + 1, BATON_FOREVER);

    EXPECT_EQ(own_priority(), HIGH + 1);
    baton_task_set_priority(far, BATON_PRIORITY_HIGHEST);
    EXPECT_EQ(own_priority(), BATON_PRIORITY_HIGHEST);
    baton_task_cancel(far);
    EXPECT(own_priority() == HIGH && baton_task_priority(near) == HIGH);
    EXPECT_EQ(join(timed), BATON_TIMED_OUT);
    EXPECT(own_priority() == NORMAL + 1 && baton_task_priority(middle) == NORMAL + 1);
    baton_mutex_unlock(mutexes);
    EXPECT(own_priority() == NORMAL && baton_task_priority(near) == NORMAL + 1);
    EXPECT_OK(join(middle));
}

static int hold_across_a_yield(void *unused)
{
    (void)unused;
    baton_mutex_lock(mutexes, BATON_FOREVER);
    baton_yield();
    baton_yield();
    note('l');
    baton_mutex_unlock(mutexes);
    return 0;
}

static int note_middle(void *unused)
{
    (void)unused;
    note('m');
    return 0;
}

static int lock_by_select(void *unused)
{
    size_t chosen;

    (void)unused;
    baton_select((baton_case[]){baton_case_mutex_lock(mutexes)}, 1, &chosen, BATON_FOREVER);
    note('h');
    baton_mutex_unlock(mutexes);
    return 0;
}

TEST(a_task_in_between_cannot_hold_up_the_owner_even_of_a_selected_mutex)
{
    spawn(hold_across_a_yield, NULL, NORMAL);
    baton_yield();
    spawn(note_middle, NULL, NORMAL + 1);
    spawn(lock_by_select, NULL, HIGH);
    baton_yield();
    EXPECT_NOTES("lhm");
}

static baton_mutex contested;
static baton_deadline shared_deadline;

static int sleep_and_note(void *name)
{
    baton_sleep_until(shared_deadline);
    note(as_int(name));
    return 0;
}

static int contend_and_note(void *name)
{
    EXPECT_EQ(baton_mutex_lock(&contested, shared_deadline), BATON_TIMED_OUT);
    note(as_int(name));
    return 0;
}

TEST(an_owner_that_loses_its_boost_as_it_wakes_goes_behind_its_equals)
{
    shared_deadline = baton_after_ms(2);
    baton_mutex_lock(&contested, BATON_FOREVER);
    spawn(sleep_and_note, as_pointer('e'), NORMAL);
    spawn(contend_and_note, as_pointer('h'), HIGH);
    let_others_run();
    baton_sleep_ms(1);
    sleep_and_note(as_pointer('m'));
    baton_mutex_unlock(&contested);
    EXPECT_NOTES("hem");
}

static int lock_too_late(void *unused)
{
    (void)unused;
    EXPECT_EQ(baton_mutex_lock(&contested, baton_at(1)), BATON_TIMED_OUT);
    /* Or the next delivery would look at a mutex that may be gone by then. */
    EXPECT(!contested.waiters.next_pending);
    return 0;
}

TEST(a_lock_that_was_too_late_leaves_nothing_pending)
{
    baton_mutex_lock(&contested, BATON_FOREVER);
    join(spawn(lock_too_late, NULL, HIGH));
    baton_mutex_unlock(&contested);
}

BATON_QUEUE_DEFINE(numbers, int, 1);
static baton_sem permits;

static int select_among_three(void *unused)
{
    int number;
    baton_case cases[] = {baton_case_sem_take(&permits),
                          baton_case_queue_receive(&numbers, &number),
                          baton_case_mutex_lock(&contested)};

    (void)unused;
    return baton_select(cases, COUNT(cases), NULL, BATON_FOREVER);
}

TEST(a_select_stops_lending_its_priority_as_soon_as_another_case_wins)
{
    baton_mutex_lock(&contested, BATON_FOREVER);
    for (int by_queue = 0; by_queue < 2; by_queue++) {
        spawn(select_among_three, NULL, HIGH);
        baton_yield();
        EXPECT_EQ(baton_task_priority(baton_task_self()), HIGH);
        EXPECT_OK(by_queue ? baton_queue_send(&numbers, &by_queue, BATON_NO_WAIT)
                           : baton_sem_give(&permits));
        EXPECT_EQ(baton_task_priority(baton_task_self()), NORMAL);
    }
    baton_mutex_unlock(&contested);
}
