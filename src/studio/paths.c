#include "studio/paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"

bool sil_absolute_path(const char *path, char absolute[SIL_PATH_CAPACITY], sil_error *error) {
    const char *rest = sil_base_name(path);
    char folder[SIL_PATH_CAPACITY];
    snprintf(folder, sizeof folder, "%.*s.", (int)(rest - path), path);
    char *real = realpath(folder, NULL);
    if (real == NULL) {
        real = realpath(path[0] == '/' ? "/" : ".", NULL);
        rest = path + (path[0] == '/');
    }
    if (real == NULL) {
        return SIL_FAIL(error, "%s: cannot find its folder: %s", path, strerror(errno));
    }
    const int length =
        snprintf(absolute, SIL_PATH_CAPACITY, "%s/%s", real[1] != '\0' ? real : "", rest);
    free(real);
    return length < SIL_PATH_CAPACITY || SIL_FAIL(error, "%.200s: the path is too long", path);
}

bool sil_relative_path(const char *folder, const char *file, char *relative, size_t capacity,
                       sil_error *error) {
    const char *rest = file;
    size_t used = 0;
    bool has_parted = false;
    for (folder += strspn(folder, "/"); *folder != '\0'; folder += strspn(folder, "/")) {
        const size_t length = strcspn(folder, "/");
        has_parted =
            has_parted || strncmp(folder, rest + 1, length) != 0 || rest[length + 1] != '/';
        if (!has_parted) {
            rest += length + 1;
        } else if (used < capacity) {
            used += (size_t)snprintf(relative + used, capacity - used, "../");
        }
        folder += length;
    }
    if (used + strlen(rest) > capacity) {
        return SIL_FAIL(error, "%s: the way there from the effect's folder is over %zu bytes", file,
                        capacity - 1);
    }
    snprintf(relative + used, capacity - used, "%s", rest + 1);
    return true;
}

bool sil_is_named_after(const char *name, const char *path) {
    const char *const base = sil_base_name(path);
    const char *const dot = strrchr(base, '.');
    const size_t length = dot != NULL ? (size_t)(dot - base) : strlen(base);
    return strlen(name) == length && strncmp(name, base, length) == 0;
}
