// A descriptor's fields from JSON, driven by the field table.
#ifndef SIL_IO_DESC_JSON_H
#define SIL_IO_DESC_JSON_H

#include "io/json.h"
#include "sillage/desc.h"

// Changes the fields that `object` names and ignores its other keys. Checks forms, not limits.
bool sil_read_desc_fields(const sil_json *object, sil_desc *desc, sil_error *error);

#endif
