/* The layouts of a case. Its sides all sweep through the same number, or all stay as they were built. */
#ifndef ABBA_LAYOUT_CHOICE_H
#define ABBA_LAYOUT_CHOICE_H

#include "measure/layouts/layouts.h"
#include "measure/layouts/variants.h"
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
} abba_layout_choice;

/* Call before the warm-up. */
void abba_watch_sides(const abba_layout_choice *choice);

/* Call after it. The first call links what the case opens again, and gives the case its sweeps or a note on why not. */
void abba_choose_layouts(abba_layout_choice *choice, bool has_warmed_up);

/* All of the costs that the case's builds and files show. */
abba_link_costs abba_costs_of_variant(const abba_layout_choice *choice);

/* Links the variants up to this one that the case's files lack. False if a link has failed, after which no more are
 * tried. */
bool abba_link_variant(abba_layout_choice *choice, size_t variant);

/* Call before each block. */
void abba_place_sides(const abba_layout_choice *choice, abba_placement placement);

#endif
