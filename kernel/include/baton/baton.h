/*
 * Baton's whole native API. Each header below is the reference for its part.
 *
 * What these headers declare is public, and keeps working. What comes from baton/internal/, which
 * includes the fields of every object that is declared there, may change in any release.
 */
#ifndef BATON_BATON_H
#define BATON_BATON_H

#include <baton/board.h>
#include <baton/cond.h>
#include <baton/console.h>
#include <baton/coro.h>
#include <baton/fault.h>
#include <baton/flags.h>
#include <baton/group.h>
#include <baton/irq.h>
#include <baton/mutex.h>
#include <baton/notes.h>
#include <baton/pool.h>
#include <baton/preemptible.h>
#include <baton/queue.h>
#include <baton/select.h>
#include <baton/sem.h>
#include <baton/shell.h>
#include <baton/stack.h>
#include <baton/status.h>
#include <baton/stream.h>
#include <baton/task.h>
#include <baton/time.h>
#include <baton/trace.h>
#include <baton/version.h>
#include <baton/watchdog.h>
#include <baton/work.h>

#endif
