// Recording a player and replaying it. The live run is the reference for every replay.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "field/field_words.h"
#include "io/binary/scene_words.h"
#include "player/commands.h"
#include "player/player.h"
#include "support/support.h"
#include "window/screenshot.h"

#define RECORDING "run.silrec"
#define COPY "copy.silrec"

enum { MOST_TICKS = 2000, MOST_BYTES = 1 << 16, WIDTH = 160, HEIGHT = 104 };

static sil_player player;
static sil_recorder *recorder;
static sil_error error;

// After each tick of the live run.
static uint64_t checksums[MOST_TICKS];
static uint64_t frames[MOST_TICKS];

static uint8_t bytes[MOST_BYTES];
static size_t size;

static void put_file(const char *path, const void *content, size_t length) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(content, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

static void put_text(const char *path, const char *text) {
    put_file(path, text, strlen(text));
}

static void put_sprite(const char *path, uint8_t red) {
    sil_rgba8 pixels[5 * 5] = {0};
    for (size_t i = 10; i < SIL_COUNT_OF(pixels); i++) {
        pixels[i] = (sil_rgba8){red, (uint8_t)(10 * i), (uint8_t)(255 - red), 255};
    }
    assert_true(sil_save_png(&(sil_image){5, 5, pixels}, path, NULL));
}

static void read_recording(void) {
    FILE *file = fopen(RECORDING, "rb");
    assert_non_null(file);
    size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert_true(size < sizeof bytes);
}

static uint64_t frame_hash(sil_player *shown) {
    static sil_rgba8 pixels[WIDTH * HEIGHT];
    shown->size = (sil_window_size){WIDTH, HEIGHT, WIDTH, HEIGHT};
    const sil_picture picture = sil_player_picture(shown);
    assert_true(sil_render_picture(&shown->host, shown->sprites, &picture, pixels, NULL));
    sil_writer hasher = {0};
    sil_put_bytes(&hasher, (const uint8_t *)pixels, sizeof pixels);
    return hasher.hash;
}

static void begin(const char *source) {
    const sil_host host = sil_default_host();
    sil_scene_file scene = {0};
    assert_true(source == NULL || sil_load_scene(source, &scene, NULL));
    recorder = sil_create_recorder(RECORDING, NULL);
    assert_non_null(recorder);
    const sil_player_options options = {
        .host = &host, .scene = source != NULL ? &scene : NULL, .recorder = recorder};
    assert_true(sil_open_player_with(&player, &options, NULL));
    sil_free_scene_file(&scene);
    assert_true(sil_publish_recording(recorder, NULL));
}

static void run(int ticks) {
    for (int i = 0; i < ticks; i++) {
        sil_player_step(&player);
        assert_true(player.ticks < MOST_TICKS);
        checksums[player.ticks] = sil_simulation_get_checksum(player.simulation);
        frames[player.ticks] = frame_hash(&player);
    }
}

static void command(sil_simulation_command given) {
    assert_true(sil_player_command(&player, given));
    run(1);
}

static void scene_command(sil_command given) {
    command((sil_simulation_command){.scene_command = given});
}

static void drop(const char *path) {
    sil_player_open_file(&player, path);
    assert_int_equal(player.notice.time_left, 0);
    run(3);
}

static uint64_t finish(void) {
    const uint64_t checksum = sil_simulation_get_checksum(player.simulation);
    assert_true(sil_finish_recording(recorder, checksum, NULL));
    sil_destroy_recorder(recorder);
    sil_close_player(&player);
    read_recording();
    return checksum;
}

typedef struct outcome {
    bool ok, is_cut_short;
    uint64_t ticks, checksum;
} outcome;

static outcome replay(const char *path, bool compares_frames) {
    const sil_host host = sil_default_host();
    sil_playback playback;
    if (!sil_open_playback(path, &playback, &error)) {
        return (outcome){0};
    }
    sil_player shown;
    sil_open_player_with(&shown, &(sil_player_options){.host = &host, .playback = &playback},
                         &error);
    while (!playback.has_ended) {
        sil_player_step(&shown);
        if (compares_frames && !playback.has_ended) {
            assert_int_equal(frame_hash(&shown), frames[shown.ticks]);
        }
    }
    const outcome result = {sil_check_playback(&playback, &error), playback.file.is_cut_short,
                            shown.ticks, sil_simulation_get_checksum(shown.simulation)};
    sil_close_player(&shown);
    sil_close_playback(&playback);
    return result;
}

static void assert_replays_to(uint64_t checksum) {
    const outcome result = replay(RECORDING, true);
    if (!result.ok) {
        fail_msg("%s", error.message);
    }
    assert_false(result.is_cut_short);
    assert_int_equal(result.checksum, checksum);
}

// Holds a record of every kind, and leaves none of the files that it used.
static uint64_t record_everything(void) {
    put_sprite("dot.png", 255);
    put_text("grid.csv", "0,0,0,0\n0,0,1,2\n0.5,0,0,3\n");
    put_text("dots.json",
             "{\"emitters\": [{\"name\": \"seed\", \"emission\": {\"rate\": 120}, \"speed\": 2, "
             "\"inherit\": {\"rotation\": true, \"scale\": true, \"amount\": true}}, "
             "{\"follow\": \"seed\", \"sprite\": \"dot.png\", "
             "\"speed\": [1, 3], \"size_over_lifetime\": [[2, 2], [1, 1]]}]}");
    put_text("scene.json",
             "{\"field\": {\"width\": 4, \"height\": 3, \"spacing\": 4, \"initial\": \"grid.csv\", "
             "\"deposits\": [{\"tick\": 2, \"position\": [1, 1]}]}, \"systems\": ["
             "{\"effect\": \"dots.json\", \"position\": [-2, 1], \"seed\": 7, \"layer\": -3, "
             "\"rotation_degrees\": 70, \"scale\": 0.5, \"amount\": 0.75}, "
             "{\"effect\": \"dots.json\", \"z_offset\": 0.25, \"carrier\": true}]}");
    begin("scene.json");
    run(3);
    scene_command((sil_command){.type = SIL_COMMAND_TELEPORT, .position = {3, -1}});
    command((sil_simulation_command){.type = SIL_SIMULATION_SET_SPACE, .space = SIL_SPACE_WORLD});
    scene_command((sil_command){.type = SIL_COMMAND_MOVE, .position = {2.5F, 0.1F}});
    scene_command((sil_command){.type = SIL_COMMAND_SET_ROTATION, .value = -40});
    scene_command((sil_command){.type = SIL_COMMAND_SET_SCALE, .value = 1.5F});
    scene_command((sil_command){.type = SIL_COMMAND_SET_AMOUNT, .value = 0.5F});
    command((sil_simulation_command){.type = SIL_SIMULATION_SET_FIGURE_EIGHT, .on = true});
    scene_command((sil_command){.type = SIL_COMMAND_STOP});
    scene_command((sil_command){.type = SIL_COMMAND_RESTART});
    sil_player_set_wind(&player, (sil_vec2){4, -1});
    command((sil_simulation_command){.type = SIL_SIMULATION_SET_COMPARE, .on = true});
    run(2);
    sil_player_flush(&player);
    scene_command((sil_command){.type = SIL_COMMAND_CLEAR_FIELD});
    drop("dots.json");
    put_sprite("dot.png", 0);
    drop("dots.json");
    sil_player_play_preset(&player, 7);
    run(5);
    assert_true(sil_player_scene_command(&player, (sil_command){.type = SIL_COMMAND_RESTART}));
    assert_int_equal(
        remove("dot.png") | remove("grid.csv") | remove("dots.json") | remove("scene.json"), 0);
    return finish();
}

static void every_frame_comes_again_without_the_files(NO_STATE) {
    assert_replays_to(record_everything());
}

static void sprites_of_one_name_in_two_folders_stay_apart(NO_STATE) {
    assert_int_equal(mkdir("other", 0700), 0);
    put_sprite("dot.png", 255);
    put_sprite("other/dot.png", 0);
    put_text("other/dot.json",
             "{\"sprite\": \"dot.png\", \"size_over_lifetime\": [[4, 4], [4, 4]]}");
    put_text("scene.json", "{\"systems\": [{\"effect\": \"other/dot.json\", \"position\": [5, 0]}, "
                           "{\"effect\": {\"sprite\": \"dot.png\"}}]}");
    begin("scene.json");
    run(30);
    assert_int_equal(remove("dot.png") | remove("other/dot.png") | remove("other/dot.json") |
                         remove("scene.json"),
                     0);
    assert_int_equal(rmdir("other"), 0);
    assert_replays_to(finish());
}

static void take_random_action(test_random *random) {
    const sil_vec2 point = {(float)random_between(random, -12, 12),
                            (float)random_between(random, -8, 8)};
    const int kind = random_int(random, KIND_MOVE, KIND_LOAD);
    const int choice = random_int(random, 0, (int)sil_preset_count() - 1);
    if (kind == KIND_PLAY) {
        sil_player_play_preset(&player, (size_t)choice);
    } else if (kind == KIND_LOAD) {
        sil_player_open_file(&player, choice < 4 ? "bare.json" : sil_preset_name((size_t)choice));
    } else if (kind == KIND_CLIMATE) {
        sil_player_set_wind(&player, point);
    } else {
        sil_simulation_command given = command_of_kind(kind);
        given.scene_command.position = point;
        given.space = (sil_space)(choice % 2);
        given.on = choice % 2 == 0;
        sil_player_command(&player, given);
    }
}

static void any_mix_of_commands_replays(NO_STATE) {
    put_text("bare.json", "{\"field\": {\"width\": 9, \"height\": 7}}");
    for (uint64_t seed = 0; seed < 6; seed++) {
        test_random random = {seed};
        begin(seed == 0 ? NULL : sil_preset_name(seed));
        for (int i = 0; i < 60; i++) {
            take_random_action(&random);
            run(random_int(&random, 0, 2));
        }
        assert_replays_to(finish());
    }
    remove("bare.json");
}

static void a_cut_at_any_byte_leaves_the_last_whole_tick(NO_STATE) {
    record_everything();
    const uint64_t all_ticks = player.ticks;
    uint64_t ticks = 0;
    for (size_t kept = 0; kept < size; kept++) {
        put_file(COPY, bytes, kept);
        const outcome result = replay(COPY, false);
        assert_true(result.ok && result.is_cut_short);
        assert_in_range(result.ticks, ticks, all_ticks);
        ticks = result.ticks;
        if (ticks > 0) {
            assert_int_equal(result.checksum, checksums[ticks]);
        }
    }
    assert_int_equal(ticks, all_ticks);
}

static void zeros_from_any_byte_on_are_a_cut_there(NO_STATE) {
    record_everything();
    for (size_t kept = size; kept-- > 0;) {
        // A zero that was there before is no damage.
        if (bytes[kept] == 0) {
            continue;
        }
        bytes[kept] = 0;
        sil_record_reader cut;
        sil_record_reader zeroed;
        put_file(COPY, bytes, kept);
        assert_true(sil_load_records(COPY, &cut, NULL));
        put_file(COPY, bytes, size);
        assert_true(sil_load_records(COPY, &zeroed, NULL));
        assert_true(zeroed.is_cut_short);
        assert_int_equal(zeroed.end, cut.end);
        assert_int_equal(zeroed.ticks, cut.ticks);
        sil_free_records(&cut);
        sil_free_records(&zeroed);
    }
}

static void zeros_before_further_records_are_refused(NO_STATE) {
    record_everything();
    memset(bytes + size / 2, 0, size / 4);
    put_file(COPY, bytes, size);
    assert_false(replay(COPY, false).ok);
    assert_contains(error.message, "corrupt");
}

static void a_change_to_any_byte_is_refused(NO_STATE) {
    record_everything();
    test_random random = {1};
    for (size_t at = 0; at < size; at++) {
        const uint8_t change = (uint8_t)random_int(&random, 1, 255);
        bytes[at] ^= change;
        put_file(COPY, bytes, size);
        bytes[at] ^= change;
        assert_false(replay(COPY, false).ok);
        assert_contains(error.message, at < 8    ? "not a recording"
                                       : at < 16 ? "version"
                                                 : "corrupt");
    }
}

static void put_words(sil_writer *writer, const void *content) {
    for (sil_reader words = *(const sil_reader *)content; words.size > 0;) {
        sil_put_word(writer, sil_take_word(&words));
    }
}

// Copies `original` with right checksums, whatever has been done to its content.
static outcome replay_rewritten(sil_record_reader original, int without_kind) {
    sil_record_writer writer;
    assert_true(sil_start_records(COPY, &writer, NULL) && sil_publish_records(&writer, NULL));
    for (sil_record record; sil_next_record(&original, &record);) {
        assert_true(
            record.kind == without_kind ||
            sil_write_record(&writer, record.kind, record.ticks, put_words, &record.content, NULL));
    }
    sil_drop_records(&writer);
    return replay(COPY, false);
}

static void wrong_content_under_right_checksums_is_refused(NO_STATE) {
    record_everything();
    sil_record_reader original;
    assert_true(sil_load_records(RECORDING, &original, NULL));
    assert_true(replay_rewritten(original, -1).ok);
    put_sprite("dot.png", 0);
    assert_false(replay_rewritten(original, SIL_RECORD_SPRITE).ok);
    assert_contains(error.message, "\"dot.png\" is neither built in nor in the recording");
    assert_int_equal(error.code, SIL_ERROR_NOT_FOUND);
    remove("dot.png");
    assert_false(replay_rewritten(original, KIND_PLAY).ok);
    assert_contains(error.message, "simulates differently");

    original.bytes[original.next] = 200;
    assert_false(replay_rewritten(original, -1).ok);
    assert_contains(error.message, "a kind, 200,");
    original.bytes[original.next] = bytes[original.next];

    // Some such words are valid, as a pixel's is. The others must end in a message.
    size_t refused = 0;
    sil_record record;
    for (sil_record_reader records = original; sil_next_record(&records, &record);) {
        for (size_t at = record.offset + 8; at < records.next - 8; at += 8) {
            memset(original.bytes + at, 0xff, 8);
            if (!replay_rewritten(original, -1).ok) {
                assert_contains(error.message, COPY ": the record at byte ");
                refused++;
            }
            memcpy(original.bytes + at, bytes + at, 8);
        }
    }
    assert_true(refused > 100);
    sil_free_records(&original);
}

static void put_many_systems(sil_writer *writer, const void *count) {
    const sil_field_def field = sil_default_field_def();
    sil_put_word(writer, false);
    sil_put_field_def(writer, &field);
    sil_put_word(writer, false); // No cells,
    sil_put_word(writer, 0);     // and no deposits.
    sil_put_word(writer, *(const size_t *)count);
    for (size_t i = 0; i < 8 * *(const size_t *)count; i++) {
        sil_put_word(writer, 0);
    }
}

static void put_scene(sil_writer *writer, const void *scene) {
    sil_put_scene_file(writer, scene);
}

static bool replays_a_load(sil_content_fn *put_content, const void *object) {
    sil_record_writer writer;
    assert_true(sil_start_records(COPY, &writer, NULL) && sil_publish_records(&writer, NULL));
    assert_true(sil_write_record(&writer, KIND_LOAD, 0, put_content, object, NULL));
    assert_true(sil_write_record(&writer, SIL_RECORD_TICKS, 1, NULL, NULL, NULL));
    sil_drop_records(&writer);
    return replay(COPY, false).ok;
}

static void what_no_scene_file_may_hold_is_refused(NO_STATE) {
    assert_false(replays_a_load(put_many_systems, &(size_t){2049}));
    assert_contains(error.message, "2049 systems; expected at most 2048");
    sil_scene_file scene = {.def = sil_default_scene_def(), .notes.name = "Caf\xc3\xa9"};
    assert_true(replays_a_load(put_scene, &scene));
    scene.notes.name[1] = '\033';
    assert_false(replays_a_load(put_scene, &scene));
    assert_contains(error.message, "malformed");
}

static void ticks_and_repeated_sprites_take_little_room(NO_STATE) {
    static sil_rgba8 pixels[256 * 256];
    for (size_t i = 0; i < 1000; i++) {
        pixels[i] = (sil_rgba8){(uint8_t)i, 0, 0, 255};
    }
    assert_true(sil_save_png(&(sil_image){256, 256, pixels}, "big.png", NULL));
    put_text("big.json", "{\"sprite\": \"big.png\"}");
    begin("big.json");
    drop("big.json");
    drop("big.json");
    run(600);
    assert_replays_to(finish());
    assert_in_range(size, 4000, 5000);
    remove("big.png");
    remove("big.json");
}

static void a_full_disk_is_reported_once_and_keeps_what_was_written(NO_STATE) {
    begin("sparks");
    read_recording();
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    // Room for ten moves of 24 bytes, and part of the next.
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){size + 250, usual.rlim_max}), 0);
    const uint64_t start = player.ticks;
    for (int i = 0; i < 20; i++) {
        scene_command((sil_command){.type = SIL_COMMAND_MOVE, .position = {(float)i, 0}});
    }
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(sil_player_flush(&player));
    assert_contains(player.notice.text, RECORDING ": cannot write it");
    assert_false(sil_player_flush(&player));
    assert_false(sil_finish_recording(recorder, 0, &error));
    assert_contains(error.message, "stops at tick 409");
    sil_destroy_recorder(recorder);
    sil_close_player(&player);

    const outcome result = replay(RECORDING, true);
    assert_true(result.ok && result.is_cut_short);
    assert_int_equal(result.ticks, start + 9);
    assert_int_equal(result.checksum, checksums[start + 9]);
}

