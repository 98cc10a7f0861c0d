/* Judging a row. obstacles.c finds what makes it invalid. rule.c sets its threshold and confidence. judge.c lines
 * the raw values up, decides what counts once and calls the statistics, with launch_noise.c's allowance and passing.c's
 * demands on a measured run. sweeps.c has what is particular to layouts. remarks.c then notes what a reader should know
 * besides the verdict. carry_over.h checks, while a case is measured, that its sides leave each other alone. */
#ifndef ABBA_VERDICT_H
#define ABBA_VERDICT_H

#include "analysis/layout_table.h"

/* Notes why the row's sides cannot be compared, and is then true. */
bool abba_row_find_obstacles(abba_row *row);

/* Whether a threshold with a glob or a unit applies to the row. */
bool abba_threshold_applies(const char *pattern, const abba_row *row);

/* Puts the last such threshold into the row's rule. */
void abba_row_choose_threshold(abba_row *row);

/* The confidence for the row's share of the error, or as near to it as the view's values can reach. */
double abba_row_confidence_within_reach(const abba_row *row, const abba_view *view);

/* Whether a judged row rests on too few launches to tell a change from the luck of a launch. */
bool abba_row_has_launch_noise(const abba_row *row);

/* The pairs with which any measured run may be called equivalent or faster. Long runs need fewer. */
enum { ABBA_PASSING_PAIRS = 30 };

/* False for a measured run that is too short to be passed. */
bool abba_row_has_pairs_to_pass(const abba_row *row);

/* Whether its first look comes at the fewest pairs possible; see abba_evidence. */
bool abba_row_looks_early(const abba_row *row);

/* Drops the raw pairs of a last sweep that is not whole, unless it is the only one. */
void abba_row_keep_whole_sweeps(abba_row *row);

/* A sweep's mean blends a side's two speeds, and could pass a candidate whose usual run is worse. Where the sides
 * scatter differently, this widens a passing interval to hold the average of the single layouts' intervals. */
void abba_row_allow_for_two_speeds(abba_row *row);

/* Whether the row is faster or slower, although the means of one of its layouts are not. */
bool abba_row_changes_in_some_layouts_only(const abba_row *row);

/* Widens the interval to hold the change of every counted sweep. */
void abba_row_span_sweeps(abba_row *row);

/* Fills in the views, decision, interval, verdict and tail: all that a stopping rule needs. */
void abba_row_judge(abba_row *row);

/* Adds the seeded or exact bootstrap of a judged, paired row's counted deltas. */
void abba_row_resample(abba_row *row, size_t resamples);

/* Adds the notes of a judged and summarised row. */
void abba_row_annotate(abba_row *row);

/* Replaces the verdict of a judged row if its metric is declared exact, and no side's values belie that. */
bool abba_row_settle_if_exact(abba_row *row);

#endif
