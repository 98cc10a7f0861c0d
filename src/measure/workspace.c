#include "measure/workspace.h"

#include "measure/process/interrupt.h"

abba_workspace *abba_workspace_open(size_t programs_at_once, const abba_observer *observer, GError **error) {
    g_autoptr(abba_workspace) workspace = g_new0(abba_workspace, 1);
    workspace->observer = observer;
    abba_launcher **launchers[] = {&workspace->launcher, &workspace->second_launcher};
    for (size_t i = 0; i < MIN(programs_at_once, G_N_ELEMENTS(launchers)); i++) {
        *launchers[i] = abba_launcher_start(error);
        if (!*launchers[i])
            return NULL;
    }
    abba_catch_interrupts();
    return g_steal_pointer(&workspace);
}

abba_repository *abba_workspace_repository(abba_workspace *workspace, GError **error) {
    if (!workspace->repository)
        workspace->repository = abba_repository_open(workspace->launcher, error);
    return workspace->repository;
}

void abba_workspace_close(abba_workspace *workspace) {
    g_clear_pointer(&workspace->repository, abba_repository_free);
    /* The second was forked with the first one's socket, which would not close before it. */
    g_clear_pointer(&workspace->second_launcher, abba_launcher_stop);
    g_clear_pointer(&workspace->launcher, abba_launcher_stop);
    g_free(workspace);
}
