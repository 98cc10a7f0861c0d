#include "formats/table/table.h"

#include "base/number.h"

typedef struct {
    const abba_column *column;
    char *unit_text; /* of the latest cell; NULL before the first */
    abba_unit unit;
    abba_metric metric;
    abba_sample *sample; /* it is kept while the case, the side and the unit stay the same */
} feed;

typedef struct {
    abba_source *source;
    const abba_schema *schema;
    const abba_read_options *options;
    abba_intake *intake;
    char decimal_mark;
    GArray *feeds;
    const abba_column *status, *exit_code; /* where a long table says how each run ended; each may be NULL */
    const abba_table_row *row;
    GString *case_name;
    abba_case *the_case;
    abba_side *side; /* NULL in a wide table */
    size_t empty_cells;
    bool used_unit_option;
    bool headings_differ; /* in what they say of the metric: one implementation may just be called "speed" */
} loader;

#define FAIL(load, ...) abba_source_fail((load)->source, (load)->row->line, __VA_ARGS__)

static const char *cell_with(const loader *load, abba_role role) {
    const abba_column *column = load->schema->first[role];
    return column ? load->row->cells[column->place] : NULL;
}

/* Cells that can be read both ways take their meaning from those that cannot. Returns 0 if none tells. */
static char find_decimal_mark(const loader *load, const abba_dialect *dialect) {
    enum { POINT = 1, COMMA = 2 };
    int proven = 0;
    int open = 0;
    bool may_be_thousands = false;
    for (const abba_table_row *row = dialect->sample; row < dialect->sample + dialect->sample_size; row++)
        for (size_t i = 0; i < MIN(row->count, dialect->width); i++) {
            abba_role role = load->schema->columns[i].role;
            abba_cell cell = abba_read_cell(role <= ROLE_METRIC ? row->cells[i] : "", 0);
            proven |= (cell.proven_mark == '.') * POINT | (cell.proven_mark == ',') * COMMA;
            if (cell.kind == ABBA_CELL_AMBIGUOUS)
                open |= strchr(row->cells[i], '.') ? POINT : COMMA;
            may_be_thousands |= cell.kind == ABBA_CELL_NUMBER && !cell.proven_mark && cell.value >= 100;
        }
    /* Semicolons come from where the comma marks decimals, and the point thousands. */
    bool has_semicolons = dialect->rows.separator == ';';
    if (proven == (POINT | COMMA) || (!proven && (has_semicolons ? may_be_thousands : open & COMMA)))
        return 0;
    if (!proven && has_semicolons && (open & POINT))
        ABBA_ADD_NOTE(&load->intake->run->notes, ABBA_NOTE_POINTS_AS_DECIMALS);
    return proven == COMMA || (!proven && (open & COMMA)) ? ',' : '.';
}

/* A unit in the cell comes first, then the row's, the heading's and the option's. */
static const char *unit_of(const loader *load, const abba_column *column, abba_cell cell) {
    bool is_main = column->role == ROLE_VALUE;
    const char *unit = cell.unit;
    if (!*unit && is_main && load->schema->first[ROLE_UNIT])
        unit = cell_with(load, ROLE_UNIT);
    if (!*unit && column->unit)
        unit = column->unit;
    return !*unit && is_main && load->options->table.unit ? load->options->table.unit : unit;
}

static void set_unit(loader *load, feed *values, const char *text) {
    if (values->unit_text && *values->unit_text == *text && (!*text || g_str_equal(values->unit_text, text)))
        return;
    abba_source_check_utf8(load->source, load->row->line, text);
    abba_unit unit = abba_parse_unit(text);
    const feed *earlier = load->schema->wide && !values->unit_text ? &g_array_index(load->feeds, feed, 0) : values;
    /* A column of units may set sizes beside times. */
    bool may_differ = cell_with(load, ROLE_UNIT) && unit.known && earlier->unit.known;
    if (earlier->unit_text && !may_differ && !g_str_equal(unit.name, earlier->unit.name))
        FAIL(load,
             "'%s' has the unit '%s' here, but earlier values have '%s'; give --unit, --columns or --value-column",
             values->column->name, unit.name, earlier->unit.name);
    g_free(values->unit_text);
    *values = (feed){.column = values->column, .unit_text = g_strdup(text), .unit = unit};
    const char *name = values->column->name;
    bool is_main = values->column->role == ROLE_VALUE;
    bool describes_metric = *values->column->heading && !(load->headings_differ && load->options->lone_input);
    values->metric = abba_describe_metric(is_main ? NULL : name, describes_metric ? name : NULL, &values->unit);
    /* The main values are named after their unit, unless another column has that name. */
    for (size_t i = 1; is_main && !load->schema->wide && i < load->feeds->len; i++)
        if (g_str_equal(g_array_index(load->feeds, feed, i).column->name, values->metric.name))
            values->metric.name = name;
}