static void an_old_recording_stays_until_the_window_opens(NO_STATE) {
    const uint64_t checksum = record_everything();
    sil_destroy_recorder(sil_create_recorder(RECORDING, NULL));
    assert_replays_to(checksum);
}

static void chemistry_and_its_commands_replay(NO_STATE) {
    begin(SOURCE_DIR "/tests/formats/scene-1-chemistry.json");
    run(3);
    const sil_region disc = {.type = SIL_REGION_DISC, .x0 = 0.5, .radius = 1};
    scene_command((sil_command){.type = SIL_COMMAND_PAINT,
                                .species = 2,
                                .region = disc,
                                .paint = SIL_PAINT_HOLD,
                                .amount = 3});
    scene_command((sil_command){.type = SIL_COMMAND_PAINT_DIFFUSION,
                                .species = SIL_SHARED_DIFFUSION,
                                .region = disc,
                                .amount = 0.3});
    scene_command((sil_command){.type = SIL_COMMAND_PAINT_DIFFUSION, .species = 1, .region = disc});
    static const double grid[12] = {0.25, [5] = 0.5};
    const sil_species species[] = {
        {.name = "salt", .color = {1, 0, 0, 1}},
        {.name = "new", .has_diffusion = true, .diffusion_grid = grid, .initial = grid},
        {.name = "base", .color = {0, 1, 0, 1}}};
    const sil_reaction reaction = {.from = {1}, .to = {0, 2}, .rate = 0.25};
    scene_command((sil_command){.type = SIL_COMMAND_SET_CHEMISTRY,
                                .species_list = species,
                                .species_count = 3,
                                .reactions = &reaction,
                                .reaction_count = 1});
    scene_command(
        (sil_command){.type = SIL_COMMAND_SET_ADVECTION, .advection = SIL_ADVECTION_UPWIND});

    // A comparison starts the scene again, over the same cells and with the source still on "base".
    const sil_scene *scene = sil_simulation_get_state(player.simulation).scene;
    const double mass = sil_field_get_species_mass(sil_scene_get_field(scene), 2);
    sil_player_set_compare(&player, true);
    scene = sil_simulation_get_state(player.simulation).compared[SIL_SPACE_WORLD];
    assert_near(sil_field_get_species_mass(sil_scene_get_field(scene), 2), mass, 0);
    assert_int_equal(sil_scene_get_sources(scene, &(size_t){0})->species, 2);
    run(15);
    assert_replays_to(finish());
}

