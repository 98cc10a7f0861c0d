/* The order of the sides in each block of a case, and the block's seeds.
 *
 * A cycle has as many blocks as the case has sides. It starts from a drawn permutation and shifts it by one place in
 * each block, so that every side takes every position once. A sweep takes the layouts in a drawn order, which is the
 * same for all cases, so that one launch can serve several. So is each side's order of the variants in a round. */
#ifndef ABBA_ROTATION_H
#define ABBA_ROTATION_H

#include "measure/schedule/subject.h"

typedef struct {
    size_t sides;
    size_t *permutation; /* of this cycle */
    uint64_t random, dataset_random;
    size_t dataset;
    uint64_t dataset_seed;
    uint64_t layout_seed;
} abba_rotation;

/* The draws depend on the seed and the name alone, not on which other cases run. */
abba_rotation abba_rotation_new(uint64_t seed, const char *name, size_t sides);
void abba_rotation_clear(abba_rotation *rotation);

/* Moves on to a block that has its phase and number, and sets its dataset and its layout. */
abba_turn abba_rotation_advance(abba_rotation *rotation, const abba_case_design *design, abba_block *block);

/* Which variant of its round's set a side takes in a sweep, counted from 0. */
size_t abba_rotation_variant(const abba_rotation *rotation, size_t sweep, size_t side);

/* The side that runs at `position` in the block last advanced to. */
static inline size_t abba_rotation_side(const abba_rotation *rotation, const abba_block *block, size_t position) {
    return rotation->permutation[(position + block->number) % rotation->sides];
}

#endif
