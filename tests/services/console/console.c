/* Scenes on the console, chosen by the first line of input. test_console.py checks the output. */

#include <baton/baton.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

BATON_TASK_DEFINE(a, 1536);
BATON_TASK_DEFINE(b, 1536);
BATON_TASK_DEFINE(c, 1536);

static baton_group group;
static unsigned beats;

static int beat(void *unused)
{
    (void)unused;
    while (baton_sleep_us(500) == BATON_OK)
        beats++;
    return 0;
}

/* Slowly at first, so that the input buffer fills up. */
static void echo(void)
{
    baton_sleep_ms(50);
    for (int i = 0; i < 20000; i++) {
        unsigned char byte = getchar();

        baton_console_write(&byte, 1);
    }
}

static int print_in_pieces(void *name)
{
    for (int line = 0; line < 20; line++) {
        printf("%s %d:", (char *)name, line);
        for (int piece = 0; piece < 30; piece++) {
            printf(" %s", (char *)name);
            baton_sleep_us(20);
        }
        putchar('\n');
    }
    return 0;
}

/* The UART is never busy under QEMU, so this holds its interrupt off from time to time. */
static int stall_output(void *unused)
{
    baton_status status;

    (void)unused;
    do {
        baton_irq_disable(BATON_CONSOLE_IRQ);
        baton_sleep_ms(3);
        baton_irq_enable(BATON_CONSOLE_IRQ);
        status = baton_sleep_us(100);
    } while (status == BATON_OK);
    return 0;
}

static void lines(void)
{
    baton_task_spawn(&a, print_in_pieces, "aaaa", BATON_PRIORITY_LOW);
    baton_task_spawn(&b, print_in_pieces, "bbbb", BATON_PRIORITY_HIGH);
    baton_group_spawn(&group, &c, stall_output, NULL, BATON_PRIORITY_HIGHEST);
    print_in_pieces("main");
    baton_task_join(&a, NULL, BATON_FOREVER);
    baton_task_join(&b, NULL, BATON_FOREVER);
    baton_group_stop(&group);
}

static int print_much(void *unused)
{
    (void)unused;
    printf("%0300d\n", 7);
    return baton_checkpoint();
}

static void blocked(void)
{
    int result;

    baton_irq_disable(BATON_CONSOLE_IRQ);
    baton_task_spawn(&a, print_much, NULL, BATON_PRIORITY_HIGH);
    baton_group_spawn(&group, &b, beat, NULL, BATON_PRIORITY_LOW);
    baton_sleep_ms(10);
    baton_task_cancel(&a);
    baton_sleep_ms(100);
    baton_irq_enable(BATON_CONSOLE_IRQ);
    baton_task_join(&a, &result, BATON_FOREVER);
    printf("others ran: %d, printer: %s\n", beats > 100, baton_status_name(result));
}

static int prompt(void *unused)
{
    (void)unused;
    printf("prompt> ");

    int character = getchar();

    printf("read %d, cancelled: %d\n", character, errno == ECANCELED);
    return 0;
}

static int fall_silent(void *unused)
{
    (void)unused;
    printf("half a line");
    return baton_sleep_until(BATON_FOREVER);
}

static void print_in_handler(void *unused)
{
    (void)unused;
    puts("handler");
}

static void unfinished(void)
{
    baton_task_spawn(&a, prompt, NULL, BATON_PRIORITY_HIGH);
    baton_yield();
    puts("after a prompt");
    baton_task_cancel(&a);
    baton_task_spawn(&b, fall_silent, NULL, BATON_PRIORITY_HIGH);
    baton_yield();
    puts("after silence");
    printf("task");
    baton_irq_attach(BATON_IRQ_SOFTWARE, print_in_handler, NULL);
    baton_irq_enable(BATON_IRQ_SOFTWARE);
    baton_irq_raise_software();
    baton_critical_begin();
    puts("critical");
    baton_critical_end();
}

static void selected(void)
{
    char text[8] = "";
    size_t count, chosen;
    baton_sem never = {0};
    baton_case cases[] = {baton_case_sem_take(&never), baton_case_console_read(text, 1, &count)};

    while (baton_select(cases, 2, &chosen, BATON_FOREVER) == BATON_OK && *text != '.')
        printf("%zu:%zu:%s ", chosen, count, text);
}

static void binary(void)
{
    size_t count = 9;
    char byte;

    printf("in a ");
    baton_console_write("\0", 1);
    puts(" line");
    baton_critical_begin();
    baton_console_write("polled\n", 7);
    baton_critical_end();
    printf("%s ", baton_status_name(baton_console_read(&byte, 0, &count, BATON_FOREVER)));
    printf("%zu ", count);
    printf("%s\n", baton_status_name(baton_console_read(&byte, 1, NULL, baton_after_ms(1))));
}

static int read_a_byte(void *unused)
{
    char byte;

    (void)unused;
    return baton_console_read(&byte, 1, NULL, BATON_FOREVER);
}

static int let_output_go_later(void *unused)
{
    (void)unused;
    baton_sleep_ms(20);
    baton_irq_enable(BATON_CONSOLE_IRQ);
    return 0;
}

static void nothing_behind_waiters(void)
{
    char byte;
    size_t count = 9;
    baton_case read = baton_case_console_read(&byte, 0, NULL);

    baton_irq_disable(BATON_CONSOLE_IRQ);
    baton_task_spawn(&a, read_a_byte, NULL, BATON_PRIORITY_HIGH);
    baton_task_spawn(&b, print_much, NULL, BATON_PRIORITY_HIGH);
    baton_task_spawn(&c, let_output_go_later, NULL, BATON_PRIORITY_HIGH);
    baton_yield();

    baton_deadline deadline = baton_after_ms(5);
    baton_status polled = baton_console_read(&byte, 0, NULL, BATON_NO_WAIT);
    baton_status waited = baton_console_read(&byte, 0, &count, deadline);
    baton_status chosen = baton_select(&read, 1, NULL, deadline);

    baton_console_write("", 0);

    bool late = baton_deadline_has_passed(deadline);

    baton_task_join(&b, NULL, BATON_FOREVER);
    printf("%s, %s, %s; count %zu, late %d\n", baton_status_name(polled), baton_status_name(waited),
           baton_status_name(chosen), count, late);
}

static void say_goodbye(void)
{
    printf("atexit ");
}

__attribute__((destructor)) static void destruct(void)
{
    if (beats == UINT_MAX)
        printf("destructor");
}

static void buffered_exit(void)
{
    baton_irq_disable(BATON_CONSOLE_IRQ);
    beats = UINT_MAX;
    atexit(say_goodbye);
    printf("main ");
    exit(3);
}

static void buffered_panic(void)
{
    baton_irq_disable(BATON_CONSOLE_IRQ);
    printf("last words");
    baton_panic("the end");
}

static void exit_256(void)
{
    exit(256);
}

static void outlive_main(void)
{
    baton_task_spawn(&a, print_much, NULL, BATON_PRIORITY_LOW);
    baton_task_exit(9);
}

#define SCENE(name)                                                                                \
    if (strcmp(scene, #name "\n") == 0)                                                            \
    name()

int main(void)
{
    char scene[32];

    fgets(scene, sizeof scene, stdin);
    SCENE(echo);
    SCENE(lines);
    SCENE(blocked);
    SCENE(unfinished);
    SCENE(selected);
    SCENE(binary);
    SCENE(nothing_behind_waiters);
    SCENE(buffered_exit);
    SCENE(buffered_panic);
    SCENE(exit_256);
    SCENE(outlive_main);
    return 0;
}
