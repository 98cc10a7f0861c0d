/* A suite that reads its clocks and writes its results as Google Benchmark does, but reports planted times.
 *
 * Its first argument is the side: the time of `new` is noisy except in lockstep. The second names a habit. */
#include <fcntl.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { LATE_BLOCK = 44, ROUNDS = 2 };

static const char *habit;
static volatile char much_data[1 << 20];

static bool has_habit(const char *name) {
    return strcmp(habit, name) == 0;
}

static int64_t nanoseconds_of(struct timespec time) {
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static int64_t read_clock(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return nanoseconds_of(time);
}

/* No preloaded library has a say in this one. */
static int64_t read_true_clock(void) {
    struct timespec time = {0};
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &time);
    return nanoseconds_of(time);
}

static void *wait_forever(void *unused) {
    pause();
    return unused;
}

static void set_up(void) {
    pthread_t thread;
    if (has_habit("has-thread"))
        pthread_create(&thread, NULL, wait_forever, NULL);
    if (has_habit("has-child") && fork() == 0)
        _exit(0);
    if (has_habit("holds-file"))
        open("/dev/null", O_RDONLY);
}

static void work(bool is_late) {
    if (has_habit("sleeps") || (has_habit("sleeps-late") && is_late))
        usleep(2000);
    char byte = 0;
    if (has_habit("reads") && read(STDIN_FILENO, &byte, 1) < 0)
        _exit(1);
    for (size_t i = 0; has_habit("touches-much") && i < sizeof much_data; i += 1024)
        much_data[i] = 1;
}

/* Works for many turns, and prints the true clock at the start and the end, and the time by its own clock. */
static int show_clocks(void) {
    read_clock(CLOCK_THREAD_CPUTIME_ID);
    int64_t true_start = read_true_clock();
    int64_t start = read_clock(CLOCK_MONOTONIC);
    int64_t processor_start = clock();
    while (clock() - processor_start < CLOCKS_PER_SEC / 50)
        continue;
    int64_t own_time = read_clock(CLOCK_MONOTONIC) - start;
    int64_t true_end = read_true_clock();
    read_clock(CLOCK_THREAD_CPUTIME_ID);
    return printf("%jd %jd %jd\n", (intmax_t)true_start, (intmax_t)true_end, (intmax_t)own_time) < 0;
}

static double planted_time(bool is_new, bool is_seated, long block, bool is_late) {
    static const double noise[] = {-6, 3, 6, -3};
    if (!is_seated)
        return is_new && block ? 100 + noise[block % 4] : 100;
    if (has_habit("crashes") || (has_habit("crashes-late") && is_late))
        _exit(1);
    if (has_habit("is-crowded"))
        return 130;
    return is_new && has_habit("seems-slower") ? 110 : 100;
}

static int measure(const char *path, bool is_new) {
    const char *iteration = getenv("HYPERFINE_ITERATION");
    long block = iteration ? strtol(iteration, NULL, 10) : 0;
    bool is_late = block == LATE_BLOCK;
    FILE *results = fopen(path, "w");
    if (!results)
        return 1;
    set_up();
    if (has_habit("shows-clocks"))
        return show_clocks() | fclose(results);
    for (int round = 0; round < ROUNDS; round++) {
        read_clock(CLOCK_THREAD_CPUTIME_ID);
        work(is_late);
        read_clock(CLOCK_THREAD_CPUTIME_ID);
    }
    double time = planted_time(is_new, getenv("ABBA_LOCKSTEP_SEAT") != NULL, block, is_late);
    fprintf(results,
            "{\"context\": {}, \"benchmarks\": [{\"name\": \"work\", \"iterations\": 1, \"real_time\": %g, "
            "\"cpu_time\": %g, \"time_unit\": \"ns\"}]}\n",
            time, time);
    return fclose(results) != 0;
}

int main(int count, char **words) {
    static const char out[] = "--benchmark_out=";
    habit = count > 2 ? words[2] : "";
    for (int i = 3; i < count; i++) {
        if (strcmp(words[i], "--help") == 0)
            return puts("--benchmark_list_tests") < 0;
        if (strcmp(words[i], "--benchmark_list_tests=true") == 0)
            return puts("work") < 0;
        if (strncmp(words[i], out, strlen(out)) == 0)
            return measure(words[i] + strlen(out), strcmp(words[1], "new") == 0);
    }
    return 1;
}
