#include "measure/suite/subject.h"

#include "base/failure.h"
#include "base/number.h"
#include "measure/process/interrupt.h"
#include "measure/suite/framework.h"
#include "measure/suite/launch.h"
#include "measure/suite/lockstep.h"
#include "measure/suite/lockstep_launch.h"
#include "measure/suite/long_check.h"
#include "measure/suite/reading.h"

#include <math.h>

/* A medium launch is this part of a long one. */
static const double MEDIUM_PART = 0.2;

struct abba_suite_cases {
    abba_run *run;
    const abba_observer *observer;
    GPtrArray *programs;
    GPtrArray *subjects; /* each belongs to the schedule */
};

typedef struct {
    abba_suite_cases *all;
    abba_case *the_case;
    abba_metrics metrics;
    GPtrArray *programs, *selectors; /* one for each of its sides */
    GError *failure;                 /* of a launch outside the blocks */
    bool is_closed;

    abba_launch_length length; /* of the launches in its blocks */
    size_t launches;           /* of those, how many have run it */
    GQueue waiting;            /* their readings that the scheduler has not yet asked for */
    abba_launch_means *sides;
    abba_usage usage;

    abba_lockstep lockstep;
    abba_reading
        *in_step[2]; /* what the current block's launch in lockstep says of each side; NULL if there was none */
} suite_subject;

static const abba_suite_program *program_of(const suite_subject *subject, size_t side) {
    return subject->programs->pdata[side];
}

static abba_reading *read_case(const suite_subject *subject, size_t side, const abba_suite_report *report) {
    abba_reading *read = abba_reading_of(program_of(subject, side), report, subject->the_case->name,
                                         subject->selectors->pdata[side], &subject->metrics);
    read->side = side;
    return read;
}

static double seconds_for(const abba_suite_program *program, abba_launch_length length) {
    if (length == ABBA_LAUNCH_SHORT)
        return abba_short_seconds(program);
    double part = length == ABBA_LAUNCH_MEDIUM ? MEDIUM_PART : 1;
    return fmax(abba_short_seconds(program), part * abba_long_seconds(program));
}

/* Launches one side for a group of cases. */
static abba_suite_report *launch_group(const GPtrArray *group, size_t side, abba_launch_length length,
                                       abba_launch_request request) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) selectors = g_ptr_array_new();
    for (size_t i = 0; i < group->len; i++) {
        const suite_subject *member = group->pdata[i];
        if (g_hash_table_add(seen, member->selectors->pdata[side]))
            g_ptr_array_add(selectors, member->selectors->pdata[side]);
    }
    const abba_suite_program *program = program_of(group->pdata[0], side);
    request.seconds = seconds_for(program, length);
    return abba_suite_measure(program, selectors, request);
}

static bool can_share_launch(const suite_subject *subject, const suite_subject *other, size_t side) {
    if (other->is_closed || other->failure || other->length != subject->length)
        return false;
    /* Only cases with the same sides have the same rotation. */
    if (other->programs->len != subject->programs->len ||
        memcmp(other->programs->pdata, subject->programs->pdata, subject->programs->len * sizeof(void *)) != 0)
        return false;
    return program_of(subject, side)->framework->runs_many ||
           g_str_equal(subject->selectors->pdata[side], other->selectors->pdata[side]);
}

static void launch_for_block(const suite_subject *subject, const abba_observation *wanted, const abba_turn *turn) {
    size_t side = wanted->side;
    const GPtrArray *subjects = subject->all->subjects;
    g_autoptr(GPtrArray) group = g_ptr_array_new();
    for (size_t i = 0; i < subjects->len; i++) {
        suite_subject *other = subjects->pdata[i];
        if (other->launches == subject->launches && can_share_launch(subject, other, side))
            g_ptr_array_add(group, other);
    }
    g_autoptr(abba_suite_report) report =
        launch_group(group, side, subject->length, (abba_launch_request){.turn = turn, .seed = turn->block_seed});
    for (size_t i = 0; i < group->len; i++) {
        suite_subject *member = group->pdata[i];
        abba_reading *read = read_case(member, side, report);
        read->block_seed = turn->block_seed;
        read->placement = (abba_placement){turn->block->layout, wanted->variant};
        g_queue_push_tail(&member->waiting, read);
        member->launches++;
    }
}

