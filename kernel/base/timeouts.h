/*
 * A heap of timeouts, earliest first and in order of arrival among equals. A heap is a pointer to
 * its root.
 *
 * Each node lies on the path that the bits of its arrival number spell, lowest first. So the heap
 * needs no balancing: it is about log2(n) deep, and 32 at worst, and an operation is one descent.
 */
#ifndef BATON_TIMEOUTS_H
#define BATON_TIMEOUTS_H

#include <baton/internal/types.h>

extern uint32_t baton_timeout_arrivals;

/* For a timeout that is in no heap. */
BATON_HOT void baton_timeout_set(baton_timeout *timeout, uint64_t at)
{
    timeout->at = at;
    timeout->arrival = baton_timeout_arrivals++;
}

BATON_HOT bool baton_timeout_arrived_before(const baton_timeout *a, const baton_timeout *b)
{
    return (int32_t)(a->arrival - b->arrival) < 0;
}

BATON_HOT bool baton_timeout_is_before(const baton_timeout *a, const baton_timeout *b)
{
    return a->at != b->at ? a->at < b->at : baton_timeout_arrived_before(a, b);
}

void baton_timeout_insert(baton_timeout **heap, baton_timeout *timeout);
void baton_timeout_remove(baton_timeout **heap, baton_timeout *timeout);

#endif
