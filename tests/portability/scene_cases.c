#include "cases.h"

#include <stdlib.h>

enum { PICTURE_WIDTH = 203, PICTURE_HEIGHT = 131, SYSTEM_COUNT = 4, SCENE_TICKS = 100 };

// Rows that fill no whole number of vectors, and several sub-steps.
static void run_windy_field(const sil_host *host, digest_list *list) {
    sil_field_def def = sil_default_field_def();
    def.host = *host;
    def.width = 61;
    def.height = 37;
    def.spacing = 0.3;
    def.tick_duration = 0.07;
    def.climate = (sil_climate){.diffusion = 0.9, .decay = 0.13, .wind_x = 2.3, .wind_z = -1.1};
    sil_field *field = sil_create_field(&def, NULL);
    require(field != NULL, "create a field");
    for (int tick = 0; tick < 60; tick++) {
        const sil_vec2 at = dragged_position(tick);
        sil_field_deposit(field, at.x, at.y, 0.7);
        sil_field_step(field);
    }
    digest_field(add_digest(list, "windy_field", "cells"), field);
    digest *readings = add_digest(list, "windy_field", "readings");
    for (int tick = 0; tick < 60; tick++) {
        const sil_vec2 at = dragged_position(tick);
        const sil_field_reading reading = sil_field_read(field, at.x, at.y);
        digest_double(readings, reading.value);
        digest_double(readings, reading.gradient_x);
        digest_double(readings, reading.gradient_z);
        readings->reading = (float)reading.value;
    }
    sil_destroy_field(field);
}

// A slow disc and a tight one, in a vortex among a wall and every kind of edge.
static void run_flux_field(const sil_host *host, digest_list *list, const char *name, bool has_grid,
                           sil_advection advection) {
    sil_field_def def = sil_default_field_def();
    def.host = *host;
    def.width = 43;
    def.height = 29;
    def.climate = (sil_climate){.diffusion = 0.11, .decay = 0.03, .wind_x = 0.3, .wind_z = -0.2};
    def.edges = (sil_edges){SIL_EDGE_CLOSED, SIL_EDGE_OPEN, SIL_EDGE_WRAP, SIL_EDGE_WRAP};
    def.flow = (sil_flow){.type = SIL_FLOW_VORTEX, .radius = 3, .strength = 0.4};
    const sil_region wall = {SIL_REGION_STROKE, 1, -3, 3, 1, 0.6};
    def.walls = &wall;
    def.wall_count = 1;
    def.advection = advection;
    def.keeps_ledger = true;
    sil_field *field = sil_create_field(&def, NULL);
    require(field != NULL, "create a field");
    for (int i = 0; has_grid && i < 2; i++) {
        const sil_region disc = {SIL_REGION_DISC, -2, 1, 0, 0, i == 0 ? 5 : 2};
        require(sil_field_paint_diffusion(field, 0, &disc, i == 0 ? 0.017 : 0, NULL),
                "paint the diffusion");
    }
    for (int tick = 0; tick < 30; tick++) {
        const sil_vec2 at = dragged_position(tick);
        sil_field_deposit(field, at.x, at.y, 0.7);
        sil_field_step(field);
    }
    digest *const into = add_digest(list, "flux", name);
    digest_field(into, field);
    digest_double(into, sil_field_get_ledger(field).outflow);
    digest_double(into, sil_field_get_ledger(field).decayed);
    sil_destroy_field(field);
}

// A slow pattern and a fast reaction, so that cells take both methods, round a wall.
static void run_reactions(const sil_host *host, digest_list *list) {
    static const sil_reaction reactions[] = {
        {{1, 2}, {0, 3}, 1},
        {{0}, {1}, 0.3},
        {{1}, {0}, 0.035},
        {{0, 1, 1}, {0, 0, 0, 1}, 900},
        {{0, 0, 0, 1}, {0, 1, 1}, 0.02},
    };
    sil_species species[4];
    for (size_t i = 0; i < 4; i++) {
        species[i] = sil_default_species(i);
    }
    species[2].has_diffusion = true;
    sil_field_def def = sil_default_field_def();
    def.host = *host;
    def.width = 23;
    def.height = 13;
    def.climate = (sil_climate){.diffusion = 0.07, .decay = 0.01};
    def.walls = &(sil_region){SIL_REGION_DISC, 2, 1, .radius = 1};
    def.wall_count = 1;
    def.keeps_ledger = true;
    def.species = species;
    def.species_count = 4;
    def.reactions = reactions;
    def.reaction_count = sizeof reactions / sizeof *reactions;
    sil_field *field = sil_create_field(&def, NULL);
    require(field != NULL, "create a field with reactions");
    for (int tick = 0; tick < 12; tick++) {
        sil_field_deposit_species(field, 1, -3, 0, 0.7);
        sil_field_deposit_species(field, 2, tick - 5, -1, 0.2);
        sil_field_step(field);
    }
    require(!sil_field_has_stopped(field, NULL), "run the reactions");
    digest *cells = add_digest(list, "reactions", "cells");
    for (size_t i = 0; i < 4; i++) {
        for (int32_t cell = 0; cell < def.width * def.height; cell++) {
            digest_double(cells, sil_field_get_species_cells(field, i)[cell]);
        }
        digest_double(cells, sil_field_get_species_ledger(field, i).reacted);
    }
    cells->reading = (float)sil_field_get_species_mass(field, 3);
    sil_destroy_field(field);
}

