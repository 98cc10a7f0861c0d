/* What lasts from one experiment to the next: the launcher, and the revisions with their builds. */
#ifndef ABBA_WORKSPACE_H
#define ABBA_WORKSPACE_H

#include "measure/git/revision.h"
#include "measure/observer.h"

typedef struct {
    const abba_observer *observer;
    abba_launcher *launcher;        /* NULL where only functions are measured */
    abba_launcher *second_launcher; /* NULL unless two programs may run at once */
    abba_repository *repository;    /* NULL until abba_workspace_repository is first called */
} abba_workspace;

/* From here on an interrupt asks for an orderly end. It forks a launcher for each of up to two programs that may run
 * at once, so call it before starting threads or opening files. */
abba_workspace *abba_workspace_open(size_t programs_at_once, const abba_observer *observer, GError **error);

/* The git repository that the working directory lies in, or NULL with an error. */
abba_repository *abba_workspace_repository(abba_workspace *workspace, GError **error);

/* Stops the launcher, which removes every build. */
void abba_workspace_close(abba_workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(abba_workspace, abba_workspace_close)

#endif
