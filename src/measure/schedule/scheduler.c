#include "measure/schedule/scheduler.h"

#include "base/text.h"
#include "measure/layouts/sweep.h"
#include "measure/process/interrupt.h"
#include "measure/schedule/linking.h"
#include "record/direction.h"

static void clear_trial(void *data) {
    case_trial *trial = data;
    if (trial->subject && trial->kind->free)
        trial->kind->free(trial->subject);
    abba_rotation_clear(&trial->rotation);
    g_free(trial->observations);
    abba_layout_choice_clear(&trial->layouts);
}

abba_schedule abba_schedule_new(abba_run *run, GRegex *filter) {
    abba_schedule schedule = {.run = run,
                              .intake = abba_intake_new(run, (const char *const *)run->protocol.metrics),
                              .trials = g_array_new(FALSE, FALSE, sizeof(case_trial)),
                              .now = abba_nanoseconds,
                              .filter = filter,
                              .plan = g_checksum_new(G_CHECKSUM_SHA256)};
    g_array_set_clear_func(schedule.trials, clear_trial);
    return schedule;
}

void abba_schedule_clear(abba_schedule *schedule) {
    g_array_unref(schedule->trials);
    g_checksum_free(schedule->plan);
}

void abba_schedule_identify(abba_schedule *schedule, const char *text) {
    g_checksum_update(schedule->plan, (const guchar *)text, (gssize)strlen(text) + 1);
}

bool abba_schedule_takes(abba_schedule *schedule, const char *case_name, size_t sides) {
    abba_protocol *protocol = &schedule->run->protocol;
    if (!abba_passes_filter(schedule->filter, case_name))
        return false;
    abba_schedule_identify(schedule, case_name);
    bool has_row_for_whole_range = schedule->run->timeline && sides > 2;
    protocol->rows_sharing_error += sides - 1 + has_row_for_whole_range;
    size_t place = schedule->offered++;
    return !protocol->shards || place % protocol->shards + 1 == protocol->shard;
}

void abba_schedule_add(abba_schedule *schedule, abba_case *the_case, const abba_metrics *metrics,
                       const abba_subject_kind *kind, void *subject) {
    /* Cases that take turns follow one rotation, so that one launch can serve several. */
    const char *rotation_name = schedule->interleave ? "" : the_case->name;
    case_trial trial = {
        .number = schedule->trials->len,
        .the_case = the_case,
        .metrics = *metrics,
        .kind = kind,
        .subject = subject,
        .is_closed = !subject,
        .is_calibrating = kind && kind->calibrate,
        .rotation = abba_rotation_new(schedule->run->protocol.settings.seed, rotation_name, the_case->sides->len)};
    abba_case_declare(&schedule->intake, the_case, metrics);
    g_array_append_val(schedule->trials, trial);
}

bool abba_schedule_choose_directions(abba_schedule *schedule, const GArray *choices, GError **error) {
    if (!abba_choose_directions(choices, &(GPtrArray){(void **)&schedule->run, 1}, error))
        return false;
    for (size_t i = 0; choices && i < schedule->trials->len; i++) {
        case_trial *trial = &g_array_index(schedule->trials, case_trial, i);
        for (size_t j = 0; trial->the_case->sides->len && j < trial->metrics.count; j++) {
            const abba_sample *judged =
                abba_side_find_sample(abba_side_at(trial->the_case, 0), trial->metrics.at[j].name);
            if (judged)
                trial->metrics.at[j] = judged->metric;
        }
    }
    return true;
}

static bool must_end(const schedule_state *state) {
    return *state->error || abba_interrupt();
}

/* Interleaved cases draw on one pool of time, so what a settled case leaves goes to the others. */
static double seconds_spent(const schedule_state *state, const case_trial *trial) {
    if (state->schedule->interleave)
        return seconds_since(state, state->started) / (double)state->cases_to_measure;
    return seconds_since(state, trial->started);
}

static double seconds_left(const schedule_state *state, const case_trial *trial) {
    size_t blocks = trial->the_case->blocks;
    double spent = seconds_spent(state, trial);
    double per_block = spent / (double)(blocks + trial->warmups);
    abba_stopping rule = abba_stopping_of_case(state->schedule->run, trial->the_case);
    double left = abba_seconds_left(&rule, blocks, spent, per_block);
    return state->schedule->interleave ? left * (double)state->cases_to_measure : left;
}

