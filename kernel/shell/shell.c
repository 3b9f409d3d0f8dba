/* The shell's loop: read a line, find its command, run that as a task. It uses the public API. */

#include "input.h"
#include "line.h"
#include "system.h"
#include "words.h"

#include <baton/baton.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define PROMPT "> "
#define SUMMARY_COLUMN 24

static baton_shell_function help, leave;

static const baton_shell_command baton_shell_built_ins[] = {
    {"help", "[COMMAND]", "Lists the commands, or explains one", help},
    {"tasks", NULL, "Lists the tasks, their stacks and what they wait for", baton_shell_tasks},
    {"uptime", NULL, "Shows the time since power-on", baton_shell_uptime},
    {"crash", "[clear]", "Shows the last fatal fault, or forgets it", baton_shell_crash},
    {"trace", "[stats]", "Prints the recent events, or each task's statistics", baton_shell_trace},
    {"reboot", NULL, "Resets the machine", baton_shell_reboot},
    {"exit", "[STATUS]", "Leaves the shell, with a status from 0 to 255", leave},
};

/* There is one console, and so one shell. */
static struct shell {
    const baton_shell_command *commands;
    size_t count;
    bool running;
    int status;
} shell;

/* ---- Finding a command ---- */

/* The firmware's commands, then the built-in ones, then NULL. */
static const baton_shell_command *command_at(size_t index)
{
    if (index < shell.count)
        return &shell.commands[index];
    index -= shell.count;
    return index < sizeof baton_shell_built_ins / sizeof *baton_shell_built_ins
               ? &baton_shell_built_ins[index]
               : NULL;
}

static const baton_shell_command *find(const char *name)
{
    const baton_shell_command *command;

    for (size_t i = 0; (command = command_at(i)) && strcasecmp(command->name, name) != 0; i++)
        continue;
    return command;
}

static void give_hint(const char *typed)
{
    const baton_shell_command *command, *nearest = NULL;
    size_t length = strlen(typed);
    unsigned least = length > 4 ? 3 : 2; /* two slips turn one short word into any other */

    for (size_t i = 0; (command = command_at(i)); i++) {
        bool is_start = length && strncasecmp(typed, command->name, length) == 0;
        unsigned slips = is_start ? 1 : baton_words_distance(typed, command->name);

        if (slips < least)
            least = slips, nearest = command;
    }
    printf("unknown command \"%s\": ", typed);
    if (nearest)
        printf("did you mean \"%s\"?\n", nearest->name);
    else
        puts("\"help\" lists the commands");
}

/* ---- The commands that are about the shell itself ---- */

static int print_usage(const char *before, const baton_shell_command *command)
{
    return printf("%s%s%s%s", before, command->name, command->arguments ? " " : "",
                  command->arguments ? command->arguments : "");
}

static void explain(const baton_shell_command *command)
{
    int width = print_usage("", command);

    printf("%*s%s\n", width < SUMMARY_COLUMN ? SUMMARY_COLUMN - width : 2, "",
           command->summary ? command->summary : "");
}

static bool help(int argc, char **argv)
{
    const baton_shell_command *command;

    if (argc == 2 && (command = find(argv[1])))
        explain(command);
    else if (argc == 2)
        give_hint(argv[1]);
    for (size_t i = 0; argc == 1 && (command = command_at(i)); i++) {
        if (find(command->name) == command)
            explain(command);
    }
    return argc <= 2;
}

static bool leave(int argc, char **argv)
{
    char *end = "";
    long status = argc > 1 ? strtol(argv[1], &end, 10) : 0;

    if (argc > 2 || *end || end == argv[1] || status < 0 || status > UINT8_MAX)
        return false;
    shell.running = false;
    shell.status = (int)status;
    return true;
}

/* ---- Running a line ---- */

BATON_FACT(takes_table, command, baton_shell_run, 1);
BATON_FACT(holds, command, baton_shell_built_ins);
BATON_FACT(calls, baton_shell_run_command, command);
static int baton_shell_run_command(void *argument)
{
    baton_words *words = argument;
    const baton_shell_command *command = find(words->list[0]);

    if (!command) {
        give_hint(words->list[0]);
    } else if ((words->count > 1 && !command->arguments) ||
               !command->function(words->count, words->list)) {
        print_usage("usage: ", command);
        putchar('\n');
    }
    return 0;
}

/* A Ctrl-C stays in the input, so it cancels all the commands that were entered before it. */
static void await_command(baton_task *runner)
{
    baton_case cases[] = {
        baton_case_task_join(runner, NULL),
        baton_case_console_find(BATON_CONTROL('C')),
    };
    size_t chosen;

    baton_select(cases, 2, &chosen, BATON_FOREVER);
    if (chosen != 0) {
        baton_task_cancel(runner);
        baton_shield_begin();
        baton_task_join(runner, NULL, BATON_FOREVER);
        baton_shield_end();
    }
}

/* Returns false if the caller is cancelled. */
static bool read_words(baton_line *line, baton_words *words)
{
    baton_line_event event = BATON_LINE_UNFINISHED;
    const char *error = NULL;

    fputs(PROMPT, stdout);
    fflush(stdout);
    if (baton_shell_read_line(line, &event) != BATON_OK)
        return false;
    words->count = 0;
    if (event == BATON_LINE_TOO_LONG)
        printf("nothing was run: the line has more than %d bytes\n", BATON_SHELL_LINE_MAX);
    else if (event == BATON_LINE_ENTERED && (error = baton_words_split(words, line->text)))
        printf("nothing was run: %s\n", error);
    if (error)
        words->count = 0;
    return true;
}

BATON_BRACKETED(baton_shell_run);
BATON_KEPT_WHOLE int baton_shell_run(baton_task *runner, const baton_shell_command *commands,
                                     size_t count)
{
    baton_line line = {.echo = stdout};
    baton_words words;

    if (shell.running)
        baton_panic("there is a shell on the console already");
    shell = (struct shell){commands, count, .running = true};
    baton_console_set_crlf(true);
    baton_shell_open_input();
    while (shell.running && read_words(&line, &words)) {
        if (words.count) {
            baton_task_spawn(runner, baton_shell_run_command, &words,
                             baton_task_priority(baton_task_self()));
            await_command(runner);
        }
    }
    shell.running = false;
    return shell.status;
}
