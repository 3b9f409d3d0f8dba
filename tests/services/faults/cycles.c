/*
 * Tasks that wait for one another, for test_cycles.py. It reads a word with a letter for each of
 * the tasks "a", "b" and so on, which says how it waits for the next, or the last for the first:
 *
 *   m  locks its mutex    l  selects on that alone    b  selects on both its mutex and its end
 *   j  joins it           k  selects on that alone    o  selects on its mutex, or on a way out
 *   g  awaits its group   h  selects on that alone    e  the same, with an elder member
 *   s  only sleeps
 *
 * A capital letter gives the wait a deadline.
 */

#include "witness.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define MOST 8

typedef struct party {
    char stack[2048];
    baton_task task;
    baton_mutex mutex;
    baton_group group;
    char name[2];
} party;

BATON_TASK_DEFINE(elder, 2048);

static party parties[MOST];
static char word[MOST + 1];
static size_t count;
static baton_sem way_out, ended;

static baton_status wait_for(party *next, int how, baton_deadline deadline)
{
    baton_case cases[2] = {baton_case_mutex_lock(&next->mutex)};

    switch (how) {
    case 'm':
        return baton_mutex_lock(&next->mutex, deadline);
    case 'j':
        return baton_task_join(&next->task, NULL, deadline);
    case 'g':
    case 'e':
        return baton_group_wait(&next->group, NULL, deadline);
    case 's':
        return baton_sleep_ms(100);
    case 'k':
        cases[0] = baton_case_task_join(&next->task, NULL);
        break;
    case 'h':
        cases[0] = baton_case_group_wait(&next->group, NULL);
        break;
    case 'b':
        cases[1] = baton_case_task_join(&next->task, NULL);
        break;
    case 'o':
        cases[1] = baton_case_sem_take(&way_out);
        break;
    }
    return baton_select(cases, how == 'b' || how == 'o' ? 2 : 1, NULL, deadline);
}

static int take_part(void *argument)
{
    party *self = argument;
    size_t i = self - parties;
    party *next = &parties[(i + 1) % count];

    baton_mutex_lock(&self->mutex, BATON_FOREVER);
    baton_sleep_ms(1 + i);
    wait_for(next, tolower(word[i]), isupper(word[i]) ? baton_after_ms(100) : BATON_FOREVER);
    if (next != self && baton_mutex_owner(&next->mutex) == &self->task)
        baton_mutex_unlock(&next->mutex);
    baton_mutex_unlock(&self->mutex);
    return baton_sem_give(&ended);
}

static int sleep_a_little(void *unused)
{
    (void)unused;
    return baton_sleep_ms(50);
}

int main(void)
{
    if (scanf("%8s", word) != 1)
        return 2;
    count = strlen(word);
    start_witness(false);
    for (size_t i = 0; i < count; i++) {
        party *p = &parties[i];
        int awaited_by = tolower(word[(i + count - 1) % count]);

        p->name[0] = (char)('a' + i);
        baton_task_init(&p->task, p->name, p->stack, sizeof p->stack);
        if (awaited_by == 'e')
            baton_group_spawn(&p->group, &elder, sleep_a_little, NULL, BATON_PRIORITY_NORMAL);
        if (strchr("ghe", awaited_by))
            baton_group_spawn(&p->group, &p->task, take_part, p, BATON_PRIORITY_NORMAL);
        else
            baton_task_spawn(&p->task, take_part, p, BATON_PRIORITY_NORMAL);
    }
    baton_sleep_ms(1100);
    baton_sem_give(&way_out);
    for (size_t i = 0; i < count; i++)
        baton_sem_take(&ended, BATON_FOREVER);
    puts("all ended");
    return wait_for_ever(NULL);
}
