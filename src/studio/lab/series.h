// What the plots show: the ledger and the probes over a whole run, and the field along a line.
#ifndef SIL_STUDIO_LAB_SERIES_H
#define SIL_STUDIO_LAB_SERIES_H

#include "sillage/scene.h"

enum { SIL_SERIES_CAPACITY = 256 };

typedef enum sil_term {
    SIL_TERM_MASS,
    SIL_TERM_INITIAL,
    SIL_TERM_DEPOSITED,
    SIL_TERM_DECAYED,
    SIL_TERM_OUTFLOW,
    SIL_TERM_REMOVED,
    SIL_TERM_REACTED,
    SIL_TERM_COUNT
} sil_term;

// All zeros from before the species was added.
typedef struct sil_species_series {
    double terms[SIL_TERM_COUNT][SIL_SERIES_CAPACITY];
    double readings[SIL_MAX_PROBES][SIL_SERIES_CAPACITY]; // NaN from before a probe was placed.
} sil_species_series;

// Sample i is of tick i * stride, but for the last, which is of the latest tick looked at. When it
// is full, every other sample goes.
typedef struct sil_series {
    int count;
    uint64_t stride;
    double ticks[SIL_SERIES_CAPACITY];
    sil_probe probes[SIL_MAX_PROBES];
    size_t probe_count, species_count;
    sil_species_series species[SIL_MAX_SPECIES];
} sil_series;

// For a scene at tick 0.
void sil_start_series(sil_series *series, const sil_scene *scene);

// Call it at least at each multiple of the stride. A second sample of a tick replaces the first.
void sil_sample_series(sil_series *series, const sil_scene *scene);

typedef struct sil_spot {
    double x, z;
} sil_spot;

// The cells under `count` points, at least 2, from one end to the other. NaN in a wall.
void sil_sample_line(const sil_field *field, size_t species, sil_spot from, sil_spot to, int count,
                     double *values);

#endif
