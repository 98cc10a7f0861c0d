/* A report of one comparison: the answer, the two sides, and the interval against the threshold. */
#include "report/sections/sections.h"

#include "report/words/labels.h"
#include "report/words/urgency.h"

abba_tone abba_row_tone(const abba_row *row) {
    static const abba_tone tones[] = {[ABBA_VERDICT_UNSETTLED] = ABBA_TONE_DOUBTFUL,
                                      [ABBA_VERDICT_FASTER] = ABBA_TONE_GOOD,
                                      [ABBA_VERDICT_SLOWER] = ABBA_TONE_BAD,
                                      [ABBA_VERDICT_EQUIVALENT] = ABBA_TONE_PLAIN,
                                      [ABBA_VERDICT_INVALID] = ABBA_TONE_BROKEN};
    return abba_row_only_differs(row) ? ABBA_TONE_PLAIN : tones[row->judgement.verdict];
}

abba_gauge abba_row_gauge(const abba_row *row) {
    const char *better = abba_row_verdict_word(row, ABBA_VERDICT_FASTER);
    const char *worse = abba_row_verdict_word(row, ABBA_VERDICT_SLOWER);
    if (row->judgement.verdict == ABBA_VERDICT_INVALID)
        return (abba_gauge){0};
    return (abba_gauge){.threshold = row->rule.threshold_pct,
                        .estimate = row->change_pct,
                        .interval = row->judgement.interval_pct,
                        .below = row->metric.higher_is_better ? worse : better,
                        .above = row->metric.higher_is_better ? better : worse};
}

static bool has_values(const abba_row *row) {
    return row->judgement.verdict != ABBA_VERDICT_INVALID && row->baseline.count && row->candidate.count;
}

static void add_sides(abba_section *section, const abba_composer *composer, const abba_row *row, bool in_full) {
    const abba_entry *entries[] = {&row->baseline, &row->candidate};
    const char *names[] = {abba_side_label(&composer->naming, entries[0]),
                           abba_side_label(&composer->naming, entries[1])};
    (in_full ? abba_add_full_summaries : abba_add_brief_summaries)(section, entries, names, 2);
}

void abba_add_row_details(abba_section *section, const abba_composer *composer, const abba_row *row) {
    if (!has_values(row))
        return;
    add_sides(section, composer, row, true);
    if (composer->medium.has_charts) {
        const abba_entry *entries[] = {&row->baseline, &row->candidate};
        abba_add_value_charts(section, entries, 2, abba_metric_label(row), composer->analysis->rows->len);
        abba_add_layout_chart(section, row);
        if (row->bootstrap.present)
            abba_add_delta_chart(section, row, composer->analysis->rows->len);
    }
    abba_section_say(section, ABBA_TONE_QUIET, abba_decision_phrase(row));
}

void abba_say_answer(abba_composer *composer, const abba_row *row, abba_tone tone) {
    g_autofree char *answer = abba_answer_phrase(&composer->naming, row);
    /* A long name would push the answer off the first line. */
    bool is_long = abba_is_long_name(row->case_name);
    const char *lead = is_long ? "" : row->case_name;
    abba_section_say(composer->document.headline, tone, g_strconcat(lead, *lead ? ": " : "", answer, NULL));
    if (is_long)
        abba_section_add_fact(abba_document_add_section(&composer->document, NULL), "Measured", row->case_name);
}

bool abba_headline_of_lone_row(abba_composer *composer) {
    if (composer->analysis->rows->len != 1)
        return false;
    const abba_row *row = abba_row_at(composer->analysis, 0);
    abba_tone tone = abba_row_tone(row);
    abba_say_answer(composer, row, tone == ABBA_TONE_PLAIN ? ABBA_TONE_STRONG : tone);
    abba_section_say(composer->document.headline, ABBA_TONE_PLAIN, abba_evidence_phrase(row));
    return true;
}

void abba_write_lone_row(abba_composer *composer) {
    if (composer->analysis->rows->len != 1 || !has_values(abba_row_at(composer->analysis, 0)))
        return;
    const abba_row *row = abba_row_at(composer->analysis, 0);
    if (!composer->medium.has_details)
        add_sides(abba_document_add_section(&composer->document, NULL), composer, row, false);
    if (row->judgement.method != ABBA_METHOD_NONE)
        abba_section_add_gauge(abba_document_add_section(&composer->document, NULL), abba_row_tone(row),
                               abba_row_gauge(row));
    if (composer->medium.has_details)
        abba_add_row_details(abba_document_add_section(&composer->document, NULL), composer, row);
}
