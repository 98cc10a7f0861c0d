/* The one block scheduler. It knows nothing of what it measures.
 *
 * A planner offers its cases to a schedule and adds those that this shard takes, each with a subject (subject.h). The
 * scheduler then runs them block by block. rotation.c decides each block's order and seeds, every block goes to the
 * stream and then to the run, and the stopping rule in analysis/ says when a case has had enough. linking.c
 * provides the layouts. */
#ifndef ABBA_SCHEDULER_H
#define ABBA_SCHEDULER_H

#include "measure/schedule/schedule.h"
#include "measure/schedule/subject.h"
#include "record/stream/stream.h"

/* The run's protocol must be filled in. `filter` may be NULL. */
abba_schedule abba_schedule_new(abba_run *run, GRegex *filter);
void abba_schedule_clear(abba_schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(abba_schedule, abba_schedule_clear)

/* Adds to what all shards of one set must have in common, besides their cases. */
void abba_schedule_identify(abba_schedule *schedule, const char *text);

/* Offer every case, in the same order on every machine. True if this run is to measure it. */
bool abba_schedule_takes(abba_schedule *schedule, const char *case_name, size_t sides);

/* Adds a case that has its sides. The schedule owns `subject`; NULL declares a case that is not measured. */
void abba_schedule_add(abba_schedule *schedule, abba_case *the_case, const abba_metrics *metrics,
                       const abba_subject_kind *kind, void *subject);

/* Applies abba_direction_choice options to the cases that were added, for the stopping rule and the stream alike. */
bool abba_schedule_choose_directions(abba_schedule *schedule, const GArray *choices, GError **error);

/* Measures until every case has stopped, or until an interrupt. False only if `events` could not be written; the run
 * then holds what was written. */
bool abba_schedule_run(abba_schedule *schedule, abba_stream_writer *events, GError **error);

#endif
