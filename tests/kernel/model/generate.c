#include "generate.h"

#include "programs.h"

/* Each program favours some verbs and leaves others out, which reaches rarer states than a mix. */
static unsigned weights[VERB_COUNT];

/* After an interrupt. The model serves waiters at once, the kernel in the next call that can wait.
 */
static bool undelivered;

void generate_start(void)
{
    undelivered = false;
    for (int v = 0; v < VERB_COUNT; v++)
        weights[v] = v == CLOSE || v == EXIT || v == CANCEL ? below(3) : below(2) * below(30);
    weights[SPAWN] += 10;
    weights[YIELD] += 1;
    weights[UNLOCK] += weights[LOCK];
    weights[RESUME] += 2 * weights[SUSPEND];
}

static verb choose_verb(verb limit)
{
    for (;;) {
        verb v = (verb)below(limit);

        if (below(40) < weights[v] + (limit == SELECT))
            return v;
    }
}

/* Mutexes are locked in order of their numbers, so that there is no cycle. */
static int highest_held(void)
{
    int highest = NOBODY;

    for (int m = 0; m < MUTEXES; m++)
        highest = model.owners[m] == model.running ? m : highest;
    return highest;
}

static bool is_awaited(int task)
{
    for (const model_task *t = model.tasks; t < model.tasks + TASKS; t++) {
        for (int i = 0; t->state >= READY && i < t->call.case_count; i++) {
            if (t->call.cases[i].verb == JOIN && t->call.cases[i].object == task &&
                (t->stage != RETURNS || t->state == SUSPENDED_WAITING))
                return true;
        }
    }
    return false;
}

/* The tasks, as bits, that may hold a request up, or 0 if it is not one that tasks hold. */
static unsigned holders_of(request r)
{
    unsigned members = 0;

    if ((r.verb == LOCK || r.verb == COND_WAIT) && r.object != NOBODY)
        return model.owners[r.object] == NOBODY ? 0 : 1u << model.owners[r.object];
    for (int i = 0; r.verb == GROUP && i < TASKS; i++)
        members |= (unsigned)(model.tasks[i].in_group && model.tasks[i].state >= READY) << i;
    return r.verb == JOIN ? 1u << r.object : members;
}

/* A select with a case of another kind has a way out, and so is in no cycle. */
static unsigned holders_of_call(const operation *call)
{
    unsigned holders = 0;

    if (call->what.verb != SELECT)
        return holders_of(call->what);
    for (const request *r = call->cases; r < call->cases + call->case_count; r++) {
        if (r->verb != LOCK && r->verb != JOIN && r->verb != GROUP)
            return 0;
        holders |= holders_of(*r);
    }
    return holders;
}

/*
 * The kernel reports a cycle of waits, even a timed one. A call counts from when it is made, since
 * its wait may begin later. Whoever becomes a holder is then in no call, so closes no cycle by
 * that.
 */
static bool may_close_cycle(const operation *call)
{
    if (call->deadline == NO_WAIT || call->what.verb == COND_WAIT)
        return false;

    unsigned reached = holders_of_call(call);

    for (int round = 0; round < TASKS; round++) {
        for (int i = 0; i < TASKS; i++) {
            const model_task *t = &model.tasks[i];

            if (reached >> i & 1 &&
                (t->state == WAITING || t->state == SUSPENDED_WAITING || t->stage != RETURNS))
                reached |= holders_of_call(&t->call);
        }
    }
    return reached >> model.running & 1;
}

