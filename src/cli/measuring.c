/* `abba run`, `abba suite` and programs built on <abba/bench.h>: from options to an experiment and its report. */
#include "cli/cli.h"

#include "base/output.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "measure/explain/explain.h"
#include "measure/range.h"

static abba_function_spec functions_for(const abba_options *options, const abba_suite *suite) {
    abba_function_spec spec = {.suite = suite,
                               .design = suite->design,
                               .repeats = options->repeats.given ? options->repeats.value : suite->repeats,
                               .only = options->only,
                               .pinned = options->pin.given,
                               .cpu = options->pin.value};
    if (options->design)
        spec.design = (abba_design)abba_word_index(abba_design_names, options->design);
    return spec;
}

abba_experiment abba_experiment_for(const abba_options *options, const abba_suite *suite) {
    abba_experiment experiment = options->experiment;
    experiment.subject =
        options->mode == ABBA_SUITE || options->bisects_suite ? ABBA_SUBJECT_SUITES : ABBA_SUBJECT_COMMANDS;
    experiment.programs.commands = options->operands;
    experiment.programs.mode.pinned = options->pin.given;
    experiment.programs.mode.cpu = (int)options->pin.value;
    if (suite) {
        experiment.subject = ABBA_SUBJECT_FUNCTIONS;
        experiment.functions = functions_for(options, suite);
    }
    experiment.settings = options->question.settings;
    experiment.metrics = options->reading.metrics;
    experiment.directions = options->reading.directions;
    experiment.gate = options->question.gate;
    experiment.filter = options->question.filter;
    experiment.events_path = options->events;
    experiment.plan_only = options->list;
    return experiment;
}

/* Every run empties its --output. */
static bool check_command_outputs(const GPtrArray *outputs, const GPtrArray *kept, GError **error) {
    for (size_t output = 0; output < outputs->len; output++)
        for (size_t i = 0; i < kept->len && abba_output_is_file(outputs->pdata[output]); i++)
            if (abba_is_same_file(outputs->pdata[output], kept->pdata[i]))
                return abba_fail(error, "--output would replace the data in %s", (const char *)kept->pdata[i]);
    return true;
}

bool abba_check_experiment_files(const abba_options *options, GError **error) {
    const abba_command_spec *commands = &options->experiment.commands;
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    if (options->events)
        g_ptr_array_add(kept, options->events);
    g_ptr_array_extend(kept, commands->inputs, NULL, NULL);
    return abba_check_outputs(options, kept, error) && check_command_outputs(commands->outputs, kept, error) &&
           (!options->events || abba_stream_check(options->events, error));
}

static bool check_repeats(const abba_options *options, const abba_experiment *experiment, GError **error) {
    return !options->repeats.given || experiment->functions.design == ABBA_DESIGN_HIERARCHICAL ||
           abba_fail(error, "--repeats needs --design hierarchical");
}

/* A lone revision is compared with the working tree. */
static bool find_revisions(const GPtrArray *names, abba_workspace *workspace, GPtrArray *revisions, GError **error) {
    if (!names->len)
        return true;
    abba_repository *repository = abba_workspace_repository(workspace, error);
    for (size_t i = 0; i < MAX(names->len, 2) && !*error; i++) {
        const char *name = i < names->len ? names->pdata[i] : ABBA_WORKING_TREE;
        g_ptr_array_add(revisions, abba_add_revision(repository, name, error));
    }
    return !*error;
}

static int list_functions(const abba_run *run, GError **error) {
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < run->cases->len; i++) {
        const abba_case *the_case = abba_case_at(run, i);
        for (size_t side = 0; side < the_case->sides->len; side++)
            g_string_append_printf(text, "%s:%s\n", the_case->name, abba_side_at(the_case, side)->name);
    }
    return abba_print(text, error) ? ABBA_EXIT_DONE : ABBA_EXIT_USAGE;
}

static int report_run(abba_options *options, const abba_measured *measured, GError **error) {
    g_autofree char *events = options->events ? abba_shell_word(options->events) : NULL;
    g_autofree char *command =
        events ? g_strconcat("abba compare", options->judging_words->str, " ", events, NULL) : NULL;
    /* The filter has chosen the cases already. */
    g_clear_pointer(&options->question.filter, g_regex_unref);
    options->question.is_live = true;
    g_autoptr(GArray) inputs = abba_inputs_of_run(measured->run);
    g_autoptr(abba_analysis) analysis = abba_analyse_for_outputs(options, inputs, error);
    if (!analysis)
        return ABBA_EXIT_USAGE;
    analysis->command = command;
    analysis->bisection = measured->bisection;
    if (options->explain)
        abba_explain(analysis, measured->experiment, measured->workspace);
    return abba_write_outputs(options, analysis, error);
}

int abba_report_measured(abba_options *options, const abba_measured *measured, GError **error) {
    g_autoptr(GError) earlier = g_steal_pointer(error);
    int status = options->list ? list_functions(measured->run, error) : report_run(options, measured, error);
    if (earlier)
        abba_set_error(error, ABBA_EXIT_USAGE, "%s", earlier->message);
    return measured->cleanup_failed ? ABBA_EXIT_PROGRAM : status;
}

int abba_conclude_without_run(const abba_options *options, GError **error) {
    if (*error && (*error)->code == ABBA_EXIT_PROGRAM)
        abba_deliver_breakdown(options, *error);
    return ABBA_EXIT_USAGE;
}

/* The experiment then borrows from `revisions` or from `range`. */
static bool choose_sides(const abba_options *options, abba_workspace *workspace, GPtrArray *revisions,
                         abba_range *range, abba_experiment *experiment, GError **error) {
    experiment->programs.revisions = revisions;
    if (!abba_names_a_range(options->revision_names))
        return find_revisions(options->revision_names, workspace, revisions, error);
    size_t most = options->most_commits.given ? options->most_commits.value : ABBA_USUAL_MOST_COMMITS;
    if (!abba_prepare_range(range, options->revision_names, most, experiment, workspace, error))
        return false;
    experiment->programs.revisions = range->revisions;
    experiment->timeline = range->timeline;
    return true;
}

int abba_measure(abba_options *options, const abba_suite *suite, GError **error) {
    abba_experiment experiment = abba_experiment_for(options, suite);
    if (!check_repeats(options, &experiment, error) || !abba_check_experiment_files(options, error))
        return ABBA_EXIT_USAGE;
    g_autoptr(abba_workspace) workspace =
        abba_workspace_open(abba_programs_at_once(&experiment), &abba_terminal_observer, error);
    g_autoptr(GPtrArray) revisions = g_ptr_array_new();
    g_auto(abba_range) range = {0};
    if (!workspace || !choose_sides(options, workspace, revisions, &range, &experiment, error))
        return abba_conclude_without_run(options, error);
    abba_experiment_result result = abba_run_experiment(&experiment, workspace, error);
    abba_progress_clear();
    g_autoptr(abba_run) run = result.run;
    if (!run)
        return abba_conclude_without_run(options, error);
    abba_measured measured = {
        .run = run, .experiment = &experiment, .workspace = workspace, .cleanup_failed = result.cleanup_failed};
    return abba_report_measured(options, &measured, error);
}
