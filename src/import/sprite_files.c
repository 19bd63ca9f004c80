// The sprites of imported effects: reading them from the foreign file, and writing them out.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "art/art.h"
#include "import/formats.h"
#include "io/inputs.h"
#include "io/json/atlas_file.h"

enum { MOST_NAMES = 1000, LONGEST_STEM = 200 };

// The sheet that a name such as "coins.json#2" means, and the length of the file's name in it.
static int sheet_of(const char *name, size_t *length) {
    const char *const mark = strrchr(name, '#');
    const size_t digits = mark != NULL ? strspn(mark + 1, "0123456789") : 0;
    const bool is_numbered = digits >= 1 && digits <= 2 && mark[1 + digits] == '\0';
    *length = is_numbered ? (size_t)(mark - name) : strlen(name);
    return is_numbered ? (int)strtol(mark + 1, NULL, 10) - 1 : 0;
}

// Where a sprite lies, if it is inside a foreign file.
typedef struct foreign_sprite {
    bool is_foreign;
    char file[SIL_PATH_CAPACITY];
    int sheet;
} foreign_sprite;

// Fails only for lack of memory.
static bool locate_sheet(const char *path, foreign_sprite *sprite, sil_error *error) {
    size_t length = 0;
    sprite->sheet = sheet_of(path, &length);
    sprite->is_foreign = false;
    snprintf(sprite->file, sizeof sprite->file, "%.*s", (int)length, path);
    return sprite->sheet < 0 || sil_identify_file(sprite->file, &sprite->is_foreign, error);
}

// False for a built-in sprite.
static bool find_sprite_path(const char *directory, const sil_desc *desc,
                             char path[SIL_PATH_CAPACITY]) {
    return !sil_is_built_in_sprite(desc->sprite) &&
           sil_join_path(directory, desc->sprite, path, NULL);
}

bool sil_load_sprite_image(const char *path, sil_image *image, sil_error *error) {
    if (sil_sdl_load_image(path, image, error)) {
        return true;
    }
    foreign_sprite sprite;
    if (!locate_sheet(path, &sprite, error) || !sprite.is_foreign) {
        return false;
    }
    const sil_import_options options = sil_default_import_options();
    sil_import *const import = sil_import_file(sprite.file, &options, error);
    const bool has_sheet = import != NULL && sprite.sheet < import->sheet_count;
    if (has_sheet) {
        *image = import->sheets[sprite.sheet];
        import->sheets[sprite.sheet] = (sil_image){0};
    }
    sil_free_import(import);
    return has_sheet;
}

static void add_input(const char *path, void *inputs) {
    sil_add_input(inputs, path);
}

// A foreign file is imported again, but only once for a run of emitters that share it.
static void add_sprite_inputs(sil_inputs *inputs, const sil_effect_file *file) {
    sil_import_options options = sil_default_import_options();
    options.inputs = inputs;
    char last[SIL_PATH_CAPACITY] = "";
    for (int i = 0; i < file->effect.count; i++) {
        inputs->is_incomplete |=
            !sil_list_sprite_files(file->directory, &file->effect.emitters[i], add_input, inputs);
        char path[SIL_PATH_CAPACITY];
        if (!find_sprite_path(file->directory, &file->effect.emitters[i], path)) {
            continue;
        }
        foreign_sprite sprite;
        sil_error cause = {0};
        if (locate_sheet(path, &sprite, &cause) && sprite.is_foreign &&
            strcmp(sprite.file, last) != 0) {
            sil_free_import(sil_import_file(sprite.file, &options, &cause));
            memcpy(last, sprite.file, sizeof last);
        }
        inputs->is_incomplete |= cause.code == SIL_ERROR_MEMORY;
    }
}

// Loading the document again is the only way to learn which files it names.
static void add_document_inputs(sil_inputs *inputs, const char *document) {
    sil_load_options options = sil_default_load_options();
    options.before_reading = add_input;
    options.user = inputs;
    options.convert = sil_convert_foreign_quietly;
    options.load_image = sil_sdl_load_image;
    options.free_image = sil_sdl_free_image;
    sil_add_input(inputs, document);
    sil_scene_file scene;
    sil_error cause;
    if (sil_load_scene_with(document, &options, &scene, &cause)) {
        // The saved document may name images that the effect in memory has elsewhere.
        for (size_t i = 0; i < scene.def.system_count; i++) {
            add_sprite_inputs(inputs, &scene.effects[i]);
        }
        sil_free_scene_file(&scene);
    } else if (cause.code == SIL_ERROR_MEMORY) {
        inputs->is_incomplete = true;
    }
}

void sil_add_source_inputs(sil_inputs *inputs, const char *document, const sil_effect_file *effects,
                           size_t count) {
    if (document != NULL && sil_is_regular_file(document)) {
        add_document_inputs(inputs, document);
    }
    for (size_t i = 0; i < count; i++) {
        add_sprite_inputs(inputs, &effects[i]);
    }
}

