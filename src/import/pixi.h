// The JSON of pixi's particle emitter, in its three generations.
#ifndef SIL_IMPORT_PIXI_H
#define SIL_IMPORT_PIXI_H

#include "import/job.h"

bool sil_is_pixi(const cJSON *root);
void sil_convert_pixi(sil_import_job *job, const cJSON *root);

#endif
