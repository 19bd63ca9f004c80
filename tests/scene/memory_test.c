#include "scene/scenes.h"
#include "support/flight.h"

static int draw(const sil_system *system) {
    int count = 0;
    sil_quads quads;
    for (int index = 0; index < sil_get_block_count(system); index++) {
        count += sil_build_quads(system, index, 0.5F, sil_default_view(), &quads);
    }
    return count;
}

static void a_thousand_frames_of_a_game_call_no_allocator(NO_STATE) {
    test_heap heap = {0};
    sil_system_def def = sil_default_system_def();
    def.host.allocator = test_allocator(&heap);
    sil_scene_system_def member = still_system(sil_continuous(200), 1);
    member.desc.deposit = 0.1;
    sil_scene_def scene_def = still_scene(&member, 1);
    scene_def.field.host = def.host;
    sil_pool_def pool_def = sil_default_pool_def();
    pool_def.host = def.host;
    sil_scene *scene = create_scene(&scene_def);
    sil_pool *pool = sil_create_pool(&pool_def);
    sil_system *system = sil_create_system(&def);
    sil_play(system, &member.desc, 0, ORIGIN);
    flight way = {.interval = 1.0 / 60};
    const sil_emitter_path path = flight_path(&way);
    const sil_shot shot = sil_default_shot();
    static uint8_t bytes[1 << 14];

    const size_t calls = heap.calls;
    int drawn = 0;
    for (int tick = 1; tick <= 1000; tick++) {
        const double now = flight_time(&way, tick);
        fly(system, &way, tick - 1, tick);
        assert_true(sil_seek(system, now / 2, &path) && sil_seek(system, now, &path));
        assert_true(
            sil_restore_system(system, bytes, sil_save_system(system, bytes, sizeof bytes), NULL));
        sil_scene_step(scene);
        assert_true(
            sil_restore_scene(scene, bytes, sil_save_scene(scene, bytes, sizeof bytes), NULL));
        sil_pool_fire(pool, &member.desc, now, &shot);
        sil_pool_update(pool, now);
        drawn += draw(system) + draw(sil_scene_get_system(scene, 0)) +
                 draw(sil_pool_get_system(pool, 0));
    }
    assert_int_equal(heap.calls, calls);
    assert_true(drawn > 400000);
    sil_destroy_system(system);
    sil_destroy_pool(pool);
    sil_destroy_scene(scene);
    assert_int_equal(heap.live_bytes, 0);
}

TEST_MAIN(TEST(a_thousand_frames_of_a_game_call_no_allocator))
