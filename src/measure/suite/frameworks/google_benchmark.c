/* How programs built on Google Benchmark are driven. */
#include "base/number.h"
#include "measure/suite/framework.h"
#include "measure/suite/listing.h"
#include "record/unique_name.h"

static char *narrow(const char *name) {
    g_autofree char *pattern = abba_exact_pattern(name);
    return g_strconcat("--benchmark_filter=", pattern, NULL);
}

/* Cases of one name can only run together. They are numbered in the order of the list, as the reader numbers them. */
static bool list_cases(abba_suite_program *program, GError **error) {
    g_autoptr(GPtrArray) names = abba_list_names(program, "--benchmark_list_tests=true", narrow, error);
    for (size_t i = 0; i < abba_list_length(names); i++) {
        g_autofree char *name = abba_name_not_in(program->selectors, names->pdata[i], 2);
        abba_list_case(program, name, names->pdata[i]);
    }
    bool abba_was_told = program->spec.launch_seconds > 0;
    if (g_environ_getenv(program->environment, "BENCHMARK_MIN_TIME") && !abba_was_told)
        program->has_own_length = true;
    return names != NULL;
}

static bool select_case(abba_suite_call *call, char *const *selectors, G_GNUC_UNUSED GError **error) {
    g_autofree char *filter = narrow(selectors[0]);
    ABBA_CALL_ADD(call, filter, "--benchmark_out_format=json");
    abba_call_add_option(call, "--benchmark_out", call->program->results_path, "");
    return true;
}

static void set_length(abba_suite_call *call, double seconds) {
    /* From 1.8 on the time takes a unit, which earlier versions refuse. */
    bool time_takes_unit = strstr(call->program->help, "<float>s") != NULL;
    abba_call_add_option(call, "--benchmark_min_time", abba_fixed(seconds, 6).text, time_takes_unit ? "s" : "");
}

const abba_framework abba_google_benchmark_framework = {
    .name = "Google Benchmark",
    .sign = "--benchmark_list_tests",
    /* It starts within milliseconds, and warms a case up while it looks for a number of iterations. The noise lies
     * between launches rather than within one, so more of them settle more than longer ones would. */
    .short_seconds = 0.002,
    .long_seconds = 0.5,
    .allows_lockstep = true,
    .length_options = (const char *const[]){"--benchmark_min_time", NULL},
    .refused_options = (const char *const[]){"--benchmark_out", "--benchmark_dry_run", NULL},
    .list = list_cases,
    .select = select_case,
    .set_length = set_length};
