/* When a case goes into lockstep, on drawn timings. cli/test_lockstep.py runs real processes. */
#include "support.h"

#include "measure/suite/lockstep.h"

enum { BLOCKS = 200, SEEDS = 200 };

typedef struct {
    size_t layouts;
    double noise, change; /* of ordinary launches, which are ten times as noisy as those in lockstep */
    double cost, bias;    /* that lockstep adds to both sides, and to the candidate alone */
} program;

typedef struct {
    size_t first_block;
    bool holds;
} outcome;

static double time_of(const program *details, size_t side, bool in_step, uint64_t *random) {
    double time = exp(details->noise * (in_step ? 0.1 : 1) * draw_normal(random)) * (side ? 1 + details->change : 1);
    return in_step ? time * (1 + details->cost) * (side ? 1 + details->bias : 1) : time;
}

static outcome measure(program details, uint64_t random) {
    static const abba_metrics metrics = {{{.name = "time", .unit = "s"}}, 1};
    g_autoptr(abba_run) run = abba_run_new(&abba_measured_origin);
    run->protocol.settings = (abba_settings){.threshold_pct = 2, .confidence_pct = 95};
    abba_intake intake = abba_intake_new(run, NULL);
    abba_case *the_case = abba_run_case(run, "case");
    abba_case_new_side(run, the_case, "old");
    abba_case_new_side(run, the_case, "new");
    abba_case_declare(&intake, the_case, &metrics);
    if (details.layouts) {
        the_case->design.group = ABBA_GROUP_SWEEP;
        the_case->design.blocks_per_group = details.layouts;
    }
    abba_lockstep lockstep = {0};
    for (size_t number = 0; number < BLOCKS; number++) {
        abba_lockstep_advance(&lockstep, run, the_case, 1);
        abba_observation observations[2] = {{.side = number % 2}, {.side = 1 - number % 2}};
        for (size_t i = 0; i < COUNT(observations); i++) {
            double ordinary = time_of(&details, observations[i].side, false, &random);
            double in_step = time_of(&details, observations[i].side, true, &random);
            if (lockstep.stage == ABBA_LOCKSTEP_ON_TRIAL)
                abba_lockstep_add_trial(&lockstep, &ordinary, &in_step, 1);
            observations[i].values[0] = lockstep.stage == ABBA_LOCKSTEP_IN_USE ? in_step : ordinary;
        }
        abba_block block = {.number = number,
                            .phase = ABBA_PHASE_CONFIRMATORY,
                            .layout = details.layouts ? 1 + number % details.layouts : 0,
                            .observations = observations,
                            .count = COUNT(observations)};
        abba_case_add_block(run, the_case, &metrics, &block);
    }
    outcome result = {lockstep.first_block, abba_lockstep_holds(&lockstep, run, the_case)};
    abba_lockstep_clear(&lockstep);
    return result;
}

/* In how many runs of a hundred blocks in lockstep count in the end. */
static int percent_counted(program details) {
    int counted = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        outcome result = measure(details, seed);
        counted += result.first_block && result.holds;
        assert_true(result.first_block == 0 || result.first_block >= 40);
        assert_int_equal(result.first_block % MAX(details.layouts, 2), 0);
    }
    return counted * 100 / SEEDS;
}

static void a_noisy_case_without_a_change_gets_it(void **unused) {
    assert_between(percent_counted((program){.noise = 0.05, .cost = 0.05}), 95, 100);
    assert_between(percent_counted((program){.layouts = 4, .noise = 0.05, .cost = 0.05}), 95, 100);
}

static void a_quiet_case_does_not(void **unused) {
    assert_int_equal(percent_counted((program){.noise = 0.003, .change = 0.02}), 0);
    assert_int_equal(percent_counted((program){.layouts = 4, .noise = 0.003, .change = 0.02}), 0);
}

static void a_large_change_is_measured_alone(void **unused) {
    assert_between(percent_counted((program){.noise = 0.05, .change = 0.08}), 0, 1);
    assert_between(percent_counted((program){.layouts = 4, .noise = 0.05, .change = -0.08}), 0, 1);
}

static void it_seldom_hides_five_percent_even_if_it_is_blind_to_them(void **unused) {
    assert_between(percent_counted((program){.noise = 0.05, .change = 0.05, .bias = -0.048}), 0, 10);
    assert_between(percent_counted((program){.layouts = 4, .noise = 0.05, .change = 0.05, .bias = -0.048}), 0, 10);
}

static void sides_that_crowd_each_other_do_not_get_it(void **unused) {
    assert_int_equal(percent_counted((program){.noise = 0.05, .cost = 0.25}), 0);
}

static void a_change_that_only_lockstep_shows_does_not_count(void **unused) {
    assert_between(percent_counted((program){.layouts = 4, .noise = 0.05, .bias = 0.1}), 0, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_noisy_case_without_a_change_gets_it),
        cmocka_unit_test(a_quiet_case_does_not),
        cmocka_unit_test(a_large_change_is_measured_alone),
        cmocka_unit_test(it_seldom_hides_five_percent_even_if_it_is_blind_to_them),
        cmocka_unit_test(sides_that_crowd_each_other_do_not_get_it),
        cmocka_unit_test(a_change_that_only_lockstep_shows_does_not_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
