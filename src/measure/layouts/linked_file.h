/* A program or shared library in a build's folder, and its layouts. */
#ifndef ABBA_LINKED_FILE_H
#define ABBA_LINKED_FILE_H

#include "measure/layouts/files.h"
#include "measure/layouts/pad.h"
#include "measure/process/launcher.h"
#include "record/note.h"

/* Why a file cannot be varied. */
typedef struct {
    abba_note_kind kind;
    char *detail; /* may be NULL */
} abba_obstacle;

typedef struct {
    GPtrArray *paths;       /* all are hard links to one file */
    char *folder;           /* holds the file as it was built under the name 0, and its layouts under theirs */
    size_t layouts;         /* in each variant; 0 until the first has been made */
    size_t variants;        /* that have been made whole */
    double variant_seconds; /* that the last of them took */
    abba_placement placed;  /* the one that is at `paths` now */
    abba_stamp stamp;       /* of that one */

    bool is_stuck; /* it cannot be varied */
    abba_obstacle obstacle;
} abba_linked_file;

/* Every linked file under `build_folder`, in the order of their paths. Each gets a folder under `store`. */
GPtrArray *abba_find_linked_files(const char *build_folder, const char *store);

/* Makes `count` layouts, unless it has them, from whichever of `links` made the file. False if it is stuck. */
bool abba_vary_file(abba_linked_file *file, const GPtrArray *links, size_t count, abba_launcher *launcher);

/* Makes the next variant of those layouts. If that fails, the file keeps the ones that it has. */
bool abba_add_variant(abba_linked_file *file, const GPtrArray *links, abba_launcher *launcher);

/* A file that something else has replaced is left alone, and is stuck from then on. */
bool abba_place_file(abba_linked_file *file, abba_placement placement);

#endif
