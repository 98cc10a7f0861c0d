/* What a report for people says. Each file here writes one part of a document (content/document.h) from the analysis,
 * and compose.c lists them in the order of reading. A part writes nothing where it has nothing to say.
 *
 * To add a section, write an abba_section_writer and list it in SECTIONS in compose.c; the text, Markdown and HTML
 * reports then all have it. A new kind of answer is an abba_headline_writer in HEADLINES. */
#ifndef ABBA_SECTIONS_H
#define ABBA_SECTIONS_H

#include "report/content/document.h"
#include "report/report.h"
#include "report/words/phrase.h"

/* What a report format has room for. */
typedef struct {
    bool has_details;     /* full summaries, the decision and the bootstrap */
    bool has_charts;      /* without them, there is no need to work out what they would show */
    bool urgent_first;    /* else rows keep the order that they were given in */
    bool folds_unchanged; /* equivalent rows get folded sections of their own */
    bool is_kept;         /* it is read later or elsewhere, so it says where it came from */
    size_t most_lines;    /* of rows, or of any other list */
    size_t open_samples;  /* up to so many samples are each described in full */
} abba_medium;

typedef struct {
    const abba_analysis *analysis;
    abba_medium medium;
    abba_naming naming;
    abba_document document;
    GPtrArray *shared_notes; /* the abba_note that every row has, which are said once */
    /* In a long table, each of these stands for all the notes of its kind. Otherwise they are NULL. */
    const abba_note *widest_spread, *likeliest_unseen;
} abba_composer;

/* Writes the document. The details of its lines need the composer, so free that only after rendering. */
abba_composer *abba_compose(const abba_analysis *analysis, abba_medium medium);
void abba_composer_free(abba_composer *composer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(abba_composer, abba_composer_free)

/* The document of a run that ended before it had results. */
abba_document abba_compose_breakdown(const abba_breakdown *breakdown);

/* Writes to composer->document.headline, or is false if the analysis is not of its kind. */
typedef bool abba_headline_writer(abba_composer *composer);
typedef void abba_section_writer(abba_composer *composer);

abba_headline_writer abba_headline_of_bisection, abba_headline_of_timeline, abba_headline_of_lone_row,
    abba_headline_of_ranking, abba_headline_of_rows, abba_headline_of_samples;

abba_section_writer abba_write_bisection_candidates, abba_write_bisection_steps, abba_write_timelines,
    abba_write_explanations, abba_write_labels, abba_write_lone_row, abba_write_rankings, abba_write_comparisons,
    abba_write_overall, abba_write_samples, abba_write_scans, abba_write_one_sided, abba_write_notes,
    abba_write_sources;

/* ---- What several parts need ---- */

abba_tone abba_row_tone(const abba_row *row);
abba_gauge abba_row_gauge(const abba_row *row);

/* Makes one row's answer the headline, and names its case. */
void abba_say_answer(abba_composer *composer, const abba_row *row, abba_tone tone);

/* Adds a footnote for each of the row's notes that not every row has, and returns their numbers, such as "1,3". */
char *abba_cite_notes(abba_composer *composer, const abba_row *row);

/* Finds the notes that are said once for many rows. */
void abba_gather_notes(abba_composer *composer);

/* The entries' summaries as a grid, with a line under each of `names`: a few figures, or all of them. */
void abba_add_brief_summaries(abba_section *section, const abba_entry *const *entries, const char *const *names,
                              size_t count);
void abba_add_full_summaries(abba_section *section, const abba_entry *const *entries, const char *const *names,
                             size_t count);

/* A row's full summaries, charts and decision. */
void abba_add_row_details(abba_section *section, const abba_composer *composer, const abba_row *row);

/* The distribution and the run order of one or two entries, and a row's paired deltas. The more `neighbours` share the
 * page, the fewer marks each gets. */
void abba_add_value_charts(abba_section *section, const abba_entry *const *entries, size_t count, const char *quantity,
                           size_t neighbours);
void abba_add_delta_chart(abba_section *section, const abba_row *row, size_t neighbours);

/* Adds nothing for a row without a whole sweep of layouts. */
void abba_add_layout_chart(abba_section *section, const abba_row *row);

#endif
