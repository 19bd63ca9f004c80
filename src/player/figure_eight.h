// Moving an emitter without the user: along a figure of eight, and turning to face where it goes.
#ifndef SIL_PLAYER_FIGURE_EIGHT_H
#define SIL_PLAYER_FIGURE_EIGHT_H

#include "sillage/effect.h"

enum { SIL_FIGURE_EIGHT_TICKS = 360 };

// Starts zeroed.
typedef struct sil_figure_eight {
    int phase; // Below SIL_FIGURE_EIGHT_TICKS.
    sil_vec2 centre, reach;
    sil_vec2 offset; // From the figure to where the emitter joined it.
    int easing;      // Ticks until the offset is gone.
} sil_figure_eight;

// Fits the figure to the world and the effect. The emitter will glide onto it from `position`.
void sil_join_figure_eight(sil_figure_eight *figure_eight, sil_bounds world,
                           const sil_effect *effect, sil_vec2 position);

// The emitter's position one tick later.
sil_vec2 sil_step_figure_eight(sil_figure_eight *figure_eight);

// The rotation, in degrees from +x, after the emitter has moved by `step` in one tick. It turns by
// the distance covered, so that a trembling pointer barely turns it.
float sil_turn_towards(float rotation_degrees, sil_vec2 step);

#endif
