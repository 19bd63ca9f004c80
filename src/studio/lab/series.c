#include "studio/lab/series.h"

#include <math.h>

void sil_start_series(sil_series *series, const sil_scene *scene) {
    series->count = 0;
    series->stride = 1;
    series->probe_count = series->species_count = 0;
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
        const bool is_new = old >= series->probe_count;
        for (size_t species = 0; (old != i || is_new) && species < series->species_count;
             species++) {
            sil_species_series *const own = &series->species[species];
            for (int at = 0; at < series->count; at++) {
                own->readings[i][at] = is_new ? (double)NAN : own->readings[old][at];
            }
        }
        series->probes[i] = probes[i];
    }
    series->probe_count = count;
}

// In mid-run, species come and go only at the end of the list.
static void follow_species(sil_series *series, size_t count) {
    for (size_t species = series->species_count; species < count; species++) {
        sil_species_series *const own = &series->species[species];
        for (int at = 0; at < series->count; at++) {
            for (int term = 0; term < SIL_TERM_COUNT; term++) {
                own->terms[term][at] = 0;
            }
            for (size_t probe = 0; probe < series->probe_count; probe++) {
                own->readings[probe][at] =
                    isnan(series->species[0].readings[probe][at]) ? (double)NAN : 0;
            }
        }
    }
    series->species_count = count;
}

static void halve(double values[SIL_SERIES_CAPACITY]) {
    for (size_t i = 0; i < SIL_SERIES_CAPACITY / 2; i++) {
        values[i] = values[2 * i];
    }
}

static void thin_out(sil_series *series) {
    halve(series->ticks);
    for (size_t species = 0; species < series->species_count; species++) {
        for (int term = 0; term < SIL_TERM_COUNT; term++) {
            halve(series->species[species].terms[term]);
        }
        for (size_t probe = 0; probe < series->probe_count; probe++) {
            halve(series->species[species].readings[probe]);
        }
    }
    series->stride *= 2;
}

void sil_sample_series(sil_series *series, const sil_scene *scene) {
    size_t probe_count = 0;
    const sil_probe *const probes = sil_scene_get_probes(scene, &probe_count);
    const sil_field *const field = sil_scene_get_field(scene);
    follow_probes(series, probes, probe_count);
    follow_species(series, sil_field_get_species_count(field));
    const uint64_t tick = sil_scene_get_tick(scene);
    while (tick > (SIL_SERIES_CAPACITY - 1) * series->stride) {
        thin_out(series);
    }
    const int at = (int)((tick + series->stride - 1) / series->stride);
    series->count = at + 1;
    series->ticks[at] = (double)tick;
    for (size_t species = 0; species < series->species_count; species++) {
        sil_species_series *const own = &series->species[species];
        const sil_ledger ledger = sil_field_get_species_ledger(field, species);
        const double terms[SIL_TERM_COUNT] = {ledger.mass,    ledger.initial, ledger.deposited,
                                              ledger.decayed, ledger.outflow, ledger.removed,
                                              ledger.reacted};
        for (int term = 0; term < SIL_TERM_COUNT; term++) {
            own->terms[term][at] = terms[term];
        }
        for (size_t probe = 0; probe < probe_count; probe++) {
            own->readings[probe][at] = sil_scene_read_species_probe(scene, probe, species);
        }
    }
}

void sil_sample_line(const sil_field *field, size_t species, sil_spot from, sil_spot to, int count,
                     double *values) {
    for (int i = 0; i < count; i++) {
        const double share = (double)i / (count - 1);
        const double x = from.x + (to.x - from.x) * share;
        const double z = from.z + (to.z - from.z) * share;
        values[i] =
            sil_field_is_solid(field, x, z)
                ? (double)NAN
                : sil_field_get_species_cells(field, species)[sil_field_get_index(field, x, z)];
    }
}
