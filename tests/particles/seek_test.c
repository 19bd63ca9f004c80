#include "support/flight.h"
#include "support/saved.h"

#include <math.h>
#include <stdlib.h>

enum { LAST_TICK = 400 };

typedef struct journey {
    flight way;
    sil_system *system;
    int tick;
    saved kept;
    int kept_tick;
} journey;

static void take_random_turn(journey *trip, test_random *random) {
    const int choice = random_int(random, 0, 4);
    if (choice <= 1) {
        const int to = trip->tick + random_int(random, 1, 25);
        fly(trip->system, &trip->way, trip->tick, to);
        trip->tick = to;
    } else if (choice == 2) {
        assert_true(
            sil_seek(trip->system, flight_time(&trip->way, random_int(random, -60, 60)), NULL));
        trip->tick = trip->way.start_tick + random_int(random, 0, LAST_TICK);
        const sil_emitter_path path = flight_path(&trip->way);
        assert_true(sil_seek(trip->system, flight_time(&trip->way, trip->tick), &path));
    } else if (choice == 3 || trip->kept.bytes == NULL) {
        free(trip->kept.bytes);
        trip->kept = save_system(trip->system);
        trip->kept_tick = trip->tick;
    } else {
        assert_true(sil_restore_system(trip->system, trip->kept.bytes, trip->kept.size, NULL));
        trip->tick = trip->kept_tick;
    }
}

static void any_mix_of_updates_seeks_and_restores_equals_running_straight_there(NO_STATE) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        test_random random = {seed};
        const sil_desc desc = random_desc(&random);
        const double scale = seed % 3 == 0 ? random_between(&random, 0.1, 4) : 1;
        journey trip = {.way = random_flight(&random)};
        trip.system = start_flight(&trip.way, &desc);
        trip.tick = trip.way.start_tick;
        sil_set_time_scale(trip.system, scale);
        for (int turn = 0; turn < 12; turn++) {
            take_random_turn(&trip, &random);
        }
        sil_system *straight = start_flight(&trip.way, &desc);
        sil_set_time_scale(straight, scale);
        fly(straight, &trip.way, trip.way.start_tick, trip.tick);
        assert_same_systems(trip.system, straight);
        sil_destroy_system(straight);
        sil_destroy_system(trip.system);
        free(trip.kept.bytes);
    }
}

static sil_desc trail(double rate) {
    sil_desc desc = sil_default_desc();
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.emission = sil_continuous(rate);
    return desc;
}

static void move_right(double now, sil_emitter_state *state, void *user) {
    (void)user;
    state->position.x = (float)(2 * now);
}

static void a_late_joiner_finds_each_particle_where_the_emitter_was_at_its_birth(NO_STATE) {
    const sil_desc desc = trail(7);
    sil_system *system = start_system(&desc, 0, ORIGIN);
    const sil_emitter_path path = {.locate = move_right, .interval = 1.0 / 60};
    assert_true(sil_seek(system, 100.005, &path));
    const particles list = current_particles(system);
    assert_int_equal(list.count, 7);
    for (int i = 0; i < list.count; i++) {
        assert_int_equal(list.at[i].birth, 694 + i);
        assert_near(list.at[i].x, 2 * (694 + i) / 7.0, 1e-4);
    }
    assert_near(sil_get_position(system, 0).x, 200, 1e-4);
    sil_destroy_system(system);
}

static void a_seek_of_a_year_asks_only_about_the_updates_that_matter(NO_STATE) {
    flight way = {.interval = 1.0 / 60};
    const sil_emitter_path path = flight_path(&way);
    const double rates[] = {5, 5000};
    const int most_calls[] = {2 * 5 + 2, 60 + 2};
    for (int i = 0; i < 2; i++) {
        const sil_desc desc = trail(rates[i]);
        sil_system *system = start_flight(&way, &desc);
        way.calls = 0;
        assert_true(sil_seek(system, 365 * 86400.0, &path));
        assert_in_range(way.calls, 2, most_calls[i]);
        assert_int_equal(sil_get_living_count(system), rates[i]);
        sil_destroy_system(system);
    }
}

static void before_the_start_nothing_shows_and_updates_run_into_it(NO_STATE) {
    sil_desc desc = trail(30);
    desc.prewarm = true;
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_system *straight = start_system(&desc, 0, ORIGIN);
    assert_true(sil_seek(system, -1, NULL));
    assert_int_equal(sil_get_living_count(system), 0);
    assert_near(sil_get_elapsed(system), -1, 0);
    assert_false(sil_is_finished(system));
    sil_update(system, -0.5, (sil_vec2){9, 9});
    sil_update(system, 0.25, (sil_vec2){1, 0});
    sil_update(straight, 0.25, (sil_vec2){1, 0});
    assert_same_systems(system, straight);
    sil_destroy_system(system);
    sil_destroy_system(straight);
}

static void a_teleport_before_the_start_leaves_no_line_of_births(NO_STATE) {
    const sil_desc desc = trail(30);
    sil_system *system = start_system(&desc, 0, ORIGIN);
    assert_true(sil_seek(system, -1, NULL));
    sil_teleport(system, (sil_vec2){100, 0});
    sil_update(system, 0.5, (sil_vec2){100, 0});
    const particles list = current_particles(system);
    assert_int_equal(list.count, 16);
    for (int i = 0; i < list.count; i++) {
        assert_near(list.at[i].x, 100, 0);
    }
    sil_destroy_system(system);
}

