#include "io/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "io/signals.h"

enum { MOST_LINKS = 40, MOST_ATTEMPTS = 100 };

static size_t directory_length(const char *path) {
    const char *const slash = strrchr(path, '/');
    return slash == NULL ? 0 : (size_t)(slash - path) + 1;
}

// Writes `name` at `offset` in a path buffer.
static bool put_name(char *path, size_t offset, const char *name) {
    const size_t size = strlen(name) + 1;
    if (offset + size > SIL_PATH_CAPACITY) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + offset, name, size);
    return true;
}

// realpath() would not do: the last link may lead to a file that does not exist yet.
static bool follow_links(char *path) {
    for (int i = 0; i < MOST_LINKS; i++) {
        char link[SIL_PATH_CAPACITY] = {0};
        if (readlink(path, link, sizeof link - 1) < 0) {
            return true;
        }
        if (!put_name(path, link[0] == '/' ? 0 : directory_length(path), link)) {
            return false;
        }
    }
    errno = ELOOP;
    return false;
}

static int create_temporary(sil_output *output, mode_t mode) {
    memcpy(output->temporary, output->target, sizeof output->temporary);
    int descriptor = -1;
    errno = EEXIST;
    for (int i = 0; descriptor < 0 && errno == EEXIST && i < MOST_ATTEMPTS; i++) {
        char name[64];
        snprintf(name, sizeof name, ".sillage-%ld-%d.tmp", (long)getpid(), i);
        if (put_name(output->temporary, directory_length(output->target), name)) {
            descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        }
    }
    if (descriptor < 0) {
        output->temporary[0] = '\0';
    }
    return descriptor;
}

// Replacing the file behind /dev/stdout would cut it off from the shell that opened it.
static bool is_standard_output(const struct stat *file) {
    struct stat out;
    return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file->st_dev &&
           out.st_ino == file->st_ino;
}

static int open_descriptor(sil_output *output) {
    struct stat old;
    const bool exists = stat(output->path, &old) == 0;
    if (exists && is_standard_output(&old)) {
        return dup(STDOUT_FILENO);
    }
    if (exists && !S_ISREG(old.st_mode)) {
        return open(output->path, O_WRONLY | O_CLOEXEC);
    }
    // A rename would succeed on a write-protected file.
    if (exists && access(output->path, W_OK) != 0) {
        return -1;
    }
    if (!put_name(output->target, 0, output->path) || !follow_links(output->target)) {
        return -1;
    }
    const mode_t mode = exists ? old.st_mode & 0777 : 0666;
    const int descriptor = create_temporary(output, mode);
    if (exists && descriptor >= 0) {
        // Undoes the umask. Some file systems have no permissions, which is no reason to fail.
        (void)fchmod(descriptor, mode);
    }
    return descriptor;
}

static bool give_up(sil_output *output, sil_error *error) {
    const int cause = errno;
    sil_set_error(error, "%s: cannot write it: %s", output->path, strerror(cause));
    sil_discard_output(output);
    errno = cause;
    return false;
}

bool sil_open_output(const char *path, sil_output *output, sil_error *error) {
    *output = (sil_output){.path = path};
    const int descriptor = open_descriptor(output);
    if (descriptor < 0) {
        return give_up(output, error);
    }
    output->stream = fdopen(descriptor, "wb");
    if (output->stream == NULL) {
        close(descriptor);
        return give_up(output, error);
    }
    return true;
}

bool sil_check_output(const char *path, sil_error *error) {
    struct stat old;
    // Closing a named pipe would end its reader's input.
    if (stat(path, &old) == 0 && S_ISFIFO(old.st_mode)) {
        return true;
    }
    const sil_held_signals held = sil_hold_signals_for(path);
    sil_output output;
    const bool is_open = sil_open_output(path, &output, error);
    if (is_open) {
        sil_discard_output(&output);
    }
    sil_release_signals(&held);
    return is_open;
}

