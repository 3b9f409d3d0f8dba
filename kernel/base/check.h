/* Checks of the public contracts. A build without checks drops them, and their messages. */
#ifndef BATON_CHECK_H
#define BATON_CHECK_H

#include "../task/irq.h"

#include <baton/internal/port.h>

/* `what` completes a sentence about the caller. `name`, unless NULL, is quoted after it. */
#define REQUIRE_OF(condition, what, name)                                                          \
    do {                                                                                           \
        if (BATON_CHECKS && BATON_UNLIKELY(!(condition)))                                          \
            baton_port_fail(BATON_FAULT_MISUSE, what, name);                                       \
    } while (0)

#define REQUIRE(condition, what) REQUIRE_OF(condition, what, NULL)

/* `function` is the name of the public function that was called. */
#define REQUIRE_TASK(function) REQUIRE_OF(baton_current, "made a tasks-only call:", function)

static inline void baton_require_task_to_block(void)
{
    REQUIRE(baton_current, "made a call that may block");
}

static inline void baton_require_may_block(void)
{
    baton_require_task_to_block();
    REQUIRE(!baton_critical_depth, "made a call that may block in a critical section");
}

#endif
