/* The clock behind every timing. */
#ifndef ABBA_CLOCK_H
#define ABBA_CLOCK_H

#include <stdint.h>
#include <time.h>

#define ABBA_CLOCK_NAME "CLOCK_MONOTONIC"

/* Tests put a clock of their own in its place. */
typedef uint64_t abba_clock(void);

static inline uint64_t abba_nanoseconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline uint64_t abba_nanoseconds(void) {
    return abba_nanoseconds_on(CLOCK_MONOTONIC);
}

#endif
