/* Gives a row its verdict, counting once what was measured once. */
#include "analysis/verdict/verdict.h"

#include "base/number.h"

#include <math.h>

static abba_two_samples samples_of(const abba_view *view) {
    return (abba_two_samples){view->baseline.values, view->baseline.count, view->candidate.values,
                              view->candidate.count};
}

/* `evidence` holds what is known besides the view's values. */
static abba_finding judge(abba_row *row, const abba_view *view, abba_evidence evidence) {
    row->rule.confidence_pct = abba_row_confidence_within_reach(row, view);
    evidence.values = samples_of(view);
    evidence.paired = row->paired;
    abba_finding finding;
    abba_require(abba_judge(&evidence, &row->rule, &finding));
    return finding;
}

/* Judges the counted values. `for_means` keeps the slow runs that they may have lost. */
static void judge_counted(abba_row *row, const abba_view *for_means, abba_evidence evidence) {
    evidence.means = samples_of(for_means);
    abba_finding finding = judge(row, &row->counted, evidence);
    row->judgement = finding.judgement;
    row->change_pct = finding.estimate_pct;
    row->means = finding.means;
    row->tail = abba_find_tail(for_means->baseline.values, for_means->baseline.count, for_means->candidate.values,
                               for_means->candidate.count, &row->rule, &row->judgement);
}

static void withdraw_interval(abba_judgement *judgement, abba_verdict verdict) {
    judgement->verdict = verdict;
    judgement->method = ABBA_METHOD_NONE;
    judgement->interval_pct = (abba_interval){NAN, NAN};
}

static void count_each_value(abba_row *row) {
    row->counted = abba_view_borrow(&row->raw);
    g_autofree bool *candidate_first = abba_row_candidate_first(row);
    judge_counted(row, &row->raw,
                  (abba_evidence){.candidate_first = candidate_first, .look_early = abba_row_looks_early(row)});
}

/* False, with the row as it was, if the groups are too few for an interval. */
static bool count_each_group(abba_row *row) {
    abba_row over_groups = *row;
    over_groups.counted = abba_view_of_groups(&row->raw, row->paired);
    g_auto(abba_view) group_means = abba_view_of_group_means(&row->raw);
    judge_counted(&over_groups, &group_means, (abba_evidence){0});
    if (over_groups.judgement.method == ABBA_METHOD_NONE) {
        abba_view_clear(&over_groups.counted);
        return false;
    }
    *row = over_groups;
    return true;
}

/* Beside several launches, the values of a side that has no groups each counted once. None could meet a launch alone.
 */
static void join_loose_values(abba_row *row) {
    if (!row->baseline.sample->groups)
        abba_values_join_groups(&row->raw.baseline);
    if (!row->candidate.sample->groups)
        abba_values_join_groups(&row->raw.candidate);
    row->groups = MIN(row->raw.baseline.groups, row->raw.candidate.groups);
}

/* The groups agree exactly when the hull of their intervals lies in one region. A paired group meets its own
 * counterpart, and an unpaired one meets every group of the other side. The means are those of all values, and must be
 * worse in every meeting to veto. */
static void judge_within_groups(abba_row *row) {
    row->within_groups = true;
    if (!row->paired)
        join_loose_values(row);
    count_each_value(row);
    abba_judgement *whole = &row->judgement;
    if (whole->method == ABBA_METHOD_NONE)
        return;
    for (size_t left = 0; left < row->raw.baseline.groups; left++) {
        size_t end = row->paired ? left + 1 : row->raw.candidate.groups;
        for (size_t right = row->paired ? left : 0; right < end; right++) {
            abba_view meeting = {abba_values_of_group(&row->raw.baseline, left),
                                 abba_values_of_group(&row->raw.candidate, right)};
            abba_finding part = judge(row, &meeting, (abba_evidence){0});
            if (part.judgement.method == ABBA_METHOD_NONE) {
                withdraw_interval(whole, ABBA_VERDICT_UNSETTLED);
                return;
            }
            whole->interval_pct.low = fmin(whole->interval_pct.low, part.judgement.interval_pct.low);
            whole->interval_pct.high = fmax(whole->interval_pct.high, part.judgement.interval_pct.high);
            if (part.means < ABBA_MEANS_LEAN_WORSE)
                row->means = MIN(row->means, ABBA_MEANS_LEAN_WORSE);
        }
    }
    whole->verdict = abba_weigh_means(abba_row_interval_verdict(row), row->means);
}

/* Until the sweeps are enough for an interval, the single pairs lend theirs. It says nothing of a minority of the
 * layouts, so it must also hold every sweep. */
static void count_each_sweep(abba_row *row) {
    row->counted = abba_view_of_group_means(&row->raw);
    judge_counted(row, &row->counted, (abba_evidence){.look_early = abba_row_looks_early(row), .are_averages = true});
    if (row->judgement.method != ABBA_METHOD_NONE) {
        abba_row_allow_for_two_speeds(row);
        return;
    }
    abba_row over_pairs = *row;
    count_each_value(&over_pairs);
    if (over_pairs.judgement.method == ABBA_METHOD_NONE || row->groups < 2)
        return;
    row->judgement.method = over_pairs.judgement.method;
    row->judgement.interval_pct = over_pairs.judgement.interval_pct;
    row->means = over_pairs.means;
    abba_row_span_sweeps(row);
}

