// A field as saved words. A snapshot has two parts of it: the settings and the cells, and further
// on, unless the field is plain, its terrain: the edges, flow, ledger and walls.
#ifndef SIL_FIELD_FIELD_WORDS_H
#define SIL_FIELD_FIELD_WORDS_H

#include "field/field_table.h"

// The first two save the rates that the humidity gives. What is taken is not yet checked.
void sil_put_field_def(sil_writer *writer, const sil_field_def *def);
void sil_put_climate(sil_writer *writer, const sil_climate *climate);
sil_climate sil_take_climate(sil_reader *reader);
void sil_put_wind_keys(sil_writer *writer, const sil_flow *flow);
void sil_take_wind_keys(sil_reader *reader, sil_flow *flow);

void sil_put_field(sil_writer *writer, const sil_field *field);
void sil_put_terrain(sil_writer *writer, const sil_field *field);

// Whether `sil_put_field` alone leaves nothing out.
bool sil_is_plain_field(const sil_field *field);

// A field that has been read and validated. It points into the reader's bytes.
typedef struct sil_saved_field {
    sil_field_def def;
    sil_reader cells;
    sil_reader accounts, solid, settled, faces; // Empty unless `sil_take_terrain` finds them.
} sil_saved_field;

bool sil_take_field(sil_reader *reader, sil_saved_field *saved, sil_error *error);
bool sil_take_terrain(sil_reader *reader, sil_saved_field *saved, sil_error *error);

// Whether `field` can become `saved` in the memory that it has.
bool sil_saved_field_fits(const sil_field *field, const sil_saved_field *saved);

// A field with the saved settings and terrain, for when the present one does not fit.
sil_field *sil_create_saved_field(const sil_saved_field *saved, const sil_host *host,
                                  sil_error *error);

// Fills a field that fits `saved`, or that was made from it.
void sil_adopt_field(sil_field *field, const sil_saved_field *saved);

#endif
