#include "measure/suite/framework.h"

#include "base/failure.h"
#include "measure/suite/user_options.h"

static const double DEFAULT_LAUNCH_SECONDS = 0.01;

/* A program that ignores --help may be running all its benchmarks. */
static const double HELP_SECONDS = 20;

static const abba_framework *const FRAMEWORKS[] = {
    &abba_google_benchmark_framework, &abba_go_framework,    &abba_bench_framework,  &abba_pytest_framework,
    &abba_criterion_framework,        &abba_cargo_framework, &abba_catch2_framework, &abba_vitest_framework};

char *abba_ask_for_help(abba_suite_call *call, abba_outcome *outcome) {
    ABBA_CALL_ADD(call, "--help");
    abba_call_set_variable(call, "NO_COLOR", "1");
    call->mode = (abba_launch_mode){.timeout = HELP_SECONDS};
    GString *help = abba_call_run(call, true, NULL, outcome);
    return g_string_free(g_string_append(help, outcome->log), FALSE);
}

static bool fail_for_unknown_program(const abba_suite_program *program, abba_outcome *outcome, GError **error) {
    if (outcome->ending != ABBA_ENDED_EXIT)
        return abba_fail_for_call(program, outcome, NULL, "", error);
    g_autoptr(GString) names = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(FRAMEWORKS); i++)
        if (FRAMEWORKS[i]->sign)
            g_string_append_printf(names, "%s%s", i ? ", " : "", FRAMEWORKS[i]->name);
    return abba_fail(error,
                     "'%s' is no suite that abba knows, judging by its --help. These are known: %s. Add --results FILE "
                     "for any other command that writes results, or time it with 'abba run'",
                     program->name, names->str);
}

/* npm keeps options for itself unless they follow "--". */
static void reach_past_npm(abba_suite_program *program) {
    if (!g_str_equal(program->words[0], "npm") || g_strv_contains((const char *const *)program->words, "--"))
        return;
    size_t count = g_strv_length(program->words);
    program->words = g_renew(char *, program->words, count + 2);
    program->words[count] = g_strdup("--");
    program->words[count + 1] = NULL;
}

static bool recognise(abba_suite_program *program, GError **error) {
    if (program->spec.results)
        program->framework = &abba_any_command_framework;
    for (size_t i = 0; i < G_N_ELEMENTS(FRAMEWORKS) && !program->framework; i++)
        if (FRAMEWORKS[i]->is_called_by && FRAMEWORKS[i]->is_called_by(program->words))
            program->framework = FRAMEWORKS[i];
    if (program->framework)
        return true;
    reach_past_npm(program);
    g_auto(abba_suite_call) call = abba_call_new(program);
    for (size_t i = 0; i < G_N_ELEMENTS(FRAMEWORKS); i++)
        if (FRAMEWORKS[i]->prepare_help)
            FRAMEWORKS[i]->prepare_help(&call);
    abba_outcome outcome;
    program->help = abba_ask_for_help(&call, &outcome);
    for (size_t i = 0; i < G_N_ELEMENTS(FRAMEWORKS) && !program->framework; i++)
        if (FRAMEWORKS[i]->sign && strstr(program->help, FRAMEWORKS[i]->sign))
            program->framework = FRAMEWORKS[i];
    return program->framework || fail_for_unknown_program(program, &outcome, error);
}

static bool heed_user_options(abba_suite_program *program, GError **error) {
    const abba_framework *framework = program->framework;
    const char *refused = abba_first_option_given(program->words, framework->refused_options);
    if (refused)
        return abba_fail(error, "'%s' has the option %s, which cannot go with 'abba suite'; leave it out",
                         program->name, refused);
    const char *length = abba_first_option_given(program->words, framework->length_options);
    program->has_own_length = length || !framework->set_length;
    bool abba_was_told = program->spec.launch_seconds > 0 || program->spec.long_launch_seconds > 0;
    if (!program->has_own_length || !abba_was_told)
        return true;
    return abba_fail(error, "--launch-time and --long-launch-time cannot go with %s, since '%s' then sets its own time",
                     length ? length : "--results", program->name);
}

bool abba_explore_suite(abba_suite_program *program, GError **error) {
    return recognise(program, error) && heed_user_options(program, error) && program->framework->list(program, error);
}

double abba_short_seconds(const abba_suite_program *program) {
    if (program->spec.launch_seconds > 0)
        return program->spec.launch_seconds;
    return program->framework->short_seconds > 0 ? program->framework->short_seconds : DEFAULT_LAUNCH_SECONDS;
}

double abba_long_seconds(const abba_suite_program *program) {
    double asked = program->spec.long_launch_seconds;
    return asked > 0 ? asked : program->framework->long_seconds;
}

bool abba_launches_are_short(const abba_suite_program *program) {
    return !program->has_own_length && abba_short_seconds(program) < abba_long_seconds(program);
}

char *abba_selector_is_name(G_GNUC_UNUSED const abba_suite_program *program, const char *case_name) {
    return g_strdup(case_name);
}

char *abba_literal_pattern(const char *text) {
    GString *pattern = g_string_new("");
    for (const char *at = text; *at; at++) {
        if (strchr(".[\\()*+?{|^$", *at))
            g_string_append_c(pattern, '\\');
        g_string_append_c(pattern, *at);
    }
    return g_string_free(pattern, FALSE);
}

char *abba_exact_pattern(const char *text) {
    g_autofree char *literal = abba_literal_pattern(text);
    return g_strconcat("^", literal, "$", NULL);
}
