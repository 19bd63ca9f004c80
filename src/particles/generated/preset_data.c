// Generated from presets/*.json. Do not edit.
#include "sillage/presets.h"

sil_desc sil_preset_confetti(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(130);
    desc.auto_disable_when_finished = 1;
    desc.lifetime = (sil_range){3.0f, 4.4f};
    desc.spawn_position_radius = 0.15f;
    desc.direction_spread_degrees = 150.0f;
    desc.speed = (sil_range){3.0f, 24.0f};
    desc.gravity = (sil_vec2){0.0f, -5.5f};
    desc.friction = 3.0f;
    desc.fade_out_seconds = 0.6f;
    desc.size_over_lifetime = (sil_vec2_curve){{1.5f, 1.7f}, {1.9f, 1.3f}};
    desc.initial_rotation_degrees = (sil_range){0.0f, 360.0f};
    desc.angular_velocity_degrees = (sil_range){-300.0f, 300.0f};
    sil_set_sprite(&desc, "paper_scraps", NULL);
    return desc;
}

sil_desc sil_preset_default(void) {
    sil_desc desc = sil_default_desc();
    desc.simulation_space = 1;
    desc.emission = sil_continuous(300);
    desc.lifetime = (sil_range){1.3f, 2.6f};
    desc.spawn_position_radius = 0.12f;
    desc.direction_spread_degrees = 360.0f;
    desc.speed = (sil_range){0.2f, 3.2f};
    desc.gravity = (sil_vec2){0.0f, 0.35f};
    desc.friction = 1.1f;
    desc.color_over_lifetime = (sil_color_curve){{1.0f, 0.66f, 0.2f, 1.0f}, {0.3f, 0.22f, 1.0f, 1.0f}};
    desc.fade_in_seconds = 0.05f;
    desc.fade_out_seconds = 0.6f;
    desc.size_over_lifetime = (sil_vec2_curve){{1.5f, 1.5f}, {0.8f, 0.8f}};
    desc.initial_rotation_degrees = (sil_range){0.0f, 360.0f};
    desc.angular_velocity_degrees = (sil_range){-90.0f, 90.0f};
    sil_set_sprite(&desc, "stardust", NULL);
    desc.blend = 1;
    return desc;
}

sil_desc sil_preset_dust(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(42);
    desc.lifetime = (sil_range){1.8f, 3.2f};
    desc.spawn_offset = (sil_vec2){-1.0f, 0.0f};
    desc.spawn_rect_size = (sil_vec2){3.0f, 0.2f};
    desc.direction = (sil_vec2){1.0f, 0.22f};
    desc.direction_spread_degrees = 40.0f;
    desc.speed = (sil_range){1.0f, 6.0f};
    desc.gravity = (sil_vec2){0.6f, -0.1f};
    desc.friction = 0.7f;
    desc.color_over_lifetime = (sil_color_curve){{0.95f, 0.74f, 0.46f, 1.0f}, {0.7f, 0.55f, 0.4f, 0.7f}};
    desc.fade_in_seconds = 0.3f;
    desc.fade_out_seconds = 1.3f;
    desc.size_over_lifetime = (sil_vec2_curve){{1.5f, 1.5f}, {4.2f, 4.2f}};
    desc.initial_rotation_degrees = (sil_range){0.0f, 360.0f};
    desc.angular_velocity_degrees = (sil_range){-70.0f, 20.0f};
    sil_set_sprite(&desc, "dust_cloud", NULL);
    return desc;
}

sil_desc sil_preset_embers(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(100);
    desc.prewarm = 1;
    desc.lifetime = (sil_range){2.0f, 5.0f};
    desc.spawn_offset = (sil_vec2){-0.8f, -4.0f};
    desc.spawn_rect_size = (sil_vec2){14.0f, 2.5f};
    desc.direction_spread_degrees = 60.0f;
    desc.speed = (sil_range){0.6f, 2.8f};
    desc.gravity = (sil_vec2){0.3f, 0.55f};
    desc.friction = 0.3f;
    desc.color_over_lifetime = (sil_color_curve){{1.0f, 1.0f, 0.9f, 1.0f}, {1.0f, 0.3f, 0.1f, 0.8f}};
    desc.fade_in_seconds = 0.5f;
    desc.fade_out_seconds = 1.0f;
    desc.size_over_lifetime = (sil_vec2_curve){{1.5f, 1.5f}, {0.5f, 0.5f}};
    desc.initial_rotation_degrees = (sil_range){0.0f, 360.0f};
    desc.angular_velocity_degrees = (sil_range){-150.0f, 150.0f};
    sil_set_sprite(&desc, "ember", NULL);
    desc.blend = 1;
    return desc;
}

