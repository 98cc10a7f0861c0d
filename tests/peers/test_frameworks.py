"""abba suite on the real frameworks. Times are planted, or differ by a sleep that no machine can hide.

ABBA_PEERS names a folder with the conda-forge packages and the node_modules that scripts/install-peers installs.
"""
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from support import ROOT, Scratch

PEERS = Path(os.environ.get("ABBA_PEERS", "/nonexistent"))
ONCE = ("--runs", 1, "--warmup", 0)


def run(*words, **more):
    subprocess.run([str(word) for word in words], check=True, stdout=subprocess.DEVNULL, **more)


def files_in(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path: path.read_bytes() for path in paths}


class Framework(Scratch):
    def verdicts(self, *words, **more):
        return {row["case"]: row["verdict"] for row in self.rows("suite", *words, **more)}

    def outcomes(self, *words, **more):
        """For runs too short for a verdict: whether each case failed, or took over twice as long."""
        def outcome(row):
            if row["verdict"] == "invalid":
                return "invalid"
            medians = [row[side]["summary"]["median"] for side in ("baseline", "candidate")]
            return "sleeps" if medians[1] > 0.02 and medians[1] > 2 * medians[0] else "runs"

        return {row["case"]: outcome(row) for row in self.rows("suite", *ONCE, *words, **more)}

    def commit(self):
        if not os.path.exists(".git"):
            run("git", "init", "-q")
        run("git", "add", "-A")
        run("git", "-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-qm", "change")


GOOGLE = r"""
#include <benchmark/benchmark.h>
#include <cstdlib>
static void twin(benchmark::State &state, double seconds) {
    for (auto _ : state) state.SetIterationTime(seconds);
}
static void pauses(benchmark::State &state) {
    long calls = 0;
    for (auto _ : state) state.SetIterationTime(std::getenv("NEW") && ++calls % 100000 == 0 ? 0.2 : 2e-6);
}
int main(int argc, char **argv) {
    for (double seconds : {0.001, std::getenv("NEW") ? 0.004 : 0.002, 0.003})
        benchmark::RegisterBenchmark("twin", twin, seconds)->UseManualTime();
    benchmark::RegisterBenchmark("pauses", pauses)->UseManualTime();
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
"""

# The candidate's planted times scatter too much to settle, except in lockstep.
NOISY_GOOGLE = r"""
#include <benchmark/benchmark.h>
#include <cstdlib>
#include <unistd.h>
static void noisy(benchmark::State &state, bool sleeps) {
    static const double noise[] = {-6, 3, 6, -3};
    bool is_noisy = std::getenv("NEW") && !std::getenv("ABBA_LOCKSTEP_SEAT");
    double seconds = 1e-6 * (100 + is_noisy * noise[std::atoi(std::getenv("HYPERFINE_ITERATION")) % 4]);
    if (sleeps) usleep(1000);
    for (auto _ : state) state.SetIterationTime(seconds);
}
BENCHMARK_CAPTURE(noisy, computes, false)->UseManualTime();
BENCHMARK_CAPTURE(noisy, sleeps, true)->UseManualTime();
BENCHMARK_CAPTURE(noisy, threads, false)->UseManualTime()->Threads(2);
BENCHMARK_MAIN();
"""


class GoogleBenchmark(Framework):
    def test_only_a_case_that_computes_runs_in_lockstep(self):
        run("c++", self.write("b.cc", NOISY_GOOGLE), "-lbenchmark", "-pthread", "-o", "b")
        rows = self.rows("suite", "b", "b", "--env", "OLD=1", "--env", "NEW=1", "--runs", 100)
        self.assertEqual(
            [(row["verdict"], "lockstep" in row["note_kinds"]) for row in rows],
            [("equivalent", True), ("unsettled", False), ("unsettled", False)],
        )

    def test_cases_of_one_name_and_a_rare_pause(self):
        run("c++", self.write("b.cc", GOOGLE), "-lbenchmark", "-pthread", "-o", "b")
        self.assertEqual(
            self.verdicts("b", "b", "--env", "OLD=1", "--env", "NEW=1"),
            {
                "twin/manual_time": "equivalent",
                "twin/manual_time #2": "slower",
                "twin/manual_time #3": "equivalent",
                "pauses/manual_time": "slower",
            },
        )


GO = """package p
import ("runtime"; "testing")
func report(b *testing.B) { b.ReportMetric(float64(100 * runtime.GOMAXPROCS(0)), "ns/op") }
func BenchmarkA(b *testing.B) { b.Run("n", report); b.Run("n-2", report) }
func BenchmarkB(b *testing.B) { report(b) }
"""


