// What an export films: an effect, which is sought, or a scene, which is stepped.
#ifndef SIL_EXPORT_TIMELINE_H
#define SIL_EXPORT_TIMELINE_H

#include "export/plan.h"
#include "export/route.h"
#include "player/advice.h"

typedef struct sil_timeline {
    sil_sprites *sprites;
    uint32_t hidden_emitters;

    sil_effect_file effect;
    sil_system *system;
    sil_route route;
    double steered; // Whole loops that run before time 0.

    const sil_scene_file *scene_file;
    sil_scene *scene;
    float alpha;
    sil_advice advice;
    sil_notes *notes;
} sil_timeline;

// `subject` starts as zeros. Close it also after a failure.
bool sil_open_timeline(const sil_host *host, const sil_export_source *source,
                       const sil_export_plan *plan, sil_timeline *timeline, sil_notes *notes,
                       sil_error *error);

void sil_close_timeline(sil_timeline *timeline);

// Moves towards `time`. A scene goes only a few ticks, so repeat this until it has `arrived`.
bool sil_move_timeline(sil_timeline *timeline, double time, bool *arrived, sil_error *error);

// The present moment, with all of `world` in view.
sil_picture sil_timeline_picture(const sil_timeline *timeline, sil_bounds world, int width,
                                 int height);

// Grows `bounds` to hold every quad of the effect that shows at present, and has a side shorter
// than `thickness`.
void sil_measure_timeline(const sil_timeline *timeline, float thickness, sil_bounds *bounds);

#endif
