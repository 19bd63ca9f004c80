// The public helpers that build and change descriptors and effects.
#include "particles/desc/desc.h"

#include "particles/desc/validate.h"

#include <inttypes.h>
#include <string.h>

sil_emission sil_burst(int64_t count) {
    return (sil_emission){.mode = SIL_EMISSION_BURST, .count = count};
}

sil_emission sil_continuous(double rate) {
    return (sil_emission){.mode = SIL_EMISSION_CONTINUOUS, .rate = rate};
}

sil_emission sil_by_distance(double per_unit, int64_t slots) {
    return (sil_emission){.mode = SIL_EMISSION_DISTANCE, .count = slots, .rate = per_unit};
}

sil_range sil_range_float(float min, float max) {
    return (sil_range){min, max};
}

sil_float_curve sil_over_lifetime_float(float from, float to) {
    return (sil_float_curve){2, {{.value = from}, {.u = 1, .value = to}}};
}

sil_vec2_curve sil_over_lifetime_v2(sil_vec2 from, sil_vec2 to) {
    return (sil_vec2_curve){2, {{.value = from}, {.u = 1, .value = to}}};
}

sil_color_curve sil_over_lifetime_v4(sil_color from, sil_color to) {
    return (sil_color_curve){2, {{.value = from}, {.u = 1, .value = to}}};
}

sil_vec2_curve sil_size_from_sprite_height(const sil_image *sprite, float from, float to) {
    const float aspect = (float)sprite->width / (float)sprite->height;
    return sil_over_lifetime_v2((sil_vec2){from * aspect, from}, (sil_vec2){to * aspect, to});
}

static bool set_text(char *member, size_t capacity, const char *key, const char *text,
                     sil_error *error) {
    const size_t length = strlen(text);
    if (length >= capacity) {
        return SIL_FAIL_FIELD(error, key, "%s is %lu bytes long; it must be at most %d", key,
                              (unsigned long)length, (int)capacity - 1);
    }
    memmove(member, text, length + 1);
    memset(member + length, 0, capacity - length);
    return true;
}

bool sil_set_path(sil_desc *desc, char *member, const char *path, sil_error *error) {
    return set_text(member, SIL_SPRITE_CAPACITY, member == desc->sprite ? "sprite" : "shape.image",
                    path, error);
}

bool sil_set_sprite(sil_desc *desc, const char *name, sil_error *error) {
    return sil_set_path(desc, desc->sprite, name, error);
}

// Sets one of the three keys that name a parent, and empties the others.
static bool set_parent(sil_desc *child, char *member, const char *key, const char *parent,
                       sil_error *error) {
    if (!set_text(member, SIL_EMITTER_NAME_CAPACITY, key, parent, error)) {
        return false;
    }
    char *const members[] = {child->on_death, child->follow, child->on_hit};
    for (int i = 0; i < 3; i++) {
        if (members[i] != member) {
            memset(members[i], 0, SIL_EMITTER_NAME_CAPACITY);
        }
    }
    return true;
}

bool sil_set_on_death(sil_desc *child, const char *parent, sil_error *error) {
    return set_parent(child, child->on_death, "on_death", parent, error);
}

bool sil_set_follow(sil_desc *child, const char *parent, sil_error *error) {
    return set_parent(child, child->follow, "follow", parent, error);
}

bool sil_set_on_hit(sil_desc *child, const char *parent, sil_error *error) {
    return set_parent(child, child->on_hit, "on_hit", parent, error);
}

sil_desc *sil_add_emitter(sil_effect *effect, const char *name, sil_error *error) {
    if (effect->count < 0 || effect->count >= SIL_MAX_EMITTERS) {
        sil_set_error_as(error, SIL_ERROR_TOO_LARGE,
                         "the effect has %d emitters; at most %d are allowed", effect->count,
                         SIL_MAX_EMITTERS);
        return NULL;
    }
    sil_desc desc = sil_default_desc();
    if (!set_text(desc.name, sizeof desc.name, "name", name, error)) {
        return NULL;
    }
    effect->emitters[effect->count] = desc;
    return &effect->emitters[effect->count++];
}

static bool check_cells(const sil_desc *desc, const char *key, uint32_t cells, int pixels,
                        const char *way, sil_error *error) {
    const char *const part = sil_has_sprite_rect(desc)       ? "sprite_rect of "
                             : desc->sprite_frame[0] != '\0' ? "sprite_frame of "
                                                             : "";
    return (int64_t)cells <= pixels ||
           SIL_FAIL_FIELD(error, key, "%s is %" PRIu32 "; %sthe sprite \"%s\" is only %d pixels %s",
                          key, cells, part, desc->sprite, pixels, way);
}

