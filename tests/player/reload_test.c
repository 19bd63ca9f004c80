// Hot reload. The reference is a run that had the new file from its start.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "player/commands.h"
#include "player/player.h"
#include "support/support.h"
#include "window/screenshot.h"

#define EFFECT "effect.json"
#define SCENE "scene.json"
#define RECORDING "run.silrec"

static sil_player player;

static void put_file(const char *path, const char *format, ...) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(file, format, arguments);
    va_end(arguments);
    assert_int_equal(fclose(file), 0);
}

static void put_effect(int speed, const char *more) {
    put_file(EFFECT, "{\"speed\": %d, \"lifetime\": [1, 2] %s}", speed, more);
}

static void put_scene(const char *field, int x) {
    put_file(SCENE,
             "{\"field\": {%s}, \"systems\": [{\"effect\": \"sparks\"}, "
             "{\"effect\": \"" EFFECT "\", \"carrier\": true, \"position\": [%d, 0]}]}",
             field, x);
}

static void put_sprite(uint8_t red) {
    assert_true(sil_save_png(&(sil_image){1, 1, &(sil_rgba8){red, 0, 0, 255}}, "dot.png", NULL));
}

static void open_with(const char *name, sil_load_options options, sil_recorder *recorder) {
    const sil_host host = sil_default_host();
    sil_source source;
    sil_scene_file scene;
    assert_true(sil_open_source(&source, name, &options, 7, NULL));
    sil_sprites *sprites = sil_read_source(&source, &host, &scene, NULL);
    assert_non_null(sprites);
    sil_destroy_sprites(sprites);
    const sil_player_options opening = {.host = &host, .scene = &scene, .recorder = recorder};
    assert_true(sil_open_player_with(&player, &opening, NULL));
    sil_free_scene_file(&scene);
    player.source = source;
}

static void open_file(const char *name) {
    open_with(name, sil_default_load_options(), NULL);
}

static void run(int ticks) {
    for (int i = 0; i < ticks; i++) {
        sil_player_step(&player);
    }
}

static void scene_command(sil_command given) {
    assert_true(sil_player_scene_command(&player, given));
}

static void reload(void) {
    assert_true(sil_player_watch_source(&player));
    assert_int_equal(player.source_error.code, SIL_ERROR_NONE);
    assert_false(sil_player_watch_source(&player));
}

static sil_simulation_state simulation(void) {
    return sil_simulation_get_state(player.simulation);
}

static const sil_system *steered(void) {
    return sil_scene_get_system(simulation().scene, simulation().steered);
}

static double mass(void) {
    return sil_field_get_mass(sil_scene_get_field(simulation().scene));
}

static void steer_at_random(test_random *random) {
    static const int kinds[] = {KIND_MOVE,         KIND_MOVE,    KIND_TELEPORT, KIND_SPACE,
                                KIND_FIGURE_EIGHT, KIND_RESTART, KIND_COMPARE};
    for (int turn = 0; turn < 6; turn++) {
        run(random_int(random, 1, 30));
        sil_simulation_command command =
            command_of_kind(kinds[random_int(random, 0, SIL_COUNT_OF(kinds) - 1)]);
        command.scene_command.position.x = (float)random_between(random, -5, 5);
        command.scene_command.position.y = (float)random_int(random, -3, 3);
        command.space = random_int(random, 0, 1);
        command.on = random_int(random, 0, 1);
        assert_true(sil_player_command(&player, command));
    }
    run(random_int(random, 0, 3));
}

// What is seen at once and a little later.
static uint64_t outlook(void) {
    enum { WIDTH = 120, HEIGHT = 78 };
    static sil_rgba8 pixels[WIDTH * HEIGHT];
    player.size = (sil_window_size){WIDTH, HEIGHT, WIDTH, HEIGHT};
    sil_writer hasher = {0};
    for (int frame = 0; frame < 2; frame++) {
        const sil_picture picture = sil_player_picture(&player);
        assert_true(sil_render_picture(&player.host, player.sprites, &picture, pixels, NULL));
        sil_put_bytes(&hasher, (const uint8_t *)pixels, sizeof pixels);
        run(20);
    }
    sil_close_player(&player);
    return hasher.hash;
}

