/* What the model tests share: a series of random programs, each of which its seed replays. */
#ifndef PROGRAMS_H
#define PROGRAMS_H

#include <stdbool.h>
#include <stdint.h>

extern bool replaying; /* each call is to be printed */
extern unsigned step;  /* the calls of this program so far, which the program counts */

/* A random number. */
unsigned below(unsigned limit);

/* Ends the test, and says how to replay the program, unless the two are equal. */
void compare(const char *what, int64_t kernel, int64_t expected);

/* Runs as many programs as the command line asks for, and prints their count. */
void run_programs(int argc, char **argv, void (*run_program)(void));

#endif
