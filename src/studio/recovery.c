#define _DEFAULT_SOURCE // For flock, whose lock ends with its process.
#include "studio/recovery.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "io/output_file.h"
#include "io/text_file.h"

#define SIGNATURE "Sillage " SIL_VERSION " unsaved work"

enum { FOLDER_CAPACITY = SIL_PATH_CAPACITY - 512, LARGEST_COPY = 1 << 30 };

// The content follows, as it lay in memory.
typedef struct header {
    char signature[64];
    char path[SIL_PATH_CAPACITY];
} header;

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
    const file_name name = copy_name(recovery);
    sil_output output;
    if (!sil_open_output(name.text, &output, error)) {
        return false;
    }
    header head = {.signature = SIGNATURE};
    memcpy(head.path, document->path, strlen(document->path));
    fwrite(&head, sizeof head, 1, output.stream);
    fwrite(document->content.data, 1, document->content.size, output.stream);
    if (!sil_commit_output(&output, error)) {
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

static bool read_copy(const sil_recovery *recovery, sil_document *document) {
    sil_text bytes;
    if (!sil_read_file(copy_name(recovery).text, LARGEST_COPY, &bytes, NULL)) {
        return false;
    }
    bool is_read = false;
    if (bytes.length >= sizeof(header) && strcmp(bytes.chars, SIGNATURE) == 0 &&
        bytes.chars[sizeof(header) - 1] == '\0') {
        const sil_bytes content = {bytes.chars + sizeof(header), bytes.length - sizeof(header)};
        is_read =
            document->kind->is_sound(content) &&
            sil_resume_document(document, content, bytes.chars + offsetof(header, path), NULL);
    }
    sil_free_text(&bytes);
    return is_read;
}

// A copy that cannot be read stays, for the version that wrote it.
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
