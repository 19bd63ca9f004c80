#include "support/particles.h"

#include <math.h>

#define DEGREES (180 / 3.14159265358979323846)

typedef struct exact_motion {
    long double x, y, vx, vy;
} exact_motion;

// In long doubles with expm1, so that even k = 1e-7 keeps ten digits.
static exact_motion solve(const particle *born, sil_vec2 gravity, long double k, long double t) {
    const long double f = k > 0 ? -expm1l(-k * t) / k : t;
    const long double g = k * t > 1e-9L ? (t - f) / k : t * t / 2;
    return (exact_motion){
        born->x + born->vx * f + gravity.x * g, born->y + born->vy * f + gravity.y * g,
        born->vx * expl(-k * t) + gravity.x * f, born->vy * expl(-k * t) + gravity.y * f};
}

static sil_desc one_particle(float speed, float friction, float lifetime) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(1);
    desc.direction = (sil_vec2){1, 0};
    desc.speed = sil_range_float(speed, speed);
    desc.friction = friction;
    desc.lifetime = sil_range_float(lifetime, lifetime);
    return desc;
}

static void motion_agrees_with_the_exact_solution(NO_STATE) {
    const float frictions[] = {0, 1e-7F, 1e-3F, 0.5F, 2, 50, 1e4F};
    test_random random = {1};
    for (size_t round = 0; round < 40 * SIL_COUNT_OF(frictions); round++) {
        sil_desc desc = one_particle(0, frictions[round % SIL_COUNT_OF(frictions)], 200);
        desc.emission = sil_burst(20);
        desc.speed = sil_range_float(0, (float)pow(10, random_between(&random, -1, 4)));
        desc.gravity = random_vec2(&random, pow(10, random_between(&random, -1, 4)));
        desc.direction_spread_degrees = 360;
        desc.spawn_position_radius = 2;
        const particles born = particles_at(&desc, 0);
        for (int i = 0; i < 20; i++) {
            const double t = round % 3 == 0 && desc.friction >= 0.5F
                                 ? random_between(&random, 0.5, 1.5) / desc.friction
                                 : pow(10, random_between(&random, -4, 2.2));
            const double whole_counts = rint(t * 72e6) / 72e6;
            const particle *from = &born.at[i];
            const particle now = particles_at(&desc, t).at[i];
            const exact_motion exact = solve(from, desc.gravity, desc.friction, whole_counts);
            // The straight line is no longer than the path, so this is tighter than required.
            const exact_motion half = solve(from, desc.gravity, desc.friction, whole_counts / 2);
            const double travelled = (double)(hypotl(half.x - from->x, half.y - from->y) +
                                              hypotl(exact.x - half.x, exact.y - half.y));
            const double scale = fmax(1, travelled);
            assert_near(now.x, (double)exact.x, 1e-5 * fmax(scale, fabs((double)exact.x)));
            assert_near(now.y, (double)exact.y, 1e-5 * fmax(scale, fabs((double)exact.y)));
            const double speed = hypotf(from->vx, from->vy) + (double)hypotl(exact.vx, exact.vy);
            assert_near(now.vx, (double)exact.vx, 1e-5 * speed);
            assert_near(now.vy, (double)exact.vy, 1e-5 * speed);
        }
    }
}

static void drag_does_not_depend_on_the_update_rate(NO_STATE) {
    const sil_desc desc = one_particle(10, 2, 5);
    const int rates[] = {1, 10, 60, 1000};
    for (size_t r = 0; r < SIL_COUNT_OF(rates); r++) {
        sil_system *system = start_system(&desc, 0, ORIGIN);
        for (int step = 1; step <= rates[r]; step++) {
            sil_update(system, (double)step / rates[r], ORIGIN);
        }
        const particles now = current_particles(system);
        assert_near(now.at[0].x, 4.32332, 1e-5);
        assert_near(now.at[0].vx, 1.35335, 1e-5);
        assert_same_particles(now, particles_at(&desc, 1));
        sil_destroy_system(system);
    }
}

static void velocity_is_exactly_zero_past_forty_time_constants(NO_STATE) {
    const sil_desc desc = one_particle(10, 50, 5);
    assert_true(particles_at(&desc, 0.79).at[0].vx > 0);
    assert_true(particles_at(&desc, 0.81).at[0].vx == 0);
}

