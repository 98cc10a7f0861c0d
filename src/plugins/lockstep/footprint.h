/* How much memory the process touches while its stopwatch runs. Two processes whose data fill a good part of a cache
 * would take it from each other, and a change in their use of it would show at the wrong size. */
#ifndef ABBA_LOCKSTEP_FOOTPRINT_H
#define ABBA_LOCKSTEP_FOOTPRINT_H

#include <stdbool.h>

void footprint_begin(void);
void footprint_end(void);

/* False also if it could not be measured. */
bool footprint_is_small(void);

#endif
