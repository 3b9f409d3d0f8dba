/* Yield and checkpoint, for callers that don't have them inline. */

#include <baton/internal/state.h>

#define baton_switch_inline baton_switch /* so that its frame is not under the whole wait */
#undef BATON_FAST
#define BATON_FAST BATON_KEPT_WHOLE
#include <baton/task.h>