static void tell_progress(const schedule_state *state, const case_trial *trial) {
    size_t blocks = trial->the_case->blocks;
    if (!state->schedule->observer)
        return;
    abba_tell_activity(state->schedule->observer,
                       (abba_activity){.kind = ABBA_ACTIVITY_MEASURING,
                                       .name = trial->the_case->name,
                                       .is_lengthy = trial->warmups + blocks == 0,
                                       .cases = state->cases_to_measure,
                                       .cases_done = state->cases_closed,
                                       .blocks = blocks,
                                       .seconds_left = blocks ? seconds_left(state, trial) : 0,
                                       .has_estimate = trial->watch.has_estimate,
                                       .change_pct = trial->watch.change_pct,
                                       .interval_pct = trial->watch.interval_pct,
                                       .reach_pct = trial->watch.reach_pct});
}

static void fail_case(const schedule_state *state, const case_trial *trial, const GError *failure) {
    /* A run that the user has cut short is not the case's fault. */
    if (abba_interrupt())
        return;
    g_autofree char *reason = g_utf8_make_valid(failure->message, -1);
    trial->the_case->failure = abba_run_keep(state->schedule->run, reason);
    trial->the_case->stop = ABBA_STOP_FAILED;
    abba_tell_remark(state->schedule->observer, ABBA_REMARK_CASE_FAILED, trial->the_case->name, reason);
}

static bool is_warming_up(const schedule_state *state, const case_trial *trial) {
    return !trial->warm_up_was_cut && trial->warmups < state->schedule->run->protocol.stopping.warmup_blocks;
}

/* The warm-up counts against the time limit, and leaves half of it for the blocks that are judged. */
static void limit_warm_up(const schedule_state *state, case_trial *trial) {
    double limit = state->schedule->run->protocol.stopping.max_seconds;
    if (limit == 0 || !is_warming_up(state, trial) || seconds_since(state, trial->started) < limit / 2)
        return;
    trial->warm_up_was_cut = true;
    abba_tell_remark(state->schedule->observer, ABBA_REMARK_WARM_UP_CUT, trial->the_case->name, NULL);
}

static abba_block next_block(const schedule_state *state, const case_trial *trial) {
    if (is_warming_up(state, trial) || trial->is_calibrating)
        return (abba_block){.phase = ABBA_PHASE_EXPLORATORY, .number = trial->warmups};
    return (abba_block){.phase = ABBA_PHASE_CONFIRMATORY, .number = trial->the_case->blocks};
}

static bool observe_side(const case_trial *trial, const abba_turn *turn, abba_observation *observation,
                         GError **failure) {
    return !abba_interrupt() && trial->kind->observe(trial->subject, turn, observation, failure);
}

/* Runs the sides in the block's order, up to the first failure or an interrupt. */
static void observe_sides(const abba_own_rule *own_rule, case_trial *trial, const abba_turn *turn, abba_block *block,
                          GError **failure) {
    block->observations = trial->observations;
    for (; block->count < trial->rotation.sides && !*failure; block->count++) {
        abba_observation *observation = &block->observations[block->count];
        size_t side = abba_rotation_side(&trial->rotation, block, block->count);
        *observation = (abba_observation){.side = side, .variant = abba_variant_of_side(&trial->layouts, side)};
        abba_observation untimed = *observation;
        if (trial->watch.is_primed && !observe_side(trial, turn, &untimed, failure))
            return;
        if (!observe_side(trial, turn, observation, failure))
            return;
        if (own_rule->on_observation && block->phase == ABBA_PHASE_CONFIRMATORY)
            own_rule->on_observation(own_rule->context, &trial->metrics, observation);
    }
}

/* Writes the notes that have been added since the last call. `case_number` is NULL for those on the run. */
static bool write_notes(const schedule_state *state, const size_t *case_number, const abba_notes *notes,
                        size_t *written) {
    for (; *written < abba_notes_count(notes) && !*state->error; ++*written)
        abba_stream_write_note(state->events, case_number, abba_note_at(notes, *written), state->error);
    return !*state->error;
}

static bool write_case_notes(const schedule_state *state, case_trial *trial) {
    return write_notes(state, &trial->number, trial->the_case->notes, &trial->notes_written);
}

static bool write_run_notes(schedule_state *state) {
    return write_notes(state, NULL, state->schedule->run->notes, &state->notes_written);
}

static bool write_block(const schedule_state *state, case_trial *trial, const abba_block *block) {
    bool starts_count = block->phase == ABBA_PHASE_CONFIRMATORY && block->number == 0;
    return write_case_notes(state, trial) &&
           (!starts_count || abba_stream_write_start(state->events, trial->number, trial->the_case, state->error)) &&
           abba_stream_write_block(state->events, trial->number, &trial->metrics, block, state->error);
}

static void restart(const schedule_state *state, case_trial *trial, bool is_primed) {
    abba_case_restart(state->schedule->run, trial->the_case);
    trial->the_case->stop = ABBA_STOP_NONE;
    trial->watch = (abba_watch){.takes_turns = trial->watch.takes_turns, .is_primed = is_primed};
    /* The stream must drop the old count now, in case no further block is written. */
    abba_stream_write_start(state->events, trial->number, trial->the_case, state->error);
}

