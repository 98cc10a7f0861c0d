"""abba suite and benchmark programs. A script stands in for Google Benchmark, so that its times are known."""
import os

from support import BUILD, SAMPLE_PROGRAM, Scratch

MOCK = r"""#!/bin/sh
name=$(printf '%s\n' @NAMES@)
for word; do case $word in
    --help) echo "benchmark [--benchmark_list_tests] [--benchmark_min_time=@SYNTAX@]"; exit ;;
    --benchmark_list_tests*) listing=yes ;;
    --benchmark_filter=*) name=$(printf '%s\n' @NAMES@ | grep -E "${word#*=}") ;;
    --benchmark_min_time=*) time=${word#*=} ;;
    --benchmark_out=*) out=${word#*=} ;;
esac; done
[ -z "$listing" ] || { echo "${name:-nothing matches}"; exit; }
echo "$0 $name $time" >>launches
case $name in @VALUES@ esac
row="{\"name\": \"$name\", \"run_type\": \"iteration\", \"real_time\": $value, \"cpu_time\": 1}"
echo "{\"context\": {}, \"benchmarks\": [$row]}" >"$out"
"""


def mock(syntax="<min_time>", **cases):
    values = " ".join(
        f"'{name}') {value if isinstance(value, str) else f'value={value}'} ;;" for name, value in cases.items()
    )
    return (
        MOCK.replace("@SYNTAX@", syntax)
        .replace("@NAMES@", " ".join(f"'{name}'" for name in cases))
        .replace("@VALUES@", values)
    )


