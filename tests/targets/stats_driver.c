/* Answers requests of the form `NAME COUNT NUMBER...` with exact hexadecimal floats, a line each. It needs only
 * libc, so it can be cross-compiled. check_vectors.py writes the requests. */
#include <abba/stats.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 20000 };

static char word[64];

static const char *read_word(void) {
    return scanf("%63s", word) == 1 ? word : "";
}

static double read_number(void) {
    return strtod(read_word(), NULL);
}

static size_t read_array(double *x) {
    size_t n = (size_t)read_number();
    if (n > MOST)
        abort();
    for (size_t i = 0; i < n; i++)
        x[i] = read_number();
    return n;
}

static void print_numbers(abba_status status, const double *x, size_t n) {
    for (size_t i = 0; i < n && status == ABBA_OK; i++)
        printf("%a ", x[i]);
}

static void answer_judgement(bool paired, bool grounds, const double *b, size_t nb) {
    static double c[MOST];
    size_t nc = read_array(c);
    abba_rule rule = {.threshold_pct = read_number()};
    rule.confidence_pct = read_number();
    rule.could_stop_early = read_number() != 0;
    /* Unless it is 0, the candidate led one pair in this many. 1 stands for averages over both orders. */
    size_t period = (size_t)read_number();
    static bool candidate_first[MOST];
    for (size_t i = 0; i < nb && period; i++)
        candidate_first[i] = i % period == 0;
    abba_evidence evidence = {.values = {b, nb, c, nc},
                              .paired = paired,
                              .candidate_first = period > 1 ? candidate_first : NULL,
                              .are_averages = period == 1};
    abba_finding finding = {0};
    abba_status status = abba_judge(&evidence, &rule, &finding);
    const abba_judgement *judgement = &finding.judgement;
    const abba_comparison *comparison = &judgement->comparison;
    if (grounds) {
        printf("%s %d %d ", abba_verdict_text(judgement->verdict), judgement->method, finding.means);
        print_numbers(
            status,
            (double[]){finding.estimate_pct, finding.mean_change_pct, abba_unseen_share(nc, rule.confidence_pct)}, 3);
    }
    /* The reference vectors know the verdict of the interval alone. */
    bool has_interval = judgement->method != ABBA_METHOD_NONE;
    abba_verdict verdict = has_interval ? abba_interval_verdict(judgement->interval_pct, &rule) : judgement->verdict;
    printf("%s %s ", abba_decision_text(comparison->decision), abba_verdict_text(verdict));
    double numbers[] = {comparison->median_baseline, comparison->median_delta,    comparison->relative_delta_pct,
                        comparison->speedup,         judgement->interval_pct.low, judgement->interval_pct.high};
    print_numbers(status, numbers, has_interval ? 6 : 4);
}

static void answer_interval(const char *name, const double *x, size_t n) {
    abba_interval interval = {0, 0};
    double confidence = read_number();
    abba_status status;
    if (strcmp(name, "bootstrap") == 0) {
        uint64_t seed = strtoull(read_word(), NULL, 10);
        status = abba_bootstrap_interval(x, n, seed, (size_t)read_number(), confidence, &interval);
    } else {
        status =
            (strcmp(name, "exact") == 0 ? abba_bootstrap_exact : abba_median_interval)(x, n, confidence, &interval);
    }
    print_numbers(status, (double[]){interval.low, interval.high}, 2);
}

static void answer(const char *name, double *x, size_t n) {
    if (strcmp(name, "generator") == 0) {
        uint64_t state = strtoull(read_word(), NULL, 10);
        for (int i = 0; i < 4; i++)
            printf("%" PRIu64 " ", abba_random_next(&state));
    } else if (strcmp(name, "summary") == 0) {
        abba_summary s = {0};
        abba_status status = abba_summarize(x, n, &s);
        double fields[] = {(double)s.count, s.min, s.max, s.mean, s.std_dev, s.median, s.q1, s.q3, s.iqr, s.mad};
        print_numbers(status, fields, 10);
    } else if (strcmp(name, "quantile") == 0) {
        print_numbers(abba_quantile(x, n, read_number(), x), x, 1);
    } else if (strcmp(name, "outliers") == 0) {
        abba_status status = abba_filter_outliers(x, n, (abba_outlier_policy)read_number(), x, &n);
        print_numbers(status, x, n);
    } else if (strstr(name, "paired")) {
        answer_judgement(name[0] == 'p', strstr(name, "grounds"), x, n);
    } else {
        answer_interval(name, x, n);
    }
    putchar('\n');
}

int main(void) {
    static double x[MOST];
    char name[sizeof word];
    while (scanf("%63s", name) == 1)
        answer(name, x, read_array(x));
    return 0;
}