/* From here on each timed run follows an untimed one of the same side, which is how it would run alone. */
static void restart_primed(const schedule_state *state, case_trial *trial) {
    ABBA_ADD_NOTE(&trial->the_case->notes, ABBA_NOTE_CARRY_OVER);
    restart(state, trial, true);
}

/* The time that this takes is not taken from the cases that are still open, unless the user has set a limit. */
static void confirm_stop(schedule_state *state, case_trial *trial) {
    uint64_t before = state->schedule->now();
    g_autoptr(GError) failure = NULL;
    bool holds = trial->kind->confirm(trial->subject, &failure);
    bool has_default_limits = state->schedule->run->protocol.stopping.max_seconds == 0;
    if (has_default_limits)
        state->started += state->schedule->now() - before;
    if (failure) {
        fail_case(state, trial, failure);
    } else if (!holds) {
        restart(state, trial, trial->watch.is_primed);
        trial->goes_last = has_default_limits;
    }
}

/* A link leaves the processor cold, which slows a short run by several percent and would spoil its whole sweep. So the
 * side that ran last runs once more, untimed. A run that takes longer than the link did hardly feels the cold. */
static void warm_up_after_link(schedule_state *state, case_trial *trial, abba_turn turn, double link_seconds,
                               GError **failure) {
    if (!trial->warmups || trial->watch.is_primed || link_seconds <= trial->run_seconds)
        return;
    uint64_t before = state->schedule->now();
    abba_block warm_up = *turn.block;
    warm_up.phase = ABBA_PHASE_EXPLORATORY;
    warm_up.number = trial->warmups + trial->later_warmups++;
    turn.block = &warm_up;
    size_t side = trial->observations[trial->rotation.sides - 1].side;
    abba_observation untimed = {.side = side, .variant = abba_variant_of_side(&trial->layouts, side)};
    observe_side(trial, &turn, &untimed, failure);
    abba_count_as_linking(state, trial, before);
}

/* A change that sweeps of a lone variant have found may be that variant's luck, so it is worth the links of a whole
 * set. False if they cannot be had, or if the user's time is up. */
static bool restart_with_variants(schedule_state *state, case_trial *trial) {
    bool has_default_limits = state->schedule->run->protocol.stopping.max_seconds == 0;
    bool time_is_up = trial->the_case->stop == ABBA_STOP_TIME && !has_default_limits;
    if (time_is_up || !abba_link_first_set(state, trial))
        return false;
    if (has_default_limits)
        trial->started = state->schedule->now();
    ABBA_ADD_NOTE(&trial->the_case->notes, ABBA_NOTE_MORE_VARIANTS);
    restart(state, trial, trial->watch.is_primed);
    return true;
}

static void decide_on_stop(schedule_state *state, case_trial *trial) {
    const abba_own_rule *own_rule = &state->schedule->own_rule;
    abba_case *the_case = trial->the_case;
    the_case->stop = abba_watch_case(&trial->watch, state->schedule->run, the_case, seconds_spent(state, trial));
    if (trial->watch.found_carry_over) {
        restart_primed(state, trial);
    } else if (own_rule->has_enough && own_rule->has_enough(own_rule->context, the_case)) {
        the_case->stop = ABBA_STOP_SETTLED;
    } else if (the_case->stop != ABBA_STOP_NONE) {
        bool goes_on = trial->watch.may_rest_on_luck && restart_with_variants(state, trial);
        if (!goes_on && trial->kind->confirm)
            confirm_stop(state, trial);
    }
}

static void run_block(schedule_state *state, case_trial *trial) {
    abba_run *run = state->schedule->run;
    abba_block block = next_block(state, trial);
    double link_seconds = abba_link_for_block(state, trial, &block);
    abba_turn turn = abba_rotation_advance(&trial->rotation, &trial->the_case->design, &block);
    turn.is_primed = trial->watch.is_primed;
    abba_place_sides(&trial->layouts, block.layout);
    g_autoptr(GError) failure = NULL;
    warm_up_after_link(state, trial, turn, link_seconds, &failure);
    uint64_t before = state->schedule->now();
    observe_sides(&state->schedule->own_rule, trial, &turn, &block, &failure);
    trial->run_seconds = seconds_since(state, before) / (double)trial->rotation.sides;
    if (abba_interrupt())
        return;
    if (failure) {
        block.phase = ABBA_PHASE_VOIDED;
        fail_case(state, trial, failure);
    }
    /* The record takes only what the stream has, so that the two always give the same rows. */
    if (!write_block(state, trial, &block))
        return;
    abba_case_add_block(run, trial->the_case, &trial->metrics, &block);
    if (block.phase == ABBA_PHASE_EXPLORATORY) {
        trial->warmups++;
        limit_warm_up(state, trial);
        trial->is_calibrating = trial->kind->calibrate && trial->kind->calibrate(trial->subject, &block);
    } else if (block.phase == ABBA_PHASE_CONFIRMATORY) {
        decide_on_stop(state, trial);
    }
}

