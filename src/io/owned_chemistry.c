#include "io/owned_chemistry.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "field/settings.h"

static void free_species(sil_scene_file *scene) {
    for (size_t i = 0; i < SIL_MAX_SPECIES; i++) {
        free(scene->species_diffusion[i]);
        free(scene->species_initial[i]);
        scene->species_diffusion[i] = scene->species_initial[i] = NULL;
    }
    free(scene->species);
    scene->species = NULL;
}

void sil_free_chemistry(sil_scene_file *scene) {
    free_species(scene);
    free(scene->reactions);
    free(scene->diffusion_grid);
    scene->reactions = NULL;
    scene->diffusion_grid = NULL;
}

bool sil_reset_species(sil_scene_file *scene, size_t count, sil_error *error) {
    sil_species *const species = count > 0 ? calloc(count, sizeof *species) : NULL;
    if (count > 0 && species == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the species");
    }
    for (size_t i = 0; i < count; i++) {
        species[i] = sil_default_species(i);
    }
    free_species(scene);
    scene->def.field.species = scene->species = species;
    scene->def.field.species_count = count;
    return true;
}

bool sil_reset_reactions(sil_scene_file *scene, size_t count, sil_error *error) {
    sil_reaction *const reactions = count > 0 ? calloc(count, sizeof *reactions) : NULL;
    if (count > 0 && reactions == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the reactions");
    }
    free(scene->reactions);
    scene->def.field.reactions = scene->reactions = reactions;
    scene->def.field.reaction_count = count;
    return true;
}

static bool copy_grid(const double *cells, size_t count, double **copy, sil_error *error) {
    if (cells == NULL) {
        return true;
    }
    *copy = calloc(count, sizeof **copy);
    if (*copy == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for %zu cells", count);
    }
    memcpy(*copy, cells, count * sizeof **copy);
    return true;
}

bool sil_own_chemistry(sil_scene_file *scene, const sil_field_def *from, sil_error *error) {
    const size_t cells = sil_cell_count(from);
    sil_scene_file next = *scene;
    next.species = NULL;
    next.reactions = NULL;
    next.diffusion_grid = NULL;
    for (size_t i = 0; i < SIL_MAX_SPECIES; i++) {
        next.species_diffusion[i] = next.species_initial[i] = NULL;
    }
    bool ok = sil_reset_species(&next, from->species_count, error) &&
              sil_reset_reactions(&next, from->reaction_count, error) &&
              copy_grid(from->diffusion_grid, cells, &next.diffusion_grid, error);
    for (size_t i = 0; ok && i < from->species_count; i++) {
        const sil_species *const species = &from->species[i];
        ok = copy_grid(species->diffusion_grid, cells, &next.species_diffusion[i], error) &&
             copy_grid(species->initial, cells, &next.species_initial[i], error);
        next.species[i] = *species;
        next.species[i].diffusion_grid = next.species_diffusion[i];
        next.species[i].initial = next.species_initial[i];
    }
    for (size_t i = 0; ok && i < from->reaction_count; i++) {
        next.reactions[i] = from->reactions[i];
    }
    next.def.field.diffusion_grid = next.diffusion_grid;
    next.def.field.advection = from->advection;
    sil_free_chemistry(ok ? scene : &next);
    if (ok) {
        *scene = next;
    }
    return ok;
}

bool sil_adopt_effect_species(sil_scene_file *scene, sil_error *error) {
    const sil_effect *const effect = &scene->effects[0].effect;
    sil_species species[SIL_MAX_SPECIES];
    sil_field_def field = scene->def.field;
    field.species = species;
    for (int i = 0; i < effect->count && field.species_count < SIL_MAX_SPECIES; i++) {
        const char *const name = effect->emitters[i].deposit_species;
        if (strlen(name) < SIL_SPECIES_NAME_CAPACITY &&
            !sil_find_species(&field, name, &(size_t){0}, NULL)) {
            species[field.species_count] = sil_default_species(field.species_count);
            memcpy(species[field.species_count++].name, name, SIL_SPECIES_NAME_CAPACITY);
        }
    }
    return sil_own_chemistry(scene, &field, error);
}