class Go(Framework):
    def medians(self, *words):
        rows = self.rows("suite", *ONCE, *words)
        sides = ("baseline", "candidate")
        return {row["case"]: [round(row[side]["summary"]["median"] * 1e9) for side in sides] for row in rows}

    def test_the_user_s_processors_and_pattern(self):
        self.write("go.mod", "module example.org/p\n")
        self.write("p_test.go", GO)
        run("go", "test", "-c", "-o", "p")
        expected = dict.fromkeys(("BenchmarkA/n", "BenchmarkA/n-2", "BenchmarkB"), [100, 200])
        self.assertEqual(self.medians("p", "p", "--env", "GOMAXPROCS=1", "--env", "GOMAXPROCS=2"), expected)
        self.assertEqual(self.medians("p -test.cpu=1", "p --test.cpu 2"), expected)
        self.assertEqual(
            self.medians(*["p -test.cpu=1,3 -test.bench=A/n$"] * 2),
            {"BenchmarkA/n": [100, 100], "BenchmarkA/n-3": [300, 300]},
        )


# The clock moves only when the package says so.
PYTEST = """
import os
import random
import pytest
import shop

now = [0.0]
luck = random.uniform(1, 1.001)

def clock():
    now[0] += 1e-9
    return now[0]

def spend(name):
    now[0] += shop.COSTS[name] * luck

@pytest.mark.benchmark(timer=clock)
@pytest.mark.parametrize("name", shop.COSTS)
def test_cost(benchmark, name):
    with open(os.environ["LOG"], "a") as log:
        print(name, file=log)
    benchmark(spend, name)

def test_skips(benchmark):
    pytest.skip()

def test_is_no_benchmark():
    assert False
"""


class Pytest(Framework):
    PYTHON = "/usr/bin/python3"
    SETTINGS = "--benchmark-disable --benchmark-autosave"

    def setUp(self):
        super().setUp()
        self.environment = {**os.environ, "LOG": os.path.abspath("log"), "PYTHONUSERBASE": os.path.abspath("user")}
        ask = [self.PYTHON, "-c", "import site; print(site.getusersitepackages())"]
        self.site = subprocess.check_output(ask, env=self.environment, text=True).strip()
        os.mkdir("project")
        os.chdir("project")
        self.write("test_shop.py", PYTEST)
        self.write("pytest.ini", f"[pytest]\naddopts = {self.SETTINGS}\n")
        self.command = f"{self.PYTHON} -m pytest"

    def revisions(self, **costs):
        self.write("src/shop/__init__.py", f"COSTS = {dict.fromkeys(costs, 0.001)}\n")
        self.commit()
        self.write("src/shop/__init__.py", f"COSTS = {costs}\n")

    def test_an_editable_install_and_settled_cases(self):
        self.revisions(same=0.001, worse=0.002)
        self.write(f"{self.site}/shop.pth", os.path.abspath("src"))
        self.assertEqual(
            self.verdicts("--rev", "HEAD", self.command, "--max-runs", 14, "-t", 1e-5, env=self.environment),
            {"test_shop.py::test_cost[same]": "unsettled", "test_shop.py::test_cost[worse]": "slower"},
        )
        self.assertLess(self.lines("../log").count("worse"), self.lines("../log").count("same"))

    def test_a_plain_install_and_a_failing_case(self):
        self.revisions(worse=0.05, broken="no number")
        shutil.copytree("src/shop", f"{self.site}/shop")
        self.assertEqual(
            self.outcomes("--rev", "HEAD", self.command, env=self.environment, status=3),
            {"test_shop.py::test_cost[worse]": "sleeps", "test_shop.py::test_cost[broken]": "invalid"},
        )

    def test_an_installed_module_that_the_revision_lacks(self):
        self.revisions(same=0.001)
        self.write("src/shop/__init__.py", "import _shop_native\n")
        self.write(f"{self.site}/_shop_native.py", "")
        self.write(f"{self.site}/shop-1.dist-info/RECORD", "_shop_native.py,,\nshop/__init__.py,,\n")
        self.write(f"{self.site}/shop-1.dist-info/direct_url.json", {"url": Path.cwd().as_uri()})
        self.write(f"{self.site}/shop/__init__.py", "")
        done = self.abba("suite", "--rev", "HEAD", self.command, env=self.environment, status=3)
        self.assertIn("the same for every revision", done.stderr)

    def test_the_project_is_left_as_it_was(self):
        self.write("shop.py", "COSTS = {'a': 0.001, 'b': 0.001}\n")
        before = files_in("."), os.listdir()
        chosen = self.command + " -k 'not [a]'"
        self.assertEqual(list(self.outcomes(chosen, chosen, env=self.environment)), ["test_shop.py::test_cost[b]"])
        self.assertEqual((files_in("."), os.listdir()), before)


