// The cache of a push: it changes no bit, it is used, and it takes memory only when it may.
#include "particles/system/state.h"
#include "support/saved.h"
#include "support/voyage.h"

#include <pthread.h>
#include <stdlib.h>

enum { THREADS = 3 };

static sil_desc whirl(double rate) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(rate);
    desc.lifetime = (sil_range){1, 2};
    desc.speed = (sil_range){1, 4};
    desc.direction_spread_degrees = 200;
    desc.radial_acceleration = (sil_range){-6, -2};
    desc.tangential_acceleration = (sil_range){1, 3};
    return desc;
}

// Gives a push to each emitter that can have one.
static void add_pushes(test_random *random, sil_effect *effect) {
    for (int i = 0; i < effect->count; i++) {
        const sil_desc before = effect->emitters[i];
        sil_desc *const desc = &effect->emitters[i];
        desc->ground.enabled = false;
        desc->speed_over_lifetime.count = 0;
        desc->weave.amplitude = 0;
        desc->radial_acceleration = (sil_range){(float)random_between(random, -9, 0), 2};
        desc->tangential_acceleration = (sil_range){-1, (float)random_between(random, 0, 9)};
        *desc = sil_validate_effect(effect, NULL) ? *desc : before;
    }
}

// Changes one thing that a path depends on, and nothing else.
static void change_path(test_random *random, sil_effect *effect) {
    sil_desc *const desc = &effect->emitters[random_int(random, 0, effect->count - 1)];
    const sil_desc before = *desc;
    float *const values[] = {&desc->gravity.x,
                             &desc->gravity.y,
                             &desc->friction,
                             &desc->speed.max,
                             &desc->spawn_offset.x,
                             &desc->spawn_offset.y,
                             &desc->lifetime.max,
                             &desc->direction.x,
                             &desc->direction_spread_degrees,
                             &desc->spawn_position_radius,
                             &desc->radial_acceleration.max,
                             &desc->tangential_acceleration.max};
    *values[random_int(random, 0, (int)SIL_COUNT_OF(values) - 1)] += 0.25F;
    *desc = sil_validate_effect(effect, NULL) ? *desc : before;
}

typedef struct reader {
    const sil_system *system;
    float alpha;
    uint64_t hash;
} reader;

static void *read_quads(void *context) {
    reader *const self = context;
    self->hash = hash_of_quads(self->system, self->alpha);
    return NULL;
}

static void assert_same_frames(const sil_system *cached, sil_system *plain, float alpha) {
    sil_drop_cache(plain);
    pthread_t threads[THREADS];
    reader readers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        readers[i] = (reader){cached, alpha, 0};
        assert_int_equal(pthread_create(&threads[i], NULL, read_quads, &readers[i]), 0);
    }
    const uint64_t expected = hash_of_quads(plain, alpha);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(readers[i].hash, expected);
    }
    assert_same_particles(current_particles(cached), current_particles(plain));
    assert_same_particles(previous_particles(cached), previous_particles(plain));
}

static void update_by(sil_system *system, double seconds, const sil_emitter_state *state) {
    steer(system, state);
    const double now = sil_get_clock_time(system, sil_get_elapsed(system) + seconds);
    assert_true(sil_update(system, now, state->position));
}

static void roll_back(test_random *random, sil_system *system, const voyage *trip) {
    uint8_t *const state = malloc(sil_save_system_state(system, NULL, 0));
    const size_t size = sil_save_system_state(system, state, SIZE_MAX);
    const saved whole = save_system(system);
    for (int ticks = random_int(random, 1, 25); ticks > 0; ticks--) {
        update_by(system, 1.0 / 60, &trip->states[ticks]);
    }
    assert_true(random_int(random, 0, 1)
                    ? sil_restore_system_state(system, state, size, NULL)
                    : sil_restore_system(system, whole.bytes, whole.size, NULL));
    free(state);
    free(whole.bytes);
}

