/* When the scheduler links a case's layouts, and how it accounts for the time. */
#ifndef ABBA_SCHEDULE_LINKING_H
#define ABBA_SCHEDULE_LINKING_H

#include "measure/schedule/state.h"

/* Call before the case's warm-up. */
void abba_watch_layouts(const abba_schedule *schedule, case_trial *trial);

/* Links what the block needs, and returns the seconds that this took. */
double abba_link_for_block(schedule_state *state, case_trial *trial, const abba_block *block);

/* Links the first set of variants, however long that takes. False if it cannot be had. */
bool abba_link_first_set(schedule_state *state, case_trial *trial);

/* Linking is a part of building, so it does not use up the time for measuring. */
void abba_count_as_linking(schedule_state *state, case_trial *trial, uint64_t since);

#endif
