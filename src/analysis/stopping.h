/* When a case that is being measured has had enough, or must start again. */
#ifndef ABBA_STOPPING_H
#define ABBA_STOPPING_H

#include "record/record.h"

/* What the rule remembers of a case between blocks. Start it as zeros, but for the first two. */
typedef struct {
    bool takes_turns;    /* other cases run between its cycles, and share its time */
    bool is_primed;      /* each timed run follows an untimed one of the same side, so there is no carry-over */
    bool lacks_variants; /* some of its sweeps had only the first variant of the layouts */

    size_t next_look;
    bool found_carry_over; /* the blocks so far cannot be trusted */
    bool may_rest_on_luck; /* it lacks variants, and the last look found a change that not every layout shows */

    /* For progress: the first row that was still open at the last look. */
    bool has_estimate;
    double change_pct;
    abba_interval interval_pct;
    double reach_pct; /* if the time left is too short for its threshold, the smallest one within reach; else 0 */
} abba_watch;

/* The run's limits as they apply to one case. With layouts, fixed runs end with a whole sweep, and the time is not
 * enough until there are sweeps for an interval. */
abba_stopping abba_stopping_of_case(const abba_run *run, const abba_case *the_case);

/* Call after each confirmatory block, with the seconds spent so far. The work per block is constant on average. */
abba_stop abba_watch_case(abba_watch *watch, const abba_run *run, const abba_case *the_case, double elapsed);

/* The most seconds that the case can still take, if blocks keep taking `block_seconds`. */
double abba_seconds_left(const abba_stopping *rule, size_t blocks, double elapsed, double block_seconds);

#endif
