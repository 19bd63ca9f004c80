#include "io/tables/grid_npy.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/tables/grid_file.h"

static const char magic[] = "\x93NUMPY";

enum {
    MAGIC_SIZE = sizeof magic - 1,
    LENGTH_AT = MAGIC_SIZE + 2, // After the two bytes of the version.
    LONGEST_HEADER = 4095,
    WRITTEN_HEADER_END = 128 // NumPy aligns the data to 64 bytes.
};

typedef struct npy_array {
    char header[LONGEST_HEADER + 1]; // A Python dictionary, as text.
    const uint8_t *data;
    size_t data_size;
    char kind; // 'f', 'i', 'u' or 'b'.
    size_t item_size;
    bool is_big_endian, is_fortran_order;
} npy_array;

bool sil_is_npy(const sil_text *file) {
    return strncmp(file->chars, magic, MAGIC_SIZE) == 0;
}

static uint64_t unsigned_at(const uint8_t *bytes, size_t size, bool is_big_endian) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | bytes[is_big_endian ? i : size - 1 - i];
    }
    return value;
}

static bool split_file(const sil_text *file, npy_array *array, sil_error *error) {
    const uint8_t *const bytes = (const uint8_t *)file->chars;
    if (file->length < LENGTH_AT + 4) {
        return SIL_FAIL(error, "the .npy file ends within its header");
    }
    const int version = bytes[MAGIC_SIZE];
    if (version < 1 || version > 3) {
        return SIL_FAIL(error, "the .npy version is %d; expected 1, 2 or 3", version);
    }
    const size_t start = LENGTH_AT + (version == 1 ? 2 : 4);
    const size_t length = (size_t)unsigned_at(bytes + LENGTH_AT, start - LENGTH_AT, false);
    if (length > file->length - start) {
        return SIL_FAIL(error, "the .npy file ends within its header");
    }
    snprintf(array->header, sizeof array->header, "%.*s",
             length < LONGEST_HEADER ? (int)length : LONGEST_HEADER, file->chars + start);
    array->data = bytes + start + length;
    array->data_size = file->length - start - length;
    return true;
}

// The header's text from the value of `key` on. Empty where there is no such key.
static const char *value_of(const npy_array *array, const char *key) {
    const char *const found = strstr(array->header, key);
    const char *const colon = found != NULL ? strchr(found, ':') : NULL;
    return colon != NULL ? colon + 1 + strspn(colon + 1, " ") : "";
}

static bool read_type(npy_array *array, sil_error *error) {
    static const char known[] = "f4 f8 i1 i2 i4 i8 u1 u2 u4 u8 b1 ";
    const char *const type = value_of(array, "descr");
    const bool is_plain = strlen(type) >= 5 && strchr("'\"", type[0]) != NULL &&
                          strchr("<>|", type[1]) != NULL && type[4] == type[0];
    for (const char *name = known; is_plain && *name != '\0'; name += 3) {
        if (memcmp(type + 2, name, 2) == 0) {
            array->is_big_endian = type[1] == '>';
            array->kind = name[0];
            array->item_size = (size_t)(name[1] - '0');
            return true;
        }
    }
    if (*type == '\0') {
        return SIL_FAIL(error, "the .npy header is damaged: it has no descr");
    }
    const sil_excerpt shown = sil_excerpt_of(type, strcspn(type, ",}"));
    return SIL_FAIL(error, "the array's type is %s; expected float64, float32, integers or bool",
                    *type == '[' ? "a record" : shown.text);
}

static bool read_order(npy_array *array, sil_error *error) {
    const char *const order = value_of(array, "fortran_order");
    array->is_fortran_order = strncmp(order, "True", 4) == 0;
    return array->is_fortran_order || strncmp(order, "False", 5) == 0 ||
           SIL_FAIL(error, "the .npy header is damaged: fortran_order must be True or False");
}