sil_desc sil_preset_explosion(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(80);
    desc.auto_disable_when_finished = 1;
    desc.lifetime = (sil_range){0.6f, 1.6f};
    desc.spawn_position_radius = 0.4f;
    desc.direction_spread_degrees = 360.0f;
    desc.speed = (sil_range){1.0f, 19.0f};
    desc.gravity = (sil_vec2){0.0f, 2.4f};
    desc.friction = 4.5f;
    desc.color_over_lifetime = (sil_color_curve){{1.0f, 0.9f, 0.8f, 0.75f}, {0.5f, 0.1f, 0.05f, 0.2f}};
    desc.fade_out_seconds = 0.5f;
    desc.size_over_lifetime = (sil_vec2_curve){{2.4f, 2.4f}, {4.0f, 4.0f}};
    desc.initial_rotation_degrees = (sil_range){0.0f, 360.0f};
    desc.angular_velocity_degrees = (sil_range){-45.0f, 45.0f};
    sil_set_sprite(&desc, "fireball", NULL);
    desc.blend = 1;
    return desc;
}

sil_desc sil_preset_firework(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(320);
    desc.auto_disable_when_finished = 1;
    desc.lifetime = (sil_range){1.4f, 2.3f};
    desc.direction_spread_degrees = 360.0f;
    desc.speed = (sil_range){2.5f, 13.0f};
    desc.gravity = (sil_vec2){0.0f, -1.2f};
    desc.friction = 2.5f;
    desc.color_over_lifetime = (sil_color_curve){{1.0f, 1.0f, 1.0f, 1.0f}, {1.0f, 0.6f, 0.8f, 0.9f}};
    desc.fade_out_seconds = 0.8f;
    desc.size_over_lifetime = (sil_vec2_curve){{1.5f, 0.5f}, {2.2f, 0.4f}};
    desc.face_direction = 1;
    sil_set_sprite(&desc, "comet", NULL);
    desc.blend = 1;
    return desc;
}

sil_desc sil_preset_fountain(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(620);
    desc.lifetime = (sil_range){1.7f, 2.4f};
    desc.spawn_position_radius = 0.08f;
    desc.direction_spread_degrees = 27.0f;
    desc.speed = (sil_range){7.5f, 11.2f};
    desc.gravity = (sil_vec2){0.0f, -10.0f};
    desc.friction = 0.1f;
    desc.color_over_lifetime = (sil_color_curve){{0.85f, 0.95f, 1.0f, 0.6f}, {0.4f, 0.7f, 1.0f, 0.9f}};
    desc.fade_in_seconds = 0.08f;
    desc.fade_out_seconds = 0.45f;
    desc.size_over_lifetime = (sil_vec2_curve){{0.7f, 0.3f}, {0.9f, 0.5f}};
    desc.face_direction = 1;
    sil_set_sprite(&desc, "droplets", NULL);
    desc.blend = 1;
    return desc;
}

sil_desc sil_preset_magic_aura(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(12);
    desc.prewarm = 1;
    desc.lifetime = (sil_range){2.0f, 3.0f};
    desc.spawn_position_radius = 0.15f;
    desc.speed = (sil_range){0.0f, 0.3f};
    desc.color_over_lifetime = (sil_color_curve){{0.3f, 1.0f, 0.85f, 1.0f}, {0.85f, 0.25f, 1.0f, 1.0f}};
    desc.fade_in_seconds = 0.5f;
    desc.fade_out_seconds = 0.9f;
    desc.size_over_lifetime = (sil_vec2_curve){{3.0f, 3.0f}, {8.0f, 8.0f}};
    desc.initial_rotation_degrees = (sil_range){0.0f, 360.0f};
    desc.angular_velocity_degrees = (sil_range){70.0f, 170.0f};
    sil_set_sprite(&desc, "wisp", NULL);
    desc.blend = 1;
    return desc;
}

sil_desc sil_preset_rain(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(2400);
    desc.prewarm = 1;
    desc.lifetime = (sil_range){0.6f, 0.9f};
    desc.spawn_offset = (sil_vec2){1.5f, 7.0f};
    desc.spawn_rect_size = (sil_vec2){48.0f, 36.0f};
    desc.direction = (sil_vec2){-0.2f, -1.0f};
    desc.direction_spread_degrees = 2.0f;
    desc.speed = (sil_range){14.0f, 24.0f};
    desc.color_over_lifetime = (sil_color_curve){{0.6f, 0.74f, 0.95f, 0.55f}, {0.78f, 0.88f, 1.0f, 0.9f}};
    desc.fade_in_seconds = 0.15f;
    desc.fade_out_seconds = 0.15f;
    desc.size_over_lifetime = (sil_vec2_curve){{1.3f, 0.4f}, {2.5f, 0.62f}};
    desc.face_direction = 1;
    sil_set_sprite(&desc, "rain_streaks", NULL);
    return desc;
}

