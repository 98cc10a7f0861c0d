/* Statistics for comparing timings.
 *
 * Every function is pure: it reads its arrays, never changes them, keeps no state and may be called from any
 * thread. Results are the same to the last bit on every IEEE 754 target. Where values are ordered, -0 comes
 * before +0. An array may be NULL when its length is 0. Unless stated otherwise, `out` is written only when
 * the status is ABBA_OK, and any function that returns a status may return ABBA_ERROR_NO_MEMORY. */
#ifndef ABBA_STATS_H
#define ABBA_STATS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks what the shared libraries export. */
#define ABBA_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* Why a call gave no result. */
typedef enum {
    ABBA_OK = 0,
    ABBA_ERROR_UNEQUAL_LENGTHS, /* paired arrays differ in length */
    ABBA_ERROR_EMPTY,           /* no values */
    ABBA_ERROR_NO_RESAMPLES,    /* resamples is 0 */
    ABBA_ERROR_CONFIDENCE,      /* confidence is not inside (0, 100) */
    ABBA_ERROR_NON_FINITE,      /* a NaN or infinity; abba_find_non_finite says which */
    ABBA_ERROR_TOO_FEW,         /* too few values to reach the confidence */
    ABBA_ERROR_ARGUMENT,        /* a probability or policy outside its range */
    ABBA_ERROR_NO_MEMORY
} abba_status;

/* A short English description of `status`. The text is static. */
ABBA_API const char *abba_status_text(abba_status status);

/* The index of the first NaN or infinity in `x`, or `n` if there is none. */
ABBA_API size_t abba_find_non_finite(const double *x, size_t n);

/* ---- One sample ---- */

/* Location and spread. `std_dev` divides by n; `mad` is the unscaled median absolute deviation. */
typedef struct {
    size_t count;
    double min, max, mean, std_dev, median, q1, q3, iqr, mad;
} abba_summary;

/* A closed interval. */
typedef struct {
    double low, high;
} abba_interval;

/* Which values abba_filter_outliers keeps. */
typedef enum {
    ABBA_OUTLIERS_REPORT_ONLY, /* all of them */
    ABBA_OUTLIERS_TUKEY,       /* those within 1.5 IQR of the quartiles */
    ABBA_OUTLIERS_MAD          /* those within 3 MAD of the median */
} abba_outlier_policy;

/* The type-7 (linearly interpolated) quantile at `p` in [0, 1]; NaN if any value is NaN.
 * Errors: EMPTY, ARGUMENT. */
ABBA_API abba_status abba_quantile(const double *x, size_t n, double p, double *out);

/* Summarises `x` in linear time. No values give count 0 and zeros; a NaN makes every statistic NaN. */
ABBA_API abba_status abba_summarize(const double *x, size_t n, abba_summary *out);

/* The inclusive range that `policy` keeps, taken from the values that are not NaN. Errors: ARGUMENT. */
ABBA_API abba_status abba_outlier_fences(const double *x, size_t n, abba_outlier_policy policy, abba_interval *out);

/* Copies the values inside the fences, in order, to `out` (room for `n`) and their number to `kept`.
 * Only REPORT_ONLY keeps a NaN. Errors: ARGUMENT. */
ABBA_API abba_status abba_filter_outliers(const double *x, size_t n, abba_outlier_policy policy, double *out,
                                          size_t *kept);

/* ---- Intervals for the median ---- */

/* Advances the bootstrap's generator and returns the new state. Start `state` at the seed; 0 is allowed. */
ABBA_API uint64_t abba_random_next(uint64_t *state);

/* The seeded percentile bootstrap of the median. Time O(n * resamples), memory O(n + resamples).
 * Errors, in this order: EMPTY, NO_RESAMPLES, CONFIDENCE, NON_FINITE. */
ABBA_API abba_status abba_bootstrap_interval(const double *x, size_t n, uint64_t seed, size_t resamples,
                                             double confidence_pct, abba_interval *out);

/* The percentile interval of the exact bootstrap distribution: no seed, no Monte Carlo error, linear time.
 * Errors, in this order: EMPTY, CONFIDENCE, NON_FINITE. */
ABBA_API abba_status abba_bootstrap_exact(const double *x, size_t n, double confidence_pct, abba_interval *out);

/* The order-statistic interval: for independent values and an `n` fixed beforehand, it covers the median with
 * at least the given confidence. Infinities are allowed.
 * Errors, in this order: EMPTY, CONFIDENCE, NON_FINITE (a NaN), TOO_FEW. */
ABBA_API abba_status abba_median_interval(const double *x, size_t n, double confidence_pct, abba_interval *out);

/* The confidence sequence: like abba_median_interval, but the confidence holds for all `n` at once, so a
 * caller may look after every value and stop when it likes. Same errors. */