// `text` follows the opening bracket. One axis is enough for a field of one row or column.
static bool is_shape(const char *text, int32_t width, int32_t height) {
    long long axes[2] = {0};
    int count = 0;
    for (; count < 2 && *text >= '0' && *text <= '9'; count++) {
        char *end;
        axes[count] = strtoll(text, &end, 10);
        text = end + strspn(end, "L, ");
    }
    if (count == 1 && (width == 1 || height == 1)) {
        return *text == ')' && axes[0] == (long long)width * height;
    }
    return *text == ')' && axes[0] == height && axes[1] == width;
}

static bool check_shape(const npy_array *array, int32_t width, int32_t height, sil_error *error) {
    const char *const shape = value_of(array, "shape");
    if (*shape != '(') {
        return SIL_FAIL(error, "the .npy header is damaged: it has no shape");
    }
    if (!is_shape(shape + 1 + strspn(shape + 1, " "), width, height)) {
        return SIL_FAIL(error,
                        "the array's shape is %s); expected (%" PRId32 ", %" PRId32
                        "), the field's height and width",
                        sil_excerpt_of(shape, strcspn(shape, ")")).text, height, width);
    }
    const size_t size = (size_t)width * (size_t)height * array->item_size;
    return array->data_size == size ||
           SIL_FAIL(error, "the array has %zu bytes of data; its shape and type need %zu",
                    array->data_size, size);
}

static double item_at(const npy_array *array, size_t index) {
    const size_t size = array->item_size;
    const uint64_t bits = unsigned_at(array->data + index * size, size, array->is_big_endian);
    if (array->kind == 'f' && size == sizeof(float)) {
        const uint32_t word = (uint32_t)bits;
        float value;
        memcpy(&value, &word, sizeof value);
        return (double)value;
    }
    if (array->kind == 'f') {
        double value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    const uint64_t sign = array->kind == 'i' ? (uint64_t)1 << (8 * size - 1) : 0;
    return bits & sign ? -(double)(sign - (bits ^ sign)) : (double)bits;
}

bool sil_parse_npy(const sil_text *file, sil_grid_shape shape, double *cells, sil_error *error) {
    const int32_t width = shape.width;
    const int32_t height = shape.height;
    npy_array array;
    if (!split_file(file, &array, error) || !read_type(&array, error) ||
        !read_order(&array, error) || !check_shape(&array, width, height, error)) {
        return false;
    }
    const size_t x_stride = array.is_fortran_order ? (size_t)height : 1;
    const size_t z_stride = array.is_fortran_order ? 1 : (size_t)width;
    for (size_t z = 0; z < (size_t)height; z++) {
        for (size_t x = 0; x < (size_t)width; x++) {
            const double value = item_at(&array, z * z_stride + x * x_stride);
            if (!isfinite(value) || (value < 0 && !shape.is_signed)) {
                return SIL_FAIL(error, "cell [%zu, %zu] is %s; it must be finite%s", z, x,
                                sil_double_text(value).text,
                                shape.is_signed ? "" : " and at least 0");
            }
            *cells++ = value;
        }
    }
    return true;
}

static char native_byte_order(void) {
    const uint16_t one = 1;
    return *(const unsigned char *)&one == 1 ? '<' : '>';
}

bool sil_write_cells_npy(FILE *out, sil_grid_shape shape, const double *cells) {
    char dictionary[WRITTEN_HEADER_END];
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '%cf8', 'fortran_order': False, 'shape': (%" PRId32 ", %" PRId32 "), }",
             native_byte_order(), shape.height, shape.width);
    const int length = WRITTEN_HEADER_END - LENGTH_AT - 2;
    const uint8_t version_and_length[] = {1, 0, (uint8_t)length, 0};
    const size_t count = sil_grid_count(shape);
    return fputs(magic, out) >= 0 &&
           fwrite(version_and_length, sizeof version_and_length, 1, out) == 1 &&
           fprintf(out, "%-*s\n", length - 1, dictionary) >= 0 &&
           fwrite(cells, sizeof(double), count, out) == count && fflush(out) == 0;
}
