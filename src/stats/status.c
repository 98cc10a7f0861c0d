/* Explaining results: the words for each enumeration, and the value behind an error. */
#include <abba/stats.h>
#include <math.h>

#define WORD(words, value) ((size_t)(value) < sizeof(words) / sizeof *(words) ? (words)[value] : "out of range")

const char *abba_status_text(abba_status status) {
    static const char *const words[] = {
        [ABBA_OK] = "no error",
        [ABBA_ERROR_UNEQUAL_LENGTHS] = "the paired samples differ in length",
        [ABBA_ERROR_EMPTY] = "there are no values",
        [ABBA_ERROR_NO_RESAMPLES] = "the number of resamples is 0",
        [ABBA_ERROR_CONFIDENCE] = "the confidence is not between 0 and 100",
        [ABBA_ERROR_NON_FINITE] = "a value is NaN or infinite",
        [ABBA_ERROR_TOO_FEW] = "there are too few values to reach the confidence",
        [ABBA_ERROR_ARGUMENT] = "an argument is outside its range",
        [ABBA_ERROR_NO_MEMORY] = "out of memory",
    };
    return WORD(words, status);
}

const char *abba_decision_text(abba_decision decision) {
    static const char *const words[] = {"unknown", "faster", "slower", "equivalent", "invalid"};
    return WORD(words, decision);
}

const char *abba_verdict_text(abba_verdict verdict) {
    static const char *const words[] = {"unsettled", "faster", "slower", "equivalent", "invalid"};
    return WORD(words, verdict);
}

const char *abba_method_text(abba_method method) {
    static const char *const words[] = {
        [ABBA_METHOD_NONE] = "none",
        [ABBA_METHOD_ORDER_STATISTICS] = "order statistics",
        [ABBA_METHOD_ORDER_STATISTICS_BY_ORDER] = "order statistics by order",
        [ABBA_METHOD_SEQUENCE] = "confidence sequence",
        [ABBA_METHOD_SEQUENCE_BY_ORDER] = "confidence sequence by order",
        [ABBA_METHOD_MANN_WHITNEY] = "mann-whitney",
        [ABBA_METHOD_EXACT] = "exact values",
        [ABBA_METHOD_BALANCE] = "confidence sequence by balance",
    };
    return WORD(words, method);
}

size_t abba_find_non_finite(const double *x, size_t n) {
    size_t i = 0;
    while (i < n && isfinite(x[i]))
        i++;
    return i;
}