static void a_reloaded_run_looks_as_if_it_had_always_had_the_new_file(NO_STATE) {
    static const char *const kinds[] = {
        "", ", \"simulation_space\": \"world\"",
        ", \"simulation_space\": \"world\", \"emission\": {\"per_unit\": 9, \"slots\": 200}"};
    put_scene("\"deposits\": [{\"tick\": 5, \"position\": [1, 1]}, "
              "{\"tick\": 110, \"position\": [-4, 1]}]",
              2);
    for (uint64_t seed = 0; seed < 48; seed++) {
        const char *name = seed % 2 == 0 ? EFFECT : SCENE;
        put_effect(1, kinds[seed % 3]);
        open_file(name);
        steer_at_random(&(test_random){seed});
        put_effect(3, kinds[seed % 3]);
        reload();
        const uint64_t reloaded = outlook();

        open_file(name);
        steer_at_random(&(test_random){seed});
        if (outlook() != reloaded) {
            fail_msg("seed %d", (int)seed);
        }
    }
}

static void a_path_longer_than_the_history_is_followed_too(NO_STATE) {
    const char *far = ", \"simulation_space\": \"world\", "
                      "\"emission\": {\"per_unit\": 9, \"slots\": 20000}";
    put_effect(1, far);
    open_file(EFFECT);
    run(2000);
    put_effect(3, far);
    reload();
    const uint64_t reloaded = outlook();
    open_file(EFFECT);
    run(2000);
    assert_int_equal(outlook(), reloaded);
}

static void what_the_file_changes_wins_over_what_was_kept(NO_STATE) {
    put_effect(1, "");
    put_scene("", 2);
    open_file(SCENE);
    scene_command((sil_command){.type = SIL_COMMAND_MOVE, .position = {-3, 1}});
    run(30);
    put_scene("", 4);
    reload();
    assert_near(sil_get_position(steered(), 1).x, 4, 0);
    assert_true(mass() > 0);

    put_file("grid.csv", "1,2,0\n0,0,0\n0,0,0\n");
    put_scene("\"width\": 3, \"height\": 3, \"initial\": \"grid.csv\"", 4);
    reload();
    assert_near(mass(), 3, 0);
    put_file("grid.csv", "1,4,0\n0,0,0\n0,0,0\n");
    reload();
    assert_near(mass(), 5, 0);

    put_effect(1, ", \"simulation_space\": \"world\"");
    reload();
    assert_int_equal(simulation().space, SIL_SPACE_WORLD);
    assert_near(sil_get_elapsed(steered()), 0.5, 1e-9);

    put_file(SCENE, "{\"systems\": []}");
    reload();
    assert_null(simulation().steered_effect);
    put_scene("", 2);
    reload();
    assert_near(sil_get_elapsed(steered()), 0.5, 1e-9);
    sil_close_player(&player);
}

static void overrides_and_a_stop_outlast_a_reload(NO_STATE) {
    put_effect(1, "");
    sil_load_options options = sil_default_load_options();
    options.overrides = (const char *[]){"friction=4"};
    options.override_count = 1;
    open_with(EFFECT, options, NULL);
    scene_command((sil_command){.type = SIL_COMMAND_STOP});
    put_effect(3, ", \"friction\": 1");
    reload();
    assert_near(sil_get_emitter(steered(), 0)->speed.max, 3, 0);
    assert_near(sil_get_emitter(steered(), 0)->friction, 4, 0);
    assert_false(sil_is_enabled(steered()));
    sil_close_player(&player);
}

static void assert_refused(const char *cause) {
    const uint64_t checksum = sil_simulation_get_checksum(player.simulation);
    assert_true(sil_player_watch_source(&player));
    assert_int_equal(sil_simulation_get_checksum(player.simulation), checksum);
    sil_player_notify(&player, "Something else");
    for (int hour = 0; hour < 2; hour++) {
        sil_player_age_notice(&player, 3600 * SIL_SECOND);
        assert_true(player.notice.is_error && player.notice.time_left > 0);
        assert_contains(player.notice.text, cause);
    }
}

static void a_broken_file_is_reported_until_it_is_mended(NO_STATE) {
    put_effect(1, "");
    open_file(EFFECT);
    put_file(EFFECT, "{\"speed\": ");
    assert_refused(EFFECT);
    remove(EFFECT);
    assert_refused("No such file");
    remove("dot.png");
    put_effect(1, ", \"sprite\": \"dot.png\"");
    assert_refused("dot.png");
    put_file("dot.png", "\x89PNG");
    assert_refused("dot.png");
    put_sprite(200);
    reload();
    assert_true(sil_player_age_notice(&player, 10 * SIL_SECOND));
    assert_true(player.notice.time_left <= 0);
    sil_close_player(&player);
}

static void the_watch_follows_a_drop_and_ends_with_a_preset(NO_STATE) {
    put_effect(1, "");
    open_file("fountain");
    sil_player_open_file(&player, EFFECT);
    put_effect(2, "");
    reload();
    sil_player_play_preset(&player, 1);
    put_effect(3, "");
    assert_false(sil_player_watch_source(&player));
    sil_close_player(&player);
}