static bool check_cell(loader *load, const abba_column *column, abba_cell cell) {
    bool has_other_mark = cell.proven_mark && load->decimal_mark && cell.proven_mark != load->decimal_mark;
    if (cell.kind == ABBA_CELL_NUMBER && cell.value >= 0 && !has_other_mark)
        return true;
    const char *text = load->row->cells[column->place];
    g_autofree char *shown = abba_excerpt(text, 40);
    abba_source_check_utf8(load->source, load->row->line, text);
    if (cell.kind == ABBA_CELL_AMBIGUOUS)
        FAIL(load, "in '%s' the mark could stand for decimals or thousands; give --decimal point|comma", shown);
    else if (has_other_mark)
        FAIL(load, "'%s' has another decimal mark than --decimal or earlier values", shown);
    else
        FAIL(load, "'%s' in '%s' is %s", shown, column->name,
             cell.kind == ABBA_CELL_NUMBER ? "negative" : "not a number");
    return false;
}

/* Without a column of blocks, a wide table's rows are numbered within their case, so that two files pair alike. */
static void store(loader *load, abba_sample *sample, double value) {
    abba_run *run = load->intake->run;
    const char *block = cell_with(load, ROLE_BLOCK);
    const char *dataset = cell_with(load, ROLE_DATASET);
    guint64 group = dataset ? abba_id_of(dataset) : 0;
    bool paired = load->the_case->design.paired;
    if (!paired && dataset)
        abba_sample_add_grouped(run, sample, value, group);
    else if (!paired)
        abba_sample_add(run, sample, value);
    else if (block && !*block)
        FAIL(load, "the block is empty, so the value cannot be paired");
    else if (!abba_sample_add_paired(run, sample, value, block ? abba_id_of(block) : load->the_case->blocks,
                                     dataset ? &group : NULL))
        FAIL(load, "block '%.40s' already has a value for this implementation; --case-column tells cases apart",
             block ? block : "");
}

/* Tables of metrics have a case for each, and then only its name says that more is better. */
static abba_metric metric_in_case(const loader *load, const feed *values) {
    abba_metric metric = values->metric;
    bool is_nameless = g_strcmp0(metric.name, "value") == 0 && g_strcmp0(metric.unit, "") == 0;
    bool says_nothing = is_nameless && metric.direction == ABBA_DIRECTION_GUESSED;
    const GPtrArray *columns = load->schema->with[ROLE_CASE];
    for (size_t i = 0; says_nothing && i < columns->len; i++) {
        const char *cell = load->row->cells[((abba_column *)columns->pdata[i])->place];
        if (abba_is_listed(cell, " throughput bandwidth ") || abba_parse_unit(cell).is_rate)
            metric.higher_is_better = true;
    }
    return metric;
}

/* Returns the sum of the row's main values. */
static double read_values(loader *load) {
    double sum = 0;
    size_t empty_cells = 0;
    for (size_t i = 0; i < load->feeds->len; i++) {
        feed *values = &g_array_index(load->feeds, feed, i);
        const abba_column *column = values->column;
        bool is_main = column->role == ROLE_VALUE;
        abba_cell cell = abba_read_cell(load->row->cells[column->place], load->decimal_mark);
        empty_cells += cell.kind == ABBA_CELL_EMPTY;
        if (cell.kind == ABBA_CELL_EMPTY || !check_cell(load, column, cell))
            continue;
        const char *unit = unit_of(load, column, cell);
        set_unit(load, values, unit);
        if (!values->sample) {
            abba_side *side = load->side ? load->side : abba_side_at(load->the_case, i);
            /* A sample keeps its first metric, and a shuffled table comes here for every row. */
            bool is_new = !abba_side_find_sample(side, values->metric.name);
            abba_metric metric = is_new ? metric_in_case(load, values) : values->metric;
            values->sample = abba_intake_sample(load->intake, side, &metric, is_main);
        }
        load->used_unit_option |= values->sample && unit == load->options->table.unit;
        double value = abba_convert(cell.value, &values->unit);
        store(load, values->sample, value);
        sum += is_main ? value : 0;
    }
    load->the_case->blocks++;
    load->empty_cells += empty_cells;
    /* Pairing counts the blocks that one side lacks, but cannot see those that all do. */
    load->the_case->voided += load->schema->wide && empty_cells == load->feeds->len;
    return sum;
}

