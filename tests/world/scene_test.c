// A scene's world: the field's walls and wind, the drift, anchors and snapshots.
#include "support/saved.h"
#include "support/worlds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static sil_scene_system_def system_def;

static sil_scene_def scene_with(sil_desc desc, sil_vec2 position) {
    system_def = sil_default_scene_system_def();
    system_def.desc = desc;
    system_def.position = position;
    sil_scene_def def = sil_default_scene_def();
    def.systems = &system_def;
    def.system_count = 1;
    return def;
}

static sil_desc tracer(void) {
    sil_desc desc = burst_of(1, 30);
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.wind_share = 1;
    return desc;
}

static particles run_for(sil_scene *scene, int ticks) {
    for (int i = 0; i < ticks; i++) {
        sil_scene_step(scene);
    }
    return current_particles(sil_scene_get_system(scene, 0));
}

static void apply(sil_scene *scene, sil_command command) {
    assert_true(sil_scene_apply(scene, &command, NULL));
}

static void a_tracer_in_a_vortex_keeps_its_radius_and_its_pace_over_a_turn(NO_STATE) {
    for (int radius = 1; radius <= 5; radius++) {
        sil_scene_def def = scene_with(tracer(), (sil_vec2){0.3F + (float)radius, -0.2F});
        def.field.flow =
            (sil_flow){.type = SIL_FLOW_VORTEX, .x = 0.3, .z = -0.2, .radius = 3, .strength = 0.1};
        sil_scene *scene = sil_create_scene(&def, NULL);
        const double speed = 2 * 0.1 * 3 * radius / (9 + radius * radius);
        const int ticks = (int)lround(2 * acos(-1) * radius / speed);
        particle at = {0};
        for (int tick = 0; tick < ticks; tick++) {
            at = run_for(scene, 1).at[0];
            assert_near(hypot(at.x - 0.3, at.y + 0.2), radius, radius / 100.0);
        }
        assert_true(at.x > 0.3F);
        assert_near(at.y, -0.2, radius * 0.1);
        sil_destroy_scene(scene);
    }
}

static void a_tracer_travels_with_the_centre_of_mass_through_keys_and_a_change_of_wind(NO_STATE) {
    sil_scene_def def = scene_with(tracer(), (sil_vec2){-4.75F, 0.25F});
    def.field.width = def.field.height = 100;
    def.field.tick_duration = 0.5;
    def.field.climate = (sil_climate){.diffusion = 0.001, .wind_x = 0.1, .wind_z = -0.04};
    def.field.flow = (sil_flow){
        .keys = {{0, 0, 0}, {10, 0.2, 0.1}, {30, 0, 0}}, .key_count = 3, .repeats = true};
    sil_scene *scene = sil_create_scene(&def, NULL);
    apply(scene, (sil_command){.type = SIL_COMMAND_PAINT,
                               .region = {.type = SIL_REGION_DISC, .x0 = -4.75, .z0 = 0.25},
                               .amount = 1});
    run_for(scene, 50);
    def.field.climate.wind_x = -0.15;
    apply(scene, (sil_command){.type = SIL_COMMAND_SET_CLIMATE, .climate = def.field.climate});
    const particle at = run_for(scene, 47).at[0];
    const double *const cells = sil_field_get_cells(sil_scene_get_field(scene));
    double x = 0;
    double y = 0;
    for (int row = 0; row < 100; row++) {
        for (int column = 0; column < 100; column++) {
            x += cells[100 * row + column] * (column - 49.5) / 2;
            y += cells[100 * row + column] * (row - 49.5) / 2;
        }
    }
    assert_true(x > -3);
    assert_near(at.x, x, 1e-4);
    assert_near(at.y, y, 1e-4);
    sil_destroy_scene(scene);
}

static void smoke_goes_round_a_wall_that_was_just_painted(NO_STATE) {
    sil_desc desc = tracer();
    desc.emission = sil_burst(40);
    desc.spawn_rect_size.y = 3;
    sil_scene_def def = scene_with(desc, (sil_vec2){-8, 0});
    def.field.width = 160;
    def.field.height = 104;
    def.field.spacing = 0.125;
    def.field.edges.left = def.field.edges.right = SIL_EDGE_OPEN;
    def.field.climate.wind_x = 0.05;
    def.field.flow.around_walls = true;
    sil_scene *scene = sil_create_scene(&def, NULL);
    assert_near(run_for(scene, 20).at[0].x, -7, 0.01);
    apply(scene, (sil_command){.type = SIL_COMMAND_ADD_WALL,
                               .region = {.type = SIL_REGION_DISC, .radius = 2}});
    apply(scene, (sil_command){.type = SIL_COMMAND_SETTLE_FLOW});
    int passed = 0;
    for (int i = 0; i < 100; i++) {
        const particles all = run_for(scene, 4);
        for (int k = 0; k < all.count; k++) {
            assert_true(hypotf(all.at[k].x, all.at[k].y) > 1.85F);
            passed += i == 99 && all.at[k].x > 3;
        }
    }
    assert_in_range(passed, 36, 40);
    sil_destroy_scene(scene);
}

