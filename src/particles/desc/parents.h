// Which emitter of an effect is whose child. The effect need not be valid.
#ifndef SIL_PARTICLES_DESC_PARENTS_H
#define SIL_PARTICLES_DESC_PARENTS_H

#include <string.h>

#include "sillage/effect.h"

static inline bool sil_is_child(const sil_desc *desc) {
    return desc->on_death[0] != '\0' || desc->follow[0] != '\0';
}

// Empty for a root.
static inline const char *sil_parent_name(const sil_desc *desc) {
    return desc->on_death[0] != '\0' ? desc->on_death : desc->follow;
}

// The first emitter of that name, or -1. No emitter is called "".
static inline int sil_find_emitter(const sil_desc *descs, int count, const char *name) {
    for (int i = 0; name[0] != '\0' && i < count; i++) {
        if (strncmp(descs[i].name, name, sizeof descs[i].name) == 0) {
            return i;
        }
    }
    return -1;
}

// -1 for a root, and for a child whose parent is missing.
static inline int sil_parent_of(const sil_effect *effect, int emitter) {
    return sil_find_emitter(effect->emitters, effect->count,
                            sil_parent_name(&effect->emitters[emitter]));
}

#endif
