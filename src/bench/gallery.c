// The worst of the gallery's effects: for costing more with age, on one thread, and for loose
// bounds.
#include "bench/bench.h"
#include "bench/coverage.h"
#include "bench/fountain.h"
#include "core/error.h"
#include "sillage/presets.h"

#include <math.h>

enum { TICKS_A_SECOND = 60, TICKS = 240, TURNS = 3 };

typedef struct stretch {
    fountain flow;
    int64_t first_tick;
} stretch;

static sil_vec2 position_at(int64_t tick) {
    const int64_t phase = tick % 128;
    return (sil_vec2){(float)(phase < 64 ? phase : 128 - phase) / 8, 0};
}

static void locate(double now, sil_emitter_state *state, void *user) {
    (void)user;
    const int64_t tick = llrint(now * TICKS_A_SECOND);
    state->position = position_at(tick);
    state->distance = (double)tick / 8;
}

// Four seconds, so that chance in the number of the living evens out.
static double play_stretch(void *context) {
    stretch *const part = context;
    sil_system *const system = part->flow.system;
    const sil_emitter_path path = {.locate = locate, .interval = 1.0 / TICKS_A_SECOND};
    sil_seek(system, (double)part->first_tick / TICKS_A_SECOND, &path);
    double sum = 0;
    for (int64_t tick = part->first_tick + 1; tick <= part->first_tick + TICKS; tick++) {
        sil_update(system, (double)tick / TICKS_A_SECOND, position_at(tick));
        sum += fountain_draw(&part->flow);
    }
    return sum;
}

// An effect that ends is made to loop, or nothing would be left of it after a minute.
static void keep_going(sil_effect *effect) {
    const double duration = sil_get_effect_duration(effect);
    for (int i = 0; isfinite(duration) && i < effect->count; i++) {
        effect->emitters[i].loop_seconds = ceil(duration);
    }
}

static bool measure_ageing(bench_run *run, const char *name, double *ratio) {
    sil_effect effect;
    sil_find_effect(name, &effect);
    keep_going(&effect);
    sil_system_def def = sil_default_system_def();
    def.host = run->single_host;
    stretch part = {.flow.system = sil_create_system(&def)};
    if (part.flow.system == NULL ||
        !sil_play_effect(part.flow.system, &effect, 0, position_at(0))) {
        sil_destroy_system(part.flow.system);
        return SIL_FAIL_MEMORY(&run->error, "out of memory for %s", name);
    }
    const int64_t ages[] = {60, INT64_C(365) * 86400};
    double best[] = {(double)INFINITY, (double)INFINITY};
    for (int i = 0; i < 2 * TURNS; i++) {
        part.first_tick = ages[i % 2] * TICKS_A_SECOND;
        best[i % 2] = fmin(best[i % 2], bench_time(play_stretch, &part, 0));
    }
    *ratio = best[1] / best[0];
    const bool is_right = fountain_check(&part.flow, name, &run->error);
    sil_destroy_system(part.flow.system);
    return is_right;
}

static bool measure_bounds(bench_run *run, const char *name, double *ratio) {
    sil_effect effect;
    sil_find_effect(name, &effect);
    bench_coverage coverage;
    if (!bench_measure_coverage(&effect, &coverage)) {
        return SIL_FAIL_MEMORY(&run->error, "out of memory for %s", name);
    }
    *ratio = bench_area_ratio(&coverage);
    return true;
}

typedef bool measure_fn(bench_run *run, const char *name, double *ratio);

static bool print_worst(bench_run *run, const char *key, measure_fn *measure) {
    if (!bench_wants(run, key)) {
        return true;
    }
    double worst = 0;
    for (size_t i = 0; i < sil_gallery_count(); i++) {
        double ratio = 0;
        if (!measure(run, sil_gallery_name(i), &ratio)) {
            return false;
        }
        worst = fmax(worst, ratio);
    }
    bench_print(run, key, worst);
    return true;
}

bool bench_gallery(bench_run *run) {
    return print_worst(run, "gallery_year_over_minute", measure_ageing) &&
           print_worst(run, "gallery_bounds_over_covered", measure_bounds);
}
