/* A shortcut for block lines, which are nearly all of a stream and take json-c ten times as long. */
#ifndef ABBA_STREAM_SHORTCUT_H
#define ABBA_STREAM_SHORTCUT_H

#include "record/block.h"

/* These take a line only if it is laid out exactly as abba writes it. On anything else they return NULL or false,
 * and the JSON parser decides. */

/* Reads as far as the layout, and returns the rest. */
const char *abba_shortcut_head(const char *line, size_t *case_number, abba_block *block);

/* Reads `block->count` variants and observations, and the end of the line. */
bool abba_shortcut_observations(const char *rest, const char *end, const abba_metrics *metrics, abba_block *block);

#endif
