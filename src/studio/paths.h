// File names, as documents keep them.
#ifndef SIL_STUDIO_PATHS_H
#define SIL_STUDIO_PATHS_H

#include "export/pattern.h"
#include "sillage/io.h"

// From the root, with the links in its folder resolved if that exists. The file need not.
bool sil_absolute_path(const char *path, char absolute[SIL_PATH_CAPACITY], sil_error *error);

// The program's folder in the user's state folder, or with `within`, such as "text/", one in that.
// The path ends with a slash. If the second cannot create it, writing there says why.
bool sil_find_state_folder(const char *within, char folder[SIL_PATH_CAPACITY], sil_error *error);
bool sil_create_state_folder(const char *within, char folder[SIL_PATH_CAPACITY], sil_error *error);

// Whether `name` is just what a file at `path` is called when it holds no name.
bool sil_is_named_after(const char *name, const char *path);

#endif
