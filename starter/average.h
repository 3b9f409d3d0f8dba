#ifndef AVERAGE_H
#define AVERAGE_H

#include <baton/baton.h>

/* The mean of the ints that arrive on `samples` until `deadline`, or 0 if none do. May block. */
int average_until(baton_queue *samples, baton_deadline deadline);

#endif
