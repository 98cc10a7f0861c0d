"""The report formats."""
import contextlib
import csv
import fcntl
import html.parser
import io
import json
import os
import re
import struct
import subprocess
import termios
import unicodedata
from pathlib import Path
from xml.etree import ElementTree

import samples
from support import ABBA, ROOT, Scratch
from test_revisions import git

FORMATS = ["text", "json", "markdown", "csv", "html", "junit"]
HOSTILE = ["a|b", "`tick`", 'say "hi"', "two\nlines", "\x1b[31mred", "<b>bold</b>", "=1+1", "漢字", "@all", "]]>&amp;"]


def width(text):
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


class Formats(Scratch):
    def cases(self, factors, pairs=8):
        out = io.StringIO()
        csv.writer(out).writerows(
            [
                ["case", "old", "new"],
                *(
                    [name, 1000 + i % 7, factor * (1000 + i % 5)]
                    for name, factor in factors.items()
                    for i in range(pairs)
                ),
            ]
        )
        return self.write("t.csv", out.getvalue())

    def shown(self, name, *words, **more):
        return self.abba("compare", "t.csv", "--format", name, *words, **more).stdout

    def test_the_answer_comes_first(self):
        self.table(old=[115] * 8, new=[78.8] * 8)
        text = " ".join(self.shown("text", "--unit", "ms", "--seed", 42).split())
        self.assertTrue(
            text.startswith(
                "'new' is faster than 'old': 31.5% less time (1.46x as fast). "
                "95% confidence interval -31.5% to -31.5%, from 8 pairs; threshold 2%."
            ),
            text,
        )
        self.assertNotRegex(text + self.shown("markdown"), "decision|bootstrap")
        for name in ("text", "html"):
            self.assertIn(
                "the decision is faster. The median delta is -36.2 ms, with a bootstrap interval of -36.2 ms to "
                "-36.2 ms (seed 42, 2000 resamples)",
                " ".join(self.shown(name, "--unit", "ms", "--seed", 42, "--verbose").split()),
            )
        self.assertNotRegex(self.shown("html"), r"(?i)\bnan\b|\binf\b")

    def test_json_matches_the_reference_vectors(self):
        for case in json.loads((ROOT / "tests/data/stats-vectors.json").read_text())["pairs"]:
            row = self.row(
                "compare", self.table(old=case["baseline"], new=case["candidate"]), "-t", case["threshold_pct"]
            )
            for field in ("median_delta", "relative_delta_pct", "speedup", "decision", "verdict"):
                self.assertEqual(row[field], case[field])
            self.assertEqual(
                row["interval_pct"] and [row["interval_pct"]["low"], row["interval_pct"]["high"]], case["interval_pct"]
            )

    def test_small_values_keep_their_digits(self):
        self.table(old=[1.8] * 8, new=[2.2] * 8)
        for name in ("text", "markdown", "html"):
            self.assertRegex(self.shown(name, "--unit", "ns"), r"(?s)1\.80+ ns.*2\.20+ ns")

    def test_names_stay_text(self):
        self.cases(dict.fromkeys(HOSTILE, 1.1))
        outputs = {name: self.shown(name) for name in FORMATS}
        spelled = [name.replace("\n", "\\n").replace("\x1b", "\\x1b") for name in HOSTILE]
        self.assertNotIn("\x1b", "".join(outputs.values()))
        self.assertEqual([row["case"] for row in json.loads(outputs["json"])["comparisons"]], HOSTILE)
        self.assertEqual(
            [row["case"] for row in csv.DictReader(io.StringIO(outputs["csv"]))],
            ["'" + name if name[0] in "=@" else name for name in spelled],
        )
        self.assertEqual(
            [test.get("name") for test in ElementTree.fromstring(outputs["junit"]).iter("testcase")],
            [f"{name}: new" for name in spelled],
        )
        page = Page(outputs["html"])
        self.assertTrue(all(name in page.text for name in spelled))
        table = [line for line in outputs["markdown"].splitlines() if line.startswith("|")]
        self.assertEqual({line.count("|") for line in table}, {7})
        self.assertNotIn("<b>", outputs["markdown"])
        flagged = [line for line in outputs["text"].splitlines() if line.startswith("! ")]
        self.assertEqual((len(flagged), len({width(line) for line in flagged})), (len(HOSTILE), 1))

    def test_long_names_stay_apart_within_80_columns(self):
        self.cases({"x" * 100 + "A": 1, "x" * 100 + "B": 1.1})
        for name in FORMATS:
            joined = re.sub(r"\s", "", self.shown(name))
            self.assertTrue("xA" in joined and "xB" in joined, name)
        for text in (self.shown("text"), self.shown("text", "--verbose"), self.abba("summary", "t.csv").stdout):
            self.assertLessEqual(max(map(width, text.splitlines())), 80)
        self.assertEqual(self.shown("text", "--verbose").count("bootstrap"), 2)

    def test_notes_are_the_same_everywhere(self):
        self.table(old=[1, 2, 3], new=[1, 2, 4])
        for name in FORMATS:
            self.assertIn("too few samples: a verdict needs at least 6 pairs, not 3", self.shown(name))

    def test_colour_only_on_a_terminal(self):
        self.cases({"a": 1.1})
        for extra, coloured in (({}, True), ({"NO_COLOR": "1"}, False)):
            controller, terminal = os.openpty()
            subprocess.run([ABBA, "compare", "t.csv"], stdout=terminal, check=True, env={"TERM": "xterm", **extra})
            self.assertEqual(b"\x1b[" in os.read(controller, 65536), coloured)
            os.close(controller)
            os.close(terminal)

    def in_terminal(self, columns, *words):
        controller, terminal = os.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        subprocess.run([ABBA, *words], stdout=terminal, check=True, env={"NO_COLOR": "1"})
        os.close(terminal)
        with open(controller, "rb", buffering=0) as screen:
            output = b""
            with contextlib.suppress(OSError):
                while piece := screen.read(4096):
                    output += piece
        return output.decode().splitlines()

    def test_a_long_name_of_a_lone_case_follows_the_answer(self):
        self.cases({"long" * 10: 1.1})
        text = self.shown("text", "--unit", "ms")
        self.assertTrue(text.startswith("'new' is slower than 'old'"), text)
        self.assertEqual(text.count("long" * 10), 1)

    def test_a_name_that_nearly_fits_stays_on_its_line(self):
        self.cases({"a" * 28: 1.1, "b": 1})
        self.assertRegex(self.shown("text", "--unit", "ms"), r"(?m)^! a{28} .*% to .*slower")

    def test_a_narrow_terminal_keeps_each_row_on_a_line(self):
        self.cases({"parse": 1.1, "encode": 0.7, "decode": 1})
        self.table("two.csv", old=range(100, 160), new=range(200, 260))
        for columns in (40, 60):
            lines = self.in_terminal(columns, "compare", "t.csv", "--unit", "ms")
            self.assertRegex("\n".join(lines), r"(?m)^! parse .*\+10\.0% .*slower$")
            lines += self.in_terminal(columns, "compare", "two.csv", "--unit", "ms", "--verbose")
            lines += self.in_terminal(columns, "compare", "two.csv") + self.in_terminal(columns, "summary", "two.csv")
            self.assertLessEqual(max(map(width, lines)), columns)

    def test_the_count_is_said_once(self):
        self.cases({"a": 1, "b": 1, "c": 0.5})
        text = self.shown("text", "--unit", "ms", "--fail-on", "slower")
        self.assertEqual(text.splitlines()[0], "No regression in 3 benchmarks: 1 is faster and 2 are equivalent.")
        self.assertEqual(text.splitlines()[-1], "Gate passed: no regression found; 0 unsettled, 0 missing.")
        self.assertEqual(len(re.findall(r"\b3 [a-z]", text)), 1)

    def test_the_largest_regression_may_be_one_of_the_mean(self):
        times = {"steady": [110] * 60, "spiky": [100, 100, 400] * 20}
        rows = [(case, 100, time) for case in times for time in times[case]]
        self.table(**dict(zip(("case", "old", "new"), zip(*rows))))
        self.assertIn("regression is in spiky: the mean changes by +100%", self.shown("text", "--unit", "ms"))

    def test_a_long_table_gives_the_rarity_of_unseen_runs_once(self):
        header, case = map(json.loads, (ROOT / "tests/data/events-v1.jsonl").read_text().splitlines()[:2])
        events = [header]
        for number, pairs in enumerate((100, 40, 200, 400)):
            observations = [{"side": side, "time": 1, "memory": 1} for side in (0, 1)]
            block = {"type": "block", "case": number, "phase": "confirmatory", "observations": observations}
            events += [{**case, "case": number, "name": f"case{number}"}]
            events += [{**block, "block": place} for place in range(pairs)]
        self.write("t.csv", "".join(json.dumps(event) + "\n" for event in events))
        self.assertEqual(re.findall(r"rarer than 1 in (\d+)", self.shown("text")), ["10"])
        self.assertEqual(len(set(re.findall(r"rarer than 1 in (\d+)", self.shown("text", "--verbose")))), 4)

    def test_long_commands_get_labels_and_paths_stay_whole(self):
        path = "/" + "folder/" * 15
        for old, new, labels in (
            (f"{path}run --jobs 1 input", f"{path}run --jobs 4 input", ("--jobs 1", "--jobs 4")),
            (f"{path}old/run input", f"{path}new/run input", ("…old…", "…new…")),
            (f"/bin/grep -r word {path}a", f"/opt/rg word {path}b", ("grep …", "rg …")),
            (f"run -a {path}a", f"run -b {path}b", ("A", "B")),
            ("0a" * 20, "1b" * 20, ("0a" * 5, "1b" * 5)),
            ("short", f"./run {path}", ("short", "run …")),
        ):
            self.table(**{old: [2] * 8, new: [1] * 8})
            text = self.shown("text", "--unit", "s")
            self.assertTrue(text.startswith(f"'{labels[1]}' is faster than '{labels[0]}': 50.0% less"), text)
            self.assertIn(f"{labels[1]}: {new}", " ".join(text.split()))
            self.assertIn(f"'{new}' is faster", html.unescape(self.shown("junit", "--unit", "s")))

    def test_long_units_are_said_once_and_stay_apart(self):
        self.write("old", "BenchmarkA 10 9 ns/op 0 allocs/op\n" * 4)
        self.write("new", "BenchmarkA 10 9 ns/op 3 allocs/op\n" * 4)
        text = self.abba("compare", "old", "new", "--metric", "allocs/op").stdout
        self.assertIn(": 3 allocs/op against 0 allocs/op.", text)
        self.assertNotRegex(text, "inf|∞")
        self.write("old", "830000\n831000\n832000\n833000\n")
        self.write("new", "770000\n771000\n772000\n773000\n")
        text = self.abba("compare", "old", "new", "--unit", "requests/s").stdout
        self.assertRegex(text, r"old  831.5k requests/s  830.0k requests/s  833.0k requests/s\n")

    def test_percentiles_need_values_enough(self):
        for count, expected in ((49, []), (50, ["p90"]), (499, ["p90"]), (501, ["p90", "p99"])):
            self.table(old=range(1000, 1000 + count), new=range(2000, 2000 + count))
            page = self.shown("html")
            self.assertEqual(re.findall("<th>(p9.)", page), expected)
        self.assertIn("<td>1450<td>1495<td>1500", page)

    def test_the_axis_of_the_overview_reaches_past_every_mark(self):
        for factors in ((1, 1.01), (0.3, 41), (0.001, 1.3), (0.93, 3500)):
            self.cases(dict(zip("ab", factors)))
            page = self.shown("html")
            axis = re.search('<svg class="axis">(.*?)</svg>', page)[1]
            labels = [float(label.replace("−", "-")) for label in re.findall(r">([+−][\d.]+)%<", axis)]
            for row in self.rows("compare", "t.csv"):
                self.assertTrue(min(labels) <= row["interval_pct"]["low"] <= row["interval_pct"]["high"] <= max(labels))

    def test_advice_says_how_long_it_would_take(self):
        header, case = map(json.loads, (ROOT / "tests/data/events-v1.jsonl").read_text().splitlines()[:2])
        for times, advice in (
            ([4] * 3, "try --runs 30, which takes at least 4 min"),
            ([0.001] * 3, "try --runs 30$"),
            ([4, 4.4, 3.6, 4.01] * 3, r"try --runs \d00, which takes at least \d+ (min|h)"),
        ):
            blocks = [
                {
                    "type": "block", "case": 0, "phase": "confirmatory", "block": block,
                    "observations": [
                        {"side": 0, "time": times[0], "memory": 1}, {"side": 1, "time": time, "memory": 1}
                    ],
                }
                for block, time in enumerate(times)
            ]
            self.write("t.csv", "".join(json.dumps(event) + "\n" for event in (header, case, *blocks)))
            self.assertRegex(self.row("compare", "t.csv")["notes"][0], advice)

    def test_a_metric_that_follows_the_speed_is_no_regression(self):
        for name, time, rate in (("t.csv", 2, 100), ("new", 1, 200)):
            results = [samples.jmh_result([[time + fork / 1000] for fork in range(8)]) for _ in "ab"]
            results[1]["benchmark"] += "Again"
            for result in results:
                result["secondaryMetrics"]["gc.alloc.rate"]["rawData"] = [[rate + fork / 10] for fork in range(8)]
            self.write(name, results)
        text = self.shown("text", "new", "--metric", "all", "--fail-on", "slower")
        self.assertTrue(text.startswith("No regression in 4 comparisons: 2 are faster and 2 are only different."), text)
        self.assertNotRegex(text, "!|slower|worse|as long")
        self.assertIn("Gate passed: no regression found", text)
        self.assertIn('failures="0"', self.shown("junit", "new", "--metric", "all"))
        self.assertIn("All 2 benchmarks are worse.", self.shown("text", "new", "--metric", "gc.alloc.rate"))

    def test_a_judged_column_keeps_its_name(self):
        self.write("t.csv", "impl,latency_ms\n" + "old,10\nnew,12\n" * 8)
        for name in ("text", "markdown", "html", "junit"):
            self.assertIn("20.0% more latency", self.shown(name, "--value-column", "latency_ms"))

    def test_runs_of_one_stream_are_told_apart(self):
        header, *events = (ROOT / "tests/data/events-v1.jsonl").read_text().splitlines()
        lines = []
        for date, commit in (("2026-03-01T10:00:00Z", "a" * 40), ("2026-03-02T11:30:00Z", "b" * 40)):
            start = json.loads(header)
            start["environment"].update(date=date, revision=commit)
            lines += [json.dumps(start), *events]
        self.write("t.csv", "\n".join(lines) + "\n")
        for name in ("text", "markdown", "html"):
            shown = " ".join(self.shown(name).replace("&#8203;", "").split())
            self.assertIn("run 1 (2026-03-01 10:00 UTC, commit aaaaaaa)", shown)
            self.assertIn("run 2 (2026-03-02 11:30 UTC, commit bbbbbbb)", shown)
        names = [test.get("name") for test in ElementTree.fromstring(self.shown("junit")).iter("testcase")]
        self.assertEqual(len(set(names)), 4)

    def test_a_missing_case_fails_the_gate_everywhere(self):
        self.write("t.csv", samples.go() + samples.go(name="BenchmarkGone-8"))
        self.write("new", samples.go())
        words = ["new", "--fail-on", "missing"]
        self.assertRegex(
            self.shown("markdown", *words, status=1).splitlines()[0],
            r"^\*\*Gate failed:\*\* the candidate lacks \S*BenchmarkGone-8; 0 unsettled, 1 missing\.$",
        )
        self.assertEqual(ElementTree.fromstring(self.shown("junit", *words, status=1))[0].get("failures"), "1")
        gate = self.report("compare", "t.csv", *words, status=1)["gate"]
        self.assertEqual((gate["missing"], gate["missing_fired"]), (1, True))

    def test_many_pairs_get_the_exact_bootstrap_unless_asked(self):
        self.table(old=[100] * 10001, new=[110] * 10001)
        for words, resamples in (([], "exact"), (["--seed", 1], 2000), (["--resamples", 20], 20)):
            self.assertEqual(self.row("compare", "t.csv", *words)["bootstrap"]["resamples"], resamples)

    def test_markdown_puts_regressions_first_and_fits_a_comment(self):
        self.cases({**{f"same{i}": 1 for i in range(3000)}, "better": 0.9, "worse": 1.1})
        text = self.shown("markdown")
        self.assertLess(text.index("`worse`"), text.index("`better`"))
        self.assertLess(text.index("`better`"), text.index("<details>"))
        self.assertLess(len(text), 65536)
        self.cases({f"{'<' * 400}{i}": 1.1 for i in range(300)})
        self.assertLess(len(self.shown("markdown", "--fail-on", "slower", status=1)), 65536)

    def test_junit_and_csv(self):
        self.cases({"same": 1, "worse": 1.1, "open": 1.02})
        suite = ElementTree.fromstring(self.shown("junit"))[0]
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "skipped")], ["3", "1", "1"])
        failure = suite.find("testcase/failure")
        self.assertIn("confidence interval", failure.text)
        self.assertTrue(failure.text.startswith(failure.get("message")))
        for line, row in zip(csv.DictReader(io.StringIO(self.shown("csv"))), self.rows("compare", "t.csv")):
            self.assertEqual(
                (float(line["interval_low_pct"]), float(line["bootstrap_high"]), float(line["candidate_mad"])),
                (row["interval_pct"]["low"], row["bootstrap"]["high"], row["candidate"]["summary"]["mad"]),
            )
        self.write("u.csv", "case,old,new\nsame,1,2\nother,1,2\n")
        lines = list(csv.reader(io.StringIO(self.shown("csv", "u.csv"))))
        self.assertEqual({len(line) for line in lines}, {len(lines[0])})

    def test_html_is_self_contained_repeatable_and_small(self):
        self.cases({f"sort/{i + 1}": 0.9 if i < 500 else 1.1 for i in range(1000)}, pairs=30)
        self.abba(
            "compare", "t.csv", "-t", 3, "--resamples", 50, "--export-html", "one.html", "--export-html", "two.html"
        )
        text = Path("one.html").read_text()
        self.assertEqual(text, self.shown("html", "-t", 3, "--resamples", 50))
        self.assertLess(len(text.encode()), 5e6)
        page = Page(text)
        self.assertEqual(sum(tag == "figure" for tag, _ in page.tags), 3001)
        self.assertEqual(
            [
                tag
                for tag, attributes in page.tags
                if tag == "script" or "src" in attributes or attributes.get("href", "#")[0] != "#"
            ],
            [],
        )
        self.assertIn("abba compare --threshold 3 --resamples 50 t.csv", page.text)
        self.assertIn("the winner changes to 'old' between argument = 500 and 501", page.text)

    def test_summary_in_every_format(self):
        self.write("t", "1\n1\n1\n1\n9\n")
        self.assertRegex(self.abba("summary", "t", "--seed", 1).stdout, "█·+▂")
        for name in FORMATS:
            self.assertRegex(self.abba("summary", "t", "--format", name).stdout, r"\b9\b")


