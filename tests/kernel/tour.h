/* A tour of the kernel's calls on objects and tasks, none of which has to wait for long. */
#ifndef TOUR_H
#define TOUR_H

/* Each calls `after` when a call is over, with its line and whether it did as it should. */
typedef void tour_check(int line, int ok);

void tour_objects(tour_check *after);
void tour_work(tour_check *after);
void tour_tasks(tour_check *after);

#endif
