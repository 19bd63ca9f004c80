#include "import/import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "import/emitters.h"
#include "import/formats.h"
#include "io/json/effect_file.h"

static bool fail_with(const sil_error *cause, sil_error *error) {
    if (error != NULL) {
        *error = *cause;
    }
    return false;
}

static bool run_job(sil_import_job *job, const char *path, const sil_import_format *format,
                    const sil_foreign_file *file) {
    job->result = calloc(1, sizeof *job->result);
    if (job->result == NULL) {
        return SIL_FAIL_MEMORY(&job->failure, "not enough memory to read it");
    }
    if (!sil_check_file_size(file->size, SIL_MOST_FOREIGN_BYTES, &job->failure) ||
        !sil_start_effect(path, &job->result->file, &job->failure)) {
        return false;
    }
    format->read(job, file);
    if (sil_has_failed(job)) {
        return false;
    }
    sil_effect *const effect = &job->result->file.effect;
    for (int i = 0; job->options->flips_y && i < effect->count; i++) {
        sil_mirror(&effect->emitters[i]);
    }
    return sil_validate_effect(effect, &job->failure) ||
           SIL_FAIL_IN(&job->failure, "once converted, ");
}

// `is_foreign` says whether a format recognised the bytes, whatever came of reading them.
static sil_import *import_bytes(const char *path, const char *bytes, size_t size,
                                const sil_import_options *options, bool *is_foreign,
                                sil_error *error) {
    sil_import_job job = {.options = options, .file_name = sil_base_name(path)};
    sil_foreign_file file = {.bytes = bytes, .size = size};
    const sil_import_format *const format = sil_find_import_format(&file, &job.failure);
    *is_foreign = format != NULL;
    const bool ok = format != NULL && run_job(&job, path, format, &file);
    cJSON_Delete(file.json);
    if (ok) {
        return job.result;
    }
    fail_with(&job.failure, error);
    sil_prefix_error(error, "%s: ", path);
    sil_free_import(job.result);
    return NULL;
}

sil_import_options sil_default_import_options(void) {
    return (sil_import_options){.pixels_per_unit = 100};
}

sil_import *sil_import_file(const char *path, const sil_import_options *options, sil_error *error) {
    sil_note_input(options, path);
    sil_text bytes;
    if (!sil_read_file(path, SIL_MOST_FOREIGN_BYTES, &bytes, error)) {
        return NULL;
    }
    bool is_foreign = false;
    sil_import *const result =
        import_bytes(path, bytes.chars, bytes.length, options, &is_foreign, error);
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

// A sprite is loaded by importing its file again, which a pipe does not allow.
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
    const sil_import_options options = sil_default_import_options();
    bool is_foreign = false;
    sil_error cause;
    sil_import *const import = import_bytes(path, bytes, size, &options, &is_foreign, &cause);
    if (import == NULL) {
        // A file that no format recognises is left to Sillage's own reader.
        return (!is_foreign && cause.code != SIL_ERROR_MEMORY) || fail_with(&cause, error);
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
