/* `abba bisect`: from options to a search and its report. */
#include "cli/cli.h"

#include "cli/terminal.h"
#include "measure/bisect/bisect.h"

enum { GOOD, BAD, COMMAND, OPERANDS };

int abba_search_history(abba_options *options, GError **error) {
    char **operands = (char **)options->operands->pdata;
    if (options->operands->len != OPERANDS) {
        abba_set_error(error, ABBA_EXIT_USAGE, "usage: abba bisect [options] GOOD BAD COMMAND%s",
                       options->operands->len > OPERANDS ? "\nPut the command in quotes" : "");
        return ABBA_EXIT_USAGE;
    }
    g_autoptr(GPtrArray) commands = g_ptr_array_new();
    g_ptr_array_add(commands, operands[COMMAND]);
    abba_experiment experiment = abba_experiment_for(options, NULL);
    experiment.programs.commands = commands;
    if (!abba_check_experiment_files(options, error))
        return ABBA_EXIT_USAGE;
    g_autoptr(abba_workspace) workspace =
        abba_workspace_open(abba_programs_at_once(&experiment), &abba_terminal_observer, error);
    g_autoptr(abba_bisector) bisector =
        workspace ? abba_bisect(operands[GOOD], operands[BAD], &experiment, workspace, error) : NULL;
    abba_progress_clear();
    if (!bisector)
        return abba_conclude_without_run(options, error);
    abba_measured measured = {.experiment = &experiment,
                              .workspace = workspace,
                              .run = abba_bisector_evidence(bisector, &experiment),
                              .cleanup_failed = abba_bisector_cleanup_failed(bisector),
                              .bisection = abba_bisector_result(bisector)};
    return abba_report_measured(options, &measured, error);
}
