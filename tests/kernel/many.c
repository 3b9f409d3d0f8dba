#include "test.h"

#include <stdlib.h>

#define TASKS 10000

static baton_sem never;
static baton_ticks origin, last_deadline;
static unsigned last_index, yields, overtaken, timeouts, cancels;

/* Many tasks share each deadline, and they arrive in no order of time. */
static baton_ticks deadline_of(unsigned index)
{
    return origin + baton_ticks_from_ms(index * 7919 % 500);
}

static int take_part(void *argument)
{
    unsigned index = as_int(argument);

    baton_yield();
    EXPECT_EQ(yields++, index);
    if (baton_sem_take(&never, baton_at(deadline_of(index))) == BATON_CANCELLED) {
        cancels++;
        return 0;
    }
    EXPECT(baton_now() >= deadline_of(index) && deadline_of(index) >= last_deadline);
    overtaken += deadline_of(index) == last_deadline && index < last_index;
    last_deadline = deadline_of(index);
    last_index = index;
    timeouts++;
    return 0;
}

TEST(ten_thousand_tasks_yield_time_out_and_are_cancelled_in_order)
{
    baton_task *tasks = calloc(TASKS, sizeof *tasks);
    unsigned char(*stacks)[TEST_STACK] = calloc(TASKS, sizeof *stacks);
    baton_group group = {0};

    baton_stack_set_painting(false);
    origin = baton_now() + baton_ticks_from_ms(2000);
    for (unsigned i = 0; i < TASKS; i++) {
        baton_task_init(&tasks[i], "one of many", stacks[i], sizeof *stacks);
        baton_group_spawn(&group, &tasks[i], take_part, as_pointer(i), LOW);
    }
    /* By then the heap has some depth, so removals come from all parts of it. */
    baton_sleep_until(baton_at(origin + baton_ticks_from_us(100500)));
    for (unsigned i = 0; i < TASKS; i += 3)
        baton_task_cancel(&tasks[i]);
    EXPECT_OK(baton_group_wait(&group, NULL, baton_after_ms(10000)));
    /* A task arrives out of turn only if a time slice ends just as it is about to wait. */
    EXPECT_RANGE(overtaken, 0, 20);
    EXPECT_EQ(timeouts + cancels, TASKS);
    EXPECT_RANGE(cancels, TASKS / 4, TASKS / 3);
    free(stacks);
    free(tasks);
}
