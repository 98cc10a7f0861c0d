/* One side's suite, and the calls that are made to it. */
#ifndef ABBA_SUITE_PROGRAM_H
#define ABBA_SUITE_PROGRAM_H

#include "measure/process/capture.h"
#include "measure/suite/suite.h"

typedef struct abba_framework abba_framework;

typedef struct {
    /* Filled in by the plan. */
    abba_launcher *launcher;
    abba_launcher *second_launcher; /* NULL if the sides must not run at once */
    abba_launch_mode mode;
    abba_suite_spec spec;
    uint64_t seed;
    char *name; /* of its side */
    const abba_build *build;
    char *directory;
    bool shares_directory; /* with an earlier side */
    char **words, **environment;

    /* Made by abba_suite_program_open. */
    abba_capture output;
    char *folder;       /* a temporary one, for whatever the framework writes or needs */
    char *results_path; /* in that folder, unless the user has named it */

    /* Found by exploring. */
    char *help;
    const abba_framework *framework;
    bool has_own_length;    /* the user's options say how long a launch measures */
    GPtrArray *particulars; /* what the framework's description keeps for itself; may be NULL */
    GPtrArray *cases;       /* their names, in order */
    GHashTable *selectors;  /* for each case, the text by which the framework is asked to run it */
    GPtrArray *broken;      /* selectors that failed while being listed, so any case under them may exist */
    GHashTable *trials;     /* for each selector that has been tried, the abba_suite_report */
} abba_suite_program;

bool abba_suite_program_open(abba_suite_program *program, GError **error);
void abba_suite_program_free(void *data);

/* The path of a file in the program's temporary folder. */
char *abba_suite_path(const abba_suite_program *program, const char *name);

/* Writes such a file. */
bool abba_suite_write(const abba_suite_program *program, const char *name, const void *bytes, size_t length,
                      GError **error);

/* A call of the program, while it is being put together. It starts as what the user typed. */
typedef struct {
    const abba_suite_program *program;
    char **words;
    GStrvBuilder *arguments; /* they follow the words */
    char **environment;
    const char *directory;
    abba_launch_mode mode;
    bool is_listing; /* it is made to find out which cases there are */
    uint64_t seed;   /* for the inputs of this launch; the other sides get the same */
} abba_suite_call;

abba_suite_call abba_call_new(const abba_suite_program *program);
void abba_call_clear(abba_suite_call *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(abba_suite_call, abba_call_clear)

#define ABBA_CALL_ADD(call, ...) g_strv_builder_add_many((call)->arguments, __VA_ARGS__, NULL)

/* Adds "OPTION=VALUE" and the suffix as one word. */
void abba_call_add_option(abba_suite_call *call, const char *option, const char *value, const char *suffix);

/* Adds the option unless the user has given it. `value` is NULL for one that takes none. */
void abba_call_add_default(abba_suite_call *call, const char *option, const char *value);

void abba_call_set_variable(abba_suite_call *call, const char *name, const char *value);

/* Puts an item at the front of a variable that is a list, such as a search path. */
void abba_call_prepend_variable(abba_suite_call *call, const char *name, const char *item, const char *separator);

/* Has a library in the program's temporary folder loaded into it. */
void abba_call_preload(abba_suite_call *call, const char *name);

/* Under --rev, sets ABBA_CHECKOUT and ABBA_COPY to the tops of the user's checkout and of this side's copy. */
void abba_call_tell_of_checkout(abba_suite_call *call);

/* Makes the call and returns its standard output, which is empty unless `wants_output`. `turn` is NULL outside the
 * blocks. */
GString *abba_call_run(abba_suite_call *call, bool wants_output, const abba_turn *turn, abba_outcome *outcome);

/* The error for a call that did not succeed. It shows the end of `output` after that of standard error. */
bool abba_fail_for_call(const abba_suite_program *program, abba_outcome *outcome, const GString *output,
                        const char *when, GError **error);

#endif