/* The cells that name the case, joined by slashes. Slashes in later cells are escaped, so that no two cases merge. */
static const char *name_case(loader *load) {
    const GPtrArray *columns = load->schema->with[ROLE_CASE];
    if (columns->len < 2)
        return columns->len ? cell_with(load, ROLE_CASE) : "";
    GString *name = g_string_truncate(load->case_name, 0);
    for (size_t i = 0; i < columns->len; i++) {
        g_string_append(name, i ? "/" : "");
        for (const char *at = load->row->cells[((abba_column *)columns->pdata[i])->place]; *at; at++)
            g_string_append_c(i && *at == '/' ? g_string_append_c(name, '\\') : name, *at);
    }
    return name->str;
}

static void find_case_and_side(loader *load) {
    const abba_schema *schema = load->schema;
    abba_run *run = load->intake->run;
    bool has_cases = schema->first[ROLE_CASE];
    const char *case_name = name_case(load);
    const char *name = cell_with(load, ROLE_IMPLEMENTATION);
    if (load->the_case && (!has_cases || g_str_equal(load->the_case->name, case_name)) &&
        (!name || g_str_equal(load->side->name, name)))
        return;
    if ((name && !*name) || (has_cases && strlen(case_name) < schema->with[ROLE_CASE]->len))
        FAIL(load, "the %s is empty", name && !*name ? "implementation" : "case");
    load->the_case = abba_run_case(run, case_name);
    load->the_case->design.paired = cell_with(load, ROLE_BLOCK) || schema->with[ROLE_VALUE]->len > 1;
    for (size_t i = 0; i < load->feeds->len; i++) {
        feed *values = &g_array_index(load->feeds, feed, i);
        values->sample = NULL;
        if (schema->wide && load->the_case->sides->len == i)
            abba_case_side(run, load->the_case, values->column->name);
    }
    const abba_column *value = schema->first[ROLE_VALUE];
    if (!name)
        name = *value->heading && !value->hint && !has_cases ? value->name : "";
    load->side = schema->wide ? NULL : abba_case_side(run, load->the_case, name);
}

static bool is_measurement(loader *load) {
    abba_role counter = cell_with(load, ROLE_INDEX) ? ROLE_INDEX : ROLE_BLOCK;
    const char *number = cell_with(load, counter);
    if (number && load->schema->first[counter]->data.numeric && g_ascii_isalpha(*number))
        FAIL(load, "'%.40s' numbers no row; remove rows that are not measurements", number);
    const char *phase = cell_with(load, ROLE_PHASE);
    if (!phase || !*phase || abba_is_listed(phase, " confirmatory measure measured measurement "))
        return true;
    if (!abba_is_listed(phase, " exploratory warmup calibration "))
        FAIL(load, "the phase '%.40s' is neither confirmatory nor exploratory", phase);
    return false;
}

static const abba_column *find_spare_column(const abba_schema *schema, const char *headings) {
    for (const abba_column *column = schema->columns; column < schema->columns + schema->width; column++)
        if ((column->role == ROLE_METRIC || column->role >= ROLE_INDEX) && abba_is_listed(column->heading, headings))
            return column;
    return NULL;
}

