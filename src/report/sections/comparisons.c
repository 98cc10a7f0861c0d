/* Many comparisons: how many have each verdict, then a grid for each metric and pair of implementations. */
#include "report/sections/comparisons.h"

#include "report/wording.h"
#include "report/words/urgency.h"

/* What the lines of a grid are named after. */
typedef enum { BY_CASE, BY_CANDIDATE, BY_METRIC } line_naming;

static line_naming line_naming_of(const abba_naming *naming) {
    if (!naming->one_case)
        return BY_CASE;
    return naming->one_candidate && !naming->one_metric ? BY_METRIC : BY_CANDIDATE;
}

static const abba_row *first_with(const GPtrArray *rows, abba_verdict verdict) {
    for (size_t i = 0; i < rows->len; i++) {
        const abba_row *row = rows->pdata[i];
        if (row->judgement.verdict == verdict && !abba_row_only_differs(row))
            return row;
    }
    return NULL;
}

static char *largest_change_phrase(const abba_composer *composer, const abba_row *row) {
    bool is_alone = abba_count_verdict(composer->analysis, row->judgement.verdict) == 1;
    g_autofree char *label = abba_row_label(&composer->naming, row);
    g_autofree char *change = abba_change_phrase(row);
    return g_strdup_printf("The %s%s is %s%s: %s.", is_alone ? "" : "largest ",
                           row->judgement.verdict == ABBA_VERDICT_SLOWER ? "regression" : "gain",
                           composer->naming.one_case && composer->naming.one_metric ? "" : "in ", label, change);
}

/* Two sides in a few metrics are still one comparison, so the answer is that of the metric which matters most. */
static void write_answer_in_one_metric(abba_composer *composer, const abba_row *most_urgent) {
    bool is_trouble = abba_row_urgency(most_urgent) <= ABBA_URGENCY_INVALID;
    const abba_row *row = is_trouble ? most_urgent : abba_row_at(composer->analysis, 0);
    abba_say_answer(composer, row, ABBA_TONE_STRONG);
}

bool abba_headline_of_rows(abba_composer *composer) {
    if (!composer->analysis->rows->len)
        return false;
    g_autoptr(GPtrArray) rows = abba_rows_by_urgency(composer->analysis);
    if (line_naming_of(&composer->naming) == BY_METRIC && !composer->naming.several_runs) {
        write_answer_in_one_metric(composer, rows->pdata[0]);
        return true;
    }
    abba_section_say(composer->document.headline, ABBA_TONE_STRONG, abba_tally_phrase(&composer->naming));
    const abba_row *regression = first_with(rows, ABBA_VERDICT_SLOWER);
    const abba_row *largest = regression ? regression : first_with(rows, ABBA_VERDICT_FASTER);
    if (largest)
        abba_section_say(composer->document.headline, ABBA_TONE_PLAIN, largest_change_phrase(composer, largest));
    return true;
}

static void write_details(abba_section *section, const void *context, const void *subject) {
    const abba_composer *composer = context;
    const abba_row *row = subject;
    /* On a page the details stand far from their line, so they say again what it does. */
    if (composer->medium.has_charts) {
        abba_section_set_title(section, abba_row_title(&composer->naming, row));
        abba_section_say(section, ABBA_TONE_PLAIN, abba_answer_phrase(&composer->naming, row));
    }
    abba_section_say(section, ABBA_TONE_QUIET, abba_evidence_phrase(row));
    abba_add_row_details(section, composer, row);
}

abba_grid_line abba_row_line(abba_composer *composer, const abba_row *row, char **footnotes) {
    *footnotes = abba_cite_notes(composer, row);
    abba_urgency urgency = abba_row_urgency(row);
    return (abba_grid_line){
        .tone = abba_row_tone(row),
        .is_flagged = urgency == ABBA_URGENCY_REGRESSION,
        .footnotes = *footnotes,
        .gauge = abba_row_gauge(row),
        .details = {composer->medium.has_details ? write_details : NULL, composer, row, (int)urgency}};
}

abba_word abba_median_word(const abba_entry *entry) {
    return entry->count ? abba_amount(entry->summary.median, entry->sample->metric.unit) : (abba_word){"n/a"};
}

abba_word abba_interval_heading(const abba_row *row) {
    abba_word heading = abba_confidence_word(row);
    g_strlcat(heading.text, " interval", sizeof heading.text);
    return heading;
}

static void append_metric(GString *text, const abba_row *row) {
    g_string_append(g_string_append(text, abba_metric_label(row)),
                    row->metric.higher_is_better ? " (higher is better)" : "");
}

void abba_append_terms(GString *title, const abba_composer *composer, const abba_row *row) {
    if (line_naming_of(&composer->naming) != BY_METRIC) {
        append_metric(title, row);
        g_string_append(title, ", ");
    }
    g_string_append(g_string_append(title, "threshold "), abba_threshold_word(row).text);
    if (composer->naming.several_runs) {
        g_autofree char *run = abba_run_title(composer->analysis, row->baseline.input);
        g_string_append(g_string_append(title, "; "), run);
    }
}

/* Rows with the same title share a grid. */
static void write_title(GString *title, const abba_composer *composer, const abba_row *row) {
    const abba_naming *naming = &composer->naming;
    g_string_truncate(title, 0);
    if (line_naming_of(naming) != BY_CANDIDATE)
        g_string_append(g_string_append(g_string_append(title, "'"), abba_side_label(naming, &row->candidate)),
                        "' against '");
    else if (*row->case_name)
        g_string_append(g_string_append(title, row->case_name), " against '");
    else
        g_string_append(title, "Against '");
    g_string_append(g_string_append(title, abba_side_label(naming, &row->baseline)), "': ");
    abba_append_terms(title, composer, row);
}

