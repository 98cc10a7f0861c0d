"""Commits that only move code, and the same with 5 % more work, judged with layouts and with --layouts 1.

The whole takes long. With --results it keeps what is done in a file and goes on from there, and --seconds ends a
sitting.
"""
import argparse
import json
import os
import random
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Iterator

from harness import ABBA

SOURCES = Path(__file__).with_name("layouts")
GAP = "/* gap */"
COMMITS = 20
SCRIPTS = ["arithmetic", "tables", "calls"]
FILES_IN_BIG_BUILD = 50
UNUSED, WORK, NOTHING = "unused code", "5 % more work", "no change"
COMMON_KINDS = [(UNUSED, 4), (UNUSED, 1), (WORK, 4), (WORK, 1)]
# With one layout the interpreter's verdict is nearly always wrong, and quick. So a right one is timed too.
KINDS = {"loops": COMMON_KINDS, "interpreter": [*COMMON_KINDS, (NOTHING, 1)]}
# Without the second flag gcc moves the unused functions behind the others.
CC = "gcc -O2 -fno-toplevel-reorder"
# Compilers find it through -B, and abba's own links go through it too.
TIMED_LINKER = """#!/bin/bash
start=$EPOCHREALTIME
/usr/bin/ld "$@" && echo "$start $EPOCHREALTIME" >>"$LINK_LOG"
"""


@dataclass(frozen=True)
class Trial:
    program: str
    change: str
    commit: int
    layouts: int


@dataclass(frozen=True)
class Result:
    trial: Trial
    fired: bool
    verdicts: list[str]
    seconds: float
    measuring_seconds: float  # of those


