#include "measure/suite/subject.h"

#include "base/failure.h"
#include "base/number.h"
#include "measure/process/interrupt.h"
#include "measure/suite/framework.h"
#include "measure/suite/launch.h"
#include "measure/suite/long_check.h"

#include <math.h>

/* A medium launch is this part of a long one. */
static const double MEDIUM_PART = 0.2;

/* The median of single calls that take fewer seconds than this is only a number of the clock's ticks. */
static const double SHORTEST_STATED_MEDIAN = 2e-6;

struct abba_suite_cases {
    abba_run *run;
    const abba_observer *observer;
    GPtrArray *programs;
    GPtrArray *subjects; /* each belongs to the schedule */
};

/* What one launch says of one case. */
typedef struct {
    uint64_t block_seed;
    abba_placement placement;
    size_t side;
    double medians[ABBA_MAX_METRICS], means[ABBA_MAX_METRICS];
    abba_usage usage;
    GError *failure;
} reading;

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
} suite_subject;

static void free_reading(void *data) {
    reading *read = data;
    g_clear_error(&read->failure);
    g_free(read);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(reading, free_reading)

static const abba_suite_program *program_of(const suite_subject *subject, size_t side) {
    return subject->programs->pdata[side];
}

static bool read_metric(const abba_side *results, const char *metric, double *median, double *mean) {
    const abba_sample *sample = results ? abba_side_find_sample(results, metric) : NULL;
    abba_summary summary;
    if (!sample || abba_summarize(abba_sample_values(sample), sample->values->len, &summary) != ABBA_OK)
        return false;
    *median = summary.median;
    /* A framework that keeps no values may give their median as a metric of its own. */
    const abba_sample *stated = abba_side_find_sample(results, "median");
    bool is_stated = sample->summary_only && sample->standing.is_main && stated && stated->values->len;
    if (is_stated && abba_sample_values(stated)[0] >= SHORTEST_STATED_MEDIAN)
        *median = abba_sample_values(stated)[0];
    *mean = summary.mean;
    return summary.min >= 0;
}

static reading *read_case(const suite_subject *subject, size_t side, const abba_suite_report *report) {
    const abba_suite_program *program = program_of(subject, side);
    reading *read = g_new(reading, 1);
    *read = (reading){.side = side, .usage = report->usage};
    const abba_side *results =
        abba_reported_case(program, report, subject->the_case->name, subject->selectors->pdata[side], &read->failure);
    for (size_t i = 0; i < subject->metrics.count && !read->failure; i++) {
        const char *metric = subject->metrics.at[i].name;
        if (!read_metric(results, metric, &read->medians[i], &read->means[i]))
            abba_set_error(&read->failure, ABBA_EXIT_PROGRAM, "'%s' reported no usable %s", program->name, metric);
    }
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
        reading *read = read_case(member, side, report);
        read->block_seed = turn->block_seed;
        read->placement = (abba_placement){turn->block->layout, wanted->variant};
        g_queue_push_tail(&member->waiting, read);
        member->launches++;
    }
}

/* A reading counts only in the very block that it was made for. */
static reading *take_reading(suite_subject *subject, const abba_observation *wanted, const abba_turn *turn) {
    for (;;) {
        if (g_queue_is_empty(&subject->waiting))
            launch_for_block(subject, wanted, turn);
        reading *read = g_queue_pop_head(&subject->waiting);
        bool is_same_file =
            abba_is_same_placement(read->placement, (abba_placement){turn->block->layout, wanted->variant});
        if (read->block_seed == turn->block_seed && read->side == wanted->side && is_same_file)
            return read;
        free_reading(read);
    }
}

static void keep_means(suite_subject *subject, const reading *read, abba_launch_length length) {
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
    g_autoptr(reading) read = take_reading(subject, observation, turn);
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
        g_autoptr(reading) read = read_case(member, step.side, report);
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
    g_queue_clear_full(&subject->waiting, free_reading);
    ABBA_ADD_NOTE(&subject->the_case->notes, ABBA_NOTE_LONG_LAUNCHES,
                  abba_exact(abba_long_seconds(program_of(subject, 0))).text);
}

static bool confirm(void *data, GError **error) {
    suite_subject *subject = data;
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
    abba_launcher_sweep(program->launcher);
    return true;
}

static void free_subject(void *data) {
    suite_subject *subject = data;
    for (size_t side = 0; side < subject->selectors->len; side++)
        for (size_t length = 0; length < ABBA_LAUNCH_LENGTHS; length++)
            g_array_unref(subject->sides[side].means[length]);
    g_free(subject->sides);
    g_queue_clear_full(&subject->waiting, free_reading);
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