@unittest.skipUnless(PEERS.exists(), "needs ABBA_PEERS")
class CurrentPytest(Pytest):
    PYTHON = str(PEERS / "bin/python")
    SETTINGS = Pytest.SETTINGS + " -n 2 --cov"


CRITERION = """
use criterion::*;
use std::time::Duration;
fn planted(bencher: &mut Bencher, nanoseconds: u64) {
    bencher.iter_custom(|count| {
        (0..count).for_each(|index| { black_box(index); });
        Duration::from_nanos(count * nanoseconds)
    });
}
fn all(criterion: &mut Criterion) {
    let cost = || std::fs::read_to_string(std::env::var("COST").unwrap()).unwrap().parse().unwrap();
    criterion.bench_function("same (1+1)", |bencher| planted(bencher, 100));
    criterion.bench_function("worse", |bencher| planted(bencher, cost()));
    criterion.bench_function(&"long".repeat(30), |bencher| planted(bencher, 100));
    criterion.bench_function("panics", |bencher| { assert!(cost() == 100); planted(bencher, 100) });
    criterion.bench_function("sleeps", |bencher| bencher.iter(|| std::thread::sleep(Duration::from_millis(1))));
}
criterion_group!(group, all);
criterion_main!(group);
"""


class Criterion(Framework):
    def test_cargo_bench_and_its_program(self):
        shutil.copytree(ROOT / "bench/frameworks/criterion", ".", dirs_exist_ok=True)
        self.write("benches/planted.rs", CRITERION)
        # Nothing here depends on criterion's own speed, and it builds much sooner without optimisation.
        self.write("Cargo.toml", Path("Cargo.toml").read_text() + '[profile.bench.package."*"]\nopt-level = 0\n')
        self.write("old", "100")
        self.write("new", "110")
        self.write("target/criterion/worse/base/sample.json", "saved")
        saved = files_in("target/criterion")
        run("cargo", "bench", "--no-run", "--quiet")
        (program,) = (path for path in Path("target/release/deps").glob("planted-*") if not path.suffix)
        sides = ("--env", "COST=old", "--env", "COST=new")
        self.assertEqual(
            self.verdicts(*sides, *[f"{program} same|worse|long|panics".replace("|", "\\|")] * 2, status=3),
            {"same (1+1)": "equivalent", "worse": "slower", "long" * 30: "equivalent", "panics": "invalid"},
        )
        # The fast clock must not touch the samples: a hundred times 1 ms would be 0.1 s.
        row = self.row("suite", *sides, program, program, "--filter", "sleeps", "--runs", 3)
        self.assertTrue(0.001 <= row["baseline"]["summary"]["min"] < 0.1)

        # A second folder, whose build is already there.
        shutil.copytree(".", "other", ignore=shutil.ignore_patterns("other"))
        self.write("other/old", "120")
        folders = ("--directory", ".", "--directory", "other", "--env", "COST=old")
        self.assertEqual(self.verdicts(*folders, "cargo bench wor", "cargo bench -- wor"), {"worse": "slower"})
        self.assertEqual(files_in("target/criterion"), saved)


CATCH2 = r"""
#include <chrono>
#include <cstdlib>
#include <unistd.h>
static const bool is_new = std::getenv("NEW");
TEST_CASE("a, [b] ~\"c\"") {
    SECTION("inner") { BENCHMARK("nap") { return usleep(is_new ? 30000 : 0); }; }
}
TEST_CASE("hidden", "[!benchmark]") {
    GENERATE(1, 2);
    BENCHMARK("twice") { return getpid(); };
}
TEST_CASE("plain") { CHECK(true); }
TEST_CASE("clock") {
    BENCHMARK("never goes back") {
        auto before = std::chrono::steady_clock::now();
        for (int reading = 0; reading < 50000; reading++) {
            if (reading % 1000 == 0) usleep(1);
            auto now = std::chrono::steady_clock::now();
            if (now < before) std::abort();
            before = now;
        }
    };
}
TEST_CASE("wrong") {
    BENCHMARK("answer") { return getpid(); };
    CHECK(!is_new);
}
"""


