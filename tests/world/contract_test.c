// What a world promises, for random effects in random moving worlds.
#include "support/saved.h"
#include "support/worlds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static playing start(const game *played, double history_seconds) {
    const sil_host host = sil_default_host();
    return start_playing(played, &host, history_seconds);
}

static void assert_same_frames(const sil_system *a, const sil_system *b) {
    assert_same_particles(current_particles(a), current_particles(b));
    assert_same_particles(previous_particles(a), previous_particles(b));
    assert_int_equal(hash_of_quads(a, 0.4F), hash_of_quads(b, 0.4F));
}

static saved save_world(const sil_world *world) {
    saved snapshot = {NULL, sil_save_world(world, NULL, 0)};
    snapshot.bytes = malloc(snapshot.size);
    assert_int_equal(sil_save_world(world, snapshot.bytes, snapshot.size), snapshot.size);
    return snapshot;
}

static void an_effect_without_the_keys_gives_the_same_bits_in_any_world(NO_STATE) {
    FOR_EACH_SEED(seed, 60) {
        const game *played = random_game(seed, true);
        random_voyage(seed); // Puts the plain effect back.
        playing run = start(played, 2);
        sil_system *alone = start_voyage(played->trip);
        play_to(&run, 30, NULL);
        sail(alone, played->trip, 0, 30);
        assert_same_frames(run.system, alone);
        assert_int_equal(sil_get_checksum(run.system), sil_get_checksum(alone));
        assert_int_equal(sil_get_cache_bytes(run.system), sil_get_cache_bytes(alone));
        sil_destroy_system(alone);
        stop_playing(&run);
    }
}

static void playing_equals_seeking_and_dropping_the_cache_changes_nothing(NO_STATE) {
    int cached = 0;
    FOR_EACH_SEED(seed, 120) {
        const game *played = random_game(seed, true);
        playing run = start(played, 0);
        playing sought = start(played, (double)(seed % 2));
        for (int tick = 1 + (int)(seed % 7); tick <= VOYAGE_TICKS; tick = 2 * tick + 5) {
            play_to(&run, tick, NULL);
            seek_to(&sought, (int)(seed * 7 % 61));
            seek_to(&sought, tick);
            assert_same_frames(run.system, sought.system);
            assert_int_equal(sil_world_get_checksum(run.world),
                             sil_world_get_checksum(sought.world));
            cached += sil_get_cache_bytes(sought.system) > 0;
            sil_drop_cache(sought.system);
            assert_same_frames(run.system, sought.system);
        }
        stop_playing(&run);
        stop_playing(&sought);
    }
    assert_true(cached > 100);
}

static void a_rollback_by_snapshot_or_by_seek_plays_the_same_particles_and_events(NO_STATE) {
    static event_log first;
    static event_log again;
    int hits = 0;
    FOR_EACH_SEED(seed, 100) {
        const game *played = random_game(seed, true);
        playing run = start(played, 60);
        playing straight = start(played, 60);
        const int from = 5 + (int)(seed % 30);
        const int to = from + 1 + (int)(seed % 17);
        play_to(&run, from, NULL);
        const saved world = save_world(run.world);
        const saved system = save_system(run.system);
        first.count = again.count = 0;
        play_to(&straight, from, NULL);
        play_to(&straight, to, &first);

        // The future that is taken back has a wall and a gale which the true one lacks.
        const sil_vec2 at = played->trip->states[from].position;
        sil_thing extra[] = {line_thing(at.x - 50, at.y - 1, at.x + 50, at.y + 1),
                             sil_default_thing(SIL_THING_WIND)};
        extra[1].velocity.x = 9;
        assert_true(sil_world_add(run.world, &extra[0], NULL) &&
                    sil_world_add(run.world, &extra[1], NULL));
        play_to(&run, to, NULL);
        if (seed % 2) {
            assert_true(sil_restore_system(run.system, system.bytes, system.size, NULL));
            assert_true(sil_restore_world(run.world, world.bytes, world.size, NULL));
            run.tick = from;
        } else {
            seek_to(&run, from);
        }
        play_to(&run, to, &again);
        assert_same_frames(run.system, straight.system);
        assert_same_events(&first, &again);
        for (int i = 0; i < first.count; i++) {
            hits += first.events[i].kind == SIL_EVENT_HIT;
        }
        free(world.bytes);
        free(system.bytes);
        stop_playing(&run);
        stop_playing(&straight);
    }
    assert_true(hits > 500);
}

static void a_cache_of_another_past_is_not_used(NO_STATE) {
    FOR_EACH_SEED(seed, 50) {
        game *played = random_game(seed, true);
        playing run = start(played, 2);
        play_to(&run, 40, NULL);
        const saved world = save_world(run.world);
        const saved system = save_system(run.system);
        // The other run has the same effect, and either another way or another world.
        for (int i = 0; i <= VOYAGE_TICKS; i++) {
            played->trip->states[i].position.x += seed % 2 ? 0.5F : 0;
            played->things[i % GAME_THINGS].swing += seed % 2 ? 0 : 0.25F;
        }
        playing other = start(played, 2);
        play_to(&other, 42, NULL);
        assert_true(sil_restore_world(other.world, world.bytes, world.size, NULL));
        assert_true(sil_restore_system(other.system, system.bytes, system.size, NULL));
        assert_same_frames(run.system, other.system);
        const saved again = save_world(other.world);
        assert_int_equal(again.size, world.size);
        assert_memory_equal(again.bytes, world.bytes, world.size);
        free(again.bytes);
        free(world.bytes);
        free(system.bytes);
        stop_playing(&run);
        stop_playing(&other);
    }
}

