#include "api.h"

static const sil_vec2 origin = {0, 0};
static sil_effect effect;
static sil_block block;
static uint8_t bytes[8192];

static void use_built_ins(void) {
    const sil_desc presets[] = {
        sil_preset_default(),   sil_preset_shotgun(), sil_preset_firework(), sil_preset_explosion(),
        sil_preset_sparks(),    sil_preset_smoke(),   sil_preset_dust(),     sil_preset_fountain(),
        sil_preset_embers(),    sil_preset_snow(),    sil_preset_rain(),     sil_preset_confetti(),
        sil_preset_magic_aura()};
    CHECK(sil_preset_count() >= 13 && sil_gallery_count() >= 20);
    for (size_t i = 0; i < 13; i++) {
        sil_desc found;
        CHECK(sil_find_preset(sil_preset_name(i), &found));
        CHECK(strcmp(found.sprite, presets[i].sprite) == 0 && sil_find_sprite(found.sprite));
    }
    CHECK(sil_effect_count() == sil_preset_count() + sil_gallery_count());
    CHECK(strcmp(sil_effect_name(sil_preset_count()), sil_gallery_name(0)) == 0);
    CHECK(sil_find_effect("campfire", &effect) && effect.count > 1);
    CHECK(strcmp(sil_sprite_name(0), "soft_disc") == 0 && !sil_sprite_name(sil_sprite_count()));
    CHECK(sil_default_host().threads.count == 1);
    CHECK(strcmp(sil_simd_name(sil_best_simd(SIL_SIMD_SCALAR)), "scalar") == 0);
}

static void use_descriptors(void) {
    sil_error error;
    const sil_desc plain = bullet();
    sil_desc desc = plain;
    desc.emission = sil_continuous(10);
    desc.speed_over_lifetime = sil_over_lifetime_float(1, 0);
    desc.size_over_lifetime =
        sil_size_from_sprite_height(&(sil_image){.width = 6, .height = 2}, 1, 2);
    CHECK(desc.size_over_lifetime.keys[1].value.x == 6);
    CHECK(sil_set_sprite(&desc, "bubble", &error) && sil_try_validate(&desc, &error));
    CHECK(sil_check_flipbook(&desc, sil_find_sprite("bubble"), &error));
    CHECK(sil_get_particle_count(&desc) == 20);
    desc.friction = -1;
    CHECK(strstr(sil_validation_error(&desc).message, "friction") != NULL);
    CHECK(sil_desc_field_differs(sil_find_desc_field("friction"), &desc, &plain));
    CHECK(sil_desc_field_at(0) != NULL && sil_desc_field_at(sil_desc_field_count()) == NULL);
    CHECK(strcmp(sil_ease_names()[SIL_EASE_SMOOTH], "smooth") == 0);
}

static void use_effects(void) {
    sil_error error;
    effect.count = 0;
    CHECK(sil_add_emitter(&effect, "shell", &error) != NULL);
    effect.emitters[0].emission = sil_burst(2);
    sil_desc *stars = sil_add_emitter(&effect, "stars", &error);
    stars->emission = sil_burst(3);
    CHECK(sil_set_follow(stars, "", &error) && sil_set_on_death(stars, "shell", &error));
    sil_make_steerable(&effect);
    CHECK(sil_validate_effect(&effect, &error) && stars->inherit.scale);
    CHECK(sil_get_effect_particle_count(&effect) == 8 && NEAR(sil_get_effect_duration(&effect), 2));

    sil_system *system = played(&effect.emitters[0], 0);
    CHECK(sil_play_effect(system, &effect, 0, origin) && sil_update(system, 1.5, origin));
    CHECK(sil_get_emitter_count(system) == 2 && sil_get_slot_count(system, 1) == 6);
    CHECK(strcmp(sil_get_emitter(system, 1)->name, "stars") == 0);
    CHECK(sil_sample(system, sil_get_emitter_blocks(system, 1).first, &block) == 6);
    effect.count = 0;
    sil_get_effect(system, &effect);
    CHECK(effect.count == 2 && sil_get_desc(system).emission.count == 2);
    sil_destroy_system(system);
}

static void count_deaths(const sil_deaths *deaths, void *user) {
    *(int *)user += deaths->count;
}

