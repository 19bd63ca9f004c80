#include "support/particles.h"

static sil_desc still_stream(sil_space space, double rate) {
    sil_desc desc = sil_default_desc();
    desc.simulation_space = space;
    desc.emission = sil_continuous(rate);
    return desc;
}

static void with_a_still_emitter_both_spaces_agree(NO_STATE) {
    test_random random = {2};
    for (int round = 0; round < 100; round++) {
        sil_desc desc = random_desc(&random);
        const sil_vec2 emitter = random_vec2(&random, 100);
        desc.simulation_space = SIL_SPACE_LOCAL;
        sil_system *local = start_system(&desc, round, emitter);
        desc.simulation_space = SIL_SPACE_WORLD;
        sil_system *world = start_system(&desc, round, emitter);
        double now = 0;
        for (int step = 0; step < 6; step++) {
            assert_same_particles(current_particles(local), current_particles(world));
            assert_same_particles(previous_particles(local), previous_particles(world));
            assert_same_particles(drawn_particles(local, 0.3F), drawn_particles(world, 0.3F));
            now += random_between(&random, 0, 1);
            sil_update(local, now, emitter);
            sil_update(world, now, emitter);
        }
        sil_destroy_system(local);
        sil_destroy_system(world);
    }
}

static void a_fast_emitter_leaves_a_line_at_any_update_rate(NO_STATE) {
    const sil_desc desc = still_stream(SIL_SPACE_WORLD, 600);
    for (int rate = 10; rate <= 60; rate += 50) {
        sil_system *system = start_system(&desc, 0, ORIGIN);
        for (int step = 1; step <= rate * 5 / 2; step++) {
            const float x = 600.0F * (float)step / (float)rate;
            sil_update(system, (double)step / rate, (sil_vec2){x, -x / 2});
        }
        const particles now = current_particles(system);
        assert_int_equal(now.count, 600);
        for (int i = 0; i < now.count; i++) {
            assert_near(now.at[i].x, 901 + i, 1e-3);
            assert_near(now.at[i].y, (901 + i) / -2.0, 1e-3);
        }
        sil_destroy_system(system);
    }
}

static void local_particles_follow_the_emitter(NO_STATE) {
    const sil_desc desc = still_stream(SIL_SPACE_LOCAL, 10);
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_update(system, 2, (sil_vec2){4, 5});
    const particles now = current_particles(system);
    assert_int_equal(now.count, 10);
    for (int i = 0; i < now.count; i++) {
        assert_true(now.at[i].x == 4 && now.at[i].y == 5);
    }
    sil_destroy_system(system);
}

static void teleport_and_restart_leave_no_births_between(NO_STATE) {
    const sil_desc desc = still_stream(SIL_SPACE_WORLD, 600);
    const sil_vec2 far = {100, 0};
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_update(system, 0.25, ORIGIN);
    sil_teleport(system, far);
    sil_update(system, 0.5, far);
    const particles teleported = current_particles(system);
    assert_int_equal(teleported.count, 301);
    for (int i = 0; i < teleported.count; i++) {
        assert_near(teleported.at[i].x, i <= 150 ? 0 : 100, 0);
    }
    sil_stop(system);
    sil_restart(system, 1, ORIGIN);
    sil_update(system, 1.5, ORIGIN);
    const particles restarted = current_particles(system);
    assert_int_equal(restarted.count, 301);
    for (int i = 0; i < restarted.count; i++) {
        assert_near(restarted.at[i].x, 0, 0);
    }
    sil_destroy_system(system);
}

// Visiting each of the 3e12 births in the gap would outlast the test's time limit.
static void a_gap_of_a_year_visits_only_the_slots(NO_STATE) {
    const double year = 365 * 86400.0;
    const sil_desc desc = still_stream(SIL_SPACE_WORLD, 100000);
    sil_system *system = start_system(&desc, 0, (sil_vec2){(float)-year, 0});
    sil_update(system, year, ORIGIN);
    const particles now = current_particles(system);
    assert_int_equal(now.count, 100000);
    for (int i = 0; i < now.count; i++) {
        assert_near(now.at[i].x, -now.at[i].age, 1e-6);
    }
    sil_destroy_system(system);
}

static void only_world_state_grows_with_the_slots(NO_STATE) {
    test_heap heap = {0};
    sil_system_def def = sil_default_system_def();
    def.host.allocator = test_allocator(&heap);
    sil_system *system = sil_create_system(&def);
    const size_t inert_bytes = sil_get_state_bytes(system);

    const sil_desc local = still_stream(SIL_SPACE_LOCAL, 1e7);
    sil_play(system, &local, 0, ORIGIN);
    assert_int_equal(heap.calls, 1);
    assert_int_equal(sil_get_state_bytes(system), inert_bytes);

    const sil_desc world = still_stream(SIL_SPACE_WORLD, 1000);
    sil_play(system, &world, 0, ORIGIN);
    assert_int_equal(sil_get_record_count(system), 1000);
    assert_int_equal(sil_get_state_bytes(system), inert_bytes + 8000);

    sil_play(system, &local, 0, ORIGIN);
    assert_int_equal(sil_get_record_count(system), 0);
    sil_play(system, &world, 0, ORIGIN);
    assert_int_equal(heap.calls, 2);
    sil_destroy_system(system);
    assert_int_equal(heap.live_bytes, 0);
}

TEST_MAIN(TEST(with_a_still_emitter_both_spaces_agree),
          TEST(a_fast_emitter_leaves_a_line_at_any_update_rate),
          TEST(local_particles_follow_the_emitter),
          TEST(teleport_and_restart_leave_no_births_between),
          TEST(a_gap_of_a_year_visits_only_the_slots), TEST(only_world_state_grows_with_the_slots))
