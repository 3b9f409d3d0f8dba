/* Event flags. Handlers share the bits, so they change only under the mask. */

#include <baton/flags.h>

#include "primitive.h"

static baton_status attempt_wait(baton_waitlist *list, void *request, baton_task *task)
{
    baton_flags *flags = (baton_flags *)list;
    const baton_flags_request *wanted = request;
    baton_irq_state state = baton_port_mask();
    uint32_t matched = flags->bits & wanted->bits;
    bool satisfied = wanted->mode & BATON_FLAGS_ALL ? matched == wanted->bits : matched != 0;

    (void)task;
    if (satisfied && wanted->mode & BATON_FLAGS_CLEAR)
        flags->bits &= ~matched;
    baton_port_unmask(state);
    if (satisfied && wanted->matched)
        *wanted->matched = matched;
    return satisfied ? BATON_OK : BATON_WOULD_BLOCK;
}

static const baton_wait_kind flags_kind = {attempt_wait, baton_serve_each, "flags",
                                           .no_turns = true, .in_case = true};

static baton_flags_request make_request(uint32_t bits, unsigned mode, uint32_t *matched)
{
    REQUIRE(bits, "waited for no flags");
    REQUIRE(mode <= (BATON_FLAGS_ALL | BATON_FLAGS_CLEAR), "waited for flags in an unknown mode");
    return (baton_flags_request){bits, mode, matched};
}

BATON_FACT(deadline, baton_flags_wait, 4);
BATON_BRACKETED(baton_flags_wait);
BATON_KEPT_WHOLE baton_status baton_flags_wait(baton_flags *flags, uint32_t bits, unsigned mode,
                                               uint32_t *matched, baton_deadline deadline)
{
    baton_flags_request request = make_request(bits, mode, matched);

    return baton_wait(&flags->waiters, &flags_kind, &request, deadline);
}

baton_case baton_case_flags_wait(baton_flags *flags, uint32_t bits, unsigned mode,
                                 uint32_t *matched)
{
    baton_case result = baton_make_case(&flags->waiters, &flags_kind, NULL);

    result.own.flags = make_request(bits, mode, matched);
    return result;
}

static void change(baton_flags *flags, uint32_t set, uint32_t clear)
{
    /* Waiters see what a handler has set before a task can clear it, or set it a second time. */
    baton_deliver_if_task();

    baton_irq_state state = baton_port_mask();

    flags->bits = (flags->bits | set) & ~clear;
    baton_port_unmask(state);
}

BATON_BRACKETED(baton_flags_set);
void baton_flags_set(baton_flags *flags, uint32_t bits)
{
    baton_check_list(&flags->waiters, &flags_kind);
    change(flags, bits, 0);
    baton_notify(&flags->waiters);
}

BATON_BRACKETED(baton_flags_clear);
void baton_flags_clear(baton_flags *flags, uint32_t bits)
{
    change(flags, 0, bits);
}

uint32_t baton_flags_bits(const baton_flags *flags)
{
    return BATON_READ_ONCE(flags->bits);
}
