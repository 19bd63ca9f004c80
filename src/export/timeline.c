#include "export/timeline.h"

#include <math.h>

#include "export/loop.h"
#include "export/pixel_art.h"
#include "particles/desc/desc.h"
#include "player/effect_summary.h"

enum { TICKS_A_STEP = 8 };

// No living particle, nor any of its ancestors, was born longer ago than this.
static double oldest_birth_age(const sil_effect *effect) {
    double seconds = 0;
    for (int i = 0; i < effect->count; i++) {
        const sil_desc *const desc = &effect->emitters[i];
        seconds += (double)sil_longest_stay(desc) + desc->delay_seconds + desc->duration_seconds +
                   desc->repeat.interval_seconds * desc->repeat.count;
    }
    return seconds;
}

static bool close_loop(sil_timeline *timeline, double seconds, sil_notes *notes, sil_error *error) {
    sil_effect *const effect = &timeline->effect.effect;
    if (timeline->route.jumps) {
        sil_add_note(notes, "loop: the path is not back at its start after %.4g s, and jumps there",
                     seconds);
    }
    if (timeline->world != NULL) {
        sil_check_world_loop(timeline->world, effect, seconds, notes);
    }
    if (!sil_close_loop(effect, seconds, sil_mean_route_speed(&timeline->route), notes, error)) {
        return false;
    }
    // Particles that are alive when a looping system starts were born with the emitter standing
    // still, so whole loops are skipped until they have all died.
    timeline->warm_up_seconds =
        timeline->route.path.count > 0 ? seconds * ceil(oldest_birth_age(effect) / seconds) : 0;
    return true;
}

static bool open_effect(const sil_host *host, const sil_export_source *source,
                        const sil_export_options *options, sil_timeline *timeline, sil_notes *notes,
                        sil_error *error) {
    sil_copy_effect_file(&timeline->effect, source->effect);
    const sil_effect *const effect = &timeline->effect.effect;
    sil_route *const route = &timeline->route;
    if (!sil_load_effect_sprites(timeline->sprites, &timeline->effect, error) ||
        !sil_load_effect_pixels(timeline->sprites, &timeline->effect, error) ||
        !sil_create_route(source->path, options->loop ? options->duration : 0, route, error) ||
        (options->loop && !close_loop(timeline, options->duration, notes, error))) {
        return false;
    }
    if (sil_any_emits_by_distance(effect)) {
        if (route->path.count == 0) {
            sil_add_note(notes, "the effect emits by distance, and its emitter has no path");
        } else if (!sil_measure_route(route, options->start + options->duration, error)) {
            return false;
        }
    }
    sil_system_def def = sil_default_system_def();
    def.host = *host;
    def.seed = source->seed;
    timeline->system = sil_create_system(&def);
    const sil_emitter_state start = sil_route_at(route, 0);
    if (timeline->system != NULL) {
        sil_set_world(timeline->system, timeline->world);
        sil_set_rotation(timeline->system, start.rotation_degrees);
        sil_set_scale(timeline->system, start.scale);
        sil_set_amount(timeline->system, start.amount);
        if (timeline->hides_props) {
            sil_hide_props(timeline->system);
        }
    }
    return (timeline->system != NULL &&
            sil_play_effect(timeline->system, effect, 0, start.position)) ||
           SIL_FAIL_MEMORY(error, "not enough memory for the effect");
}

static void take_advice(sil_timeline *timeline) {
    sil_error note;
    while (sil_take_advice(&timeline->advice, timeline->scene, &note)) {
        sil_add_note(timeline->notes, "%s", note.message);
    }
}

static bool restart_scene(sil_timeline *timeline, sil_error *error) {
    sil_destroy_scene(timeline->scene);
    timeline->scene = sil_create_scene(&timeline->scene_file->def, error);
    if (timeline->scene == NULL) {
        return false;
    }
    if (timeline->hides_props) {
        sil_hide_scene_props(timeline->scene);
    }
    take_advice(timeline);
    return true;
}

