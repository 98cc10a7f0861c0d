#include "conduct.h"

#include "proc_file.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int expected_free_descriptor;
static long expected_transfers;
static _Atomic long expected_waits;

static int open_any_file(void) {
    return open("/dev/null", O_RDONLY | O_CLOEXEC);
}

static int first_free_descriptor(void) {
    int descriptor = open_any_file();
    close(descriptor);
    return descriptor;
}

/* The framework will keep one file open, for its results. */
void conduct_note_descriptors(void) {
    int results = open_any_file();
    expected_free_descriptor = first_free_descriptor();
    close(results);
}

/* The process's calls of read, write and their like, without this function's own. Negative if that is not known. */
static long count_transfers(void) {
    static long own_reads;
    long calls = proc_file_sum("/proc/self/io", (const char *const[]){"syscr:", "syscw:", NULL});
    return calls - own_reads++;
}

long conduct_count_waits(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw;
}

void conduct_excuse_waits(long earlier_count) {
    expected_waits += conduct_count_waits() - earlier_count;
}

void conduct_start_watching(void) {
    expected_transfers = count_transfers();
    expected_waits = conduct_count_waits();
}

/* A folder has two links, and one more for each folder in it. */
static bool has_one_thread(void) {
    struct stat threads;
    return stat("/proc/self/task", &threads) == 0 && threads.st_nlink == 3;
}

static bool has_children(void) {
    siginfo_t child;
    return waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) == 0;
}

bool conduct_only_computes(void) {
    long waits = conduct_count_waits();
    bool only_computes = waits == expected_waits && has_one_thread() && !has_children() &&
                         first_free_descriptor() == expected_free_descriptor && expected_transfers >= 0 &&
                         count_transfers() == expected_transfers;
    conduct_excuse_waits(waits);
    return only_computes;
}
