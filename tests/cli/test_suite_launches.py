"""How abba suite launches a program: long launches, the user's options, and --results. Scripts stand in for suites."""
import json
import os
from pathlib import Path

from support import SAMPLE_PROGRAM, Scratch, strict_json
from test_suite import mock


def by_length(short, medium, long):
    return f"case $time in 0.5*) {long} ;; 0.1*) {medium} ;; *) {short} ;; esac"


def values(short, medium, long):
    return by_length(*(f"value={value}" for value in (short, medium, long)))


class LongLaunches(Scratch):
    def judge(self, old, new, *words, **more):
        self.write("old", mock(work=old), True)
        self.write("new", mock(work=new), True)
        row = self.row("suite", "old", "new", "--events", "events", *words, **more)
        self.assertEqual(self.row("compare", "events"), row)
        return row["verdict"], "long-launches" in row["note_kinds"]

    def longer_launches(self):
        return [line for line in self.lines("launches") if not line.endswith(("0.000000", "0.002000"))]

    def test_a_pass_costs_one_long_launch_and_one_medium(self):
        self.assertEqual(self.judge(100, 100), ("equivalent", False))
        self.assertEqual(self.longer_launches(), ["./new work 0.500000", "./old work 0.100000"])

    def test_a_case_that_needs_long_launches_goes_last(self):
        pausing = "value=$((100 + 50 * $(echo $time | grep -c '^0.5')))"
        # This one is too noisy to settle as early as the other.
        wavering = "value=$((100 + 9 * ($(grep -c 'new wavering' launches) % 3 - 1)))"
        self.write("old", mock(pausing=100, wavering=100), True)
        self.write("new", mock(pausing=pausing, wavering=wavering), True)
        rows = self.rows("suite", "old", "new", "--max-runs", 80, "--events", "events")
        self.assertEqual((rows[0]["verdict"], "long-launches" in rows[0]["note_kinds"]), ("slower", True))
        stops = [event["case"] for event in map(json.loads, self.lines("events")) if event["type"] == "stop"]
        self.assertEqual(stops, [1, 0])

    def test_a_failure_costs_none(self):
        self.assertEqual(self.judge(100, 110), ("slower", False))
        self.assertEqual(self.longer_launches(), [])

    def test_a_pause_that_only_long_launches_reach(self):
        self.assertEqual(self.judge(100, values(100, 100, 105)), ("slower", True))

    def test_a_fixed_count_is_checked_too(self):
        self.assertEqual(self.judge(100, values(100, 100, 150), "--runs", 30), ("slower", True))

    def test_a_gain_that_does_not_last(self):
        self.assertEqual(self.judge(100, values(50, 50, 100)), ("equivalent", True))

    def test_a_baseline_that_speeds_up(self):
        self.assertEqual(self.judge(values(100, 90, 80), 100), ("slower", True))

    def test_a_row_that_stays_unsettled_is_checked_too(self):
        on_threshold = "value=$((1019 + $(grep -c new launches) % 3))"
        self.assertEqual(self.judge(1000, on_threshold), ("unsettled", False))
        os.remove("events")
        self.assertEqual(self.judge(1000, by_length(on_threshold, on_threshold, "value=1500")), ("slower", True))

    def test_a_pause_on_both_sides_is_no_disagreement(self):
        self.assertEqual(self.judge(values(100, 100, 150), values(100, 100, 150)), ("equivalent", False))

    def test_one_disturbed_launch_is_no_disagreement(self):
        once = by_length("value=100", "value=100", "value=100; [ -e seen ] || value=300; : >seen")
        self.assertEqual(self.judge(100, once), ("equivalent", False))

    def test_one_disturbed_baseline_excuses_no_pause(self):
        once = by_length("value=100", "value=100", "value=100; [ -e seen ] || value=300; : >seen")
        self.assertEqual(self.judge(once, values(100, 100, 150)), ("slower", True))

    def test_short_launches_that_only_warm_up(self):
        self.assertEqual(self.judge(values(1000, 200, 100), values(1000, 200, 100)), ("equivalent", True))

    def test_a_crash_that_only_long_launches_reach(self):
        crashes = by_length("value=100", "value=100", "kill -SEGV $$")
        self.assertEqual(self.judge(100, crashes, status=3), ("invalid", False))

    def test_the_length_can_be_chosen(self):
        self.assertEqual(self.judge(100, values(100, 150, 100), "--long-launch-time", 0.1), ("slower", True))
        os.remove("launches")
        os.remove("events")
        self.judge(100, 100, "--launch-time", 1)
        self.assertEqual({line.split()[2] for line in self.longer_launches()}, {"1.000000"})


class UserOptions(Scratch):
    def setUp(self):
        super().setUp()
        self.write("old", mock(a=100, b=100), True)

    def test_the_user_s_time_is_kept(self):
        own = "old --benchmark_min_time=3"
        self.rows("suite", own, own)
        self.assertEqual({line.split()[2] for line in self.lines("launches")}, {"3"})
        self.refused(["suite", own, own, "--launch-time", 1], "--benchmark_min_time")

    def test_the_user_s_time_in_the_environment_is_kept(self):
        self.rows("suite", "old", "old", "-r", 1, "--env", "BENCHMARK_MIN_TIME=3")
        self.assertEqual(set(self.lines("launches")), {"./old a ", "./old b "})

    def test_the_user_s_filter_is_kept(self):
        own = "old --benchmark_filter=b"
        self.assertEqual([row["case"] for row in self.rows("suite", own, own, "-r", 1)], ["b"])

    def test_what_abba_needs_for_itself_is_refused(self):
        self.refused(["suite", "old", "old --benchmark_out=mine.json"], "--benchmark_out")
        self.refused(["suite", SAMPLE_PROGRAM, f"{SAMPLE_PROGRAM} --events mine"], "--events")

    def test_versions_that_count_threads_differently(self):
        for name, version in (("old", "v1.8.5"), ("new", "v1.9.1")):
            text = mock(plain="value=100", threaded='value="100, \\"threads\\": 4"')
            self.write(name, text.replace("{}", f'{{\\"library_version\\": \\"{version}\\"}}'), True)
        rows = self.rows("suite", "old", "new", "--events", "events", status=3)
        self.assertEqual([row["verdict"] for row in rows], ["equivalent", "invalid"])
        self.noted(rows[1], "1.9.0")
        self.assertEqual(self.rows("compare", "events"), rows)


