/* An experiment: a specification goes in, a run comes out, and an observer hears of the progress.
 *
 * This is the layer's front door. An experiment asks one kind of subject (command/, function/ or suite/) to plan its
 * cases, has git/ make the builds that they need, and lets schedule/ measure them in rotated blocks. program/ holds
 * what commands and suites share, and process/ starts and times their processes. Many experiments can follow each
 * other in one workspace, which keeps the launcher and every build between them. range.h, bisect/ and explain/ work
 * that way. */
#ifndef ABBA_EXPERIMENT_H
#define ABBA_EXPERIMENT_H

#include "analysis/question.h"
#include "measure/command/command.h"
#include "measure/function/function.h"
#include "measure/suite/suite.h"
#include "measure/workspace.h"

typedef enum { ABBA_SUBJECT_COMMANDS, ABBA_SUBJECT_SUITES, ABBA_SUBJECT_FUNCTIONS } abba_subject;

/* Everything in it is borrowed for the call, and nothing is changed. */
typedef struct {
    abba_subject subject;
    abba_program_spec programs; /* for commands and suites */
    abba_command_spec commands;
    abba_suite_spec suites;
    abba_function_spec functions;

    abba_settings settings; /* what is left open takes its default, and the seed is then drawn at random */
    abba_stopping stopping;
    char **metrics;           /* those to judge; NULL for the main one */
    const GArray *directions; /* abba_direction_choice; may be NULL */
    abba_gate gate; /* if one is set, a counter that the machine denies is an error, and so is an unknown direction */
    GRegex *filter; /* on the names of cases; may be NULL */
    size_t shard, shards;            /* both 0 to measure every case */
    const char *events_path;         /* the stream to append to; may be NULL */
    abba_stream_writer *open_events; /* takes the place of that, where many experiments share one stream */
    const GArray *timeline;          /* see range.h; may be NULL */
    abba_own_rule own_rule;
    bool plan_only; /* stop once the run has its cases and sides */
} abba_experiment;

/* Once measuring has begun there is a run, whatever else went wrong. A case that failed says so in the run. */
typedef struct {
    abba_run *run; /* the caller frees it */
    bool cleanup_failed;
} abba_experiment_result;

/* Without a run, the error says why nothing was measured. With one, an error means that the stream could not be
 * written, and the run holds what was. An interrupt ends the experiment early. */
abba_experiment_result abba_run_experiment(const abba_experiment *experiment, abba_workspace *workspace,
                                           GError **error);

/* The experiment cut down to one block that is recorded nowhere, to see whether its sides run. */
abba_experiment abba_trial_of(const abba_experiment *experiment);

/* What its workspace must be opened for. */
size_t abba_programs_at_once(const abba_experiment *experiment);

/* Has the experiment measure only this case of an earlier run, with the launches that it turned out to need. The caller
 * frees the new filter, which is returned. */
GRegex *abba_narrow_to_case(abba_experiment *experiment, const abba_case *the_case);

/* Fails, with the reason, if a case has failed or none was measured. */
bool abba_check_every_case_ran(const abba_run *run, GError **error);

#endif
