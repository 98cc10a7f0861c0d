#include "record/stream/stream.h"

#include "base/failure.h"
#include "base/json_out.h"
#include "base/output.h"
#include "record/record_json.h"
#include "record/timeline.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct abba_stream_writer {
    char *path;
    int fd;
    bool broken; /* a line may be torn, so nothing more may follow it */
    size_t cases;
    GString *line;
};

static bool fail_to_write(abba_stream_writer *writer, GError **error) {
    writer->broken = true;
    return abba_fail(error, "cannot write %s: %s", writer->path, g_strerror(errno));
}

static bool prepare_to_append(abba_stream_writer *writer, GError **error) {
    struct stat info;
    if (writer->fd < 0 || fstat(writer->fd, &info) != 0)
        return fail_to_write(writer, error);
    if (!S_ISREG(info.st_mode))
        return true;
    if (flock(writer->fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return abba_fail(error, "another run is writing %s; give each run its own --events file", writer->path);
    if (info.st_size == 0)
        return true;
    char head[sizeof ABBA_STREAM_MARK] = "";
    char last = '\n';
    int fd = open(writer->path, O_RDONLY | O_CLOEXEC);
    bool readable = fd >= 0 && pread(fd, head, sizeof head - 1, 0) > 0 && pread(fd, &last, 1, info.st_size - 1) == 1;
    if (fd >= 0)
        close(fd);
    if (!readable || !abba_is_stream(head))
        return abba_fail(error, "%s holds something other than an event stream; give --events a new file",
                         writer->path);
    if (last != '\n')
        g_string_append_c(writer->line, '\n');
    return true;
}

abba_stream_writer *abba_stream_open(const char *path, GError **error) {
    abba_stream_writer *writer = g_new0(abba_stream_writer, 1);
    writer->path = g_strdup(path);
    writer->line = g_string_new("");
    writer->fd = g_str_equal(path, "-") ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                                        : open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (!prepare_to_append(writer, error))
        g_clear_pointer(&writer, abba_stream_close);
    return writer;
}

bool abba_stream_check(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return abba_can_write_file(path) || abba_fail(error, "cannot write %s: %s", path, g_strerror(errno));
    abba_stream_close(abba_stream_open(path, error));
    return !*error;
}

void abba_stream_close(abba_stream_writer *writer) {
    if (!writer)
        return;
    if (writer->fd >= 0)
        close(writer->fd);
    g_string_free(writer->line, TRUE);
    g_free(writer->path);
    g_free(writer);
}

static bool write_event(abba_stream_writer *writer, json_object *event, GError **error) {
    abba_json_write(writer->line, event);
    g_string_append_c(writer->line, '\n');
    bool written = !writer->broken && abba_write_all(writer->fd, writer->line->str, writer->line->len);
    g_string_truncate(writer->line, 0);
    return written || fail_to_write(writer, error);
}

static json_object *new_case_event(const char *type, size_t case_number) {
    json_object *event = json_object_new_object();
    abba_json_put_string(event, "type", type);
    abba_json_put_count(event, "case", case_number);
    return event;
}

static void put_if_set(json_object *event, const char *key, const char *text) {
    if (text)
        abba_json_put_string(event, key, text);
}

static void put_parameters(json_object *event, const abba_facts *parameters) {
    if (parameters)
        abba_json_put(event, "parameters", abba_facts_to_json(parameters));
}

bool abba_stream_write_run(abba_stream_writer *writer, const abba_run *run, GError **error) {
    if (!writer)
        return true;
    json_object *event = json_object_new_object();
    abba_json_put_count(event, "abba_events", ABBA_STREAM_VERSION);
    abba_json_put_string(event, "type", "run");
    abba_json_put(event, "protocol", abba_protocol_to_json(&run->protocol));
    abba_json_put(event, "environment", abba_facts_to_json(run->environment));
    if (run->timeline)
        abba_json_put(event, "timeline", abba_timeline_to_json(run->timeline));
    writer->cases = 0;
    return write_event(writer, event, error);
}

bool abba_stream_write_case(abba_stream_writer *writer, const abba_case *the_case, const abba_metrics *metrics,
                            GError **error) {
    if (!writer)
        return true;
    json_object *event = new_case_event("case", writer->cases++);
    abba_json_put_string(event, "name", the_case->name);
    put_if_set(event, "family", the_case->family);
    put_if_set(event, "lacking", the_case->lacking);
    put_parameters(event, the_case->parameters);
    json_object *sides = abba_json_put_array(event, "sides");
    for (size_t i = 0; i < the_case->sides->len; i++) {
        const abba_side *side = the_case->sides->pdata[i];
        json_object *object = abba_json_put_object(sides, NULL);
        abba_json_put_string(object, "name", side->name);
        put_if_set(object, "series", side->series);
        put_parameters(object, side->parameters);
    }
    json_object *list = abba_json_put_array(event, "metrics");
    for (size_t i = 0; i < metrics->count; i++) {
        json_object *object = abba_json_put_object(list, NULL);
        abba_json_put_string(object, "name", metrics->at[i].name);
        put_if_set(object, "alias", metrics->at[i].alias);
        abba_json_put_string(object, "unit", metrics->at[i].unit);
        abba_json_put_string(object, "better", metrics->at[i].higher_is_better ? "higher" : "lower");
        if (metrics->at[i].direction != ABBA_DIRECTION_STATED)
            abba_json_put_string(object, "direction", abba_direction_names[metrics->at[i].direction]);
    }
    return write_event(writer, event, error);
}

bool abba_stream_write_start(abba_stream_writer *writer, size_t case_number, const abba_case *the_case,
                             GError **error) {
    if (!writer)
        return true;
    json_object *event = new_case_event("start", case_number);
    abba_json_put_string(event, "counts_once", abba_group_names[the_case->design.group]);
    abba_json_put_count(event, "blocks_per_group", the_case->design.blocks_per_group);
    abba_json_put_bool(event, "one_dataset", the_case->design.one_dataset);
    if (the_case->launch_seconds > 0)
        abba_json_put_number(event, "launch_seconds", the_case->launch_seconds);
    return write_event(writer, event, error);
}

bool abba_stream_write_note(abba_stream_writer *writer, const size_t *case_number, const abba_note *note,
                            GError **error) {
    if (!writer)
        return true;
    json_object *event = json_object_new_object();
    abba_json_put_string(event, "type", "note");
    if (case_number)
        abba_json_put_count(event, "case", *case_number);
    abba_json_put_string(event, "kind", abba_note_kind_names[note->kind]);
    abba_json_put_strings(event, "details", note->details);
    return write_event(writer, event, error);
}

static void put_variants(json_object *event, const abba_block *block) {
    bool are_all_first = true;
    for (size_t i = 0; i < block->count; i++)
        are_all_first = are_all_first && block->observations[i].variant == 0;
    if (are_all_first)
        return;
    json_object *variants = abba_json_put_array(event, "variants");
    for (size_t i = 0; i < block->count; i++)
        abba_json_put_count(variants, NULL, block->observations[i].variant);
}

bool abba_stream_write_block(abba_stream_writer *writer, size_t case_number, const abba_metrics *metrics,
                             const abba_block *block, GError **error) {
    if (!writer)
        return true;
    json_object *event = new_case_event("block", case_number);
    abba_json_put_string(event, "phase", abba_phase_names[block->phase]);
    abba_json_put_count(event, "block", block->number);
    if (block->dataset)
        abba_json_put_count(event, "dataset", block->dataset);
    if (block->layout)
        abba_json_put_count(event, "layout", block->layout);
    put_variants(event, block);
    json_object *observations = abba_json_put_array(event, "observations");
    for (size_t i = 0; i < block->count; i++) {
        const abba_observation *observation = &block->observations[i];
        json_object *object = abba_json_put_object(observations, NULL);
        abba_json_put_count(object, "side", observation->side);
        if (observation->iterations)
            abba_json_put_count(object, "iterations", observation->iterations);
        for (size_t m = 0; m < metrics->count; m++)
            abba_json_put_number(object, metrics->at[m].name, observation->values[m]);
    }
    return write_event(writer, event, error);
}

bool abba_stream_write_stop(abba_stream_writer *writer, size_t case_number, const abba_case *the_case, GError **error) {
    if (!writer)
        return true;
    json_object *event = new_case_event("stop", case_number);
    abba_json_put_string(event, "reason", abba_stop_names[the_case->stop]);
    put_if_set(event, "failure", the_case->failure);
    put_if_set(event, "advice", the_case->advice);
    return write_event(writer, event, error);
}

bool abba_stream_write_step(abba_stream_writer *writer, json_object *step, GError **error) {
    if (!writer) {
        json_object_put(step);
        return true;
    }
    json_object *event = json_object_new_object();
    abba_json_put_string(event, "type", "step");
    abba_json_put(event, "step", step);
    return write_event(writer, event, error);
}

bool abba_stream_write_end(abba_stream_writer *writer, const abba_run *run, GError **error) {
    if (!writer)
        return true;
    json_object *event = json_object_new_object();
    abba_json_put_string(event, "type", "end");
    abba_json_put_bool(event, "finished", run->finished);
    return write_event(writer, event, error);
}
