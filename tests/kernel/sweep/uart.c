#include "uart.h"

#include <baton/internal/port.h>
#include <baton/irq.h>

/* The linker's --wrap gives these names their meaning. */
bool real_put(uint8_t byte) __asm__("__real_baton_board_console_put");
int real_get(void) __asm__("__real_baton_board_console_get");
void real_notify(bool when_readable,
                 bool when_writable) __asm__("__real_baton_board_console_notify");
bool fake_put(uint8_t byte) __asm__("__wrap_baton_board_console_put");
int fake_get(void) __asm__("__wrap_baton_board_console_get");
void fake_notify(bool when_readable,
                 bool when_writable) __asm__("__wrap_baton_board_console_notify");

static volatile bool faking, writable, wants_readable, wants_writable;
static const char *volatile typed;
static char transmitted[256];
static volatile unsigned transmitted_count;

static bool is_requesting(void)
{
    return faking && ((wants_readable && *typed) || (wants_writable && writable));
}

/* The request is a level, so it is served until it ends. */
static void serve(void *unused)
{
    const baton_irq_slot *console = &baton_irq_slots[BATON_CONSOLE_IRQ];

    (void)unused;
    while (is_requesting())
        console->handler(console->argument);
}

static void interrupt_if_requesting(void)
{
    if (baton_in_handler())
        serve(NULL);
    else if (is_requesting())
        baton_irq_raise_software();
}

bool fake_put(uint8_t byte)
{
    if (!faking)
        return real_put(byte);
    if (writable && transmitted_count < sizeof transmitted - 1)
        transmitted[transmitted_count++] = (char)byte;
    return writable;
}

int fake_get(void)
{
    if (!faking)
        return real_get();
    return *typed ? *typed++ : -1;
}

void fake_notify(bool when_readable, bool when_writable)
{
    wants_readable = when_readable;
    wants_writable = when_writable;
    if (!faking)
        real_notify(when_readable, when_writable);
    else if (is_requesting())
        baton_irq_raise_software();
}

void uart_begin(void)
{
    baton_irq_attach(BATON_IRQ_SOFTWARE, serve, NULL);
    baton_irq_enable(BATON_IRQ_SOFTWARE);
    typed = "";
    transmitted_count = 0;
    writable = false;
    faking = true;
}

void uart_type(const char *text)
{
    typed = text;
    interrupt_if_requesting();
}

void uart_transmit(void)
{
    writable = true;
    interrupt_if_requesting();
}

const char *uart_end(void)
{
    baton_critical_begin();
    faking = false;
    real_notify(wants_readable, wants_writable);
    baton_critical_end();
    transmitted[transmitted_count] = '\0';
    return transmitted;
}
