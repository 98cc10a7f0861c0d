/* Whether this process does nothing but compute. A wait would go on while the other process has its turn, and so seem
 * shorter. Threads and children would not be paused. Files and sockets might be the other process's too. */
#ifndef ABBA_LOCKSTEP_CONDUCT_H
#define ABBA_LOCKSTEP_CONDUCT_H

#include <stdbool.h>

/* Call before the program's own code. Descriptors that are open by then are not held against it. */
void conduct_note_descriptors(void);

/* From here on the process must not read, write or wait. */
void conduct_start_watching(void);

/* How often the thread has waited so far. It may be called in a signal handler, as may the next. */
long conduct_count_waits(void);

/* Forgives the waits since that count. */
void conduct_excuse_waits(long earlier_count);

bool conduct_only_computes(void);

#endif
