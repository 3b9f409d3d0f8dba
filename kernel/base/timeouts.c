#include "timeouts.h"

#include "timeouts_walk.h"

uint32_t baton_timeout_arrivals;

void baton_timeout_insert(baton_timeout **heap, baton_timeout *timeout)
{
    baton_timeout_insert_visiting(heap, timeout);
}

void baton_timeout_remove(baton_timeout **heap, baton_timeout *timeout)
{
    baton_timeout_remove_visiting(heap, timeout);
}
