#include "support/particles.h"

enum { LISTS = 12 };

static void run(sil_simd simd, uint64_t seed, particles lists[LISTS]) {
    test_random random = {seed};
    sil_desc desc = random_desc(&random);
    if (seed % 5 == 0) {
        desc.speed = sil_range_float(0, seed % 2 ? 1e-17F : 1e-6F);
        desc.friction = 50;
    }
    sil_system *system = start_system_on(simd, &desc, seed, ORIGIN);
    double now = seed % 4 == 0 ? 3e7 : 0;
    for (int i = 0; i < LISTS; i += 3) {
        now += random_between(&random, 0, 0.7);
        sil_update(system, now, random_vec2(&random, 10));
        lists[i] = current_particles(system);
        lists[i + 1] = previous_particles(system);
        lists[i + 2] = drawn_particles(system, (float)random_between(&random, 0, 1));
    }
    sil_destroy_system(system);
}

static void every_instruction_set_and_flush_mode_gives_the_same_bits(NO_STATE) {
    for (uint64_t seed = 0; seed < 150; seed++) {
        particles plain[LISTS];
        set_flush_to_zero(false);
        run(SIL_SIMD_SCALAR, seed, plain);
        set_flush_to_zero(flush_to_zero_is_asked_for());
        FOR_EACH_SIMD(simd) {
            particles wide[LISTS];
            run(simd, seed, wide);
            for (int i = 0; i < LISTS; i++) {
                assert_same_particles(wide[i], plain[i]);
            }
        }
    }
}

TEST_MAIN(TEST(every_instruction_set_and_flush_mode_gives_the_same_bits))
