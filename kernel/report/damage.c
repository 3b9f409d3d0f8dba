#include "damage.h"

#include "../coro/stack.h"
#include "../sched/wait.h"

bool baton_record_is_whole(const baton_task *task)
{
    return baton_task_is_intact(task) && baton_is_live(task) &&
           baton_stack_is_sealed(&task->root.stack) &&
           (uintptr_t)task->level - (uintptr_t)baton_levels < sizeof baton_levels;
}

bool baton_is_whole_task(const baton_task *task, const baton_task *previous)
{
    return baton_is_object(task) && baton_port_can_read(&task->root.stack.seal) &&
           baton_record_is_whole(task) && (!previous || task->all.prev == previous);
}

BATON_HOT void turn_to(baton_inspection *at, baton_aspect aspect, const void *object)
{
    at->aspect = aspect;
    at->object = object;
    BATON_BARRIER();
}

BATON_HOT bool stacks_are_whole(baton_inspection *at, const baton_task *task)
{
    const baton_locals *locals = baton_port_locals_of(&task->context);

    turn_to(at, BATON_ITS_STACK, task->root.stack.canary);
    if (locals->current != task || !locals->running)
        return false;

    const baton_coro *coro = locals->running;

    turn_to(at, BATON_ITS_COROUTINE, coro);
    return coro == &task->root || (baton_stack_is_sealed(&coro->stack) && coro->body);
}

BATON_HOT bool cases_are_whole(baton_inspection *at, const baton_task *task)
{
    for (const baton_waiter *each = task->waiter.also; each && each != &task->waiter;
         each = each->also) {
        turn_to(at, BATON_ITS_CASES, each);
        if (each->task != task || !each->also)
            return false;
    }
    return true;
}

BATON_HOT bool group_is_whole(baton_inspection *at, const baton_task *task)
{
    turn_to(at, BATON_ITS_GROUP, task->group);

    const baton_task *oldest = task->group->members;

    return task->members.next == task ? oldest == task : oldest && oldest->group == task->group;
}

BATON_HOT bool mutexes_are_whole(baton_inspection *at, const baton_task *task)
{
    for (baton_held_walk walk = {.mutex = task->held}; walk.mutex && walk.steps < at->most_steps;) {
        turn_to(at, BATON_ITS_MUTEXES, walk.mutex);
        if (!baton_held_walk_step(&walk, task))
            return false;
    }
    return true;
}

/* A copy of a locked mutex has an owner that knows nothing of it. */
BATON_HOT bool is_held(const baton_mutex *mutex, unsigned steps)
{
    const baton_task *owner = baton_owner_of(mutex);
    const baton_mutex *held = owner ? owner->held : NULL;

    while (held && held != mutex && --steps)
        held = held->next_held;
    return held != NULL;
}

/* A list that was emptied and has new waiters leaves the old ones in a ring without its first. */
BATON_HOT bool is_on_its_list(baton_inspection *at, const baton_waiter *waiter)
{
    turn_to(at, BATON_ITS_WAITS, waiter);

    const baton_waitlist *list = baton_list_of(waiter);
    const baton_waiter *ahead = waiter;

    if (list->kind != baton_kind_of(waiter) || !list->first)
        return false;
    for (unsigned steps = at->most_steps; ahead != list->first && steps--;) {
        ahead = ahead->link.prev;
        if (ahead == waiter || !ahead)
            return false;
    }
    return list->kind->holder != BATON_MUTEX_OWNER ||
           is_held((const baton_mutex *)list, at->most_steps);
}

void baton_inspect(void *inspection)
{
    baton_inspection *at = inspection;
    const baton_task *task = at->task;

    if (!stacks_are_whole(at, task) || (!baton_is_ready(task) && !cases_are_whole(at, task)) ||
        (task->life == BATON_LIFE_MEMBER && !group_is_whole(at, task)) ||
        !mutexes_are_whole(at, task))
        return;
    if (!baton_is_ready(task)) {
        BATON_EACH_WAITER (waiter, task) {
            if (!is_on_its_list(at, waiter))
                return;
        }
    }
    at->aspect = BATON_ALL_IS_WELL;
}

bool baton_find_damage(const baton_task *task, baton_inspection *found)
{
    found->task = task;
    found->most_steps = 1u << 20;
    baton_port_call_until_trap(baton_inspect, found);
    return found->aspect != BATON_ALL_IS_WELL;
}
