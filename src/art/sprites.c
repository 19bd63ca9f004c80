// The one use of the sprites' pixels. It stands alone so that only its callers link them.
#include <string.h>

#include "art/art.h"

const sil_image *sil_find_sprite(const char *name) {
    for (size_t i = 0; i < sil_built_in_sprite_count; i++) {
        if (strcmp(sil_sprite_names[i], name) == 0) {
            return &sil_sprite_images[i];
        }
    }
    return NULL;
}
