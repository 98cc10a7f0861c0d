/* Verdicts over sweeps of layouts, under the real scheduler. test_replays.c holds them to the promises on real traces.
 */
#include "scripted.h"

enum { LAYOUTS = 4 };

typedef struct {
    double seconds, noise, luck;
    double second_place;    /* added to whichever side runs second */
    double in_third_layout; /* added to the candidate there */
    size_t variants, piece;
} program;

static double laid_out(script *self, const abba_turn *turn, size_t side) {
    const program *details = self->details;
    double seconds = details->seconds * luck_of_layout(self, side, details->luck);
    seconds *=
        exp(details->noise * draw_normal(&self->random)) * (1 + (turn->block->count == 1) * details->second_place);
    return side ? seconds * (1 + self->effect + (turn->block->layout == 3) * details->in_third_layout) : seconds;
}

static result measure_program(program details, double effect, abba_protocol protocol) {
    script subject = {.seconds = laid_out, .details = &details, .effect = effect, .layouts = LAYOUTS};
    subject.variants = details.variants;
    subject.piece = details.piece;
    subject.random = ~protocol.settings.seed;
    return measure(&subject, protocol);
}

static abba_protocol fixed(uint64_t seed, size_t blocks) {
    abba_protocol protocol = usual(seed);
    protocol.stopping.fixed_blocks = blocks;
    return protocol;
}

static const program LUCKY = {.seconds = 0.01, .noise = 0.001, .luck = 1};
static const program PLAIN = {.seconds = 0.01, .noise = 0.001};

static void luck_cancels_and_its_spread_is_noted(void **unused) {
    result lucky = measure_program(LUCKY, 0, usual(1));
    assert_int_equal(lucky.judgement.verdict, ABBA_VERDICT_EQUIVALENT);
    assert_int_equal(lucky.blocks, 32);
    assert_true(lucky.noted[ABBA_NOTE_LAYOUT_SPREAD]);
    assert_near(measure_program(LUCKY, 0.05, usual(1)).estimate_pct, 5, 0.2);
    int noted = 0;
    for (uint64_t seed = 0; seed < 200; seed++)
        noted += measure_program((program){.seconds = 0.01, .noise = 0.05}, 0, fixed(seed, 12 + seed % 60))
                     .noted[ABBA_NOTE_LAYOUT_SPREAD];
    assert_between(noted, 0, 10);
}

static void the_spread_is_found_whichever_piece_brings_it(void **unused) {
    program lucky = LUCKY;
    lucky.variants = ABBA_MAX_VARIANTS;
    for (lucky.piece = 0; lucky.piece < 40; lucky.piece++) {
        result outcome = measure_program(lucky, 0, fixed(lucky.piece, 64));
        assert_int_equal(outcome.judgement.verdict, ABBA_VERDICT_EQUIVALENT);
        assert_true(outcome.noted[ABBA_NOTE_LAYOUT_SPREAD]);
    }
    program noisy = {.seconds = 0.01, .noise = 0.05, .variants = ABBA_MAX_VARIANTS};
    int noted = 0;
    for (uint64_t seed = 0; seed < 200; seed++)
        noted += measure_program(noisy, 0, fixed(seed, 12 + seed)).noted[ABBA_NOTE_LAYOUT_SPREAD];
    assert_between(noted, 0, 10);
}

/* A median over the layouts, or over single pairs, would pass this. */
static void a_loss_in_one_layout_counts_by_its_share(void **unused) {
    program details = PLAIN;
    details.in_third_layout = 0.2;
    for (size_t blocks = 8; blocks <= 64; blocks += 4) {
        result outcome = measure_program(details, 0, fixed(blocks, blocks));
        assert_false(abba_verdict_passes(outcome.judgement.verdict));
        assert_near(outcome.estimate_pct, 5, 0.2);
    }
    assert_int_equal(measure_program(details, 0, usual(1)).judgement.verdict, ABBA_VERDICT_SLOWER);
}

static void few_runs_settle_what_is_plain_and_blame_no_luck(void **unused) {
    assert_int_equal(measure_program(LUCKY, 1, usual(1)).blocks, 8);
    assert_int_equal(measure_program(LUCKY, 1, fixed(1, 6)).judgement.verdict, ABBA_VERDICT_SLOWER);
    assert_true(measure_program(LUCKY, 1, fixed(1, 4)).noted[ABBA_NOTE_TOO_FEW_SWEEPS]);
    for (size_t blocks = 1; blocks <= 40; blocks++) {
        result outcome = measure_program(LUCKY, 0, fixed(blocks, blocks));
        assert_int_equal(outcome.blocks, (blocks + 3) / 4 * 4);
        assert_int_equal(outcome.judgement.verdict, blocks > 28 ? ABBA_VERDICT_EQUIVALENT : ABBA_VERDICT_UNSETTLED);
    }
    program slow = PLAIN;
    slow.seconds = 4;
    assert_int_equal(measure_program(slow, 0, usual(1)).blocks, 12);
}

