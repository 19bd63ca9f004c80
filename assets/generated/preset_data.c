// Generated from the files in presets by the target `regenerate`. Do not edit.
#include <string.h>
#include "sillage/presets.h"

sil_desc sil_preset_confetti(void) {
    sil_desc desc;
    desc = sil_default_desc();
    desc.emission = sil_burst(120);
    desc.auto_disable_when_finished = true;
    desc.lifetime = (sil_range){3.0f, 4.4f};
    desc.spawn_position_radius = 0.15f;
    desc.direction_spread_degrees = 200.0f;
    desc.speed = (sil_range){4.0f, 22.0f};
    desc.gravity = (sil_vec2){0.0f, -5.0f};
    desc.friction = 2.8f;
    desc.fade_out_seconds = 0.6f;
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {1.6f, 2.0f}, 0}, {1.0f, {2.2f, 1.4f}, 0}}};
    desc.initial_rotation_degrees = (sil_range){0.0f, 360.0f};
    desc.angular_velocity_degrees = (sil_range){-300.0f, 300.0f};
    strncpy(desc.sprite, "paper_scraps", sizeof desc.sprite);
    return desc;
}

sil_desc sil_preset_default(void) {
    sil_desc desc;
    desc = sil_default_desc();
    desc.simulation_space = 1 /* world */;
    desc.emission = sil_continuous(235.0);
    desc.lifetime = (sil_range){1.9f, 3.2f};
    desc.spawn_position_radius = 0.05f;
    desc.direction_spread_degrees = 360.0f;
    desc.speed = (sil_range){1.0f, 2.9f};
    desc.gravity = (sil_vec2){0.0f, 0.1f};
    desc.friction = 0.7f;
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {1.0f, 0.68f, 0.06f, 0.9f}, 0}, {1.0f, {0.38f, 0.3f, 1.0f, 1.0f}, 0}}};
    desc.fade_in_seconds = 0.03f;
    desc.fade_out_seconds = 0.8f;
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {1.0f, 1.0f}, 0}, {1.0f, {1.45f, 1.45f}, 0}}};
    desc.initial_rotation_degrees = (sil_range){0.0f, 360.0f};
    desc.angular_velocity_degrees = (sil_range){-170.0f, 170.0f};
    strncpy(desc.sprite, "stardust", sizeof desc.sprite);
    desc.blend = 1 /* additive */;
    return desc;
}

sil_desc sil_preset_dust(void) {
    sil_desc desc;
    desc = sil_default_desc();
    desc.emission = sil_continuous(38.0);
    desc.lifetime = (sil_range){1.8f, 3.2f};
    desc.spawn_offset = (sil_vec2){-0.5f, 0.0f};
    desc.spawn_rect_size = (sil_vec2){2.0f, 0.2f};
    desc.direction = (sil_vec2){1.0f, 0.16f};
    desc.direction_spread_degrees = 44.0f;
    desc.speed = (sil_range){1.0f, 7.0f};
    desc.gravity = (sil_vec2){0.6f, -0.1f};
    desc.friction = 0.7f;
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {1.0f, 0.82f, 0.56f, 1.0f}, 0}, {1.0f, {0.85f, 0.66f, 0.46f, 0.6f}, 0}}};
    desc.fade_in_seconds = 0.3f;
    desc.fade_out_seconds = 1.3f;
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {1.7f, 1.7f}, 0}, {1.0f, {4.4f, 4.4f}, 0}}};
    desc.initial_rotation_degrees = (sil_range){-60.0f, 60.0f};
    desc.angular_velocity_degrees = (sil_range){-60.0f, 10.0f};
    strncpy(desc.sprite, "dust_cloud", sizeof desc.sprite);
    return desc;
}

sil_desc sil_preset_embers(void) {
    sil_desc desc;
    desc = sil_default_desc();
    desc.emission = sil_continuous(115.0);
    desc.prewarm = true;
    desc.lifetime = (sil_range){2.0f, 5.5f};
    desc.spawn_offset = (sil_vec2){-1.0f, -4.6f};
    desc.spawn_rect_size = (sil_vec2){17.0f, 3.0f};
    desc.direction_spread_degrees = 60.0f;
    desc.speed = (sil_range){0.6f, 3.2f};
    desc.gravity = (sil_vec2){0.3f, 0.55f};
    desc.friction = 0.3f;
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {1.0f, 1.0f, 0.8f, 1.0f}, 0}, {1.0f, {1.0f, 0.4f, 0.1f, 1.0f}, 0}}};
    desc.fade_in_seconds = 0.5f;
    desc.fade_out_seconds = 1.0f;
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {1.7f, 1.7f}, 0}, {1.0f, {0.7f, 0.7f}, 0}}};
    desc.initial_rotation_degrees = (sil_range){0.0f, 360.0f};
    desc.angular_velocity_degrees = (sil_range){-150.0f, 150.0f};
    strncpy(desc.sprite, "ember", sizeof desc.sprite);
    desc.blend = 1 /* additive */;
    return desc;
}

