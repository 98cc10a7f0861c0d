/* Short labels for long names, such as whole command lines. */
#ifndef ABBA_LABELS_H
#define ABBA_LABELS_H

#include <glib.h>
#include <stdbool.h>

/* Whether the name is too wide to stand in a sentence. */
bool abba_is_long_name(const char *name);

/* A table from each long one of the distinct `names` to a label that no other name or label equals. The label is the
 * part in which the names differ, or else the program, or else a letter. The table borrows its keys. */
GHashTable *abba_make_labels(const GPtrArray *names);

#endif
