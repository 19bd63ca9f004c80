// Whether a descriptor or an effect may be played, and what it needs.
#include "particles/desc/validate.h"

#include "core/error.h"

#include <string.h>

bool sil_name_emitter_at_fault(const sil_desc *descs, int count, int index, sil_error *error) {
    const char *const name = descs[index].name;
    const bool is_name_at_fault = error != NULL && strcmp(error->field, "name") == 0;
    sil_blame_emitter(error, index);
    if (name[0] != '\0' && !is_name_at_fault) {
        return SIL_FAIL_IN(error, "emitter \"%.*s\": ", SIL_EMITTER_NAME_CAPACITY - 1, name);
    }
    return count > 1 && SIL_FAIL_IN(error, "emitter %d: ", index);
}

bool sil_check_emitters(const sil_desc *descs, int count, sil_parent_link *links,
                        sil_error *error) {
    if (error != NULL) {
        error->message[0] = error->field[0] = '\0';
        error->code = SIL_ERROR_NONE;
        error->system = error->emitter = -1;
    }
    if (count < 1 || count > SIL_MAX_EMITTERS) {
        sil_set_error_as(error, count < 1 ? SIL_ERROR_INVALID : SIL_ERROR_TOO_LARGE,
                         "emitters has %d entries; it must have from 1 to %d", count,
                         SIL_MAX_EMITTERS);
        return sil_blame_field(error, "emitters");
    }
    for (int i = 0; i < count; i++) {
        if (!sil_check_fields(&descs[i], error) || !sil_check_combinations(&descs[i], error)) {
            return sil_name_emitter_at_fault(descs, count, i, error);
        }
    }
    return sil_find_parent_links(descs, count, links, error);
}

bool sil_try_validate(const sil_desc *desc, sil_error *error) {
    sil_parent_link link;
    return sil_check_emitters(desc, 1, &link, error);
}

bool sil_validate_effect(const sil_effect *effect, sil_error *error) {
    sil_parent_link links[SIL_MAX_EMITTERS];
    return sil_check_emitters(effect->emitters, effect->count, links, error);
}

sil_error sil_validation_error(const sil_desc *desc) {
    sil_error error = {0};
    sil_try_validate(desc, &error);
    return error;
}

uint32_t sil_get_particle_count(const sil_desc *desc) {
    sil_desc timing = sil_default_desc();
    timing.emission = desc->emission;
    timing.lifetime = (sil_range){desc->lifetime.max, desc->lifetime.max};
    timing.particles_per_wave = desc->particles_per_wave;
    timing.duration_seconds = desc->duration_seconds;
    timing.repeat = desc->repeat;
    timing.loop_seconds = sil_is_child(desc) ? 0 : desc->loop_seconds;
    return sil_try_validate(&timing, NULL) ? (uint32_t)sil_slots_needed(&timing) : 0;
}

uint32_t sil_get_effect_particle_count(const sil_effect *effect) {
    sil_parent_link links[SIL_MAX_EMITTERS];
    const bool is_valid = sil_check_emitters(effect->emitters, effect->count, links, NULL);
    uint32_t slots = 0;
    for (int i = 0; is_valid && i < effect->count; i++) {
        slots += links[i].slots;
    }
    return slots;
}

double sil_get_effect_duration(const sil_effect *effect) {
    sil_parent_link links[SIL_MAX_EMITTERS];
    const bool is_valid = sil_check_emitters(effect->emitters, effect->count, links, NULL);
    double duration = 0;
    for (int i = 0; is_valid && i < effect->count; i++) {
        if (links[i].depth == 0) {
            duration =
                fmax(duration, links[i].schedule.final_birth / SIL_CLOCK_RATE + links[i].span);
        }
    }
    return duration;
}
