// How the things that deposit refer to the field's species, and keep them when those change.
#include <string.h>

#include "scene/state.h"

bool sil_check_deposit_species(const sil_field_def *field, const sil_desc *descs, int count,
                               sil_error *error) {
    for (int i = 0; i < count; i++) {
        size_t species = 0;
        if (!sil_find_species(field, descs[i].deposit_species, &species, error)) {
            sil_prefix_error(error, "deposit_species: ");
            if (count > 1) {
                sil_prefix_error(error, "emitters[%d].", i);
            }
            sil_blame_emitter(error, i);
            return sil_blame_field(error, "deposit_species");
        }
    }
    return true;
}

bool sil_follow_species(const sil_field_def *from, const sil_field_def *to, size_t *index) {
    if (from->species_count == 0 || to->species_count == 0) {
        return *index == 0;
    }
    for (size_t i = 0; i < to->species_count; i++) {
        if (strncmp(to->species[i].name, from->species[*index].name, SIL_SPECIES_NAME_CAPACITY) ==
            0) {
            *index = i;
            return true;
        }
    }
    return false;
}

// Where each species goes in a change of chemistry.
typedef struct renumbering {
    size_t places[SIL_MAX_SPECIES];
    bool stays[SIL_MAX_SPECIES];
    const sil_species *old; // Valid until the field has changed.
    bool is_trial;          // Nothing is changed yet.
} renumbering;

static bool renumber(const renumbering *change, size_t *species, const char *user,
                     sil_error *error) {
    if (!change->stays[*species]) {
        return SIL_FAIL_KEY(error, "species", "would lack \"%s\", which %s uses",
                            change->old[*species].name, user);
    }
    *species = change->is_trial ? *species : change->places[*species];
    return true;
}

static bool renumber_all(const renumbering *change, sil_scene *scene, sil_error *error) {
    bool ok = scene->agents.def.count == 0 ||
              renumber(change, &scene->agents.def.species, "each agent", error);
    for (size_t i = 0; ok && i < scene->source_count; i++) {
        ok = renumber(change, &scene->sources[i].species, "a source", error);
    }
    for (size_t i = scene->deposits_made; ok && i < scene->deposit_count; i++) {
        ok = renumber(change, &scene->deposits[i].species, "a deposit to come", error);
    }
    for (size_t i = 0; ok && i < scene->system_count; i++) {
        ok = !scene->emitters[i].carrier ||
             renumber(change, &scene->emitters[i].species, "a carrier", error);
    }
    return ok;
}

static bool check_named_species(const sil_scene *scene, const sil_field_def *field,
                                sil_error *error) {
    for (size_t i = 0; i < scene->system_count; i++) {
        sil_effect effect;
        sil_get_effect(scene->systems[i], &effect);
        if (!sil_check_deposit_species(field, effect.emitters, effect.count, error)) {
            sil_blame_system(error, (int)i);
            return SIL_FAIL_IN(error, "systems[%d].effect: ", (int)i);
        }
    }
    return true;
}

bool sil_set_scene_chemistry(sil_scene *scene, const sil_command *command, sil_error *error) {
    const sil_field_def old = sil_field_get_def(scene->field);
    sil_field_def next = old;
    next.species = command->species_list;
    next.species_count = command->species_count;
    next.reactions = command->reactions;
    next.reaction_count = command->reaction_count;
    if (!sil_validate_field_def(&next, error)) {
        return false;
    }
    renumbering change = {.old = old.species, .is_trial = true};
    for (size_t i = 0; i < sil_field_get_species_count(scene->field); i++) {
        change.places[i] = i;
        change.stays[i] = sil_follow_species(&old, &next, &change.places[i]);
    }
    if (!renumber_all(&change, scene, error) || !check_named_species(scene, &next, error) ||
        !sil_field_set_chemistry(scene->field, next.species, next.species_count, next.reactions,
                                 next.reaction_count, error)) {
        return false;
    }
    change.is_trial = false;
    return renumber_all(&change, scene, error);
}
