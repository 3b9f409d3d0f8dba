#include "words.h"

#include <ctype.h>
#include <string.h>

#define EXPANDED(number) BATON_TEXT(number)
#define FAR 3

/* What a word processor makes of '"'. */
#define OPENING_QUOTE "\xe2\x80\x9c"
#define CLOSING_QUOTE "\xe2\x80\x9d"

/* The size of `character` if `text` starts with it, or else 0. */
static size_t size_if_at(const char *text, const char *character)
{
    size_t size = strlen(character);

    return strncmp(text, character, size) == 0 ? size : 0;
}

/* Pasted text brings spaces of many kinds, and a saved script may start with a byte-order mark. */
static size_t space_at(const char *text)
{
    static const char spaces[][4] = {
        " ",
        "\xc2\xa0",     /* no-break */
        "\xe2\x80\x89", /* thin */
        "\xe2\x80\x8b", /* zero-width */
        "\xe2\x80\xaf", /* narrow no-break */
        "\xe3\x80\x80", /* ideographic */
        "\xef\xbb\xbf", /* the mark */
    };
    size_t size = 0;

    for (size_t i = 0; !size && i < sizeof spaces / sizeof *spaces; i++)
        size = size_if_at(text, spaces[i]);
    return size;
}

/* Between straight quotes the curly ones are text, so that there is a way to give them. */
static size_t quote_at(const char *text, char opened_by)
{
    if (*text == '"')
        return 1;
    return opened_by == '"' ? 0 : size_if_at(text, opened_by ? CLOSING_QUOTE : OPENING_QUOTE);
}

static char *skip_spaces(char *text)
{
    for (size_t size; (size = space_at(text));)
        text += size;
    return text;
}

const char *baton_words_split(baton_words *words, char *text)
{
    *words = (baton_words){0};
    text = skip_spaces(text);
    if (*text == '#')
        return NULL;
    while (*text) {
        char *end = text;
        char opened_by = '\0'; /* the first byte of the quote that is open */

        if (words->count == BATON_SHELL_WORDS_MAX)
            return "the line has more than " EXPANDED(BATON_SHELL_WORDS_MAX) " words";
        words->list[words->count++] = text;
        while (*text && (opened_by || !space_at(text))) {
            size_t quote = quote_at(text, opened_by);

            if (quote) {
                opened_by = opened_by ? '\0' : *text;
                text += quote;
            } else {
                *end++ = *text++;
            }
        }
        if (opened_by)
            return "a quote is not closed";
        text = skip_spaces(text);
        *end = '\0';
    }
    return NULL;
}

static bool same(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* It mends each difference by looking one letter ahead, which is good enough for a hint. */
unsigned baton_words_distance(const char *typed, const char *name)
{
    unsigned slips = 0;

    while ((*typed || *name) && slips < FAR) {
        size_t left = strlen(typed), wanted = strlen(name);

        if (same(*typed, *name)) {
            typed++, name++;
            continue;
        }
        slips++;
        if (left > 1 && left == wanted && same(typed[0], name[1]) && same(typed[1], name[0])) {
            typed += 2, name += 2;
        } else {
            typed += left >= wanted;
            name += wanted >= left;
        }
    }
    return slips;
}
