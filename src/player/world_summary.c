#include "player/world_summary.h"

#include <math.h>

// The default start and end.
#define FOREVER 1e10

static bool begins_or_ends(const sil_thing *thing) {
    return thing->start_seconds > -FOREVER || thing->end_seconds < FOREVER;
}

static bool travels(const sil_thing *thing) {
    for (size_t index = 1; index < thing->path_count; index++) {
        const sil_vec2 offset = thing->path[index].offset;
        if (offset.x != thing->path[0].offset.x || offset.y != thing->path[0].offset.y) {
            return true;
        }
    }
    return false;
}

bool sil_thing_changes(const sil_thing *thing) {
    return begins_or_ends(thing) || travels(thing);
}

sil_world_timing sil_timing_of(const sil_thing *things, size_t count) {
    sil_world_timing timing = {0};
    for (size_t index = 0; index < count; index++) {
        const sil_thing *const thing = &things[index];
        if (!sil_thing_changes(thing)) {
            continue;
        }
        timing.changes = true;
        timing.has_events |= begins_or_ends(thing) || thing->repeat_seconds == 0;
        if (thing->repeat_seconds == 0) {
            const double arrival = travels(thing) ? thing->path[thing->path_count - 1].seconds : 0;
            const double last = thing->end_seconds < FOREVER ? thing->end_seconds
                                                             : fmax(thing->start_seconds, arrival);
            timing.last_seconds = fmax(timing.last_seconds, last);
        }
    }
    return timing;
}

sil_vec2 sil_wind_of_world(const sil_world *world, double seconds) {
    sil_vec2 sum = {0, 0};
    sil_placed_thing placed;
    for (size_t cursor = 0;
         world != NULL && sil_world_next_thing(world, seconds, &cursor, &placed);) {
        if (placed.thing->type == SIL_THING_WIND) {
            sum.x += placed.thing->velocity.x + placed.offset.x;
            sum.y += placed.thing->velocity.y + placed.offset.y;
        }
    }
    return sum;
}
