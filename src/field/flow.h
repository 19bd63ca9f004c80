// The wind that a definition asks for, before walls block or bend it.
#ifndef SIL_FIELD_FLOW_H
#define SIL_FIELD_FLOW_H

#include "field/faces.h"

// The climate's wind and that of the keys, in the step after `steps_done`.
sil_wind sil_uniform_wind(const sil_field_def *def);

// The uniform winds between which all others lie. Returns how many: at least 1.
int sil_extreme_winds(const sil_field_def *def, sil_wind winds[SIL_MAX_WIND_KEYS]);

// What the vortex, the shear or the given faces add on one side of a cell, along +x or +z.
double sil_pattern_at(const sil_field_def *def, int32_t x, int32_t z, sil_side side);

// The sum of the speeds out of a cell, from those along +x and +z through its sides.
static inline double sil_outward_speed(double left, double right, double bottom, double top) {
    return ((right > 0 ? right : 0) - (left < 0 ? left : 0)) +
           ((top > 0 ? top : 0) - (bottom < 0 ? bottom : 0));
}

// The largest such sum, over all cells and all times.
double sil_top_outward_speed(const sil_field_def *def);

// The same over an even sample of the cells, and so perhaps less.
double sil_sampled_outward_speed(const sil_field_def *def);

#endif
