#include "record/stream/stream.h"

#include "record/placement.h"
#include "record/record_json.h"
#include "record/stream/shortcut.h"
#include "record/timeline.h"

#include <math.h>
#include <string.h>

typedef struct {
    abba_json json;
    const char *const *wanted_metrics;
    GPtrArray *runs;
    abba_run *run;        /* the one that is open */
    abba_intake intake;   /* of that run */
    size_t version;       /* of that run */
    GPtrArray *metrics;   /* abba_metrics for each of its cases */
    GArray *observations; /* scratch */
    size_t torn_line;     /* an unreadable line; forgiven only if its run has no later line */
    const char *torn_problem;
} stream_reader;

static bool starts_like_a_run(const char *line) {
    size_t length = MIN(strcspn(line, "\r\n"), strlen(ABBA_STREAM_MARK));
    return length && strncmp(line, ABBA_STREAM_MARK, length) == 0;
}

bool abba_is_stream(const char *head) {
    head += strspn(head, " \t\r\n");
    if (g_str_has_prefix(head, ABBA_STREAM_MARK))
        return true;
    /* A pretty-printed document starts with a lone brace too, but its next line is no run. */
    const char *next = head + strcspn(head, "\r\n");
    next += strspn(next, "\r\n");
    if (starts_like_a_run(head) && (!*next || starts_like_a_run(next)))
        return true;
    /* Tools that rewrite JSON may reorder its keys. */
    const char *key = g_strstr_len(head, next - head, "\"abba_events\"");
    return *head == '{' && key && key[-1] != '\\';
}

/* Version 1 does not say that a side lacks a case. It declares the case with one side and never measures it. */
static void find_lacking_cases(abba_run *run) {
    for (size_t i = 0; i < run->cases->len && run->protocol.rows_sharing_error; i++) {
        abba_case *the_case = abba_case_at(run, i);
        if (the_case->sides->len == 1 && !the_case->blocks && !the_case->failure)
            the_case->lacking = "";
    }
}

static void close_run(stream_reader *reader) {
    abba_source *source = reader->json.source;
    if (!reader->run)
        return;
    if (reader->version == 1)
        find_lacking_cases(reader->run);
    if (!source->error)
        abba_intake_check(&reader->intake, source->name, &source->error);
    reader->run = NULL;
}

static void read_run(stream_reader *reader, json_object *event) {
    size_t version = abba_json_count(&reader->json, event, "abba_events", G_MAXINT);
    close_run(reader);
    if (version < 1 || version > ABBA_STREAM_VERSION) {
        abba_json_fail(&reader->json, event,
                       "this is version %zu of the event stream, and this abba reads up to version %d; upgrade abba",
                       version, ABBA_STREAM_VERSION);
        return;
    }
    reader->run = abba_run_new(&abba_measured_origin);
    reader->version = version;
    g_ptr_array_add(reader->runs, reader->run);
    g_ptr_array_set_size(reader->metrics, 0);
    abba_protocol_from_json(&reader->json, abba_json_get(&reader->json, event, "protocol", json_type_object),
                            &reader->run->protocol);
    reader->run->protocol.passes_at_any_count = version == 1;
    abba_facts_from_json(reader->run, &reader->run->environment, abba_json_find(event, "environment"));
    if (abba_json_find(event, "timeline"))
        abba_timeline_from_json(&reader->json, abba_json_get(&reader->json, event, "timeline", json_type_array),
                                reader->run);
    const char *const *recorded = (const char *const *)reader->run->protocol.metrics;
    reader->intake = abba_intake_new(reader->run, reader->wanted_metrics ? reader->wanted_metrics : recorded);
}

static void read_metrics(stream_reader *reader, json_object *event, abba_metrics *metrics) {
    static const char *const directions[] = {"lower", "higher", NULL};
    json_object *list = abba_json_get(&reader->json, event, "metrics", json_type_array);
    if (abba_json_length(list) > ABBA_MAX_METRICS)
        abba_json_fail(&reader->json, list, "there are more metrics than the limit of %d", ABBA_MAX_METRICS);
    ABBA_JSON_EACH(item, &reader->json, list) {
        abba_metric metric = {.name = abba_json_string(&reader->json, item, "name"),
                              .alias = abba_json_find_string(item, "alias", NULL),
                              .unit = abba_json_string(&reader->json, item, "unit"),
                              .higher_is_better = abba_json_choice(&reader->json, item, "better", directions) == 1};
        if (abba_json_find(item, "direction"))
            metric.direction =
                (abba_direction_basis)abba_json_choice(&reader->json, item, "direction", abba_direction_names);
        metric = abba_run_keep_metric(reader->run, &metric);
        for (size_t i = 0; i < metrics->count; i++)
            if (metrics->at[i].name == metric.name)
                abba_json_fail(&reader->json, item, "the metric '%s' is listed twice", metric.name);
        metrics->at[metrics->count++] = metric;
    }
}

