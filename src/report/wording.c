#include "report/wording.h"

/* {1} stands for a note's first detail. {1|is|are} gives the first word if that detail is "1", and else the second.
 * {2?; } gives its text and then the detail, unless that is missing or empty. */
/* clang-format off */
static const char *const WORDS[ABBA_NOTE_KIND_COUNT] = {
    [ABBA_NOTE_CASE_FAILED] = "{1}",
    [ABBA_NOTE_SIDE_FAILED] = "'{1}': {2}",
    [ABBA_NOTE_UNIT_ON_ONE_SIDE] = "only one side states a unit; give the other's with --unit",
    [ABBA_NOTE_UNITS_DIFFER] = "the units '{1}' and '{2}' cannot be converted to each other",
    [ABBA_NOTE_CONVENTIONS_DIFFER] = "the baseline has {1} and the candidate {2}; measure both with one version",
    [ABBA_NOTE_DIRECTIONS_DIFFER] = "the sides disagree on whether higher is better",
    [ABBA_NOTE_COUNTS_DIFFER] = "the sides cannot be paired: '{1}' has {2} values and '{3}' has {4}",
    [ABBA_NOTE_BLOCKS_DIFFER] = "the sides cannot be paired: '{1}' has {2} values and '{3}' has {4}, and some blocks have no partner",
    [ABBA_NOTE_NEGATIVE_VALUES] = "some values are negative, so they have no percent change",
    [ABBA_NOTE_NOTHING_TIMED] = "most of the times of '{1}' are 0, so nothing was measured: the work may be optimised away, or too short for the clock",

    [ABBA_NOTE_ONLY_SUMMARY] = "too few samples: only a summary was kept, and a verdict needs {1} raw values a side{2?; }",
    [ABBA_NOTE_TOO_FEW_GROUPS] = "too few samples: a verdict needs a {1} count of {2}, or that many values in each{3?; try --runs }{4?, which takes at least }{5?; }",
    [ABBA_NOTE_TOO_FEW_PAIRS] = "too few samples: a verdict needs at least {1} pairs, not {2}{3?; try --runs }{4?, which takes at least }{5?; }",
    [ABBA_NOTE_TOO_FEW_VALUES] = "too few samples: a verdict needs at least {1} values a side, not {2}{3?; try --runs }{4?, which takes at least }{5?; }",
    [ABBA_NOTE_GROUPS_DISAGREE] = "unsettled: not every {1} gives the same answer; measure more of them",
    [ABBA_NOTE_LAUNCH_NOISE] = "unsettled: launches of unchanged code can differ by {1}% (--launch-noise), and the change does not clear the "
                               "threshold by that much; measure with 'abba suite', or give {2} launches a side, as in old='old*.json' new='new*.json'",
    [ABBA_NOTE_ON_THRESHOLD] = "unsettled: the change sits on the {1}% threshold, so more data is unlikely to settle it; "
                               "decide what size matters and give it as --threshold",
    [ABBA_NOTE_TOO_FEW_TO_PASS] = "unsettled: so few pairs could have missed slow runs; try --runs {1}{2?, which takes at least }",
    [ABBA_NOTE_MEANS_IN_DOUBT] = "unsettled: the median would pass, but slow runs may make the candidate worse (the mean changes by {1}); "
                                 "more runs would tell",
    [ABBA_NOTE_OUT_OF_REACH] = "stopped early: the noise puts the threshold out of reach in the time left; "
                               "a longer --max-time may settle it, and --threshold {1} is within reach",
    [ABBA_NOTE_NEEDS_RUNS] = "unsettled by noise: try --runs {1}{2?, which takes at least }{3?, or cut the noise with }",
    [ABBA_NOTE_NEEDS_PAIRS] = "unsettled by noise: about {1} pairs may settle it",
    [ABBA_NOTE_NEEDS_VALUES] = "unsettled by noise: about {1} values a side may settle it",

    [ABBA_NOTE_SLOW_RUNS] = "slow runs are the cause: the means are worse by the threshold, beyond chance",
    [ABBA_NOTE_SETTLED_BY_MEANS] = "settled by the means, which change by {1}, before the median's interval had cleared the threshold",
    [ABBA_NOTE_UNSEEN_SLOW_RUNS] = "a slow run rarer than 1 in {1} could have gone unseen",
    [ABBA_NOTE_CARRY_OVER] = "carry-over: a side's time depended on which ran before it, so the count began again "
                             "with an untimed run of the same side before each timed one",
    [ABBA_NOTE_LONG_LAUNCHES] = "long launches told another story than short ones, so the count began again with "
                                "launches of {1} s",
    [ABBA_NOTE_LOCKSTEP] = "to cancel noise, the later launches ran in lockstep, which adds a few percent to both sides' times",
    [ABBA_NOTE_SLOW_TAIL] = "the candidate has a slow tail that the median hides: the mean changes by {1}",
    [ABBA_NOTE_FAST_TAIL] = "the means favour the candidate more than the medians do: the mean changes by {1}",
    [ABBA_NOTE_VOIDED_BLOCKS] = "{1} voided {1|block|blocks}: a value is missing or a run failed",
    [ABBA_NOTE_TIES] = "most values tie at the clock's resolution, which may hide a change or enlarge one; time more work in each run",
    [ABBA_NOTE_UNPAIRED] = "the values are unpaired, so drift between the two runs is not covered",
    [ABBA_NOTE_INSIDE_ONE_GROUP] = "judged inside one {1}, so the verdict holds for that one alone",
    [ABBA_NOTE_INSIDE_EACH_GROUP] = "{1} is too few to count each {2} once: judged inside each, and all must agree",
    [ABBA_NOTE_GROUPS_COUNT_ONCE] = "each {1} counts once, by its median",
    [ABBA_NOTE_ONE_PROCESS] = "each side's values come from one process, so differences between launches are not covered",
    [ABBA_NOTE_UNOPTIMISED] = "the functions were compiled without optimisation, which says little about a release build; add -O2",
    [ABBA_NOTE_ONE_DATASET] = "the verdict is about one dataset; --design fresh gives one about inputs in general",
    [ABBA_NOTE_ENVIRONMENTS_DIFFER] = "the environments differ: {1}",
    [ABBA_NOTE_STATUSES_DIFFER] = "the sides may not have done the same work: '{1}' exited with status {2}, and '{3}' with {4}",
    [ABBA_NOTE_WORK_LEFT_RUNNING] = "processes were still running after the command had exited, and the rest of their work is not timed",
    [ABBA_NOTE_DIRECTION_GUESSED] = "{1} was taken as better, which is a guess; {2} says otherwise",
    [ABBA_NOTE_DIRECTION_UNKNOWN] = "it is not known which way is better, so lower was taken, and a gate counts this only if it is named; {1} or {2} says which",
    [ABBA_NOTE_FOLLOWS_SPEED] = "this rises and falls with the speed, so a gate counts it only if it is named",

    [ABBA_NOTE_TOO_FEW_SWEEPS] = "too few samples: a verdict needs at least {1} pairs, in two or more whole sweeps of "
        "the layouts{2?; try --runs }{3?, which takes at least }",
    [ABBA_NOTE_SWEEPS_COUNT_ONCE] = "each side was linked in {1} layouts, and the verdict is about their average",
    [ABBA_NOTE_MORE_VARIANTS] = "a change showed in some layouts only, so the count began again with the code in "
        "more places",
    [ABBA_NOTE_UNEVEN_LAYOUTS] = "the luck of a layout cancels fully only where --layouts is a multiple of 4",
    [ABBA_NOTE_LAYOUT_SPREAD] = "the layout alone changes the result by up to {1}%, so a single binary may differ "
        "from this average",
    [ABBA_NOTE_SAME_BYTES] = "the linked programs of '{1}' and '{2}' are byte for byte the same",
    [ABBA_NOTE_SAME_CODE] = "the linked programs of '{1}' and '{2}' have the same code and data; only paths, "
        "symbols or debug information differ",
    [ABBA_NOTE_TWO_BINARIES] = "the verdict is about these binaries, and includes the luck of their code layout; for "
        "one about the code, use --rev with --build",
    [ABBA_NOTE_LINK_UNSEEN] = "one layout, whose luck is in the verdict: abba did not see {1} being linked for '{2}'",
    [ABBA_NOTE_LINK_FAILED] = "one layout, whose luck is in the verdict: {1} of '{2}' could not be linked again{3?: }",
    [ABBA_NOTE_CODE_UNMOVED] = "one layout, whose luck is in the verdict: the code in {1} of '{2}' did not move when "
        "it was linked again",
    [ABBA_NOTE_CHANGED_AFTER_LINK] = "one layout, whose luck is in the verdict: the build of '{2}' changes {1} after linking it",
    [ABBA_NOTE_PROGRAM_REPLACED] = "one layout of {1}, whose luck is in the verdict: a hook or a run of '{2}' replaced that file",
    [ABBA_NOTE_LINKS_UNOPENED] = "one layout: the runs open nothing that the build linked; a server started by "
        "--setup, or a copy made elsewhere, keeps the luck of its layout",

    [ABBA_NOTE_SAME_COMMIT] = "'{1}' and '{2}' are the same commit, {3}, so it is compared with itself",
    [ABBA_NOTE_CUT_SHORT] = "the run was cut short; its whole blocks are judged",
    [ABBA_NOTE_LEVEL_REACHED] = "the {1} rows together reach a confidence of only {2}%; {3}% needs {4} samples a side",
    [ABBA_NOTE_IDLE_THRESHOLD] = "--threshold '{1}' matches no case or metric",
    [ABBA_NOTE_LEFT_OUT_BY_PATTERN] = "{1}: --by left out {2} {2|name|names} that it does not match",
    [ABBA_NOTE_LAST_RUN_ONLY] = "{1} holds {2} runs; the last is compared",
    [ABBA_NOTE_FOREIGN_SHARD] = "{1} is a shard of another set",
    [ABBA_NOTE_MISSING_SHARD] = "shard {1}/{2} is missing",
    [ABBA_NOTE_UNFINISHED_SHARD] = "shard {1}/{2} is unfinished",

    [ABBA_NOTE_GAP] = "{1} is a gap: {2}",

    [ABBA_NOTE_NO_PERF] = "--explain needs perf; install it (linux-perf on Debian)",
    [ABBA_NOTE_PERF_DENIED] = "--explain may not profile here; run 'sysctl kernel.perf_event_paranoid=2', or give a container CAP_PERFMON",
    [ABBA_NOTE_PROFILE_FAILED] = "--explain could not profile: {1}",
    [ABBA_NOTE_NOTHING_TO_EXPLAIN] = "--explain has no change to explain",
    [ABBA_NOTE_SOME_EXPLAINED] = "--explain covers the {1} largest of {2} changes; --filter chooses others",

    [ABBA_NOTE_GAP_AT_END] = "the range's end {1} could not be measured",
    [ABBA_NOTE_INVALID_ROWS] = "{1} {1|row is|rows are} invalid",
    [ABBA_NOTE_NO_ROWS] = "there is no comparison to judge",
    [ABBA_NOTE_NO_DIRECTED_ROWS] = "no metric is known to be better one way; give --higher-is-better or --lower-is-better",
    [ABBA_NOTE_INPUT_FAILED] = "the run in {1} failed",
    [ABBA_NOTE_BLIND_ROWS] = "{1} {1|row has|rows have} too few samples for any verdict",

    [ABBA_NOTE_TORN_LINE] = "line {1} is torn, as a crash or a full disk leaves it; the rest was read",
    [ABBA_NOTE_SKIPPED_CASE] = "{1} was skipped{2?: }",
    [ABBA_NOTE_ROUNDS_MISSING] = "{1} has data for {2} of its {3} rounds; only those are used",
    [ABBA_NOTE_RUN_FAILED] = "the run failed: {1}",
    [ABBA_NOTE_FACTS_LEFT_OUT] = "{1} {1|setting was|settings were} left out, past the limit of {2} facts",
    [ABBA_NOTE_HISTOGRAM_THINNED] = "its {1} timings were read as the means of {2} neighbours each, which hides the very extremes",

    [ABBA_NOTE_POINTS_AS_DECIMALS] = "points are read as decimal marks; if they mark thousands, give --decimal comma",
    [ABBA_NOTE_EMPTY_CELLS] = "{1} empty {1|cell|cells} left out",
    [ABBA_NOTE_UNIT_OPTION_UNUSED] = "--unit changes nothing here: it is for a table's main values, where they state no unit",
    [ABBA_NOTE_UNUSED_COLUMNS] = "{1|column|columns} {2} not used; --columns, --metric and --case-column can include {1|it|them}",
};
/* clang-format on */

