// Apple's binary property lists, to which Xcode converts a game's plists when it builds.
//
// The file is "bplist00", the objects, a table of their offsets, and a trailer that says where the
// table is. An object starts with a byte whose high half is its type and whose low half is its
// size. Numbers are big-endian. Only the top dictionary is followed, so a cycle does no harm.
#include <stdlib.h>
#include <string.h>

#include "import/designer/designer.h"

enum { HEADER_SIZE = 8, TRAILER_SIZE = 32, FALSE_BYTE = 0x08, TRUE_BYTE = 0x09, LONG_COUNT = 0xf };
enum { INTEGER = 0x1, REAL = 0x2, DATA = 0x4, ASCII = 0x5, UTF16 = 0x6, DICTIONARY = 0xd };

// Many keys may share one long value, so the file's size does not limit their sum.
enum { MOST_TEXT_BYTES = 8 << 20 };

typedef struct plist_file {
    const uint8_t *bytes;
    size_t table; // Where the objects end.
    size_t offset_size, reference_size;
    uint64_t object_count, top;
    size_t text_bytes;
} plist_file;

typedef struct plist_object {
    uint8_t marker;
    const uint8_t *body;
    size_t size; // Of the body, which lies within the file. 0 for a type that is not read.
} plist_object;

static bool damaged(sil_error *error, const char *cause) {
    return SIL_FAIL(error, "the binary plist is damaged or cut short: %s", cause);
}

// A longer number than 8 bytes loses its first bytes.
static uint64_t read_unsigned(const uint8_t *at, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | at[i];
    }
    return value;
}

static bool open_plist(const uint8_t *bytes, size_t size, plist_file *file, sil_error *error) {
    if (size < HEADER_SIZE + TRAILER_SIZE) {
        return damaged(error, "it has no trailer");
    }
    if (bytes[6] != '0') {
        return SIL_FAIL(error, "the binary plist's version is %s; Sillage reads 00",
                        sil_excerpt_of((const char *)bytes + 6, 2).text);
    }
    const size_t end = size - TRAILER_SIZE;
    const uint8_t *const trailer = bytes + end;
    const uint64_t table = read_unsigned(trailer + 24, 8);
    *file = (plist_file){.bytes = bytes,
                         .table = (size_t)table,
                         .offset_size = trailer[6],
                         .reference_size = trailer[7],
                         .object_count = read_unsigned(trailer + 8, 8),
                         .top = read_unsigned(trailer + 16, 8)};
    const bool has_sizes = file->offset_size >= 1 && file->offset_size <= 8 &&
                           file->reference_size >= 1 && file->reference_size <= 8;
    return (has_sizes && table <= end &&
            file->object_count <= (end - file->table) / file->offset_size) ||
           damaged(error, "its trailer does not fit it");
}

// The bytes in each item of a type whose size is a count of items, or else 0.
static size_t item_size(const plist_file *file, int type) {
    switch (type) {
    case DATA:
    case ASCII:
        return 1;
    case UTF16:
        return 2;
    case DICTIONARY:
        return 2 * file->reference_size;
    default:
        return 0;
    }
}

static bool find_object(const plist_file *file, uint64_t index, plist_object *found,
                        sil_error *error) {
    if (index >= file->object_count) {
        return damaged(error, "it refers to an object that it does not have");
    }
    const uint64_t offset = read_unsigned(
        file->bytes + file->table + (size_t)index * file->offset_size, file->offset_size);
    if (offset < HEADER_SIZE || offset >= file->table) {
        return damaged(error, "an object lies outside it");
    }
    const uint8_t *const end = file->bytes + file->table;
    const uint8_t *at = file->bytes + offset;
    const uint8_t marker = *at++;
    const int type = marker >> 4;
    size_t each = item_size(file, type);
    uint64_t count = marker & 0xf;
    if (type == INTEGER || type == REAL) {
        each = (size_t)1 << count;
        count = 1;
    } else if (each > 0 && count == LONG_COUNT) {
        // The count follows as an integer. The trailer comes after it, so `at` is in the file.
        const size_t width = (size_t)1 << (*at & 0xf);
        if (*at >> 4 != INTEGER || width > 8 || width >= (size_t)(end - at)) {
            return damaged(error, "an object has no length");
        }
        count = read_unsigned(at + 1, width);
        at += 1 + width;
    }
    if (each > 0 && count > (size_t)(end - at) / each) {
        return damaged(error, "an object is longer than the file");
    }
    *found = (plist_object){marker, at, (size_t)count * each};
    return true;
}

