/* A range of commits: each against the one before, and a chart of them all against the first. */
#include "report/sections/comparisons.h"

#include "base/text.h"

enum { SUBJECT_COLUMNS = 100, TERMINAL_NAME_COLUMNS = 26 };

static bool has_changed(const abba_row *row) {
    return row && (row->judgement.verdict == ABBA_VERDICT_SLOWER || row->judgement.verdict == ABBA_VERDICT_FASTER);
}

/* Any regression outranks any gain. */
static bool is_more_telling(const abba_row *row, const abba_row *other) {
    if (!other || row->judgement.verdict != other->judgement.verdict)
        return !other || row->judgement.verdict == ABBA_VERDICT_SLOWER;
    return fabs(row->change_pct) > fabs(other->change_pct);
}

static char *course_name(const abba_composer *composer, const abba_row *row) {
    GString *name = g_string_new(composer->naming.one_case ? "" : row->case_name);
    if (!composer->naming.one_metric)
        g_string_append_printf(name, name->len ? " [%s]" : "%s", abba_metric_label(row));
    return g_string_free(name, FALSE);
}

/* Such as " in BM_sort: 5.00% more time (1.05x as long), +4.10% to +5.80%". */
static char *change_with_interval(const abba_composer *composer, const abba_row *row) {
    g_autofree char *name = course_name(composer, row);
    g_autofree char *change = abba_change_phrase(row);
    abba_word interval = abba_interval_word(row);
    return g_strconcat(*name ? " in " : "", name, ": ", change, *interval.text ? ", " : "", interval.text, NULL);
}

/* A step spans the gaps before it, and the commits that were not chosen. */
static size_t commits_in_step(const abba_course *course, size_t index) {
    size_t commits = 0;
    do
        commits += abba_course_point_at(course, index)->stage->passed_over + 1;
    while (!abba_course_point_at(course, --index)->entry);
    return commits;
}

static void say_step(abba_composer *composer, const abba_course *course, size_t index) {
    const abba_course_point *point = abba_course_point_at(course, index);
    const abba_row *row = point->step;
    const char *verdict = abba_verdict_adjective(&row->metric, row->judgement.verdict);
    g_autofree char *change = change_with_interval(composer, row);
    g_autofree char *subject = abba_excerpt(point->stage->commit.subject, SUBJECT_COLUMNS);
    size_t commits = commits_in_step(course, index);
    abba_section_say(composer->document.headline, abba_row_tone(row),
                     commits == 1 ? g_strdup_printf("%s \"%s\" is %s than the commit before it%s.", row->candidate.name,
                                                    subject, verdict, change)
                                  : g_strdup_printf("It became %s within the %zu commits of %s..%s%s.", verdict,
                                                    commits, row->baseline.name, row->candidate.name, change));
}

static char *whole_phrase(const abba_composer *composer, const abba_row *whole) {
    if (whole->judgement.verdict == ABBA_VERDICT_INVALID)
        return NULL;
    g_autofree char *change = change_with_interval(composer, whole);
    return g_strdup_printf("From %s to %s%s.", whole->baseline.name, whole->candidate.name, change);
}

bool abba_headline_of_timeline(abba_composer *composer) {
    const GArray *courses = composer->analysis->courses;
    if (!abba_courses_hold_all_rows(composer))
        return false;
    const abba_course *chosen = abba_course_at(courses, 0);
    const abba_row *largest = NULL;
    size_t largest_index = 0;
    for (size_t i = 0; i < courses->len; i++) {
        const abba_course *course = abba_course_at(courses, i);
        if (!largest && has_changed(course->whole) && is_more_telling(course->whole, chosen->whole))
            chosen = course;
        for (size_t index = 0; index < course->points->len; index++) {
            const abba_row *step = abba_course_point_at(course, index)->step;
            if (!has_changed(step) || !is_more_telling(step, largest))
                continue;
            chosen = course;
            largest = step;
            largest_index = index;
        }
    }
    abba_section *headline = composer->document.headline;
    if (largest)
        say_step(composer, chosen, largest_index);
    else if (has_changed(chosen->whole))
        abba_section_say(headline, abba_row_tone(chosen->whole),
                         g_strdup("No single step shows a change by the threshold, but the range as a whole does."));
    bool has_answer = largest || has_changed(chosen->whole);
    abba_section_say(headline, has_answer ? ABBA_TONE_PLAIN : ABBA_TONE_STRONG, abba_tally_phrase(&composer->naming));
    if (has_answer || courses->len == 1)
        abba_section_say(headline, ABBA_TONE_PLAIN, whole_phrase(composer, chosen->whole));
    return true;
}

static void add_row_line(abba_grid *grid, abba_composer *composer, const abba_row *row, const char *name,
                         const char *commits) {
    g_autofree char *footnotes = NULL;
    abba_grid_add_line(grid, abba_row_line(composer, row, &footnotes),
                       (const char *[]){name, commits, row->is_step ? abba_median_word(&row->candidate).text : NULL,
                                        abba_percent(row->change_pct).text, abba_interval_word(row).text, NULL,
                                        abba_row_verdict_word(row, row->judgement.verdict)});
}

static void add_point_line(abba_grid *grid, abba_composer *composer, const abba_course *course, size_t index) {
    const abba_course_point *point = abba_course_point_at(course, index);
    const abba_stage *stage = point->stage;
    g_autofree char *whole_name = g_strconcat(stage->commit.name, " ", stage->commit.subject, NULL);
    g_autofree char *name =
        abba_excerpt(whole_name, composer->medium.is_kept ? SUBJECT_COLUMNS : TERMINAL_NAME_COLUMNS);
    if (point->step) {
        size_t commits = commits_in_step(course, index);
        add_row_line(grid, composer, point->step, name, commits > 1 ? abba_count_word(commits).text : NULL);
        return;
    }
    abba_word median = point->entry ? abba_median_word(point->entry) : (abba_word){""};
    abba_grid_add_line(grid, (abba_grid_line){.tone = ABBA_TONE_QUIET},
                       (const char *[]){name, NULL, median.text, NULL, NULL, NULL, point->entry ? "first" : "gap"});
}

