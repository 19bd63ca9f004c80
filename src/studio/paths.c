#include "studio/paths.h"

#include <string.h>

#include "core/error.h"
#include "platform/files.h"
#include "platform/process.h"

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

bool sil_find_state_folder(const char *within, char folder[SIL_PATH_CAPACITY], sil_error *error) {
    char state[SIL_PATH_CAPACITY];
    char own[SIL_PATH_CAPACITY];
    snprintf(own, sizeof own, "sillage/%s", within);
    return (sil_find_user_folder(SIL_STATE_FOLDER, state) ||
            SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND,
                        "none of XDG_STATE_HOME, HOME and LOCALAPPDATA names a folder")) &&
           sil_join_path(state, own, folder, error);
}

bool sil_create_state_folder(const char *within, char folder[SIL_PATH_CAPACITY], sil_error *error) {
    if (!sil_find_state_folder(within, folder, error)) {
        return false;
    }
    for (char *slash = strchr(folder + sil_root_length(folder), '/'); slash != NULL;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        sil_create_folder(folder);
        *slash = '/';
    }
    return true;
}

bool sil_is_named_after(const char *name, const char *path) {
    const char *const base = sil_base_name(path);
    const char *const dot = strrchr(base, '.');
    const size_t length = dot != NULL ? (size_t)(dot - base) : strlen(base);
    return strlen(name) == length && strncmp(name, base, length) == 0;
}
