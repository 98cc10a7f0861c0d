"""The documents' examples, run as they stand."""
import json
import os
import re
import shutil
import subprocess

import jsonschema

import samples
from support import ABBA, BUILD, ROOT, Scratch
from test_revisions import git
from test_suite import mock

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# Caps the blocks, so that no example waits for a quiet machine. A gate may fire.
WRAPPER = f"""#!/bin/sh
case "$1 $*" in *" -r "* | *" --runs "*) ;; run* | suite* | bisect*) set -- "$@" --max-runs 16 ;; esac
{ABBA} "$@" || [ $? = 1 ]
"""


def blocks(language):
    return [
        (page.name, text)
        for page in PAGES
        for text in re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page.read_text())
    ]


class Docs(Scratch):
    def set_the_scene(self):
        """The files that the examples speak of."""
        self.write("bin/abba", WRAPPER, executable=True)
        self.write("data", "some text\n" * 100)
        for name, factor in (("old", 1), ("new", 1.1)):
            self.write(f"{name}.json", samples.google_benchmark(factor))
            self.write(f"{name}.txt", samples.go(factor))
            self.write(f"{name}/bench", mock(a=100 * factor, b=100), executable=True)
        both = samples.google_benchmark(1, "BM_old/64")
        both["benchmarks"] += samples.google_benchmark(2, "BM_new/64")["benchmarks"]
        self.write("both.json", both)
        self.table("timings.csv", old=[10] * 8, new=[11] * 8)
        self.write("prog", "#!/bin/sh\n", executable=True)
        self.write("bench", mock(a=100), executable=True)
        self.write("Makefile", "all:\n")
        shutil.copy(ROOT / "examples/count.c", ".")
        git("init", "-b", "main")
        git("add", "-A")
        git("commit", "-m", "start")
        git("tag", "v1.0")
        git("commit", "--allow-empty", "-m", "change")
        subprocess.run(["cmake", "--install", BUILD, "--prefix", "prefix"], check=True, stdout=subprocess.DEVNULL)
        here = os.getcwd()
        return {
            **os.environ,
            "PATH": f"{here}/bin:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": f"{here}/prefix/lib/pkgconfig",
            "SLURM_ARRAY_TASK_ID": "1",
        }

    def test_shell_examples(self):
        environment = self.set_the_scene()
        # `make` here is the project's own, which CI runs in earnest.
        scripts = [(page, text) for page, text in blocks("sh") if not text.startswith("make")]
        scripts += [(page, line) for page, text in blocks("console") for line in re.findall(r"(?m)^\$ (.*)", text)]
        self.assertGreater(len(scripts), 10)
        for page, script in scripts:
            with self.subTest(page=page, script=script):
                done = subprocess.run(
                    ["bash", "-euo", "pipefail", "-c", script],
                    env=environment, text=True, capture_output=True, stdin=subprocess.DEVNULL,
                )
                self.assertEqual(done.returncode, 0, done.stderr)

    def test_c_examples(self):
        programs = blocks("c")
        self.assertGreater(len(programs), 1)
        for _, text in programs:
            subprocess.run(
                [
                    "cc", "-O2", "-Wall", "-Werror", f"-I{ROOT}/include",
                    self.write("example.c", text),
                    f"-L{BUILD}", f"-Wl,-rpath,{BUILD}", "-labba", "-o", "example",
                ],
                check=True,
            )
            self.abba("-r", 6, program="./example")

    def test_the_stream_example_reads(self):
        ((_, text),) = blocks("jsonl")
        self.assertEqual(self.row("compare", self.write("e", text))["pairs"], 1)

    def test_workflows(self):
        workflows = [text for _, text in blocks("yaml") if "runs-on" in text]
        self.assertEqual(len(workflows), 2)
        for text in workflows:
            subprocess.run(["actionlint", self.write("workflow.yml", text)], check=True)

    def test_reports_follow_the_schema(self):
        schema = json.loads((ROOT / "docs/report.schema.json").read_text())
        self.write("a", samples.go() + samples.go(name="BenchmarkB-8") + samples.go(name="BenchmarkGone-8"))
        self.write("b", samples.go(2) + samples.go(name="BenchmarkB-8"))
        for report in (
            self.report("compare", "a", "b", "--fail-on", "slower", status=1),
            self.report("summary", "a"),
            self.report("compare", ROOT / "tests/data/events-v1.jsonl", "--resamples", "exact"),
        ):
            jsonschema.validate(report, schema)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page.name}: {name}")
                if anchor:
                    headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
                    anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                    self.assertIn(anchor, anchors, f"{page.name}: {name}")
