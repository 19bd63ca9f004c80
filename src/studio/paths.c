#include "studio/paths.h"

#include <string.h>

#include "core/error.h"
#include "platform/files.h"

bool sil_absolute_path(const char *path, char absolute[SIL_PATH_CAPACITY], sil_error *error) {
    char folder[SIL_PATH_CAPACITY];
    char real[SIL_PATH_CAPACITY];
    if (!sil_folder_of(path, folder, error)) {
        return SIL_FAIL_IN(error, "%.200s: ", path);
    }
    const bool has_folder = sil_real_path(folder, real);
    if (!has_folder && !sil_real_path(sil_is_absolute(path) ? "/" : ".", real)) {
        return SIL_FAIL_SYSTEM(error, "%s: cannot find its folder", path);
    }
    return sil_join_path(real, has_folder ? sil_base_name(path) : path, absolute, error) ||
           SIL_FAIL_IN(error, "%.200s: ", path);
}

bool sil_is_named_after(const char *name, const char *path) {
    const char *const base = sil_base_name(path);
    const char *const dot = strrchr(base, '.');
    const size_t length = dot != NULL ? (size_t)(dot - base) : strlen(base);
    return strlen(name) == length && strncmp(name, base, length) == 0;
}
