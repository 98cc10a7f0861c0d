#include "analysis/stopping.h"

#include "analysis/matching/matching.h"
#include "analysis/outlook.h"
#include "analysis/ranking.h"
#include "analysis/verdict/carry_over.h"
#include "analysis/verdict/verdict.h"

#include <math.h>

/* A look costs time in proportion to the blocks so far, so looks thin out: one each time they grow by 1/32. */
enum { LOOK_SPACING = 32 };

/* A lone command has no verdict to wait for. */
static const double DESCRIBE_SECONDS = 3;

/* Without --min-runs, only a settled verdict ends a case that has fewer blocks than this. */
enum { USUAL_MIN_BLOCKS = 10 };

/* Ten pairs may pass a slow command, but they miss a slow run in five one time in nine. Sixteen miss it one time in 35,
 * so they are waited for where they come cheap. */
enum { PREFERRED_PAIRS = 16 };
static const double PREFERRED_PAIRS_SECONDS = 10;

/* One disturbed run spoils a whole sweep, so sweeps get this many times as long as pairs to reach the same verdicts. */
static const double TIME_FOR_SWEEPS = 1.75;

static size_t min_blocks_of(const abba_stopping *rule) {
    return rule->min_blocks ? rule->min_blocks : USUAL_MIN_BLOCKS;
}

abba_stopping abba_stopping_of_case(const abba_run *run, const abba_case *the_case) {
    enum { SPARE_SWEEPS = 4 };
    abba_stopping rule = run->protocol.stopping;
    size_t layouts = abba_design_layouts(&the_case->design);
    if (layouts == 1)
        return rule;
    double error_pct = (100 - run->protocol.settings.confidence_pct) / (double)MAX(run->protocol.rows_sharing_error, 1);
    size_t sweeps = abba_pairs_needed(&(abba_rule){.confidence_pct = 100 - error_pct, .could_stop_early = true});
    rule.soft_blocks = MAX(rule.soft_blocks, (sweeps + SPARE_SWEEPS) * layouts);
    rule.soft_seconds *= TIME_FOR_SWEEPS;
    rule.fixed_blocks = abba_design_round_up(&the_case->design, rule.fixed_blocks);
    return rule;
}

/* Whether slow runs, seen or not yet seen, could still change the answer. */
static bool awaits_slow_runs(const abba_row *row) {
    const abba_case *the_case = row->baseline.the_case;
    if (row->judgement.verdict == ABBA_VERDICT_SLOWER)
        return false;
    if (!abba_row_has_pairs_to_pass(row) ||
        (the_case->blocks < PREFERRED_PAIRS && the_case->seconds < PREFERRED_PAIRS_SECONDS))
        return true;
    bool means_trail = abba_row_worsening(row, row->tail.mean_change_pct - row->change_pct) >= row->rule.threshold_pct;
    return row->judgement.verdict == ABBA_VERDICT_UNSETTLED && (means_trail || abba_row_is_held_back(row));
}

static abba_stop row_progress(const abba_row *row, double precision_pct, double growth, double *reach_pct) {
    abba_interval interval = row->judgement.interval_pct;
    if (row->within_groups || row->judgement.method == ABBA_METHOD_NONE || awaits_slow_runs(row))
        return ABBA_STOP_NONE;
    if (precision_pct > 0) {
        bool is_precise = interval.low == interval.high || interval.high - interval.low <= precision_pct;
        return is_precise ? ABBA_STOP_PRECISE : ABBA_STOP_NONE;
    }
    if (row->judgement.verdict != ABBA_VERDICT_UNSETTLED)
        return ABBA_STOP_SETTLED;
    if (abba_row_sits_on_threshold(row))
        return ABBA_STOP_PRECISE;
    abba_outlook outlook = abba_outlook_of(row, growth);
    *reach_pct = outlook.reach_pct;
    return outlook.is_hopeless ? ABBA_STOP_NOISE : ABBA_STOP_NONE;
}

/* By how much the blocks can still multiply. Cases that take turns may inherit any amount of time. */
static double growth_left(const abba_watch *watch, const abba_run *run, const abba_case *the_case, double elapsed) {
    if (watch->takes_turns || elapsed <= 0)
        return INFINITY;
    double block_seconds = elapsed / (double)the_case->blocks;
    abba_stopping rule = abba_stopping_of_case(run, the_case);
    return 1 + abba_seconds_left(&rule, the_case->blocks, elapsed, block_seconds) / elapsed;
}

