#include "support/voyage.h"

#include <math.h>

typedef struct ball {
    double x, y, vx, vy;
    int bounces;
} ball;

// One Runge-Kutta step of v' = pull - friction * v.
static void integrate(double *x, double *v, double pull, double friction, double h) {
    const double v2 = *v + h / 2 * (pull - friction * *v);
    const double v3 = *v + h / 2 * (pull - friction * v2);
    const double v4 = *v + h * (pull - friction * v3);
    const double mean = (*v + 2 * v2 + 2 * v3 + v4) / 6;
    *x += h * mean;
    *v += h * (pull - friction * mean);
}

static ball flown(const sil_desc *desc, ball b, double h) {
    integrate(&b.x, &b.vx, desc->gravity.x, desc->friction, h);
    integrate(&b.y, &b.vy, desc->gravity.y, desc->friction, h);
    return b;
}

// Bisection finds a landing within the step.
static ball stepped(const sil_desc *desc, ball b, double h) {
    if (flown(desc, b, h).y >= desc->ground.y) {
        return flown(desc, b, h);
    }
    double above = 0;
    for (int halving = 1; halving < 45; halving++) {
        const double next = above + ldexp(h, -halving);
        above = flown(desc, b, next).y >= desc->ground.y ? next : above;
    }
    b = flown(desc, b, above);
    b.vy *= -desc->ground.restitution;
    b.vx *= 1 - desc->ground.grip;
    b.bounces++;
    return flown(desc, b, h - above);
}

static sil_desc thrown(sil_vec2 velocity, float restitution, float friction) {
    sil_desc desc = burst_of(1, 100);
    desc.direction = velocity;
    desc.speed = exactly(hypotf(velocity.x, velocity.y));
    desc.gravity = (sil_vec2){0, -10};
    desc.friction = friction;
    desc.ground = (sil_ground){.enabled = true, .y = -3, .restitution = restitution};
    return desc;
}

static particle only_particle(sil_system *system, double time) {
    sil_block block;
    assert_true(sil_update(system, time, ORIGIN));
    assert_int_equal(sil_sample(system, 0, &block), 1);
    const sil_samples *const s = &block.samples;
    return (particle){
        .x = s->x[0], .y = s->y[0], .vx = s->vx[0], .vy = s->vy[0], .rotation = s->rotation[0]};
}

// Until the bounces are too many, or too short for the step. Returns how many there were.
static int compare_with_integration(const sil_desc *desc, double seconds) {
    sil_system *system = start_system(desc, 0, ORIGIN);
    ball b = {0, 0, desc->direction.x, desc->direction.y, 0};
    for (int step = 1; step <= seconds * 2000 && b.bounces <= 16; step++) {
        const int bounces = b.bounces;
        b = stepped(desc, b, 1.0 / 2000);
        if (b.bounces > bounces && fabs(b.vy) < 0.02) {
            break;
        }
        if (step % 40 == 0 && b.bounces <= 16) {
            const particle p = only_particle(system, step / 2000.0);
            assert_near(p.x, b.x, 1e-3);
            assert_near(p.y, b.y, 1e-3);
        }
    }
    sil_destroy_system(system);
    return b.bounces;
}

static void bounces_match_a_fine_integration(NO_STATE) {
    static const float frictions[] = {0, 1e-5F, 0.01F, 0.4F, 2, 9};
    FOR_EACH_SEED(seed, 60) {
        test_random random = {seed};
        const sil_vec2 velocity = random_vec2(&random, 8);
        const float restitution = (float)fmin(random_between(&random, 0.6, 1.1), 1);
        sil_desc desc = thrown(velocity, restitution, frictions[seed % SIL_COUNT_OF(frictions)]);
        desc.gravity.x = seed % 5 == 0 ? 0.5F : 0;
        desc.ground.grip = seed % 7 < 3 ? 0.3F : 0;
        assert_true(compare_with_integration(&desc, 16) >= 5);
    }
}

static void without_a_pull_downwards_it_bounces_at_most_once(NO_STATE) {
    static const float frictions[] = {0, 0.01F, 1, 5};
    int bounced = 0;
    FOR_EACH_SEED(seed, 96) {
        test_random random = {seed};
        sil_desc desc = thrown(random_vec2(&random, 20), 0.7F, frictions[seed % 4]);
        desc.gravity.y = seed % 3 ? (float)random_between(&random, 0, 10) : 0;
        const int bounces = compare_with_integration(&desc, 4);
        assert_in_range(bounces, 0, 1);
        bounced += bounces;
    }
    assert_in_range(bounced, 10, UINT32_MAX);
}

