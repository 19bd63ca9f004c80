#include "fuzz/sandbox.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/text.h"
#include "sillage/image.h"
#include "sillage/io.h"

enum {
    HOST_ALLOWANCE = 512 << 10,
    USUAL_ALLOWANCE = 2 << 20,
    MOST_FLOW_CELLS = 1 << 16,
    BEYOND_ANY_LIMIT = 1 << 30 // Twice the cells of the largest field.
};

static char folder[SIL_PATH_CAPACITY / 2];
static bool is_inside;
static size_t allowance;
static sil_simd simd_cap = SIL_SIMD_AVX2;

void give_up(const char *broken, const char *file, int line) {
    is_inside = false;
    fprintf(stderr, "%s:%d: broken: %s\n", file, line, broken);
    abort();
}

bool check_outcome(bool succeeded, sil_error *error) {
    const size_t length = succeeded ? 0 : strnlen(error->message, sizeof error->message);
    if (!succeeded && (length == 0 || length == sizeof error->message ||
                       sil_printable_length(error->message, length) != length)) {
        fprintf(stderr, "The message: %.*s\n", (int)length, error->message);
        give_up("a refusal is one line of UTF-8", __FILE__, __LINE__);
    }
    error->message[0] = '\0';
    return succeeded;
}

void require_outcome(bool succeeded, const sil_error *error) {
    if (!succeeded) {
        give_up(error->message, __FILE__, __LINE__);
    }
}

void enter_sandbox(fuzz_input input) {
    sandbox_folder();
    allowance = USUAL_ALLOWANCE;
    // Plain C is the slowest, but only there can the sanitizers see each operation.
    simd_cap = input.size / 8 % 4 == 0 ? SIL_SIMD_SCALAR : SIL_SIMD_AVX2;
    is_inside = true;
}

void leave_sandbox(void) {
    is_inside = false;
}

void allow_allocations(size_t size) {
    allowance = size;
}

static void *allocate_little(size_t size, void *user) {
    (void)user;
    return size <= HOST_ALLOWANCE ? malloc(size) : NULL;
}

static void report_assertion(const char *message, void *user) {
    (void)user;
    give_up(message, __FILE__, __LINE__);
}

sil_host fuzz_host(void) {
    sil_host host = sil_default_host();
    host.allocator.allocate = allocate_little;
    host.assert_handler.report = report_assertion;
    host.simd_cap = simd_cap;
    return host;
}

static void remove_folder(void) {
    is_inside = false;
    DIR *const listing = opendir(folder);
    REQUIRE(listing != NULL);
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        unlinkat(dirfd(listing), entry->d_name, 0);
    }
    closedir(listing);
    rmdir(folder);
}

static void put_picture(const char *path) {
    sil_rgba8 pixels[16 * 12];
    for (int i = 0; i < 16 * 12; i++) {
        pixels[i] = (sil_rgba8){(uint8_t)i, (uint8_t)i, (uint8_t)i, UINT8_MAX};
    }
    sil_sdl_png png;
    REQUIRE(sil_sdl_encode_png(&(sil_image){16, 12, pixels}, &png, NULL));
    REQUIRE(sil_write_file(path, png.bytes, png.size, NULL));
    sil_sdl_free_png(&png);
}

const char *sandbox_folder(void) {
    if (folder[0] == '\0') {
        const char *const parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/sillage-fuzz-XXXXXX", parent ? parent : "/tmp");
        REQUIRE(mkdtemp(folder) != NULL);
        atexit(remove_folder);
        char path[SIL_PATH_CAPACITY];
        snprintf(path, sizeof path, "%s/dot.png", folder);
        put_picture(path);
    }
    return folder;
}

const char *sandbox_path(const char *name) {
    static char path[SIL_PATH_CAPACITY];
    snprintf(path, sizeof path, "%s/%s", sandbox_folder(), name);
    return path;
}

