// Everything that is drawn over the picture.
#ifndef SIL_WINDOW_HUD_HUD_H
#define SIL_WINDOW_HUD_HUD_H

#include "player/player.h"
#include "window/hud/pen.h"
#include "window/hud/readings.h"

// What the parts of the HUD draw with and from.
typedef struct sil_hud {
    sil_pen pen;
    const sil_player *player;
    const sil_readings *readings;
    sil_simulation_state simulation;
    sil_picture picture;
} sil_hud;

// Also notes, in `hotspots`, what can be clicked.
bool sil_draw_hud(const sil_ink *ink, sil_typesetter *text, const sil_player *player,
                  const sil_readings *readings, sil_hotspots *hotspots, sil_error *error);

// At the top right. Returns the x at which they start.
float sil_draw_readings(const sil_hud *hud);

// The presets and the main keys, along the bottom. Returns the y at which they start.
float sil_draw_footer(const sil_hud *hud);

void sil_draw_help(const sil_hud *hud);

#endif