static bool check_rect_fits(const sil_desc *desc, const sil_image *sprite, sil_error *error) {
    const sil_rect rect = desc->sprite_rect;
    return (rect.x + rect.width <= (float)sprite->width &&
            rect.y + rect.height <= (float)sprite->height) ||
           SIL_FAIL_FIELD(
               error, "sprite_rect",
               "sprite_rect is [%d, %d, %d, %d]; the sprite \"%s\" is only %d x %d pixels",
               (int)rect.x, (int)rect.y, (int)rect.width, (int)rect.height, desc->sprite,
               sprite->width, sprite->height);
}

bool sil_check_flipbook(const sil_desc *desc, const sil_image *sprite, sil_error *error) {
    const bool is_part = sil_has_sprite_rect(desc);
    if (!is_part || (sil_check_sprite_rect(desc, error) && check_rect_fits(desc, sprite, error))) {
        const int width = is_part ? (int)desc->sprite_rect.width : sprite->width;
        const int height = is_part ? (int)desc->sprite_rect.height : sprite->height;
        if (check_cells(desc, "flipbook.columns", desc->flipbook.columns, width, "wide", error) &&
            check_cells(desc, "flipbook.rows", desc->flipbook.rows, height, "high", error)) {
            return true;
        }
    }
    return desc->name[0] != '\0' && SIL_FAIL_IN(error, "emitter \"%s\": ", desc->name);
}

// A child inherits its parent's whole rotation. That is just the emitter's rotation only if the
// parent never turns by itself.
static bool never_turns(const sil_desc *desc) {
    return sil_is_zero_range(desc->initial_rotation_degrees) &&
           sil_is_zero_range(desc->angular_velocity_degrees) &&
           desc->angular_acceleration_degrees == 0 && !desc->final_rotation.enabled &&
           !desc->face_launch && !desc->face_direction && desc->stretch_seconds == 0;
}

static bool can_turn_with_emitter(const sil_desc *descs, int count, int emitter) {
    for (int depth = 0; depth <= SIL_MAX_NESTING; depth++) {
        // The child of a hit would inherit the turn of the surface instead.
        if (sil_fires_on_hit(&descs[emitter])) {
            return false;
        }
        emitter = sil_find_emitter(descs, count, sil_parent_name(&descs[emitter]));
        if (emitter < 0) {
            return true;
        }
        if (!never_turns(&descs[emitter])) {
            return false;
        }
    }
    return false;
}

static sil_inherit inherited_by_any_root(const sil_desc *descs, int count) {
    sil_inherit any = {0};
    for (int i = 0; i < count; i++) {
        const sil_desc *const desc = &descs[i];
        if (!sil_is_child(desc)) {
            any.rotation |= desc->inherit.rotation;
            any.scale |= desc->inherit.scale;
            any.amount |= desc->inherit.amount;
        }
    }
    return any;
}

void sil_make_emitters_steerable(sil_desc *descs, int count) {
    const sil_inherit chosen = inherited_by_any_root(descs, count);
    for (int i = 0; i < count; i++) {
        sil_desc *const desc = &descs[i];
        desc->inherit.rotation |= !chosen.rotation && can_turn_with_emitter(descs, count, i);
        desc->inherit.scale |= !chosen.scale;
        desc->inherit.amount |= !chosen.amount && !sil_is_child(desc) && !desc->prop;
    }
}

void sil_make_steerable(sil_effect *effect) {
    if (effect->count <= SIL_MAX_EMITTERS) {
        sil_make_emitters_steerable(effect->emitters, effect->count);
    }
}

void sil_copy_visible_emitters(const sil_effect *effect, uint32_t hidden, sil_effect *visible) {
    uint32_t kept = 0;
    for (int i = 0; i < effect->count; i++) {
        int emitter = (hidden >> i & 1U) == 0 ? i : -1;
        for (; emitter >= 0 && (kept >> emitter & 1U) == 0;
             emitter = sil_parent_of(effect, emitter)) {
            kept |= 1U << emitter;
        }
    }
    visible->count = 0;
    for (int i = 0; i < effect->count; i++) {
        if ((kept >> i & 1U) != 0) {
            visible->emitters[visible->count++] = effect->emitters[i];
        }
    }
}

uint32_t sil_get_particle_count(const sil_desc *desc) {
    sil_desc timing = sil_default_desc();
    timing.emission = sil_emission_of(desc);
    timing.lifetime = (sil_range){sil_longest_stay(desc), sil_longest_stay(desc)};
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
