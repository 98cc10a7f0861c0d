#include "turns.h"

#include "board.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* A process that keeps its turn for this long has probably died. */
static const struct timespec PATIENCE = {.tv_sec = 2};

static abba_lockstep_board *board;
static uint32_t own_seat, other_seat;

static void give_turn(uint32_t seat) {
    board->turn = seat;
    syscall(SYS_futex, &board->turn, FUTEX_WAKE, INT32_MAX, NULL, NULL, 0);
}

void turns_spoil(void) {
    board->is_spoiled = true;
    give_turn(ABBA_SEATS);
}

bool turns_are_spoiled(void) {
    return board->is_spoiled;
}

bool turns_are_rehearsed(void) {
    return board->is_rehearsal;
}

static void wait_for_turn(void) {
    while (board->turn == other_seat && !board->is_spoiled)
        if (syscall(SYS_futex, &board->turn, FUTEX_WAIT, other_seat, &PATIENCE, NULL, 0) != 0 && errno == ETIMEDOUT)
            turns_spoil();
}

bool turns_join(void) {
    const char *path = getenv(ABBA_BOARD_VARIABLE);
    const char *seat = getenv(ABBA_SEAT_VARIABLE);
    int file = path && seat ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    board = mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (board == MAP_FAILED)
        return false;
    own_seat = *seat == '1';
    other_seat = 1 - own_seat;
    wait_for_turn();
    return true;
}

bool turns_share_processor(void) {
    if (board->cpu < 0)
        board->cpu = sched_getcpu();
    int cpu = board->cpu;
    cpu_set_t cpus;
    if (cpu < 0 || sched_getaffinity(0, sizeof cpus, &cpus) != 0 || !CPU_ISSET(cpu, &cpus))
        return false;
    CPU_ZERO(&cpus);
    CPU_SET(cpu, &cpus);
    return sched_setaffinity(0, sizeof cpus, &cpus) == 0;
}

static bool other_is_at_work(void) {
    return !board->is_rehearsal && !board->has_finished[other_seat];
}

void turns_pass(void) {
    if (!other_is_at_work())
        return;
    give_turn(other_seat);
    wait_for_turn();
}

/* Tearing a process down takes the kernel a while, which must not fall into the other's timing. */
void turns_finish(bool touched_much) {
    board->touched_much = touched_much;
    bool must_wait = other_is_at_work();
    board->has_finished[own_seat] = true;
    give_turn(other_seat);
    if (must_wait)
        wait_for_turn();
}