static void read_case(stream_reader *reader, json_object *event) {
    abba_run *run = reader->run;
    size_t number = abba_json_count(&reader->json, event, "case", G_MAXINT);
    abba_case *the_case = abba_run_case(run, abba_json_string(&reader->json, event, "name"));
    if (number != reader->metrics->len || number + 1 != run->cases->len)
        abba_json_fail(&reader->json, event, "the case is out of order or declared twice");
    the_case->family = abba_run_keep(run, abba_json_find_string(event, "family", NULL));
    the_case->lacking = abba_run_keep(run, abba_json_find_string(event, "lacking", NULL));
    abba_facts_from_json(run, &the_case->parameters, abba_json_find(event, "parameters"));
    json_object *sides = abba_json_get(&reader->json, event, "sides", json_type_array);
    if (abba_json_length(sides) > ABBA_MAX_SIDES)
        abba_json_fail(&reader->json, sides, "there are more sides than the limit of %d", ABBA_MAX_SIDES);
    ABBA_JSON_EACH(item, &reader->json, sides) {
        abba_side *side = abba_case_new_side(run, the_case, abba_json_string(&reader->json, item, "name"));
        side->series = abba_run_keep(run, abba_json_find_string(item, "series", NULL));
        abba_facts_from_json(run, &side->parameters, abba_json_find(item, "parameters"));
    }
    abba_metrics *metrics = g_new0(abba_metrics, 1);
    g_ptr_array_add(reader->metrics, metrics);
    read_metrics(reader, event, metrics);
    if (!reader->json.source->error)
        abba_case_declare(&reader->intake, the_case, metrics);
}

static abba_case *case_of(stream_reader *reader, json_object *event, const abba_metrics **metrics) {
    size_t number = abba_json_count(&reader->json, event, "case", G_MAXINT);
    if (number >= reader->metrics->len)
        abba_json_fail(&reader->json, event, "case %zu was never declared", number);
    if (reader->json.source->error)
        return NULL;
    *metrics = reader->metrics->pdata[number];
    return reader->run->cases->pdata[number];
}

static bool covers_each_side(const abba_block *block, size_t sides) {
    if (block->count != sides)
        return false;
    g_autofree bool *seen = g_new0(bool, sides + 1);
    for (size_t i = 0; i < sides; i++) {
        size_t side = block->observations[i].side;
        if (side >= sides || seen[side])
            return false;
        seen[side] = true;
    }
    return true;
}

static void accept_block(stream_reader *reader, abba_case *the_case, const abba_metrics *metrics,
                         const abba_block *block) {
    abba_json *json = &reader->json;
    if (block->phase == ABBA_PHASE_CONFIRMATORY && block->number != the_case->blocks)
        abba_json_fail(json, NULL, "block %zu stands where block %zu should; a line is lost or repeated", block->number,
                       the_case->blocks);
    if (block->phase == ABBA_PHASE_CONFIRMATORY && !covers_each_side(block, the_case->sides->len))
        abba_json_fail(json, NULL, "the block does not have one observation for each side");
    if (block->phase == ABBA_PHASE_CONFIRMATORY && !abba_case_takes_layout(the_case, block->layout))
        abba_json_fail(json, NULL, "the block's layout does not fit: a sweep has each of its layouts once");
    for (size_t i = 0; i < block->count; i++)
        if (block->observations[i].side >= the_case->sides->len)
            abba_json_fail(json, NULL, "side %zu was never declared", block->observations[i].side);
    if (block->phase == ABBA_PHASE_CONFIRMATORY && !json->source->error && !abba_case_takes_variants(the_case, block))
        abba_json_fail(json, NULL, "the block's variants do not fit: in a sweep of 4 layouts, a side has one below %d",
                       ABBA_MAX_VARIANTS);
    if (!json->source->error)
        abba_case_add_block(reader->run, the_case, metrics, block);
}