static bool fill(request *r)
{
    const model_task *self = &model.tasks[model.running], *other = &model.tasks[below(TASKS)];
    int other_index = (int)(other - model.tasks);

    switch (r->verb) {
    case TAKE:
    case GIVE:
        r->object = (int)below(SEMS);
        return true;
    case LOCK:
        r->object = (int)below(MUTEXES);
        return r->object > highest_held();
    case UNLOCK:
        r->object = (int)below(MUTEXES);
        return model.owners[r->object] == model.running;
    case COND_WAIT:
        r->object = below(4) ? highest_held() : NOBODY;
        return true;
    case FLAGS:
    case SET:
    case CLEAR:
        *r = (request){r->verb, r->verb == FLAGS ? (int)below(4) : 0, 1 + below(7)};
        return true;
    case SEND:
    case EXIT:
        r->data = below(1000);
        return r->verb == SEND || highest_held() == NOBODY;
    case WRITE:
        r->data =
            below(64) * 8 + (below(8) ? 1 + below(STREAM_SIZE) : below(2) * (STREAM_SIZE + 1));
        return true;
    case READ:
        r->data = below(8) ? 1 + below(STREAM_SIZE) : 0;
        return true;
    case READ_LEAST:
        r->data = below(STREAM_SIZE + 2);
        r->object = (int)below(r->data + 1);
        return true;
    case SEND_FRONT:
    case OVERWRITE:
        r->data = below(1000);
        return true;
    case COMPUTE:
        r->data = 1 + below(model.slice / 1000) * 500;
        return true;
    case JOIN:
        r->object = other_index;
        return other != self && other->spawned && !other->in_group;
    case SPAWN:
    case PRIORITY:
    case CANCEL:
        *r = (request){r->verb, other_index, LEVEL(1 + below(4))};
        return r->verb == SPAWN ? other->state == FREE_TASK && !is_awaited(other_index)
                                : other->state >= READY || r->verb == CANCEL;
    case SUSPEND:
    case RESUME:
        r->object = other_index;
        return true;
    case GROUP:
        return !self->in_group;
    case FREE:
        return model.free_blocks < BLOCKS;
    case SHIELD:
    case UNSHIELD:
        return r->verb == SHIELD ? self->shields < 2 : self->shields > 0;
    default:
        return true;
    }
}

/* Deadlines fall on a grid, so that many are equal. A shielded wait must end by itself. */
static uint64_t choose_deadline(void)
{
    uint64_t grid = model.slice / 4, base = model.now / grid * grid;
    unsigned kind = below(10);

    if (kind == 0)
        return NO_WAIT;
    if (kind < 3 && !model.tasks[model.running].shields)
        return FOREVER;
    return kind == 3 ? model.now - below(2) : base + grid * (1 + below(12));
}

static bool try_to_generate(operation *call)
{
    verb v = choose_verb(VERB_COUNT);
    bool legal = v != COND, on_cond = v == COND_WAIT;

    *call = (operation){.what.verb = v, .deadline = choose_deadline()};
    legal &= fill(&call->what);
    if (v < SELECT || v == COND_WAIT)
        call->cases[call->case_count++] = v == COND_WAIT ? (request){COND, 0, 0} : call->what;
    for (unsigned count = v == SELECT ? 1 + below(CASES) : 0; count; count--) {
        request *r = &call->cases[call->case_count++];

        r->verb = choose_verb(SELECT);
        legal &= fill(r);
        on_cond |= r->verb == COND;
    }
    if (v == CHECKPOINT)
        call->deadline = model.now;

    bool for_handlers = v == TAKE || v == FLAGS || v == SEND || v == WRITE || v == READ ||
                        v == ALLOC || v == GIVE || v == SET || v == FREE || v == RECEIVE ||
                        v == SEND_FRONT || v == PEEK || v == OVERWRITE || v == READ_LEAST;

    if ((for_handlers || v == RESUME) && below(4) == 0) {
        call->from_handler = true;
        call->deadline = NO_WAIT;
    }

    bool delivers =
        !call->from_handler && !on_cond && (v <= SELECT || v == YIELD || v == CHECKPOINT);

    return legal && (delivers || !undelivered) && !may_close_cycle(call);
}

operation generate(void)
{
    operation call;

    while (!try_to_generate(&call))
        continue;
    undelivered = call.from_handler || call.what.verb == COMPUTE;
    return call;
}
