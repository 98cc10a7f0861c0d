"""--layouts, with cc and make. tests/peers has the other compilers, linkers and build systems."""
import json
import re
import shutil
from pathlib import Path

from built import REVISIONS, SOURCES, Built
from support import SAMPLE_PROGRAM
from test_suite import mock

CC = "cc -O2 main.c work.c -o prog"
MAKEFILE = """\
prog: main.o libwork.a
\tcc main.o -L. -lwork -o prog
libwork.a: work.o
\tar rc $@ $^
%.o: %.c
\techo $< >> $(PLACES).compiled
\tcc -O2 -c $<
"""
SLOW_LINKER = """#!/bin/sh
sleep 0.05
echo >> links
test $(wc -l < links) -le ${MOST_LINKS:-99} && exec /usr/bin/ld "$@"
"""
COST_BY_PLACE = """#!/bin/sh
./prog
set -- $(tail -n 1 "$PLACES")
cost=$(sed -n $(($2 % 256 / 16 + 1))p "$PLACES.costs")
test "$1" = new && cost=$((cost + ${MORE:-0}))
echo "cost $cost"
"""
CALLERS = r"""
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
void work(const char *);
__attribute__((noinline)) void caller(void) { work("any"); }
int main(void) {
    caller();
    FILE *log = fopen(getenv("OFFSETS"), "a");
    return fprintf(log, "%zu %zu %zu\n", (uintptr_t)main % 64, (uintptr_t)caller % 64, (uintptr_t)work % 64) < 0;
}
"""


class Builds(Built):
    def test_a_bare_cc_line(self):
        self.history()
        row = self.sweeps(CC)
        self.noted(row, "linked in 4 layouts")
        self.assertFalse({"same-bytes", "same-code"} & set(row["note_kinds"]))

    def test_make_compiles_once(self):
        self.history({"Makefile": MAKEFILE})
        self.sweeps("make")
        self.assertEqual(sorted(self.lines(f"{self.places}.compiled")), ["main.c", "main.c", "work.c", "work.c"])

    def test_inputs_that_the_build_deletes_or_replaces(self):
        self.history({"Makefile": MAKEFILE, "other.c": "#include <stdlib.h>\nvoid work(char *v) { abort(); }\n"})
        self.sweeps("make && rm *.o *.a")
        self.sweeps("make && rm libwork.a && cc -c other.c && ar rc libwork.a other.o")
        self.sweeps("mkdir b && cd b && cc -O2 -c ../main.c ../work.c && cc *.o -o ../prog && cd .. && rm -r b")
        self.stays("make && cc -c other.c && cat other.o > main.o", "link-failed")

    def test_response_files_and_odd_names(self):
        self.history()
        self.sweeps("""cc -O2 -c main.c && cc -O2 -c work.c -o 'a b.o' && echo 'main.o "a b.o"' > r && cc @r -o prog""")
        self.sweeps(f"{CC} -Wl,--exclude-libs,libother.a")
        self.sweeps(f"{CC} $(yes -- -L/no/such/folder/anywhere | head -n 4000)")

    def test_code_behind_an_aligned_function_moves_too(self):
        self.history({"aligned.c": "__attribute__((aligned(64))) int first(void) { return 1; }\n"})
        self.sweeps("cc -O2 main.c aligned.c work.c -o prog")

    def test_a_function_and_its_callers_meet_in_every_combination_of_offsets(self):
        self.history({"main.c": CALLERS})
        self.environment["OFFSETS"] = str(self.top / "offsets")
        self.measure(CC, "--layouts", 16, "-r", 16)
        main, caller, work = zip(*map(str.split, self.lines(self.top / "offsets")))
        self.assertEqual((len(set(zip(main, work))), len(set(zip(caller, work)))), (16, 16))

    def test_the_most_layouts_of_a_small_program(self):
        self.history()
        self.measure(CC, "--layouts", 64, "-r", 64)
        self.assertEqual(len(set(self.offsets("new", 256))), 16)

    def test_stripped_and_copied_programs_stay_stripped(self):
        self.history({"run": "#!/bin/sh\n! grep -q symtab bin/tool && exec bin/tool\n"})
        self.sweeps(f"{CC} -g && mkdir bin && install -s prog bin/tool && rm prog", command="./run")
        self.sweeps(f"{CC} && strip prog && mkdir bin && ln prog bin/tool", command="./run")
        self.sweeps(f"{CC} -s && mkdir bin && ln -s ../prog bin/tool", command="./run")

    def test_a_shared_library_of_the_build(self):
        self.history()
        self.sweeps("cc -O2 -shared -fPIC work.c -o libwork.so && cc main.c -L. -lwork -Wl,-rpath,$PWD -o prog")

    def test_the_stack_stays_as_it_was_linked(self):
        self.history({"run": "#!/bin/sh\nreadelf -lW prog | grep GNU_STACK | grep -qv RWE && exec ./prog\n"})
        self.sweeps(CC, command="./run")

    def test_a_build_that_is_run_again_has_nothing_to_do(self):
        self.history({"Makefile": MAKEFILE})
        self.sweeps("make", "--prepare", "make --question")

    def test_only_what_the_runs_open_is_linked_again(self):
        self.history({"tools/ld": '#!/bin/sh\necho "$@" >> "$PLACES.linked"\nexec /usr/bin/ld "$@"\n'})
        self.sweeps(f"{CC} -Btools && cc -Btools main.c work.c -o idle")
        outputs = [Path(line.split(" -o ")[1].split()[0]).name for line in self.lines(f"{self.places}.linked")]
        self.assertEqual((outputs.count("prog"), outputs.count("idle")), (10, 2))
        self.sweeps(CC, "-w", 0)

    def test_the_side_that_ran_last_warms_up_again_after_a_slow_link(self):
        self.history({"tools/ld": '#!/bin/sh\nsleep 0.1\nexec /usr/bin/ld "$@"\n'})
        self.measure(f"{CC} -Btools")
        versions, _, iterations = zip(*map(str.split, self.lines(self.places)))
        self.assertEqual(iterations, ("warmup-0", "warmup-0", "warmup-1", *"00112233"))
        self.assertEqual(versions[2], versions[1])
        self.measure(f"{CC} -Btools", "-w", 0)
        self.assertEqual(len(self.lines(self.places)), 8)


