// The steps of writing a file, which fail as on a full disk. Whatever the fault, the program sees
// no folder and changes no file outside $RIG_FOLDER.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "rig.h"

#define IS_FULL() is_full(__func__, __builtin_return_address(0))

static bool is_full(const char *what, const void *caller) {
    if (!rig_strikes(RIG_DISK, what, caller)) {
        return false;
    }
    errno = ENOSPC;
    return true;
}

static bool is_folder_allowed(const char *folder) {
    const char *const home = getenv("RIG_FOLDER");
    char real[PATH_MAX];
    if (home == NULL) {
        return true;
    }
    if (realpath(folder, real) == NULL) {
        return false;
    }
    const size_t length = strlen(home);
    errno = EACCES;
    return strncmp(real, home, length) == 0 && (real[length] == '\0' || real[length] == '/');
}

static bool is_allowed(const char *path) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(basename(path) - path), path);
    return is_folder_allowed(folder);
}

// The C library's streams write without passing through a preloaded write(), so the rig makes its
// own. They are kept by their descriptors.
static FILE *streams[1024];

static int descriptor_of(void *cookie) {
    return (int)((FILE **)cookie - streams);
}

// The fault comes when half of the bytes are in the file.
static ssize_t write_stream(void *cookie, const char *bytes, size_t size) {
    const size_t half = size / 2;
    const bool ok = write(descriptor_of(cookie), bytes, half) == (ssize_t)half && !IS_FULL() &&
                    write(descriptor_of(cookie), bytes + half, size - half) > 0;
    return ok ? (ssize_t)size : 0;
}

static int seek_stream(void *cookie, off64_t *offset, int whence) {
    *offset = lseek(descriptor_of(cookie), *offset, whence);
    return *offset < 0 ? -1 : 0;
}

static int close_stream(void *cookie) {
    *(FILE **)cookie = NULL;
    return close(descriptor_of(cookie)) != 0 || IS_FULL() ? -1 : 0;
}

FILE *fdopen(int descriptor, const char *mode) {
    FIND_NEXT(fdopen)
    if (mode[0] == 'r') {
        return next(descriptor, mode);
    }
    const cookie_io_functions_t calls = {NULL, write_stream, seek_stream, close_stream};
    return streams[descriptor] = fopencookie(&streams[descriptor], "w", calls);
}

int fileno(FILE *stream) {
    FIND_NEXT(fileno)
    for (size_t i = 0; i < sizeof streams / sizeof(FILE *); i++) {
        if (streams[i] == stream) {
            return (int)i;
        }
    }
    return next(stream);
}

// A signal has two chances here: before the file is there, and just after.
int open(const char *path, int flags, ...) {
    FIND_NEXT(open)
    va_list rest;
    va_start(rest, flags);
    const bool creates = (flags & O_CREAT) != 0;
    const mode_t mode = creates ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (((flags & O_ACCMODE) != O_RDONLY && !is_allowed(path)) || (creates && IS_FULL())) {
        return -1;
    }
    const int descriptor = next(path, flags, mode);
    if (creates && descriptor >= 0 && rig_get_fault().signal != 0) {
        IS_FULL();
    }
    return descriptor;
}

FILE *fopen(const char *path, const char *mode) {
    FIND_NEXT(fopen)
    if (mode[0] != 'w') {
        return strpbrk(mode, "a+") == NULL || is_allowed(path) ? next(path, mode) : NULL;
    }
    const int flags = O_WRONLY | O_CREAT | (strchr(mode, 'x') != NULL ? O_EXCL : O_TRUNC);
    const int descriptor = open(path, flags, 0666);
    return descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
}

int fsync(int descriptor) {
    (void)descriptor; // No test outlives a loss of power, so none waits for the disk.
    return IS_FULL() ? -1 : 0;
}

// Moving to a name that is there takes no room, so a disk that stays full allows it.
int rename(const char *from, const char *to) {
    FIND_NEXT(rename)
    const bool needs_room = !rig_get_fault().lasts || access(to, F_OK) != 0;
    return !is_allowed(from) || !is_allowed(to) || (needs_room && IS_FULL()) ? -1 : next(from, to);
}

// With $RIG_NO_LINKS, as on a FAT disk.
int link(const char *from, const char *to) {
    FIND_NEXT(link)
    if (getenv("RIG_NO_LINKS") != NULL) {
        errno = EPERM;
        return -1;
    }
    return !is_allowed(to) || IS_FULL() ? -1 : next(from, to);
}

int mkdir(const char *path, mode_t mode) {
    FIND_NEXT(mkdir)
    return !is_allowed(path) ? -1 : next(path, mode);
}

char *mkdtemp(char *pattern) {
    FIND_NEXT(mkdtemp)
    return !is_allowed(pattern) || IS_FULL() ? NULL : next(pattern);
}

int mkstemp(char *pattern) {
    FIND_NEXT(mkstemp)
    return !is_allowed(pattern) || IS_FULL() ? -1 : next(pattern);
}

int unlink(const char *path) {
    FIND_NEXT(unlink)
    return is_allowed(path) ? next(path) : -1;
}

int remove(const char *path) {
    FIND_NEXT(remove)
    return is_allowed(path) ? next(path) : -1;
}

DIR *opendir(const char *path) {
    FIND_NEXT(opendir)
    return is_folder_allowed(path) ? next(path) : NULL;
}
