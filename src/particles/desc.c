#include "sillage/desc.h"

#include "core/error.h"

#include <string.h>

sil_desc sil_default_desc(void) {
    return (sil_desc){
        .emission = sil_continuous(10),
        .lifetime = {1, 1},
        .direction = {0, 1},
        .color_over_lifetime = {{1, 1, 1, 1}, {1, 1, 1, 1}},
        .size_over_lifetime = {{0.2F, 0.2F}, {0.2F, 0.2F}},
        .sprite = "soft_disc",
    };
}

sil_emission sil_burst(int64_t count) {
    return (sil_emission){.mode = SIL_EMISSION_BURST, .count = count};
}

sil_emission sil_continuous(double rate) {
    return (sil_emission){.mode = SIL_EMISSION_CONTINUOUS, .rate = rate};
}

sil_range sil_range_float(float min, float max) {
    return (sil_range){min, max};
}

sil_vec2_curve sil_over_lifetime_v2(sil_vec2 from, sil_vec2 to) {
    return (sil_vec2_curve){from, to};
}

sil_color_curve sil_over_lifetime_v4(sil_color from, sil_color to) {
    return (sil_color_curve){from, to};
}

sil_vec2_curve sil_size_from_sprite_height(const sil_image *sprite, float from, float to) {
    const float aspect = (float)sprite->width / (float)sprite->height;
    return sil_over_lifetime_v2((sil_vec2){from * aspect, from}, (sil_vec2){to * aspect, to});
}

bool sil_set_sprite(sil_desc *desc, const char *name, sil_error *error) {
    const size_t length = strlen(name);
    if (length >= sizeof desc->sprite) {
        return SIL_FAIL(error, "sprite is %lu bytes long; it must be at most %d",
                        (unsigned long)length, SIL_SPRITE_CAPACITY - 1);
    }
    memmove(desc->sprite, name, length);
    memset(desc->sprite + length, 0, sizeof desc->sprite - length);
    return true;
}
