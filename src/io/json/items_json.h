// Reading the fields that are made of floats: numbers, ranges, colours, lists and curves.
#ifndef SIL_IO_JSON_ITEMS_JSON_H
#define SIL_IO_JSON_ITEMS_JSON_H

#include "io/json/json.h"
#include "sillage/desc.h"

bool sil_read_items(sil_json value, const sil_desc_field *field, sil_desc *desc, sil_error *error);

#endif
