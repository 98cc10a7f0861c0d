/* Suites as things to measure. A suite is a benchmark program that reports its own results; each side has one.
 *
 * plan.c makes a program (program.c) for each side. The program finds out its framework (framework.c), which is a small
 * description of how such programs are driven and has a file in frameworks/, and lists its cases (listing.c). cases.c
 * lines up the cases of all sides and tries each. A launch (launch.c) gives one observation of every case that it runs,
 * read by the readers in formats/ from where results.c finds them. subject.c hands those (reading.c) to the scheduler,
 * and long_check.c says whether long launches bear out the short ones. lockstep.c says when two sides had
 * better run at once, and lockstep_launch.c runs them so. user_options.c looks at the options that the user has given
 * to the program. */
#ifndef ABBA_SUITE_H
#define ABBA_SUITE_H

#include "measure/program/program.h"
#include "measure/schedule/scheduler.h"
#include "measure/workspace.h"

/* What suites have besides an abba_program_spec. All zeros is a valid one. */
typedef struct {
    double launch_seconds;      /* that a launch measures each case for; 0 for the default */
    double long_launch_seconds; /* the same for a long launch; 0 for the framework's */
    bool no_lockstep;           /* the sides never run at once */
    char *results; /* where any command leaves its results, "-" for standard output; NULL for a framework */
} abba_suite_spec;

/* Makes the builds, since the cases are known only then, and adds the cases. */
bool abba_plan_suites(abba_schedule *schedule, const abba_program_spec *programs, const abba_suite_spec *spec,
                      const abba_workspace *workspace, GError **error);

#endif
