/* Device interrupts, raised by the alarm of virt's real-time clock. */

#include "test.h"

#define RTC ((volatile uint32_t *)0x101000)
#define RTC_IRQ 11

enum {
    ALARM_LOW = 2,
    ALARM_HIGH = 3,
    IRQ_ENABLED = 4,
    CLEAR_INTERRUPT = 7
};

static baton_sem raised;

static void raise_alarm(void)
{
    RTC[IRQ_ENABLED] = 1;
    RTC[ALARM_HIGH] = 0;
    RTC[ALARM_LOW] = 0;
}

static void disable_self(void *sem)
{
    baton_irq_disable(RTC_IRQ);
    RTC[CLEAR_INTERRUPT] = 1;
    baton_sem_give(sem);
}

TEST(a_source_that_its_handler_disables_and_a_task_enables_is_served_every_time)
{
    baton_irq_attach(RTC_IRQ, disable_self, &raised);
    for (int i = 0; i < 1000; i++) {
        raise_alarm();
        EXPECT_EQ(baton_sem_take(&raised, baton_after_us(10)), BATON_TIMED_OUT);
        baton_irq_enable(RTC_IRQ);
        EXPECT_OK(baton_sem_take(&raised, baton_after_ms(1)));
    }
}
