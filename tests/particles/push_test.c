// Radial and tangential acceleration, and the other features that come from stepping engines.
#include "support/effects.h"

#include <math.h>

#define TURN 6.283185307179586

typedef struct body {
    double x, y, vx, vy;
} body;

static body stepped(const sil_desc *desc, double seconds) {
    body b = {desc->spawn_offset.x, desc->spawn_offset.y, 0, desc->speed.min};
    const int steps = 20000;
    const double dt = seconds / steps;
    for (int i = 0; i < steps; i++) {
        const double radial = desc->radial_acceleration.min / hypot(b.x, b.y);
        const double tangential = desc->tangential_acceleration.min / hypot(b.x, b.y);
        b.vx += dt * (desc->gravity.x + radial * b.x - tangential * b.y - desc->friction * b.vx);
        b.vy += dt * (desc->gravity.y + radial * b.y + tangential * b.x - desc->friction * b.vy);
        b.x += dt * b.vx;
        b.y += dt * b.vy;
    }
    return b;
}

static void a_push_follows_a_fine_integration(NO_STATE) {
    const float cases[][3] = {{3, 0, 0}, {-4, 0, 0}, {0, 2, 0}, {-5, -1, 0.5F}, {2, 3, 2}};
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        sil_desc desc = burst_of(1, 4);
        desc.spawn_offset = (sil_vec2){2, 0};
        desc.speed = exactly(3);
        desc.gravity = (sil_vec2){0.2F, -0.3F};
        desc.radial_acceleration = exactly(cases[i][0]);
        desc.tangential_acceleration = exactly(cases[i][1]);
        desc.friction = cases[i][2];
        for (int part = 1; part < 10; part++) {
            const body expected = stepped(&desc, part * 0.37);
            const particle p = particles_at(&desc, part * 0.37).at[0];
            assert_near(hypot(p.x - expected.x, p.y - expected.y), 0, 0.02);
            assert_near(hypot(p.vx - expected.vx, p.vy - expected.vy), 0, 0.04);
        }
    }
}

// Through the very centre, and with steps stretched by a long life.
static void a_pushed_path_has_no_jumps(NO_STATE) {
    sil_desc desc = burst_of(20, 30);
    desc.speed = (sil_range){0, 3};
    desc.direction_spread_degrees = 360;
    desc.radial_acceleration = (sil_range){-8, -2};
    sil_system *system = start_system(&desc, 0, ORIGIN);
    particles before = current_particles(system);
    for (int tick = 1; tick < 3000; tick++) {
        sil_update(system, tick / 500.0, ORIGIN);
        const particles now = current_particles(system);
        for (int i = 0; i < now.count; i++) {
            const particle a = before.at[i];
            const particle b = now.at[i];
            assert_near(b.x - a.x, (a.vx + b.vx) / 1000, 2e-5);
            assert_near(hypotf(b.vx - a.vx, b.vy - a.vy), 0, 8.01 / 500);
        }
        before = now;
    }
    sil_destroy_system(system);
}

static void a_weave_is_a_sine_of_the_way(NO_STATE) {
    sil_desc desc = burst_of(1, 4);
    desc.speed = exactly(3);
    desc.friction = 0.5F;
    desc.weave = (sil_weave){0.4F, 1.5F};
    for (int step = 0; step < 30; step++) {
        const double way = 6 * (1 - exp(-0.05 * step));
        const particle p = particles_at(&desc, 0.1 * step).at[0];
        assert_near(p.y, way, 1e-4);
        assert_near(p.x, -0.4 * sin(TURN * way / 1.5), 1e-4);
    }
}

static void rotations_add_up(NO_STATE) {
    sil_desc desc = burst_of(1, 4);
    desc.direction = (sil_vec2){1, 1};
    desc.speed = exactly(1);
    desc.gravity = (sil_vec2){0, -9};
    desc.face_launch = true;
    desc.initial_rotation_degrees = exactly(10);
    desc.final_rotation = (sil_final_rotation){true, exactly(90)};
    desc.angular_velocity_degrees = exactly(7);
    desc.angular_acceleration_degrees = 4;
    assert_near(particles_at(&desc, 3).at[0].rotation, 45 + (10 + 80 * 0.75) + 7 * 3 + 2 * 9, 1e-3);
}

static void limited_ends_mix_in_a_straight_line(NO_STATE) {
    sil_desc desc = burst_of(300, 1);
    desc.variation.color_at_birth.r = desc.variation.color_at_death.r = 2;
    desc.variation.limits_ends = true;
    desc.variation.size_at_birth = desc.variation.size_at_death = (sil_range){-1, 1};
    const particles lists[] = {particles_at(&desc, 0), particles_at(&desc, 0.45),
                               particles_at(&desc, 0.9)};
    int zeros = 0;
    for (int i = 0; i < 300; i++) {
        assert_near(lists[1].at[i].r, (lists[0].at[i].r + lists[2].at[i].r) / 2, 1e-5);
        assert_near(lists[1].at[i].width, (lists[0].at[i].width + lists[2].at[i].width) / 2, 1e-5);
        zeros += lists[0].at[i].width == 0;
    }
    assert_in_range(zeros, 115, 185);
}

static void newest_behind_is_the_same_list_backwards(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(333);
    desc.lifetime = (sil_range){0.5F, 2};
    const particles forwards = particles_at(&desc, 3);
    desc.draw_order = SIL_DRAW_NEWEST_BEHIND;
    const particles backwards = particles_at(&desc, 3);
    assert_true(forwards.count > 300 && backwards.count == forwards.count);
    for (int i = 0; i < forwards.count; i++) {
        assert_int_equal(backwards.at[i].birth, forwards.at[forwards.count - 1 - i].birth);
    }
}

static void motions_that_cannot_combine_are_named(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.tangential_acceleration = exactly(1);
    desc.weave.amplitude = 1;
    assert_contains(sil_validation_error(&desc).message, "tangential_acceleration and weave");
    desc.ground.enabled = true;
    assert_contains(sil_validation_error(&desc).message, "ground and tangential_acceleration");
}

TEST_MAIN(TEST(a_push_follows_a_fine_integration), TEST(a_pushed_path_has_no_jumps),
          TEST(a_weave_is_a_sine_of_the_way), TEST(rotations_add_up),
          TEST(limited_ends_mix_in_a_straight_line), TEST(newest_behind_is_the_same_list_backwards),
          TEST(motions_that_cannot_combine_are_named))
