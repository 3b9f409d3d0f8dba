/*
 * Copying a queue's messages, so that to a handler each copy seems to have been made at once.
 *
 * A short copy is made under the mask. A long one is made in pieces, each under the mask, and a
 * handler that comes between two, and needs the same slot, first copies the rest itself.
 */
#ifndef BATON_TRANSFER_H
#define BATON_TRANSFER_H

#include "../base/check.h"

typedef uint32_t __attribute__((may_alias)) baton_word;

#define BATON_FOUR_WORDS (4 * sizeof(baton_word))

BATON_HOT bool baton_is_four_words(const void *to, const void *from, size_t size)
{
    return size == BATON_FOUR_WORDS && ((uintptr_t)to | (uintptr_t)from) % sizeof(baton_word) == 0;
}

BATON_HOT void baton_copy_four_words(void *to, const void *from)
{
    baton_word *target = to;
    const baton_word *source = from;
    baton_word a = source[0], b = source[1], c = source[2], d = source[3];

    target[0] = a, target[1] = b, target[2] = c, target[3] = d;
}

/* Is called masked, and unmasks. Returns BATON_OK, so that the call can be a tail call. */
baton_status baton_transfer(void *to, const void *from, size_t size, baton_irq_state state);

/* The same, for a caller that is known to be a task. */
BATON_HOT baton_status baton_transfer_in_task(void *to, const void *from, size_t size,
                                              baton_irq_state state)
{
    if (BATON_UNLIKELY(!baton_is_four_words(to, from, size)))
        return baton_transfer(to, from, size, state);
    baton_copy_four_words(to, from);
    baton_port_unmask(state);
    return BATON_OK;
}

#endif