static void a_field_that_stops_is_reported_and_fails_its_replay(NO_STATE) {
    put_text("boom.json",
             "{\"field\": {\"width\": 1, \"height\": 1, \"species\": [{\"initial\": [1]}], "
             "\"reactions\": [{\"from\": {\"a\": 2}, \"to\": {\"a\": 3}, \"rate\": 9}]}}");
    begin("boom.json");
    remove("boom.json");
    run(2);
    assert_true(player.notice.is_error);
    assert_contains(player.notice.text, "reaction");
    finish();
    const sil_host host = sil_default_host();
    sil_playback playback;
    assert_true(sil_open_playback(RECORDING, &playback, NULL));
    assert_true(sil_open_player_with(
        &player, &(sil_player_options){.host = &host, .playback = &playback}, NULL));
    sil_player_step(&player);
    FILE *const out = tmpfile();
    assert_false(sil_end_run(&player, out, &error));
    assert_contains(error.message, "tick 1");
    fclose(out);
    sil_close_player(&player);
    sil_close_playback(&playback);
}

static void each_command_is_written_as_the_kind_that_the_manual_gives(NO_STATE) {
    const sil_effect_file effect = {.effect = {1, {sil_default_desc()}}};
    const sil_scene_file scene = {.def = sil_default_scene_def()};
    begin("sparks");
    for (int kind = KIND_MOVE; kind <= KIND_ADVECTION; kind++) {
        sil_simulation_command given = command_of_kind(kind);
        given.effect = &effect;
        given.scene = &scene;
        sil_record_command(recorder, &given,
                           sil_scene_get_field(sil_simulation_get_state(player.simulation).scene),
                           player.sprites);
    }
    finish();
    sil_record_reader records;
    sil_record record = {0};
    assert_true(sil_load_records(RECORDING, &records, NULL));
    while (record.kind != SIL_RECORD_OPENED) {
        assert_true(sil_next_record(&records, &record));
    }
    for (int kind = KIND_MOVE; kind <= KIND_ADVECTION; kind++) {
        assert_true(sil_next_record(&records, &record));
        assert_int_equal(record.kind, kind);
    }
    sil_free_records(&records);
}

