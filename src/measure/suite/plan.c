/* From the suites that the user names to a program for each side. */
#include "measure/suite/suite.h"

#include "base/failure.h"
#include "base/output.h"
#include "measure/process/file_kind.h"
#include "measure/program/own_programs.h"
#include "measure/program/words.h"
#include "measure/suite/cases.h"
#include "measure/suite/framework.h"
#include "measure/suite/launch.h"
#include "record/unique_name.h"

#include <math.h>

/* The pool of time has at least this for each case. */
static const double SECONDS_PER_CASE = 2;

/* Where start-up is costly, a pair takes a second or more. The pool is then larger, and the pairs that are made even
 * after it has run out are fewer. */
static const double SECONDS_PER_CASE_IF_COSTLY = 4;
enum { SOFT_BLOCKS_IF_COSTLY = 20 };

typedef struct {
    abba_schedule *schedule;
    const abba_program_spec *given;
    const abba_suite_spec *spec;
    const abba_workspace *workspace;
    GPtrArray *programs; /* one for each side */
} suite_plan;

static abba_suite_program *program_at(const GPtrArray *programs, size_t index) {
    return programs->pdata[index];
}

static gboolean names_a_side(void *data, const void *name) {
    const GPtrArray *programs = data;
    for (size_t i = 0; i < programs->len; i++)
        if (g_str_equal(program_at(programs, i)->name, name))
            return true;
    return false;
}

/* The name of the next side. */
static char *side_name(const suite_plan *plan, const abba_build *build, const char *command) {
    size_t side = plan->programs->len;
    const char *wanted = command;
    if (side < abba_list_length(plan->given->names))
        wanted = plan->given->names->pdata[side];
    else if (build)
        wanted = build->revision->name;
    g_autofree char *name = g_utf8_make_valid(wanted, -1);
    return abba_unique_name(name, side + 1, names_a_side, plan->programs);
}

/* `abba suite old new` means the files here, not programs on the PATH. */
static void prefer_local_file(abba_suite_program *program) {
    char **name = &program->words[0];
    g_autofree char *local = g_build_filename(program->directory ? program->directory : ".", *name, NULL);
    if (strchr(*name, '/') || !g_file_test(local, G_FILE_TEST_IS_REGULAR))
        return;
    g_autofree char *bare = *name;
    *name = g_strconcat("./", bare, NULL);
}

/* With revisions, one command serves every build. */
static bool add_program(const suite_plan *plan, size_t command, const abba_build *build, GError **error) {
    const abba_program_spec *given = plan->given;
    const char *text = given->commands->pdata[command];
    abba_suite_program *program = g_new(abba_suite_program, 1);
    *program = (abba_suite_program){
        .launcher = plan->workspace->launcher,
        .second_launcher = plan->spec->no_lockstep ? NULL : plan->workspace->second_launcher,
        .mode = given->mode,
        .spec = *plan->spec,
        .seed = plan->schedule->run->protocol.settings.seed,
        .name = side_name(plan, build, text),
        .build = build,
        .directory = abba_side_directory(build, abba_for_command(given->directories, command), error),
        .words = abba_split_command(text, "put it in a script", error),
        .environment = abba_environment_with(abba_for_command(given->variables, command), NULL, error),
        .trials = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)abba_suite_report_unref)};
    program->environment = abba_search_build_first(build, program->environment);
    for (size_t i = 0; i < plan->programs->len; i++)
        if (g_strcmp0(program->directory, program_at(plan->programs, i)->directory) == 0)
            program->shares_directory = true;
    g_ptr_array_add(plan->programs, program);
    return abba_suite_program_open(program, error);
}

static bool check_own_programs(const suite_plan *plan, const GPtrArray *builds, GError **error) {
    g_autoptr(GArray) sides = g_array_new(FALSE, FALSE, sizeof(abba_side_program));
    g_autoptr(GPtrArray) commands = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < builds->len; i++) {
        const abba_suite_program *program = program_at(plan->programs, i);
        g_ptr_array_add(commands, abba_join_command(program->words));
        abba_side_program side = {.command = commands->pdata[i],
                                  .environment = program->environment,
                                  .directory = program->directory,
                                  .build = builds->pdata[i]};
        g_array_append_val(sides, side);
    }
    const abba_build *first = builds->pdata[0];
    return abba_check_own_programs(sides, first->revision->repository->opened_at, error);
}

