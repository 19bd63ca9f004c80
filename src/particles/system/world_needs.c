// Whether a world has what an effect asks of it.
#include "particles/desc/validate.h"
#include "particles/system/state.h"

static bool check_target(const char *key, const char *name, sil_has_target_fn *has_target,
                         const void *world, sil_error *error) {
    return name[0] == '\0' || has_target == NULL || has_target(world, name) ||
           SIL_FAIL_FIELD(error, key, "%s is \"%s\"; the world has no target of that name", key,
                          name);
}

static bool check_varying_wind(const sil_desc *desc, const sil_desc *root, sil_error *error) {
    if (!sil_is_in_world(root)) {
        return SIL_FAIL_FIELD(error, "wind_share",
                              "wind_share is set, and the wind varies with place; that needs "
                              "\"simulation_space\": \"world\"");
    }
    return !desc->ground.enabled ||
           SIL_FAIL_FIELD(
               error, "wind_share",
               "wind_share and ground are both set, and the wind varies with place; make "
               "the ground a collider of the world");
}

bool sil_check_world_needs(const sil_desc *descs, int count, sil_has_target_fn *has_target,
                           const void *world, bool has_varying_wind, sil_error *error) {
    sil_parent_link links[SIL_MAX_EMITTERS];
    if (!sil_check_emitters(descs, count, links, error)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const sil_desc *const desc = &descs[i];
        const char *const beam_end = desc->shape.type == SIL_SHAPE_BEAM ? desc->shape.target : "";
        if (!check_target("home.target", desc->home.target, has_target, world, error) ||
            !check_target("shape.target", beam_end, has_target, world, error) ||
            (has_varying_wind && desc->wind_share != 0 &&
             !check_varying_wind(desc, &descs[links[i].root], error))) {
            return sil_name_emitter_at_fault(descs, count, i, error);
        }
    }
    return true;
}

static bool world_has_target(const void *context, const char *name) {
    const sil_world *const world = context;
    for (size_t i = 0; i < world->entry_count; i++) {
        const sil_thing *const thing = &world->entries[i]->thing;
        if (thing->type == SIL_THING_TARGET && strcmp(thing->name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool sil_check_effect_in_world(const sil_effect *effect, const sil_world *world, sil_error *error) {
    return sil_check_world_needs(effect->emitters, effect->count, world_has_target, world,
                                 world->has_varying_wind, error);
}
