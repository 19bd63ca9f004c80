// What a field holds.
#ifndef SIL_FIELD_STATE_H
#define SIL_FIELD_STATE_H

#include "field/transport.h"

struct sil_field {
    sil_field_def def;
    sil_transport_plan plan;
    sil_grid grid;
};

// Takes valid settings for a grid of the size that it has.
void sil_adopt_field_def(sil_field *field, const sil_field_def *def);

#endif