static bool replaces(const sil_output *output) {
    return output->temporary[0] != '\0';
}

// Puts the bytes on the disk, after which only the naming is left to fail.
static bool settle(sil_output *output) {
    FILE *const stream = output->stream;
    if (fflush(stream) != 0 || ferror(stream) ||
        (replaces(output) && fsync(fileno(stream)) != 0 && errno != EINVAL)) {
        return false;
    }
    output->stream = NULL;
    return fclose(stream) == 0;
}

static bool put_in_place(const sil_output *output) {
    return !replaces(output) || rename(output->temporary, output->target) == 0;
}

bool sil_commit_output(sil_output *output, sil_error *error) {
    return (settle(output) && put_in_place(output)) || give_up(output, error);
}

bool sil_replace_and_keep(const char *fresh, const char *target, const char *kept) {
    const bool is_linked = link(target, kept) == 0;
    if (!is_linked && rename(target, kept) != 0 && errno != ENOENT) {
        return false;
    }
    if (rename(fresh, target) == 0) {
        return true;
    }
    const int cause = errno;
    (void)(is_linked ? unlink(kept) : rename(kept, target));
    errno = cause;
    return false;
}

void sil_take_back(const char *target, const char *kept) {
    struct stat old;
    (void)(lstat(kept, &old) == 0 ? rename(kept, target) : unlink(target));
}

// Returns the one that failed, or NULL.
static sil_output *commit_both(sil_output *first, sil_output *second) {
    if (!settle(first)) {
        return first;
    }
    if (!settle(second)) {
        return second;
    }
    if (!replaces(first)) {
        return put_in_place(second) ? NULL : second;
    }
    char kept[SIL_PATH_CAPACITY + 4];
    snprintf(kept, sizeof kept, "%s.old", first->temporary);
    unlink(kept);
    if (!sil_replace_and_keep(first->temporary, first->target, kept)) {
        return first;
    }
    if (put_in_place(second)) {
        unlink(kept);
        return NULL;
    }
    const int cause = errno;
    sil_take_back(first->target, kept);
    errno = cause;
    return second;
}

bool sil_commit_outputs(sil_output *first, sil_output *second, sil_error *error) {
    sil_output *const failed = commit_both(first, second);
    if (failed != NULL) {
        give_up(failed, error);
        sil_discard_output(failed == first ? second : first);
    }
    return failed == NULL;
}

void sil_discard_output(sil_output *output) {
    if (output->stream != NULL) {
        fclose(output->stream);
        output->stream = NULL;
    }
    if (output->temporary[0] != '\0') {
        unlink(output->temporary);
    }
}

// A link cannot replace a file, so two programs never take one name. Without links they might.
static bool commit_as_new(sil_output *output, sil_error *error) {
    if (!settle(output)) {
        return give_up(output, error);
    }
    if (link(output->temporary, output->target) == 0) {
        sil_discard_output(output);
        return true;
    }
    return (errno != EEXIST && put_in_place(output)) || give_up(output, error);
}

static bool write_whole(const char *path, const uint8_t *bytes, size_t size,
                        bool (*commit)(sil_output *, sil_error *), sil_error *error) {
    const sil_held_signals held = sil_hold_signals_for(path);
    sil_output output;
    bool ok = sil_open_output(path, &output, error);
    if (ok && size > 0) {
        fwrite(bytes, 1, size, output.stream);
    }
    ok = ok && commit(&output, error);
    sil_release_signals(&held);
    return ok;
}

bool sil_write_file(const char *path, const uint8_t *bytes, size_t size, sil_error *error) {
    return write_whole(path, bytes, size, sil_commit_output, error);
}

bool sil_write_new_file(const char *path, const uint8_t *bytes, size_t size, sil_error *error) {
    struct stat old;
    if (lstat(path, &old) == 0) {
        errno = EEXIST;
        return give_up(&(sil_output){.path = path}, error);
    }
    return write_whole(path, bytes, size, commit_as_new, error);
}
