#include "input.h"

#include "../service/console.h"

#include <string.h>

#define KEPT_FOR_RESET 0x7470654b /* "Kept" */
#define SILENCE_MS 100

static struct {
    uint32_t mark;
    struct baton_shell_input input;
} kept __attribute__((used, section(".noinit")));

_Static_assert(sizeof kept.input.bytes == BATON_SHELL_KEPT_MAX + 1, "one more shows an excess");

void baton_shell_open_input(void)
{
    bool is_kept = kept.mark == KEPT_FOR_RESET && kept.input.count <= BATON_SHELL_KEPT_MAX;

    if (!baton_shell_input && (!is_kept || kept.input.next))
        memset(&kept, 0, sizeof kept);
    kept.mark = 0;
    baton_shell_input = &kept.input;
}

baton_status baton_shell_read_line(baton_line *line, baton_line_event *event)
{
    baton_status status;
    uint8_t byte;

    /* Between lines it is the console that passes over the LF of a CRLF, for whoever reads. */
    line->after_return = kept.input.after_return;
    kept.input.after_return = false;
    while ((status = baton_console_read(&byte, 1, NULL, BATON_FOREVER)) == BATON_OK &&
           (*event = baton_line_feed(line, byte)) == BATON_LINE_UNFINISHED)
        continue;
    kept.input.after_return = line->after_return;
    return status;
}

baton_status baton_shell_keep_input(void)
{
    struct baton_shell_input *input = &kept.input;
    baton_status status = BATON_OK;

    input->count -= input->next;
    memmove(input->bytes, input->bytes + input->next, input->count);
    input->next = 0;

    baton_shell_input = NULL; /* or these reads would be given the kept bytes */
    while (status == BATON_OK && input->count < sizeof input->bytes) {
        size_t count;

        status = baton_console_read(input->bytes + input->count, sizeof input->bytes - input->count,
                                    &count, baton_after_ms(SILENCE_MS));
        input->count += count;
    }
    baton_shell_input = input;

    if (status != BATON_TIMED_OUT)
        return status == BATON_OK ? BATON_FULL : status;
    kept.mark = KEPT_FOR_RESET;
    return BATON_OK;
}
