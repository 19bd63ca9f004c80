// What a field holds.
#ifndef SIL_FIELD_STATE_H
#define SIL_FIELD_STATE_H

#include "field/mass.h"
#include "field/terrain.h"
#include "field/transport.h"

typedef enum sil_account {
    SIL_INITIAL,
    SIL_DEPOSITED,
    SIL_DECAYED,
    SIL_OUTFLOW,
    SIL_REMOVED,
    SIL_ACCOUNTS
} sil_account;

struct sil_field {
    sil_field_def def; // Its `solid` and its flow's faces point into the terrain.
    sil_transport_plan plan;
    sil_wind planned_wind;
    sil_grid grid;
    sil_terrain *terrain; // NULL until it is needed.
    sil_total accounts[SIL_ACCOUNTS];
};

static inline void sil_add_to_ledger(sil_field *field, sil_account account, double amount) {
    if (field->def.keeps_ledger) {
        sil_add_to_total(&field->accounts[account], amount);
    }
}

// `settled` is the mask of the walls for which the flow round the walls was last found. It differs
// from the present walls until `sil_field_settle_flow`. NULL means the present walls.
sil_field *sil_create_settled_field(const sil_field_def *def, const uint8_t *settled,
                                    sil_error *error);

// Gives the field new, valid settings that suit the grid and the terrain that it already has.
void sil_adopt_field_def(sil_field *field, const sil_field_def *def);

// Gives it new, valid settings and builds a terrain for them. A failure changes nothing.
bool sil_rebuild_terrain(sil_field *field, const sil_field_def *def, const uint8_t *settled,
                         sil_error *error);

// The terrain, made now if there is none yet. NULL when out of memory.
sil_terrain *sil_require_terrain(sil_field *field, sil_error *error);

// Sets the clock of the wind's keys.
void sil_set_steps_done(sil_field *field, uint64_t steps_done);

#endif
