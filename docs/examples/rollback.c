// Three peers watch one ship's trail. The host knows every input at once. The guest hears of a turn
// too late, rolls back and simulates again. A third joins at the end, and seeks.
#include <inttypes.h>
#include <sillage/sillage.h>
#include <stdio.h>
#include <stdlib.h>

enum { TURN_TICK = 100, LAST_TICK = 108 };
static const double TICK = 1.0 / 60;

static void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "rollback: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

// The game: a ship flies east and, for those who know of the turn, north from TURN_TICK on.
static sil_vec2 ship_at(int tick, bool turns) {
    const int north = turns && tick > TURN_TICK ? tick - TURN_TICK : 0;
    return (sil_vec2){(float)(tick - north) / 8, (float)north / 8};
}

static void locate_ship(double now, sil_emitter_state *state, void *user) {
    (void)user;
    state->position = ship_at((int)((now + TICK / 2) / TICK), true);
}

static sil_system *start_trail(void) {
    sil_system_def def = sil_default_system_def();
    def.seed = 2024; // The one thing that peers must agree on, besides the inputs.
    sil_desc sparks = sil_preset_sparks();
    sparks.simulation_space = SIL_SPACE_WORLD;
    sil_system *trail = sil_create_system(&def);
    require(trail != NULL && sil_play(trail, &sparks, 0.0, ship_at(0, false)), "out of memory");
    return trail;
}

static void simulate(sil_system *trail, int from, int to, bool turns) {
    for (int tick = from + 1; tick <= to; tick++) {
        sil_update(trail, tick * TICK, ship_at(tick, turns));
    }
}

static void show(const char *who, const sil_system *trail, const sil_system *host) {
    const uint64_t checksum = sil_get_checksum(trail);
    printf("%-19s%016" PRIx64 "  %s\n", who, checksum,
           checksum == sil_get_checksum(host) ? "in sync" : "out of sync");
}

int main(void) {
    sil_system *host = start_trail();
    simulate(host, 0, LAST_TICK, true);
    show("host", host, host);

    // The guest saves the last tick whose inputs are certain, then guesses that nothing changes.
    sil_system *guest = start_trail();
    simulate(guest, 0, TURN_TICK, false);
    const size_t size = sil_save_system_state(guest, NULL, 0);
    uint8_t *snapshot = malloc(size);
    require(snapshot != NULL, "out of memory");
    sil_save_system_state(guest, snapshot, size);
    simulate(guest, TURN_TICK, LAST_TICK, false);
    show("guest, guessing", guest, host);

    // The turn arrives: go back, and run the same ticks with the true input.
    sil_error error;
    require(sil_restore_system_state(guest, snapshot, size, &error), error.message);
    simulate(guest, TURN_TICK, LAST_TICK, true);
    show("guest, rolled back", guest, host);

    // A late joiner needs neither a snapshot nor the ticks, only where the ship has been.
    sil_system *joiner = start_trail();
    const sil_emitter_path path = {.locate = locate_ship, .interval = TICK};
    sil_seek(joiner, LAST_TICK * TICK, &path);
    show("late joiner", joiner, host);

    free(snapshot);
    sil_destroy_system(joiner);
    sil_destroy_system(guest);
    sil_destroy_system(host);
    return 0;
}