/* The rows are the ones that the report will show. With three or more sides, so is the ranking. */
static abba_stop look_at_rows(abba_watch *watch, const abba_run *run, const abba_case *the_case, double elapsed) {
    g_auto(abba_matches) matches = abba_matches_new();
    abba_input input = {.run = run, .label = ""};
    abba_match_measured_case(&matches, &input, the_case);
    double growth = growth_left(watch, run, the_case, elapsed);
    abba_stop outcome = ABBA_STOP_SETTLED;
    watch->may_rest_on_luck = false;
    for (size_t i = 0; i < matches.rows->len; i++) {
        abba_row *row = &g_array_index(matches.rows, abba_row, i);
        abba_row_judge(row);
        abba_carry_over carry_over =
            watch->is_primed ? ABBA_CARRY_OVER_UNSEEN : abba_find_carry_over(row, watch->takes_turns);
        watch->found_carry_over = watch->found_carry_over || carry_over == ABBA_CARRY_OVER_FOUND;
        if (watch->lacks_variants && abba_row_changes_in_some_layouts_only(row))
            watch->may_rest_on_luck = true;
        if (outcome == ABBA_STOP_NONE)
            continue;
        watch->has_estimate = !isnan(row->change_pct);
        watch->change_pct = row->change_pct;
        watch->interval_pct = row->judgement.interval_pct;
        watch->reach_pct = 0;
        abba_stop progress = row_progress(row, run->protocol.stopping.precision_pct, growth, &watch->reach_pct);
        bool awaits_carry_over = carry_over == ABBA_CARRY_OVER_POSSIBLE;
        outcome = progress == ABBA_STOP_NONE || awaits_carry_over ? ABBA_STOP_NONE : MAX(outcome, progress);
    }
    bool seeks_verdicts = run->protocol.stopping.precision_pct == 0;
    if (outcome != ABBA_STOP_NONE && seeks_verdicts && !run->timeline && abba_best_is_open(matches.rows, growth))
        return ABBA_STOP_NONE;
    return outcome;
}

static abba_stop look_at_lone_side(const abba_run *run, const abba_side *side, double elapsed) {
    const abba_protocol *protocol = &run->protocol;
    double wanted = protocol->stopping.precision_pct;
    if (!side->samples->len || (wanted == 0 && elapsed >= DESCRIBE_SECONDS))
        return ABBA_STOP_TIME;
    const abba_sample *sample = side->samples->pdata[0];
    abba_interval interval;
    if (abba_median_sequence(abba_sample_values(sample), sample->values->len, protocol->settings.confidence_pct,
                             &interval) != ABBA_OK)
        return ABBA_STOP_NONE;
    bool narrow =
        abba_percent_change(interval.low, interval.high) <= (wanted > 0 ? wanted : protocol->settings.threshold_pct);
    return narrow ? ABBA_STOP_PRECISE : ABBA_STOP_NONE;
}

static bool is_past(double limit, double elapsed) {
    return limit > 0 && elapsed >= limit;
}

static abba_stop limit_reached(const abba_stopping *rule, size_t blocks, size_t period, double elapsed) {
    if (blocks == rule->fixed_blocks || blocks == rule->max_blocks)
        return ABBA_STOP_BLOCKS;
    bool has_enough = blocks >= min_blocks_of(rule);
    bool may_stop = has_enough && blocks % period == 0 && !rule->fixed_blocks;
    bool soft = may_stop && is_past(rule->soft_seconds, elapsed) && blocks >= rule->soft_blocks;
    /* A cycle of hundreds of implementations takes too long to wait for. */
    bool long_enough = has_enough && is_past(rule->long_seconds, elapsed) && (may_stop || period > rule->soft_blocks);
    return soft || long_enough || is_past(rule->max_seconds, elapsed) ? ABBA_STOP_TIME : ABBA_STOP_NONE;
}

abba_stop abba_watch_case(abba_watch *watch, const abba_run *run, const abba_case *the_case, double elapsed) {
    abba_stopping own_rule = abba_stopping_of_case(run, the_case);
    const abba_stopping *rule = &own_rule;
    size_t blocks = the_case->blocks;
    size_t period = the_case->design.blocks_per_group > 1 ? the_case->design.blocks_per_group : the_case->sides->len;
    bool is_lone = the_case->sides->len == 1;
    abba_stop limit = limit_reached(rule, blocks, period, elapsed);
    bool ends_cycle = blocks % period == 0;
    /* The last block gets a look whatever its number, so that carry-over is never missed for lack of one. */
    if (limit == ABBA_STOP_NONE && (!ends_cycle || blocks < watch->next_look))
        return ABBA_STOP_NONE;
    abba_stop outcome = is_lone ? look_at_lone_side(run, the_case->sides->pdata[0], elapsed)
                                : look_at_rows(watch, run, the_case, elapsed);
    size_t min_blocks = is_lone ? min_blocks_of(rule) : rule->min_blocks;
    watch->next_look = blocks + blocks / LOOK_SPACING;
    if (blocks < min_blocks)
        watch->next_look = MIN(watch->next_look, min_blocks);
    bool may_stop = ends_cycle && blocks >= min_blocks && !rule->fixed_blocks;
    bool gave_up_at_limit = outcome == ABBA_STOP_NOISE && limit != ABBA_STOP_NONE;
    return may_stop && outcome != ABBA_STOP_NONE && !gave_up_at_limit ? outcome : limit;
}

double abba_seconds_left(const abba_stopping *rule, size_t blocks, double elapsed, double block_seconds) {
    double left = INFINITY;
    if (rule->soft_seconds > 0)
        left = fmax(rule->soft_seconds - elapsed, ((double)rule->soft_blocks - (double)blocks) * block_seconds);
    if (rule->long_seconds > 0)
        left = fmin(left, rule->long_seconds - elapsed);
    left = fmax(left, ((double)min_blocks_of(rule) - (double)blocks) * block_seconds);
    size_t last = rule->fixed_blocks ? rule->fixed_blocks : rule->max_blocks;
    if (last)
        left = fmin(left, (double)(last - blocks) * block_seconds);
    if (rule->max_seconds > 0)
        left = fmin(left, rule->max_seconds - elapsed);
    return fmax(left, 0);
}
