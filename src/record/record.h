/* The one data model, which holds data alone. A run has cases. A case has a design (design.h) and a side for each
 * implementation, and a side has a sample of raw values for each metric. Values never change once they are added, and
 * every string belongs to the run. Readers fill a run through an intake (intake.h), and measured blocks come in through
 * block.h, both when they are live and when they are read back from the event stream (stream/). */
#ifndef ABBA_RECORD_H
#define ABBA_RECORD_H

#include "record/design.h"
#include "record/note.h"
#include "record/positions.h"
#include "record/protocol.h"

/* How abba knows which way a metric is better. */
typedef enum {
    ABBA_DIRECTION_STATED, /* by its unit, its file or the user */
    ABBA_DIRECTION_GUESSED,
    ABBA_DIRECTION_UNKNOWN,
    ABBA_DIRECTION_FOLLOWS_SPEED /* it only rises and falls with the speed, as a rate of allocation does */
} abba_direction_basis;

typedef struct {
    const char *name;
    const char *alias; /* the file's own name for it, or NULL */
    const char *unit;  /* see unit.h; "" if none is stated */
    bool higher_is_better;
    abba_direction_basis direction;
} abba_metric;

/* An initialiser. */
#define ABBA_TIME_METRIC                                                                                               \
    { .name = "time", .unit = "s" }

/* A metric's place among those of its side. */
typedef struct {
    size_t rank;   /* samples are kept in this order */
    bool is_main;  /* it is what its tool is there to measure */
    bool is_named; /* the user asked for it by name */
} abba_standing;

typedef struct {
    abba_metric metric;
    abba_standing standing;
    GArray *values;         /* double */
    GArray *blocks;         /* guint64 for each value, which pairs it; NULL where the position does, or nothing does */
    GArray *groups;         /* guint64 for each value: which of the design's groups it is in; may be NULL */
    bool summary_only;      /* the file kept no raw values; `values` holds its median or mean */
    bool is_exact;          /* it has no noise, so one value settles a comparison */
    const char *convention; /* where a tool changed what its numbers mean; differing ones cannot be compared */
    double warmup_value;    /* from the last exploratory block; 0 if there was none */
    GHashTable *seen_blocks;
} abba_sample;

/* Names and values in order. An empty list may be NULL. */
typedef struct {
    const char *name, *value;
} abba_fact;
typedef GArray abba_facts;

typedef struct {
    const char *name;   /* "" where a file holds one implementation */
    const char *series; /* the name that it keeps from case to case; NULL if that is `name` */
    abba_facts *parameters;
    GPtrArray *samples;
    GHashTable *samples_by_name;
    abba_positions positions;
    GByteArray *variants; /* of the layout in each block; NULL unless the design has sweeps */
    const char *failure;  /* why its data cannot be judged */
} abba_side;

/* Why the measuring of a case ended. */
typedef enum {
    ABBA_STOP_NONE,
    ABBA_STOP_SETTLED,
    ABBA_STOP_PRECISE,
    ABBA_STOP_NOISE, /* the time left was too short to settle it */
    ABBA_STOP_BLOCKS,
    ABBA_STOP_TIME,
    ABBA_STOP_FAILED
} abba_stop;

typedef struct {
    const char *name;
    const char *loose_name; /* matches it in another file where the name itself does not; may be NULL */
    const char *family;     /* the name without its parameters; NULL if that is "" */
    const char *program;    /* that reported it, where a file tells; may be NULL */
    abba_facts *parameters;
    abba_case_design design;
    GPtrArray *sides;
    GHashTable *sides_by_name;
    size_t namesakes;      /* later cases that would have had its name, and were numbered */
    const char *failure;   /* voids every row of the case */
    const char *lacking;   /* a side that does not have this case, which was therefore not measured; may be NULL */
    abba_notes *notes;     /* they hold for every row of the case */
    size_t blocks;         /* whole confirmatory blocks of a measured run */
    double seconds;        /* that the runs of those blocks took */
    double launch_seconds; /* that one of those runs takes at least, where its values do not show that; else 0 */
    GByteArray *layouts;   /* of each of those blocks, counted from 1; NULL unless the design has sweeps */
    size_t voided;
    abba_stop stop;
    const char *advice; /* an option that may cut the noise */
} abba_case;

/* What all runs of one format have in common. */
typedef struct {
    const char *name;
    abba_case_design design;  /* that each case starts with */
    bool first_is_baseline;   /* in each case, whatever its name */
    bool is_table;            /* names are only column headings */
    const char *samples_hint; /* how to make the tool keep more values */
} abba_origin;

