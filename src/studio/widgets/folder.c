#include "studio/widgets/folder.h"

#include <SDL_stdinc.h>
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "platform/files.h"
#include "platform/process.h"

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
        if (size > 0 && size <= length && SDL_strncasecmp(name + length - size, next, size) == 0) {
            return true;
        }
        next += size;
    }
    return extensions[0] == '\0';
}

static bool add_entry(sil_folder *folder, const char *name, sil_file_info info) {
    // The array doubles whenever the count is a power of two.
    if ((folder->count & (folder->count - 1)) == 0) {
        sil_folder_entry *entries =
            realloc(folder->entries, (2 * folder->count + 1) * sizeof *entries);
        if (entries == NULL) {
            return false;
        }
        folder->entries = entries;
    }
    char *copy = SDL_strdup(name);
    if (copy != NULL) {
        folder->entries[folder->count++] =
            (sil_folder_entry){copy, info.kind == SIL_FILE_FOLDER, info.size};
    }
    return copy != NULL;
}

typedef struct listing {
    sil_folder folder;
    const char *extensions;
    bool lacks_memory;
} listing;

static bool list_name(const char *name, void *user) {
    listing *const job = user;
    char path[SIL_PATH_CAPACITY];
    if (name[0] == '.' || !sil_join_path(job->folder.path, name, path, NULL)) {
        return true;
    }
    const sil_file_info info = sil_inspect_file(path);
    const bool is_shown =
        info.kind == SIL_FILE_FOLDER ||
        (info.kind == SIL_FILE_REGULAR && sil_has_extension(name, job->extensions));
    job->lacks_memory = is_shown && !add_entry(&job->folder, name, info);
    return !job->lacks_memory;
}

bool sil_list_folder(const char *path, const char *extensions, sil_folder *folder,
                     sil_error *error) {
    listing job = {.extensions = extensions};
    if (!sil_real_path(path, job.folder.path) ||
        !sil_visit_folder(job.folder.path, list_name, &job) || job.lacks_memory) {
        errno = job.lacks_memory ? ENOMEM : errno;
        sil_set_system_error(error, "%s: cannot read the folder", path);
        sil_free_folder(&job.folder);
        return false;
    }
    const sil_folder listed = job.folder;
    if (listed.count > 0) {
        qsort(listed.entries, listed.count, sizeof *listed.entries, compare_entries);
    }
    sil_free_folder(folder);
    *folder = listed;
    return true;
}

void sil_free_folder(sil_folder *folder) {
    for (size_t index = 0; index < folder->count; index++) {
        SDL_free(folder->entries[index].name);
    }
    free(folder->entries);
    *folder = (sil_folder){0};
}

void sil_filter_folder(sil_folder *folder, bool (*keeps)(const char *path)) {
    size_t kept = 0;
    for (size_t index = 0; index < folder->count; index++) {
        const sil_folder_entry entry = folder->entries[index];
        char path[SIL_PATH_CAPACITY];
        if (entry.is_folder || !sil_join_path(folder->path, entry.name, path, NULL) ||
            keeps(path)) {
            folder->entries[kept++] = entry;
        } else {
            SDL_free(entry.name);
        }
    }
    folder->count = kept;
}

static bool is_atlas(const char *path) {
    FILE *const file = sil_open_to_read(path);
    if (file == NULL) {
        return false;
    }
    char start[512];
    const size_t size = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    // Without its zeros, UTF-16 reads as ASCII.
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        start[length] = start[i];
        length += start[i] != '\0';
    }
    start[length] = '\0';
    const char *const object = strchr(start, '{');
    char key[16] = "";
    return object != NULL && sscanf(object, "{ \"%15[^\"]", key) == 1 &&
           (strcmp(key, "frames") == 0 || strcmp(key, "meta") == 0 ||
            strcmp(key, "animations") == 0 || strcmp(key, "textures") == 0);
}

bool sil_may_be_document(const char *path) {
    return !sil_has_extension(path, ".json") || !is_atlas(path);
}

bool sil_may_be_sprite(const char *path) {
    return !sil_has_extension(path, ".json") || is_atlas(path);
}

static bool append(char path[SIL_PATH_CAPACITY], const char *text, size_t length,
                   sil_error *error) {
    const size_t used = strlen(path);
    if (used + length >= SIL_PATH_CAPACITY) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "the path is longer than %d bytes",
                           SIL_PATH_CAPACITY - 1);
    }
    memcpy(path + used, text, length);
    path[used + length] = '\0';
    return true;
}

static bool make_absolute(const char *folder, const char *typed, char path[SIL_PATH_CAPACITY],
                          sil_error *error) {
    if (typed[0] == '~' && (sil_is_separator(typed[1]) || typed[1] == '\0')) {
        do {
            typed++;
        } while (sil_is_separator(*typed));
        char home[SIL_PATH_CAPACITY];
        return sil_join_path(sil_find_user_folder(SIL_HOME_FOLDER, home) ? home : "/", typed, path,
                             error);
    }
    return sil_join_path(folder, typed, path, error);
}

static bool check_folder_of(const char *path, sil_error *error) {
    char folder[SIL_PATH_CAPACITY];
    snprintf(folder, sizeof folder, "%.*s", (int)(sil_base_name(path) - path), path);
    return sil_may_write(folder) || SIL_FAIL_SYSTEM(error, "%s: cannot save there", folder);
}

static bool may_read(const char *path) {
    FILE *const file = sil_open_to_read(path);
    return file != NULL && fclose(file) == 0;
}

bool sil_choose_path(const char *folder, const char *typed, const char *extensions, bool saves,
                     sil_path_choice *choice, sil_error *error) {
    char *const path = choice->path;
    if (typed[0] == '\0' || !sil_is_absolute(folder)) {
        return SIL_FAIL(error, "%s", saves ? "type a name for the file" : "choose a file");
    }
    if (!make_absolute(folder, typed, path, error)) {
        return false;
    }
    if (sil_inspect_file(path).kind == SIL_FILE_FOLDER) {
        choice->kind = SIL_PATH_FOLDER;
        return true;
    }
    if (saves && !(check_folder_of(path, error) &&
                   (sil_has_extension(path, extensions) ||
                    append(path, extensions, strcspn(extensions, " "), error)))) {
        return false;
    }
    const sil_file_kind kind = sil_inspect_file(path).kind;
    const bool exists = kind != SIL_FILE_MISSING;
    choice->kind = exists ? SIL_PATH_FILE : SIL_PATH_NEW_FILE;
    if (exists && kind != SIL_FILE_REGULAR) {
        return SIL_FAIL(error, "%s: it is not a file", path);
    }
    const bool is_allowed = !exists ? saves && errno == ENOENT
                            : saves ? sil_may_write(path)
                                    : may_read(path);
    return is_allowed || SIL_FAIL_SYSTEM(error, "%s", path);
}
