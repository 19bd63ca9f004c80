// The player and the world: a scene's things, the wind that carries particles, anchors, and effects
// that cannot be LOCAL.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "player/player.h"
#include "sillage/presets.h"
#include "support/support.h"

#define SCENE "scene.json"
#define EFFECT "effect.json"
#define RECORDING "run.silrec"
// One particle that stays for a minute, and one that barely rises, so that a wind can carry it.
#define STILL "\"emission\": {\"burst\": 1}, \"lifetime\": [60, 60]"
#define DOT STILL ", \"speed\": 1e-5"
#define BOUNCING "{" DOT ", \"simulation_space\": \"world\", \"collide\": {}}"

static sil_player player;

static void put_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static void open_recording(const char *scene, sil_recorder *recorder) {
    const sil_host host = sil_default_host();
    assert_true(sil_open_player_with(
        &player, &(sil_player_options){.host = &host, .recorder = recorder}, NULL));
    put_file(SCENE, scene);
    sil_player_open_file(&player, SCENE);
    assert_string_equal(player.notice.text, "");
}

static void open_scene(const char *scene) {
    open_recording(scene, NULL);
}

static void reload(const char *scene) {
    put_file(SCENE, scene);
    assert_true(sil_player_watch_source(&player));
    assert_string_equal(player.source_error.message, "");
}

static void run(int ticks) {
    for (int i = 0; i < ticks; i++) {
        sil_player_step(&player);
    }
}

static sil_simulation_state now(void) {
    return sil_simulation_get_state(player.simulation);
}

// The mean of the centres of the first system's quads.
static sil_vec2 centre_in(const sil_scene *scene) {
    static sil_quads quads;
    const sil_system *system = sil_scene_get_system(scene, 0);
    double x = 0;
    double y = 0;
    int count = 0;
    for (int block = 0; block < sil_get_block_count(system); block++) {
        for (int i = 0, end = 4 * sil_build_quads(system, block, 1, sil_default_view(), &quads);
             i < end; i++, count++) {
            x += (double)quads.positions[i].x;
            y += (double)quads.positions[i].y;
        }
    }
    assert_true(count > 0);
    return (sil_vec2){(float)(x / count), (float)(y / count)};
}

static sil_vec2 centre(void) {
    return centre_in(now().scene);
}

// How far the particles go to the right in half a second.
static float travel(void) {
    run(2);
    const float start = centre().x;
    run(30);
    return centre().x - start;
}

static sil_rgba8 pixel_at(int panel, sil_vec2 place) {
    enum { WIDTH = 320, HEIGHT = 208 };
    static sil_rgba8 pixels[WIDTH * HEIGHT];
    player.size = (sil_window_size){WIDTH, HEIGHT, WIDTH, HEIGHT};
    const sil_picture picture = sil_player_picture(&player);
    assert_true(sil_render_picture(&player.host, player.sprites, &picture, pixels, NULL));
    const sil_vec2 at = sil_world_to_view(picture.panels[panel].view, place);
    return pixels[(int)at.y * WIDTH + (int)at.x];
}

static void the_things_stay_through_a_comparison_and_change_with_a_reload(NO_STATE) {
#define WITH_COLOR(color)                                                                          \
    "{\"systems\": [{\"effect\": {}}], \"world\": {\"colliders\": [{\"tiles\": [\"#.#\"], "        \
    "\"position\": [-9, 3], \"tile_size\": 2, \"color\": " color "}, {\"polygon\": [[1, 2], [5, "  \
    "2], [3, 6]], \"path\": [[0, 0, 0], [1, 4, 0]], \"color\": " color "}]}}"
    open_scene(WITH_COLOR("[1, 0, 0, 1]"));
    sil_player_set_compare(&player, true);
    run(60);
    for (int panel = 0; panel < 2; panel++) {
        assert_int_equal(pixel_at(panel, (sil_vec2){-4, 4}).r, 255);
        assert_int_equal(pixel_at(panel, (sil_vec2){7, 3}).r, 255);
    }
    reload(WITH_COLOR("[0, 1, 0, 1.0]"));
    assert_int_equal(pixel_at(1, (sil_vec2){7, 3}).g, 255);
    assert_int_equal(pixel_at(0, (sil_vec2){-4, 4}).g, 255);
    assert_true(pixel_at(0, (sil_vec2){-6, 4}).g < 50);
    sil_close_player(&player);
}

