/* Blocks of a run that abba measured. A live run and the stream's reader both enter them here, which is why
 * they give the same rows. */
#ifndef ABBA_BLOCK_H
#define ABBA_BLOCK_H

#include "base/bounds.h"
#include "record/intake.h"

typedef enum { ABBA_PHASE_EXPLORATORY, ABBA_PHASE_CONFIRMATORY, ABBA_PHASE_VOIDED } abba_phase;

/* What each observation of a case holds. */
typedef struct {
    abba_metric at[ABBA_MAX_METRICS];
    size_t count;
} abba_metrics;

typedef struct {
    size_t side;
    size_t variant;    /* of the block's layout, counted from 0 */
    size_t iterations; /* that the values are averaged over; 0 for a single run */
    double values[ABBA_MAX_METRICS];
} abba_observation;

typedef struct {
    size_t number; /* counted within its phase */
    abba_phase phase;
    size_t dataset;
    size_t layout;                  /* of every side, counted from 1; 0 for the programs as they were built */
    abba_observation *observations; /* in the order in which they ran */
    size_t count;
} abba_block;

extern const char *const abba_phase_names[];

/* Gives the case the protocol's design, and each side its empty samples, so that a case that never ran still has rows.
 */
void abba_case_declare(abba_intake *intake, abba_case *the_case, const abba_metrics *metrics);

/* Sets aside the confirmatory blocks so far, so that the count starts afresh. The event stream still has them. */
void abba_case_restart(abba_run *run, abba_case *the_case);

/* Whether the case's next confirmatory block can have this layout: a sweep has each of its layouts once. */
bool abba_case_takes_layout(const abba_case *the_case, size_t layout);

/* Whether that block can have these variants: a side keeps its own for a whole sweep. Its sides must exist. */
bool abba_case_takes_variants(const abba_case *the_case, const abba_block *block);

/* A confirmatory block must have one observation for each side, and such a layout and variants. */
void abba_case_add_block(abba_run *run, abba_case *the_case, const abba_metrics *metrics, const abba_block *block);

#endif
