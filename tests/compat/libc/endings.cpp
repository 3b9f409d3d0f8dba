/* Ends in the way that its input names. It is built with -fstack-protector-strong. */

#include <baton/baton.h>

#include <assert.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

namespace std
{
[[noreturn]] void terminate() noexcept;
void (*set_terminate(void (*handler)()) noexcept)();
} // namespace std

namespace
{

struct Farewell {
    const char *text;

    ~Farewell()
    {
        puts(text);
    }
};

Farewell global{"static"};
thread_local Farewell local{"thread_local"};
volatile size_t too_many = 24;

__attribute__((destructor)) void say_destructor()
{
    puts("destructor");
}

void register_everything()
{
    local.text = "thread_local";
    atexit([] { puts("atexit"); });
    at_quick_exit([] { puts("quick 1"); });
    at_quick_exit([] { puts("quick 2"); });
    fputs("buffered\n", fdopen(1, "w"));
}

__attribute__((noinline)) void smash()
{
    volatile char bytes[8];
    volatile char *volatile hidden = bytes;

    for (size_t i = 0; i < too_many; i++)
        hidden[i] = 1;
}

int recurse()
{
    static int value = too_many ? recurse() : 0;

    return value;
}

void exhaust()
{
    char *volatile block = new char[too_many << 24];

    delete[] block;
}

const struct {
    const char *name;
    void (*run)();
} endings[] = {
    {"return", register_everything},
    {"exit", [] { register_everything(), exit(3); }},
    {"quick_exit", [] { register_everything(), quick_exit(4); }},
    {"_Exit", [] { register_everything(), _Exit(5); }},
    {"abort", [] { signal(SIGABRT, [](int) { puts("handled"); }), abort(); }},
    {"assert", [] { assert(too_many < 8); }},
    {"raise", [] { raise(SIGTERM); }},
    {"terminate", [] { std::set_terminate([] { puts("handled"); }), std::terminate(); }},
    {"smash", smash},
    {"recurse", [] { recurse(); }},
    {"exhaust", exhaust},
};

} // namespace

int main()
{
    char name[16] = "";

    scanf("%15s", name);
    for (auto &ending : endings) {
        if (strcmp(name, ending.name) == 0)
            ending.run();
    }
    return 2;
}
