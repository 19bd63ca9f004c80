// One field as a file holds it.
#ifndef SIL_IO_EFFECT_WRITE_H
#define SIL_IO_EFFECT_WRITE_H

#include <stdio.h>

#include "sillage/desc.h"

// `desc` is valid.
void sil_write_field_value(FILE *out, const sil_desc *desc, const sil_desc_field *field);

#endif
