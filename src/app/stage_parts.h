// The inside of the stage, for stage.c and stage_reload.c.
#ifndef SIL_APP_STAGE_PARTS_H
#define SIL_APP_STAGE_PARTS_H

#include "app/cast.h"
#include "app/stage.h"
#include "app/tour.h"
#include "app/trail.h"

struct sil_stage {
    sil_host host;
    sil_cast cast;
    sil_exhibit exhibit;
    sil_scene *scenes[2]; // By `sil_space`. Both only while comparing.
    size_t lead;
    sil_space space;
    sil_tour tour;
    bool touring, stopped, is_single_effect;
    uint64_t tick;
    int *idle_ticks; // For each system: how long ago it finished.
    sil_scene_marks marks;
    sil_trail trail; // The lead's.
};

// A stage with the file's cast, in its lead's space, and as yet without a scene.
bool sil_cast_stage(sil_stage *stage, const sil_host *host, const sil_scene_file *file,
                    sil_error *error);

// Frees what the stage holds.
void sil_unload_stage(sil_stage *stage);

// SIL_STAGE_RELOAD, but a stop is the caller's to restore.
bool sil_reload_stage(sil_stage *stage, const sil_scene_file *file, sil_error *error);

#endif