/* A reading counts only in the very block that it was made for. */
static abba_reading *take_reading(suite_subject *subject, const abba_observation *wanted, const abba_turn *turn) {
    for (;;) {
        if (g_queue_is_empty(&subject->waiting))
            launch_for_block(subject, wanted, turn);
        abba_reading *read = g_queue_pop_head(&subject->waiting);
        bool is_same_file =
            abba_is_same_placement(read->placement, (abba_placement){turn->block->layout, wanted->variant});
        if (read->block_seed == turn->block_seed && read->side == wanted->side && is_same_file)
            return read;
        abba_reading_free(read);
    }
}

static void keep_means(suite_subject *subject, const abba_reading *read, abba_launch_length length) {
    abba_launch_mean launch = {.placement = read->placement};
    memcpy(launch.means, read->means, sizeof launch.means);
    g_array_append_val(subject->sides[read->side].means[length], launch);
}

static bool has_short_launches(const suite_subject *subject) {
    bool are_short = false;
    for (size_t side = 0; side < subject->the_case->sides->len; side++)
        are_short = are_short || abba_launches_are_short(program_of(subject, side));
    return are_short && subject->length == ABBA_LAUNCH_SHORT;
}

static bool may_run_in_lockstep(const suite_subject *subject, const abba_turn *turn) {
    const abba_suite_program *program = program_of(subject, 0);
    return program->second_launcher && program->framework->allows_lockstep && subject->programs->len == 2 &&
           abba_launches_are_short(program) && abba_launches_are_short(program_of(subject, 1)) &&
           subject->length == ABBA_LAUNCH_SHORT && !turn->is_primed;
}

static void forget_launch_in_lockstep(suite_subject *subject) {
    for (size_t side = 0; side < G_N_ELEMENTS(subject->in_step); side++)
        g_clear_pointer(&subject->in_step[side], abba_reading_free);
}

/* False if anything went wrong. Whether that was the program's own fault, ordinary launches will show. */
static bool read_in_lockstep(suite_subject *subject, size_t first_side, const abba_turn *turn) {
    abba_launch_request request = {
        .seconds = abba_short_seconds(program_of(subject, 0)), .turn = turn, .seed = turn->block_seed};
    for (size_t side = 0; side < subject->programs->len && !subject->lockstep.trial_launches; side++)
        if (!abba_rehearse_lockstep(program_of(subject, side), subject->selectors->pdata[side], request))
            return false;
    abba_suite_report *reports[2];
    if (!abba_launch_in_lockstep(subject->programs, subject->selectors, first_side, request, reports))
        return false;
    for (size_t side = 0; side < G_N_ELEMENTS(reports); side++) {
        subject->in_step[side] = read_case(subject, side, reports[side]);
        abba_suite_report_unref(reports[side]);
    }
    return !subject->in_step[0]->failure && !subject->in_step[1]->failure;
}

static void begin_block(suite_subject *subject, size_t first_side, const abba_turn *turn) {
    abba_lockstep *lockstep = &subject->lockstep;
    forget_launch_in_lockstep(subject);
    if (!may_run_in_lockstep(subject, turn))
        lockstep->stage = ABBA_LOCKSTEP_REFUSED;
    abba_lockstep_advance(lockstep, subject->all->run, subject->the_case, subject->metrics.count);
    bool is_wanted = lockstep->stage == ABBA_LOCKSTEP_ON_TRIAL || lockstep->stage == ABBA_LOCKSTEP_IN_USE;
    if (is_wanted && !read_in_lockstep(subject, first_side, turn)) {
        lockstep->stage = ABBA_LOCKSTEP_REFUSED;
        forget_launch_in_lockstep(subject);
    }
}

