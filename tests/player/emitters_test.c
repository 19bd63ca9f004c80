// The player with effects of several emitters, and with those that depend on the emitter's path.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "player/figure_eight.h"
#include "player/player.h"
#include "support/support.h"
#include "window/hud/hud.h"

#define COMMAND(...)                                                                               \
    assert_true(sil_player_command(&player, (sil_simulation_command){.type = __VA_ARGS__}))

#define SCENE_COMMAND(...)                                                                         \
    assert_true(sil_player_scene_command(&player, (sil_command){.type = __VA_ARGS__}))

// The shell dies at 0.5 s and the last star at 1 s.
#define ROCKET                                                                                     \
    "{\"emitters\": [{\"name\": \"shell\", \"emission\": {\"burst\": 1}, \"lifetime\": 0.5}, "     \
    "{\"on_death\": \"shell\", \"emission\": {\"burst\": 20}, \"lifetime\": 0.5}]}"
#define EXHAUST "{\"simulation_space\": \"world\", \"inherit\": {\"rotation\": true}}"
#define TRACKS "{\"simulation_space\": \"world\", \"emission\": {\"per_unit\": 4, \"slots\": 99}}"

static sil_player player;

static void open_on(const char *text) {
    const sil_host host = sil_default_host();
    sil_scene_file scene;
    sil_error error;
    if (!sil_parse_scene(text, strlen(text), "a.json", &scene, &error) ||
        !sil_open_player(&player, &host, &scene, &error)) {
        fail_msg("%s", error.message);
    }
    sil_free_scene_file(&scene);
}

static sil_simulation_state simulation(void) {
    return sil_simulation_get_state(player.simulation);
}

static const sil_system *steered(void) {
    return sil_scene_get_system(simulation().scene, simulation().steered);
}

static void run(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        sil_player_step(&player);
    }
}

static void drag(sil_vec2 step, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        const sil_vec2 from = simulation().position;
        SCENE_COMMAND(SIL_COMMAND_MOVE, .position = {from.x + step.x, from.y + step.y});
        run(1);
    }
}

static void an_effect_replays_after_its_last_child_has_died(NO_STATE) {
    open_on(ROCKET);
    run(45);
    assert_int_equal(sil_get_living_count(steered()), 20);
    sil_readings readings;
    const sil_simulation_state now = simulation();
    sil_take_readings(&readings, &now);
    assert_int_equal(readings.counts[SIL_SPACE_LOCAL].slots, 21);
    run(15 + SIL_REPLAY_PAUSE_TICKS - 2);
    assert_int_equal(sil_get_living_count(steered()), 0);
    run(6);
    assert_int_equal(sil_get_living_count(steered()), 1);
    sil_close_player(&player);
}

static void assert_spaces(const sil_scene *scene, sil_space first, sil_space second) {
    const sil_system *system = sil_scene_get_system(scene, 0);
    assert_int_equal(sil_get_emitter(system, 0)->simulation_space, first);
    assert_int_equal(sil_get_emitter(system, 1)->simulation_space, second);
}

static void the_chosen_space_holds_for_every_emitter(NO_STATE) {
    open_on("{\"emitters\": [{\"name\": \"a\"}, {\"delay_seconds\": 1}, {\"follow\": \"a\"}]}");
    COMMAND(SIL_SIMULATION_SET_SPACE, .space = SIL_SPACE_WORLD);
    assert_spaces(simulation().scene, SIL_SPACE_WORLD, SIL_SPACE_WORLD);
    COMMAND(SIL_SIMULATION_SET_COMPARE, .on = true);
    assert_spaces(simulation().compared[SIL_SPACE_LOCAL], SIL_SPACE_LOCAL, SIL_SPACE_LOCAL);
    assert_spaces(simulation().compared[SIL_SPACE_WORLD], SIL_SPACE_WORLD, SIL_SPACE_WORLD);
    sil_close_player(&player);
}

static void an_effect_that_mixes_the_spaces_keeps_its_mix_in_world(NO_STATE) {
    open_on("{\"emitters\": [{}, {\"simulation_space\": \"world\"}]}");
    assert_int_equal(simulation().space, SIL_SPACE_WORLD);
    COMMAND(SIL_SIMULATION_SET_SPACE, .space = SIL_SPACE_LOCAL);
    assert_spaces(simulation().scene, SIL_SPACE_LOCAL, SIL_SPACE_LOCAL);
    COMMAND(SIL_SIMULATION_SET_SPACE, .space = SIL_SPACE_WORLD);
    assert_spaces(simulation().scene, SIL_SPACE_LOCAL, SIL_SPACE_WORLD);
    sil_close_player(&player);
}

