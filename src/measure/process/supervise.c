#include "measure/process/supervise.h"

#include "measure/process/children.h"
#include "measure/process/clock.h"
#include "measure/process/memory.h"
#include "measure/process/streams.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

/* Processes that outlast a timed program get this long to end by themselves: a fifth of its time, within bounds. */
static const double GRACE_SHARE = 0.2, LEAST_GRACE_SECONDS = 0.005, MOST_GRACE_SECONDS = 0.25;

/* Leftovers that are watched get this long to start up, and as long again to show whether they are busy. */
static const double WATCH_SECONDS = 0.5, BUSY_SHARE = 0.05;

/* The pause between two looks at the memory: at least some seconds, a share of the time so far, and a multiple of
 * the processor time that the last look took. Its wall time would stretch the pause to seconds on a busy machine. */
static const struct {
    double seconds, share_of_elapsed, times_cost;
} MEMORY_PAUSES[] = {[ABBA_WATCH_MEMORY_NEVER] = {INFINITY, 0, 0},
                     [ABBA_WATCH_MEMORY_LIGHTLY] = {0.01, 0.05, 200},
                     [ABBA_WATCH_MEMORY_CLOSELY] = {0.0005, 0.002, 4}};

typedef struct {
    abba_supervisor *supervisor;
    const char *program;
    const abba_launch *launch;
    abba_outcome *outcome;
    abba_streams streams;
    abba_open_counter counters[ABBA_COUNTERS];
    pid_t pid;
    double elapsed; /* when the launcher last woke */
    /* The child writes these before its exec, in the memory that it still shares with the launcher. */
    volatile uint64_t started;
    const char *volatile failed_step;
    volatile int error;
} child_process;

static bool step_failed(child_process *child, const char *step) {
    child->error = errno;
    child->failed_step = step;
    return false;
}

static bool prepare(child_process *child) {
    const char *unopened = abba_streams_open(&child->streams, child->launch, child->supervisor->socket);
    if (unopened)
        return step_failed(child, unopened);
    for (int counter = 0; counter < ABBA_COUNTERS; counter++) {
        if (!abba_has_counter(child->launch->mode.counters, counter))
            continue;
        if (!abba_counter_open(counter, &child->counters[counter]))
            return step_failed(child, abba_counter_names[counter]);
    }
    return true;
}

