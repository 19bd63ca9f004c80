// What a particle takes from the emitter at birth, and emission by distance.
#include "support/voyage.h"

#include <math.h>

#define DEGREE 0.017453292519943295

static sil_desc jet(sil_inherit inherit) {
    sil_desc desc = sil_default_desc();
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.lifetime = exactly(5);
    desc.spawn_offset = desc.direction = (sil_vec2){1, 0};
    desc.speed = exactly(2);
    desc.gravity = (sil_vec2){0, -1};
    desc.inherit = inherit;
    return desc;
}

static void each_birth_keeps_the_rotation_scale_and_velocity_of_its_instant(NO_STATE) {
    const sil_desc desc = jet((sil_inherit){.rotation = true, .scale = true, .velocity = 0.5F});
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_set_rotation(system, 270);
    sil_set_scale(system, 3);
    sil_update(system, 1, (sil_vec2){4, 0});
    sil_set_rotation(system, 0);
    sil_set_scale(system, 0);
    sil_update(system, 2, (sil_vec2){-50, 7});
    const particles list = current_particles(system);
    for (int j = 1; j <= 10; j++) {
        const double born = j / 10.0;
        const double age = 2 - born;
        const double turn = -90 * born * DEGREE;
        const double scale = 1 + 2 * born;
        const particle p = list.at[j];
        assert_near(p.x, 4 * born + 2 * age + scale * (1 + 2 * age) * cos(turn), 1e-4);
        assert_near(p.y, scale * ((1 + 2 * age) * sin(turn) - age * age / 2), 1e-4);
        assert_near(remainder(p.rotation + 90 * born, 360), 0, 1e-3);
        assert_near(p.width, 0.2 * scale, 1e-6);
    }
    sil_destroy_system(system);
}

static particles under_scale(voyage *trip, float scale) {
    trip->states[0] = trip->states[1] = (sil_emitter_state){.scale = scale, .amount = 1};
    trip->interval = 1.3;
    sil_system *system = start_voyage(trip);
    sail(system, trip, 0, 1);
    const particles list = current_particles(system);
    sil_destroy_system(system);
    return list;
}

static void the_scale_multiplies_every_length(NO_STATE) {
    FOR_EACH_SEED(seed, 150) {
        voyage *trip = random_voyage(seed);
        for (int i = 0; i < trip->effect.count; i++) {
            trip->effect.emitters[i].inherit.scale = true;
            trip->effect.emitters[i].ground.relative = true;
        }
        const particles small = under_scale(trip, 1);
        const particles large = under_scale(trip, 4);
        assert_int_equal(large.count, small.count);
        for (int i = 0; i < small.count; i++) {
            assert_near(large.at[i].x, 4 * small.at[i].x, 1e-3);
            assert_near(large.at[i].y, 4 * small.at[i].y, 1e-3);
            assert_near(large.at[i].height, 4 * small.at[i].height, 1e-3);
        }
    }
}

static void the_amount_thins_new_births_and_owes_none(NO_STATE) {
    sil_desc desc = jet((sil_inherit){.amount = true});
    desc.emission = sil_continuous(100);
    sil_system *full = start_system(&desc, 0, ORIGIN);
    sil_system *thinned = start_system(&desc, 0, ORIGIN);
    int kept[4] = {0};
    const float amounts[4] = {1, 0.25F, 0, 1};
    for (int tick = 1; tick <= 240; tick++) {
        sil_set_amount(thinned, amounts[(tick - 1) / 60]);
        sil_update(full, tick / 60.0, ORIGIN);
        sil_update(thinned, tick / 60.0, ORIGIN);
    }
    const particles all = current_particles(full);
    const particles some = current_particles(thinned);
    for (const particle *p = some.at + 1; p < some.at + some.count; p++) {
        assert_memory_equal(p, &all.at[p->birth], sizeof *p);
        kept[(p->birth - 1) / 100]++;
    }
    assert_true(kept[0] == 100 && kept[2] == 0 && kept[3] == 100);
    assert_near(kept[1], 25, 2);
    sil_destroy_system(full);
    sil_destroy_system(thinned);
}

static sil_desc footprints(int slots) {
    sil_desc desc = burst_of(1, 50);
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.emission = sil_by_distance(2, slots);
    return desc;
}

static void births_by_distance_are_evenly_spaced_along_the_way(NO_STATE) {
    const sil_desc desc = footprints(100);
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_update(system, 1, (sil_vec2){2.25F, 0});
    sil_update(system, 5, (sil_vec2){2.25F, 0});
    sil_teleport(system, (sil_vec2){9, 9});
    sil_update(system, 7, (sil_vec2){9, 13});
    assert_near(sil_get_distance(system), 6.25, 0);
    const particles list = current_particles(system);
    assert_int_equal(list.count, 12);
    for (int j = 0; j < 12; j++) {
        const double way = (j + 1) / 2.0;
        assert_near(list.at[j].x, j < 4 ? way : 9, 1e-6);
        assert_near(list.at[j].y, j < 4 ? 0 : 9 + way - 2.25, 1e-6);
        assert_near(list.at[j].age, j < 4 ? 7 - way / 2.25 : 2 - (way - 2.25) / 2, 1e-6);
    }
    sil_destroy_system(system);
}

static void locate_cruiser(double now, sil_emitter_state *state, void *user) {
    ++*(int *)user;
    state->position = (sil_vec2){(float)(now / 4), 0};
    state->distance = now / 4;
}

static void a_seek_by_distance_asks_for_few_updates(NO_STATE) {
    const sil_desc desc = footprints(10);
    sil_system *system = start_system(&desc, 0, ORIGIN);
    int calls = 0;
    const sil_emitter_path path = {locate_cruiser, &calls, 1.0 / 64, 0};
    assert_true(sil_seek(system, 1e6 + 1, &path));
    assert_in_range(calls, 10, 300);
    const particles list = current_particles(system);
    assert_int_equal(list.count, 10);
    for (int j = 0; j < 10; j++) {
        assert_near(list.at[j].x, 250000 - (9 - j) / 2.0, 0);
        assert_near(list.at[j].age, 1 + 2 * (9 - j), 1e-6);
    }
    sil_destroy_system(system);
}

static void within_a_step_the_emitter_turns_the_short_way(NO_STATE) {
    const sil_desc desc = jet((sil_inherit){.rotation = true});
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_set_rotation(system, 170);
    sil_update(system, 1, ORIGIN);
    sil_set_rotation(system, -170);
    sil_update(system, 2, ORIGIN);
    const particles list = current_particles(system);
    assert_int_equal(list.count, 21);
    for (int j = 0; j <= 10; j++) {
        assert_near(remainder(list.at[10 + j].rotation - (170.0 + 2 * j), 360), 0, 1e-3);
    }
    sil_destroy_system(system);
}

TEST_MAIN(TEST(each_birth_keeps_the_rotation_scale_and_velocity_of_its_instant),
          TEST(the_scale_multiplies_every_length), TEST(the_amount_thins_new_births_and_owes_none),
          TEST(births_by_distance_are_evenly_spaced_along_the_way),
          TEST(a_seek_by_distance_asks_for_few_updates),
          TEST(within_a_step_the_emitter_turns_the_short_way))
