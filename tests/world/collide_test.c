// Bounces against the closed form, and what must never pass through a collider.
#include "support/worlds.h"

#include <math.h>

static void finish(sil_system *system, sil_world *world) {
    sil_destroy_system(system);
    sil_destroy_world(world);
}

// From height h with velocity (u, v), over the line y = 0. Counts the bounces.
static int closed_form(double h, double u, double v, double g, double e, double grip, double t,
                       double *x, double *y) {
    *x = 0;
    for (int bounces = 0;; bounces++) {
        const double impact = sqrt(v * v + 2 * g * h);
        const double flight = (v + impact) / g;
        if (t < flight) {
            *x += u * t;
            *y = h + v * t - g * t * t / 2;
            return bounces;
        }
        *x += u * flight;
        t -= flight;
        h = 0;
        v = e * impact;
        u *= 1 - grip;
    }
}

static void five_bounces_are_within_a_hundredth_of_the_closed_form(NO_STATE) {
    FOR_EACH_SEED(seed, 12) {
        test_random random = {seed};
        const sil_thing floor =
            seed % 2 ? rect_thing(-100, -1, 100, 0) : line_thing(-100, 0, 100, 0);
        sil_world *world = world_of(&floor, 1);
        const sil_vec2 launch = random_vec2(&random, 5);
        sil_desc desc = ball(launch, (float)random_between(&random, 9, 30), 20);
        desc.collide.restitution = (float)random_between(&random, 0.6, 0.9);
        desc.collide.grip = seed % 3 == 0 ? 0.2F : 0;
        desc.delay_seconds = 0.0123;
        sil_system *system = start_in_world(&desc, world, (sil_vec2){0, 3});
        double x = 0;
        double y = 0;
        for (int i = 1;
             closed_form(3, launch.x, launch.y, -desc.gravity.y, desc.collide.restitution,
                         desc.collide.grip, i * 0.013, &x, &y) <= 5;
             i++) {
            const particle at = particle_at(system, 0.0123 + i * 0.013);
            assert_near(at.x, x, 0.01);
            assert_near(at.y, y, 0.01);
        }
        finish(system, world);
    }
}

static void assert_all_inside(const sil_system *system, float alpha, int expected,
                              const sil_vec2 *corners, int count, sil_vec2 offset) {
    sil_block block;
    int seen = 0;
    for (int index = 0; index < sil_get_block_count(system); index++) {
        seen += sil_sample_blended(system, index, alpha, &block);
        for (int k = 0; k < count; k++) {
            const sil_vec2 a = corners[k];
            const sil_vec2 b = corners[(k + 1) % count];
            for (int i = 0; i < block.count; i++) {
                const double x = (double)block.samples.x[i] - offset.x - a.x;
                const double y = (double)block.samples.y[i] - offset.y - a.y;
                if (!(((double)b.x - a.x) * y - ((double)b.y - a.y) * x > 0)) {
                    fail_msg("a particle is at %.9g, %.9g", block.samples.x[i], block.samples.y[i]);
                }
            }
        }
    }
    assert_int_equal(seen, expected);
}

// The corners go round anticlockwise. The lines move at `velocity`.
static void check_enclosure(const sil_desc *desc, const sil_vec2 *corners, int count,
                            sil_vec2 velocity, int ticks) {
    const sil_path_key path[] = {{0, {0, 0}}, {16, {16 * velocity.x, 16 * velocity.y}}};
    sil_thing lines[4];
    sil_vec2 centre = {0, 0};
    for (int i = 0; i < count; i++) {
        const sil_vec2 next = corners[(i + 1) % count];
        lines[i] = line_thing(corners[i].x, corners[i].y, next.x, next.y);
        lines[i].path = path;
        lines[i].path_count = velocity.x != 0 ? 2 : 0;
        centre = (sil_vec2){centre.x + next.x / (float)count, centre.y + next.y / (float)count};
    }
    sil_world *world = world_of(lines, (size_t)count);
    sil_system *system = start_in_world(desc, world, centre);
    for (int tick = 1; tick <= ticks; tick++) {
        assert_true(sil_update(system, tick / 60.0, centre));
        const float alpha = tick % 40 == 0 ? 0.5F : 1;
        const float seconds = ((float)tick - 1 + alpha) / 60;
        if (tick % 20 == 0) {
            assert_all_inside(system, alpha, (int)desc->emission.count, corners, count,
                              (sil_vec2){velocity.x * seconds, velocity.y * seconds});
        }
    }
    finish(system, world);
}

