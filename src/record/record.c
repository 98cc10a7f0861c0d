#include "record/record.h"

#include "base/bounds.h"
#include "record/unique_name.h"

/* More sides or samples than this are found through a hash table. */
enum { UNINDEXED_SIDES = 8, UNINDEXED_SAMPLES = 16 };

const char *const abba_stop_names[] = {"none", "settled", "precise", "noise", "blocks", "time", "failed", NULL};

const char *const abba_direction_names[] = {"stated", "guessed", "unknown", "follows-speed", NULL};

const abba_origin abba_measured_origin = {.name = "abba events",
                                          .design = {.paired = true, .order_is_known = true, .could_stop_early = true},
                                          .first_is_baseline = true};

static void free_sample(void *data) {
    abba_sample *sample = data;
    g_array_unref(sample->values);
    g_clear_pointer(&sample->blocks, g_array_unref);
    g_clear_pointer(&sample->groups, g_array_unref);
    g_clear_pointer(&sample->seen_blocks, g_hash_table_unref);
    g_free(sample);
}

static void free_side(void *data) {
    abba_side *side = data;
    g_clear_pointer(&side->parameters, g_array_unref);
    abba_positions_clear(&side->positions);
    g_clear_pointer(&side->variants, g_byte_array_unref);
    g_clear_pointer(&side->samples_by_name, g_hash_table_unref);
    g_ptr_array_unref(side->samples);
    g_free(side);
}

static void free_case(void *data) {
    abba_case *the_case = data;
    g_clear_pointer(&the_case->parameters, g_array_unref);
    g_clear_pointer(&the_case->sides_by_name, g_hash_table_unref);
    g_clear_pointer(&the_case->layouts, g_byte_array_unref);
    abba_notes_clear(&the_case->notes);
    g_ptr_array_unref(the_case->sides);
    g_free(the_case);
}

abba_run *abba_run_new(const abba_origin *origin) {
    abba_run *run = g_new(abba_run, 1);
    *run = (abba_run){.origin = origin,
                      .finished = origin != &abba_measured_origin,
                      .cases = g_ptr_array_new_with_free_func(free_case),
                      .cases_by_name = g_hash_table_new(g_str_hash, g_str_equal),
                      .strings = g_string_chunk_new(4096)};
    return run;
}

void abba_run_free(abba_run *run) {
    abba_protocol_clear(&run->protocol);
    g_clear_pointer(&run->environment, g_array_unref);
    g_clear_pointer(&run->timeline, g_array_unref);
    g_clear_pointer(&run->doubts, g_array_unref);
    g_ptr_array_unref(run->cases);
    abba_notes_clear(&run->notes);
    g_hash_table_unref(run->cases_by_name);
    g_string_chunk_free(run->strings);
    g_free(run);
}

GPtrArray *abba_runs_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)abba_run_free);
}

const char *abba_run_keep(abba_run *run, const char *text) {
    return text ? g_string_chunk_insert_const(run->strings, text) : NULL;
}

abba_metric abba_run_keep_metric(abba_run *run, const abba_metric *metric) {
    abba_metric kept = *metric;
    kept.name = abba_run_keep(run, metric->name);
    kept.alias = abba_run_keep(run, metric->alias);
    kept.unit = abba_run_keep(run, metric->unit);
    return kept;
}

const char *abba_run_excess(const abba_run *run) {
    G_STATIC_ASSERT(ABBA_MAX_VALUES == 100000000 && ABBA_MAX_SERIES == 2000000);
    if (run->value_count > ABBA_MAX_VALUES)
        return "there are more values than the limit of 100 million";
    if (MAX(run->series_count, run->cases->len) > ABBA_MAX_SERIES)
        return "there are more cases, implementations and metrics than the limit of 2 million";
    return NULL;
}

