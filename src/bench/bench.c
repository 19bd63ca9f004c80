// `sillage bench`: timing and printing.
#include "bench/bench.h"

#include "core/host.h"

#include <SDL.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// Long enough for the timer, and short enough that some rounds escape interruption.
#define SHORTEST_ROUND 0.002

enum { FEWEST_ROUNDS = 3 };

double bench_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static double time_round(bench_work *work, void *context, int repetitions) {
    volatile double consumed = 0;
    const double start = bench_seconds();
    for (int i = 0; i < repetitions; i++) {
        consumed += work(context);
    }
    (void)consumed;
    return (bench_seconds() - start) / repetitions;
}

double bench_time(bench_work *work, void *context, double budget) {
    const double deadline = bench_seconds() + budget;
    double best = time_round(work, context, 1);
    for (int round = 0; round < FEWEST_ROUNDS || bench_seconds() < deadline; round++) {
        const int repetitions = (int)ceil(SHORTEST_ROUND / fmax(best, 1e-8));
        const double seconds = time_round(work, context, repetitions);
        best = round == 0 ? seconds : fmin(best, seconds);
    }
    return best;
}

bool bench_wants(const bench_run *run, const char *key) {
    return strncmp(key, run->prefix, strlen(run->prefix)) == 0;
}

void bench_print(bench_run *run, const char *key, double value) {
    printf("%s=%.4g\n", key, value);
    fflush(stdout);
    run->figures++;
}

int run_bench(const sil_host *host, const char *prefix) {
    bench_run run = {.host = *host, .single_host = *host, .prefix = prefix != NULL ? prefix : ""};
    run.single_host.threads = sil_default_host().threads;
    printf("simd=%s\nthreads=%d\n", sil_simd_name(sil_best_simd(host->simd_cap)),
           sil_worker_count(host));
    if (!bench_particles(&run) || !bench_collide(&run) || !bench_systems(&run) ||
        !bench_game(&run) || !bench_gallery_quads(&run) || !bench_gallery(&run) ||
        !bench_frame(&run) || !bench_field(&run) || !bench_export(&run) || !bench_studio(&run) ||
        !bench_lab(&run)) {
        fprintf(stderr, "sillage bench: %s\n", run.error.message);
        return 1;
    }
    if (run.figures == 0 && !bench_wants(&run, "simd") && !bench_wants(&run, "threads")) {
        fprintf(
            stderr,
            "sillage bench: no figure starts with \"%s\"; they start with sample_, "
            "quads_, collide_, seek_, systems_, world_, game_, gallery_, export_, studio_, lab_, "
            "frame_ or field_\n",
            run.prefix);
        return 2;
    }
    return 0;
}
