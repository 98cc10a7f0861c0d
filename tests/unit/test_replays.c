/* Recorded timings of real programs, dealt out to two sides with a planted change, under the default rule.
 *
 * The limits are held over all traces together. Given a number of replays as its argument, as by `make bench`, the
 * program holds each trace to them by itself. */
#include "scripted.h"

#include <stdio.h>

static struct {
    const char *name;
    bool is_short; /* under 50 ms a run */
    bool is_noisy; /* too noisy to be settled in the default time */
    double *times;
    size_t length;
} traces[] = {{.name = "quiet", .is_short = true},
              {.name = "pinned", .is_short = true},
              {.name = "neighbour", .is_short = true},
              {.name = "python-start", .is_short = true},
              {.name = "sqlite"},
              {.name = "gzip"},
              {.name = "python-json"},
              {.name = "node-start"},
              {.name = "cc"},
              {.name = "sort-threads", .is_noisy = true}};

static int chosen_replays;

/* Every test runs without layouts, and then with four, whose luck is in turn absent, mild and strong. They
 * have from none to four sets of variants. */
static size_t layouts;
static const double LUCK_STRENGTHS[] = {0, 0.2, 1};

/* The candidate takes `slow` times as long in a share of its runs, and else `usual` times. */
typedef struct {
    double usual, slow, slow_share;
    double second_place_pct; /* added to whichever side runs second */
} change;

typedef struct {
    change planted;
    size_t trace, start;
    double luck;
} replay;

static double replayed(script *self, const abba_turn *turn, size_t side) {
    const replay *details = self->details;
    const change *planted = &details->planted;
    double seconds = traces[details->trace].times[(details->start + self->runs) % traces[details->trace].length];
    seconds *= luck_of_layout(self, side, details->luck);
    if (turn->block->count == 1)
        seconds *= 1 + planted->second_place_pct / 100;
    if (side == 0)
        return seconds;
    return seconds * (draw_uniform(&self->random) < planted->slow_share ? planted->slow : planted->usual);
}

/* In percent of the replays, but for the means of pairs and seconds. */
typedef struct {
    double verdicts[ABBA_VERDICT_INVALID + 1];
    double restarted, pairs, seconds;
} tally;

static tally replay_trace(size_t trace, change planted, int replays) {
    tally sum = {0};
    uint64_t seeds = 1 + trace;
    for (int i = 0; i < replays; i++) {
        replay details = {planted, trace, (size_t)i * traces[trace].length / (size_t)replays,
                          layouts ? LUCK_STRENGTHS[(size_t)i % COUNT(LUCK_STRENGTHS)] : 0};
        script subject = {.seconds = replayed,
                          .details = &details,
                          .layouts = layouts,
                          .variants = (size_t)i % 5 * ABBA_VARIANTS_IN_SET,
                          .piece = (size_t)i,
                          .random = ~abba_random_next(&seeds)};
        result outcome = measure(&subject, usual(abba_random_next(&seeds)));
        sum.verdicts[outcome.judgement.verdict] += 100.0 / replays;
        sum.restarted += outcome.noted[ABBA_NOTE_CARRY_OVER] * 100.0 / replays;
        sum.pairs += (double)outcome.blocks / replays;
        sum.seconds += outcome.seconds / replays;
    }
    return sum;
}

/* A percentage for each trace that is held to a limit. */
typedef struct {
    const char *name;
    double values[COUNT(traces)];
    size_t count;
} shares;

static void hold_to(const shares *held, double limit_pct) {
    double mean = 0;
    double worst = 0;
    for (size_t i = 0; i < held->count; i++) {
        mean += held->values[i] / (double)held->count;
        worst = fmax(worst, held->values[i]);
    }
    printf("  %s %.2f %% (worst trace %.2f %%)", held->name, mean, worst);
    fflush(stdout);
    assert_between(chosen_replays ? worst : mean, 0, limit_pct);
}

