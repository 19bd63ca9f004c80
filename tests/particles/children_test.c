#include "support/effects.h"

#include <math.h>

static sil_effect effect;

static sil_desc *new_root(int count, float seconds) {
    effect.count = 0;
    sil_desc *const root = add_burst(&effect, "a", count, seconds);
    root->direction = (sil_vec2){1, 0};
    return root;
}

// A child of the emitter before it.
static sil_desc *add_child(bool follows, sil_emission emission, float seconds) {
    const char name[] = {(char)('a' + effect.count), '\0'};
    sil_desc *const child = add_burst(&effect, name, 1, seconds);
    child->emission = emission;
    (follows ? sil_set_follow : sil_set_on_death)(child, child[-1].name, NULL);
    return child;
}

static particles run_at(int hertz, double seconds, float emitter_speed) {
    sil_system *system = start_effect(&effect, 3);
    for (int tick = 1; tick <= lrint(seconds * hertz); tick++) {
        const double now = (double)tick / hertz;
        assert_true(sil_update(system, now, (sil_vec2){0, (float)(now * emitter_speed)}));
    }
    const particles list = current_particles(system);
    sil_destroy_system(system);
    return list;
}

static const int rates[] = {10, 60, 1000};

static void a_death_fires_once_where_and_when_it_happens(NO_STATE) {
    new_root(1, 1)->speed = exactly(100);
    add_child(false, sil_burst(8), 1);
    for (size_t rate = 0; rate < SIL_COUNT_OF(rates); rate++) {
        assert_int_equal(run_at(rates[rate], 0.9, 0).count, 1);
        for (int tenths = 10; tenths < 20; tenths += 3) {
            const particles list = run_at(rates[rate], tenths / 10.0, 0);
            assert_int_equal(list.count, 8);
            for (int i = 0; i < 8; i++) {
                assert_int_equal(list.at[i].emitter, 1);
                assert_near(list.at[i].age, tenths / 10.0 - 1, 1e-7);
                assert_near(list.at[i].x, 100, 1e-5);
            }
        }
    }
}

static void any_family_is_the_same_at_10_60_and_1000_updates_a_second(NO_STATE) {
    FOR_EACH_SEED(seed, 100) {
        test_random random = {seed};
        random_effect(&random, &effect);
        const particles slow = run_at(10, 2.3, 0);
        assert_same_particles(run_at(60, 2.3, 0), slow);
        assert_same_particles(run_at(1000, 2.3, 0), slow);
    }
}

static void the_rocket_trails_a_tail_and_bursts_into_stars(NO_STATE) {
    sil_desc *const shell = new_root(1, 1.2F);
    shell->direction = (sil_vec2){0, 1};
    shell->speed = exactly(9);
    shell->gravity = (sil_vec2){0, -5};
    sil_desc *const stars = add_child(false, sil_burst(200), 1);
    stars->speed = sil_range_float(2, 3);
    stars->direction_spread_degrees = 360;
    sil_set_follow(add_child(true, sil_continuous(80), 0.4F), "a", NULL);

    assert_int_equal(of_emitter(effect_at(&effect, 1.19), 1).count, 0);
    assert_int_equal(of_emitter(effect_at(&effect, 1.2), 0).count, 0);
    assert_int_equal(of_emitter(effect_at(&effect, 1.2), 1).count, 200);
    const particles all = effect_at(&effect, 1.405);
    for (int i = 0; i < 200; i++) {
        assert_near(hypot(all.at[i].x, all.at[i].y - 7.2), 2.5 * 0.205, 0.5 * 0.205 + 1e-5);
    }
    const particles tail = of_emitter(all, 2);
    assert_int_equal(tail.count, 15);
    for (int i = 0; i < tail.count; i++) {
        const double born = (81 + i) / 80.0;
        assert_near(tail.at[i].age, 1.405 - born, 1e-6);
        assert_near(tail.at[i].y, 9 * born - 2.5 * born * born, 1e-5);
    }
    assert_near(sil_get_effect_duration(&effect), 2.2, 1e-4);
}

