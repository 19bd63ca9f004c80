// In place of art/sprites.c. A page fetches each built-in sprite when an effect needs it.
#include "sillage/presets.h"

const sil_image *sil_find_sprite(const char *name) {
    (void)name;
    return NULL;
}
