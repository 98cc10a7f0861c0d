/* Suppose a balance point, and bet a part of one's wealth on each change lying above it. The bet pays in proportion to
 * the cut-off distance. If the true point is no higher, the game is no better than fair, so by Ville's inequality the
 * wealth ever multiplies by 1/tail with a probability of at most tail. The lower end is the highest point that such
 * winnings refute, and the upper end is its mirror image. */
#include "balance_interval.h"

#include <math.h>

/* Half of the wealth plays with each stake. The first suits changes that scatter twice as far as the reach, and the
 * second those that scatter about as far. */
static const double STAKES[] = {0.3, 0.6};
enum { GAMBLERS = sizeof STAKES / sizeof *STAKES };

/* A wealth stays within the range of a double for this many bets. */
enum { BETS_BETWEEN_RESCALING = 256 };

/* Each search halves its range this often, which leaves a sixteen-millionth of it. */
enum { HALVINGS = 24 };

static double cut_off(double distance) {
    if (distance > 1)
        return 1;
    return distance < -1 ? -1 : distance;
}

/* `side` is 1 to bet on changes above the point, and -1 to bet on those below. */
static bool is_refuted(const abba_balance *balance, double point, double side, double tail) {
    double wealth[GAMBLERS] = {1, 1};
    int exponents[GAMBLERS] = {0, 0};
    double scale = side / balance->reach;
    for (size_t i = 0; i < balance->count; i++) {
        double payout = cut_off((balance->changes[i] - point) * scale);
        for (size_t gambler = 0; gambler < GAMBLERS; gambler++) {
            wealth[gambler] *= 1 + STAKES[gambler] * payout;
            if ((i + 1) % BETS_BETWEEN_RESCALING == 0) {
                int exponent = 0;
                wealth[gambler] = frexp(wealth[gambler], &exponent);
                exponents[gambler] += exponent;
            }
        }
    }
    double total = 0;
    for (size_t gambler = 0; gambler < GAMBLERS; gambler++)
        total += ldexp(wealth[gambler], exponents[gambler]);
    return total * tail >= GAMBLERS;
}

bool abba_balance_has_enough(size_t count, double tail) {
    static const double always_winning[BETS_BETWEEN_RESCALING] = {0};
    abba_balance best = {always_winning, count < BETS_BETWEEN_RESCALING ? count : BETS_BETWEEN_RESCALING, 0, 1};
    return is_refuted(&best, -1, 1, tail);
}

/* The balance point of the values is never refuted, and it lies within the reach of their median. */
static double end_of_interval(const abba_balance *balance, double side, double tail, double furthest) {
    double refuted = balance->median - side * furthest;
    double standing = balance->median + side * balance->reach;
    if (!is_refuted(balance, refuted, side, tail))
        return -side * INFINITY;
    for (int step = 0; step < HALVINGS; step++) {
        double middle = (refuted + standing) / 2;
        if (is_refuted(balance, middle, side, tail))
            refuted = middle;
        else
            standing = middle;
    }
    return refuted;
}

abba_interval abba_balance_interval(const abba_balance *balance, double tail, double furthest) {
    return (abba_interval){end_of_interval(balance, 1, tail, furthest), end_of_interval(balance, -1, tail, furthest)};
}

double abba_balance_point(const abba_balance *balance) {
    double low = balance->median - balance->reach;
    double high = balance->median + balance->reach;
    for (int step = 0; step < HALVINGS; step++) {
        double middle = (low + high) / 2;
        double pull = 0;
        for (size_t i = 0; i < balance->count; i++)
            pull += cut_off((balance->changes[i] - middle) / balance->reach);
        if (pull == 0)
            return middle;
        if (pull > 0)
            low = middle;
        else
            high = middle;
    }
    return (low + high) / 2;
}
