#include "import/import.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "import/binary_plist.h"
#include "import/designer.h"
#include "import/emitters.h"
#include "import/pixi.h"
#include "import/repeats.h"
#include "import/xml.h"
#include "io/json/effect_file.h"
#include "sillage/image.h"

enum { MOST_DESIGNER_BYTES = 4 << 20, MOST_PIXI_BYTES = 2 << 20 };

typedef enum container { OTHER, XML, BINARY_PLIST } container;

// Passes over any byte-order mark, and the zeroes of UTF-16.
static container container_of(const char *bytes, size_t size) {
    if (size >= 6 && memcmp(bytes, "bplist", 6) == 0) {
        return BINARY_PLIST;
    }
    size_t at = 0;
    while (at < size && strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", bytes[at]) != NULL) {
        at++;
    }
    return at < size && bytes[at] == '<' ? XML : OTHER;
}

// A malloc that succeeds may leave ENOMEM behind too, so errno is set from the message.
static bool fail_for(const sil_error *cause) {
    errno = strstr(cause->message, "not enough memory") != NULL ? ENOMEM : 0;
    return false;
}

static bool is_foreign(const char *bytes, size_t size) {
    if (container_of(bytes, size) != OTHER) {
        return true;
    }
    sil_error cause = {0};
    cJSON *const tree = size <= MOST_PIXI_BYTES ? sil_parse_json(bytes, size, &cause) : NULL;
    const bool is_pixi = sil_is_pixi(tree);
    cJSON_Delete(tree);
    return is_pixi || fail_for(&cause);
}

// Its first bytes tell, however far past the limits it is.
static bool starts_as_plist_or_pex(const char *path) {
    char start[64];
    FILE *const file = sil_open_to_read(path);
    if (file == NULL) {
        return false;
    }
    const size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return container_of(start, size) != OTHER;
}

bool sil_is_foreign_file(const char *path) {
    sil_error cause = {0};
    sil_text bytes;
    if (!sil_is_regular_file(path)) {
        return fail_for(&cause);
    }
    if (starts_as_plist_or_pex(path)) {
        return true;
    }
    if (!sil_read_file(path, MOST_PIXI_BYTES, &bytes, &cause)) {
        return fail_for(&cause);
    }
    const bool result = is_foreign(bytes.chars, bytes.length);
    sil_free_text(&bytes);
    return result;
}

bool sil_check_replaceable(const char *path, sil_error *error) {
    if (sil_is_foreign_file(path)) {
        return SIL_FAIL(error,
                        "%s: holds an effect in another program's format, and is never replaced; "
                        "choose another name",
                        path);
    }
    return errno != ENOMEM ||
           SIL_FAIL_MEMORY(error, "%s: not enough memory to see what it holds", path);
}

static void convert(sil_import_job *job, const char *bytes, size_t size) {
    const container kind = container_of(bytes, size);
    cJSON *tree = NULL;
    const int limit = kind == OTHER ? MOST_PIXI_BYTES : MOST_DESIGNER_BYTES;
    if (size > (size_t)limit) {
        sil_refuse(job, "the file is larger than the limit of %d bytes", limit);
    } else if (kind != OTHER) {
        bool is_pex = false;
        tree = kind == XML ? sil_read_particle_xml(job, bytes, size, &is_pex)
                           : sil_read_binary_plist(job, (const uint8_t *)bytes, size);
        if (tree != NULL) {
            sil_convert_designer(job, tree, is_pex);
        }
    } else {
        sil_error cause;
        tree = sil_parse_json(bytes, size, &cause);
        if (!sil_is_pixi(tree)) {
            sil_refuse(job, "not a cocos2d plist, a Starling pex or a pixi emitter%s%s",
                       tree == NULL ? ": " : "", tree == NULL ? cause.message : "");
        } else if (sil_check_repeats(tree, SIL_KEYS_IN_ANY_CASE, &cause)) {
            sil_convert_pixi(job, tree);
        } else {
            sil_refuse(job, "%s", cause.message);
        }
    }
    cJSON_Delete(tree);
}

