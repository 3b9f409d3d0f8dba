#include "echo.h"

#include <string.h>

static bool is_whole(const echo *e)
{
    return e->size && e->matched == e->size;
}

void echo_await(echo *e, const uint8_t *reply, size_t size, bool repeats_request)
{
    memcpy(e->reply, reply, size);
    e->size = size;
    e->matched = e->heard = e->after = 0;
    e->repeats_request = repeats_request;
}

bool echo_add(echo *e, uint8_t byte, bool prompt)
{
    bool may_begin =
        !e->repeats_request || e->line == ECHO_PRESENT || (e->line == ECHO_UNKNOWN && prompt);

    e->heard++;
    if (e->matched == e->size) {
        e->after++;
        return false;
    }
    if (e->matched && byte == e->reply[e->matched])
        e->matched++;
    else
        e->matched = may_begin && byte == e->reply[0];
    return is_whole(e);
}

/* A transceiver that turns may add a zero, and a good frame with one after it is good too. */
bool echo_is_frame(const echo *e, size_t size)
{
    return is_whole(e) && size > e->after &&
           (!e->after || e->repeats_request || e->line == ECHO_PRESENT);
}

bool echo_may_go_on(const echo *e, size_t size)
{
    return !is_whole(e) && size <= e->matched;
}

/* It takes two missing echoes to undo one that came, so that losing one does no harm. */
void echo_settle(echo *e, const uint8_t *frame, size_t size)
{
    bool came = is_whole(e) && size <= e->after;
    bool missed =
        e->size && e->heard == size && (size != e->size || memcmp(frame, e->reply, size) != 0);

    if (came && !e->repeats_request)
        e->line = ECHO_PRESENT;
    else if (missed)
        e->line = e->line == ECHO_PRESENT ? ECHO_UNKNOWN : ECHO_ABSENT;
    e->size = e->matched = 0;
}
