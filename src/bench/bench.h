// `sillage bench`: what its workloads share.
#ifndef SIL_BENCH_BENCH_H
#define SIL_BENCH_BENCH_H

#include "sillage/base.h"

// Prints the figures whose keys start with `prefix`, which may be NULL. Returns the exit code.
int run_bench(const sil_host *host, const char *prefix);

typedef struct bench_run {
    sil_host host;        // With all threads.
    sil_host single_host; // With one.
    const char *prefix;
    int figures;     // How many have been printed.
    sil_error error; // Why a workload failed.
} bench_run;

bool bench_wants(const bench_run *run, const char *key);

// From any fixed start.
double bench_seconds(void);

// One repetition of a workload. Returns something that depends on its results.
typedef double bench_work(void *context);

// The seconds that one repetition takes: the best of several rounds, over about `budget` seconds.
double bench_time(bench_work *work, void *context, double budget);

void bench_print(bench_run *run, const char *key, double value);

// The workloads. Each prints its wanted keys, or fails with `run->error` set.
bool bench_particles(bench_run *run);
bool bench_collide(bench_run *run);
bool bench_systems(bench_run *run);
bool bench_game(bench_run *run);
bool bench_gallery_quads(bench_run *run);
bool bench_gallery(bench_run *run);
bool bench_frame(bench_run *run);
bool bench_studio(bench_run *run);
bool bench_lab(bench_run *run);
bool bench_field(bench_run *run);
bool bench_field_walls(bench_run *run);
bool bench_gray_scott(bench_run *run);
bool bench_export(bench_run *run);

#endif