static abba_observation *room_for(stream_reader *reader, size_t count) {
    return (abba_observation *)(void *)g_array_set_size(reader->observations, (guint)count)->data;
}

static void read_variants(abba_json *json, json_object *event, const abba_block *block) {
    json_object *list =
        abba_json_find(event, "variants") ? abba_json_get(json, event, "variants", json_type_array) : NULL;
    if (list && abba_json_length(list) != block->count)
        abba_json_fail(json, list, "\"variants\" must have a number for each observation");
    for (size_t i = 0; i < block->count; i++) {
        double variant = list ? abba_json_amount(json, list, abba_json_item(list, i), "a variant") : 0;
        bool is_count = variant == floor(variant) && variant < ABBA_MAX_VARIANTS;
        block->observations[i].variant = is_count ? (size_t)variant : ABBA_MAX_VARIANTS;
    }
}

static void read_block(stream_reader *reader, json_object *event) {
    abba_json *json = &reader->json;
    const abba_metrics *metrics = NULL;
    abba_case *the_case = case_of(reader, event, &metrics);
    if (!the_case)
        return;
    json_object *list = abba_json_get(json, event, "observations", json_type_array);
    size_t count = MIN(abba_json_length(list), the_case->sides->len + 1);
    abba_block block = {
        .number = abba_json_count(json, event, "block", G_MAXINT),
        .phase = (abba_phase)abba_json_choice(json, event, "phase", abba_phase_names),
        .dataset = abba_json_find(event, "dataset") ? abba_json_count(json, event, "dataset", G_MAXINT) : 0,
        .layout = abba_json_find(event, "layout") ? abba_json_count(json, event, "layout", G_MAXINT) : 0,
        .observations = room_for(reader, count),
        .count = count};
    for (size_t i = 0; i < block.count; i++) {
        json_object *item = abba_json_item(list, i);
        block.observations[i].side = abba_json_count(json, item, "side", G_MAXINT);
        block.observations[i].iterations =
            abba_json_find(item, "iterations") ? abba_json_count(json, item, "iterations", G_MAXINT64) : 0;
        for (size_t m = 0; m < metrics->count; m++)
            block.observations[i].values[m] = abba_json_member_amount(json, item, metrics->at[m].name);
    }
    read_variants(json, event, &block);
    accept_block(reader, the_case, metrics, &block);
}

static bool take_shortcut(stream_reader *reader, const char *line, size_t length) {
    abba_block block = {0};
    size_t number = 0;
    const char *rest = reader->run ? abba_shortcut_head(line, &number, &block) : NULL;
    if (!rest || number >= reader->metrics->len)
        return false;
    abba_case *the_case = reader->run->cases->pdata[number];
    block.count = the_case->sides->len;
    block.observations = room_for(reader, block.count);
    if (!abba_shortcut_observations(rest, line + length, reader->metrics->pdata[number], &block))
        return false;
    accept_block(reader, the_case, reader->metrics->pdata[number], &block);
    return true;
}

static void read_stop(stream_reader *reader, json_object *event) {
    const abba_metrics *metrics = NULL;
    abba_case *the_case = case_of(reader, event, &metrics);
    if (!the_case)
        return;
    the_case->stop = (abba_stop)abba_json_choice(&reader->json, event, "reason", abba_stop_names);
    the_case->failure = abba_run_keep(reader->run, abba_json_find_string(event, "failure", NULL));
    the_case->advice = abba_run_keep(reader->run, abba_json_find_string(event, "advice", NULL));
}

static void read_start(stream_reader *reader, json_object *event) {
    const abba_metrics *metrics = NULL;
    abba_case *the_case = case_of(reader, event, &metrics);
    if (!the_case)
        return;
    abba_case_restart(reader->run, the_case);
    the_case->design.group = (abba_group_kind)abba_json_choice(&reader->json, event, "counts_once", abba_group_names);
    the_case->design.blocks_per_group = abba_json_count(&reader->json, event, "blocks_per_group", ABBA_MAX_BLOCKS);
    the_case->design.one_dataset = abba_json_find_true(event, "one_dataset");
    if (abba_json_find(event, "launch_seconds"))
        the_case->launch_seconds = abba_json_member_amount(&reader->json, event, "launch_seconds");
    size_t layouts = abba_design_layouts(&the_case->design);
    if (the_case->design.group == ABBA_GROUP_SWEEP && (layouts < 2 || layouts > ABBA_MAX_LAYOUTS))
        abba_json_fail(&reader->json, event, "a sweep has from 2 to %d layouts", ABBA_MAX_LAYOUTS);
}

