/* The shell's line editor and word splitter. The input is what a terminal sends. */

#include "fuzz.h"

#include "../../../kernel/shell/line.h"
#include "../../../kernel/shell/words.h"

#include <strings.h>

#define MOST_INPUT 1024
#define LINE_SIZE (BATON_SHELL_LINE_MAX + 1)

/* A terminal's row, from the end of the prompt. Each cell holds the bytes of one character. */
static struct {
    uint32_t cells[MOST_INPUT + 2 * LINE_SIZE];
    size_t column, width;
} screen;

static char entered[MOST_INPUT][LINE_SIZE];
static size_t entered_count;

static bool continues(uint8_t byte)
{
    return byte >> 6 == 2;
}

/* ---- Words ---- */

static size_t space_size(const char *text)
{
    for (const char *wide = "\u2009\u200b\u202f\u3000\ufeff"; *wide; wide += 3) {
        if (strncmp(text, wide, 3) == 0)
            return 3;
    }
    return strncmp(text, "\xc2\xa0", 2) == 0 ? 2 : *text == ' ';
}

/* Returns the number of words, or -1 if a quote is left open. `words` comes zeroed. */
static int model_split(const char *text, char words[][LINE_SIZE])
{
    bool quoted = false, curly = false, in_word = false;
    int count = 0;

    for (; *text; text++) {
        if (!quoted && space_size(text)) {
            in_word = false;
            text += space_size(text) - 1;
            continue;
        }
        if (!count && *text == '#')
            return 0;
        count += !in_word;
        in_word = true;
        if (*text == '"') {
            quoted = !quoted;
            curly = false;
        } else if (quoted == curly && strncmp(text, curly ? "\u201d" : "\u201c", 3) == 0) {
            quoted = curly = !curly;
            text += 2;
        } else {
            strncat(words[count - 1], text, 1);
        }
    }
    return quoted ? -1 : count;
}

static void check_distance(const char *a, const char *b)
{
    unsigned slips = baton_words_distance(a, b);
    int longer_by = abs((int)strlen(a) - (int)strlen(b));

    CHECK(slips <= 3);
    CHECK(slips == 3 || (int)slips >= longer_by);
    CHECK_EQ(slips == 0, strcasecmp(a, b) == 0);
    CHECK_EQ(baton_words_distance(b, a), slips);
}

static void check_words(const char *text)
{
    char expected[LINE_SIZE / 2 + 1][LINE_SIZE] = {0}, *copy = exact_copy(text, strlen(text) + 1);
    int count = model_split(text, expected);
    baton_words words;
    const char *problem = baton_words_split(&words, copy);

    CHECK_EQ(problem != NULL, count < 0 || count > BATON_SHELL_WORDS_MAX);
    if (!problem) {
        CHECK_EQ(words.count, count);
        CHECK(words.list[count] == NULL);
        for (int i = 0; i < count; i++) {
            CHECK_EQ(strcmp(words.list[i], expected[i]), 0);
            check_distance(words.list[0], words.list[i]);
        }
    }
    free(copy);
}

/* ---- The picture ---- */

static void show(const char *echo, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = echo[i];

        if (byte == '\n') {
            screen.column = screen.width = 0;
        } else if (byte == '\b') {
            CHECK(screen.column > 0); /* else it would rub out the prompt */
            screen.column--;
        } else if (continues(byte)) {
            CHECK(screen.column > 0);
            screen.cells[screen.column - 1] = screen.cells[screen.column - 1] << 8 | byte;
        } else {
            screen.cells[screen.column++] = byte;
            screen.width += screen.column > screen.width;
        }
    }
}

static void check_picture(const baton_line *line)
{
    size_t column = 0, before_cursor = 0;

    for (size_t i = 0; i < line->length; column++) {
        uint32_t character = (uint8_t)line->text[i++];

        while (i < line->length && continues(line->text[i]))
            character = character << 8 | (uint8_t)line->text[i++];
        CHECK(column < screen.width);
        CHECK_EQ(screen.cells[column], character);
        before_cursor += i <= line->cursor;
    }
    CHECK_EQ(screen.column, before_cursor + line->excess);
    for (column += line->excess; column < screen.width; column++)
        CHECK_EQ(screen.cells[column], ' ');
}

/* How many more bytes the UTF-8 character needs after this one, or -1 for good once it is broken.
 */
static int still_owed(int owed, uint8_t byte)
{
    if (owed < 0 || continues(byte) != (owed > 0) || byte >= 0xf8)
        return -1;
    return owed ? owed - 1 : (byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0);
}

/* ---- The text ---- */

static bool was_entered(const char *text, size_t size)
{
    for (size_t i = 0; i < entered_count; i++) {
        if (strlen(entered[i]) == size && memcmp(entered[i], text, size) == 0)
            return true;
    }
    return false;
}

static bool is_text(uint8_t byte)
{
    return byte >= ' ' && byte != 0x7f && byte < 0xfe;
}

/* `typed` is all that was sent for a line. If that was plain text, it comes whole or not at all. */
static void check_line(const baton_line *line, baton_line_event event, const uint8_t *typed,
                       size_t size)
{
    size_t plain = 0;

    CHECK_EQ(event == BATON_LINE_DROPPED, typed[size] == BATON_CONTROL('C'));
    while (is_text(typed[plain]))
        plain++;
    if (plain == size && event != BATON_LINE_DROPPED) {
        CHECK_EQ(event, size > BATON_SHELL_LINE_MAX ? BATON_LINE_TOO_LONG : BATON_LINE_ENTERED);
        if (event == BATON_LINE_ENTERED)
            CHECK(strlen(line->text) == size && memcmp(line->text, typed, size) == 0);
    }
    if (event == BATON_LINE_ENTERED) {
        CHECK(strlen(line->text) <= BATON_SHELL_LINE_MAX);
        for (const char *at = line->text; *at; at++)
            CHECK(is_text(*at));
        memcpy(entered[entered_count++], line->text, LINE_SIZE);
        check_words(line->text);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static char echo[MOST_INPUT * 4];
    baton_line line = {.echo = fmemopen(echo, sizeof echo, "w")};
    size_t line_start = 0;
    int owed = 0;

    screen.column = screen.width = entered_count = 0;
    for (size_t i = 0; i < size && i < MOST_INPUT; i++) {
        unsigned recalled = line.recalled;

        fseek(line.echo, 0, SEEK_SET);

        baton_line_event event = baton_line_feed(&line, data[i]);

        CHECK_EQ(fflush(line.echo), 0);
        CHECK(line.cursor <= line.length && line.length <= BATON_SHELL_LINE_MAX);

        /* No input makes it send the terminal a command. */
        size_t echoed = ftell(line.echo);

        for (size_t j = 0; j < echoed; j++)
            CHECK(is_text(echo[j]) || echo[j] == '\b' || echo[j] == '\n');

        /* What a terminal makes of broken UTF-8 is its own affair. */
        owed = still_owed(owed, data[i]);
        if (owed >= 0)
            show(echo, echoed);
        if (owed == 0)
            check_picture(&line);

        if (line.recalled && line.recalled != recalled)
            CHECK(was_entered(line.text, line.length));
        if (data[i] == '\r' || data[i] == BATON_CONTROL('C'))
            CHECK(event != BATON_LINE_UNFINISHED);
        if (event != BATON_LINE_UNFINISHED) {
            check_line(&line, event, data + line_start, i - line_start);
            line_start = i + 1;
        }
    }
    fclose(line.echo);
    return 0;
}
