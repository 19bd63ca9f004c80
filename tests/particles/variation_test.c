#include "support/effects.h"

#include <math.h>

enum { COUNT = 20000, BINS = 8, MOST_DRAWS = 12 };

// Each column holds one draw of every particle, scaled to be from 0 to 1.
static double draws[MOST_DRAWS][COUNT];

// Uniform and independent pairs fill a grid evenly. With 63 degrees of freedom, a chi-square above
// 130 happens about once in a million times.
static void assert_uniform_and_independent(int columns) {
    for (int a = 0; a < columns; a++) {
        for (int b = 0; b < a; b++) {
            int cells[BINS * BINS] = {0};
            for (int i = 0; i < COUNT; i++) {
                assert_near(draws[a][i], 0.5, 0.5001);
                assert_near(draws[b][i], 0.5, 0.5001);
                cells[(int)(draws[a][i] * BINS * 0.9998) * BINS +
                      (int)(draws[b][i] * BINS * 0.9998)]++;
            }
            const double expected = (double)COUNT / (BINS * BINS);
            double chi_square = 0;
            for (int cell = 0; cell < BINS * BINS; cell++) {
                chi_square += pow(cells[cell] - expected, 2) / expected;
            }
            assert_near(chi_square, 63, 67);
        }
    }
}

static sil_desc grey_squares(void) {
    sil_desc desc = burst_of(COUNT, 1);
    const sil_color grey = {0.5F, 0.5F, 0.5F, 0.5F};
    desc.color_over_lifetime = sil_over_lifetime_v4(grey, grey);
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){1, 2}, (sil_vec2){1, 2});
    desc.speed = sil_range_float(0, 1);
    return desc;
}

static void size_and_colour_vary_apart_at_birth_and_at_death(NO_STATE) {
    sil_desc desc = grey_squares();
    desc.variation.size_at_birth = sil_range_float(1, 3);
    desc.variation.size_at_death = sil_range_float(0, 4);
    desc.variation.color_at_birth = (sil_color){0.5F, 0.25F, 0.1F, 0.2F};
    desc.variation.color_at_death = (sil_color){0.25F, 0.5F, 0.5F, 0};
    const particles born = particles_at(&desc, 0);
    const particles halfway = particles_at(&desc, 0.5);
    const particles dying = particles_at(&desc, 1 - 1e-6);
    for (int i = 0; i < COUNT; i++) {
        const particle b = born.at[i];
        const particle d = dying.at[i];
        const double row[] = {(b.width - 1) / 2,
                              d.width / 4,
                              b.r,
                              (b.g - 0.25) * 2,
                              (b.b - 0.4) * 5,
                              (b.a - 0.3) * 2.5,
                              (d.r - 0.25) * 2,
                              d.g,
                              d.b,
                              b.vy};
        for (size_t column = 0; column < SIL_COUNT_OF(row); column++) {
            draws[column][i] = row[column];
        }
        assert_near(b.height, 2 * b.width, 1e-6);
        assert_near(d.a, 0.5, 1e-5);
        assert_near(halfway.at[i].width, (b.width + d.width) / 2, 1e-5);
        assert_near(halfway.at[i].g, (b.g + d.g) / 2, 1e-5);
    }
    assert_uniform_and_independent(10);
}

static void the_palette_and_the_size_factor_hold_for_life(NO_STATE) {
    sil_desc desc = grey_squares();
    desc.variation.size = sil_range_float(2, 3);
    desc.palette.count = SIL_MAX_PALETTE;
    for (int i = 0; i < SIL_MAX_PALETTE; i++) {
        desc.palette.colors[i] = (sil_color){((float)i + 0.5F) / 16, 1, 0, (float)i / 16};
    }
    const particles early = particles_at(&desc, 0.1);
    const particles late = particles_at(&desc, 0.9);
    for (int i = 0; i < COUNT; i++) {
        const particle p = early.at[i];
        assert_true(p.r == late.at[i].r && p.width == late.at[i].width);
        assert_near(remainder(p.r * 32 - 0.5, 1), 0, 1e-5);
        assert_near(p.a, p.r - 1.0 / 64, 1e-6);
        assert_true(p.g == 0.5F && p.b == 0);
        draws[0][i] = p.r * 2;
        draws[1][i] = p.width - 2;
        draws[2][i] = p.vy;
    }
    assert_uniform_and_independent(3);
}

static void children_are_independent_of_their_parents_and_siblings(NO_STATE) {
    static sil_effect effect;
    add_burst(&effect, "parent", COUNT, 2)->speed = sil_range_float(0, 1);
    sil_desc *const child = add_burst(&effect, "child", 2, 2);
    sil_set_follow(child, "parent", NULL);
    child->speed = sil_range_float(0, 1);
    child->lifetime = sil_range_float(1, 2);
    const particles all = effect_at(&effect, 0.5);
    const particle *young = of_emitter(all, 1).at;
    for (int i = 0; i < COUNT; i++, young += 2) {
        draws[0][i] = all.at[i].vy;
        draws[1][i] = young[0].vy;
        draws[2][i] = young[1].vy;
        draws[3][i] = young[0].lifetime - 1;
        draws[4][i] = young[1].lifetime - 1;
    }
    assert_uniform_and_independent(5);
}

static void turning_on_variation_changes_nothing_else(NO_STATE) {
    FOR_EACH_SEED(seed, 100) {
        test_random random = {seed};
        sil_desc desc = random_desc(&random);
        const particles plain = particles_at(&desc, 0.4);
        desc.variation.size = sil_range_float(1, 2);
        desc.variation.color_at_birth.r = 0.5F;
        desc.palette = (sil_palette){2, {{1, 0, 1, 1}, {0, 1, 1, 1}}};
        const particles varied = particles_at(&desc, 0.4);
        assert_int_equal(varied.count, plain.count);
        for (int i = 0; i < plain.count; i++) {
            const particle a = plain.at[i];
            const particle b = varied.at[i];
            assert_true(a.birth == b.birth && a.lifetime == b.lifetime && a.age == b.age);
            assert_near(hypotf(a.x - b.x, a.y - b.y) + hypotf(a.vx - b.vx, a.vy - b.vy), 0, 2e-5);
            assert_near(a.rotation, b.rotation, 1e-3);
            assert_near(a.b, b.b, 1e-6);
            assert_near(a.a, b.a, 1e-6);
        }
    }
}

TEST_MAIN(TEST(size_and_colour_vary_apart_at_birth_and_at_death),
          TEST(the_palette_and_the_size_factor_hold_for_life),
          TEST(children_are_independent_of_their_parents_and_siblings),
          TEST(turning_on_variation_changes_nothing_else))
