/*
 * Tells the server's own reply from a request, on a line such as two-wire RS-485 that may return
 * all that is sent. The caller keeps the time.
 *
 * A reply to function 6 is the same as the request, which a client may well repeat. So the other
 * replies are used to learn whether this line echoes.
 */
#ifndef ECHO_H
#define ECHO_H

#include "protocol.h"

#include <stdbool.h>

/** It is ready when zeroed. */
typedef struct echo {
    uint8_t reply[MODBUS_MAX_FRAME];
    size_t size;    /* 0 if no echo is awaited */
    size_t matched; /* how many of its bytes have come in a row */
    size_t heard;   /* bytes of any kind since the reply */
    size_t after;   /* those of them that have followed the whole echo */
    bool repeats_request;
    enum {
        ECHO_ABSENT = -1,
        ECHO_UNKNOWN,
        ECHO_PRESENT
    } line;
} echo;

void echo_await(echo *e, const uint8_t *reply, size_t size, bool repeats_request);

/** Returns true if the byte completes the echo. It is `prompt` if a client would hardly be. */
bool echo_add(echo *e, uint8_t byte, bool prompt);

/** Whether a frame of this size, which ends with the latest byte, is the echo; or may begin it. */
bool echo_is_frame(const echo *e, size_t size);
bool echo_may_go_on(const echo *e, size_t size);

/** Notes a frame that is no echo, and after which none can come. */
void echo_settle(echo *e, const uint8_t *frame, size_t size);

#endif
