// What a world remembers, and its clock.
#include "support/saved.h"
#include "support/worlds.h"

#include <math.h>
#include <stdlib.h>

// A platform that never stops, a changing wind, a crate and a blast every second.
typedef struct level {
    sil_thing_handle platform, wind, crate;
    int calls;
} level;

static void add_blast(sil_world *world, double end) {
    sil_thing blast = sil_default_thing(SIL_THING_UNIFORM);
    blast.acceleration.x = -9;
    blast.end_seconds = end;
    assert_true(sil_world_add(world, &blast, NULL));
}

static void change_level(double now, sil_world *world, void *user) {
    level *const made = user;
    const int tick = (int)(now * 60 + 0.5);
    made->calls++;
    assert_true(sil_world_move(world, made->platform,
                               (sil_vec2){0, (float)abs(tick % 120 - 60) / 60}, NULL));
    assert_true(sil_world_move(world, made->wind, (sil_vec2){(float)(tick % 7) / 3, 0}, NULL));
    if (tick % 60 == 0 && tick > 0) {
        add_blast(world, now + 0.2);
        const sil_thing crate = rect_thing(-1, 1, 0, 2);
        assert_true(sil_world_remove(world, made->crate, NULL));
        made->crate = sil_world_add(world, &crate, NULL);
    }
}

static void build_level(double now, sil_world *world, void *user) {
    level *const made = user;
    const sil_thing things[] = {rect_thing(-9, -2, 9, -1), sil_default_thing(SIL_THING_WIND),
                                rect_thing(-1, 1, 0, 2)};
    made->platform = sil_world_add(world, &things[0], NULL);
    made->wind = sil_world_add(world, &things[1], NULL);
    made->crate = sil_world_add(world, &things[2], NULL);
    add_blast(world, floor(now) + 0.2);
    change_level(now, world, user);
}

static sil_desc drizzle(void) {
    sil_desc desc = ball((sil_vec2){0, -3}, 10, 2);
    desc.emission = sil_continuous(8);
    desc.direction_spread_degrees = 90;
    desc.wind_share = desc.force_share = 1;
    return desc;
}

static void memory_is_flat_over_an_hour_and_a_seek_back_asks_for_one_lifetime(NO_STATE) {
    test_heap heap = {0};
    sil_world_def def = sil_default_world_def();
    def.host.allocator = test_allocator(&heap);
    sil_world *world = sil_create_world(&def);
    level made = {0};
    build_level(0, world, &made);
    assert_true(sil_world_update(world, 0));
    const sil_desc desc = drizzle();
    sil_system *system = start_in_world(&desc, world, (sil_vec2){0, 3});
    size_t most[2] = {0, 0}; // In the first minute, and after it.
    particles at_ten_minutes = {0};
    for (int tick = 1; tick <= 60 * 3600; tick++) {
        change_level(tick / 60.0, world, &made);
        assert_true(sil_world_update(world, tick / 60.0) &&
                    sil_update(system, tick / 60.0, (sil_vec2){0, 3}));
        const size_t bytes = heap.live_bytes + sil_get_cache_bytes(system);
        most[tick > 3600] = bytes > most[tick > 3600] ? bytes : most[tick > 3600];
        at_ten_minutes = tick == 36007 ? current_particles(system) : at_ten_minutes;
    }
    assert_true(most[1] <= most[0] && most[0] < 200000);

    assert_false(sil_world_seek(world, 36007 / 60.0, NULL));
    assert_near(sil_world_get_time(world), 3600, 0);
    const sil_world_history history = {build_level, change_level, &made, 1.0 / 60, 0};
    made.calls = 0;
    assert_true(sil_world_seek(world, 3598.5, &history));
    assert_int_equal(made.calls, 0);
    assert_true(sil_world_seek(world, 36007 / 60.0, &history) &&
                sil_seek(system, 36007 / 60.0, NULL));
    assert_in_range(made.calls, 120, 125);
    assert_same_particles(current_particles(system), at_ten_minutes);
    made.calls = 0;
    assert_true(sil_world_seek(world, 31536000, &history));
    assert_in_range(made.calls, 120, 125);
    sil_destroy_system(system);
    sil_destroy_world(world);
    assert_int_equal(heap.live_bytes, 0);
}

static void a_change_never_alters_what_has_been_seen(NO_STATE) {
    FOR_EACH_SEED(seed, 60) {
        const sil_host host = sil_default_host();
        playing run = start_playing(random_game(seed, true), &host, 60);
        const int tick = 1 + (int)(seed % 40);
        play_to(&run, tick, NULL);
        const particles seen = current_particles(run.system);
        const uint64_t drawn = hash_of_quads(run.system, 0.7F);
        const saved system = save_system(run.system);
        play_to(&run, tick + 9, NULL);
        assert_true(sil_restore_system(run.system, system.bytes, system.size, NULL));
        assert_same_particles(current_particles(run.system), seen);
        assert_int_equal(hash_of_quads(run.system, 0.7F), drawn);
        free(system.bytes);
        stop_playing(&run);
    }
}

