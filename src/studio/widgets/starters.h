// The effects that File > New offers: the files of presets/starters, which the build puts in.
#ifndef SIL_STUDIO_WIDGETS_STARTERS_H
#define SIL_STUDIO_WIDGETS_STARTERS_H

#include "sillage/io.h"

#ifdef __cplusplus
extern "C" {
#endif

size_t sil_starter_count(void);

// In alphabetical order. NULL past the last.
const char *sil_starter_name(size_t index);

bool sil_load_starter(const char *name, sil_effect_file *file, sil_error *error);

// The JSON of its workspace, from presets/starters/workspaces, or NULL.
const char *sil_starter_workspace(const char *name);

#ifdef __cplusplus
}
#endif

#endif
