/* What one launch says of one case. */
#ifndef ABBA_SUITE_READING_H
#define ABBA_SUITE_READING_H

#include "measure/suite/launch.h"
#include "record/placement.h"

typedef struct {
    double medians[ABBA_MAX_METRICS], means[ABBA_MAX_METRICS];
    abba_usage usage;
    GError *failure;

    /* What the launch was made for. The caller fills these in. */
    size_t side;
    uint64_t block_seed;
    abba_placement placement;
} abba_reading;

/* A case or a metric that the report lacks makes a reading with a failure. */
abba_reading *abba_reading_of(const abba_suite_program *program, const abba_suite_report *report, const char *case_name,
                              const char *selector, const abba_metrics *metrics);

void abba_reading_free(void *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(abba_reading, abba_reading_free)

#endif
