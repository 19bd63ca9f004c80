// pixi's curves and eases, and our keys for them.
#ifndef SIL_IMPORT_PIXI_CURVE_H
#define SIL_IMPORT_PIXI_CURVE_H

#include "import/job.h"

enum { SIL_PIXI_MOST_KEYS = 64 };

// Up to three channels.
typedef struct sil_pixi_curve {
    int count;
    double times[SIL_PIXI_MOST_KEYS], values[SIL_PIXI_MOST_KEYS][3];
    bool is_stepped;
    const cJSON *ease; // May be NULL.
} sil_pixi_curve;

// From a list, a start and an end, or one value. Without any, every channel is `absent`.
sil_pixi_curve sil_read_pixi_curve(sil_import_job *job, const cJSON *value, bool is_color,
                                   double absent);

typedef struct sil_baked_key {
    double u, values[4];
} sil_baked_key;

typedef struct sil_baked_curve {
    int count;
    sil_baked_key keys[SIL_MAX_KEYS];
} sil_baked_curve;

// Linear keys for `curve` under the emitter's `ease`, with `alpha` as the fourth channel. Both of
// those may be NULL. What the keys cannot follow is listed under `key`.
sil_baked_curve sil_bake_curve(sil_import_job *job, const char *key, const sil_pixi_curve *curve,
                               const sil_pixi_curve *alpha, const cJSON *ease);

#endif
