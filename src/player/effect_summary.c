#include "player/effect_summary.h"

#include <math.h>

#include "particles/schedule/schedule.h"
#include "scene/state.h"

sil_space sil_space_of_effect(const sil_effect *effect) {
    for (int index = 0; index < effect->count; index++) {
        const sil_desc *desc = &effect->emitters[index];
        if (!sil_is_child(desc) && sil_is_in_world(desc)) {
            return SIL_SPACE_WORLD;
        }
    }
    return SIL_SPACE_LOCAL;
}

const char *sil_key_that_needs_world(const sil_effect *effect, const sil_field_def *field) {
    for (int index = 0; index < effect->count; index++) {
        const sil_desc *desc = &effect->emitters[index];
        if (sil_is_always_stepped(desc)) {
            return desc->collide.enabled ? "collide" : "force_share";
        }
        if (desc->wind_share != 0 && sil_wind_varies(field)) {
            return "wind_share";
        }
    }
    return NULL;
}

void sil_prewarm_effect(sil_effect *effect) {
    for (int index = 0; index < effect->count; index++) {
        sil_desc *desc = &effect->emitters[index];
        desc->prewarm |= !sil_is_child(desc) &&
                         sil_emission_of(desc).mode == SIL_EMISSION_CONTINUOUS &&
                         desc->duration_seconds == 0 && desc->delay_seconds == 0;
    }
}

sil_effect sil_effect_in_space(const sil_effect *effect, sil_space space, bool prewarmed) {
    sil_effect moved = *effect;
    if (sil_space_of_effect(effect) != space) {
        for (int index = 0; index < moved.count; index++) {
            moved.emitters[index].simulation_space = space;
        }
    }
    if (prewarmed) {
        sil_prewarm_effect(&moved);
    }
    return moved;
}

bool sil_any_emits_by_distance(const sil_effect *effect) {
    for (int index = 0; index < effect->count; index++) {
        if (sil_emits_by_distance(&effect->emitters[index])) {
            return true;
        }
    }
    return false;
}

bool sil_inherits_rotation(const sil_effect *effect) {
    for (int index = 0; index < effect->count; index++) {
        const sil_desc *desc = &effect->emitters[index];
        if (!sil_is_child(desc) && desc->inherit.rotation) {
            return true;
        }
    }
    return false;
}

bool sil_looks_best_still(const sil_effect *effect) {
    return effect->count > 1 && !sil_any_emits_by_distance(effect) &&
           !sil_inherits_rotation(effect);
}

bool sil_fills_the_view(const sil_effect *effect, sil_bounds world) {
    for (int index = 0; index < effect->count; index++) {
        if (effect->emitters[index].spawn_rect_size.x >= (world.max.x - world.min.x) / 2.0F) {
            return true;
        }
    }
    return false;
}

float sil_visibility_of(const sil_system *system, const sil_block *block, int i) {
    const sil_samples *const all = &block->samples;
    const sil_desc *const desc = sil_get_emitter(system, block->emitter);
    if (desc->blend != SIL_BLEND_PREMULTIPLIED) {
        return all->a[i];
    }
    // A sample's fades are in its alpha alone.
    const float left = block->lifetime[i] - all->age[i];
    const float fade =
        (all->age[i] < desc->fade_in_seconds ? all->age[i] / desc->fade_in_seconds : 1) *
        (left < desc->fade_out_seconds ? left / desc->fade_out_seconds : 1);
    return fmaxf(all->a[i], fade * fmaxf(all->r[i], fmaxf(all->g[i], all->b[i])));
}
