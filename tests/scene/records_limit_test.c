// The limit on a scene's birth records, by each way in which a scene can get more of them.
#include "scene/scenes.h"
#include "support/saved.h"

#include <stdlib.h>
#include <string.h>

enum { FULL_SYSTEMS = SIL_MAX_SCENE_RECORDS / SIL_MAX_SLOTS };

static void a_definition_is_valid_up_to_the_limit_and_local_slots_do_not_count(NO_STATE) {
    sil_scene_system_def systems[FULL_SYSTEMS + 1];
    for (int i = 0; i < FULL_SYSTEMS; i++) {
        systems[i] = still_system(sil_burst(SIL_MAX_SLOTS), 1);
    }
    sil_desc *const last = &systems[FULL_SYSTEMS].desc;
    systems[FULL_SYSTEMS] = still_system(sil_burst(1), 1);
    const sil_scene_def def = still_scene(systems, FULL_SYSTEMS + 1);
    sil_error error;
    assert_null(sil_create_scene(&def, &error));
    assert_contains(error.message, "67108865 slots");
    assert_contains(error.message, "at most 67108864");
    last->simulation_space = SIL_SPACE_LOCAL;
    assert_true(sil_validate_scene_def(&def, &error));
    last->inherit.rotation = true;
    assert_false(sil_validate_scene_def(&def, &error));
}

// A rotation alone is the smallest record, of 4 bytes.
static void a_command_to_play_cannot_pass_it(NO_STATE) {
    sil_scene_system_def systems[FULL_SYSTEMS + 1];
    for (int i = 0; i <= FULL_SYSTEMS; i++) {
        systems[i] = still_system(sil_burst(SIL_MAX_SLOTS), 1);
        systems[i].desc.simulation_space = SIL_SPACE_LOCAL;
        systems[i].desc.inherit.rotation = i < FULL_SYSTEMS;
    }
    const sil_scene_def def = still_scene(systems, FULL_SYSTEMS + 1);
    sil_scene *scene = create_scene(&def);
    const sil_desc small = still_system(sil_burst(1), 1).desc;
    sil_command play = {.type = SIL_COMMAND_PLAY, .system = FULL_SYSTEMS, .desc = &small};
    sil_error error;
    assert_false(sil_scene_apply(scene, &play, &error));
    assert_contains(error.message, "at most 67108864");
    assert_int_equal(sil_get_record_count(sil_scene_get_system(scene, FULL_SYSTEMS)), 0);
    play.system = 0;
    apply(scene, play);
    play.system = FULL_SYSTEMS;
    apply(scene, play);
    sil_destroy_scene(scene);
}

enum { MARK = 0x1234 };

// Makes each burst of MARK particles the largest that there is. Returns how many it found.
static int enlarge_bursts(saved snapshot) {
    static const uint8_t marked[8] = {MARK & 0xff, MARK >> 8};
    static const uint8_t largest[8] = {0, 0, 0, SIL_MAX_SLOTS >> 24};
    int found = 0;
    for (size_t at = 0; at < snapshot.size; at += 8) {
        if (memcmp(snapshot.bytes + at, marked, 8) == 0) {
            memcpy(snapshot.bytes + at, largest, 8);
            found++;
        }
    }
    reseal(snapshot);
    return found;
}

// A stopped system is saved without its records, so the snapshot is small.
static void nor_can_a_snapshot_which_is_refused_before_it_allocates(NO_STATE) {
    enum { COUNT = 20 };
    sil_scene_system_def systems[COUNT];
    for (int i = 0; i < COUNT; i++) {
        systems[i] = still_system(sil_burst(MARK), 1);
    }
    test_heap heap = {0};
    sil_scene_def def = still_scene(systems, COUNT);
    def.field.host.allocator = test_allocator(&heap);
    sil_scene *scene = create_scene(&def);
    for (size_t i = 0; i < COUNT; i++) {
        apply(scene, (sil_command){.type = SIL_COMMAND_STOP, .system = i});
    }
    const saved snapshot = save_scene(scene);
    assert_int_equal(enlarge_bursts(snapshot), COUNT);
    const size_t calls = heap.calls;
    sil_error error;
    assert_false(sil_restore_scene(scene, snapshot.bytes, snapshot.size, &error));
    assert_contains(error.message, "at most 67108864");
    assert_int_equal(heap.calls, calls);
    free(snapshot.bytes);
    sil_destroy_scene(scene);
}

TEST_MAIN(TEST(a_definition_is_valid_up_to_the_limit_and_local_slots_do_not_count),
          TEST(a_command_to_play_cannot_pass_it),
          TEST(nor_can_a_snapshot_which_is_refused_before_it_allocates))