static abba_reading *reading_for(suite_subject *subject, const abba_observation *wanted, const abba_turn *turn) {
    if (turn->block->phase == ABBA_PHASE_CONFIRMATORY && turn->block->count == 0)
        begin_block(subject, wanted->side, turn);
    bool has_one_in_step = wanted->side < G_N_ELEMENTS(subject->in_step) && subject->in_step[wanted->side];
    g_autoptr(abba_reading) in_step = has_one_in_step ? g_steal_pointer(&subject->in_step[wanted->side]) : NULL;
    if (in_step && subject->lockstep.stage == ABBA_LOCKSTEP_IN_USE) {
        in_step->placement = (abba_placement){turn->block->layout, wanted->variant};
        /* The long check compares these with launches that ran alone. */
        for (size_t i = 0; i < subject->metrics.count; i++)
            in_step->means[i] /= subject->lockstep.factors[i];
        return g_steal_pointer(&in_step);
    }
    abba_reading *ordinary = take_reading(subject, wanted, turn);
    if (in_step && !ordinary->failure)
        abba_lockstep_add_trial(&subject->lockstep, ordinary->medians, in_step->medians, subject->metrics.count);
    return ordinary;
}

static bool report_failure(const GError *failure, GError **error) {
    if (failure)
        g_propagate_error(error, g_error_copy(failure));
    return !failure;
}

static bool open_case(void *data, GError **error) {
    const suite_subject *subject = data;
    return report_failure(subject->failure, error);
}

/* A launch counts once. The median of its values stands for a short one, since it shrugs off the machine's hiccups and
 * the check will look at means. No check follows a long one, so there the mean must show the program's pauses. */
static bool observe(void *data, const abba_turn *turn, abba_observation *observation, GError **error) {
    suite_subject *subject = data;
    abba_case *the_case = subject->the_case;
    if (!report_failure(subject->failure, error))
        return false;
    g_autoptr(abba_reading) read = reading_for(subject, observation, turn);
    if (!report_failure(read->failure, error))
        return false;
    memcpy(observation->values, has_short_launches(subject) ? read->medians : read->means, sizeof read->means);
    keep_means(subject, read, subject->length);
    subject->usage.wall += read->usage.wall;
    subject->usage.cpu += read->usage.cpu;
    bool is_quickest = the_case->launch_seconds == 0 || read->usage.wall < the_case->launch_seconds;
    if (!the_case->blocks && is_quickest)
        the_case->launch_seconds = read->usage.wall;
    return true;
}

static abba_check_step check_of(const suite_subject *subject) {
    return abba_check_by_long_launches(subject->all->run, subject->the_case, &subject->metrics, subject->sides);
}

static bool needs_same_launch(const suite_subject *other, abba_check_step step) {
    abba_check_step own = check_of(other);
    return own.state == step.state && own.side == step.side && abba_is_same_placement(own.placement, step.placement) &&
           own.length == step.length && own.number == step.number;
}

static abba_layouts *layouts_of(void *data, size_t side) {
    const abba_build *build = program_of(data, side)->build;
    return build ? build->layouts : NULL;
}

/* Cases that are still being measured join in, since most of them will want the same launch soon. */
static void launch_for_check(suite_subject *subject, abba_check_step step) {
    const GPtrArray *subjects = subject->all->subjects;
    g_autoptr(GPtrArray) group = g_ptr_array_new();
    for (size_t i = 0; i < subjects->len; i++) {
        suite_subject *other = subjects->pdata[i];
        if (other == subject || (can_share_launch(subject, other, step.side) && needs_same_launch(other, step)))
            g_ptr_array_add(group, other);
    }
    abba_tell_activity(
        subject->all->observer,
        (abba_activity){.kind = ABBA_ACTIVITY_CHECKING, .name = subject->the_case->name, .is_lengthy = true});
    if (step.placement.layout)
        abba_layouts_place(layouts_of(subject, step.side), step.placement);
    abba_launch_request request = {.seed = program_of(subject, step.side)->seed + step.number};
    g_autoptr(abba_suite_report) report = launch_group(group, step.side, step.length, request);
    for (size_t i = 0; i < group->len; i++) {
        suite_subject *member = group->pdata[i];
        g_autoptr(abba_reading) read = read_case(member, step.side, report);
        read->placement = step.placement;
        if (read->failure)
            abba_set_error(&member->failure, ABBA_EXIT_PROGRAM, "in a long launch, %s", read->failure->message);
        else
            keep_means(member, read, step.length);
    }
}

