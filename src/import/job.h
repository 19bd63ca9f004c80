// One import under way, and checked reading of the file's values.
#ifndef SIL_IMPORT_JOB_H
#define SIL_IMPORT_JOB_H

#include "import/import.h"
#include "io/json/json.h"
#include "platform/files.h"

#define SIL_IMPORT_PI 3.14159265358979323846

// The first failure sticks and later steps do no harm, so only the end needs to check.
typedef struct sil_import_job {
    sil_import *result;
    const sil_import_options *options;
    const char *file_name; // Without its folder.
    size_t decoded_pixels;
    bool has_failed;
    sil_error failure;
} sil_import_job;

void sil_refuse(sil_import_job *job, const char *format, ...) SIL_PRINTF(2);
void sil_lose(sil_import_job *job, const char *key, const char *format, ...) SIL_PRINTF(3);

// For what was kept, but may not be what the file's author meant.
void sil_note(sil_import_job *job, const char *key, const char *text);

// For a step that has failed, and that the import would go on without: it fails the job if the
// cause, in errno, was a lack of memory. The three above start with it.
void sil_heed_memory(sil_import_job *job);

// Call it for each file that the import uses.
void sil_note_input(const sil_import_options *options, const char *path);

// A longer key of a plist or a pex is cut short.
enum { SIL_KEY_CAPACITY = 128 };

// Adds to the flat object of a plist or a pex. Fails for a key that is empty, repeated or one too
// many.
bool sil_add_value(cJSON *values, const char *key, const char *text, sil_error *error);

// Keys match in any case. NULL for one that is absent or null.
const cJSON *sil_member(const cJSON *object, const char *key);

// A number may be written as text. What is neither is refused.
double sil_number_of(sil_import_job *job, const cJSON *value, double absent);
double sil_number_at(sil_import_job *job, const cJSON *object, const char *key, double absent);
bool sil_flag_at(const cJSON *object, const char *key);

// Empty for what is no text.
const char *sil_text_of(const cJSON *value);

// Lists as lost each key that is not among `known`, which has a space before and after each.
void sil_lose_unknown_keys(sil_import_job *job, const cJSON *object, const char *known);

float sil_units(const sil_import_job *job, double pixels);
sil_range sil_ordered_range(double a, double b);

#endif
