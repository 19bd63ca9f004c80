// A descriptor as saved words.
#ifndef SIL_PARTICLES_DESC_DESC_WORDS_H
#define SIL_PARTICLES_DESC_DESC_WORDS_H

#include "core/words.h"
#include "sillage/desc.h"

// The fields that differ from the default, by name, so that a new field changes no saved bytes and
// no checksum. `desc` need not be valid, if its texts end and its lists fit.
void sil_put_desc(sil_writer *writer, const sil_desc *desc);

// Reads one, which the caller must then validate.
bool sil_take_desc(sil_reader *reader, sil_desc *desc, sil_error *error);

#endif
