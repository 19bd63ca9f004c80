// The JSON of pixi's particle emitter. model.c reads any of its three generations into one model,
// and pixi.c turns that into emitters, with curve.c for the curves and spawn.c for the shapes.
#ifndef SIL_IMPORT_PIXI_PIXI_H
#define SIL_IMPORT_PIXI_PIXI_H

#include "import/emitters.h"

enum { SIL_PIXI_MOST_KEYS = 64 };

// A curve as the file gives it, with one channel, or three for a colour.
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

// Linear keys that follow `curve` under the emitter's `ease`, with `alpha` as the fourth channel.
// `ease` and `alpha` may be NULL. If the keys are too few, a loss is listed under `key`.
sil_baked_curve sil_bake_curve(sil_import_job *job, const char *key, const sil_pixi_curve *curve,
                               const sil_pixi_curve *alpha, const cJSON *ease);

typedef enum sil_pixi_spawn {
    SIL_PIXI_POINT,
    SIL_PIXI_RECT,
    SIL_PIXI_TORUS,
    SIL_PIXI_CHAINS,
    SIL_PIXI_BURST
} sil_pixi_spawn;

typedef enum sil_pixi_art {
    SIL_PIXI_RANDOM_TEXTURE,
    SIL_PIXI_ORDERED_TEXTURES,
    SIL_PIXI_ANIMATION,
    SIL_PIXI_ANIMATIONS
} sil_pixi_art;

// What the file says, in its own pixels and with y down.
typedef struct sil_pixi_model {
    sil_pixi_curve alpha, color, scale, speed;
    sil_range scale_factor, speed_factor;
    sil_vec2 acceleration;
    const cJSON *path;

    sil_range start_rotation, spin;
    double spin_acceleration, fixed_rotation;
    bool has_fixed_rotation, faces_velocity;

    sil_pixi_spawn spawn;
    const cJSON *shape; // The rectangle, the torus or the chains.
    sil_range radius;
    bool turns_outward;
    double burst_start, burst_spacing;

    sil_pixi_art art;
    const char *art_key;
    const cJSON *textures; // Names, an animation, or a list of animations.
    const char *blend;
} sil_pixi_model;

void sil_read_pixi_model(sil_import_job *job, const cJSON *root, sil_pixi_model *model);

// Adds `desc` to the parts with its shape and its cone: once, or once for each chain.
void sil_add_pixi_spawn(sil_import_job *job, const sil_pixi_model *model, double per_wave,
                        sil_desc desc, double share, sil_parts *parts);

#endif