const char *put_file(const char *name, fuzz_input content) {
    const char *const path = sandbox_path(name);
    // Emptying a file first would make some file systems wait for the disk.
    const int file = open(path, O_WRONLY | O_CREAT, 0600);
    REQUIRE(file >= 0 && write(file, content.bytes, content.size) == (ssize_t)content.size);
    REQUIRE(ftruncate(file, (off_t)content.size) == 0 && close(file) == 0);
    return path;
}

const char *put_files(const char *name, fuzz_input content) {
    size_t end = 0;
    while (end < content.size &&
           !(content.size - end >= 3 && memcmp(content.bytes + end, "\n\f\n", 3) == 0)) {
        end++;
    }
    const size_t next = end < content.size ? end + 3 : end;
    put_file("other.json", (fuzz_input){content.bytes + next, content.size - next});
    return put_file(name, (fuzz_input){content.bytes, end});
}

static bool may_reach(const char *path) {
    const size_t length = strlen(folder);
    if (!is_inside || (strncmp(path, folder, length) == 0 && strstr(path + length, "/..") == NULL &&
                       (path[length] == '/' || path[length] == '\0'))) {
        return true;
    }
    errno = ENOENT;
    return false;
}

static bool may_allocate(size_t count, size_t size) {
    if (!is_inside || size == 0 || count <= allowance / size) {
        return true;
    }
    REQUIRE(count <= BEYOND_ANY_LIMIT / size);
    errno = ENOMEM;
    return false;
}

// The linker sends the calls of all of Sillage here: see CMakeLists.txt.
// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
#define GUARD(type, name, parameters, arguments, condition, failure)                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        return (condition) ? __real_##name arguments : (failure);                                  \
    }

typedef int entry_filter(const struct dirent *);
typedef int entry_order(const struct dirent **, const struct dirent **);

GUARD(FILE *, fopen, (const char *path, const char *mode), (path, mode), may_reach(path), NULL)
GUARD(DIR *, opendir, (const char *path), (path), may_reach(path), NULL)
GUARD(char *, realpath, (const char *path, char *to), (path, to), may_reach(path), NULL)
GUARD(int, stat, (const char *path, struct stat *to), (path, to), may_reach(path), -1)
GUARD(int, lstat, (const char *path, struct stat *to), (path, to), may_reach(path), -1)
GUARD(int, access, (const char *path, int mode), (path, mode), may_reach(path), -1)
GUARD(int, scandir, (const char *path, struct dirent ***to, entry_filter *keep, entry_order *order),
      (path, to, keep, order), may_reach(path), -1)
GUARD(void *, malloc, (size_t size), (size), may_allocate(1, size), NULL)
GUARD(void *, calloc, (size_t count, size_t size), (count, size), may_allocate(count, size), NULL)
GUARD(void *, realloc, (void *old, size_t size), (old, size), may_allocate(1, size), NULL)

// Validation visits each cell under a flow. A large grid is refused instead, as too windy.
GUARD(double, sil_top_outward_speed, (const sil_field_def *def), (def),
      !is_inside || def->flow.type == SIL_FLOW_NONE || def->width * def->height <= MOST_FLOW_CELLS,
      HUGE_VAL)

int __real_open(const char *path, int flags, ...);
int __wrap_open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return may_reach(path) ? __real_open(path, flags, mode) : -1;
}

// glibc's names for the same, in code that is compiled for large files.
#ifdef __GLIBC__
GUARD(FILE *, fopen64, (const char *path, const char *mode), (path, mode), may_reach(path), NULL)
GUARD(int, stat64, (const char *path, void *to), (path, to), may_reach(path), -1)
GUARD(int, lstat64, (const char *path, void *to), (path, to), may_reach(path), -1)

int __real_open64(const char *path, int flags, ...);
int __wrap_open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return may_reach(path) ? __real_open64(path, flags, mode) : -1;
}
#endif
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