static void a_world_and_its_system_slow_down_and_pause_together(NO_STATE) {
    const sil_path_key rise[] = {{0, {0, 0}}, {10, {0, 10}}};
    sil_thing lift = rect_thing(-1, -1, 1, 0);
    lift.path = rise;
    lift.path_count = 2;
    sil_world *world = world_of(&lift, 1);
    sil_desc desc = ball(ORIGIN, 10, 9);
    desc.collide.restitution = 0;
    sil_system *system = start_in_world(&desc, world, ORIGIN);
    const double scales[] = {1, 0, 0.25, 2};
    for (int i = 0; i < 4; i++) {
        sil_world_set_time_scale(world, scales[i]);
        sil_set_time_scale(system, scales[i]);
        assert_true(sil_world_update(world, i + 1) && sil_update(system, i + 1, ORIGIN));
    }
    assert_near(sil_world_get_time(world), 3.25, 0);
    assert_near(current_particles(system).at[0].y, 3.25, 1e-3);
    // A new start, on another clock, joins the world at its own time.
    sil_world_set_clock(world, 100);
    sil_restart(system, 100, (sil_vec2){0, 3.5F});
    assert_true(sil_world_update(world, 101) && sil_update(system, 101, ORIGIN));
    assert_near(current_particles(system).at[0].y, 5.25, 1e-3);
    assert_false(sil_world_update(world, 100.5));
    sil_destroy_system(system);
    sil_destroy_world(world);
}

static void things_are_listed_where_and_while_they_are(NO_STATE) {
    sil_thing things[] = {rect_thing(0, 0, 1, 1), target_thing("t", 1, 2)};
    things[0].end_seconds = 0.5;
    sil_world *world = world_of(things, 2);
    assert_true(sil_world_move(world, 2, (sil_vec2){4, 0}, NULL) && sil_world_update(world, 1));
    sil_placed_thing found;
    size_t cursor = 0;
    assert_true(sil_world_next_thing(world, 0.25, &cursor, &found) && found.handle == 1);
    cursor = 0;
    assert_true(sil_world_next_thing(world, 0.75, &cursor, &found));
    assert_true(found.handle == 2 && fabsf(found.offset.x - 3) < 1e-5F &&
                found.thing->position.y == 2);
    assert_false(sil_world_next_thing(world, 0.75, &cursor, &found));
    sil_vec2 at;
    assert_true(sil_world_find_target(world, "t", 9, &at) && at.x == 5 && at.y == 2);
    assert_false(sil_world_find_target(world, "u", 9, &at));
    sil_destroy_world(world);
}

static void a_damaged_snapshot_is_refused_or_gives_a_world_that_works(NO_STATE) {
    const sil_host host = sil_default_host();
    playing run = start_playing(random_game(4, true), &host, 0);
    play_to(&run, 6, NULL);
    saved whole = {NULL, sil_save_world(run.world, NULL, 0)};
    whole.bytes = malloc(whole.size);
    sil_save_world(run.world, whole.bytes, whole.size);
    test_random random = {1};
    int refused = 0;
    for (int i = 0; i < 1500; i++) {
        const saved copy = copy_of_start(whole, whole.size);
        copy.bytes[random_int(&random, 24, (int)whole.size - 9) | 7 * (i % 2)] ^=
            (uint8_t)(1U << i / 2 % 8);
        reseal(copy);
        const uint64_t before = sil_world_get_checksum(run.world);
        if (sil_restore_world(run.world, copy.bytes, copy.size, NULL)) {
            sil_drop_cache(run.system);
            hash_of_quads(run.system, 1);
            sil_world_update(run.world, 0);
        } else {
            refused++;
            assert_int_equal(sil_world_get_checksum(run.world), before);
        }
        free(copy.bytes);
    }
    assert_in_range(refused, 200, 1400);
    free(whole.bytes);
    stop_playing(&run);
}

TEST_MAIN(TEST(memory_is_flat_over_an_hour_and_a_seek_back_asks_for_one_lifetime),
          TEST(a_change_never_alters_what_has_been_seen),
          TEST(a_world_and_its_system_slow_down_and_pause_together),
          TEST(things_are_listed_where_and_while_they_are),
          TEST(a_damaged_snapshot_is_refused_or_gives_a_world_that_works))
