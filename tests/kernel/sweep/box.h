/* The objects that handlers share with tasks, each seen as a box of tokens. */
#ifndef BOX_H
#define BOX_H

#include "scene.h"

enum {
    FIRST,
    SECOND,
    THIRD,
    TOKENS
};

/* Where a take leaves what it got. */
typedef struct receipt {
    uint32_t words[4];
    size_t count;
    void *block;
} receipt;

typedef struct box {
    const char *name;
    void (*reset)(void);
    baton_status (*put)(int token, baton_deadline deadline);
    baton_status (*take)(receipt *r, baton_deadline deadline);
    baton_case (*take_case)(receipt *r);
    uint32_t (*tokens_in)(const receipt *r); /* as bits; NULL if tokens are all alike */
    bool (*is_empty)(void);
    bool holds_two; /* so that a third put must wait */
} box;

/* Their tokens are permits, bits, messages, records of three bytes (twice), and blocks. */
extern const box sem_box, flags_box, queue_box, stream_box, record_box, pool_box;

#endif
