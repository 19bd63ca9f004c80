// The table of other programs' formats, and each format's two entry points.
#ifndef SIL_IMPORT_FORMATS_H
#define SIL_IMPORT_FORMATS_H

#include "import/job.h"

typedef struct sil_foreign_file {
    const char *bytes; // While the format is still unknown, perhaps only the first 64.
    size_t size;
    cJSON *json; // The parsed file if it is JSON, or else NULL.
} sil_foreign_file;

typedef struct sil_import_format {
    const char *name;      // As it follows "a" in a sentence.
    const char *extension; // For the help and the file browser. Only the content decides.
    // Whether the file is meant to be in this format, even if it is broken.
    bool (*recognises)(const sil_foreign_file *file);
    // Fills in `job->result`, which starts as one default emitter, or fails the job.
    void (*read)(sil_import_job *job, const sil_foreign_file *file);
} sil_import_format;

enum { SIL_MOST_FOREIGN_BYTES = 4 << 20 };

// The first format that recognises the file, or else NULL and the cause in `error`, which may not
// be NULL. It may set `file->json`, which the caller deletes in either case.
const sil_import_format *sil_find_import_format(sil_foreign_file *file, sil_error *error);

// As `sil_is_foreign_file`, but it fails if there is not enough memory to tell.
bool sil_identify_file(const char *path, bool *is_foreign, sil_error *error);

bool sil_is_designer(const sil_foreign_file *file);
void sil_read_designer(sil_import_job *job, const sil_foreign_file *file);

bool sil_is_pixi(const sil_foreign_file *file);
void sil_read_pixi(sil_import_job *job, const sil_foreign_file *source);

#endif