static void check_settling(const char *name, change planted, abba_verdict truth) {
    shares wrong = {.name = "wrong"};
    shares unsettled = {.name = "unsettled"};
    shares restarted = {.name = "restarted"};
    printf("%s: pairs", name);
    for (size_t trace = 0; trace < COUNT(traces); trace++) {
        tally sum = replay_trace(trace, planted, chosen_replays ? chosen_replays : 25);
        wrong.values[wrong.count++] = 100 - sum.verdicts[truth] - sum.verdicts[ABBA_VERDICT_UNSETTLED];
        restarted.values[restarted.count++] = sum.restarted;
        printf(" %.0f", sum.pairs);
        if (traces[trace].is_noisy)
            printf(" (%.1f s, %.0f %% unsettled)\n", sum.seconds, sum.verdicts[ABBA_VERDICT_UNSETTLED]);
        else
            unsettled.values[unsettled.count++] = sum.verdicts[ABBA_VERDICT_UNSETTLED];
    }
    hold_to(&wrong, 0.499);
    hold_to(&unsettled, 2);
    hold_to(&restarted, 1);
    printf("\n");
}

static void plain_changes_are_settled_rightly(void **unused) {
    check_settling("unchanged", (change){.usual = 1}, ABBA_VERDICT_EQUIVALENT);
    check_settling("5 % slower", (change){.usual = 1.05}, ABBA_VERDICT_SLOWER);
    check_settling("5 % faster", (change){.usual = 0.95}, ABBA_VERDICT_FASTER);
    check_settling("second place 3 % slower", (change){.usual = 1, .second_place_pct = 3}, ABBA_VERDICT_EQUIVALENT);
    check_settling("second place 8 % slower", (change){.usual = 1, .second_place_pct = 8}, ABBA_VERDICT_EQUIVALENT);
}

static void check_passing(change planted, bool short_traces_only, int replays, double limit_pct) {
    shares passed = {.name = "passed"};
    for (size_t trace = 0; trace < COUNT(traces); trace++) {
        if (short_traces_only && !traces[trace].is_short)
            continue;
        tally sum = replay_trace(trace, planted, chosen_replays ? chosen_replays : replays);
        passed.values[passed.count++] = sum.verdicts[ABBA_VERDICT_EQUIVALENT] + sum.verdicts[ABBA_VERDICT_FASTER];
    }
    printf("%.2fx in %.0f %% of runs, else %.2fx:", planted.slow, 100 * planted.slow_share, planted.usual);
    hold_to(&passed, limit_pct);
    printf("\n");
}

static void a_mean_that_is_a_tenth_worse_is_seldom_passed(void **unused) {
    static const double usuals[] = {1, 0.9, 0.5};
    static const double slow_shares[] = {0.2, 0.3, 0.45};
    for (size_t i = 0; i < COUNT(usuals); i++)
        for (size_t j = 0; j < COUNT(slow_shares); j++) {
            double slow = (1.1 - usuals[i] * (1 - slow_shares[j])) / slow_shares[j];
            check_passing((change){.usual = usuals[i], .slow = slow, .slow_share = slow_shares[j]}, false, 12, 5);
        }
}

static void a_worse_median_is_seldom_passed(void **unused) {
    check_passing((change){.usual = 0.5, .slow = 1.5, .slow_share = 0.55}, false, 12, 5);
    check_passing((change){.usual = 0.25, .slow = 3, .slow_share = 0.55}, false, 12, 5);
    check_passing((change){.usual = 0.5, .slow = 1.15, .slow_share = 0.6}, false, 12, 5);
    check_passing((change){.usual = 0.9, .slow = 1.05, .slow_share = 0.8}, false, 12, 5);
}

static void rare_slow_runs_are_mostly_caught(void **unused) {
    check_passing((change){.usual = 1, .slow = 4, .slow_share = 0.1}, true, 40, 10);
    check_passing((change){.usual = 1, .slow = 4, .slow_share = 0.05}, true, 100, 25);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_changes_are_settled_rightly),
        cmocka_unit_test(a_mean_that_is_a_tenth_worse_is_seldom_passed),
        cmocka_unit_test(a_worse_median_is_seldom_passed),
        cmocka_unit_test(rare_slow_runs_are_mostly_caught),
    };
    chosen_replays = count > 1 ? (int)strtol(arguments[1], NULL, 10) : 0;
    for (size_t i = 0; i < COUNT(traces); i++)
        traces[i].times = load_trace(traces[i].name, &traces[i].length);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    printf("With four layouts:\n");
    layouts = 4;
    failures += cmocka_run_group_tests(tests, NULL, NULL);
    for (size_t i = 0; i < COUNT(traces); i++)
        free(traces[i].times);
    return failures;
}
