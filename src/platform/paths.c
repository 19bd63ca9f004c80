#include "platform/paths.h"

#include <stdio.h>
#include <string.h>

#include "core/error.h"

// The tests define the second name, to try Windows's rules on any system.
#if defined(_WIN32) || defined(SIL_WINDOWS_PATHS)
#define SEPARATORS "/\\"

static size_t drive_length(const char *path) {
    const int letter = path[0] | 0x20;
    if (letter >= 'a' && letter <= 'z' && path[1] == ':') {
        return 2;
    }
    if (!sil_is_separator(path[0]) || !sil_is_separator(path[1])) {
        return 0;
    }
    const size_t server = 2 + strcspn(path + 2, SEPARATORS);
    return path[server] == '\0' ? server : server + 1 + strcspn(path + server + 1, SEPARATORS);
}
#else
#define SEPARATORS "/"

static size_t drive_length(const char *path) {
    (void)path;
    return 0;
}
#endif

bool sil_is_separator(char letter) {
    return letter != '\0' && strchr(SEPARATORS, letter) != NULL;
}

size_t sil_root_length(const char *path) {
    const size_t drive = drive_length(path);
    return drive + sil_is_separator(path[drive]);
}

bool sil_is_absolute(const char *path) {
    return sil_root_length(path) > 0;
}

const char *sil_base_name(const char *path) {
    const char *name = path + sil_root_length(path);
    for (const char *at = name; *at != '\0'; at++) {
        name = sil_is_separator(*at) ? at + 1 : name;
    }
    return name;
}

bool sil_is_bare_word(const char *name) {
    return sil_base_name(name) == name && strchr(name, '.') == NULL;
}

static bool check_length(size_t length, sil_error *error) {
    return length < SIL_PATH_SIZE ||
           SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "the path is longer than %d bytes",
                       SIL_PATH_SIZE - 1);
}

bool sil_folder_of(const char *path, char folder[SIL_PATH_SIZE], sil_error *error) {
    size_t length = (size_t)(sil_base_name(path) - path);
    length -= length > sil_root_length(path);
    if (!check_length(length, error)) {
        return false;
    }
    snprintf(folder, SIL_PATH_SIZE, "%.*s", length > 0 ? (int)length : 1, length > 0 ? path : ".");
    return true;
}

bool sil_join_path(const char *directory, const char *name, char path[SIL_PATH_SIZE],
                   sil_error *error) {
    const char *const start = sil_is_absolute(name) || strcmp(directory, ".") == 0 ? "" : directory;
    const size_t length = strlen(start);
    const bool needs_slash = length > 0 && !sil_is_separator(start[length - 1]) &&
                             !(length == 2 && drive_length(start) == 2);
    return check_length(
        (size_t)snprintf(path, SIL_PATH_SIZE, "%s%s%s", start, needs_slash ? "/" : "", name),
        error);
}

bool sil_relative_path(const char *folder, const char *file, char *relative, size_t capacity) {
    const size_t drive = drive_length(file);
    const char *rest = file;
    size_t steps_up = 0;
    if (drive == drive_length(folder) && strncmp(folder, file, drive) == 0) {
        rest += sil_root_length(file);
        for (folder += sil_root_length(folder); *folder != '\0'; folder += strspn(folder, "/")) {
            const size_t length = strcspn(folder, "/");
            if (steps_up == 0 && strncmp(folder, rest, length) == 0 && rest[length] == '/') {
                rest += length + 1;
            } else {
                steps_up++;
            }
            folder += length;
        }
    }
    const size_t size = strlen(rest) + 1;
    if (3 * steps_up + size > capacity) {
        return false;
    }
    for (size_t i = 0; i < 3 * steps_up; i++) {
        relative[i] = "../"[i % 3];
    }
    memcpy(relative + 3 * steps_up, rest, size);
    return true;
}
