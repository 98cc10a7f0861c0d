/* Fits a grid to the page. Dispensable columns go first, then the names give up room, and columns that still do not fit
 * continue in another band below. */
#include "report/text/page.h"

#include "base/text.h"

#include <string.h>

enum { MARGIN = 2, GAP = 2, NAME_ROOM = 12, SHORTEST_PREFIX = 8 };

typedef struct {
    const abba_page *page;
    const abba_grid *grid;
    size_t *widths;     /* 0 for a column that is not shown */
    size_t name_column; /* the column count if there is none */
    size_t prefix;      /* bytes that every name starts with, and that an ellipsis stands for */
} fitting;

static size_t cell_width(const abba_grid *grid, size_t line, size_t column) {
    const char *footnotes = abba_grid_line_at(grid, line)->footnotes;
    bool has_footnotes = footnotes && grid->columns[column].kind == ABBA_CELLS_VERDICT;
    return abba_text_width(abba_grid_cell(grid, line, column)) +
           (has_footnotes ? strlen(" []") + strlen(footnotes) : 0);
}

static void measure_columns(fitting *fit) {
    const abba_grid *grid = fit->grid;
    for (size_t column = 0; column < grid->column_count; column++) {
        size_t width = 0;
        for (size_t line = 0; line < grid->lines->len; line++)
            width = MAX(width, cell_width(grid, line, column));
        fit->widths[column] = width ? MAX(width, abba_text_width(grid->columns[column].heading)) : 0;
        if (width && grid->columns[column].kind == ABBA_CELLS_NAME)
            fit->name_column = column;
    }
}

static bool has_names(const fitting *fit) {
    return fit->name_column < fit->grid->column_count;
}

/* What the margin and the columns other than the names take. */
static size_t fixed_width(const fitting *fit) {
    size_t width = fit->page->indent + MARGIN;
    for (size_t column = 0; column < fit->grid->column_count; column++)
        if (fit->widths[column] && column != fit->name_column)
            width += GAP + fit->widths[column];
    return has_names(fit) ? width : width - GAP;
}

/* The column count if none can be spared. */
static size_t most_dispensable(const fitting *fit) {
    size_t chosen = fit->grid->column_count;
    unsigned highest = 0;
    for (size_t column = 0; column < fit->grid->column_count; column++) {
        if (fit->widths[column] && fit->grid->columns[column].dispensable > highest) {
            highest = fit->grid->columns[column].dispensable;
            chosen = column;
        }
    }
    return chosen;
}

static bool drop_a_column(fitting *fit) {
    size_t chosen = most_dispensable(fit);
    if (chosen < fit->grid->column_count)
        fit->widths[chosen] = 0;
    return chosen < fit->grid->column_count;
}

/* Rows that break over two lines are harder to read than a table without its least needed column. The last of the
 * dispensable ones is worth more than that. */
static size_t make_room_for_names(fitting *fit, size_t longest_name, size_t room) {
    size_t spare = most_dispensable(fit);
    if (longest_name <= room || spare == fit->grid->column_count || fit->grid->columns[spare].dispensable == 1)
        return room;
    size_t more_room = room + GAP + fit->widths[spare];
    if (longest_name > more_room)
        return room;
    fit->widths[spare] = 0;
    return more_room;
}

/* The start that all names share, up to a separator, where leaving it out saves enough. */
static size_t shared_prefix(const fitting *fit) {
    const char *first = abba_grid_cell(fit->grid, 0, fit->name_column);
    size_t length = strlen(first);
    for (size_t line = 0; line < fit->grid->lines->len; line++) {
        const char *name = abba_grid_cell(fit->grid, line, fit->name_column);
        size_t same = 0;
        while (same < length && name[same] == first[same] && name[same + 1])
            same++;
        length = same;
    }
    while (length && !strchr("/._: ", first[length - 1]))
        length--;
    return fit->grid->lines->len > 1 && length >= SHORTEST_PREFIX ? length : 0;
}

static void fit_columns(fitting *fit) {
    size_t columns = fit->page->columns;
    size_t longest_name = has_names(fit) ? fit->widths[fit->name_column] : 0;
    size_t least_room = MIN(longest_name, NAME_ROOM);
    while (fixed_width(fit) + least_room > columns && drop_a_column(fit))
        continue;
    if (!has_names(fit))
        return;
    bool needs_bands = fixed_width(fit) + least_room > columns;
    size_t room = needs_bands ? columns * 2 / 5 : columns - fixed_width(fit);
    if (longest_name > room && !needs_bands)
        fit->prefix = shared_prefix(fit);
    if (fit->prefix) {
        g_autofree char *prefix = g_strndup(abba_grid_cell(fit->grid, 0, fit->name_column), fit->prefix);
        g_autofree char *meaning = g_strconcat("… stands for ", prefix, NULL);
        abba_page_paragraph(fit->page, "", ABBA_TONE_QUIET, meaning);
        longest_name -= abba_text_width(prefix) - 1;
    }
    if (!needs_bands)
        room = make_room_for_names(fit, longest_name, room);
    fit->widths[fit->name_column] = CLAMP(room, 1, longest_name);
}

