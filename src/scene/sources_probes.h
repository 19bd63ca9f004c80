// A scene's sources and probes.
#ifndef SIL_SCENE_SOURCES_PROBES_H
#define SIL_SCENE_SOURCES_PROBES_H

#include "sillage/scene.h"

typedef struct sil_sources_probes {
    size_t source_count, probe_count;
    sil_field_source sources[SIL_MAX_SOURCES];
    sil_probe probes[SIL_MAX_PROBES];
} sil_sources_probes;

// The message starts with "position". `field` is valid, here and below.
bool sil_check_on_grid(const sil_field_def *field, double x, double z, sil_error *error);

// Of the sources and probes in `def`.
bool sil_check_sources_probes(const sil_scene_def *def, sil_error *error);

void sil_set_up_sources_probes(sil_sources_probes *sources_probes, const sil_scene_def *def);

bool sil_add_source(sil_sources_probes *sources_probes, const sil_field *field,
                    const sil_field_source *source, sil_error *error);
bool sil_remove_source(sil_sources_probes *sources_probes, size_t index, sil_error *error);
bool sil_add_probe(sil_sources_probes *sources_probes, const sil_field *field,
                   const sil_probe *probe, sil_error *error);
bool sil_remove_probe(sil_sources_probes *sources_probes, size_t index, sil_error *error);

void sil_remove_buried_sources(sil_sources_probes *sources_probes, const sil_field *field);

void sil_run_sources(const sil_sources_probes *sources_probes, sil_field *field, uint64_t tick);

#endif
