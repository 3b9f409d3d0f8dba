/* Every function of C11's library is declared by its header, and links. */

#include "test.h"

#include <assert.h>
#include <complex.h>
#include <ctype.h>
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <iso646.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <stdnoreturn.h>
#include <string.h>
#include <threads.h>
#include <time.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#define F(name) ((void (*)(void))name)
#define MATH(name) F(name), F(name##f), F(name##l)

/* clang-format off */
static void (*const volatile functions[])(void) = {
    /* complex.h */
    MATH(cacos), MATH(casin), MATH(catan), MATH(ccos), MATH(csin), MATH(ctan), MATH(cacosh),
    MATH(casinh), MATH(catanh), MATH(ccosh), MATH(csinh), MATH(ctanh), MATH(cexp), MATH(clog),
    MATH(cabs), MATH(cpow), MATH(csqrt), MATH(carg), MATH(cimag), MATH(conj), MATH(cproj),
    MATH(creal),
    /* ctype.h */
    F(isalnum), F(isalpha), F(isblank), F(iscntrl), F(isdigit), F(isgraph), F(islower), F(isprint),
    F(ispunct), F(isspace), F(isupper), F(isxdigit), F(tolower), F(toupper),
    /* fenv.h */
    F(feclearexcept), F(fegetexceptflag), F(feraiseexcept), F(fesetexceptflag), F(fetestexcept),
    F(fegetround), F(fesetround), F(fegetenv), F(feholdexcept), F(fesetenv), F(feupdateenv),
    /* inttypes.h */
    F(imaxabs), F(imaxdiv), F(strtoimax), F(strtoumax), F(wcstoimax), F(wcstoumax),
    /* locale.h */
    F(setlocale), F(localeconv),
    /* math.h */
    MATH(acos), MATH(asin), MATH(atan), MATH(atan2), MATH(cos), MATH(sin), MATH(tan), MATH(acosh),
    MATH(asinh), MATH(atanh), MATH(cosh), MATH(sinh), MATH(tanh), MATH(exp), MATH(exp2),
    MATH(expm1), MATH(frexp), MATH(ilogb), MATH(ldexp), MATH(log), MATH(log10), MATH(log1p),
    MATH(log2), MATH(logb), MATH(modf), MATH(scalbn), MATH(scalbln), MATH(cbrt), MATH(fabs),
    MATH(hypot), MATH(pow), MATH(sqrt), MATH(erf), MATH(erfc), MATH(lgamma), MATH(tgamma),
    MATH(ceil), MATH(floor), MATH(nearbyint), MATH(rint), MATH(lrint), MATH(llrint), MATH(round),
    MATH(lround), MATH(llround), MATH(trunc), MATH(fmod), MATH(remainder), MATH(remquo),
    MATH(copysign), MATH(nan), MATH(nextafter), MATH(nexttoward), MATH(fdim), MATH(fmax),
    MATH(fmin), MATH(fma),
    /* setjmp.h */
    F(longjmp),
    /* signal.h */
    F(signal), F(raise),
    /* stdatomic.h */
    F(atomic_thread_fence), F(atomic_signal_fence), F(atomic_flag_test_and_set),
    F(atomic_flag_test_and_set_explicit), F(atomic_flag_clear), F(atomic_flag_clear_explicit),
    /* stdio.h */
    F(remove), F(rename), F(tmpfile), F(tmpnam), F(fclose), F(fflush), F(fopen), F(freopen),
    F(setbuf), F(setvbuf), F(fprintf), F(fscanf), F(printf), F(scanf), F(snprintf), F(sprintf),
    F(sscanf), F(vfprintf), F(vfscanf), F(vprintf), F(vscanf), F(vsnprintf), F(vsprintf),
    F(vsscanf), F(fgetc), F(fgets), F(fputc), F(fputs), F(getc), F(getchar), F(putc), F(putchar),
    F(puts), F(ungetc), F(fread), F(fwrite), F(fgetpos), F(fseek), F(fsetpos), F(ftell), F(rewind),
    F(clearerr), F(feof), F(ferror), F(perror),
    /* stdlib.h */
    F(atof), F(atoi), F(atol), F(atoll), F(strtod), F(strtof), F(strtold), F(strtol), F(strtoll),
    F(strtoul), F(strtoull), F(rand), F(srand), F(aligned_alloc), F(calloc), F(free), F(malloc),
    F(realloc), F(abort), F(atexit), F(at_quick_exit), F(exit), F(_Exit), F(getenv), F(quick_exit),
    F(system), F(bsearch), F(qsort), F(abs), F(labs), F(llabs), F(div), F(ldiv), F(lldiv), F(mblen),
    F(mbtowc), F(wctomb), F(mbstowcs), F(wcstombs),
    /* string.h */
    F(memcpy), F(memmove), F(strcpy), F(strncpy), F(strcat), F(strncat), F(memcmp), F(strcmp),
    F(strcoll), F(strncmp), F(strxfrm), F(memchr), F(strchr), F(strcspn), F(strpbrk), F(strrchr),
    F(strspn), F(strstr), F(strtok), F(memset), F(strerror), F(strlen),
    /* threads.h */
    F(call_once), F(cnd_broadcast), F(cnd_destroy), F(cnd_init), F(cnd_signal), F(cnd_timedwait),
    F(cnd_wait), F(mtx_destroy), F(mtx_init), F(mtx_lock), F(mtx_timedlock), F(mtx_trylock),
    F(mtx_unlock), F(thrd_create), F(thrd_current), F(thrd_detach), F(thrd_equal), F(thrd_exit),
    F(thrd_join), F(thrd_sleep), F(thrd_yield), F(tss_create), F(tss_delete), F(tss_get),
    F(tss_set),
    /* time.h */
    F(clock), F(difftime), F(mktime), F(time), F(timespec_get), F(asctime), F(ctime), F(gmtime),
    F(localtime), F(strftime),
    /* uchar.h */
    F(mbrtoc16), F(c16rtomb), F(mbrtoc32), F(c32rtomb),
    /* wchar.h */
    F(fwprintf), F(fwscanf), F(swprintf), F(swscanf), F(vfwprintf), F(vfwscanf), F(vswprintf),
    F(vswscanf), F(vwprintf), F(vwscanf), F(wprintf), F(wscanf), F(fgetwc), F(fgetws), F(fputwc),
    F(fputws), F(fwide), F(getwc), F(getwchar), F(putwc), F(putwchar), F(ungetwc), F(wcstod),
    F(wcstof), F(wcstold), F(wcstol), F(wcstoll), F(wcstoul), F(wcstoull), F(wcscpy), F(wcsncpy),
    F(wmemcpy), F(wmemmove), F(wcscat), F(wcsncat), F(wcscmp), F(wcscoll), F(wcsncmp), F(wcsxfrm),
    F(wmemcmp), F(wcschr), F(wcscspn), F(wcspbrk), F(wcsrchr), F(wcsspn), F(wcsstr), F(wcstok),
    F(wmemchr), F(wcslen), F(wmemset), F(wcsftime), F(btowc), F(wctob), F(mbsinit), F(mbrlen),
    F(mbrtowc), F(wcrtomb), F(mbsrtowcs), F(wcsrtombs),
    /* wctype.h */
    F(iswalnum), F(iswalpha), F(iswblank), F(iswcntrl), F(iswdigit), F(iswgraph), F(iswlower),
    F(iswprint), F(iswpunct), F(iswspace), F(iswupper), F(iswxdigit), F(iswctype), F(wctype),
    F(towlower), F(towupper), F(towctrans), F(wctrans),
};
/* clang-format on */

TEST(every_function_is_in_the_image)
{
    for (size_t i = 0; i < COUNT(functions); i++)
        EXPECT(functions[i]);
}

TEST(the_maths_is_linked_too)
{
    volatile double half = 0.5;

    EXPECT_EQ(lround(sin(half) * 1e9), 479425539);
}