def writer(destination, **times):
    lines = "".join(f"Benchmark{name} 1 {time} ns/op\n" for name, time in times.items())
    return f"#!/bin/sh\necho $0 >>launches\ncat {destination} <<END\n{lines}END\n"


class Results(Scratch):
    def sides(self, destination, extra=""):
        self.write("old", writer(destination, Same=100, Worse=100, Gone=1), True)
        self.write("new", writer(destination, Same=100, Worse=110) + extra, True)

    def assert_judged(self, *words, **more):
        report = self.report("suite", *words, **more)
        self.assertEqual([row["verdict"] for row in report["comparisons"]], ["equivalent", "slower"])
        self.assertEqual([item["case"] for item in report["one_sided"]], ["BenchmarkGone"])
        return report["comparisons"]

    def test_one_launch_serves_every_case_in_the_order_that_the_stream_records(self):
        self.sides(">out")
        rows = self.assert_judged("--results", "out", "old", "new", "-r", 30, "--events", "events")
        self.assertEqual(self.rows("compare", "events"), rows)
        events = [strict_json(line) for line in self.lines("events")]
        for case in (0, 1):
            blocks = [event for event in events if event.get("type") == "block" and event["case"] == case]
            order = [("./old", "./new")[seen["side"]] for block in blocks for seen in block["observations"]]
            self.assertEqual(self.lines("launches"), ["./old", "./new"] + order)
        self.assertFalse(os.path.exists("out"))

    def test_a_shard_without_a_whole_case_tells_an_added_one_from_a_lost_one(self):
        self.write("less", writer("", Same=100), True)
        self.write("more", writer("", Same=100, Extra=1), True)
        for sides, status in (("less", "more"), 0), (("more", "less"), 1):
            streams = [f"{status}.{shard}" for shard in (1, 2, 3)]
            for shard, stream in enumerate(streams, 1):
                words = ["--fail-on", "missing", "--shard", f"{shard}/3", "--events", stream]
                self.abba("suite", "--results", "-", *sides, *words, status=status if shard == 2 else 0)
            self.abba("compare", *streams, "--fail-on", "missing", status=status)

    def test_standard_output(self):
        self.sides("")
        self.assert_judged("--results", "-", "old", "new")

    def test_each_side_s_own_folder(self):
        self.sides(">out")
        for name in ("old", "new"):
            self.write(f"{name}.d/run", Path(name).read_text(), True)
        self.assert_judged("--results", "out", "--directory", "old.d", "--directory", "new.d", "./run", "./run")

    def test_an_earlier_file_is_neither_read_nor_lost(self):
        earlier = "BenchmarkSame 1 5 ns/op\nBenchmarkEarlier 1 5 ns/op\n"
        self.write("out", earlier)
        self.sides(">>out")
        self.assert_judged("--results", "out", "old", "new")
        self.assertIn("did not write out", self.abba("suite", "--results", "out", "old", "true", status=3).stderr)
        self.assertEqual(Path("out").read_text(), earlier)
        self.assertEqual(sorted(os.listdir()), ["launches", "new", "old", "out"])

    def test_a_later_launch_that_fails_or_writes_nothing(self):
        for trouble in ("exit 1", "rm out", "sed -i /Worse/d out"):
            Path("launches").unlink(missing_ok=True)
            self.sides(">out", f'[ "$(wc -l <launches)" -lt 7 ] || {trouble}\n')
            self.assertEqual(self.rows("suite", "--results", "out", "old", "new", status=3)[1]["verdict"], "invalid")

    def test_slow_values_within_a_launch_count(self):
        self.write("old", "#!/bin/sh\nprintf '%s\\n' 10 10 10 10\n", True)
        self.write("new", "#!/bin/sh\nprintf '%s\\n' 10 10 10 50\n", True)
        row = self.row("suite", "--results", "-", "old", "new")
        self.assertEqual((row["verdict"], round(row["estimate_pct"])), ("slower", 100))

    def test_each_column_is_a_case(self):
        self.write("old", "#!/bin/sh\necho 'read,write'; echo 1,2\n", True)
        self.write("new", "#!/bin/sh\necho 'read,write'; echo 1,3\n", True)
        rows = self.rows("suite", "--results", "-", "old", "new")
        self.assertEqual({row["case"]: row["verdict"] for row in rows}, {"read": "equivalent", "write": "slower"})

    def test_units_that_differ(self):
        self.write("old", "#!/bin/sh\necho 'BenchmarkX 1 5 ns/op 7 B/op'\n", True)
        self.write("new", "#!/bin/sh\necho 'BenchmarkX 1 7 B/op'\n", True)
        self.assertEqual(self.row("suite", "--results", "-", "old", "new", status=3)["verdict"], "invalid")

    def test_refusals(self):
        self.sides(">out")
        os.mkfifo("pipe")
        self.refused(["suite", "--results", "pipe", "old", "new"], "plain file")
        self.refused(["suite", "--results", "out", "--launch-time", 1, "old", "new"], "--results")
        self.refused(["suite", "old", "new"], "--results")
