/* Makes two programs of Google Benchmark take brief turns on one processor, so that both meet the same noise. abba
 * preloads it into each.
 *
 * The framework reads the thread's processor clock wherever it starts or stops its stopwatch. While the stopwatch runs,
 * a timer interrupts the program and gives the other its turn. The program's clocks stand still meanwhile. */
#include "conduct.h"
#include "footprint.h"
#include "turns.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <time.h>

enum {
    /* Turns of twice this length cancelled far less noise. Those of half cost more, and cancelled no more. */
    TURN_NANOSECONDS = 250000,
    /* A benchmark that pauses its stopwatch in each iteration would spend its time in this library. */
    MOST_STOPWATCH_READINGS = 100,
    NANOSECONDS_IN_SECOND = 1000000000
};

static int (*true_clock_gettime)(clockid_t, struct timespec *);

static bool has_seat;
static timer_t timer;
static _Atomic bool stopwatch_runs;
static _Atomic int stopwatch_readings;
static _Atomic int64_t paused_nanoseconds;

static int64_t true_nanoseconds(clockid_t clock) {
    struct timespec time = {0};
    true_clock_gettime(clock, &time);
    return (int64_t)time.tv_sec * NANOSECONDS_IN_SECOND + time.tv_nsec;
}

static void set_timer(void) {
    bool ends_turn = stopwatch_runs && !turns_are_rehearsed() && !turns_are_spoiled();
    struct itimerspec setting = {.it_value.tv_nsec = ends_turn ? TURN_NANOSECONDS : 0};
    timer_settime(timer, 0, &setting, NULL);
}

static void end_turn(int signal_number) {
    (void)signal_number;
    if (!stopwatch_runs)
        return;
    int program_errno = errno;
    int64_t start = true_nanoseconds(CLOCK_MONOTONIC);
    long waits = conduct_count_waits();
    turns_pass();
    conduct_excuse_waits(waits);
    set_timer();
    paused_nanoseconds += true_nanoseconds(CLOCK_MONOTONIC) - start;
    errno = program_errno;
}

static bool make_timer(void) {
    struct sigaction action = {.sa_handler = end_turn, .sa_flags = SA_RESTART};
    struct sigaction programs_own;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGRTMAX};
    return sigaction(SIGRTMAX, NULL, &programs_own) == 0 && programs_own.sa_handler == SIG_DFL &&
           sigaction(SIGRTMAX, &action, NULL) == 0 && timer_create(CLOCK_MONOTONIC, &event, &timer) == 0;
}

/* The other process gets a turn to come as far, so that the two start measuring together. */
static bool meet_other_process(void) {
    conduct_start_watching();
    if (!conduct_only_computes() || !turns_share_processor() || !make_timer())
        return false;
    turns_pass();
    conduct_start_watching();
    return true;
}

static void measure_footprint(bool starts) {
    if (starts)
        footprint_begin();
    else
        footprint_end();
    conduct_start_watching();
}

/* Once the turns are spoiled, no further timer is set. */
static void toggle_stopwatch(void) {
    int64_t start = true_nanoseconds(CLOCK_MONOTONIC);
    stopwatch_runs = false;
    int readings = ++stopwatch_readings;
    bool may_go_on =
        readings == 1 ? meet_other_process() : readings <= MOST_STOPWATCH_READINGS && conduct_only_computes();
    if (!may_go_on) {
        turns_spoil();
        return;
    }
    bool starts = readings % 2 == 1;
    if (turns_are_rehearsed())
        measure_footprint(starts);
    paused_nanoseconds += true_nanoseconds(CLOCK_MONOTONIC) - start;
    stopwatch_runs = starts;
    set_timer();
}

static int read_paused_clock(clockid_t clock, struct timespec *time) {
    int64_t paused = 0;
    int64_t now = 0;
    /* The turn may end between the two readings. */
    do {
        paused = paused_nanoseconds;
        now = true_nanoseconds(clock) - paused;
    } while (paused != paused_nanoseconds);
    *time = (struct timespec){.tv_sec = now / NANOSECONDS_IN_SECOND, .tv_nsec = now % NANOSECONDS_IN_SECOND};
    return 0;
}

/* The library's own work lies outside the processor time that the framework measures. */
static int read_stopwatch(struct timespec *time) {
    int program_errno = errno;
    bool starts = !stopwatch_runs;
    if (starts)
        toggle_stopwatch();
    int result = true_clock_gettime(CLOCK_THREAD_CPUTIME_ID, time);
    if (!starts)
        toggle_stopwatch();
    errno = program_errno;
    return result;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
__attribute__((visibility("default"))) int clock_gettime(clockid_t clock, struct timespec *time) {
    if (!true_clock_gettime)
        *(void **)&true_clock_gettime = dlsym(RTLD_NEXT, "clock_gettime");
    if (clock == CLOCK_THREAD_CPUTIME_ID && has_seat && !turns_are_spoiled())
        return read_stopwatch(time);
    bool is_wall_clock = clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_RAW || clock == CLOCK_REALTIME;
    return is_wall_clock ? read_paused_clock(clock, time) : true_clock_gettime(clock, time);
}

__attribute__((constructor)) static void begin(void) {
    has_seat = turns_join();
    conduct_note_descriptors();
}

/* A script that wraps the program loads this library too, but never starts a stopwatch. */
__attribute__((destructor)) static void end(void) {
    if (stopwatch_runs)
        turns_spoil();
    else if (stopwatch_readings)
        turns_finish(!footprint_is_small());
}
