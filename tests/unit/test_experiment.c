/* Experiments that follow each other in one workspace, without the command line. */
#include "support.h"

#include "measure/experiment.h"
#include "measure/process/folder.h"

#include <unistd.h>

typedef struct {
    char *folder;
    size_t builds, failures;
    abba_observer observer;
    abba_workspace *workspace;
} fixture;

static void count_builds(void *context, const abba_activity *activity) {
    ((fixture *)context)->builds += activity->kind == ABBA_ACTIVITY_BUILDING;
}

static void count_failures(void *context, const abba_remark *remark) {
    ((fixture *)context)->failures += remark->kind == ABBA_REMARK_CASE_FAILED;
}

/* The tags name three commits: one that works, one whose program fails, and one that does not build. */
static int set_up(void **state) {
    static char script[] =
        "git init -q && for word in works fails broken; do echo $word >source && git add source && "
        "git -c user.name=test -c user.email=test@example.org commit -qm $word && git tag $word; done";
    fixture *test = *state = g_new0(fixture, 1);
    test->folder = g_dir_make_tmp("abba-test-XXXXXX", NULL);
    assert_int_equal(chdir(test->folder), 0);
    test->observer = (abba_observer){count_builds, count_failures, test};
    test->workspace = abba_workspace_open(1, &test->observer, NULL);
    abba_outcome outcome;
    abba_launch_program(test->workspace->launcher, &(abba_launch){.arguments = (char *[]){"sh", "-c", script, NULL}},
                        &outcome);
    return !abba_succeeded(&outcome);
}

static int tear_down(void **state) {
    fixture *test = *state;
    abba_workspace_close(test->workspace);
    assert_int_equal(chdir("/"), 0);
    abba_remove_folder(test->folder);
    g_free(test->folder);
    g_free(test);
    return 0;
}

static abba_revision *revision(const fixture *test, const char *name) {
    return abba_add_revision(abba_workspace_repository(test->workspace, NULL), name, NULL);
}

/* The blocks that were measured, or -1 if there was no run. */
static int compare(const fixture *test, abba_revision *baseline, abba_revision *candidate) {
    g_autoptr(GPtrArray) commands = g_ptr_array_new();
    g_autoptr(GPtrArray) revisions = g_ptr_array_new();
    g_ptr_array_add(commands, "grep -q works built");
    g_ptr_array_add(revisions, baseline);
    g_ptr_array_add(revisions, candidate);
    abba_experiment experiment = {
        .programs = {.commands = commands, .revisions = revisions, .build_command = "grep -v broken source >built"},
        .stopping = {.fixed_blocks = 4}};
    g_autoptr(GError) error = NULL;
    g_autoptr(abba_run) run = abba_run_experiment(&experiment, test->workspace, &error).run;
    assert_int_equal(run == NULL, error != NULL);
    return run ? (int)abba_case_at(run, 0)->blocks : -1;
}

static void a_revision_is_built_once_until_it_is_discarded(void **state) {
    const fixture *test = *state;
    abba_revision *first = revision(test, "works");
    abba_revision *second = revision(test, "works");
    for (int round = 0; round < 3; round++)
        assert_int_equal(compare(test, first, second), 4);
    assert_int_equal(test->builds, 2);
    abba_discard_builds(second);
    assert_false(g_file_test(((abba_build *)second->builds->pdata[0])->folder, G_FILE_TEST_EXISTS));
    assert_int_equal(compare(test, first, second), 4);
    assert_int_equal(test->builds, 3);
}

static void a_failure_leaves_the_workspace_fit_for_the_next_experiment(void **state) {
    const fixture *test = *state;
    abba_revision *works = revision(test, "works");
    abba_revision *broken = revision(test, "broken");
    assert_int_equal(compare(test, works, broken), -1);
    assert_int_equal(compare(test, works, broken), -1);
    assert_int_equal(test->builds, 2);
    assert_int_equal(compare(test, works, revision(test, "fails")), 0);
    assert_int_equal(test->failures, 1);
    assert_int_equal(compare(test, works, revision(test, "works")), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_revision_is_built_once_until_it_is_discarded, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_failure_leaves_the_workspace_fit_for_the_next_experiment, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
