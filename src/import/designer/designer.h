// Reading a plist or a pex into one flat cJSON object of strings, with the keys of a plist.
#ifndef SIL_IMPORT_DESIGNER_DESIGNER_H
#define SIL_IMPORT_DESIGNER_DESIGNER_H

#include "import/formats.h"

// A longer key is cut short.
enum { SIL_KEY_CAPACITY = 128 };

// Fails for a key that is empty, repeated or one too many.
bool sil_add_value(cJSON *values, const char *key, const char *text, sil_error *error);

// Each adds the file's settings to `values`.
bool sil_read_particle_xml(const sil_foreign_file *file, cJSON *values, bool *is_pex,
                           sil_error *error);
bool sil_read_binary_plist(const sil_foreign_file *file, cJSON *values, sil_error *error);

// blend.c. Sets the blend mode, and adapts to it the two colours of `desc` and the import's sheets,
// which must have been read.
void sil_read_blend(sil_import_job *job, const cJSON *values, bool is_pex, sil_desc *desc);

#endif
