#include <math.h>
#include <string.h>

#include "player/commands.h"
#include "player/figure_eight.h"
#include "player/simulation.h"
#include "support/support.h"

#define APPLY(simulation, ...)                                                                     \
    assert_true(                                                                                   \
        sil_simulation_apply(simulation, &(sil_simulation_command){.type = __VA_ARGS__}, NULL))

#define APPLY_TO_SCENE(simulation, ...)                                                            \
    APPLY(simulation, SIL_SIMULATION_SCENE_COMMAND, .scene_command = {.type = __VA_ARGS__})

// Still particles that live for a second.
static sil_effect_file still_effect(sil_emission emission) {
    sil_effect_file effect = {.effect = {1, {sil_default_desc()}}, .name = "still"};
    effect.effect.emitters[0].emission = emission;
    effect.effect.emitters[0].lifetime = sil_range_float(1, 1);
    return effect;
}

static sil_simulation *simulation_on(const sil_host *host, const sil_effect_file *effect) {
    sil_effect_file copy = effect != NULL ? *effect : (sil_effect_file){0};
    sil_scene_system_def system = sil_default_scene_system_def();
    system.effect = &copy.effect;
    system.carrier = true;
    sil_scene_file file = {.def = sil_default_scene_def(), .effects = &copy};
    file.def.systems = &system;
    file.def.system_count = effect != NULL ? 1 : 0;
    file.def.deposits = &(sil_scheduled_deposit){.tick = 30, .x = 9.9, .z = 6.4};
    file.def.deposit_count = 1;
    return sil_create_simulation(host, &file, NULL);
}

static sil_simulation *simulation_of(sil_emission emission) {
    const sil_host host = sil_default_host();
    const sil_effect_file effect = still_effect(emission);
    return simulation_on(&host, &effect);
}

static void run(sil_simulation *simulation, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        sil_simulation_step(simulation);
    }
}

static const sil_system *steered_of(const sil_simulation *simulation) {
    const sil_simulation_state state = sil_simulation_get_state(simulation);
    return sil_scene_get_system(state.scene, state.steered);
}

static float oldest_x(const sil_scene *scene) {
    static sil_block block;
    assert_true(sil_sample(sil_scene_get_system(scene, 0), 0, &block) > 0);
    return block.samples.x[0];
}

static uint64_t mix(uint64_t hash, const void *data, size_t size) {
    for (size_t index = 0; index < size; index++) {
        hash = (hash ^ ((const uint8_t *)data)[index]) * 0x100000001B3U;
    }
    return hash;
}

static uint64_t fingerprint(const sil_simulation *simulation) {
    static sil_block block;
    const sil_simulation_state state = sil_simulation_get_state(simulation);
    uint64_t hash =
        mix(state.space + 2 * state.comparing + 4 * state.stopped,
            sil_field_get_cells(sil_scene_get_field(state.scene)), sizeof(double) * 40 * 26);
    for (int index = 0; index < sil_get_block_count(steered_of(simulation)); index++) {
        const size_t size = sizeof(float) * sil_sample(steered_of(simulation), index, &block);
        hash = mix(mix(hash, block.samples.x, size), block.samples.y, size);
    }
    return hash;
}

static void one_drag_moves_local_particles_and_leaves_world_ones(NO_STATE) {
    sil_simulation *simulation = simulation_of(sil_continuous(20));
    APPLY(simulation, SIL_SIMULATION_SET_COMPARE, .on = true);
    run(simulation, 10);
    APPLY_TO_SCENE(simulation, SIL_COMMAND_MOVE, .position = {4, 0});
    run(simulation, 10);
    const sil_simulation_state both = sil_simulation_get_state(simulation);
    assert_near(oldest_x(both.compared[SIL_SPACE_LOCAL]), 4, 1e-6);
    assert_near(oldest_x(both.compared[SIL_SPACE_WORLD]), 0, 1e-6);

    APPLY(simulation, SIL_SIMULATION_SET_SPACE, .space = SIL_SPACE_WORLD);
    APPLY(simulation, SIL_SIMULATION_SET_COMPARE, .on = false);
    assert_false(sil_simulation_get_state(simulation).comparing);
    assert_near(oldest_x(sil_simulation_get_state(simulation).scene), 0, 1e-6);
    sil_destroy_simulation(simulation);
}

