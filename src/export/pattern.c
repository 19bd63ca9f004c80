#include "export/pattern.h"

#include <stdio.h>
#include <string.h>

#include "core/error.h"

enum { LONGEST_NUMBER = 10 };

// The length of the %d or %0Nd at `text`, or 0.
static size_t number_length(const char *text) {
    if (text[0] != '%') {
        return 0;
    }
    if (text[1] == 'd') {
        return 2;
    }
    return text[1] == '0' && text[2] >= '1' && text[2] <= '9' && text[3] == 'd' ? 4 : 0;
}

static bool is_escape(const char *text) {
    return text[0] == '%' && text[1] == '%';
}

bool sil_is_numbered(const char *pattern) {
    for (const char *at = sil_base_name(pattern); *at != '\0'; at += 1 + is_escape(at)) {
        if (number_length(at) > 0) {
            return true;
        }
    }
    return false;
}

bool sil_check_pattern(const char *pattern, sil_error *error) {
    int numbers = 0;
    int strays = 0;
    for (const char *at = sil_base_name(pattern); *at != '\0'; at += 1 + is_escape(at)) {
        numbers += number_length(at) > 0;
        strays += *at == '%' && !is_escape(at) && number_length(at) == 0;
    }
    if (strlen(pattern) + LONGEST_NUMBER >= SIL_PATH_CAPACITY) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "the sequence's name is too long");
    }
    return (numbers == 1 && strays == 0) ||
           SIL_FAIL(error,
                    "%s: a sequence's name needs one %%d or %%01d to %%09d, and %%%% for any "
                    "other %%",
                    pattern);
}

sil_file_name sil_numbered_name(const char *pattern, int number) {
    sil_file_name name = {{0}};
    const char *at = sil_base_name(pattern);
    size_t length = (size_t)(at - pattern);
    memcpy(name.text, pattern, length);
    while (*at != '\0') {
        const size_t skip = number_length(at);
        if (skip > 0) {
            length += (size_t)snprintf(name.text + length, sizeof name.text - length, "%0*d",
                                       skip > 2 ? at[2] - '0' : 1, number);
            at += skip;
        } else {
            name.text[length++] = *at;
            at += 1 + is_escape(at);
        }
    }
    return name;
}
