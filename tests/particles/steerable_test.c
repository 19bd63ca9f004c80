#include "support/effects.h"

static sil_effect effect;

static sil_pool *pool_with_shot(const sil_shot *shot, double seconds) {
    const sil_pool_def def = sil_default_pool_def();
    sil_pool *pool = sil_create_pool(&def);
    assert_true(sil_pool_fire_effect(pool, &effect, 0, shot));
    sil_pool_update(pool, seconds);
    return pool;
}

static particles shot_at(float degrees, float scale, float amount, double seconds) {
    sil_shot shot = sil_default_shot();
    shot.rotation_degrees = degrees;
    shot.scale = scale;
    shot.amount = amount;
    shot.emit_seconds = 5;
    sil_pool *pool = pool_with_shot(&shot, seconds);
    const sil_system *system = sil_pool_get_system(pool, 0);
    assert_non_null(system);
    const particles found = current_particles(system);
    sil_destroy_pool(pool);
    return found;
}

static void assert_scaled(particles actual, particles plain, double scale) {
    assert_int_equal(actual.count, plain.count);
    for (int i = 0; i < plain.count; i++) {
        assert_near(actual.at[i].x, scale * plain.at[i].x, 0.01);
        assert_near(actual.at[i].y, scale * plain.at[i].y, 0.01);
        assert_near(actual.at[i].width, scale * plain.at[i].width, 0.01);
        assert_near(actual.at[i].a, plain.at[i].a, 1e-4);
    }
}

static void no_built_in_effect_changes_until_it_is_steered(NO_STATE) {
    for (size_t i = 0; i < sil_effect_count(); i++) {
        assert_true(sil_find_effect(sil_effect_name(i), &effect));
        const particles plain = shot_at(0, 1, 1, 0.13);
        sil_make_steerable(&effect);
        assert_true(sil_validate_effect(&effect, NULL));
        assert_scaled(shot_at(0, 1, 1, 0.13), plain, 1);
    }
}

static void a_scaled_shot_is_the_same_picture_enlarged(NO_STATE) {
    const char *const names[] = {"shotgun", "detonation", "campfire", "rocket", "muzzle_flash"};
    for (size_t i = 0; i < SIL_COUNT_OF(names); i++) {
        assert_true(sil_find_effect(names[i], &effect));
        const particles plain = shot_at(0, 1, 1, 0.3);
        assert_true(plain.count > 3);
        assert_scaled(shot_at(0, 4, 1, 0.3), plain, 4);
    }
}

static sil_desc *add_jet(const char *name, const char *parent) {
    sil_desc *desc = sil_add_emitter(&effect, name, NULL);
    assert_true(sil_set_follow(desc, parent, NULL));
    desc->emission = sil_burst(1);
    desc->direction = (sil_vec2){1, 0};
    desc->speed = sil_range_float(2, 2);
    return desc;
}

static void a_turn_reaches_children_unless_their_parent_turns_by_itself(NO_STATE) {
    effect.count = 0;
    add_jet("still", "");
    add_jet("spinning", "still")->initial_rotation_degrees = sil_range_float(30, 30);
    add_jet("last", "spinning");
    const particles turned = shot_at(90, 1, 1, 0.5);
    const sil_vec2 expected[] = {{0, 1}, {0, 1}, {1, 0}};
    assert_int_equal(turned.count, 3);
    for (int i = 0; i < 3; i++) {
        assert_near(turned.at[i].x, expected[i].x, 1e-5);
        assert_near(turned.at[i].y, expected[i].y, 1e-5);
    }
}

static void what_the_author_chose_to_inherit_is_left_alone(NO_STATE) {
    effect.count = 0;
    add_jet("flame", "")->inherit.rotation = true;
    add_jet("smoke", "")->emission = sil_burst(100);
    const particles half = shot_at(90, 1, 0.5F, 0.5);
    assert_near(half.count, 51, 2);
    assert_near(half.at[0].y, 1, 1e-5);
    assert_near(half.at[1].x, 1, 1e-5);
}

static void a_cycle_of_parents_is_left_to_validation(NO_STATE) {
    effect.count = 0;
    add_jet("hen", "egg");
    add_jet("egg", "hen");
    sil_make_steerable(&effect);
    assert_false(sil_validate_effect(&effect, NULL));
}

static uint64_t checksum_of_playing(const sil_desc *desc) {
    sil_system *system = start_system(desc, 0, ORIGIN);
    const uint64_t checksum = sil_get_checksum(system);
    sil_destroy_system(system);
    return checksum;
}

static void a_prop_is_in_the_checksum_only_where_it_changes_the_births(NO_STATE) {
    for (int inherits = 0; inherits < 2; inherits++) {
        sil_desc desc = burst_of(10, 1);
        desc.inherit.amount = inherits;
        const uint64_t unmarked = checksum_of_playing(&desc);
        desc.prop = true;
        assert_int_equal(checksum_of_playing(&desc) != unmarked, inherits);
    }
}

TEST_MAIN(TEST(a_prop_is_in_the_checksum_only_where_it_changes_the_births),
          TEST(no_built_in_effect_changes_until_it_is_steered),
          TEST(a_scaled_shot_is_the_same_picture_enlarged),
          TEST(a_turn_reaches_children_unless_their_parent_turns_by_itself),
          TEST(what_the_author_chose_to_inherit_is_left_alone),
          TEST(a_cycle_of_parents_is_left_to_validation))
