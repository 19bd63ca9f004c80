// Effects, scenes and grids as files: the library sillage::io.
//
// Every message starts with the file's name, then gives the line or key. Parse JSON on one thread
// at a time: cJSON writes a global.
#ifndef SILLAGE_IO_H
#define SILLAGE_IO_H

#include "sillage/scene.h"
#include "sillage/sprite.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SIL_NAME_CAPACITY = 128, SIL_WATCH_CAPACITY = 320, SIL_PATH_CAPACITY = 4096 };

/// An effect with what its file said around it. A plain value.
typedef struct sil_effect_file {
    sil_effect effect;
    char name[SIL_NAME_CAPACITY];      ///< The file's "name", else that of the preset or file.
    char directory[SIL_PATH_CAPACITY]; ///< What a sprite's path is relative to.
} sil_effect_file;

/// As assignment, but leaves unused emitters untouched, so that a scene of thousands of systems
/// pays no memory for them.
void sil_copy_effect_file(sil_effect_file *to, const sil_effect_file *from);

/// Loads and validates a built-in effect, by name, or an effect file.
bool sil_load_effect(const char *name_or_path, sil_effect_file *effect, sil_error *error);

/// What a scene says to its viewer. None of it changes a run.
typedef struct sil_scene_notes {
    char name[SIL_NAME_CAPACITY];   ///< The file's "name", else that of the file.
    char watch[SIL_WATCH_CAPACITY]; ///< What to look for. May be empty.
    bool shows_exact;               ///< The exact solution is drawn beside the field.
} sil_scene_notes;

/// A scene's definition and the memory behind it. Free it with `sil_free_scene_file`.
typedef struct sil_scene_file {
    sil_scene_def def;
    sil_effect_file *effects; ///< One for each system, whose `effect` points here.
    bool is_single_effect;    ///< It was made from a preset or an effect file.
    sil_scene_notes notes;

    sil_scene_system_def *systems; ///< This and the rest are what `def` points to.
    sil_scheduled_deposit *deposits;
    double *initial;
    sil_region *walls;
    uint8_t *solid;
    double *faces_x, *faces_z;
    sil_field_source *sources;
    sil_probe *probes;
    sil_thing *things; ///< One block, which holds their paths, points and tiles too.
    sil_species *species;
    sil_reaction *reactions;
    double *diffusion_grid;
    double *species_diffusion[SIL_MAX_SPECIES], *species_initial[SIL_MAX_SPECIES];
} sil_scene_file;

/// The built-in scenes' names, in alphabetical order. NULL past the last.
size_t sil_scene_count(void);
const char *sil_scene_name(size_t index);

/// Whether the scene is one deposit in an empty field with a uniform wind, as "exact" asks for.
bool sil_has_exact_solution(const sil_scene_def *def);

/// Loads and validates a built-in scene, by name, or a scene file. A preset's name or an effect
/// file gives the habitat with that effect at the origin, as a carrier, and with the species that
/// its emitters name.
bool sil_load_scene(const char *name_or_path, sil_scene_file *scene, sil_error *error);

void sil_free_scene_file(sil_scene_file *scene);

/// Replaces the first species' starting values by those of a grid file of the field's size.
bool sil_load_initial_grid(const char *path, sil_scene_file *scene, sil_error *error);

/// `length` bytes and a terminator. Free it with `sil_free_text`.
typedef struct sil_text {
    char *chars;
    size_t length;
} sil_text;

/// Zeroes `text` too. Accepts one that is zeroed.
void sil_free_text(sil_text *text);

/// Start from `sil_default_load_options`.
typedef struct sil_load_options {
    /// Each is KEY=VALUE, with a JSON value or a bare word, and is applied before validation. A
    /// descriptor's key changes every emitter, `emitters.NAME.KEY` or `emitters.INDEX.KEY` one,
    /// and in a scene `field.KEY` the field, `world.KEY` the world, and `name`, `watch` and
    /// `exact` its notes.
    const char *const *overrides;
    size_t override_count;
    bool empty_is_scene; ///< A file with no keys is the bare habitat, not the default effect.
    /// Unless NULL, told of each effect, scene and grid file before it is opened, so that it can be
    /// watched. The file may turn out to be missing or broken.
    void (*before_reading)(const char *path, void *user);
    void *user;
    /// Without both, a grid or a mask that is a picture is refused. `sil_sdl_load_image` and
    /// `sil_sdl_free_image`, of sillage::sdl, fit.
    bool (*load_image)(const char *path, sil_image *image, sil_error *error);
    void (*free_image)(sil_image *image);
    /// Unless NULL, sees each effect or scene file first. For another program's format it sets
    /// `json`, by `sil_format_effect`, and that is read instead. Its message starts with `path`.
    bool (*convert)(const char *path, const char *bytes, size_t size, sil_text *json,
                    sil_error *error);
} sil_load_options;

sil_load_options sil_default_load_options(void);

bool sil_load_effect_with(const char *name_or_path, const sil_load_options *options,
                          sil_effect_file *effect, sil_error *error);

/// NULL for `name_or_path` gives the bare habitat.
bool sil_load_scene_with(const char *name_or_path, const sil_load_options *options,
                         sil_scene_file *scene, sil_error *error);

/// Of the options, only the picture decoder counts.
bool sil_load_initial_grid_with(const char *path, const sil_load_options *options,
                                sil_scene_file *scene, sil_error *error);

/// Reads and validates an effect from memory. `path` stands in messages and gives the directory.
bool sil_parse_effect(const char *text, size_t length, const char *path, sil_effect_file *effect,
                      sil_error *error);

/// The same for a scene, or for an effect as in `sil_load_scene`.
bool sil_parse_scene(const char *text, size_t length, const char *path, sil_scene_file *scene,
                     sil_error *error);

/// Reads the JSON that TexturePacker or Aseprite writes beside an image, in the hash or the array
/// form. The image is not read. Free the atlas with `sil_destroy_atlas`.
sil_atlas *sil_load_atlas(const sil_host *host, const char *path, sil_error *error);

/// The same from memory. `path` stands in messages, and the image's path starts at its folder.
sil_atlas *sil_parse_atlas(const sil_host *host, const char *text, size_t length, const char *path,
                           sil_error *error);

typedef enum sil_effect_form {
    SIL_FORM_COMPLETE, ///< Every basic field, and each other that is not at its default.
    SIL_FORM_SHORT     ///< Only what differs from the defaults.
} sil_effect_form;

/// An effect file that reads back to the same effect, with its keys in the field table's order. An
/// empty name is left out. Fails, leaving `text` empty, if the effect is invalid.
bool sil_format_effect(const sil_effect_file *effect, sil_effect_form form, sil_text *text,
                       sil_error *error);

/// A scene file that reads back to the same run, bit for bit, with its effects and grids in place.
/// Only `def`, `effects` and `notes` are read, so `def` may point into a running scene. `path` is
/// where the text will lie: sprites' paths are made to start there. Fails if the scene is invalid.
bool sil_format_scene(const sil_scene_file *scene, const char *path, sil_text *text,
                      sil_error *error);

/// Saves that text, whole or not at all. A large grid goes into NAME-HASH.npy beside it first.
bool sil_write_scene_file(const char *path, const sil_scene_file *scene, sil_error *error);

/// Replaces the file at `path` whole, or leaves it as it was.
bool sil_write_file(const char *path, const uint8_t *bytes, size_t size, sil_error *error);

#ifdef __cplusplus
}
#endif

#endif