// Only the first system's deaths put anything in the field.
static sil_scene *create_scene(const sil_host *host) {
    static const char *const presets[SYSTEM_COUNT] = {"fountain", "smoke", "confetti", "embers"};
    sil_scene_system_def systems[SYSTEM_COUNT];
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        systems[i] = sil_default_scene_system_def();
        require(sil_find_preset(presets[i], &systems[i].desc), "find a preset");
        systems[i].desc.deposit = i == 0 ? 0.3 : 0;
        systems[i].position = (sil_vec2){(float)(3 * i - 4), -2};
        systems[i].seed = (uint64_t)i + 1;
    }
    systems[0].desc.simulation_space = SIL_SPACE_WORLD;
    systems[0].desc.lifetime = sil_range_float(0.3F, 0.9F);
    sil_scene_def def = sil_default_scene_def();
    def.field.host = *host;
    def.field.climate.humidity = 37;
    def.field.climate.wind_x = -0.6;
    def.systems = systems;
    def.system_count = SYSTEM_COUNT;
    sil_scene *scene = sil_create_scene(&def, NULL);
    require(scene != NULL, "create a scene");
    return scene;
}

static uint8_t pixels[4 * PICTURE_WIDTH * PICTURE_HEIGHT];
static const sil_target target = {pixels, PICTURE_WIDTH, PICTURE_HEIGHT, (size_t)4 * PICTURE_WIDTH,
                                  SIL_PIXELS_RGBA};

// Reads the mean of the pixels' bytes, rounded down to a 256th.
static void digest_pixels(digest *into) {
    digest_bytes(into, pixels, sizeof pixels);
    uint64_t sum = 0;
    for (size_t i = 0; i < sizeof pixels; i++) {
        sum += pixels[i];
    }
    const uint64_t mean = 256 * sum / sizeof pixels;
    into->reading = (double)mean / 256;
}

static void digest_picture(digest *into, const sil_host *host, const sil_scene *scene,
                           sil_heatmap_style style, sil_view view) {
    sil_texture *textures[SYSTEM_COUNT];
    sil_canvas *canvas = sil_create_canvas(host);
    const sil_color background = {0.1F, 0.2F, 0.3F, style == SIL_HEATMAP_SMOOTH ? 1 : 0.4F};
    require(canvas != NULL && sil_canvas_begin(canvas, &target, background, NULL), "begin drawing");
    sil_canvas_draw_heatmap(canvas, sil_scene_get_field(scene), view, style);
    for (size_t i = 0; i < SYSTEM_COUNT; i++) {
        const sil_system *system = sil_scene_get_system(scene, i);
        const sil_desc desc = sil_get_desc(system);
        textures[i] = sil_create_texture(host, sil_find_sprite(desc.sprite), NULL);
        require(textures[i] != NULL, "create a texture");
        sil_canvas_draw_system(canvas, system, 0.6F, view, textures[i]);
    }
    require(sil_canvas_finish(canvas, NULL), "finish drawing");
    for (size_t i = 0; i < SYSTEM_COUNT; i++) {
        sil_destroy_texture(textures[i]);
    }
    sil_destroy_canvas(canvas);
    digest_pixels(into);
}

typedef struct sheet_look {
    sil_ribbon ribbon;
    sil_blend blend;
    sil_filter filter;
    float background_alpha;
} sheet_look;

