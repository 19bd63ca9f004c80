// Homing and beams.
#include "support/worlds.h"

#include <math.h>
#include <string.h>

static const sil_path_key to_the_right[] = {{0, {0, 0}}, {10, {10, 0}}};

static sil_world *world_with_a_moving_target(void) {
    sil_thing target = target_thing("purse", 8, 5);
    target.path = to_the_right;
    target.path_count = 2;
    return world_of(&target, 1);
}

static void a_homing_particle_is_mixed_towards_where_the_target_is_now(NO_STATE) {
    sil_world *world = world_with_a_moving_target();
    for (int kind = 0; kind < 3; kind++) {
        sil_desc desc = ball((sil_vec2){0, 3}, 0, 2);
        desc.collide.enabled = kind == 2;
        desc.simulation_space = kind == 0 ? SIL_SPACE_LOCAL : SIL_SPACE_WORLD;
        strcpy(desc.home.target, "purse");
        desc.home.keys = (sil_float_curve){2, {{0.5F, 0, SIL_EASE_IN}, {1, 1, SIL_EASE_LINEAR}}};
        sil_system *system = start_in_world(&desc, world, (sil_vec2){1, 1});
        assert_near(particle_at(system, 0.9).y, 3.7, 1e-4);
        // The part is (t - 1)², and x = 1 + (7 + t) (t - 1)².
        const particle at = particle_at(system, 1.5);
        assert_near(at.x, 1 + 8.5 / 4, 1e-4);
        assert_near(at.y, 5.5 - 0.5 / 4, 1e-4);
        assert_near(at.vx, 0.25 + 8.5, 0.01);
        sil_destroy_system(system);
    }
    sil_destroy_world(world);
}

static void homing_particles_arrive_at_their_deaths_and_so_do_their_children(NO_STATE) {
    static event_log log;
    static sil_effect effect;
    sil_world *world = world_with_a_moving_target();
    for (sil_space space = SIL_SPACE_LOCAL; space <= SIL_SPACE_WORLD; space++) {
        effect.count = log.count = 0;
        sil_desc *coins = add_burst(&effect, "coins", 50, 1);
        coins->simulation_space = space;
        coins->lifetime.max = 3;
        coins->speed = exactly(9);
        coins->noise.strength = 1;
        strcpy(coins->home.target, "purse");
        sil_set_on_death(add_burst(&effect, "glint", 1, 0.5F), "coins", NULL);
        sil_system *system = start_effect(&effect, 3);
        sil_set_world(system, world);
        for (int tick = 1; tick <= 100; tick++) {
            assert_true(sil_update_with_events(system, tick / 25.0, ORIGIN, log_event, &log));
        }
        assert_int_equal(log.count, 100);
        for (const sil_event *death = log.events; death < log.events + log.count; death++) {
            assert_near(death->position.x, 8 + death->time - 0.5 * death->emitter, 1e-5);
            assert_near(death->position.y, 5, 1e-5);
        }
        sil_destroy_system(system);
    }
    sil_destroy_world(world);
}

static void a_target_that_the_game_moves_is_followed_without_delay_at_any_rate(NO_STATE) {
    const sil_thing target = target_thing("hand", 0, 0);
    sil_world *world = world_of(&target, 1);
    sil_desc desc = burst_of(1, 9);
    strcpy(desc.home.target, "hand");
    desc.home.keys = sil_over_lifetime_float(1, 1);
    sil_system *system = start_in_world(&desc, world, ORIGIN);
    for (int frame = 1; frame < 300; frame++) {
        const sil_vec2 hand = {(float)(frame * frame % 17), (float)frame};
        assert_true(sil_world_move(world, 1, hand, NULL) && sil_world_update(world, frame / 144.0));
        assert_true(sil_update(system, frame / 144.0, ORIGIN));
        const particle at = current_particles(system).at[0];
        assert_true(at.x == hand.x && at.y == hand.y);
    }
    assert_true(sil_world_remove(world, 1, NULL) && sil_world_update(world, 3));
    assert_near(particle_at(system, 3).y, 0, 0);
    sil_destroy_system(system);
    sil_destroy_world(world);
}

static void a_beam_runs_between_both_ends_as_they_are_now(NO_STATE) {
    sil_world *world = world_with_a_moving_target();
    for (int kind = 0; kind < 4; kind++) {
        sil_desc desc = burst_of(11, 9);
        desc.simulation_space = (sil_space)(kind % 2);
        desc.shape.type = SIL_SHAPE_BEAM;
        desc.shape.evenly_spaced = true;
        strcpy(desc.shape.target, "purse");
        desc.noise.strength = kind < 2 ? 0 : 1;
        sil_system *system = start_in_world(&desc, world, (sil_vec2){-5, -5});
        assert_true(sil_update(system, 2, (sil_vec2){2, -1}));
        const particles all = current_particles(system);
        double widest = 0;
        for (int i = 0; i < 11; i++) {
            // The beam runs from (2, -1) to (10, 5), and is 10 long.
            const double x = all.at[i].x - 2;
            const double y = all.at[i].y + 1;
            assert_near(0.8 * x + 0.6 * y, i, 1e-5);
            assert_near(0.8 * y - 0.6 * x, 0, i % 10 == 0 ? 1e-5 : desc.noise.strength + 1e-5);
            assert_near(all.at[i].width, 0.2, 1e-7);
            widest = fmax(widest, fabs(0.8 * y - 0.6 * x));
        }
        assert_true(kind < 2 || widest > 0.05);
        sil_destroy_system(system);
    }
    sil_destroy_world(world);
}

static void a_particle_that_collides_leaves_the_beam_along_its_normal(NO_STATE) {
    sil_world *world = world_with_a_moving_target();
    sil_desc desc = ball((sil_vec2){1, 0}, 0, 9);
    desc.shape = (sil_shape){.type = SIL_SHAPE_BEAM,
                             .evenly_spaced = true,
                             .launch = SIL_LAUNCH_NORMAL,
                             .target = "purse"};
    sil_system *system = start_in_world(&desc, world, (sil_vec2){0, -1});
    assert_near(particle_at(system, 5).x, 4 - 3, 1e-3);
    assert_near(particle_at(system, 5).y, 2 + 4, 1e-3);
    sil_destroy_system(system);
    sil_destroy_world(world);
}

TEST_MAIN(TEST(a_homing_particle_is_mixed_towards_where_the_target_is_now),
          TEST(homing_particles_arrive_at_their_deaths_and_so_do_their_children),
          TEST(a_target_that_the_game_moves_is_followed_without_delay_at_any_rate),
          TEST(a_beam_runs_between_both_ends_as_they_are_now),
          TEST(a_particle_that_collides_leaves_the_beam_along_its_normal))
