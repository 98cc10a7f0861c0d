#include "measure/experiment.h"

#include "analysis/matching/matching.h"
#include "base/failure.h"
#include "measure/command/metrics.h"
#include "measure/process/machine.h"
#include "record/direction.h"
#include "record/timeline.h"

static abba_run *new_run(const abba_experiment *experiment) {
    abba_run *run = abba_run_new(&abba_measured_origin);
    abba_protocol *protocol = &run->protocol;
    abba_settings drawn = {.has_seed = true, .seed = g_random_int()};
    protocol->settings = abba_resolve_settings(&experiment->settings, &drawn);
    protocol->settings.threshold_patterns = g_strdupv(protocol->settings.threshold_patterns);
    protocol->settings.baseline = g_strdup(protocol->settings.baseline);
    protocol->metrics = g_strdupv(experiment->metrics);
    protocol->stopping = experiment->stopping;
    protocol->shard = experiment->shard;
    protocol->shards = experiment->shards;
    for (size_t i = 0; experiment->timeline && i < experiment->timeline->len; i++)
        abba_run_add_stage(run, abba_stage_at(experiment->timeline, i));
    return run;
}

/* These mistakes would otherwise show only after all the measuring. */
static bool check_plan(const abba_experiment *experiment, abba_schedule *schedule, GError **error) {
    bool cases_were_chosen = experiment->filter || experiment->functions.only;
    if (!schedule->offered)
        return abba_fail(error,
                         cases_were_chosen ? "no case matches --filter or --only" : "there is no case to measure");
    abba_question question = {.settings = experiment->settings, .gate = experiment->gate};
    return abba_check_baseline(schedule->run, &question, error) &&
           abba_intake_check(&schedule->intake, "the program", error) &&
           abba_schedule_choose_directions(schedule, experiment->directions, error) &&
           (!abba_gate_is_set(&experiment->gate) || abba_require_directions(schedule->run, true, "", error));
}

/* Looking costs processor time, so it is done only where the memory is judged, or kept to be judged later. */
static abba_memory_watch memory_watch_for(const abba_experiment *experiment) {
    const char *const *metrics = (const char *const *)experiment->metrics;
    if (metrics && (g_strv_contains(metrics, "memory") || g_strv_contains(metrics, "all")))
        return ABBA_WATCH_MEMORY_CLOSELY;
    return experiment->events_path ? ABBA_WATCH_MEMORY_LIGHTLY : ABBA_WATCH_MEMORY_NEVER;
}

/* Commands are checked before the builds, which take long. */
static bool prepare_commands(const abba_experiment *experiment, abba_workspace *workspace, abba_schedule *schedule,
                             GError **error) {
    abba_program_spec programs = experiment->programs;
    programs.mode.memory_watch = memory_watch_for(experiment);
    g_autoptr(GPtrArray) sides_by_case = g_ptr_array_new();
    return abba_check_metric_names(&experiment->commands, experiment->metrics, error) &&
           abba_choose_counters(schedule->run->protocol.metrics, abba_gate_is_set(&experiment->gate),
                                schedule->observer, &programs.mode.counters, error) &&
           abba_plan_commands(schedule, &programs, &experiment->commands, workspace->launcher, sides_by_case, error) &&
           check_plan(experiment, schedule, error) && abba_build_commands(sides_by_case, schedule->observer, error);
}

static bool prepare(const abba_experiment *experiment, abba_workspace *workspace, abba_schedule *schedule,
                    GError **error) {
    if (experiment->subject == ABBA_SUBJECT_COMMANDS)
        return prepare_commands(experiment, workspace, schedule, error);
    bool planned = experiment->subject == ABBA_SUBJECT_SUITES
                       ? abba_plan_suites(schedule, &experiment->programs, &experiment->suites, workspace, error)
                       : abba_plan_functions(schedule, &experiment->functions, error);
    return planned && check_plan(experiment, schedule, error);
}

size_t abba_programs_at_once(const abba_experiment *experiment) {
    if (experiment->subject == ABBA_SUBJECT_SUITES)
        return experiment->suites.no_lockstep ? 1 : 2;
    return experiment->subject == ABBA_SUBJECT_COMMANDS;
}

static void record_circumstances(const abba_experiment *experiment, abba_schedule *schedule) {
    /* A lone function is one launch by `abba suite`, which describes the machine once for all its launches. */
    if (!experiment->functions.only && !experiment->plan_only)
        abba_describe_machine(schedule->run);
    if (experiment->programs.revisions)
        abba_record_revisions(schedule->run, experiment->programs.revisions);
}

/* Shards belong together only if their sides are the same things. Paths may differ from machine to machine. */
static void identify_sides(const abba_program_spec *programs, abba_schedule *schedule) {
    for (size_t i = 0; i < abba_list_length(programs->revisions); i++)
        abba_schedule_identify(schedule, ((const abba_revision *)programs->revisions->pdata[i])->commit);
    if (!schedule->run->protocol.shards)
        return;
    if (programs->build_command)
        abba_schedule_identify(schedule, programs->build_command);
    for (size_t i = 0; i < abba_list_length(programs->variables); i++)
        abba_schedule_identify(schedule, programs->variables->pdata[i]);
}

abba_experiment_result abba_run_experiment(const abba_experiment *experiment, abba_workspace *workspace,
                                           GError **error) {
    g_autoptr(abba_run) run = new_run(experiment);
    g_auto(abba_schedule) schedule = abba_schedule_new(run, experiment->filter);
    schedule.observer = workspace->observer;
    schedule.own_rule = experiment->own_rule;
    schedule.layouts = experiment->programs.layouts;
    if (workspace->repository)
        workspace->repository->records_links = schedule.layouts.count != 1;
    record_circumstances(experiment, &schedule);
    identify_sides(&experiment->programs, &schedule);
    if (!prepare(experiment, workspace, &schedule, error))
        return (abba_experiment_result){0};
    if (experiment->plan_only)
        return (abba_experiment_result){.run = g_steal_pointer(&run)};

    bool opens_stream = experiment->events_path && !experiment->open_events;
    abba_stream_writer *events = opens_stream ? abba_stream_open(experiment->events_path, error) : NULL;
    if (*error)
        return (abba_experiment_result){0};
    if (experiment->functions.pinned)
        abba_pin_self(experiment->functions.cpu);
    abba_schedule_run(&schedule, opens_stream ? events : experiment->open_events, error);
    abba_stream_close(events);
    return (abba_experiment_result){.run = g_steal_pointer(&run), .cleanup_failed = schedule.close_failed};
}
