/* Checks of the public contracts. A build without checks drops them, and their messages. */
#ifndef BATON_CHECK_H
#define BATON_CHECK_H

#include <baton/internal/port.h>
#include <baton/internal/state.h>

/* Text for a report. With codes it stays in the ELF file, and only its address can be used. */
#if BATON_REPORT_CODES
#define WORDS(text)                                                                                \
    __extension__({                                                                                \
        static const char words[] __attribute__((section(".baton_words"), aligned(1))) = text;     \
        words;                                                                                     \
    })
#else
#define WORDS(text) (text)
#endif

/* `what` completes a sentence about the caller. `name`, unless NULL, is quoted after it. */
#define REFUSE(what, name) baton_port_fail(BATON_FAULT_MISUSE, WORDS(what), name)

#define REQUIRE_OF(condition, what, name)                                                          \
    (BATON_CHECKS && BATON_UNLIKELY(!(condition)) ? REFUSE(what, name) : (void)0)

#define REQUIRE(condition, what) REQUIRE_OF(condition, what, NULL)

/* `function` is the name of the public function that was called. */
#define REQUIRE_TASK(function) REQUIRE_OF(baton_current, "made a tasks-only call:", function)

#endif
