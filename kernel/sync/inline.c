/* The out-of-line copies of the public functions that have inline fast paths. */

#define BATON_FAST BATON_KEPT_WHOLE
#include <baton/baton.h>
