/* The parts of a report, in the order of reading. */
#include "report/sections/sections.h"

#include "base/text.h"

/* The first that suits the analysis gives the answer. */
static abba_headline_writer *const HEADLINES[] = {
    abba_headline_of_bisection, abba_headline_of_timeline, abba_headline_of_lone_row,
    abba_headline_of_ranking,   abba_headline_of_rows,     abba_headline_of_samples,
};

/* clang-format off */
static abba_section_writer *const SECTIONS[] = {
    abba_write_labels,
    abba_write_bisection_candidates,
    abba_write_timelines,
    abba_write_lone_row,
    abba_write_rankings,
    abba_write_comparisons,
    abba_write_overall,
    abba_write_explanations,
    abba_write_bisection_steps,
    abba_write_samples,
    abba_write_scans,
    abba_write_one_sided,
    abba_write_notes,
    abba_write_sources,
};
/* clang-format on */

abba_composer *abba_compose(const abba_analysis *analysis, abba_medium medium) {
    abba_composer *composer = g_new(abba_composer, 1);
    *composer = (abba_composer){.analysis = analysis,
                                .medium = medium,
                                .naming = abba_naming_new(analysis, true),
                                .document = abba_document_new()};
    abba_gather_notes(composer);
    bool has_headline = false;
    for (size_t i = 0; i < G_N_ELEMENTS(HEADLINES) && !has_headline; i++)
        has_headline = HEADLINES[i](composer);
    if (!has_headline)
        abba_section_say(composer->document.headline, ABBA_TONE_STRONG, g_strdup("Nothing was compared."));
    for (size_t i = 0; i < G_N_ELEMENTS(SECTIONS); i++)
        SECTIONS[i](composer);
    g_autofree char *gate = abba_gate_phrase(analysis);
    composer->document.gate = gate ? abba_printable(gate) : NULL;
    composer->document.gate_tone = analysis->gate.status == ABBA_EXIT_DONE ? ABBA_TONE_GOOD : ABBA_TONE_BAD;
    return composer;
}

void abba_composer_free(abba_composer *composer) {
    abba_document_clear(&composer->document);
    abba_naming_clear(&composer->naming);
    g_ptr_array_unref(composer->shared_notes);
    g_free(composer);
}

abba_document abba_compose_breakdown(const abba_breakdown *breakdown) {
    abba_document document = abba_document_new();
    size_t first_line = strcspn(breakdown->message, "\n");
    g_autofree char *cause = g_strndup(breakdown->message, first_line);
    if (breakdown->is_gated) {
        g_autofree char *gate = g_strconcat("Gate error: nothing was measured, because ", cause, NULL);
        document.gate = abba_printable(gate);
        document.gate_tone = ABBA_TONE_BAD;
    } else {
        abba_section_say(document.headline, ABBA_TONE_BROKEN, g_strconcat("Nothing was measured: ", cause, NULL));
    }
    if (breakdown->message[first_line])
        abba_section_add_code(abba_document_add_section(&document, NULL), breakdown->message + first_line + 1);
    return document;
}
