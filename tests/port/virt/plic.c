/* Device interrupts, raised by the alarm of virt's real-time clock. */

#include "rtc.h"
#include "test.h"

static baton_sem raised;

static void disable_self(void *sem)
{
    baton_irq_disable(RTC_IRQ);
    clear_alarm();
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