/* A run that failed is often the quickest. */
static void check_ending(const loader *load) {
    const char *status = load->status ? load->row->cells[load->status->place] : "";
    const char *code = load->exit_code ? load->row->cells[load->exit_code->place] : "";
    double number = 0;
    bool status_is_bad =
        *status &&
        abba_is_listed(status, " fail failed failure error timeout timedout crash crashed killed oom false ");
    bool code_is_bad = abba_parse_number(code, &number) && number != 0;
    if (load->side && !load->side->failure && (status_is_bad || code_is_bad))
        abba_fail_side(load->intake->run, load->side, "line %zu has '%s' as its %s", load->row->line,
                       status_is_bad ? status : code, (status_is_bad ? load->status : load->exit_code)->name);
}

/* Lists the columns to read, and names every other one that could have mattered in a note. */
static void choose_feeds(loader *load) {
    const abba_schema *schema = load->schema;
    const abba_unit none = abba_parse_unit("");
    abba_metric first = abba_describe_metric(NULL, schema->first[ROLE_VALUE]->name, &none);
    for (size_t i = 0; i < schema->with[ROLE_VALUE]->len; i++) {
        const abba_column *column = schema->with[ROLE_VALUE]->pdata[i];
        abba_metric metric = abba_describe_metric(NULL, column->name, &none);
        load->headings_differ |=
            metric.direction != first.direction || metric.higher_is_better != first.higher_is_better;
        g_array_append_vals(load->feeds, &(feed){.column = column}, 1);
    }
    g_autoptr(GPtrArray) unused = g_ptr_array_new();
    for (const abba_column *column = schema->columns; column < schema->columns + schema->width; column++) {
        abba_role role = column->role;
        if (role == ROLE_METRIC && abba_intake_asks_for(load->intake, &(abba_metric){.name = column->name}))
            g_array_append_vals(load->feeds, &(feed){.column = column}, 1);
        else if (role == ROLE_METRIC || (role >= ROLE_INDEX && column->data.numeric) ||
                 (role == ROLE_UNUSED && (*column->heading || column->data.rows)))
            g_ptr_array_add(unused, column->name);
    }
    g_autofree char *list = abba_quoted_list(unused, 20);
    if (unused->len)
        ABBA_ADD_NOTE(&load->intake->run->notes, ABBA_NOTE_UNUSED_COLUMNS, abba_exact(unused->len).text, list);
}

static void read_table(abba_json *input, const abba_read_options *options, abba_intake *intake) {
    g_auto(abba_dialect) dialect = {0};
    g_auto(abba_schema) schema = {0};
    if (!abba_find_dialect(input->source, &options->table, &dialect) || !abba_find_schema(&dialect, options, &schema))
        return;
    g_autoptr(GArray) feeds = g_array_new(FALSE, FALSE, sizeof(feed));
    g_autoptr(GString) case_name = g_string_new("");
    loader load = {input->source, &schema, options, intake, options->table.decimal_mark, feeds, .case_name = case_name};
    if (!load.decimal_mark)
        load.decimal_mark = find_decimal_mark(&load, &dialect);
    choose_feeds(&load);
    load.status = find_spare_column(&schema, " status result outcome success ok passed ");
    load.exit_code = find_spare_column(&schema, " exit exitcode exitstatus returncode rc ");
    g_autoptr(GArray) audit = abba_audit_new(&schema, options);
    while (abba_within_limits(load.source, intake->run) && (load.row = abba_next_data_row(&dialect))) {
        if (!is_measurement(&load))
            continue;
        find_case_and_side(&load);
        check_ending(&load);
        abba_audit_row(audit, load.row, load.side ? (void *)load.side : load.the_case, read_values(&load));
    }
    abba_finish_audit(audit, &schema, load.source);
    if (load.empty_cells)
        ABBA_ADD_NOTE(&intake->run->notes, ABBA_NOTE_EMPTY_CELLS, abba_exact((double)load.empty_cells).text);
    if (options->table.unit && !load.used_unit_option)
        ABBA_ADD_NOTE(&intake->run->notes, ABBA_NOTE_UNIT_OPTION_UNUSED);
    for (size_t i = 0; i < feeds->len; i++) {
        const feed *values = &g_array_index(feeds, feed, i);
        if (!values->unit_text)
            abba_source_fail(input->source, dialect.top_line, "'%s' has no values", values->column->name);
        g_free(values->unit_text);
    }
}

const abba_reader abba_table_reader = {
    .origin = {.name = "table", .is_table = true, .design.group = ABBA_GROUP_DATASET}, .read = read_table};