static void the_fields_walls_are_one_smooth_collider_until_they_are_erased(NO_STATE) {
    static event_log heard;
    sil_desc desc = ball((sil_vec2){5, 0}, 10, 30);
    desc.collide.restitution = 0;
    desc.collide.radius = 0.1F;
    sil_scene_def def = scene_with(desc, (sil_vec2){-9, 1});
    def.field.width = def.field.height = 256;
    def.field.spacing = 0.125;
    const sil_region floor = {.type = SIL_REGION_RECT, .x0 = -16, .z0 = -1, .x1 = 16};
    def.field.walls = &floor;
    def.field.wall_count = 1;
    sil_scene *scene = sil_create_scene(&def, NULL);
    for (int tick = 0; tick < 240; tick++) {
        sil_scene_step_with_events(scene, log_event, &heard);
    }
    assert_true(heard.count == 1 && heard.events[0].collider == 0);
    assert_near(run_for(scene, 0).at[0].x, 11, 0.01);
    assert_near(run_for(scene, 0).at[0].y, 0.1, 1e-3);
    apply(scene, (sil_command){.type = SIL_COMMAND_REMOVE_WALL, .region = floor});
    assert_near(run_for(scene, 60).at[0].y, 0.1 - 5, 1e-3);
    sil_destroy_scene(scene);
}

static void a_drift_carries_every_preset_in_both_spaces_and_a_calm_changes_no_bit(NO_STATE) {
    for (size_t i = 0; i < 2 * sil_preset_count(); i++) {
        sil_desc desc;
        assert_true(sil_find_preset(sil_preset_name(i / 2), &desc));
        desc.simulation_space = (sil_space)(i % 2);
        const sil_scene_def def = scene_with(desc, ORIGIN);
        sil_scene *calm = sil_create_scene(&def, NULL);
        sil_scene *windy = sil_create_scene(&def, NULL);
        apply(windy, (sil_command){.type = SIL_COMMAND_SET_DRIFT});
        assert_same_particles(run_for(calm, 3), run_for(windy, 3));
        assert_int_equal(sil_scene_get_checksum(calm), sil_scene_get_checksum(windy));
        apply(windy, (sil_command){.type = SIL_COMMAND_SET_DRIFT, .velocity = {-3, 1}});
        assert_near(sil_scene_get_drift(windy).x, -3, 0);
        const particles still = run_for(calm, 6);
        const particles blown = run_for(windy, 6);
        assert_true(still.count > 0 && still.count == blown.count);
        for (int k = 0; k < still.count; k++) {
            assert_near(blown.at[k].x - still.at[k].x, -3 * fmin(still.at[k].age, 0.1), 1e-4);
            assert_near(blown.at[k].y - still.at[k].y, fmin(still.at[k].age, 0.1), 1e-4);
        }
        sil_destroy_scene(calm);
        sil_destroy_scene(windy);
    }
}

static void an_anchored_emitter_goes_with_its_target_until_it_is_moved(NO_STATE) {
    sil_thing hand = target_thing("hand", 1, 2);
    hand.path = (const sil_path_key[]){{0, {0, 0}}, {2, {4, 0}}};
    hand.path_count = 2;
    sil_scene_def def = scene_with(burst_of(1, 30), (sil_vec2){0, 1});
    strcpy(system_def.anchor, "hand");
    sil_error error;
    assert_null(sil_create_scene(&def, &error));
    assert_contains(error.message, "systems[0].anchor is \"hand\"");
    def.things = &hand;
    def.thing_count = 1;
    sil_scene *scene = sil_create_scene(&def, NULL);
    assert_near(run_for(scene, 0).at[0].y, 3, 0);
    assert_near(run_for(scene, 60).at[0].x, 3, 0);
    apply(scene, (sil_command){.type = SIL_COMMAND_MOVE, .position = {-7, 0}});
    assert_near(run_for(scene, 9).at[0].x, -7, 0);
    sil_destroy_scene(scene);
}