// The same seed does the same to each system.
static void do_something(uint64_t seed, sil_system *system, const voyage *trip) {
    static sil_effect effect;
    test_random random = {seed};
    const double elapsed = sil_get_elapsed(system);
    switch (random_int(&random, 0, 11)) {
    case 0:
        assert_true(sil_seek(
            system, sil_get_clock_time(system, elapsed * random_between(&random, 0.5, 1.5)), NULL));
        break;
    case 1:
        roll_back(&random, system, trip);
        break;
    case 2:
    case 3:
        sil_get_effect(system, &effect);
        change_path(&random, &effect);
        assert_true(sil_swap_effect(system, &effect, NULL));
        break;
    case 4:
        sil_set_seed(system, random_bits(&random));
        break;
    case 5:
        sil_set_quality(system, (float)random_between(&random, 0.1, 1));
        break;
    case 6:
        sil_restart(system, 0, random_vec2(&random, 3));
        break;
    default:
        for (int ticks = random_int(&random, 1, 30); ticks > 0; ticks--) {
            update_by(system, random_between(&random, 0.001, 0.04), &trip->states[ticks]);
        }
    }
}

static bool has_entries(const sil_system *system) {
    bool has = false;
    for (int i = 0; system->caches != NULL && i < system->track_count; i++) {
        has |= system->caches[i].complete > 0;
    }
    return has;
}

static void the_cache_changes_no_bit_whatever_happens_to_the_system(NO_STATE) {
    int frames = 0;
    int cached_frames = 0;
    sil_host host = sil_default_host();
    host.simd_cap = SIL_SIMD_SCALAR;
    FOR_EACH_SEED(seed, 80) {
        test_random random = {seed};
        voyage *const trip = random_voyage(seed);
        add_pushes(&random, &trip->effect);
        sil_system *const plain = start_voyage(trip);
        sil_system *const cached = start_voyage_on(&host, trip);
        host.simd_cap = next_simd(host.simd_cap);
        host.simd_cap = host.simd_cap < SIL_SIMD_COUNT ? host.simd_cap : SIL_SIMD_SCALAR;
        for (int turn = 0; turn < 16; turn++) {
            const uint64_t action = random_bits(&random);
            do_something(action, plain, trip);
            do_something(action, cached, trip);
            assert_same_frames(cached, plain, (float)random_between(&random, 0, 1));
            frames++;
            cached_frames += has_entries(cached) && sil_get_living_count(cached) > 0;
        }
        sil_destroy_system(plain);
        sil_destroy_system(cached);
    }
    assert_true(cached_frames > frames / 3);
}

// Moves the entries of an emitter far away, and returns the share of particles that go with them.
static double share_from_cache(sil_system *system, int emitter) {
    const sil_cache *const cache = &system->caches[emitter];
    const size_t count = (size_t)cache->capacity * sil_track_at(system, emitter)->link.slots;
    for (size_t i = 0; i < count; i++) {
        memcpy(cache->checkpoints[0].entries + i * (2 + SIL_PUSH_COLUMNS) + 2 + SIL_PUSH_X,
               &(float){1e6F}, sizeof(float));
    }
    const particles all = previous_particles(system);
    int moved = 0;
    for (int i = 0; i < all.count; i++) {
        moved += all.at[i].x > 1e5F;
    }
    return (double)moved / all.count;
}

// A particle lives 1.5 s on average, and has an entry after 5 steps of 1/40 s and one update.
static void all_but_the_youngest_start_from_the_cache(NO_STATE) {
    const sil_desc desc = whirl(2000);
    FOR_EACH_SIMD(simd) {
        sil_system *const system = start_system_on(simd, &desc, 1, ORIGIN);
        assert_true(sil_seek(system, 1000, NULL));
        for (int tick = 1; tick <= 200; tick++) {
            sil_update(system, 1000 + tick / 60.0, ORIGIN);
        }
        assert_true(share_from_cache(system, 0) > 1 - (5 / 40.0 + 1 / 60.0) / 1.5);
        sil_destroy_system(system);
    }
}

