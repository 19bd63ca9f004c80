// The built-in sprites, as generated from assets/.
#ifndef SIL_PARTICLES_SPRITE_DATA_H
#define SIL_PARTICLES_SPRITE_DATA_H

#include "sillage/base.h"

typedef struct sil_named_sprite {
    const char *name;
    sil_image image;
} sil_named_sprite;

extern const sil_named_sprite sil_built_in_sprites[];
extern const size_t sil_built_in_sprite_count;

#endif