static void read_note(stream_reader *reader, json_object *event) {
    const abba_metrics *metrics = NULL;
    abba_case *the_case = abba_json_find(event, "case") ? case_of(reader, event, &metrics) : NULL;
    abba_note_kind kind = (abba_note_kind)abba_json_choice(&reader->json, event, "kind", abba_note_kind_names);
    g_auto(GStrv) details = abba_json_get_strings(&reader->json, event, "details");
    abba_notes_add_copy(the_case ? &the_case->notes : &reader->run->notes,
                        &(abba_note){.kind = kind, .details = details}, NULL);
}

static void read_event(stream_reader *reader, json_object *event) {
    const char *type = abba_json_find_string(event, "type", "");
    /* What a bisection concluded is a record for people; the rows come from its runs. */
    if (g_str_equal(type, "step"))
        return;
    if (abba_json_find(event, "abba_events")) {
        read_run(reader, event);
    } else if (!reader->run) {
        abba_json_fail(&reader->json, event, "the event belongs to no run");
    } else if (g_str_equal(type, "block")) {
        read_block(reader, event);
    } else if (g_str_equal(type, "case")) {
        read_case(reader, event);
    } else if (g_str_equal(type, "start")) {
        read_start(reader, event);
    } else if (g_str_equal(type, "note")) {
        read_note(reader, event);
    } else if (g_str_equal(type, "stop")) {
        read_stop(reader, event);
    } else if (g_str_equal(type, "end")) {
        reader->run->finished = abba_json_find_true(event, "finished");
        close_run(reader);
    } else {
        abba_json_fail(&reader->json, event, "unknown event type '%.40s'", type);
    }
}

static void read_line(stream_reader *reader, const char *line, size_t length, GString *torn_lines) {
    abba_source *source = reader->json.source;
    if (reader->torn_line && !starts_like_a_run(line)) {
        abba_source_fail(source, reader->torn_line, "damaged event: %s", reader->torn_problem);
        return;
    }
    reader->torn_line = 0;
    if (take_shortcut(reader, line, length))
        return;
    if (abba_json_parse_line(&reader->json, line, length)) {
        read_event(reader, reader->json.root);
        return;
    }
    g_string_append_printf(torn_lines, "%s%zu", torn_lines->len ? ", " : "", source->line);
    close_run(reader);
    reader->torn_line = source->line;
    bool is_cut = reader->json.problem == ABBA_JSON_TRUNCATED;
    reader->torn_problem = is_cut ? "the line ends too soon" : abba_json_problem_text(&reader->json);
    /* Joining a torn file to another with cat puts the next run on the same line. */
    const char *next_run = memmem(line + 1, length - 1, ABBA_STREAM_MARK, strlen(ABBA_STREAM_MARK));
    if (next_run && abba_json_parse_line(&reader->json, next_run, length - (size_t)(next_run - line))) {
        reader->torn_line = 0;
        read_event(reader, reader->json.root);
    }
}

void abba_stream_read(abba_source *source, const char *const *wanted_metrics, GPtrArray *runs) {
    g_autoptr(GPtrArray) metrics = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) observations = g_array_new(FALSE, FALSE, sizeof(abba_observation));
    g_autoptr(GString) torn_lines = g_string_new("");
    stream_reader reader = {.json = {.source = source},
                            .wanted_metrics = wanted_metrics,
                            .runs = runs,
                            .metrics = metrics,
                            .observations = observations};
    size_t length = 0;
    for (const char *line; (line = abba_source_line(source, &length));) {
        if (strspn(line, " \t") < length)
            read_line(&reader, line, length, torn_lines);
        if (reader.run && abba_run_excess(reader.run))
            abba_source_fail(source, source->line, "%s", abba_run_excess(reader.run));
    }
    close_run(&reader);
    abba_json_clear(&reader.json);
    if (!runs->len)
        abba_source_fail(source, 1, "the run's first line is truncated, so nothing was recorded");
    else if (torn_lines->len)
        ABBA_ADD_NOTE(&abba_run_at(runs, 0)->notes, ABBA_NOTE_TORN_LINE, torn_lines->str);
}