// A coloured sheet that its flipbook does not divide evenly.
static void digest_sheet(digest *into, const sil_host *host, sheet_look look) {
    enum { WIDTH = 41, HEIGHT = 23 };
    sil_rgba8 texels[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        texels[i] = (sil_rgba8){(uint8_t)(i % WIDTH * 6), (uint8_t)(i / WIDTH * 11), 200,
                                (uint8_t)(i % 7 * 40)};
    }
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(40);
    desc.lifetime = sil_range_float(1, 2);
    desc.speed = sil_range_float(2, 6);
    desc.direction_spread_degrees = 100;
    desc.gravity = (sil_vec2){0.3F, -5};
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){0.05F, 0.02F}, (sil_vec2){1, 0.8F});
    if (look.blend != SIL_BLEND_ALPHA) {
        desc.color_over_lifetime =
            sil_over_lifetime_v4((sil_color){1, 0.6F, 0.2F, 0}, (sil_color){0.2F, 0.3F, 0.9F, 1});
    }
    desc.flipbook.columns = 3;
    desc.flipbook.rows = 2;
    desc.ribbon = look.ribbon;
    desc.blend = look.blend;
    desc.filter = look.filter;
    sil_system_def def = sil_default_system_def();
    def.host = *host;
    sil_system *system = sil_create_system(&def);
    const sil_vec2 origin = {0, 0};
    require(system != NULL && sil_play(system, &desc, 0, origin) && sil_update(system, 2, origin),
            "play a flipbook");
    sil_texture *texture =
        sil_create_emitter_texture(host, &(sil_image){WIDTH, HEIGHT, texels}, &desc, NULL);
    sil_canvas *canvas = sil_create_canvas(host);
    require(texture != NULL && canvas != NULL &&
                sil_canvas_begin(canvas, &target, (sil_color){0.1F, 0, 0.2F, look.background_alpha},
                                 NULL),
            "begin drawing");
    sil_canvas_draw_system(canvas, system, 0.9F,
                           (sil_view){.origin = {101.3F, 80.6F}, .scale = {19, -19}}, texture);
    require(sil_canvas_finish(canvas, NULL), "finish drawing");
    sil_destroy_canvas(canvas);
    sil_destroy_texture(texture);
    sil_destroy_system(system);
    digest_pixels(into);
}

// Restores `scene` into a new one, which the caller destroys. Reads the snapshot's size.
static sil_scene *digest_snapshot(digest *into, const sil_host *host, const sil_scene *scene) {
    const size_t size = sil_save_scene(scene, NULL, 0);
    uint8_t *bytes = malloc(size);
    require(bytes != NULL && sil_save_scene(scene, bytes, size) == size, "save a scene");
    digest_bytes(into, bytes, size);
    into->reading = (double)size;
    sil_scene *restored = create_scene(host);
    require(sil_restore_scene(restored, bytes, size, NULL), "restore a scene");
    free(bytes);
    digest_word(into, sil_scene_get_checksum(restored));
    return restored;
}

static void run_scene(const sil_host *host, digest_list *list) {
    sil_scene *original = create_scene(host);
    for (int tick = 0; tick < SCENE_TICKS; tick++) {
        const sil_command move = {.type = SIL_COMMAND_MOVE, .position = dragged_position(tick)};
        require(sil_scene_apply(original, &move, NULL), "move an emitter");
        sil_scene_step(original);
    }
    sil_scene *scene = digest_snapshot(add_digest(list, "scene", "snapshot"), host, original);
    sil_destroy_scene(original);
    sil_scene_step(scene);
    const sil_field *field = sil_scene_get_field(scene);
    digest_field(add_digest(list, "scene", "death_deposits"), field);

    const sil_bounds picture = {{0, 0}, {PICTURE_WIDTH, PICTURE_HEIGHT}};
    const sil_bounds close_up = {{-3.1F, -3.3F}, {6.2F, 2.9F}};
    const sil_bounds beyond_field = {{-12.1F, -7.7F}, {11.3F, 8.1F}};
    digest_picture(add_digest(list, "picture", "smooth_opaque"), host, scene, SIL_HEATMAP_SMOOTH,
                   sil_fit_view(close_up, picture));
    digest_picture(add_digest(list, "picture", "cells_translucent"), host, scene, SIL_HEATMAP_CELLS,
                   sil_fit_view(beyond_field, picture));
    sil_destroy_scene(scene);
}