class Rankings(Scratch):
    def sides(self, **medians):
        return self.table(**{name: [median * (1000 + i % 5) for i in range(20)] for name, median in medians.items()})

    def ranking(self, *words):
        (ranking,) = self.report("compare", "t.csv", *words)["ranking"]
        return ranking["order"], ranking["best"], ranking["places"]

    def first_line(self, *words):
        return self.abba("compare", "t.csv", *words).stdout.splitlines()[0]

    def test_the_winner_leads_whatever_the_baseline(self):
        self.sides(grep=3.1, rg=1, ag=3.11, ack=40)
        for baseline in ("grep", "rg", "ag", "ack"):
            words = ["--baseline", baseline, "--unit", "ms"]
            self.assertEqual(self.ranking(*words), (["rg", "grep", "ag", "ack"], ["rg"], [1, 2, 2, 4]))
            self.assertEqual(self.first_line(*words), "'rg' is the fastest, 3.10x ahead of 'grep'.")
        self.assertEqual(self.ranking("--unit", "ops/s"), (["ack", "ag", "grep", "rg"], ["ack"], [1, 2, 2, 4]))

    def test_ties_are_ties(self):
        self.sides(a=1.2, b=1, c=1.005)
        self.assertEqual(self.ranking(), (["b", "c", "a"], ["b", "c"], [1, 1, 3]))
        self.assertEqual(
            self.first_line("--unit", "ms"), "'b' and 'c' are the fastest, 20.0% ahead of 'a'. They are tied."
        )
        self.sides(a=1, b=1, c=1)
        self.assertEqual(self.first_line("--unit", "ms"), "All 3 sides are tied.")
        self.table(a=[1, 1, 1], b=[2, 2, 2], c=[3, 3, 3])
        self.assertEqual(self.first_line("--unit", "ms"), "The data do not tell the 3 sides apart.")

    def test_slow_runs_do_not_win(self):
        for spiky in (98.5, 80):
            self.table(slow=[900] * 60, steady=[100] * 60, spiky=[spiky, spiky, 400] * 20)
            self.assertIn("steady", self.ranking()[1])
        self.table(slow=[900] * 60, steady=[100] * 60, spiky=[99.5, 99.5, 400] * 20)
        self.assertEqual(self.ranking()[1], ["steady"])

    def test_a_baseline_of_zero_is_ranked(self):
        self.table(some=[5] * 8, none=[0] * 8, many=[9] * 8)
        self.assertEqual(self.ranking(), (["none", "some", "many"], ["none"], [1, 2, 3]))
        self.assertNotRegex(self.abba("compare", "t.csv").stdout, r"\binf|nan")

    def test_each_case_has_its_own(self):
        self.write("t.csv", "case,a,b,c\n" + "small,1,2,3\nmedium,1,3,2\nlarge,3,2,1\neven,1,1,2\n" * 8)
        self.assertEqual(
            {ranking["case"]: ranking["best"] for ranking in self.report("compare", "t.csv")["ranking"]},
            {"small": ["a"], "medium": ["a"], "large": ["c"], "even": ["a", "b"]},
        )
        self.assertEqual(
            self.first_line("--unit", "ms"), "'a' is the fastest in 2 of 4 cases, 'c' in 1; 1 has no single winner."
        )

    def test_two_sides_have_none(self):
        self.assertEqual(self.report("compare", self.sides(a=1, b=2))["ranking"], [])


