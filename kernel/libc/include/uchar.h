/* C11's <uchar.h>, for a picolibc that has none. */
#ifndef BATON_LIBC_UCHAR_H
#define BATON_LIBC_UCHAR_H

#pragma GCC system_header

#if __has_include_next(<uchar.h>)
#include_next <uchar.h>
#else

#include <wchar.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef __cplusplus
typedef __CHAR16_TYPE__ char16_t;
typedef __CHAR32_TYPE__ char32_t;
#endif

size_t mbrtoc16(char16_t *out, const char *bytes, size_t size, mbstate_t *state);
size_t mbrtoc32(char32_t *out, const char *bytes, size_t size, mbstate_t *state);
size_t c16rtomb(char *bytes, char16_t character, mbstate_t *state);
size_t c32rtomb(char *bytes, char32_t character, mbstate_t *state);

#ifdef __cplusplus
}
#endif

#endif
#endif