static void play_a_second(sil_system *system, const sil_desc *desc) {
    assert_true(sil_play(system, desc, 0, ORIGIN));
    for (int tick = 1; tick <= 60; tick++) {
        assert_true(sil_update(system, tick / 60.0, ORIGIN));
    }
}

static sil_system *create_on(test_heap *heap) {
    sil_system_def def = sil_default_system_def();
    def.host.allocator = test_allocator(heap);
    return sil_create_system(&def);
}

static void only_the_first_play_allocates_and_the_state_does_not_grow(NO_STATE) {
    test_heap heap = {0};
    sil_system *const system = create_on(&heap);
    const sil_desc small = whirl(100);
    const sil_desc large = whirl(1000);
    const sil_desc unpushed = sil_default_desc();
    assert_true(sil_play(system, &small, 0, ORIGIN));
    const size_t calls = heap.calls;
    assert_in_range(sil_get_cache_bytes(system), 32 * 200, 32 * 200 + 256);
    const saved empty = save_system(system);
    play_a_second(system, &large);
    play_a_second(system, &unpushed);
    play_a_second(system, &small);
    assert_true(has_entries(system));
    assert_true(sil_get_state_bytes(system) < 256);
    assert_int_equal(sil_save_system(system, NULL, 0), empty.size);
    assert_true(sil_restore_system(system, empty.bytes, empty.size, NULL));
    assert_int_equal(heap.calls, calls);

    sil_drop_cache(system);
    assert_int_equal(sil_get_cache_bytes(system), 0);
    play_a_second(system, &large);
    assert_true(has_entries(system));
    assert_int_equal(heap.calls, calls + 1);
    free(empty.bytes);
    sil_destroy_system(system);
    assert_int_equal(heap.live_bytes, 0);
}

static void without_memory_it_plays_the_same_and_does_not_ask_again(NO_STATE) {
    test_heap heap = {.fail_from = 2};
    sil_system *const system = create_on(&heap);
    const sil_desc desc = whirl(100);
    play_a_second(system, &desc);
    assert_int_equal(heap.calls, 2);
    assert_int_equal(sil_get_cache_bytes(system), 0);
    assert_same_particles(current_particles(system), particles_at(&desc, 1));
    sil_destroy_system(system);
}

static void a_plain_shot_with_a_push_allocates_nothing(NO_STATE) {
    test_heap heap = {0};
    sil_pool_def def = sil_default_pool_def();
    def.host.allocator = test_allocator(&heap);
    sil_pool *const pool = sil_create_pool(&def);
    const size_t calls = heap.calls;
    sil_desc desc = whirl(100);
    desc.emission = sil_burst(100);
    const sil_shot shot = sil_default_shot();
    assert_true(sil_pool_fire(pool, &desc, 0, &shot));
    for (int tick = 1; tick <= 30; tick++) {
        sil_pool_update(pool, tick / 60.0);
    }
    assert_int_equal(heap.calls, calls);
    sil_destroy_pool(pool);
}

static void an_emitter_past_the_budget_has_no_cache(NO_STATE) {
    const sil_desc desc = whirl(5e6);
    sil_system *const system = start_system(&desc, 0, ORIGIN);
    assert_int_equal(sil_get_cache_bytes(system), 0);
    sil_destroy_system(system);
}

TEST_MAIN(TEST(the_cache_changes_no_bit_whatever_happens_to_the_system),
          TEST(all_but_the_youngest_start_from_the_cache),
          TEST(only_the_first_play_allocates_and_the_state_does_not_grow),
          TEST(without_memory_it_plays_the_same_and_does_not_ask_again),
          TEST(a_plain_shot_with_a_push_allocates_nothing),
          TEST(an_emitter_past_the_budget_has_no_cache))
