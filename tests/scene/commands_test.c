// Commands between ticks. The default assert handler aborts, so none of these reaches it.
#include <math.h>
#include <stdio.h>

#include "scene/scenes.h"

static sil_scene *create_carrier(void) {
    sil_scene_system_def carrier = still_system(sil_continuous(600), 0.2F);
    carrier.carrier = true;
    const sil_scene_def def = still_scene(&carrier, 1);
    return create_scene(&def);
}

static const sil_system *first_system(const sil_scene *scene) {
    return sil_scene_get_system(scene, 0);
}

static int particles_between(const sil_scene *scene, float low, float high) {
    int count = 0;
    for (int index = 0; index < sil_get_block_count(first_system(scene)); index++) {
        sil_block block;
        sil_sample(first_system(scene), index, &block);
        for (int i = 0; i < block.count; i++) {
            count += block.samples.x[i] > low && block.samples.x[i] < high;
        }
    }
    return count;
}

static void a_move_leaves_a_line_of_births_and_a_teleport_none(NO_STATE) {
    for (int type = SIL_COMMAND_MOVE; type <= SIL_COMMAND_TELEPORT; type++) {
        sil_scene *const scene = create_carrier();
        apply(scene, (sil_command){.type = SIL_COMMAND_MOVE, .position = {-4, 0}});
        apply(scene, (sil_command){.type = type, .position = {10, 0}});
        assert_near(sil_get_position(first_system(scene), 1).x, type == SIL_COMMAND_MOVE ? 0 : 10,
                    0);
        run_ticks(scene, 2);
        assert_int_equal(particles_between(scene, 0.5F, 9.5F), type == SIL_COMMAND_MOVE ? 9 : 0);
        assert_near(cell_at(scene, 10, 0), 0.5, 0);
        sil_destroy_scene(scene);
    }
}

static void a_stopped_carrier_still_moves_and_deposits(NO_STATE) {
    sil_scene *const scene = create_carrier();
    apply(scene, (sil_command){.type = SIL_COMMAND_STOP});
    apply(scene, (sil_command){.type = SIL_COMMAND_MOVE, .position = {3, 4}});
    sil_scene_step(scene);
    assert_false(sil_is_enabled(first_system(scene)));
    assert_near(sil_get_position(first_system(scene), 1).y, 4, 0);
    assert_near(cell_at(scene, 3, 4), 0.25, 0);
    sil_destroy_scene(scene);
}

static void a_system_told_to_stop_emitting_lets_the_living_finish(NO_STATE) {
    const sil_scene_system_def plain = sil_default_scene_system_def();
    const sil_scene_def def = still_scene(&plain, 1);
    sil_scene *const scene = create_scene(&def);
    run_ticks(scene, 27);
    apply(scene, (sil_command){.type = SIL_COMMAND_STOP_EMITTING});
    run_ticks(scene, 27);
    assert_int_equal(sil_get_living_count(first_system(scene)), 5);
    run_ticks(scene, 31);
    assert_false(sil_is_enabled(first_system(scene)));
    sil_destroy_scene(scene);
}

static void play_and_restart_begin_at_a_pending_move(NO_STATE) {
    for (int type = SIL_COMMAND_PLAY; type <= SIL_COMMAND_RESTART; type++) {
        sil_scene *const scene = create_carrier();
        const sil_desc desc = sil_get_desc(first_system(scene));
        run_ticks(scene, 7);
        apply(scene, (sil_command){.type = SIL_COMMAND_STOP});
        apply(scene, (sil_command){.type = SIL_COMMAND_MOVE, .position = {100, 0}});
        apply(scene, (sil_command){.type = type, .desc = &desc});
        run_ticks(scene, 3);
        assert_near(sil_get_elapsed(first_system(scene)), 3.0 / 60, 0);
        assert_int_equal(particles_between(scene, -1, 99.9F), 0);
        assert_int_equal(particles_between(scene, 99.9F, 100.1F), 31);
        sil_destroy_scene(scene);
    }
}

static void play_brings_the_new_effects_deposit(NO_STATE) {
    const sil_scene_system_def plain = sil_default_scene_system_def();
    const sil_scene_def def = still_scene(&plain, 1);
    sil_scene *const scene = create_scene(&def);
    sil_desc desc = still_system(sil_burst(5), 0.1F).desc;
    desc.deposit = 2;
    apply(scene, (sil_command){.type = SIL_COMMAND_PLAY, .desc = &desc});
    run_ticks(scene, 20);
    apply(scene, (sil_command){.type = SIL_COMMAND_RESTART});
    run_ticks(scene, 20);
    assert_near(mass_of(scene), 20, 0);
    apply(scene, (sil_command){.type = SIL_COMMAND_PLAY, .desc = &plain.desc});
    run_ticks(scene, 200);
    assert_near(mass_of(scene), 20, 0);
    sil_destroy_scene(scene);
}

