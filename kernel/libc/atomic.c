/*
 * The atomic operations for which the compiler has no instruction, and so makes a call. There is
 * one hart, so masking interrupts is enough, and the memory order that is also passed can be
 * ignored. Compilers won't have these names defined as such, so each is given only to the
 * assembler.
 */

#include "libc.h"

#include <baton/internal/arch.h>

#include <stdatomic.h>
#include <string.h>

#ifdef __clang__
#pragma clang diagnostic ignored "-Watomic-alignment" /* it warns of calling these */
#endif

#define DEFINE(type, name, parameters)                                                             \
    type baton##name parameters BATON_SYMBOL(#name);                                               \
    REPLACEABLE type baton##name parameters

/* Stores `update`, an expression of `old`, and returns `result`, which may use that and `updated`.
 */
#define CHANGE(type, update, result)                                                               \
    {                                                                                              \
        baton_irq_state state = baton_port_mask();                                                 \
        type old = *object, updated = (type)(update);                                              \
                                                                                                   \
        *object = updated;                                                                         \
        baton_port_unmask(state);                                                                  \
        return result;                                                                             \
    }

/* clang-format off */
#define OPERATION(type, size, name, update) \
    DEFINE(type, __atomic_fetch_##name##_##size, (type *object, type value)) \
        CHANGE(type, update, old) \
    DEFINE(type, __sync_fetch_and_##name##_##size, (type *object, type value)) \
        CHANGE(type, update, old) \
    DEFINE(type, __sync_##name##_and_fetch_##size, (type *object, type value)) \
        CHANGE(type, update, updated)

#define OPERATIONS(type, size) \
    OPERATION(type, size, add, old + value) \
    OPERATION(type, size, sub, old - value) \
    OPERATION(type, size, and, old & value) \
    OPERATION(type, size, or, old | value) \
    OPERATION(type, size, xor, old ^ value) \
    OPERATION(type, size, nand, ~(old & value)) \
    DEFINE(type, __atomic_exchange_##size, (type *object, type value)) \
        CHANGE(type, value, old) \
    DEFINE(type, __sync_lock_test_and_set_##size, (type *object, type value)) \
        CHANGE(type, value, old) \
    DEFINE(type, __sync_val_compare_and_swap_##size, (type *object, type expected, type value)) \
        CHANGE(type, old == expected ? value : old, old) \
    DEFINE(bool, __sync_bool_compare_and_swap_##size, (type *object, type expected, type value)) \
        CHANGE(type, old == expected ? value : old, old == expected) \
    DEFINE(bool, __atomic_compare_exchange_##size, (type *object, type *expected, type value)) \
        CHANGE(type, old == *expected ? value : old, old == *expected || (*expected = old, false)) \
    DEFINE(void, __atomic_store_##size, (type *object, type value)) \
    { \
        baton__atomic_exchange_##size(object, value); \
    } \
    DEFINE(type, __atomic_load_##size, (const type *object)) \
    { \
        baton_irq_state state = baton_port_mask(); \
        type value = *object; \
 \
        baton_port_unmask(state); \
        return value; \
    }

OPERATIONS(uint8_t, 1)
OPERATIONS(uint16_t, 2)
OPERATIONS(uint32_t, 4)
OPERATIONS(uint64_t, 8)
/* clang-format on */

/* ---- Objects of any size ---- */

static void copy_masked(void *to, const void *from, size_t size)
{
    baton_irq_state state = baton_port_mask();

    memcpy(to, from, size);
    baton_port_unmask(state);
}

DEFINE(void, __atomic_load, (size_t size, const void *object, void *result))
{
    copy_masked(result, object, size);
}

DEFINE(void, __atomic_store, (size_t size, void *object, const void *value))
{
    copy_masked(object, value, size);
}

/* `value` and `result` may be the same. */
DEFINE(void, __atomic_exchange, (size_t size, char *object, const char *value, char *result))
{
    baton_irq_state state = baton_port_mask();

    while (size--) {
        char old = object[size];

        object[size] = value[size];
        result[size] = old;
    }
    baton_port_unmask(state);
}

DEFINE(bool, __atomic_compare_exchange, (size_t size, void *object, void *expected, void *value))
{
    baton_irq_state state = baton_port_mask();
    bool equal = memcmp(object, expected, size) == 0;

    memcpy(equal ? object : expected, equal ? value : object, size);
    baton_port_unmask(state);
    return equal;
}

/* A handler never has to wait for one. */
DEFINE(bool, __atomic_is_lock_free, (size_t size, const void *object))
{
    (void)size, (void)object;
    return true;
}

/* ---- C11's functions, for a caller that bypasses their macros ---- */

DEFINE(void, atomic_thread_fence, (memory_order order))
{
    (void)order;
    atomic_thread_fence(memory_order_seq_cst);
}

DEFINE(void, atomic_signal_fence, (memory_order order))
{
    (void)order;
}

DEFINE(bool, atomic_flag_test_and_set, (volatile atomic_flag * flag))
{
    return atomic_flag_test_and_set(flag);
}

DEFINE(bool, atomic_flag_test_and_set_explicit, (volatile atomic_flag * flag))
{
    return atomic_flag_test_and_set(flag);
}

DEFINE(void, atomic_flag_clear, (volatile atomic_flag * flag))
{
    atomic_flag_clear(flag);
}

DEFINE(void, atomic_flag_clear_explicit, (volatile atomic_flag * flag))
{
    atomic_flag_clear(flag);
}
