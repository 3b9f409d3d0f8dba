/* A shell with commands that show what they were given, and that take a long time. */

#include <baton/baton.h>
#include <stdio.h>
#include <string.h>

BATON_TASK_DEFINE(runner, 2048);
BATON_TASK_DEFINE(shell, 3072);
BATON_TASK_DEFINE(bystander, 768);

static baton_mutex bus;

static bool say(int argc, char **argv)
{
    for (int i = 1; argv[i]; i++)
        printf("[%s]", argv[i]);
    putchar('\n');
    return argc > 1;
}

static bool wait_forever(int argc, char **argv)
{
    (void)argc, (void)argv;
    puts("waiting");
    while (baton_sleep_ms(100) == BATON_OK)
        continue;
    puts("cleaned up");
    return true;
}

static void print_line_from_stdin(void)
{
    char text[16];

    if (fgets(text, sizeof text, stdin))
        printf("got %d: %s", (int)strlen(text), text);
}

static bool ask(int argc, char **argv)
{
    const char *what = argc > 1 ? argv[1] : "";
    uint8_t byte;

    if (strcmp(what, "line") == 0) {
        print_line_from_stdin();
    } else if (strcmp(what, "bytes") == 0) {
        for (int i = 0; i < 3 && baton_console_read(&byte, 1, NULL, BATON_FOREVER) == BATON_OK; i++)
            printf("%02x%c", byte, i < 2 ? ' ' : '\n');
    } else {
        printf("got %c\n", getchar());
    }
    return true;
}

static bool fail(int argc, char **argv)
{
    (void)argc, (void)argv;
    baton_panic("100%s on purpose");
}

static bool cancel_shell(int argc, char **argv)
{
    baton_task_cancel(&shell);
    return wait_forever(argc, argv);
}

static bool nest(int argc, char **argv)
{
    (void)argc, (void)argv;
    return baton_shell_run(&runner, NULL, 0);
}

static int run_shell(void *unused)
{
    static const baton_shell_command commands[] = {
        {"say", "WORD...", "Prints its words", say},
        {"wait", NULL, "Waits for Ctrl-C", wait_forever},
        {"ask", "[line|bytes]", NULL, ask},
        {"Fail", NULL, "Panics", fail},
        {"cancel_the_task_of_the_shell", NULL, "Does that", cancel_shell},
        {"uptime", "WORD...", "Replaces the built-in", say},
        {"nest", NULL, "Starts a second shell", nest},
    };

    (void)unused;
    return baton_shell_run(&runner, commands, sizeof commands / sizeof *commands);
}

static int lock_bus(void *unused)
{
    (void)unused;
    return baton_mutex_lock(&bus, BATON_FOREVER);
}

static baton_fault_action reset(const baton_fault *fault)
{
    return fault->kind == BATON_FAULT_PANIC ? BATON_FAULT_RESET : BATON_FAULT_DEFAULT;
}

/* The first shell has the commands above, and a second, if that ends with 99, only its own. */
int main(void)
{
    int status;

    baton_fault_set_hook(reset);
    baton_mutex_lock(&bus, BATON_FOREVER);
    baton_task_spawn(&bystander, lock_bus, NULL, BATON_PRIORITY_HIGH);
    baton_task_spawn(&shell, run_shell, NULL, BATON_PRIORITY_LOW);
    baton_task_join(&shell, &status, BATON_FOREVER);
    if (status == 98)
        print_line_from_stdin();
    return status == 99 ? baton_shell_run(&runner, NULL, 0) : status;
}
