/* A task that keeps a timeout set, as most firmware has one, and that limits how long a run is. */
#ifndef WITNESS_H
#define WITNESS_H

#include <baton/baton.h>

/*
 * Starts the task "witness". After 1.2 s it prints "no report" and ends the program with 0. If
 * `busy`, it computes in place of sleeping, so that the CPU is never idle.
 */
void start_witness(bool busy);

/* A task's entry, too. Only a cancel ends it. */
int wait_for_ever(void *unused);

#endif
