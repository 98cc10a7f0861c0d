/* What callers that run many experiments have in common. */
#include "measure/experiment.h"

#include "base/failure.h"
#include "base/number.h"

abba_experiment abba_trial_of(const abba_experiment *experiment) {
    abba_experiment trial = *experiment;
    trial.stopping = (abba_stopping){.fixed_blocks = 1};
    trial.programs.layouts.is_held = true;
    trial.suites.no_lockstep = true;
    trial.settings.baseline = NULL;
    trial.commands.check_output = false;
    trial.shard = trial.shards = 0;
    trial.events_path = NULL;
    trial.open_events = NULL;
    trial.timeline = NULL;
    return trial;
}

GRegex *abba_narrow_to_case(abba_experiment *experiment, const abba_case *the_case) {
    for (size_t i = 0; i < abba_notes_count(the_case->notes); i++) {
        const abba_note *note = abba_note_at(the_case->notes, i);
        if (note->kind == ABBA_NOTE_LONG_LAUNCHES)
            abba_parse_number(note->details[0], &experiment->suites.launch_seconds);
    }
    g_autofree char *escaped = g_regex_escape_string(the_case->name, -1);
    g_autofree char *pattern = g_strconcat("\\A", escaped, "\\z", NULL);
    experiment->filter = g_regex_new(pattern, 0, 0, NULL);
    return experiment->filter;
}

bool abba_check_every_case_ran(const abba_run *run, GError **error) {
    for (size_t i = 0; i < run->cases->len && !*error; i++) {
        const abba_case *the_case = abba_case_at(run, i);
        if (the_case->failure)
            abba_set_error(error, ABBA_EXIT_PROGRAM, "%s", the_case->failure);
    }
    bool any_ran = false;
    for (size_t i = 0; i < run->cases->len; i++)
        any_ran = any_ran || (abba_case_at(run, i)->blocks && !abba_case_at(run, i)->lacking);
    if (!*error && !any_ran) {
        const abba_case *first = run->cases->len ? abba_case_at(run, 0) : NULL;
        if (first && first->lacking)
            abba_set_error(error, ABBA_EXIT_PROGRAM, "'%s' has no case '%s'", first->lacking, first->name);
        else
            abba_set_error(error, ABBA_EXIT_PROGRAM, "no case was measured");
    }
    return !*error;
}
