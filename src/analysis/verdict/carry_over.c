#include "analysis/verdict/carry_over.h"

#include "analysis/layout_table.h"
#include "analysis/verdict/verdict.h"

#include <math.h>

enum { BASELINE_AFTER_CANDIDATE, BASELINE_OTHERWISE, CANDIDATE_AFTER_BASELINE, CANDIDATE_OTHERWISE, CELLS };

/* A gap that is small beside the change itself is not worth twice the time. */
static const double NOTABLE_PART_OF_CHANGE = 0.25;

/* A gap of this size, about 30 %, is worth a few more blocks even if chance could explain it. */
static const double SUSPICIOUS_GAP = 0.25;

/* The logarithms of one side's values under one kind of predecessor. */
typedef struct {
    double median;
    double doubt;   /* half the width of the median's interval, or of the range if the values are too few for one */
    bool is_scarce; /* they are */
    size_t count;
} cell;

static size_t position_in(const abba_entry *entry, size_t block) {
    return abba_position_at(&entry->side->positions, block);
}

/* The logarithm of each of a side's values, under its kind of predecessor. The other kind has NaN there, and so have
 * both where the predecessor is unknown. */
typedef struct {
    double *after_other, *otherwise;
    size_t count;
} history;

static void clear_history(history *runs) {
    g_free(runs->after_other);
    g_free(runs->otherwise);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(history, clear_history)

static history history_of(const abba_entry *entry, const abba_entry *other, bool cycles_are_apart) {
    size_t sides = entry->the_case->sides->len;
    size_t turn = abba_design_round_up(&entry->the_case->design, sides);
    history runs = {g_new(double, entry->count + 1), g_new(double, entry->count + 1), entry->count};
    for (size_t block = 0; block < entry->count; block++) {
        runs.after_other[block] = runs.otherwise[block] = NAN;
        size_t position = position_in(entry, block);
        bool starts_afresh = position == 0 && (block == 0 || (cycles_are_apart && block % turn == 0));
        if (starts_afresh || !(entry->values[block] > 0))
            continue;
        bool follows_other =
            position ? position_in(other, block) == position - 1 : position_in(other, block - 1) == sides - 1;
        (follows_other ? runs.after_other : runs.otherwise)[block] = log(entry->values[block]);
    }
    return runs;
}

static double median_in_layout(const double *values, size_t count, const guint8 *layout_of_block, size_t layout) {
    g_autofree double *members = g_new(double, count + 1);
    size_t found = 0;
    for (size_t block = 0; block < count; block++)
        if (layout_of_block[block] == layout && !isnan(values[block]))
            members[found++] = values[block];
    double median = NAN;
    return abba_quantile(members, found, 0.5, &median) == ABBA_OK ? median : NAN;
}

/* The luck of the layouts would pass for noise, and hide a gap. So each layout is moved to their common level, which is
 * taken halfway between the two kinds of predecessor. A layout that has not yet met both has no say. */
static void level_layouts(const history *runs, const abba_row *row, const abba_entry *entry) {
    if (abba_row_layouts(row) == 1)
        return;
    size_t leading_piece = abba_leading_piece(row);
    g_autofree guint8 *of_block = g_new(guint8, runs->count + 1);
    for (size_t block = 0; block < runs->count; block++)
        of_block[block] = (guint8)abba_layout_of_value(entry, block, leading_piece);
    double levels[ABBA_MAX_LAYOUTS + 1] = {0};
    double sum = 0;
    double known = 0;
    for (size_t layout = 1; layout <= abba_row_layouts(row); layout++) {
        levels[layout] = (median_in_layout(runs->after_other, runs->count, of_block, layout) +
                          median_in_layout(runs->otherwise, runs->count, of_block, layout)) /
                         2;
        sum += isnan(levels[layout]) ? 0 : levels[layout];
        known += !isnan(levels[layout]);
    }
    for (size_t block = 0; block < runs->count; block++) {
        double shift = sum / known - levels[of_block[block]];
        runs->after_other[block] += shift;
        runs->otherwise[block] += shift;
    }
}

static cell cell_of(const double *by_block, size_t blocks) {
    g_autofree double *logarithms = g_new(double, blocks + 1);
    cell result = {.median = NAN};
    for (size_t block = 0; block < blocks; block++)
        if (!isnan(by_block[block]))
            logarithms[result.count++] = by_block[block];
    if (!result.count)
        return result;
    abba_summary summary;
    abba_require(abba_summarize(logarithms, result.count, &summary));
    abba_interval interval = {summary.min, summary.max};
    result.is_scarce = abba_median_interval(logarithms, result.count, 95, &interval) != ABBA_OK;
    result.median = summary.median;
    result.doubt = fmax(interval.high - summary.median, summary.median - interval.low);
    return result;
}

/* How far chance could set the two stories apart. A few values can lie close together by luck, so a scarce cell also
 * gets twice the doubt of the most doubtful one. */
static double doubt_of(const cell *cells) {
    double widest = 0;
    double doubt = 0;
    for (size_t i = 0; i < CELLS; i++)
        widest = fmax(widest, cells[i].doubt);
    for (size_t i = 0; i < CELLS; i++)
        doubt += cells[i].count > 1 ? cells[i].doubt + (cells[i].is_scarce ? 2 * widest : 0) : INFINITY;
    return doubt;
}

abba_carry_over abba_find_carry_over(const abba_row *row, bool cycles_are_apart) {
    if (!abba_row_is_measured(row) || row->judgement.verdict == ABBA_VERDICT_INVALID)
        return ABBA_CARRY_OVER_UNSEEN;
    g_auto(history) baseline = history_of(&row->baseline, &row->candidate, cycles_are_apart);
    g_auto(history) candidate = history_of(&row->candidate, &row->baseline, cycles_are_apart);
    level_layouts(&baseline, row, &row->baseline);
    level_layouts(&candidate, row, &row->candidate);
    const cell cells[CELLS] = {
        cell_of(baseline.after_other, baseline.count), cell_of(baseline.otherwise, baseline.count),
        cell_of(candidate.after_other, candidate.count), cell_of(candidate.otherwise, candidate.count)};
    double mingled = cells[CANDIDATE_AFTER_BASELINE].median - cells[BASELINE_AFTER_CANDIDATE].median;
    double apart = cells[CANDIDATE_OTHERWISE].median - cells[BASELINE_OTHERWISE].median;
    double threshold = log1p(row->rule.threshold_pct / 100);
    double notable = fmax(threshold, NOTABLE_PART_OF_CHANGE * fabs(mingled));
    double gap = fabs(apart - mingled);
    double doubt = doubt_of(cells);
    if (gap >= notable + doubt)
        return ABBA_CARRY_OVER_FOUND;
    /* Two sides soon meet in every way, so an accusation can wait until they have. Zeros never fill a cell. */
    bool is_slower = row->judgement.verdict == ABBA_VERDICT_SLOWER;
    bool can_wait = row->baseline.the_case->sides->len == 2 && row->change_pct > -100;
    bool has_waited = row->baseline.count >= ABBA_PASSING_PAIRS;
    if (is_slower && can_wait && (isnan(gap) || (has_waited && isinf(doubt))))
        return ABBA_CARRY_OVER_POSSIBLE;
    bool denies_slower = is_slower && abba_row_worsening(row, apart) < threshold;
    bool is_suspicious = gap >= notable && (denies_slower || gap >= SUSPICIOUS_GAP);
    return is_suspicious && !has_waited ? ABBA_CARRY_OVER_POSSIBLE : ABBA_CARRY_OVER_UNSEEN;
}