// Every edge, a flow round walls that changes with time, each kind of source, and agents.
static void run_laboratory(const sil_host *host, digest_list *list) {
    const sil_region walls[] = {{SIL_REGION_DISC, -2, 1, 0, 0, 1.7},
                                {SIL_REGION_RECT, 3, -7, 4, 2, 0}};
    const sil_field_source sources[] = {{SIL_PAINT_ADD, -7, 0, 1, 0.3, 2, 50, 0},
                                        {SIL_PAINT_DRAIN, 6, 3, 1.5, 0.1, 0, 0, 0},
                                        {SIL_PAINT_HOLD, 0, -5, 0, 2, 0, 0, 0}};
    sil_scene_def def = sil_default_scene_def();
    def.field.host = *host;
    def.field.width = 43;
    def.field.climate.wind_x = 0.6;
    def.field.edges = (sil_edges){SIL_EDGE_OPEN, SIL_EDGE_OPEN, SIL_EDGE_WRAP, SIL_EDGE_WRAP};
    def.field.walls = walls;
    def.field.wall_count = 2;
    def.field.flow = (sil_flow){SIL_FLOW_VORTEX,     .radius = 3,
                                .strength = 0.4,     .keys = {{0, 0, -0.2}, {17, 0.1, 0.3}},
                                .key_count = 2,      .repeats = true,
                                .around_walls = true};
    def.field.keeps_ledger = true;
    def.sources = sources;
    def.source_count = 3;
    def.agents.count = 30;
    sil_scene *scene = sil_create_scene(&def, NULL);
    require(scene != NULL, "create a laboratory");
    const sil_command stroke = {SIL_COMMAND_ADD_WALL,
                                .region = {SIL_REGION_STROKE, -6, 3, 1, 5, 0.4}};
    for (int tick = 0; tick < 60; tick++) {
        require(tick != 30 || sil_scene_apply(scene, &stroke, NULL), "draw a wall");
        sil_scene_step(scene);
    }
    const sil_field *field = sil_scene_get_field(scene);
    digest_field(add_digest(list, "laboratory", "cells"), field);
    sil_destroy_scene(digest_snapshot(add_digest(list, "laboratory", "snapshot"), host, scene));

    sil_canvas *canvas = sil_create_canvas(host);
    require(canvas != NULL && sil_canvas_begin(canvas, &target, (sil_color){0, 0, 0, 1}, NULL),
            "begin drawing");
    sil_canvas_draw_heatmap(canvas, field, (sil_view){.origin = {101, 65}, .scale = {9, -9}},
                            SIL_HEATMAP_SMOOTH);
    require(sil_canvas_finish(canvas, NULL), "finish drawing");
    digest_pixels(add_digest(list, "picture", "walls"));
    require(sil_canvas_begin(canvas, &target, (sil_color){0, 0, 0, 1}, NULL), "begin drawing");
    sil_canvas_draw_heatmap(canvas, field, (sil_view){{101, 65}, {8, -7}, {4, 5}},
                            SIL_HEATMAP_SMOOTH);
    require(sil_canvas_finish(canvas, NULL), "finish drawing");
    digest_pixels(add_digest(list, "picture", "walls_turned"));
    sil_destroy_canvas(canvas);
    sil_destroy_scene(scene);
}

void run_scene_cases(const sil_host *host, digest_list *list) {
    run_windy_field(host, list);
    run_flux_field(host, list, "grid", true, SIL_ADVECTION_UPWIND);
    run_flux_field(host, list, "limited", false, SIL_ADVECTION_LIMITED);
    run_flux_field(host, list, "both", true, SIL_ADVECTION_LIMITED);
    run_scene(host, list);
    run_laboratory(host, list);
    run_reactions(host, list);
    const sil_ribbon none = sil_default_desc().ribbon;
    const sil_ribbon ribbon = {0.6F, 11, 0.1F, 0.3F};
    const struct {
        const char *name;
        sheet_look look;
    } sheets[] = {
        {"flipbook", {none, SIL_BLEND_ALPHA, SIL_FILTER_LINEAR, 1}},
        {"ribbons", {ribbon, SIL_BLEND_ALPHA, SIL_FILTER_LINEAR, 1}},
        {"multiply", {none, SIL_BLEND_MULTIPLY, SIL_FILTER_LINEAR, 0.5F}},
        {"multiply_ribbons", {ribbon, SIL_BLEND_MULTIPLY, SIL_FILTER_LINEAR, 0.5F}},
        {"premultiplied", {none, SIL_BLEND_PREMULTIPLIED, SIL_FILTER_LINEAR, 1}},
        {"premultiplied_ribbons", {ribbon, SIL_BLEND_PREMULTIPLIED, SIL_FILTER_LINEAR, 0.5F}},
        {"nearest", {none, SIL_BLEND_ALPHA, SIL_FILTER_NEAREST, 0}},
        {"nearest_ribbons", {ribbon, SIL_BLEND_ADDITIVE, SIL_FILTER_NEAREST, 1}},
    };
    for (size_t i = 0; i < sizeof sheets / sizeof sheets[0]; i++) {
        digest_sheet(add_digest(list, "picture", sheets[i].name), host, sheets[i].look);
    }
}
