#include "measure/schedule/linking.h"

#include "measure/layouts/sweep.h"

void abba_count_as_linking(schedule_state *state, case_trial *trial, uint64_t since) {
    uint64_t taken = state->schedule->now() - since;
    state->variants.link_seconds += (double)taken / 1e9;
    state->started += taken;
    trial->started += taken;
}

static void choose_layouts(schedule_state *state, case_trial *trial) {
    uint64_t before = state->schedule->now();
    abba_choose_layouts(&trial->layouts, trial->warmups > 0);
    if (!state->schedule->interleave)
        abba_variants_restart(&state->variants);
    abba_count_as_linking(state, trial, before);
}

static void choose_variants(schedule_state *state, case_trial *trial, size_t sweep) {
    uint64_t before = state->schedule->now();
    abba_link_costs costs = abba_costs_of_variant(&trial->layouts);
    costs.cases = state->cases_to_measure;
    costs.measuring_seconds = seconds_since(state, state->started);
    size_t set = abba_set_of_round(&state->variants, sweep / ABBA_VARIANTS_IN_SET, &costs);
    /* A set that was linked out of need serves the rounds that had no time for one. */
    if (!set && costs.linked >= ABBA_VARIANTS_IN_SET)
        set = 1;
    g_autofree size_t *wanted = g_new0(size_t, trial->rotation.sides);
    for (size_t side = 0; set && side < trial->rotation.sides; side++)
        wanted[side] = (set - 1) * ABBA_VARIANTS_IN_SET + abba_rotation_variant(&trial->rotation, sweep, side);
    abba_take_variants(&trial->layouts, wanted);
    trial->watch.lacks_variants = trial->watch.lacks_variants || !set;
    abba_count_as_linking(state, trial, before);
}

double abba_link_for_block(schedule_state *state, case_trial *trial, const abba_block *block) {
    if (block->phase != ABBA_PHASE_CONFIRMATORY || !trial->layouts.sides->len)
        return 0;
    double earlier_seconds = state->variants.link_seconds;
    if (block->number == 0)
        choose_layouts(state, trial);
    size_t layouts = abba_design_layouts(&trial->the_case->design);
    if (layouts == 1)
        return 0;
    if (block->number % layouts == 0)
        choose_variants(state, trial, block->number / layouts);
    return state->variants.link_seconds - earlier_seconds;
}

bool abba_link_first_set(schedule_state *state, case_trial *trial) {
    uint64_t before = state->schedule->now();
    abba_link_costs costs = abba_costs_of_variant(&trial->layouts);
    bool is_linked = abba_sets_are_possible(1, &costs) && abba_link_variant(&trial->layouts, ABBA_VARIANTS_IN_SET - 1);
    abba_count_as_linking(state, trial, before);
    return is_linked;
}

/* Either every side of a case has layouts, or none has. */
void abba_watch_layouts(const abba_schedule *schedule, case_trial *trial) {
    trial->layouts = (abba_layout_choice){.sides = g_ptr_array_new(),
                                          .the_case = trial->the_case,
                                          .spec = schedule->layouts,
                                          .shares_programs = schedule->interleave,
                                          .observer = schedule->observer};
    for (size_t side = 0; trial->kind->layouts_of && side < trial->rotation.sides; side++)
        g_ptr_array_add(trial->layouts.sides, trial->kind->layouts_of(trial->subject, side));
    if (g_ptr_array_find(trial->layouts.sides, NULL, NULL))
        g_ptr_array_set_size(trial->layouts.sides, 0);
    abba_watch_sides(&trial->layouts);
}