class Catch2(Framework):
    def check(self, head, *flags):
        run("c++", "-std=c++17", self.write("b.cc", head + CATCH2), *flags, "-o", "b")
        outcomes = self.outcomes("b", "b", "--env", "OLD=1", "--env", "NEW=1", status=3)
        self.assertEqual(
            outcomes,
            {
                'a, [b] ~"c"/inner/nap': "sleeps",
                "clock/never goes back": "runs",
                "hidden/twice": "runs",
                "hidden/twice #2": "runs",
                "wrong/answer": "invalid",
            },
        )

    def test_version_2(self):
        self.check("#include <catch2/catch.hpp>", "-DCATCH_CONFIG_MAIN", "-DCATCH_CONFIG_ENABLE_BENCHMARKING")

    @unittest.skipUnless(PEERS.exists(), "needs ABBA_PEERS")
    def test_version_3(self):
        folders = (f"-I{PEERS}/include", f"-L{PEERS}/lib", f"-Wl,-rpath,{PEERS}/lib")
        self.check("#include <catch2/catch_all.hpp>", *folders, "-lCatch2Main", "-lCatch2")


VITEST_HEAD = """
import { appendFileSync } from 'node:fs'
import { isNew } from './side.js'
const nap = () => { Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, isNew ? 30 : 0.1) }
const breaks = () => { if (isNew) throw new Error('boom') }
const logs = () => { appendFileSync(process.env.LOG, 'x'); nap() }
"""

VITEST_3 = """
import { bench, describe } from 'vitest'
describe('a (b)', () => { bench('nap', nap); bench('breaks', breaks) })
bench('logs', logs, { time: 1e9 })
"""

VITEST_5 = """
import { test, describe } from 'vitest'
describe('a (b)', () => {
  test('first', async ({ bench }) => { await bench('nap', { writeResult: 'saved.json' }, nap).run() })
  test('second', async ({ bench }) => { await bench('breaks', nap).run(); breaks() })
})
test('third', async ({ bench }) => { await bench('logs', logs).run({ time: 1e9 }) })
"""


@unittest.skipUnless(PEERS.exists(), "needs ABBA_PEERS")
class Vitest(Framework):
    def check(self, version, source, names):
        environment = {**os.environ, "PATH": f"{PEERS}/bin:{os.environ['PATH']}", "LOG": os.path.abspath("log")}
        for side in ("old", "new"):
            self.write(f"{side}/a.bench.js", VITEST_HEAD + source)
            self.write(f"{side}/side.js", f"export const isNew = {str(side == 'new').lower()}\n")
            self.write(f"{side}/package.json", {"type": "module", "scripts": {"bench": "vitest bench"}})
            self.write(f"{side}/saved.json", "saved")
            os.symlink(PEERS / f"vitest{version}/node_modules", f"{side}/node_modules")
        folders = ("--directory", "old", "--directory", "new")
        # A benchmark that was not shortened would never end.
        outcomes = self.outcomes(*folders, "npx vitest bench", "npm run bench", env=environment, status=3)
        self.assertEqual(outcomes, {f"a.bench.js > {name}": outcome for name, outcome in names.items()})
        self.assertEqual(Path("new/saved.json").read_text(), "saved")

        # After the launch that finds the cases, those that are not wanted stay out.
        os.remove("log")
        self.write("new/a.bench.js", Path("new/a.bench.js").read_text().replace("if (isNew) throw", "if (0) throw"))
        self.outcomes(*folders, *["npx vitest bench"] * 2, "--filter", "nap", env=environment)
        self.assertLess(os.path.getsize("log"), 10)

    def test_version_3(self):
        self.check(3, VITEST_3, {"a (b) > nap": "sleeps", "a (b) > breaks": "invalid", "logs": "sleeps"})

    def test_version_5(self):
        names = {"a (b) > first > nap": "sleeps", "a (b) > second > breaks": "invalid", "third > logs": "sleeps"}
        self.check(5, VITEST_5, names)

    def test_a_package_that_leads_back_to_the_checkout(self):
        self.write("a.bench.js", "import { bench } from 'vitest'\nbench('a', () => {})\n")
        self.write("packages/shop/index.js", "")
        self.commit()
        os.makedirs("shared")
        os.symlink(os.path.abspath("packages/shop"), "shared/shop")
        build = f"ln -s {os.path.abspath('shared')} node_modules"
        vitest = f"{PEERS}/vitest3/node_modules/.bin/vitest bench"
        done = self.abba("suite", "--rev", "HEAD", "--build", build, vitest, status=3)
        self.assertIn("the package 'shop' leads to", done.stderr)