static sil_desc swarm(int count) {
    sil_desc desc = ball(ORIGIN, 10, 11);
    desc.emission = sil_burst(count);
    desc.speed = (sil_range){0, 1000};
    desc.direction_spread_degrees = 360;
    return desc;
}

static void none_of_100000_fast_particles_leaves_a_box_of_thin_lines_in_ten_seconds(NO_STATE) {
    const sil_vec2 box[] = {{-5, -5}, {5, -5}, {5, 5}, {-5, 5}};
    sil_desc desc = swarm(100000);
    desc.collide.restitution = 0.9F;
    check_enclosure(&desc, box, 4, ORIGIN, 600);
}

static void none_leaves_by_a_corner_however_sharp_distant_or_fast(NO_STATE) {
    const sil_vec2 shapes[][4] = {{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}},
                                  {{0, -20}, {0.3F, 0}, {0, 1}, {-0.3F, 0}},
                                  {{9000.1F, 7000}, {9003, 7000.7F}, {9002, 7004}, {8999, 7003}},
                                  {{0, -0.05F}, {9, 0}, {0, 3}, {-9, 0}}};
    FOR_EACH_SEED(seed, 48) {
        sil_desc desc = swarm(100);
        desc.collide.restitution = (float)(seed / 4 % 3) / 2;
        desc.collide.grip = seed / 12 % 2 ? 0.3F : 0;
        desc.direction = (sil_vec2){seed % 4 == 0 ? 1 : 0, -1};
        desc.direction_spread_degrees = seed % 5 < 2 ? 0 : 360;
        check_enclosure(&desc, shapes[seed % 4], 4, seed / 24 % 2 ? (sil_vec2){4, 2} : ORIGIN, 200);
    }
}

static void a_particle_comes_to_rest_without_jitter_and_keeps_its_facing(NO_STATE) {
    const sil_vec2 valley[] = {{-4, 3}, {0, -1}, {4, 3}, {0, -3}};
    sil_thing grounds[] = {rect_thing(-50, -2, 50, 0), line_thing(-50, -5, 50, 5),
                           sil_default_thing(SIL_THING_POLYGON)};
    grounds[2].points = valley;
    grounds[2].point_count = 4;
    for (int i = 0; i < 3; i++) {
        sil_world *world = world_of(&grounds[i], 1);
        sil_desc desc = ball((sil_vec2){1, 0}, 10, 20);
        desc.collide.grip = 0.3F;
        desc.collide.radius = 0.25F;
        desc.face_direction = true;
        sil_system *system = start_in_world(&desc, world, (sil_vec2){0, 2});
        const particle rested = particle_at(system, 8);
        assert_true(rested.vx == 0 && rested.vy == 0);
        const double heights[] = {0.25, rested.x / 10 + 0.25 * sqrt(1.01),
                                  fabsf(rested.x) - 1 + 0.25 * sqrt(2)};
        assert_near(rested.y, heights[i], 1e-3);
        for (int k = 1; k < 50; k++) {
            const particle later = particle_at(system, 8 + k * 0.207);
            assert_true(later.x == rested.x && later.y == rested.y &&
                        later.rotation == rested.rotation);
        }
        finish(system, world);
    }
}

