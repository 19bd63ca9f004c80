#include "export/subject.h"

#include <math.h>

#include "app/traits.h"
#include "export/loop.h"

enum { TICKS_A_STEP = 8 };

// No particle descends from a birth longer ago than this.
static double memory_of(const sil_effect *effect) {
    double seconds = 0;
    for (int i = 0; i < effect->count; i++) {
        const sil_desc *const desc = &effect->emitters[i];
        seconds += (double)desc->lifetime.max + desc->delay_seconds + desc->duration_seconds +
                   desc->repeat.interval_seconds * desc->repeat.count;
    }
    return seconds;
}

static bool close_loop(sil_subject *subject, double seconds, sil_notes *notes, sil_error *error) {
    sil_effect *const effect = &subject->effect.effect;
    if (subject->route.jumps) {
        sil_add_note(notes, "loop: the path is not back at its start after %.4g s, and jumps there",
                     seconds);
    }
    if (!sil_close_loop(effect, seconds, sil_mean_route_speed(&subject->route), notes, error)) {
        return false;
    }
    // Those alive at a system's start were born with the emitter standing still.
    subject->lead = subject->route.path.count > 0 ? seconds * ceil(memory_of(effect) / seconds) : 0;
    return true;
}

static bool open_effect(const sil_host *host, const sil_export_source *source,
                        const sil_export_options *options, sil_subject *subject, sil_notes *notes,
                        sil_error *error) {
    sil_copy_effect_file(&subject->effect, source->effect);
    const sil_effect *const effect = &subject->effect.effect;
    sil_route *const route = &subject->route;
    if (!sil_load_effect_sprites(subject->sprites, &subject->effect, error) ||
        !sil_create_route(source->path, options->loop ? options->duration : 0, route, error) ||
        (options->loop && !close_loop(subject, options->duration, notes, error))) {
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
    subject->system = sil_create_system(&def);
    const sil_emitter_state start = sil_route_at(route, 0);
    if (subject->system != NULL) {
        sil_set_rotation(subject->system, start.rotation_degrees);
        sil_set_scale(subject->system, start.scale);
        sil_set_amount(subject->system, start.amount);
    }
    return (subject->system != NULL &&
            sil_play_effect(subject->system, effect, 0, start.position)) ||
           SIL_FAIL(error, "not enough memory for the effect");
}

static void take_advice(sil_subject *subject) {
    sil_error note;
    while (sil_take_advice(&subject->advice, subject->scene, &note)) {
        sil_add_note(subject->notes, "%s", note.message);
    }
}

static bool restart_scene(sil_subject *subject, sil_error *error) {
    sil_destroy_scene(subject->scene);
    subject->scene = sil_create_scene(&subject->scene_file->def, error);
    if (subject->scene != NULL) {
        take_advice(subject);
    }
    return subject->scene != NULL;
}

bool sil_open_subject(const sil_host *host, const sil_export_source *source,
                      const sil_export_plan *plan, sil_subject *subject, sil_notes *notes,
                      sil_error *error) {
    subject->hidden_emitters = source->hidden_emitters;
    subject->scene_file = source->scene;
    subject->notes = notes;
    subject->sprites = sil_create_sprites(host, error);
    if (subject->sprites == NULL) {
        return false;
    }
    if (source->scene == NULL) {
        return open_effect(host, source, &plan->options, subject, notes, error);
    }
    return sil_load_scene_sprites(subject->sprites, source->scene, error) &&
           restart_scene(subject, error);
}

void sil_close_subject(sil_subject *subject) {
    sil_destroy_scene(subject->scene);
    sil_destroy_system(subject->system);
    sil_free_route(&subject->route);
    sil_destroy_sprites(subject->sprites);
}

// A time between two ticks is drawn as the window draws it: blended, within the later tick.
static bool move_scene(sil_subject *subject, double time, bool *arrived, sil_error *error) {
    const double exact = time * SIL_TICKS_PER_SECOND;
    const bool is_on_tick = fabs(exact - round(exact)) < 1e-4;
    const uint64_t tick = (uint64_t)(is_on_tick ? round(exact) : ceil(exact));
    if (sil_scene_get_tick(subject->scene) > tick && !restart_scene(subject, error)) {
        return false;
    }
    for (int i = 0; i < TICKS_A_STEP && sil_scene_get_tick(subject->scene) < tick; i++) {
        sil_scene_step(subject->scene);
        take_advice(subject);
    }
    subject->alpha = is_on_tick ? 1 : (float)(exact - floor(exact));
    *arrived = sil_scene_get_tick(subject->scene) == tick;
    return true;
}

bool sil_move_subject(sil_subject *subject, double time, bool *arrived, sil_error *error) {
    if (subject->scene_file != NULL) {
        return move_scene(subject, time, arrived, error);
    }
    const sil_emitter_path path = sil_route_as_path(&subject->route);
    *arrived = true;
    return sil_seek(subject->system, subject->lead + time,
                    subject->route.path.count > 0 ? &path : NULL) ||
           SIL_FAIL(error, "cannot seek to %g s", time);
}

sil_picture sil_subject_picture(const sil_subject *subject, sil_bounds world, int width,
                                int height) {
    sil_picture picture;
    if (subject->scene != NULL) {
        picture = sil_scene_picture(subject->scene, subject->scene_file->effects, width, height);
        picture.panels[0].view = sil_fit_view(world, picture.panels[0].clip);
        picture.alpha = subject->alpha;
    } else {
        picture = sil_system_picture(subject->system, &subject->effect, world, width, height);
    }
    picture.panels[0].hidden_emitters = subject->hidden_emitters;
    return picture;
}

static bool is_within(sil_vec2 a, sil_vec2 b, float distance) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) <= distance * distance;
}

static void measure_quads(const sil_quads *quads, float thickness, sil_bounds *bounds) {
    for (size_t first = 0; first < 4 * (size_t)quads->count; first += 4) {
        const sil_rgba8 *const colors = &quads->colors[first];
        const sil_vec2 *const corners = &quads->positions[first];
        const bool has_area = corners[0].x != corners[2].x || corners[0].y != corners[2].y;
        const bool is_thin = is_within(corners[0], corners[1], thickness) ||
                             is_within(corners[0], corners[3], thickness);
        if (!has_area || !is_thin || (colors[0].a | colors[1].a | colors[2].a | colors[3].a) == 0) {
            continue;
        }
        for (int i = 0; i < 4; i++) {
            const sil_vec2 at = corners[i];
            bounds->min.x = at.x < bounds->min.x ? at.x : bounds->min.x;
            bounds->min.y = at.y < bounds->min.y ? at.y : bounds->min.y;
            bounds->max.x = at.x > bounds->max.x ? at.x : bounds->max.x;
            bounds->max.y = at.y > bounds->max.y ? at.y : bounds->max.y;
        }
    }
}

void sil_measure_subject(const sil_subject *subject, float thickness, sil_bounds *bounds) {
    sil_quads quads;
    for (int emitter = 0; emitter < sil_get_emitter_count(subject->system); emitter++) {
        if ((subject->hidden_emitters >> emitter & 1U) != 0) {
            continue;
        }
        const sil_block_range blocks = sil_get_emitter_blocks(subject->system, emitter);
        for (int block = blocks.first; block < blocks.end; block++) {
            if (sil_build_quads(subject->system, block, 1, sil_default_view(), &quads) > 0) {
                measure_quads(&quads, thickness, bounds);
            }
        }
    }
}
