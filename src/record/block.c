#include "record/block.h"

#include "record/placement.h"

const char *const abba_phase_names[] = {"exploratory", "confirmatory", "voided", NULL};

void abba_case_declare(abba_intake *intake, abba_case *the_case, const abba_metrics *metrics) {
    const abba_protocol *protocol = &intake->run->protocol;
    if (protocol->design != ABBA_DESIGN_REPEATED) {
        the_case->design.group = ABBA_GROUP_DATASET;
        the_case->design.blocks_per_group = protocol->design == ABBA_DESIGN_FRESH ? 1 : MAX(protocol->repeats, 1);
    }
    for (size_t i = 0; i < the_case->sides->len; i++) {
        abba_side *side = abba_side_at(the_case, i);
        side->positions = abba_positions_new(the_case->sides->len);
        for (size_t metric = 0; metric < metrics->count; metric++)
            abba_intake_sample(intake, side, &metrics->at[metric], metric == 0);
    }
}

void abba_case_restart(abba_run *run, abba_case *the_case) {
    the_case->blocks = 0;
    the_case->seconds = 0;
    g_clear_pointer(&the_case->layouts, g_byte_array_unref);
    for (size_t i = 0; i < the_case->sides->len; i++) {
        abba_side *side = abba_side_at(the_case, i);
        abba_positions_forget(&side->positions);
        g_clear_pointer(&side->variants, g_byte_array_unref);
        for (size_t metric = 0; metric < side->samples->len; metric++) {
            abba_sample *sample = abba_sample_at(side, metric);
            run->value_count -= sample->values->len;
            g_array_set_size(sample->values, 0);
            g_clear_pointer(&sample->groups, g_array_unref);
        }
    }
}

static void add_observation(abba_run *run, const abba_case *the_case, const abba_metrics *metrics,
                            const abba_observation *observation, size_t position) {
    abba_side *side = abba_side_at(the_case, observation->side);
    size_t group_size = the_case->design.blocks_per_group;
    abba_positions_add(&side->positions, position);
    for (size_t metric = 0; metric < metrics->count; metric++) {
        abba_sample *sample = abba_side_find_sample(side, metrics->at[metric].name);
        if (group_size > 1)
            abba_sample_add_grouped(run, sample, observation->values[metric], the_case->blocks / group_size);
        else
            abba_sample_add(run, sample, observation->values[metric]);
    }
}

/* The time that the block's runs took, as far as they record it. A stream holds no clock, so this stands in for one. */
static double seconds_of(const abba_metrics *metrics, const abba_block *block) {
    double seconds = 0;
    for (size_t metric = 0; metric < metrics->count; metric++) {
        bool is_time = g_str_equal(metrics->at[metric].name, "time") && g_str_equal(metrics->at[metric].unit, "s");
        for (size_t i = 0; is_time && i < block->count; i++)
            seconds += block->observations[i].values[metric] * (double)MAX(block->observations[i].iterations, 1);
    }
    return seconds;
}

static void remember_warmup(const abba_case *the_case, const abba_metrics *metrics, const abba_block *block) {
    for (size_t i = 0; i < block->count; i++) {
        const abba_observation *observation = &block->observations[i];
        for (size_t metric = 0; metric < metrics->count; metric++) {
            abba_sample *sample =
                abba_side_find_sample(abba_side_at(the_case, observation->side), metrics->at[metric].name);
            if (sample)
                sample->warmup_value = observation->values[metric];
        }
    }
}

bool abba_case_takes_layout(const abba_case *the_case, size_t layout) {
    if (the_case->design.group != ABBA_GROUP_SWEEP)
        return layout == 0;
    size_t layouts = abba_design_layouts(&the_case->design);
    if (layout < 1 || layout > layouts)
        return false;
    size_t done = the_case->blocks % layouts;
    return !done || !memchr(the_case->layouts->data + the_case->blocks - done, (int)layout, done);
}

bool abba_case_takes_variants(const abba_case *the_case, const abba_block *block) {
    size_t layouts = abba_design_layouts(&the_case->design);
    size_t variants = layouts == ABBA_LAYOUTS_IN_VARIANT ? ABBA_MAX_VARIANTS : 1;
    bool starts_sweep = the_case->blocks % layouts == 0;
    for (size_t i = 0; i < block->count; i++) {
        const abba_observation *observation = &block->observations[i];
        const GByteArray *earlier = abba_side_at(the_case, observation->side)->variants;
        bool has_changed = !starts_sweep && earlier->data[earlier->len - 1] != observation->variant;
        if (observation->variant >= variants || has_changed)
            return false;
    }
    return true;
}

static void append_number(GByteArray **numbers, size_t number) {
    if (!*numbers)
        *numbers = g_byte_array_new();
    g_byte_array_append(*numbers, &(guint8){(guint8)number}, 1);
}

static void add_placements(abba_case *the_case, const abba_block *block) {
    append_number(&the_case->layouts, block->layout);
    for (size_t i = 0; i < block->count; i++)
        append_number(&abba_side_at(the_case, block->observations[i].side)->variants, block->observations[i].variant);
}

void abba_case_add_block(abba_run *run, abba_case *the_case, const abba_metrics *metrics, const abba_block *block) {
    the_case->voided += block->phase == ABBA_PHASE_VOIDED;
    /* The reason is in the next event, which a crash may have lost. */
    if (the_case->voided && !the_case->failure)
        the_case->failure = "a run failed";
    if (block->phase == ABBA_PHASE_EXPLORATORY)
        remember_warmup(the_case, metrics, block);
    if (block->phase != ABBA_PHASE_CONFIRMATORY)
        return;
    for (size_t position = 0; position < block->count; position++)
        add_observation(run, the_case, metrics, &block->observations[position], position);
    if (block->layout)
        add_placements(the_case, block);
    the_case->blocks++;
    the_case->seconds += MAX(seconds_of(metrics, block), the_case->launch_seconds * (double)block->count);
    the_case->design.could_stop_early =
        the_case->blocks != abba_design_round_up(&the_case->design, run->protocol.stopping.fixed_blocks);
}
