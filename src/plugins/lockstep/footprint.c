#include "footprint.h"

#include "proc_file.h"

#include <fcntl.h>
#include <unistd.h>

/* The framework and this library touch about 180 KB of pages, and few lines in each. Twice the rest fits a second-level
 * cache with room to spare, and the first level is refilled within microseconds. */
enum { MOST_KILOBYTES = 256 };

static bool has_failed;
static int rounds;
static long largest_kilobytes;

/* The first order forgets which pages were touched. The second empties the processor's cache of addresses, whose pages
 * would not be marked again. */
void footprint_begin(void) {
    int file = open("/proc/self/clear_refs", O_WRONLY | O_CLOEXEC);
    if (write(file, "1", 1) != 1 || write(file, "4", 1) != 1)
        has_failed = true;
    close(file);
}

void footprint_end(void) {
    long kilobytes = proc_file_sum("/proc/self/smaps_rollup", (const char *const[]){"Referenced:", NULL});
    has_failed = has_failed || kilobytes < 0;
    /* The first round also binds symbols, so it counts only if it stays the last. */
    bool replaces_first_round = ++rounds == 2;
    if (replaces_first_round || kilobytes > largest_kilobytes)
        largest_kilobytes = kilobytes;
}

bool footprint_is_small(void) {
    return !has_failed && largest_kilobytes <= MOST_KILOBYTES;
}
