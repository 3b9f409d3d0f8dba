/*
 * The wide-character functions that some releases of picolibc declare and lack. Those releases have
 * only the C locale, where a character is one byte, so each is its narrow twin.
 */

#include "libc.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uchar.h>
#include <wchar.h>

#define WIDE_STREAM 0x80 /* a flag that those releases don't use */

/* ---- Characters ---- */

FALLBACK size_t baton_libc_mbrtoc32(char32_t *out, const char *bytes, size_t size, mbstate_t *state)
{
    return mbrtowc((wchar_t *)out, bytes, size, state);
}

FALLBACK size_t baton_libc_mbrtoc16(char16_t *out, const char *bytes, size_t size, mbstate_t *state)
{
    wchar_t wide = 0;
    size_t length = mbrtowc(&wide, bytes, size, state);

    if (out && bytes && length <= size)
        *out = (char16_t)wide;
    return length;
}

/* For c16rtomb too. */
FALLBACK size_t baton_libc_c32rtomb(char *bytes, char32_t character, mbstate_t *state)
{
    return wcrtomb(bytes, (wchar_t)character, state);
}

/* ---- Streams ---- */

FALLBACK int baton_libc_fwide(FILE *stream, int mode)
{
    if (mode > 0)
        stream->flags |= WIDE_STREAM;
    return stream->flags & WIDE_STREAM ? 1 : mode;
}

FALLBACK wint_t baton_libc_fgetwc(FILE *stream)
{
    stream->flags |= WIDE_STREAM;
    return btowc(fgetc(stream));
}

FALLBACK wint_t baton_libc_getwchar(void)
{
    return baton_libc_fgetwc(stdin);
}

FALLBACK wint_t baton_libc_ungetwc(wint_t character, FILE *stream)
{
    return btowc(ungetc(wctob(character), stream));
}

FALLBACK wchar_t *baton_libc_fgetws(wchar_t *line, int size, FILE *stream)
{
    int length = 0;

    while (length < size - 1 && (length == 0 || line[length - 1] != L'\n')) {
        wint_t character = baton_libc_fgetwc(stream);

        if (character == WEOF && (length == 0 || ferror(stream)))
            return NULL;
        if (character == WEOF)
            break;
        line[length++] = (wchar_t)character;
    }
    if (size <= 0)
        return NULL;
    line[length] = L'\0';
    return line;
}

FALLBACK wint_t baton_libc_fputwc(wchar_t character, FILE *stream)
{
    char byte[MB_LEN_MAX];

    stream->flags |= WIDE_STREAM;
    return wcrtomb(byte, character, NULL) == 1 ? btowc(fputc(*byte, stream)) : WEOF;
}

FALLBACK wint_t baton_libc_putwchar(wchar_t character)
{
    return baton_libc_fputwc(character, stdout);
}

FALLBACK int baton_libc_fputws(const wchar_t *text, FILE *stream)
{
    while (*text) {
        if (baton_libc_fputwc(*text++, stream) == WEOF)
            return EOF;
    }
    return 0;
}

/* ---- Conversions ---- */

/* A copy on the heap, up to the first character that has no byte. NULL if there is no memory. */
static char *narrow_start(const wchar_t *text)
{
    char *copy = calloc(wcslen(text) + 1, 1);

    for (size_t i = 0; copy && text[i] && wctob(text[i]) != EOF; i++)
        copy[i] = (char)text[i];
    return copy;
}

/* The same, but all or nothing. */
static char *narrow(const wchar_t *text)
{
    char *copy = narrow_start(text);

    if (copy && text[strlen(copy)]) {
        free(copy);
        errno = EILSEQ;
        return NULL;
    }
    return copy;
}

/* The narrow functions of those releases would take the argument of %lc, %ls or %l[ for bytes. */
static char *narrow_format(const wchar_t *format)
{
    for (const wchar_t *at = format; (at = wcschr(at, L'%')); at += *at != L'\0') {
        at += 1 + wcsspn(at + 1, L"0123456789#+-.* ");
        if (at[0] == L'l' && at[1] && wcschr(L"cs[", at[1])) {
            errno = ENOSYS;
            return NULL;
        }
    }
    return narrow(format);
}

