/* Stands in for the checks of glibc's test support library. */
#ifndef SUPPORT_CHECK_H
#define SUPPORT_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#define FAIL_EXIT1(...) (printf("line %d: ", __LINE__), printf(__VA_ARGS__), puts(""), exit(1))
#define TEST_VERIFY(condition) ((condition) ? (void)0 : FAIL_EXIT1("%s", #condition))

#endif
