#include "studio/lab/series.h"

#include <math.h>

void sil_start_series(sil_series *series, const sil_scene *scene) {
    series->count = 0;
    series->stride = 1;
    series->probe_count = 0;
    sil_sample_series(series, scene);
}

static bool is_same_probe(const sil_probe *a, const sil_probe *b) {
    return a->x == b->x && a->z == b->z;
}

// A probe keeps its earlier readings when it is renamed, or when one before it is removed.
static void follow_probes(sil_series *series, const sil_probe *probes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t old = i;
        while (old < series->probe_count && !is_same_probe(&series->probes[old], &probes[i])) {
            old++;
        }
        for (int at = 0; (old != i || old >= series->probe_count) && at < series->count; at++) {
            series->readings[i][at] =
                old < series->probe_count ? series->readings[old][at] : (double)NAN;
        }
        series->probes[i] = probes[i];
    }
    series->probe_count = count;
}

static void halve(double values[SIL_SERIES_CAPACITY]) {
    for (size_t i = 0; i < SIL_SERIES_CAPACITY / 2; i++) {
        values[i] = values[2 * i];
    }
}

static void thin_out(sil_series *series) {
    halve(series->ticks);
    for (int term = 0; term < SIL_TERM_COUNT; term++) {
        halve(series->terms[term]);
    }
    for (size_t probe = 0; probe < series->probe_count; probe++) {
        halve(series->readings[probe]);
    }
    series->stride *= 2;
}

void sil_sample_series(sil_series *series, const sil_scene *scene) {
    size_t probe_count = 0;
    const sil_probe *const probes = sil_scene_get_probes(scene, &probe_count);
    follow_probes(series, probes, probe_count);
    const uint64_t tick = sil_scene_get_tick(scene);
    while (tick > (SIL_SERIES_CAPACITY - 1) * series->stride) {
        thin_out(series);
    }
    const int at = (int)((tick + series->stride - 1) / series->stride);
    const sil_ledger ledger = sil_field_get_ledger(sil_scene_get_field(scene));
    const double terms[SIL_TERM_COUNT] = {ledger.mass,    ledger.initial, ledger.deposited,
                                          ledger.decayed, ledger.outflow, ledger.removed};
    series->count = at + 1;
    series->ticks[at] = (double)tick;
    for (int term = 0; term < SIL_TERM_COUNT; term++) {
        series->terms[term][at] = terms[term];
    }
    for (size_t probe = 0; probe < probe_count; probe++) {
        series->readings[probe][at] = sil_scene_read_probe(scene, probe);
    }
}

void sil_sample_line(const sil_field *field, sil_spot from, sil_spot to, int count,
                     double *values) {
    for (int i = 0; i < count; i++) {
        const double share = (double)i / (count - 1);
        const double x = from.x + (to.x - from.x) * share;
        const double z = from.z + (to.z - from.z) * share;
        values[i] = sil_field_is_solid(field, x, z)
                        ? (double)NAN
                        : sil_field_get_cells(field)[sil_field_get_index(field, x, z)];
    }
}
