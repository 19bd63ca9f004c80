#include "player/picture.h"

#include "core/error.h"

static sil_picture one_panel_picture(sil_panel panel, sil_bounds world, int width, int height) {
    const sil_rgba8 darkest = sil_heatmap_color(0.0F);
    panel.clip = (sil_bounds){.max = {(float)width, (float)height}};
    panel.view = sil_fit_view(world, panel.clip);
    return (sil_picture){
        .width = width,
        .height = height,
        .background = {(float)darkest.r / 255.0F, (float)darkest.g / 255.0F,
                       (float)darkest.b / 255.0F, 1.0F},
        .shows_heatmap = true,
        .heatmap_style = SIL_HEATMAP_SMOOTH,
        .species = SIL_ALL_SPECIES,
        .alpha = 1.0F,
        .panels = {panel},
        .panel_count = 1,
    };
}

sil_picture sil_scene_picture(const sil_scene *scene, const sil_effect_file *effects, int width,
                              int height) {
    return one_panel_picture((sil_panel){.scene = scene, .effects = effects},
                             sil_field_get_bounds(sil_scene_get_field(scene)), width, height);
}

sil_picture sil_system_picture(const sil_system *system, const sil_effect_file *effect,
                               sil_bounds world, int width, int height) {
    return one_panel_picture((sil_panel){.system = system, .effects = effect}, world, width,
                             height);
}

sil_bounds sil_bounds_in_view(sil_bounds world, sil_view view) {
    return (sil_bounds){sil_world_to_view(view, (sil_vec2){world.min.x, world.max.y}),
                        sil_world_to_view(view, (sil_vec2){world.max.x, world.min.y})};
}

size_t sil_panel_system_count(const sil_panel *panel) {
    return panel->scene != NULL     ? sil_scene_get_system_count(panel->scene)
           : panel->systems != NULL ? panel->system_count
                                    : 1;
}

const sil_system *sil_panel_system(const sil_panel *panel, size_t place,
                                   const sil_effect_file **effect) {
    if (panel->systems != NULL) {
        *effect = &panel->effects[panel->draw_order[place]];
        return panel->systems[panel->draw_order[place]];
    }
    if (panel->scene == NULL) {
        *effect = panel->effects;
        return panel->system;
    }
    const size_t index = sil_scene_get_draw_order(panel->scene)[place];
    *effect = &panel->effects[index];
    return sil_scene_get_system(panel->scene, index);
}

const sil_world *sil_panel_world(const sil_panel *panel, float alpha, double *seconds) {
    if (panel->scene == NULL) {
        *seconds = panel->world_seconds;
        return panel->world;
    }
    const uint64_t tick = sil_scene_get_tick(panel->scene);
    *seconds = tick > 0 ? ((double)(tick - 1) + (double)alpha) / SIL_TICKS_PER_SECOND : 0;
    return sil_scene_get_world(panel->scene);
}

bool sil_panel_hides(const sil_panel *panel, const sil_system *system, int emitter) {
    return (panel->systems == NULL || system == panel->system) &&
           (panel->hidden_emitters >> emitter & 1U) != 0;
}

static bool draw_systems(sil_canvas *canvas, sil_sprites *sprites, const sil_panel *panel,
                         float alpha, sil_error *error) {
    for (size_t place = 0; place < sil_panel_system_count(panel); place++) {
        const sil_effect_file *effect = NULL;
        const sil_system *system = sil_panel_system(panel, place, &effect);
        for (int emitter = 0; emitter < sil_get_emitter_count(system); emitter++) {
            if (sil_panel_hides(panel, system, emitter)) {
                continue;
            }
            const sil_sprite *sprite =
                sil_get_sprite(sprites, effect->directory, sil_get_emitter(system, emitter), error);
            if (sprite == NULL) {
                return false;
            }
            sil_canvas_draw_emitter(canvas, system, emitter, alpha, panel->view, sprite->texture);
        }
    }
    return true;
}

static void draw_images(sil_canvas *canvas, const sil_picture *picture, bool in_front) {
    for (int index = 0; index < picture->image_count; index++) {
        const sil_picture_image *image = &picture->images[index];
        if (image->is_in_front == in_front) {
            const sil_vec2 first = image->top_left;
            const sil_vec2 last = image->bottom_right;
            const sil_quads quad = {
                .positions = {first, {last.x, first.y}, last, {first.x, last.y}},
                .particles = {.samples = {.r = {1}, .g = {1}, .b = {1}, .a = {image->opacity}}},
                .blend = SIL_BLEND_ALPHA,
                .count = 1,
                .filter = image->filter};
            sil_canvas_set_clip(canvas, picture->panels[0].clip);
            sil_canvas_draw_quads(canvas, &quad, image->texture);
        }
    }
}

bool sil_draw_picture(sil_canvas *canvas, sil_sprites *sprites, const sil_picture *picture,
                      const sil_target *target, sil_error *error) {
    if (!sil_canvas_begin(canvas, target, picture->background, error)) {
        return false;
    }
    draw_images(canvas, picture, false);
    for (int index = 0; index < picture->panel_count; index++) {
        const sil_panel *panel = &picture->panels[index];
        sil_canvas_set_clip(canvas, panel->clip);
        if (picture->shows_heatmap && panel->scene != NULL) {
            sil_canvas_draw_species(canvas, sil_scene_get_field(panel->scene), picture->species,
                                    panel->view, picture->heatmap_style);
        }
        double seconds = 0;
        const sil_world *world = sil_panel_world(panel, picture->alpha, &seconds);
        sil_canvas_draw_colliders(canvas, world, seconds, panel->view);
    }
    bool drawn = true;
    for (int index = 0; drawn && index < picture->panel_count; index++) {
        sil_canvas_set_clip(canvas, picture->panels[index].clip);
        drawn = draw_systems(canvas, sprites, &picture->panels[index], picture->alpha, error);
    }
    draw_images(canvas, picture, true);
    return sil_canvas_finish(canvas, drawn ? error : NULL) && drawn;
}

sil_target sil_picture_target(const sil_picture *picture, sil_rgba8 *pixels) {
    return (sil_target){
        .pixels = (uint8_t *)pixels,
        .width = picture->width,
        .height = picture->height,
        .pitch = (size_t)picture->width * sizeof *pixels,
        .order = SIL_PIXELS_RGBA,
    };
}

bool sil_render_picture(const sil_host *host, sil_sprites *sprites, const sil_picture *picture,
                        sil_rgba8 *pixels, sil_error *error) {
    sil_canvas *canvas = sil_create_canvas(host);
    if (canvas == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for the canvas");
    }
    const sil_target target = sil_picture_target(picture, pixels);
    const bool drawn = sil_draw_picture(canvas, sprites, picture, &target, error);
    sil_destroy_canvas(canvas);
    return drawn;
}
