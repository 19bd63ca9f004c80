// Where a pixi emitter's particles start, and which way they go.
#ifndef SIL_IMPORT_PIXI_SPAWN_H
#define SIL_IMPORT_PIXI_SPAWN_H

#include "import/emitters.h"
#include "import/pixi_model.h"

// Adds `desc` to the parts with its shape and its cone: once, or once for each chain.
void sil_add_pixi_spawn(sil_import_job *job, const sil_pixi_model *model, double per_wave,
                        sil_desc desc, double share, sil_parts *parts);

#endif
