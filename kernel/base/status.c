#include <baton/status.h>

const char *baton_status_name(baton_status status)
{
    switch (status) {
    case BATON_OK:
        return "ok";
    case BATON_TIMED_OUT:
        return "timed out";
    case BATON_CANCELLED:
        return "cancelled";
    case BATON_WOULD_BLOCK:
        return "would block";
    case BATON_CLOSED:
        return "closed";
    case BATON_FULL:
        return "full";
    }
    return "not a status";
}
