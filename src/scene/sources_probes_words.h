// Sources, probes and agents as saved words.
#ifndef SIL_SCENE_SOURCES_PROBES_WORDS_H
#define SIL_SCENE_SOURCES_PROBES_WORDS_H

#include "core/words.h"
#include "scene/agents.h"
#include "scene/sources_probes.h"

// Read and validated. It points into the reader's bytes.
typedef struct sil_saved_swarm {
    sil_agents_def def;
    sil_reader agents;
} sil_saved_swarm;

void sil_put_sources_probes(sil_writer *writer, const sil_sources_probes *sources_probes);

bool sil_take_sources_probes(sil_reader *reader, const sil_field_def *field,
                             sil_sources_probes *sources_probes, sil_error *error);

void sil_put_swarm(sil_writer *writer, const sil_swarm *swarm);

bool sil_take_swarm(sil_reader *reader, const sil_field_def *field, sil_saved_swarm *saved,
                    sil_error *error);

// `swarm` has room for as many.
void sil_adopt_swarm(sil_swarm *swarm, const sil_saved_swarm *saved);

#endif