static abba_interval stretch(abba_interval range, double value) {
    return isfinite(value) ? (abba_interval){fmin(range.low, value), fmax(range.high, value)} : range;
}

/* One wild interval must not flatten the line, so intervals may at most triple the height that the estimates need. */
static abba_interval range_of_chart(const abba_course *course) {
    double threshold = course->whole->rule.threshold_pct;
    abba_interval estimates = {-threshold, threshold};
    abba_interval intervals = estimates;
    for (size_t i = 0; i < course->points->len; i++) {
        const abba_course_point *point = abba_course_point_at(course, i);
        estimates = stretch(estimates, point->change_pct);
        intervals = stretch(stretch(intervals, point->interval_pct.low), point->interval_pct.high);
    }
    double height = estimates.high - estimates.low;
    return stretch(stretch(estimates, fmax(intervals.low, estimates.low - height)),
                   fmin(intervals.high, estimates.high + height));
}

static void add_chart(abba_section *section, const abba_course *course) {
    abba_chart *chart = abba_section_add_chart(
        section, (abba_axis){.range = {-0.5, course->points->len - 0.5}, .title = "commit"},
        abba_axis_over(range_of_chart(course), "change", "%"),
        "Timeline: each commit against the first, with its interval. A shaded commit could not be measured");
    abba_chart_add_pair(chart, ABBA_MARKS_RULES, 0, (abba_point){-INFINITY, 0}, (abba_point){INFINITY, 0});
    for (size_t i = 0; i < course->points->len; i++) {
        const abba_course_point *point = abba_course_point_at(course, i);
        double place = (double)i;
        abba_chart_name_tick(chart, point->stage->commit.name);
        if (!point->entry)
            abba_chart_add_pair(chart, ABBA_MARKS_BANDS, 0, (abba_point){place - 0.5, -INFINITY},
                                (abba_point){place + 0.5, INFINITY});
        if (!isnan(point->interval_pct.low))
            abba_chart_add_pair(chart, ABBA_MARKS_RANGES, 0, (abba_point){place, point->interval_pct.low},
                                (abba_point){place, point->interval_pct.high});
        if (isnan(point->change_pct))
            continue;
        abba_chart_add(chart, ABBA_MARKS_LINE, 0, (abba_point){place, point->change_pct});
        abba_chart_add(chart, ABBA_MARKS_DOTS, 0, (abba_point){place, point->change_pct});
    }
}

static void write_course(abba_composer *composer, const abba_course *course, bool is_folded) {
    const abba_row *whole = course->whole;
    g_autofree char *name = course_name(composer, whole);
    g_autoptr(GString) title = g_string_new("");
    g_string_printf(title, "Each commit against the one before%s%s: ", *name ? " in " : "", name);
    abba_append_terms(title, composer, whole);
    abba_section *section = abba_document_add_section(&composer->document, title->str);
    section->is_folded = is_folded;
    if (composer->medium.has_charts)
        add_chart(section, course);
    abba_word interval = abba_interval_heading(whole);
    const abba_grid_column columns[] = {
        {"", ABBA_CELLS_NAME, 0},          {"commits", ABBA_CELLS_FIGURE, 3},     {"median", ABBA_CELLS_FIGURE, 2},
        {"change", ABBA_CELLS_FIGURE, 0},  {interval.text, ABBA_CELLS_FIGURE, 1}, {"", ABBA_CELLS_GAUGE, 0},
        {"verdict", ABBA_CELLS_VERDICT, 0}};
    abba_grid *grid = abba_section_add_grid(section, columns, G_N_ELEMENTS(columns));
    for (size_t i = 0; i < course->points->len; i++)
        add_point_line(grid, composer, course, i);
    if (whole->baseline.the_case->sides->len > 2)
        add_row_line(grid, composer, whole, "the last against the first", NULL);
}

/* How much a reader needs to see it: 0 if anything is worse or invalid, 2 if all is equivalent, and else 1. */
static int rank_of(const abba_course *course) {
    int rank = 2;
    for (size_t i = 0; i <= course->points->len; i++) {
        const abba_row *row = i < course->points->len ? abba_course_point_at(course, i)->step : course->whole;
        abba_verdict verdict = row ? row->judgement.verdict : ABBA_VERDICT_EQUIVALENT;
        if (verdict == ABBA_VERDICT_SLOWER || verdict == ABBA_VERDICT_INVALID || (row && row->fired))
            return 0;
        rank = verdict == ABBA_VERDICT_EQUIVALENT ? rank : 1;
    }
    return rank;
}

bool abba_courses_hold_all_rows(const abba_composer *composer) {
    return composer->analysis->courses->len && !composer->naming.several_runs;
}

void abba_write_timelines(abba_composer *composer) {
    const GArray *courses = composer->analysis->courses;
    size_t lines = 0;
    size_t shown = 0;
    for (int rank = 0; rank <= 2 && abba_courses_hold_all_rows(composer); rank++)
        for (size_t i = 0; i < courses->len && lines < composer->medium.most_lines; i++) {
            const abba_course *course = abba_course_at(courses, i);
            if (rank_of(course) != rank)
                continue;
            write_course(composer, course, rank == 2 && courses->len > 1);
            lines += course->points->len;
            shown++;
        }
    if (shown)
        abba_section_say_left_out(abba_document_add_section(&composer->document, NULL), courses->len - shown);
}
