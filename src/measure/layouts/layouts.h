/* The layouts of one build: the same code, linked at several offsets, so that the luck of one placement cancels.
 *
 * While the build runs, a stand-in for the linker (stand_in.c) records every link (link.c). The build's own files come
 * out as they would without it. A case's warm-up shows which linked files it opens, and only those are linked again
 * (linked_file.c, relink.h), with pads (pad.c) and with whatever the build did to them afterwards
 * (after_link.c). Between runs, a layout is renamed into the place of the file, so every path that the build wrote down
 * still holds. choice.c decides for a case as a whole, since its sides must be treated alike, and variants.c how often
 * it is linked. sweep.c carries that out.
 */
#ifndef ABBA_LAYOUTS_H
#define ABBA_LAYOUTS_H

#include "measure/layouts/linked_file.h"

enum { ABBA_USUAL_LAYOUTS = 4 };

/* What an experiment asks for. Zeros give the usual. */
typedef struct {
    /* Exactly this many, without further variants. 1 leaves builds wholly alone, so they cannot be varied later. */
    size_t count;
    /* Measures one layout that an earlier experiment has made, and leaves it in place. Layout 0 is always there: the
     * files as they were built. */
    bool is_held;
    size_t held;
} abba_layout_spec;

typedef struct {
    abba_launcher *launcher;
    char *build_folder;
    double build_seconds;
    char *store;       /* beside that folder, for the records of links and for the layouts */
    GPtrArray *links;  /* abba_link; NULL until the files are first watched */
    GPtrArray *files;  /* abba_linked_file; the same */
    GPtrArray *opened; /* those of `files` that were opened while they were last watched */
    int inotify;
    GArray *watches; /* int for each file while they are watched, else NULL */
} abba_layouts;

abba_layouts *abba_layouts_new(const char *build_folder, abba_launcher *launcher);

/* Also removes the store. */
void abba_layouts_free(abba_layouts *layouts);

/* Changes the environment of the build command so that its links are recorded. */
char **abba_layouts_environment(const abba_layouts *layouts, char **environment);

/* Puts the files back as they were built, and notes from now on which are opened. */
void abba_layouts_watch(abba_layouts *layouts);

/* Ends the watch and updates `opened`, which keeps its earlier files if `adds`. Where nothing has run to show them, all
 * count as opened. */
void abba_layouts_end_watch(abba_layouts *layouts, bool has_run, bool adds);

/* Puts each file that has the layout in place. One with fewer variants starts over with its first. Returns a file that
 * something else has replaced, or NULL. */
const abba_linked_file *abba_layouts_place(abba_layouts *layouts, abba_placement placement);

/* The file's path within the build. */
const char *abba_layouts_name_of(const abba_layouts *layouts, const abba_linked_file *file);

#endif
