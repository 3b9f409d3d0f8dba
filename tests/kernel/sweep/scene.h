/* What the kernel's sweeps share: the checks that hold for every try, and tasks to act in them. */
#ifndef SCENE_H
#define SCENE_H

#include "test.h"

#include <baton/sweep.h>

typedef struct scene {
    const char *name;
    void (*prepare)(void);
    void (*run)(void);
    void (*handler)(void); /* NULL to sweep the kernel's timer */
    void (*check)(void);   /* is called when every actor has ended or is blocked */
    uint32_t sleep_ns;
    bool has_two_winners; /* the sweep must see both arguments of won() */
    bool unguarded;       /* no deadline is pending, so a lost wake-up hangs */
} scene;

#define SCENE(title, before, task, interrupt, after, ...)                                          \
    {.name = title,                                                                                \
     .prepare = before,                                                                            \
     .run = task,                                                                                  \
     .handler = interrupt,                                                                         \
     .check = after,                                                                               \
     __VA_ARGS__}
#define RACE .has_two_winners = true

/* Sweeps the scene, prints its count, and expects it to pass. `subject` goes before the name. */
void sweep_scene(const char *subject, const scene *s);
#define SWEEP(subject, ...) sweep_scene(subject, &(scene)SCENE(__VA_ARGS__))

/* Spawns a task that runs `part` with patterns in its registers. It is stopped after the check. */
baton_task *cast(void (*part)(void), int priority);

/* The actors that have not come to the end of their parts. */
int unfinished(void);

/* Records which side won a race. */
void won(bool first);

/* EXPECT_EQ that also stops the sweep, so that the failure comes with its boundary. */
#define CHECK_EQ(actual, expected) check_equal(__LINE__, #actual, actual, expected)
#define CHECK(condition) check_equal(__LINE__, #condition, !!(condition), true)
#define CHECK_OK(call) check_equal(__LINE__, #call, call, BATON_OK)
void check_equal(int line, const char *what, int actual, int expected);

#endif
