#include "measure/schedule/rotation.h"

abba_rotation abba_rotation_new(uint64_t seed, const char *name, size_t sides) {
    uint64_t source = seed ^ abba_id_of(name);
    abba_rotation rotation = {.sides = sides, .permutation = g_new0(size_t, sides)};
    rotation.dataset_random = ~abba_random_next(&source);
    rotation.dataset_seed = abba_random_next(&rotation.dataset_random);
    rotation.random = abba_random_next(&source);
    rotation.layout_seed = seed;
    return rotation;
}

void abba_rotation_clear(abba_rotation *rotation) {
    g_free(rotation->permutation);
}

static void shuffle(size_t *order, size_t count, uint64_t *random) {
    for (size_t i = 0; i < count; i++) {
        size_t other = (size_t)(abba_random_next(random) >> 32) % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }
}

/* Dataset 0 serves the exploratory blocks, and all blocks of a case that has only one. */
static size_t dataset_of(const abba_case_design *design, const abba_block *block) {
    if (block->phase == ABBA_PHASE_EXPLORATORY || design->group != ABBA_GROUP_DATASET)
        return 0;
    return 1 + block->number / design->blocks_per_group;
}

static size_t layout_of(const abba_rotation *rotation, const abba_case_design *design, const abba_block *block) {
    if (block->phase == ABBA_PHASE_EXPLORATORY || design->group != ABBA_GROUP_SWEEP)
        return 0;
    size_t layouts = abba_design_layouts(design);
    size_t order[ABBA_MAX_LAYOUTS] = {0};
    uint64_t source = rotation->layout_seed + block->number / layouts;
    uint64_t random = abba_random_next(&source);
    shuffle(order, layouts, &random);
    return 1 + order[block->number % layouts];
}

/* If the sides took the variants in step, a commit that moves the code by a line would meet each line with the next.
 * Three small losses and one large gain are then as likely as not, and the median would call that slower. With an order
 * for each side, every loss is as likely as the gain of that size. Only the first round goes in step, so that a case
 * which settles within it links no more than it runs. */
size_t abba_rotation_variant(const abba_rotation *rotation, size_t sweep, size_t side) {
    size_t round = sweep / ABBA_VARIANTS_IN_SET;
    if (round == 0)
        return sweep;
    size_t order[ABBA_VARIANTS_IN_SET] = {0};
    uint64_t source = ~rotation->layout_seed + round * rotation->sides + side;
    uint64_t random = abba_random_next(&source);
    shuffle(order, ABBA_VARIANTS_IN_SET, &random);
    return order[sweep % ABBA_VARIANTS_IN_SET];
}

abba_turn abba_rotation_advance(abba_rotation *rotation, const abba_case_design *design, abba_block *block) {
    block->layout = layout_of(rotation, design, block);
    block->dataset = dataset_of(design, block);
    if (block->dataset != rotation->dataset)
        rotation->dataset_seed = abba_random_next(&rotation->dataset_random);
    rotation->dataset = block->dataset;
    bool starts_cycle = block->number % rotation->sides == 0;
    if (starts_cycle)
        shuffle(rotation->permutation, rotation->sides, &rotation->random);
    return (abba_turn){
        .block = block, .block_seed = abba_random_next(&rotation->random), .dataset_seed = rotation->dataset_seed};
}
