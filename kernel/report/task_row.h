/* The rows of the table of tasks, under BATON_TASK_HEADINGS. */
#ifndef BATON_REPORT_TASK_ROW_H
#define BATON_REPORT_TASK_ROW_H

#include "print.h"

#include <baton/task.h>

/* `running` are the locals of whatever has the CPU. */
void baton_print_task_row(baton_text *out, const baton_task *task, const baton_locals *running);
void baton_print_damaged_row(baton_text *out, const baton_task *task);
void baton_print_irq_row(baton_text *out);

#endif
