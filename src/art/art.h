// The built-in effects and sprites as data, which the build makes from assets/generated.
#ifndef SIL_ART_ART_H
#define SIL_ART_ART_H

#include "sillage/presets.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sil_named_effect {
    const char *name;
    void (*fill)(sil_effect *effect); // Adds its emitters to an empty effect.
} sil_named_effect;

extern const sil_named_effect sil_gallery[];
extern const size_t sil_gallery_size;

// Both are in the same order. The pixels take 3 MB, so they are in an object file of their own,
// which the linker takes only for a program that calls `sil_find_sprite`.
extern const char *const sil_sprite_names[];
extern const sil_image sil_sprite_images[];
extern const size_t sil_built_in_sprite_count;

// Use this wherever the pixels are not needed.
bool sil_is_built_in_sprite(const char *name);

// Whether a descriptor's `sprite` or `shape.image` is a path.
static inline bool sil_names_file(const char *name) {
    return name[0] != '\0' && !sil_is_built_in_sprite(name);
}

#ifdef __cplusplus
}
#endif

#endif
