// The effects and sprites that are built into the library.
#ifndef SILLAGE_PRESETS_H
#define SILLAGE_PRESETS_H

#include "sillage/effect.h"

#ifdef __cplusplus
extern "C" {
#endif

// Each returns a fresh, complete descriptor, sized for a view of about 20 by 13 units.
sil_desc sil_preset_default(void);
sil_desc sil_preset_shotgun(void);
sil_desc sil_preset_firework(void);
sil_desc sil_preset_explosion(void);
sil_desc sil_preset_sparks(void);
sil_desc sil_preset_smoke(void);
sil_desc sil_preset_dust(void);
sil_desc sil_preset_fountain(void);
sil_desc sil_preset_embers(void);
sil_desc sil_preset_snow(void);
sil_desc sil_preset_rain(void);
sil_desc sil_preset_confetti(void);
sil_desc sil_preset_magic_aura(void);

size_t sil_preset_count(void);

/// The presets' names, in the order above. NULL past the last.
const char *sil_preset_name(size_t index);

/// Fills `desc`, if there is a preset of that name.
bool sil_find_preset(const char *name, sil_desc *desc);

/// The gallery: richer effects, most of several emitters. NULL past the last name.
size_t sil_gallery_count(void);
const char *sil_gallery_name(size_t index);

/// The presets and then the gallery. NULL past the last name.
size_t sil_effect_count(void);
const char *sil_effect_name(size_t index);

/// Fills `effect`, if a preset or an effect of the gallery has that name.
bool sil_find_effect(const char *name, sil_effect *effect);

size_t sil_sprite_count(void);

/// The built-in sprites' names, "soft_disc" first. NULL past the last.
const char *sil_sprite_name(size_t index);

/// A built-in sprite, which lives as long as the program, or NULL. Calling it links the pixels of
/// all of them, which take 3 MB. So does `sillage::sdl`'s painter.
const sil_image *sil_find_sprite(const char *name);

#ifdef __cplusplus
}
#endif

#endif
