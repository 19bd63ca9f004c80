// The memory behind a scene file's species, reactions and diffusion grid.
#ifndef SIL_IO_OWNED_CHEMISTRY_H
#define SIL_IO_OWNED_CHEMISTRY_H

#include "sillage/io.h"

// Replaces the scene's species by `count` defaults, at most SIL_MAX_SPECIES.
bool sil_reset_species(sil_scene_file *scene, size_t count, sil_error *error);

// Replaces its reactions by `count` of zeros.
bool sil_reset_reactions(sil_scene_file *scene, size_t count, sil_error *error);

// Gives the scene copies of the species, grids of diffusion and reactions of `from`, and its
// advection. `from` is valid, and may point into the scene. A failure changes nothing.
bool sil_own_chemistry(sil_scene_file *scene, const sil_field_def *from, sil_error *error);

// Gives a scene without species those that its first effect names, since an effect that plays
// alone has no scene to declare them.
bool sil_adopt_effect_species(sil_scene_file *scene, sil_error *error);

// `sil_load_initial_grid_with` for one of the scene's species.
bool sil_load_species_grid(const char *path, const sil_load_options *options, size_t species,
                           sil_scene_file *scene, sil_error *error);

// Frees that memory, and leaves the definition as it is.
void sil_free_chemistry(sil_scene_file *scene);

#endif
