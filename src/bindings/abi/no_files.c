// All that io's readers ask of the file system. These stand in for the real calls, so that the
// shared library holds no code that could open a file.
#include <errno.h>

#include "io/tables/grid_file.h"
#include "io/text_file.h"

static bool refuse(const char *path, const char *what, sil_error *error) {
    return SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND,
                       "%s: this library opens no file; write the %s into the scene's own text",
                       path, what);
}

bool sil_read_file(const char *path, size_t limit, sil_text *bytes, sil_error *error) {
    (void)limit;
    (void)bytes;
    return refuse(path, "effect", error);
}

// NOLINTBEGIN(readability-non-const-parameter): the real call fills the cells.
bool sil_read_grid(const char *path, sil_grid_shape shape, const sil_load_options *options,
                   double *cells, sil_error *error) {
    (void)shape;
    (void)options;
    (void)cells;
    return refuse(path, "grid", error);
}
// NOLINTEND(readability-non-const-parameter)

bool sil_file_exists(const char *path) {
    (void)path;
    errno = ENOENT;
    return false;
}

sil_file_info sil_inspect_file(const char *path) {
    (void)path;
    return (sil_file_info){.kind = SIL_FILE_MISSING};
}
