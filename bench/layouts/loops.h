/* Twenty ordinary loops, each over the first `count` items of the same random data. */
#ifndef LOOPS_H
#define LOOPS_H

#include <stddef.h>

enum { LOOP_COUNT = 20, USUAL_ITEMS = 1000, MOST_ITEMS = 2000 };

typedef struct {
    const char *name;
    long (*run)(size_t count);
} loop;

extern const loop LOOPS[LOOP_COUNT];

/* Each loop runs this many extra times in every hundred. More items would not do, since their cost is not linear. */
extern const int EXTRA_RUNS_PCT;

void make_data(void);

#endif
