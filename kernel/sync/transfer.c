#include "transfer.h"

/* The long copy that is under way, from the end backwards. No task switches during one. */
static struct {
    void *to;
    const void *from;
    size_t left;
} transfer;

/* picolibc's memcpy goes a byte at a time. Volatile, or these loops would become calls of it. */
BATON_HOT void copy_words(char *to, const char *from, size_t size)
{
    const char *end = from + size;

    do {
        *(volatile baton_word *)to = *(const baton_word *)from;
        to += sizeof(baton_word), from += sizeof(baton_word);
    } while (from != end);
}

BATON_HOT void copy_bytes(char *to, const char *from, size_t size)
{
    const char *end = from + size;

    do
        *(volatile char *)to++ = *from++;
    while (from != end);
}

BATON_HOT bool is_in_words(const void *to, const void *from, size_t size)
{
    return ((uintptr_t)to | (uintptr_t)from | size) % sizeof(baton_word) == 0;
}

BATON_HOT void copy(void *to, const void *from, size_t size)
{
    if (is_in_words(to, from, size))
        copy_words(to, from, size);
    else
        copy_bytes(to, from, size);
}

/* Copies the last few of `size` bytes, and returns how many are before them. */
BATON_HOT size_t copy_piece(char *to, const char *from, size_t size)
{
    size_t rest;

    if (!is_in_words(to, from, size)) {
        rest = (size - 1) & -sizeof(baton_word);
        copy_bytes(to + rest, from + rest, size - rest);
    } else if (size >= BATON_FOUR_WORDS) {
        rest = size - BATON_FOUR_WORDS;
        baton_copy_four_words(to + rest, from + rest);
    } else {
        rest = 0;
        copy_words(to, from, size);
    }
    return rest;
}

baton_status baton_transfer(void *to, const void *from, size_t size, baton_irq_state state)
{
    if (BATON_UNLIKELY(transfer.left)) {
        if (transfer.to == to || transfer.to == from || transfer.from == to) {
            copy(transfer.to, transfer.from, transfer.left);
            transfer.left = 0;
        }
        copy(to, from, size);
    } else if (size == 1) {
        *(char *)to = *(const char *)from;
    } else if (size == sizeof(baton_word) && is_in_words(to, from, size)) {
        *(baton_word *)to = *(const baton_word *)from;
    } else {
        transfer.to = to;
        transfer.from = from;
        transfer.left = size;
        do {
            baton_port_unmask(state);
            state = baton_port_mask();
            size = transfer.left;
        } while (size && (transfer.left = copy_piece(to, from, size)));
    }
    baton_port_unmask(state);
    return BATON_OK;
}
