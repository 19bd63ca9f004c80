// A plist or a pex as one flat object of texts, with the plist's keys.
#ifndef SIL_IMPORT_XML_H
#define SIL_IMPORT_XML_H

#include "import/job.h"

// A tree to `cJSON_Delete`, or NULL once the job has failed.
cJSON *sil_read_particle_xml(sil_import_job *job, const char *bytes, size_t size, bool *is_pex);

#endif
