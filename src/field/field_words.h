// A field's settings as saved words.
#ifndef SIL_FIELD_FIELD_WORDS_H
#define SIL_FIELD_FIELD_WORDS_H

#include "core/words.h"
#include "sillage/field.h"

void sil_put_climate(sil_writer *writer, const sil_climate *climate);

// Not yet validated.
sil_climate sil_take_climate(sil_reader *reader);

// Without the host and the initial values.
void sil_put_field_def(sil_writer *writer, const sil_field_def *def);

// On the default host and not yet validated.
sil_field_def sil_take_field_def(sil_reader *reader);

#endif
