// Paths as text. They are UTF-8 on every system, and a slash separates their parts. On Windows a
// backslash does too, and a path may start with a drive or a network share.
#ifndef SIL_PLATFORM_PATHS_H
#define SIL_PLATFORM_PATHS_H

#include "sillage/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// With the terminator. sillage::io publishes the same number as SIL_PATH_CAPACITY.
#define SIL_PATH_SIZE 4096

bool sil_is_separator(char letter);

// The length of the "/", "C:/" or "//server/share/" that starts `path`, or 0 if it is relative.
size_t sil_root_length(const char *path);

bool sil_is_absolute(const char *path);

// What follows the last separator.
const char *sil_base_name(const char *path);

// Whether `name` has neither a folder nor an extension, as the name of a preset has not.
bool sil_is_bare_word(const char *name);

// The folder that holds `path`: "." if it names none. Only a root ends with a separator.
bool sil_folder_of(const char *path, char folder[SIL_PATH_SIZE], sil_error *error);

// `name` as it is seen from `directory`, which may be "" or "." for the working folder.
bool sil_join_path(const char *directory, const char *name, char path[SIL_PATH_SIZE],
                   sil_error *error);

// The path of `file` relative to `folder`. Both are as `sil_real_path` gives them. If they are on
// different drives, it is `file` itself. False if it does not fit.
bool sil_relative_path(const char *folder, const char *file, char *relative, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