/* The programs are checked before the builds, which take long. */
static bool add_programs(const suite_plan *plan, GError **error) {
    const abba_program_spec *given = plan->given;
    size_t revisions = abba_list_length(given->revisions);
    if (revisions ? given->commands->len != 1 : given->commands->len < 2)
        return abba_fail(error, "give two suites, or one with --rev");
    if (!abba_check_program_lists(given, error))
        return false;
    g_autoptr(GPtrArray) builds = g_ptr_array_new();
    for (size_t i = 0; i < revisions; i++) {
        g_ptr_array_add(builds, abba_revision_build(given->revisions->pdata[i], given->build_command));
        if (!add_program(plan, 0, builds->pdata[i], error))
            return false;
    }
    for (size_t i = 0; !revisions && i < given->commands->len; i++)
        if (!add_program(plan, i, NULL, error))
            return false;
    if (abba_list_length(given->names) > plan->programs->len)
        return abba_fail(error, "--command-name is given %u times for %u sides", given->names->len,
                         plan->programs->len);
    if (!abba_make_builds(builds, plan->schedule->observer, error))
        return false;
    for (size_t i = 0; i < plan->programs->len; i++)
        prefer_local_file(program_at(plan->programs, i));
    return !revisions || check_own_programs(plan, builds, error);
}

static bool explore_programs(const suite_plan *plan, GError **error) {
    const abba_suite_program *first = program_at(plan->programs, 0);
    for (size_t i = 0; i < plan->programs->len; i++) {
        abba_suite_program *program = program_at(plan->programs, i);
        abba_tell_activity(plan->schedule->observer,
                           (abba_activity){.kind = ABBA_ACTIVITY_LISTING, .name = program->name, .is_lengthy = true});
        if (!abba_explore_suite(program, error))
            return false;
        if (!g_str_equal(program->framework->name, first->framework->name))
            return abba_fail(error, "'%s' is a suite of %s, but '%s' is one of %s", first->name, first->framework->name,
                             program->name, program->framework->name);
    }
    return true;
}

/* Whether the sides are different compiled programs that abba has not built. One interpreter for all is not. */
static bool are_given_binaries(const suite_plan *plan) {
    if (plan->given->build_command)
        return false;
    /* Cargo has built each side in one layout. */
    if (program_at(plan->programs, 0)->framework == &abba_cargo_framework)
        return true;
    g_autofree char *first = NULL;
    for (size_t i = 0; i < plan->programs->len; i++) {
        const abba_suite_program *program = program_at(plan->programs, i);
        g_autofree char *path = abba_find_program(program->words[0], program->environment, program->directory);
        if (!path || abba_file_kind_of(path) != ABBA_FILE_COMPILED)
            return false;
        if (!first)
            first = g_steal_pointer(&path);
        else if (!abba_is_same_file(first, path))
            return true;
    }
    return false;
}

static void note_given_binaries(const suite_plan *plan) {
    const abba_run *run = plan->schedule->run;
    if (!are_given_binaries(plan))
        return;
    for (size_t i = 0; i < run->cases->len; i++)
        ABBA_ADD_NOTE(&abba_case_at(run, i)->notes, ABBA_NOTE_TWO_BINARIES);
}

static void share_time(abba_schedule *schedule) {
    abba_stopping *stopping = &schedule->run->protocol.stopping;
    if (stopping->soft_seconds == 0)
        return;
    double least = schedule->shares_launches ? SECONDS_PER_CASE_IF_COSTLY : SECONDS_PER_CASE;
    stopping->soft_seconds = fmax(least, stopping->soft_seconds / MAX(schedule->trials->len, 1));
    if (schedule->shares_launches)
        stopping->soft_blocks = SOFT_BLOCKS_IF_COSTLY;
}

bool abba_plan_suites(abba_schedule *schedule, const abba_program_spec *programs, const abba_suite_spec *spec,
                      const abba_workspace *workspace, GError **error) {
    g_autoptr(GPtrArray) sides = g_ptr_array_new_with_free_func(abba_suite_program_free);
    suite_plan plan = {
        .schedule = schedule, .given = programs, .spec = spec, .workspace = workspace, .programs = sides};
    if (!add_programs(&plan, error) || !explore_programs(&plan, error))
        return false;
    schedule->interleave = true;
    schedule->shares_launches = program_at(sides, 0)->framework->runs_many;
    abba_add_suite_cases(schedule, sides);
    note_given_binaries(&plan);
    share_time(schedule);
    return true;
}
