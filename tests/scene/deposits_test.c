// What carriers, deaths and the schedule put into the field, and when.
#include "scene/scenes.h"

static void a_deposit_first_moves_in_the_next_tick(NO_STATE) {
    sil_scene_system_def carrier = sil_default_scene_system_def();
    carrier.carrier = true;
    sil_scene_def def = still_scene(&carrier, 1);
    def.field.climate.wind_x = 0.5;
    sil_scene *const scene = create_scene(&def);
    assert_near(mass_of(scene), 0, 0);
    sil_scene_step(scene);
    assert_near(cell_at(scene, 0, 0), 0.25, 0);
    sil_scene_step(scene);
    assert_near(cell_at(scene, 0, 0), 0.375, 0);
    assert_near(cell_at(scene, 1, 0), 0.125, 0);
    sil_destroy_scene(scene);
}

static void only_carriers_deposit_and_off_the_grid_in_the_nearest_cell(NO_STATE) {
    sil_scene_system_def systems[] = {sil_default_scene_system_def(),
                                      sil_default_scene_system_def()};
    systems[1].carrier = true;
    systems[1].position = (sil_vec2){500, -3};
    sil_scene_def def = still_scene(systems, 2);
    def.field.capacity = 5;
    sil_scene *const scene = create_scene(&def);
    run_ticks(scene, 30);
    assert_near(cell_at(scene, 10, -3), 5, 0);
    assert_near(mass_of(scene), 5, 0);
    sil_destroy_scene(scene);
}

static void scheduled_deposits_come_once_at_their_ticks_in_any_order(NO_STATE) {
    enum { COUNT = 500, LAST_TICK = 90 };
    sil_scheduled_deposit deposits[COUNT] = {{.tick = UINT64_MAX}};
    int due[LAST_TICK + 2] = {0};
    test_random random = {1};
    for (int i = 1; i < COUNT; i++) {
        deposits[i] = (sil_scheduled_deposit){random_int(&random, 1, LAST_TICK), 2, -7, 0};
        due[deposits[i].tick]++;
    }
    sil_scene_def def = still_scene(NULL, 0);
    def.deposits = deposits;
    def.deposit_count = COUNT;
    sil_scene *const scene = create_scene(&def);
    int made = 0;
    for (int tick = 1; tick <= LAST_TICK + 1; tick++) {
        sil_scene_step(scene);
        made += due[tick];
        assert_near(cell_at(scene, 2, -7), 0.25 * made, 0);
        assert_near(mass_of(scene), 0.25 * made, 0);
    }
    sil_destroy_scene(scene);
}

static void a_burst_deposits_where_and_when_it_dies(NO_STATE) {
    for (int space = SIL_SPACE_LOCAL; space <= SIL_SPACE_WORLD; space++) {
        sil_scene_system_def burst = still_system(sil_burst(300), 0.5F);
        burst.position = (sil_vec2){1, -2};
        burst.desc.simulation_space = space;
        burst.desc.direction = (sil_vec2){0, 1};
        burst.desc.direction_spread_degrees = 0;
        burst.desc.speed = sil_range_float(12, 12);
        burst.desc.auto_disable_when_finished = true;
        burst.desc.deposit = 0.5;
        const sil_scene_def def = still_scene(&burst, 1);
        sil_scene *const scene = create_scene(&def);
        run_ticks(scene, 29);
        assert_near(mass_of(scene), 0, 0);
        sil_scene_step(scene);
        assert_near(cell_at(scene, 1, 4), 150, 0);
        run_ticks(scene, 60);
        assert_near(mass_of(scene), 150, 0);
        sil_destroy_scene(scene);
    }
}

// Birth j is at j / 1024 s and dies 1 / 256 s later, so each slot is reused four times in a tick.
// By one second, births 0 to 1020 have died.
static void each_particle_deposits_once_when_slots_are_reused_within_a_tick(NO_STATE) {
    for (int space = SIL_SPACE_LOCAL; space <= SIL_SPACE_WORLD; space++) {
        sil_scene_system_def stream = still_system(sil_continuous(1024), 1.0F / 256);
        stream.desc.simulation_space = space;
        stream.desc.deposit = 1;
        const sil_scene_def def = still_scene(&stream, 1);
        sil_scene *const scene = create_scene(&def);
        run_ticks(scene, 60);
        assert_near(mass_of(scene), 1021, 0);
        sil_destroy_scene(scene);
    }
}

static void a_death_off_the_grid_deposits_nothing(NO_STATE) {
    sil_scene_system_def bursts[] = {still_system(sil_burst(4), 0.1F),
                                     still_system(sil_burst(3), 0.1F)};
    bursts[0].position.x = 10.6F;
    bursts[1].position.x = 10.5F;
    bursts[0].desc.deposit = bursts[1].desc.deposit = 1;
    const sil_scene_def def = still_scene(bursts, 2);
    sil_scene *const scene = create_scene(&def);
    run_ticks(scene, 10);
    assert_near(cell_at(scene, 10, 0), 3, 0);
    assert_near(mass_of(scene), 3, 0);
    sil_destroy_scene(scene);
}

static void looking_does_not_change_the_run(NO_STATE) {
    sil_scene_system_def spray = still_system(sil_continuous(200), 0.3F);
    spray.desc.spawn_position_radius = 8;
    spray.desc.deposit = 0.1;
    spray.carrier = true;
    sil_scene_def def = sil_default_scene_def();
    def.systems = &spray;
    def.system_count = 1;
    sil_scene *const watched = create_scene(&def);
    sil_scene *const unwatched = create_scene(&def);
    for (int tick = 0; tick < 60; tick++) {
        sil_scene_step(watched);
        sil_scene_step(unwatched);
        sil_block block;
        assert_true(sil_sample_blended(sil_scene_get_system(watched, 0), 0, 0.5F, &block) > 0);
        assert_true(mass_of(watched) > 0);
        assert_memory_equal(sil_field_get_cells(sil_scene_get_field(watched)),
                            sil_field_get_cells(sil_scene_get_field(unwatched)),
                            sizeof(double) * 40 * 26);
    }
    sil_destroy_scene(watched);
    sil_destroy_scene(unwatched);
}

TEST_MAIN(TEST(a_deposit_first_moves_in_the_next_tick),
          TEST(only_carriers_deposit_and_off_the_grid_in_the_nearest_cell),
          TEST(scheduled_deposits_come_once_at_their_ticks_in_any_order),
          TEST(a_burst_deposits_where_and_when_it_dies),
          TEST(each_particle_deposits_once_when_slots_are_reused_within_a_tick),
          TEST(a_death_off_the_grid_deposits_nothing), TEST(looking_does_not_change_the_run))
