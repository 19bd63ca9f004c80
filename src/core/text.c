#include "core/text.h"

#include <string.h>

size_t sil_utf8_length(const char *text, size_t length) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t lead = (uint8_t)text[0];
    if (lead < 0x80) {
        return 1;
    }
    const size_t size = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    if (lead < 0xc0 || lead > 0xf4 || size > length) {
        return 0;
    }
    uint32_t code = lead & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if (((uint8_t)text[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | ((uint8_t)text[i] & 0x3fU);
    }
    const bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code < smallest[size] || code > 0x10ffff || is_surrogate ? 0 : size;
}

size_t sil_printable_size(const char *text, size_t length) {
    const uint8_t byte = (uint8_t)text[0];
    const size_t size = sil_utf8_length(text, length);
    const bool is_c1_control = size == 2 && byte == 0xc2 && (uint8_t)text[1] < 0xa0;
    return byte < 0x20 || byte == 0x7f || is_c1_control ? 0 : size;
}

bool sil_is_utf8(const char *text, size_t length) {
    size_t size = 1;
    for (size_t at = 0; size > 0 && at < length; at += size) {
        size = sil_utf8_length(text + at, length - at);
    }
    return size > 0;
}

size_t sil_printable_length(const char *text, size_t length) {
    size_t at = 0;
    for (size_t size = 1; size > 0 && at < length; at += size) {
        size = sil_printable_size(text + at, length - at);
    }
    return at;
}

void sil_make_printable(char *text) {
    const size_t length = strlen(text);
    for (size_t at = 0; (at += sil_printable_length(text + at, length - at)) < length;) {
        text[at] = '?';
    }
}
