// A field as saved words.
#ifndef SIL_FIELD_FIELD_WORDS_H
#define SIL_FIELD_FIELD_WORDS_H

#include "core/words.h"
#include "sillage/field.h"

void sil_put_climate(sil_writer *writer, const sil_climate *climate);

// Not yet validated.
sil_climate sil_take_climate(sil_reader *reader);

// Without the host, the initial values, and what terrain_words.h has.
void sil_put_field_def(sil_writer *writer, const sil_field_def *def);

// On the default host and not yet validated.
sil_field_def sil_take_field_def(sil_reader *reader);

// The settings and the cells.
void sil_put_field(sil_writer *writer, const sil_field *field);

// A field that has been read and validated. It points into the reader's bytes.
typedef struct sil_saved_field {
    sil_field_def def;
    sil_reader cells;
    sil_reader accounts, solid, settled, faces; // Empty unless `sil_take_terrain` finds them.
} sil_saved_field;

bool sil_take_field(sil_reader *reader, sil_saved_field *saved, sil_error *error);

// Whether `field` can become `saved` in the memory that it has.
bool sil_saved_field_fits(const sil_field *field, const sil_saved_field *saved);

// `saved` fits `field`, or `field` was made from it.
void sil_adopt_field(sil_field *field, const sil_saved_field *saved);

#endif
