#include "particles/schedule/schedule.h"
#include "support/particles.h"

#include <math.h>

static sil_desc stream(double rate, float lifetime) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(rate);
    desc.lifetime = sil_range_float(lifetime, lifetime);
    return desc;
}

static uint32_t slots(double rate, float lifetime) {
    const sil_desc desc = stream(rate, lifetime);
    return sil_get_particle_count(&desc);
}

static void rounding_noise_adds_no_slot(NO_STATE) {
    assert_int_equal(slots(100, 1.1F), 110);
    assert_int_equal(slots(10, 0.3F), 3);
    assert_int_equal(slots(10, 0.31F), 4);
    assert_int_equal(slots(0.2, 1), 1);
    assert_int_equal(slots(1 + 0x1p-23, 1), 1);
    assert_int_equal(slots(1 + 0x1p-21, 1), 2);
    sil_desc burst = sil_default_desc();
    burst.emission = sil_burst(32);
    assert_int_equal(sil_get_particle_count(&burst), 32);
}

// Birth j is at j / rate and frame n at n / 60, so whole numbers decide who is alive.
static void births_on_a_frame_never_flicker(NO_STATE) {
    const int rates[] = {1, 3, 7, 60, 77, 1000};
    const int64_t first_frames[] = {0, 60LL * 86400 * 30, 60LL * 86400 * 200};
    for (size_t test = 0; test < SIL_COUNT_OF(rates) * SIL_COUNT_OF(first_frames); test++) {
        const int64_t rate = rates[test % SIL_COUNT_OF(rates)];
        const int64_t first = first_frames[test / SIL_COUNT_OF(rates)];
        const sil_desc desc = stream((double)rate, 0.1F);
        sil_system *system = start_system(&desc, 0, ORIGIN);
        sil_restart(system, 1234.567, ORIGIN);
        for (int64_t frame = first; frame < first + 130; frame++) {
            sil_update(system, 1234.567 + (double)frame / 60, ORIGIN);
            const particles now = current_particles(system);
            const int64_t oldest = frame < 6 ? 0 : (frame - 6) * rate / 60 + 1;
            assert_int_equal(now.count, frame * rate / 60 + 1 - oldest);
            for (int i = 0; i < now.count; i++) {
                assert_int_equal(now.at[i].birth, oldest + i);
                const int64_t age_in_parts = frame * rate - (oldest + i) * 60;
                assert_near(now.at[i].age, (double)age_in_parts / (double)(60 * rate), 3e-8);
            }
        }
        sil_destroy_system(system);
    }
}

static void a_slow_stream_keeps_its_gaps(NO_STATE) {
    const sil_desc desc = stream(0.2, 1);
    for (int frame = 0; frame < 600; frame++) {
        assert_int_equal(particles_at(&desc, frame / 60.0).count, frame % 300 < 60);
    }
    const sil_desc slower = stream(1e-300, 1);
    assert_int_equal(particles_at(&slower, 0.5).count, 1);
    assert_int_equal(particles_at(&slower, 1e10).count, 0);
}

static void a_burst_is_born_at_once_and_dies_by_lifetime(NO_STATE) {
    sil_desc desc = stream(1, 1);
    desc.emission = sil_burst(300);
    desc.lifetime = sil_range_float(1, 2);
    const particles born = particles_at(&desc, 0);
    assert_int_equal(born.count, 300);
    const particles later = particles_at(&desc, 1.5);
    for (int i = 0; i < born.count; i++) {
        assert_int_equal(born.at[i].birth, i);
        assert_true(born.at[i].age == 0);
        assert_int_equal(find_birth(later, i) != NULL, born.at[i].lifetime > 1.5F);
    }
    assert_int_equal(particles_at(&desc, 2).count, 0);
}

static void the_oldest_is_always_drawn_first(NO_STATE) {
    sil_desc desc = stream(3, 1);
    for (int frame = 0; frame < 600; frame++) {
        if (frame == 300) {
            desc = stream(400, 1);
            desc.lifetime.min = 0.1F;
        }
        const particles now = particles_at(&desc, frame / 60.0);
        for (int i = 1; i < now.count; i++) {
            assert_true(now.at[i - 1].birth < now.at[i].birth && now.at[i - 1].age > now.at[i].age);
        }
    }
}

