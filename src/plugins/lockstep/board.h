/* What abba and the two processes of a launch in lockstep share. It lies in a file, which those two map. */
#ifndef ABBA_LOCKSTEP_BOARD_H
#define ABBA_LOCKSTEP_BOARD_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* The variables that tell a process the file's path, and which of the two seats it has. */
#define ABBA_BOARD_VARIABLE "ABBA_LOCKSTEP_BOARD"
#define ABBA_SEAT_VARIABLE "ABBA_LOCKSTEP_SEAT"

enum { ABBA_SEATS = 2 };

typedef struct {
    bool is_rehearsal;     /* seat 0 runs alone and is never interrupted, to show how it behaves */
    _Atomic uint32_t turn; /* the seat that may run */
    _Atomic int cpu;       /* that both run on; negative until the first has chosen it */
    _Atomic bool has_finished[ABBA_SEATS];
    _Atomic bool is_spoiled; /* no one waits any longer, and the results do not count */
    bool touched_much;       /* memory, in a rehearsal */
} abba_lockstep_board;

#endif
