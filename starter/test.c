#include "average.h"

#include <assert.h>

BATON_QUEUE_DEFINE(samples, int, 8);

int main(void)
{
    assert(average_until(&samples, baton_after_ms(3600000)) == 0);

    for (int sample = 1; sample <= 5; sample++)
        baton_queue_send(&samples, &sample, BATON_NO_WAIT);
    assert(average_until(&samples, baton_after_ms(10)) == 3);
    return 0;
}
