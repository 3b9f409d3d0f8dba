/* Random calls that are legal in the model's present state. */
#ifndef GENERATE_H
#define GENERATE_H

#include "model.h"

void generate_start(void);

/* The running task's next call. */
operation generate(void);

#endif