/* Inside one run a block without a partner is only voided. Between two runs it shows that they do not belong together.
 */
static bool line_up_pairs(abba_row *row) {
    size_t unmatched = 0;
    row->raw = abba_view_of_pairs(&row->baseline, &row->candidate, &unmatched);
    row->voided += unmatched;
    bool blocks_differ = unmatched && row->baseline.input != row->candidate.input;
    if (!blocks_differ && row->raw.baseline.count == row->raw.candidate.count)
        return true;
    ABBA_ADD_NOTE(&row->notes, blocks_differ ? ABBA_NOTE_BLOCKS_DIFFER : ABBA_NOTE_COUNTS_DIFFER, row->baseline.name,
                  abba_exact((double)row->baseline.count).text, row->candidate.name,
                  abba_exact((double)row->candidate.count).text);
    return false;
}

static void judge_raw_view(abba_row *row) {
    if (!row->groups)
        count_each_value(row);
    else if (abba_row_layouts(row) > 1)
        count_each_sweep(row);
    else if (!count_each_group(row))
        judge_within_groups(row);
}

/* A change is believed only if it would still be one under a threshold that is wider by the allowance. */
static void allow_for_launch_noise(abba_row *row) {
    if (!abba_row_has_launch_noise(row))
        row->launch_noise_pct = 0;
    abba_verdict verdict = row->judgement.verdict;
    if (row->launch_noise_pct == 0 || (verdict != ABBA_VERDICT_FASTER && verdict != ABBA_VERDICT_SLOWER))
        return;
    abba_row wider = *row;
    wider.rule.threshold_pct += row->launch_noise_pct;
    judge_raw_view(&wider);
    abba_view_clear(&wider.counted);
    row->within_launch_noise = wider.judgement.verdict != verdict;
    if (row->within_launch_noise)
        row->judgement.verdict = ABBA_VERDICT_UNSETTLED;
}

static void find_verdict(abba_row *row) {
    abba_row_choose_threshold(row);
    if (!row->paired)
        row->raw = abba_view_of_samples(&row->baseline, &row->candidate);
    else if (!line_up_pairs(row))
        return;
    if (abba_row_layouts(row) > 1)
        abba_row_keep_whole_sweeps(row);
    row->groups = MIN(row->raw.baseline.groups, row->raw.candidate.groups);
    judge_raw_view(row);
    allow_for_launch_noise(row);
    if (abba_verdict_passes(row->judgement.verdict) && !abba_row_has_pairs_to_pass(row))
        row->judgement.verdict = ABBA_VERDICT_UNSETTLED;
    if (row->judgement.verdict == ABBA_VERDICT_INVALID)
        ABBA_ADD_NOTE(&row->notes, ABBA_NOTE_NEGATIVE_VALUES);
    else if (!abba_row_settle_if_exact(row) &&
             (row->baseline.sample->summary_only || row->candidate.sample->summary_only))
        withdraw_interval(&row->judgement, ABBA_VERDICT_UNSETTLED);
}

void abba_row_judge(abba_row *row) {
    abba_comparison *comparison = &row->judgement.comparison;
    *comparison = (abba_comparison){0, NAN, NAN, NAN, NAN, ABBA_DECISION_INVALID, NAN, NAN};
    withdraw_interval(&row->judgement, ABBA_VERDICT_INVALID);
    row->tail = (abba_tail){.mean_change_pct = NAN};
    row->voided = row->baseline.the_case->voided;
    if (!abba_row_find_obstacles(row))
        find_verdict(row);

    bool has_estimate = comparison->decision != ABBA_DECISION_INVALID && comparison->decision != ABBA_DECISION_UNKNOWN;
    if (!has_estimate || comparison->median_baseline == 0)
        row->change_pct = NAN;
    if (!has_estimate)
        comparison->median_delta = comparison->speedup = NAN;
    row->tail.worse = row->tail.worse || abba_row_is_slower_by_slow_runs(row);
}

void abba_row_resample(abba_row *row, size_t resamples) {
    size_t pairs = row->judgement.comparison.pairs;
    if (!pairs || row->judgement.verdict == ABBA_VERDICT_INVALID)
        return;
    /* Two or three sweeps would give a narrow interval that means nothing, so the single pairs lend theirs here too. */
    bool has_few_sweeps = abba_row_layouts(row) > 1 && pairs < abba_pairs_needed(&row->rule);
    const abba_view *view = has_few_sweeps ? &row->raw : &row->counted;
    pairs = view->baseline.count;
    g_autofree double *deltas = abba_view_deltas(view);
    double confidence = row->settings.confidence_pct;
    abba_interval *interval = &row->bootstrap.interval;
    if (resamples == ABBA_RESAMPLES_EXACT)
        abba_require(abba_bootstrap_exact(deltas, pairs, confidence, interval));
    else
        abba_require(abba_bootstrap_interval(deltas, pairs, row->settings.seed, resamples, confidence, interval));
    row->bootstrap.present = true;
    row->bootstrap.resamples = resamples;
}
