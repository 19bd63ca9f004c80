// Effects of several emitters in a scene.
#include "scene/scenes.h"
#include "support/saved.h"
#include "support/voyage.h"

#include <stdlib.h>

static void each_emitter_deposits_its_own_amount_where_its_particles_die(NO_STATE) {
    static sil_effect effect;
    sil_desc *const rain = add_burst(&effect, "rain", 2, 9);
    rain->direction = (sil_vec2){1, 0};
    rain->speed = exactly(2);
    rain->gravity = (sil_vec2){0, -10};
    rain->ground = (sil_ground){.enabled = true, .y = -5, .kills = true};
    rain->deposit = 1;
    sil_desc *const splash = add_burst(&effect, "splash", 3, 0.5F);
    sil_set_on_death(splash, "rain", NULL);
    splash->speed = exactly(8);
    splash->deposit = 0.25;
    sil_scene_system_def member = sil_default_scene_system_def();
    member.effect = &effect;
    const sil_scene_def def = still_scene(&member, 1);
    sil_scene *scene = create_scene(&def);
    run_ticks(scene, 59);
    assert_near(mass_of(scene), 0, 0);
    run_ticks(scene, 2);
    assert_near(mass_of(scene), 2, 1e-5);
    run_ticks(scene, 200);
    assert_near(cell_at(scene, 2, -5), 2, 1e-4);
    assert_near(cell_at(scene, 2, -1), 1.5, 1e-4);
    assert_near(mass_of(scene), 3.5, 1e-5);
    sil_destroy_scene(scene);
}

static void command_tick(sil_scene *scene, const sil_emitter_state *state) {
    apply(scene, (sil_command){SIL_COMMAND_SET_ROTATION, .value = state->rotation_degrees});
    apply(scene, (sil_command){SIL_COMMAND_SET_SCALE, .value = state->scale});
    apply(scene, (sil_command){SIL_COMMAND_SET_AMOUNT, .value = state->amount});
    apply(scene, (sil_command){state->teleported ? SIL_COMMAND_TELEPORT : SIL_COMMAND_MOVE,
                               .position = state->position});
    sil_scene_step(scene);
}

static sil_scene *scene_of(voyage *trip, test_heap *heap) {
    trip->origin = 0;
    trip->interval = 1.0 / SIL_TICKS_PER_SECOND;
    for (int i = 0; i < trip->effect.count; i++) {
        trip->effect.emitters[i].deposit = i + 1;
    }
    sil_scene_system_def member = sil_default_scene_system_def();
    member.effect = &trip->effect;
    member.seed = trip->seed;
    member.position = trip->states[0].position;
    member.rotation_degrees = trip->states[0].rotation_degrees;
    member.scale = trip->states[0].scale;
    member.amount = trip->states[0].amount;
    sil_scene_def def = still_scene(&member, 1);
    def.field.spacing = 1000;
    def.field.host.allocator = test_allocator(heap);
    return create_scene(&def);
}

static void add_deposits(const sil_deaths *deaths, void *user) {
    *(double *)user += deaths->count * (deaths->emitter + 1);
}

static double sum_of_cells(const sil_scene *scene) {
    double sum = 0;
    for (int cell = 0; cell < 21 * 21; cell++) {
        sum += cell_at(scene, cell % 21 - 10, cell / 21 - 10);
    }
    return sum;
}

static void any_effect_runs_as_it_does_alone_and_deposits_every_death(NO_STATE) {
    double deposited = 0;
    FOR_EACH_SEED(seed, 60) {
        voyage *trip = random_voyage(seed);
        test_heap heap = {0};
        sil_scene *scene = scene_of(trip, &heap);
        sil_system *alone = start_voyage(trip);
        const size_t calls = heap.calls;
        double expected = 0;
        for (int tick = 1; tick <= VOYAGE_TICKS; tick++) {
            const sil_emitter_state *const at = &trip->states[tick];
            command_tick(scene, at);
            steer(alone, at);
            if (at->teleported) {
                sil_teleport(alone, at->position);
            }
            sil_update_with_deaths(alone, tick / 60.0, at->position, add_deposits, &expected);
        }
        assert_same_particles(current_particles(sil_scene_get_system(scene, 0)),
                              current_particles(alone));
        assert_near(sum_of_cells(scene), expected, 1e-5 * expected);
        assert_int_equal(heap.calls, calls);
        deposited += expected;
        sil_destroy_system(alone);
        sil_destroy_scene(scene);
    }
    assert_true(deposited > 1000);
}

static void a_scene_rolls_back_without_allocating_and_runs_on_the_same(NO_STATE) {
    FOR_EACH_SEED(seed, 40) {
        voyage *trip = random_voyage(seed);
        test_heap heap = {0};
        sil_scene *scene = scene_of(trip, &heap);
        for (int tick = 1; tick <= 30; tick++) {
            command_tick(scene, &trip->states[tick]);
        }
        const saved snapshot = save_scene(scene);
        const size_t calls = heap.calls;
        uint64_t checksums[2];
        for (int round = 0; round < 2; round++) {
            for (int tick = 31; tick <= VOYAGE_TICKS; tick++) {
                command_tick(scene, &trip->states[tick]);
            }
            checksums[round] = sil_scene_get_checksum(scene);
            apply(scene, (sil_command){.type = SIL_COMMAND_STOP_EMITTING});
            assert_true(sil_restore_scene(scene, snapshot.bytes, snapshot.size, NULL));
        }
        assert_int_equal(checksums[1], checksums[0]);
        assert_int_equal(heap.calls, calls);
        sil_destroy_scene(scene);
        free(snapshot.bytes);
    }
}

TEST_MAIN(TEST(each_emitter_deposits_its_own_amount_where_its_particles_die),
          TEST(any_effect_runs_as_it_does_alone_and_deposits_every_death),
          TEST(a_scene_rolls_back_without_allocating_and_runs_on_the_same))