/* From the end, so that it works in place. */
static void widen(wchar_t *text, size_t length)
{
    for (size_t i = length + 1; i--;)
        text[i] = i == length ? L'\0' : ((unsigned char *)text)[i];
}

FALLBACK long double baton_libc_wcstold(const wchar_t *text, wchar_t **end)
{
    char *copy = narrow_start(text), *after = copy;
    long double value = copy ? strtold(copy, &after) : 0;

    if (end)
        *end = (wchar_t *)text + (after - copy);
    free(copy);
    return value;
}

FALLBACK size_t baton_libc_wcsftime(wchar_t *out, size_t size, const wchar_t *wide_format,
                                    const struct tm *time)
{
    char *format = narrow(wide_format);
    size_t length = format ? strftime((char *)out, size, format, time) : 0;

    if (size)
        widen(out, length);
    free(format);
    return length;
}

FALLBACK int baton_libc_vfwprintf(FILE *stream, const wchar_t *wide_format, va_list arguments)
{
    char *format = narrow_format(wide_format);
    int result = format ? vfprintf(stream, format, arguments) : -1;

    stream->flags |= WIDE_STREAM;
    free(format);
    return result;
}

FALLBACK int baton_libc_vswprintf(wchar_t *out, size_t size, const wchar_t *wide_format,
                                  va_list arguments)
{
    char *format = narrow_format(wide_format);
    int length = format ? vsnprintf((char *)out, size, format, arguments) : -1;
    bool fits = length >= 0 && (size_t)length < size;

    if (size)
        widen(out, fits ? (size_t)length : length < 0 ? 0 : size - 1);
    free(format);
    return fits ? length : -1;
}

FALLBACK int baton_libc_vfwscanf(FILE *stream, const wchar_t *wide_format, va_list arguments)
{
    char *format = narrow_format(wide_format);
    int result = format ? vfscanf(stream, format, arguments) : EOF;

    stream->flags |= WIDE_STREAM;
    free(format);
    return result;
}

FALLBACK int baton_libc_vswscanf(const wchar_t *wide_text, const wchar_t *wide_format,
                                 va_list arguments)
{
    char *text = narrow_start(wide_text), *format = narrow_format(wide_format);
    int result = text && format ? vsscanf(text, format, arguments) : EOF;

    free(text);
    free(format);
    return result;
}

FALLBACK int baton_libc_vwprintf(const wchar_t *format, va_list arguments)
{
    return baton_libc_vfwprintf(stdout, format, arguments);
}

FALLBACK int baton_libc_vwscanf(const wchar_t *format, va_list arguments)
{
    return baton_libc_vfwscanf(stdin, format, arguments);
}

/* Defines a function that passes whatever follows its `format` to the one that takes a list. */
#define VARIADIC(name, parameters, ...)                                                            \
    FALLBACK int baton_libc_##name parameters                                                      \
    {                                                                                              \
        va_list arguments;                                                                         \
                                                                                                   \
        va_start(arguments, format);                                                               \
        int result = baton_libc_v##name(__VA_ARGS__, arguments);                                   \
        va_end(arguments);                                                                         \
        return result;                                                                             \
    }

/* clang-format off */
VARIADIC(wprintf, (const wchar_t *format, ...), format)
VARIADIC(wscanf, (const wchar_t *format, ...), format)
VARIADIC(fwprintf, (FILE *stream, const wchar_t *format, ...), stream, format)
VARIADIC(fwscanf, (FILE *stream, const wchar_t *format, ...), stream, format)
VARIADIC(swprintf, (wchar_t *out, size_t size, const wchar_t *format, ...), out, size, format)
VARIADIC(swscanf, (const wchar_t *text, const wchar_t *format, ...), text, format)
/* clang-format on */
