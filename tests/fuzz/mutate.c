#include "fuzz/mutate.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/hash.h"
#include "core/host.h"

enum { WORD = sizeof(uint64_t) };

static size_t below(mutant *file, size_t end) {
    file->random += SIL_GOLDEN_64;
    return (size_t)(sil_mix64(file->random) % end);
}

static bool replace(mutant *file, size_t at, size_t old_size, const void *bytes, size_t size) {
    uint8_t copy[4096];
    if (size > sizeof copy || file->size - old_size + size > file->capacity) {
        return false;
    }
    memcpy(copy, bytes, size);
    memmove(file->bytes + at + size, file->bytes + at + old_size, file->size - at - old_size);
    memcpy(file->bytes + at, copy, size);
    file->size += size - old_size;
    return true;
}

static double odd_number(mutant *file) {
    static const double edges[] = {
        0,      1,      2,     3,       0.5,   16,     63,      255,      360,         720,
        1000,   4096,   1e6,   0x1p24,  72e6,  1e9,    0x1p31,  1e10,     4294967295., 1e12,
        0x1p53, 0x1p63, 1e30,  FLT_MAX, 1e280, 1e308,  DBL_MAX, 1.0 / 60, 0.999999,    1e-6,
        1e-9,   1e-17,  1e-30, FLT_MIN, 1e-45, 1e-200, DBL_MIN, 5e-324};
    const double size = below(file, 4) > 0 ? edges[below(file, SIL_COUNT_OF(edges))]
                                           : pow(10, (double)below(file, 2400) / 100 - 12);
    return below(file, 5) > 0 ? size : -size;
}

static bool is_among(const mutant *file, size_t at, const char *letters) {
    return at < file->size && file->bytes[at] != '\0' && strchr(letters, file->bytes[at]) != NULL;
}

// From a random place on. The size if there is none.
static size_t find_any(mutant *file, const char *letters) {
    size_t at = below(file, file->size);
    while (at < file->size && !is_among(file, at, letters)) {
        at++;
    }
    return at;
}

static bool change_number(mutant *file) {
    static const char letters[] = "0123456789.-+e";
    size_t start = find_any(file, "0123456789");
    size_t end = start;
    while (start > 0 && is_among(file, start - 1, letters)) {
        start--;
    }
    while (is_among(file, end, letters)) {
        end++;
    }
    char text[32];
    const int length = snprintf(text, sizeof text, "%.15g", odd_number(file));
    return end > start && replace(file, start, end - start, text, (size_t)length);
}

// Past the comma that ends a member or an item, or at the bracket after the last.
static size_t end_of_item(const mutant *file, size_t at) {
    for (int depth = 0; at < file->size; at++) {
        depth += is_among(file, at, "[{") - is_among(file, at, "]}");
        if (depth < 0 || (depth == 0 && file->bytes[at] == ',')) {
            return at + (depth == 0);
        }
    }
    return at;
}

// Drops it, or copies it to another place.
static bool move_item(mutant *file, const char *starts, bool is_line) {
    const size_t start = find_any(file, starts) + 1;
    const size_t to = find_any(file, starts) + 1;
    if (start >= file->size || to >= file->size) {
        return false;
    }
    const uint8_t *const line_end = memchr(file->bytes + start, '\n', file->size - start);
    const size_t end = !is_line   ? end_of_item(file, start)
                       : line_end ? (size_t)(line_end - file->bytes) + 1
                                  : file->size;
    return below(file, 2)
               ? replace(file, start, end - start, "", 0)
               : replace(file, below(file, 2) ? start : to, 0, file->bytes + start, end - start);
}

static uint64_t odd_float_bits(mutant *file) {
    const float number = (float)fmax(-FLT_MAX, fmin(FLT_MAX, odd_number(file)));
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint64_t odd_word(mutant *file, uint64_t old) {
    double number = odd_number(file);
    switch (below(file, 8)) {
    case 0:
        return old + below(file, 5) - 2;
    case 1:
        return ((uint64_t)1 << below(file, 64)) - below(file, 2);
    case 2:
        return (old & ~(uint64_t)UINT32_MAX) | odd_float_bits(file);
    case 3:
        return (old & UINT32_MAX) | odd_float_bits(file) << 32;
    case 4:
        number = below(file, 2) ? number * INFINITY : number;
        break;
    default:
        if (old >> 32 == 0 && old != 0) {
            return old < 1000 ? below(file, 20) : odd_float_bits(file);
        }
    }
    memcpy(&old, &number, sizeof old);
    return old;
}

static bool change_word(mutant *file) {
    uint8_t *const at = file->bytes + below(file, file->size / WORD) * WORD;
    uint64_t word;
    memcpy(&word, at, WORD);
    word = odd_word(file, word);
    memcpy(at, &word, WORD);
    return true;
}

static size_t record_size(const mutant *file, size_t at) {
    uint32_t words = 0;
    if (at + WORD <= file->size) {
        memcpy(&words, file->bytes + at + 2, sizeof words);
    }
    const size_t size = ((size_t)words + 2) * WORD;
    return at + size <= file->size ? size : 0;
}

static size_t any_record(mutant *file) {
    const size_t first = 2 * (size_t)WORD;
    size_t chosen = first;
    for (size_t at = first, seen = 1; record_size(file, at) > 0; at += record_size(file, at)) {
        chosen = below(file, seen++) == 0 ? at : chosen;
    }
    return chosen;
}

static bool move_record(mutant *file) {
    const size_t at = any_record(file);
    const size_t size = record_size(file, at);
    return size > 0 &&
           (below(file, 2) ? replace(file, at, size, "", 0)
                           : replace(file, any_record(file), 0, file->bytes + at, size));
}

bool mutate(mutant *file, fuzz_syntax syntax) {
    const size_t choice = below(file, 10);
    if (file->size < WORD || syntax == FUZZ_BYTES || choice < 3) {
        return false;
    }
    if (syntax == FUZZ_WORDS || syntax == FUZZ_RECORDS) {
        return syntax == FUZZ_RECORDS && choice < 5 ? move_record(file) : change_word(file);
    }
    if (choice < 5) {
        return syntax == FUZZ_JSON ? move_item(file, "{[,", false) : move_item(file, "\n", true);
    }
    return change_number(file);
}
