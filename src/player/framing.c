#include "player/framing.h"

#include <math.h>

#include "import/import.h"

enum { MOMENTS = 24, MOST_BLOCKS = 16, MOST_SIZES = 15 };

// What flies further is left out, or a long fall would make the particles too small to see.
static float range_of(const sil_desc *desc) {
    float size = 0;
    for (int i = 0; i < desc->size_over_lifetime.count; i++) {
        const sil_vec2 key = desc->size_over_lifetime.keys[i].value;
        size = fmaxf(size, fmaxf(key.x, key.y));
    }
    return MOST_SIZES * size + fmaxf(desc->spawn_rect_size.x, desc->spawn_rect_size.y) +
           fmaxf(fabsf(desc->spawn_offset.x), fabsf(desc->spawn_offset.y)) +
           fmaxf(desc->shape.radius.max, fmaxf(desc->orbit.start_radius.max, 10));
}

static void include_moment(const sil_system *system, float range, sil_bounds *bounds) {
    const int blocks = sil_get_block_count(system);
    for (int index = 0; index < blocks; index += 1 + blocks / MOST_BLOCKS) {
        sil_block block;
        const sil_samples *const at = &block.samples;
        const int count = sil_sample(system, index, &block);
        for (int i = 0; i < count; i++) {
            if (fmaxf(fabsf(at->x[i]), fabsf(at->y[i])) > range) {
                continue;
            }
            const float reach = fmaxf(at->width[i], at->height[i]) / 2;
            bounds->min.x = fminf(bounds->min.x, at->x[i] - reach);
            bounds->min.y = fminf(bounds->min.y, at->y[i] - reach);
            bounds->max.x = fmaxf(bounds->max.x, at->x[i] + reach);
            bounds->max.y = fmaxf(bounds->max.y, at->y[i] + reach);
        }
    }
}

bool sil_frame_import(const char *path, const sil_scene_file *scene, sil_bounds *view) {
    if (!scene->is_single_effect || !sil_is_foreign_file(path)) {
        return false;
    }
    const sil_effect *const effect = &scene->effects[0].effect;
    const sil_system_def def = sil_default_system_def();
    sil_system *const system = sil_create_system(&def);
    const bool plays = system != NULL && sil_play_effect(system, effect, 0, (sil_vec2){0});
    const double span =
        fmin(sil_get_effect_duration(effect), 2 * (double)effect->emitters[0].lifetime.max);
    sil_bounds bounds = {{-0.1F, -0.1F}, {0.1F, 0.1F}};
    for (int moment = 0; plays && moment < MOMENTS; moment++) {
        sil_seek(system, span * (moment + 0.5) / MOMENTS, NULL);
        include_moment(system, range_of(&effect->emitters[0]), &bounds);
    }
    sil_destroy_system(system);
    const float margin = 0.1F * fmaxf(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    if (plays) {
        *view = (sil_bounds){{bounds.min.x - margin, bounds.min.y - margin},
                             {bounds.max.x + margin, bounds.max.y + margin}};
    }
    return plays;
}
