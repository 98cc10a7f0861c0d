"""A repository of two commits whose program writes down where its code lies each time that it runs."""
from test_revisions import EmptyRepository, git

WORK = r"""
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
%s
__attribute__((noinline)) void work(const char *version) {
    FILE *log = fopen(getenv("PLACES"), "a");
    const char *iteration = getenv("HYPERFINE_ITERATION");
    fprintf(log, "%%s %%d %%s\n", version, (int)((uintptr_t)work %% 4096), iteration ? iteration : "none");
    fclose(log);
}
"""
UNUSED = "__attribute__((used)) int unused(int x) { return x * x + 3; }"
MAIN = 'void work(const char *);\nint main(void) { work("%s"); return 0; }\n'
SOURCES = [{"work.c": WORK % "", "main.c": MAIN % "old"}, {"work.c": WORK % UNUSED, "main.c": MAIN % "new"}]
REVISIONS = ("--rev", "HEAD~1", "--rev", "HEAD")


class Built(EmptyRepository):
    def setUp(self):
        super().setUp()
        self.places = self.top / "places"
        self.environment["PLACES"] = str(self.places)

    def history(self, files=None, sources=SOURCES):
        for version in sources:
            for name, content in {**version, **(files or {})}.items():
                self.write(name, content, executable=str(content).startswith("#!"))
            git("add", "-A")
            git("commit", "--allow-empty", "-m", "change")

    def measure(self, build, *words, command="./prog", **more):
        self.places.unlink(missing_ok=True)
        row = self.row("run", *REVISIONS, "--build", build, "-r", 4, *words, command, env=self.environment, **more)
        self.assertEqual(list((self.top / "tmp").iterdir()), [])
        return row

    def offsets(self, version, span=64):
        """Where that version's code lay in each timed run, within a cache line or a longer span."""
        timed = [line.split() for line in self.lines(self.places) if "warmup" not in line]
        return [int(words[1]) % span for words in timed if words[0] == version]

    def sweeps(self, build, *words, step=16, **more):
        """Asserts that the runs of both sides covered every offset equally often."""
        row = self.measure(build, *words, **more)
        self.assertIn("sweeps-count-once", row["note_kinds"], row["notes"])
        for version in "old", "new":
            counted = self.offsets(version)[-4:]
            self.assertEqual(sorted(offset // step for offset in counted), sorted([*range(64 // step)] * (step // 16)))
        return row

    def stays(self, build, kind, *words, **more):
        """Asserts that both sides ran as they were built, and that the row says why."""
        row = self.measure(build, *words, **more)
        self.assertIn(kind, row["note_kinds"], row["notes"])
        self.assertNotIn("sweeps-count-once", row["note_kinds"])
        for version in "old", "new":
            self.assertEqual(len(set(self.offsets(version))), 1)
        return row
