/* Resume, yield and transfer, for callers that don't have them inline. */

#include <baton/internal/base.h>

#undef BATON_FAST
#define BATON_FAST BATON_KEPT_WHOLE
#include <baton/coro.h>
