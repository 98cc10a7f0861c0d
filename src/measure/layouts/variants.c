#include "measure/layouts/variants.h"

#include <math.h>

/* Links may take this part of the time of building or of measuring, whichever is longer, or else one second. */
static const double LINKING_PART = 0.25;
static const double FREE_LINKING_SECONDS = 1;

enum { MOST_STORED_BYTES = 1 << 30 };

static bool affords_another(const abba_variants *variants, const abba_link_costs *costs) {
    if (variants->count < MAX(costs->linked, 1))
        return true;
    double allowed = fmax(FREE_LINKING_SECONDS, LINKING_PART * fmax(costs->build_seconds, costs->measuring_seconds));
    bool has_room =
        variants->count < ABBA_MAX_VARIANTS && (variants->count + 1) * costs->variant_bytes <= MOST_STORED_BYTES;
    return costs->can_link && has_room && variants->link_seconds + costs->variant_seconds <= allowed;
}

size_t abba_variant_of_sweep(abba_variants *variants, size_t sweep, const abba_link_costs *costs) {
    if (!variants->of_sweep)
        variants->of_sweep = g_byte_array_new();
    if (sweep == variants->of_sweep->len) {
        size_t variant = affords_another(variants, costs) ? variants->count++ : variants->reuses++ % variants->count;
        g_byte_array_append(variants->of_sweep, &(guint8){(guint8)variant}, 1);
    }
    return variants->of_sweep->data[sweep];
}

void abba_variants_restart(abba_variants *variants) {
    g_clear_pointer(&variants->of_sweep, g_byte_array_unref);
    variants->count = variants->reuses = 0;
}
