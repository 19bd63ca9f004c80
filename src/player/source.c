#include "player/source.h"

#include <SDL_stdinc.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "import/import.h"
#include "platform/files.h"
#include "player/framing.h"
#include "player/playback.h"
#include "sillage/image.h"
#include "sillage/presets.h"

sil_load_options sil_program_load_options(void) {
    sil_load_options options = sil_default_load_options();
    options.convert = sil_convert_foreign;
    options.load_image = sil_sdl_load_image;
    options.free_image = sil_sdl_free_image;
    return options;
}

bool sil_open_source(sil_source *source, const char *name, const sil_load_options *options,
                     uint64_t seed, sil_error *error) {
    *source = (sil_source){
        .name = SDL_strdup(name), .options = *options, .seed = seed, .watch = sil_create_watch()};
    if (source->name == NULL || source->watch == NULL) {
        sil_close_source(source);
        return SIL_FAIL_MEMORY(error, "%s: not enough memory to read it", name);
    }
    return true;
}

void sil_close_source(sil_source *source) {
    SDL_free(source->name);
    sil_destroy_watch(source->watch);
    *source = (sil_source){0};
}

typedef struct file_log {
    sil_watch *watch;
    bool has_pipe, has_failed;
    sil_error failure;
} file_log;

static void log_file(const char *path, void *user) {
    file_log *log = user;
    const sil_file_kind kind = sil_inspect_file(path).kind;
    log->has_pipe |= kind == SIL_FILE_PIPE || kind == SIL_FILE_DEVICE;
    log->has_failed |= !sil_watch_add(log->watch, path, &log->failure);
}

static void log_sprites(file_log *log, const sil_scene_file *scene) {
    for (size_t index = 0; index < scene->def.system_count; index++) {
        const sil_effect_file *file = &scene->effects[index];
        for (int emitter = 0; emitter < file->effect.count; emitter++) {
            const char *name = file->effect.emitters[emitter].sprite;
            if (sil_find_sprite(name) == NULL) {
                char path[SIL_SPRITE_KEY_CAPACITY];
                sil_write_sprite_key(file->directory, name, path);
                log_file(path, log);
            }
        }
    }
}

sil_sprites *sil_read_source(sil_source *source, const sil_host *host, sil_scene_file *scene,
                             sil_error *error) {
    file_log log = {.watch = source->watch};
    sil_load_options options = source->options;
    options.before_reading = log_file;
    options.user = &log;
    sil_watch_clear(source->watch);
    if (!sil_load_scene_with(source->name, &options, scene, error)) {
        sil_explain_recording(source->name, error);
        return NULL;
    }
    scene->def.field.host = *host;
    for (size_t index = 0; index < scene->def.system_count; index++) {
        scene->systems[index].seed += source->seed;
    }
    scene->def.agents.seed += source->seed;
    source->is_framed = sil_frame_import(source->name, scene, &source->view);
    log_sprites(&log, scene);
    // What came through a pipe cannot be read twice.
    if (log.has_pipe) {
        sil_watch_clear(source->watch);
    }
    sil_sprites *sprites = sil_create_sprites(host, error);
    if (sprites != NULL && sil_load_scene_sprites(sprites, scene, error) &&
        (!log.has_failed || SIL_FAIL(error, "%s", log.failure.message))) {
        return sprites;
    }
    sil_prefix_error(error, "%s: ", source->name);
    sil_destroy_sprites(sprites);
    sil_free_scene_file(scene);
    return NULL;
}

bool sil_source_has_changed(sil_source *source) {
    return source->watch != NULL && sil_watch_poll(source->watch) > 0;
}
