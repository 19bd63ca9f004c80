// What a pixi file of any generation says, in its own pixels and with y down.
#ifndef SIL_IMPORT_PIXI_MODEL_H
#define SIL_IMPORT_PIXI_MODEL_H

#include "import/pixi_curve.h"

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

#endif
