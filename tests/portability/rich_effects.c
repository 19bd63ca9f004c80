// Effects that between them use every stage of the rich sampler.
#include "cases.h"

static sil_desc *add(sil_effect *effect, const char *name, sil_emission emission, sil_range life) {
    require(sil_add_emitter(effect, name, NULL) != NULL, "add an emitter");
    sil_desc *const desc = &effect->emitters[effect->count - 1];
    desc->emission = emission;
    desc->lifetime = life;
    desc->speed = sil_range_float(0.7F, 4.3F);
    desc->direction_spread_degrees = 130;
    return desc;
}

static void make_looks(sil_effect *effect) {
    sil_desc *const desc = add(effect, "looks", sil_continuous(171.3), sil_range_float(0.4F, 1.9F));
    desc->color_over_lifetime = (sil_color_curve){4,
                                                  {{0.1F, {1, 0.9F, 0.3F, 0.2F}, SIL_EASE_OUT},
                                                   {0.3F, {0.9F, 0.4F, 0.1F, 1}, SIL_EASE_STEP},
                                                   {0.6F, {0.3F, 0.3F, 0.7F, 0.6F}, SIL_EASE_IN},
                                                   {0.9F, {0.1F, 0.2F, 0.3F, 0}, SIL_EASE_LINEAR}}};
    desc->size_over_lifetime.keys[0] = (sil_vec2_key){0, {0.7F, 0.3F}, SIL_EASE_SMOOTH};
    desc->speed_over_lifetime = (sil_float_curve){
        3, {{0, 1.3F, SIL_EASE_SMOOTH}, {0.7F, -0.4F, SIL_EASE_IN}, {1, 0.6F, SIL_EASE_LINEAR}}};
    desc->friction = 2.3F;
    desc->palette =
        (sil_palette){3, {{1, 0.3F, 0.3F, 1}, {0.3F, 1, 0.3F, 0.9F}, {0.7F, 0.7F, 1, 1}}};
    desc->variation = (sil_variation){
        {0.7F, 1.3F}, {0.2F, 1}, {1, 2.1F}, {0.1F, 0.2F, 0.3F, 0.1F}, {0.3F, 0.1F, 0, 0.2F}, false};
    desc->flipbook = (sil_flipbook){4, 3, 11, SIL_PLAYBACK_LOOP, 17.3F, true};
    desc->stretch_seconds = 0.07F;
    desc->noise = (sil_noise){0.6F, 0.9F, 2.7F, 0.7F, 0.3F};
}

static void make_loop(sil_effect *effect) {
    sil_desc *const ring = add(effect, "ring", sil_continuous(60), sil_range_float(0.9F, 2.3F));
    ring->loop_seconds = 1.5;
    ring->particles_per_wave = 6;
    ring->delay_seconds = 0.13;
    ring->shape.type = SIL_SHAPE_ARC;
    ring->shape.radius = sil_range_float(0.9F, 1.3F);
    ring->shape.evenly_spaced = true;
    ring->shape.launch = SIL_LAUNCH_INWARD;
    ring->orbit = (sil_orbit){{-70, 190}, {0.3F, 1.1F}, {1.7F, 2.3F}, {0, 360}, 0.4F, true};
    ring->noise.strength = 0.3F;
    sil_desc *const fence = add(effect, "fence", sil_burst(23), sil_range_float(0.3F, 0.9F));
    fence->repeat.interval_seconds = 0.37;
    fence->shape.type = SIL_SHAPE_POLYGON;
    fence->shape.points = (sil_points){3, {{-1.1F, 0.3F}, {2.3F, -0.7F}, {0.1F, 1.9F}}};
    fence->shape.launch = SIL_LAUNCH_NORMAL;
    fence->ribbon = (sil_ribbon){0.3F, 5, 0.3F, 0.1F};
}

static void make_ground(sil_effect *effect) {
    sil_desc *const balls = add(effect, "balls", sil_continuous(31.7), sil_range_float(2, 7));
    balls->simulation_space = SIL_SPACE_WORLD;
    balls->prewarm = true;
    balls->gravity = (sil_vec2){0.3F, -170};
    balls->friction = 0.13F;
    balls->angular_velocity_degrees = sil_range_float(-300, 300);
    balls->ground = (sil_ground){true, -3.3F, false, 0.83F, 0.07F, false};
    sil_desc *const bubbles = add(effect, "bubbles", sil_continuous(40), sil_range_float(1, 2));
    bubbles->direction = (sil_vec2){0.3F, -1};
    bubbles->gravity = (sil_vec2){0, 1.7F};
    bubbles->ground = (sil_ground){true, -0.7F, true, 0.6F, 0, false};
}

static void make_family(sil_effect *effect) {
    const sil_inherit all = {.rotation = true, .scale = true, .velocity = 0.3F, .color = true};
    sil_desc *const wake = add(effect, "wake", sil_by_distance(0.7, 19), sil_range_float(0.3F, 1));
    wake->simulation_space = SIL_SPACE_WORLD;
    wake->inherit =
        (sil_inherit){.rotation = true, .scale = true, .velocity = 0.1F, .amount = true};
    wake->gravity = (sil_vec2){0, -19};
    wake->ground = (sil_ground){.enabled = true, .y = -1.3F, .relative = true, .kills = true};
    wake->palette = (sil_palette){2, {{1, 0.3F, 0.7F, 1}, {0.3F, 0.9F, 0.1F, 1}}};
    sil_desc *const spray = add(effect, "spray", sil_burst(3), sil_range_float(0.2F, 0.5F));
    spray->inherit = all;
    spray->face_direction = true;
    sil_desc *const tail = add(effect, "tail", sil_continuous(13), sil_range_float(0.1F, 0.3F));
    tail->inherit = all;
    tail->noise.strength = 0.2F;
    sil_desc *const pop = add(effect, "pop", sil_continuous(30), sil_range_float(0.1F, 0.2F));
    pop->duration_seconds = 0.05;
    require(sil_set_on_death(spray, "wake", NULL) && sil_set_follow(tail, "spray", NULL) &&
                sil_set_on_death(pop, "tail", NULL),
            "link emitters");
}

static void make_push(sil_effect *effect) {
    sil_desc *const whirl = add(effect, "whirl", sil_continuous(41.3), sil_range_float(0.9F, 2.9F));
    whirl->radial_acceleration = sil_range_float(-7.3F, 1.1F);
    whirl->tangential_acceleration = sil_range_float(0.3F, 2.9F);
    whirl->friction = 0.3F;
    whirl->final_rotation = (sil_final_rotation){true, {-170, 310}};
    whirl->draw_order = SIL_DRAW_NEWEST_BEHIND;
    sil_desc *const eels = add(effect, "eels", sil_continuous(23.1), sil_range_float(0.7F, 1.3F));
    eels->weave = (sil_weave){0.3F, 1.7F};
    eels->face_launch = true;
    eels->angular_acceleration_degrees = 37;
}

const rich_effect rich_effects[RICH_EFFECT_COUNT] = {
    {"rich_looks", make_looks},   {"rich_loop", make_loop}, {"rich_ground", make_ground},
    {"rich_family", make_family}, {"rich_push", make_push},
};
