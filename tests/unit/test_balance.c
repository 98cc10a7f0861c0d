/* The interval by balance, which judges averages. */
#include "support.h"

enum { MOST = 600 };
static const double REACH = 3, TAIL = 0.025 * 0.2;
static const abba_rule STOPPING = {.threshold_pct = 2, .confidence_pct = 95, .could_stop_early = true};

typedef double law(double share);

static double even(double share) {
    return 10 * share - 5;
}

static double skewed(double share) {
    return -4 * log(1 - share);
}

static double two_speeds(double share) {
    return (share < 0.45 ? -2 : 2.5) + share / 10;
}

static double spiked(double share) {
    return share < 0.9 ? 8 * share : 1e6;
}

static law *const LAWS[] = {even, skewed, two_speeds, spiked};

static void draw_changes(law *change_at, double *changes, size_t count, uint64_t *state) {
    for (size_t i = 0; i < count; i++)
        changes[i] = change_at(draw_uniform(state));
}

static abba_finding judge_changes(const double *changes, size_t count, abba_rule rule, bool are_averages) {
    double baseline[MOST];
    double candidate[MOST];
    for (size_t i = 0; i < count; i++) {
        baseline[i] = 100;
        candidate[i] = 100 + changes[i];
    }
    abba_evidence evidence = {
        .values = {baseline, count, candidate, count}, .paired = true, .are_averages = are_averages};
    abba_finding finding;
    assert_ok(abba_judge(&evidence, &rule, &finding));
    return finding;
}

static double payout(double change, double point) {
    return fmax(-1, fmin(1, (change - point) / REACH));
}

static double pull_on(const double *changes, size_t count, double point) {
    double pull = 0;
    for (size_t i = 0; i < count; i++)
        pull += payout(changes[i], point);
    return pull;
}

static double obvious_wealth(const double *changes, size_t count, double point, double side) {
    double careful = 0;
    double bold = 0;
    for (size_t i = 0; i < count; i++) {
        careful += log1p(0.3 * side * payout(changes[i], point));
        bold += log1p(0.6 * side * payout(changes[i], point));
    }
    return (exp(careful) + exp(bold)) / 2;
}

static void the_ends_are_where_the_obvious_bets_just_win(void **unused) {
    uint64_t state = 1;
    int balanced = 0;
    for (size_t count = 20; count <= MOST; count += 7) {
        double changes[MOST];
        draw_changes(LAWS[count % COUNT(LAWS)], changes, count, &state);
        abba_finding finding = judge_changes(changes, count, STOPPING, true);
        abba_interval interval = finding.judgement.interval_pct;
        abba_interval plain = judge_changes(changes, count, STOPPING, false).judgement.interval_pct;
        assert_true(interval.high - interval.low <= plain.high - plain.low);
        if (finding.judgement.method != ABBA_METHOD_BALANCE)
            continue;
        balanced++;
        assert_between(obvious_wealth(changes, count, interval.low, 1) * TAIL, 1, 1.001);
        assert_between(obvious_wealth(changes, count, interval.high, -1) * TAIL, 1, 1.001);
        assert_near(pull_on(changes, count, finding.estimate_pct), 0, 1e-3);
        assert_between(finding.estimate_pct, interval.low, interval.high);
    }
    assert_between(balanced, 40, INFINITY);
}

static double true_balance_point(law *change_at) {
    enum { POINTS = 10000 };
    static double changes[POINTS];
    for (size_t i = 0; i < POINTS; i++)
        changes[i] = change_at(((double)i + 0.5) / POINTS);
    double point = change_at(0.5) - REACH;
    while (pull_on(changes, POINTS, point) > 0)
        point += 0.005;
    return point;
}

static void it_holds_its_level_under_constant_looking(void **unused) {
    enum { TRIALS = 400, LAST_LOOK = 120 };
    uint64_t state = 2;
    for (size_t which = 0; which < COUNT(LAWS); which++) {
        const double targets[] = {LAWS[which](0.5), true_balance_point(LAWS[which])};
        int misses = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            double changes[LAST_LOOK];
            draw_changes(LAWS[which], changes, LAST_LOOK, &state);
            bool missed = false;
            for (size_t count = 8; count <= LAST_LOOK && !missed; count += 1 + count / 16) {
                abba_judgement judgement = judge_changes(changes, count, STOPPING, true).judgement;
                double target = targets[judgement.method == ABBA_METHOD_BALANCE];
                missed = target < judgement.interval_pct.low || target > judgement.interval_pct.high;
            }
            misses += missed;
        }
        assert_between(misses, 0, 0.05 * TRIALS);
    }
}

static size_t count_to_settle(const double *changes, abba_rule rule, bool are_averages) {
    size_t count = 8;
    while (count < MOST &&
           judge_changes(changes, count, rule, are_averages).judgement.verdict == ABBA_VERDICT_UNSETTLED)
        count += 2;
    return count;
}

/* The confidence is that of one row among twenty. */
static void noisy_averages_settle_sooner_than_by_counting(void **unused) {
    abba_rule rule = STOPPING;
    rule.confidence_pct = 99.75;
    uint64_t state = 3;
    double by_counting = 0;
    double by_balance = 0;
    for (int trial = 0; trial < 50; trial++) {
        double changes[MOST];
        for (size_t i = 0; i < MOST; i++)
            changes[i] = 3.5 * draw_normal(&state);
        by_counting += (double)count_to_settle(changes, rule, false);
        by_balance += (double)count_to_settle(changes, rule, true);
    }
    assert_between(by_balance / by_counting, 0.5, 0.85);
}

static void without_a_threshold_there_is_only_counting(void **unused) {
    double changes[100];
    draw_changes(two_speeds, changes, COUNT(changes), &(uint64_t){4});
    assert_int_equal(judge_changes(changes, COUNT(changes), STOPPING, true).judgement.method, ABBA_METHOD_BALANCE);
    abba_rule rule = STOPPING;
    rule.threshold_pct = 0;
    assert_int_equal(judge_changes(changes, COUNT(changes), rule, true).judgement.method, ABBA_METHOD_SEQUENCE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ends_are_where_the_obvious_bets_just_win),
        cmocka_unit_test(it_holds_its_level_under_constant_looking),
        cmocka_unit_test(noisy_averages_settle_sooner_than_by_counting),
        cmocka_unit_test(without_a_threshold_there_is_only_counting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