// Every generation flies one unit a second along x, so x is the time since the root's birth, and y
// is where the emitter was then.
static void three_generations_keep_their_roots_origin_long_after_its_death(NO_STATE) {
    sil_desc *const root = new_root(1, 0.25F);
    root->emission = sil_continuous(8);
    root->simulation_space = SIL_SPACE_WORLD;
    root->speed = exactly(1);
    add_child(false, sil_burst(2), 1)->inherit.velocity = 1;
    add_child(true, sil_continuous(4), 0.5F)->inherit.velocity = 1;
    add_child(false, sil_burst(3), 2)->inherit.velocity = 1;
    for (size_t rate = 0; rate < SIL_COUNT_OF(rates); rate++) {
        const particles all = run_at(rates[rate], 9.1, 10);
        const int counts[] = {2, 8 * 2, 8 * 2 * 4 / 2, 8 * 2 * 4 * 3 * 2};
        for (int emitter = 0; emitter < 4; emitter++) {
            assert_int_equal(of_emitter(all, emitter).count, counts[emitter]);
        }
        for (const particle *p = all.at; p < all.at + all.count; p++) {
            assert_near(p->x + p->y / 10, 9.1, 1e-5);
            assert_near(remainder(p->y / 10, 0.125), 0, 1e-5);
        }
    }
}

static void a_child_takes_its_parents_velocity_colour_and_rotation_at_its_birth(NO_STATE) {
    sil_desc *const root = new_root(1, 2);
    root->speed = exactly(4);
    root->gravity = (sil_vec2){0, -2};
    root->angular_velocity_degrees = exactly(90);
    root->color_over_lifetime =
        sil_over_lifetime_v4((sil_color){1, 0, 0.5F, 1}, (sil_color){0, 1, 0.5F, 0});
    sil_desc *const child = add_child(true, sil_continuous(1), 5);
    child->speed = exactly(1);
    child->palette = (sil_palette){1, {{1, 1, 0.5F, 0.75F}}};
    child->inherit = (sil_inherit){.rotation = true, .velocity = 0.5F, .color = true};
    const particles young = of_emitter(effect_at(&effect, 3), 1);
    assert_int_equal(young.count, 2);
    const particle p = young.at[1];
    assert_near(p.x, 4 + 2 * (2 - 1), 1e-5);
    assert_near(p.y, -1 + 2 * -1, 1e-5);
    assert_near(p.rotation, 90, 1e-4);
    assert_true(p.r == 0.5F && p.g == 0.5F && p.b == 0.25F && p.a == 0.75F);
}

static void rain_splashes_where_and_when_the_ground_kills_it(NO_STATE) {
    sil_desc *const rain = new_root(1, 30);
    rain->speed = exactly(2);
    rain->gravity = (sil_vec2){0, -10};
    rain->ground = (sil_ground){.enabled = true, .y = -5, .kills = true};
    add_child(false, sil_burst(3), 1);
    sil_set_follow(add_child(true, sil_continuous(9.5), 5), "a", NULL);
    const particles all = effect_at(&effect, 1.5);
    assert_int_equal(of_emitter(all, 1).count, 3);
    assert_int_equal(of_emitter(all, 2).count, 10);
    assert_near(all.at[0].age, 0.5, 1e-5);
    assert_near(all.at[0].x, 2, 1e-5);
    assert_near(all.at[0].y, -5, 1e-5);
}

// Whatever the lifetimes drawn, the windows of places must lose no child.
static void every_parent_has_all_the_children_that_its_life_allows(NO_STATE) {
    FOR_EACH_SEED(seed, 100) {
        test_random random = {seed};
        sil_desc *const root = new_root(1, 1);
        root->emission = sil_continuous(7);
        root->lifetime = sil_range_float(0.1F, (float)random_between(&random, 0.1, 2));
        const bool follows = seed % 2;
        const double rate = random_between(&random, 1, 30);
        const float life = (float)random_between(&random, 0.05, 2);
        sil_desc *const child = add_child(follows, sil_continuous(rate), life);
        child->delay_seconds = random_between(&random, 0, 0.5);
        child->duration_seconds = random_between(&random, 0.1, 2);
        int expected = 0;
        for (int j = 0; j < 43; j++) {
            const double lived =
                find_birth(of_emitter(effect_at(&effect, j / 7.0 + 0.01), 0), (uint64_t)j)
                    ->lifetime;
            for (int k = 0; k / rate < child->duration_seconds; k++) {
                const double since = child->delay_seconds + k / rate;
                const double age = 6.1 - (j / 7.0 + since + (follows ? 0 : lived));
                expected += (!follows || since < lived) && age >= 0 && age < life;
            }
        }
        assert_int_equal(of_emitter(effect_at(&effect, 6.1), 1).count, expected);
    }
}

TEST_MAIN(TEST(a_death_fires_once_where_and_when_it_happens),
          TEST(any_family_is_the_same_at_10_60_and_1000_updates_a_second),
          TEST(the_rocket_trails_a_tail_and_bursts_into_stars),
          TEST(three_generations_keep_their_roots_origin_long_after_its_death),
          TEST(a_child_takes_its_parents_velocity_colour_and_rotation_at_its_birth),
          TEST(rain_splashes_where_and_when_the_ground_kills_it),
          TEST(every_parent_has_all_the_children_that_its_life_allows))