static bool read_number(plist_object number, double *value, sil_error *error) {
    const uint64_t bits = read_unsigned(number.body, number.size);
    if (number.marker >> 4 == INTEGER && number.size <= 16) {
        // Those of 8 bytes have a sign. One of 16 holds what is too large for that.
        *value = number.size == 8 && bits >> 63 != 0 ? -(double)(~bits + 1) : (double)bits;
    } else if (number.size == sizeof(double)) {
        memcpy(value, &bits, sizeof *value);
    } else if (number.size == sizeof(float)) {
        const uint32_t short_bits = (uint32_t)bits;
        float single;
        memcpy(&single, &short_bits, sizeof single);
        *value = (double)single;
    } else {
        return damaged(error, "a number has a size that none has");
    }
    return true;
}

static void write_base64(plist_object data, char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t bit = 0; bit < 8 * data.size; bit += 6) {
        const size_t at = bit / 8;
        const unsigned pair =
            (unsigned)data.body[at] << 8 | (at + 1 < data.size ? data.body[at + 1] : 0U);
        *text++ = digits[pair >> (10 - bit % 8) & 0x3f];
    }
}

// What XML would have between the object's tags: nothing for a list or a dictionary.
static bool write_text(plist_object value, sil_text *text, sil_error *error) {
    double number = 0;
    switch (value.marker >> 4) {
    case INTEGER:
    case REAL:
        if (!read_number(value, &number, error)) {
            return false;
        }
        memcpy(text->chars, sil_double_text(number).text, sizeof(sil_number_text));
        return true;
    case DATA:
        write_base64(value, text->chars);
        return true;
    case ASCII:
        memcpy(text->chars, value.body, value.size);
        return strlen(text->chars) == value.size || damaged(error, "a string holds a NUL");
    case UTF16:
        memcpy(text->chars, "\xfe\xff", 2);
        memcpy(text->chars + 2, value.body, value.size);
        text->length = 2 + value.size;
        return sil_decode_text(text, error);
    default:
        if (value.marker == TRUE_BYTE || value.marker == FALSE_BYTE) {
            text->chars[0] = value.marker == TRUE_BYTE ? '1' : '0';
        }
        return true;
    }
}

// The caller frees `text` after a failure too.
static bool read_text(plist_file *file, const uint8_t *reference, bool is_key, sil_text *text,
                      sil_error *error) {
    plist_object found;
    if (!find_object(file, read_unsigned(reference, file->reference_size), &found, error)) {
        return false;
    }
    if (is_key && found.marker >> 4 != ASCII && found.marker >> 4 != UTF16) {
        return damaged(error, "a key is no string");
    }
    file->text_bytes += found.size;
    if (file->text_bytes > MOST_TEXT_BYTES) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "its keys and values together pass the limit of %d bytes",
                           MOST_TEXT_BYTES);
    }
    text->chars = calloc(2 * found.size + sizeof(sil_number_text), 1);
    if (text->chars == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory to read it");
    }
    if (!write_text(found, text, error)) {
        return false;
    }
    if (is_key && strlen(text->chars) >= SIL_KEY_CAPACITY) {
        text->chars[SIL_KEY_CAPACITY - 1] = '\0';
    }
    return true;
}

bool sil_read_binary_plist(const sil_foreign_file *source, cJSON *values, sil_error *error) {
    plist_file file;
    plist_object top;
    if (!open_plist((const uint8_t *)source->bytes, source->size, &file, error) ||
        !find_object(&file, file.top, &top, error)) {
        return false;
    }
    if (top.marker >> 4 != DICTIONARY) {
        return SIL_FAIL(error, "this binary plist is no effect; expected a dictionary of keys");
    }
    // All the keys' references come first, and then all the values'.
    const size_t half = top.size / 2;
    bool ok = true;
    for (size_t at = 0; ok && at < half; at += file.reference_size) {
        sil_text key = {0};
        sil_text value = {0};
        ok = read_text(&file, top.body + at, true, &key, error) &&
             read_text(&file, top.body + half + at, false, &value, error) &&
             sil_add_value(values, key.chars, value.chars, error);
        sil_free_text(&key);
        sil_free_text(&value);
    }
    return ok;
}
