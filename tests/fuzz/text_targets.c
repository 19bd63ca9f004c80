// The targets for Sillage's own text files, and for .npy.
#include <math.h>
#include <stdio.h>

#include "export/palette.h"
#include "export/route.h"
#include "fuzz/exercise.h"
#include "fuzz/targets.h"
#include "io/tables/grid_file.h"
#include "player/source.h"

enum { GRID_WIDTH = 4, GRID_HEIGHT = 3, GRID_CELLS = GRID_WIDTH * GRID_HEIGHT };

bool fuzz_effect(fuzz_input input) {
    sil_effect_file file;
    sil_error error = {0};
    const char *const path = sandbox_path("effect.json");
    if (!check_outcome(sil_parse_effect((const char *)input.bytes, input.size, path, &file, &error),
                       &error)) {
        return false;
    }
    exercise_effect(&file);
    return true;
}

bool fuzz_scene(fuzz_input input) {
    sil_load_options options = sil_program_load_options();
    options.convert = NULL; // It prints warnings, and has targets of its own.
    sil_scene_file file;
    sil_error error = {0};
    const char *const path = put_files("scene.json", input);
    if (!check_outcome(sil_load_scene_with(path, &options, &file, &error), &error)) {
        return false;
    }
    exercise_scene_file(&file);
    sil_free_scene_file(&file);
    return true;
}

static bool read_grid(const char *path, sil_grid_shape shape, double cells[GRID_CELLS]) {
    const sil_load_options options = sil_program_load_options();
    sil_error error = {0};
    if (!check_outcome(sil_read_grid(path, shape, &options, cells, &error), &error)) {
        return false;
    }
    for (size_t i = 0; i < sil_grid_count(shape); i++) {
        REQUIRE(isfinite(cells[i]) && (shape.is_signed || cells[i] >= 0));
    }
    return true;
}

bool fuzz_grid(fuzz_input input) {
    const char *const path = put_file("grid", input);
    double cells[GRID_CELLS];
    const bool is_column =
        read_grid(path, (sil_grid_shape){.width = 1, .height = 3, .is_signed = true}, cells);
    if (!read_grid(path, (sil_grid_shape){.width = GRID_WIDTH, .height = GRID_HEIGHT}, cells)) {
        return is_column;
    }
    sil_scene_file file = {.def = sil_default_scene_def()};
    file.def.field.width = GRID_WIDTH;
    file.def.field.height = GRID_HEIGHT;
    file.def.field.initial = cells;
    file.def.field.climate.wind_x = 0.1;
    exercise_scene_file(&file);
    return true;
}

// Particles that take all that a path can give, at a rate and by distance.
static void follow(sil_route *route, double end) {
    static sil_effect effect;
    effect.count = 2;
    for (int i = 0; i < effect.count; i++) {
        sil_desc *const desc = &effect.emitters[i];
        *desc = sil_default_desc();
        desc->simulation_space = SIL_SPACE_WORLD;
        desc->emission = i == 0 ? sil_continuous(4) : sil_by_distance(2, 4);
        desc->inherit =
            (sil_inherit){.rotation = true, .scale = true, .velocity = 1, .amount = true};
    }
    sil_system *const system = start_system(&effect);
    const sil_emitter_state start = sil_route_at(route, 0);
    sil_set_rotation(system, start.rotation_degrees);
    sil_set_scale(system, start.scale);
    sil_set_amount(system, start.amount);
    sil_restart(system, 0, start.position);
    const sil_emitter_path path = sil_route_as_path(route);
    REQUIRE(sil_seek(system, end, &path));
    look_at_system(system);
    sil_destroy_system(system);
}

bool fuzz_path(fuzz_input input) {
    sil_path path;
    sil_error error = {0};
    if (!check_outcome(sil_load_path(put_file("path.csv", input), &path, &error), &error)) {
        return false;
    }
    const double end = fmin(fmax(path.points[0].t, 0), 1e7) + 0.5;
    sil_route route;
    if (check_outcome(sil_create_route(&path, 0, &route, &error) &&
                          sil_measure_route(&route, end, &error),
                      &error)) {
        follow(&route, end);
    }
    sil_free_route(&route);
    sil_free_path(&path);
    return true;
}

bool fuzz_palette(fuzz_input input) {
    sil_export_palette palette;
    sil_error error = {0};
    if (!check_outcome(sil_read_palette(put_file("palette", input), &palette, &error), &error)) {
        return false;
    }
    REQUIRE(palette.count >= 1 && palette.count <= SIL_EXPORT_MAX_COLORS);
    for (int i = 0; i < palette.count; i++) {
        REQUIRE(palette.colors[i].a == 255);
    }
    return true;
}

static void show_frames(const sil_atlas *atlas, const char *name, sil_flipbook_playback playback) {
    static sil_effect effect = {.count = 1};
    static sil_quads quads;
    static const sil_rgba8 pixels[32 * 32];
    sil_desc *const desc = effect.emitters;
    *desc = sil_default_desc();
    desc->flipbook.playback = playback;
    snprintf(desc->sprite_frame, sizeof desc->sprite_frame, "%s", name);
    const sil_sheet sheet = {32, 32, atlas};
    sil_error error = {0};
    if (!check_outcome(sil_try_validate(desc, &error) && sil_check_sheet(desc, &sheet, &error),
                       &error)) {
        return;
    }
    sil_system *const system = start_system(&effect);
    sil_update(system, 2, (sil_vec2){0, 0});
    const int count = sil_build_sheet_quads(system, 0, 1, sil_default_view(), &sheet, &quads);
    for (int i = 0; i < 4 * count; i++) {
        REQUIRE(quads.uvs[i].x >= 0 && quads.uvs[i].x <= 1 && quads.uvs[i].y >= 0 &&
                quads.uvs[i].y <= 1 && isfinite(quads.positions[i].x + quads.positions[i].y));
    }
    sil_destroy_system(system);
    // Frames that are large before trimming take long, and show nothing more.
    const sil_atlas_def *const def = sil_get_atlas_def(atlas);
    double texels = 0;
    for (int i = 0; i < def->frame_count; i++) {
        texels += (double)def->frames[i].full_width * def->frames[i].full_height;
    }
    const sil_host host = sil_default_host();
    if (texels < 4096) {
        sil_destroy_texture(sil_create_sprite_texture(&host, &(sil_image){32, 32, pixels}, atlas,
                                                      desc, (sil_color){0}, NULL));
    }
}

bool fuzz_atlas(fuzz_input input) {
    const sil_host host = sil_default_host();
    sil_error error = {0};
    sil_atlas *const atlas = sil_parse_atlas(&host, (const char *)input.bytes, input.size,
                                             sandbox_path("atlas.json"), &error);
    if (!check_outcome(atlas != NULL, &error)) {
        return false;
    }
    for (size_t i = 0; i < 8 && sil_get_atlas_name(atlas, i) != NULL; i++) {
        show_frames(atlas, sil_get_atlas_name(atlas, i), (sil_flipbook_playback)(i % 4));
    }
    sil_destroy_atlas(atlas);
    return true;
}
