// What a game pays for seeking, for many systems and for WORLD space, on one thread.
#include "bench/bench.h"
#include "bench/fountain.h"
#include "core/error.h"

#include <stdlib.h>

enum { MANY = 100000, TICKS_A_SECOND = 60 };

typedef struct jump {
    sil_system *system;
    double target;
} jump;

static void sway(double now, sil_emitter_state *state, void *user) {
    (void)user;
    state->position.x = (float)((int64_t)(now * TICKS_A_SECOND) % 512);
}

static double seek_ahead(void *context) {
    const jump *const seek = context;
    const sil_emitter_path path = {.locate = sway, .interval = 1.0 / TICKS_A_SECOND};
    sil_seek(seek->system, seek->target, &path);
    return (double)sil_get_position(seek->system, 1).x;
}

static bool bench_world(bench_run *run) {
    static const char *const keys[] = {"seek_us_lifetime", "seek_us_year"};
    sil_desc desc = fountain_desc(MANY, 8);
    desc.simulation_space = SIL_SPACE_WORLD;
    const double targets[] = {(double)desc.lifetime.max, 365 * 86400.0};
    fountain flow;
    if (!fountain_start(&flow, &run->single_host, &desc, &run->error)) {
        return false;
    }
    bool is_right = true;
    for (int i = 0; is_right && i < 2; i++) {
        if (bench_wants(run, keys[i])) {
            jump seek = {flow.system, targets[i]};
            bench_print(run, keys[i], bench_time(seek_ahead, &seek, 0.2) * 1e6);
            is_right = fountain_check(&flow, keys[i], &run->error);
        }
    }
    if (bench_wants(run, "world_bytes_slot")) {
        bench_print(run, "world_bytes_slot",
                    (double)sil_get_state_bytes(flow.system) / sil_get_particle_count(&desc));
    }
    sil_destroy_system(flow.system);
    return is_right;
}

typedef struct crowd {
    fountain *flows;
    int count;
} crowd;

static double update_all(void *context) {
    const crowd *const all = context;
    for (int i = 0; i < all->count; i++) {
        fountain_step(&all->flows[i]);
    }
    return sil_get_elapsed(all->flows[all->count - 1].system);
}

static double draw_all(void *context) {
    const crowd *const all = context;
    double sum = 0;
    for (int i = 0; i < all->count; i++) {
        sum += fountain_build_quads(&all->flows[i]);
    }
    return sum;
}

// Of `count` fountains of `living` particles. The figure is for each of `parts` of the work.
static bool bench_crowd(bench_run *run, const char *key, int count, int living, bench_work *work,
                        int parts) {
    if (!bench_wants(run, key)) {
        return true;
    }
    const sil_desc desc = fountain_desc(living, 8);
    crowd all = {calloc((size_t)count, sizeof *all.flows), 0};
    if (all.flows == NULL) {
        return SIL_FAIL_MEMORY(&run->error, "out of memory for %d systems", count);
    }
    while (all.count < count &&
           fountain_start(&all.flows[all.count], &run->single_host, &desc, &run->error)) {
        sil_set_seed(all.flows[all.count].system, (uint64_t)all.count);
        all.count++;
    }
    const double seconds = all.count == count ? bench_time(work, &all, 0.3) : 0;
    const bool is_right = all.count == count && fountain_check(all.flows, key, &run->error);
    if (is_right) {
        bench_print(run, key, seconds * 1e9 / parts);
    }
    for (int i = 0; i < all.count; i++) {
        sil_destroy_system(all.flows[i].system);
    }
    free(all.flows);
    return is_right;
}

bool bench_systems(bench_run *run) {
    return bench_world(run) &&
           bench_crowd(run, "systems_idle_ns_10k", 10000, 100, update_all, 10000) &&
           bench_crowd(run, "systems_quads_ns_1000x100", 1000, 100, draw_all, MANY) &&
           bench_crowd(run, "systems_quads_ns_4000x12", 4000, 12, draw_all, 4000 * 12);
}
