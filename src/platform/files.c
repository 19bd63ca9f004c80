// The file functions that are the same on every system. The rest are in posix/ and windows/.
#include "platform/files.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

#include "platform/system.h"

void sil_set_system_error(sil_error *error, const char *format, ...) {
    const int cause = errno;
    char action[SIL_PATH_SIZE + SIL_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(action, sizeof action, format, arguments);
    va_end(arguments);
    const sil_error_code code = cause == ENOMEM   ? SIL_ERROR_MEMORY
                                : cause == ENOENT ? SIL_ERROR_NOT_FOUND
                                                  : SIL_ERROR_SYSTEM;
    sil_set_error_as(error, code, "%s: %s", action, strerror(cause));
}

bool sil_file_exists(const char *path) {
    return sil_inspect_file(path).kind != SIL_FILE_MISSING;
}

bool sil_is_regular_file(const char *path) {
    return sil_inspect_file(path).kind == SIL_FILE_REGULAR;
}

bool sil_are_one_file(sil_file_info first, sil_file_info second) {
    return first.number != 0 && first.number == second.number && first.disk == second.disk;
}

bool sil_replace_and_keep(const char *fresh, const char *target, const char *kept) {
    const bool is_linked = sil_link_file(target, kept);
    if (!is_linked && !sil_rename_file(target, kept) && errno != ENOENT) {
        return false;
    }
    if (sil_rename_file(fresh, target)) {
        return true;
    }
    const int cause = errno;
    (void)(is_linked ? sil_remove_file(kept) : sil_rename_file(kept, target));
    errno = cause;
    return false;
}

void sil_take_back(const char *target, const char *kept) {
    (void)(sil_is_name_taken(kept) ? sil_rename_file(kept, target) : sil_remove_file(target));
}

// Where a file that is still to be written will lie.
typedef struct file_place {
    char path[SIL_PATH_SIZE];
    sil_file_info folder;
} file_place;

static bool find_place(const char *path, file_place *found) {
    char folder[SIL_PATH_SIZE];
    if (!sil_join_path("", path, found->path, NULL) || !sil_follow_links(found->path) ||
        !sil_folder_of(found->path, folder, NULL)) {
        return false;
    }
    found->folder = sil_inspect_file(folder);
    return true;
}

bool sil_is_same_file(const char *first, const char *second) {
    if (strcmp(first, second) == 0) {
        return true;
    }
    const sil_file_info one = sil_inspect_file(first);
    const sil_file_info other = sil_inspect_file(second);
    if (one.kind != SIL_FILE_MISSING || other.kind != SIL_FILE_MISSING) {
        return sil_are_one_file(one, other);
    }
    file_place here;
    file_place there;
    return find_place(first, &here) && find_place(second, &there) &&
           sil_are_one_file(here.folder, there.folder) &&
           sil_is_same_name(sil_base_name(here.path), sil_base_name(there.path));
}
