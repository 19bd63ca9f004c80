// Generated from the files in presets/gallery by the target `regenerate`. Do not edit.
#include <string.h>
#include "particles/gallery_data.h"

static void fill_rocket(sil_effect *effect) {
    sil_desc desc;
    desc = sil_default_desc();
    strncpy(desc.name, "shell", sizeof desc.name);
    desc.emission = sil_burst(1);
    desc.lifetime = (sil_range){1.2f, 1.2f};
    desc.speed = (sil_range){6.0f, 6.0f};
    desc.gravity = (sil_vec2){0.0f, -4.0f};
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {1.0f, 0.9137255f, 0.72156864f, 1.0f}, 0}, {1.0f, {1.0f, 0.9137255f, 0.72156864f, 1.0f}, 0}}};
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {0.4f, 0.4f}, 0}, {1.0f, {0.4f, 0.4f}, 0}}};
    desc.blend = 1 /* additive */;
    effect->emitters[effect->count++] = desc;
    desc = sil_default_desc();
    strncpy(desc.name, "stars", sizeof desc.name);
    strncpy(desc.on_death, "shell", sizeof desc.on_death);
    desc.emission = sil_burst(200);
    desc.lifetime = (sil_range){1.0f, 1.6f};
    desc.direction_spread_degrees = 360.0f;
    desc.speed = (sil_range){1.0f, 4.0f};
    desc.gravity = (sil_vec2){0.0f, -1.0f};
    desc.friction = 1.4f;
    desc.color_over_lifetime = (sil_color_curve){3, {{0.0f, {1.0f, 1.0f, 1.0f, 1.0f}, 0}, {0.2f, {1.0f, 0.78431374f, 0.3764706f, 1.0f}, 0}, {1.0f, {1.0f, 0.2509804f, 0.1254902f, 0.0f}, 0}}};
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {0.3f, 0.3f}, 0}, {1.0f, {0.1f, 0.1f}, 0}}};
    strncpy(desc.sprite, "ember", sizeof desc.sprite);
    desc.blend = 1 /* additive */;
    effect->emitters[effect->count++] = desc;
    desc = sil_default_desc();
    strncpy(desc.name, "tail", sizeof desc.name);
    strncpy(desc.follow, "shell", sizeof desc.follow);
    desc.emission = sil_continuous(80.0);
    desc.lifetime = (sil_range){0.4f, 0.4f};
    desc.direction_spread_degrees = 360.0f;
    desc.speed = (sil_range){0.0f, 0.4f};
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {1.0f, 0.6901961f, 0.3137255f, 1.0f}, 0}, {1.0f, {1.0f, 0.2509804f, 0.0f, 0.0f}, 0}}};
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {0.2f, 0.2f}, 0}, {1.0f, {0.05f, 0.05f}, 0}}};
    desc.blend = 1 /* additive */;
    effect->emitters[effect->count++] = desc;
}

const sil_named_effect sil_gallery[] = {
    {"rocket", fill_rocket},
};
const size_t sil_gallery_size = sizeof sil_gallery / sizeof sil_gallery[0];