ABBA_API abba_status abba_median_sequence(const double *x, size_t n, double confidence_pct, abba_interval *out);

/* ---- The decision: what the point estimate says ---- */

/* Where the relative change r lies against the threshold t. */
typedef enum {
    ABBA_DECISION_UNKNOWN,    /* no data */
    ABBA_DECISION_FASTER,     /* r <= -t */
    ABBA_DECISION_SLOWER,     /* r >= t */
    ABBA_DECISION_EQUIVALENT, /* between them */
    ABBA_DECISION_INVALID     /* unequal lengths, a NaN result, or a NaN, infinite or negative threshold */
} abba_decision;

/* A baseline against a candidate. A delta is candidate minus baseline. */
typedef struct {
    size_t pairs;
    double median_baseline, median_delta;
    double relative_delta_pct; /* 100 * median_delta / median_baseline; 0 if median_baseline is 0 */
    double speedup;            /* median_baseline / (median_baseline + median_delta); 1 if median_delta is 0 */
    abba_decision decision;
    double q1_delta, q3_delta;
} abba_comparison;

/* The decision in lower case, such as "faster". The text is static. */
ABBA_API const char *abba_decision_text(abba_decision decision);

/* Writes c[i] - b[i] to `out` for as many pairs as the shorter array has, and returns that number. */
ABBA_API size_t abba_paired_deltas(const double *b, size_t nb, const double *c, size_t nc, double *out);

/* Compares baseline `b` with candidate `c`, where equal indices were measured together. Unequal lengths give
 * INVALID and no pairs give UNKNOWN, both with 0 pairs, zeros and a speedup of 1. */
ABBA_API abba_status abba_compare_paired(const double *b, size_t nb, const double *c, size_t nc, double threshold_pct,
                                         abba_comparison *out);

/* abba_compare_paired and the seeded bootstrap of the deltas in one call. Errors: UNEQUAL_LENGTHS, then those
 * of abba_bootstrap_interval (NON_FINITE also where a delta overflows). */
ABBA_API abba_status abba_compare_with_bootstrap(const double *b, size_t nb, const double *c, size_t nc,
                                                 double threshold_pct, uint64_t seed, size_t resamples,
                                                 double confidence_pct, abba_comparison *comparison,
                                                 abba_interval *interval);

/* ---- The verdict: what the data settle ---- */

/* The decision's region in which the whole interval lies, unless the means object. */
typedef enum {
    ABBA_VERDICT_UNSETTLED, /* the interval spans regions or is missing, or the means leave doubt */
    ABBA_VERDICT_FASTER,
    ABBA_VERDICT_SLOWER,
    ABBA_VERDICT_EQUIVALENT,
    ABBA_VERDICT_INVALID /* the decision is invalid, or a value is negative or not finite */
} abba_verdict;

/* Where an interval came from. */
typedef enum {
    ABBA_METHOD_NONE, /* there is no interval */
    ABBA_METHOD_ORDER_STATISTICS,
    ABBA_METHOD_ORDER_STATISTICS_BY_ORDER, /* the pairs were split by which side ran first */
    ABBA_METHOD_SEQUENCE,
    ABBA_METHOD_SEQUENCE_BY_ORDER,
    ABBA_METHOD_MANN_WHITNEY,
    ABBA_METHOD_EXACT,   /* the values were declared free of noise; no function here returns it */
    ABBA_METHOD_BALANCE, /* for averages: the interval is about the point where their changes balance */
    /* The names of version 0.1. */
    ABBA_METHOD_ORDER_STATISTICS_OF_CYCLES = ABBA_METHOD_ORDER_STATISTICS_BY_ORDER,
    ABBA_METHOD_SEQUENCE_OF_CYCLES = ABBA_METHOD_SEQUENCE_BY_ORDER
} abba_method;

/* The question, and how the data were gathered. `{.threshold_pct = 2, .confidence_pct = 95}` is complete. */
typedef struct {
    double threshold_pct, confidence_pct;
    bool higher_is_better; /* swaps faster and slower, and inverts the speedup */
    bool could_stop_early; /* paired only: the number of pairs was not fixed beforehand */
    size_t cycle_length;   /* has no effect: give the order of each pair in abba_evidence */
} abba_rule;

/* A comparison with its interval and verdict. Percentages are changes in the value, whichever way is better. */
typedef struct {
    abba_comparison comparison;
    abba_verdict verdict;
    abba_method method;
    abba_interval interval_pct; /* NaN without a method; infinite where a baseline of 0 grew */
} abba_judgement;

/* The verdict in lower case, such as "unsettled". The text is static. */
ABBA_API const char *abba_verdict_text(abba_verdict verdict);

