#include "studio/recovery.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/text_file.h"
#include "platform/temporaries.h"
#include "studio/paths.h"

enum { LARGEST_COPY = 1 << 30 };

// It holds the document's path, and then what its kind puts. Every version must go on being read.
static const sil_snapshot_format copy_format = {"SILUNSAV", "document with unsaved changes", 2,
                                                false};

typedef struct recovery_path {
    char text[SIL_PATH_CAPACITY + 16];
} recovery_path;

static recovery_path copy_name(const sil_recovery *recovery) {
    recovery_path name;
    snprintf(name.text, sizeof name.text, "%s.unsaved", recovery->lock_path);
    return name;
}

static bool create_lock(sil_recovery *recovery, const char *kind, sil_error *error) {
    char folder[SIL_PATH_CAPACITY];
    if (!sil_create_state_folder("", folder, error)) {
        return false;
    }
    recovery_path start;
    snprintf(start.text, sizeof start.text, "%s%.14s-", folder, kind);
    recovery->lock = sil_create_lock_file(start.text, recovery->lock_path);
    return recovery->lock != NULL || SIL_FAIL_SYSTEM(error, "%s", folder);
}

typedef struct copy_job {
    const sil_document *document;
    bool *is_whole;
    sil_error *error;
} copy_job;

static void put_copy(sil_writer *writer, const void *object) {
    const copy_job *const job = object;
    const sil_document *const document = job->document;
    sil_put_text(writer, document->path);
    *job->is_whole =
        *job->is_whole && document->kind->put(writer, sil_bytes_of(document->content), job->error);
}

static bool write_copy(const char *path, const sil_document *document, sil_error *error) {
    bool is_whole = true;
    const copy_job job = {document, &is_whole, error};
    const size_t size = sil_write_snapshot(&copy_format, put_copy, &job, NULL, 0);
    uint8_t *const bytes = malloc(size);
    if (bytes == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for a copy of %zu bytes", size);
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
        fclose(recovery->lock);
    }
    recovery->lock_path[0] = '\0';
    recovery->revision = 0;
}

void sil_discard_recovery(sil_recovery *recovery) {
    if (recovery->lock_path[0] != '\0') {
        sil_remove_file(copy_name(recovery).text);
        sil_remove_file(recovery->lock_path);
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
    const recovery_path name = copy_name(recovery);
    if (!sil_file_exists(name.text)) {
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
    recovery->lock = sil_join_path(folder, name, recovery->lock_path, NULL)
                         ? sil_lock_file(recovery->lock_path, false)
                         : NULL;
    if (recovery->lock == NULL) {
        recovery->lock_path[0] = '\0';
        return false;
    }
    if (!read_copy(recovery, document)) {
        sil_leave_recovery(recovery);
        return false;
    }
    if (!sil_has_unsaved_changes(document)) {
        sil_discard_recovery(recovery);
        return false;
    }
    return true;
}

typedef struct recovery_search {
    sil_recovery *recovery;
    sil_document *document;
    char folder[SIL_PATH_CAPACITY];
    bool is_found;
} recovery_search;

static bool try_name(const char *name, void *user) {
    recovery_search *const job = user;
    job->is_found = take_copy(job->recovery, job->folder, name, job->document);
    return !job->is_found;
}

bool sil_find_recovery(sil_recovery *recovery, sil_document *document) {
    recovery_search job = {.recovery = recovery, .document = document};
    return sil_find_state_folder("", job.folder, NULL) &&
           sil_visit_folder(job.folder, try_name, &job) && job.is_found;
}
