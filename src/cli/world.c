#include "cli/world.h"

#include "cli/load.h"
#include "io/json/effect_override.h"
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

bool open_world(const cli_arguments *arguments, const sil_effect *effect, const sil_host *host,
                cli_world *world, sil_error *error) {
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
    const bool ok = (!file.is_single_effect ||
                     SIL_FAIL(error, "%s: --world needs a scene, and this is an effect", name)) &&
                    (create_world(&file.def, world, error) || SIL_FAIL_IN(error, "%s: ", name)) &&
                    (sil_check_effect_in_world(effect, world->world, error) ||
                     SIL_FAIL_IN(error, "%s in %s: ", source, name));
    sil_free_scene_file(&file);
    return ok;
}

void close_world(cli_world *world) {
    sil_destroy_scene(world->scene);
    *world = (cli_world){0};
}
