/* From the first C function to main. */

#include "check.h"
#include "run_queue.h"
#include "stack.h"
#include "task.h"

#include <stdlib.h>

/* Room for the frames of this file, which are in use while the stack below them is painted. */
#define BOOT_FRAMES 192

int main(int argc, char **argv);

static baton_task main_task;
BATON_STACK_STORAGE(main, BATON_MAIN_STACK_SIZE);

static int run_main(void *unused)
{
    char *arguments[] = {NULL};

    (void)unused;
    baton_port_run_constructors();
    exit(main(0, arguments));
}

void baton_boot(void *irq_stack_bottom, void *irq_stack_top)
{
    baton_enter_root(&baton_irq_root);
    if (BATON_CHECKS) {
        baton_irq_root.stack = (baton_stack){"interrupts", irq_stack_bottom, irq_stack_top};
        baton_stack_refresh(&baton_irq_root.stack, (char *)irq_stack_top - BOOT_FRAMES);
    }

    baton_top = &baton_levels[BATON_PRIORITY_NORMAL];
    baton_task_init(&main_task, "main", baton_stack_main, sizeof baton_stack_main);
    baton_task_start(&main_task, run_main, NULL, BATON_PRIORITY_NORMAL);
    baton_port_start(&main_task.context);
}
