// Delay, duration, repeats and loops.
#include "support/effects.h"

#include <math.h>

// In whole milliseconds, so that the expected births need no rounding.
typedef struct timetable {
    int wave, period, delay, duration, firings, loop, lifetime;
    bool is_burst, prewarm;
} timetable;

static timetable random_timetable(test_random *random) {
    timetable t = {.wave = random_int(random, 1, 3)};
    t.is_burst = random_int(random, 0, 1);
    t.period = 10 * random_int(random, 1, 40);
    t.lifetime = 10 * random_int(random, 1, 200) + 5;
    t.delay = random_int(random, 0, 1) ? 10 * random_int(random, 1, 200) : 0;
    t.duration = random_int(random, 0, 1) ? t.period * random_int(random, 1, 12) / 2 : 0;
    t.firings = t.is_burst ? random_int(random, 0, 3) : 0;
    t.loop = random_int(random, 0, 1) ? t.period * random_int(random, 6, 9) : 0;
    t.loop += t.loop > 0 && (t.duration > 0 || t.firings > 0) ? 10 * random_int(random, 0, 9) : 0;
    t.prewarm = t.firings == 0 && random_int(random, 0, 2) == 0;
    return t;
}

static sil_desc desc_of(timetable t) {
    sil_desc desc = burst_of(t.wave, (float)t.lifetime / 1000);
    if (t.is_burst) {
        desc.repeat = (sil_repeat){t.period / 1000.0, (uint32_t)t.firings};
    } else {
        desc.emission = sil_continuous(1000.0 * t.wave / t.period);
        desc.particles_per_wave = (uint32_t)t.wave;
    }
    desc.delay_seconds = t.delay / 1000.0;
    desc.duration_seconds = t.duration / 1000.0;
    desc.loop_seconds = t.loop / 1000.0;
    desc.prewarm = t.prewarm;
    return desc;
}

static bool has_wave_at(timetable t, int time) {
    const int since = t.loop > 0 ? ((time - t.delay) % t.loop + t.loop) % t.loop : time - t.delay;
    return (since >= 0 || t.prewarm) && since % t.period == 0 &&
           (t.duration == 0 || since < t.duration) &&
           (t.firings == 0 || since < t.firings * t.period);
}

static void the_living_are_those_that_the_timetable_lists(NO_STATE) {
    FOR_EACH_SEED(seed, 400) {
        test_random random = {seed};
        const timetable t = random_timetable(&random);
        const sil_desc desc = desc_of(t);
        for (int now = 0; now < 7000; now += 10 * random_int(&random, 1, 60)) {
            const particles list = particles_at(&desc, now / 1000.0);
            int count = 0;
            for (int age = t.lifetime - 5; age >= 0 && (t.loop > 0 || now >= t.delay); age -= 10) {
                for (int i = 0; has_wave_at(t, now - age) && i < t.wave; i++) {
                    assert_true(count < list.count);
                    assert_near(list.at[count++].age, age / 1000.0, 1e-6);
                }
            }
            assert_int_equal(list.count, count);
        }
    }
}

static void a_duration_finishes_like_a_burst(NO_STATE) {
    static sil_effect effect;
    sil_desc *const desc = sil_add_emitter(&effect, "", NULL);
    desc->delay_seconds = 2;
    desc->duration_seconds = 0.5;
    desc->auto_disable_when_finished = true;
    assert_near(sil_get_effect_duration(&effect), 3.4, 1e-6);
    sil_system *system = start_effect(&effect, 0);
    sil_update(system, 1, ORIGIN);
    assert_true(sil_is_enabled(system) && !sil_is_finished(system));
    sil_update(system, 3.399, ORIGIN);
    assert_int_equal(sil_get_living_count(system), 1);
    sil_update(system, 3.4, ORIGIN);
    assert_true(!sil_is_enabled(system) && sil_is_finished(system));
    sil_destroy_system(system);
}

static void repeats_differ_and_loops_do_not(NO_STATE) {
    sil_desc desc = burst_of(1, 0.5F);
    desc.speed = sil_range_float(0, 1);
    desc.repeat.interval_seconds = 1;
    assert_true(particles_at(&desc, 0.25).at[0].y != particles_at(&desc, 2.25).at[0].y);
    desc.loop_seconds = 2;
    assert_true(particles_at(&desc, 0.25).at[0].y != particles_at(&desc, 1.25).at[0].y);
    assert_true(particles_at(&desc, 0.25).at[0].y == particles_at(&desc, 2.25).at[0].y);
}

TEST_MAIN(TEST(the_living_are_those_that_the_timetable_lists),
          TEST(a_duration_finishes_like_a_burst), TEST(repeats_differ_and_loops_do_not))
