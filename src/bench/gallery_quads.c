// What real effects cost a game: fifty copies of one are played, updated and drawn to vertices
// through the public interface, on one thread.
#include "bench/bench.h"
#include "bench/fountain.h"
#include "core/error.h"
#include "core/host.h"
#include "sillage/batcher.h"
#include "sillage/presets.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    COPIES = 50,
    FRAMES_A_SECOND = 60,
    FRAMES_BETWEEN_STARTS = 3,
    WARM_UP_FRAMES = 240,
    ROUND_FRAMES = 120,
    ROUNDS = 5,
    PIXELS_A_UNIT = 40
};

// Listed here, so that the median stays comparable when the gallery grows.
static const char *const names[] = {
    "aquarium",  "autumn",       "campfire", "detonation",   "downpour", "fairy_wand", "fireflies",
    "forge",     "galaxy",       "healing",  "muzzle_flash", "portal",   "rocket",     "starship",
    "summoning", "thunderstorm", "torch",    "tornado",      "treasure", "volcano"};

enum { EFFECTS = SIL_COUNT_OF(names) };

typedef struct copies {
    sil_effect effect;
    sil_system *systems[COPIES];
    sil_batcher *batcher;
    int frame;
    double quads;
    volatile float consumed;
} copies;

static void count_quads(const sil_quad_batch *batch, void *user) {
    copies *const all = user;
    all->quads += batch->count;
    all->consumed += batch->positions[4 * batch->count - 1].x;
}

// A copy that has finished is played again, and that is part of the cost.
static void run_frame(copies *all, bool draws) {
    const int frame = all->frame++;
    const double now = (double)frame / FRAMES_A_SECOND;
    for (int i = 0; i < COPIES && i * FRAMES_BETWEEN_STARTS <= frame; i++) {
        sil_system *const system = all->systems[i];
        const sil_vec2 position = {(float)i, 0};
        if (i * FRAMES_BETWEEN_STARTS == frame || sil_is_finished(system)) {
            sil_play_effect(system, &all->effect, now, position);
        }
        sil_update(system, now, position);
        if (draws) {
            sil_batcher_add(all->batcher, system, FOUNTAIN_ALPHA, sil_pixel_view(PIXELS_A_UNIT));
        }
    }
    sil_batcher_flush(all->batcher);
}

static double time_quads(copies *all) {
    // Drawing changes no system, so the warm-up does without.
    while (all->frame < WARM_UP_FRAMES) {
        run_frame(all, false);
    }
    double best = (double)INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        all->quads = 0;
        const double start = bench_seconds();
        for (int i = 0; i < ROUND_FRAMES; i++) {
            run_frame(all, true);
        }
        best = fmin(best, (bench_seconds() - start) * 1e9 / all->quads);
    }
    return best;
}

static bool check_copies(const copies *all, const char *name, sil_error *error) {
    int checked = 0;
    for (int i = 0; i < COPIES; i++) {
        const fountain flow = {.system = all->systems[i], .view = sil_pixel_view(PIXELS_A_UNIT)};
        if (sil_get_block_count(flow.system) > 0) {
            checked++;
            if (!fountain_check(&flow, name, error)) {
                return false;
            }
        }
    }
    return (checked > 0 && all->quads > 0) || SIL_FAIL(error, "%s has no particles", name);
}

static bool create_copies(copies *all, const sil_host *host) {
    sil_system_def def = sil_default_system_def();
    def.host = *host;
    all->batcher = sil_create_batcher(host, count_quads, all);
    bool has_all = all->batcher != NULL;
    for (int i = 0; has_all && i < COPIES; i++) {
        def.seed = (uint64_t)i;
        all->systems[i] = sil_create_system(&def);
        has_all = all->systems[i] != NULL;
    }
    return has_all;
}

static bool measure(bench_run *run, const char *name, double *ns) {
    copies all = {.frame = 0};
    if (!sil_find_effect(name, &all.effect)) {
        return SIL_FAIL(&run->error, "the gallery has no %s", name);
    }
    bool is_right = create_copies(&all, &run->single_host) ||
                    SIL_FAIL_MEMORY(&run->error, "out of memory for %s", name);
    if (is_right) {
        *ns = time_quads(&all);
        is_right = check_copies(&all, name, &run->error);
    }
    for (int i = 0; i < COPIES; i++) {
        sil_destroy_system(all.systems[i]);
    }
    sil_destroy_batcher(all.batcher);
    return is_right;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

bool bench_gallery_quads(bench_run *run) {
    // This is too long for a run of everything, and so must be asked for by a prefix.
    if (run->prefix[0] == '\0') {
        return true;
    }
    const bool wants_median = bench_wants(run, "gallery_ns_median");
    const bool wants_worst = bench_wants(run, "gallery_ns_worst");
    double ns[EFFECTS] = {0};
    for (size_t i = 0; i < EFFECTS; i++) {
        char key[64];
        snprintf(key, sizeof key, "gallery_ns_%s", names[i]);
        const bool is_wanted = bench_wants(run, key);
        if ((is_wanted || wants_median || wants_worst) && !measure(run, names[i], &ns[i])) {
            return false;
        }
        if (is_wanted) {
            bench_print(run, key, ns[i]);
        }
    }
    qsort(ns, EFFECTS, sizeof *ns, compare_doubles);
    if (wants_median) {
        bench_print(run, "gallery_ns_median", (ns[(EFFECTS - 1) / 2] + ns[EFFECTS / 2]) / 2);
    }
    if (wants_worst) {
        bench_print(run, "gallery_ns_worst", ns[EFFECTS - 1]);
    }
    return true;
}
