#include "measure/suite/long_check.h"

#include "analysis/matching/matching.h"
#include "analysis/verdict/verdict.h"
#include "base/number.h"

#include <math.h>

/* The long launches that each side gets before they are said to disagree. */
enum { MOST_LONG_LAUNCHES = 4 };

/* A gain may shrink to this part of itself in a long launch. */
static const double LASTING_PART_OF_GAIN = 0.75;

/* Short launches that are this many times slower than a long one have measured little but warming up. */
static const double COLD_FACTOR = 3;

/* One side's values of one metric, in ascending order. They are costs: a rate is inverted, so that more is worse. */
typedef struct {
    size_t side, layout, leading_piece;
    size_t variants; /* that the side has run in */
    GArray *of[ABBA_LAUNCH_LENGTHS];
} side_costs;

static void clear_costs(side_costs *costs) {
    for (size_t length = 0; length < ABBA_LAUNCH_LENGTHS; length++)
        g_array_unref(costs->of[length]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(side_costs, clear_costs)

static double cost_of(const abba_row *row, double value) {
    return row->metric.higher_is_better ? 1 / value : value;
}

static side_costs costs_of(const abba_row *row, const abba_entry *entry, const abba_metrics *metrics,
                           const abba_launch_means *sides, size_t layout) {
    guint side = 0;
    g_ptr_array_find(entry->the_case->sides, entry->side, &side);
    size_t metric = 0;
    while (!g_str_equal(metrics->at[metric].name, entry->sample->metric.name))
        metric++;
    side_costs costs = {.side = side, .layout = layout, .leading_piece = abba_leading_piece(row), .variants = 1};
    for (size_t length = 0; length < ABBA_LAUNCH_LENGTHS; length++) {
        const GArray *means = sides[side].means[length];
        costs.of[length] = g_array_new(FALSE, FALSE, sizeof(double));
        for (size_t i = 0; i < means->len; i++) {
            const abba_launch_mean *launch = &g_array_index(means, abba_launch_mean, i);
            costs.variants = MAX(costs.variants, launch->placement.variant + 1);
            if (abba_like_layout(launch->placement, costs.leading_piece) != layout)
                continue;
            double cost = cost_of(row, launch->means[metric]);
            g_array_append_val(costs.of[length], cost);
        }
        g_array_sort(costs.of[length], abba_ascending);
    }
    return costs;
}

static double at_share(const GArray *costs, double share) {
    return g_array_index(costs, double, (size_t)lround(share * (costs->len - 1)));
}

static double best(const GArray *costs) {
    return costs->len ? at_share(costs, 0) : INFINITY;
}

/* A long launch averages over a machine's hiccups as the mean of short ones does. The worst tenth is capped, so that
 * one great hiccup of the baseline's cannot excuse the candidate. */
static double capped_mean(const GArray *costs) {
    double cap = at_share(costs, 0.9);
    double sum = 0;
    for (size_t i = 0; i < costs->len; i++)
        sum += fmin(g_array_index(costs, double, i), cap);
    return sum / costs->len;
}

static double measured_factor(const abba_row *row) {
    return isnan(row->change_pct) ? 1 : cost_of(row, 1 + row->change_pct / 100);
}

/* The factor between the sides' costs in one layout, over that in all layouts. */
static double luck_of_layout(const abba_row *row, size_t layout) {
    if (!layout)
        return 1;
    g_auto(abba_layout_table) baseline = abba_layout_table_of(row, &row->baseline);
    g_auto(abba_layout_table) candidate = abba_layout_table_of(row, &row->candidate);
    const double *before = abba_layout_values(&baseline, layout - 1);
    const double *after = abba_layout_values(&candidate, layout - 1);
    g_autofree double *factors = g_new(double, baseline.sweeps + 1);
    for (size_t sweep = 0; sweep < baseline.sweeps; sweep++)
        factors[sweep] = cost_of(row, after[sweep] / before[sweep]) / measured_factor(row);
    double median = 1;
    return abba_quantile(factors, baseline.sweeps, 0.5, &median) == ABBA_OK ? median : 1;
}

/* Luck can fade in a long launch, as the processor learns the code, and would then look like a change. So the check
 * takes the layout that favours a side least. The first one that is fair enough will do, so that cases agree on it. */
static size_t layout_to_check(const abba_row *row) {
    size_t layouts = abba_row_layouts(row);
    if (layouts == 1)
        return 0;
    double fair_enough = log1p(row->rule.threshold_pct / 200);
    size_t fairest = 1;
    double least_luck = INFINITY;
    for (size_t layout = 1; layout <= layouts && least_luck > fair_enough; layout++) {
        double luck = fabs(log(luck_of_layout(row, layout)));
        if (luck < least_luck) {
            fairest = layout;
            least_luck = luck;
        }
    }
    return fairest;
}

/* How much more than the baseline the candidate may cost: the change that was measured, the threshold, and the luck of
 * a launch. That luck is taken from the quick half of the launches, which other programs do not disturb. */
static double allowed_factor(const abba_row *row, const side_costs *baseline) {
    double measured = measured_factor(row);
    double expected = measured < 1 ? 1 - LASTING_PART_OF_GAIN * (1 - measured) : measured;
    expected *= luck_of_layout(row, baseline->layout);
    const GArray *short_costs = baseline->of[ABBA_LAUNCH_SHORT];
    double luck = at_share(short_costs, 0.5) / at_share(short_costs, 0.1);
    return expected * (1 + row->rule.threshold_pct / 100) * (isfinite(luck) ? luck : 1);
}

static bool speeds_up(const abba_row *row, const side_costs *costs) {
    double later = fmin(best(costs->of[ABBA_LAUNCH_MEDIUM]), best(costs->of[ABBA_LAUNCH_LONG]));
    return later * (1 + row->rule.threshold_pct / 100) < best(costs->of[ABBA_LAUNCH_SHORT]);
}

/* What the baseline costs in a long launch. One slow launch may be noise, so it takes two to raise the figure. */
static double long_cost(const abba_row *row, const side_costs *baseline) {
    const GArray *long_costs = baseline->of[ABBA_LAUNCH_LONG];
    double seen = long_costs->len == MOST_LONG_LAUNCHES ? at_share(long_costs, 0.5) : best(long_costs);
    if (speeds_up(row, baseline))
        return seen;
    double expected = capped_mean(baseline->of[ABBA_LAUNCH_SHORT]);
    return long_costs->len > 1 ? fmax(expected, seen) : expected;
}

/* Each further launch takes another variant, so that no one file's luck decides. */
static abba_check_step launch_of(const side_costs *costs, abba_launch_length length) {
    size_t variant = costs->of[length]->len % costs->variants;
    size_t layout = abba_like_layout((abba_placement){costs->layout, variant}, costs->leading_piece);
    return (abba_check_step){.state = ABBA_CHECK_NEEDS_LAUNCH,
                             .side = costs->side,
                             .placement = {layout, variant},
                             .length = length,
                             .number = costs->of[length]->len};
}

static abba_check_step check_row(const abba_row *row, const abba_metrics *metrics, const abba_launch_means *sides) {
    size_t layout = layout_to_check(row);
    g_auto(side_costs) baseline = costs_of(row, &row->baseline, metrics, sides, layout);
    g_auto(side_costs) candidate = costs_of(row, &row->candidate, metrics, sides, layout);
    size_t baseline_launches = baseline.of[ABBA_LAUNCH_LONG]->len;
    size_t candidate_launches = candidate.of[ABBA_LAUNCH_LONG]->len;
    if (!candidate_launches)
        return launch_of(&candidate, ABBA_LAUNCH_LONG);
    if (!baseline.of[ABBA_LAUNCH_MEDIUM]->len && !baseline_launches)
        return launch_of(&baseline, ABBA_LAUNCH_MEDIUM);
    if (speeds_up(row, &baseline) && !baseline_launches)
        return launch_of(&baseline, ABBA_LAUNCH_LONG);

    double cost = best(candidate.of[ABBA_LAUNCH_LONG]);
    if (row->candidate.sample->standing.is_main && cost * COLD_FACTOR < best(candidate.of[ABBA_LAUNCH_SHORT]))
        return (abba_check_step){.state = ABBA_CHECK_DISAGREES};
    if (cost <= long_cost(row, &baseline) * allowed_factor(row, &baseline))
        return (abba_check_step){.state = ABBA_CHECK_AGREES};
    if (candidate_launches > 1 && baseline_launches < candidate_launches)
        return launch_of(&baseline, ABBA_LAUNCH_LONG);
    if (candidate_launches < MOST_LONG_LAUNCHES)
        return launch_of(&candidate, ABBA_LAUNCH_LONG);
    return (abba_check_step){.state = ABBA_CHECK_DISAGREES};
}

/* An unsettled row gets through a gate too. It is spared only where the user has limited the measuring. */
static bool needs_check(const abba_row *row, const abba_stopping *stopping) {
    bool is_limited = stopping->fixed_blocks || stopping->max_blocks || stopping->max_seconds > 0;
    return abba_verdict_passes(row->judgement.verdict) ||
           (row->judgement.verdict == ABBA_VERDICT_UNSETTLED && !is_limited);
}

abba_check_step abba_check_by_long_launches(const abba_run *run, const abba_case *the_case, const abba_metrics *metrics,
                                            const abba_launch_means *sides) {
    g_auto(abba_matches) matches = abba_matches_new();
    abba_input input = {.run = run, .label = ""};
    abba_match_measured_case(&matches, &input, the_case);
    abba_check_step step = {.state = ABBA_CHECK_AGREES};
    for (size_t i = 0; i < matches.rows->len && the_case->blocks && step.state == ABBA_CHECK_AGREES; i++) {
        abba_row *row = &g_array_index(matches.rows, abba_row, i);
        abba_row_judge(row);
        if (needs_check(row, &run->protocol.stopping))
            step = check_row(row, metrics, sides);
    }
    return step;
}
