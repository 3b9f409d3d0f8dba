#include <baton/internal/ticks.h>

uint64_t baton_divide_by_small(uint64_t dividend, uint32_t divisor)
{
    uint32_t high = dividend >> 32, low = (uint32_t)dividend, rest = high % divisor;

    if (!high)
        return low / divisor;
    /* Long division. The quotient's bytes enter `low` as the dividend's leave it. */
    for (int bytes = 4; bytes; bytes--) {
        rest = rest << 8 | low >> 24;
        low = low << 8 | rest / divisor;
        rest %= divisor;
    }
    return (uint64_t)(high / divisor) << 32 | low;
}
