#include "support/particles.h"

#include <math.h>
#include <stdlib.h>

#define PI 3.14159265358979323846

enum { COUNT = 40000, ATTRIBUTES = 9, BINS = 16 };

// Attributes mapped to what should be independent and uniform on 0 to 1.
typedef struct draws {
    double of[ATTRIBUTES][COUNT];
} draws;

static sil_desc everything_random(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(COUNT);
    desc.lifetime = sil_range_float(2, 6);
    desc.speed = sil_range_float(3, 5);
    desc.direction = (sil_vec2){1, 1};
    desc.direction_spread_degrees = 70;
    desc.initial_rotation_degrees = sil_range_float(-20, 80);
    desc.angular_velocity_degrees = sil_range_float(100, 300);
    desc.spawn_offset = (sil_vec2){7, -2};
    desc.spawn_rect_size = (sil_vec2){4, 2};
    return desc;
}

static particles sample(const sil_desc *desc, uint64_t seed, double time) {
    sil_system *system = start_system(desc, seed, ORIGIN);
    sil_update(system, time, ORIGIN);
    const particles list = current_particles(system);
    sil_destroy_system(system);
    return list;
}

// The disc is what adding one changes, so this also shows that the shapes add up.
static void draw(sil_desc desc, uint64_t seed, draws *out, int first) {
    const particles born = sample(&desc, seed, 0);
    const particles later = sample(&desc, seed, 1);
    desc.spawn_position_radius = 3;
    const particles with_disc = sample(&desc, seed, 0);
    for (int i = 0; i < born.count; i++) {
        const particle p = born.at[i];
        const double dx = with_disc.at[i].x - p.x;
        const double dy = with_disc.at[i].y - p.y;
        const double values[ATTRIBUTES] = {
            (p.lifetime - 2) / 4,
            (hypotf(p.vx, p.vy) - 3) / 2,
            (atan2f(p.vy, p.vx) * 180 / PI - 10) / 70,
            (p.rotation + 20) / 100,
            (later.at[i].rotation - p.rotation - 100) / 200,
            (p.x - 5) / 4,
            (p.y + 3) / 2,
            (dx * dx + dy * dy) / 9,
            atan2(dy, dx) / (2 * PI) + 0.5,
        };
        for (int a = 0; a < ATTRIBUTES; a++) {
            assert_near(values[a], 0.5, 0.5);
            out->of[a][first + i] = values[a];
        }
    }
}

static int bin(double value, int bins) {
    return (int)fmin(value * bins, bins - 1);
}

// Chi-squared over 256 equally likely cells: mean 255 and deviation 22.6, allowed five of those.
static void assert_evenly_filled(const int *cells, int total) {
    const double expected = (double)total / (BINS * BINS);
    double chi_squared = 0;
    for (int i = 0; i < BINS * BINS; i++) {
        chi_squared += (cells[i] - expected) * (cells[i] - expected) / expected;
    }
    assert_near(chi_squared, 255, 5 * 22.6);
}

static void assert_independent(const double *a, const double *b, int count) {
    int cells[BINS * BINS] = {0};
    for (int i = 0; i < count; i++) {
        cells[bin(a[i], BINS) * BINS + bin(b[i], BINS)]++;
    }
    assert_evenly_filled(cells, count);
}

static void assert_without_pattern(const draws *values) {
    const int lags[] = {1, 2, 16, 256};
    for (int a = 0; a < ATTRIBUTES; a++) {
        int cells[BINS * BINS] = {0};
        for (int i = 0; i < COUNT; i++) {
            cells[bin(values->of[a][i], BINS * BINS)]++;
        }
        assert_evenly_filled(cells, COUNT);
        for (int b = 0; b < a; b++) {
            assert_independent(values->of[a], values->of[b], COUNT);
        }
        for (size_t i = 0; i < SIL_COUNT_OF(lags); i++) {
            assert_independent(values->of[a], values->of[a] + lags[i], COUNT - lags[i]);
        }
    }
}

static draws first_draws, second_draws;

