/* When the two sides of a case run in lockstep, and whether what they showed there may count.
 *
 * Brief turns on one processor cancel most of a machine's noise, but the sides then share its caches and its branch
 * predictor. So lockstep only sharpens a change that ordinary launches have already shown to be small, and only where a
 * trial shows that sharing costs the case little. */
#ifndef ABBA_LOCKSTEP_H
#define ABBA_LOCKSTEP_H

#include "record/block.h"

typedef enum {
    ABBA_LOCKSTEP_UNTRIED,
    ABBA_LOCKSTEP_ON_TRIAL, /* each block is also run in lockstep, which does not count yet */
    ABBA_LOCKSTEP_IN_USE,
    ABBA_LOCKSTEP_REFUSED
} abba_lockstep_stage;

/* All zeros is a valid one. */
typedef struct {
    abba_lockstep_stage stage;
    size_t first_block; /* that counted in lockstep; 0 if none has */
    size_t trial_launches;
    double *ratios;                   /* of the values in lockstep to the ordinary ones, one metric after the other */
    double factors[ABBA_MAX_METRICS]; /* their median for each metric, once the trial is passed */
} abba_lockstep;

void abba_lockstep_clear(abba_lockstep *lockstep);

/* Sets the stage for the case's next confirmatory block. */
void abba_lockstep_advance(abba_lockstep *lockstep, const abba_run *run, const abba_case *the_case, size_t metrics);

/* Takes one side's values from the two launches of a block on trial. */
void abba_lockstep_add_trial(abba_lockstep *lockstep, const double *ordinary, const double *in_step, size_t metrics);

/* False if blocks in lockstep have counted and must be set aside: it was refused later, or they disagree with the
 * ordinary ones. */
bool abba_lockstep_holds(const abba_lockstep *lockstep, const abba_run *run, const abba_case *the_case);

#endif
