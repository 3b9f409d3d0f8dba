/*
 * Runs random programs on the kernel and on the model, and compares them after every call.
 *
 * usage: model.elf OPERATIONS [FIRST_SEED]
 *        model.elf replay SEED
 */

#include "generate.h"
#include "programs.h"

#include <baton/baton.h>
#include <baton/host.h>

#include <inttypes.h>
#include <stdio.h>

#define LONGEST_PROGRAM 1000

#define NAME(name) #name,
static const char *const verb_names[] = {VERBS(NAME)};

static baton_task tasks[TASKS];
static unsigned char stacks[TASKS][256];
static struct objects {
    baton_sem sems[SEMS];
    baton_mutex mutexes[MUTEXES];
    baton_cond cond;
    baton_flags flags;
    baton_queue queue;
    baton_stream stream;
    baton_pool pool;
    baton_group group;
    void *blocks[BLOCKS];
    uint32_t messages[QUEUE_SIZE];
    uint8_t bytes[STREAM_SIZE], pool_storage[BATON_POOL_STORAGE_SIZE(1, 1, BLOCKS)];
} real;

static unsigned open_questions;
static bool ending, undelivered;
static baton_sem program_over;

/* ---- Calls on the kernel ---- */

/* Where a request's data comes from and goes to. */
typedef struct scratch {
    uint32_t word;
    uint8_t bytes[8];
    size_t count;
    void *block;
} scratch;

