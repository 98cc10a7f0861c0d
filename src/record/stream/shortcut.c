#include "record/stream/shortcut.h"

#include "base/number.h"

#include <math.h>

/* Each step passes NULL along. */
static const char *skip(const char *at, const char *text) {
    for (; at && *text; at++, text++)
        if (*at != *text || *text == '\\')
            return NULL;
    return at;
}

static const char *take_amount(const char *at, double *value) {
    bool is_json = at && g_ascii_isdigit(at[0]) && (at[0] != '0' || at[1] == '.' || !g_ascii_isalnum(at[1]));
    at = is_json ? abba_read_leading_number(at, value) : NULL;
    return at && isfinite(*value) ? at : NULL;
}

static const char *take_count(const char *at, size_t *count) {
    double value = 0;
    at = take_amount(at, &value);
    *count = at && value <= G_MAXINT ? (size_t)value : 0;
    return (double)*count == value ? at : NULL;
}

static const char *take_optional_count(const char *at, const char *key, size_t *count) {
    const char *value = skip(at, key);
    *count = 0;
    return value ? take_count(value, count) : at;
}

static const char *take_variants(const char *at, const abba_block *block) {
    const char *list = skip(at, ",\"variants\":");
    const char *item = list;
    for (size_t i = 0; i < block->count; i++) {
        block->observations[i].variant = 0;
        if (item)
            item = take_count(skip(item, i ? "," : "["), &block->observations[i].variant);
    }
    return list ? skip(item, "]") : at;
}

const char *abba_shortcut_head(const char *line, size_t *case_number, abba_block *block) {
    const char *at = take_count(skip(line, "{\"type\":\"block\",\"case\":"), case_number);
    at = take_count(skip(at, ",\"phase\":\"confirmatory\",\"block\":"), &block->number);
    block->phase = ABBA_PHASE_CONFIRMATORY;
    at = take_optional_count(at, ",\"dataset\":", &block->dataset);
    return take_optional_count(at, ",\"layout\":", &block->layout);
}

bool abba_shortcut_observations(const char *rest, const char *end, const abba_metrics *metrics, abba_block *block) {
    const char *at = skip(take_variants(rest, block), ",\"observations\":[");
    for (size_t i = 0; i < block->count && at; i++) {
        abba_observation *observation = &block->observations[i];
        at = take_count(skip(at, i ? ",{\"side\":" : "{\"side\":"), &observation->side);
        at = take_optional_count(at, ",\"iterations\":", &observation->iterations);
        for (size_t m = 0; m < metrics->count; m++)
            at = take_amount(skip(skip(skip(at, ",\""), metrics->at[m].name), "\":"), &observation->values[m]);
        at = skip(at, "}");
    }
    return skip(at, "]}") == end;
}
