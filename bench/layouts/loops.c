/* bench_layouts.py makes its commits by putting unused functions where a comment says "gap". */
#include "loops.h"

#include <stdint.h>

#ifndef PLANTED
#define PLANTED 0
#endif

static int numbers[MOST_ITEMS], sorted[MOST_ITEMS], results[MOST_ITEMS], next[MOST_ITEMS];
static char text[MOST_ITEMS], letters[MOST_ITEMS];
static double reals[MOST_ITEMS];

/* gap */
void make_data(void) {
    uint32_t state = 1;
    for (int i = 0; i < MOST_ITEMS; i++) {
        state = state * 1664525 + 1013904223;
        numbers[i] = (int)(state >> 15);
        sorted[i] = 131 * i;
        next[i] = (i + 617) % MOST_ITEMS;
        text[i] = (char)(numbers[i] % 9 ? 'a' + numbers[i] % 26 : ' ');
        reals[i] = numbers[i] / 131072.0;
    }
}

/* gap */
static long sum(size_t count) {
    long total = 0;
    for (size_t i = 0; i < count; i++)
        total += numbers[i];
    return total;
}

/* gap */
static long find(size_t count) {
    size_t i = 0;
    while (i < count && numbers[i] != -1)
        i++;
    return (long)i;
}

/* gap */
static long words(size_t count) {
    long found = 0;
    int inside = 0;
    for (size_t i = 0; i < count; i++) {
        if (text[i] == ' ') {
            inside = 0;
        } else if (!inside) {
            inside = 1;
            found++;
        }
    }
    return found;
}

/* gap */
static long upper(size_t count) {
    for (size_t i = 0; i < count; i++)
        letters[i] = (char)(text[i] >= 'a' ? text[i] - 32 : text[i]);
    return letters[count / 2];
}

/* gap */
static long largest(size_t count) {
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        if (numbers[i] > numbers[best])
            best = i;
    return (long)best;
}

/* gap */
static long search(size_t count) {
    long total = 0;
    for (size_t i = 0; i < count / 10; i++) {
        size_t low = 0;
        size_t high = USUAL_ITEMS;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (sorted[middle] < numbers[i])
                low = middle + 1;
            else
                high = middle;
        }
        total += (long)low;
    }
    return total;
}

/* gap */
static long hash(size_t count) {
    uint32_t state = 2166136261U;
    for (size_t i = 0; i < count; i++)
        state = (state ^ (uint8_t)text[i]) * 16777619U;
    return state;
}

/* gap */
static long histogram(size_t count) {
    int counts[256] = {0};
    for (size_t i = 0; i < count; i++)
        counts[numbers[i] & 255]++;
    return counts[count & 255];
}

/* gap */
static long prefix_sums(size_t count) {
    int total = 0;
    for (size_t i = 0; i < count; i++) {
        total += numbers[i];
        results[i] = total;
    }
    return results[count / 2];
}

/* gap */
static long reverse(size_t count) {
    for (size_t i = 0; i < count; i++)
        results[i] = numbers[count - 1 - i];
    return results[count / 2];
}

/* gap */
static long dot(size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += reals[i] * reals[count - 1 - i];
    return (long)total;
}

/* gap */
static long filter(size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (numbers[i] % 8)
            results[kept++] = numbers[i];
    return (long)kept;
}

/* gap */
static long chase(size_t count) {
    int at = 0;
    for (size_t i = 0; i < count; i++)
        at = next[at];
    return at;
}

/* gap */
static long checksum(size_t count) {
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t i = 0; i < count; i++) {
        low = (low + (uint8_t)text[i]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

/* gap */
static long spaces(size_t count) {
    long found = 0;
    for (size_t i = 0; i < count; i++)
        found += text[i] == ' ';
    return found;
}

/* gap */
static long digits(size_t count) {
    long total = 0;
    for (size_t i = 0; i < count / 5; i++)
        for (int rest = numbers[i]; rest; rest /= 10)
            total += rest % 10;
    return total;
}

/* gap */
static long merge(size_t count) {
    size_t left = 0;
    size_t right = 0;
    for (size_t i = 0; i < count; i++)
        results[i] = sorted[left] <= 3 * sorted[right] ? sorted[left++] : 3 * sorted[right++];
    return (long)left;
}

/* gap */
static long runs(size_t count) {
    long found = 1;
    for (size_t i = 1; i < count; i++)
        found += text[i] != text[i - 1];
    return found;
}

/* gap */
static long smooth(size_t count) {
    for (size_t i = 1; i < count; i++)
        results[i] = (numbers[i - 1] + 2 * numbers[i] + numbers[i + 1]) / 4;
    return results[count / 2];
}

/* gap */
static long polynomial(size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += ((3 * reals[i] + 2) * reals[i] - 5) * reals[i] + 1;
    return (long)total;
}

const int EXTRA_RUNS_PCT = PLANTED ? 5 : 0;

#define LOOP(name)                                                                                                     \
    { #name, name }

const loop LOOPS[LOOP_COUNT] = {LOOP(sum),    LOOP(find),   LOOP(words),     LOOP(upper),       LOOP(largest),
                                LOOP(search), LOOP(hash),   LOOP(histogram), LOOP(prefix_sums), LOOP(reverse),
                                LOOP(dot),    LOOP(filter), LOOP(chase),     LOOP(checksum),    LOOP(spaces),
                                LOOP(digits), LOOP(merge),  LOOP(runs),      LOOP(smooth),      LOOP(polynomial)};
