#include "io/text_file.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"

enum { FIRST_CAPACITY = 4096 };

static bool refuse_size(size_t limit, sil_error *error) {
    return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "the file is larger than the limit of %zu bytes",
                       limit);
}

// A zero may stand for any byte of the signature: a power cut can leave zeros in a file.
static bool lacks_signature(const char *start, const char *signature) {
    while (*signature != '\0' && (*start == *signature || *start == '\0')) {
        start++;
        signature++;
    }
    return *signature != '\0';
}

static bool read_stream(FILE *file, size_t limit, const char *signature, sil_text *bytes,
                        sil_error *error) {
    size_t capacity = FIRST_CAPACITY;
    size_t known_size = 0;
    const sil_file_info info = sil_inspect_stream(file);
    if (info.kind == SIL_FILE_REGULAR) {
        if (info.size > limit) {
            return refuse_size(limit, error);
        }
        known_size = (size_t)info.size;
    }
    for (;;) {
        char *const grown = realloc(bytes->chars, capacity + 1);
        if (grown == NULL) {
            return SIL_FAIL_MEMORY(error, "not enough memory to read it");
        }
        bytes->chars = grown;
        bytes->length += fread(grown + bytes->length, 1, capacity - bytes->length, file);
        grown[bytes->length] = '\0';
        if (ferror(file)) {
            return SIL_FAIL_SYSTEM(error, "cannot read it");
        }
        if (bytes->length > limit) {
            return refuse_size(limit, error);
        }
        if (bytes->length < capacity || lacks_signature(grown, signature)) {
            return true;
        }
        const size_t doubled = capacity < limit / 2 ? capacity * 2 : limit + 1;
        capacity = known_size >= capacity ? known_size + 1 : doubled;
    }
}

bool sil_read_file(const char *path, size_t limit, sil_text *bytes, sil_error *error) {
    return sil_read_file_with_signature(path, limit, "", bytes, error);
}

bool sil_read_file_start(const char *path, char *start, size_t *size, sil_error *error) {
    FILE *const file = sil_open_to_read(path);
    if (file == NULL) {
        return SIL_FAIL_SYSTEM(error, "%s: cannot open it", path);
    }
    *size = fread(start, 1, *size, file);
    fclose(file);
    return true;
}

bool sil_read_file_with_signature(const char *path, size_t limit, const char *signature,
                                  sil_text *bytes, sil_error *error) {
    FILE *const file = sil_open_to_read(path);
    if (file == NULL) {
        return SIL_FAIL_SYSTEM(error, "%s: cannot open it", path);
    }
    sil_text read = {0};
    const bool ok = read_stream(file, limit, signature, &read, error);
    fclose(file);
    if (!ok) {
        sil_free_text(&read);
        return SIL_FAIL_IN(error, "%s: ", path);
    }
    *bytes = read;
    return true;
}

bool sil_read_text_file(const char *path, size_t limit, sil_text *text, sil_error *error) {
    sil_text read;
    if (!sil_read_file(path, limit, &read, error)) {
        return false;
    }
    if (!sil_decode_text(&read, error)) {
        sil_free_text(&read);
        return SIL_FAIL_IN(error, "%s: ", path);
    }
    *text = read;
    return true;
}
