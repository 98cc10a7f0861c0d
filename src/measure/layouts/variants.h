/* Which variants of the layouts a case's sweeps take.
 *
 * One sweep cancels the luck of the offset within a cache line, and a set of four variants cancels more
 * (record/placement.h). A round of four sweeps goes through one set. Sweeps that all used the same files would all
 * agree on the luck that is left, so each round gets a new set for as long as linking is cheap beside the rest of the
 * work. That luck then widens the interval, like any other noise. */
#ifndef ABBA_VARIANTS_H
#define ABBA_VARIANTS_H

#include "record/placement.h"

#include <glib.h>
#include <stdbool.h>

/* All zeros is a start. */
typedef struct {
    GByteArray *of_round; /* cases that share launches must agree, so each choice is kept */
    size_t sets, reuses;
    double link_seconds; /* of all links so far */
} abba_variants;

/* What a further set would have to fit in with. */
typedef struct {
    size_t linked; /* variants that the case's files have already */
    bool can_link;
    size_t cases; /* of the whole run */
    double build_seconds, measuring_seconds;
    double variant_seconds; /* that linking one took last time */
    size_t variant_bytes;
} abba_link_costs;

/* Whether there can be this many sets, however long that takes. */
bool abba_sets_are_possible(size_t sets, const abba_link_costs *costs);

/* The set of a round, counted from 1, or 0 if there is only time for the first variant. Ask for the rounds in their
 * order. */
size_t abba_set_of_round(abba_variants *variants, size_t round, const abba_link_costs *costs);

/* Forgets the choices for a case that is measured apart from the earlier ones. The time spent on links still counts. */
void abba_variants_restart(abba_variants *variants);

#endif