static bool has_same_bytes(const void *bytes, size_t size, const sil_sdl_png *png) {
    return size == png->size && memcmp(bytes, png->bytes, size) == 0;
}

static bool file_holds(const char *path, const sil_sdl_png *png, sil_error *cause) {
    sil_text bytes;
    if (!sil_read_file(path, png->size, &bytes, cause)) {
        return false;
    }
    const bool is_same = has_same_bytes(bytes.chars, bytes.length, png);
    sil_free_text(&bytes);
    return is_same;
}

static const sil_sdl_png *planned_at(const sil_sprite_files *files, const char *path) {
    for (int i = 0; i < files->count; i++) {
        if (strcmp(files->files[i].path, path) == 0) {
            return &files->files[i].png;
        }
    }
    return NULL;
}

// STEM.png, or else the first STEM-N.png that is free or has these bytes already.
static bool choose_name(const char *effect_path, const sil_sdl_png *png,
                        const sil_sprite_files *planned, char path[SIL_PATH_CAPACITY], bool *is_new,
                        sil_error *error) {
    const char *const name = sil_base_name(effect_path);
    const char *const dot = strrchr(name, '.');
    const size_t stem = dot != NULL && dot != name ? (size_t)(dot - name) : strlen(name);
    const int length = (int)(name - effect_path) +
                       (int)sil_printable_length(name, stem < LONGEST_STEM ? stem : LONGEST_STEM);
    for (int number = 1; number <= MOST_NAMES; number++) {
        char ending[24] = ".png";
        if (number > 1) {
            snprintf(ending, sizeof ending, "-%d.png", number);
        }
        if (snprintf(path, SIL_PATH_CAPACITY, "%.*s%s", length, effect_path, ending) >=
            SIL_PATH_CAPACITY) {
            break;
        }
        const sil_sdl_png *const other = planned_at(planned, path);
        if (sil_is_same_file(path, effect_path) ||
            (other != NULL && !has_same_bytes(other->bytes, other->size, png))) {
            continue;
        }
        *is_new = other == NULL && !sil_is_name_taken(path);
        if (*is_new || other != NULL) {
            return true;
        }
        sil_error cause = {0};
        if (sil_is_regular_file(path) && file_holds(path, png, &cause)) {
            return true;
        }
        if (cause.code == SIL_ERROR_MEMORY) {
            return SIL_FAIL_MEMORY(error, "%s: not enough memory to read it", path);
        }
    }
    return SIL_FAIL(error, "%s: there is no free name for its texture", effect_path);
}

static bool plan_sprite(const sil_image *image, const char *effect_path, sil_sprite_files *files,
                        sil_desc *desc, sil_error *error) {
    char *const path = files->files[files->count].path;
    sil_sdl_png png = {0};
    bool is_new = false;
    const bool ok = sil_sdl_encode_png(image, &png, error) &&
                    choose_name(effect_path, &png, files, path, &is_new, error);
    if (ok && is_new) {
        files->files[files->count++].png = png;
    } else {
        sil_sdl_free_png(&png);
    }
    return ok && sil_set_sprite(desc, sil_base_name(path), error);
}

bool sil_extract_sprite(sil_desc *desc, const char *directory, const char *path, bool *is_extracted,
                        sil_error *error) {
    char source[SIL_PATH_CAPACITY];
    foreign_sprite sprite = {0};
    const bool is_known =
        !find_sprite_path(directory, desc, source) || locate_sheet(source, &sprite, error);
    *is_extracted = sprite.is_foreign;
    if (!sprite.is_foreign) {
        return is_known;
    }
    sil_image image = {0};
    sil_sprite_files planned = {0};
    sil_desc renamed = *desc;
    const sil_sdl_png *const png = &planned.files[0].png;
    const bool ok =
        sil_load_sprite_image(source, &image, error) &&
        plan_sprite(&image, path, &planned, &renamed, error) &&
        (planned.count == 0 || sil_write_file(planned.files[0].path, png->bytes, png->size, error));
    sil_free_sprite_files(&planned);
    sil_sdl_free_image(&image);
    if (ok) {
        *desc = renamed;
    }
    return ok;
}

bool sil_name_sprite_files(sil_import *import, const char *path, sil_sprite_files *files,
                           sil_error *error) {
    for (int i = 0; i < import->file.effect.count; i++) {
        sil_desc *const desc = &import->file.effect.emitters[i];
        size_t length = 0;
        const int named = sheet_of(desc->sprite, &length);
        const int sheet = named >= 0 && named < import->sheet_count ? named : 0;
        if (!sil_is_built_in_sprite(desc->sprite) &&
            !plan_sprite(&import->sheets[sheet], path, files, desc, error)) {
            return false;
        }
    }
    return true;
}

void sil_free_sprite_files(sil_sprite_files *files) {
    while (files->count > 0) {
        sil_sdl_free_png(&files->files[--files->count].png);
    }
}
