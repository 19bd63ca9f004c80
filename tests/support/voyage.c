#include "support/voyage.h"

#include <math.h>

static sil_emitter_state next_state(test_random *random, double reach, sil_emitter_state last) {
    sil_emitter_state state = last;
    state.teleported = random_int(random, 0, 11) == 0;
    const sil_vec2 way = random_int(random, 0, 4) > 0 ? random_vec2(random, reach) : ORIGIN;
    state.position = (sil_vec2){last.position.x + way.x, last.position.y + way.y};
    const double x = (double)state.position.x - (double)last.position.x;
    const double y = (double)state.position.y - (double)last.position.y;
    state.distance += state.teleported ? 0 : sqrt(x * x + y * y);
    if (random_int(random, 0, 2) == 0) {
        state.rotation_degrees = (float)random_between(random, -800, 800);
        state.scale = (float)fmax(random_between(random, -0.2, 3), 0);
        state.amount = (float)fmin(fmax(random_between(random, -0.1, 1.5), 0), 1);
    }
    return state;
}

voyage *random_voyage(uint64_t seed) {
    static const double intervals[] = {1.0 / 60, 0.0423456789, 0.1, 0.21, 1.7};
    static voyage trip;
    test_random random = {seed};
    random_effect(&random, &trip.effect);
    trip.seed = random_bits(&random);
    trip.interval = intervals[random_int(&random, 0, SIL_COUNT_OF(intervals) - 1)];
    trip.origin = random_int(&random, 0, 1) ? random_between(&random, -1e5, 1e5) : 0;
    const double reach = random_int(&random, 0, 1) ? 0.3 : 6;
    sil_emitter_state state = {.position = random_vec2(&random, 4), .scale = 1, .amount = 1};
    for (int tick = 0; tick <= VOYAGE_TICKS; tick++) {
        state = next_state(&random, reach, state);
        state.distance = tick > 0 ? state.distance : 0;
        trip.states[tick] = state;
    }
    return &trip;
}

double voyage_time(const voyage *trip, int tick) {
    return trip->origin + tick * trip->interval;
}

static void locate(double now, sil_emitter_state *state, void *user) {
    const voyage *trip = user;
    const long tick = lrint((now - trip->origin) / trip->interval);
    assert_in_range(tick, 0, VOYAGE_TICKS);
    *state = trip->states[tick];
}

sil_emitter_path voyage_path(voyage *trip) {
    return (sil_emitter_path){locate, trip, trip->interval, trip->origin};
}

void steer(sil_system *system, const sil_emitter_state *state) {
    sil_set_rotation(system, state->rotation_degrees);
    sil_set_scale(system, state->scale);
    sil_set_amount(system, state->amount);
}

sil_system *start_voyage_on(const sil_host *host, const voyage *trip) {
    sil_system *system = sil_create_system(&(sil_system_def){.host = *host, .seed = trip->seed});
    steer(system, &trip->states[0]);
    assert_true(sil_play_effect(system, &trip->effect, trip->origin, trip->states[0].position));
    return system;
}

sil_system *start_voyage(const voyage *trip) {
    const sil_host host = sil_default_host();
    return start_voyage_on(&host, trip);
}

void sail(sil_system *system, const voyage *trip, int from, int to) {
    for (int tick = from + 1; tick <= to; tick++) {
        const sil_emitter_state *const state = &trip->states[tick];
        steer(system, state);
        if (state->teleported) {
            sil_teleport(system, state->position);
        }
        assert_true(sil_update(system, voyage_time(trip, tick), state->position));
    }
}