/* Appends what the text between a pair of braces stands for. */
static void append_field(GString *sentence, const char *field, const char *end, const abba_note *note) {
    size_t number = (size_t)g_ascii_digit_value(field[0]);
    const char *detail = note->details && number <= g_strv_length(note->details) ? note->details[number - 1] : NULL;
    const char *rest = field + 2;
    if (field[1] == '|') {
        const char *bar = strchr(rest, '|');
        if (g_strcmp0(detail, "1") == 0)
            g_string_append_len(sentence, rest, bar - rest);
        else
            g_string_append_len(sentence, bar + 1, end - bar - 1);
    } else if (detail && *detail) {
        if (field[1] == '?')
            g_string_append_len(sentence, rest, end - rest);
        g_string_append(sentence, detail);
    }
}

char *abba_word_note(const abba_note *note) {
    GString *sentence = g_string_new(note->subject);
    if (note->subject)
        g_string_append(sentence, ": ");
    const char *words = WORDS[note->kind];
    for (const char *brace; (brace = strchr(words, '{'));) {
        const char *end = strchr(brace, '}');
        g_string_append_len(sentence, words, brace - words);
        append_field(sentence, brace + 1, end, note);
        words = end + 1;
    }
    return g_string_free(g_string_append(sentence, words), FALSE);
}

GPtrArray *abba_word_notes(const abba_notes *notes) {
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < abba_notes_count(notes); i++)
        g_ptr_array_add(sentences, abba_word_note(abba_note_at(notes, i)));
    return sentences;
}
