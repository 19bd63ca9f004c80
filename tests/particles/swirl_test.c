// Orbit and noise, and the velocity that goes with any motion.
#include "support/voyage.h"

#include <math.h>

#define DEGREE 0.017453292519943295
#define YEAR 31557600.0

static void an_orbit_turns_the_position_or_rides_on_it(NO_STATE) {
    sil_desc desc = burst_of(1, 4);
    desc.spawn_offset = (sil_vec2){0.5F, 0};
    desc.speed = exactly(2);
    desc.orbit = (sil_orbit){exactly(100), exactly(3), exactly(1), exactly(30), 0.5F, false};
    for (int step = 0; step < 80; step++) {
        const double t = step / 20.0;
        desc.orbit.travels = step % 2;
        const double radius = 3 - t / 2;
        const double x = 0.5 + radius * cos(30 * DEGREE);
        const double y = radius * sin(30 * DEGREE) + (desc.orbit.travels ? 0 : 2 * t);
        const double a = 100 * t * DEGREE;
        const particle p = particles_at(&desc, t).at[0];
        assert_near(p.x, x * cos(a) - y * sin(a), 1e-4);
        assert_near(p.y, (x * sin(a) + y * cos(a)) / 2 + (desc.orbit.travels ? 2 * t : 0), 1e-4);
    }
}

static sil_desc wanderers(int count, float coherence) {
    sil_desc desc = burst_of(count, 20);
    desc.spawn_rect_size = (sil_vec2){0.02F, 0.02F};
    desc.noise = (sil_noise){2, 0.5F, 4, coherence, 0.5F};
    return desc;
}

static void noise_is_zero_at_birth_and_within_its_strength(NO_STATE) {
    sil_desc desc = wanderers(500, 0.5F);
    desc.spawn_rect_size = (sil_vec2){30, 30};
    sil_desc calm = desc;
    calm.noise.strength = 0;
    const particles homes = particles_at(&calm, 0);
    double farthest = 0;
    for (int step = 0; step < 40; step++) {
        const particles list = particles_at(&desc, step * 0.37);
        for (int i = 0; i < list.count; i++) {
            const double off = hypotf(list.at[i].x - homes.at[i].x, list.at[i].y - homes.at[i].y);
            assert_near(off, 0, step > 0 ? 2 : 0);
            farthest = fmax(farthest, off);
        }
    }
    assert_true(farthest > 1);
}

static double mean_gap(particles list) {
    double sum = 0;
    for (int i = 1; i < list.count; i++) {
        sum += hypotf(list.at[i].x - list.at[i - 1].x, list.at[i].y - list.at[i - 1].y);
    }
    return sum / (list.count - 1);
}

static void neighbours_stay_together_only_with_coherence(NO_STATE) {
    const sil_desc together = wanderers(200, 1);
    const sil_desc apart = wanderers(200, 0);
    for (int second = 1; second < 10; second++) {
        assert_true(mean_gap(particles_at(&together, second)) < 0.06);
        assert_true(mean_gap(particles_at(&apart, second)) > 0.7);
    }
}

// The swirl belongs to the place and the time, and not to the particle or its age.
static void at_full_coherence_all_ages_move_as_one_even_after_a_year(NO_STATE) {
    sil_desc desc = wanderers(1, 1);
    desc.spawn_rect_size = ORIGIN;
    desc.emission = sil_continuous(33.3);
    desc.lifetime = exactly(3);
    for (int step = 0; step < 16; step++) {
        desc.particles_per_wave = step % 2 ? 3 : 1;
        particles grown = particles_at(&desc, (step < 8 ? 0 : YEAR) + 3 + step * 0.31);
        grown.count = 70;
        assert_near(mean_gap(grown), 0, 1e-4);
    }
}

// The largest acceleration, from positions alone.
static double roughness(const sil_desc *desc, double start) {
    const double h = 1.0 / 60;
    double largest = 0;
    for (int step = 0; step < 30; step++) {
        const double t = start + step * 0.13;
        const particles before = particles_at(desc, t - h);
        const particles now = particles_at(desc, t);
        const particles after = particles_at(desc, t + h);
        for (const particle *p = now.at; p < now.at + now.count; p++) {
            const particle *const a = find_birth(before, p->birth);
            const particle *const b = find_birth(after, p->birth);
            if (a != NULL && b != NULL && a->age > 0.5) {
                largest = fmax(largest, hypot(a->x - 2.0 * p->x + b->x, a->y - 2.0 * p->y + b->y));
            }
        }
    }
    return largest / (h * h);
}

static void noise_is_as_smooth_after_a_year_and_in_a_loop(NO_STATE) {
    sil_desc desc = wanderers(1, 0.5F);
    desc.emission = sil_continuous(20);
    desc.lifetime = exactly(3);
    // That of one sine of the full strength, at the stated frequency.
    const double sine = 2 * pow(180 * DEGREE, 2);
    assert_near(roughness(&desc, 3), sine, sine * 0.6);
    assert_near(roughness(&desc, YEAR), sine, sine * 0.6);
    desc.loop_seconds = 10;
    assert_near(roughness(&desc, 9), sine, sine * 0.6);
}

#define H 0x1p-10

// Simpson's rule. Where the velocity jumps, as at a bounce, its second difference allows for that.
static void assert_integrates(const double x[3], const double v[3]) {
    const double slack = 0.08 + 2e-3 * fabs(v[1]) + 1e-3 * fabs(x[1]) + fabs(v[0] - v[2]) / 4 +
                         fabs(v[0] - 2 * v[1] + v[2]);
    assert_near((x[2] - x[0]) / (2 * H), (v[0] + 4 * v[1] + v[2]) / 6, slack);
}

static void the_velocity_is_the_derivative_of_the_position(NO_STATE) {
    int checked = 0;
    FOR_EACH_SEED(seed, 300) {
        voyage *trip = random_voyage(seed);
        trip->interval = 0.1;
        sil_system *system = start_voyage(trip);
        sail(system, trip, 0, 15);
        particles lists[3];
        for (int i = 0; i < 3; i++) {
            sil_update(system, voyage_time(trip, 15) + (i + 1) * H, trip->states[15].position);
            lists[i] = current_particles(system);
        }
        for (const particle *p = lists[1].at; p < lists[1].at + lists[1].count; p++) {
            const particle *const a = find_birth(of_emitter(lists[0], p->emitter), p->birth);
            const particle *const b = find_birth(of_emitter(lists[2], p->emitter), p->birth);
            if (a != NULL && b != NULL) {
                assert_integrates((double[]){a->x, p->x, b->x}, (double[]){a->vx, p->vx, b->vx});
                assert_integrates((double[]){a->y, p->y, b->y}, (double[]){a->vy, p->vy, b->vy});
                checked++;
            }
        }
        sil_destroy_system(system);
    }
    assert_true(checked > 10000);
}

TEST_MAIN(TEST(an_orbit_turns_the_position_or_rides_on_it),
          TEST(noise_is_zero_at_birth_and_within_its_strength),
          TEST(neighbours_stay_together_only_with_coherence),
          TEST(at_full_coherence_all_ages_move_as_one_even_after_a_year),
          TEST(noise_is_as_smooth_after_a_year_and_in_a_loop),
          TEST(the_velocity_is_the_derivative_of_the_position))
