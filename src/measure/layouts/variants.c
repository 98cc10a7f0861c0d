#include "measure/layouts/variants.h"

#include <math.h>

/* Links may take this part of the time of building or of measuring, whichever is longer, or else one second. */
static const double LINKING_PART = 0.25;
static const double FREE_LINKING_SECONDS = 1;

enum { MOST_STORED_BYTES = 1 << 30 };

bool abba_sets_are_possible(size_t sets, const abba_link_costs *costs) {
    size_t count = sets * ABBA_VARIANTS_IN_SET;
    bool has_room = count <= ABBA_MAX_VARIANTS && count * costs->variant_bytes <= MOST_STORED_BYTES;
    return count <= costs->linked || (costs->can_link && has_room);
}

static bool affords_another(const abba_variants *variants, const abba_link_costs *costs) {
    size_t count = (variants->sets + 1) * ABBA_VARIANTS_IN_SET;
    if (count <= costs->linked)
        return true;
    /* Without the first set, each case might have to be measured twice. So each brings a free second for that one. */
    double free_seconds = FREE_LINKING_SECONDS * (double)(variants->sets ? 1 : costs->cases);
    double allowed = fmax(free_seconds, LINKING_PART * fmax(costs->build_seconds, costs->measuring_seconds));
    double needed = (double)(count - costs->linked) * costs->variant_seconds;
    return abba_sets_are_possible(variants->sets + 1, costs) && variants->link_seconds + needed <= allowed;
}

static size_t choose_set(abba_variants *variants, const abba_link_costs *costs) {
    if (affords_another(variants, costs))
        return ++variants->sets;
    return variants->sets ? 1 + variants->reuses++ % variants->sets : 0;
}

size_t abba_set_of_round(abba_variants *variants, size_t round, const abba_link_costs *costs) {
    if (!variants->of_round)
        variants->of_round = g_byte_array_new();
    if (round == variants->of_round->len)
        g_byte_array_append(variants->of_round, &(guint8){(guint8)choose_set(variants, costs)}, 1);
    return variants->of_round->data[round];
}

void abba_variants_restart(abba_variants *variants) {
    g_clear_pointer(&variants->of_round, g_byte_array_unref);
    variants->sets = variants->reuses = 0;
}
