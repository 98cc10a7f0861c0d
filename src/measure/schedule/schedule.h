/* What a planner fills in for the scheduler (scheduler.h). */
#ifndef ABBA_SCHEDULE_H
#define ABBA_SCHEDULE_H

#include "measure/layouts/choice.h"
#include "measure/observer.h"
#include "measure/process/clock.h"
#include "record/block.h"

/* For a caller with a question of its own. All zeros changes nothing. */
typedef struct {
    bool (*has_enough)(void *context, const abba_case *the_case); /* asked after each block, besides the usual rule */
    /* Called right after each run of a confirmatory block. */
    void (*on_observation)(void *context, const abba_metrics *metrics, const abba_observation *observation);
    void *context;
    bool is_primed; /* from the start, as a case is once it has shown carry-over */
} abba_own_rule;

typedef struct {
    abba_run *run;
    abba_intake intake;
    const abba_observer *observer; /* may be NULL */
    GArray *trials;
    bool interleave;      /* cases take turns, and share their time */
    bool shares_launches; /* among those cases, so none may run far ahead of the others */
    abba_layout_spec layouts;
    abba_clock *now;
    abba_own_rule own_rule;
    GRegex *filter;
    bool close_failed;

    size_t offered; /* cases, across all shards */
    GChecksum *plan;
} abba_schedule;

#endif
