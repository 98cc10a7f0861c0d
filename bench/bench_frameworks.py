"""abba suite on pytest-benchmark, criterion.rs, Catch2 and Vitest, beside each one's own way of comparing.

Each suite has twelve cases, and the candidate does 10 % more work in two. Catch2 3 and Vitest come from the folder
that scripts/install-peers fills. The options let a part run by itself.
"""
import argparse
import contextlib
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Callable, NamedTuple
from xml.etree import ElementTree

from harness import ABBA, BUILD, bursty_neighbour, timed_rows

SOURCES = Path(__file__).resolve().with_name("frameworks")
PEERS = Path(os.environ.get("ABBA_PEERS", BUILD / "peers")).resolve()
PLANTED = {3: "slower", 8: "slower"}
CRITERION_CANDIDATE = "../criterion-candidate"
PARTS = ("own", "quiet", "neighbour")

# The cases that a comparison finds changed, by number.
Findings = dict[int, str]


def run(*words: object, planted: int = 0) -> str:
    environment = {**os.environ, "PLANTED": str(planted)}
    return subprocess.run(list(map(str, words)), env=environment, check=True, text=True, capture_output=True).stdout


def number_of(name: str) -> int:
    return int(re.findall(r"\d+", name)[-1])


def changes_of_means(old: dict[str, float], new: dict[str, float]) -> Findings:
    """Only criterion gives a verdict, so the others' means are held to abba's threshold of 2 %."""
    ratios = {number_of(name): new[name] / old[name] for name in old}
    return {number: "slower" if ratio > 1 else "faster" for number, ratio in ratios.items() if abs(ratio - 1) > 0.02}


def prepare_pytest() -> str:
    shutil.copy(SOURCES / "test_planted.py", ".")
    return f"{sys.executable} -m pytest"


def own_pytest(command: str, _: str) -> Findings:
    shutil.rmtree(".benchmarks", ignore_errors=True)
    run(*command.split(), "--benchmark-save=old")
    run(*command.split(), "--benchmark-save=new", "--benchmark-compare", planted=1)
    saved = (json.loads(path.read_text())["benchmarks"] for path in sorted(Path(".benchmarks").glob("*/*.json")))
    return changes_of_means(*({item["name"]: item["stats"]["mean"] for item in items} for items in saved))


def prepare_criterion() -> str:
    shutil.copytree(SOURCES / "criterion", ".", dirs_exist_ok=True)
    run("cargo", "bench", "--no-run")
    # Sides that shared a folder would each get a build of their own, which the timing is not about.
    shutil.copytree(".", CRITERION_CANDIDATE, dirs_exist_ok=True)
    with contextlib.chdir(CRITERION_CANDIDATE):
        run("cargo", "bench", "--no-run")
    return "cargo bench"


def own_criterion(command: str, pattern: str) -> Findings:
    shutil.rmtree("target/criterion", ignore_errors=True)
    run(*command.split(), "--", pattern, "--save-baseline", "old")
    text = run(*command.split(), "--", pattern, "--baseline", "old", planted=1)
    found = {}
    for section in re.split(r"(?m)^(?=spin/\d+ +time:)", text)[1:]:
        for words, verdict in (("has regressed", "slower"), ("has improved", "faster")):
            if words in section:
                found[number_of(section.split()[0])] = verdict
    return found


def prepare_catch2() -> str:
    folders = (f"-I{PEERS}/include", f"-L{PEERS}/lib", f"-Wl,-rpath,{PEERS}/lib")
    if not os.path.exists("planted"):
        run("c++", "-O2", SOURCES / "planted_catch2.cc", *folders, "-lCatch2Main", "-lCatch2", "-o", "planted")
    return "./planted"


def own_catch2(command: str, _: str) -> Findings:
    def means(planted: int) -> dict[str, float]:
        tests = ElementTree.fromstring(run(command, "--reporter", "xml", planted=planted)).iter("TestCase")
        return {test.attrib["name"]: float(next(test.iter("mean")).attrib["value"]) for test in tests}

    return changes_of_means(means(0), means(1))


