/* The frameworks that abba can drive. To add one, write an abba_framework in frameworks/, declare it here and list it
 * in framework.c.
 *
 * A framework is asked to run a *selector*, which is a case's name where it can run one case alone. Several cases
 * share a selector where it cannot, such as the benchmarks of one Catch2 test case. */
#ifndef ABBA_FRAMEWORK_H
#define ABBA_FRAMEWORK_H

#include "measure/suite/program.h"

struct abba_framework {
    const char *name;
    const char *sign; /* text that is in every such program's --help */
    /* For a program that must not be asked for --help. May be NULL. */
    bool (*is_called_by)(char *const *words);
    /* Sets variables that keep such a program from leaving files behind when it is asked. May be NULL. */
    void (*prepare_help)(abba_suite_call *call);

    double short_seconds;   /* that a launch measures a case for; 0 for the usual */
    double long_seconds;    /* about as long as it measures a case for by itself */
    bool runs_many;         /* start-up is costly, so one launch takes many selectors */
    bool allows_lockstep;   /* plugins/lockstep can tell when its stopwatch runs */
    bool results_on_stdout; /* otherwise `select` has them written to the program's `results_path` */
    bool fails_on_stdout;   /* that is where it explains a failure */

    /* Each ends in NULL, or is NULL. */
    const char *const *length_options;  /* with one of these the user says how long a launch measures */
    const char *const *refused_options; /* abba needs these for itself, or cannot measure under them */

    /* Fills in the program's cases (listing.h). */
    bool (*list)(abba_suite_program *program, GError **error);
    /* Makes the call run these selectors, which end in NULL, and write its results. */
    bool (*select)(abba_suite_call *call, char *const *selectors, GError **error);
    /* Makes it measure each case for about `seconds`; 0 asks for as little as can be. NULL if it cannot be told. */
    void (*set_length)(abba_suite_call *call, double seconds);
    /* The case that a result of a launch belongs to. NULL where that is the result's own name. */
    char *(*case_of)(const abba_suite_program *program, const char *selector, const char *result_name);
    /* The selector of a case that was found by running. NULL where it is the one that ran. */
    char *(*selector_of)(const abba_suite_program *program, const char *case_name);
};

extern const abba_framework abba_google_benchmark_framework, abba_go_framework, abba_bench_framework,
    abba_pytest_framework, abba_criterion_framework, abba_cargo_framework, abba_catch2_framework, abba_vitest_framework,
    abba_any_command_framework;

/* Finds the program's framework, and has it list the cases. */
bool abba_explore_suite(abba_suite_program *program, GError **error);

/* What the call prints with --help added, on both streams. */
char *abba_ask_for_help(abba_suite_call *call, abba_outcome *outcome);

/* The seconds that a launch measures each case for, and the same for a long one. */
double abba_short_seconds(const abba_suite_program *program);
double abba_long_seconds(const abba_suite_program *program);

/* Whether its launches are shorter than the long ones, and may therefore miss something. */
bool abba_launches_are_short(const abba_suite_program *program);

/* A `selector_of` for a framework that can run any case by its name. */
char *abba_selector_is_name(const abba_suite_program *program, const char *case_name);

/* A regular expression that matches the text itself, in the syntax of POSIX, Go, Rust and JavaScript alike. */
char *abba_literal_pattern(const char *text);

/* The same, anchored at both ends. */
char *abba_exact_pattern(const char *text);

#endif