abba_case *abba_run_case(abba_run *run, const char *name) {
    abba_case *found = g_hash_table_lookup(run->cases_by_name, name);
    if (found)
        return found;
    found = g_new0(abba_case, 1);
    found->name = g_string_chunk_insert(run->strings, name);
    found->design = run->origin->design;
    found->sides = g_ptr_array_new_full(2, free_side);
    g_ptr_array_add(run->cases, found);
    g_hash_table_insert(run->cases_by_name, (void *)found->name, found);
    return found;
}

abba_case *abba_run_new_case(abba_run *run, const char *name) {
    abba_case *first = g_hash_table_lookup(run->cases_by_name, name);
    g_autofree char *numbered = first ? abba_name_not_in(run->cases_by_name, name, ++first->namesakes + 1) : NULL;
    return abba_run_case(run, numbered ? numbered : name);
}

abba_side *abba_case_find_side(abba_case *the_case, const char *name) {
    if (the_case->sides->len <= UNINDEXED_SIDES) {
        for (size_t i = 0; i < the_case->sides->len; i++)
            if (g_str_equal(abba_side_at(the_case, i)->name, name))
                return the_case->sides->pdata[i];
        return NULL;
    }
    if (!the_case->sides_by_name)
        the_case->sides_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = g_hash_table_size(the_case->sides_by_name); i < the_case->sides->len; i++)
        g_hash_table_insert(the_case->sides_by_name, (void *)abba_side_at(the_case, i)->name,
                            the_case->sides->pdata[i]);
    return g_hash_table_lookup(the_case->sides_by_name, name);
}

abba_side *abba_case_side(abba_run *run, abba_case *the_case, const char *name) {
    abba_side *side = abba_case_find_side(the_case, name);
    if (side)
        return side;
    side = g_new0(abba_side, 1);
    side->name = abba_run_keep(run, name);
    side->samples = g_ptr_array_new_full(1, free_sample);
    g_ptr_array_add(the_case->sides, side);
    return side;
}

static gboolean has_side(void *the_case, const void *name) {
    return abba_case_find_side(the_case, name) != NULL;
}

abba_side *abba_case_new_side(abba_run *run, abba_case *the_case, const char *name) {
    g_autofree char *unique = abba_unique_name(name, the_case->sides->len + 1, has_side, the_case);
    return abba_case_side(run, the_case, unique);
}

abba_sample *abba_side_find_sample(const abba_side *side, const char *metric_name) {
    if (side->samples_by_name)
        return g_hash_table_lookup(side->samples_by_name, metric_name);
    for (size_t i = 0; i < side->samples->len; i++)
        if (g_str_equal(abba_sample_at(side, i)->metric.name, metric_name))
            return side->samples->pdata[i];
    return NULL;
}

static void index_sample(abba_side *side, abba_sample *newest) {
    if (side->samples_by_name) {
        g_hash_table_insert(side->samples_by_name, (void *)newest->metric.name, newest);
    } else if (side->samples->len > UNINDEXED_SAMPLES) {
        side->samples_by_name = g_hash_table_new(g_str_hash, g_str_equal);
        for (size_t i = 0; i < side->samples->len; i++)
            index_sample(side, abba_sample_at(side, i));
    }
}

abba_sample *abba_side_sample(abba_run *run, abba_side *side, const abba_metric *metric, abba_standing standing) {
    abba_sample *sample = abba_side_find_sample(side, metric->name);
    if (sample && !g_str_equal(sample->metric.unit, metric->unit)) {
        side->failure = "its values are in units that cannot be converted to each other";
        return NULL;
    }
    if (sample)
        return sample;
    sample = g_new0(abba_sample, 1);
    sample->metric = abba_run_keep_metric(run, metric);
    sample->standing = standing;
    sample->values = g_array_sized_new(FALSE, FALSE, sizeof(double), 8);
    guint place = side->samples->len;
    while (place && abba_sample_at(side, place - 1)->standing.rank > standing.rank)
        place--;
    g_ptr_array_insert(side->samples, (int)place, sample);
    index_sample(side, sample);
    run->series_count++;
    return sample;
}
