#include "studio/lab/chemistry.h"

#include <stdio.h>
#include <string.h>

#include "core/error.h"

sil_chemistry sil_get_chemistry(const sil_experiment *lab) {
    const sil_field_def def = sil_field_get_def(sil_scene_get_field(lab->start));
    sil_chemistry chemistry = {.species = {sil_default_species(0)},
                               .species_count = sil_species_count(&def),
                               .reaction_count = def.reaction_count};
    for (size_t i = 0; i < def.species_count; i++) {
        chemistry.species[i] = def.species[i];
    }
    for (size_t i = 0; i < def.reaction_count; i++) {
        chemistry.reactions[i] = def.reactions[i];
    }
    return chemistry;
}

bool sil_set_chemistry(sil_experiment *lab, const sil_chemistry *chemistry, sil_error *error) {
    const sil_command command = {.type = SIL_COMMAND_SET_CHEMISTRY,
                                 .species_list = chemistry->species,
                                 .species_count = chemistry->species_count,
                                 .reactions = chemistry->reactions,
                                 .reaction_count = chemistry->reaction_count};
    return sil_change_experiment(lab, &command, error);
}

static bool has_same_name(const sil_species *a, const sil_species *b) {
    return strcmp(a->name, b->name) == 0;
}

static bool has_same_color(const sil_species *a, const sil_species *b) {
    return a->color.r == b->color.r && a->color.g == b->color.g && a->color.b == b->color.b;
}

// The first default species that is like none of those that there are.
static sil_species find_unused(const sil_chemistry *chemistry,
                               bool (*are_alike)(const sil_species *, const sil_species *)) {
    size_t index = 0;
    for (size_t i = 0; i < chemistry->species_count;) {
        const sil_species candidate = sil_default_species(index);
        const bool is_taken = are_alike(&candidate, &chemistry->species[i]);
        index += is_taken;
        i = is_taken ? 0 : i + 1;
    }
    return sil_default_species(index);
}

bool sil_add_species(sil_experiment *lab, sil_error *error) {
    sil_chemistry chemistry = sil_get_chemistry(lab);
    if (chemistry.species_count == SIL_MAX_SPECIES) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "A field has at most %d species.",
                           SIL_MAX_SPECIES);
    }
    sil_species added = find_unused(&chemistry, has_same_name);
    added.color = find_unused(&chemistry, has_same_color).color;
    chemistry.species[chemistry.species_count++] = added;
    return sil_set_chemistry(lab, &chemistry, error);
}

// The setup as a copy whose lists can be changed, with its species and reactions in `chemistry`.
static bool copy_setup(const sil_experiment *lab, sil_setup *copy, sil_chemistry *chemistry,
                       sil_error *error) {
    const sil_scene_file scene = sil_experiment_scene(lab);
    *chemistry = sil_get_chemistry(lab);
    for (size_t i = 0; i < chemistry->species_count; i++) {
        chemistry->species[i].initial = sil_species_def(&scene.def.field, i).initial;
    }
    sil_buffer content = {0};
    const bool ok = sil_pack_setup(&scene, &content, error) &&
                    sil_unpack_setup(sil_bytes_of(content), copy, error);
    sil_free_buffer(&content);
    return ok;
}

static bool restart(sil_experiment *lab, sil_scene_file scene, const sil_chemistry *chemistry,
                    sil_error *error) {
    scene.def.field.species = chemistry->species;
    scene.def.field.species_count = chemistry->species_count;
    scene.def.field.reactions = chemistry->reactions;
    scene.def.field.reaction_count = chemistry->reaction_count;
    return sil_validate_field_def(&scene.def.field, error) &&
           sil_restart_with_scene(lab, &scene, error);
}

// With zeros to the end, since setups are compared byte by byte.
static void set_name(char target[SIL_SPECIES_NAME_CAPACITY], const char *name) {
    memset(target, 0, SIL_SPECIES_NAME_CAPACITY);
    snprintf(target, SIL_SPECIES_NAME_CAPACITY, "%s", name);
}

bool sil_rename_species(sil_experiment *lab, size_t index, const char *name, sil_error *error) {
    if (strlen(name) >= SIL_SPECIES_NAME_CAPACITY) {
        return SIL_FAIL(error, "A species' name has at most %d characters.",
                        SIL_SPECIES_NAME_CAPACITY - 1);
    }
    sil_setup copy;
    sil_chemistry chemistry;
    if (!copy_setup(lab, &copy, &chemistry, error)) {
        return false;
    }
    for (size_t i = 0; i < copy.scene.def.system_count; i++) {
        sil_effect *const effect = &copy.scene.effects[i].effect;
        for (int emitter = 0; emitter < effect->count; emitter++) {
            char *const deposited = effect->emitters[emitter].deposit_species;
            if (strcmp(deposited, chemistry.species[index].name) == 0) {
                set_name(deposited, name);
            }
        }
    }
    set_name(chemistry.species[index].name, name);
    const bool ok = restart(lab, copy.scene, &chemistry, error);
    sil_free_setup(&copy);
    return ok;
}

