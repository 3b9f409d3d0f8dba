/* What each of the model's objects does with a request, whoever's turn it is. */

#include "model.h"

#include <string.h>

#define ALL_MODE 1
#define CLEAR_MODE 2

static bool has_members(void)
{
    FOR_TASKS (t) {
        if (t->in_group && t->state >= READY)
            return true;
    }
    return false;
}

/* Bytes are packed into the value, first lowest, under their count. */
static bool read_bytes(unsigned most, uint32_t *value)
{
    unsigned count = most < model.byte_count ? most : model.byte_count;

    *value = count;
    for (unsigned i = 0; i < count; i++)
        *value = *value << 6 | model.bytes[i];
    memmove(model.bytes, model.bytes + count, model.byte_count -= count);
    return count > 0 || most == 0;
}

bool model_never_waits(request r)
{
    return ((r.verb == READ || r.verb == READ_LEAST) && r.data == 0) ||
           (r.verb == READ_LEAST && r.object > STREAM_SIZE) ||
           (r.verb == WRITE && (r.data % 8 == 0 || r.data % 8 > STREAM_SIZE));
}

baton_status model_overwrite(uint32_t message)
{
    uint32_t dropped;

    if (!model.closed && model.message_count == QUEUE_SIZE)
        model_perform((request){RECEIVE, 0, 0}, NOBODY, &dropped);
    return model_perform((request){SEND, 0, message}, NOBODY, &dropped);
}

baton_status model_perform(request r, int task, uint32_t *value)
{
    uint32_t matched = model.flags & r.data, size = r.data % 8;
    bool done = false;
    bool sends = r.verb == SEND || r.verb == SEND_FRONT,
         looks = r.verb == RECEIVE || r.verb == PEEK;

    *value = 0;
    if (r.verb == TAKE && (done = model.sems[r.object] > 0)) {
        model.sems[r.object]--;
    } else if (r.verb == LOCK && (done = model.owners[r.object] == NOBODY)) {
        model.owners[r.object] = task;
    } else if (r.verb == FLAGS && (done = r.object & ALL_MODE ? matched == r.data : matched != 0)) {
        *value = matched;
        model.flags &= r.object & CLEAR_MODE ? ~matched : ~0u;
    } else if (model.closed && (sends || (looks && !model.message_count))) {
        return BATON_CLOSED;
    } else if (r.verb == SEND && (done = model.message_count < QUEUE_SIZE)) {
        model.messages[model.message_count++] = r.data;
    } else if (r.verb == SEND_FRONT && (done = model.message_count < QUEUE_SIZE)) {
        memmove(model.messages + 1, model.messages, model.message_count++ * sizeof *value);
        model.messages[0] = r.data;
    } else if (r.verb == PEEK && (done = model.message_count > 0)) {
        *value = model.messages[0];
    } else if (r.verb == RECEIVE && (done = model.message_count > 0)) {
        *value = model.messages[0];
        memmove(model.messages, model.messages + 1, --model.message_count * sizeof *value);
    } else if ((r.verb == WRITE && size > STREAM_SIZE) ||
               (r.verb == READ_LEAST && r.object > STREAM_SIZE)) {
        return BATON_FULL;
    } else if (r.verb == WRITE && (done = model.byte_count + size <= STREAM_SIZE)) {
        for (unsigned i = 0; i < size; i++)
            model.bytes[model.byte_count++] = (r.data / 8 + i) % 64;
    } else if (r.verb == READ || (r.verb == READ_LEAST && (int)model.byte_count >= r.object)) {
        done = read_bytes(r.data, value);
    } else if (r.verb == ALLOC && (done = model.free_blocks > 0)) {
        model.free_blocks--;
    } else if (r.verb == JOIN && (done = model.tasks[r.object].state < READY)) {
        model.tasks[r.object].state = FREE_TASK;
        *value = model.tasks[r.object].result;
    } else if (r.verb == GROUP && (done = !has_members())) {
        *value = model.group_result;
    }
    return done ? BATON_OK : BATON_WOULD_BLOCK;
}
