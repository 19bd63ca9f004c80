// A world as a game drives it: at the display's rate, with shots at any time, and scrubbed.
#include "support/saved.h"
#include "support/worlds.h"

#include <math.h>
#include <stdlib.h>

static event_log heard;

typedef enum frame_clock {
    EXACT_144,
    EXACT_120,
    EXACT_90,
    EXACT_50,
    FLOAT_60,
    UNEVEN_60,
    CLOCK_COUNT
} frame_clock;

static double time_of_frame(frame_clock clock, int frame, test_random *random) {
    static const double rates[CLOCK_COUNT] = {144, 120, 90, 50, 60, 60};
    const double time = frame / rates[clock];
    return clock == FLOAT_60    ? (double)(float)time
           : clock == UNEVEN_60 ? time + random_between(random, -0.002, 0.002)
                                : time;
}

static void a_particle_rides_a_lift_that_the_game_moves_at_any_rate(NO_STATE) {
    for (frame_clock clock = EXACT_144; clock < CLOCK_COUNT; clock++) {
        test_random random = {1};
        const sil_thing lift = rect_thing(-1, -1, 1, 0);
        sil_world *world = world_of(&lift, 1);
        const sil_desc desc = ball(ORIGIN, 10, 9);
        sil_system *system = start_in_world(&desc, world, (sil_vec2){0, 0.5F});
        double now = 0;
        for (int frame = 1; now < 6; frame++) {
            heard.count = now < 3 ? 0 : heard.count;
            now = time_of_frame(clock, frame, &random);
            assert_true(sil_world_move(world, 1, (sil_vec2){0, (float)(2 * now)}, NULL));
            assert_true(sil_world_update(world, now) &&
                        sil_update_with_events(system, now, ORIGIN, log_event, &heard));
            if (now > 3) {
                const particle rider = current_particles(system).at[0];
                assert_near(rider.y, 2 * (now - 1.0 / 60), 1e-3);
                assert_near(rider.vy, 2, 0.01);
            }
        }
        assert_int_equal(heard.count, 0);
        sil_destroy_system(system);
        sil_destroy_world(world);
    }
}

static sil_desc spray(void) {
    sil_desc desc = ball((sil_vec2){0, -3}, 10, 1);
    desc.emission = sil_continuous(60);
    desc.direction_spread_degrees = 90;
    desc.wind_share = desc.force_share = 1;
    return desc;
}

// Updates fall on the grid of steps, beside it, and several times at one instant.
static void at_uneven_updates_a_change_never_alters_what_has_been_seen(NO_STATE) {
    sil_thing things[] = {rect_thing(-3, -2, 3, -1), sil_default_thing(SIL_THING_RADIAL),
                          sil_default_thing(SIL_THING_WIND)};
    things[1].radius = 4;
    things[1].strength = 20;
    const sil_desc desc = spray();
    FOR_EACH_SEED(seed, 80) {
        test_random random = {seed};
        sil_world *world = world_of(things, 3);
        sil_system *system = start_in_world(&desc, world, ORIGIN);
        sil_system *behind = start_in_world(&desc, world, ORIGIN);
        for (int thirds = 0; thirds < 600;) {
            const particles seen = current_particles(system);
            const double before = thirds / 180.0;
            thirds += random_int(&random, 0, 3) * (random_int(&random, 0, 1) ? 3 : 1);
            for (sil_thing_handle handle = 1; handle <= 3; handle++) {
                assert_true(sil_world_move(world, handle, random_vec2(&random, 0.3), NULL));
            }
            assert_true(sil_world_update(world, thirds / 180.0) &&
                        sil_update(system, thirds / 180.0, ORIGIN));
            sil_drop_cache(behind);
            assert_true(sil_seek(behind, before, NULL));
            assert_same_particles(current_particles(behind), seen);
        }
        const size_t size = sil_save_world(world, NULL, 0);
        uint8_t *bytes = malloc(size);
        sil_save_world(world, bytes, size);
        assert_true(sil_restore_world(world, bytes, size, NULL));
        free(bytes);
        sil_destroy_system(behind);
        sil_destroy_system(system);
        sil_destroy_world(world);
    }
}

static void sway(double now, sil_world *world, void *user) {
    (void)user;
    const sil_vec2 offset = {(float)sin(3 * now), (float)sin(5 * now) / 2};
    assert_true(sil_world_move(world, 1, offset, NULL) && sil_world_move(world, 2, offset, NULL));
}

static void build_swaying(double now, sil_world *world, void *user) {
    const sil_thing things[] = {rect_thing(-3, -2, 3, -1), sil_default_thing(SIL_THING_WIND)};
    assert_true(sil_world_add(world, &things[0], NULL) && sil_world_add(world, &things[1], NULL));
    sway(now, world, user);
}

static sil_world *swaying_world(void) {
    const sil_world_def def = sil_default_world_def();
    sil_world *world = sil_create_world(&def);
    build_swaying(0, world, NULL);
    assert_true(sil_world_update(world, 0));
    return world;
}

static void sway_until(sil_world *world, int first, int last, double interval) {
    for (int tick = first; tick <= last; tick++) {
        sway(tick * interval, world, NULL);
        assert_true(sil_world_update(world, tick * interval));
    }
}

