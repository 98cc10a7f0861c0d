/* The layouts of a case. Its sides all sweep through the same number, or all stay as they were built. */
#ifndef ABBA_LAYOUT_CHOICE_H
#define ABBA_LAYOUT_CHOICE_H

#include "measure/layouts/layouts.h"
#include "measure/observer.h"
#include "record/record.h"

typedef struct {
    GPtrArray *sides; /* the abba_layouts of each; sides may share one */
    abba_case *the_case;
    abba_layout_spec spec;
    bool shares_programs; /* it runs what the earlier cases ran, so its own warm-up need not show that again */
    const abba_observer *observer;
    bool is_made;
    bool has_failed_variant;
    size_t *variants; /* of each side in this sweep; NULL before the first */
} abba_layout_choice;

void abba_layout_choice_clear(abba_layout_choice *choice);

/* Call before the warm-up. */
void abba_watch_sides(const abba_layout_choice *choice);

/* Call after it. The first call links what the case opens again, and gives the case its sweeps or a note on why not. */
void abba_choose_layouts(abba_layout_choice *choice, bool has_warmed_up);

/* Notes on the case why a side's file cannot be varied. */
void abba_note_obstacle(abba_case *the_case, size_t side, const abba_layouts *layouts, const abba_linked_file *file);

void abba_tell_of_linking(const abba_layout_choice *choice, size_t side, bool is_first);

#endif