static void a_particle_slides_over_tiles_and_off_their_ledge(NO_STATE) {
    const uint8_t tiles[] = {1, 1, 1, 1, 0};
    sil_thing map = sil_default_thing(SIL_THING_TILES);
    map.position.y = -1;
    map.tiles = tiles;
    map.columns = 5;
    map.rows = 1;
    sil_world *world = world_of(&map, 1);
    const sil_desc desc = ball((sil_vec2){2, 0}, 10, 9);
    sil_system *system = start_in_world(&desc, world, (sil_vec2){0.5F, 0});
    assert_near(particle_at(system, 1.7).x, 3.9, 1e-3);
    assert_near(particle_at(system, 1.7).y, 0, 1e-3);
    // It leaves the ledge at 1.75 s, give or take a step.
    assert_near(particle_at(system, 2.75).x, 6, 1e-3);
    assert_near(particle_at(system, 2.75).y, -5, 10.0 / 60 + 0.01);
    finish(system, world);
}

static void friction_on_a_slope_is_that_of_the_grip(NO_STATE) {
    const sil_thing slope = line_thing(-100, 100, 100, -100);
    sil_world *world = world_of(&slope, 1);
    sil_desc desc = ball(ORIGIN, 10, 9);
    desc.collide.grip = 0.2F;
    sil_system *system = start_in_world(&desc, world, (sil_vec2){0, 1e-4F});
    // At 45 degrees it gains g (sin - mu cos) along the slope, with mu = 0.25.
    assert_near(particle_at(system, 2).x, 10 * 0.75 / 2 * 2 * 2 / 2, 0.02);
    finish(system, world);
}

static void a_particle_rides_a_platform_and_falls_when_that_ends(NO_STATE) {
    const sil_path_key path[] = {{0, {0, 0}}, {10, {10, 5}}};
    sil_thing platform = rect_thing(-3, -1, 3, 0);
    platform.path = path;
    platform.path_count = 2;
    platform.end_seconds = 5;
    sil_world *world = world_of(&platform, 1);
    sil_desc desc = ball(ORIGIN, 10, 9);
    desc.collide.grip = 0.5F;
    sil_system *system = start_in_world(&desc, world, (sil_vec2){0, 1});
    const particle landed = particle_at(system, 3);
    assert_near(landed.y, 1.5, 1e-3);
    assert_near(particle_at(system, 5).x, landed.x + 2, 1e-3);
    assert_near(particle_at(system, 6).x, landed.x + 3, 1e-3);
    assert_near(particle_at(system, 6).y, 2.5 + 0.5 - 5, 1e-3);
    finish(system, world);
}

static void a_fast_thin_collider_throws_a_still_particle(NO_STATE) {
    const sil_thing bat = line_thing(-10, -1, -10, 1);
    sil_world *world = world_of(&bat, 1);
    const sil_desc desc = ball(ORIGIN, 0, 9);
    sil_system *system = start_in_world(&desc, world, ORIGIN);
    assert_true(sil_world_move(world, 1, (sil_vec2){20, 0}, NULL));
    assert_true(sil_world_update(world, 1.0 / 60));
    // It is met halfway through the step, at 1200 units a second, and leaves at 1.5 times that.
    const particle thrown = particle_at(system, 1.0 / 60);
    assert_near(thrown.vx, 1800, 0.01);
    assert_near(thrown.x, 15, 0.01);
    finish(system, world);
}

static void one_born_inside_a_collider_ignores_it_until_it_has_left(NO_STATE) {
    const sil_vec2 notched[] = {{-2, -2}, {2, -2}, {0.5F, 0}, {2, 1}, {-2, 1}};
    const uint8_t tiles[] = {1, 1, 1, 1, 1, 1};
    for (sil_thing_type type = SIL_THING_RECT; type <= SIL_THING_TILES; type++) {
        sil_thing thing =
            rect_thing(-2, type == SIL_THING_LINE ? 0 : -2, 2, type == SIL_THING_LINE ? 0 : 1);
        thing.type = type;
        thing.radius = 1;
        thing.position = type == SIL_THING_TILES ? (sil_vec2){-1.5F, -1} : ORIGIN;
        thing.points = notched;
        thing.point_count = 5;
        thing.tiles = tiles;
        thing.columns = 3;
        thing.rows = 2;
        sil_world *world = world_of(&thing, 1);
        sil_desc desc = ball((sil_vec2){0, 10}, 10, 9);
        desc.collide.restitution = 0;
        sil_system *system = start_in_world(&desc, world, (sil_vec2){0, -0.5F});
        assert_near(particle_at(system, 1).y, 4.5, 1e-3);
        assert_near(particle_at(system, 4).y, 1, 1e-3);
        finish(system, world);
    }
}

