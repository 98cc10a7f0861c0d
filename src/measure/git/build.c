/* Making a build: a copy of the revision's files, and then the --build command in it. */
#include "measure/git/revision.h"

#include "base/text.h"
#include "measure/git/checkout.h"
#include "measure/git/working_tree.h"
#include "measure/process/folder.h"

enum { BUILD_LOG_LINES = 40, LISTED_PRODUCTS = 3 };

static void announce(const abba_observer *observer, abba_activity_kind kind, const abba_build *build) {
    abba_tell_activity(observer, (abba_activity){.kind = kind, .name = build->revision->name, .is_lengthy = true});
}

/* The files that the other revisions' builds have written, by their paths in the user's checkout. */
static GHashTable *known_products(const abba_repository *repository) {
    GHashTable *products = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    abba_git git = abba_repository_git(repository, NULL);
    for (size_t i = 0; i < repository->revisions->len; i++) {
        const abba_revision *revision = repository->revisions->pdata[i];
        const abba_build *build = revision->builds->len ? revision->builds->pdata[0] : NULL;
        if (revision->is_working_tree || !build || !build->is_made)
            continue;
        g_autoptr(GString) listing = ABBA_GIT_OUTPUT(&git, build->folder, "ls-files", "-z", "--others");
        for (const char *file = listing ? listing->str : ""; *file; file += strlen(file) + 1)
            g_hash_table_add(products, g_build_filename(repository->top, file, NULL));
    }
    return products;
}

static bool copy_working_tree(const abba_git *git, const abba_build *build, const abba_observer *observer) {
    const abba_repository *repository = build->revision->repository;
    g_autoptr(GHashTable) known = known_products(repository);
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
    if (!abba_copy_working_tree(git, repository->top, build->folder, &(abba_build_products){known, left_out}))
        return false;
    g_autofree char *list = abba_quoted_list(left_out, LISTED_PRODUCTS);
    if (left_out->len)
        abba_tell_remark(observer, ABBA_REMARK_PRODUCTS_LEFT_OUT, build->revision->name, list);
    return true;
}

static bool copy_files(const abba_build *build, const abba_observer *observer, GError **error) {
    const abba_revision *revision = build->revision;
    g_autofree char *when = g_strdup_printf(" while checking out '%s'", revision->name);
    abba_git git = abba_repository_git(revision->repository, error);
    git.when = when;
    announce(observer, ABBA_ACTIVITY_CHECKING_OUT, build);
    if (revision->is_working_tree)
        return copy_working_tree(&git, build, observer);
    abba_git_source source = {.git_dir = revision->repository->git_dir, .work_tree = revision->repository->top};
    return abba_check_out(&git, &source, build->folder, revision->commit, observer);
}

static bool run_build_command(abba_build *build, const abba_observer *observer, GError **error) {
    announce(observer, ABBA_ACTIVITY_BUILDING, build);
    g_auto(GStrv) environment = abba_search_build_first(build, g_get_environ());
    const abba_repository *repository = build->revision->repository;
    if (repository->records_links) {
        build->layouts = abba_layouts_new(build->folder, repository->launcher);
        environment = abba_layouts_environment(build->layouts, environment);
    }
    abba_launch launch = {.arguments = (char *[]){"sh", "-c", build->command, NULL},
                          .environment = environment,
                          .directory = build->directory,
                          .mode.sink = ABBA_SINK_LOG};
    abba_outcome outcome;
    abba_launch_program(repository->launcher, &launch, &outcome);
    if (build->layouts)
        build->layouts->build_seconds = outcome.wall;
    g_autofree char *subject = g_strdup_printf("the build of '%s'", build->revision->name);
    return abba_succeeded(&outcome) || abba_fail_for_outcome(&outcome, subject, "", BUILD_LOG_LINES, error);
}

bool abba_make_build(abba_build *build, const abba_observer *observer, GError **error) {
    bool was_tried = build->is_made || build->failure;
    if (!was_tried)
        build->is_made = copy_files(build, observer, &build->failure) &&
                         (!build->command || run_build_command(build, observer, &build->failure));
    if (build->failure)
        g_propagate_error(error, g_error_copy(build->failure));
    return build->is_made;
}

static bool make_some(const GPtrArray *builds, bool of_working_tree, const abba_observer *observer, GError **error) {
    for (size_t i = 0; i < builds->len; i++) {
        abba_build *build = builds->pdata[i];
        if (build->revision->is_working_tree == of_working_tree && !abba_make_build(build, observer, error))
            return false;
    }
    return true;
}

bool abba_make_builds(const GPtrArray *builds, const abba_observer *observer, GError **error) {
    return make_some(builds, false, observer, error) && make_some(builds, true, observer, error);
}

void abba_discard_builds(abba_revision *revision) {
    for (size_t i = 0; i < revision->builds->len; i++) {
        abba_build *build = revision->builds->pdata[i];
        g_clear_pointer(&build->layouts, abba_layouts_free);
        abba_remove_folder(build->folder);
        build->is_made = false;
    }
}