static void run_at_rate(const game *played, double rate, event_log *log, playing *run) {
    const voyage *const trip = played->trip;
    *run = start(played, 2);
    log->count = 0;
    for (int i = 1; i <= (int)(2 * rate); i++) {
        assert_true(sil_update_with_events(run->system, trip->origin + i / rate,
                                           trip->states[0].position, log_event, log));
    }
}

static void in_a_world_that_is_a_function_of_time_the_update_rate_does_not_matter(NO_STATE) {
    static const double rates[] = {0.5, 7, 30, 144};
    static event_log usual;
    static event_log other;
    FOR_EACH_SEED(seed, 80) {
        const game *played = random_game(seed, false);
        playing runs[2];
        run_at_rate(played, 60, &usual, &runs[0]);
        run_at_rate(played, rates[seed % 4], &other, &runs[1]);
        assert_same_particles(current_particles(runs[0].system), current_particles(runs[1].system));
        assert_same_events(&usual, &other);
        stop_playing(&runs[0]);
        stop_playing(&runs[1]);
    }
}

static void every_instruction_set_and_flush_mode_gives_the_same_bits(NO_STATE) {
    FOR_EACH_SEED(seed, 60) {
        const game *played = random_game(seed, true);
        uint64_t expected = 0;
        FOR_EACH_SIMD(simd) {
            sil_host host = sil_default_host();
            host.simd_cap = simd;
            set_flush_to_zero((simd + seed) % 2);
            playing run = start_playing(played, &host, 2);
            play_to(&run, 35, NULL);
            const uint64_t hash = hash_of_quads(run.system, 0.3F);
            expected = simd == SIL_SIMD_SCALAR ? hash : expected;
            assert_int_equal(hash, expected);
            stop_playing(&run);
        }
    }
    set_flush_to_zero(flush_to_zero_is_asked_for());
}

static void bounds_hold_every_quad(NO_STATE) {
    int tight = 0;
    FOR_EACH_SEED(seed, 150) {
        game *played = random_game(seed, false);
        for (int i = 0; i < GAME_THINGS; i++) {
            played->things[i].thing.path_count *= !sil_is_collider(played->things[i].thing.type);
        }
        playing run = start(played, 2);
        play_to(&run, 10 + (int)(seed % 40), NULL);
        sil_bounds bounds = {{1, 1}, {-1, -1}};
        tight += sil_get_bounds(run.system, &bounds) && bounds.max.x < 1e6F;
        sil_quads quads;
        for (int index = 0; index < sil_get_block_count(run.system); index++) {
            sil_build_quads(run.system, index, 0.5F, sil_default_view(), &quads);
            for (const sil_vec2 *at = quads.positions;
                 at < quads.positions + 4 * (size_t)quads.count; at++) {
                assert_true(at->x >= bounds.min.x && at->x <= bounds.max.x);
                assert_true(at->y >= bounds.min.y && at->y <= bounds.max.y);
            }
        }
        stop_playing(&run);
    }
    assert_true(tight > 50);
}

// Without memory for its index or its cache, a world is only slower.
static void failed_allocations_in_updates_change_no_bit(NO_STATE) {
    FOR_EACH_SEED(seed, 25) {
        const game *played = random_game(seed, false);
        playing usual = start(played, 2);
        test_heap heap = {0};
        sil_host host = sil_default_host();
        host.allocator = test_allocator(&heap);
        playing starved = {played,
                           sil_create_world(&(sil_world_def){host, 2}),
                           start_voyage_on(&host, played->trip),
                           {0},
                           0};
        for (int i = 0; i < GAME_THINGS; i++) {
            starved.handles[i] = sil_world_add(starved.world, &played->things[i].thing, NULL);
        }
        heap.fail_from = heap.calls + 1;
        assert_true(sil_world_update(starved.world, played->trip->origin));
        sil_set_world(starved.system, starved.world);
        play_to(&usual, 25, NULL);
        play_to(&starved, 25, NULL);
        assert_true(heap.calls >= heap.fail_from);
        assert_same_frames(usual.system, starved.system);
        stop_playing(&usual);
        stop_playing(&starved);
        assert_int_equal(heap.live_bytes, 0);
    }
}

TEST_MAIN(TEST(an_effect_without_the_keys_gives_the_same_bits_in_any_world),
          TEST(playing_equals_seeking_and_dropping_the_cache_changes_nothing),
          TEST(a_rollback_by_snapshot_or_by_seek_plays_the_same_particles_and_events),
          TEST(a_cache_of_another_past_is_not_used),
          TEST(in_a_world_that_is_a_function_of_time_the_update_rate_does_not_matter),
          TEST(every_instruction_set_and_flush_mode_gives_the_same_bits),
          TEST(bounds_hold_every_quad), TEST(failed_allocations_in_updates_change_no_bit))