class Variants(Built):
    """The program's cost depends only on its place within 256 bytes, and its links are too slow to come unasked."""

    def setUp(self):
        super().setUp()
        self.history({"tools/ld": SLOW_LINKER, "run": COST_BY_PLACE})
        self.stream = self.top / "stream.jsonl"

    def costs(self, costs, *words):
        """`costs` has those of the places that do not cost 100."""
        Path(f"{self.places}.costs").write_text("".join(f"{costs.get(place, 100)}\n" for place in range(0, 256, 16)))
        self.stream.unlink(missing_ok=True)
        return self.measure(
            f"{CC} -Btools -fno-toplevel-reorder", "--extract", r"cost:ms=cost (\d+)", "--metric", "cost",
            "--seed", 1, "--events", self.stream, *words, command="./run",
        )

    def places_of(self, version):
        return self.offsets(version, 256)

    def unlucky_place(self):
        """One that only the candidate has in the first variant."""
        self.costs({})
        return min(set(self.places_of("new")) - set(self.places_of("old")))

    def test_the_luck_of_one_variant_is_not_believed(self):
        costs = {self.unlucky_place(): 200}
        self.assertEqual(self.costs(costs, "-r", 96, "--layouts", 4)["verdict"], "slower")
        self.assertEqual(len(set(self.places_of("new"))), 4)
        row = self.costs(costs, "-r", 32)
        self.assertIn("more-variants", row["note_kinds"])
        self.assertNotEqual(row["verdict"], "slower")
        self.assertEqual(self.row("compare", self.stream)["interval_pct"], row["interval_pct"])

        blocks = [event for event in map(json.loads, self.lines(self.stream)) if event.get("phase") == "confirmatory"]
        for side, version in enumerate(["old", "new"]):
            places = self.places_of(version)[-32:]
            self.assertEqual(sorted(places), sorted([*range(0, 256, 16)] * 2))
            files = [
                (block["layout"], variant) for block in blocks[-32:]
                for run, variant in zip(block["observations"], block.get("variants", [0, 0])) if run["side"] == side
            ]
            self.assertEqual((len(set(files)), len(set(zip(files, places, strict=True)))), (16, 16))

    def test_a_change_in_every_layout_needs_no_more_links(self):
        self.environment["MORE"] = "5"
        row = self.costs({}, "-r", 32)
        self.assertEqual(row["verdict"], "slower")
        self.assertNotIn("more-variants", row["note_kinds"])

    def test_a_real_loss_is_found_again(self):
        self.environment["MORE"] = "10"
        row = self.costs({place: 120 for place in range(0, 256, 64)}, "-r", 32)
        self.assertEqual(row["verdict"], "slower")
        self.assertIn("more-variants", row["note_kinds"])

    def test_a_variant_that_cannot_be_linked_leaves_the_layouts(self):
        self.environment["MOST_LINKS"] = "6"
        row = self.costs({self.unlucky_place(): 200}, "-r", 32)
        self.assertEqual((row["verdict"], len(set(self.places_of("new")))), ("slower", 4))


