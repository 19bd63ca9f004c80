// Where things go in a window of a given size.
#ifndef SIL_PLAYER_LAYOUT_H
#define SIL_PLAYER_LAYOUT_H

#include "player/picture.h"
#include "player/simulation.h"

// The mouse reports window units, and a high-density display has more pixels than those.
typedef struct sil_window_size {
    int units_wide, units_high;
    int pixels_wide, pixels_high;
} sil_window_size;

// The position may be outside the window.
sil_vec2 sil_units_to_pixels(sil_window_size size, int x, int y);

// The HUD is laid out in points: a pixel each at 1280 by 720, more in a larger window.
typedef struct sil_layout {
    float scale;         // Pixels a point.
    float width, height; // In points, as is the margin.
    float margin;
    bool compact; // The window is small, so margins and gaps are narrower.
} sil_layout;

sil_layout sil_layout_for(sil_window_size size);

// Whether the scene has a `watch` sentence or an exact solution, and the window has room for them.
bool sil_shows_caption(const sil_simulation_state *simulation, sil_window_size size);

// Where a captioned scene goes: between the window's heading and its row of keys.
sil_caption_areas sil_window_areas(const sil_scene_caption *caption, sil_window_size size);

// One panel that fills the window, or while comparing LOCAL on the left and WORLD on the right.
sil_picture sil_simulation_picture(const sil_simulation_state *simulation, sil_window_size size);

// The panel that a press at this pixel means.
int sil_panel_at(const sil_picture *picture, sil_vec2 pixel);

#endif
