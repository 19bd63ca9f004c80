// Where a thing is, for drawing it and for picking it. Unlike a world, these take a thing that is
// not valid, and one that is absent at the time.
#ifndef SIL_STUDIO_EDITOR_THING_SHAPE_H
#define SIL_STUDIO_EDITOR_THING_SHAPE_H

#include "sillage/world.h"

// The time that its path, its start and its end go by.
double sil_own_seconds(const sil_thing *thing, double seconds);

bool sil_is_present(const sil_thing *thing, double seconds);

// By its path.
sil_vec2 sil_thing_offset(const sil_thing *thing, double seconds);

// False for a wind, and for a uniform force that acts everywhere.
bool sil_has_place(const sil_thing *thing);

// Both leave out its path.
sil_bounds sil_thing_bounds(const sil_thing *thing);
sil_vec2 sil_thing_centre(const sil_thing *thing);

// The last thing within `reach` of `point` at that time, or -1. A collider is solid. A force is
// only its middle and its rim, so that what lies under it can be picked.
int sil_pick_thing(const sil_thing *things, size_t count, double seconds, sil_vec2 point,
                   float reach);

// The time by which all their paths, starts and ends have come once.
double sil_last_change(const sil_thing *things, size_t count);

#endif
