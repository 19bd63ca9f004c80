// One field as a file holds it.
#ifndef SIL_IO_EFFECT_WRITE_H
#define SIL_IO_EFFECT_WRITE_H

#include "sillage/io.h"

// `desc` is valid.
void sil_append_field_value(sil_effect_text *out, const sil_desc *desc,
                            const sil_desc_field *field);

#endif
