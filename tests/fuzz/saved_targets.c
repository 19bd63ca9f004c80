// The targets for snapshots and recordings. Each tries the bytes as they are, and then with right
// sizes and checksums, behind which a mutation would otherwise never get.
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "fuzz/exercise.h"
#include "fuzz/targets.h"
#include "player/recording.h"
#include "support/small_game.h"

enum { WORD = sizeof(uint64_t), MOST_TICKS = 48 };

static bool is_kind(fuzz_input input, const char *kind) {
    return input.size >= WORD && memcmp(input.bytes, kind, WORD) == 0;
}

static fuzz_input seal_snapshot(fuzz_input input, uint8_t *bytes) {
    const size_t words = input.size / WORD;
    if (words >= 4 && (is_kind(input, "SILSTATE") || is_kind(input, "SILPOOLS"))) {
        sil_snapshot_format format = {.version = 1, .is_summed = true};
        memcpy(format.kind, input.bytes, WORD);
        sil_seal_snapshot(&format, memcpy(bytes, input.bytes, words * WORD), words * WORD);
        return (fuzz_input){bytes, words * WORD};
    }
    sil_reader reader = {input.bytes, input.size, false};
    sil_writer writer = {0};
    writer.bytes = bytes;
    for (size_t i = 0; i + 1 < words; i++) {
        const uint64_t word = sil_take_word(&reader);
        sil_put_word(&writer, i == 2 ? words * WORD : word);
    }
    sil_put_word(&writer, sil_writer_checksum(&writer));
    return (fuzz_input){bytes, writer.size};
}

static bool restore_system(fuzz_input input) {
    sil_system *const system = sil_create_system(&(sil_system_def){.host = fuzz_host()});
    const uint64_t before = sil_get_checksum(system);
    sil_error error = {0};
    const bool ok =
        check_outcome(sil_restore_system(system, input.bytes, input.size, &error), &error);
    if (ok) {
        look_at_system(system);
        exercise_system(system);
    }
    REQUIRE(ok || sil_get_checksum(system) == before);
    sil_destroy_system(system);
    return ok;
}

static void exercise_pool(sil_pool *pool) {
    bool has_time_left = true;
    for (size_t i = 0; i < sil_pool_get_count(pool); i++) {
        const sil_system *const system = sil_pool_get_system(pool, i);
        look_at_system(system);
        has_time_left &= sil_get_elapsed(system) + sil_get_time_scale(system) < SIL_MAX_SECONDS;
    }
    for (sil_shot_handle shot = 1; shot <= 2; shot++) {
        sil_pool_move(pool, shot, (sil_vec2){1, 2});
        sil_pool_steer(pool, shot, 30, 1, 1);
    }
    sil_pool_set_clock(pool, 0);
    sil_pool_update(pool, has_time_left ? 0.25 : 0);
    const sil_desc desc = sil_default_desc();
    const sil_shot shot = sil_default_shot();
    sil_pool_clear(pool);
    REQUIRE(sil_pool_fire(pool, &desc, 1, &shot));
    sil_pool_update(pool, 1.5);
    REQUIRE(sil_pool_get_count(pool) == 1);
}

// A state is tried on the effect that the samples were saved from, and after an edit of its rates.
static bool restore_state(fuzz_input input, bool is_edited) {
    static sil_effect effect;
    make_missile(&effect, 20);
    sil_system *const system = start_system(&effect);
    make_missile(&effect, 47);
    REQUIRE(!is_edited || sil_swap_effect(system, &effect, NULL));
    const uint64_t before = sil_get_checksum(system);
    sil_error error = {0};
    const bool ok =
        check_outcome(sil_restore_system_state(system, input.bytes, input.size, &error), &error);
    if (ok) {
        look_at_system(system);
        exercise_system(system);
    }
    REQUIRE(ok || sil_get_checksum(system) == before);
    sil_destroy_system(system);
    return ok;
}

static bool restore_pool(fuzz_input input) {
    const sil_host host = fuzz_host();
    sil_pool *const pool = make_missile_pool(&host, 20);
    sil_error error = {0};
    const bool ok =
        check_outcome((is_kind(input, "SILPOOLS") ? sil_restore_pool_state : sil_restore_pool)(
                          pool, input.bytes, input.size, &error),
                      &error);
    if (ok) {
        exercise_pool(pool);
    }
    REQUIRE(ok || sil_pool_get_count(pool) == 0);
    sil_destroy_pool(pool);
    return ok;
}

