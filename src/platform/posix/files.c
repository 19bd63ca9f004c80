#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/system.h"

enum { MOST_LINKS = 40 };

static sil_file_info info_of(const struct stat *status) {
    return (sil_file_info){.kind = S_ISREG(status->st_mode)    ? SIL_FILE_REGULAR
                                   : S_ISDIR(status->st_mode)  ? SIL_FILE_FOLDER
                                   : S_ISFIFO(status->st_mode) ? SIL_FILE_PIPE
                                                               : SIL_FILE_DEVICE,
                           .size = (uint64_t)status->st_size,
                           .disk = (uint64_t)status->st_dev,
                           .number = (uint64_t)status->st_ino,
                           .written = status->st_mtime,
                           .changed = status->st_ctime};
}

sil_file_info sil_inspect_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? info_of(&status) : (sil_file_info){0};
}

sil_file_info sil_inspect_stream(FILE *stream) {
    struct stat status;
    return fstat(fileno(stream), &status) == 0 ? info_of(&status) : (sil_file_info){0};
}

bool sil_is_name_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool sil_is_same_name(const char *first, const char *second) {
#ifdef __APPLE__
    return strcasecmp(first, second) == 0;
#else
    return strcmp(first, second) == 0;
#endif
}

bool sil_may_write(const char *path) {
    return access(path, sil_inspect_file(path).kind == SIL_FILE_FOLDER ? W_OK | X_OK : W_OK) == 0;
}

// Writes `name` at `offset` in a path.
static bool put_name(char path[SIL_PATH_SIZE], size_t offset, const char *name) {
    const size_t size = strlen(name) + 1;
    if (offset + size > SIL_PATH_SIZE) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + offset, name, size);
    return true;
}

bool sil_real_path(const char *path, char real[SIL_PATH_SIZE]) {
    char found[PATH_MAX];
    return realpath(path, found) != NULL && put_name(real, 0, found);
}

bool sil_follow_links(char path[SIL_PATH_SIZE]) {
    for (int i = 0; i < MOST_LINKS; i++) {
        char link[SIL_PATH_SIZE] = {0};
        if (readlink(path, link, sizeof link - 1) < 0) {
            return true;
        }
        if (!put_name(path, link[0] == '/' ? 0 : (size_t)(sil_base_name(path) - path), link)) {
            return false;
        }
    }
    errno = ELOOP;
    return false;
}

FILE *sil_open_to_read(const char *path) {
    return fopen(path, "rb");
}

static FILE *stream_on(int descriptor, const char *mode) {
    FILE *const stream = descriptor >= 0 ? fdopen(descriptor, mode) : NULL;
    if (descriptor >= 0 && stream == NULL) {
        const int cause = errno;
        close(descriptor);
        errno = cause;
    }
    return stream;
}

// Leaves no file behind if the stream cannot be had.
static FILE *create(const char *path, mode_t permissions, const char *mode) {
    const int descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
    FILE *const stream = stream_on(descriptor, mode);
    if (descriptor >= 0 && stream == NULL) {
        const int cause = errno;
        unlink(path);
        errno = cause;
    }
    return stream;
}

FILE *sil_create_file(const char *path, const char *model) {
    struct stat old;
    const bool has_model = model != NULL && stat(model, &old) == 0;
    const mode_t permissions = has_model ? old.st_mode & 0777 : 0666;
    FILE *const stream = create(path, permissions, "wb");
    if (has_model && stream != NULL) {
        // Undoes the umask. Some file systems have no permissions, which is no reason to fail.
        (void)fchmod(fileno(stream), permissions);
    }
    return stream;
}

FILE *sil_open_device(const char *path) {
    return stream_on(open(path, O_WRONLY | O_CLOEXEC), "wb");
}

FILE *sil_duplicate_standard_output(void) {
    return stream_on(dup(STDOUT_FILENO), "wb");
}

bool sil_sync_file(FILE *stream) {
    return fflush(stream) == 0 && !ferror(stream) &&
           (sil_inspect_stream(stream).kind != SIL_FILE_REGULAR || fsync(fileno(stream)) == 0 ||
            errno == EINVAL);
}

bool sil_rename_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool sil_link_file(const char *existing, const char *name) {
    return link(existing, name) == 0;
}

bool sil_remove_file(const char *path) {
    return unlink(path) == 0;
}

bool sil_create_folder(const char *path) {
    return mkdir(path, S_IRWXU) == 0;
}

bool sil_remove_folder(const char *path) {
    return rmdir(path) == 0;
}

bool sil_visit_folder(const char *path, bool (*visit)(const char *name, void *user), void *user) {
    DIR *const folder = opendir(path);
    if (folder == NULL) {
        return false;
    }
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry != NULL && (strcmp(entry->d_name, ".") == 0 ||
                               strcmp(entry->d_name, "..") == 0 || visit(entry->d_name, user)));
    const int cause = entry == NULL ? errno : 0;
    closedir(folder);
    errno = cause;
    return cause == 0;
}

FILE *sil_lock_file(const char *path, bool creates) {
    FILE *const stream = creates ? create(path, S_IRUSR | S_IWUSR, "rb")
                                 : stream_on(open(path, O_RDWR | O_CLOEXEC), "rb");
    // Another program may hold a new file's lock briefly, to test it, so the creator waits. On a
    // disk without locks, the creator goes on without one.
    if (stream != NULL && flock(fileno(stream), creates ? LOCK_EX : LOCK_EX | LOCK_NB) != 0 &&
        !creates) {
        fclose(stream);
        errno = EBUSY;
        return NULL;
    }
    return stream;
}