class PullRequests(Scratch):
    def setUp(self):
        super().setUp()
        git("init", "-b", "main")
        for size in (1, 2):
            self.write("data", "x" * size)
            git("add", "-A")
            git("commit", "-m", "change")

    def markdown(self, build, status):
        self.abba(
            "run", "--rev", "HEAD~", "--rev", "HEAD", "--build", build, "-r", 10, "true",
            "--fail-on", "slower", "-t", "1e9",
            "--export-markdown", "m", "--export-junit", "j", "--export-json", "k", status=status,
        )
        return self.lines("m")

    def test_markdown_names_the_commits_and_the_machine(self):
        lines = self.markdown("true", 0)
        self.assertTrue(lines[0].startswith("**Gate passed:**"))
        for commit in git("rev-list", "HEAD").split():
            self.assertIn(commit[:12], lines[-1])
        self.assertRegex(lines[-1], f"Machine: .* processors?, {os.uname().machine[:3]}")

    def test_a_failed_build_is_reported(self):
        lines = self.markdown("grep -q xx data || exit 0; (echo a; echo '``` @all broken') >&2; exit 7", 3)
        self.assertRegex(lines[0], r"^\*\*Gate error:\*\* .*the build of 'HEAD' failed with exit status 7")
        self.assertRegex(lines[-1], "^    .*``` @all broken$")
        self.assertIn("broken", ElementTree.parse("j").find(".//error").text)
        self.assertFalse(os.path.exists("k"))


