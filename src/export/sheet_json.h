// A sheet's description, in TexturePacker's hash format, with pixi's `animations` and `anchor`, and
// Aseprite's `frameTags`.
#ifndef SIL_EXPORT_SHEET_JSON_H
#define SIL_EXPORT_SHEET_JSON_H

#include <stdio.h>

#include "export/plan.h"

// The length of a name without its ending.
size_t sil_stem_length(const char *path);

// Fails if the file is there and describes no sheet: fire.png would replace the effect fire.json.
bool sil_check_description_name(const char *path, sil_error *error);

void sil_write_sheet_json(FILE *file, const sil_export_plan *plan);

#endif
