/* Statuses. */

#include "test.h"

TEST(every_status_has_a_name)
{
    static const char *const names[] = {"ok",     "timed out", "cancelled",   "would block",
                                        "closed", "full",      "not a status"};

    for (size_t i = 0; i < COUNT(names); i++)
        EXPECT_TEXT(baton_status_name((baton_status)i), names[i]);
}
