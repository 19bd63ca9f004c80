#include "fuzz/seeds.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/host.h"
#include "fuzz/exercise.h"
#include "io/text_file.h"
#include "player/commands.h"
#include "player/recording.h"
#include "sillage/pool.h"

enum { LARGEST_SEED = 1 << 15 };

typedef struct seed_sink {
    seed_fn *use;
    void *user;
    bool is_valid;
} seed_sink;

typedef void file_fn(const seed_sink *to, const char *path);

static void offer_file(const seed_sink *to, const char *path) {
    sil_text text;
    sil_error error;
    require_outcome(sil_read_file(path, LARGEST_SEED, &text, &error), &error);
    to->use(path, (fuzz_input){(const uint8_t *)text.chars, text.length}, to->is_valid, to->user);
    sil_free_text(&text);
}

static void offer_bytes(const seed_sink *to, const char *name, const uint8_t *bytes, size_t size) {
    REQUIRE(size <= LARGEST_SEED);
    to->use(name, (fuzz_input){bytes, size}, true, to->user);
}

static void offer_effect_snapshots(const seed_sink *to, const char *path) {
    sil_effect_file file;
    sil_error error;
    uint8_t bytes[LARGEST_SEED];
    require_outcome(sil_load_effect(path, &file, &error), &error);
    sil_system *const system = start_system(&file.effect);
    sil_set_rotation(system, 30);
    sil_update(system, 0.7, (sil_vec2){1, 2});
    offer_bytes(to, path, bytes, sil_save_system(system, bytes, sizeof bytes));
    sil_get_effect(system, &file.effect); // With the pixels of any image.

    sil_pool *const pool = sil_create_pool(&(sil_pool_def){.host = fuzz_host(), .capacity = 1});
    const sil_shot shot = sil_default_shot();
    REQUIRE(sil_pool_fire_effect(pool, &file.effect, 0, &shot));
    sil_pool_update(pool, 0.3);
    offer_bytes(to, path, bytes, sil_save_pool(pool, bytes, sizeof bytes));
    sil_destroy_pool(pool);
    sil_destroy_system(system);
}

static void offer_scene_snapshot(const seed_sink *to, const char *path) {
    sil_scene_file file;
    sil_error error;
    uint8_t bytes[LARGEST_SEED];
    require_outcome(sil_load_scene(path, &file, &error), &error);
    sil_scene *const scene = sil_create_scene(&file.def, NULL);
    sil_scene_step(scene);
    offer_bytes(to, path, bytes, sil_save_scene(scene, bytes, sizeof bytes));
    sil_destroy_scene(scene);
    sil_free_scene_file(&file);
}

// As the file has it, and then with a past and with changes that are waiting.
static void offer_world_snapshots(const seed_sink *to, const char *path) {
    sil_scene_file file;
    sil_error error;
    uint8_t bytes[LARGEST_SEED];
    require_outcome(sil_load_scene(path, &file, &error), &error);
    sil_scene *const scene = sil_create_scene(&file.def, NULL);
    sil_world *const world = sil_scene_edit_world(scene, NULL);
    offer_bytes(to, path, bytes, sil_save_world(world, bytes, sizeof bytes));
    const sil_thing floor = sil_default_thing(SIL_THING_LINE);
    for (int i = 0; i < 2; i++) {
        sil_scene_step(scene);
        const sil_thing_handle added = sil_world_add(world, &floor, NULL);
        REQUIRE(added != 0 && sil_world_move(world, added, (sil_vec2){1, 0}, NULL));
        sil_world_move(world, 1, (sil_vec2){0, (float)i + 1}, NULL);
        sil_world_remove(world, (sil_thing_handle)i + 2, NULL);
    }
    offer_bytes(to, path, bytes, sil_save_world(world, bytes, sizeof bytes));
    sil_destroy_scene(scene);
    sil_free_scene_file(&file);
}

