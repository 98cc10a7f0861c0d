/* Repeating a recorded link in another layout. */
#ifndef ABBA_RELINK_H
#define ABBA_RELINK_H

#include "measure/layouts/elf_file.h"
#include "measure/layouts/link.h"
#include "measure/layouts/pad.h"
#include "measure/process/launcher.h"

typedef struct {
    abba_launcher *launcher;
    const abba_link *link;
    const abba_elf *original; /* what the link made in the build */
    abba_placement placement;
    const char *scratch; /* an empty folder for pads and other files */
    const char *output;
} abba_relink;

/* For GNU ld, gold, lld and mold (ld_link.c), and for Go's linker (go_link.c). An error is one line. */
bool abba_relink_with_ld(const abba_relink *relink, GError **error);
bool abba_relink_with_go(const abba_relink *relink, GError **error);

/* The rest serves those two. */

/* The words with each input named as it is to be found today, or NULL with an error. */
char **abba_relink_words(const abba_relink *relink, char *const *words, GError **error);

/* Runs a tool where the link ran, and with its environment. */
bool abba_relink_run(const abba_relink *relink, char **arguments, GError **error);

#endif