static void a_command_that_has_no_record_ends_the_recording_with_a_notice(NO_STATE) {
    begin("sparks");
    scene_command((sil_command){.type = SIL_COMMAND_STOP_EMITTING});
    assert_true(sil_player_flush(&player));
    assert_contains(player.notice.text, "cannot hold scene command");
    sil_destroy_recorder(recorder);
    sil_close_player(&player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_frame_comes_again_without_the_files),
        TEST(sprites_of_one_name_in_two_folders_stay_apart),
        TEST(any_mix_of_commands_replays),
        TEST(chemistry_and_its_commands_replay),
        TEST(a_field_that_stops_is_reported_and_fails_its_replay),
        TEST(each_command_is_written_as_the_kind_that_the_manual_gives),
        TEST(a_command_that_has_no_record_ends_the_recording_with_a_notice),
        TEST(a_cut_at_any_byte_leaves_the_last_whole_tick),
        TEST(zeros_from_any_byte_on_are_a_cut_there),
        TEST(zeros_before_further_records_are_refused),
        TEST(a_change_to_any_byte_is_refused),
        TEST(wrong_content_under_right_checksums_is_refused),
        TEST(what_no_scene_file_may_hold_is_refused),
        TEST(ticks_and_repeated_sprites_take_little_room),
        TEST(a_full_disk_is_reported_once_and_keeps_what_was_written),
        TEST(an_old_recording_stays_until_the_window_opens),
    };
    char folder[] = "/tmp/sillage-recording-XXXXXX";
    if (mkdtemp(folder) == NULL || chdir(folder) != 0) {
        return EXIT_FAILURE;
    }
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    remove(RECORDING);
    remove(COPY);
    // A temporary file left behind would keep the folder from going.
    return failures + (rmdir(folder) != 0);
}
