#include "timeouts.h"

uint32_t baton_timeout_arrivals;

baton_timeout *baton_timeout_meld(baton_timeout *a, baton_timeout *b)
{
    bool a_first = a->at != b->at ? a->at < b->at : (int32_t)(a->arrival - b->arrival) < 0;
    baton_timeout *root = a_first ? a : b;

    baton_timeout_adopt(root, a_first ? b : a);
    return root;
}

/* Makes one heap of a row of siblings: in pairs from the left, then all from the right. */
static baton_timeout *meld_row(baton_timeout *row)
{
    baton_timeout *pairs = NULL;

    while (row) {
        baton_timeout *pair = row, *second = row->sibling;

        row = second;
        if (second) {
            row = second->sibling;
            pair = baton_timeout_meld(pair, second);
        }
        pair->sibling = pairs;
        pairs = pair;
    }

    baton_timeout *root = pairs;

    for (baton_timeout *pair = root->sibling; pair; pair = row) {
        row = pair->sibling;
        root = baton_timeout_meld(root, pair);
    }
    return root;
}

void baton_timeout_remove(baton_timeout *timeout)
{
    if (!baton_timeout_is_set(timeout))
        return;
    /* The children, made into one heap, take the node's place: none is earlier than its parent. */
    if (timeout->child) {
        baton_timeout *heir = meld_row(timeout->child);

        baton_timeout_put(&heir->sibling, timeout->sibling);
        timeout->sibling = heir;
    }
    baton_timeout_remove_childless(timeout);
}
