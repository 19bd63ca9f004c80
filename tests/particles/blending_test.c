#include "support/particles.h"

#include <math.h>

#define STEP (1.0 / 60)

static void assert_blend(const particle *actual, const particle *from, const particle *to,
                         double share) {
#define ASSERT_MEMBER(member, tolerance)                                                           \
    assert_near(actual->member, from->member + (to->member - from->member) * share, tolerance)
    ASSERT_MEMBER(age, 1e-6);
    ASSERT_MEMBER(x, 1e-4);
    ASSERT_MEMBER(y, 1e-4);
    ASSERT_MEMBER(vx, 1e-4);
    ASSERT_MEMBER(vy, 1e-4);
    ASSERT_MEMBER(width, 1e-4);
    ASSERT_MEMBER(height, 1e-4);
    ASSERT_MEMBER(r, 1e-5);
    ASSERT_MEMBER(g, 1e-5);
    ASSERT_MEMBER(b, 1e-5);
    ASSERT_MEMBER(a, 1e-5);
    const double rotation = from->rotation + (to->rotation - from->rotation) * share;
    assert_near(remainder(actual->rotation - rotation, 360), 0, 1e-2);
}

static void what_is_drawn_is_the_pair_blended(NO_STATE) {
    test_random random = {3};
    int newborns = 0;
    for (int round = 0; round < 300; round++) {
        const sil_desc desc = random_desc(&random);
        const double time = rint(random_between(&random, 0, 120)) * STEP;
        sil_system *system = start_system(&desc, round, ORIGIN);
        sil_update(system, time, random_vec2(&random, 5));
        const particles before = current_particles(system);
        sil_update(system, time + STEP, random_vec2(&random, 5));
        const particles from = previous_particles(system);
        const particles to = current_particles(system);
        const float alpha = (float)random_between(&random, 0, 1);
        const particles drawn = drawn_particles(system, alpha);

        int born_by_then = 0;
        for (int i = 0; i < to.count; i++) {
            const particle *was = find_birth(before, to.at[i].birth);
            if (was != NULL) {
                assert_blend(&from.at[i], was, was, 0);
            } else {
                assert_true(from.at[i].age == 0);
                newborns++;
            }
            const double drawn_age = to.at[i].age - (1 - alpha) * STEP;
            if (drawn_age >= 0) {
                const double span = was != NULL ? STEP : to.at[i].age;
                const particle *const blended = find_birth(drawn, to.at[i].birth);
                assert_non_null(blended);
                born_by_then++;
                assert_blend(blended, &from.at[i], &to.at[i], 1 - (1 - alpha) * STEP / span);
            }
        }
        int dying = 0;
        for (int i = 0; i < drawn.count; i++) {
            const particle *const one = &drawn.at[i];
            if (find_birth(to, one->birth) == NULL) {
                assert_true(one->age < one->lifetime);
                assert_true(one->age + (1 - alpha) * STEP > one->lifetime - 1e-6);
                dying++;
            }
        }
        assert_int_equal(drawn.count, born_by_then + dying);
        assert_same_particles(drawn_particles(system, 1), to);
        sil_destroy_system(system);
    }
    assert_true(newborns > 100);
}

static void nothing_shakes_on_a_moving_emitter(NO_STATE) {
    for (sil_space space = SIL_SPACE_LOCAL; space <= SIL_SPACE_WORLD; space++) {
        sil_desc desc = sil_default_desc();
        desc.simulation_space = space;
        desc.emission = sil_continuous(200);
        desc.lifetime = sil_range_float(2, 2);
        desc.spawn_offset = (sil_vec2){2, 0};
        sil_system *system = start_system(&desc, 0, ORIGIN);
        for (int frame = 1, tick = 0; frame < 144; frame++) {
            const double ticks = frame * 60.0 / 144;
            while (tick < ticks) {
                tick++;
                sil_update(system, tick * STEP, (sil_vec2){(float)tick, 0});
            }
            const float alpha = (float)(ticks - (tick - 1));
            assert_near(sil_get_position(system, alpha).x, ticks, 1e-5);
            const particles drawn = drawn_particles(system, alpha);
            assert_near(drawn.count, floor(frame * 200.0 / 144) + 1, frame % 18 == 0);
            for (int i = 0; i < drawn.count; i++) {
                assert_near(drawn.at[i].x, 2 + (space == SIL_SPACE_LOCAL ? ticks : i * 0.3), 1e-5);
            }
            assert_same_particles(drawn, drawn_particles(system, alpha));
        }
        sil_destroy_system(system);
    }
}