static void a_reload_of_only_the_world_moves_the_particles_at_once(NO_STATE) {
#define WITH_FLOOR(top)                                                                            \
    "{\"systems\": [{\"effect\": {" DOT ", \"simulation_space\": \"world\", \"gravity\": [0, "     \
    "-20], \"collide\": {\"restitution\": 0}}}], \"world\": {\"colliders\": [{\"rect\": [-1, "     \
    "-9, 1, " top "]}]}}"
    open_scene(WITH_FLOOR("-2"));
    run(120);
    assert_near(centre().y, -2, 0.01);
    reload(WITH_FLOOR("-4.5"));
    assert_near(centre().y, -4.5, 0.01);
    sil_close_player(&player);
}

static void the_wind_carries_through_every_change_until_it_is_turned_off(NO_STATE) {
    open_scene("{\"field\": {\"tick_duration\": 0.5}, \"systems\": [{\"effect\": {" DOT "}}]}");
    assert_near(travel(), 0, 0);
    sil_player_set_wind(&player, (sil_vec2){-3, 1});
    assert_near(travel(), -1.5, 1e-3);
    sil_player_set_space(&player, SIL_SPACE_WORLD);
    assert_near(travel(), -1.5, 1e-3);
    sil_player_set_compare(&player, true);
    assert_near(travel(), -1.5, 1e-3);
    assert_near(centre_in(now().compared[SIL_SPACE_LOCAL]).x, centre().x, 1e-4);
    sil_player_restart(&player);
    assert_near(travel(), -1.5, 1e-3);
    const float before = centre().x;
    reload("{\"field\": {\"tick_duration\": 0.5}, \"systems\": [{\"effect\": {" DOT "}}] }");
    assert_near(centre().x, before, 1e-3);
    assert_near(travel(), -1.5, 1e-3);

    sil_player_let_wind_carry(&player, false);
    assert_near(travel(), 0, 1e-5);
    sil_player_set_wind(&player, (sil_vec2){2, 0});
    assert_near(travel(), 0, 1e-5);
    sil_player_let_wind_carry(&player, true);
    assert_near(travel(), 1, 1e-3);
    // A new field has its own wind.
    reload("{\"systems\": [{\"effect\": {" DOT "}}]}");
    assert_near(travel(), 0, 0);
    sil_player_let_wind_carry(&player, false);
    sil_player_open_file(&player, SCENE);
    sil_player_set_wind(&player, (sil_vec2){2, 0});
    assert_near(travel(), 0, 0);
    sil_close_player(&player);
}

static sil_vec2 centre_of_preset(size_t preset, sil_space space, float wind, bool carries) {
    open_scene("{\"systems\": [{\"effect\": {}}]}");
    sil_player_let_wind_carry(&player, carries);
    sil_player_set_wind(&player, (sil_vec2){wind, 0});
    sil_player_set_space(&player, space);
    sil_player_play_preset(&player, preset);
    run(12);
    const sil_vec2 found = centre();
    sil_close_player(&player);
    return found;
}

// After 0.2 s a burst has gone 0.2 s with the wind, and a stream's particles about half of that.
static void the_wind_carries_every_preset_in_both_spaces(NO_STATE) {
    assert_int_equal(sil_preset_count(), 13);
    for (size_t index = 0; index < 2 * sil_preset_count(); index++) {
        const sil_space space = (sil_space)(index % 2);
        const sil_vec2 calm = centre_of_preset(index / 2, space, 0, true);
        const sil_vec2 blown = centre_of_preset(index / 2, space, -5, true);
        const sil_vec2 spared = centre_of_preset(index / 2, space, -5, false);
        assert_true(blown.x < calm.x - 0.2F);
        assert_near(blown.y, calm.y, 0.05);
        assert_memory_equal(&spared, &calm, sizeof calm);
    }
}

static void the_wind_leaves_scenery_in_place(NO_STATE) {
    open_scene("{\"systems\": [{\"effect\": {\"emitters\": [{" STILL "}, {" DOT "}]}}]}");
    sil_player_set_wind(&player, (sil_vec2){4, 0});
    // The mean of one that stays and one that goes 2.
    assert_near(travel(), 1, 1e-3);
    sil_close_player(&player);
}