sil_desc sil_preset_explosion(void) {
    sil_desc desc;
    desc = sil_default_desc();
    desc.emission = sil_burst(56);
    desc.auto_disable_when_finished = true;
    desc.lifetime = (sil_range){0.65f, 1.4f};
    desc.spawn_position_radius = 0.2f;
    desc.direction_spread_degrees = 360.0f;
    desc.speed = (sil_range){7.0f, 21.5f};
    desc.gravity = (sil_vec2){0.0f, 0.6f};
    desc.friction = 4.2f;
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {1.0f, 0.92f, 1.0f, 0.7f}, 0}, {1.0f, {0.55f, 0.16f, 0.12f, 0.1f}, 0}}};
    desc.fade_out_seconds = 0.5f;
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {3.6f, 2.5f}, 0}, {1.0f, {6.4f, 3.85f}, 0}}};
    desc.initial_rotation_degrees = (sil_range){-22.0f, 22.0f};
    desc.face_direction = true;
    strncpy(desc.sprite, "fireball", sizeof desc.sprite);
    desc.blend = 1 /* additive */;
    desc.seed_salt = 3u;
    return desc;
}

sil_desc sil_preset_firework(void) {
    sil_desc desc;
    desc = sil_default_desc();
    desc.emission = sil_burst(280);
    desc.auto_disable_when_finished = true;
    desc.lifetime = (sil_range){1.4f, 2.3f};
    desc.direction_spread_degrees = 360.0f;
    desc.speed = (sil_range){3.0f, 13.5f};
    desc.gravity = (sil_vec2){0.0f, -0.9f};
    desc.friction = 2.4f;
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {1.0f, 0.95f, 0.8f, 1.0f}, 0}, {1.0f, {1.0f, 0.65f, 0.7f, 1.0f}, 0}}};
    desc.fade_out_seconds = 0.8f;
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {1.7f, 0.5f}, 0}, {1.0f, {2.4f, 0.45f}, 0}}};
    desc.face_direction = true;
    strncpy(desc.sprite, "comet", sizeof desc.sprite);
    desc.blend = 1 /* additive */;
    return desc;
}

sil_desc sil_preset_fountain(void) {
    sil_desc desc;
    desc = sil_default_desc();
    desc.emission = sil_continuous(800.0);
    desc.lifetime = (sil_range){1.7f, 2.3f};
    desc.spawn_position_radius = 0.08f;
    desc.direction_spread_degrees = 32.0f;
    desc.speed = (sil_range){8.0f, 11.0f};
    desc.gravity = (sil_vec2){0.0f, -10.0f};
    desc.friction = 0.1f;
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {0.9f, 0.97f, 1.0f, 0.5f}, 0}, {1.0f, {0.55f, 0.8f, 1.0f, 1.0f}, 0}}};
    desc.fade_in_seconds = 0.08f;
    desc.fade_out_seconds = 0.45f;
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {0.9f, 0.36f}, 0}, {1.0f, {0.9f, 0.55f}, 0}}};
    desc.face_direction = true;
    strncpy(desc.sprite, "droplets", sizeof desc.sprite);
    desc.blend = 1 /* additive */;
    return desc;
}

sil_desc sil_preset_magic_aura(void) {
    sil_desc desc;
    desc = sil_default_desc();
    desc.emission = sil_continuous(8.5);
    desc.prewarm = true;
    desc.lifetime = (sil_range){2.2f, 3.0f};
    desc.spawn_position_radius = 0.15f;
    desc.speed = (sil_range){0.0f, 0.3f};
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {0.3f, 1.0f, 0.9f, 1.0f}, 0}, {1.0f, {0.95f, 0.3f, 1.0f, 1.0f}, 0}}};
    desc.fade_in_seconds = 0.4f;
    desc.fade_out_seconds = 0.8f;
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {3.3f, 3.3f}, 0}, {1.0f, {9.0f, 9.0f}, 0}}};
    desc.initial_rotation_degrees = (sil_range){0.0f, 360.0f};
    desc.angular_velocity_degrees = (sil_range){70.0f, 170.0f};
    strncpy(desc.sprite, "wisp", sizeof desc.sprite);
    desc.blend = 1 /* additive */;
    return desc;
}

sil_desc sil_preset_rain(void) {
    sil_desc desc;
    desc = sil_default_desc();
    desc.emission = sil_continuous(3000.0);
    desc.prewarm = true;
    desc.lifetime = (sil_range){0.6f, 0.9f};
    desc.spawn_offset = (sil_vec2){1.5f, 7.0f};
    desc.spawn_rect_size = (sil_vec2){48.0f, 36.0f};
    desc.direction = (sil_vec2){-0.2f, -1.0f};
    desc.direction_spread_degrees = 2.0f;
    desc.speed = (sil_range){14.0f, 24.0f};
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {0.6f, 0.74f, 0.95f, 0.55f}, 0}, {1.0f, {0.78f, 0.88f, 1.0f, 0.9f}, 0}}};
    desc.fade_in_seconds = 0.15f;
    desc.fade_out_seconds = 0.15f;
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {1.4f, 0.5f}, 0}, {1.0f, {2.6f, 0.72f}, 0}}};
    desc.face_direction = true;
    strncpy(desc.sprite, "rain_streaks", sizeof desc.sprite);
    return desc;
}