static void attributes_are_uniform_and_independent_across_slots(NO_STATE) {
    draw(everything_random(), 1, &first_draws, 0);
    assert_without_pattern(&first_draws);
}

static void neighbouring_seeds_and_salts_show_no_pattern(NO_STATE) {
    sil_desc desc = everything_random();
    draw(desc, 1, &first_draws, 0);
    for (int variant = 0; variant < 2; variant++) {
        desc.seed_salt = variant;
        draw(desc, variant == 0 ? 2 : 1, &second_draws, 0);
        for (int a = 0; a < ATTRIBUTES; a++) {
            assert_independent(first_draws.of[a], second_draws.of[a], COUNT);
        }
    }
    desc.emission = sil_burst(1);
    for (int seed = 0; seed < COUNT; seed++) {
        draw(desc, seed, &second_draws, seed);
    }
    assert_without_pattern(&second_draws);
}

static void a_full_spread_is_every_direction(NO_STATE) {
    sil_desc desc = everything_random();
    desc.direction_spread_degrees = 360;
    const particles born = sample(&desc, 3, 0);
    int cells[BINS * BINS] = {0};
    for (int i = 0; i < born.count; i++) {
        cells[bin(atan2f(born.at[i].vy, born.at[i].vx) / (2 * PI) + 0.5, BINS * BINS)]++;
    }
    assert_evenly_filled(cells, COUNT);
}

static void changing_the_lifetime_reshuffles_nothing(NO_STATE) {
    sil_desc desc = everything_random();
    desc.emission = sil_continuous(50);
    const particles before = sample(&desc, 9, 100);
    desc.lifetime = sil_range_float(7, 9);
    const particles after = sample(&desc, 9, 100);
    assert_true(before.count > 100);
    for (int i = 0; i < before.count; i++) {
        particle expected = before.at[i];
        const particle *actual = find_birth(after, expected.birth);
        assert_near((actual->lifetime - 7) / 2, (expected.lifetime - 2) / 4, 1e-6);
        expected.lifetime = actual->lifetime;
        assert_memory_equal(actual, &expected, sizeof expected);
    }
}

// The hash as docs/particles.md gives it.
static uint64_t mix64(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return x ^ x >> 31;
}

static uint32_t remix(uint32_t x) {
    x *= 0x21f0aaadU;
    x = (x ^ x >> 15) * 0x735a2d97U;
    return x ^ x >> 15;
}

static void draws_follow_the_documented_hash(NO_STATE) {
    const uint64_t golden = 0x9e3779b97f4a7c15U;
    sil_desc desc = everything_random();
    desc.emission = sil_continuous(50);
    desc.speed = sil_range_float(0, 0);
    desc.seed_salt = 77;
    const uint64_t key = mix64(mix64(12345 + golden) ^ 77);
    const particles now = sample(&desc, 12345, 2e8);
    assert_true(now.count > 100 && now.at[0].birth >> 32 == 2);
    for (int i = 0; i < now.count; i++) {
        const uint64_t j = now.at[i].birth;
        const uint32_t counter = (uint32_t)(j + mix64(key + (j >> 32) * golden));
        const uint32_t identity = remix(counter ^ counter >> 16);
        const uint32_t rect = remix(identity ^ (uint32_t)mix64(key - 3 * golden));
        assert_near(now.at[i].lifetime, 2 + 4 * ((identity >> 16) + 0.5) / 65536, 1e-6);
        assert_near(now.at[i].x, 5 + 4 * ((rect >> 16) + 0.5) / 65536, 1e-6);
        assert_near(now.at[i].y, -3 + 2 * ((rect & 0xffff) + 0.5) / 65536, 1e-6);
    }
}

TEST_MAIN(TEST(attributes_are_uniform_and_independent_across_slots),
          TEST(neighbouring_seeds_and_salts_show_no_pattern),
          TEST(a_full_spread_is_every_direction), TEST(changing_the_lifetime_reshuffles_nothing),
          TEST(draws_follow_the_documented_hash))
