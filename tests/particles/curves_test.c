#include "support/effects.h"

#include <math.h>

static double eased(sil_ease ease, double t) {
    const double shares[] = {t, 0, t * t, 1 - (1 - t) * (1 - t), 3 * t * t - 2 * t * t * t};
    return shares[ease];
}

static double value_at(const sil_float_curve *curve, double u) {
    int next = 0;
    while (next < curve->count && curve->keys[next].u <= u) {
        next++;
    }
    if (next == 0 || next == curve->count) {
        return curve->keys[next == 0 ? 0 : next - 1].value;
    }
    const sil_float_key from = curve->keys[next - 1];
    const sil_float_key to = curve->keys[next];
    const double t = (u - from.u) / ((double)to.u - from.u);
    return from.value + ((double)to.value - from.value) * eased(from.ease, t);
}

// Keys lie on multiples of 1/64, some on the same one.
static sil_float_curve random_curve(test_random *random, int count, double low, double high) {
    sil_float_curve curve = {.count = count};
    for (int i = 0, place = random_int(random, 0, 1) * 5; i < count; i++) {
        curve.keys[i].u = fminf((float)place / 64, 1);
        curve.keys[i].value = (float)random_between(random, low, high);
        curve.keys[i].ease = (sil_ease)random_int(random, 0, SIL_EASE_SMOOTH);
        place += random_int(random, 0, 8);
    }
    return curve;
}

// 256 particles at once, of every age in steps of 1/256 of the life.
static sil_desc all_ages(float lifetime) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(256 / lifetime);
    desc.lifetime = exactly(lifetime);
    desc.prewarm = true;
    return desc;
}

static void colour_and_size_follow_their_keys_eases_steps_and_jumps(NO_STATE) {
    FOR_EACH_SEED(seed, 64) {
        test_random random = {seed};
        const sil_float_curve curve = random_curve(&random, 16 - (int)(seed % 16), 0, 1);
        sil_desc desc = all_ages(4);
        desc.color_over_lifetime.count = desc.size_over_lifetime.count = curve.count;
        for (int i = 0; i < curve.count; i++) {
            const sil_float_key key = curve.keys[i];
            const float v = key.value;
            desc.color_over_lifetime.keys[i] =
                (sil_color_key){key.u, {v, 1 - v, v / 2, v / 4}, key.ease};
            desc.size_over_lifetime.keys[i] = (sil_vec2_key){key.u, {3 * v, 2 - v}, key.ease};
        }
        const particles list = particles_at(&desc, 1);
        assert_int_equal(list.count, 256);
        for (const particle *p = list.at; p < list.at + list.count; p++) {
            const double v = value_at(&curve, p->age / 4.0);
            assert_near(p->r, v, 1e-5);
            assert_near(p->g, 1 - v, 1e-5);
            assert_near(p->b, v / 2, 1e-5);
            assert_near(p->a, v / 4, 1e-5);
            assert_near(p->width, 3 * v, 1e-5);
            assert_near(p->height, 2 - v, 1e-5);
        }
    }
}

static void a_speed_curve_matches_numerical_integration(NO_STATE) {
    static const float frictions[] = {0, 1e-4F, 0.7F, 6, 80};
    enum { PARTS = 200 };
    FOR_EACH_SEED(seed, 40) {
        test_random random = {seed};
        sil_desc desc = all_ages(2);
        desc.speed_over_lifetime = random_curve(&random, 16 - (int)(seed % 16), -1, 2);
        desc.direction = (sil_vec2){1, 0};
        desc.speed = exactly(5);
        desc.gravity = (sil_vec2){0, -3};
        desc.friction = frictions[seed % SIL_COUNT_OF(frictions)];
        const double k = desc.friction;
        const particles list = particles_at(&desc, 1);
        double x = 0;
        for (int i = 0; i < 256; i++) {
            const particle p = list.at[255 - i];
            const double t = i / 128.0;
            assert_near(p.x, x, 3e-5);
            assert_near(p.vx, 5 * exp(-k * t) * value_at(&desc.speed_over_lifetime, t / 2), 3e-5);
            assert_near(p.vy, k > 0 ? 3 * expm1(-k * t) / k : -3 * t, 3e-5);
            for (int part = 0; part < PARTS; part++) {
                const double s = t + (part + 0.5) / (128 * PARTS);
                x += 5 * exp(-k * s) * value_at(&desc.speed_over_lifetime, s / 2) / (128 * PARTS);
            }
        }
    }
}

