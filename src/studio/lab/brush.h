// What the pointer does to an experiment.
#ifndef SIL_STUDIO_LAB_BRUSH_H
#define SIL_STUDIO_LAB_BRUSH_H

#include "studio/lab/experiment.h"

typedef enum sil_brush_type {
    SIL_BRUSH_CHEMICAL, // Sets cells to `amount`, so that a stroke is even at any speed.
    SIL_BRUSH_ERASER,   // Of every species, walls, sources, probes and emitters.
    SIL_BRUSH_WALL,     // It removes the sources and the emitters that it buries.
    SIL_BRUSH_SOURCE,   // Adds `amount` to each of its cells in each tick.
    SIL_BRUSH_PROBE,
    SIL_BRUSH_DIFFUSION // Sets the diffusion that moves the species, its own or the shared one.
} sil_brush_type;

typedef struct sil_brush {
    sil_brush_type type;
    double radius, amount;
    size_t species;
} sil_brush;

// The brush's radius, raised if need be so that a wall painted with it has no gaps.
double sil_brush_radius(const sil_experiment *lab, sil_brush brush);

// The index of the nearest probe within `reach`, or -1.
int sil_find_probe(const sil_experiment *lab, sil_spot at, double reach);

// Likewise, by its centre.
int sil_find_source(const sil_experiment *lab, sil_spot at, double reach);

// Where the button goes down.
bool sil_press_brush(sil_experiment *lab, sil_brush brush, sil_spot at, sil_error *error);

// Each move after that. Sources and probes are only placed by the press.
bool sil_drag_brush(sil_experiment *lab, sil_brush brush, sil_spot from, sil_spot to,
                    sil_error *error);

#endif
