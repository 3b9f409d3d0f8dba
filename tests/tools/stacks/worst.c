/* Tasks and a coroutine that take their worst paths, each by way of something hard to follow. */

#include <baton/baton.h>

#include <stdio.h>
#include <string.h>

BATON_TASK_DEFINE(printer, 4096);
BATON_TASK_DEFINE(switcher, 4096);
BATON_TASK_DEFINE(large, 80000);
BATON_CORO_DEFINE(recursor, 4096);

static char *volatile in_use;
static volatile int choice = 5;

#define USE_STACK(bytes)                                                                           \
    char buffer[bytes];                                                                            \
    in_use = buffer;                                                                               \
    memset(in_use, 1, sizeof buffer)

static int print(void *unused)
{
    USE_STACK(1000);
    (void)unused;
    printf("%f\n", choice / 7.0);
    in_use = NULL;
    return 0;
}

static __attribute__((noinline)) int deep_leaf(int value)
{
    USE_STACK(2100);
    in_use = NULL;
    return value;
}

/* The only way to the deep leaf is a tail call from a jump table. */
static __attribute__((noinline)) int dispatch(int which)
{
    /* clang-format off */
    switch (which) {
    case 0: return choice * 3;
    case 1: return choice + 11;
    case 2: return choice ^ 5;
    case 3: return choice << 2;
    case 4: return choice - 9;
    case 5: return deep_leaf(which);
    case 6: return choice >> 1;
    case 7: return choice | 64;
    default: return 0;
    }
    /* clang-format on */
}

static int use_table(void *unused)
{
    (void)unused;
    return dispatch(choice);
}

static int use_large_frame(void *unused)
{
    USE_STACK(70000);
    (void)unused;
    in_use = NULL;
    return 0;
}

BATON_RECURSES(recurse, 10);

static __attribute__((noinline)) void recurse(int levels)
{
    USE_STACK(200);
    if (levels > 1)
        recurse(levels - 1);
    in_use = NULL;
}

static void *start_recursion(void *unused)
{
    recurse(2 * choice);
    return unused;
}

int main(void)
{
    baton_task_spawn(&printer, print, NULL, BATON_PRIORITY_HIGH);
    baton_task_spawn(&switcher, use_table, NULL, BATON_PRIORITY_HIGH);
    baton_task_spawn(&large, use_large_frame, NULL, BATON_PRIORITY_HIGH);
    baton_coro_prepare(&recursor, start_recursion);
    baton_coro_resume(&recursor, NULL);
    return baton_task_join(&large, NULL, BATON_FOREVER);
}
