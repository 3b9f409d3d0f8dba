extern "C" {
#include "test.h"
}

#include <threads.h>
#include <tina.h>

BATON_QUEUE_DEFINE(numbers, int, 2);

namespace
{

struct Shape {
    virtual ~Shape() = default;
    virtual int sides() const = 0;
};

struct Square : Shape {
    ~Square() override
    {
        note('~');
    }

    int sides() const override
    {
        return 4;
    }
};

/* Its constructor runs as main, and after the queue is set up. */
struct Sender {
    explicit Sender(int number)
    {
        baton_sleep_ms(1);
        baton_queue_send(&numbers, &number, BATON_FOREVER);
    }

    ~Sender()
    {
        note('x');
    }
} sender(42);

thread_local int per_task = 7;

} // namespace

TEST(a_static_constructor_has_run_and_could_use_the_kernel)
{
    int number = 0;

    EXPECT_OK(baton_queue_receive(&numbers, &number, BATON_NO_WAIT));
    EXPECT_EQ(number, 42);
}

TEST(a_cancelled_task_unwinds_through_its_destructors)
{
    auto entry = [](void *) {
        Square local;
        Shape *volatile shape = new Square;
        int sides = shape->sides() + per_task;

        baton_sleep_until(BATON_FOREVER);
        delete shape;
        return sides;
    };

    per_task = 100;

    baton_task *task = spawn(entry, nullptr, HIGH);

    baton_yield();
    baton_task_cancel(task);
    EXPECT_EQ(join(task), 11);
    EXPECT_NOTES("~~");
}