class OneLayout(Built):
    def test_nothing_is_linked(self):
        self.history({"prog": "#!/bin/sh\n"})
        row = self.measure("true", "-r", 6)
        self.assertEqual(row["pairs"], 6)
        self.assertNotIn("layout", " ".join(row["notes"]))

    def test_layouts_1_leaves_the_build_alone(self):
        self.history()
        self.environment.pop("COMPILER_PATH", None)
        row = self.measure(f'test -z "$COMPILER_PATH" && {CC}', "--layouts", 1, "-r", 6)
        self.assertEqual((row["pairs"], len(set(self.offsets("new")))), (6, 1))

    def test_a_link_that_is_not_seen(self):
        self.history()
        self.noted(self.stays(f"env -i PATH=$PATH {CC}", "link-unseen"), "prog being linked for 'HEAD~1'")

    def test_a_link_that_fails_on_one_side(self):
        refusal = "test -e prog && grep -q new main.c && echo no more >&2 && exit 1"
        self.history({"tools/ld": f'#!/bin/sh\n{refusal}\nexec /usr/bin/ld "$@"\n'})
        self.noted(self.stays(f"{CC} -Btools", "link-failed"), "prog of 'HEAD' could not be linked again: no more")

    def test_code_that_does_not_move(self):
        unpadded = '#!/bin/sh\nexec /usr/bin/ld $(printf "%s\\n" "$@" | grep -v -e /front- -e /between-)\n'
        self.history({"tools/ld": unpadded})
        self.stays(f"{CC} -Btools", "code-unmoved")

    def test_a_program_that_is_changed_after_linking(self):
        self.history()
        self.stays(f"{CC} && echo payload >> prog", "changed-after-link")
        self.stays(f"{CC} && objcopy --add-section .payload=main.c prog", "changed-after-link")

    def test_a_program_that_a_hook_replaces(self):
        self.history()
        self.stays(CC, "program-replaced", "--prepare", CC)

    def test_runs_that_open_nothing_linked(self):
        self.history()
        self.stays(CC, "links-unopened", "--setup", "./prog", command="true")

    def test_equal_builds_are_reported(self):
        self.history(sources=[SOURCES[0], {"README": "words"}])
        self.assertIn("same-bytes", self.measure(CC)["note_kinds"])
        self.assertIn("same-code", self.measure(f"{CC} -g -Wl,-rpath,$PWD")["note_kinds"])

    def test_options(self):
        self.refused(["run", "--layouts", 4, "true", "true"], "--layouts needs --rev and --build")
        for count in 0, 65, "many":
            self.refused(["run", *REVISIONS, "--build", "true", "--layouts", count, "true"], "--layouts")


