/* A sweep runs each side once in each of its layouts. The luck of the layouts cancels only in the mean over a whole
 * sweep, so that mean is what counts once. */
#include "analysis/verdict/verdict.h"

#include <math.h>

/* One side's scatter counts as another kind than the other's once it is this many times as large. */
static const double UNLIKE_SCATTER = 2;

void abba_row_keep_whole_sweeps(abba_row *row) {
    size_t layouts = abba_row_layouts(row);
    if (row->raw.baseline.count < layouts)
        return;
    abba_values *sides[] = {&row->raw.baseline, &row->raw.candidate};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        sides[i]->groups = sides[i]->count / layouts;
        sides[i]->count = sides[i]->groups * layouts;
    }
}

static double quantile_of(const double *values, size_t count, double share) {
    double result = NAN;
    abba_require(abba_quantile(values, count, share, &result));
    return result;
}

/* The upper quartile of the steps from one run to the next in the same layout, as a logarithm. Unlike a median
 * deviation, it shows a second speed that only a fifth of the runs have. */
static double scatter_of(const abba_layout_table *table) {
    g_autofree double *steps = g_new(double, table->layouts * table->sweeps);
    size_t count = 0;
    for (size_t layout = 0; layout < table->layouts; layout++) {
        const double *values = abba_layout_values(table, layout);
        for (size_t sweep = 1; sweep < table->sweeps; sweep++)
            if (values[sweep] > 0 && values[sweep - 1] > 0)
                steps[count++] = fabs(log(values[sweep] / values[sweep - 1]));
    }
    return count ? quantile_of(steps, count, 0.75) : 0;
}

/* Each layout's own interval, weighted by the baseline's time in it. NaN if they have too few pairs. */
static abba_interval interval_by_layout(const abba_row *row, const abba_layout_table *baseline,
                                        const abba_layout_table *candidate) {
    abba_interval sum = {0, 0};
    double weights = 0;
    for (size_t layout = 0; layout < baseline->layouts; layout++) {
        const double *before = abba_layout_values(baseline, layout);
        abba_evidence evidence = {
            .values = {before, baseline->sweeps, abba_layout_values(candidate, layout), candidate->sweeps},
            .paired = true,
            .look_early = abba_row_looks_early(row)};
        abba_finding finding;
        abba_require(abba_judge(&evidence, &row->rule, &finding));
        double weight = quantile_of(before, baseline->sweeps, 0.5);
        sum.low += weight * finding.judgement.interval_pct.low;
        sum.high += weight * finding.judgement.interval_pct.high;
        weights += weight;
    }
    return (abba_interval){sum.low / weights, sum.high / weights};
}

static void widen(abba_row *row, abba_interval other) {
    abba_interval *interval = &row->judgement.interval_pct;
    *interval = (abba_interval){fmin(interval->low, other.low), fmax(interval->high, other.high)};
    row->judgement.verdict = abba_weigh_means(abba_row_interval_verdict(row), row->means);
}

void abba_row_allow_for_two_speeds(abba_row *row) {
    if (!abba_verdict_passes(row->judgement.verdict))
        return;
    g_auto(abba_layout_table) baseline = abba_layout_table_of(row, &row->baseline);
    g_auto(abba_layout_table) candidate = abba_layout_table_of(row, &row->candidate);
    double before = scatter_of(&baseline);
    double after = scatter_of(&candidate);
    bool is_large = fmax(before, after) > log1p(row->rule.threshold_pct / 100);
    if (is_large && fmax(before, after) > UNLIKE_SCATTER * fmin(before, after))
        widen(row, interval_by_layout(row, &baseline, &candidate));
}

static double total_in(const abba_layout_table *table, size_t layout) {
    double total = 0;
    for (size_t sweep = 0; sweep < table->sweeps; sweep++)
        total += abba_layout_values(table, layout)[sweep];
    return total;
}

bool abba_row_changes_in_some_layouts_only(const abba_row *row) {
    abba_verdict verdict = row->judgement.verdict;
    if (verdict != ABBA_VERDICT_FASTER && verdict != ABBA_VERDICT_SLOWER)
        return false;
    g_auto(abba_layout_table) baseline = abba_layout_table_of(row, &row->baseline);
    g_auto(abba_layout_table) candidate = abba_layout_table_of(row, &row->candidate);
    for (size_t layout = 0; layout < baseline.layouts; layout++) {
        double change = abba_percent_change(total_in(&baseline, layout), total_in(&candidate, layout));
        double worsening = abba_row_worsening(row, change);
        if ((verdict == ABBA_VERDICT_SLOWER ? worsening : -worsening) < row->rule.threshold_pct)
            return true;
    }
    return false;
}

void abba_row_span_sweeps(abba_row *row) {
    for (size_t sweep = 0; sweep < row->counted.baseline.count; sweep++) {
        double change = abba_percent_change(row->counted.baseline.values[sweep], row->counted.candidate.values[sweep]);
        widen(row, (abba_interval){change, change});
    }
}
