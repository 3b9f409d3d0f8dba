/* The console: a buffer in each direction, and the rule that keeps lines apart. */

#include "console.h"

#include "../coro/stack.h"
#include "../sync/primitive.h"

#include <baton/irq.h>

#define BUFFER_SIZE 128u
#define PATIENCE_MS 50

/* Tasks work one end and the interrupt the other, and each writes only its own count. */
typedef struct buffer {
    baton_waitlist waiters;
    volatile unsigned added, removed;
    volatile uint8_t bytes[BUFFER_SIZE];
} buffer;

static buffer input, output;
static baton_waitlist finders;

bool baton_console_crlf;

static baton_waitlist turns;
static baton_task *holder;    /* whose turn it is to print */
static const void *line_root; /* the root coroutine of whoever has left a line unfinished */

static unsigned count(const buffer *b)
{
    return b->added - b->removed;
}

/* ---- The device's end ---- */

/* With no room, input stays in the device, where flow control can hold the sender up. */
static void choose_interrupts(void)
{
    if (!BATON_CONSOLE_IRQ)
        return;

    baton_irq_state state = baton_port_mask();

    baton_board_console_notify(count(&input) < BUFFER_SIZE, count(&output) > 0);
    baton_port_unmask(state);
}

static void send_what_fits(void)
{
    while (count(&output) && baton_board_console_put(output.bytes[output.removed % BUFFER_SIZE]))
        output.removed++;
    /* Waking a writer for each byte would cost more than the byte. */
    if (count(&output) <= BUFFER_SIZE / 2)
        baton_pend_if_awaited(&output.waiters);
}

static void serve_device(void *unused)
{
    int byte;

    (void)unused;
    while (count(&input) < BUFFER_SIZE && (byte = baton_board_console_get()) >= 0) {
        input.bytes[input.added % BUFFER_SIZE] = byte;
        input.added++;
        baton_pend_if_awaited(&finders); /* before any reader can take the byte */
        baton_pend_if_awaited(&input.waiters);
    }
    send_what_fits();
    choose_interrupts();
}

BATON_FACT(is, drain, baton_console_drain_now);
static bool baton_console_drain_now(void)
{
    while (count(&output))
        send_what_fits();
    return line_root != NULL;
}

static void open_console(void)
{
    if (!baton_console_drain) {
        baton_console_drain = baton_console_drain_now;
        if (!BATON_CONSOLE_IRQ)
            return;
        baton_irq_attach(BATON_CONSOLE_IRQ, serve_device, NULL);
        baton_port_enable_device_irq(BATON_CONSOLE_IRQ, true);
        choose_interrupts();
    }
}

/* ---- Reading ---- */

struct baton_shell_input *baton_shell_input;

static int take_byte(void)
{
    struct baton_shell_input *shell = baton_shell_input;

    for (uint8_t byte;;) {
        if (shell && shell->next < shell->count) {
            byte = shell->bytes[shell->next++];
        } else if (count(&input)) {
            byte = input.bytes[input.removed % BUFFER_SIZE];
            input.removed++;
        } else {
            return -1;
        }
        if (!shell || !shell->after_return)
            return byte;
        shell->after_return = false;
        if (byte != '\n')
            return byte;
    }
}

static baton_status attempt_read(baton_waitlist *list, void *request, baton_task *task)
{
    const baton_stream_request *read = request;
    size_t done = 0;

    (void)list;
    REQUIRE_OF(task, "made a tasks-only call:", "baton_console_read");
    for (int byte; done < read->size && (byte = take_byte()) >= 0;)
        ((uint8_t *)read->data)[done++] = byte;
    if (read->count)
        *read->count = done;
    choose_interrupts();
    return done || !read->size ? BATON_OK : BATON_WOULD_BLOCK;
}

static const baton_wait_kind read_kind = {attempt_read, baton_serve_in_order, "console input",
                                          .external = BATON_CONSOLE_IRQ != 0};

baton_case baton_case_console_read(void *destination, size_t size, size_t *done)
{
    baton_case result = baton_make_case(&input.waiters, &read_kind, NULL);

    open_console();
    baton_console_release();
    if (done)
        *done = 0;
    result.has_own_request = true;
    result.own.stream = (baton_stream_request){destination, size, done};
    return result;
}