// Energy is never gained, so neither the height nor the speed can pass those of the first fall.
static void follow_for_a_minute(float restitution, float friction) {
    const sil_desc desc = thrown((sil_vec2){1, 0}, restitution, friction);
    sil_system *system = start_system(&desc, 0, ORIGIN);
    particle last = only_particle(system, 0);
    double late_top = -3;
    for (int step = 1; step <= 12000; step++) {
        const particle p = only_particle(system, step / 200.0);
        assert_true(p.y >= -3 && p.y <= 1e-3 && fabsf(p.vy) <= 7.76F);
        assert_near(p.y, last.y, (fmaxf(fabsf(p.vy), fabsf(last.vy)) + 0.05) / 200);
        assert_near(p.x, last.x + p.vx / 200, 1e-4);
        late_top = step > 11000 ? fmax(late_top, p.y) : late_top;
        last = p;
    }
    if (friction == 0 && restitution > 0.9F) {
        // Bounce n comes at sqrt(0.6) (1 + 2 (e + ... + e^(n-1))), and rises to 3 e^(2n).
        const double share = 1 - (55 - sqrt(0.6)) * (1 - restitution) / (2 * sqrt(0.6));
        assert_near(late_top + 3, 3 * share * share, restitution < 1 ? 0.25 : 1e-3);
    } else if (restitution < 0.9F) {
        assert_near(late_top, -3, 1e-6);
        assert_near(last.vy, 0, 1e-4);
    }
    sil_destroy_system(system);
}

static void any_restitution_is_continuous_past_16_bounces_and_never_sinks(NO_STATE) {
    static const float restitutions[] = {0, 0.05F, 0.5F, 0.85F, 0.99F, 1};
    for (size_t i = 0; i < SIL_COUNT_OF(restitutions); i++) {
        follow_for_a_minute(restitutions[i], 0);
        follow_for_a_minute(restitutions[i], 0.3F);
    }
}

static void a_bounce_takes_the_grip_from_the_spin(NO_STATE) {
    sil_desc desc = thrown((sil_vec2){2, 0}, 1, 0);
    desc.ground.y = -5;
    desc.ground.grip = 0.25F;
    desc.angular_velocity_degrees = exactly(40);
    // It lands at 1 s and at 3 s.
    const particle p = particles_at(&desc, 4).at[0];
    assert_near(p.rotation, 40 + 2 * 30 + 22.5, 1e-3);
    assert_near(p.vx, 1.125, 1e-5);
}

static void note_death(const sil_deaths *deaths, void *user) {
    *(sil_vec2 *)user = deaths->positions[0];
}

static void a_ground_that_kills_ends_the_life_at_the_landing(NO_STATE) {
    sil_desc desc = thrown((sil_vec2){2, 0}, 0.5F, 0);
    desc.ground.y = -5;
    desc.ground.kills = true;
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_vec2 place = ORIGIN;
    sil_update_with_deaths(system, 0.9999, ORIGIN, note_death, &place);
    assert_true(current_particles(system).at[0].lifetime == 100 && place.y == 0);
    sil_update_with_deaths(system, 1.0001, ORIGIN, note_death, &place);
    assert_int_equal(sil_get_living_count(system), 0);
    assert_near(place.x, 2, 1e-5);
    assert_near(place.y, -5, 1e-5);
    sil_destroy_system(system);
}

static double resting_height(sil_space space, bool relative) {
    sil_desc desc = thrown((sil_vec2){1, 0}, 0, 0);
    desc.simulation_space = space;
    desc.ground.relative = relative;
    sil_system *system = start_system(&desc, 0, (sil_vec2){0, 10});
    sil_update(system, 9, (sil_vec2){0, 110});
    const double y = current_particles(system).at[0].y;
    sil_destroy_system(system);
    return y;
}

static void the_line_is_in_the_world_or_counts_from_the_emitter(NO_STATE) {
    assert_near(resting_height(SIL_SPACE_WORLD, false), -3, 1e-5);
    assert_near(resting_height(SIL_SPACE_WORLD, true), 7, 1e-5);
    assert_near(resting_height(SIL_SPACE_LOCAL, false), 97, 1e-5);
    assert_near(resting_height(SIL_SPACE_LOCAL, true), 107, 1e-5);
}

static void no_feature_takes_a_centre_below_the_line(NO_STATE) {
    int on_the_line = 0;
    FOR_EACH_SEED(seed, 150) {
        voyage *trip = random_voyage(seed);
        for (sil_desc *desc = trip->effect.emitters;
             desc < trip->effect.emitters + trip->effect.count; desc++) {
            desc->simulation_space = SIL_SPACE_WORLD;
            desc->speed_over_lifetime.count = 0;
            desc->radial_acceleration = desc->tangential_acceleration = exactly(0);
            desc->weave.amplitude = 0;
            desc->ground.enabled = true;
            desc->ground.relative = false;
            desc->ground.y = -1.1F;
        }
        sil_system *system = start_voyage(trip);
        sail(system, trip, 0, 25);
        const particles list = drawn_particles(system, 0.6F);
        for (int i = 0; i < list.count; i++) {
            assert_true(list.at[i].y >= -1.1F);
            on_the_line += list.at[i].y < -1.0999F;
        }
        sil_destroy_system(system);
    }
    assert_true(on_the_line > 300);
}

TEST_MAIN(TEST(bounces_match_a_fine_integration),
          TEST(without_a_pull_downwards_it_bounces_at_most_once),
          TEST(any_restitution_is_continuous_past_16_bounces_and_never_sinks),
          TEST(a_bounce_takes_the_grip_from_the_spin),
          TEST(a_ground_that_kills_ends_the_life_at_the_landing),
          TEST(the_line_is_in_the_world_or_counts_from_the_emitter),
          TEST(no_feature_takes_a_centre_below_the_line))
