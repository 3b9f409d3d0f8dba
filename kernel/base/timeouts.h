/*
 * A pairing heap of timeouts, earliest first and in order of arrival among equals. A heap is a
 * pointer to its root.
 *
 * Inserting takes constant time, and so does removing a node without children, which is the fate of
 * most timeouts. Other removals take logarithmic time on average, and linear time at worst.
 */
#ifndef BATON_TIMEOUTS_H
#define BATON_TIMEOUTS_H

#include <baton/internal/types.h>

static inline bool baton_timeout_is_set(const baton_timeout *timeout)
{
    return timeout->referrer != NULL;
}

extern uint32_t baton_timeout_arrivals;

static inline void baton_timeout_put(baton_timeout **place, baton_timeout *node)
{
    *place = node;
    if (node)
        node->referrer = place;
}

static inline void baton_timeout_adopt(baton_timeout *parent, baton_timeout *child)
{
    baton_timeout_put(&child->sibling, parent->child);
    parent->child = child;
    child->referrer = &parent->child;
}

/* Joins two heaps. The new root's sibling and referrer are left for the caller to set. */
baton_timeout *baton_timeout_meld(baton_timeout *a, baton_timeout *b);

static inline void baton_timeout_insert(baton_timeout **heap, baton_timeout *timeout, uint64_t at)
{
    baton_timeout *root = *heap;

    timeout->at = at;
    timeout->arrival = baton_timeout_arrivals++;
    timeout->child = NULL;
    if (BATON_SHORT_CUTS && root && root->at <= at) {
        baton_timeout_adopt(root, timeout);
        return;
    }
    timeout->sibling = NULL;
    if (BATON_SHORT_CUTS && root)
        baton_timeout_adopt(timeout, root);
    else if (root)
        timeout = baton_timeout_meld(root, timeout);
    timeout->referrer = heap;
    *heap = timeout;
}

static inline void baton_timeout_remove_childless(baton_timeout *timeout)
{
    baton_timeout_put(timeout->referrer, timeout->sibling);
    timeout->referrer = NULL;
}

/* Does nothing to a timeout that is not set. */
void baton_timeout_remove(baton_timeout *timeout);

#endif
