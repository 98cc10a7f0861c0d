/* Which variant of the layouts each sweep takes.
 *
 * One sweep cancels the luck of the offset within a cache line. The place within a page brings a little more, and
 * sweeps that all used the same files would all agree on it. So each sweep gets a new variant, with the same offsets in
 * other places, for as long as linking is cheap beside the rest of the work. That luck then widens the interval, like
 * any other noise. */
#ifndef ABBA_VARIANTS_H
#define ABBA_VARIANTS_H

#include <glib.h>
#include <stdbool.h>

enum { ABBA_MAX_VARIANTS = 16 };

/* All zeros is a start. */
typedef struct {
    GByteArray *of_sweep; /* cases that share launches must agree, so each choice is kept */
    size_t count, reuses;
    double link_seconds; /* of all links so far */
} abba_variants;

/* What a further variant would have to fit in with. */
typedef struct {
    size_t linked; /* variants that the case's files have already */
    bool can_link;
    double build_seconds, measuring_seconds;
    double variant_seconds; /* that linking one took last time */
    size_t variant_bytes;
} abba_link_costs;

/* The variant of a sweep, counted from 0. Ask for the sweeps in their order. */
size_t abba_variant_of_sweep(abba_variants *variants, size_t sweep, const abba_link_costs *costs);

/* Forgets the choices for a case that is measured apart from the earlier ones. The time spent on links still counts. */
void abba_variants_restart(abba_variants *variants);

#endif
