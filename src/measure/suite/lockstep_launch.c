#include "measure/suite/lockstep_launch.h"

#include "lockstep/board.h"

#include <sys/mman.h>
#include <unistd.h>

static const unsigned char LIBRARY[] = {
#include "abba_lockstep.inc"
};

#define LIBRARY_FILE "lockstep.so"

/* Pages of shared libraries count as touched also when another process touches them, so on a busy machine a rehearsal
 * can show too much. */
enum { MOST_REHEARSALS = 6 };

/* One side's launch. */
typedef struct {
    const abba_suite_program *program;
    const char *selector;
    abba_launch_request request;
    int board_file;
    size_t seat;
    abba_suite_report *report;
} seated_launch;

/* Negative on failure. A file in memory never makes a program wait for the disk. */
static int open_board(bool is_rehearsal) {
    abba_lockstep_board board = {.is_rehearsal = is_rehearsal, .cpu = -1};
    int file = memfd_create("abba-lockstep", MFD_CLOEXEC);
    if (file < 0 || write(file, &board, sizeof board) == sizeof board)
        return file;
    close(file);
    return -1;
}

/* Says whether that many seats finished in good order. */
static bool close_board(int file, size_t seats, abba_lockstep_board *board) {
    bool went_well = pread(file, board, sizeof *board, 0) == sizeof *board && !board->is_spoiled;
    close(file);
    for (size_t seat = 0; seat < seats; seat++)
        went_well = went_well && board->has_finished[seat];
    return went_well;
}

static void *run_in_seat(void *data) {
    seated_launch *launch = data;
    g_autofree char *board_path = g_strdup_printf("/proc/%d/fd/%d", getpid(), launch->board_file);
    g_auto(abba_suite_call) call = abba_call_new(launch->program);
    abba_call_preload(&call, LIBRARY_FILE);
    abba_call_set_variable(&call, ABBA_BOARD_VARIABLE, board_path);
    abba_call_set_variable(&call, ABBA_SEAT_VARIABLE, launch->seat ? "1" : "0");
    abba_suite_program seated = *launch->program;
    seated.environment = call.environment;
    seated.launcher = launch->seat ? seated.second_launcher : seated.launcher;
    g_autoptr(GPtrArray) selectors = g_ptr_array_new();
    g_ptr_array_add(selectors, (char *)launch->selector);
    launch->report = abba_suite_measure(&seated, selectors, launch->request);
    return NULL;
}

bool abba_rehearse_lockstep(const abba_suite_program *program, const char *selector, abba_launch_request request) {
    if (!abba_suite_write(program, LIBRARY_FILE, LIBRARY, sizeof LIBRARY, NULL))
        return false;
    for (size_t attempt = 0; attempt < MOST_REHEARSALS; attempt++) {
        seated_launch launch = {program, selector, request, .board_file = open_board(true)};
        if (launch.board_file < 0)
            return false;
        run_in_seat(&launch);
        g_autoptr(abba_suite_report) report = launch.report;
        abba_lockstep_board board;
        if (!close_board(launch.board_file, 1, &board) || g_hash_table_size(report->failures))
            return false;
        if (!board.touched_much)
            return true;
    }
    return false;
}

bool abba_launch_in_lockstep(const GPtrArray *programs, const GPtrArray *selectors, size_t first_side,
                             abba_launch_request request, abba_suite_report *reports[2]) {
    int board_file = open_board(false);
    if (board_file < 0)
        return false;
    seated_launch launches[ABBA_SEATS];
    for (size_t side = 0; side < ABBA_SEATS; side++)
        launches[side] = (seated_launch){programs->pdata[side], selectors->pdata[side], request, board_file,
                                         .seat = side != first_side};
    GThread *second = g_thread_try_new("lockstep", run_in_seat, &launches[1 - first_side], NULL);
    if (second) {
        run_in_seat(&launches[first_side]);
        g_thread_join(second);
    }
    abba_lockstep_board board;
    bool kept_in_step = close_board(board_file, ABBA_SEATS, &board);
    for (size_t side = 0; side < ABBA_SEATS; side++) {
        g_autoptr(abba_suite_report) report = launches[side].report;
        reports[side] = kept_in_step ? g_steal_pointer(&report) : NULL;
    }
    return kept_in_step;
}