/* The method's name in lower case, such as "confidence sequence". The text is static. */
ABBA_API const char *abba_method_text(abba_method method);

/* 100 * (c - b) / b, where 0 to 0 is 0 and 0 to more is infinite. */
ABBA_API double abba_percent_change(double b, double c);

/* The verdict that `interval_pct` alone gives under `rule`. */
ABBA_API abba_verdict abba_interval_verdict(abba_interval interval_pct, const abba_rule *rule);

/* Judges paired values by an interval for the median of their percent changes, and by their means.
 * Errors: CONFIDENCE. */
ABBA_API abba_status abba_judge_paired(const double *b, size_t nb, const double *c, size_t nc, const abba_rule *rule,
                                       abba_judgement *out);

/* Judges independent samples by the percent change of every candidate value against every baseline value, and by
 * their means, in O(nb + nc) memory. `pairs` is 0 and the deltas are NaN. Errors: CONFIDENCE. */
ABBA_API abba_status abba_judge_unpaired(const double *b, size_t nb, const double *c, size_t nc, const abba_rule *rule,
                                         abba_judgement *out);

/* The fewest pairs that can give an interval under `rule`; 0 if its confidence is out of range. */
ABBA_API size_t abba_pairs_needed(const abba_rule *rule);

/* The fewest values a side with which independent samples can give an interval; 0 as above. */
ABBA_API size_t abba_samples_needed(const abba_rule *rule);

/* ---- The verdict with its grounds ---- */

/* A baseline's values and a candidate's. */
typedef struct {
    const double *baseline;
    size_t baseline_count;
    const double *candidate;
    size_t candidate_count;
} abba_two_samples;

/* What was measured, and how. All but `values` may be left as zeros. */
typedef struct {
    abba_two_samples values; /* independent of each other: where runs come in groups, each group's median */
    abba_two_samples means;  /* where runs come in groups, each group's mean, so that no slow run is lost */
    bool paired;
    const bool *candidate_first; /* for each pair; it lets an effect of the order cancel */
    /* With could_stop_early: spend most of the error on the first look, which then comes at 6 pairs and not 8 (at
     * 95 %). Later intervals are wider. Choose before seeing the values. */
    bool look_early;
    /* Each paired value is a mean over runs in both orders. The interval by balance then replaces the one by order. */
    bool are_averages;
} abba_evidence;

/* What the means show, from the best news to the worst. */
typedef enum {
    ABBA_MEANS_NOT_WORSE,      /* beyond chance, not worse by the threshold */
    ABBA_MEANS_NOT_MUCH_WORSE, /* beyond chance, not worse by the threshold and ABBA_MEANS_MARGIN_PCT together */
    ABBA_MEANS_UNCERTAIN,      /* not worse by the threshold, but that may be chance */
    ABBA_MEANS_LEAN_WORSE,     /* worse by the threshold, but that may be chance */
    ABBA_MEANS_WORSE           /* beyond chance, worse by the threshold */
} abba_means;

enum { ABBA_MEANS_MARGIN_PCT = 8 };

/* A judgement and what it rests on. Without a decision the numbers are NaN and the means UNCERTAIN. */
typedef struct {
    abba_judgement judgement;
    double estimate_pct; /* of what the interval bounds: the median change, unless the method names another */
    double mean_change_pct;
    abba_means means;
} abba_finding;

/* The whole of abba_judge_paired and abba_judge_unpaired. Errors: CONFIDENCE. */
ABBA_API abba_status abba_judge(const abba_evidence *evidence, const abba_rule *rule, abba_finding *out);

/* The verdict, given what an interval alone says. WORSE means make it slower; to stand, faster needs NOT_WORSE and
 * equivalent at least NOT_MUCH_WORSE. */
ABBA_API abba_verdict abba_weigh_means(abba_verdict of_interval, abba_means means);

/* After `runs` independent runs, the largest share of runs that could be slower than all of them, at the given
 * confidence. It is 1 for no runs, and NaN if the confidence is out of range. */
ABBA_API double abba_unseen_share(size_t runs, double confidence_pct);

/* ---- What the median hides ---- */

/* How the means compare, given how the medians did. */
typedef struct {
    double mean_change_pct;
    bool worse;     /* beyond chance, the means put the candidate in a worse region than the medians do */
    bool better;    /* the same for a better region */
    bool suspected; /* the means lie in a worse region, but that may still be chance */
} abba_tail;

/* Looks for a tail in the values that gave `judgement` under `rule`. Without a decision, nothing is found. */
ABBA_API abba_tail abba_find_tail(const double *b, size_t nb, const double *c, size_t nc, const abba_rule *rule,
                                  const abba_judgement *judgement);

#ifdef __cplusplus
}
#endif

#endif
