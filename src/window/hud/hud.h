// The head-up display: everything that the demo draws over the picture.
#ifndef SIL_WINDOW_HUD_HUD_H
#define SIL_WINDOW_HUD_HUD_H

#include "player/player.h"
#include "window/hud/ui.h"

// Summed over a scene's systems.
typedef struct sil_particle_counts {
    uint64_t living, slots, state_bytes;
} sil_particle_counts;

// The numbers on screen. They are updated only a few times a second, so that they can be read.
typedef struct sil_readings {
    sil_particle_counts counts[2]; // By `sil_space`; zero for a space that is not playing.
    double masses[SIL_MAX_SPECIES];
    double frame_ms;      // Below 0 before the first frame is done.
    const char *renderer; // "CPU" or "GPU".
} sil_readings;

// Leaves the frame time and the renderer as they are.
void sil_take_readings(sil_readings *readings, const sil_simulation_state *simulation);

typedef sil_number_text sil_figure;

// "12,345".
sil_figure sil_count_figure(uint64_t count);

// Exact up to 99,999 bytes, then in kB or MB. Returns the unit.
const char *sil_bytes_figure(uint64_t bytes, sil_figure *figure);

// With one decimal, or as a power of ten where that would be long.
sil_figure sil_amount_figure(double amount);

enum { SIL_MAX_HOTSPOTS = 64 };

typedef enum sil_hotspot_type { SIL_HOTSPOT_PRESET, SIL_HOTSPOT_SPACE } sil_hotspot_type;

// A part of the HUD that takes a click.
typedef struct sil_hotspot {
    sil_bounds pixels;
    sil_hotspot_type type;
    int value; // A preset's index, or a `sil_space`.
} sil_hotspot;

typedef struct sil_hotspots {
    sil_hotspot spots[SIL_MAX_HOTSPOTS];
    int count;
} sil_hotspots;

// What the parts of the HUD share while they draw a frame.
typedef struct sil_hud {
    sil_ui ui;
    const sil_player *player;
    const sil_readings *readings;
    sil_simulation_state simulation;
    sil_picture picture;
    sil_hotspots *hotspots;
} sil_hud;

// Also notes, in `hotspots`, what can be clicked.
bool sil_draw_hud(const sil_ink *ink, sil_typesetter *text, const sil_player *player,
                  const sil_readings *readings, sil_hotspots *hotspots, sil_error *error);

// `bounds` is in points.
void sil_add_hotspot(const sil_hud *hud, sil_bounds bounds, sil_hotspot_type type, int value);

// Whether the field has several species, among which a key chooses.
bool sil_has_several_species(const sil_hud *hud);

// At the top right. Returns the x at which they start.
float sil_draw_readings(const sil_hud *hud);

// The presets and the main keys, along the bottom. Returns the y at which they start.
float sil_draw_footer(const sil_hud *hud);

void sil_draw_help(const sil_hud *hud);

#endif
