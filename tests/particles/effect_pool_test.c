#include "support/voyage.h"

static sil_pool *pool_on(test_heap *heap, size_t capacity) {
    sil_pool_def def = sil_default_pool_def();
    def.host.allocator = test_allocator(heap);
    def.capacity = capacity;
    def.replaces_oldest = true;
    return sil_create_pool(&def);
}

static sil_shot shot_of(const voyage *trip) {
    const sil_emitter_state at = trip->states[0];
    return (sil_shot){.position = at.position,
                      .rotation_degrees = at.rotation_degrees,
                      .scale = at.scale,
                      .amount = at.amount,
                      .seed = trip->seed,
                      .emit_seconds = 1.2345};
}

static void a_shot_is_a_still_system_and_then_frees_its_place(NO_STATE) {
    test_heap heap = {0};
    sil_pool *pool = pool_on(&heap, 1);
    int seen = 0;
    FOR_EACH_SEED(seed, 100) {
        const voyage *trip = random_voyage(seed);
        const sil_shot shot = shot_of(trip);
        static voyage steered;
        steered = *trip;
        if (shot.rotation_degrees != 0 || shot.scale != 1 || shot.amount != 1) {
            sil_make_steerable(&steered.effect);
        }
        sil_system *system = start_voyage(&steered);
        assert_true(sil_pool_fire_effect(pool, &trip->effect, trip->origin, &shot));
        sil_update(system, trip->origin + 0.9, shot.position);
        sil_pool_update(pool, trip->origin + 0.9);
        if (sil_pool_get_count(pool) > 0) {
            assert_same_particles(current_particles(sil_pool_get_system(pool, 0)),
                                  current_particles(system));
            seen += (int)sil_get_living_count(system);
        } else {
            assert_int_equal(sil_get_living_count(system), 0);
        }
        sil_pool_update(pool, trip->origin + 20);
        assert_int_equal(sil_pool_get_count(pool), 0);
        sil_destroy_system(system);
    }
    assert_true(seen > 3000);
    sil_destroy_pool(pool);
    assert_int_equal(heap.live_bytes, 0);
}

static void a_pool_of_effects_is_saved_whole_and_left_alone_without_memory(NO_STATE) {
    static uint8_t bytes[1 << 17];
    test_heap heap = {0};
    sil_pool *pool = pool_on(&heap, 4);
    FOR_EACH_SEED(seed, 40) {
        const voyage *trip = random_voyage(seed);
        const sil_shot shot = shot_of(trip);
        const double now = (double)seed * 0.3;
        sil_pool_update(pool, now);
        const uint64_t before = sil_pool_get_checksum(pool);
        heap.fail_from = heap.calls + 1;
        if (!sil_pool_fire_effect(pool, &trip->effect, now, &shot)) {
            assert_int_equal(sil_pool_get_checksum(pool), before);
            heap.fail_from = 0;
            assert_true(sil_pool_fire_effect(pool, &trip->effect, now, &shot));
        }
        heap.fail_from = 0;

        test_heap other = {0};
        sil_pool *copy = pool_on(&other, 4);
        const size_t size = sil_save_pool(pool, bytes, sizeof bytes);
        other.fail_from = other.calls + 1;
        while (!sil_restore_pool(copy, bytes, size, NULL)) {
            assert_int_equal(sil_pool_get_count(copy), 0);
            assert_true(other.calls < 50);
            other.fail_from = other.calls + 2;
        }
        assert_int_equal(sil_pool_get_checksum(copy), sil_pool_get_checksum(pool));
        assert_int_equal(hash_of_quads(sil_pool_get_system(copy, 0), 1),
                         hash_of_quads(sil_pool_get_system(pool, 0), 1));
        sil_destroy_pool(copy);
        assert_int_equal(other.live_bytes, 0);
    }
    sil_destroy_pool(pool);
}

TEST_MAIN(TEST(a_shot_is_a_still_system_and_then_frees_its_place),
          TEST(a_pool_of_effects_is_saved_whole_and_left_alone_without_memory))
