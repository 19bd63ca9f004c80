// Things and emitters that are refused, with messages that name the cause.
#include "support/worlds.h"

#include <math.h>
#include <string.h>

static void assert_refused(const sil_thing *thing, const char *field, const char *words) {
    sil_world *world = world_of(NULL, 0);
    sil_error error;
    assert_int_equal(sil_world_add(world, thing, &error), 0);
    assert_string_equal(error.field, field);
    assert_contains(error.message, words);
    sil_destroy_world(world);
}

static void bad_things_are_named(NO_STATE) {
    const sil_vec2 outlines[][4] = {{{0, 0}, {1, 1}, {1, 0}, {0, 1}},
                                    {{0, 0}, {2, 0}, {1, 0}, {0, 1}},
                                    {{0, 0}, {1, 0}, {0, 1}, {0, 0}},
                                    {{0, 0}, {1, 0}, {NAN, 1}, {0, 1}}};
    const char *const words[] = {"crosses itself: the sides that start at rows 0 and 2",
                                 "crosses itself", "same point in rows 3 and 0", "in row 2"};
    sil_thing thing = sil_default_thing(SIL_THING_POLYGON);
    thing.point_count = 4;
    for (int i = 0; i < 4; i++) {
        thing.points = outlines[i];
        assert_refused(&thing, "polygon", words[i]);
    }
    thing.point_count = SIL_MAX_POLYGON_POINTS + 1;
    assert_refused(&thing, "polygon", "at most 1024");
    thing = rect_thing(0, 0, 2e6F, 1);
    assert_refused(&thing, "to", "1000000");
    thing = rect_thing(0, 0, 1, 1);
    thing.path = (const sil_path_key[]){{1, {0, 0}}, {1, {1, 0}}};
    thing.path_count = 2;
    assert_refused(&thing, "path", "must rise");
    thing = sil_default_thing(SIL_THING_RADIAL);
    assert_refused(&thing, "radius", "is 0");
    thing.start_seconds = thing.end_seconds = 1;
    assert_refused(&thing, "end_seconds", "after start_seconds");
    thing = sil_default_thing(SIL_THING_TARGET);
    assert_refused(&thing, "name", "needs one");
    thing = sil_default_thing(SIL_THING_TILES);
    assert_refused(&thing, "tiles", "has 0");
}

static void limits_count_the_things_that_are_there_at_once(NO_STATE) {
    const sil_thing target = target_thing("purse", 0, 0);
    sil_world *world = world_of(&target, 1);
    sil_error error;
    assert_int_equal(sil_world_add(world, &target, &error), 0);
    assert_contains(error.message, "\"purse\" is already");
    sil_thing force = sil_default_thing(SIL_THING_UNIFORM);
    force.end_seconds = 1;
    for (int i = 0; i < SIL_MAX_FORCES; i++) {
        assert_int_equal(sil_world_add(world, &force, NULL), i + 2);
    }
    assert_int_equal(sil_world_add(world, &force, &error), 0);
    assert_int_equal(error.code, SIL_ERROR_TOO_LARGE);
    assert_contains(error.message, "forces would have 257 entries; at most 256");
    assert_true(sil_world_update(world, 1) && sil_world_add(world, &force, NULL));

    assert_true(sil_world_remove(world, 1, NULL) && sil_world_add(world, &target, NULL));
    assert_false(sil_world_move(world, 1, ORIGIN, &error));
    assert_int_equal(error.code, SIL_ERROR_NOT_FOUND);
    assert_false(sil_world_move(world, 2, (sil_vec2){NAN, 0}, &error));
    assert_string_equal(error.field, "offset");
    sil_destroy_world(world);
}

static void assert_invalid(const sil_effect *effect, const char *field, const char *words) {
    sil_error error;
    assert_false(sil_validate_effect(effect, &error));
    assert_string_equal(error.field, field);
    assert_contains(error.message, words);
}

static void emitters_that_cannot_work_say_why(NO_STATE) {
    static sil_effect effect;
    sil_desc *desc = add_burst(&effect, "a", 1, 1);
    desc->force_share = 1;
    assert_invalid(&effect, "force_share", "\"simulation_space\": \"world\"");
    desc->collide.enabled = true;
    assert_invalid(&effect, "collide.enabled", "\"simulation_space\": \"world\"");
    desc->simulation_space = SIL_SPACE_WORLD;
    desc->lifetime.max = 601;
    assert_invalid(&effect, "lifetime", "at most 600");
    desc->lifetime.max = 1;
    desc->ground.enabled = true;
    assert_invalid(&effect, "ground.enabled", "ground and collide");
    desc->ground.enabled = false;
    desc->weave.amplitude = 1;
    assert_invalid(&effect, "collide.enabled", "collide and weave");
    desc->collide.enabled = false;
    desc->shape.type = SIL_SHAPE_BEAM;
    assert_invalid(&effect, "shape.target", "a beam needs one");
    strcpy(desc->shape.target, "rod");
    assert_true(sil_set_on_hit(add_burst(&effect, "b", 1, 1), "a", NULL));
    assert_invalid(&effect, "on_hit", "needs collide");

    effect.count = 1;
    sil_world *world = world_of(NULL, 0);
    sil_error error;
    assert_false(sil_check_effect_in_world(&effect, world, &error));
    assert_contains(error.message, "shape.target is \"rod\"; the world has no target");
    const sil_thing rod = target_thing("rod", 0, 0);
    assert_true(sil_world_add(world, &rod, NULL) &&
                sil_check_effect_in_world(&effect, world, NULL));
    sil_destroy_world(world);
}

static void a_world_that_was_never_updated_is_reported(NO_STATE) {
    test_complaint complaint = {0};
    sil_system_def def = sil_default_system_def();
    def.host.assert_handler = test_assert_handler(&complaint);
    sil_world *world = sil_create_world(&(sil_world_def){def.host, 2});
    sil_system *system = sil_create_system(&def);
    const sil_thing floor = rect_thing(0, 0, 1, 1);
    const sil_desc desc = ball(ORIGIN, 1, 1);
    sil_set_world(system, world);
    assert_true(sil_world_add(world, &floor, NULL) && sil_play(system, &desc, 0, ORIGIN));
    sil_update(system, 0.5, ORIGIN);
    assert_contains(complaint.message, "sil_world_update");
    assert_false(sil_world_update(world, NAN));
    assert_contains(complaint.message, "now is");
    sil_destroy_system(system);
    sil_destroy_world(world);
}

TEST_MAIN(TEST(bad_things_are_named), TEST(limits_count_the_things_that_are_there_at_once),
          TEST(emitters_that_cannot_work_say_why), TEST(a_world_that_was_never_updated_is_reported))
