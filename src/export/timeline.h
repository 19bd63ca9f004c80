// Brings an effect or a scene to the time of each picture: an effect by seeking, a scene by
// stepping.
#ifndef SIL_EXPORT_TIMELINE_H
#define SIL_EXPORT_TIMELINE_H

#include "export/plan.h"
#include "export/route.h"
#include "player/advice.h"

typedef struct sil_timeline {
    sil_host host;
    sil_canvas *canvas;
    sil_sprites *sprites;
    uint32_t hidden_emitters;
    bool hides_props;
    size_t species; // For a scene's picture.

    sil_effect_file effect;
    sil_system *system;
    sil_world *world;
    double seconds; // Of the system and its world.
    sil_route route;
    double warm_up_seconds; // Whole loops that run before time 0.

    const sil_scene_file *scene_file;
    sil_scene *scene;
    float alpha; // How far the time lies from the scene's previous tick to its present one.
    sil_advice advice;
    sil_notes *notes;
} sil_timeline;

// `timeline` starts as zeros. Close it after a failure too.
bool sil_open_timeline(const sil_host *host, const sil_export_source *source,
                       const sil_export_plan *plan, sil_timeline *timeline, sil_notes *notes,
                       sil_error *error);

void sil_close_timeline(sil_timeline *timeline);

// Moves towards `time`. A scene goes only a few ticks, so repeat this until it has `arrived`.
bool sil_move_timeline(sil_timeline *timeline, double time, bool *arrived, sil_error *error);

// The present moment, with all of `world` in view.
sil_picture sil_timeline_picture(const sil_timeline *timeline, sil_bounds world, int width,
                                 int height);

// Draws such a picture, as pixel art if that is enabled.
bool sil_draw_timeline(const sil_timeline *timeline, const sil_picture *picture,
                       const sil_pixel_art *art, sil_rgba8 *pixels, sil_error *error);

// fit.c finds the view that holds all that shows of an effect. These bounds are in world units, and
// have `min` above `max` while they are empty.
typedef struct sil_fit {
    sil_bounds quads, visible;
} sil_fit;

sil_fit sil_empty_fit(void);

void sil_grow_bounds(sil_bounds *bounds, sil_vec2 point);

// Grows the bounds to hold the timeline's present moment.
bool sil_fit_moment(sil_fit *fit, const sil_timeline *timeline, sil_error *error);

// False if there was no quad, and the bounds are then a square around the origin.
bool sil_get_fitted_bounds(const sil_fit *fit, sil_bounds *bounds);

// The view that holds `bounds` with `margin` pixels to spare, in a frame of that size.
sil_bounds sil_widen_view(sil_bounds bounds, int width, int height, int margin);

#endif
