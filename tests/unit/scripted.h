/* Scripted subjects under the real scheduler, stopping rule and analysis. The clock moves only when a subject "runs".
 */
#ifndef ABBA_TEST_SCRIPTED_H
#define ABBA_TEST_SCRIPTED_H

#include "support.h"

#include "analysis/analysis.h"
#include "base/failure.h"
#include "measure/schedule/rotation.h"
#include "measure/schedule/scheduler.h"
#include "record/placement.h"

typedef struct script script;
struct script {
    double (*seconds)(script *self, const abba_turn *turn, size_t side); /* negative for a failure */
    const void *details;
    double effect;
    size_t layouts;         /* to sweep through; 0 for none */
    size_t variants, piece; /* of those layouts, and the piece of code whose offset brings the luck */
    size_t like_layout;     /* of the current run, for that piece */
    uint64_t random;
    size_t runs;
    size_t order[64];
};

/* What became of one case's first row. */
typedef struct {
    abba_judgement judgement;
    double estimate_pct;
    abba_stop stop;
    size_t blocks;
    double seconds; /* of the whole schedule */
    bool noted[ABBA_NOTE_KIND_COUNT];
} result;

static uint64_t fake_time;

static uint64_t fake_now(void) {
    return fake_time;
}

static bool observe(void *subject, const abba_turn *turn, abba_observation *observation, GError **error) {
    script *self = subject;
    size_t sweep = turn->block->number / ABBA_LAYOUTS_IN_VARIANT;
    if (self->variants && turn->block->layout) {
        abba_rotation rotation = abba_rotation_new(1, "", 2);
        size_t first_of_set = (sweep - sweep % ABBA_VARIANTS_IN_SET) % self->variants;
        observation->variant = first_of_set + abba_rotation_variant(&rotation, sweep, observation->side);
        abba_rotation_clear(&rotation);
    }
    self->like_layout = abba_like_layout((abba_placement){turn->block->layout, observation->variant}, self->piece);
    observation->values[0] = self->seconds(self, turn, observation->side);
    self->order[self->runs++ % COUNT(self->order)] = observation->side;
    if (observation->values[0] < 0)
        return abba_fail(error, "planted failure");
    fake_time += (uint64_t)(1e9 * observation->values[0]);
    return true;
}

/* The factor by which the block's layout changes a side's time, at a `strength` from 0 to 1. The factors average 1. The
 * sides have the same ones in another order, as after a commit that only moves code. */
static inline double luck_of_layout(const script *self, size_t side, double strength) {
    static const double luck[] = {0.3, -0.04, -0.08, -0.18};
    return 1 + strength * luck[(self->like_layout + side) % COUNT(luck)];
}

static abba_protocol usual(uint64_t seed) {
    return (abba_protocol){
        .settings = {.has_seed = true, .seed = seed, .threshold_pct = 2, .confidence_pct = 95},
        .stopping = {.warmup_blocks = 1, .soft_seconds = 20, .soft_blocks = 30, .long_seconds = 300}};
}

static result result_of(const abba_row *row) {
    const abba_case *the_case = row->baseline.the_case;
    result outcome = {.judgement = row->judgement,
                      .estimate_pct = row->change_pct,
                      .stop = the_case->stop,
                      .blocks = the_case->blocks,
                      .seconds = (double)fake_time / 1e9};
    for (size_t i = 0; i < abba_notes_count(row->notes); i++)
        outcome.noted[abba_note_at(row->notes, i)->kind] = true;
    return outcome;
}

static void measure_cases(script *scripts, size_t cases, size_t sides, abba_protocol protocol, bool interleave,
                          result *results) {
    static const abba_subject_kind kind = {.observe = observe};
    static const abba_metrics metrics = {{{.name = "time", .unit = "s"}}, 1};
    g_autoptr(abba_run) run = abba_run_new(&abba_measured_origin);
    run->protocol = protocol;
    g_auto(abba_schedule) schedule = abba_schedule_new(run, NULL);
    fake_time = 0;
    schedule.now = fake_now;
    schedule.interleave = interleave;
    for (size_t i = 0; i < cases; i++) {
        abba_case *the_case = abba_run_case(run, (char[]){(char)('a' + i), '\0'});
        assert_true(abba_schedule_takes(&schedule, the_case->name, sides));
        while (the_case->sides->len < sides)
            abba_case_new_side(run, the_case, "side");
        if (scripts[i].layouts) {
            the_case->design.group = ABBA_GROUP_SWEEP;
            the_case->design.blocks_per_group = scripts[i].layouts;
        }
        abba_schedule_add(&schedule, the_case, &metrics, &kind, &scripts[i]);
    }
    g_autoptr(GError) error = NULL;
    assert_true(abba_schedule_run(&schedule, NULL, &error));
    abba_question question = {0};
    g_autoptr(GArray) inputs = abba_inputs_of_run(run);
    g_autoptr(abba_analysis) analysis = abba_analyse(inputs, &question, &error);
    for (size_t i = 0; i < cases; i++)
        results[i] = result_of(abba_row_at(analysis, i * (sides - 1)));
}

static result measure(script *subject, abba_protocol protocol) {
    result outcome;
    measure_cases(subject, 1, 2, protocol, false, &outcome);
    return outcome;
}

#endif
