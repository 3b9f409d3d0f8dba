#include "average.h"

int average_until(baton_queue *samples, baton_deadline deadline)
{
    int sample, sum = 0, count = 0;

    while (baton_queue_receive(samples, &sample, deadline) == BATON_OK) {
        sum += sample;
        count++;
    }
    return count ? sum / count : 0;
}
