#include "bench/coverage.h"

#include "sillage/quads.h"
#include "sillage/system.h"

#include <math.h>

enum { SEEDS = 4, TICKS_A_SECOND = 30, TICKS = 10 * TICKS_A_SECOND };

static void grow(sil_bounds *bounds, sil_vec2 at) {
    bounds->min.x = at.x < bounds->min.x ? at.x : bounds->min.x;
    bounds->min.y = at.y < bounds->min.y ? at.y : bounds->min.y;
    bounds->max.x = at.x > bounds->max.x ? at.x : bounds->max.x;
    bounds->max.y = at.y > bounds->max.y ? at.y : bounds->max.y;
}

static void measure_moment(const sil_system *system, bench_coverage *found) {
    sil_bounds bounds;
    if (sil_get_bounds(system, &bounds)) {
        grow(&found->reported, bounds.min);
        grow(&found->reported, bounds.max);
    }
    sil_quads quads;
    for (int block = 0; block < sil_get_block_count(system); block++) {
        const int count = sil_build_quads(system, block, 1, sil_default_view(), &quads);
        for (int vertex = 0; vertex < 4 * count; vertex++) {
            const sil_vec2 at = quads.positions[vertex];
            const sil_vec2 opposite = quads.positions[vertex ^ 2];
            if (quads.colors[vertex].a > 0 && (at.x != opposite.x || at.y != opposite.y)) {
                grow(&found->drawn, at);
            }
        }
    }
}

bool bench_measure_coverage(const sil_effect *effect, bench_coverage *found) {
    const sil_bounds nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    *found = (bench_coverage){nothing, nothing};
    sil_system_def def = sil_default_system_def();
    for (def.seed = 0; def.seed < SEEDS; def.seed++) {
        sil_system *const system = sil_create_system(&def);
        if (system == NULL || !sil_play_effect(system, effect, 0, (sil_vec2){0, 0})) {
            sil_destroy_system(system);
            return false;
        }
        for (int tick = 0; tick <= TICKS; tick++) {
            sil_update(system, (double)tick / TICKS_A_SECOND, (sil_vec2){0, 0});
            measure_moment(system, found);
        }
        sil_destroy_system(system);
    }
    return true;
}

static double area_of(sil_bounds bounds) {
    return (double)(bounds.max.x - bounds.min.x) * (double)(bounds.max.y - bounds.min.y);
}

double bench_area_ratio(const bench_coverage *coverage) {
    return area_of(coverage->reported) / area_of(coverage->drawn);
}
