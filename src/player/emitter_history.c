#include "player/emitter_history.h"

#include <math.h>

static sil_emitter_state state_of(const sil_system *system, sil_vec2 position) {
    return (sil_emitter_state){.position = position,
                               .rotation_degrees = sil_get_rotation(system),
                               .scale = sil_get_scale(system),
                               .amount = sil_get_amount(system)};
}

void sil_extend_history(sil_emitter_history *history, const sil_system *system, uint64_t age) {
    const sil_vec2 from = sil_get_position(system, 0);
    const sil_vec2 to = sil_get_position(system, 1);
    if (!sil_history_reaches(history, age - 1)) {
        history->first = age - 1;
        history->states[history->first % SIL_HISTORY_TICKS] = state_of(system, from);
    }
    const sil_emitter_state before = history->states[(age - 1) % SIL_HISTORY_TICKS];
    const double across = (double)to.x - (double)from.x;
    const double up = (double)to.y - (double)from.y;
    sil_emitter_state state = state_of(system, to);
    state.teleported = from.x != before.position.x || from.y != before.position.y;
    state.distance = before.distance + sqrt(across * across + up * up);
    history->states[age % SIL_HISTORY_TICKS] = state;
    history->last = age;
    if (age - history->first == SIL_HISTORY_TICKS) {
        history->first++;
    }
}

bool sil_history_reaches(const sil_emitter_history *history, uint64_t age) {
    return age > 0 && age == history->last;
}

sil_emitter_state sil_history_at(const sil_emitter_history *history, uint64_t age) {
    if (age >= history->first) {
        return history->states[(age < history->last ? age : history->last) % SIL_HISTORY_TICKS];
    }
    sil_emitter_state oldest = history->states[history->first % SIL_HISTORY_TICKS];
    oldest.distance *= (double)age / (double)history->first;
    return oldest;
}

static void locate(double now, sil_emitter_state *state, void *history) {
    *state = sil_history_at(history, (uint64_t)llround(fmax(now, 0) * SIL_TICKS_PER_SECOND));
}

sil_emitter_path sil_path_of_history(sil_emitter_history *history) {
    return (sil_emitter_path){locate, history, 1.0 / SIL_TICKS_PER_SECOND, 0};
}