static void offer_recording(const seed_sink *to, const char *path) {
    static const sil_rgba8 pixels[4] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    sil_scene_file file;
    sil_error error;
    require_outcome(sil_load_scene(path, &file, &error), &error);
    sil_effect_file effect = {.effect = {1, {sil_default_desc()}}, .name = "own"};
    sil_set_sprite(effect.effect.emitters, "own.png", NULL);
    const sil_host host = sil_default_host();
    sil_sprites *const sprites = sil_create_supplied_sprites(&host, NULL);
    REQUIRE(
        sil_supply_sprite(sprites, "", "own.png", &(sil_sprite){.image = {2, 2, pixels}}, NULL));
    sil_simulation *const simulation = sil_create_simulation(&host, &file, NULL);
    char run[SIL_PATH_CAPACITY];
    snprintf(run, sizeof run, "%s", sandbox_path("seed.silrec"));
    sil_recorder *const recorder = sil_create_recorder(run, NULL);
    REQUIRE(simulation != NULL && recorder != NULL && sil_publish_recording(recorder, NULL));
    for (int i = KIND_MOVE; i <= KIND_ADVECTION; i++) {
        // Loading comes first, and then every other command.
        sil_simulation_command command =
            command_of_kind(i == KIND_MOVE ? KIND_LOAD : i - (i <= KIND_LOAD));
        command.scene_command.position = (sil_vec2){1, 0.5F};
        command.scene_command.velocity = (sil_vec2){2, 0};
        command.scene_command.value = 0.5F;
        command.scene_command.climate = file.def.field.climate;
        command.scene_command.amount = 0.01;
        command.scene_command.species_list = file.def.field.species;
        command.scene_command.species_count = file.def.field.species_count;
        command.scene_command.reactions = file.def.field.reactions;
        command.scene_command.reaction_count = file.def.field.reaction_count;
        command.on = true;
        command.effect = &effect;
        command.scene = &file;
        require_outcome(sil_simulation_apply(simulation, &command, &error), &error);
        sil_record_command(recorder, &command,
                           sil_scene_get_field(sil_simulation_get_state(simulation).scene),
                           sprites);
        if ((i - KIND_MOVE) % 3 == 2) {
            sil_simulation_step(simulation);
            sil_record_tick(recorder);
        }
    }
    REQUIRE(sil_finish_recording(recorder, sil_simulation_get_checksum(simulation), NULL));
    sil_destroy_recorder(recorder);
    sil_destroy_simulation(simulation);
    sil_destroy_sprites(sprites);
    sil_free_scene_file(&file);
    offer_file(to, run);
}

static const struct source {
    const char *target, *folder, *ending;
    file_fn *offer;
} sources[] = {
    {"effect", "presets", ".json", offer_file},
    {"effect", "presets/gallery", ".json", offer_file},
    {"scene", "presets/scenes", ".json", offer_file},
    {"snapshot", "tests/formats", ".snapshot", offer_file},
    {"snapshot", "tests/fuzz/seeds/effect", ".json", offer_effect_snapshots},
    {"snapshot", "tests/fuzz/seeds/scene", ".json", offer_scene_snapshot},
    {"world", "tests/fuzz/seeds/scene", ".json", offer_world_snapshots},
    {"recording", "tests/formats", ".silrec", offer_file},
    {"recording", "tests/fuzz/seeds/scene", ".json", offer_recording},
    {"workspace", "tests/formats", ".workspace", offer_file},
    {"plist", "tests/import/samples", ".plist", offer_file},
    {"pex", "tests/import/samples", ".pex", offer_file},
    {"pixi", "tests/import/samples", ".json", offer_file},
};

static void offer_folder(const seed_sink *to, const char *folder, const char *ending,
                         file_fn *offer) {
    char path[SIL_PATH_CAPACITY];
    snprintf(path, sizeof path, "%s/%s", SOURCE_DIR, folder);
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *const name = entries[i]->d_name;
        if (name[0] != '.' && strstr(name, ending) != NULL) {
            snprintf(path, sizeof path, "%s/%s/%s", SOURCE_DIR, folder, name);
            offer(to, path);
        }
        free(entries[i]);
    }
    free((void *)entries);
}

void for_each_seed(const fuzz_target *target, seed_fn *use, void *user) {
    seed_sink to = {use, user, true};
    for (size_t i = 0; i < SIL_COUNT_OF(sources); i++) {
        if (strcmp(sources[i].target, target->name) == 0) {
            offer_folder(&to, sources[i].folder, sources[i].ending, sources[i].offer);
        }
    }
    char folder[64];
    snprintf(folder, sizeof folder, "tests/fuzz/seeds/%s", target->name);
    offer_folder(&to, folder, "", offer_file);
    to.is_valid = false;
    snprintf(folder, sizeof folder, "tests/fuzz/faults/%s", target->name);
    offer_folder(&to, folder, "", offer_file);
}
