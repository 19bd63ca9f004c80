#include "cli/world.h"

#include <stdlib.h>

#include "cli/load.h"
#include "io/json/effect_override.h"
#include "io/owned_things.h"
#include "particles/desc/desc.h"

bool wants_world(const cli_arguments *arguments) {
    bool does = arguments->world != NULL;
    for (size_t i = 0; i < arguments->override_count; i++) {
        does |= sil_is_override_of(arguments->overrides[i], "world");
    }
    return does;
}

bool create_world(const sil_scene_def *def, cli_world *world, sil_error *error) {
    sil_scene_def bare = *def;
    bare.system_count = 0;
    bare.agents.count = 0;
    world->scene = sil_create_scene(&bare, error);
    world->world = world->scene != NULL ? sil_scene_edit_world(world->scene, error) : NULL;
    return world->world != NULL;
}

static bool append_thing(sil_scene_file *file, const sil_thing *thing, sil_error *error) {
    const size_t count = file->def.thing_count;
    sil_thing *const things = calloc(count + 1, sizeof *things);
    if (things == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for %zu things", count + 1);
    }
    for (size_t i = 0; i <= count; i++) {
        things[i] = i < count ? file->def.things[i] : *thing;
    }
    const bool ok = sil_own_things(file, things, count + 1, error);
    free(things);
    return ok;
}

// Only a heatmap shows a field's walls, and an effect has none, so they become scenery as well.
static bool add_wall_scenery(sil_scene_file *file, sil_error *error) {
    sil_field_def def = file->def.field;
    if (def.wall_count == 0 && def.solid == NULL) {
        return true;
    }
    def.flow = sil_default_scene_def().field.flow; // Bending it round the walls is slow.
    sil_field *const field = sil_create_field(&def, error);
    if (field == NULL) {
        return false;
    }
    sil_thing walls = sil_default_thing(SIL_THING_TILES);
    walls.tiles = sil_field_get_def(field).solid;
    walls.columns = (uint32_t)def.width;
    walls.rows = (uint32_t)def.height;
    walls.tile_size = (float)def.spacing;
    walls.position = sil_field_get_bounds(field).min;
    walls.layers = 0;
    const bool ok = walls.tiles == NULL || append_thing(file, &walls, error);
    sil_destroy_field(field);
    return ok;
}

bool open_world(const cli_arguments *arguments, const sil_effect *effect, bool is_drawn,
                const sil_host *host, cli_world *world, sil_error *error) {
    const char *const source = arguments->operands[0];
    *world = (cli_world){0};
    if (!wants_world(arguments)) {
        if (sil_any_meets_world(effect->emitters, effect->count)) {
            report("note: %s is made for a world, and flies free without --world SCENE", source);
        }
        return true;
    }
    sil_scene_file file;
    if (!load_part(arguments, PART_WORLD, host, &file, error)) {
        return false;
    }
    const char *const name = arguments->world != NULL ? arguments->world : "habitat";
    const bool ok =
        (!file.is_single_effect ||
         SIL_FAIL(error, "%s: --world needs a scene, and this is an effect", name)) &&
        (((!is_drawn || add_wall_scenery(&file, error)) && create_world(&file.def, world, error)) ||
         SIL_FAIL_IN(error, "%s: ", name)) &&
        (sil_check_effect_in_world(effect, world->world, error) ||
         SIL_FAIL_IN(error, "%s in %s: ", source, name));
    if (ok && !sil_any_meets_world(effect->emitters, effect->count)) {
        report("note: %s meets nothing in the world; give it collide, force_share, wind_share or "
               "home",
               source);
    }
    sil_free_scene_file(&file);
    return ok;
}

void close_world(cli_world *world) {
    sil_destroy_scene(world->scene);
    *world = (cli_world){0};
}