static void open_trial(const schedule_state *state, case_trial *trial) {
    trial->is_opened = true;
    trial->watch.is_primed = state->schedule->own_rule.is_primed;
    trial->watch.takes_turns = state->schedule->interleave && state->cases_to_measure > 1;
    trial->observations = g_new(abba_observation, trial->rotation.sides);
    g_autoptr(GError) failure = NULL;
    if (trial->kind->open && !trial->kind->open(trial->subject, &failure))
        fail_case(state, trial, failure);
    else
        abba_watch_layouts(state->schedule, trial);
    trial->started = state->schedule->now();
}

static void close_trial(schedule_state *state, case_trial *trial) {
    abba_case *the_case = trial->the_case;
    g_autoptr(GError) failure = NULL;
    if (trial->kind->close && !trial->kind->close(trial->subject, &failure)) {
        state->schedule->close_failed = true;
        abba_tell_remark(state->schedule->observer, ABBA_REMARK_CLEANUP_FAILED, the_case->name, failure->message);
    }
    trial->is_closed = true;
    state->cases_closed++;
    bool is_in_stream =
        write_case_notes(state, trial) && abba_stream_write_stop(state->events, trial->number, the_case, state->error);
    if (!is_in_stream)
        the_case->advice = NULL;
}

/* The first launches of a turn find the processor tuned to another case, and are often a tenth slower for it. So turns
 * grow with the blocks so far, which leaves most blocks undisturbed and still gives every case its share of the time.
 * A sweep is not torn apart, because the luck of a layout can change with the machine's load. A case whose count has
 * started afresh gives way at once. */
static bool ends_turn(const abba_schedule *schedule, const abba_case *the_case, size_t first_block) {
    size_t sides = the_case->sides->len;
    size_t cycles = schedule->shares_launches ? 1 : MAX(first_block / sides / 2, 1);
    bool has_had_its_share = the_case->blocks >= first_block + cycles * sides &&
                             the_case->blocks % abba_design_layouts(&the_case->design) == 0;
    return schedule->interleave && (has_had_its_share || the_case->blocks < first_block);
}

/* Measures a whole case, or a part of it where cases take turns. */
static void take_turn(schedule_state *state, case_trial *trial) {
    const abba_case *the_case = trial->the_case;
    if (!trial->is_opened)
        open_trial(state, trial);
    size_t first_block = the_case->blocks;
    while (the_case->stop == ABBA_STOP_NONE && !must_end(state) && !ends_turn(state->schedule, the_case, first_block)) {
        tell_progress(state, trial);
        run_block(state, trial);
    }
    if (the_case->stop != ABBA_STOP_NONE)
        close_trial(state, trial);
}

static bool must_wait(const GArray *trials, const case_trial *trial) {
    for (size_t i = 0; trial->goes_last && i < trials->len; i++) {
        const case_trial *other = &g_array_index(trials, case_trial, i);
        if (!other->is_closed && !other->goes_last)
            return true;
    }
    return false;
}

bool abba_schedule_run(abba_schedule *schedule, abba_stream_writer *events, GError **error) {
    abba_run *run = schedule->run;
    case_trial *trials = (case_trial *)(void *)schedule->trials->data;
    size_t count = schedule->trials->len;
    schedule_state state = {.schedule = schedule, .events = events, .error = error, .started = schedule->now()};
    run->protocol.plan = g_strndup(g_checksum_get_string(schedule->plan), 16);
    abba_stream_write_run(events, run, error);
    for (size_t i = 0; i < count && !*error; i++) {
        state.cases_to_measure += !trials[i].is_closed;
        abba_stream_write_case(events, trials[i].the_case, &trials[i].metrics, error);
    }
    write_run_notes(&state);
    for (size_t i = 0; state.cases_closed < state.cases_to_measure && !must_end(&state); i = (i + 1) % count)
        if (!trials[i].is_closed && !must_wait(schedule->trials, &trials[i]))
            take_turn(&state, &trials[i]);
    run->finished = state.cases_closed == state.cases_to_measure && !*error;
    for (size_t i = 0; i < count; i++)
        if (trials[i].is_opened && !trials[i].is_closed)
            close_trial(&state, &trials[i]);
    abba_variants_restart(&state.variants);
    return write_run_notes(&state) && abba_stream_write_end(events, run, error);
}
