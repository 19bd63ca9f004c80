// The settings of a field, and of the small records inside it.
#ifndef SIL_FIELD_FIELD_TABLE_H
#define SIL_FIELD_FIELD_TABLE_H

#include "core/table.h"
#include "sillage/field.h"

// The limit of a length, a speed or a time, so that their products stay finite.
#define SIL_MAX_MEASURE 1e60

// Limits for rows.
#define SIL_ANY_MEASURE .min = -SIL_MAX_MEASURE, .max = SIL_MAX_MEASURE
#define SIL_MEASURE_FROM_ZERO .min = 0, .max = SIL_MAX_MEASURE

// The units from which the lab works out a slider's range. Time is the field's own.
#define SIL_UNIT_LENGTH "units"
#define SIL_UNIT_SPEED "units/time"
#define SIL_UNIT_DIFFUSION "units^2/time"
#define SIL_UNIT_RATE "1/time"

extern const sil_table sil_field_table, sil_climate_table, sil_edges_table, sil_flow_table,
    sil_wind_key_table, sil_region_table, sil_species_table, sil_reaction_table;

// The words of a file, by the value of their enum. Each list ends with NULL.
extern const char *const sil_edge_words[], *const sil_flow_words[], *const sil_paint_words[],
                                                                        *const sil_region_words[];
extern const char *const sil_advection_words[];

#endif
