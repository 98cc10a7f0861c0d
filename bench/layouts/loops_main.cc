// The loops as a Google Benchmark program.
#include <benchmark/benchmark.h>

extern "C" {
#include "loops.h"
}

int main(int argc, char **argv) {
    make_data();
    for (const loop &each : LOOPS)
        benchmark::RegisterBenchmark(each.name, [&each](benchmark::State &state) {
            int owed_pct = 0;
            for (auto _ : state)
                for (owed_pct += 100 + EXTRA_RUNS_PCT; owed_pct >= 100; owed_pct -= 100)
                    benchmark::DoNotOptimize(each.run(USUAL_ITEMS));
        });
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