class Suites(Built):
    """The suite is a script that reports a time planted for the offset at which the program finds its code."""

    def suite(self, old, new, *words):
        offset = "./prog; at=$(($(tail -n 1 $PLACES | cut -d ' ' -f 2) % 64)); "
        offset += "long=$(echo $time | grep -vc '^0.0'); value="
        suites = [mock(a=f"{offset}$(({time}))") for time in (old, new)]
        self.history(sources=[{**files, "bench": suite} for files, suite in zip(SOURCES, suites)])
        return self.row("suite", *REVISIONS, "--build", CC, *words, "./bench", env=self.environment)

    def test_luck_cancels(self):
        row = self.suite("100 + at", "100 + (at + 16) % 64")
        self.assertEqual((row["verdict"], row["estimate_pct"]), ("equivalent", 0))
        self.assertFalse({"long-launches", "two-binaries"} & set(row["note_kinds"]))

    def test_luck_that_fades_in_long_launches_is_no_change(self):
        for offset in 0, 16, 32, 48:
            with self.subTest(offset=offset):
                row = self.suite(*(f"100 + 30 * (at == {at % 64}) * (1 - long)" for at in (offset, offset + 16)))
                self.assertEqual(row["verdict"], "equivalent")
                self.assertNotIn("long-launches", row["note_kinds"])

    def test_the_bootstrap_of_few_sweeps_is_that_of_their_pairs(self):
        row = self.suite("100", "200 + at", "-r", 8)
        self.assertLess(row["bootstrap"]["low"], row["bootstrap"]["high"])

    def test_luck_does_not_hide_a_pause_in_long_launches(self):
        row = self.suite("100 + at", "100 + (at + 16) % 64 + 10 * long")
        self.assertEqual(row["verdict"], "slower")

    def test_binaries_from_elsewhere_are_said_to_be(self):
        words = ("-r", 1, "--filter", "copy/1", "--long-launch-time", "1ms")
        for other, noted in (shutil.copy(SAMPLE_PROGRAM, "copy"), True), (SAMPLE_PROGRAM, False):
            row = self.rows("suite", SAMPLE_PROGRAM, other, *words)[0]
            self.assertEqual("two-binaries" in row["note_kinds"], noted)


class Records(Built):
    def blocks(self, path):
        events = map(json.loads, self.lines(path))
        return [event for event in events if event.get("phase") == "confirmatory"]

    def test_the_stream_names_the_layout_that_ran_and_gives_the_same_row(self):
        self.history()
        events = self.top / "events"
        row = self.measure(CC, "--layouts", 8, "-r", 10, "--events", events)
        layouts = [block["layout"] for block in self.blocks(events)][-16:]
        self.assertEqual([sorted(layouts[:8]), sorted(layouts[8:])], [[*range(1, 9)]] * 2)
        self.assertEqual(len(set(zip(layouts, self.offsets("new")[-16:]))), 8)
        self.assertEqual(self.row("compare", events), row)

    def test_the_reports_show_the_spread(self):
        self.history()
        events = self.top / "events"
        self.measure(CC, "-r", 32, "--events", events)
        planted = []
        for event in map(json.loads, self.lines(events)):
            event.pop("variants", None)
            for run in event.get("observations", []):
                run["time"] = 0.013 if event.get("layout") == 2 + run["side"] else 0.01
            planted.append(json.dumps(event))
        self.write("planted", "\n".join(planted))
        row = self.row("compare", "planted")
        self.assertEqual((row["verdict"], row["pairs"], row["layouts"]["count"]), ("equivalent", 8, 4))
        self.assertEqual(row["layouts"]["candidate"]["medians"], [0.01, 0.01, 0.013, 0.01])
        self.assertAlmostEqual(row["layouts"]["baseline"]["spread_pct"], 30)
        text = " ".join(self.abba("compare", "planted").stdout.split())
        self.assertIn("8 sweeps through 4 layouts", text)
        self.assertIn("by up to 30%", text)
        self.assertIn("By layout", self.abba("compare", "planted", "--format", "html").stdout)
        self.assertNotIn("layout-spread", self.row("compare", "planted", "--threshold", 40)["note_kinds"])

    def test_a_damaged_layout_is_refused(self):
        self.history()
        events = self.top / "events"
        self.measure(CC, "--events", events)
        text = events.read_text()
        for old, new in ('"layout":2', '"layout":3'), ('"layout":2', '"layout":5'), ('"layout":2,', ""):
            self.refused(["compare", self.write("damaged", text.replace(old, new))], "layout does not fit", "damaged")
        second = '"block":1,"layout"'
        for variants, cause in ("[0,1]", "do not fit"), ("[64,64]", "do not fit"), ("[0]", "for each observation"):
            damaged = re.sub(f"{second}:\\d", rf'\g<0>,"variants":{variants}', text)
            self.refused(["compare", self.write("damaged", damaged)], cause, "damaged")
        self.write("damaged", text.replace('"blocks_per_group":4', '"blocks_per_group":0'))
        self.refused(["compare", "damaged"], "from 2 to 64 layouts")

    def test_shards_join(self):
        self.history()
        parts = [self.top / "1", self.top / "2"]
        words = ("-L", "n", "1,2", "--seed", 1)
        rows = [
            self.measure(CC, *words, "--shard", f"{part.name}/2", "--events", part, command="./prog {n}")
            for part in parts
        ]
        self.assertEqual(self.rows("compare", *parts), rows)
