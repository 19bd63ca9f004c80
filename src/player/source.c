#include "player/source.h"

#include <SDL_stdinc.h>
#include <math.h>

#include "core/error.h"
#include "import/import.h"
#include "io/binary/recording_file.h"
#include "io/json/atlas_file.h"
#include "platform/files.h"
#include "sillage/image.h"

sil_load_options sil_program_load_options(void) {
    sil_load_options options = sil_default_load_options();
    options.convert = sil_convert_foreign;
    options.load_image = sil_sdl_load_image;
    options.free_image = sil_sdl_free_image;
    return options;
}

void sil_set_host_and_seed(sil_scene_file *scene, const sil_host *host, uint64_t seed) {
    scene->def.field.host = *host;
    for (size_t index = 0; index < scene->def.system_count; index++) {
        scene->systems[index].seed += seed;
    }
    scene->def.agents.seed += seed;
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

// An import's view is found from this many moments of its run, and about this many blocks of each.
enum { MOMENTS = 24, MOST_BLOCKS = 16 };

// Particles that fly further than this many times their size are left out of the view, or a long
// fall would make them too small to see.
enum { MOST_SIZES = 15 };

static float range_of(const sil_desc *desc) {
    float size = 0;
    for (int i = 0; i < desc->size_over_lifetime.count; i++) {
        const sil_vec2 key = desc->size_over_lifetime.keys[i].value;
        size = fmaxf(size, fmaxf(key.x, key.y));
    }
    return MOST_SIZES * size + fmaxf(desc->spawn_rect_size.x, desc->spawn_rect_size.y) +
           fmaxf(fabsf(desc->spawn_offset.x), fabsf(desc->spawn_offset.y)) +
           fmaxf(desc->shape.radius.max, fmaxf(desc->orbit.start_radius.max, 10));
}

static void include_moment(const sil_system *system, float range, sil_bounds *bounds) {
    const int blocks = sil_get_block_count(system);
    for (int index = 0; index < blocks; index += 1 + blocks / MOST_BLOCKS) {
        sil_block block;
        const sil_samples *const at = &block.samples;
        const int count = sil_sample(system, index, &block);
        for (int i = 0; i < count; i++) {
            if (fmaxf(fabsf(at->x[i]), fabsf(at->y[i])) > range) {
                continue;
            }
            const float reach = fmaxf(at->width[i], at->height[i]) / 2;
            bounds->min.x = fminf(bounds->min.x, at->x[i] - reach);
            bounds->min.y = fminf(bounds->min.y, at->y[i] - reach);
            bounds->max.x = fmaxf(bounds->max.x, at->x[i] + reach);
            bounds->max.y = fmaxf(bounds->max.y, at->y[i] + reach);
        }
    }
}

bool sil_frame_import(const char *path, const sil_scene_file *scene, sil_bounds *view) {
    if (!scene->is_single_effect || !sil_is_foreign_file(path)) {
        return false;
    }
    const sil_effect *const effect = &scene->effects[0].effect;
    const sil_system_def def = sil_default_system_def();
    sil_system *const system = sil_create_system(&def);
    const bool plays = system != NULL && sil_play_effect(system, effect, 0, (sil_vec2){0});
    const double span =
        fmin(sil_get_effect_duration(effect), 2 * (double)effect->emitters[0].lifetime.max);
    sil_bounds bounds = {{-0.1F, -0.1F}, {0.1F, 0.1F}};
    for (int moment = 0; plays && moment < MOMENTS; moment++) {
        sil_seek(system, span * (moment + 0.5) / MOMENTS, NULL);
        include_moment(system, range_of(&effect->emitters[0]), &bounds);
    }
    sil_destroy_system(system);
    const float margin = 0.1F * fmaxf(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    if (plays) {
        *view = (sil_bounds){{bounds.min.x - margin, bounds.min.y - margin},
                             {bounds.max.x + margin, bounds.max.y + margin}};
    }
    return plays;
}

// The files that one reading of the source has asked for.
typedef struct file_log {
    sil_watch *watch;
    bool has_pipe;
    sil_error failure; // To watch one of them.
} file_log;

static void log_file(const char *path, void *user) {
    file_log *log = user;
    const sil_file_kind kind = sil_inspect_file(path).kind;
    log->has_pipe |= kind == SIL_FILE_PIPE || kind == SIL_FILE_DEVICE;
    sil_watch_add(log->watch, path, &log->failure);
}

static void log_sprites(file_log *log, const sil_scene_file *scene) {
    for (size_t index = 0; index < scene->def.system_count; index++) {
        const sil_effect_file *file = &scene->effects[index];
        for (int emitter = 0; emitter < file->effect.count; emitter++) {
            if (!sil_list_sprite_files(file->directory, &file->effect.emitters[emitter], log_file,
                                       log)) {
                sil_set_error_as(&log->failure, SIL_ERROR_MEMORY, "out of memory for an atlas");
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
        if (sil_is_recording(source->name)) {
            sil_set_error(error, "%s: it is a recording, which sillage replay --window shows",
                          source->name);
        }
        return NULL;
    }
    sil_set_host_and_seed(scene, host, source->seed);
    source->is_framed = sil_frame_import(source->name, scene, &source->view);
    log_sprites(&log, scene);
    // What came through a pipe cannot be read twice.
    if (log.has_pipe) {
        sil_watch_clear(source->watch);
    }
    sil_sprites *sprites = sil_create_sprites(host, error);
    if (sprites != NULL && sil_load_scene_sprites(sprites, scene, error) &&
        (log.failure.code == SIL_ERROR_NONE ||
         SIL_FAIL_AS(error, log.failure.code, "%s", log.failure.message))) {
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
