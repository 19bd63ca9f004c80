// How much larger an effect's bounds are than what it draws.
#ifndef SIL_BENCH_COVERAGE_H
#define SIL_BENCH_COVERAGE_H

#include "sillage/effect.h"

// Rectangles around all of several runs, each with a seed of its own and the emitter at the origin.
typedef struct bench_coverage {
    sil_bounds reported; // Around what `sil_get_bounds` gave.
    sil_bounds drawn;    // Around the quads that have an area and are not clear.
} bench_coverage;

// Fails when out of memory.
bool bench_measure_coverage(const sil_effect *effect, bench_coverage *found);

double bench_area_ratio(const bench_coverage *coverage);

#endif