static void a_reused_slot_never_streaks(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(1);
    desc.speed = sil_range_float(10, 10);
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){1, 1}, (sil_vec2){5, 5});
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_update(system, 0.99, ORIGIN);
    sil_update(system, 1.01, ORIGIN);
    const particles dying = drawn_particles(system, 0.25F);
    assert_int_equal(dying.count, 1);
    assert_near(dying.at[0].y, 9.95, 1e-5);
    assert_near(dying.at[0].width, 4.98, 1e-5);
    const particles drawn = drawn_particles(system, 0.75F);
    assert_int_equal(drawn.count, 1);
    assert_near(drawn.at[0].y, 0.05, 1e-6);
    assert_near(drawn.at[0].width, 1.02, 1e-6);
    sil_destroy_system(system);
}

static double midpoint_rotation(const sil_desc *desc) {
    sil_system *system = start_system(desc, 0, ORIGIN);
    sil_update(system, STEP, ORIGIN);
    const double midpoint = drawn_particles(system, 0.5F).at[0].rotation;
    const double sum =
        previous_particles(system).at[0].rotation + current_particles(system).at[0].rotation;
    assert_near(remainder(sum / 2 - midpoint, 360), 0, 1e-3);
    sil_destroy_system(system);
    return midpoint;
}

static void spin_keeps_its_sense_and_facing_turns_the_short_way(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(1);
    desc.angular_velocity_degrees = sil_range_float(270 * 60, 270 * 60);
    assert_near(midpoint_rotation(&desc), 135, 1e-3);

    const float one_degree = 0.017452406F;
    desc.face_direction = true;
    desc.speed = sil_range_float(1, 1);
    desc.direction = (sil_vec2){-0.9998477F, one_degree};
    desc.gravity = (sil_vec2){0, -2 * one_degree * 60};
    assert_near(particles_at(&desc, 0).at[0].rotation, 179, 1e-3);
    assert_near(particles_at(&desc, STEP).at[0].rotation, -179, 1e-3);
    assert_near(fabs(midpoint_rotation(&desc)), 180, 1e-3);
}

static void the_first_frame_is_the_same_at_any_fraction(NO_STATE) {
    test_random random = {4};
    for (int round = 0; round < 30; round++) {
        const sil_desc desc = random_desc(&random);
        sil_system *system = start_system(&desc, round, ORIGIN);
        sil_update(system, 3, random_vec2(&random, 9));
        sil_restart(system, 3, random_vec2(&random, 9));
        assert_same_particles(drawn_particles(system, 0), current_particles(system));
        assert_same_particles(previous_particles(system), current_particles(system));
        sil_destroy_system(system);
    }
}

// The births at 0 and 0.25 s were there at the last update, and that at 0.5 s comes halfway.
static void a_previous_sample_has_the_emitter_as_it_was_along_either_axis(NO_STATE) {
    static const sil_vec2 moves[] = {{8, 0}, {0, 8}};
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(4);
    for (size_t i = 0; i < SIL_COUNT_OF(moves); i++) {
        sil_system *system = start_system(&desc, 0, ORIGIN);
        sil_update(system, 0.375, ORIGIN);
        sil_update(system, 0.625, moves[i]);
        const particles before = previous_particles(system);
        assert_int_equal(before.count, 3);
        for (int birth = 0; birth < 3; birth++) {
            assert_near(before.at[birth].x, birth == 2 ? moves[i].x / 2 : 0, 1e-6);
            assert_near(before.at[birth].y, birth == 2 ? moves[i].y / 2 : 0, 1e-6);
        }
        sil_destroy_system(system);
    }
}

TEST_MAIN(TEST(what_is_drawn_is_the_pair_blended), TEST(nothing_shakes_on_a_moving_emitter),
          TEST(a_reused_slot_never_streaks),
          TEST(spin_keeps_its_sense_and_facing_turns_the_short_way),
          TEST(the_first_frame_is_the_same_at_any_fraction),
          TEST(a_previous_sample_has_the_emitter_as_it_was_along_either_axis))
