#include "sillage/effect.h"

#include "particles/desc/validate.h"

#include <inttypes.h>
#include <string.h>

sil_desc sil_default_desc(void) {
    return (sil_desc){
        .emission = {.mode = SIL_EMISSION_CONTINUOUS, .rate = 10},
        .lifetime = {1, 1},
        .particles_per_wave = 1,
        .shape = {.radius = {1, 1}, .arc_degrees = {0, 180}},
        .direction = {0, 1},
        .weave = {.wavelength = 2},
        .orbit = {.angle_degrees = {0, 360}, .squash = 1},
        .noise = {.frequency = 0.5F, .wavelength = 4, .coherence = 0.5F, .ramp_seconds = 0.5F},
        .ground = {.restitution = 0.5F},
        .color_over_lifetime = {2, {{.value = {1, 1, 1, 1}}, {.u = 1, .value = {1, 1, 1, 1}}}},
        .size_over_lifetime = {2, {{.value = {0.2F, 0.2F}}, {.u = 1, .value = {0.2F, 0.2F}}}},
        .variation = {.size = {1, 1}, .size_at_birth = {1, 1}, .size_at_death = {1, 1}},
        .sprite = "soft_disc",
        .flipbook = {.columns = 1, .rows = 1, .frame_rate = 30},
        .ribbon = {.segments = 15},
    };
}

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

bool sil_set_sprite(sil_desc *desc, const char *name, sil_error *error) {
    return set_text(desc->sprite, sizeof desc->sprite, "sprite", name, error);
}

bool sil_set_on_death(sil_desc *child, const char *parent, sil_error *error) {
    return set_text(child->on_death, sizeof child->on_death, "on_death", parent, error) &&
           set_text(child->follow, sizeof child->follow, "follow", "", error);
}

bool sil_set_follow(sil_desc *child, const char *parent, sil_error *error) {
    return set_text(child->follow, sizeof child->follow, "follow", parent, error) &&
           set_text(child->on_death, sizeof child->on_death, "on_death", "", error);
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
    return (int64_t)cells <= pixels ||
           SIL_FAIL_FIELD(error, key, "%s is %" PRIu32 "; the sprite \"%s\" is only %d pixels %s",
                          key, cells, desc->sprite, pixels, way);
}

bool sil_check_flipbook(const sil_desc *desc, const sil_image *sprite, sil_error *error) {
    if (check_cells(desc, "flipbook.columns", desc->flipbook.columns, sprite->width, "wide",
                    error) &&
        check_cells(desc, "flipbook.rows", desc->flipbook.rows, sprite->height, "high", error)) {
        return true;
    }
    return desc->name[0] != '\0' && SIL_FAIL_IN(error, "emitter \"%s\": ", desc->name);
}