static void only_whole_sweeps_count(void **unused) {
    for (size_t blocks = 1; blocks <= 31; blocks++) {
        abba_protocol protocol = usual(blocks);
        protocol.stopping.max_blocks = blocks;
        result outcome = measure_program(LUCKY, 0, protocol);
        assert_int_equal(outcome.judgement.verdict, ABBA_VERDICT_UNSETTLED);
        if (blocks >= LAYOUTS) {
            assert_int_equal(outcome.judgement.comparison.pairs, blocks / LAYOUTS);
            assert_near(outcome.estimate_pct, 0, 0.3);
        }
    }
}

/* The true change sits on the threshold, so the run goes on for long, and any interval that misses it is an error. */
static void intervals_cover_the_change(void **unused) {
    enum { REPLAYS = 300 };
    static const size_t counts[] = {0, 8, 20, 24, 48};
    for (size_t i = 0; i < COUNT(counts); i++) {
        int missed = 0;
        for (uint64_t seed = 0; seed < REPLAYS; seed++) {
            program details = {.seconds = 0.03, .noise = 0.03, .luck = (double)(seed % 3) / 2};
            details.second_place = seed % 2 ? 0.08 : 0;
            abba_interval interval = measure_program(details, 0.02, fixed(seed, counts[i])).judgement.interval_pct;
            missed += !(interval.low <= 2 && 2 <= interval.high);
        }
        assert_between(missed, 0, 0.05 * REPLAYS);
    }
}

/* A sloppy side leaves work to whichever runs next. */
static double leaves_work(script *self, const abba_turn *turn, size_t side) {
    bool follows_sloppy = self->runs && self->order[(self->runs - 1) % COUNT(self->order)] == 1;
    double own = side ? 0.008 : 0.01;
    return (own + 0.005 * follows_sloppy) * luck_of_layout(self, side, 1) * (1 + 0.01 * draw_normal(&self->random));
}

static void luck_does_not_hide_carry_over(void **unused) {
    int found = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        script subject = {.seconds = leaves_work,
                          .layouts = LAYOUTS,
                          .variants = seed % 5 * ABBA_VARIANTS_IN_SET,
                          .piece = seed / 5,
                          .random = ~seed};
        result outcome = measure(&subject, usual(seed));
        found += outcome.noted[ABBA_NOTE_CARRY_OVER] && outcome.judgement.verdict == ABBA_VERDICT_SLOWER;
    }
    assert_between(found, 98, 100);
}

static void cases_that_take_turns_and_many_sides_sweep_too(void **unused) {
    for (size_t sides = 2; sides <= 5; sides++) {
        script scripts[3];
        result results[COUNT(scripts)];
        for (size_t i = 0; i < COUNT(scripts); i++)
            scripts[i] =
                (script){.seconds = laid_out, .details = &LUCKY, .effect = i == 1 ? 0.05 : 0, .layouts = LAYOUTS};
        measure_cases(scripts, COUNT(scripts), sides, usual(sides), true, results);
        for (size_t i = 0; i < COUNT(scripts); i++)
            assert_int_equal(results[i].judgement.verdict, i == 1 ? ABBA_VERDICT_SLOWER : ABBA_VERDICT_EQUIVALENT);
    }
}

/* The first run after another case takes a third longer, which would split the sweeps into two far clusters. */
static double cold_after_other_case(script *self, const abba_turn *turn, size_t side) {
    static const script *last;
    double seconds = laid_out(self, turn, side);
    bool is_cold = last != self;
    last = self;
    return is_cold ? 1.33 * seconds : seconds;
}

static void cases_that_disturb_each_other_still_settle(void **unused) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        script scripts[4];
        result results[COUNT(scripts)];
        for (size_t i = 0; i < COUNT(scripts); i++)
            scripts[i] = (script){.seconds = cold_after_other_case, .details = &LUCKY, .layouts = LAYOUTS};
        measure_cases(scripts, COUNT(scripts), 2, usual(seed), true, results);
        for (size_t i = 0; i < COUNT(scripts); i++) {
            assert_int_equal(results[i].judgement.verdict, ABBA_VERDICT_EQUIVALENT);
            assert_in_range(results[i].blocks, 32, 200);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(luck_cancels_and_its_spread_is_noted),
        cmocka_unit_test(the_spread_is_found_whichever_piece_brings_it),
        cmocka_unit_test(a_loss_in_one_layout_counts_by_its_share),
        cmocka_unit_test(few_runs_settle_what_is_plain_and_blame_no_luck),
        cmocka_unit_test(only_whole_sweeps_count),
        cmocka_unit_test(intervals_cover_the_change),
        cmocka_unit_test(luck_does_not_hide_carry_over),
        cmocka_unit_test(cases_that_take_turns_and_many_sides_sweep_too),
        cmocka_unit_test(cases_that_disturb_each_other_still_settle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
