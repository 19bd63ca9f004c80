#include "scene/scenes.h"
#include "support/flight.h"
#include "support/saved.h"

#include <stdlib.h>

// tests/formats/scene-1.snapshot is this after `play_ticks(scene, 0, 0, 25)`.
static sil_scene *windy_scene(test_heap *heap) {
    sil_scene_system_def systems[] = {still_system(sil_continuous(30), 0.2F),
                                      still_system(sil_burst(4), 0.5F)};
    systems[0].carrier = true;
    systems[0].layer = 1;
    systems[1].desc.deposit = 0.5;
    const sil_scheduled_deposit deposits[] = {{40, 1, 1, 0}, {3, -1, 0, 0}, {90, 0, -1, 0}};
    sil_scene_def def = sil_default_scene_def();
    def.field.width = 6;
    def.field.height = 5;
    def.field.climate.wind_x = 0.3;
    def.systems = systems;
    def.system_count = SIL_COUNT_OF(systems);
    def.deposits = deposits;
    def.deposit_count = SIL_COUNT_OF(deposits);
    if (heap != NULL) {
        def.field.host.allocator = test_allocator(heap);
    }
    return create_scene(&def);
}

// The commands depend only on the seed and the tick.
static void play_ticks(sil_scene *scene, uint64_t seed, int from, int to) {
    for (int tick = from; tick < to; tick++) {
        test_random random = {seed * 1000 + (uint64_t)tick};
        sil_command command = {.system = (size_t)tick % 2, .position = random_vec2(&random, 1.5)};
        sil_desc desc = sil_default_desc();
        if (seed > 0 && random_int(&random, 0, 3) == 0) {
            desc = random_desc(&random);
            desc.deposit = 0.01;
            command.type = random_int(&random, 0, SIL_COMMAND_CLEAR_FIELD);
            command.desc = &desc;
            command.climate = (sil_climate){.diffusion = 0.1, .wind_z = command.position.x};
        }
        apply(scene, command);
        sil_scene_step(scene);
    }
}

static void assert_same_scenes(const sil_scene *a, const sil_scene *b) {
    assert_int_equal(sil_scene_get_tick(a), sil_scene_get_tick(b));
    assert_memory_equal(sil_field_get_cells(sil_scene_get_field(a)),
                        sil_field_get_cells(sil_scene_get_field(b)), sizeof(double[6 * 5]));
    assert_int_equal(sil_scene_get_system_count(a), 2);
    for (size_t i = 0; i < 2; i++) {
        assert_same_systems(sil_scene_get_system(a, i), sil_scene_get_system(b, i));
        assert_int_equal(sil_scene_get_draw_order(a)[i], sil_scene_get_draw_order(b)[i]);
    }
    assert_int_equal(sil_scene_get_checksum(a), sil_scene_get_checksum(b));
}

static sil_scene *empty_scene(test_heap *heap) {
    sil_scene_def def = sil_default_scene_def();
    if (heap != NULL) {
        def.field.host.allocator = test_allocator(heap);
    }
    return create_scene(&def);
}

static void rolling_back_from_a_wrong_guess_equals_never_making_it(NO_STATE) {
    for (uint64_t seed = 1; seed <= 40; seed++) {
        test_heap heap = {0};
        sil_scene *scene = windy_scene(&heap);
        sil_scene *straight = windy_scene(NULL);
        sil_scene *joiner = empty_scene(NULL);
        const int fork = (int)seed * 2;
        play_ticks(scene, seed, 0, fork);
        const saved snapshot = save_scene(scene);
        play_ticks(scene, seed + 100, fork, fork + 30);
        const size_t calls = heap.calls;
        assert_true(sil_restore_scene(scene, snapshot.bytes, snapshot.size, NULL));
        assert_int_equal(heap.calls, calls);
        assert_true(sil_restore_scene(joiner, snapshot.bytes, snapshot.size, NULL));
        play_ticks(scene, seed, fork, 100);
        play_ticks(joiner, seed, fork, 100);
        play_ticks(straight, seed, 0, 100);
        assert_same_scenes(scene, straight);
        assert_same_scenes(joiner, straight);
        sil_destroy_scene(scene);
        sil_destroy_scene(straight);
        sil_destroy_scene(joiner);
        free(snapshot.bytes);
    }
}