static void the_field_takes_a_climate_and_can_be_cleared(NO_STATE) {
    sil_scene *const scene = create_carrier();
    sil_scene_step(scene);
    apply(scene,
          (sil_command){.type = SIL_COMMAND_SET_CLIMATE, .climate.wind_z = 0.5, .system = 9});
    sil_scene_step(scene);
    assert_near(cell_at(scene, 0, 1), 0.125, 0);
    apply(scene, (sil_command){.type = SIL_COMMAND_CLEAR_FIELD});
    assert_near(mass_of(scene), 0, 0);
    sil_destroy_scene(scene);
}

static void a_bad_command_is_an_error_and_changes_nothing(NO_STATE) {
    sil_scene_system_def broken = sil_default_scene_system_def();
    broken.scale = -1;
    sil_desc invalid = sil_default_desc();
    invalid.friction = -1;
    sil_desc flooding = sil_default_desc();
    flooding.deposit = 1e300;
    const struct {
        sil_command command;
        const char *message;
    } cases[] = {
        {{.type = SIL_COMMAND_MOVE, .position = {NAN, 0}}, "position is [NaN, 0]"},
        {{.type = SIL_COMMAND_TELEPORT, .position = {0, 2e12F}}, "from -1e+12 to 1e+12"},
        {{.type = SIL_COMMAND_MOVE, .system = 1}, "system is 1"},
        {{.type = SIL_COMMAND_PLAY, .system = 1}, "system is 1"},
        {{.type = SIL_COMMAND_RESTART, .system = 1}, "system is 1"},
        {{.type = SIL_COMMAND_STOP, .system = 1}, "system is 1"},
        {{.type = SIL_COMMAND_SET_SCALE, .system = 1}, "system is 1"},
        {{.type = SIL_COMMAND_SET_AMOUNT, .value = NAN}, "amount is NaN"},
        {{.type = SIL_COMMAND_ADD_WALL, .region.x0 = NAN}, "NaN"},
        {{.type = SIL_COMMAND_ADD_SOURCE}, "source is NULL"},
        {{.type = SIL_COMMAND_ADD_SOURCE, .source = &(sil_field_source){.amount = -1}},
         "amount is -1"},
        {{.type = SIL_COMMAND_REMOVE_SOURCE}, "index is 0; the scene has 0 sources"},
        {{.type = SIL_COMMAND_ADD_PROBE}, "probe is NULL"},
        {{.type = SIL_COMMAND_ADD_PROBE, .probe = &(sil_probe){.name = ""}}, "the probe's name"},
        {{.type = SIL_COMMAND_REMOVE_PROBE}, "index is 0; the scene has 0 probes"},
        {{.type = SIL_COMMAND_SET_FLOW}, "flow is NULL"},
        {{.type = SIL_COMMAND_SET_FLOW, .flow = &(sil_flow){.key_count = -1}}, "-1"},
        {{.type = SIL_COMMAND_ADD_SYSTEM}, "system_def is NULL"},
        {{.type = SIL_COMMAND_ADD_SYSTEM, .system = 2, .system_def = &broken}, "system is 2"},
        {{.type = SIL_COMMAND_ADD_SYSTEM, .system_def = &broken}, "scale is -1"},
        {{.type = SIL_COMMAND_REMOVE_SYSTEM, .system = 1}, "system is 1"},
        {{.type = SIL_COMMAND_PLAY}, "desc is NULL"},
        {{.type = SIL_COMMAND_PLAY, .desc = &invalid}, "friction"},
        {{.type = SIL_COMMAND_PLAY, .desc = &flooding}, "deposit"},
        {{.type = SIL_COMMAND_SET_CLIMATE, .climate.wind_x = 1e9}, "sub-steps"},
        {{.type = (sil_command_type)99}, "type is 99"},
    };
    sil_scene *const scene = create_carrier();
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        sil_error error;
        assert_false(sil_scene_apply(scene, &cases[i].command, NULL));
        assert_false(sil_scene_apply(scene, &cases[i].command, &error));
        assert_contains(error.message, cases[i].message);
        sil_scene_step(scene);
        assert_near(cell_at(scene, 0, 0), 0.25 * (double)(i + 1), 0);
        assert_near(sil_get_elapsed(first_system(scene)), (double)(i + 1) / 60, 0);
    }
    sil_destroy_scene(scene);
}

static void the_farthest_allowed_moves_do_not_assert(NO_STATE) {
    sil_scene *const scene = create_carrier();
    const float far = (float)SIL_MAX_COORDINATE;
    apply(scene, (sil_command){.type = SIL_COMMAND_TELEPORT, .position = {-far, far}});
    apply(scene, (sil_command){.type = SIL_COMMAND_MOVE, .position = {far, -far}});
    sil_scene_step(scene);
    assert_near(cell_at(scene, 10, -10), 0.25, 0);
    sil_destroy_scene(scene);
}

