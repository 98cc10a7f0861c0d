/* The options of `abba suite` alone. */
#include "cli/options/values.h"

/* clang-format off */
static const abba_option OPTIONS[] = {
    {"launch-time", 0, "SECONDS", ABBA_SUITE, abba_take_seconds, AT(experiment.suites.launch_seconds), "that a launch measures each case for (0.002 or 0.01)"},
    {"long-launch-time", 0, "SECONDS", ABBA_SUITE, abba_take_seconds, AT(experiment.suites.long_launch_seconds), "the same for the launch that checks a pass"},
    {"no-lockstep", 0, "", ABBA_SUITE, abba_take_flag, AT(experiment.suites.no_lockstep), "never run two Google Benchmark programs at once"},
    {"results", 0, "FILE", ABBA_SUITE, abba_take_text, AT(experiment.suites.results), "run any command that writes this; - is its output"},
    {0},
};
/* clang-format on */

const abba_option_group abba_suite_options = {.options = OPTIONS};
