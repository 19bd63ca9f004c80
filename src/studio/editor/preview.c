#include "studio/editor/preview.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/json/atlas_file.h"
#include "platform/paths.h"
#include "player/effect_summary.h"

// A set of sprites keeps every image and grid that it was asked for, so it is renewed after these.
enum { MOST_SPRITE_CHANGES = 16 };

sil_preview *sil_create_preview(const sil_host *host, sil_error *error) {
    sil_preview *const preview = calloc(1, sizeof *preview);
    if (preview != NULL) {
        sil_system_def def = sil_default_system_def();
        def.host = preview->host = *host;
        preview->system = sil_create_system(&def);
        preview->sprites = sil_create_sprites(host, error);
        preview->watch = sil_create_watch();
        if (preview->system != NULL && preview->sprites != NULL && preview->watch != NULL) {
            return preview;
        }
    }
    sil_destroy_preview(preview);
    sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for the preview");
    return NULL;
}

void sil_destroy_preview(sil_preview *preview) {
    if (preview != NULL) {
        sil_destroy_system(preview->system);
        sil_destroy_surroundings(preview->surroundings);
        sil_destroy_sprites(preview->sprites);
        sil_destroy_watch(preview->watch);
        free(preview);
    }
}

static bool have_same_sprites(const sil_effect_file *a, const sil_effect_file *b) {
    bool same = a->effect.count == b->effect.count && strcmp(a->directory, b->directory) == 0;
    for (int i = 0; same && i < a->effect.count; i++) {
        const sil_desc *const first = &a->effect.emitters[i];
        const sil_desc *const second = &b->effect.emitters[i];
        same = strcmp(first->sprite, second->sprite) == 0 &&
               strcmp(first->shape.image, second->shape.image) == 0 &&
               strcmp(first->sprite_frame, second->sprite_frame) == 0 &&
               !sil_desc_field_differs(sil_find_desc_field("sprite_rect"), first, second) &&
               first->flipbook.columns == second->flipbook.columns &&
               first->flipbook.rows == second->flipbook.rows;
    }
    return same;
}

static void watch_file(const char *path, void *watch) {
    sil_watch_add(watch, path, NULL);
}

static void watch_images(sil_watch *watch, const sil_effect_file *file) {
    for (int i = 0; i < file->effect.count; i++) {
        sil_list_sprite_files(file->directory, &file->effect.emitters[i], watch_file, watch);
    }
}

sil_drag *sil_emitter_route(sil_preview *preview) {
    return preview->route.count > 0 || preview->surroundings == NULL
               ? &preview->route
               : &preview->surroundings->routes[0];
}

static sil_scene_system_def placement_of(const sil_preview *preview) {
    return preview->surroundings != NULL ? preview->surroundings->file.systems[0]
                                         : sil_default_scene_system_def();
}

sil_path sil_preview_path(sil_preview *preview, double seconds) {
    const sil_scene_system_def placement = placement_of(preview);
    sil_path path = sil_drag_as_path(sil_emitter_route(preview));
    if (preview->route.count == 0) {
        path.count = (size_t)fmin((double)path.count, round(seconds * SIL_TICKS_PER_SECOND) + 1);
    }
    for (size_t i = 0; i < path.count; i++) {
        path.points[i].rotation_degrees = (double)placement.rotation_degrees;
        path.points[i].scale = (double)placement.scale;
        path.points[i].amount = (double)placement.amount;
    }
    return path;
}

static sil_world *world_of(const sil_preview *preview) {
    return preview->surroundings != NULL ? preview->surroundings->world : NULL;
}

static bool play(sil_preview *preview, sil_system *system, const sil_effect *effect) {
    const sil_scene_system_def placement = placement_of(preview);
    return sil_play_placed(system, effect, &placement, sil_emitter_route(preview),
                           world_of(preview));
}

bool sil_play_shown(sil_preview *preview, sil_system *system) {
    return preview->shown.effect.count > 0 && play(preview, system, &preview->shown.effect);
}

