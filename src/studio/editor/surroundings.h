// What a scene has around the effect that is edited, ready to be shown at any moment: its world,
// the way of each emitter, and its other systems.
#ifndef SIL_STUDIO_EDITOR_SURROUNDINGS_H
#define SIL_STUDIO_EDITOR_SURROUNDINGS_H

#include "studio/editor/draft_world.h"
#include "studio/editor/drag.h"

// Its lists go by the scene's systems, of which the first is the one that is edited.
typedef struct sil_surroundings {
    sil_scene_file file; // Without its things.
    sil_scene *scene;    // Holds `world`, and is never stepped.
    sil_world *world;
    sil_system **systems; // The first is the caller's, who plays and seeks it.
    sil_drag *routes;     // For the first minute.
    size_t *draw_order;
} sil_surroundings;

// The other systems are valid. NULL if the world is not.
sil_surroundings *sil_create_surroundings(const sil_host *host, const sil_effect_file *effect,
                                          const sil_draft_world *world, sil_system *edited,
                                          sil_error *error);

// Accepts NULL.
void sil_destroy_surroundings(sil_surroundings *surroundings);

void sil_seek_surroundings(sil_surroundings *surroundings, double time);

// A scene without systems, whose world has the things and its field's walls and wind. Until it is
// stepped, that world is a function of time.
sil_scene *sil_create_bare_scene(const sil_host *host, sil_scene_def def, sil_error *error);

// Starts an effect at time 0 as a scene would, but at the start of `route`. `world` may be NULL.
bool sil_play_placed(sil_system *system, const sil_effect *effect,
                     const sil_scene_system_def *placement, sil_drag *route, sil_world *world);

void sil_seek_along(sil_system *system, sil_drag *route, double time);

#endif
