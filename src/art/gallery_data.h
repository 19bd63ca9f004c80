// The gallery's effects, as generated/gallery_data.c defines them.
#ifndef SIL_PARTICLES_GALLERY_DATA_H
#define SIL_PARTICLES_GALLERY_DATA_H

#include "sillage/effect.h"

typedef struct sil_named_effect {
    const char *name;
    void (*fill)(sil_effect *effect); // Over zeros.
} sil_named_effect;

extern const sil_named_effect sil_gallery[];
extern const size_t sil_gallery_size;

#endif
