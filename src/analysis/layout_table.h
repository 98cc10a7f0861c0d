/* One side's values in a row with layouts, sorted by layout, and how far the layouts lie apart.
 *
 * A layout's number does not give a piece of code the same offset in every variant (record/placement.h). So each value
 * goes under the layout of variant 0 that is alike for the leading piece: the one whose offset explains most of the
 * differences within the sweeps. */
#ifndef ABBA_LAYOUT_TABLE_H
#define ABBA_LAYOUT_TABLE_H

#include "analysis/row.h"
#include "record/placement.h"

typedef struct {
    size_t layouts, sweeps; /* only whole sweeps */
    double *values;
} abba_layout_table;

/* The row must have layouts, here and below. */
size_t abba_leading_piece(const abba_row *row);

/* The layout that a block's value goes under, counted from 1. `entry` is the row's baseline or candidate. */
size_t abba_layout_of_value(const abba_entry *entry, size_t block, size_t leading_piece);

abba_layout_table abba_layout_table_of(const abba_row *row, const abba_entry *entry);

/* The value of each sweep in one layout, counted from 0. */
static inline const double *abba_layout_values(const abba_layout_table *table, size_t layout) {
    return table->values + layout * table->sweeps;
}

/* NaN without a whole sweep. */
double abba_layout_median(const abba_layout_table *table, size_t layout);

/* By how many percent the highest layout lies above the lowest. 0 unless that is beyond chance. */
double abba_layout_spread_pct(const abba_layout_table *table);

static inline void abba_layout_table_clear(abba_layout_table *table) {
    g_free(table->values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(abba_layout_table, abba_layout_table_clear)

#endif
