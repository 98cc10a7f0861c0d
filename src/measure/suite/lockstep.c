#include "measure/suite/lockstep.h"

#include "analysis/matching/matching.h"
#include "analysis/verdict/verdict.h"
#include "base/number.h"

#include <math.h>

/* A case first gets as many ordinary blocks as a pass takes, and enough sweeps to show their scatter. */
enum { ORDINARY_BLOCKS = 32, ORDINARY_SWEEPS = 8 };

/* Changes that scatter by less than this part of the threshold settle soon enough as they are. */
static const double NOISY_PART = 0.75;

/* A change is small if it lies within this many thresholds of none, with two standard errors to spare. */
static const double SMALL_THRESHOLDS = 2.5;

/* Taking turns costs plain loops about 5 %. Cases that lost more than this were crowding each other out of a cache or
 * the branch predictor, and their change in lockstep was not their change alone. */
static const double HIGHEST_FACTOR = 1.15;
enum { FEWEST_TRIAL_LAUNCHES = 16, MOST_TRIAL_LAUNCHES = 48 };

/* The two kinds of block disagree if they differ by the threshold and by this many standard errors. */
static const double DISAGREEING_ERRORS = 3;

/* For normal data, the standard deviation in median deviations, and the median's standard error in those of the mean.
 */
static const double DEVIATION_PER_MAD = 1.4826;
static const double ERROR_OF_MEDIAN = 1.25;

static abba_matches judged_rows(const abba_input *input, const abba_case *the_case) {
    abba_matches matches = abba_matches_new();
    abba_match_measured_case(&matches, input, the_case);
    for (size_t i = 0; i < matches.rows->len; i++)
        abba_row_judge(&g_array_index(matches.rows, abba_row, i));
    return matches;
}

/* Sums up the percent changes of the row's sweeps, or its pairs, between two blocks. False if they cannot be. */
static bool summarize_changes(const abba_row *row, size_t first_block, size_t end_block, abba_summary *summary) {
    size_t layouts = abba_row_layouts(row);
    const abba_view *counted = &row->counted;
    size_t end = MIN(end_block / layouts, counted->baseline.count);
    g_autofree double *changes = g_new(double, end + 1);
    size_t count = 0;
    for (size_t i = first_block / layouts; i < end; i++)
        changes[count++] = abba_percent_change(counted->baseline.values[i], counted->candidate.values[i]);
    return abba_summarize(changes, count, summary) == ABBA_OK;
}

static double standard_error(double deviation, size_t count) {
    return ERROR_OF_MEDIAN * deviation / sqrt((double)count);
}

static bool is_worth_a_trial(const abba_run *run, const abba_case *the_case) {
    abba_input input = {.run = run, .label = ""};
    g_auto(abba_matches) matches = judged_rows(&input, the_case);
    bool is_noisy = false;
    for (size_t i = 0; i < matches.rows->len; i++) {
        const abba_row *row = &g_array_index(matches.rows, abba_row, i);
        abba_summary changes;
        if (!summarize_changes(row, 0, the_case->blocks, &changes))
            return false;
        double scatter = DEVIATION_PER_MAD * changes.mad;
        double largest_change = fabs(changes.median) + 2 * standard_error(scatter, changes.count);
        if (largest_change >= SMALL_THRESHOLDS * row->rule.threshold_pct)
            return false;
        bool is_open = row->judgement.verdict == ABBA_VERDICT_UNSETTLED;
        is_noisy = is_noisy || (is_open && scatter > NOISY_PART * row->rule.threshold_pct);
    }
    return is_noisy;
}

void abba_lockstep_clear(abba_lockstep *lockstep) {
    g_clear_pointer(&lockstep->ratios, g_free);
}

static double *ratios_of(const abba_lockstep *lockstep, size_t metric) {
    return &lockstep->ratios[metric * MOST_TRIAL_LAUNCHES];
}