// What saving would refuse. The first check words the usual fault without the scene's keys.
static bool check_in_scene(const sil_effect_file *file, const sil_draft_world *world,
                           const sil_surroundings *surroundings, sil_error *error) {
    if (world->count > 0 && !sil_check_effect_in_world(&file->effect, surroundings->world, error)) {
        return false;
    }
    sil_scene_def def = surroundings->file.def;
    def.things = world->things;
    def.thing_count = world->count;
    surroundings->file.systems[0].effect = &file->effect;
    const bool is_valid = sil_validate_scene_def(&def, error);
    surroundings->file.systems[0].effect = &surroundings->file.effects[0].effect;
    return is_valid;
}

static bool load_other_sprites(sil_preview *preview, sil_sprites *sprites, sil_error *error) {
    const sil_surroundings *const all = preview->surroundings;
    for (size_t i = 1; all != NULL && i < all->file.def.system_count; i++) {
        watch_images(preview->watch, &all->file.effects[i]);
        if (!sil_load_effect_sprites(sprites, &all->file.effects[i], error)) {
            sil_blame_system(error, (int)i);
            return SIL_FAIL_IN(error, "systems[%zu]: ", i);
        }
    }
    return true;
}

static bool play_with_sprites(sil_preview *preview, const sil_effect_file *written,
                              sil_error *error) {
    sil_effect_file playable;
    sil_effect_file *const file = &playable;
    sil_copy_effect_file(file, written);
    preview->sprite_changes += !have_same_sprites(file, &preview->shown);
    const bool renews = preview->has_stale_sprites || preview->sprite_changes > MOST_SPRITE_CHANGES;
    if (renews) {
        sil_watch_clear(preview->watch);
        preview->has_stale_sprites = true;
    }
    watch_images(preview->watch, file);
    sil_sprites *const sprites =
        renews ? sil_create_sprites(&preview->host, error) : preview->sprites;
    const bool plays = sprites != NULL && sil_load_effect_sprites(sprites, file, error) &&
                       sil_load_effect_pixels(sprites, file, error) &&
                       load_other_sprites(preview, sprites, error) &&
                       (play(preview, preview->system, &file->effect) ||
                        SIL_FAIL_MEMORY(error, "out of memory for this many particles"));
    if (renews) {
        sil_destroy_sprites(plays ? preview->sprites : sprites);
    }
    if (!plays) {
        return false;
    }
    if (renews) {
        preview->sprites = sprites;
        preview->sprites_version++;
        preview->sprite_changes = 0;
        preview->has_stale_sprites = false;
    }
    sil_copy_effect_file(&preview->shown, file);
    if (preview->surroundings != NULL) {
        sil_copy_effect_file(&preview->surroundings->file.effects[0], file);
    }
    return true;
}

bool sil_show_effect(sil_preview *preview, const sil_effect_file *file,
                     const sil_draft_world *world, sil_error *error) {
    const sil_draft_world empty = sil_empty_draft_world();
    world = world != NULL ? world : &empty;
    if (!sil_validate_effect(&file->effect, error)) {
        return false;
    }
    sil_writer words = {0};
    sil_put_draft_world(&words, world);
    const uint64_t checksum = sil_writer_checksum(&words);
    sil_surroundings *const last = preview->surroundings;
    sil_surroundings *next = NULL;
    bool plays = true;
    if (sil_needs_scene(world)) {
        next = last != NULL && checksum == preview->world_checksum && !preview->has_stale_sprites
                   ? last
                   : sil_create_surroundings(&preview->host, file, world, preview->system, error);
        plays = next != NULL && check_in_scene(file, world, next, error);
    }
    if (plays) {
        preview->surroundings = next;
        plays = play_with_sprites(preview, file, error);
        if (plays) {
            preview->world_checksum = checksum;
            preview->version++;
            sil_seek_preview(preview, preview->time);
        } else {
            preview->surroundings = last;
            sil_set_world(preview->system, world_of(preview));
            sil_restart_preview(preview);
        }
    }
    if (next != last) {
        sil_destroy_surroundings(plays ? last : next);
    }
    return plays;
}

void sil_seek_preview(sil_preview *preview, double time) {
    preview->time = time;
    if (sil_has_desc(preview->system)) {
        sil_seek_along(preview->system, sil_emitter_route(preview), time);
    }
    if (preview->surroundings != NULL) {
        sil_seek_surroundings(preview->surroundings, time);
    }
}

void sil_restart_preview(sil_preview *preview) {
    sil_play_shown(preview, preview->system);
    preview->version++;
    sil_seek_preview(preview, preview->time);
}