def prepare_vitest() -> str:
    shutil.copy(SOURCES / "planted.bench.js", ".")
    if not os.path.exists("node_modules"):
        os.symlink(PEERS / "vitest3/node_modules", "node_modules")
    Path("package.json").write_text('{"type": "module"}')
    return "npx vitest bench"


def own_vitest(command: str, _: str) -> Findings:
    run(*command.split(), "--run", "--outputJson", "old.json")
    run(*command.split(), "--run", "--outputJson", "new.json", "--compare", "old.json", planted=1)
    files = (json.loads(Path(name).read_text())["files"][0] for name in ("old.json", "new.json"))
    groups = (file["groups"][0]["benchmarks"] for file in files)
    return changes_of_means(*({item["name"]: item["mean"] for item in group} for group in groups))


class Framework(NamedTuple):
    prepare: Callable[[], str]
    own_workflow: Callable[[str, str], Findings]
    target: float  # its own workflow's time over abba's
    candidate_folder: str = "."


FRAMEWORKS = {
    "pytest": Framework(prepare_pytest, own_pytest, 1 / 3),
    "criterion": Framework(prepare_criterion, own_criterion, 2, CRITERION_CANDIDATE),
    "catch2": Framework(prepare_catch2, own_catch2, 1 / 3),
    "vitest": Framework(prepare_vitest, own_vitest, 1 / 3),
}


def report(label: str, seconds: float, found: Findings, more: str = "") -> None:
    hits = sum(found.get(number) == verdict for number, verdict in PLANTED.items())
    print(f"{label:<22} {seconds:6.1f} s  found {hits} of 2, {len(found) - hits} false alarms{more}", flush=True)


def run_abba(label: str, command: str, candidate_folder: str) -> tuple[float, bool]:
    sides = ["--env", "PLANTED=0", "--env", "PLANTED=1", "--directory", ".", "--directory", candidate_folder]
    seconds, rows = timed_rows(ABBA, "suite", *sides, command, command)
    found = {number_of(row["case"]): row["verdict"] for row in rows if row["verdict"] in ("slower", "faster")}
    unsettled = sum(row["verdict"] == "unsettled" for row in rows)
    lengthened = sum("long-launches" in row["note_kinds"] for row in rows)
    pairs = sorted(row["pairs"] for row in rows)
    more = f", {unsettled} unsettled, {lengthened} with long launches, {pairs[0]} to {pairs[-1]} pairs"
    report(label, seconds, found, more)
    return seconds, found == PLANTED


def measure(name: str, options: argparse.Namespace) -> None:
    framework = FRAMEWORKS[name]
    command = framework.prepare()
    medians = {}
    for part in options.parts if options.runs else ():
        if part == "own":
            start = time.perf_counter()
            found = framework.own_workflow(command, options.criterion_cases)
            medians[part] = time.perf_counter() - start
            report(f"{name} own", medians[part], found)
            continue
        with bursty_neighbour() if part == "neighbour" else contextlib.nullcontext():
            runs = [run_abba(f"{name} {part}", command, framework.candidate_folder) for _ in range(options.runs)]
        medians[part] = statistics.median(seconds for seconds, _ in runs)
        print(f"{name} {part}: exactly the two in {sum(exact for _, exact in runs)} of {len(runs)} (target 9 of 10)")
    if {"own", "quiet"} <= medians.keys():
        ratio = medians["own"] / medians["quiet"]
        print(f"{name}: its own time over abba's is {ratio:.2f} (target {framework.target:.2f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frameworks", nargs="+", choices=FRAMEWORKS, default=FRAMEWORKS)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--runs", type=int, default=10, help="of abba in each part; 0 only builds the suites")
    parser.add_argument("--criterion-cases", default="spin", help="a pattern for criterion's own, long workflow")
    options = parser.parse_args()
    if not PEERS.exists():
        run(SOURCES.parents[1] / "scripts/install-peers", PEERS)
    for name in options.frameworks:
        folder = BUILD / "frameworks" / name
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
        measure(name, options)


if __name__ == "__main__":
    main()
