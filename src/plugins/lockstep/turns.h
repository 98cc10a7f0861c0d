/* Taking turns with the other process, so that only one of the two runs at any moment. */
#ifndef ABBA_LOCKSTEP_TURNS_H
#define ABBA_LOCKSTEP_TURNS_H

#include <stdbool.h>

/* Takes the seat that the environment names, and waits for its first turn. False if there is none. */
bool turns_join(void);

bool turns_are_rehearsed(void);

/* Moves this process to the processor of the other, or chooses its own for both. False if it may not run there. */
bool turns_share_processor(void);

/* Lets the other run, and waits to be let run again. It may be called in a signal handler. */
void turns_pass(void);

/* Lets the other run to its end, and waits for that. */
void turns_finish(bool touched_much);

/* Lets both run as they like, and tells abba that their results do not count. */
void turns_spoil(void);
bool turns_are_spoiled(void);

#endif