static void the_sample_of_version_1_opens_whole(NO_STATE) {
    const saved sample = read_sample("scene-1.snapshot");
    sil_scene *restored = empty_scene(NULL);
    sil_scene *made = windy_scene(NULL);
    assert_true(sil_restore_scene(restored, sample.bytes, sample.size, NULL));
    play_ticks(restored, 0, 25, 95);
    play_ticks(made, 0, 0, 95);
    assert_true(mass_of(restored) > 0);
    assert_same_scenes(restored, made);
    sil_destroy_scene(restored);
    sil_destroy_scene(made);
    free(sample.bytes);
}

static bool restores(sil_scene *scene, saved snapshot, sil_error *error) {
    const uint64_t before = sil_scene_get_checksum(scene);
    const bool restored = sil_restore_scene(scene, snapshot.bytes, snapshot.size, error);
    assert_true(restored || sil_scene_get_checksum(scene) == before);
    return restored;
}

static void damage_is_refused_or_safe_to_run_even_under_a_right_checksum(NO_STATE) {
    const saved whole = read_sample("scene-1.snapshot");
    sil_scene *scene = windy_scene(NULL);
    for (size_t at = 0; at < whole.size; at++) {
        const saved cut = copy_of_start(whole, at);
        const saved changed = copy_of_start(whole, whole.size);
        changed.bytes[at] ^= 1U << at % 7;
        assert_false(restores(scene, cut, NULL));
        assert_false(restores(scene, changed, NULL));
        reseal(changed);
        if (restores(scene, changed, NULL)) {
            sil_scene_step(scene);
            assert_true(mass_of(scene) >= 0);
        }
        free(cut.bytes);
        free(changed.bytes);
    }
    sil_destroy_scene(scene);
    free(whole.bytes);
}

// Flags of a system are single bits, so this pauses each, too.
static void whatever_is_restored_can_be_saved_and_restored_a_tick_later(NO_STATE) {
    const saved whole = read_sample("scene-1.snapshot");
    sil_scene *scene = empty_scene(NULL);
    for (size_t bit = 0; bit < whole.size; bit++) {
        const saved changed = copy_of_start(whole, whole.size);
        changed.bytes[bit / 8 * 8] ^= 1U << bit % 8;
        reseal(changed);
        if (restores(scene, changed, NULL)) {
            sil_scene_step(scene);
            const saved later = save_scene(scene);
            assert_true(restores(scene, later, NULL));
            free(later.bytes);
        }
        free(changed.bytes);
    }
    sil_destroy_scene(scene);
    free(whole.bytes);
}

static void a_system_is_not_taken_for_a_scene(NO_STATE) {
    const saved system = read_sample("system-1.snapshot");
    sil_scene *scene = empty_scene(NULL);
    sil_error error;
    assert_false(restores(scene, system, &error));
    assert_contains(error.message, "scene");
    sil_destroy_scene(scene);
    free(system.bytes);
}

static void each_failed_allocation_leaves_the_scene_as_it_was(NO_STATE) {
    const saved sample = read_sample("scene-1.snapshot");
    test_heap heap = {0};
    sil_scene *scene = empty_scene(&heap);
    const size_t held = heap.live_bytes;
    sil_error error;
    size_t failures = 0;
    for (heap.fail_from = heap.calls + 1; !restores(scene, sample, &error);
         heap.fail_from = heap.calls + ++failures + 1) {
        assert_contains(error.message, "out of memory");
        assert_int_equal(heap.live_bytes, held);
    }
    assert_true(failures >= 8);
    sil_destroy_scene(scene);
    assert_int_equal(heap.live_bytes, 0);
    free(sample.bytes);
}

TEST_MAIN(TEST(rolling_back_from_a_wrong_guess_equals_never_making_it),
          TEST(the_sample_of_version_1_opens_whole),
          TEST(damage_is_refused_or_safe_to_run_even_under_a_right_checksum),
          TEST(whatever_is_restored_can_be_saved_and_restored_a_tick_later),
          TEST(a_system_is_not_taken_for_a_scene),
          TEST(each_failed_allocation_leaves_the_scene_as_it_was))
