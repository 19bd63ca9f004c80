#include "scene/scenes.h"

enum { REACH = 10, SIDE = 2 * REACH + 1 };

sil_scene_def still_scene(const sil_scene_system_def *systems, size_t count) {
    sil_scene_def def = sil_default_scene_def();
    def.field.width = SIDE;
    def.field.height = SIDE;
    def.field.spacing = 1;
    def.field.climate = (sil_climate){0};
    def.field.capacity = 1e9;
    def.systems = systems;
    def.system_count = count;
    return def;
}

sil_scene_system_def still_system(sil_emission emission, float lifetime) {
    sil_scene_system_def system = sil_default_scene_system_def();
    system.desc.simulation_space = SIL_SPACE_WORLD;
    system.desc.emission = emission;
    system.desc.lifetime = sil_range_float(lifetime, lifetime);
    return system;
}

sil_scene *create_scene(const sil_scene_def *def) {
    sil_error error;
    sil_scene *const scene = sil_create_scene(def, &error);
    if (scene == NULL) {
        fail_msg("%s", error.message);
    }
    return scene;
}

void apply(sil_scene *scene, sil_command command) {
    sil_error error;
    if (!sil_scene_apply(scene, &command, &error)) {
        fail_msg("%s", error.message);
    }
}

void run_ticks(sil_scene *scene, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        sil_scene_step(scene);
    }
}

double cell_at(const sil_scene *scene, int x, int z) {
    return sil_field_get_cells(sil_scene_get_field(scene))[(z + REACH) * SIDE + x + REACH];
}

double mass_of(const sil_scene *scene) {
    return sil_field_get_mass(sil_scene_get_field(scene));
}