static bool is_deposited_by(const sil_scene_file *scene, size_t system, size_t species) {
    const sil_effect *const effect = &scene->effects[system].effect;
    bool is_deposited =
        scene->def.systems[system].carrier && scene->def.systems[system].carried_species == species;
    for (int i = 0; i < effect->count; i++) {
        const sil_desc *const desc = &effect->emitters[i];
        is_deposited |=
            desc->deposit_species[0] == '\0'
                ? species == 0 && desc->deposit > 0
                : strcmp(desc->deposit_species, scene->def.field.species[species].name) == 0;
    }
    return is_deposited;
}

static bool check_removal(const sil_experiment *lab, size_t index, sil_error *error) {
    const sil_scene_file scene = sil_experiment_scene(lab);
    if (scene.def.field.species_count < 2) {
        return SIL_FAIL(error, "A field needs at least one species.");
    }
    const char *const name = scene.def.field.species[index].name;
    if (scene.def.agents.count > 0 && scene.def.agents.species == index) {
        return SIL_FAIL(error, "\"%s\" cannot be removed, since the agents deposit it.", name);
    }
    for (size_t i = 0; i < scene.def.system_count; i++) {
        if (is_deposited_by(&scene, i, index)) {
            return SIL_FAIL(error, "\"%s\" cannot be removed, since systems[%zu] deposits it.",
                            name, i);
        }
    }
    return true;
}

static void remove_from_scene(sil_scene_file *scene, size_t index) {
    sil_scene_def *const def = &scene->def;
    size_t kept = 0;
    for (size_t i = 0; i < def->source_count; i++) {
        if (scene->sources[i].species != index) {
            scene->sources[i].species -= scene->sources[i].species > index;
            scene->sources[kept++] = scene->sources[i];
        }
    }
    def->source_count = kept;
    kept = 0;
    for (size_t i = 0; i < def->deposit_count; i++) {
        if (scene->deposits[i].species != index) {
            scene->deposits[i].species -= scene->deposits[i].species > index;
            scene->deposits[kept++] = scene->deposits[i];
        }
    }
    def->deposit_count = kept;
    // Those that still have its index deposit nothing, and only need a valid one.
    def->agents.species -= def->agents.species >= index && def->agents.species > 0;
    for (size_t i = 0; i < def->system_count; i++) {
        size_t *const carried = &scene->systems[i].carried_species;
        *carried -= *carried >= index && *carried > 0;
    }
}

static void remove_from_chemistry(sil_chemistry *chemistry, size_t index) {
    size_t kept = 0;
    for (size_t i = 0; i < chemistry->reaction_count; i++) {
        const sil_reaction old = chemistry->reactions[i];
        if (old.from[index] == 0 && old.to[index] == 0) {
            sil_reaction *const next = &chemistry->reactions[kept++];
            *next = (sil_reaction){.rate = old.rate};
            for (size_t species = 0; species + 1 < SIL_MAX_SPECIES; species++) {
                next->from[species] = old.from[species + (species >= index)];
                next->to[species] = old.to[species + (species >= index)];
            }
        }
    }
    chemistry->reaction_count = kept;
    chemistry->species_count--;
    memmove(chemistry->species + index, chemistry->species + index + 1,
            (chemistry->species_count - index) * sizeof *chemistry->species);
}

bool sil_remove_species(sil_experiment *lab, size_t index, sil_error *error) {
    sil_setup copy;
    sil_chemistry chemistry;
    if (!check_removal(lab, index, error) || !copy_setup(lab, &copy, &chemistry, error)) {
        return false;
    }
    remove_from_scene(&copy.scene, index);
    remove_from_chemistry(&chemistry, index);
    const bool ok = restart(lab, copy.scene, &chemistry, error);
    sil_free_setup(&copy);
    return ok;
}

size_t sil_diffusion_owner(const sil_field_def *def, size_t species) {
    return species < def->species_count && def->species[species].has_diffusion
               ? species
               : SIL_SHARED_DIFFUSION;
}

double sil_highest_diffusion(const sil_field *field, size_t species) {
    const sil_field_def def = sil_field_get_def(field);
    const sil_field_def alone = sil_species_def(&def, species);
    return alone.diffusion_grid != NULL ? sil_highest_cell(&alone, alone.diffusion_grid)
                                        : alone.climate.diffusion;
}

const double *sil_diffusion_grid_of(const sil_field *field, size_t species) {
    const sil_field_def def = sil_field_get_def(field);
    return sil_species_def(&def, species).diffusion_grid;
}
