#include "studio/widgets/folder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"

static int compare_naturally(const char *a, const char *b) {
    static const char digits[] = "0123456789";
    while (*a != '\0' && *b != '\0') {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            const size_t length = strspn(a, digits);
            const size_t other = strspn(b, digits);
            const int order = length == other ? strncmp(a, b, length) : length < other ? -1 : 1;
            if (order != 0) {
                return order;
            }
            a += length;
            b += length;
        } else if (tolower((unsigned char)*a) == tolower((unsigned char)*b)) {
            a++;
            b++;
        } else {
            break;
        }
    }
    return tolower((unsigned char)*a) - tolower((unsigned char)*b);
}

static int compare_entries(const void *one, const void *other) {
    const sil_folder_entry *a = one;
    const sil_folder_entry *b = other;
    if (a->is_folder != b->is_folder) {
        return a->is_folder ? -1 : 1;
    }
    const int order = compare_naturally(a->name, b->name);
    return order != 0 ? order : strcmp(a->name, b->name);
}

bool sil_has_extension(const char *name, const char *extensions) {
    const size_t length = strlen(name);
    for (const char *next = extensions; *next != '\0'; next += strspn(next, " ")) {
        const size_t size = strcspn(next, " ");
        if (size > 0 && size <= length && strncasecmp(name + length - size, next, size) == 0) {
            return true;
        }
        next += size;
    }
    return extensions[0] == '\0';
}

static bool add_entry(sil_folder *folder, const char *name, const struct stat *status) {
    // The array doubles whenever the count is a power of two.
    if ((folder->count & (folder->count - 1)) == 0) {
        sil_folder_entry *entries =
            realloc(folder->entries, (2 * folder->count + 1) * sizeof *entries);
        if (entries == NULL) {
            return false;
        }
        folder->entries = entries;
    }
    char *copy = strdup(name);
    if (copy != NULL) {
        folder->entries[folder->count++] =
            (sil_folder_entry){copy, S_ISDIR(status->st_mode), (uint64_t)status->st_size};
    }
    return copy != NULL;
}

// Returns an errno, or 0.
static int read_entries(DIR *stream, const char *extensions, sil_folder *folder) {
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(stream);
        if (entry == NULL) {
            return errno;
        }
        const char *name = entry->d_name;
        struct stat status;
        const bool is_shown = name[0] != '.' && fstatat(dirfd(stream), name, &status, 0) == 0 &&
                              (S_ISDIR(status.st_mode) ||
                               (S_ISREG(status.st_mode) && sil_has_extension(name, extensions)));
        if (is_shown && !add_entry(folder, name, &status)) {
            return ENOMEM;
        }
    }
}

bool sil_list_folder(const char *path, const char *extensions, sil_folder *folder,
                     sil_error *error) {
    char *const absolute = realpath(path, NULL);
    DIR *const stream = absolute != NULL ? opendir(absolute) : NULL;
    int cause = errno;
    sil_folder listed = {0};
    if (stream != NULL) {
        snprintf(listed.path, sizeof listed.path, "%s", absolute);
        cause = read_entries(stream, extensions, &listed);
        closedir(stream);
    }
    free(absolute);
    if (listed.path[0] == '\0' || cause != 0) {
        sil_free_folder(&listed);
        return SIL_FAIL(error, "%s: cannot read the folder: %s", path, strerror(cause));
    }
    if (listed.count > 0) {
        qsort(listed.entries, listed.count, sizeof *listed.entries, compare_entries);
    }
    sil_free_folder(folder);
    *folder = listed;
    return true;
}

void sil_free_folder(sil_folder *folder) {
    for (size_t index = 0; index < folder->count; index++) {
        free(folder->entries[index].name);
    }
    free(folder->entries);
    *folder = (sil_folder){0};
}

const char *sil_home_folder(void) {
    const char *const home = getenv("HOME");
    return home != NULL && home[0] == '/' ? home : "/";
}

static bool append(char path[SIL_PATH_CAPACITY], const char *text, size_t length,
                   sil_error *error) {
    const size_t used = strlen(path);
    if (used + length >= SIL_PATH_CAPACITY) {
        return SIL_FAIL(error, "the path is longer than %d bytes", SIL_PATH_CAPACITY - 1);
    }
    memcpy(path + used, text, length);
    path[used + length] = '\0';
    return true;
}

static bool make_absolute(const char *folder, const char *typed, char path[SIL_PATH_CAPACITY],
                          sil_error *error) {
    if (typed[0] == '~' && (typed[1] == '/' || typed[1] == '\0')) {
        folder = sil_home_folder();
        typed += 1 + strspn(typed + 1, "/");
    }
    path[0] = '\0';
    return (typed[0] == '/' || (append(path, folder, strlen(folder), error) &&
                                (strcmp(folder, "/") == 0 || append(path, "/", 1, error)))) &&
           append(path, typed, strlen(typed), error);
}

static bool check_folder_of(char *path, sil_error *error) {
    char *const name = strrchr(path, '/') + 1;
    const char first = *name;
    *name = '\0';
    const bool writable = access(path, W_OK | X_OK) == 0 ||
                          SIL_FAIL(error, "%s: cannot save there: %s", path, strerror(errno));
    *name = first;
    return writable;
}

bool sil_choose_path(const char *folder, const char *typed, const char *extensions, bool saves,
                     sil_path_choice *choice, sil_error *error) {
    char *const path = choice->path;
    if (typed[0] == '\0' || folder[0] != '/') {
        return SIL_FAIL(error, "%s", saves ? "type a name for the file" : "choose a file");
    }
    if (!make_absolute(folder, typed, path, error)) {
        return false;
    }
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        choice->kind = SIL_PATH_FOLDER;
        return true;
    }
    if (saves && !(check_folder_of(path, error) &&
                   (sil_has_extension(path, extensions) ||
                    append(path, extensions, strcspn(extensions, " "), error)))) {
        return false;
    }
    const bool exists = stat(path, &status) == 0;
    choice->kind = exists ? SIL_PATH_FILE : SIL_PATH_NEW_FILE;
    if (exists ? access(path, saves ? W_OK : R_OK) != 0 : !saves || errno != ENOENT) {
        return SIL_FAIL(error, "%s: %s", path, strerror(errno));
    }
    return !exists || S_ISREG(status.st_mode) || SIL_FAIL(error, "%s: it is not a file", path);
}
