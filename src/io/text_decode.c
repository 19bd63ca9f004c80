// The calls of text_file.h that touch no file.
#include "io/text_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"

static size_t put_utf8(char *out, uint32_t code) {
    static const uint8_t lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t length = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = length - 1; i > 0; i--) {
        out[i] = (char)(0x80 | (code & 0x3f));
        code >>= 6;
    }
    out[0] = (char)(lead[length] | code);
    return length;
}

static uint32_t unit_at(const sil_text *text, size_t index, bool big_endian) {
    const uint8_t *const pair = (const uint8_t *)text->chars + 2 * index;
    return (uint32_t)pair[big_endian ? 0 : 1] << 8 | pair[big_endian ? 1 : 0];
}

static bool decode_utf16(sil_text *text, bool big_endian, sil_error *error) {
    const size_t units = text->length / 2;
    sil_text utf8 = {calloc(units + 1, 3), 0};
    if (utf8.chars == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory to read it");
    }
    bool ok = text->length % 2 == 0;
    for (size_t i = 0; ok && i < units; i++) {
        uint32_t code = unit_at(text, i, big_endian);
        if ((code & 0xf800) == 0xd800) {
            const uint32_t low = ++i < units ? unit_at(text, i, big_endian) : 0;
            ok = code < 0xdc00 && (low & 0xfc00) == 0xdc00;
            code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
        }
        utf8.length += put_utf8(utf8.chars + utf8.length, code);
    }
    sil_free_text(text);
    *text = utf8;
    return ok || SIL_FAIL(error, "it starts as UTF-16 text but is damaged; save it as UTF-8");
}

// A byte-order mark, or an ASCII letter with the zero byte that UTF-16 gives it.
static bool starts_as_utf16(const sil_text *text, bool big_endian) {
    const uint32_t first = text->length >= 2 ? unit_at(text, 0, big_endian) : 0;
    return first == 0xfeff || (first != 0 && first < 0x80);
}

bool sil_decode_text(sil_text *text, sil_error *error) {
    const bool big_endian = starts_as_utf16(text, true);
    if ((big_endian || starts_as_utf16(text, false)) && !decode_utf16(text, big_endian, error)) {
        return false;
    }
    char *const chars = text->chars;
    size_t from = 0;
    while (strncmp(chars + from, "\xef\xbb\xbf", 3) == 0) {
        from += 3;
    }
    size_t length = 0;
    size_t line = 1;
    for (; from < text->length; from++) {
        char letter = chars[from];
        if (letter == '\0') {
            return SIL_FAIL(error, "line %zu: a NUL byte; expected UTF-8 or UTF-16 text", line);
        }
        if (letter == '\r') {
            from += chars[from + 1] == '\n';
            letter = '\n';
        }
        line += letter == '\n';
        chars[length++] = letter;
    }
    chars[length] = '\0';
    text->length = length;
    return true;
}

bool sil_decode_bytes(const char *bytes, size_t size, sil_text *text, sil_error *error) {
    *text = (sil_text){calloc(size + 1, 1), size};
    if (text->chars == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory to read it");
    }
    memcpy(text->chars, bytes, size);
    return sil_decode_text(text, error);
}

void sil_free_text(sil_text *text) {
    free(text->chars);
    *text = (sil_text){0};
}

sil_excerpt sil_excerpt_of(const char *text, size_t length) {
    sil_excerpt excerpt = {{0}};
    char *out = excerpt.text;
    size_t at = 0;
    while (at < length && out + sizeof "\\xff..." < excerpt.text + sizeof excerpt.text) {
        const size_t size = sil_printable_size(text + at, length - at);
        if (size == 0) {
            out += snprintf(out, sizeof "\\xff", "\\x%02x", (uint8_t)text[at]);
            at++;
        } else {
            memcpy(out, text + at, size);
            out += size;
            at += size;
        }
    }
    if (at < length) {
        memcpy(out, "...", sizeof "...");
    }
    return excerpt;
}