sil_desc sil_preset_shotgun(void) {
    sil_desc desc;
    desc = sil_default_desc();
    desc.emission = sil_burst(64);
    desc.auto_disable_when_finished = true;
    desc.lifetime = (sil_range){0.3f, 0.8f};
    desc.spawn_offset = (sil_vec2){1.1f, 0.0f};
    desc.direction = (sil_vec2){1.0f, 0.0f};
    desc.direction_spread_degrees = 42.0f;
    desc.speed = (sil_range){2.0f, 40.0f};
    desc.gravity = (sil_vec2){0.0f, -1.0f};
    desc.friction = 3.8f;
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {1.0f, 0.95f, 0.7f, 1.0f}, 0}, {1.0f, {1.0f, 0.5f, 0.15f, 1.0f}, 0}}};
    desc.fade_out_seconds = 0.2f;
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {3.0f, 2.2f}, 0}, {1.0f, {1.8f, 1.3f}, 0}}};
    desc.face_direction = true;
    strncpy(desc.sprite, "tracer", sizeof desc.sprite);
    desc.blend = 1 /* additive */;
    return desc;
}

sil_desc sil_preset_smoke(void) {
    sil_desc desc;
    desc = sil_default_desc();
    desc.emission = sil_continuous(22.0);
    desc.lifetime = (sil_range){3.6f, 5.0f};
    desc.spawn_position_radius = 0.15f;
    desc.direction = (sil_vec2){-0.25f, 1.0f};
    desc.direction_spread_degrees = 56.0f;
    desc.speed = (sil_range){1.2f, 2.6f};
    desc.gravity = (sil_vec2){0.8f, 0.18f};
    desc.friction = 0.65f;
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {0.95f, 0.93f, 0.9f, 0.9f}, 0}, {1.0f, {0.55f, 0.58f, 0.68f, 0.45f}, 0}}};
    desc.fade_in_seconds = 0.15f;
    desc.fade_out_seconds = 1.8f;
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {0.9f, 0.9f}, 0}, {1.0f, {4.8f, 4.8f}, 0}}};
    desc.initial_rotation_degrees = (sil_range){-40.0f, 40.0f};
    desc.angular_velocity_degrees = (sil_range){-22.0f, 22.0f};
    strncpy(desc.sprite, "smoke_puff", sizeof desc.sprite);
    return desc;
}

sil_desc sil_preset_snow(void) {
    sil_desc desc;
    desc = sil_default_desc();
    desc.emission = sil_continuous(220.0);
    desc.prewarm = true;
    desc.lifetime = (sil_range){5.0f, 9.0f};
    desc.spawn_offset = (sil_vec2){-1.0f, 4.0f};
    desc.spawn_rect_size = (sil_vec2){46.0f, 32.0f};
    desc.direction = (sil_vec2){0.25f, -1.0f};
    desc.direction_spread_degrees = 36.0f;
    desc.speed = (sil_range){0.6f, 1.7f};
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {0.8f, 0.88f, 1.0f, 0.8f}, 0}, {1.0f, {1.0f, 1.0f, 1.0f, 1.0f}, 0}}};
    desc.fade_in_seconds = 1.2f;
    desc.fade_out_seconds = 1.2f;
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {0.6f, 0.6f}, 0}, {1.0f, {1.9f, 1.9f}, 0}}};
    desc.initial_rotation_degrees = (sil_range){0.0f, 360.0f};
    desc.angular_velocity_degrees = (sil_range){-55.0f, 55.0f};
    strncpy(desc.sprite, "snowflakes", sizeof desc.sprite);
    return desc;
}

sil_desc sil_preset_sparks(void) {
    sil_desc desc;
    desc = sil_default_desc();
    desc.emission = sil_continuous(520.0);
    desc.lifetime = (sil_range){0.4f, 1.5f};
    desc.spawn_position_radius = 0.05f;
    desc.direction_spread_degrees = 250.0f;
    desc.speed = (sil_range){3.0f, 15.0f};
    desc.gravity = (sil_vec2){0.0f, -11.0f};
    desc.friction = 1.3f;
    desc.color_over_lifetime = (sil_color_curve){2, {{0.0f, {1.0f, 0.92f, 0.75f, 1.0f}, 0}, {1.0f, {1.0f, 0.3f, 0.03f, 1.0f}, 0}}};
    desc.fade_in_seconds = 0.04f;
    desc.fade_out_seconds = 0.25f;
    desc.size_over_lifetime = (sil_vec2_curve){2, {{0.0f, {1.3f, 0.34f}, 0}, {1.0f, {0.6f, 0.24f}, 0}}};
    desc.face_direction = true;
    strncpy(desc.sprite, "spark", sizeof desc.sprite);
    desc.blend = 1 /* additive */;
    return desc;
}
