// A field's edges, walls, flow and ledger as saved words.
#ifndef SIL_FIELD_TERRAIN_WORDS_H
#define SIL_FIELD_TERRAIN_WORDS_H

#include "field/field_words.h"

// Whether `sil_put_field` alone leaves nothing out.
bool sil_is_plain_field(const sil_field *field);

void sil_put_terrain(sil_writer *writer, const sil_field *field);

// Reads the edges, the flow's numbers, the ledger and the place of the rest into `saved`.
bool sil_take_terrain(sil_reader *reader, sil_saved_field *saved, sil_error *error);

// A field with the saved settings and terrain, which `sil_adopt_field` then fills.
sil_field *sil_create_saved_field(const sil_saved_field *saved, const sil_host *host,
                                  sil_error *error);

#endif
