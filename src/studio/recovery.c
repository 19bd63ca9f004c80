#define _DEFAULT_SOURCE // For flock, whose lock ends with its process.
#include "studio/recovery.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "io/text_file.h"

enum { FOLDER_CAPACITY = SIL_PATH_CAPACITY - 512, LARGEST_COPY = 1 << 30 };

// It holds the document's path, and then what its kind puts. Every version must go on being read.
static const sil_snapshot_format copy_format = {"SILUNSAV", "document with unsaved changes", 1};

typedef struct file_name {
    char text[SIL_PATH_CAPACITY + 16];
} file_name;

static file_name copy_name(const sil_recovery *recovery) {
    file_name name;
    snprintf(name.text, sizeof name.text, "%s.unsaved", recovery->lock_path);
    return name;
}

static bool find_folder(char folder[FOLDER_CAPACITY], sil_error *error) {
    const char *const state = getenv("XDG_STATE_HOME");
    const bool has_state = state != NULL && state[0] == '/';
    const char *const base = has_state ? state : getenv("HOME");
    return (base != NULL && snprintf(folder, FOLDER_CAPACITY, "%s%s/sillage/", base,
                                     has_state ? "" : "/.local/state") < FOLDER_CAPACITY) ||
           SIL_FAIL(error, "neither XDG_STATE_HOME nor HOME names a folder");
}

static bool create_lock(sil_recovery *recovery, const char *kind, sil_error *error) {
    char folder[FOLDER_CAPACITY];
    if (!find_folder(folder, error)) {
        return false;
    }
    for (char *slash = strchr(folder + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder, S_IRWXU);
        *slash = '/';
    }
    snprintf(recovery->lock_path, sizeof recovery->lock_path, "%s%s-XXXXXX", folder, kind);
    recovery->lock = mkstemp(recovery->lock_path);
    if (recovery->lock < 0) {
        recovery->lock_path[0] = '\0';
        return SIL_FAIL(error, "%s: %s", folder, strerror(errno));
    }
    flock(recovery->lock, LOCK_EX);
    return true;
}

typedef struct copying {
    const sil_document *document;
    bool *is_whole;
    sil_error *error;
} copying;

static void put_copy(sil_writer *writer, const void *object) {
    const copying *const job = object;
    const sil_document *const document = job->document;
    sil_put_text(writer, document->path);
    *job->is_whole =
        *job->is_whole && document->kind->put(writer, sil_bytes_of(document->content), job->error);
}

static bool write_copy(const char *path, const sil_document *document, sil_error *error) {
    bool is_whole = true;
    const copying job = {document, &is_whole, error};
    const size_t size = sil_write_snapshot(&copy_format, put_copy, &job, NULL, 0);
    uint8_t *const bytes = malloc(size);
    if (bytes == NULL) {
        return SIL_FAIL(error, "out of memory for a copy of %zu bytes", size);
    }
    sil_write_snapshot(&copy_format, put_copy, &job, bytes, size);
    const bool is_written = is_whole && sil_write_file(path, bytes, size, error);
    free(bytes);
    return is_written;
}

bool sil_update_recovery(sil_recovery *recovery, const sil_document *document, sil_error *error) {
    if (!sil_has_unsaved_changes(document)) {
        sil_discard_recovery(recovery);
        return true;
    }
    if (recovery->revision == document->revision) {
        return true;
    }
    if (recovery->lock_path[0] == '\0' && !create_lock(recovery, document->kind->name, error)) {
        return false;
    }
    if (!write_copy(copy_name(recovery).text, document, error)) {
        return false;
    }
    recovery->revision = document->revision;
    return true;
}

void sil_leave_recovery(sil_recovery *recovery) {
    if (recovery->lock_path[0] != '\0') {
        close(recovery->lock);
    }
    recovery->lock_path[0] = '\0';
    recovery->revision = 0;
}

void sil_discard_recovery(sil_recovery *recovery) {
    if (recovery->lock_path[0] != '\0') {
        unlink(copy_name(recovery).text);
        unlink(recovery->lock_path);
    }
    sil_leave_recovery(recovery);
}

static bool resume(sil_text bytes, sil_document *document, sil_error *error) {
    sil_reader reader;
    if (!sil_open_snapshot(&copy_format, (const uint8_t *)bytes.chars, bytes.length, &reader,
                           error)) {
        return false;
    }
    char path[SIL_PATH_CAPACITY];
    sil_take_text(&reader, path, sizeof path);
    sil_buffer content = {0};
    const bool is_resumed = document->kind->take(&reader, &content, error) &&
                            sil_close_snapshot(&reader, error) &&
                            sil_resume_document(document, sil_bytes_of(content), path, error);
    sil_free_buffer(&content);
    return is_resumed;
}

// A copy that cannot be read stays, since a later version may have written it.
static bool read_copy(const sil_recovery *recovery, sil_document *document) {
    const file_name name = copy_name(recovery);
    if (access(name.text, F_OK) != 0) {
        return false;
    }
    sil_text bytes = {0};
    sil_error error;
    const bool is_read =
        sil_read_file(name.text, LARGEST_COPY, &bytes, &error) &&
        (resume(bytes, document, &error) || SIL_FAIL_IN(&error, "%s: ", name.text));
    sil_free_text(&bytes);
    if (!is_read) {
        fprintf(stderr, "sillage: warning: unsaved work stays where it is: %s\n", error.message);
    }
    return is_read;
}

static bool take_copy(sil_recovery *recovery, const char *folder, const char *name,
                      sil_document *document) {
    const size_t length = strlen(document->kind->name);
    if (strncmp(name, document->kind->name, length) != 0 || name[length] != '-' ||
        strchr(name, '.') != NULL) {
        return false;
    }
    snprintf(recovery->lock_path, sizeof recovery->lock_path, "%s%s", folder, name);
    recovery->lock = open(recovery->lock_path, O_RDWR | O_CLOEXEC);
    if (recovery->lock < 0) {
        recovery->lock_path[0] = '\0';
        return false;
    }
    if (flock(recovery->lock, LOCK_EX | LOCK_NB) != 0 || !read_copy(recovery, document)) {
        sil_leave_recovery(recovery);
        return false;
    }
    if (!sil_has_unsaved_changes(document)) {
        sil_discard_recovery(recovery);
        return false;
    }
    return true;
}

bool sil_find_recovery(sil_recovery *recovery, sil_document *document) {
    char folder[FOLDER_CAPACITY];
    DIR *const listing = find_folder(folder, NULL) ? opendir(folder) : NULL;
    if (listing == NULL) {
        return false;
    }
    const struct dirent *entry = readdir(listing);
    while (entry != NULL && !take_copy(recovery, folder, entry->d_name, document)) {
        entry = readdir(listing);
    }
    const bool is_found = entry != NULL;
    closedir(listing);
    return is_found;
}