static void use_a_life(void) {
    const sil_desc desc = bullet();
    sil_system *system = played(&desc, 1);
    sil_set_seed(system, 7);
    CHECK(sil_is_enabled(system) && sil_has_desc(system) && sil_get_living_count(system) == 1);
    CHECK(sil_get_record_count(system) == 0 && sil_get_state_bytes(system) <= 256);
    static sil_samples before;
    CHECK(sil_get_block_count(system) == 1 && sil_sample_pair(system, 0, &block, &before) == 1);
    CHECK(NEAR(before.x[0], 0) && NEAR(block.samples.x[0], 4));
    CHECK(sil_sample_blended(system, 0, 0.25F, &block) == 1 && NEAR(block.samples.x[0], 1));
    sil_bounds bounds;
    CHECK(sil_get_bounds(system, &bounds) && bounds.max.x >= 5);
    int deaths = 0;
    sil_stop_emitting(system);
    CHECK(sil_update_with_deaths(system, 3, origin, count_deaths, &deaths) && deaths == 1);
    CHECK(sil_is_finished(system));
    sil_restart(system, 3, origin);
    CHECK(sil_get_living_count(system) == 1);
    sil_stop(system);
    CHECK(!sil_is_enabled(system));
    sil_destroy_system(system);
}

static void use_steering(void) {
    sil_desc desc = bullet();
    desc.emission = sil_by_distance(1, 50);
    sil_system *system = played(&desc, 0);
    sil_system *behind = played(&desc, 0);
    sil_set_rotation(system, 90);
    sil_set_scale(system, 2);
    sil_set_amount(system, 0.5F);
    sil_teleport(system, (sil_vec2){10, 0});
    CHECK(sil_update(system, 1, (sil_vec2){13, 4}) && sil_get_distance(system) == 5);
    CHECK(sil_get_position(system, 0.5F).y == 2 && sil_get_rotation(system) == 90);
    CHECK(sil_get_scale(system) == 2 && sil_get_amount(system) == 0.5F);
    sil_set_layer(behind, -1, 3);
    CHECK(sil_get_layer(behind) == -1 && sil_get_z_offset(behind) == 3);
    size_t order[2];
    sil_get_draw_order((const sil_system *[]){system, behind}, 2, order);
    CHECK(order[0] == 1 && order[1] == 0);
    sil_destroy_system(system);
    sil_destroy_system(behind);
}

static void walk_up(double now, sil_emitter_state *state, void *user) {
    (void)user;
    state->position.y = (float)now;
}

static void use_time(void) {
    sil_error error;
    const sil_desc desc = bullet();
    sil_system *system = played(&desc, 1);
    const uint64_t checksum = sil_get_checksum(system);
    const size_t size = sil_save_system(system, bytes, sizeof bytes);
    CHECK(sil_seek(system, 0.5, &(sil_emitter_path){.locate = walk_up, .interval = 0.25}));
    CHECK(sil_get_position(system, 1).y == 0.5F && sil_get_checksum(system) != checksum);
    CHECK(sil_restore_system(system, bytes, size, &error) && sil_get_checksum(system) == checksum);
    sil_set_clock(system, 100);
    sil_set_time_scale(system, 0.5);
    CHECK(sil_get_time_scale(system) == 0.5 && sil_get_clock_time(system, 2) == 102);
    sil_set_paused(system, true);
    CHECK(sil_is_paused(system) && sil_update(system, 200, origin) && sil_get_elapsed(system) == 1);
    sil_destroy_system(system);
}

static void use_a_pool(void) {
    sil_error error;
    const sil_pool_def def = sil_default_pool_def();
    sil_pool *pool = sil_create_pool(&def);
    const sil_shot shot = sil_default_shot();
    effect.count = 1;
    effect.emitters[0] = bullet();
    CHECK(sil_pool_fire(pool, effect.emitters, 0, &shot));
    CHECK(sil_pool_fire_effect(pool, &effect, 0, &shot));
    sil_pool_set_clock(pool, 10);
    sil_pool_set_time_scale(pool, 0.5);
    sil_pool_set_paused(pool, false);
    sil_pool_update(pool, 11);
    CHECK(sil_get_elapsed(sil_pool_get_system(pool, 1)) == 0.5);
    CHECK(sil_pool_get_drawn_count(pool) == 2);
    CHECK(sil_pool_get_drawn_system(pool, 1) == sil_pool_get_system(pool, 1));
    const uint64_t checksum = sil_pool_get_checksum(pool);
    const size_t size = sil_save_pool(pool, bytes, sizeof bytes);
    sil_pool_clear(pool);
    CHECK(sil_pool_get_count(pool) == 0);
    CHECK(sil_restore_pool(pool, bytes, size, &error) && sil_pool_get_checksum(pool) == checksum);
    sil_destroy_pool(pool);
}

void use_particles(void) {
    use_built_ins();
    use_descriptors();
    use_effects();
    use_a_life();
    use_steering();
    use_time();
    use_a_pool();
}
