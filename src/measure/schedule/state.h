/* What the scheduler keeps while it runs. Only the files of this folder see it. */
#ifndef ABBA_SCHEDULE_STATE_H
#define ABBA_SCHEDULE_STATE_H

#include "analysis/stopping.h"
#include "measure/layouts/variants.h"
#include "measure/schedule/rotation.h"
#include "measure/schedule/schedule.h"
#include "measure/schedule/subject.h"
#include "record/stream/stream.h"

/* One case, and how far its measuring has come. */
typedef struct {
    size_t number; /* as the stream counts cases */
    abba_case *the_case;
    abba_metrics metrics;
    const abba_subject_kind *kind;
    void *subject;

    bool is_opened, is_closed, warm_up_was_cut, is_calibrating;
    bool goes_last; /* its blocks have become so costly that they would use up the other cases' time */
    size_t warmups, later_warmups, notes_written;
    abba_rotation rotation;
    abba_observation *observations; /* room for one block */
    abba_watch watch;
    abba_layout_choice layouts;
    uint64_t started;
    double run_seconds; /* that one side took in the last block */
} case_trial;

/* One call of abba_schedule_run. */
typedef struct {
    abba_schedule *schedule;
    abba_stream_writer *events;
    GError **error;
    uint64_t started;
    size_t cases_to_measure, cases_closed;
    size_t notes_written; /* of those on the whole run */
    abba_variants variants;
} schedule_state;

static inline double seconds_since(const schedule_state *state, uint64_t start) {
    return (double)(state->schedule->now() - start) / 1e9;
}

#endif
