#include "measure/suite/reading.h"

#include "base/failure.h"

/* The median of single calls that take fewer seconds than this is only a number of the clock's ticks. */
static const double SHORTEST_STATED_MEDIAN = 2e-6;

void abba_reading_free(void *data) {
    abba_reading *read = data;
    g_clear_error(&read->failure);
    g_free(read);
}

static bool read_metric(const abba_side *results, const char *metric, double *median, double *mean) {
    const abba_sample *sample = results ? abba_side_find_sample(results, metric) : NULL;
    abba_summary summary;
    if (!sample || abba_summarize(abba_sample_values(sample), sample->values->len, &summary) != ABBA_OK)
        return false;
    *median = summary.median;
    /* A framework that keeps no values may give their median as a metric of its own. */
    const abba_sample *stated = abba_side_find_sample(results, "median");
    bool is_stated = sample->summary_only && sample->standing.is_main && stated && stated->values->len;
    if (is_stated && abba_sample_values(stated)[0] >= SHORTEST_STATED_MEDIAN)
        *median = abba_sample_values(stated)[0];
    *mean = summary.mean;
    return summary.min >= 0;
}

abba_reading *abba_reading_of(const abba_suite_program *program, const abba_suite_report *report, const char *case_name,
                              const char *selector, const abba_metrics *metrics) {
    abba_reading *read = g_new(abba_reading, 1);
    *read = (abba_reading){.usage = report->usage};
    const abba_side *results = abba_reported_case(program, report, case_name, selector, &read->failure);
    for (size_t i = 0; i < metrics->count && !read->failure; i++) {
        const char *metric = metrics->at[i].name;
        if (!read_metric(results, metric, &read->medians[i], &read->means[i]))
            abba_set_error(&read->failure, ABBA_EXIT_PROGRAM, "'%s' reported no usable %s", program->name, metric);
    }
    return read;
}
