// One import under way, and checked reading of the file's values.
#ifndef SIL_IMPORT_JOB_H
#define SIL_IMPORT_JOB_H

#include "import/import.h"
#include "io/json/json.h"
#include "platform/files.h"

#define SIL_IMPORT_PI 3.14159265358979323846

// Only the first failure is kept, and later steps do no harm, so a reader need not check each one.
typedef struct sil_import_job {
    sil_import *result;
    const sil_import_options *options;
    const char *file_name; // Without its folder.
    size_t decoded_pixels; // Of all its textures so far.
    sil_error failure;
} sil_import_job;

bool sil_has_failed(const sil_import_job *job);

// These fail the job.
void sil_refuse_as(sil_import_job *job, sil_error_code code, const char *format, ...) SIL_PRINTF(3);
#define sil_refuse(job, ...) sil_refuse_as(job, SIL_ERROR_INVALID, __VA_ARGS__)
void sil_refuse_for_memory(sil_import_job *job);

// For a failed step that the import can do without, such as reading a texture. A lack of memory
// must not pass for a fault of the file, so that still fails the job. Returns false.
bool sil_stop_if_out_of_memory(sil_import_job *job, const sil_error *cause);

// Tells the user that the setting `key` could not be kept, and what became of it.
void sil_lose(sil_import_job *job, const char *key, const char *format, ...) SIL_PRINTF(3);

// For what was kept, but may not be what the file's author meant.
void sil_note(sil_import_job *job, const char *key, const char *text);

// Call it for each file that the import reads, so that no output replaces it.
void sil_note_input(const sil_import_options *options, const char *path);

bool sil_check_file_size(size_t size, size_t limit, sil_error *error);

// Keys match in any case. NULL for one that is absent or null.
const cJSON *sil_member(const cJSON *object, const char *key);

// A number may be written as text. Any other value fails the job.
double sil_number_of(sil_import_job *job, const cJSON *value, double absent);
double sil_number_at(sil_import_job *job, const cJSON *object, const char *key, double absent);
bool sil_flag_at(const cJSON *object, const char *key);

// Empty unless the value is a string.
const char *sil_text_of(const cJSON *value);

// Lists as lost each key that is not among `known`, which has a space before and after each.
void sil_lose_unknown_keys(sil_import_job *job, const cJSON *object, const char *known);

typedef enum sil_key_match { SIL_KEYS_EXACT, SIL_KEYS_IN_ANY_CASE } sil_key_match;

// Fails if any object in a tree from `sil_parse_json` has a key twice. cJSON would take the first
// value, and JavaScript the last.
bool sil_check_repeats(const cJSON *root, sil_key_match match, sil_error *error);

// From the file's pixels to world units.
float sil_units(const sil_import_job *job, double pixels);
sil_range sil_ordered_range(double a, double b);

#endif