void abba_lockstep_add_trial(abba_lockstep *lockstep, const double *ordinary, const double *in_step, size_t metrics) {
    if (lockstep->trial_launches == MOST_TRIAL_LAUNCHES)
        return;
    if (!lockstep->ratios)
        lockstep->ratios = g_new(double, MOST_TRIAL_LAUNCHES *metrics);
    for (size_t i = 0; i < metrics; i++)
        ratios_of(lockstep, i)[lockstep->trial_launches] = in_step[i] == ordinary[i] ? 1 : in_step[i] / ordinary[i];
    lockstep->trial_launches++;
}

static bool sharing_costs_little(abba_lockstep *lockstep, size_t metrics) {
    for (size_t i = 0; i < metrics; i++) {
        double *factor = &lockstep->factors[i];
        bool is_known = abba_quantile(ratios_of(lockstep, i), lockstep->trial_launches, 0.5, factor) == ABBA_OK;
        if (!is_known || *factor > HIGHEST_FACTOR || *factor < 1 / HIGHEST_FACTOR)
            return false;
    }
    return true;
}

static void judge_trial(abba_lockstep *lockstep, const abba_case *the_case, size_t metrics) {
    if (lockstep->trial_launches >= FEWEST_TRIAL_LAUNCHES && sharing_costs_little(lockstep, metrics)) {
        lockstep->stage = ABBA_LOCKSTEP_IN_USE;
        lockstep->first_block = the_case->blocks;
    } else if (lockstep->trial_launches == MOST_TRIAL_LAUNCHES) {
        lockstep->stage = ABBA_LOCKSTEP_REFUSED;
    }
}

/* Each look costs time in proportion to the blocks so far, so they thin out as the blocks grow. */
static bool is_due_for_look(size_t blocks, size_t period) {
    enum { LOOKS_PER_DOUBLING = 32 };
    size_t periods = blocks / period;
    return periods % (1 + periods / LOOKS_PER_DOUBLING) == 0;
}

void abba_lockstep_advance(abba_lockstep *lockstep, const abba_run *run, const abba_case *the_case, size_t metrics) {
    size_t blocks = the_case->blocks;
    size_t layouts = abba_design_layouts(&the_case->design);
    size_t period = MAX(layouts, the_case->sides->len);
    bool starts_afresh = blocks == 0 && lockstep->stage != ABBA_LOCKSTEP_UNTRIED;
    if (starts_afresh) {
        lockstep->stage = ABBA_LOCKSTEP_REFUSED;
        lockstep->first_block = 0;
    }
    if (blocks % period != 0 || blocks < MAX(ORDINARY_BLOCKS, ORDINARY_SWEEPS * layouts))
        return;
    if (lockstep->stage == ABBA_LOCKSTEP_ON_TRIAL)
        judge_trial(lockstep, the_case, metrics);
    if (lockstep->stage == ABBA_LOCKSTEP_UNTRIED && is_due_for_look(blocks, period) && is_worth_a_trial(run, the_case))
        lockstep->stage = ABBA_LOCKSTEP_ON_TRIAL;
}

static bool blocks_disagree(const abba_row *row, size_t first_block) {
    abba_summary ordinary;
    abba_summary in_step;
    if (!summarize_changes(row, 0, first_block, &ordinary) || !summarize_changes(row, first_block, SIZE_MAX, &in_step))
        return false;
    double error =
        hypot(standard_error(ordinary.std_dev, ordinary.count), standard_error(in_step.std_dev, in_step.count));
    return fabs(in_step.median - ordinary.median) > fmax(row->rule.threshold_pct, DISAGREEING_ERRORS * error);
}

bool abba_lockstep_holds(const abba_lockstep *lockstep, const abba_run *run, const abba_case *the_case) {
    if (!lockstep->first_block)
        return true;
    if (lockstep->stage != ABBA_LOCKSTEP_IN_USE)
        return false;
    abba_input input = {.run = run, .label = ""};
    g_auto(abba_matches) matches = judged_rows(&input, the_case);
    for (size_t i = 0; i < matches.rows->len; i++)
        if (blocks_disagree(&g_array_index(matches.rows, abba_row, i), lockstep->first_block))
            return false;
    return true;
}
