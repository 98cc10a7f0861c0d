/* Every kind of note, with the name that JSON and the event stream know it by. report/wording.c has the words. */
#ifndef ABBA_NOTE_KINDS_H
#define ABBA_NOTE_KINDS_H

/* clang-format off */
#define ABBA_NOTE_KINDS(KIND) \
    /* Why a row is invalid. */ \
    KIND(CASE_FAILED, "case-failed") \
    KIND(SIDE_FAILED, "side-failed") \
    KIND(UNIT_ON_ONE_SIDE, "unit-on-one-side") \
    KIND(UNITS_DIFFER, "units-differ") \
    KIND(CONVENTIONS_DIFFER, "conventions-differ") \
    KIND(DIRECTIONS_DIFFER, "directions-differ") \
    KIND(COUNTS_DIFFER, "counts-differ") \
    KIND(BLOCKS_DIFFER, "blocks-differ") \
    KIND(NEGATIVE_VALUES, "negative-values") \
    KIND(NOTHING_TIMED, "nothing-timed") \
    /* Why a row is unsettled. */ \
    KIND(ONLY_SUMMARY, "only-summary") \
    KIND(TOO_FEW_GROUPS, "too-few-groups") \
    KIND(TOO_FEW_PAIRS, "too-few-pairs") \
    KIND(TOO_FEW_VALUES, "too-few-values") \
    KIND(GROUPS_DISAGREE, "groups-disagree") \
    KIND(LAUNCH_NOISE, "launch-noise") \
    KIND(ON_THRESHOLD, "on-threshold") \
    KIND(TOO_FEW_TO_PASS, "too-few-to-pass") \
    KIND(MEANS_IN_DOUBT, "means-in-doubt") \
    KIND(OUT_OF_REACH, "out-of-reach") \
    KIND(NEEDS_RUNS, "needs-runs") \
    KIND(NEEDS_PAIRS, "needs-pairs") \
    KIND(NEEDS_VALUES, "needs-values") \
    /* What a verdict does and does not cover. */ \
    KIND(SLOW_RUNS, "slow-runs") \
    KIND(SETTLED_BY_MEANS, "settled-by-means") \
    KIND(UNSEEN_SLOW_RUNS, "unseen-slow-runs") \
    KIND(CARRY_OVER, "carry-over") \
    KIND(LONG_LAUNCHES, "long-launches") \
    KIND(LOCKSTEP, "lockstep") \
    KIND(SLOW_TAIL, "slow-tail") \
    KIND(FAST_TAIL, "fast-tail") \
    KIND(VOIDED_BLOCKS, "voided-blocks") \
    KIND(TIES, "ties") \
    KIND(UNPAIRED, "unpaired") \
    KIND(INSIDE_ONE_GROUP, "inside-one-group") \
    KIND(INSIDE_EACH_GROUP, "inside-each-group") \
    KIND(GROUPS_COUNT_ONCE, "groups-count-once") \
    KIND(ONE_PROCESS, "one-process") \
    KIND(UNOPTIMISED, "unoptimised") \
    KIND(ONE_DATASET, "one-dataset") \
    KIND(ENVIRONMENTS_DIFFER, "environments-differ") \
    KIND(STATUSES_DIFFER, "statuses-differ") \
    KIND(WORK_LEFT_RUNNING, "work-left-running") \
    KIND(DIRECTION_GUESSED, "direction-guessed") \
    KIND(DIRECTION_UNKNOWN, "direction-unknown") \
    KIND(FOLLOWS_SPEED, "follows-speed") \
    /* On layouts of the code. */ \
    KIND(TOO_FEW_SWEEPS, "too-few-sweeps") \
    KIND(SWEEPS_COUNT_ONCE, "sweeps-count-once") \
    KIND(MORE_VARIANTS, "more-variants") \
    KIND(UNEVEN_LAYOUTS, "uneven-layouts") \
    KIND(LAYOUT_SPREAD, "layout-spread") \
    KIND(SAME_BYTES, "same-bytes") \
    KIND(SAME_CODE, "same-code") \
    KIND(TWO_BINARIES, "two-binaries") \
    KIND(LINK_UNSEEN, "link-unseen") \
    KIND(LINK_FAILED, "link-failed") \
    KIND(CODE_UNMOVED, "code-unmoved") \
    KIND(CHANGED_AFTER_LINK, "changed-after-link") \
    KIND(PROGRAM_REPLACED, "program-replaced") \
    KIND(LINKS_UNOPENED, "links-unopened") \
    /* On a whole comparison. */ \
    KIND(SAME_COMMIT, "same-commit") \
    KIND(CUT_SHORT, "cut-short") \
    KIND(LEVEL_REACHED, "level-reached") \
    KIND(IDLE_THRESHOLD, "idle-threshold") \
    KIND(LEFT_OUT_BY_PATTERN, "left-out-by-pattern") \
    KIND(LAST_RUN_ONLY, "last-run-only") \
    KIND(FOREIGN_SHARD, "foreign-shard") \
    KIND(MISSING_SHARD, "missing-shard") \
    KIND(UNFINISHED_SHARD, "unfinished-shard") \
    KIND(GAP, "gap") \
    /* Why --explain shows less than was asked for. */ \
    KIND(NO_PERF, "no-perf") \
    KIND(PERF_DENIED, "perf-denied") \
    KIND(PROFILE_FAILED, "profile-failed") \
    KIND(NOTHING_TO_EXPLAIN, "nothing-to-explain") \
    KIND(SOME_EXPLAINED, "some-explained") \
    /* Why a gate can neither pass nor be trusted. */ \
    KIND(GAP_AT_END, "gap-at-end") \
    KIND(INVALID_ROWS, "invalid-rows") \
    KIND(NO_ROWS, "no-rows") \
    KIND(NO_DIRECTED_ROWS, "no-directed-rows") \
    KIND(INPUT_FAILED, "input-failed") \
    KIND(BLIND_ROWS, "blind-rows") \
    /* From reading a file. */ \
    KIND(TORN_LINE, "torn-line") \
    KIND(SKIPPED_CASE, "skipped-case") \
    KIND(ROUNDS_MISSING, "rounds-missing") \
    KIND(RUN_FAILED, "run-failed") \
    KIND(FACTS_LEFT_OUT, "facts-left-out") \
    KIND(HISTOGRAM_THINNED, "histogram-thinned") \
    /* From reading a table. */ \
    KIND(POINTS_AS_DECIMALS, "points-as-decimals") \
    KIND(EMPTY_CELLS, "empty-cells") \
    KIND(UNIT_OPTION_UNUSED, "unit-option-unused") \
    KIND(UNUSED_COLUMNS, "unused-columns")
/* clang-format on */

#endif