static bool restore_scene(fuzz_input input) {
    sil_scene_def def = sil_default_scene_def();
    def.field.host = fuzz_host();
    def.field.width = def.field.height = 4;
    sil_scene *const scene = sil_create_scene(&def, NULL);
    const uint64_t before = sil_scene_get_checksum(scene);
    sil_error error = {0};
    const bool ok =
        check_outcome(sil_restore_scene(scene, input.bytes, input.size, &error), &error);
    if (ok) {
        exercise_scene(scene);
    }
    REQUIRE(ok || sil_scene_get_checksum(scene) == before);
    sil_destroy_scene(scene);
    return ok;
}

static bool restore_world(fuzz_input input) {
    sil_world *const world = sil_create_world(&(sil_world_def){.host = fuzz_host()});
    const uint64_t before = sil_world_get_checksum(world);
    sil_error error = {0};
    const bool ok =
        check_outcome(sil_restore_world(world, input.bytes, input.size, &error), &error);
    if (ok) {
        exercise_world(world);
    }
    REQUIRE(ok || sil_world_get_checksum(world) == before);
    sil_destroy_world(world);
    return ok;
}

static bool restore(fuzz_input input) {
    if (is_kind(input, "SILWORLD")) {
        return restore_world(input);
    }
    if (is_kind(input, "SILSCENE")) {
        return restore_scene(input);
    }
    if (is_kind(input, "SILSTATE")) {
        return restore_state(input, false) && restore_state(input, true);
    }
    return is_kind(input, "SILSHOTS") || is_kind(input, "SILPOOLS") ? restore_pool(input)
                                                                    : restore_system(input);
}

static bool is_same(fuzz_input a, fuzz_input b) {
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

bool fuzz_snapshot(fuzz_input input) {
    uint8_t *const bytes = malloc(input.size < WORD ? WORD : input.size / WORD * WORD);
    REQUIRE(bytes != NULL);
    const fuzz_input sealed = seal_snapshot(input, bytes);
    const bool ok = restore(input) || (!is_same(input, sealed) && restore(sealed));
    free(bytes);
    return ok;
}

// By the manual's table. What follows the last whole record stays as it is.
static fuzz_input seal_records(fuzz_input input, uint8_t *bytes) {
    memcpy(bytes, input.bytes, input.size);
    sil_reader reader = {input.bytes, input.size, false};
    sil_take_words(&reader, 2);
    for (uint64_t checksum = 0; !reader.failed;) {
        sil_writer writer = {.bytes = bytes + (input.size - reader.size), .hash = checksum};
        const uint64_t head = sil_take_word(&reader) << 16 >> 16;
        sil_reader content = sil_take_words(&reader, head >> 16);
        sil_take_word(&reader);
        if (!reader.failed) {
            sil_put_word(&writer, head | ~(head ^ head >> 16 ^ head >> 32) << 48);
            while (content.size > 0) {
                sil_put_word(&writer, sil_take_word(&content));
            }
            checksum = sil_writer_checksum(&writer);
            sil_put_word(&writer, checksum);
        }
    }
    return (fuzz_input){bytes, input.size};
}

static bool replay(sil_playback *playback) {
    const sil_host host = fuzz_host();
    sil_sprites *const sprites = sil_create_supplied_sprites(&host, NULL);
    sil_simulation *const simulation =
        sil_create_simulation(&host, &(sil_scene_file){.def = sil_default_scene_def()}, NULL);
    REQUIRE(sprites != NULL && simulation != NULL);
    bool is_light = true;
    for (int tick = 0; is_light && !playback->has_ended && tick < MOST_TICKS; tick++) {
        // Past the opening, this runs only the commands that are due.
        playback->has_opened = true;
        sil_play_until_opened(playback, simulation, sprites);
        is_light = is_light_scene(sil_simulation_get_state(simulation).scene);
        if (is_light) {
            sil_play_tick(playback, simulation, sprites);
        }
    }
    const sil_simulation_state state = sil_simulation_get_state(simulation);
    REQUIRE(sil_printable_length(state.caption->notes.name, SIL_NAME_CAPACITY) ==
            strlen(state.caption->notes.name));
    look_at_scene(state.scene);
    sil_destroy_simulation(simulation);
    sil_destroy_sprites(sprites);
    sil_error error = {0};
    return check_outcome(sil_check_playback(playback, &error), &error);
}

bool fuzz_recording(fuzz_input input) {
    sil_playback playback;
    sil_error error = {0};
    if (check_outcome(sil_open_playback(put_file("run.silrec", input), &playback, &error),
                      &error)) {
        sil_close_playback(&playback);
    }
    uint8_t *const bytes = malloc(input.size + 1);
    REQUIRE(bytes != NULL);
    const char *const path = put_file("run.silrec", seal_records(input, bytes));
    free(bytes);
    if (!check_outcome(sil_open_playback(path, &playback, &error), &error)) {
        return false;
    }
    const bool ok = replay(&playback);
    sil_close_playback(&playback);
    return ok;
}