static void comparing_does_not_disturb_the_field_or_its_deposits(NO_STATE) {
    sil_simulation *plain = simulation_of(sil_continuous(20));
    sil_simulation *compared = simulation_of(sil_continuous(20));
    run(plain, 40);
    for (int round = 0; round < 4; round++) {
        APPLY(compared, SIL_SIMULATION_SET_COMPARE, .on = round % 2 == 1);
        run(compared, 10);
    }
    const double *cells =
        sil_field_get_cells(sil_scene_get_field(sil_simulation_get_state(plain).scene));
    assert_true(cells[40 * 26 - 1] > 0.01);
    for (int space = 0; space < 2; space++) {
        const sil_scene *scene = sil_simulation_get_state(compared).compared[space];
        assert_memory_equal(sil_field_get_cells(sil_scene_get_field(scene)), cells,
                            sizeof(double) * 40 * 26);
    }
    sil_destroy_simulation(plain);
    sil_destroy_simulation(compared);
}

static void the_space_outlasts_the_effect_and_a_switch_keeps_it_full(NO_STATE) {
    sil_simulation *simulation = simulation_of(sil_continuous(20));
    APPLY(simulation, SIL_SIMULATION_SET_SPACE, .space = SIL_SPACE_WORLD);
    assert_int_equal(sil_get_living_count(steered_of(simulation)), 20);
    APPLY_TO_SCENE(simulation, SIL_COMMAND_RESTART);
    assert_int_equal(sil_get_living_count(steered_of(simulation)), 1);
    const sil_effect_file local = still_effect(sil_burst(7));
    APPLY(simulation, SIL_SIMULATION_PLAY, .effect = &local);
    assert_int_equal(sil_get_record_count(steered_of(simulation)), 7);
    sil_destroy_simulation(simulation);
}

static void a_burst_plays_again_after_its_pause_unless_stopped(NO_STATE) {
    for (int disables = 0; disables < 2; disables++) {
        const sil_host host = sil_default_host();
        sil_effect_file effect = still_effect(sil_burst(32));
        effect.effect.emitters[0].auto_disable_when_finished = disables;
        sil_simulation *simulation = simulation_on(&host, &effect);
        run(simulation, 60 + SIL_REPLAY_PAUSE_TICKS - 1);
        assert_int_equal(sil_get_living_count(steered_of(simulation)), 0);
        run(simulation, 1);
        assert_int_equal(sil_get_living_count(steered_of(simulation)), 32);

        APPLY_TO_SCENE(simulation, SIL_COMMAND_STOP);
        APPLY(simulation, SIL_SIMULATION_SET_SPACE, .space = SIL_SPACE_WORLD);
        assert_false(sil_is_enabled(steered_of(simulation)));
        APPLY(simulation, SIL_SIMULATION_SET_COMPARE, .on = true);
        for (int tick = 0; tick < 200; tick++) {
            run(simulation, 1);
            assert_false(sil_is_enabled(steered_of(simulation)));
        }
        APPLY_TO_SCENE(simulation, SIL_COMMAND_RESTART);
        assert_int_equal(sil_get_living_count(steered_of(simulation)), 32);
        sil_destroy_simulation(simulation);
    }
}

static void the_emitter_glides_onto_a_figure_of_eight_until_a_drag(NO_STATE) {
    sil_simulation *simulation = simulation_of(sil_continuous(20));
    APPLY_TO_SCENE(simulation, SIL_COMMAND_TELEPORT, .position = {-9, 5});
    APPLY(simulation, SIL_SIMULATION_SET_FIGURE_EIGHT, .on = true);
    for (int tick = 1; tick <= 2 * SIL_FIGURE_EIGHT_TICKS; tick++) {
        run(simulation, 1);
        const sil_vec2 from = sil_get_position(steered_of(simulation), 0);
        const sil_vec2 to = sil_get_position(steered_of(simulation), 1);
        assert_true(hypotf(to.x - from.x, to.y - from.y) < 0.6F);
        if (tick >= 60) {
            const double angle = 2 * M_PI * tick / SIL_FIGURE_EIGHT_TICKS;
            assert_near(to.x, 5.6 * sin(angle), 1e-4);
            assert_near(to.y, -1.3 + 1.82 * sin(2 * angle), 1e-4);
        }
    }
    APPLY_TO_SCENE(simulation, SIL_COMMAND_MOVE, .position = {1, 2});
    run(simulation, 5);
    assert_near(sil_get_position(steered_of(simulation), 1).x, 1, 0);
    sil_destroy_simulation(simulation);
}

