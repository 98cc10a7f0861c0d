/* An interval for the balance point of percent changes: the place where their distances from it, each cut off at a
 * given reach, sum to nothing (Huber's location). It lies within that reach of the median, and is the median where the
 * changes are symmetric. For changes that scatter about as far as the reach, it settles sooner than counting does. */
#ifndef ABBA_BALANCE_INTERVAL_H
#define ABBA_BALANCE_INTERVAL_H

#include <abba/stats.h>

typedef struct {
    const double *changes; /* none is NaN */
    size_t count;
    double median, reach;
} abba_balance;

/* Whether any values of this number could give an interval. */
bool abba_balance_has_enough(size_t count, double tail);

/* Each end ever misses with a probability of at most `tail`, however often it is looked at. An end that lies further
 * than `furthest` from the median is given as infinite. */
abba_interval abba_balance_interval(const abba_balance *balance, double tail, double furthest);

double abba_balance_point(const abba_balance *balance);

#endif
