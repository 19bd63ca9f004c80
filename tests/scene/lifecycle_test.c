// Making a scene, and its memory.
#include <math.h>

#include "scene/catch_up.h"
#include "scene/scenes.h"

static void assert_refused(const sil_scene_def *def, const char *message) {
    sil_error error;
    assert_false(sil_validate_scene_def(def, NULL));
    assert_null(sil_create_scene(def, &error));
    assert_contains(error.message, message);
}

static void messages_name_the_place_in_the_scene(NO_STATE) {
    sil_scene_system_def systems[] = {sil_default_scene_system_def(),
                                      sil_default_scene_system_def()};
    sil_scheduled_deposit deposits[] = {{1, 0, 0, 0}, {1, 0, 0, 0}};
    sil_scene_def def = still_scene(NULL, 2);
    assert_refused(&def, "systems is NULL");
    def.systems = systems;
    systems[1].position.y = INFINITY;
    assert_refused(&def, "systems[1].position is [0, infinity]");
    systems[0].z_offset = NAN;
    assert_refused(&def, "systems[0].z_offset is NaN");
    systems[0].desc.friction = -1;
    assert_refused(&def, "systems[0].effect: friction");
    def.deposit_count = 2;
    assert_refused(&def, "deposits is NULL");
    def.deposits = deposits;
    deposits[1].tick = 0;
    assert_refused(&def, "field.deposits[1].tick is 0");
    deposits[0].x = NAN;
    assert_refused(&def, "field.deposits[0].position is [NaN, 0]");
    def.field.width = 0;
    assert_refused(&def, "field.width is 0");
}

static void systems_keep_their_order_and_are_drawn_by_layer(NO_STATE) {
    sil_scene_system_def systems[4];
    for (int i = 0; i < 4; i++) {
        systems[i] = sil_default_scene_system_def();
    }
    systems[0].layer = 1;
    systems[3].z_offset = -1;
    const sil_scene_def def = still_scene(systems, 4);
    sil_scene *const scene = create_scene(&def);
    assert_memory_equal(sil_scene_get_draw_order(scene), ((size_t[]){3, 1, 2, 0}),
                        sizeof(size_t[4]));
    assert_int_equal(sil_scene_get_system_count(scene), 4);
    assert_int_equal(sil_get_layer(sil_scene_get_system(scene, 0)), 1);
    assert_null(sil_scene_get_system(scene, 4));
    run_ticks(scene, 90);
    assert_int_equal(sil_scene_get_tick(scene), 90);
    assert_near(sil_get_elapsed(sil_scene_get_system(scene, 3)), 1.5, 0);
    sil_destroy_scene(scene);
}

static sil_scene *try_busy_scene(test_heap *heap, sil_error *error) {
    sil_scene_system_def systems[] = {still_system(sil_continuous(100), 0.1F),
                                      still_system(sil_burst(10), 0.1F)};
    systems[0].desc.deposit = 1;
    sil_scene_def def = still_scene(systems, 2);
    def.deposits = &(sil_scheduled_deposit){.tick = 3};
    def.deposit_count = 1;
    def.field.host.allocator = test_allocator(heap);
    return sil_create_scene(&def, error);
}

