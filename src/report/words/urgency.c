#include "report/words/urgency.h"

#include <math.h>

bool abba_row_only_differs(const abba_row *row) {
    abba_verdict verdict = row->judgement.verdict;
    return (verdict == ABBA_VERDICT_FASTER || verdict == ABBA_VERDICT_SLOWER) && !abba_row_can_regress(row);
}

abba_urgency abba_row_urgency(const abba_row *row) {
    abba_verdict verdict = row->judgement.verdict;
    if (abba_row_only_differs(row))
        return ABBA_URGENCY_GAIN;
    if (row->fired || verdict == ABBA_VERDICT_SLOWER)
        return ABBA_URGENCY_REGRESSION;
    if (verdict == ABBA_VERDICT_INVALID)
        return ABBA_URGENCY_INVALID;
    if (verdict == ABBA_VERDICT_UNSETTLED || row->tail.worse)
        return ABBA_URGENCY_DOUBT;
    return verdict == ABBA_VERDICT_FASTER ? ABBA_URGENCY_GAIN : ABBA_URGENCY_NONE;
}

static double size_of_change(const abba_row *row) {
    double change = abba_row_is_slower_by_slow_runs(row) ? row->tail.mean_change_pct : row->change_pct;
    return isnan(change) ? INFINITY : fabs(change);
}

static int by_urgency(const void *left, const void *right) {
    const abba_row *first = *(const abba_row *const *)left;
    const abba_row *second = *(const abba_row *const *)right;
    int order = (int)abba_row_urgency(first) - (int)abba_row_urgency(second);
    if (order || abba_row_urgency(first) == ABBA_URGENCY_NONE)
        return order;
    return (size_of_change(first) < size_of_change(second)) - (size_of_change(first) > size_of_change(second));
}

GPtrArray *abba_rows_by_urgency(const abba_analysis *analysis) {
    GPtrArray *rows = g_ptr_array_sized_new(analysis->rows->len);
    for (size_t i = 0; i < analysis->rows->len; i++)
        g_ptr_array_add(rows, abba_row_at(analysis, i));
    g_ptr_array_sort(rows, by_urgency);
    return rows;
}
