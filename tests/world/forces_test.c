// Forces against a fine integration in doubles, and wind against its integral.
#include "support/worlds.h"

#include <math.h>

typedef struct motion {
    double x, y, vx, vy, travelled;
} motion;

static motion integrate(const sil_thing *force, const sil_desc *desc, motion at, double seconds) {
    const double dt = 1e-5;
    for (int i = 0; i < (int)lround(seconds / dt); i++) {
        const double x = at.x - force->position.x;
        const double y = at.y - force->position.y;
        const double d = sqrt(x * x + y * y);
        const double size =
            desc->force_share * force->strength * fmax(1 - d / force->radius, 0) / d;
        const bool turns = force->type == SIL_THING_VORTEX;
        at.vx += (size * (turns ? -y : x) - desc->friction * at.vx) * dt;
        at.vy += (size * (turns ? x : y) + desc->gravity.y - desc->friction * at.vy) * dt;
        at.x += at.vx * dt;
        at.y += at.vy * dt;
        at.travelled += sqrt(at.vx * at.vx + at.vy * at.vy) * dt;
    }
    return at;
}

static void radial_and_vortex_forces_are_within_a_hundredth_of_the_way_travelled(NO_STATE) {
    FOR_EACH_SEED(seed, 24) {
        test_random random = {seed};
        sil_thing force = sil_default_thing(seed % 2 ? SIL_THING_VORTEX : SIL_THING_RADIAL);
        force.position = (sil_vec2){1, -2};
        force.radius = 4;
        force.strength = seed % 4 < 2 ? 60 : -20;
        sil_world *world = world_of(&force, 1);
        const sil_vec2 launch = {(float)random_between(&random, -1, 1), (float)(2 + seed % 3)};
        sil_desc desc = ball(launch, seed % 3 == 0 ? 3 : 0, 9);
        desc.collide.enabled = seed % 5 == 0;
        desc.force_share = (float)random_between(&random, 0.5, 1);
        desc.friction = seed % 3 == 1 ? 0.5F : 0;
        sil_system *system = start_in_world(&desc, world, (sil_vec2){3, -2});
        motion exact = {3, -2, launch.x, launch.y, 0};
        for (int i = 1; i <= 6; i++) {
            exact = integrate(&force, &desc, exact, 0.33);
            const particle at = particle_at(system, i * 0.33);
            assert_near(hypot(at.x - exact.x, at.y - exact.y), 0, exact.travelled / 100);
        }
        sil_destroy_system(system);
        sil_destroy_world(world);
    }
}

static void a_uniform_force_acts_within_its_rectangle_and_its_time(NO_STATE) {
    sil_thing forces[] = {sil_default_thing(SIL_THING_UNIFORM), rect_thing(50, 50, 60, 60)};
    forces[0].acceleration.x = 6;
    forces[0].start_seconds = 1;
    forces[0].end_seconds = 1.2;
    forces[0].repeat_seconds = 2;
    forces[1].type = SIL_THING_UNIFORM;
    forces[1].acceleration.y = 1;
    sil_world *world = world_of(forces, 2);
    sil_desc desc = ball(ORIGIN, 0, 9);
    desc.collide.enabled = false;
    desc.force_share = 0.5F;
    for (int is_inside = 0; is_inside < 2; is_inside++) {
        const sil_vec2 start = {51, is_inside ? 51 : 49};
        sil_system *system = start_in_world(&desc, world, start);
        assert_near(particle_at(system, 1).x, 51, 0);
        assert_near(particle_at(system, 2).x, 51 + 0.06 + 0.6 * 0.8, 1e-3);
        assert_near(particle_at(system, 4).vx, 1.2, 1e-5);
        assert_near(particle_at(system, 2).y, start.y + (float)is_inside, 1e-3);
        sil_destroy_system(system);
    }
    sil_destroy_world(world);
}