bool sil_poll_sprites(sil_preview *preview) {
    const bool has_changed = sil_watch_poll(preview->watch) > 0;
    preview->has_stale_sprites |= has_changed;
    return has_changed;
}

static void include_block(sil_bounds *bounds, const sil_system *system, const sil_block *block) {
    const sil_samples *const all = &block->samples;
    for (int i = 0; i < block->count; i++) {
        const float reach = fminf(all->width[i], all->height[i]) / 2;
        if (sil_visibility_of(system, block, i) > 0.1F) {
            bounds->min.x = fminf(bounds->min.x, all->x[i] - reach);
            bounds->min.y = fminf(bounds->min.y, all->y[i] - reach);
            bounds->max.x = fmaxf(bounds->max.x, all->x[i] + reach);
            bounds->max.y = fmaxf(bounds->max.y, all->y[i] + reach);
        }
    }
}

sil_bounds sil_measure_preview(sil_preview *preview, double seconds) {
    enum { MOMENTS = 12, MOST_BLOCKS = 256 };
    const double time = preview->time;
    const sil_path path = sil_drag_as_path(sil_emitter_route(preview));
    const sil_vec2 start = sil_path_at(&path, 0).position;
    sil_bounds bounds = {{start.x - 0.5F, start.y - 0.5F}, {start.x + 0.5F, start.y + 0.5F}};
    for (int moment = 0; moment < MOMENTS; moment++) {
        sil_seek_preview(preview, seconds * (moment + 0.5) / MOMENTS);
        const int count = sil_get_block_count(preview->system);
        for (int index = 0; index < count; index += 1 + count / MOST_BLOCKS) {
            sil_block block;
            sil_sample(preview->system, index, &block);
            include_block(&bounds, preview->system, &block);
        }
    }
    sil_seek_preview(preview, time);
    return bounds;
}

static double birth_span(const sil_desc *desc) {
    const bool is_burst = sil_is_burst(desc);
    const double limit = desc->duration_seconds > 0 ? desc->duration_seconds : HUGE_VAL;
    if (!is_burst || (desc->repeat.interval_seconds > 0 && desc->repeat.count == 0)) {
        return limit;
    }
    return fmin(limit, desc->repeat.interval_seconds * (fmax(desc->repeat.count, 1) - 1));
}

sil_activity sil_activity_of(const sil_effect *effect, int emitter) {
    int line[SIL_MAX_NESTING + 1];
    int count = 0;
    for (; emitter >= 0 && count <= SIL_MAX_NESTING; emitter = sil_parent_of(effect, emitter)) {
        line[count++] = emitter;
    }
    sil_activity activity = {0};
    for (const sil_desc *parent = NULL; count-- > 0; parent = &effect->emitters[line[count]]) {
        const sil_desc *const desc = &effect->emitters[line[count]];
        const double span = desc->delay_seconds + birth_span(desc);
        activity.start += desc->delay_seconds;
        if (parent == NULL) {
            activity.last_birth = desc->loop_seconds > 0 ? HUGE_VAL : span;
        } else if (desc->on_death[0] != '\0') {
            const bool may_die_early = parent->ground.kills || parent->collide.kills;
            activity.start += may_die_early ? 0 : (double)parent->lifetime.min;
            activity.last_birth = activity.end + span;
        } else if (sil_fires_on_hit(desc)) {
            activity.last_birth = activity.end + span;
        } else {
            activity.last_birth = fmin(activity.end, activity.last_birth + span);
        }
        activity.end = activity.last_birth + (double)sil_longest_stay(desc);
    }
    return activity;
}

double sil_telling_length(const sil_effect *effect) {
    const double longest = 3600;
    double length = sil_get_effect_duration(effect);
    if (isinf(length)) {
        length = 6;
        for (int i = 0; i < effect->count; i++) {
            const sil_desc *const desc = &effect->emitters[i];
            const double period = fmax(desc->loop_seconds, desc->repeat.interval_seconds);
            const sil_activity activity = sil_activity_of(effect, i);
            length = fmax(length, activity.start + 2 * fmax(period, (double)desc->lifetime.max));
            length = fmax(length, isinf(activity.end) ? 0 : activity.end);
        }
    }
    return fmin(fmax(ceil(length * 2) / 2, 0.5), longest);
}