/* The columns from `first` up to `end`. Every band has the names. */
typedef struct {
    size_t first, end;
} band;

static band band_from(const fitting *fit, size_t first) {
    size_t width = fit->page->indent + (has_names(fit) ? MARGIN + fit->widths[fit->name_column] : MARGIN - GAP);
    bool is_empty = true;
    size_t end = first;
    for (; end < fit->grid->column_count; end++) {
        if (!fit->widths[end] || end == fit->name_column)
            continue;
        width += GAP + fit->widths[end];
        if (width > fit->page->columns && !is_empty)
            break;
        is_empty = false;
    }
    return (band){first, end};
}

static bool is_in_band(const fitting *fit, band columns, size_t column) {
    return fit->widths[column] && (column == fit->name_column || (column >= columns.first && column < columns.end));
}

static void write_cell(const fitting *fit, size_t column, abba_tone tone, const char *text) {
    bool is_figure = fit->grid->columns[column].kind == ABBA_CELLS_FIGURE;
    (is_figure ? abba_page_to_right : abba_page_to_left)(fit->page, fit->widths[column], tone, text);
    abba_page_blanks(fit->page, GAP);
}

static void write_headings(const fitting *fit, band columns) {
    abba_page_blanks(fit->page, fit->page->indent + MARGIN);
    for (size_t column = 0; column < fit->grid->column_count; column++)
        if (is_in_band(fit, columns, column))
            write_cell(fit, column, ABBA_TONE_QUIET, fit->grid->columns[column].heading);
    abba_page_end_line(fit->page);
}

/* A name that does not fit gets a line of its own: cutting it could make two lines look alike. */
static void write_line(const fitting *fit, band columns, size_t index) {
    const abba_grid_line *line = abba_grid_line_at(fit->grid, index);
    const char *flag = line->is_flagged ? "! " : "  ";
    const char *name = has_names(fit) ? abba_grid_cell(fit->grid, index, fit->name_column) : "";
    g_autofree char *shortened = fit->prefix ? g_strconcat("…", name + fit->prefix, NULL) : NULL;
    name = shortened ? shortened : name;
    bool name_fits = !has_names(fit) || abba_text_width(name) <= fit->widths[fit->name_column];
    if (!name_fits)
        abba_page_paragraph(fit->page, flag, ABBA_TONE_PLAIN, name);
    abba_page_blanks(fit->page, fit->page->indent);
    g_string_append(fit->page->out, name_fits ? flag : "  ");
    for (size_t column = 0; column < fit->grid->column_count; column++) {
        const char *text = abba_grid_cell(fit->grid, index, column);
        if (!is_in_band(fit, columns, column))
            continue;
        if (column == fit->name_column) {
            write_cell(fit, column, ABBA_TONE_PLAIN, name_fits ? name : "");
        } else if (fit->grid->columns[column].kind == ABBA_CELLS_VERDICT) {
            g_autofree char *cited = line->footnotes ? g_strconcat(text, " [", line->footnotes, "]", NULL) : NULL;
            write_cell(fit, column, line->tone, cited ? cited : text);
        } else {
            write_cell(fit, column, ABBA_TONE_PLAIN, text);
        }
    }
    abba_page_end_line(fit->page);
}

void abba_page_grid(const abba_page *page, const abba_grid *grid, abba_details_printer *print_details) {
    if (!grid->lines->len)
        return;
    g_autofree size_t *widths = g_new0(size_t, grid->column_count);
    fitting fit = {page, grid, widths, grid->column_count, 0};
    measure_columns(&fit);
    fit_columns(&fit);
    for (band columns = {0, 0}; columns.end < grid->column_count;) {
        columns = band_from(&fit, columns.end);
        write_headings(&fit, columns);
        for (size_t index = 0; index < grid->lines->len; index++) {
            write_line(&fit, columns, index);
            if (columns.end == grid->column_count && abba_grid_line_at(grid, index)->details.write)
                print_details(page, abba_grid_line_at(grid, index));
        }
    }
}
