#include "support/flight.h"

#include "support/effects.h"

#include <math.h>

flight random_flight(test_random *random) {
    static const double intervals[] = {1.0 / 60, 1.0 / 144, 0.1, 0.0123456789, 1.7};
    flight way = {.seed = random_bits(random)};
    way.interval = intervals[random_int(random, 0, SIL_COUNT_OF(intervals) - 1)];
    way.origin = random_int(random, 0, 1) ? random_between(random, -1e5, 1e5) : 0;
    way.start_tick = random_int(random, -50, 50);
    return way;
}

double flight_time(const flight *way, int tick) {
    return way->origin + tick * way->interval;
}

static sil_emitter_state state_at(const flight *way, int64_t tick) {
    test_random random = {way->seed + (uint64_t)tick * 0x632be59bd9b4e019U};
    sil_emitter_state state = {.position = random_vec2(&random, 20)};
    state.teleported = random_int(&random, 0, 9) == 0;
    return state;
}

static void locate(double now, sil_emitter_state *state, void *user) {
    flight *way = user;
    way->calls++;
    *state = state_at(way, llrint((now - way->origin) / way->interval));
}

sil_emitter_path flight_path(flight *way) {
    return (sil_emitter_path){locate, way, way->interval, way->origin};
}

sil_system *start_flight(const flight *way, const sil_desc *desc) {
    sil_system_def def = sil_default_system_def();
    def.seed = way->seed;
    sil_system *system = sil_create_system(&def);
    assert_true(sil_play(system, desc, flight_time(way, way->start_tick),
                         state_at(way, way->start_tick).position));
    return system;
}

void fly(sil_system *system, const flight *way, int from, int to) {
    for (int tick = from + 1; tick <= to; tick++) {
        const sil_emitter_state state = state_at(way, tick);
        if (state.teleported) {
            sil_teleport(system, state.position);
        }
        assert_true(sil_update(system, flight_time(way, tick), state.position));
    }
}

void assert_same_but_for_the_dying(sil_system *restored, sil_system *whole) {
    assert_same_particles(current_particles(restored), current_particles(whole));
    assert_same_particles(previous_particles(restored), previous_particles(whole));
    assert_int_equal(sil_get_checksum(restored), sil_get_checksum(whole));
    const particles some = drawn_particles(restored, 0.3F);
    const particles all = drawn_particles(whole, 0.3F);
    int matched = 0;
    for (int i = 0; i < all.count; i++) {
        if (matched < some.count && all.at[i].emitter == some.at[matched].emitter &&
            all.at[i].birth == some.at[matched].birth) {
            assert_memory_equal(&all.at[i], &some.at[matched], sizeof(particle));
            matched++;
        } else {
            const particles living = of_emitter(current_particles(whole), all.at[i].emitter);
            assert_null(find_birth(living, all.at[i].birth));
        }
    }
    assert_int_equal(matched, some.count);
    sil_system *const both[] = {restored, whole};
    for (int i = 0; i < 2; i++) {
        sil_set_clock(both[i], 0);
        assert_true(sil_update(both[i], 0.25, ORIGIN));
    }
    assert_same_systems(restored, whole);
}

void assert_same_systems(const sil_system *a, const sil_system *b) {
    assert_same_particles(current_particles(a), current_particles(b));
    assert_same_particles(previous_particles(a), previous_particles(b));
    assert_same_particles(drawn_particles(a, 0.3F), drawn_particles(b, 0.3F));
    assert_int_equal(sil_is_enabled(a), sil_is_enabled(b));
    assert_int_equal(sil_get_checksum(a), sil_get_checksum(b));
}
