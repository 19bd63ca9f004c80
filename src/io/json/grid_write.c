// Writing a grid in a scene file. grid_json.c reads it.
#include "io/json/grid_json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "core/words.h"
#include "io/json/json_write.h"
#include "io/output_file.h"

// Beyond this many runs, text is several times larger and slower than .npy.
enum { MOST_INLINE_RUNS = 20000 };

static int32_t run_length(const double *cells, int32_t most) {
    int32_t length = 1;
    while (length < most && cells[length] == cells[0] &&
           !signbit(cells[length]) == !signbit(cells[0])) {
        length++;
    }
    return length;
}

static size_t count_runs(sil_grid_shape shape, const double *cells) {
    size_t count = 0;
    for (int32_t z = 0; z < shape.height; z++, cells += shape.width) {
        for (int32_t x = 0; x < shape.width; x += run_length(cells + x, shape.width - x)) {
            count++;
        }
    }
    return count;
}

static cJSON *row_to_json(const double *cells, int32_t width) {
    const size_t most_a_run = sizeof " 2147483647*" + sizeof(sil_number_text);
    const size_t runs = count_runs((sil_grid_shape){.width = width, .height = 1}, cells);
    char *const text = calloc(runs + 1, most_a_run);
    char *end = text;
    for (int32_t x = 0; text != NULL && x < width;) {
        const int32_t length = run_length(cells + x, width - x);
        const sil_number_text value = sil_double_text(cells[x]);
        end += length > 1 ? snprintf(end, most_a_run, " %" PRId32 "*%s", length, value.text)
                          : snprintf(end, most_a_run, " %s", value.text);
        x += length;
    }
    cJSON *const row = text != NULL ? sil_json_new_string(text + 1) : NULL;
    free(text);
    return row;
}

// The name holds a hash of the content, so the old scene keeps its grid until the new one is whole.
static bool write_grid_beside(cJSON *object, const char *key, sil_grid_shape shape,
                              const double *cells, const char *scene_path, sil_error *error) {
    sil_writer hasher = {0};
    sil_put_word(&hasher, (uint64_t)shape.width);
    for (size_t i = 0; i < sil_grid_count(shape); i++) {
        sil_put_double(&hasher, cells[i]);
    }
    const char *const name = sil_base_name(scene_path);
    const size_t folder = (size_t)(name - scene_path);
    const size_t stem = sil_printable_length(name, strcspn(name, "."));
    char path[SIL_PATH_CAPACITY];
    if (snprintf(path, sizeof path, "%.*s-%016" PRIx64 ".npy", (int)(folder + stem), scene_path,
                 sil_writer_checksum(&hasher)) >= (int)sizeof path) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "the path is too long for a grid file beside it");
    }
    sil_output output;
    if (!sil_open_output(path, &output, error)) {
        return false;
    }
    sil_write_cells_npy(output.stream, shape, cells);
    sil_json_add(object, key, sil_json_new_string(path + folder));
    return sil_commit_output(&output, error);
}

bool sil_write_grid_value(cJSON *object, const char *key, sil_grid_shape shape, const double *cells,
                          const char *scene_path, sil_error *error) {
    if (scene_path != NULL && count_runs(shape, cells) > MOST_INLINE_RUNS) {
        return write_grid_beside(object, key, shape, cells, scene_path, error);
    }
    cJSON *const rows = sil_json_add(object, key, sil_json_new_array(SIL_JSON_MANY_LINES));
    for (int32_t z = 0; z < shape.height; z++, cells += shape.width) {
        sil_json_add(rows, NULL, row_to_json(cells, shape.width));
    }
    return true;
}

bool sil_write_mask(cJSON *object, const sil_field_def *field, const uint8_t *solid,
                    const char *scene_path, sil_error *error) {
    const sil_grid_shape shape = {.width = field->width, .height = field->height};
    double *const cells = calloc(sil_grid_count(shape), sizeof *cells);
    if (cells == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for a mask");
    }
    for (size_t i = 0; i < sil_grid_count(shape); i++) {
        cells[i] = solid[i] != 0;
    }
    const bool ok = sil_write_grid_value(object, "mask", shape, cells, scene_path, error);
    free(cells);
    return ok;
}
