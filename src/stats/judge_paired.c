/* Paired values: an interval for the median change, or a second one where that is narrower. The second is
 * by balance for averages, and otherwise by order. */
#include "balance_interval.h"
#include "boundary.h"
#include "decision.h"
#include "judge.h"
#include "level.h"
#include "median_interval.h"
#include "order.h"
#include "order_interval.h"
#include "quantile.h"

#include <stdlib.h>

/* The part of the error that goes to the second interval. Few runs need it, and all pay for it. */
static const double SECOND_SHARE = 0.2;

/* The reach of the balance, in thresholds. Changes that scatter much less settle at once by counting, and those that
 * scatter much more hardly settle at all. */
static const double REACH_IN_THRESHOLDS = 1.5;

static double width_of(abba_interval interval) {
    return interval.low == interval.high ? 0 : interval.high - interval.low;
}

static size_t plain_rank(size_t n, double tail, bool could_stop_early, bool look_early) {
    return could_stop_early ? abba_boundary_rank(n, tail, look_early) : abba_median_rank(n, tail, false);
}

static abba_status bound_plainly(const double *changes, size_t n, size_t rank, const abba_rule *rule,
                                 abba_finding *finding) {
    abba_judgement *judgement = &finding->judgement;
    abba_interval *interval = &judgement->interval_pct;
    double middle[2];
    size_t outside = rank ? rank - 1 : 0;
    abba_span spans[] = {
        {outside, 1, &interval->low}, {(n - 1) / 2, 2 - n % 2, middle}, {n - 1 - outside, 1, &interval->high}};
    abba_status status = abba_select(changes, n, spans, 3);
    if (status != ABBA_OK)
        return status;
    finding->estimate_pct = n % 2 ? middle[0] : abba_interpolate(middle[0], middle[1], 0.5);
    if (rank)
        judgement->method = rule->could_stop_early ? ABBA_METHOD_SEQUENCE : ABBA_METHOD_ORDER_STATISTICS;
    /* The interval holds the decision's own estimate, so that the two never contradict each other. */
    double decided = judgement->comparison.relative_delta_pct;
    if (judgement->comparison.median_baseline != 0) {
        interval->low = decided < interval->low ? decided : interval->low;
        interval->high = decided > interval->high ? decided : interval->high;
    }
    return ABBA_OK;
}

/* Writes the changes of the pairs that the candidate led from the front, and the others from the back. */
static abba_halves split_changes(const abba_evidence *evidence, double *changes) {
    const abba_two_samples *values = &evidence->values;
    size_t n = values->baseline_count;
    size_t led = 0;
    for (size_t i = 0; i < n; i++) {
        bool candidate_led = evidence->candidate_first && evidence->candidate_first[i];
        changes[candidate_led ? led : n - 1 - (i - led)] = abba_change(values->baseline[i], values->candidate[i]);
        led += candidate_led;
    }
    return (abba_halves){{changes, changes + led}, {led, n - led}};
}

/* The plain interval's tail. A run that may go on must keep the second one's share for later. One of fixed length need
 * not, if it cannot use it. */
static double plain_tail(const abba_rule *rule, bool has_second_interval) {
    bool shares = has_second_interval || rule->could_stop_early;
    return abba_level_tail(rule->confidence_pct) * (shares ? 1 - SECOND_SHARE : 1);
}

static void take_if_narrower(abba_interval interval, abba_method method, double estimate, abba_finding *finding) {
    if (!(width_of(interval) < width_of(finding->judgement.interval_pct)))
        return;
    finding->judgement.interval_pct = interval;
    finding->judgement.method = method;
    finding->estimate_pct = estimate;
}

static abba_status bound_single_runs(const abba_evidence *evidence, const abba_halves *halves, const abba_rule *rule,
                                     abba_finding *finding) {
    size_t n = evidence->values.baseline_count;
    abba_interval by_order;
    double estimate;
    double error = 2 * abba_level_tail(rule->confidence_pct) * SECOND_SHARE;
    abba_status status = abba_order_interval(halves, error, &by_order, &estimate);
    if (status == ABBA_ERROR_NO_MEMORY)
        return status;
    bool has_order_interval = status == ABBA_OK;
    size_t rank = plain_rank(n, plain_tail(rule, has_order_interval), rule->could_stop_early, evidence->look_early);
    status = bound_plainly(halves->changes[0], n, rank, rule, finding);
    abba_method method = rule->could_stop_early ? ABBA_METHOD_SEQUENCE_BY_ORDER : ABBA_METHOD_ORDER_STATISTICS_BY_ORDER;
    if (has_order_interval)
        take_if_narrower(by_order, method, estimate, finding);
    return status;
}

static abba_status bound_averages(const abba_evidence *evidence, const double *changes, const abba_rule *rule,
                                  abba_finding *finding) {
    size_t n = evidence->values.baseline_count;
    double tail = abba_level_tail(rule->confidence_pct) * SECOND_SHARE;
    double reach = REACH_IN_THRESHOLDS * rule->threshold_pct;
    bool has_balance = isnormal(reach) && abba_balance_has_enough(n, tail);
    size_t rank = plain_rank(n, plain_tail(rule, has_balance), rule->could_stop_early, evidence->look_early);
    abba_status status = bound_plainly(changes, n, rank, rule, finding);
    /* The balance point is within reach of the median, so an end beyond this cannot belong to a narrower interval. */
    double furthest = reach + width_of(finding->judgement.interval_pct);
    if (status != ABBA_OK || !has_balance || !isfinite(finding->estimate_pct + furthest))
        return status;
    abba_balance balance = {changes, n, finding->estimate_pct, reach};
    take_if_narrower(abba_balance_interval(&balance, tail, furthest), ABBA_METHOD_BALANCE, abba_balance_point(&balance),
                     finding);
    return ABBA_OK;
}

abba_status abba_bound_paired(const abba_evidence *evidence, const abba_rule *rule, abba_finding *finding) {
    double *changes = abba_allocate(evidence->values.baseline_count, sizeof *changes);
    if (!changes)
        return ABBA_ERROR_NO_MEMORY;
    abba_halves halves = split_changes(evidence, changes);
    abba_status status = evidence->are_averages ? bound_averages(evidence, changes, rule, finding)
                                                : bound_single_runs(evidence, &halves, rule, finding);
    free(changes);
    return status;
}

size_t abba_pairs_needed(const abba_rule *rule) {
    if (!abba_is_level(rule->confidence_pct))
        return 0;
    double tail = plain_tail(rule, false);
    size_t n = 1;
    while (plain_rank(n, tail, rule->could_stop_early, false) == 0)
        n++;
    return n;
}