static void a_one_way_platform_and_another_layer_let_particles_through(NO_STATE) {
    sil_thing things[] = {rect_thing(-1, 1, 1, 2), line_thing(-1, 3, 1, 3)};
    things[0].one_way = true;
    things[1].layers = 4;
    sil_world *world = world_of(things, 2);
    sil_desc desc = ball((sil_vec2){0, 10}, 10, 9);
    desc.collide.layers = 3;
    sil_system *system = start_in_world(&desc, world, ORIGIN);
    assert_near(particle_at(system, 1).y, 5, 1e-3);
    assert_near(particle_at(system, 8).y, 2, 1e-3);
    finish(system, world);
}

static void a_disc_reflects_about_its_normal(NO_STATE) {
    sil_thing disc = sil_default_thing(SIL_THING_DISC);
    disc.radius = 1.5F;
    sil_world *world = world_of(&disc, 1);
    sil_desc desc = ball((sil_vec2){5, 0}, 0, 9);
    desc.collide.restitution = 1;
    desc.collide.radius = 0.5F;
    sil_system *system = start_in_world(&desc, world, (sil_vec2){-5 - sqrtf(2), sqrtf(2)});
    assert_near(particle_at(system, 2).x, -sqrt(2), 2e-3);
    assert_near(particle_at(system, 2).y, sqrt(2) + 5, 2e-3);
    finish(system, world);
}

static void wind_noise_and_a_speed_curve_push_none_through(NO_STATE) {
    sil_thing things[] = {line_thing(2, -500, 2, 500), sil_default_thing(SIL_THING_WIND)};
    things[1].velocity = (sil_vec2){30, 1};
    sil_world *world = world_of(things, 2);
    sil_desc desc = swarm(300);
    desc.speed.max = 20;
    desc.wind_share = 1;
    desc.noise.strength = 3;
    desc.speed_over_lifetime = sil_over_lifetime_float(1, -3);
    desc.ribbon.seconds = 0.2F;
    sil_system *system = start_in_world(&desc, world, ORIGIN);
    for (int tick = 1; tick < 100; tick++) {
        assert_true(sil_update(system, tick / 19.0, ORIGIN));
        const particles all = current_particles(system);
        int pinned = 0;
        for (int i = 0; i < all.count; i++) {
            assert_true(all.at[i].x < 2);
            pinned += all.at[i].x > 1.99F;
        }
        assert_true(tick < 30 || pinned > 150);
    }
    finish(system, world);
}

TEST_MAIN(TEST(five_bounces_are_within_a_hundredth_of_the_closed_form),
          TEST(none_of_100000_fast_particles_leaves_a_box_of_thin_lines_in_ten_seconds),
          TEST(none_leaves_by_a_corner_however_sharp_distant_or_fast),
          TEST(a_particle_comes_to_rest_without_jitter_and_keeps_its_facing),
          TEST(a_particle_slides_over_tiles_and_off_their_ledge),
          TEST(friction_on_a_slope_is_that_of_the_grip),
          TEST(a_particle_rides_a_platform_and_falls_when_that_ends),
          TEST(a_fast_thin_collider_throws_a_still_particle),
          TEST(one_born_inside_a_collider_ignores_it_until_it_has_left),
          TEST(a_one_way_platform_and_another_layer_let_particles_through),
          TEST(a_disc_reflects_about_its_normal),
          TEST(wind_noise_and_a_speed_curve_push_none_through))
