// The snapshots with a world in tests/formats, which were made from scene-1-world.json as below.
#include <stdlib.h>

#include "scratch.h"
#include "support/saved.h"

enum { FLOOR = 1, POLYGON = 4, PURSE = 12 };

static sil_scene_file load_sample(void) {
    sil_scene_file file;
    assert_true(sil_load_scene(SOURCE_DIR "/tests/formats/scene-1-world.json", &file, NULL));
    return file;
}

// The purse rises by 2 in the second half second, when the polygon goes. The floor has yet to move.
static sil_world *sample_world(void) {
    const sil_world_def def = sil_default_world_def();
    sil_world *const world = sil_create_world(&def);
    sil_scene_file file = load_sample();
    for (size_t i = 0; i < file.def.thing_count; i++) {
        assert_int_equal(sil_world_add(world, &file.things[i], NULL), i + 1);
    }
    sil_free_scene_file(&file);
    assert_true(sil_world_update(world, 0) && sil_world_update(world, 0.5));
    assert_true(sil_world_move(world, PURSE, (sil_vec2){0, 2}, NULL));
    assert_true(sil_world_remove(world, POLYGON, NULL) && sil_world_update(world, 1));
    assert_true(sil_world_move(world, FLOOR, (sil_vec2){0, -1}, NULL));
    return world;
}

static sil_scene *sample_scene(void) {
    sil_scene_file file = load_sample();
    sil_scene *const scene = sil_create_scene(&file.def, NULL);
    sil_free_scene_file(&file);
    const sil_command drift = {.type = SIL_COMMAND_SET_DRIFT, .velocity = {1, 0}};
    for (int tick = 0; tick < 30; tick++) {
        assert_true(tick != 10 || sil_scene_apply(scene, &drift, NULL));
        sil_scene_step(scene);
    }
    return scene;
}

static bool find_thing(const sil_world *world, double seconds, sil_thing_handle handle,
                       sil_placed_thing *found) {
    for (size_t cursor = 0; sil_world_next_thing(world, seconds, &cursor, found);) {
        if (found->handle == handle) {
            return true;
        }
    }
    return false;
}

static void the_sample_of_a_world_opens_with_its_past_and_its_waiting_changes(NO_STATE) {
    sil_world *const made = sample_world();
    const sil_world_def def = sil_default_world_def();
    sil_world *const world = sil_create_world(&def);
    const saved sample = read_sample("world-1.snapshot");
    assert_memory_equal(sample.bytes, "SILWORLD\1\0\0\0\0\0\0\0", 16);
    assert_true(sil_restore_world(world, sample.bytes, sample.size, NULL));
    assert_int_equal(sil_world_get_checksum(world), sil_world_get_checksum(made));

    sil_vec2 purse;
    sil_placed_thing found;
    assert_true(sil_world_find_target(world, "purse", 0.75, &purse));
    assert_near(purse.y, 1, 1e-6);
    assert_true(find_thing(world, 0.25, POLYGON, &found) && found.thing->point_count == 5);
    assert_true(sil_world_update(world, 1.5));
    assert_false(find_thing(world, 1.5, POLYGON, &found));
    assert_true(find_thing(world, 1.5, FLOOR, &found) && found.offset.y == -1);
    free(sample.bytes);
    sil_destroy_world(world);
    sil_destroy_world(made);
}

static void the_sample_of_a_scene_with_a_world_plays_on(NO_STATE) {
    sil_scene *const made = sample_scene();
    const sil_scene_def empty = sil_default_scene_def();
    sil_scene *const scene = sil_create_scene(&empty, NULL);
    const saved sample = read_sample("scene-2-world.snapshot");
    assert_memory_equal(sample.bytes, "SILSCENE\2\0\0\0\0\0\0\0", 16);
    assert_true(sil_restore_scene(scene, sample.bytes, sample.size, NULL));
    for (int tick = 30; tick < 60; tick++) {
        assert_int_equal(sil_scene_get_checksum(scene), sil_scene_get_checksum(made));
        sil_scene_step(scene);
        sil_scene_step(made);
    }
    // After a second, the hand that the emitter goes with is halfway along its path.
    const sil_vec2 emitter = sil_get_position(sil_scene_get_system(scene, 0), 1);
    assert_near(emitter.x, -0.5, 1e-6);
    assert_near(emitter.y, 0.75, 1e-6);
    assert_true(sil_scene_get_drift(scene).x == 1);
    free(sample.bytes);
    sil_destroy_scene(scene);
    sil_destroy_scene(made);
}

TEST_MAIN(TEST(the_sample_of_a_world_opens_with_its_past_and_its_waiting_changes),
          TEST(the_sample_of_a_scene_with_a_world_plays_on))
