// A particle that has stopped keeps the facing with which it stopped.
#include "support/effects.h"

#include <math.h>

// It leaves (0, 2) upwards at 3 units a second, and would land after exactly one second.
static sil_desc arrow(void) {
    sil_desc desc = burst_of(1, 90);
    desc.spawn_offset = (sil_vec2){0, 2};
    desc.speed = exactly(3);
    desc.face_direction = true;
    return desc;
}

static sil_desc over_ground(float restitution, float grip) {
    sil_desc desc = arrow();
    desc.gravity = (sil_vec2){0, -10};
    desc.ground.enabled = true;
    desc.ground.y = 0;
    desc.ground.restitution = restitution;
    desc.ground.grip = grip;
    return desc;
}

static void assert_rests_facing(const sil_desc *desc, double time, double degrees) {
    FOR_EACH_SIMD(simd) {
        sil_system *system = start_system_on(simd, desc, 0, ORIGIN);
        sil_update(system, time, ORIGIN);
        const particle at = current_particles(system).at[0];
        assert_true(at.vx == 0 && at.vy == 0);
        assert_near(remainder(at.rotation - degrees, 360), 0, 1e-2);
        sil_destroy_system(system);
    }
}

static double degrees_of(double x, double y) {
    return atan2(y, x) * 45 / atan(1);
}

static void an_arrow_sticks_in_the_ground_as_it_struck(NO_STATE) {
    sil_desc desc = over_ground(0, 1);
    assert_near(particles_at(&desc, 0.99).at[0].rotation, -90, 1e-3);
    assert_rests_facing(&desc, 1.01, -90);
    desc.direction = (sil_vec2){-4, 3};
    desc.speed = exactly(5);
    desc.initial_rotation_degrees = exactly(10);
    assert_rests_facing(&desc, 1.01, degrees_of(-4, -7) + 10);
    assert_rests_facing(&desc, 80, degrees_of(-4, -7) + 10);
}

static void after_bouncing_on_the_spot_it_faces_down(NO_STATE) {
    const sil_desc desc = over_ground(0.5F, 1);
    assert_rests_facing(&desc, 8, -90);
}

static void after_a_slide_it_faces_along_the_ground(NO_STATE) {
    sil_desc desc = over_ground(0, 0);
    desc.direction = (sil_vec2){-1, 1};
    desc.friction = 1;
    assert_rests_facing(&desc, 60, 180);
}

static void a_speed_curve_that_turns_back_and_stops_leaves_it_turned(NO_STATE) {
    sil_desc desc = arrow();
    desc.speed_over_lifetime = (sil_float_curve){3, {{0, 1, 0}, {0.25F, -1, 0}, {0.5F, 0, 0}}};
    assert_rests_facing(&desc, 60, -90);
    desc.speed_over_lifetime.keys[1].value = 2;
    assert_rests_facing(&desc, 60, 90);
}

// It stops after 3 / 2 units, which is one wavelength, where the wave's slope is 2 pi a / 1.5.
static void a_weave_that_drag_stops_faces_along_the_wave(NO_STATE) {
    sil_desc desc = arrow();
    desc.friction = 2;
    desc.weave.amplitude = 0.25F;
    desc.weave.wavelength = 1.5F;
    assert_rests_facing(&desc, 60, degrees_of(-8 * atan(1) * 0.25 / 1.5, 1));
}

static void an_inherited_velocity_counts_towards_the_last_facing(NO_STATE) {
    sil_desc desc = arrow();
    desc.delay_seconds = 0.5;
    desc.friction = 2;
    desc.inherit.velocity = 1;
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_update(system, 1, (sil_vec2){4, 0});
    sil_update(system, 60, (sil_vec2){4, 0});
    const particle at = current_particles(system).at[0];
    assert_true(at.vx == 0 && at.vy == 0);
    assert_near(at.rotation, degrees_of(4, 3), 1e-2);
    sil_destroy_system(system);
}

TEST_MAIN(TEST(an_arrow_sticks_in_the_ground_as_it_struck),
          TEST(after_bouncing_on_the_spot_it_faces_down),
          TEST(after_a_slide_it_faces_along_the_ground),
          TEST(a_speed_curve_that_turns_back_and_stops_leaves_it_turned),
          TEST(a_weave_that_drag_stops_faces_along_the_wave),
          TEST(an_inherited_velocity_counts_towards_the_last_facing))
