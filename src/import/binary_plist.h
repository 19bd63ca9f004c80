// Apple's binary property lists, to which Xcode converts a game's plists when it builds.
#ifndef SIL_IMPORT_BINARY_PLIST_H
#define SIL_IMPORT_BINARY_PLIST_H

#include "import/job.h"

// The tree that `sil_read_particle_xml` gives for the same list in XML, to `cJSON_Delete`, or NULL
// once the job has failed.
cJSON *sil_read_binary_plist(sil_import_job *job, const uint8_t *bytes, size_t size);

#endif