sil_desc sil_preset_shotgun(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(110);
    desc.auto_disable_when_finished = 1;
    desc.lifetime = (sil_range){0.3f, 0.9f};
    desc.spawn_offset = (sil_vec2){1.0f, 0.0f};
    desc.direction = (sil_vec2){1.0f, 0.0f};
    desc.direction_spread_degrees = 30.0f;
    desc.speed = (sil_range){3.0f, 44.0f};
    desc.gravity = (sil_vec2){0.0f, -1.0f};
    desc.friction = 4.4f;
    desc.color_over_lifetime = (sil_color_curve){{1.0f, 1.0f, 0.9f, 1.0f}, {1.0f, 0.45f, 0.15f, 0.8f}};
    desc.fade_out_seconds = 0.25f;
    desc.size_over_lifetime = (sil_vec2_curve){{2.8f, 0.7f}, {0.7f, 0.25f}};
    desc.face_direction = 1;
    sil_set_sprite(&desc, "tracer", NULL);
    desc.blend = 1;
    return desc;
}

sil_desc sil_preset_smoke(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(30);
    desc.lifetime = (sil_range){3.0f, 4.4f};
    desc.spawn_position_radius = 0.15f;
    desc.direction = (sil_vec2){-0.12f, 1.0f};
    desc.direction_spread_degrees = 42.0f;
    desc.speed = (sil_range){1.6f, 2.9f};
    desc.gravity = (sil_vec2){0.5f, 0.15f};
    desc.friction = 0.5f;
    desc.color_over_lifetime = (sil_color_curve){{0.85f, 0.85f, 0.88f, 0.85f}, {0.5f, 0.53f, 0.6f, 0.3f}};
    desc.fade_in_seconds = 0.15f;
    desc.fade_out_seconds = 1.6f;
    desc.size_over_lifetime = (sil_vec2_curve){{0.7f, 0.7f}, {4.4f, 4.4f}};
    desc.initial_rotation_degrees = (sil_range){-40.0f, 40.0f};
    desc.angular_velocity_degrees = (sil_range){-22.0f, 22.0f};
    sil_set_sprite(&desc, "smoke_puff", NULL);
    return desc;
}

sil_desc sil_preset_snow(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(150);
    desc.prewarm = 1;
    desc.lifetime = (sil_range){5.0f, 9.0f};
    desc.spawn_offset = (sil_vec2){-1.0f, 4.0f};
    desc.spawn_rect_size = (sil_vec2){46.0f, 32.0f};
    desc.direction = (sil_vec2){0.25f, -1.0f};
    desc.direction_spread_degrees = 36.0f;
    desc.speed = (sil_range){0.6f, 1.7f};
    desc.color_over_lifetime = (sil_color_curve){{0.8f, 0.88f, 1.0f, 0.8f}, {1.0f, 1.0f, 1.0f, 1.0f}};
    desc.fade_in_seconds = 1.2f;
    desc.fade_out_seconds = 1.2f;
    desc.size_over_lifetime = (sil_vec2_curve){{0.6f, 0.6f}, {1.9f, 1.9f}};
    desc.initial_rotation_degrees = (sil_range){0.0f, 360.0f};
    desc.angular_velocity_degrees = (sil_range){-55.0f, 55.0f};
    sil_set_sprite(&desc, "snowflakes", NULL);
    return desc;
}

sil_desc sil_preset_sparks(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(380);
    desc.lifetime = (sil_range){0.4f, 1.5f};
    desc.spawn_position_radius = 0.05f;
    desc.direction = (sil_vec2){0.0f, 1.0f};
    desc.direction_spread_degrees = 230.0f;
    desc.speed = (sil_range){3.0f, 15.0f};
    desc.gravity = (sil_vec2){0.0f, -11.0f};
    desc.friction = 1.3f;
    desc.color_over_lifetime = (sil_color_curve){{1.0f, 1.0f, 1.0f, 1.0f}, {1.0f, 0.3f, 0.05f, 0.9f}};
    desc.fade_in_seconds = 0.06f;
    desc.fade_out_seconds = 0.25f;
    desc.size_over_lifetime = (sil_vec2_curve){{1.3f, 0.3f}, {0.4f, 0.18f}};
    desc.face_direction = 1;
    sil_set_sprite(&desc, "spark", NULL);
    desc.blend = 1;
    return desc;
}