static void seeking_back_revives_a_finished_burst(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(12);
    desc.auto_disable_when_finished = true;
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_update(system, 5, ORIGIN);
    assert_false(sil_is_enabled(system));
    assert_false(sil_update(system, 0.5, ORIGIN));
    assert_true(sil_seek(system, 0.5, NULL));
    assert_true(sil_is_enabled(system));
    assert_same_particles(current_particles(system), particles_at(&desc, 0.5));
    sil_destroy_system(system);
}

static void turn_and_shrink(double now, sil_emitter_state *state, void *user) {
    (void)user;
    state->rotation_degrees = (float)(8 * now);
    state->scale = (float)(1 - now / 8);
    state->amount = (float)(1 - now / 16);
}

static void a_seek_takes_the_controls_that_the_effect_does_not_inherit(NO_STATE) {
    const sil_emitter_path path = {.locate = turn_and_shrink, .interval = 0.25};
    for (int variant = 0; variant < 3; variant++) {
        sil_desc desc = variant == 0 ? sil_default_desc() : trail(10);
        desc.inherit.velocity = variant == 2 ? 1 : 0;
        sil_system *stepped = start_system(&desc, 0, ORIGIN);
        sil_system *sought = start_system(&desc, 0, ORIGIN);
        const uint64_t at_start = sil_get_checksum(stepped);
        for (int tick = 1; tick <= 8; tick++) {
            sil_set_rotation(stepped, 2.0F * (float)tick);
            sil_set_scale(stepped, 1 - (float)tick / 32);
            sil_set_amount(stepped, 1 - (float)tick / 64);
            sil_update(stepped, tick * 0.25, ORIGIN);
        }
        assert_true(sil_seek(sought, 2, &path));
        assert_near(sil_get_rotation(sought), 16, 0);
        assert_same_systems(sought, stepped);
        assert_true(sil_seek(sought, 0, &path));
        assert_int_equal(sil_get_checksum(sought), at_start);
        sil_destroy_system(stepped);
        sil_destroy_system(sought);
    }
}

static void give_this(double now, sil_emitter_state *state, void *user) {
    (void)now;
    *state = *(const sil_emitter_state *)user;
}

static void a_path_may_leave_out_the_controls_that_the_effect_does_not_inherit(NO_STATE) {
    sil_emitter_state states[] = {{.position = {1, 2}}, {.scale = -1}, {.rotation_degrees = 45}};
    const sil_desc desc = trail(10);
    for (size_t i = 0; i < SIL_COUNT_OF(states); i++) {
        sil_system *system = start_system(&desc, 0, ORIGIN);
        sil_set_rotation(system, 30);
        sil_set_scale(system, 2);
        assert_true(sil_seek(system, 2, &(sil_emitter_path){give_this, &states[i], 0.25, 0}));
        assert_near(sil_get_rotation(system), i == 2 ? 45 : 30, 0);
        assert_near(sil_get_scale(system), 2, 0);
        assert_near(sil_get_amount(system), 1, 0);
        sil_destroy_system(system);
    }
}

static void get_lost(double now, sil_emitter_state *state, void *user) {
    (void)now;
    (void)user;
    state->position.y = NAN;
}

static void bad_times_and_paths_are_named(NO_STATE) {
    test_complaint complaint = {0};
    sil_system_def def = sil_default_system_def();
    def.host.assert_handler = test_assert_handler(&complaint);
    sil_system *system = sil_create_system(&def);
    const sil_desc desc = trail(10);
    sil_play(system, &desc, 0, ORIGIN);
    const uint64_t before = sil_get_checksum(system);

    assert_false(sil_seek(system, NAN, NULL));
    assert_contains(complaint.message, "now is");
    assert_false(sil_seek(system, 1, &(sil_emitter_path){.locate = move_right}));
    assert_contains(complaint.message, "interval is 0");
    assert_false(sil_seek(system, 1, &(sil_emitter_path){.interval = 1}));
    assert_contains(complaint.message, "locate");
    assert_int_equal(sil_get_checksum(system), before);

    assert_false(sil_seek(system, 1, &(sil_emitter_path){.locate = get_lost, .interval = 0.1}));
    assert_contains(complaint.message, "position is");
    assert_false(sil_is_enabled(system));
    assert_int_equal(complaint.count, 4);
    sil_destroy_system(system);
}

TEST_MAIN(TEST(any_mix_of_updates_seeks_and_restores_equals_running_straight_there),
          TEST(a_late_joiner_finds_each_particle_where_the_emitter_was_at_its_birth),
          TEST(a_seek_of_a_year_asks_only_about_the_updates_that_matter),
          TEST(before_the_start_nothing_shows_and_updates_run_into_it),
          TEST(a_teleport_before_the_start_leaves_no_line_of_births),
          TEST(seeking_back_revives_a_finished_burst),
          TEST(a_seek_takes_the_controls_that_the_effect_does_not_inherit),
          TEST(a_path_may_leave_out_the_controls_that_the_effect_does_not_inherit),
          TEST(bad_times_and_paths_are_named))