static void a_calm_changes_no_bit(NO_STATE) {
    uint64_t checksums[2];
    for (int touches = 0; touches < 2; touches++) {
        open_scene("{\"systems\": [{\"effect\": \"smoke\"}]}");
        if (touches == 1) {
            sil_player_set_wind(&player, (sil_vec2){0, 0});
            sil_player_let_wind_carry(&player, false);
            sil_player_let_wind_carry(&player, true);
        }
        run(20);
        checksums[touches] = sil_simulation_get_checksum(player.simulation);
        sil_close_player(&player);
    }
    assert_int_equal(checksums[0], checksums[1]);
}

static void assert_stays_in_world(const char *key) {
    assert_int_equal(now().space, SIL_SPACE_WORLD);
    assert_false(now().comparing);
    assert_contains(player.notice.text, key);
    assert_false(player.notice.is_error);
    player.notice = (sil_notice){0};
}

static void an_effect_that_needs_world_plays_on_and_says_why(NO_STATE) {
#define IN_FIELD(field, keys)                                                                      \
    "{\"field\": {" field "}, \"systems\": [{\"effect\": {\"simulation_space\": \"world\", " keys  \
    "}}]}"
    static const char *const cases[][2] = {
        {IN_FIELD("", "\"collide\": {}"), "collide"},
        {IN_FIELD("", "\"force_share\": 1"), "force_share"},
        {IN_FIELD("\"flow\": {\"around_walls\": true}", "\"wind_share\": 1"), "wind_share"}};
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        open_scene(cases[i][0]);
        run(10);
        const uint64_t checksum = sil_simulation_get_checksum(player.simulation);
        sil_player_set_space(&player, SIL_SPACE_LOCAL);
        assert_stays_in_world(cases[i][1]);
        sil_player_set_compare(&player, true);
        assert_stays_in_world(cases[i][1]);
        // As a recording could ask.
        const sil_simulation_command local = {.type = SIL_SIMULATION_SET_SPACE};
        const sil_simulation_command both = {.type = SIL_SIMULATION_SET_COMPARE, .on = true};
        assert_false(sil_simulation_apply(player.simulation, &local, NULL));
        assert_false(sil_simulation_apply(player.simulation, &both, NULL));
        assert_int_equal(sil_simulation_get_checksum(player.simulation), checksum);
        sil_close_player(&player);
    }
    open_scene(IN_FIELD("", "\"wind_share\": 1"));
    sil_player_set_space(&player, SIL_SPACE_LOCAL);
    assert_int_equal(now().space, SIL_SPACE_LOCAL);
    sil_close_player(&player);
}

static void such_an_effect_ends_local_and_a_comparison_when_it_arrives(NO_STATE) {
    put_file(EFFECT, BOUNCING);
    for (int way = 0; way < 4; way++) {
        open_scene("{\"simulation_space\": \"world\"}");
        sil_player_set_space(&player, SIL_SPACE_LOCAL);
        sil_player_set_compare(&player, way % 2 == 1);
        run(5);
        if (way < 2) {
            sil_player_open_file(&player, EFFECT);
        } else {
            reload(BOUNCING);
        }
        assert_stays_in_world("collide");
        run(5);
        assert_int_equal(sil_get_living_count(sil_scene_get_system(now().scene, 0)), 1);
        sil_close_player(&player);
    }
    assert_int_equal(remove(EFFECT), 0);
}

#define ANCHORED                                                                                   \
    "{\"systems\": [{\"effect\": {" DOT "}, \"anchor\": \"cart\", \"position\": [0, 1]}], "        \
    "\"world\": {\"targets\": [{\"name\": \"cart\", \"position\": [-5, 0], \"path\": [[0, 0, "     \
    "0], [10, 10, 0]]}]}}"

static void an_anchor_holds_until_the_emitter_is_moved(NO_STATE) {
    open_scene(ANCHORED);
    run(60);
    reload(ANCHORED " ");
    run(60);
    assert_near(centre().x, -3, 1e-4);
    assert_near(centre().y, 1, 1e-4);
    // The figure of eight glides away from where the emitter is.
    sil_player_set_figure_eight(&player, true);
    run(1);
    assert_near(centre().x, -3, 0.2);
    sil_player_scene_command(&player, (sil_command){.type = SIL_COMMAND_MOVE, .position = {4, 2}});
    run(1);
    reload(ANCHORED "  ");
    assert_near(travel(), 0, 0);
    sil_player_set_compare(&player, true);
    run(30);
    assert_near(centre().x, 4, 1e-4);
    sil_close_player(&player);
}

