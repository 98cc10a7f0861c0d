/* Links and places the files that the sweeps of a case run. */
#ifndef ABBA_LAYOUT_SWEEP_H
#define ABBA_LAYOUT_SWEEP_H

#include "measure/layouts/choice.h"
#include "measure/layouts/variants.h"

/* All of the costs that the case's builds and files show. */
abba_link_costs abba_costs_of_variant(const abba_layout_choice *choice);

/* Links the variants up to this one that the case's files lack. False if a link has failed, after which no more are
 * tried. */
bool abba_link_variant(abba_layout_choice *choice, size_t variant);

/* `wanted` has a variant for each side. Links them and gives them to the sides, or gives all the first if that fails.
 */
void abba_take_variants(abba_layout_choice *choice, const size_t *wanted);

/* 0 until a sweep has taken others. */
size_t abba_variant_of_side(const abba_layout_choice *choice, size_t side);

/* Call before each block. */
void abba_place_sides(const abba_layout_choice *choice, size_t layout);

#endif