static void direction_of_any_length_is_normalised(NO_STATE) {
    const float lengths[] = {1e-30F, 1, 1e11F};
    for (size_t i = 0; i < SIL_COUNT_OF(lengths); i++) {
        sil_desc desc = one_particle(10, 0, 5);
        desc.direction = (sil_vec2){-3 * lengths[i], 4 * lengths[i]};
        assert_near(particles_at(&desc, 1).at[0].x, -6, 1e-5);
        assert_near(particles_at(&desc, 1).at[0].y, 8, 1e-5);
    }
}

static void facing_holds_when_the_particle_stops(NO_STATE) {
    const float speeds[] = {10, 1e-6F, 0};
    for (size_t i = 0; i < SIL_COUNT_OF(speeds); i++) {
        sil_desc desc = one_particle(speeds[i], 50, 30);
        desc.direction = (sil_vec2){1, sqrtf(3)};
        desc.face_direction = true;
        desc.angular_velocity_degrees = sil_range_float(100, 100);
        for (int step = 0; step < 300; step++) {
            assert_near(particles_at(&desc, step * 0.1).at[0].rotation, 60, 1e-4);
        }
        desc.gravity = (sil_vec2){0, -1};
        assert_near(particles_at(&desc, 0).at[0].rotation, 60, 1e-4);
        assert_near(particles_at(&desc, 20).at[0].rotation, -90, 1e-4);
    }
}

static void facing_follows_the_velocity_plus_the_initial_rotation(NO_STATE) {
    sil_desc desc = one_particle(5, 0.3F, 3);
    desc.emission = sil_burst(500);
    desc.direction_spread_degrees = 360;
    desc.gravity = (sil_vec2){1, -4};
    desc.face_direction = true;
    desc.initial_rotation_degrees = sil_range_float(30, 30);
    const particles now = particles_at(&desc, 0.7);
    for (int i = 0; i < now.count; i++) {
        const double heading = atan2((double)now.at[i].vy, (double)now.at[i].vx) * DEGREES;
        assert_near(now.at[i].rotation, heading + 30, 1e-4);
    }
}

static void looks_are_linear_in_the_life_and_ramps_overlap(NO_STATE) {
    sil_desc desc = one_particle(0, 0, 2);
    desc.color_over_lifetime =
        sil_over_lifetime_v4((sil_color){1, 0, 0.5F, 1}, (sil_color){0, 1, 0.5F, 0.2F});
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){1, 8}, (sil_vec2){5, 0});
    desc.fade_in_seconds = 1;
    desc.fade_out_seconds = 1.875F;
    desc.initial_rotation_degrees = sil_range_float(10, 10);
    desc.angular_velocity_degrees = sil_range_float(-1000, -1000);
    const particle early = particles_at(&desc, 0.5).at[0];
    assert_near(early.r, 0.75, 1e-6);
    assert_near(early.g, 0.25, 1e-6);
    assert_near(early.b, 0.5, 1e-6);
    assert_near(early.a, 0.8 * 0.5 * 0.8, 1e-6);
    assert_near(early.width, 2, 1e-6);
    assert_near(early.height, 6, 1e-6);
    assert_near(early.rotation, -490, 1e-4);
    assert_near(particles_at(&desc, 1.5).at[0].a, 0.4 * (0.5 / 1.875), 1e-6);
    assert_near(particles_at(&desc, 0.1).at[0].a, 0.96 * 0.1, 1e-6);
}

static void gravity_along_either_axis_alone_turns_the_facing(NO_STATE) {
    sil_desc desc = one_particle(1, 0, 5);
    desc.face_direction = true;
    desc.gravity = (sil_vec2){0, 1};
    assert_near(particles_at(&desc, 1).at[0].rotation, 45, 1e-4);
    desc.direction = (sil_vec2){0, 1};
    desc.gravity = (sil_vec2){-1, 0};
    assert_near(particles_at(&desc, 1).at[0].rotation, 135, 1e-4);
}

TEST_MAIN(TEST(motion_agrees_with_the_exact_solution),
          TEST(drag_does_not_depend_on_the_update_rate),
          TEST(velocity_is_exactly_zero_past_forty_time_constants),
          TEST(direction_of_any_length_is_normalised), TEST(facing_holds_when_the_particle_stops),
          TEST(facing_follows_the_velocity_plus_the_initial_rotation),
          TEST(looks_are_linear_in_the_life_and_ramps_overlap),
          TEST(gravity_along_either_axis_alone_turns_the_facing))