static void any_failed_allocation_is_an_error_and_leaks_nothing(NO_STATE) {
    test_heap enough = {0};
    sil_destroy_scene(try_busy_scene(&enough, NULL));
    assert_true(enough.calls > 0);
    assert_int_equal(enough.live_bytes, 0);
    size_t failures = 0;
    for (sil_scene *scene = NULL; scene == NULL; failures++) {
        test_heap heap = {.fail_from = failures + 1};
        sil_error error = {0};
        scene = try_busy_scene(&heap, &error);
        assert_contains(error.message, scene == NULL ? "out of memory" : "");
        sil_destroy_scene(scene);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_true(failures > 5);
}

static void ticks_allocate_nothing_and_a_failed_play_changes_nothing(NO_STATE) {
    test_heap heap = {0};
    sil_scene *const scene = try_busy_scene(&heap, NULL);
    const size_t calls = heap.calls;
    run_ticks(scene, 30);
    assert_int_equal(heap.calls, calls);

    heap.fail_from = calls + 1;
    const sil_desc larger = still_system(sil_burst(100000), 1).desc;
    sil_error error;
    assert_false(
        sil_scene_apply(scene, &(sil_command){.type = SIL_COMMAND_PLAY, .desc = &larger}, &error));
    assert_contains(error.message, "out of memory for an effect of 100000 slots");
    const double mass = mass_of(scene);
    run_ticks(scene, 30);
    assert_near(sil_get_elapsed(sil_scene_get_system(scene, 0)), 1, 0);
    assert_near(mass_of(scene) - mass, 50, 0);
    sil_destroy_scene(scene);
}

static void bad_sources_probes_and_agents_are_named(NO_STATE) {
    enum { CASES = 5 };
    static const char *const messages[CASES] = {"field.sources is NULL", "field.probes is NULL",
                                                "agents.count", "agents.radius", "agents.steering"};
    sil_scene_def defs[CASES];
    for (int i = 0; i < CASES; i++) {
        defs[i] = still_scene(NULL, 0);
        defs[i].agents.count = 1;
    }
    defs[0].source_count = 1;
    defs[1].probe_count = 1;
    defs[2].agents.count = SIL_MAX_AGENTS + 1;
    defs[3].agents.radius = -1;
    defs[4].agents.steering = 1e300;
    for (int i = 0; i < CASES; i++) {
        sil_error error;
        assert_null(sil_create_scene(&defs[i], &error));
        assert_contains(error.message, messages[i]);
    }
}

static void move_right(double now, sil_emitter_state *state, void *user) {
    (void)user;
    state->position.x = (float)(6 * now);
}

static void a_new_scene_catches_up_with_a_running_one(NO_STATE) {
    const sil_scene_system_def systems[] = {still_system(sil_continuous(6), 9),
                                            still_system(sil_continuous(6), 9)};
    sil_scene_def def = still_scene(systems, 1);
    sil_scene *const running = create_scene(&def);
    run_ticks(running, 30);
    apply(running, (sil_command){.type = SIL_COMMAND_RESTART});
    run_ticks(running, 60);

    def = still_scene(systems, 2);
    def.deposits = (const sil_scheduled_deposit[]){{.tick = 90, .x = 1}, {.tick = 91, .x = 2}};
    def.deposit_count = 2;
    sil_scene *const scene = create_scene(&def);
    sil_catch_up(scene, running, 0,
                 &(sil_emitter_path){.locate = move_right, .interval = 1.0 / 60});
    assert_int_equal(sil_scene_get_tick(scene), 90);
    for (size_t i = 0; i < 2; i++) {
        const sil_system *const system = sil_scene_get_system(scene, i);
        assert_near(sil_get_elapsed(system), i == 0 ? 1 : 1.5, 0);
        assert_near(sil_get_position(system, 1).x, i == 0 ? 6 : 0, 1e-6);
    }
    sil_scene_step(scene);
    assert_near(cell_at(scene, 1, 0), 0, 0);
    assert_near(cell_at(scene, 2, 0), def.field.deposit_amount, 0);
    sil_destroy_scene(scene);
    sil_destroy_scene(running);
}

TEST_MAIN(TEST(messages_name_the_place_in_the_scene),
          TEST(systems_keep_their_order_and_are_drawn_by_layer),
          TEST(any_failed_allocation_is_an_error_and_leaks_nothing),
          TEST(ticks_allocate_nothing_and_a_failed_play_changes_nothing),
          TEST(bad_sources_probes_and_agents_are_named),
          TEST(a_new_scene_catches_up_with_a_running_one))