/* Makes the call or, if `c` isn't NULL, its case. */
#define CALL(name, ...)                                                                            \
    (c ? (*c = baton_case_##name(__VA_ARGS__), BATON_OK) : baton_##name(__VA_ARGS__, deadline))

static baton_status make_request(request r, scratch *s, baton_deadline deadline, baton_case *c)
{
    s->word = r.data;
    for (unsigned i = 0; i < sizeof s->bytes; i++)
        s->bytes[i] = (r.data / 8 + i) % 64;

    /* clang-format off */
    switch (r.verb) {
    case TAKE: return CALL(sem_take, &real.sems[r.object]);
    case LOCK: return CALL(mutex_lock, &real.mutexes[r.object]);
    case FLAGS: return CALL(flags_wait, &real.flags, r.data, r.object, &s->word);
    case SEND: return CALL(queue_send, &real.queue, &s->word);
    case RECEIVE: return CALL(queue_receive, &real.queue, &s->word);
    case SEND_FRONT: return CALL(queue_send_to_front, &real.queue, &s->word);
    case PEEK: return CALL(queue_peek, &real.queue, &s->word);
    case READ_LEAST: return CALL(stream_read_at_least, &real.stream, s->bytes, r.data, r.object, &s->count);
    case WRITE: return CALL(stream_write, &real.stream, s->bytes, r.data % 8);
    case READ: return CALL(stream_read, &real.stream, s->bytes, r.data, &s->count);
    case ALLOC: return CALL(pool_alloc, &real.pool, &s->block);
    case JOIN: return CALL(task_join, &tasks[r.object], (int *)&s->word);
    case GROUP: return CALL(group_wait, &real.group, (int *)&s->word);
    default: return *c = baton_case_cond_wait(&real.cond), BATON_OK;
    }
    /* clang-format on */
}

static uint32_t value_of(request r, const scratch *s)
{
    if (r.verb == PEEK || r.verb == READ_LEAST)
        r.verb = r.verb == PEEK ? RECEIVE : READ;

    uint32_t value = r.verb == READ ? s->count : 0;

    for (size_t i = 0; r.verb == READ && i < s->count; i++)
        value = value << 6 | s->bytes[i];
    return r.verb == FLAGS || r.verb == RECEIVE || r.verb == JOIN || r.verb == GROUP ? s->word
                                                                                     : value;
}

/* Any task may free a block, even before its new owner has run, so the model says how many are out.
 */
static void free_block(void)
{
    for (int i = 0; i < BLOCKS; i++) {
        if (((baton_block_header *)real.blocks[i])[-1].owner == &real.pool) {
            baton_pool_free(&real.pool, real.blocks[i]);
            return;
        }
    }
    compare("the number of blocks in use", 0, 1);
}

static int run_task(void *unused);

static void spawn(int index, int priority)
{
    if (index >= TASKS - 2)
        baton_group_spawn(&real.group, &tasks[index], run_task, NULL, priority);
    else
        baton_task_spawn(&tasks[index], run_task, NULL, priority);
}

static baton_status make_other_call(request r, baton_deadline deadline)
{
    /* clang-format off */
    switch (r.verb) {
    case COND_WAIT: return baton_cond_wait(&real.cond, r.object == NOBODY ? NULL : &real.mutexes[r.object], deadline);
    case SLEEP: return baton_sleep_until(deadline);
    case CHECKPOINT: return baton_checkpoint();
    case GIVE: return baton_sem_give(&real.sems[r.object]);
    case OVERWRITE: return baton_queue_overwrite(&real.queue, &r.data);
    case YIELD: baton_yield(); break;
    case COMPUTE: baton_host_advance(r.data); break;
    case EXIT: baton_task_exit((int)r.data);
    case UNLOCK: baton_mutex_unlock(&real.mutexes[r.object]); break;
    case SIGNAL: baton_cond_signal(&real.cond); break;
    case BROADCAST: baton_cond_broadcast(&real.cond); break;
    case SET: baton_flags_set(&real.flags, r.data); break;
    case CLEAR: baton_flags_clear(&real.flags, r.data); break;
    case FREE: free_block(); break;
    case CLOSE: baton_queue_close(&real.queue); break;
    case SPAWN: spawn(r.object, (int)r.data); break;
    case CANCEL: baton_task_cancel(&tasks[r.object]); break;
    case SUSPEND: return baton_task_suspend(&tasks[r.object]);
    case RESUME: return baton_task_resume(&tasks[r.object]) ? BATON_OK : BATON_WOULD_BLOCK;
    case SHIELD: baton_shield_begin(); break;
    case UNSHIELD: baton_shield_end(); break;
    default: baton_task_set_priority(&tasks[r.object], (int)r.data);
    }
    /* clang-format on */
    return BATON_OK;
}

typedef struct exchange {
    operation call;
    outcome outcome;
} exchange;

static void make_call(void *argument)
{
    const operation *call = &((exchange *)argument)->call;
    baton_deadline deadline = call->deadline == NO_WAIT ? BATON_NO_WAIT : baton_at(call->deadline);
    baton_case cases[CASES];
    scratch data[CASES] = {0};
    size_t chosen = 0;
    baton_status status;

    if (call->what.verb == SELECT) {
        for (int i = 0; i < call->case_count; i++)
            make_request(call->cases[i], &data[i], deadline, &cases[i]);
        status = baton_select(cases, call->case_count, &chosen, deadline);
    } else if (call->what.verb < SELECT) {
        status = make_request(call->what, data, deadline, NULL);
    } else {
        status = make_other_call(call->what, deadline);
    }
    ((exchange *)argument)->outcome = (outcome){
        status, (int)chosen, status == BATON_OK ? value_of(call->cases[chosen], &data[chosen]) : 0};
}

/* ---- Comparing ---- */

static baton_task_phase state_of(int task)
{
    static const baton_task_phase states[] = {BATON_TASK_UNUSED, BATON_TASK_ENDED, BATON_TASK_READY,
                                              BATON_TASK_WAITING};

    if (model.tasks[task].state >= SUSPENDED_READY)
        return BATON_TASK_SUSPENDED;
    return task == model.running ? BATON_TASK_RUNNING : states[model.tasks[task].state];
}

static void compare_state(int self)
{
    compare("the running task", self, model.running);
    compare("the time", (int64_t)baton_now(), (int64_t)model.now);
    if (undelivered)
        return;
    for (int i = 0; i < TASKS; i++) {
        if (model.tasks[i].state >= READY)
            compare("a priority", baton_task_priority(&tasks[i]), model.tasks[i].priority);
        compare("a state", baton_task_state(&tasks[i]), state_of(i));
    }
    for (int i = 0; i < MUTEXES; i++) {
        const baton_task *owner = baton_mutex_owner(&real.mutexes[i]);

        compare("an owner", owner ? owner - tasks : NOBODY, model.owners[i]);
    }
    for (int i = 0; i < SEMS; i++)
        compare("a count of permits", baton_sem_count(&real.sems[i]), model.sems[i]);
    compare("the flags", baton_flags_bits(&real.flags), model.flags);
    compare("the count of messages", (int64_t)baton_queue_count(&real.queue), model.message_count);
    compare("the count of bytes", (int64_t)baton_stream_count(&real.stream), model.byte_count);
}

static void print_call(int self, const operation *call)
{
    fprintf(stderr, "%u: at %" PRIu64 " task %d (priority %d)%s: %s %d %u, until %" PRId64, step,
            model.now, self, model.tasks[self].priority, call->from_handler ? " in a handler" : "",
            verb_names[call->what.verb], call->what.object, call->what.data,
            (int64_t)call->deadline);
    for (int i = 0; call->what.verb == SELECT && i < call->case_count; i++)
        fprintf(stderr, "; %s %d %u", verb_names[call->cases[i].verb], call->cases[i].object,
                call->cases[i].data);
    fputc('\n', stderr);
}

static int run_task(void *unused)
{
    int self = (int)(baton_task_self() - tasks);

    (void)unused;
    while (!ending && !model.open_question && step < LONGEST_PROGRAM) {
        compare_state(self);

        exchange x = {.call = generate()};

        step++;
        undelivered = x.call.from_handler || x.call.what.verb == COMPUTE;
        if (replaying)
            print_call(self, &x.call);
        model_call(&x.call);
        if (x.call.from_handler) {
            baton_irq_attach(BATON_IRQ_SOFTWARE, make_call, &x);
            baton_irq_raise_software();
        } else {
            make_call(&x);
        }
        if (!ending && !model.open_question) {
            const outcome *expected = &model.tasks[self].outcome;

            compare("the running task", self, model.running);
            compare("the status", x.outcome.status, expected->status);
            compare("the value", x.outcome.value, expected->value);
            if (x.call.what.verb == SELECT)
                compare("the chosen case", x.outcome.chosen, expected->chosen);
        }
    }
    ending = true;
    baton_sem_give(&program_over);
    for (int i = 0; i < MUTEXES; i++) {
        if (baton_mutex_owner(&real.mutexes[i]) == baton_task_self())
            baton_mutex_unlock(&real.mutexes[i]);
    }
    return 0;
}

static void set_up_objects(void)
{
    real = (struct objects){0};
    for (int i = 0; i < SEMS; i++)
        baton_sem_init(&real.sems[i], 0, SEM_LIMIT);
    for (int i = 0; i < TASKS; i++)
        baton_task_init(&tasks[i], "random", stacks[i], sizeof *stacks);
    baton_queue_init(&real.queue, real.messages, sizeof *real.messages, QUEUE_SIZE);
    baton_stream_init(&real.stream, real.bytes, STREAM_SIZE);
    baton_pool_init(&real.pool, real.pool_storage, 1, 1, BLOCKS);
    for (int i = 0; i < BLOCKS; i++)
        baton_pool_alloc(&real.pool, &real.blocks[i], BATON_NO_WAIT);
    for (int i = 0; i < BLOCKS; i++)
        baton_pool_free(&real.pool, real.blocks[i]);
    program_over = (baton_sem){0};
}

static void run_program(void)
{
    set_up_objects();
    generate_start();
    model_start(baton_now(), baton_ticks_from_ms(BATON_SLICE_MS), LEVEL(2));
    ending = undelivered = false;
    spawn(0, LEVEL(2));

    if (baton_sem_take(&program_over, baton_after_ms(100000)) == BATON_TIMED_OUT &&
        !model.open_question)
        compare("the running task", NOBODY, model.running);
    ending = true;
    open_questions += model.open_question;
    for (int i = 0; i < TASKS; i++)
        baton_task_cancel(&tasks[i]);
    for (int i = 0; i < TASKS; i++)
        baton_task_resume(&tasks[i]); /* a cancel leaves one that is shielded */
    baton_group_stop(&real.group);
    for (int i = 0; i < TASKS - 2; i++) {
        if (tasks[i].root.entry)
            baton_task_join(&tasks[i], NULL, BATON_FOREVER);
    }
}

int main(int argc, char **argv)
{
    baton_irq_attach(BATON_IRQ_SOFTWARE, make_call, NULL);
    baton_irq_enable(BATON_IRQ_SOFTWARE);
    run_programs(argc, argv, run_program);
    printf("%u ended where the rules leave the order open\n", open_questions);
    return 0;
}
