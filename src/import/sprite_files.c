// The sprites of imported effects: reading them from the foreign file, and writing them out.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "import/job.h"
#include "io/json/effect_file.h"
#include "sillage/image.h"
#include "sillage/presets.h"

enum { MOST_NAMES = 1000, LONGEST_STEM = 200 };

// The sheet that a name such as "coins.json#2" means, and the length of the file's name in it.
static int sheet_of(const char *name, size_t *length) {
    const char *const mark = strrchr(name, '#');
    const size_t digits = mark != NULL ? strspn(mark + 1, "0123456789") : 0;
    const bool is_numbered = digits >= 1 && digits <= 2 && mark[1 + digits] == '\0';
    *length = is_numbered ? (size_t)(mark - name) : strlen(name);
    return is_numbered ? (int)strtol(mark + 1, NULL, 10) - 1 : 0;
}

// -1 unless `path` is a sheet of a foreign file, whose path is then in `file`.
static int locate_sheet(const char *path, char file[SIL_PATH_CAPACITY]) {
    size_t length = 0;
    const int sheet = sheet_of(path, &length);
    snprintf(file, SIL_PATH_CAPACITY, "%.*s", (int)length, path);
    return sil_is_foreign_file(file) ? sheet : -1;
}

bool sil_load_sprite_image(const char *path, sil_image *image, sil_error *error) {
    if (sil_sdl_load_image(path, image, error)) {
        return true;
    }
    char file[SIL_PATH_CAPACITY];
    const int sheet = locate_sheet(path, file);
    if (sheet < 0 && errno == ENOMEM) {
        return SIL_FAIL_MEMORY(error, "%s: not enough memory to read it", path);
    }
    const sil_import_options options = sil_default_import_options();
    sil_import *const import = sheet >= 0 ? sil_import_file(file, &options, error) : NULL;
    const bool has_sheet = import != NULL && sheet < import->sheet_count;
    if (has_sheet) {
        *image = import->sheets[sheet];
        import->sheets[sheet] = (sil_image){0};
    }
    sil_free_import(import);
    return has_sheet;
}

void sil_add_imported_inputs(struct sil_inputs *inputs, const sil_effect_file *file) {
    sil_import_options options = sil_default_import_options();
    options.inputs = inputs;
    char last[SIL_PATH_CAPACITY] = "";
    for (int i = 0; i < file->effect.count; i++) {
        const char *const sprite = file->effect.emitters[i].sprite;
        char path[SIL_PATH_CAPACITY];
        char foreign[SIL_PATH_CAPACITY];
        if (sil_find_sprite(sprite) == NULL && sil_join_path(file->directory, sprite, path, NULL) &&
            locate_sheet(path, foreign) >= 0 && strcmp(foreign, last) != 0) {
            sil_error error;
            sil_free_import(sil_import_file(foreign, &options, &error));
            memcpy(last, foreign, sizeof last);
        }
    }
}

static bool is_png(const void *bytes, size_t size, const sil_sdl_png *png) {
    return size == png->size && memcmp(bytes, png->bytes, size) == 0;
}

static bool holds(const char *path, const sil_sdl_png *png) {
    sil_text bytes;
    if (!sil_read_file(path, png->size, &bytes, NULL)) {
        return false;
    }
    const bool is_same = is_png(bytes.chars, bytes.length, png);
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
            (other != NULL && !is_png(other->bytes, other->size, png))) {
            continue;
        }
        *is_new = other == NULL && !sil_is_name_taken(path);
        if (*is_new || other != NULL) {
            return true;
        }
        errno = 0;
        if (sil_is_regular_file(path) && holds(path, png)) {
            return true;
        }
        if (errno == ENOMEM) {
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

static bool extract(const sil_image *image, const char *effect_path, sil_desc *desc,
                    sil_error *error) {
    sil_sprite_files planned = {0};
    sil_desc pointed = *desc;
    const sil_sdl_png *const png = &planned.files[0].png;
    const bool ok =
        plan_sprite(image, effect_path, &planned, &pointed, error) &&
        (planned.count == 0 || sil_write_file(planned.files[0].path, png->bytes, png->size, error));
    sil_free_sprite_files(&planned);
    if (ok) {
        *desc = pointed;
    }
    return ok;
}

bool sil_extract_sprite(sil_desc *desc, const char *directory, const char *path, bool *is_extracted,
                        sil_error *error) {
    char source[SIL_PATH_CAPACITY];
    char file[SIL_PATH_CAPACITY];
    errno = 0;
    *is_extracted = sil_find_sprite(desc->sprite) == NULL &&
                    sil_join_path(directory, desc->sprite, source, NULL) &&
                    locate_sheet(source, file) >= 0;
    if (!*is_extracted && errno == ENOMEM) {
        return SIL_FAIL_MEMORY(error, "%s: not enough memory to read it", desc->sprite);
    }
    sil_image image = {0};
    const bool ok = !*is_extracted || (sil_load_sprite_image(source, &image, error) &&
                                       extract(&image, path, desc, error));
    sil_sdl_free_image(&image);
    return ok;
}

bool sil_name_sprite_files(sil_import *import, const char *path, sil_sprite_files *files,
                           sil_error *error) {
    for (int i = 0; i < import->file.effect.count; i++) {
        sil_desc *const desc = &import->file.effect.emitters[i];
        size_t length = 0;
        const int named = sheet_of(desc->sprite, &length);
        const int sheet = named >= 0 && named < import->sheet_count ? named : 0;
        if (sil_find_sprite(desc->sprite) == NULL &&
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
