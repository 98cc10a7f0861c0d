/* Whether long launches bear out what the short ones say of a case.
 *
 * A short launch never reaches a pause that comes after 200 ms, nor the speed that a cache gives once it is full.
 * So before a case passes, the candidate gets one long launch, whose mean must be no worse than the baseline's short
 * launches lead one to expect. The baseline gets a launch of medium length, to see whether it speeds up. Only a doubt
 * costs more launches. Noise can only add time, so the candidate is cleared by the best of a few.
 *
 * Where a case has layouts, launches of all lengths are compared within one, so that luck cannot hide a pause. */
#ifndef ABBA_LONG_CHECK_H
#define ABBA_LONG_CHECK_H

#include "record/block.h"
#include "record/placement.h"

typedef enum { ABBA_LAUNCH_SHORT, ABBA_LAUNCH_MEDIUM, ABBA_LAUNCH_LONG, ABBA_LAUNCH_LENGTHS } abba_launch_length;

typedef struct {
    abba_placement placement;
    double means[ABBA_MAX_METRICS];
} abba_launch_mean;

/* One side's launches of one case: an array of abba_launch_mean for each length. */
typedef struct {
    GArray *means[ABBA_LAUNCH_LENGTHS];
} abba_launch_means;

typedef enum { ABBA_CHECK_AGREES, ABBA_CHECK_DISAGREES, ABBA_CHECK_NEEDS_LAUNCH } abba_check_state;

typedef struct {
    abba_check_state state;
    /* The rest says which launch is needed. */
    size_t side;
    abba_placement placement;
    abba_launch_length length;
    size_t number; /* among that side's launches of that length and layout */
} abba_check_step;

/* Where the check stands. `sides` has an element for each side of the case. */
abba_check_step abba_check_by_long_launches(const abba_run *run, const abba_case *the_case, const abba_metrics *metrics,
                                            const abba_launch_means *sides);

#endif