static int frame_at(const sil_desc *desc, double time) {
    return particles_at(desc, time).at[0].frame;
}

static void a_flipbook_plays_over_the_life_in_a_loop_or_once(NO_STATE) {
    sil_desc desc = burst_of(1, 2);
    desc.flipbook = (sil_flipbook){.columns = 4, .rows = 3, .frames = 10, .frame_rate = 12};
    for (int tick = 0; tick < 120; tick++) {
        desc.flipbook.playback = SIL_PLAYBACK_LIFETIME;
        assert_int_equal(frame_at(&desc, tick / 60.0), tick / 12);
        desc.flipbook.playback = SIL_PLAYBACK_LOOP;
        assert_int_equal(frame_at(&desc, tick / 60.0), tick / 5 % 10);
        desc.flipbook.playback = SIL_PLAYBACK_ONCE;
        assert_int_equal(frame_at(&desc, tick / 60.0), tick < 45 ? tick / 5 : 9);
    }
}

static void a_random_frame_is_uniform_and_holds_or_plays_on(NO_STATE) {
    sil_desc desc = burst_of(6000, 2);
    desc.flipbook = (sil_flipbook){3, 2, 0, SIL_PLAYBACK_RANDOM, 10, false};
    const particles early = particles_at(&desc, 0.1);
    const particles late = particles_at(&desc, 1.9);
    desc.flipbook.playback = SIL_PLAYBACK_LOOP;
    desc.flipbook.random_start = true;
    const particles born = particles_at(&desc, 0);
    const particles played = particles_at(&desc, 0.85);
    int counts[6] = {0};
    for (int i = 0; i < 6000; i++) {
        assert_in_range(early.at[i].frame, 0, 5);
        assert_int_equal(late.at[i].frame, early.at[i].frame);
        assert_int_equal(played.at[i].frame, (born.at[i].frame + 8) % 6);
        counts[early.at[i].frame]++;
        counts[born.at[i].frame]++;
    }
    for (int frame = 0; frame < 6; frame++) {
        assert_near(counts[frame], 2000, 230);
    }
}

static void stretch_faces_the_velocity_and_adds_the_way_covered(NO_STATE) {
    sil_desc desc = burst_of(1, 2);
    desc.direction = (sil_vec2){1, 0};
    desc.speed = exactly(3);
    desc.gravity = (sil_vec2){0, -4};
    desc.stretch_seconds = 0.1F;
    const particle along = particles_at(&desc, 1).at[0];
    assert_near(along.width, 0.7, 1e-5);
    assert_near(along.height, 0.2, 1e-5);
    assert_near(along.rotation, -53.1301, 1e-2);
    desc.initial_rotation_degrees = exactly(-90);
    const particle upright = particles_at(&desc, 1).at[0];
    assert_near(upright.width, 0.2, 1e-5);
    assert_near(upright.height, 0.7, 1e-5);
}

TEST_MAIN(TEST(colour_and_size_follow_their_keys_eases_steps_and_jumps),
          TEST(a_speed_curve_matches_numerical_integration),
          TEST(a_flipbook_plays_over_the_life_in_a_loop_or_once),
          TEST(a_random_frame_is_uniform_and_holds_or_plays_on),
          TEST(stretch_faces_the_velocity_and_adds_the_way_covered))
