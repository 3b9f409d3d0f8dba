/* Putting warnings into the notice, from which interrupts send them. What doesn't fit is cut off.
 */

#include "../service/console.h"
#include "../service/notice.h"
#include "report.h"

static const char ellipsis[] = "...\n";

static bool has_room(void)
{
    return baton_notice.length < BATON_NOTICE_SIZE - 2 * sizeof ellipsis;
}

BATON_HOT void begin(baton_text *out)
{
    struct baton_notice *notice = &baton_notice;

    *out = baton_text_in(notice->text + notice->length,
                         BATON_NOTICE_SIZE - notice->length - (sizeof ellipsis - 1));
    if (!notice->length) {
        notice->place = baton_console_output.added;
        baton_print(out, baton_console_line_root ? "\n" : "");
    }
}

BATON_HOT void end(baton_text *out)
{
    if (out->next[-1] != '\n') {
        out->room = sizeof ellipsis - 1;
        baton_print(out, ellipsis);
    }
    baton_notice.length = out->next - baton_notice.text;
}

void baton_post_warning(const baton_report *report)
{
    baton_text out;

    if (has_room()) {
        begin(&out);
        baton_describe(&out, report);
        end(&out);
    }
}

static void post_link(void *task)
{
    baton_text out;

    if (has_room()) {
        begin(&out);
        baton_describe_link(&out, task);
        baton_print_char(&out, '\n');
        end(&out);
    }
}

void baton_warn_of_links(const baton_task *first)
{
    const baton_task *task = first;

    do {
        baton_port_call_on_report_stack(post_link, (void *)task);
        task = baton_next_stuck(task);
    } while (task != first && has_room());
}