static void lengthen_launches(suite_subject *subject) {
    subject->length = ABBA_LAUNCH_LONG;
    subject->the_case->launch_seconds = 0;
    g_queue_clear_full(&subject->waiting, abba_reading_free);
    ABBA_ADD_NOTE(&subject->the_case->notes, ABBA_NOTE_LONG_LAUNCHES,
                  abba_exact(abba_long_seconds(program_of(subject, 0))).text);
}

static bool confirm(void *data, GError **error) {
    suite_subject *subject = data;
    if (!abba_lockstep_holds(&subject->lockstep, subject->all->run, subject->the_case))
        return false;
    while (has_short_launches(subject) && !abba_interrupt() && report_failure(subject->failure, error)) {
        abba_check_step step = check_of(subject);
        if (step.state == ABBA_CHECK_AGREES)
            break;
        if (step.state == ABBA_CHECK_DISAGREES) {
            lengthen_launches(subject);
            return false;
        }
        launch_for_check(subject, step);
    }
    return true;
}

static bool close_case(void *data, G_GNUC_UNUSED GError **error) {
    suite_subject *subject = data;
    const abba_suite_program *program = program_of(subject, 0);
    subject->is_closed = true;
    subject->the_case->advice = abba_pin_advice(subject->all->run, &program->mode, &subject->usage);
    if (subject->lockstep.first_block && subject->the_case->blocks > subject->lockstep.first_block)
        ABBA_ADD_NOTE(&subject->the_case->notes, ABBA_NOTE_LOCKSTEP,
                      abba_exact((double)subject->lockstep.first_block).text);
    abba_launcher_sweep(program->launcher);
    if (program->second_launcher)
        abba_launcher_sweep(program->second_launcher);
    return true;
}

static void free_subject(void *data) {
    suite_subject *subject = data;
    for (size_t side = 0; side < subject->selectors->len; side++)
        for (size_t length = 0; length < ABBA_LAUNCH_LENGTHS; length++)
            g_array_unref(subject->sides[side].means[length]);
    g_free(subject->sides);
    abba_lockstep_clear(&subject->lockstep);
    forget_launch_in_lockstep(subject);
    g_queue_clear_full(&subject->waiting, abba_reading_free);
    g_clear_error(&subject->failure);
    g_ptr_array_unref(subject->programs);
    g_ptr_array_unref(subject->selectors);
    abba_suite_cases_unref(subject->all);
    g_free(subject);
}

abba_suite_cases *abba_suite_cases_new(const abba_schedule *schedule, GPtrArray *programs) {
    abba_suite_cases *all = g_rc_box_new(abba_suite_cases);
    *all = (abba_suite_cases){.run = schedule->run,
                              .observer = schedule->observer,
                              .programs = g_ptr_array_ref(programs),
                              .subjects = g_ptr_array_new()};
    return all;
}

static void clear_cases(void *data) {
    abba_suite_cases *all = data;
    g_ptr_array_unref(all->programs);
    g_ptr_array_unref(all->subjects);
}

void abba_suite_cases_unref(abba_suite_cases *all) {
    g_rc_box_release_full(all, clear_cases);
}

void abba_schedule_suite_case(abba_schedule *schedule, abba_suite_cases *all, abba_case *the_case,
                              const abba_metrics *metrics, GPtrArray *programs, GPtrArray *selectors,
                              const GError *failure) {
    static const abba_subject_kind kind = {.open = open_case,
                                           .observe = observe,
                                           .confirm = confirm,
                                           .close = close_case,
                                           .layouts_of = layouts_of,
                                           .free = free_subject};
    suite_subject *subject = g_new(suite_subject, 1);
    *subject = (suite_subject){.all = g_rc_box_acquire(all),
                               .the_case = the_case,
                               .metrics = *metrics,
                               .programs = g_ptr_array_ref(programs),
                               .selectors = g_ptr_array_ref(selectors),
                               .failure = failure ? g_error_copy(failure) : NULL,
                               .sides = g_new(abba_launch_means, selectors->len)};
    for (size_t side = 0; side < selectors->len; side++)
        for (size_t length = 0; length < ABBA_LAUNCH_LENGTHS; length++)
            subject->sides[side].means[length] = g_array_new(FALSE, FALSE, sizeof(abba_launch_mean));
    g_ptr_array_add(all->subjects, subject);
    abba_schedule_add(schedule, the_case, metrics, &kind, subject);
}
