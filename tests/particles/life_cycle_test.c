#include "support/particles.h"

#include <math.h>

static void a_new_system_is_inert(NO_STATE) {
    const sil_system_def def = sil_default_system_def();
    sil_system *system = sil_create_system(&def);
    sil_restart(system, 0, ORIGIN);
    assert_true(sil_update(system, 5, (sil_vec2){1, 2}));
    assert_false(sil_is_enabled(system) || sil_has_desc(system));
    assert_int_equal(sil_get_block_count(system), 0);
    sil_block block;
    assert_int_equal(sil_sample(system, 0, &block), 0);
    sil_destroy_system(system);
}

static void the_descriptor_is_copied_in_and_out(NO_STATE) {
    sil_desc desc = sil_default_desc();
    sil_system *system = start_system(&desc, 0, ORIGIN);
    desc.spawn_offset.x = 5;
    desc = sil_get_desc(system);
    desc.sprite[0] = 'x';
    sil_restart(system, 0, ORIGIN);
    assert_near(current_particles(system).at[0].x, 0, 0);
    assert_string_equal(sil_get_desc(system).sprite, "soft_disc");
    sil_destroy_system(system);
}

static void a_burst_fires_again_whenever_it_is_restarted(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(32);
    desc.auto_disable_when_finished = true;
    desc.speed = sil_range_float(1, 5);
    sil_system *system = start_system(&desc, 3, ORIGIN);
    const particles first = current_particles(system);
    assert_int_equal(first.count, 32);
    const double waits[] = {0.5, 59.0 / 60, 1, 1e6};
    double now = 0;
    for (size_t i = 0; i < SIL_COUNT_OF(waits); i++) {
        now += waits[i];
        sil_update(system, now, ORIGIN);
        assert_int_equal(sil_is_enabled(system), waits[i] < 1);
        sil_restart(system, now, ORIGIN);
        assert_true(sil_is_enabled(system));
        assert_same_particles(current_particles(system), first);
    }
    sil_destroy_system(system);
}

static void only_stop_disables_the_others(NO_STATE) {
    sil_desc descs[2] = {sil_default_desc(), sil_default_desc()};
    descs[0].auto_disable_when_finished = true;
    descs[1].emission = sil_burst(3);
    for (int i = 0; i < 2; i++) {
        sil_system *system = start_system(&descs[i], 0, ORIGIN);
        sil_update(system, 1000, ORIGIN);
        assert_true(sil_is_enabled(system));
        sil_restart(system, 1000, ORIGIN);
        sil_stop(system);
        assert_false(sil_is_enabled(system));
        assert_int_equal(current_particles(system).count, 0);
        sil_destroy_system(system);
    }
}

static void mistakes_reach_the_handler_and_change_nothing(NO_STATE) {
    test_complaint reported = {0};
    sil_system_def def = sil_default_system_def();
    def.host.assert_handler = test_assert_handler(&reported);
    sil_system *system = sil_create_system(&def);
    sil_desc desc = sil_default_desc();
    sil_play(system, &desc, 0, ORIGIN);
    sil_update(system, 2, ORIGIN);
    const particles before = current_particles(system);

    assert_false(sil_update(system, 1.9, ORIGIN));
    assert_string_equal(reported.message, "");
    assert_false(sil_update(system, NAN, ORIGIN));
    assert_contains(reported.message, "now is NaN");
    assert_false(sil_update(system, 2e10, ORIGIN));
    assert_contains(reported.message, "now is 2e+10");
    assert_false(sil_update(system, 3, (sil_vec2){INFINITY, 0}));
    assert_contains(reported.message, "position is [infinity, 0]");
    sil_teleport(system, (sil_vec2){0, NAN});
    assert_contains(reported.message, "position is [0, NaN]");
    sil_restart(system, -INFINITY, ORIGIN);
    assert_contains(reported.message, "now is -infinity");
    assert_int_equal(drawn_particles(system, 1.5F).count, 0);
    assert_contains(reported.message, "alpha is 1.5");
    desc.friction = -1;
    assert_false(sil_play(system, &desc, 0, ORIGIN));
    assert_string_equal(reported.message, sil_validation_error(&desc).message);

    assert_same_particles(current_particles(system), before);
    sil_destroy_system(system);
}

static void a_failed_allocation_leaves_the_system_as_it_was(NO_STATE) {
    test_heap heap = {.fail_from = 1};
    sil_system_def def = sil_default_system_def();
    def.host.allocator = test_allocator(&heap);
    assert_null(sil_create_system(&def));
    heap = (test_heap){.fail_from = 3};
    sil_system *system = sil_create_system(&def);
    sil_desc desc = sil_default_desc();
    desc.simulation_space = SIL_SPACE_WORLD;
    assert_true(sil_play(system, &desc, 0, ORIGIN));
    sil_update(system, 2, (sil_vec2){3, 4});
    const particles before = current_particles(system);
    desc.emission = sil_continuous(110);
    assert_false(sil_play(system, &desc, 2, ORIGIN));
    assert_same_particles(current_particles(system), before);
    sil_destroy_system(system);
    assert_int_equal(heap.live_bytes, 0);
}

static void draw_order_is_layer_then_offset_then_creation(NO_STATE) {
    enum { COUNT = 70 };
    test_random random = {6};
    const sil_system_def def = sil_default_system_def();
    sil_system *systems[COUNT];
    for (int i = 0; i < COUNT; i++) {
        systems[i] = sil_create_system(&def);
        const int layer = random_int(&random, -1, 1);
        sil_set_layer(systems[i], layer, (float)random_int(&random, -2, 2));
    }
    for (size_t count = 0; count <= COUNT; count++) {
        size_t order[COUNT];
        sil_get_draw_order((const sil_system *const *)systems, count, order);
        double last_rank = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            assert_true(order[i] < count);
            const sil_system *system = systems[order[i]];
            const double rank =
                sil_get_layer(system) * 1e4 + sil_get_z_offset(system) * 100 + (double)order[i];
            assert_true(rank > last_rank);
            last_rank = rank;
        }
    }
    for (int i = 0; i < COUNT; i++) {
        sil_destroy_system(systems[i]);
    }
}

TEST_MAIN(TEST(a_new_system_is_inert), TEST(the_descriptor_is_copied_in_and_out),
          TEST(a_burst_fires_again_whenever_it_is_restarted), TEST(only_stop_disables_the_others),
          TEST(mistakes_reach_the_handler_and_change_nothing),
          TEST(a_failed_allocation_leaves_the_system_as_it_was),
          TEST(draw_order_is_layer_then_offset_then_creation))