static void a_wind_carries_by_its_integral_in_either_space_and_a_year_on(NO_STATE) {
    // It rises from 2 to 6 in the first of every two seconds, and then holds.
    const sil_path_key keys[] = {{0, {0, 0}}, {1, {4, 0}}};
    sil_thing wind = sil_default_thing(SIL_THING_WIND);
    wind.velocity = (sil_vec2){2, -1};
    wind.path = keys;
    wind.path_count = 2;
    wind.repeat_seconds = 2;
    sil_world *world = world_of(&wind, 1);
    for (int kind = 0; kind < 6; kind++) {
        sil_desc desc = ball((sil_vec2){0, 3}, 0, 9);
        desc.collide.enabled = kind % 3 == 2;
        desc.simulation_space = kind % 3 == 0 ? SIL_SPACE_LOCAL : SIL_SPACE_WORLD;
        desc.wind_share = 0.5F;
        const double start = kind < 3 ? 0 : 31536000;
        desc.delay_seconds = start + 0.505;
        sil_system *system = start_in_world(&desc, world, ORIGIN);
        const particle at = particle_at(system, start + 3.7);
        assert_near(at.x, (10 + 4 + 6 * 0.7 - (2 * 0.505 + 2 * 0.505 * 0.505)) / 2, 2e-4);
        assert_near(at.y, 2.5 * (3.7 - 0.505), 2e-4);
        assert_near(at.vx, 3, 1e-4);
        sil_destroy_system(system);
    }
    sil_destroy_world(world);
}

static void a_wind_that_the_game_sets_acts_from_then_on(NO_STATE) {
    const sil_thing wind = sil_default_thing(SIL_THING_WIND);
    sil_world *world = world_of(&wind, 1);
    sil_desc desc = burst_of(1, 30);
    desc.wind_share = 1;
    sil_system *system = start_in_world(&desc, world, ORIGIN);
    for (int second = 1; second <= 20; second++) {
        assert_true(sil_world_move(world, 1, (sil_vec2){(float)second, 0}, NULL));
        assert_true(sil_world_update(world, second));
        assert_near(particle_at(system, second).x, second * (second + 1) / 2.0, 1e-4);
    }
    sil_destroy_system(system);
    sil_destroy_world(world);
}

// Steps that meet nothing must follow the flight that the same emitter has without a world.
static void in_an_empty_world_push_curves_and_drag_keep_their_paths(NO_STATE) {
    sil_world *world = world_of(NULL, 0);
    for (int kind = 0; kind < 4; kind++) {
        sil_desc desc = ball((sil_vec2){3, 4}, 5, 3);
        desc.collide.enabled = kind < 3;
        desc.force_share = 1;
        desc.friction = 0.7F;
        desc.angular_velocity_degrees = exactly(100);
        desc.spawn_offset.x = 2;
        desc.radial_acceleration = desc.tangential_acceleration = exactly(kind == 1 ? 2 : 0);
        desc.speed_over_lifetime = sil_over_lifetime_float(2, 0);
        desc.speed_over_lifetime.count *= kind >= 2;
        desc.weave.amplitude = kind == 3 ? 0.5F : 0;
        sil_system *stepped = start_in_world(&desc, world, (sil_vec2){7, 1});
        sil_system *free = start_in_world(&desc, NULL, (sil_vec2){7, 1});
        const particle a = particle_at(stepped, 2.71);
        const particle b = particle_at(free, 2.71);
        assert_near(hypotf(a.x - b.x, a.y - b.y), 0, 0.01);
        assert_near(hypotf(a.vx - b.vx, a.vy - b.vy), 0, 0.02);
        assert_near(a.rotation, 271, 1e-3);
        sil_destroy_system(stepped);
        sil_destroy_system(free);
    }
    sil_destroy_world(world);
}

TEST_MAIN(TEST(radial_and_vortex_forces_are_within_a_hundredth_of_the_way_travelled),
          TEST(a_uniform_force_acts_within_its_rectangle_and_its_time),
          TEST(a_wind_carries_by_its_integral_in_either_space_and_a_year_on),
          TEST(a_wind_that_the_game_sets_acts_from_then_on),
          TEST(in_an_empty_world_push_curves_and_drag_keep_their_paths))
