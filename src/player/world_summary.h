// What the program needs to know of a whole world in order to show it well.
#ifndef SIL_PLAYER_WORLD_SUMMARY_H
#define SIL_PLAYER_WORLD_SUMMARY_H

#include "sillage/world.h"

// Whether it moves, begins or ends.
bool sil_thing_changes(const sil_thing *thing);

// How some things change with time.
typedef struct sil_world_timing {
    bool changes;
    // Something begins, ends or travels once, so an effect may be timed to go with it.
    bool has_events;
    double last_seconds; // When the last thing that does not repeat has done so, or 0.
} sil_world_timing;

sil_world_timing sil_timing_of(const sil_thing *things, size_t count);

// The sum of the world's own winds at `seconds`. Accepts NULL.
sil_vec2 sil_wind_of_world(const sil_world *world, double seconds);

#endif