class Outputs(Scratch):
    def setUp(self):
        super().setUp()
        self.table(old=[1] * 8, new=[2] * 8)

    def test_several_exports_at_once(self):
        self.write("real", "old")
        os.chmod("real", 0o600)
        os.symlink("real", "link")
        before = os.stat("real").st_ino
        done = self.abba("compare", "t.csv", "--export-json", "-", "--export-csv", "link", "--export-junit", "x")
        self.assertEqual(json.loads(done.stdout)["schema"], 1)
        self.assertEqual(
            (sorted(os.listdir()), os.stat("real").st_mode & 0o777), (["link", "real", "t.csv", "x"], 0o600)
        )
        self.assertTrue(os.path.islink("link") and os.stat("real").st_ino != before)

    def test_an_export_never_replaces_an_input(self):
        self.refused(["compare", "t.csv", "--export-csv", "./t.csv"], "would replace")
        self.refused(["compare", "t.csv", "--export-csv", "x", "--export-json", "x"], "same file")

    def test_a_closed_pipe_is_a_quiet_end(self):
        read, write = os.pipe()
        os.close(read)
        self.assertEqual(self.abba("compare", "t.csv", stdout=write).stderr, "")
        self.abba("compare", "t.csv", "--fail-on", "slower", stdout=write, status=1)
        os.close(write)

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            self.refused(["compare", "t.csv"], "No space left", stdout=full)
        self.refused(["compare", "t.csv", "--export-json", "/dev/full", "--export-csv", "kept"], "No space left")
        self.assertEqual(len(self.lines("kept")), 2)