static void the_figure_of_eight_is_suspended_for_an_effect_that_looks_best_still(NO_STATE) {
    open_on("{}");
    sil_player_open_file(&player, "campfire");
    run(30);
    assert_true(!simulation().on_figure_eight && simulation().position.x == 0 &&
                simulation().position.y == 0);
    sil_player_play_preset(&player, 0);
    assert_true(simulation().on_figure_eight);
    sil_player_open_file(&player, "campfire");
    SCENE_COMMAND(SIL_COMMAND_MOVE, .position = {2, 1});
    sil_player_play_preset(&player, 0);
    assert_false(simulation().on_figure_eight);
    sil_close_player(&player);
}

static void every_built_in_effect_plays_in_both_spaces(NO_STATE) {
    open_on("{}");
    for (size_t index = 0; index < sil_effect_count(); index++) {
        sil_player_play_preset(&player, index);
        assert_string_equal(simulation().steered_effect->name, sil_effect_name(index));
        COMMAND(SIL_SIMULATION_SET_SPACE, .space = SIL_SPACE_WORLD);
        COMMAND(SIL_SIMULATION_SET_SPACE, .space = SIL_SPACE_LOCAL);
        COMMAND(SIL_SIMULATION_SET_COMPARE, .on = true);
        run(2);
        COMMAND(SIL_SIMULATION_SET_COMPARE, .on = false);
    }
    sil_close_player(&player);
}

static void a_drag_turns_the_emitter_gradually_and_the_short_way(NO_STATE) {
    open_on(EXHAUST);
    drag((sil_vec2){-0.1F, 0.1F}, 40);
    assert_near(sil_get_rotation(steered()), 135, 0.1);
    drag((sil_vec2){-0.1F, -0.1F}, 2);
    assert_in_range((int)sil_get_rotation(steered()), 136, 179);
    drag((sil_vec2){-0.1F, -0.1F}, 40);
    run(30);
    assert_near(remainder(sil_get_rotation(steered()), 360), -135, 0.1);
    SCENE_COMMAND(SIL_COMMAND_TELEPORT, .position = {5, 5});
    run(5);
    assert_near(remainder(sil_get_rotation(steered()), 360), -135, 0.1);
    sil_close_player(&player);
}

static void on_the_figure_of_eight_the_emitter_faces_where_it_goes(NO_STATE) {
    open_on(EXHAUST);
    for (int tick = 0; tick < SIL_FIGURE_EIGHT_TICKS; tick++) {
        const sil_vec2 from = simulation().position;
        run(1);
        const sil_vec2 to = simulation().position;
        const double heading = atan2((double)(to.y - from.y), (double)(to.x - from.x)) * 180 / M_PI;
        assert_near(remainder((double)sil_get_rotation(steered()) - heading, 360), 0, 20);
    }
    sil_close_player(&player);
    open_on("{}");
    assert_near(sil_get_rotation(steered()), 0, 0);
    sil_close_player(&player);
}

static void an_effect_by_distance_is_never_left_standing_when_it_arrives(NO_STATE) {
    open_on(TRACKS);
    assert_true(sil_get_living_count(steered()) > 5);
    char path[] = "/tmp/sillage-tracks-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    fputs(TRACKS, file);
    fclose(file);
    COMMAND(SIL_SIMULATION_SET_FIGURE_EIGHT, .on = false);
    sil_player_open_file(&player, path);
    remove(path);
    run(60);
    assert_true(sil_get_living_count(steered()) > 5);
    sil_close_player(&player);
}

static void rotation_scale_and_amount_last_through_a_comparison(NO_STATE) {
    open_on("{\"systems\": [{\"rotation_degrees\": 30}]}");
    SCENE_COMMAND(SIL_COMMAND_SET_SCALE, .value = 2);
    SCENE_COMMAND(SIL_COMMAND_SET_AMOUNT, .value = 0.25F);
    const sil_simulation_command too_much = {
        .scene_command = {.type = SIL_COMMAND_SET_AMOUNT, .value = 2}};
    assert_false(sil_simulation_apply(player.simulation, &too_much, NULL));
    COMMAND(SIL_SIMULATION_SET_COMPARE, .on = true);
    run(1);
    for (int space = 0; space < 2; space++) {
        const sil_system *system = sil_scene_get_system(simulation().compared[space], 0);
        assert_near(sil_get_rotation(system), 30, 0);
        assert_near(sil_get_scale(system), 2, 0);
        assert_near(sil_get_amount(system), 0.25, 0);
    }
    sil_close_player(&player);
}

TEST_MAIN(TEST(an_effect_replays_after_its_last_child_has_died),
          TEST(the_chosen_space_holds_for_every_emitter),
          TEST(an_effect_that_mixes_the_spaces_keeps_its_mix_in_world),
          TEST(the_figure_of_eight_is_suspended_for_an_effect_that_looks_best_still),
          TEST(every_built_in_effect_plays_in_both_spaces),
          TEST(a_drag_turns_the_emitter_gradually_and_the_short_way),
          TEST(on_the_figure_of_eight_the_emitter_faces_where_it_goes),
          TEST(an_effect_by_distance_is_never_left_standing_when_it_arrives),
          TEST(rotation_scale_and_amount_last_through_a_comparison))
