#include "analysis/layout_table.h"

/* The leading piece and the two layouts are picked after seeing the values, which a high level makes up for. */
static const double SPREAD_CONFIDENCE_PCT = 99.95;

static abba_placement placement_in(const abba_entry *entry, size_t block) {
    return (abba_placement){entry->the_case->layouts->data[block], entry->side->variants->data[block]};
}

size_t abba_layout_of_value(const abba_entry *entry, size_t block, size_t leading_piece) {
    return abba_like_layout(placement_in(entry, block), leading_piece);
}

/* For each link, the sum of its shares of its sweeps. A share is free of drift, and no hiccup takes it past 1. */
typedef struct {
    double of[ABBA_MAX_VARIANTS][ABBA_LAYOUTS_IN_VARIANT];
    size_t variants; /* later ones have no shares */
} link_shares;

static link_shares shares_of(const abba_entry *entry) {
    link_shares shares = {0};
    for (size_t end = ABBA_LAYOUTS_IN_VARIANT; end <= entry->count; end += ABBA_LAYOUTS_IN_VARIANT) {
        double total = 0;
        for (size_t block = end - ABBA_LAYOUTS_IN_VARIANT; block < end; block++)
            total += entry->values[block];
        for (size_t block = end - ABBA_LAYOUTS_IN_VARIANT; block < end && total > 0; block++) {
            abba_placement placement = placement_in(entry, block);
            shares.of[placement.variant][placement.layout - 1] += entry->values[block] / total;
            shares.variants = MAX(shares.variants, placement.variant + 1);
        }
    }
    return shares;
}

/* The shares add up to the same for any piece, so their squares grow as its offsets set them apart. */
static double explained_by(const link_shares *shares, size_t piece) {
    double explained = 0;
    for (size_t layout = 1; layout <= ABBA_LAYOUTS_IN_VARIANT; layout++) {
        double share = 0;
        for (size_t variant = 0; variant < shares->variants; variant++)
            share += shares->of[variant][abba_like_layout((abba_placement){layout, variant}, piece) - 1];
        explained += share * share;
    }
    return explained;
}

size_t abba_leading_piece(const abba_row *row) {
    if (abba_row_layouts(row) != ABBA_LAYOUTS_IN_VARIANT)
        return 0;
    link_shares baseline = shares_of(&row->baseline);
    link_shares candidate = shares_of(&row->candidate);
    size_t leading = 0;
    double most = 0;
    for (size_t piece = 0; piece < ABBA_DISTINCT_PIECES; piece++) {
        double explained = explained_by(&baseline, piece) + explained_by(&candidate, piece);
        if (explained > most) {
            leading = piece;
            most = explained;
        }
    }
    return leading;
}

abba_layout_table abba_layout_table_of(const abba_row *row, const abba_entry *entry) {
    size_t layouts = abba_row_layouts(row);
    size_t leading_piece = abba_leading_piece(row);
    abba_layout_table table = {layouts, entry->count / layouts, g_new0(double, entry->count + 1)};
    for (size_t block = 0; block < table.sweeps * layouts; block++) {
        size_t layout = abba_layout_of_value(entry, block, leading_piece) - 1;
        table.values[layout * table.sweeps + block / layouts] = entry->values[block];
    }
    return table;
}

double abba_layout_median(const abba_layout_table *table, size_t layout) {
    double median = NAN;
    return abba_quantile(abba_layout_values(table, layout), table->sweeps, 0.5, &median) == ABBA_OK ? median : NAN;
}

double abba_layout_spread_pct(const abba_layout_table *table) {
    enum { FEWEST_SWEEPS = 3 };
    if (table->sweeps < FEWEST_SWEEPS)
        return 0;
    size_t lowest = 0;
    size_t highest = 0;
    for (size_t layout = 1; layout < table->layouts; layout++) {
        double median = abba_layout_median(table, layout);
        lowest = median < abba_layout_median(table, lowest) ? layout : lowest;
        highest = median > abba_layout_median(table, highest) ? layout : highest;
    }
    /* Comparing inside each sweep keeps drift out. */
    g_autofree double *gaps = g_new(double, table->sweeps);
    for (size_t sweep = 0; sweep < table->sweeps; sweep++)
        gaps[sweep] =
            abba_percent_change(abba_layout_values(table, lowest)[sweep], abba_layout_values(table, highest)[sweep]);
    abba_summary summary;
    if (abba_summarize(gaps, table->sweeps, &summary) != ABBA_OK)
        return 0;
    abba_interval interval;
    if (abba_median_interval(gaps, table->sweeps, SPREAD_CONFIDENCE_PCT, &interval) != ABBA_OK)
        interval.low = summary.min - (summary.max - summary.min);
    return interval.low > 0 ? summary.median : 0;
}
