/* What the scheduler needs to know of a thing that it measures. */
#ifndef ABBA_SUBJECT_H
#define ABBA_SUBJECT_H

#include "measure/layouts/layouts.h"
#include "record/block.h"

/* Where in its case a run stands. All sides of a block get the same turn. */
typedef struct {
    const abba_block *block;
    uint64_t block_seed;
    uint64_t dataset_seed; /* changes as the design says */
    bool is_primed;        /* each side is observed twice in a row, and only the second time counts */
} abba_turn;

/* Only `observe` is required. A failure in any function but `close` makes the case invalid. */
typedef struct {
    bool (*open)(void *subject, GError **error);
    /* Runs `observation->side` once, and fills in a value for each of the case's metrics. */
    bool (*observe)(void *subject, const abba_turn *turn, abba_observation *observation, GError **error);
    /* Called after each exploratory block. True asks for another. */
    bool (*calibrate)(void *subject, const abba_block *block);
    /* Called when a case has had enough. False says that its blocks so far were misleading and that the subject has
     * changed its ways, so the count starts afresh. */
    bool (*confirm)(void *subject, GError **error);
    /* Called once for a case that was opened, however it ended. */
    bool (*close)(void *subject, GError **error);
    /* The layouts of the build that a side runs in, or NULL. The scheduler puts them in place. */
    abba_layouts *(*layouts_of)(void *subject, size_t side);
    GDestroyNotify free;
} abba_subject_kind;

#endif
