#include "io/json/grid_runs.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "io/parse.h"

static bool parse_run(const char *word, size_t length, double *count, double *value) {
    const char *const star = memchr(word, '*', length);
    const size_t skipped = star != NULL ? (size_t)(star - word) + 1 : 0;
    *count = 1;
    return (star == NULL || sil_parse_decimal(word, skipped - 1, '.', count)) && *count >= 1 &&
           *count == floor(*count) &&
           sil_parse_decimal(word + skipped, length - skipped, '.', value) && isfinite(*value);
}

static bool read_row(const char *text, sil_grid_shape shape, double *row, sil_error *error) {
    double filled = 0;
    for (text += strspn(text, " "); *text != '\0'; text += strspn(text, " ")) {
        if (filled > shape.width) {
            return SIL_FAIL(error, "has more than %s values; expected %" PRId32,
                            sil_double_text(filled).text, shape.width);
        }
        const size_t length = strcspn(text, " ");
        double count;
        double value;
        if (!parse_run(text, length, &count, &value)) {
            return SIL_FAIL(error, "holds \"%s\"; expected a number, or COUNT*NUMBER as in 12*0.5",
                            sil_excerpt_of(text, length).text);
        }
        if (value < 0 && !shape.is_signed) {
            return SIL_FAIL(error, "holds %s; a value must be at least 0",
                            sil_double_text(value).text);
        }
        for (size_t i = 0; filled + count <= shape.width && i < (size_t)count; i++) {
            *row++ = value;
        }
        filled += count;
        text += length;
    }
    return filled == shape.width || SIL_FAIL(error, "has %s values; expected %" PRId32,
                                             sil_double_text(filled).text, shape.width);
}

bool sil_read_grid_runs(sil_json rows, sil_grid_shape shape, double *cells, sil_error *error) {
    if (sil_json_length(&rows) != (size_t)shape.height) {
        sil_set_error(error,
                      "has %zu rows; expected %" PRId32 ", each a string of %" PRId32 " values",
                      sil_json_length(&rows), shape.height, shape.width);
        return SIL_JSON_FAIL_IN(&rows, " ", error);
    }
    for (sil_json at = sil_json_first(&rows); at.item != NULL; at = sil_json_next(at)) {
        if (!cJSON_IsString(at.item)) {
            return SIL_JSON_FAIL(&at, error,
                                 "expected a row as a string, such as \"12*0 0.25 3*1\"");
        }
        if (!read_row(at.item->valuestring, shape, cells + at.index * (size_t)shape.width, error)) {
            return SIL_JSON_FAIL_IN(&at, " ", error);
        }
    }
    return true;
}

static int32_t run_length(const double *cells, int32_t most) {
    int32_t length = 1;
    while (length < most && cells[length] == cells[0] &&
           !signbit(cells[length]) == !signbit(cells[0])) {
        length++;
    }
    return length;
}

void sil_write_grid_runs(sil_text_builder *out, sil_grid_shape shape, const double *cells,
                         const char *indent) {
    for (int32_t z = 0; z < shape.height; z++, cells += shape.width) {
        sil_append_format(out, "%s\n%s  \"", z == 0 ? "[" : ",", indent);
        for (int32_t x = 0; x < shape.width;) {
            const int32_t length = run_length(cells + x, shape.width - x);
            sil_append(out, x > 0 ? " " : "");
            if (length > 1) {
                sil_append_format(out, "%" PRId32 "*", length);
            }
            sil_append(out, sil_double_text(cells[x]).text);
            x += length;
        }
        sil_append(out, "\"");
    }
    sil_append_format(out, "\n%s]", indent);
}

size_t sil_count_grid_runs(sil_grid_shape shape, const double *cells) {
    size_t count = 0;
    for (int32_t z = 0; z < shape.height; z++, cells += shape.width) {
        for (int32_t x = 0; x < shape.width; x += run_length(cells + x, shape.width - x)) {
            count++;
        }
    }
    return count;
}
