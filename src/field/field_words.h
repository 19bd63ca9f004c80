// A field as saved words. A snapshot has two parts of it: the settings and the cells, and further
// on, unless the field is plain, its terrain: the edges, flow, ledger and walls. With chemistry
// that goes on to the species, the reactions, the diffusion grids and the other species' cells.
#ifndef SIL_FIELD_FIELD_WORDS_H
#define SIL_FIELD_FIELD_WORDS_H

#include "field/reactions.h"
#include "field/settings.h"

// The first two save the rates that the humidity gives. What is taken is not yet checked.
void sil_put_field_def(sil_writer *writer, const sil_field_def *def);
void sil_put_climate(sil_writer *writer, const sil_climate *climate);
sil_climate sil_take_climate(sil_reader *reader);
void sil_put_wind_keys(sil_writer *writer, const sil_flow *flow);
void sil_take_wind_keys(sil_reader *reader, sil_flow *flow);

// Lists with their counts, without the species' grids. The arrays to fill have room for the most.
void sil_put_species(sil_writer *writer, const sil_species *species, size_t count);
size_t sil_take_species(sil_reader *reader, sil_species *species);
void sil_put_reactions(sil_writer *writer, const sil_reaction *reactions, size_t count);
size_t sil_take_reactions(sil_reader *reader, sil_reaction *reactions);

void sil_put_field(sil_writer *writer, const sil_field *field);
void sil_put_terrain(sil_writer *writer, const sil_field *field);

// Whether `sil_put_field` alone leaves nothing out.
bool sil_is_plain_field(const sil_field *field);

typedef struct sil_saved_species {
    sil_reader cells, accounts, reacted, diffusion_grid;
} sil_saved_species;

// A field that has been read and validated. It points into the reader's bytes and into itself.
typedef struct sil_saved_field {
    sil_field_def def;
    sil_saved_species states[SIL_MAX_SPECIES];
    sil_reader solid, settled, faces; // Empty unless `sil_take_terrain` finds them.
    // Likewise the chemistry.
    sil_reader diffusion_grid;
    sil_species species[SIL_MAX_SPECIES];
    sil_reaction reactions[SIL_MAX_REACTIONS];
    sil_field_stop stop;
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