static void probes_come_and_go_in_order_up_to_their_limit(NO_STATE) {
    sil_scene *const scene = create_carrier();
    sil_scene_step(scene);
    sil_probe probe = {0};
    const sil_command add = {.type = SIL_COMMAND_ADD_PROBE, .probe = &probe};
    for (int i = 0; i < SIL_MAX_PROBES; i++) {
        snprintf(probe.name, sizeof probe.name, "p%d", i);
        probe.x = i == 1 ? 0 : 5;
        apply(scene, add);
    }
    sil_error error;
    assert_false(sil_scene_apply(scene, &add, &error));
    assert_contains(error.message, "at most");
    assert_near(sil_scene_read_probe(scene, 0), 0, 0);

    apply(scene, (sil_command){.type = SIL_COMMAND_REMOVE_PROBE, .index = 0});
    size_t count;
    assert_string_equal(sil_scene_get_probes(scene, &count)[0].name, "p1");
    assert_int_equal(count, SIL_MAX_PROBES - 1);
    assert_near(sil_scene_read_probe(scene, 0), 0.25, 0);
    sil_destroy_scene(scene);
}

static void a_source_beyond_the_limit_is_refused(NO_STATE) {
    const sil_scene_def def = still_scene(NULL, 0);
    sil_scene *const scene = create_scene(&def);
    const sil_command add = {.type = SIL_COMMAND_ADD_SOURCE,
                             .source = &(sil_field_source){.amount = 1}};
    for (int i = 0; i < SIL_MAX_SOURCES; i++) {
        apply(scene, add);
    }
    sil_error error;
    assert_false(sil_scene_apply(scene, &add, &error));
    assert_contains(error.message, "at most");
    sil_scene_step(scene);
    assert_near(cell_at(scene, 0, 0), SIL_MAX_SOURCES, 0);
    sil_destroy_scene(scene);
}

static void a_system_comes_and_goes_while_the_others_play_on(NO_STATE) {
    sil_scene *const scene = create_carrier();
    sil_scene *const untouched = create_carrier();
    run_ticks(scene, 30);
    sil_scene_system_def added = still_system(sil_continuous(600), 1);
    added.position.x = 5;
    added.layer = 1;
    apply(scene, (sil_command){.type = SIL_COMMAND_ADD_SYSTEM, .system_def = &added});
    run_ticks(scene, 6);
    assert_near(sil_get_elapsed(first_system(scene)), 0.1, 1e-9);
    assert_in_range(particles_between(scene, 4.9F, 5.1F), 60, 61);
    assert_near(sil_get_elapsed(sil_scene_get_system(scene, 1)), 0.6, 1e-9);
    assert_int_equal(sil_scene_get_draw_order(scene)[0], 1);
    apply(scene, (sil_command){.type = SIL_COMMAND_REMOVE_SYSTEM});
    run_ticks(untouched, 36);
    assert_int_equal(sil_scene_get_draw_order(scene)[0], 0);
    assert_true(sil_scene_get_checksum(scene) == sil_scene_get_checksum(untouched));
    sil_destroy_scene(untouched);
    sil_destroy_scene(scene);
}

static void all_walls_are_set_at_once(NO_STATE) {
    sil_scene_def def = still_scene(NULL, 0);
    def.field.width = 3;
    def.field.height = 2;
    def.field.spacing = 1;
    def.sources = &(sil_field_source){.x = 1, .z = 0.5};
    def.source_count = 1;
    sil_scene *const scene = create_scene(&def);
    const sil_field *const field = sil_scene_get_field(scene);
    const uint8_t masks[2][6] = {{1, 1, 0, 0, 0, 0}, {0, 1, 0, 0, 0, 1}};
    for (size_t i = 0; i < 2; i++) {
        apply(scene, (sil_command){.type = SIL_COMMAND_SET_WALLS, .solid = masks[i]});
        assert_memory_equal(sil_field_get_solid(field), masks[i], sizeof masks[i]);
        size_t sources = 0;
        sil_scene_get_sources(scene, &sources);
        assert_int_equal(sources, 1 - i);
    }
    apply(scene, (sil_command){.type = SIL_COMMAND_SET_WALLS});
    assert_false(sil_field_is_solid(field, 0, -0.5));
    sil_destroy_scene(scene);
}

TEST_MAIN(TEST(a_system_comes_and_goes_while_the_others_play_on), TEST(all_walls_are_set_at_once),
          TEST(a_move_leaves_a_line_of_births_and_a_teleport_none),
          TEST(a_stopped_carrier_still_moves_and_deposits),
          TEST(a_system_told_to_stop_emitting_lets_the_living_finish),
          TEST(play_and_restart_begin_at_a_pending_move), TEST(play_brings_the_new_effects_deposit),
          TEST(the_field_takes_a_climate_and_can_be_cleared),
          TEST(a_bad_command_is_an_error_and_changes_nothing),
          TEST(the_farthest_allowed_moves_do_not_assert),
          TEST(probes_come_and_go_in_order_up_to_their_limit),
          TEST(a_source_beyond_the_limit_is_refused))
