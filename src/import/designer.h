// Particle Designer's model, which cocos2d's plist and Starling's pex both describe.
#ifndef SIL_IMPORT_DESIGNER_H
#define SIL_IMPORT_DESIGNER_H

#include "import/job.h"

// `values` come from `sil_read_particle_xml` or `sil_read_binary_plist`.
void sil_convert_designer(sil_import_job *job, const cJSON *values, bool is_pex);

#endif
