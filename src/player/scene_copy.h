// The stage's own copy of a scene file: what it needs to start that scene again in mid-run.
#ifndef SIL_PLAYER_SCENE_COPY_H
#define SIL_PLAYER_SCENE_COPY_H

#include "sillage/io.h"

// Hashes of what a scene file says, which show what a new version of it has changed.
typedef struct sil_scene_marks {
    uint64_t field;   // Its settings, walls, flow and starting values.
    uint64_t steered; // Which system that is, and where it is put.
} sil_scene_marks;

sil_scene_marks sil_mark_scene(const sil_scene_def *def, size_t steered);

// There is always room for one system, so that a bare field can be given an effect.
typedef struct sil_scene_copy {
    sil_scene_system_def *systems;
    sil_effect_file *effects;
    size_t count;
    sil_scheduled_deposit *deposits;
    size_t deposit_count;
    sil_field_source *sources;
    size_t source_count;
    sil_probe *probes;
    size_t probe_count;
    sil_agents_def agents;
} sil_scene_copy;

bool sil_copy_scene(const sil_host *host, const sil_scene_file *file, sil_scene_copy *copy,
                    sil_error *error);

void sil_free_scene_copy(const sil_host *host, sil_scene_copy *copy);

// What makes a copy of `field`, until that next changes.
sil_field_def sil_field_as_it_is(const sil_field *field);

// A scene that starts the systems over `field`, with the deposits and sources due after `tick`.
sil_scene *sil_resume_scene_copy(const sil_scene_copy *copy, sil_field_def field, uint64_t tick,
                                 sil_error *error);

#endif
