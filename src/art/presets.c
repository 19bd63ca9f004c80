// The built-in effects, and the names of the built-in sprites.
#include <string.h>

#include "art/art.h"
#include "core/host.h"

typedef struct named_preset {
    const char *name;
    sil_desc (*make)(void);
} named_preset;

static const named_preset presets[] = {
    {"default", sil_preset_default},
    {"shotgun", sil_preset_shotgun},
    {"firework", sil_preset_firework},
    {"explosion", sil_preset_explosion},
    {"sparks", sil_preset_sparks},
    {"smoke", sil_preset_smoke},
    {"dust", sil_preset_dust},
    {"fountain", sil_preset_fountain},
    {"embers", sil_preset_embers},
    {"snow", sil_preset_snow},
    {"rain", sil_preset_rain},
    {"confetti", sil_preset_confetti},
    {"magic_aura", sil_preset_magic_aura},
};

size_t sil_preset_count(void) {
    return SIL_COUNT_OF(presets);
}

const char *sil_preset_name(size_t index) {
    return index < SIL_COUNT_OF(presets) ? presets[index].name : NULL;
}

bool sil_find_preset(const char *name, sil_desc *desc) {
    for (size_t i = 0; i < SIL_COUNT_OF(presets); i++) {
        if (strcmp(presets[i].name, name) == 0) {
            *desc = presets[i].make();
            return true;
        }
    }
    return false;
}

size_t sil_gallery_count(void) {
    return sil_gallery_size;
}

const char *sil_gallery_name(size_t index) {
    return index < sil_gallery_size ? sil_gallery[index].name : NULL;
}

size_t sil_effect_count(void) {
    return sil_preset_count() + sil_gallery_count();
}

const char *sil_effect_name(size_t index) {
    return index < sil_preset_count() ? sil_preset_name(index)
                                      : sil_gallery_name(index - sil_preset_count());
}

bool sil_find_effect(const char *name, sil_effect *effect) {
    sil_desc desc;
    if (sil_find_preset(name, &desc)) {
        *effect = (sil_effect){1, {desc}};
        return true;
    }
    for (size_t i = 0; i < sil_gallery_size; i++) {
        if (strcmp(sil_gallery[i].name, name) == 0) {
            *effect = (sil_effect){0};
            sil_gallery[i].fill(effect);
            return true;
        }
    }
    return false;
}

size_t sil_sprite_count(void) {
    return sil_built_in_sprite_count;
}

const char *sil_sprite_name(size_t index) {
    return index < sil_built_in_sprite_count ? sil_sprite_names[index] : NULL;
}

bool sil_is_built_in_sprite(const char *name) {
    for (size_t i = 0; i < sil_built_in_sprite_count; i++) {
        if (strcmp(sil_sprite_names[i], name) == 0) {
            return true;
        }
    }
    return false;
}
