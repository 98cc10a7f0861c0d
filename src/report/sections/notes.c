/* The notes. Those that every row has are said once, and the others are footnotes. */
#include "report/sections/sections.h"

#include "report/wording.h"

/* Up to this many rows each give their own figure. More would bury the table under footnotes. */
enum { MOST_OWN_FIGURES = 3 };

static gboolean is_same_note(const void *left, const void *right) {
    const abba_note *first = left;
    const abba_note *second = right;
    if (first->kind != second->kind || g_strcmp0(first->subject, second->subject) != 0)
        return false;
    if (!first->details || !second->details)
        return first->details == second->details;
    return g_strv_equal((const char *const *)first->details, (const char *const *)second->details);
}

static bool row_has_note(const abba_row *row, const abba_note *note) {
    for (size_t i = 0; i < abba_notes_count(row->notes); i++)
        if (is_same_note(abba_note_at(row->notes, i), note))
            return true;
    return false;
}

static GPtrArray *find_shared_notes(const abba_analysis *analysis) {
    GPtrArray *shared = g_ptr_array_new();
    const abba_notes *candidates = analysis->rows->len ? abba_row_at(analysis, 0)->notes : NULL;
    for (size_t i = 0; i < abba_notes_count(candidates); i++) {
        size_t rows = 1;
        while (rows < analysis->rows->len && row_has_note(abba_row_at(analysis, rows), abba_note_at(candidates, i)))
            rows++;
        if (rows == analysis->rows->len)
            g_ptr_array_add(shared, (void *)abba_note_at(candidates, i));
    }
    return shared;
}

static double figure_of(const abba_note *note) {
    return g_ascii_strtod(note->details[0], NULL);
}

/* Of a kind whose sentence stays true with another row's figure: the note with the least or the greatest. NULL if the
 * rows that have one are few. */
static const abba_note *find_extreme_note(const abba_analysis *analysis, abba_note_kind kind, bool is_greatest) {
    const abba_note *extreme = NULL;
    size_t count = 0;
    for (size_t i = 0; i < analysis->rows->len; i++) {
        const abba_notes *notes = abba_row_at(analysis, i)->notes;
        for (size_t place = 0; place < abba_notes_count(notes); place++) {
            const abba_note *note = abba_note_at(notes, place);
            if (note->kind != kind || !note->details || !note->details[0])
                continue;
            count++;
            if (!extreme || (figure_of(note) > figure_of(extreme)) == is_greatest)
                extreme = note;
        }
    }
    return count > MOST_OWN_FIGURES ? extreme : NULL;
}

static bool is_shared(const abba_composer *composer, const abba_note *note) {
    return g_ptr_array_find_with_equal_func(composer->shared_notes, note, is_same_note, NULL);
}

void abba_gather_notes(abba_composer *composer) {
    composer->shared_notes = find_shared_notes(composer->analysis);
    bool is_verbose_text = composer->medium.has_details && !composer->medium.has_charts;
    if (is_verbose_text)
        return;
    composer->widest_spread = find_extreme_note(composer->analysis, ABBA_NOTE_LAYOUT_SPREAD, true);
    composer->likeliest_unseen = find_extreme_note(composer->analysis, ABBA_NOTE_UNSEEN_SLOW_RUNS, false);
    const abba_note *unseen = composer->likeliest_unseen;
    if (unseen && !is_shared(composer, unseen))
        g_ptr_array_add(composer->shared_notes, (void *)unseen);
}

static const abba_note *note_to_show(const abba_composer *composer, const abba_note *note) {
    if (note->kind == ABBA_NOTE_LAYOUT_SPREAD && composer->widest_spread)
        return composer->widest_spread;
    if (note->kind == ABBA_NOTE_UNSEEN_SLOW_RUNS && composer->likeliest_unseen)
        return composer->likeliest_unseen;
    return note;
}

char *abba_cite_notes(abba_composer *composer, const abba_row *row) {
    GString *numbers = g_string_new("");
    for (size_t i = 0; i < abba_notes_count(row->notes); i++) {
        const abba_note *note = note_to_show(composer, abba_note_at(row->notes, i));
        if (is_shared(composer, note))
            continue;
        g_autofree char *text = abba_word_note(note);
        g_string_append_printf(numbers, "%s%zu", numbers->len ? "," : "",
                               abba_document_cite(&composer->document, text));
    }
    return g_string_free(numbers, FALSE);
}

static void add_note(abba_composer *composer, const abba_note *note) {
    g_autofree char *text = abba_word_note(note);
    abba_document_add_note(&composer->document, text);
}

static bool answer_says_it(const abba_analysis *analysis, const abba_note *note) {
    bool is_about_slow_runs = note->kind == ABBA_NOTE_SLOW_RUNS || note->kind == ABBA_NOTE_SLOW_TAIL;
    return is_about_slow_runs && analysis->rows->len == 1 && abba_row_is_slower_by_slow_runs(abba_row_at(analysis, 0));
}

void abba_write_notes(abba_composer *composer) {
    for (size_t i = 0; i < composer->shared_notes->len; i++)
        if (!answer_says_it(composer->analysis, composer->shared_notes->pdata[i]))
            add_note(composer, composer->shared_notes->pdata[i]);
    for (size_t i = 0; i < abba_notes_count(composer->analysis->notes); i++)
        add_note(composer, abba_note_at(composer->analysis->notes, i));
}
