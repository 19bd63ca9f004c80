// Making a whole effect answer to its emitter's rotation, scale and amount.
#include "particles/desc/parents.h"

static bool is_zero(sil_range range) {
    return range.min == 0 && range.max == 0;
}

// A child takes all of its parent's rotation, so only such a parent hands on just the emitter's.
static bool stands_upright(const sil_desc *desc) {
    return is_zero(desc->initial_rotation_degrees) && is_zero(desc->angular_velocity_degrees) &&
           desc->angular_acceleration_degrees == 0 && !desc->final_rotation.enabled &&
           !desc->face_launch && !desc->face_direction && desc->stretch_seconds == 0;
}

static bool can_turn_with_emitter(const sil_effect *effect, int emitter) {
    for (int depth = 0; depth <= SIL_MAX_NESTING; depth++) {
        emitter = sil_parent_of(effect, emitter);
        if (emitter < 0) {
            return true;
        }
        if (!stands_upright(&effect->emitters[emitter])) {
            return false;
        }
    }
    return false;
}

static sil_inherit inherited_by_any_root(const sil_effect *effect) {
    sil_inherit any = {0};
    for (int i = 0; i < effect->count; i++) {
        const sil_desc *const desc = &effect->emitters[i];
        if (!sil_is_child(desc)) {
            any.rotation |= desc->inherit.rotation;
            any.scale |= desc->inherit.scale;
            any.amount |= desc->inherit.amount;
        }
    }
    return any;
}

void sil_make_steerable(sil_effect *effect) {
    if (effect->count > SIL_MAX_EMITTERS) {
        return;
    }
    const sil_inherit chosen = inherited_by_any_root(effect);
    for (int i = 0; i < effect->count; i++) {
        sil_desc *const desc = &effect->emitters[i];
        desc->inherit.rotation |= !chosen.rotation && can_turn_with_emitter(effect, i);
        desc->inherit.scale |= !chosen.scale;
        desc->inherit.amount |= !chosen.amount && !sil_is_child(desc);
    }
}
