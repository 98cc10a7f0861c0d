"""Holds builds of stats_driver to the reference vectors, and to each other, to the last bit.

Each argument is a command that runs one build.
"""
import json
import random
import shlex
import subprocess
import sys
from pathlib import Path

VECTORS = json.loads((Path(__file__).parents[1] / "data/stats-vectors.json").read_text())
SUMMARY = "count min max mean std_dev median q1 q3 iqr mad".split()
JUDGEMENT = "decision verdict median_baseline median_delta relative_delta_pct speedup".split()


def request(name, values, *rest):
    def spell(item):
        return " ".join([str(len(item)), *map(repr, item)]) if isinstance(item, list) else str(item)

    return " ".join([name, *map(spell, (values, *rest))])


def reference_cases():
    for case in VECTORS["generator"]:
        yield request("generator", [], case["seed"]), case["states"]
    for case in VECTORS["samples"]:
        x = case["values"]
        yield request("summary", x), [case["summary"][field] for field in SUMMARY]
        for p, value in case["quantiles"]:
            yield request("quantile", x, p), [value]
        yield request("outliers", x, 1), case["tukey"]
        yield request("outliers", x, 2), case["mad"]
        for run in case["bootstrap"]:
            yield request("bootstrap", x, run["confidence_pct"], run["seed"], run["resamples"]), run["interval"]
        yield request("exact", x, 95), case["bootstrap_exact_95"]
        yield request("order", x, 95), case["median_interval_95"] or []
    for case in VECTORS["pairs"]:
        asked = request(
            "paired", case["baseline"], case["candidate"], case["threshold_pct"], case["confidence_pct"], 0, 0
        )
        yield asked, [case[field] for field in JUDGEMENT] + (case["interval_pct"] or [])


def large_requests():
    """Sizes and methods that the vectors do not reach."""
    rng = random.Random(1)
    for n in (40, 999, 6000):
        b = [100 + rng.expovariate(0.2) for _ in range(n)]
        c = [(100 + rng.expovariate(0.2)) * (1.2 if i % 2 else 0.8) for i in range(n)]
        yield request("summary", b)
        yield request("bootstrap", b, 95, 5, 200)
        yield request("exact", b, 99)
        spiked = [value * (4 if i % 7 == 0 else 0.9) for i, value in enumerate(b)]
        for candidate in (c, spiked):
            for baseline in (b, [1e6, *b[1:]]):
                yield request("unpaired-grounds", baseline, candidate, 2, 95, 0, 0)
                for could_stop_early, period in ((0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (1, 3)):
                    yield request("paired-grounds", baseline, candidate, 2, 95, could_stop_early, period)


def ask(command, requests):
    done = subprocess.run(
        shlex.split(command), input="\n".join(requests), text=True, stdout=subprocess.PIPE, check=True
    )
    answers = [
        [float.fromhex(word).hex() if "0x" in word else word for word in line.split()]
        for line in done.stdout.splitlines()
    ]
    assert len(answers) == len(requests), f"{command}: {len(answers)} answers to {len(requests)} requests"
    return answers


def main(commands):
    requests, expected = map(list, zip(*reference_cases()))
    expected = [[item if isinstance(item, str) else float(item).hex() for item in row] for row in expected]
    large = list(large_requests())
    requests += large
    expected += ask(commands[0], large)
    failed = False
    for command in commands:
        wrong = [case for case in zip(requests, ask(command, requests), expected) if case[1] != case[2]]
        for asked, got, wanted in wrong:
            print(f"{asked[:60]}: {got} is not {wanted}")
        print(f"{command}: {len(requests) - len(wrong)} of {len(requests)} answers equal to the last bit")
        failed |= bool(wrong)
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
