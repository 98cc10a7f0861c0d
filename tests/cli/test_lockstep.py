"""Two suites that take turns on one processor. Ordinary launches of the stand-in never settle, and others do."""
import json
import os
import struct
import subprocess
from pathlib import Path

from support import BUILD, Scratch

SUITE = BUILD / "tests/lockstep_suite"
LIBRARY = BUILD / "src/plugins/libabba_lockstep.so"
SETTLED_IN_LOCKSTEP = "equivalent", True, 1
LEFT_ALONE = "unsettled", False, 1
COUNTED_AFRESH = "unsettled", False, 3


class Lockstep(Scratch):
    def events(self):
        return [json.loads(line) for line in self.lines("events")]

    def judge(self, habit, *words, old_habit="computes", wrapper=""):
        """The verdict, whether the row speaks of lockstep, and the number of `start` events."""
        Path("events").unlink(missing_ok=True)
        sides = f"{wrapper} {SUITE} old {old_habit}", f"{wrapper} {SUITE} new {habit}"
        row = self.row("suite", *sides, "--runs", 100, "--events", "events", *words)
        self.assertEqual(self.row("compare", "events"), row)
        starts = sum(event["type"] == "start" for event in self.events())
        return row["verdict"], "lockstep" in row["note_kinds"], starts

    def test_it_settles_a_noisy_case_and_the_stream_says_from_which_block(self):
        self.assertEqual(self.judge("computes"), SETTLED_IN_LOCKSTEP)
        first = next(int(event["details"][0]) for event in self.events() if event.get("kind") == "lockstep")
        blocks = [event["observations"] for event in self.events() if event.get("phase") == "confirmatory"]
        are_alike = [before["time"] == after["time"] for before, after in blocks]
        self.assertEqual(are_alike[1:], [False] * (first - 1) + [True] * (len(blocks) - first))

    def test_a_script_may_wrap_the_program(self):
        self.write("wrapper", '#!/bin/sh\ndirname "$0" >/dev/null\n"$@"\nexit\n', True)
        self.assertEqual(self.judge("computes", wrapper="./wrapper"), SETTLED_IN_LOCKSTEP)

    def test_it_can_be_turned_off(self):
        self.assertEqual(self.judge("computes", "--no-lockstep"), LEFT_ALONE)

    def test_a_program_that_does_more_than_compute_on_little_data_runs_alone(self):
        for habit in "sleeps", "reads", "has-thread", "has-child", "holds-file", "touches-much", "crashes":
            with self.subTest(habit):
                self.assertEqual(self.judge(habit), LEFT_ALONE)
        self.assertEqual(self.judge("computes", old_habit="reads"), LEFT_ALONE)

    def test_a_program_that_the_library_does_not_reach_runs_alone(self):
        self.assertEqual(self.judge("computes", wrapper="env -u LD_PRELOAD"), LEFT_ALONE)

    def test_sides_that_crowd_each_other_run_alone(self):
        self.assertEqual(self.judge("is-crowded", old_habit="is-crowded"), LEFT_ALONE)

    def test_a_mishap_sets_its_blocks_aside(self):
        for habit in "sleeps-late", "crashes-late":
            with self.subTest(habit):
                self.assertEqual(self.judge(habit), COUNTED_AFRESH)

    def test_so_does_a_change_that_ordinary_launches_deny(self):
        self.assertEqual(self.judge("seems-slower"), COUNTED_AFRESH)

    def test_the_two_overlap_but_never_run_together(self):
        Path("board").write_bytes(struct.pack("?Ii4x", False, 0, -1))
        environment = {**os.environ, "LD_PRELOAD": str(LIBRARY), "ABBA_LOCKSTEP_BOARD": "board"}
        processes = [
            subprocess.Popen(
                [SUITE, "old", "shows-clocks", "--benchmark_out=/dev/null"],
                env={**environment, "ABBA_LOCKSTEP_SEAT": seat}, stdout=subprocess.PIPE,
            )
            for seat in "01"
        ]
        starts, ends, own_times = zip(*(map(int, process.communicate()[0].split()) for process in processes))
        self.assertLess(max(starts), min(ends))
        self.assertLess(sum(own_times), max(ends) - min(starts))
        self.assertGreater(min(own_times), 0)
