// Effects in other programs' formats: cocos2d's plist, Starling's pex and pixi's JSON.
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

// Until it is saved, an imported effect's sprite is the name of the file that it came from, with
// #2, #3 and so on for further sheets. So opening one writes nothing.
typedef struct sil_import {
    sil_effect_file file;
    sil_image sheets[SIL_MAX_EMITTERS];
    int sheet_count;
    char losses[SIL_MOST_LOSSES][SIL_LOSS_CAPACITY]; // Each is "KEY: what became of it".
    bool is_note[SIL_MOST_LOSSES]; // That line reports a choice between readings, and no loss.
    int loss_count;
} sil_import;

sil_import_options sil_default_import_options(void);

// Whether a regular file looks like one of these formats. It may still be broken. Without the
// memory to tell, it is false and errno is ENOMEM.
bool sil_is_foreign_file(const char *path);

// Fails if saving an effect at `path` would, or might, replace a file in one of these formats.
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

// Adds the files that were read for those of the effect's sprites that lie in a foreign file.
void sil_add_imported_inputs(struct sil_inputs *inputs, const sil_effect_file *file);

// The PNG files that an imported effect needs, and that are not there yet. Starts zeroed.
typedef struct sil_sprite_files {
    struct {
        char path[SIL_PATH_CAPACITY];
        sil_sdl_png png;
    } files[SIL_MAX_EMITTERS];
    int count;
} sil_sprite_files;

// Encodes the sheets, gives them free names beside `path`, where the effect will be saved and after
// which they are named, and points the emitters at them. It writes nothing, so that the caller can
// write them together with the effect. Free `files` after a failure too.
bool sil_name_sprite_files(sil_import *import, const char *path, sil_sprite_files *files,
                           sil_error *error);

void sil_free_sprite_files(sil_sprite_files *files);

// Names and writes one emitter's sprite in that way, if, as seen from `directory`, it still lies in
// a foreign file.
bool sil_extract_sprite(sil_desc *desc, const char *directory, const char *path, bool *is_extracted,
                        sil_error *error);

#ifdef __cplusplus
}
#endif

#endif