/* That of runs which abba measured. Only they have a protocol. */
extern const abba_origin abba_measured_origin;

typedef struct {
    const abba_origin *origin;
    bool finished;
    abba_protocol protocol;
    abba_facts *environment;
    GArray *timeline; /* see timeline.h; NULL unless the sides are a range of commits */
    GPtrArray *cases;
    abba_notes *notes;

    /* A run that failed may lack cases for that reason, and fails a gate even if it lacks none. */
    const char *failure;
    /* Signs of a failure that may also be harmless, each with a part that the names of the cases it would cost contain.
     * One counts only where another run has such a case, and not the same doubt. */
    abba_facts *doubts;

    size_t value_count, series_count;
    GHashTable *cases_by_name;
    GStringChunk *strings;
} abba_run;

/* Each is NULL-terminated. */
extern const char *const abba_stop_names[];
extern const char *const abba_direction_names[];

abba_run *abba_run_new(const abba_origin *origin);
void abba_run_free(abba_run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(abba_run, abba_run_free)

/* An array that frees its runs. */
GPtrArray *abba_runs_new(void);

/* A copy that lasts as long as the run. NULL stays NULL. */
const char *abba_run_keep(abba_run *run, const char *text);

abba_metric abba_run_keep_metric(abba_run *run, const abba_metric *metric);

/* Why the run may grow no further, or NULL. */
const char *abba_run_excess(const abba_run *run);

/* These three find what they are asked for, or add it. A metric in a unit that does not fit its sample fails the side,
 * and gives NULL. */
abba_case *abba_run_case(abba_run *run, const char *name);
abba_side *abba_case_side(abba_run *run, abba_case *the_case, const char *name);
abba_sample *abba_side_sample(abba_run *run, abba_side *side, const abba_metric *metric, abba_standing standing);

/* These add one even where the name is taken, by numbering it. */
abba_case *abba_run_new_case(abba_run *run, const char *name);
abba_side *abba_case_new_side(abba_run *run, abba_case *the_case, const char *name);

abba_side *abba_case_find_side(abba_case *the_case, const char *name);
abba_sample *abba_side_find_sample(const abba_side *side, const char *metric_name);

/* Each ignores a NULL sample. A sample takes all its values through the same one of these. */
void abba_sample_add(abba_run *run, abba_sample *sample, double value);
void abba_sample_add_grouped(abba_run *run, abba_sample *sample, double value, guint64 group);
void abba_sample_set_summary(abba_run *run, abba_sample *sample, double value);

/* `group` may be NULL. False if the sample already has a value for this block. */
bool abba_sample_add_paired(abba_run *run, abba_sample *sample, double value, guint64 block, const guint64 *group);

/* A block's or group's name as a number. Whole numbers keep their order, also as pandas may write them: "3.0". */
guint64 abba_id_of(const char *text);

/* Sets or replaces a fact; a NULL value is ignored. False if the list is full (ABBA_MAX_FACTS), and left as it was. */
bool abba_facts_set(abba_run *run, abba_facts **facts, const char *name, const char *value);
const char *abba_facts_get(const abba_facts *facts, const char *name);

/* Such as "n=1, mode=fast". */
char *abba_facts_text(const abba_facts *facts);

static inline size_t abba_facts_count(const abba_facts *facts) {
    return facts ? facts->len : 0;
}

static inline const abba_fact *abba_facts_at(const abba_facts *facts, size_t index) {
    return &g_array_index(facts, abba_fact, index);
}

static inline bool abba_run_is_measured(const abba_run *run) {
    return run->origin == &abba_measured_origin;
}

/* The name that a side keeps from case to case. */
static inline const char *abba_side_series(const abba_side *side) {
    return side->series ? side->series : side->name;
}

static inline abba_run *abba_run_at(const GPtrArray *runs, size_t index) {
    return runs->pdata[index];
}

static inline abba_case *abba_case_at(const abba_run *run, size_t index) {
    return run->cases->pdata[index];
}

static inline abba_side *abba_side_at(const abba_case *the_case, size_t index) {
    return the_case->sides->pdata[index];
}

static inline abba_sample *abba_sample_at(const abba_side *side, size_t index) {
    return side->samples->pdata[index];
}

static inline const double *abba_sample_values(const abba_sample *sample) {
    return (const double *)(void *)sample->values->data;
}

#endif