class Suite(Scratch):
    def test_carry_over_restarts_the_count_in_the_stream_too(self):
        clean_up = "if [ -e mess ]; then value=$((value + 50)); rm mess; fi"
        self.write("tidy", mock(work=f"value=50; {clean_up}"), True)
        self.write("sloppy", mock(work=f"value=40; {clean_up}; : >mess"), True)
        row = self.row("suite", "tidy", "sloppy", "--events", "e", "--seed", 1)
        self.assertEqual((row["verdict"], round(row["estimate_pct"])), ("slower", 80))
        self.assertIn("carry-over", row["note_kinds"])
        self.assertEqual(self.row("compare", "e"), row)

    def test_each_case_gets_its_own_outcome(self):
        noisy = "value=$((100 + $(grep -c . launches) * 7 % 23))"
        self.write("old", mock(same=100, worse=100, crash=100, gone=1, noisy=noisy, **{"T<a+b>(1)/8": 100}), True)
        self.write(
            "new",
            mock("<float>s", same=100, worse=105, crash="kill -SEGV $$", added=1, noisy=noisy, **{"T<a+b>(1)/8": 50}),
            True,
        )
        report = self.report("suite", "old", "new", "-M", 30, "--events", "e", "--seed", 1, status=3)
        rows = {row["case"]: row for row in report["comparisons"]}
        self.assertEqual(
            {name: row["verdict"] for name, row in rows.items()},
            {
                "same": "equivalent",
                "worse": "slower",
                "crash": "invalid",
                "noisy": "unsettled",
                "T<a+b>(1)/8": "faster",
            },
        )
        self.assertEqual((rows["worse"]["pairs"], rows["noisy"]["pairs"]), (10, 30))
        self.assertEqual(
            [(item["case"], item["present"]) for item in report["one_sided"]], [("gone", "old"), ("added", "new")]
        )
        self.assertEqual(self.rows("compare", "e"), report["comparisons"])
        # A trial, a warm-up, one launch for each observation, and the long one that checks the pass.
        self.assertEqual(
            [line.split()[2] for line in self.lines("launches") if line.startswith("./new same")],
            ["0.000000s"] + ["0.002000s"] * (1 + rows["same"]["pairs"]) + ["0.500000s"],
        )
        self.assertIn("./old same 0.002000", self.lines("launches"))

    def test_a_case_that_one_of_three_lacks_is_measured_for_the_others(self):
        self.write("old", mock(a=100, b=100), True)
        self.write("new", mock(a=100, b=130), True)
        for cases in ({"a": 100}, {"other": 100}):
            self.write("lacks", mock(**cases), True)
            self.write("e", "")
            report = self.report("suite", "old", "lacks", "new", "--events", "e")
            slower = [row for row in report["comparisons"] if row["verdict"] == "slower"]
            self.assertEqual([(row["case"], row["candidate"]["name"]) for row in slower], [("b", "new")])
            self.assertEqual([item["missing"] for item in report["one_sided"] if item["case"] == "b"], ["lacks"])
            self.assertEqual(self.rows("compare", "e"), report["comparisons"])

    def test_other_metrics_and_the_gate(self):
        self.write("old", mock(a=100), True)
        self.write("new", mock(a=110), True)
        self.assertEqual(
            [row["verdict"] for row in self.rows("suite", "old", "new", "--metric", "cpu,time")],
            ["equivalent", "slower"],
        )
        self.abba("suite", "old", "new", "--fail-on", "slower", status=1)
        self.refused(["suite", "old", "new", "--metric", "speed"], "no metric")
        self.refused(["suite", "old", "new", "--filter", "z"], "--filter")

    def test_a_program_s_own_lines_are_no_cases(self):
        for program, filter_, cases in (
            (self.write("google", mock(a=1, b=1, c=1, d=1), True), ".", ["a", "b", "c", "d"]),
            (SAMPLE_PROGRAM, "/1|process|done", ["copy/1:once", "copy/1:again"]),
        ):
            self.write("talks", f'#!/bin/sh\necho "process: $$ ("; {os.path.abspath(program)} "$@"; echo done\n', True)
            rows = self.rows("suite", "talks", "talks", "-r", 1, "--filter", filter_)
            self.assertEqual([row["case"] for row in rows], cases)

    def test_what_is_no_suite(self):
        self.refused(["suite", "true", "true"], "abba run")
        self.refused(["suite", "true"], "two suites")
        self.refused(["suite", self.write("old", mock(a=1), True), SAMPLE_PROGRAM], "Google Benchmark")
        self.assertIn("No such file", self.abba("suite", "./none", "./none", status=3).stderr)

    def test_abba_s_own_programs(self):
        rows = self.rows("suite", SAMPLE_PROGRAM, SAMPLE_PROGRAM, "-r", 2, "--filter", "/1")
        self.assertEqual([(row["case"], row["pairs"]) for row in rows], [("copy/1:once", 2), ("copy/1:again", 2)])


class Program(Scratch):
    def test_listing_and_filtering(self):
        self.assertEqual(
            self.abba("--list", "--filter", "2", program=SAMPLE_PROGRAM).stdout, "copy/2:once\ncopy/2:again\n"
        )
        self.refused(["--filter", "z"], "no case", program=SAMPLE_PROGRAM)
        self.assertIn("--design", self.abba("--help", program=SAMPLE_PROGRAM).stdout)

    def test_each_design_is_recorded_and_replays(self):
        for design, pairs in (("repeated", 48), ("fresh", 48), ("hierarchical", 8)):
            report = self.report("--design", design, "-r", 48, "--events", design, program=SAMPLE_PROGRAM)
            self.assertEqual(
                (report["runs"][0]["protocol"]["design"], report["comparisons"][0]["pairs"]), (design, pairs)
            )
            self.assertEqual(self.rows("compare", design), report["comparisons"])

    def test_a_wrong_answer_is_invalid(self):
        rows = self.rows(program=SAMPLE_PROGRAM, env={**os.environ, "ANSWER_WRONGLY": "1"}, status=3)
        self.assertEqual([row["verdict"] for row in rows], ["invalid"] * 2)

    def test_the_examples_agree_with_their_baselines(self):
        for name, cases in (("count", 1), ("sort", 6), ("bootstrap", 2)):
            self.assertEqual(len(self.rows("-r", 4, program=BUILD / "examples" / name)), cases)
