/* How a call can end in a correct program. Bugs don't get a status: they panic. */
#ifndef BATON_STATUS_H
#define BATON_STATUS_H

#include <baton/internal/base.h>

BATON_BEGIN_DECLS

/** A call that returns anything but BATON_OK has changed nothing. */
typedef enum baton_status {
    BATON_OK,
    BATON_TIMED_OUT,   /**< The deadline came first. */
    BATON_CANCELLED,   /**< The calling task has been asked to stop. */
    BATON_WOULD_BLOCK, /**< With BATON_NO_WAIT: the call would have had to wait. */
    BATON_CLOSED,      /**< The queue is closed. */
    BATON_FULL,        /**< There is no room, and waiting would not make any. */
} baton_status;

/** The status in words, such as "timed out". Callable anywhere. */
const char *baton_status_name(baton_status status);

BATON_END_DECLS

#endif