static void the_first_long_shot_does_not_cost_the_game_its_rollbacks(NO_STATE) {
    sil_world *world = swaying_world();
    sway_until(world, 1, 600, 1.0 / 60);
    const sil_pool_def def = sil_default_pool_def();
    sil_pool *pool = sil_create_pool(&def);
    sil_pool_set_world(pool, world);
    const sil_desc casing = ball(ORIGIN, 10, 8);
    const sil_shot shot = sil_default_shot();
    assert_true(sil_pool_fire(pool, &casing, 10, &shot));
    sway_until(world, 601, 660, 1.0 / 60);
    sil_pool_update(pool, 11);
    const particles played = current_particles(sil_pool_get_system(pool, 0));

    // A peer that joins by a snapshot can go back as far.
    const size_t size = sil_save_world(world, NULL, 0);
    uint8_t *bytes = malloc(size);
    sil_save_world(world, bytes, size);
    for (int is_restored = 0; is_restored < 2; is_restored++) {
        assert_true(!is_restored || sil_restore_world(world, bytes, size, NULL));
        assert_true(sil_world_seek(world, 10.25, NULL));
        sil_pool_update(pool, 10.25);
        sway_until(world, 616, 660, 1.0 / 60);
        sil_pool_update(pool, 11);
        assert_same_particles(current_particles(sil_pool_get_system(pool, 0)), played);
    }
    assert_true(sil_world_seek(world, 9, NULL));
    assert_false(sil_world_seek(world, 7, NULL));
    free(bytes);
    sil_destroy_pool(pool);
    sil_destroy_world(world);
}

static void scrubbing_between_the_updates_leaves_no_trace(NO_STATE) {
    static const double intervals[] = {0.1, 1.0 / 30, 1.0 / 144, 1.0 / 7};
    const sil_desc desc = spray();
    FOR_EACH_SEED(seed, 40) {
        test_random random = {seed};
        const sil_world_history history = {build_swaying, sway, NULL, intervals[seed % 4], 0};
        const int last = (int)((seed % 8 < 4 ? 1 : 6) / history.interval);
        const double end = last * history.interval;
        sil_world *worlds[] = {swaying_world(), swaying_world()};
        sil_system *systems[] = {start_in_world(&desc, worlds[0], ORIGIN),
                                 start_in_world(&desc, worlds[1], ORIGIN)};
        sway_until(worlds[0], 1, last, history.interval);
        for (int i = 0; i < 6; i++) {
            const double now = end - random_between(&random, 0, 2);
            assert_true(sil_world_seek(worlds[1], now, &history) &&
                        sil_seek(systems[1], now, NULL));
        }
        assert_true(sil_world_seek(worlds[1], end, &history));
        assert_true(sil_seek(systems[0], end, NULL) && sil_seek(systems[1], end, NULL));
        assert_same_particles(current_particles(systems[0]), current_particles(systems[1]));
        assert_same_particles(previous_particles(systems[0]), previous_particles(systems[1]));
        for (int i = 0; i < 2; i++) {
            sil_destroy_system(systems[i]);
            sil_destroy_world(worlds[i]);
        }
    }
}

static void a_path_that_starts_again_elsewhere_sweeps_nothing_up_on_the_way_back(NO_STATE) {
    const sil_path_key drive[] = {{0, {0, 0}}, {2, {10, 0}}};
    sil_thing car = rect_thing(0, 0, 1, 1);
    car.path = drive;
    car.path_count = 2;
    car.repeat_seconds = 2;
    sil_world *world = world_of(&car, 1);
    // It hangs over the road, behind the car.
    const sil_desc desc = ball(ORIGIN, 0, 9);
    sil_system *system = start_in_world(&desc, world, ORIGIN);
    sil_restart(system, 1.5, (sil_vec2){5, 0.5F});
    assert_near(particle_at(system, 2.5).x, 5, 0);
    // The next car meets it at 2.8 s, and it rebounds at 1.5 times that car's speed.
    assert_near(particle_at(system, 3).x, 5 + 7.5 * 0.2, 0.01);
    sil_destroy_system(system);
    sil_destroy_world(world);
}

static void a_system_may_join_its_world_after_playing(NO_STATE) {
    sil_world *const world = world_of(NULL, 0);
    sil_world_set_clock(world, 100);
    const sil_thing floor = rect_thing(-9, -2, 9, -1);
    assert_true(sil_world_add(world, &floor, NULL) != 0);
    const sil_desc desc = spray();
    sil_system *systems[2];
    for (int i = 0; i < 2; i++) {
        systems[i] = sil_create_system(&(sil_system_def){.host = sil_default_host()});
        sil_set_world(systems[i], i == 0 ? world : NULL);
        assert_true(sil_play(systems[i], &desc, 100.5, ORIGIN));
        sil_set_world(systems[i], world);
    }
    assert_true(sil_world_update(world, 102) && sil_update(systems[0], 102, ORIGIN) &&
                sil_update(systems[1], 102, ORIGIN));
    assert_same_particles(current_particles(systems[1]), current_particles(systems[0]));
    assert_int_equal(sil_get_checksum(systems[1]), sil_get_checksum(systems[0]));
    sil_destroy_system(systems[0]);
    sil_destroy_system(systems[1]);
    sil_destroy_world(world);
}

TEST_MAIN(TEST(a_system_may_join_its_world_after_playing),
          TEST(a_particle_rides_a_lift_that_the_game_moves_at_any_rate),
          TEST(at_uneven_updates_a_change_never_alters_what_has_been_seen),
          TEST(the_first_long_shot_does_not_cost_the_game_its_rollbacks),
          TEST(scrubbing_between_the_updates_leaves_no_trace),
          TEST(a_path_that_starts_again_elsewhere_sweeps_nothing_up_on_the_way_back))
