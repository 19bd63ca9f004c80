#include "io/tables/grid_file.h"

#include <inttypes.h>
#include <string.h>

#include "core/error.h"
#include "io/tables/csv.h"
#include "io/tables/grid_npy.h"
#include "io/text_file.h"

// Generous for any way of writing the grid, so that an endless stream is refused before it fills
// the memory, while a grid of the wrong shape is still read far enough to say so.
static size_t size_limit(int32_t width, int32_t height) {
    const uint64_t limit = (uint64_t)width * (uint64_t)height * 64 + ((uint64_t)32 << 20);
    return limit < SIZE_MAX / 2 ? (size_t)limit : SIZE_MAX / 2;
}

static bool check_row(const double *row, size_t width, size_t line, sil_error *error) {
    for (size_t x = 0; x < width; x++) {
        if (row[x] < 0) {
            return SIL_FAIL(error, "line %zu, column %zu: the value is %s; it must be at least 0",
                            line, x + 1, sil_double_text(row[x]).text);
        }
    }
    return true;
}

static bool refuse_few_rows(const sil_csv *csv, int32_t rows, sil_grid_shape shape,
                            sil_error *error) {
    sil_set_error(error,
                  "%" PRId32 " row%s of numbers; expected %" PRId32 " of %" PRId32
                  " values each, the field's height and width",
                  rows, rows == 1 ? "" : "s", shape.height, shape.width);
    if (csv->last_words_line > 0) {
        sil_prefix_error(error, "line %zu is read as a header, which leaves ",
                         csv->last_words_line);
    }
    return false;
}

static bool read_csv(const char *text, sil_grid_shape shape, double *cells, sil_error *error) {
    const int32_t width = shape.width;
    const int32_t height = shape.height;
    sil_csv csv;
    if (!sil_csv_start(text, (size_t)width, SIL_CSV_ANY_LABELS, &csv, error)) {
        return false;
    }
    for (int32_t rows = 0;; rows++) {
        // A row too many overwrites the last one, which is harmless since the read then fails.
        double *const row = cells + (size_t)(rows < height ? rows : height - 1) * (size_t)width;
        const sil_csv_status status = sil_csv_read_row(&csv, row, error);
        if (status == SIL_CSV_END) {
            return rows == height || refuse_few_rows(&csv, rows, shape, error);
        }
        if (status == SIL_CSV_ERROR ||
            !(shape.is_signed || check_row(row, (size_t)width, csv.line, error))) {
            return false;
        }
        if (rows == height) {
            return SIL_FAIL(error,
                            "line %zu: one row too many; expected %" PRId32
                            ", the field's height, and no header of numbers",
                            csv.line, height);
        }
    }
}

static bool is_image(const sil_text *file) {
    return strncmp(file->chars, "\x89PNG", 4) == 0 || strncmp(file->chars, "\xFF\xD8\xFF", 3) == 0;
}

// A picture's top row is the grid's last. Black or clear is 0, and white is 1.
static bool read_greys(const sil_image *image, sil_grid_shape shape, double *cells,
                       sil_error *error) {
    if (image->width != shape.width || image->height != shape.height) {
        return SIL_FAIL(error,
                        "the picture is %d by %d pixels; expected %" PRId32 " by %" PRId32
                        ", the field's width and height",
                        image->width, image->height, shape.width, shape.height);
    }
    for (int y = image->height - 1; y >= 0; y--) {
        const sil_rgba8 *const row = image->pixels + (size_t)y * (size_t)image->width;
        for (int x = 0; x < image->width; x++) {
            const sil_rgba8 pixel = row[x];
            if (pixel.a > 0 && (pixel.r != pixel.g || pixel.g != pixel.b)) {
                return SIL_FAIL(error,
                                "the pixel at x %d, y %d is #%02x%02x%02x; expected a grey picture",
                                x, y, pixel.r, pixel.g, pixel.b);
            }
            *cells++ = pixel.r * pixel.a / (255.0 * 255.0);
        }
    }
    return true;
}

static size_t pixel_under(int64_t cell, int64_t cells, int64_t pixels) {
    return (size_t)((2 * cell + 1) * pixels / (2 * cells));
}

// Any picture, stretched over the grid: 1 for each cell whose centre is on a dark, opaque pixel.
static void read_mask(const sil_image *image, sil_grid_shape shape, double *cells) {
    for (int32_t y = shape.height - 1; y >= 0; y--) {
        const sil_rgba8 *const row =
            image->pixels + pixel_under(y, shape.height, image->height) * (size_t)image->width;
        for (int32_t x = 0; x < shape.width; x++) {
            const sil_rgba8 pixel = row[pixel_under(x, shape.width, image->width)];
            *cells++ = pixel.a >= 128 && pixel.r + pixel.g + pixel.b < 3 * 128;
        }
    }
}

static bool read_image(const char *path, sil_grid_shape shape, const sil_load_options *options,
                       double *cells, sil_error *error) {
    if (shape.is_signed) {
        return SIL_FAIL(error, "%s: a picture holds no negative values; expected CSV or .npy",
                        path);
    }
    if (options->load_image == NULL || options->free_image == NULL) {
        return SIL_FAIL(
            error, "%s: it is a picture, and the load options have no load_image and free_image",
            path);
    }
    sil_image image;
    if (!options->load_image(path, &image, error)) {
        return false;
    }
    if (shape.is_mask) {
        read_mask(&image, shape, cells);
    }
    const bool ok = shape.is_mask || read_greys(&image, shape, cells, error);
    options->free_image(&image);
    return ok || SIL_FAIL_IN(error, "%s: ", path);
}

bool sil_read_grid(const char *path, sil_grid_shape shape, const sil_load_options *options,
                   double *cells, sil_error *error) {
    sil_text file;
    if (!sil_read_file(path, size_limit(shape.width, shape.height), &file, error)) {
        return false;
    }
    if (is_image(&file)) {
        sil_free_text(&file);
        return read_image(path, shape, options, cells, error);
    }
    bool ok;
    if (sil_is_npy(&file)) {
        ok = sil_parse_npy(&file, shape, cells, error);
    } else if (strncmp(file.chars, "PK\3\4", 4) == 0) {
        ok = SIL_FAIL(error, "it is an archive, such as .npz or .xlsx; expected CSV or .npy");
    } else {
        ok = sil_decode_text(&file, error) && read_csv(file.chars, shape, cells, error);
    }
    sil_free_text(&file);
    return ok || SIL_FAIL_IN(error, "%s: ", path);
}

// Writes a decimal point, whatever mark the locale has.
static bool write_value(FILE *out, double value, char after) {
    static const char digits[] = "0123456789";
    char text[40];
    snprintf(text, sizeof text, "%.17g", value);
    char *const mark = text + strspn(text, digits);
    if (*mark == '\0' || *mark == 'e') {
        return fprintf(out, "%s%c", text, after) >= 0;
    }
    const char *const fraction = mark + strcspn(mark, digits);
    *mark = '\0';
    return fprintf(out, "%s.%s%c", text, fraction, after) >= 0;
}

bool sil_write_cells_csv(FILE *out, sil_grid_shape shape, const double *cells) {
    for (int32_t z = 0; z < shape.height; z++) {
        for (int32_t x = 0; x < shape.width; x++) {
            if (!write_value(out, *cells++, x + 1 < shape.width ? ',' : '\n')) {
                return false;
            }
        }
    }
    return fflush(out) == 0;
}
