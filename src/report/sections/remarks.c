/* What stands around the results: the meaning of labels, and what was not compared. */
#include "report/sections/sections.h"

void abba_write_labels(abba_composer *composer) {
    const abba_naming *naming = &composer->naming;
    abba_section *section = abba_document_add_section(&composer->document, NULL);
    size_t labelled = g_hash_table_size(naming->labels);
    size_t shown = MIN(labelled, composer->medium.most_lines / 10);
    for (size_t i = 0; i < naming->sides->len && section->items->len < shown; i++) {
        const char *label = g_hash_table_lookup(naming->labels, naming->sides->pdata[i]);
        if (label)
            abba_section_add_fact(section, label, naming->sides->pdata[i]);
    }
    abba_section_say_left_out(section, labelled - shown);
}

void abba_write_one_sided(abba_composer *composer) {
    const GArray *items = composer->analysis->one_sided;
    abba_section *section = abba_document_add_section(&composer->document, "Not compared");
    section->is_folded = composer->medium.folds_unchanged && !composer->analysis->gate.missing_fired;
    size_t shown = MIN(items->len, composer->medium.most_lines);
    for (size_t i = 0; i < shown; i++) {
        g_autofree char *title = abba_one_sided_title(&g_array_index(items, abba_one_sided, i));
        g_autofree char *reason = abba_one_sided_reason(&g_array_index(items, abba_one_sided, i));
        abba_section_add_fact(section, title, reason);
    }
    abba_section_say_left_out(section, items->len - shown);
}