static void advice_starts_afresh_after_a_reload(NO_STATE) {
    for (int capacity = 1; capacity <= 2; capacity++) {
        put_file(
            SCENE,
            "{\"field\": {\"capacity\": %d, \"sources\": [{\"position\": [0, 0], \"amount\": 9}]}}",
            capacity);
        if (capacity == 1) {
            open_file(SCENE);
        } else {
            reload();
        }
        run(2);
        assert_contains(player.notice.text,
                        capacity == 1 ? "capacity, which is 1" : "capacity, which is 2");
    }
    sil_close_player(&player);
}

static uint8_t red_of_sprite(void) {
    return sil_get_sprite(player.sprites, simulation().steered_effect->directory,
                          sil_get_emitter(steered(), 0), NULL)
        ->image.pixels[0]
        .r;
}

static void a_run_with_reloads_replays(NO_STATE) {
    put_sprite(10);
    put_effect(1, "");
    put_scene("", 2);
    sil_recorder *recorder = sil_create_recorder(RECORDING, NULL);
    open_with(SCENE, sil_default_load_options(), recorder);
    assert_true(sil_publish_recording(recorder, NULL));
    test_random random = {5};
    for (int speed = 2; speed < 6; speed++) {
        steer_at_random(&random);
        put_effect(speed, ", \"sprite\": \"dot.png\"");
        reload();
    }
    put_sprite(250);
    reload();
    assert_int_equal(red_of_sprite(), 250);
    run(5);
    const uint64_t checksum = sil_simulation_get_checksum(player.simulation);
    assert_true(sil_finish_recording(recorder, checksum, NULL));
    sil_destroy_recorder(recorder);
    sil_close_player(&player);

    const sil_host host = sil_default_host();
    sil_playback playback;
    assert_true(sil_open_playback(RECORDING, &playback, NULL));
    assert_true(sil_open_player_with(
        &player, &(sil_player_options){.host = &host, .playback = &playback}, NULL));
    while (!playback.has_ended) {
        run(1);
    }
    assert_true(sil_check_playback(&playback, NULL));
    assert_int_equal(sil_simulation_get_checksum(player.simulation), checksum);
    assert_int_equal(red_of_sprite(), 250);
    sil_close_player(&player);
    sil_close_playback(&playback);
}

static double mass_of(size_t species) {
    return sil_field_get_species_mass(sil_scene_get_field(simulation().scene), species);
}

static void species_outlast_a_new_effect_and_follow_their_grid_files(NO_STATE) {
    put_effect(1, "");
    put_file("grid.csv", "3\n");
    put_scene("\"width\": 1, \"height\": 1, \"decay\": 0, \"species\": [{}, {\"initial\": "
              "\"grid.csv\"}], \"sources\": [{\"species\": \"b\"}]",
              0);
    open_file(SCENE);
    run(4);
    put_effect(22, "");
    reload();
    assert_near(mass_of(1), 3 + 4 * 0.25, 0);
    put_file("grid.csv", "0.5\n");
    reload();
    assert_near(mass_of(1), 0.5, 0);
    sil_close_player(&player);
}

static void an_effect_alone_may_name_another_species(NO_STATE) {
    put_effect(1, "");
    open_file(EFFECT);
    put_effect(1, ", \"deposit_species\": \"ink\"");
    reload();
    assert_string_equal(sil_player_get_field_def(&player).species[0].name, "ink");
    sil_close_player(&player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_reloaded_run_looks_as_if_it_had_always_had_the_new_file),
        TEST(a_path_longer_than_the_history_is_followed_too),
        TEST(what_the_file_changes_wins_over_what_was_kept),
        TEST(overrides_and_a_stop_outlast_a_reload),
        TEST(a_broken_file_is_reported_until_it_is_mended),
        TEST(the_watch_follows_a_drop_and_ends_with_a_preset),
        TEST(advice_starts_afresh_after_a_reload),
        TEST(species_outlast_a_new_effect_and_follow_their_grid_files),
        TEST(an_effect_alone_may_name_another_species),
        TEST(a_run_with_reloads_replays),
    };
    char folder[] = "/tmp/sillage-reload-XXXXXX";
    if (mkdtemp(folder) == NULL || chdir(folder) != 0) {
        return EXIT_FAILURE;
    }
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    static const char *const files[] = {EFFECT, SCENE, RECORDING, "dot.png", "grid.csv"};
    for (size_t i = 0; i < SIL_COUNT_OF(files); i++) {
        remove(files[i]);
    }
    return failures + (rmdir(folder) != 0);
}