bool sil_open_timeline(const sil_host *host, const sil_export_source *source,
                       const sil_export_plan *plan, sil_timeline *timeline, sil_notes *notes,
                       sil_error *error) {
    timeline->hidden_emitters = source->hidden_emitters;
    timeline->hides_props = plan->options.hides_props;
    timeline->scene_file = source->scene;
    timeline->world = source->world;
    timeline->notes = notes;
    timeline->host = *host;
    timeline->canvas = sil_create_canvas(host);
    if (timeline->canvas == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the export");
    }
    timeline->sprites = sil_create_sprites(host, error);
    if (timeline->sprites == NULL) {
        return false;
    }
    if (source->scene == NULL) {
        return open_effect(host, source, &plan->options, timeline, notes, error);
    }
    timeline->species = SIL_ALL_SPECIES;
    if (source->species != NULL &&
        !sil_find_species(&source->scene->def.field, source->species, &timeline->species, error)) {
        return false;
    }
    // The scene outlives these sprites, so it keeps the pixels that its owner gave it.
    return sil_load_scene_images(timeline->sprites, source->scene, SIL_USE_TO_DRAW, error) &&
           restart_scene(timeline, error);
}

void sil_close_timeline(sil_timeline *timeline) {
    sil_destroy_scene(timeline->scene);
    sil_destroy_system(timeline->system);
    sil_free_route(&timeline->route);
    sil_destroy_sprites(timeline->sprites);
    sil_destroy_canvas(timeline->canvas);
}

// A time between two ticks is drawn as the window draws it: blended, within the later tick.
static bool move_scene(sil_timeline *timeline, double time, bool *arrived, sil_error *error) {
    const double exact = time * SIL_TICKS_PER_SECOND;
    const bool is_on_tick = fabs(exact - round(exact)) < 1e-4;
    const uint64_t tick = (uint64_t)(is_on_tick ? round(exact) : ceil(exact));
    if (sil_scene_get_tick(timeline->scene) > tick && !restart_scene(timeline, error)) {
        return false;
    }
    for (int i = 0; i < TICKS_A_STEP && sil_scene_get_tick(timeline->scene) < tick; i++) {
        sil_scene_step(timeline->scene);
        take_advice(timeline);
    }
    if (sil_field_has_stopped(sil_scene_get_field(timeline->scene), error)) {
        return false;
    }
    timeline->alpha = is_on_tick ? 1 : (float)(exact - floor(exact));
    *arrived = sil_scene_get_tick(timeline->scene) == tick;
    return true;
}

bool sil_move_timeline(sil_timeline *timeline, double time, bool *arrived, sil_error *error) {
    if (timeline->scene_file != NULL) {
        return move_scene(timeline, time, arrived, error);
    }
    const sil_emitter_path path = sil_route_as_path(&timeline->route);
    *arrived = true;
    timeline->seconds = timeline->warm_up_seconds + time;
    return sil_seek(timeline->system, timeline->seconds,
                    timeline->route.path.count > 0 ? &path : NULL) ||
           SIL_FAIL(error, "cannot seek to %g s", time);
}

sil_picture sil_timeline_picture(const sil_timeline *timeline, sil_bounds world, int width,
                                 int height) {
    sil_picture picture;
    if (timeline->scene != NULL) {
        picture = sil_scene_picture(timeline->scene, timeline->scene_file->effects, width, height);
        picture.panels[0].view = sil_fit_view(world, picture.panels[0].clip);
        picture.alpha = timeline->alpha;
        picture.species = timeline->species;
    } else {
        picture = sil_system_picture(timeline->system, &timeline->effect, world, width, height);
        picture.panels[0].world = timeline->world;
        picture.panels[0].world_seconds = timeline->seconds;
    }
    picture.panels[0].hidden_emitters = timeline->hidden_emitters;
    return picture;
}

bool sil_draw_timeline(const sil_timeline *timeline, const sil_picture *picture,
                       const sil_pixel_art *art, sil_rgba8 *pixels, sil_error *error) {
    if (art->enabled) {
        return sil_draw_pixel_art(&timeline->host, timeline->canvas, timeline->sprites, picture,
                                  art, pixels, error);
    }
    const sil_target target = sil_picture_target(picture, pixels);
    return sil_draw_picture(timeline->canvas, timeline->sprites, picture, &target, error);
}
