/* How a verdict is made. judge.c checks the values and asks two witnesses. The medians give an estimate and an
 * interval: judge_paired.c picks the narrower of a plain one (median_interval.h, or boundary.h under stopping) and one
 * by order (order_interval.h) or by balance (balance_interval.h), and judge_unpaired.c takes the Mann-Whitney interval.
 * The means (means.h) can then overrule the interval or hold a pass back. */
#ifndef ABBA_JUDGE_H
#define ABBA_JUDGE_H

#include <abba/stats.h>

/* Both need at least one value a side, all finite and not negative. They set the estimate and, if the values are
 * enough, the method and the interval. The unpaired one also fills in the comparison. */
abba_status abba_bound_paired(const abba_evidence *evidence, const abba_rule *rule, abba_finding *finding);
abba_status abba_bound_unpaired(const abba_two_samples *values, const abba_rule *rule, abba_finding *finding);

#endif
