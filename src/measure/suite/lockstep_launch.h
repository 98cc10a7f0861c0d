/* Launching the two sides of a case at once, with the library of plugins/lockstep that makes them take turns. */
#ifndef ABBA_LOCKSTEP_LAUNCH_H
#define ABBA_LOCKSTEP_LAUNCH_H

#include "measure/suite/launch.h"

/* Runs one side alone, and says whether the library took hold and saw it do nothing but compute, on little data. */
bool abba_rehearse_lockstep(const abba_suite_program *program, const char *selector, abba_launch_request request);

/* Gives a report for each of the two sides. False, with no reports, if they did not keep in step to the end. */
bool abba_launch_in_lockstep(const GPtrArray *programs, const GPtrArray *selectors, size_t first_side,
                             abba_launch_request request, abba_suite_report *reports[2]);

#endif