static void prewarm_equals_real_running(NO_STATE) {
    const sil_vec2 emitter = {50, 30};
    for (sil_space space = SIL_SPACE_LOCAL; space <= SIL_SPACE_WORLD; space++) {
        sil_desc desc = stream(20, 2);
        desc.simulation_space = space;
        desc.speed = sil_range_float(1, 3);
        desc.direction_spread_degrees = 90;
        sil_system *run = start_system(&desc, 5, emitter);
        for (int frame = 1; frame <= 120; frame++) {
            sil_update(run, frame / 60.0, emitter);
        }
        desc.prewarm = true;
        sil_system *warm = start_system(&desc, 5, emitter);
        assert_int_equal(current_particles(warm).count, 40);
        assert_same_particles(current_particles(warm), current_particles(run));
        sil_destroy_system(run);
        sil_destroy_system(warm);
    }
}

static void motion_is_as_smooth_after_a_month(NO_STATE) {
    sil_desc desc = stream(0.37, 5);
    desc.speed = sil_range_float(1, 1);
    const double month = 30 * 86400.0;
    particles before = particles_at(&desc, month);
    for (int frame = 1; frame < 200; frame++) {
        const particles now = particles_at(&desc, month + frame / 60.0);
        const particle *was = find_birth(before, now.at[0].birth);
        assert_non_null(was);
        assert_near(now.at[0].y - was->y, 1.0 / 60, 1e-6);
        before = now;
    }
}

// A birth's values must not depend on where in a block it falls.
static void births_past_32_bits_keep_their_values(NO_STATE) {
    sil_desc desc = stream(1e6, 0.001F);
    desc.speed = sil_range_float(1, 2);
    const uint64_t boundary = 1ULL << 32;
    const particles first = particles_at(&desc, (double)(boundary + 300) / 1e6);
    assert_int_equal(first.count, 1000);
    for (uint64_t later = 301; later < 600; later += 23) {
        const particles now = particles_at(&desc, (double)(boundary + later) / 1e6);
        for (uint64_t birth = boundary - 200; birth < boundary + 200; birth++) {
            assert_true(find_birth(now, birth)->vy == find_birth(first, birth)->vy);
        }
    }
    const particles start = particles_at(&desc, 300 / 1e6);
    int repeated = 0;
    for (uint64_t birth = 0; birth < 300; birth++) {
        repeated += find_birth(start, birth)->vy == find_birth(first, boundary + birth)->vy;
    }
    assert_true(repeated < 3);
}

// Periods of whole and half counts put births exactly between two counts, where a division is in
// doubt.
static void the_count_of_births_changes_exactly_at_each_birth(NO_STATE) {
    test_random random = {1};
    for (int trial = 0; trial < 20000; trial++) {
        const double period =
            trial % 2 == 0 ? random_int(&random, 3, 4000) / 2.0 : random_between(&random, 1.5, 1e7);
        sil_desc desc = stream(SIL_CLOCK_RATE / period, 0.001F);
        desc.delay_seconds = random_int(&random, 0, 1) * random_between(&random, 0, 1);
        desc.loop_seconds = trial % 3 == 0 ? random_between(&random, 1, 3) : 0;
        const sil_schedule schedule = sil_make_schedule(&desc, 1);
        const int64_t birth = schedule.prewarmed + 1 + (int64_t)(random_bits(&random) % 1000000);
        const double time = sil_birth_time(&schedule, birth);
        assert_int_equal(sil_births_by(&schedule, time), birth + 1);
        assert_int_equal(sil_births_by(&schedule, time - 1), birth);
    }
}

TEST_MAIN(TEST(rounding_noise_adds_no_slot),
          TEST(the_count_of_births_changes_exactly_at_each_birth),
          TEST(births_on_a_frame_never_flicker), TEST(a_slow_stream_keeps_its_gaps),
          TEST(a_burst_is_born_at_once_and_dies_by_lifetime),
          TEST(the_oldest_is_always_drawn_first), TEST(prewarm_equals_real_running),
          TEST(motion_is_as_smooth_after_a_month), TEST(births_past_32_bits_keep_their_values))