static void restore_signals(void) {
    static const int changed_by_abba[] = {SIGINT, SIGTERM, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < G_N_ELEMENTS(changed_by_abba); i++)
        signal(changed_by_abba[i], SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static bool move_to(int cpu) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(cpu, &only);
    return sched_setaffinity(0, sizeof only, &only) == 0;
}

/* Left alone, runs take turns on the processors, and each finds the caches cold to a different degree. So they all
 * start from one. The child is freed before its exec, so that the program never sees fewer processors than it has. */
static bool pass_through(int cpu) {
    cpu_set_t allowed;
    bool has_moved =
        cpu >= 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_ISSET(cpu, &allowed) && move_to(cpu);
    return !has_moved || sched_setaffinity(0, sizeof allowed, &allowed) == 0;
}

/* This runs between vfork and exec, so it makes system calls and nothing else. The clock starts last. */
static void become_program(child_process *child) {
    const abba_launch *launch = child->launch;
    setpgid(0, child->supervisor->tree.group);
    if (!launch->mode.keep_children)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    abba_streams_attach(&child->streams);
    restore_signals();
    if (*launch->directory && chdir(launch->directory) != 0) {
        step_failed(child, launch->directory);
    } else if (launch->mode.pinned && !move_to(launch->mode.cpu)) {
        step_failed(child, "--pin");
    } else if (!launch->mode.pinned && !pass_through(child->supervisor->home_cpu)) {
        step_failed(child, "the set of processors");
    } else {
        child->started = abba_nanoseconds();
        execve(child->program, launch->arguments, launch->environment);
        step_failed(child, child->program);
    }
}

static G_GNUC_NO_INLINE bool start(child_process *child) {
    /* posix_spawn can neither pin the child nor read the clock just before its exec. */
    pid_t pid = vfork(); /* NOLINT(clang-analyzer-security.insecureAPI.vfork) */
    if (pid == 0) {
        become_program(child); /* NOLINT(clang-analyzer-unix.Vfork) */
        _exit(127);
    }
    child->pid = child->supervisor->tree.program = pid;
    return pid > 0 || step_failed(child, "a new process");
}

static double microseconds_of(struct timeval time) {
    return (double)time.tv_sec * 1e6 + (double)time.tv_usec;
}

static void add_usage(const struct rusage *usage, abba_outcome *outcome) {
    double user = microseconds_of(usage->ru_utime);
    double system = microseconds_of(usage->ru_stime);
    outcome->user += user / 1e6;
    outcome->system += system / 1e6;
    outcome->cpu += (user + system) / 1e6;
    outcome->peak_bytes = fmax(outcome->peak_bytes, (double)usage->ru_maxrss * 1024);
}

static double seconds_running(const child_process *child) {
    return (double)(abba_nanoseconds() - child->started) / 1e9;
}

typedef enum { WOKE_FOR_NOTHING, WOKE_FOR_CHILD, WOKE_FOR_CANCELLATION } wake_reason;

/* Sleeps until something happens, or at most until the run is `deadline` seconds old. It drains the pipes. */
static wake_reason sleep_until(child_process *child, double deadline) {
    enum { CHILD_SIGNALS, OUTPUT = STDOUT_FILENO, ERRORS = STDERR_FILENO, CANCELLATION, WATCHED };
    struct pollfd watched[WATCHED] = {[CHILD_SIGNALS] = {child->supervisor->child_signals, POLLIN, 0},
                                      [OUTPUT] = {child->streams.drains[OUTPUT], POLLIN, 0},
                                      [ERRORS] = {child->streams.drains[ERRORS], POLLIN, 0},
                                      [CANCELLATION] = {child->supervisor->socket, POLLIN, 0}};
    double seconds = isinf(deadline) ? 0 : fmax(deadline - seconds_running(child), 0);
    struct timespec pause = {.tv_sec = (time_t)seconds, .tv_nsec = (long)(1e9 * (seconds - floor(seconds)))};
    ppoll(watched, WATCHED, isinf(deadline) ? NULL : &pause, NULL);
    child->elapsed = seconds_running(child);
    for (int stream = OUTPUT; stream <= ERRORS; stream++)
        if (watched[stream].revents)
            abba_streams_drain(&child->streams, stream, child->outcome);
    struct signalfd_siginfo info;
    if (watched[CHILD_SIGNALS].revents && read(child->supervisor->child_signals, &info, sizeof info) > 0)
        return WOKE_FOR_CHILD;
    return watched[CANCELLATION].revents ? WOKE_FOR_CANCELLATION : WOKE_FOR_NOTHING;
}

/* True if the child has exited, or has stopped because it wants the terminal. */
static bool has_ended(const child_process *child) {
    abba_outcome *outcome = child->outcome;
    struct rusage usage;
    int status = 0;
    if (wait4(child->pid, &status, WNOHANG | WUNTRACED, &usage) != child->pid)
        return false;
    if (WIFSTOPPED(status)) {
        outcome->ending = ABBA_ENDED_WANTING_TERMINAL;
        return WSTOPSIG(status) == SIGTTIN || WSTOPSIG(status) == SIGTTOU;
    }
    outcome->ending = WIFEXITED(status) ? ABBA_ENDED_EXIT : ABBA_ENDED_SIGNAL;
    outcome->code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    outcome->wall = child->elapsed;
    add_usage(&usage, outcome);
    return true;
}

/* Returns when the next look is due. */
static double look_at_memory(const child_process *child) {
    abba_process_tree *tree = &child->supervisor->tree;
    abba_memory_watch watch = child->launch->mode.memory_watch;
    double *peak = &child->outcome->peak_bytes;
    uint64_t used_before = abba_nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
    abba_tree_find_roots(tree);
    *peak = fmax(*peak, abba_resident_bytes(tree->roots, *peak));
    double cost = (double)(abba_nanoseconds_on(CLOCK_THREAD_CPUTIME_ID) - used_before) / 1e9;
    double now = seconds_running(child);
    double pause = fmax(MEMORY_PAUSES[watch].seconds, MEMORY_PAUSES[watch].share_of_elapsed * now);
    return now + fmax(pause, MEMORY_PAUSES[watch].times_cost * cost);
}

/* Sets the outcome's ending. The child's exit ends the wait, whoever still holds its pipes. */
static void await_child(child_process *child) {
    const abba_launch_mode *mode = &child->launch->mode;
    double timeout = mode->timeout > 0 ? mode->timeout : INFINITY;
    double next_look = MEMORY_PAUSES[mode->memory_watch].seconds;
    while (child->elapsed < timeout) {
        wake_reason reason = sleep_until(child, fmin(timeout, next_look));
        if (reason == WOKE_FOR_CHILD && has_ended(child))
            return;
        if (reason == WOKE_FOR_CANCELLATION) {
            child->outcome->ending = ABBA_ENDED_CANCELLED;
            return;
        }
        if (child->elapsed >= next_look)
            next_look = look_at_memory(child);
    }
    child->outcome->ending = ABBA_ENDED_TIMEOUT;
    child->outcome->wall = timeout;
}

/* Reaps the launcher's children that have ended, and counts the work of those that were the run's. Returns whether
 * any child is left, which in nearly every run is settled by one system call. */
static bool reap_orphans(const child_process *child) {
    abba_supervisor *supervisor = child->supervisor;
    struct rusage usage;
    pid_t reaped = 0;
    while ((reaped = abba_tree_reap(&supervisor->tree, &usage)) > 0)
        add_usage(&usage, child->outcome);
    supervisor->has_children = reaped == 0;
    return supervisor->has_children;
}

static bool run_has_processes(const child_process *child) {
    return reap_orphans(child) && abba_tree_find_roots(&child->supervisor->tree);
}

/* False if some are still running at the deadline. */
static bool leftovers_end_by(child_process *child, double deadline) {
    while (run_has_processes(child))
        if (child->elapsed >= deadline || sleep_until(child, deadline) == WOKE_FOR_CANCELLATION)
            return false;
    return true;
}

static bool leftovers_are_a_job(child_process *child) {
    if (leftovers_end_by(child, child->elapsed + WATCH_SECONDS))
        return true;
    double used_before = abba_processor_seconds(child->supervisor->tree.roots);
    return leftovers_end_by(child, child->elapsed + WATCH_SECONDS) ||
           abba_processor_seconds(child->supervisor->tree.roots) - used_before > BUSY_SHARE * WATCH_SECONDS;
}

/* Processes that end just after their program, as helpers do, are timed as part of the run. */
static void await_leftovers(child_process *child) {
    abba_outcome *outcome = child->outcome;
    double grace = CLAMP(GRACE_SHARE * outcome->wall, LEAST_GRACE_SECONDS, MOST_GRACE_SECONDS);
    outcome->left_work = !leftovers_end_by(child, outcome->wall + grace);
    if (!outcome->left_work)
        outcome->wall = child->elapsed;
    else if (child->launch->mode.watches_leftovers)
        outcome->left_a_job = leftovers_are_a_job(child);
}

static void end_processes(child_process *child) {
    const abba_launch_mode *mode = &child->launch->mode;
    bool has_exited = child->outcome->ending == ABBA_ENDED_EXIT || child->outcome->ending == ABBA_ENDED_SIGNAL;
    if (!has_exited && kill(child->pid, SIGKILL) == 0)
        waitpid(child->pid, NULL, 0);
    if (!reap_orphans(child))
        return;
    if (has_exited && mode->is_timed)
        await_leftovers(child);
    /* What a measured program leaves running would compete with the next one. */
    if (!has_exited || !mode->keep_children)
        abba_tree_kill(&child->supervisor->tree);
}

static void finish(const child_process *child) {
    abba_outcome *outcome = child->outcome;
    abba_streams_close(&child->streams, outcome);
    for (int counter = 0; counter < ABBA_COUNTERS; counter++) {
        const abba_open_counter *open = &child->counters[counter];
        bool is_uncounted = open->count && !abba_counter_finish(open, &outcome->counts[counter]);
        if (is_uncounted && outcome->ending == ABBA_ENDED_EXIT)
            outcome->ending = ABBA_ENDED_UNCOUNTED;
    }
    if (child->failed_step) {
        outcome->ending = ABBA_ENDED_UNSTARTED;
        outcome->code = child->error;
        outcome->log_length = 0;
        abba_append_log(outcome, child->failed_step, strlen(child->failed_step));
    }
}

void abba_supervise(abba_supervisor *supervisor, const char *program, const abba_launch *launch,
                    abba_outcome *outcome) {
    child_process child = {.supervisor = supervisor, .program = program, .launch = launch, .outcome = outcome};
    supervisor->tree.group = launch->mode.is_timed ? supervisor->run_group : 0;
    abba_tree_begin(&supervisor->tree, supervisor->has_children);
    if (prepare(&child) && start(&child)) {
        await_child(&child);
        end_processes(&child);
    }
    finish(&child);
}