static sil_import *import_once(const char *path, const char *bytes, size_t size,
                               const sil_import_options *options, sil_error *error) {
    sil_import *const result = calloc(1, sizeof *result);
    if (result == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "%s: not enough memory to read it", path);
        return NULL;
    }
    sil_import_job job = {.result = result, .options = options, .file_name = sil_base_name(path)};
    job.has_failed = !sil_start_effect(path, &result->file, &job.failure);
    errno = 0;
    convert(&job, bytes, size);
    sil_effect *const effect = &result->file.effect;
    for (int i = 0; options->flips_y && i < effect->count; i++) {
        sil_mirror(&effect->emitters[i]);
    }
    sil_error verdict;
    if (!job.has_failed && !sil_validate_effect(effect, &verdict)) {
        sil_refuse(&job, "once converted, %s", verdict.message);
    }
    if (job.has_failed) {
        sil_set_error(error, "%s: %s", path, job.failure.message);
        sil_free_import(result);
        return NULL;
    }
    return result;
}

// The converters take ENOMEM after any loss for its cause. Where that came only from the heap's
// growing, a second try has the room.
static sil_import *import_bytes(const char *path, const char *bytes, size_t size,
                                const sil_import_options *options, sil_error *error) {
    sil_import *const result = import_once(path, bytes, size, options, error);
    return result == NULL && errno == ENOMEM ? import_once(path, bytes, size, options, error)
                                             : result;
}

sil_import_options sil_default_import_options(void) {
    return (sil_import_options){.pixels_per_unit = 100};
}

sil_import *sil_import_file(const char *path, const sil_import_options *options, sil_error *error) {
    sil_note_input(options, path);
    sil_text bytes;
    if (!sil_read_file(path, MOST_DESIGNER_BYTES, &bytes, error)) {
        return NULL;
    }
    sil_import *const result = import_bytes(path, bytes.chars, bytes.length, options, error);
    sil_free_text(&bytes);
    return result;
}

void sil_free_import(sil_import *import) {
    for (int i = 0; import != NULL && i < import->sheet_count; i++) {
        sil_sdl_free_image(&import->sheets[i]);
    }
    free(import);
}

bool sil_has_losses(const sil_import *import) {
    for (int i = 0; i < import->loss_count; i++) {
        if (!import->is_note[i]) {
            return true;
        }
    }
    return false;
}

void sil_print_losses(const sil_import *import, const char *path) {
    const int length = (int)sil_printable_length(path, strlen(path));
    for (int i = 0; i < import->loss_count; i++) {
        fprintf(stderr, "sillage: %s: %.*s: %s\n", import->is_note[i] ? "note" : "warning", length,
                path, import->losses[i]);
    }
}

// A pipe cannot be read a second time, for its texture.
static void forget_sheets(sil_import *import, const char *path) {
    if (import->sheet_count == 0 || sil_is_regular_file(path)) {
        return;
    }
    const sil_desc plain = sil_default_desc();
    for (int i = 0; i < import->file.effect.count; i++) {
        sil_set_sprite(&import->file.effect.emitters[i], plain.sprite, NULL);
        import->file.effect.emitters[i].flipbook = plain.flipbook;
    }
    sil_lose(&(sil_import_job){.result = import}, "texture",
             "only sillage import keeps one that comes through a pipe; a soft disc stands in");
}

static bool convert_to_json(const char *path, const char *bytes, size_t size, bool prints_losses,
                            sil_text *json, sil_error *error) {
    if (!is_foreign(bytes, size)) {
        return errno != ENOMEM || SIL_FAIL_MEMORY(error, "%s: not enough memory to read it", path);
    }
    const sil_import_options options = sil_default_import_options();
    sil_import *const import = import_bytes(path, bytes, size, &options, error);
    if (import == NULL) {
        return false;
    }
    forget_sheets(import, path);
    if (prints_losses) {
        sil_print_losses(import, path);
    }
    const bool ok = sil_format_effect(&import->file, SIL_FORM_SHORT, json, error);
    sil_free_import(import);
    return ok;
}

bool sil_convert_foreign(const char *path, const char *bytes, size_t size, sil_text *json,
                         sil_error *error) {
    return convert_to_json(path, bytes, size, true, json, error);
}

bool sil_convert_foreign_quietly(const char *path, const char *bytes, size_t size, sil_text *json,
                                 sil_error *error) {
    return convert_to_json(path, bytes, size, false, json, error);
}