static void weather_and_a_lost_emitter_arrive_in_the_middle(NO_STATE) {
    sil_simulation *simulation = simulation_of(sil_continuous(20));
    APPLY(simulation, SIL_SIMULATION_SET_SPACE, .space = SIL_SPACE_WORLD);
    const struct { float x, spawn_width, expected; } cases[] = {{7, 0, 7}, {7, 22, 0}, {30, 0, 0}};
    for (size_t index = 0; index < SIL_COUNT_OF(cases); index++) {
        sil_effect_file effect = still_effect(sil_burst(1));
        effect.effect.emitters[0].spawn_rect_size.x = cases[index].spawn_width;
        APPLY_TO_SCENE(simulation, SIL_COMMAND_TELEPORT, .position = {cases[index].x, 0});
        APPLY(simulation, SIL_SIMULATION_PLAY, .effect = &effect);
        assert_near(sil_get_position(steered_of(simulation), 1).x, cases[index].expected, 0);
        assert_near(oldest_x(sil_simulation_get_state(simulation).scene), cases[index].expected,
                    cases[index].spawn_width / 2);
    }
    sil_destroy_simulation(simulation);
}

static void a_bare_field_takes_any_command_and_gains_a_system(NO_STATE) {
    const sil_host host = sil_default_host();
    sil_simulation *simulation = simulation_on(&host, NULL);
    APPLY_TO_SCENE(simulation, SIL_COMMAND_MOVE, .position = {1, 1});
    APPLY(simulation, SIL_SIMULATION_SET_FIGURE_EIGHT, .on = true);
    APPLY(simulation, SIL_SIMULATION_SET_SPACE, .space = SIL_SPACE_LOCAL);
    APPLY_TO_SCENE(simulation, SIL_COMMAND_RESTART);
    run(simulation, 3);
    sil_error error;
    const sil_simulation_command compare = {.type = SIL_SIMULATION_SET_COMPARE, .on = true};
    assert_false(sil_simulation_apply(simulation, &compare, &error));
    assert_contains(error.message, "no effect");
    const sil_effect_file effect = still_effect(sil_burst(5));
    APPLY(simulation, SIL_SIMULATION_PLAY, .effect = &effect);
    assert_int_equal(sil_get_living_count(steered_of(simulation)), 5);
    sil_destroy_simulation(simulation);
}

static sil_simulation_command random_command(test_random *random, sil_effect_file *effect) {
    const char *preset = sil_preset_name(random_int(random, 0, (int)sil_preset_count() - 1));
    assert_true(sil_find_effect(preset, &effect->effect));
    sil_simulation_command command = command_of_kind(random_int(random, KIND_MOVE, KIND_CLEAR));
    command.scene_command.position.x = (float)random_between(random, -12, 12);
    command.scene_command.position.y = (float)random_between(random, -8, 8);
    command.space = random_int(random, 0, 1);
    command.on = random_int(random, 0, 1);
    command.scene_command.climate =
        (sil_climate){.from_humidity = true, .wind_x = random_between(random, -0.2, 0.2)};
    command.effect = effect;
    return command;
}

// The second simulation also differs in its vector width, and meets failing memory on the way.
static void a_run_depends_on_its_commands_alone(NO_STATE) {
    test_heap heap = {0};
    const sil_host plain = sil_default_host();
    sil_host harsh = plain;
    harsh.simd_cap = SIL_SIMD_SCALAR;
    harsh.allocator = test_allocator(&heap);
    sil_effect_file effect = still_effect(sil_continuous(20));
    sil_simulation *first = simulation_on(&plain, &effect);
    sil_simulation *second = simulation_on(&harsh, &effect);
    test_random random = {4};
    int failures = 0;
    for (int round = 0; round < 400; round++) {
        const sil_simulation_command command = random_command(&random, &effect);
        for (size_t allowed = 0;; allowed++, failures++) {
            heap.fail_from = heap.calls + allowed + 1;
            if (sil_simulation_apply(second, &command, NULL)) {
                break;
            }
            assert_int_equal(fingerprint(second), fingerprint(first));
        }
        assert_true(sil_simulation_apply(first, &command, NULL));
        const size_t calls = heap.calls;
        const int ticks = random_int(&random, 0, 12);
        run(first, ticks);
        run(second, ticks);
        assert_int_equal(heap.calls, calls);
        assert_int_equal(fingerprint(second), fingerprint(first));
    }
    assert_true(failures > 0);
    sil_destroy_simulation(first);
    sil_destroy_simulation(second);
    assert_int_equal(heap.live_bytes, 0);
}

TEST_MAIN(TEST(one_drag_moves_local_particles_and_leaves_world_ones),
          TEST(comparing_does_not_disturb_the_field_or_its_deposits),
          TEST(the_space_outlasts_the_effect_and_a_switch_keeps_it_full),
          TEST(a_burst_plays_again_after_its_pause_unless_stopped),
          TEST(the_emitter_glides_onto_a_figure_of_eight_until_a_drag),
          TEST(weather_and_a_lost_emitter_arrive_in_the_middle),
          TEST(a_bare_field_takes_any_command_and_gains_a_system),
          TEST(a_run_depends_on_its_commands_alone))