static void add_line(abba_grid *grid, abba_composer *composer, const abba_row *row) {
    line_naming by = line_naming_of(&composer->naming);
    g_autoptr(GString) name = g_string_new(by == BY_CASE ? row->case_name : "");
    if (by == BY_CANDIDATE)
        g_string_append(name, abba_side_label(&composer->naming, &row->candidate));
    if (by == BY_METRIC)
        append_metric(name, row);
    g_autofree char *footnotes = NULL;
    abba_grid_add_line(grid, abba_row_line(composer, row, &footnotes),
                       (const char *[]){name->str, abba_median_word(&row->baseline).text,
                                        abba_median_word(&row->candidate).text, abba_percent(row->change_pct).text,
                                        abba_interval_word(row).text, NULL,
                                        abba_row_verdict_word(row, row->judgement.verdict)});
}

static abba_grid *add_grid(abba_section *section, const abba_row *first) {
    abba_word interval = abba_interval_heading(first);
    const abba_grid_column columns[] = {
        {"", ABBA_CELLS_NAME, 0},          {"baseline", ABBA_CELLS_FIGURE, 3},    {"candidate", ABBA_CELLS_FIGURE, 2},
        {"change", ABBA_CELLS_FIGURE, 0},  {interval.text, ABBA_CELLS_FIGURE, 1}, {"", ABBA_CELLS_GAUGE, 0},
        {"verdict", ABBA_CELLS_VERDICT, 0}};
    return abba_section_add_grid(section, columns, G_N_ELEMENTS(columns));
}

static void write_group(abba_composer *composer, const GPtrArray *rows, bool is_folded) {
    g_autoptr(GString) title = g_string_new("");
    write_title(title, composer, rows->pdata[0]);
    if (is_folded)
        g_string_prepend(g_string_prepend(title, " equivalent, "), abba_count_word(rows->len).text);
    abba_section *section = abba_document_add_section(&composer->document, title->str);
    section->is_folded = is_folded;
    abba_grid *grid = add_grid(section, rows->pdata[0]);
    for (size_t i = 0; i < rows->len; i++)
        add_line(grid, composer, rows->pdata[i]);
}

static void write_groups(abba_composer *composer, void *const *rows, size_t count, bool are_folded) {
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_title = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) title = g_string_new("");
    for (size_t i = 0; i < count; i++) {
        write_title(title, composer, rows[i]);
        GPtrArray *group = g_hash_table_lookup(by_title, title->str);
        if (!group) {
            g_ptr_array_add(groups, group = g_ptr_array_new());
            g_hash_table_insert(by_title, g_strdup(title->str), group);
        }
        g_ptr_array_add(group, rows[i]);
    }
    for (size_t i = 0; i < groups->len; i++)
        write_group(composer, groups->pdata[i], are_folded);
}

static GPtrArray *rows_as_given(const abba_analysis *analysis) {
    GPtrArray *rows = g_ptr_array_sized_new(analysis->rows->len);
    for (size_t i = 0; i < analysis->rows->len; i++)
        g_ptr_array_add(rows, abba_row_at(analysis, i));
    return rows;
}

void abba_write_comparisons(abba_composer *composer) {
    const abba_medium *medium = &composer->medium;
    if (composer->analysis->rows->len < 2 || abba_rankings_hold_all_rows(composer) ||
        abba_courses_hold_all_rows(composer))
        return;
    g_autoptr(GPtrArray) rows = (medium->urgent_first ? abba_rows_by_urgency : rows_as_given)(composer->analysis);
    size_t shown = MIN(rows->len, medium->most_lines);
    size_t open = shown;
    bool folds = medium->folds_unchanged && !composer->naming.one_case;
    while (folds && open && abba_row_urgency(rows->pdata[open - 1]) == ABBA_URGENCY_NONE)
        open--;
    write_groups(composer, rows->pdata, open, false);
    write_groups(composer, rows->pdata + open, shown - open, true);
    abba_section_say_left_out(abba_document_add_section(&composer->document, NULL), rows->len - shown);
}

void abba_write_overall(abba_composer *composer) {
    const GArray *all = composer->analysis->overall;
    const abba_naming *naming = &composer->naming;
    abba_section *section = abba_document_add_section(&composer->document, NULL);
    size_t count = abba_courses_hold_all_rows(composer) ? 0 : all->len;
    size_t shown = MIN(count, composer->medium.most_lines);
    for (size_t i = 0; i < shown; i++) {
        const abba_overall *overall = &g_array_index(all, abba_overall, i);
        const abba_row *row = overall->first;
        g_autofree char *run = naming->several_runs ? abba_run_title(composer->analysis, row->baseline.input) : NULL;
        abba_section_say(section, ABBA_TONE_PLAIN,
                         g_strdup_printf("Overall, '%s' changes %s by %s (a geometric mean)%s%s.",
                                         abba_side_label(naming, &row->candidate), abba_metric_label(row),
                                         abba_percent(overall->change_pct).text, run ? " in " : "", run ? run : ""));
    }
    abba_section_say_left_out(section, count - shown);
    if (composer->analysis->rows->len > 1)
        abba_section_say(section, ABBA_TONE_QUIET, abba_confidence_phrase(naming));
}