static void a_restart_starts_a_changing_world_again(NO_STATE) {
    open_scene(ANCHORED);
    run(200);
    sil_player_restart(&player);
    run(60);
    assert_near(centre().x, -4, 1e-4);
    sil_close_player(&player);
    open_scene("{\"world\": {\"colliders\": [{\"disc\": [0, 0, 2], \"end_seconds\": 1, \"color\": "
               "[1, 0, 0, 1]}]}}");
    run(61);
    assert_true(pixel_at(0, (sil_vec2){0, 0}).r < 50);
    sil_player_restart(&player);
    assert_int_equal(pixel_at(0, (sil_vec2){0, 0}).r, 255);
    sil_close_player(&player);
}

// How often the first system fires in four seconds.
static int count_flashes(const char *scene) {
    open_scene(scene);
    int flashes = 0;
    for (int tick = 0, was = 0; tick < 240; tick++) {
        run(1);
        const int is = (int)sil_get_living_count(sil_scene_get_system(now().scene, 0));
        flashes += is > was;
        was = is;
    }
    return flashes;
}

static void an_effect_that_is_timed_to_the_world_replays_only_with_it(NO_STATE) {
#define FLASH(others, times)                                                                       \
    "{\"systems\": [{\"effect\": {\"emission\": {\"burst\": 1}, \"lifetime\": [0.5, 0.5]}}" others \
    "], \"world\": {\"colliders\": [{\"disc\": [0, 0, 1]" times "}]}}"
    // Half a second of life and 24 ticks of pause.
    assert_int_equal(count_flashes(FLASH("", "")), 5);
    sil_close_player(&player);
    assert_int_equal(count_flashes(FLASH("", ", \"end_seconds\": 1.5")), 3);
    assert_int_equal(sil_scene_get_tick(now().scene), 60);
    sil_close_player(&player);
    assert_int_equal(count_flashes(FLASH(", {\"effect\": {}}", ", \"end_seconds\": 1.5")), 1);
    sil_close_player(&player);
}

static void a_run_with_wind_and_a_world_replays(NO_STATE) {
    sil_recorder *recorder = sil_create_recorder(RECORDING, NULL);
    open_recording(ANCHORED, recorder);
    assert_true(sil_publish_recording(recorder, NULL));
    run(10);
    sil_player_set_wind(&player, (sil_vec2){3, -1});
    run(10);
    reload(ANCHORED " ");
    sil_player_let_wind_carry(&player, false);
    run(10);
    const sil_vec2 recorded = centre();
    assert_true(
        sil_finish_recording(recorder, sil_simulation_get_checksum(player.simulation), NULL));
    sil_destroy_recorder(recorder);
    sil_close_player(&player);

    const sil_host host = sil_default_host();
    sil_playback playback;
    assert_true(sil_open_playback(RECORDING, &playback, NULL));
    assert_true(sil_open_player_with(
        &player, &(sil_player_options){.host = &host, .playback = &playback}, NULL));
    run(30);
    assert_true(playback.has_ended && sil_check_playback(&playback, NULL));
    assert_near(centre().y, recorded.y, 0);
    sil_close_player(&player);
    sil_close_playback(&playback);
    assert_int_equal(remove(RECORDING), 0);
}

int main(void) {
    char directory[] = "/tmp/sillage-world-XXXXXX";
    if (mkdtemp(directory) == NULL || chdir(directory) != 0) {
        return 1;
    }
    const struct CMUnitTest tests[] = {
        TEST(the_things_stay_through_a_comparison_and_change_with_a_reload),
        TEST(a_reload_of_only_the_world_moves_the_particles_at_once),
        TEST(the_wind_carries_through_every_change_until_it_is_turned_off),
        TEST(the_wind_carries_every_preset_in_both_spaces),
        TEST(the_wind_leaves_scenery_in_place),
        TEST(a_calm_changes_no_bit),
        TEST(an_effect_that_needs_world_plays_on_and_says_why),
        TEST(such_an_effect_ends_local_and_a_comparison_when_it_arrives),
        TEST(an_anchor_holds_until_the_emitter_is_moved),
        TEST(a_restart_starts_a_changing_world_again),
        TEST(an_effect_that_is_timed_to_the_world_replays_only_with_it),
        TEST(a_run_with_wind_and_a_world_replays),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    remove(SCENE);
    return rmdir(directory) != 0 || failures != 0;
}
