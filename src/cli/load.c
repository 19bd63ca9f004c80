#include "cli/load.h"

#include <stdlib.h>

#include "cli/output.h"
#include "cli/report.h"
#include "cli/world.h"
#include "io/json/effect_override.h"
#include "player/source.h"

static void note_file(const char *path, void *user) {
    (void)user;
    note_input(path);
}

sil_load_options load_options_of(const cli_arguments *arguments) {
    sil_load_options options = sil_program_load_options();
    options.before_reading = note_file;
    options.overrides = arguments->overrides;
    options.override_count = arguments->override_count;
    return options;
}

sil_window_options window_options_of(const cli_arguments *arguments, const sil_host *host) {
    sil_window_options options = sil_default_window_options();
    options.host = *host;
    options.width = arguments->width;
    options.height = arguments->height;
    options.renderer = arguments->renderer;
    options.frames = arguments->frames;
    options.stats = arguments->stats;
    return options;
}

// A misspelt name is an error. An image that cannot be read is only noted: these commands draw
// nothing, and the effect may be meant for a folder that does have the image.
static bool check_sprite(const char *source, const char *directory, const sil_desc *desc,
                         sil_error *error) {
    const sil_host host = sil_default_host();
    sil_sprites *const sprites = sil_create_sprites(&host, error);
    const bool loads = sprites != NULL && sil_get_sprite(sprites, directory, desc, error) != NULL;
    sil_destroy_sprites(sprites);
    if (loads) {
        return true;
    }
    sil_prefix_error(error, "%s: ", source);
    if (sil_is_bare_word(desc->sprite)) {
        return false;
    }
    report("warning: %s", error->message);
    return true;
}

bool check_sprite_names(const char *source, const sil_effect_file *effect, sil_error *error) {
    bool ok = true;
    for (int i = 0; ok && i < effect->effect.count; i++) {
        ok = check_sprite(source, effect->directory, &effect->effect.emitters[i], error);
    }
    return ok;
}

// Leaves `options` with one part's overrides, and returns their list to `free`, or NULL.
static const char **keep_overrides_of(cli_part part, sil_load_options *options, sil_error *error) {
    const char **const kept = (const char **)calloc(options->override_count + 1, sizeof *kept);
    if (kept == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "not enough memory for the overrides");
        return NULL;
    }
    size_t count = 0;
    for (size_t i = 0; i < options->override_count; i++) {
        if ((sil_scene_part_of(options->overrides[i]) != NULL) == (part == PART_WORLD)) {
            kept[count++] = options->overrides[i];
        }
    }
    options->overrides = kept;
    options->override_count = count;
    return kept;
}

bool load_effect(const cli_arguments *arguments, sil_effect_file *effect, sil_error *error) {
    sil_load_options options = load_options_of(arguments);
    const char *const source = arguments->operands[0];
    const bool is_split = wants_world(arguments);
    const char **const kept = is_split ? keep_overrides_of(PART_OPERAND, &options, error) : NULL;
    const bool loads =
        (!is_split || kept != NULL) && sil_load_effect_with(source, &options, effect, error);
    free((void *)kept);
    if (!loads) {
        return false;
    }
    note_sprite_inputs(effect);
    return check_sprite_names(source, effect, error);
}

bool load_path(const cli_arguments *arguments, sil_path *path, sil_error *error) {
    *path = (sil_path){0};
    if (arguments->path == NULL) {
        return true;
    }
    note_input(arguments->path);
    if (!sil_load_path(arguments->path, path, error)) {
        return false;
    }
    if (path->note[0] != '\0') {
        report("note: %s", path->note);
    }
    return true;
}

bool load_scene(const char *source, const sil_load_options *options, uint64_t seed,
                const sil_host *host, sil_scene_file *scene, sil_error *error) {
    if (!sil_load_scene_with(source, options, scene, error)) {
        return false;
    }
    sil_set_host_and_seed(scene, host, seed);
    for (size_t i = 0; i < scene->def.system_count; i++) {
        note_sprite_inputs(&scene->effects[i]);
    }
    return true;
}

bool load_part(const cli_arguments *arguments, cli_part part, const sil_host *host,
               sil_scene_file *scene, sil_error *error) {
    sil_load_options options = load_options_of(arguments);
    options.empty_is_scene = part == PART_WORLD;
    const char *const source = part == PART_WORLD ? arguments->world : arguments->operands[0];
    const bool is_split = part == PART_WORLD || arguments->world != NULL;
    const char **const kept = is_split ? keep_overrides_of(part, &options, error) : NULL;
    const bool ok = (!is_split || kept != NULL) &&
                    load_scene(source, &options, arguments->seed, host, scene, error);
    free((void *)kept);
    return ok;
}

static sil_sprites *load_images(const char *source, const sil_scene_file *scene, unsigned uses,
                                sil_error *error) {
    sil_sprites *const sprites = sil_create_sprites(&scene->def.field.host, error);
    if (sprites != NULL && !sil_load_scene_images(sprites, scene, uses, error)) {
        sil_destroy_sprites(sprites);
        sil_prefix_error(error, "%s: ", source);
        return NULL;
    }
    return sprites;
}

sil_sprites *load_sprites(const char *source, const sil_scene_file *scene, sil_error *error) {
    return load_images(source, scene, SIL_USE_TO_DRAW | SIL_USE_TO_PLAY, error);
}

sil_sprites *load_scene_pixels(const char *source, const sil_scene_file *scene, sil_error *error) {
    return load_images(source, scene, SIL_USE_TO_PLAY, error);
}

sil_sprites *load_effect_pixels(const char *source, sil_effect_file *effect, sil_error *error) {
    const sil_scene_file alone = {.def = {.field.host = sil_default_host(), .system_count = 1},
                                  .effects = effect,
                                  .is_single_effect = true};
    return load_scene_pixels(source, &alone, error);
}

static void report_advice(sil_advice *advice, const sil_scene *scene, cli_progress *progress) {
    sil_error note;
    while (sil_take_advice(advice, scene, &note)) {
        end_progress(progress);
        report("note: %s", note.message);
    }
}

bool step_and_advise(sil_scene *scene, sil_advice *advice, cli_progress *progress,
                     sil_error *error) {
    if (sil_scene_get_tick(scene) == 0) {
        report_advice(advice, scene, progress);
    }
    sil_scene_step(scene);
    report_advice(advice, scene, progress);
    return !sil_field_has_stopped(sil_scene_get_field(scene), error);
}

sil_scene *run_scene(const sil_scene_def *def, uint64_t ticks, sil_error *error) {
    sil_scene *scene = sil_create_scene(def, error);
    cli_progress progress = start_progress("ticks", ticks);
    sil_advice advice = {0};
    for (uint64_t tick = 0; scene != NULL && tick < ticks; tick++) {
        show_progress(&progress, tick);
        if (!step_and_advise(scene, &advice, &progress, error)) {
            sil_destroy_scene(scene);
            scene = NULL;
        }
    }
    end_progress(&progress);
    return scene;
}
