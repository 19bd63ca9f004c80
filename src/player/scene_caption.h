// What is shown with a scene: its name, its `watch` sentence, and any exact solution.
#ifndef SIL_PLAYER_SCENE_CAPTION_H
#define SIL_PLAYER_SCENE_CAPTION_H

#include "sillage/io.h"

typedef struct sil_scene_caption {
    sil_scene_notes notes;
    sil_scheduled_deposit release; // These three are set only with `notes.shows_exact`.
    double amount;
    sil_climate climate;
} sil_scene_caption;

sil_scene_caption sil_caption_of(const sil_scene_file *file);

// Where the field goes within `room`, and beside it the exact solution and the chart of both.
typedef struct sil_caption_areas {
    sil_bounds field, exact, chart;
} sil_caption_areas;

// `scale` is pixels a point, and everything else is in pixels.
sil_caption_areas sil_arrange_caption(const sil_scene_caption *caption, sil_bounds room,
                                      float scale);

// How one deposit spreads on an endless plane: peak * exp(-distance^2 / (2 * variance)).
typedef struct sil_gaussian {
    double x, z, variance, peak;
    int32_t row; // Of the cells nearest to its centre.
} sil_gaussian;

// Returns NULL, or a sentence on why no exact solution holds at `tick`.
const char *sil_solve_exactly(const sil_scene_caption *caption, const sil_scene *scene,
                              uint64_t tick, sil_gaussian *gaussian);

double sil_gaussian_at(const sil_gaussian *gaussian, double x, double z);

#endif
