// The numbers on screen. They are taken a few times a second, so that they can be read.
#ifndef SIL_WINDOW_HUD_READINGS_H
#define SIL_WINDOW_HUD_READINGS_H

#include "player/simulation.h"

// Summed over a scene's systems.
typedef struct sil_particle_counts {
    uint64_t living, slots, state_bytes;
} sil_particle_counts;

typedef struct sil_readings {
    sil_particle_counts counts[2]; // By `sil_space`; zero for a space that is not on stage.
    double mass;
    double frame_ms;      // Below 0 before the first frame is done.
    const char *renderer; // "CPU" or "GPU".
} sil_readings;

// Leaves the frame time and the renderer as they are.
void sil_take_readings(sil_readings *readings, const sil_simulation_state *simulation);

typedef struct sil_figure {
    char text[32];
} sil_figure;

// "12,345".
sil_figure sil_count_figure(uint64_t count);

// Exact up to 99,999 bytes, then in kB or MB. Returns the unit.
const char *sil_bytes_figure(uint64_t bytes, sil_figure *figure);

// With one decimal, or as a power of ten where that would be long.
sil_figure sil_amount_figure(double amount);

#endif