static void give_random_command(sil_scene *scene, uint64_t seed) {
    test_random random = {seed * 1000 + sil_scene_get_tick(scene)};
    const sil_vec2 at = random_vec2(&random, 5);
    const sil_command commands[] = {
        {.type = SIL_COMMAND_ADD_WALL,
         .region = {.type = SIL_REGION_DISC, .x0 = at.x, .z0 = at.y, .radius = 1}},
        {.type = SIL_COMMAND_REMOVE_WALL,
         .region = {.type = SIL_REGION_DISC, .x0 = at.x, .z0 = at.y, .radius = 2}},
        {.type = SIL_COMMAND_SETTLE_FLOW},
        {.type = SIL_COMMAND_SET_CLIMATE, .climate = {.wind_x = at.x / 50, .wind_z = at.y / 50}},
        {.type = SIL_COMMAND_SET_FLOW,
         .flow = &(sil_flow){.type = SIL_FLOW_SHEAR, .strength = 0.01, .around_walls = at.x > 0}},
        {.type = SIL_COMMAND_SET_DRIFT, .velocity = at.y > 0 ? at : ORIGIN},
        {.type = SIL_COMMAND_MOVE, .position = at}};
    const int choice = random_int(&random, 0, 20);
    // An effect with a LOCAL tracer refuses the flow.
    sil_error error;
    assert_true(choice >= 7 || sil_scene_apply(scene, &commands[choice], &error) ||
                strcmp(error.field, "wind_share") == 0);
}

static void play_on(sil_scene *scene, uint64_t seed, uint64_t tick) {
    while (sil_scene_get_tick(scene) < tick) {
        give_random_command(scene, seed);
        sil_scene_step(scene);
    }
}

static void a_restored_scene_plays_on_to_the_same_bits(NO_STATE) {
    FOR_EACH_SEED(seed, 30) {
        const game *played = random_game(seed, false);
        sil_thing things[GAME_THINGS];
        for (int i = 0; i < GAME_THINGS; i++) {
            things[i] = played->things[i].thing;
        }
        sil_scene_def def = scene_with(sil_default_desc(), ORIGIN);
        system_def.effect = seed % 4 > 0 ? &played->trip->effect : NULL;
        def.things = things;
        def.thing_count = 0;
        def.field.edges.left = def.field.edges.right = SIL_EDGE_OPEN;
        sil_scene *scene = sil_create_scene(&def, NULL);
        for (int i = 0; seed % 3 > 0 && i < GAME_THINGS; i++) {
            assert_true(sil_world_add(sil_scene_edit_world(scene, NULL), &things[i], NULL));
        }
        const sil_scene_def empty = sil_default_scene_def();
        sil_scene *other = sil_create_scene(&empty, NULL);
        play_on(scene, seed, seed * 7);
        const saved snapshot = save_scene(scene);
        play_on(scene, seed, seed * 7 + 40);
        const particles expected = run_for(scene, 0);
        const uint64_t checksum = sil_scene_get_checksum(scene);
        for (int i = 0; i < 2; i++) {
            sil_scene *each = i == 0 ? scene : other;
            assert_true(sil_restore_scene(each, snapshot.bytes, snapshot.size, NULL));
            play_on(each, seed, seed * 7 + 40);
            assert_same_particles(run_for(each, 0), expected);
            assert_int_equal(sil_scene_get_checksum(each), checksum);
            sil_destroy_scene(each);
        }
        free(snapshot.bytes);
    }
}

static void a_local_emitter_in_a_wind_that_varies_is_refused(NO_STATE) {
    sil_scene_def def = scene_with(tracer(), ORIGIN);
    system_def.desc.simulation_space = SIL_SPACE_LOCAL;
    def.field.flow.around_walls = true;
    sil_error error;
    assert_false(sil_validate_scene_def(&def, &error));
    assert_contains(error.message, "\"simulation_space\": \"world\"");
    assert_true(error.system == 0 && strcmp(error.field, "wind_share") == 0);
    const sil_flow round_walls = def.field.flow;
    def.field.flow.around_walls = false;
    sil_scene *scene = sil_create_scene(&def, NULL);
    assert_false(sil_scene_apply(
        scene, &(sil_command){.type = SIL_COMMAND_SET_FLOW, .flow = &round_walls}, &error));
    assert_string_equal(error.field, "wind_share");
    const sil_desc plain = sil_default_desc();
    apply(scene, (sil_command){.type = SIL_COMMAND_PLAY, .desc = &plain});
    apply(scene, (sil_command){.type = SIL_COMMAND_SET_FLOW, .flow = &round_walls});
    assert_false(sil_scene_apply(
        scene, &(sil_command){.type = SIL_COMMAND_PLAY, .desc = &system_def.desc}, &error));
    assert_string_equal(error.field, "wind_share");
    sil_destroy_scene(scene);
}

TEST_MAIN(TEST(a_tracer_in_a_vortex_keeps_its_radius_and_its_pace_over_a_turn),
          TEST(a_tracer_travels_with_the_centre_of_mass_through_keys_and_a_change_of_wind),
          TEST(smoke_goes_round_a_wall_that_was_just_painted),
          TEST(the_fields_walls_are_one_smooth_collider_until_they_are_erased),
          TEST(a_drift_carries_every_preset_in_both_spaces_and_a_calm_changes_no_bit),
          TEST(an_anchored_emitter_goes_with_its_target_until_it_is_moved),
          TEST(a_restored_scene_plays_on_to_the_same_bits),
          TEST(a_local_emitter_in_a_wind_that_varies_is_refused))
