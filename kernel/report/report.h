/* What the parts of a report share. */
#ifndef BATON_REPORT_H
#define BATON_REPORT_H

#include "../base/check.h"
#include "../base/hooks.h"
#include "print.h"

#include <baton/coro.h>
#include <baton/mutex.h>

/* Of the report's stack, what a report of one line lacks for a hook. */
#define LINK_HOOK_STACK()                                                                          \
    do {                                                                                           \
        static _Alignas(16) char more[832] __attribute__((section(".bss.baton_hook_stack")));      \
        BATON_LINK(more);                                                                          \
    } while (0)

typedef struct baton_report {
    baton_fault_kind kind;
    bool fatal;
    bool trapped;     /* then `what` is the cause */
    const char *what; /* made by WORDS(), except in a panic */
    const char *name;
    const baton_machine_state *machine;
    const baton_task *task; /* at fault; NULL for a handler */
    const baton_coro *coro; /* whose stack was in use; NULL if nobody in particular is at fault */
} baton_report;

/* One sentence, with no newline. */
void baton_describe_headline(baton_text *out, const baton_report *report);

/* The indented lines under it. */
void baton_describe_details(baton_text *out, const baton_report *report);

/* Saves the crash record and asks the hook, which may make the report fatal. */
baton_fault_action baton_keep_fault(baton_report *report);

/* With codes, it is NULL unless the firmware sets a hook or reads the record. */
extern baton_fault_action (*baton_fault_keeper)(baton_report *report);

/* What baton_keep_fault() last made of a report. */
extern baton_fault baton_latest_fault;

/* The mutex that a task is waiting for, outside a select, or NULL. */
const baton_mutex *baton_awaited_mutex(const baton_task *task);

#endif
