// Effects in other programs' formats, called foreign here. formats.c has the table of them.
#ifndef SIL_IMPORT_IMPORT_H
#define SIL_IMPORT_IMPORT_H

#include "sillage/image.h"
#include "sillage/io.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SIL_MOST_TEXTURES = 16, SIL_MOST_LOSSES = 32, SIL_LOSS_CAPACITY = 400 };

struct sil_inputs;

typedef struct sil_import_options {
    double pixels_per_unit;
    bool flips_y;
    const char *textures[SIL_MOST_TEXTURES]; // Images or atlases, instead of what the file names.
    size_t texture_count;
    struct sil_inputs *inputs; // Unless NULL, it gets the file, and its textures and atlases.
} sil_import_options;

// A sheet is the image of one sprite or flipbook. Until the effect is saved, its sprites name the
// foreign file itself, with #2, #3 and so on for further sheets, so opening one writes nothing.
typedef struct sil_import {
    sil_effect_file file;
    sil_image sheets[SIL_MAX_EMITTERS];
    int sheet_count;
    char losses[SIL_MOST_LOSSES][SIL_LOSS_CAPACITY]; // Each is "KEY: what became of it".
    bool is_note[SIL_MOST_LOSSES]; // That line reports a choice between readings, and no loss.
    int loss_count;
} sil_import;

sil_import_options sil_default_import_options(void);

typedef struct sil_format_list {
    char text[512];
} sil_format_list;

// The formats' names for a sentence: "a cocos2d plist, a Starling pex or a pixi emitter".
sil_format_list sil_list_import_formats(void);

// `own` and then the formats' extensions, with spaces between: ".json .plist .pex".
sil_format_list sil_list_import_extensions(const char *own);

// Whether a regular file looks like a foreign one, which may still be broken. False if there is not
// enough memory to tell.
bool sil_is_foreign_file(const char *path);

// Fails if saving an effect at `path` would, or might, replace a foreign file.
bool sil_check_replaceable(const char *path, sil_error *error);

// NULL on failure, with a message that starts with `path`.
sil_import *sil_import_file(const char *path, const sil_import_options *options, sil_error *error);

// Accepts NULL.
void sil_free_import(sil_import *import);

// Whether anything is lost. Notes do not count.
bool sil_has_losses(const sil_import *import);

// The losses and the notes on standard error, a line each.
void sil_print_losses(const sil_import *import, const char *path);

// For `sil_load_options.convert`. It prints the losses.
bool sil_convert_foreign(const char *path, const char *bytes, size_t size, sil_text *json,
                         sil_error *error);

// The same without the warnings, for a file that is read a second time.
bool sil_convert_foreign_quietly(const char *path, const char *bytes, size_t size, sil_text *json,
                                 sil_error *error);

// As `sil_sdl_load_image`, and also for the sprite of an imported effect.
bool sil_load_sprite_image(const char *path, sil_image *image, sil_error *error);

// Adds every file that a scene or an effect comes from: the sprites of `effects`, the textures and
// atlases of those that were imported, and `document`, unless it is NULL, with the effects and
// grids that it names.
void sil_add_source_inputs(struct sil_inputs *inputs, const char *document,
                           const sil_effect_file *effects, size_t count);

// The PNG files that an imported effect needs, and that are not there yet. Starts zeroed.
typedef struct sil_sprite_files {
    struct {
        char path[SIL_PATH_CAPACITY];
        sil_sdl_png png;
    } files[SIL_MAX_EMITTERS];
    int count;
} sil_sprite_files;

// For an effect that will be saved at `path`: encodes the sheets, chooses unused names like
// `path` for them, and points the emitters at those. It writes nothing, so that the caller can
// write them together with the effect. Free `files` after a failure too.
bool sil_name_sprite_files(sil_import *import, const char *path, sil_sprite_files *files,
                           sil_error *error);

void sil_free_sprite_files(sil_sprite_files *files);

// If the emitter's sprite, whose path starts from `directory`, is still inside a foreign file,
// names it in that way and writes it.
bool sil_extract_sprite(sil_desc *desc, const char *directory, const char *path, bool *is_extracted,
                        sil_error *error);

#ifdef __cplusplus
}
#endif

#endif
