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

/* The same, but followed by `noun`, unless that is NULL, and the object's address. */
#define REFUSE_OBJECT(what, noun, object)                                                          \
    baton_port_fail_about(BATON_FAULT_ABOUT, WORDS(what), noun, object)

#define REQUIRE_OBJECT(condition, what, object)                                                    \
    (BATON_CHECKS && BATON_UNLIKELY(!(condition)) ? REFUSE_OBJECT(what, NULL, object) : (void)0)

/* The report first looks for a task that the damage has hurt, which says more. */
#define REFUSE_DAMAGED(noun, object)                                                               \
    REFUSE_OBJECT("used something that was copied, overwritten or never initialised:", noun, object)

#define REQUIRE_INTACT(condition, noun, object)                                                    \
    (BATON_CHECKS && BATON_UNLIKELY(!(condition)) ? REFUSE_DAMAGED(noun, object) : (void)0)

#define REFUSE_IN_USE(noun, object)                                                                \
    REFUSE_OBJECT("initialised something that is in use:", noun, object)

/* Whether `count` items of `size` bytes can lie from `start` on. Neither number is 0. */
bool baton_is_memory(const void *start, size_t count, size_t size);

/* Whether a pointer that may be anything can be followed to an object's first word. */
static inline bool baton_is_object(const void *pointer)
{
    return pointer && (uintptr_t)pointer % sizeof(void *) == 0 && baton_port_can_read(pointer);
}

/* `function` is the name of the public function that was called. */
#define REQUIRE_TASK(function) REQUIRE_OF(baton_current, "made a tasks-only call:", function)

#endif