def git(folder: Path, *words: str) -> None:
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.org"]
    subprocess.run(["git", *identity, *words], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def versions(source: str) -> list[str]:
    """The source before and after each commit. They add unused functions in front or between, remove or reorder."""
    rng = random.Random(1)
    pieces = source.split(GAP)
    unused: list[tuple[int, str]] = []

    def add(gap: int, name: str) -> None:
        steps = "".join(f"x = x * {rng.randrange(999)} ^ x >> {1 + step % 7}; " for step in range(rng.randint(1, 24)))
        unused.append((gap, f"unsigned {name}(unsigned x) {{ {steps}return x; }}\n"))

    def text() -> str:
        fillings = ["".join(code for gap, code in unused if gap == place) for place in range(len(pieces))]
        return "".join(filling + piece for filling, piece in zip(fillings, pieces))

    for number in range(4):
        add(rng.randrange(1, len(pieces)), f"old_{number}")
    texts = [text()]
    for commit in range(COMMITS):
        if commit % 4 == 0:
            add(1, f"front_{commit}")
        elif commit % 4 == 1:
            for number in range(2):
                add(rng.randrange(2, len(pieces)), f"between_{commit}_{number}")
        elif commit % 4 == 2:
            unused.pop(rng.randrange(len(unused)))
        else:
            unused[:] = [(rng.randrange(1, len(pieces)), code) for _, code in unused]
        texts.append(text())
    return texts


def commit_pair(folder: Path, trial: Trial) -> None:
    name = f"{trial.program}.c"
    before, after = versions((SOURCES / name).read_text())[trial.commit:trial.commit + 2]
    shutil.copy(SOURCES / "loops.h", folder)
    (folder / "ld").write_text(TIMED_LINKER)
    (folder / "ld").chmod(0o755)
    git(folder, "init", "--quiet")
    changed = {UNUSED: after, WORK: f"#define PLANTED 1\n{after}", NOTHING: before}
    for text in before, changed[trial.change]:
        (folder / name).write_text(text)
        git(folder, "add", "--all")
        git(folder, "commit", "--allow-empty", "--message", "change")


def layout_option(layouts: int) -> list[str]:
    """Four is the default, which also links variants of them."""
    return [] if layouts == 4 else ["--layouts", str(layouts)]


def run(trial: Trial, main_object: Path) -> Result:
    """The time counts from the end of the last build, so it includes the extra links."""
    if trial.program == "loops":
        build = f"{CC} -c loops.c && c++ -B. loops.o {shlex.quote(str(main_object))} -lbenchmark -o prog"
        words = ["suite", "./prog"]
    else:
        build = f"{CC} -B. interpreter.c -o prog"
        words = ["run", f"./prog {SCRIPTS[trial.commit % len(SCRIPTS)]}"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        commit_pair(folder, trial)
        mark, log = folder / "built", folder / "links"
        done = subprocess.run(
            [
                ABBA, *words, "--rev", "HEAD~1", "--rev", "HEAD", *layout_option(trial.layouts),
                "--build", f"{build} && touch {shlex.quote(str(mark))}", "--fail-on", "slower", "--format", "json",
            ],
            cwd=folder, capture_output=True, text=True, env={**os.environ, "LINK_LOG": str(log), "LC_ALL": "C"},
        )
        seconds = time.time() - mark.stat().st_mtime
        links = [[float(moment) for moment in line.split()] for line in log.read_text().splitlines()]
        linking_seconds = sum(end - start for start, end in links[2:])
    if done.returncode > 1:
        raise SystemExit(f"abba ended with status {done.returncode} in {trial}:\n{done.stderr}")
    rows = json.loads(done.stdout)["comparisons"]
    measuring_seconds = seconds - linking_seconds
    if trial.program == "interpreter":
        # The work around each link would outweigh runs this short, and a command's runs can simply be added up.
        summaries = [rows[0][side]["summary"] for side in ("baseline", "candidate")]
        measuring_seconds = sum(summary["count"] * summary["mean"] for summary in summaries)
    return Result(trial, done.returncode == 1, [row["verdict"] for row in rows], seconds, measuring_seconds)


def trials(programs: list[str]) -> Iterator[Trial]:
    for commit in range(COMMITS):
        for program in programs:
            for change, layouts in KINDS[program]:
                yield Trial(program, change, commit, layouts)


def show(results: list[Result], program: str) -> None:
    print(f"{program} (targets: fires at most once for unused code; 95 % of work slower; 10 % unsettled; 2x the time)")
    for change, layouts in KINDS[program]:
        own = [result for result in results if result.trial == Trial(program, change, result.trial.commit, layouts)]
        verdicts = [verdict for result in own for verdict in result.verdicts]
        counts = ", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in sorted(set(verdicts)))
        seconds = [result.seconds for result in own]
        measuring = [result.measuring_seconds for result in own]
        if own:
            print(
                f"  {change:<14} --layouts {layouts}: fired in {sum(result.fired for result in own)} of {len(own)}; "
                f"median {statistics.median(seconds):.2f} s, {statistics.median(measuring):.2f} s of measuring "
                f"(mean {statistics.mean(measuring):.2f} s); rows: {counts}",
                flush=True,
            )


def measure_big_build() -> None:
    """Times a whole comparison of a command that does nothing, so recording, linking and checking all count."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(SOURCES / "loops.h", folder)
        for number in range(FILES_IN_BIG_BUILD):
            names = f"#define LOOPS loops_{number}\n#define make_data make_data_{number}\n"
            names += f"#define EXTRA_RUNS_PCT extra_runs_{number}\n"
            (folder / f"part_{number}.c").write_text(names + (SOURCES / "loops.c").read_text())
        (folder / "main.c").write_text("int main(void) { return 0; }\n")
        (folder / "Makefile").write_text("CFLAGS = -O2 -g\nmain: $(patsubst %.c,%.o,$(wildcard *.c))\n")
        git(folder, "init", "--quiet")
        git(folder, "add", "--all")
        git(folder, "commit", "--message", "all")
        mark = folder / ".git" / "built"
        build = f"make -j{os.cpu_count()} && touch {shlex.quote(str(mark))}"
        for layouts in 4, 1:
            start = time.time()
            words = [ABBA, "run", "--rev", "HEAD", "--rev", "HEAD", "--build", build, *layout_option(layouts)]
            subprocess.run([*words, "-r", "64", "./main"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
            built, after = mark.stat().st_mtime - start, time.time() - mark.stat().st_mtime
            print(
                f"two builds of {FILES_IN_BIG_BUILD} files, --layouts {layouts}: {built:.2f} s, and then {after:.2f} s "
                f"or {100 * after / built:.1f} % more (target 25 %)",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["loops", "interpreter", "build"])
    parser.add_argument("--results", type=Path)
    parser.add_argument("--seconds", type=float, default=float("inf"), help="start no trial after this long")
    options = parser.parse_args()
    deadline = time.monotonic() + options.seconds
    kept = options.results.read_text().splitlines() if options.results and options.results.exists() else []
    results = [Result(Trial(**fields.pop("trial")), **fields) for fields in map(json.loads, kept)]
    programs = [part for part in options.parts if part != "build"]
    with tempfile.TemporaryDirectory() as folder:
        main_object = Path(folder) / "main.o"
        if "loops" in programs:
            subprocess.run(["c++", "-O2", "-c", SOURCES / "loops_main.cc", "-o", main_object], check=True)
        for trial in trials(programs):
            if time.monotonic() > deadline or any(result.trial == trial for result in results):
                continue
            results.append(run(trial, main_object))
            if options.results:
                with options.results.open("a") as file:
                    print(json.dumps(asdict(results[-1])), file=file)
    for program in programs:
        show(results, program)
    if "build" in options.parts:
        measure_big_build()


if __name__ == "__main__":
    main()
