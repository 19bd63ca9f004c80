// Styles, quality and cameras.
#include "alone.h"

int main(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(1);
    desc.spawn_offset = (sil_vec2){2, 0};
    const sil_system_def def = sil_default_system_def();
    sil_system *const system = sil_create_system(&def);
    CHECK(system != NULL && sil_play(system, &desc, 0, (sil_vec2){0, 0}));

    sil_style style = sil_default_style();
    style.mirror_x = true;
    style.opacity = 0.2F;
    sil_set_style(system, &style);
    sil_set_quality(system, 0.5F);
    CHECK(sil_get_style(system).mirror_x && sil_get_quality(system) == 0.5F);

    const sil_bounds screen = {{0, 0}, {100, 100}};
    const sil_view view = sil_camera_view((sil_vec2){0, 0}, 90, 10, screen);
    static sil_quads quads;
    CHECK(sil_build_quads(system, 0, 1, view, &quads) == 1 && quads.colors[0].a == 51);
    CHECK(NEAR(quads.positions[0].x + quads.positions[2].x, 2 * 50));
    CHECK(NEAR(quads.positions[0].y + quads.positions[2].y, 2 * 30));
    CHECK(sil_is_visible(system, view, screen));
    CHECK(!sil_view_shows(view, screen, (sil_bounds){{6, 0}, {7, 1}}));

    const sil_color blue = sil_recolor((sil_color){1, 0, 0, 1}, (sil_color){0, 0, 1, 1});
    CHECK(blue.r == 0 && blue.g == 0 && blue.b == 1 && blue.a == 1);
    sil_destroy_system(system);

    const sil_scene_system_def member = sil_default_scene_system_def();
    sil_scene_def scene_def = sil_default_scene_def();
    scene_def.systems = &member;
    scene_def.system_count = 1;
    sil_scene *const scene = sil_create_scene(&scene_def, NULL);
    sil_scene_set_style(scene, 0, &style);
    CHECK(sil_get_style(sil_scene_get_system(scene, 0)).mirror_x);
    sil_destroy_scene(scene);
    return EXIT_SUCCESS;
}
