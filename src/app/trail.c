#include "app/trail.h"

#include <math.h>

static sil_emitter_state state_of(const sil_system *system, sil_vec2 position) {
    return (sil_emitter_state){.position = position,
                               .rotation_degrees = sil_get_rotation(system),
                               .scale = sil_get_scale(system),
                               .amount = sil_get_amount(system)};
}

void sil_extend_trail(sil_trail *trail, const sil_system *system, uint64_t age) {
    const sil_vec2 from = sil_get_position(system, 0);
    const sil_vec2 to = sil_get_position(system, 1);
    if (!sil_trail_reaches(trail, age - 1)) {
        trail->first = age - 1;
        trail->states[trail->first % SIL_TRAIL_TICKS] = state_of(system, from);
    }
    const sil_emitter_state before = trail->states[(age - 1) % SIL_TRAIL_TICKS];
    const double across = (double)to.x - (double)from.x;
    const double up = (double)to.y - (double)from.y;
    sil_emitter_state state = state_of(system, to);
    state.teleported = from.x != before.position.x || from.y != before.position.y;
    state.distance = before.distance + sqrt(across * across + up * up);
    trail->states[age % SIL_TRAIL_TICKS] = state;
    trail->last = age;
    if (age - trail->first == SIL_TRAIL_TICKS) {
        trail->first++;
    }
}

bool sil_trail_reaches(const sil_trail *trail, uint64_t age) {
    return age > 0 && age == trail->last;
}

sil_emitter_state sil_trail_at(const sil_trail *trail, uint64_t age) {
    if (age >= trail->first) {
        return trail->states[(age < trail->last ? age : trail->last) % SIL_TRAIL_TICKS];
    }
    sil_emitter_state oldest = trail->states[trail->first % SIL_TRAIL_TICKS];
    oldest.distance *= (double)age / (double)trail->first;
    return oldest;
}

static void locate(double now, sil_emitter_state *state, void *trail) {
    *state = sil_trail_at(trail, (uint64_t)llround(fmax(now, 0) * SIL_TICKS_PER_SECOND));
}

sil_emitter_path sil_path_of_trail(sil_trail *trail) {
    return (sil_emitter_path){locate, trail, 1.0 / SIL_TICKS_PER_SECOND, 0};
}