BATON_FACT(deadline, baton_console_read, 3);
BATON_KEPT_WHOLE baton_status baton_console_read(void *destination, size_t size, size_t *done,
                                                 baton_deadline deadline)
{
    baton_case read = baton_case_console_read(destination, size, done);

    return baton_wait(&input.waiters, &read_kind, &read.own, deadline);
}

int baton_console_get_text(void)
{
    uint8_t byte;

    if (baton_console_read(&byte, 1, NULL, BATON_FOREVER) != BATON_OK)
        return -1;
    if (byte != '\r' || !baton_shell_input || !baton_console_crlf)
        return byte;
    baton_shell_input->after_return = true;
    return '\n';
}

static baton_status attempt_find(baton_waitlist *list, void *byte, baton_task *task)
{
    (void)list, (void)task;
    for (unsigned at = input.removed; at != input.added; at++) {
        if (input.bytes[at % BUFFER_SIZE] == (uintptr_t)byte)
            return BATON_OK;
    }
    return BATON_WOULD_BLOCK;
}

static const baton_wait_kind find_kind = {attempt_find, baton_serve_each, "console key",
                                          .no_turns = true, .external = BATON_CONSOLE_IRQ != 0};

baton_case baton_case_console_find(uint8_t byte)
{
    open_console();
    return baton_make_case(&finders, &find_kind, (void *)(uintptr_t)byte);
}

/* ---- Writing ---- */

static baton_status attempt_put(baton_waitlist *list, void *byte, baton_task *task)
{
    (void)list, (void)task;
    if (count(&output) == BUFFER_SIZE)
        return BATON_WOULD_BLOCK;
    output.bytes[output.added % BUFFER_SIZE] = *(uint8_t *)byte;
    output.added++;
    if (count(&output) == 1)
        choose_interrupts();
    return BATON_OK;
}

static const baton_wait_kind put_kind = {attempt_put, baton_serve_in_order, "console output",
                                         .external = true};

/* Within a line, other tasks run only if the buffer is full. */
static void put(uint8_t byte)
{
    if (!BATON_CONSOLE_IRQ || !baton_can_block()) {
        baton_console_drain_now();
        baton_console_poll_out((char)byte);
    } else if (baton_attempt(&output.waiters, &put_kind, &byte) != BATON_OK) {
        baton_shield_begin();
        baton_wait(&output.waiters, &put_kind, &byte, BATON_FOREVER);
        baton_shield_end();
    }
}

static baton_status attempt_turn(baton_waitlist *list, void *unused, baton_task *task)
{
    (void)list, (void)unused;
    if (holder)
        return BATON_WOULD_BLOCK;
    holder = task;
    return BATON_OK;
}

static const baton_wait_kind turn_kind = {attempt_turn, baton_serve_in_order,
                                          .name = "console line"};

/* A holder that has fallen silent, or has ended, loses its turn: else it could stop all output. */
static void await_turn(void)
{
    open_console();
    while (baton_can_block() && holder != baton_current) {
        unsigned added = output.added;

        baton_shield_begin();
        if (baton_wait(&turns, &turn_kind, NULL, baton_after_ms(PATIENCE_MS)) != BATON_OK &&
            output.removed == added)
            holder = baton_current;
        baton_shield_end();
    }
}

void baton_console_release(void)
{
    if (holder && holder == baton_current) {
        holder = NULL;
        baton_notify(&turns);
    }
}

void baton_console_set_crlf(bool on)
{
    baton_console_crlf = on;
}

static void end_line(void)
{
    if (baton_console_crlf)
        put('\r');
    put('\n');
}

BATON_FACT(polls, baton_console_put_text, baton_console_write);
BATON_KEPT_WHOLE void baton_console_put_text(char character)
{
    const void *root = baton_current ? &baton_current->root : &baton_irq_root;

    await_turn();
    if (line_root && line_root != root)
        end_line();
    line_root = root;
    if (character == '\n') {
        end_line();
        line_root = NULL;
        baton_console_release();
    } else {
        put(character);
    }
}

BATON_KEPT_WHOLE void baton_console_write(const void *data, size_t size)
{
    bool in_line = holder && holder == baton_current;

    await_turn();
    for (size_t i = 0; i < size; i++)
        put(((const uint8_t *)data)[i]);
    if (!in_line)
        baton_console_release();
}
