#include "io/json/json_syntax.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"

#define DIGITS "0123456789"

// cJSON reads no more of a number than this.
enum { LONGEST_NUMBER = 63 };

typedef struct scanner {
    const char *start, *end;
    char *at;
    char closers[SIL_JSON_MOST_DEPTH];
    int depth;
    size_t values;
    sil_error *error;
} scanner;

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

static bool fail_here(const scanner *scan) {
    size_t line = 1;
    size_t column = 1;
    for (const char *letter = scan->start; letter < scan->at; letter++) {
        line += *letter == '\n';
        column = *letter == '\n' ? 1 : column + (!continues_character(*letter) && *letter != '\r');
    }
    return SIL_FAIL_IN(scan->error, "line %zu, column %zu: ", line, column);
}

static bool refuse(const scanner *scan, const char *cause) {
    sil_set_error(scan->error, "%s", cause);
    return fail_here(scan);
}

static size_t word_length(const char *at) {
    return strcspn(at, " \t\n,:[]{}/");
}

static bool expected(const scanner *scan, const char *what) {
    if (*scan->at == '\0') {
        sil_set_error(scan->error, "the text ends; expected %s", what);
    } else {
        const size_t length = word_length(scan->at);
        sil_set_error(scan->error, "found '%s'; expected %s",
                      sil_excerpt_of(scan->at, length > 0 ? length : 1).text, what);
    }
    return fail_here(scan);
}

// Keeps line ends, so that later places stay true. The later bytes of a character become \r, which
// is white space to cJSON, takes up no column, and is otherwise absent from decoded text.
static void blank_out(scanner *scan, const char *end) {
    for (; scan->at < end; scan->at++) {
        if (*scan->at != '\n') {
            *scan->at = continues_character(*scan->at) ? '\r' : ' ';
        }
    }
}

static bool skip_space(scanner *scan) {
    for (;;) {
        scan->at += strspn(scan->at, " \t\n");
        if (strncmp(scan->at, "\xc2\xa0", 2) == 0) {
            blank_out(scan, scan->at + 2);
        } else if (strncmp(scan->at, "//", 2) == 0) {
            blank_out(scan, scan->at + strcspn(scan->at, "\n"));
        } else if (strncmp(scan->at, "/*", 2) == 0) {
            const char *const end = strstr(scan->at + 2, "*/");
            if (end == NULL) {
                return refuse(scan, "this comment has no closing */");
            }
            blank_out(scan, end + 2);
        } else {
            return true;
        }
    }
}

// The code of a \uXXXX escape, or 0.
static unsigned long escaped_code(const char *at) {
    char digits[5] = {0};
    if (at[0] != '\\' || at[1] != 'u') {
        return 0;
    }
    strncat(digits, at + 2, 4);
    return strspn(digits, DIGITS "abcdefABCDEF") == 4 ? strtoul(digits, NULL, 16) : 0;
}

// 0 for one that is not allowed.
static size_t escape_length(const char *at) {
    if (at[1] != '\0' && strchr("\"\\/bfnrt", at[1]) != NULL) {
        return 2;
    }
    const unsigned long code = escaped_code(at);
    if ((code & 0xf800) == 0xd800) {
        return code < 0xdc00 && (escaped_code(at + 6) & 0xfc00) == 0xdc00 ? 12 : 0;
    }
    return code != 0 ? 6 : 0;
}

static bool scan_string(scanner *scan) {
    for (scan->at++; *scan->at != '"';) {
        if (*scan->at == '\0' || *scan->at == '\n') {
            return refuse(scan, "a string has no closing quote");
        }
        if ((unsigned char)*scan->at < ' ') {
            return refuse(scan, "a string holds a tab or another control character");
        }
        const bool is_escape = *scan->at == '\\';
        const size_t length = is_escape ? escape_length(scan->at)
                                        : sil_utf8_length(scan->at, (size_t)(scan->end - scan->at));
        if (length == 0) {
            return refuse(scan, is_escape ? "a bad escape; expected \\\\ for a backslash, or \\u "
                                            "and the four hex digits of a character other than NUL"
                                          : "a byte that is not UTF-8; save the file as UTF-8");
        }
        scan->at += length;
    }
    scan->at++;
    return true;
}

static bool is_number(const char *at, size_t length) {
    const char *const end = at + length;
    at += *at == '-';
    size_t digits = *at == '0' ? 1 : strspn(at, DIGITS);
    at += digits;
    if (digits > 0 && *at == '.') {
        digits = strspn(++at, DIGITS);
        at += digits;
    }
    if (digits > 0 && (*at == 'e' || *at == 'E')) {
        at += at[1] == '+' || at[1] == '-' ? 2 : 1;
        digits = strspn(at, DIGITS);
        at += digits;
    }
    return digits > 0 && at == end;
}

static bool is_word(const char *at, size_t length, const char *word) {
    return length == strlen(word) && memcmp(at, word, length) == 0;
}

static bool scan_word(scanner *scan) {
    char *const at = scan->at;
    const size_t length = word_length(at);
    if (length > 0 && strchr(DIGITS "+-.", *at) != NULL) {
        if (!is_number(at, length) || length > LONGEST_NUMBER) {
            return expected(scan, "a number such as 12, -0.5 or 1e-3, of at most 63 characters");
        }
    } else if (!is_word(at, length, "true") && !is_word(at, length, "false") &&
               !is_word(at, length, "null")) {
        return expected(scan, "a number, a \"string\", true, false, [ or {");
    }
    // 2^53 + 1 lies halfway between two doubles. Rounded down, it would pass for a valid seed.
    if (is_word(at, length, "9007199254740993")) {
        at[length - 1] = '4';
    }
    scan->at += length;
    return true;
}

static bool at_closer(const scanner *scan) {
    return scan->depth > 0 && *scan->at == scan->closers[scan->depth - 1];
}

static bool in_object(const scanner *scan) {
    return scan->depth > 0 && scan->closers[scan->depth - 1] == '}';
}

static bool scan_key(scanner *scan) {
    if (*scan->at != '"') {
        return expected(scan, "a key in straight double quotes, or }");
    }
    if (!scan_string(scan) || !skip_space(scan)) {
        return false;
    }
    if (*scan->at != ':') {
        return expected(scan, "a colon after the key");
    }
    scan->at++;
    return skip_space(scan);
}

// Closes what ends after a value, and stops before the next item or at the end of the text.
static bool scan_after_value(scanner *scan) {
    while (skip_space(scan)) {
        if (scan->depth == 0) {
            return *scan->at == '\0' || expected(scan, "nothing after the end of the value");
        }
        if (*scan->at == ',') {
            char *const comma = scan->at++;
            if (!skip_space(scan)) {
                return false;
            }
            if (!at_closer(scan)) {
                return true;
            }
            *comma = ' ';
        }
        if (!at_closer(scan)) {
            return expected(scan, in_object(scan) ? "a comma or }" : "a comma or ]");
        }
        scan->at++;
        scan->depth--;
    }
    return false;
}

// One value with its key, or the opening of an array or object.
static bool scan_item(scanner *scan) {
    if (in_object(scan) && !scan_key(scan)) {
        return false;
    }
    if (++scan->values > SIL_JSON_MOST_VALUES) {
        sil_set_error(scan->error, "more than %d values; keep a large grid in a grid file",
                      SIL_JSON_MOST_VALUES);
        return fail_here(scan);
    }
    if (*scan->at != '[' && *scan->at != '{') {
        return (*scan->at == '"' ? scan_string(scan) : scan_word(scan)) && scan_after_value(scan);
    }
    if (scan->depth == SIL_JSON_MOST_DEPTH) {
        sil_set_error(scan->error, "nested more than %d deep", SIL_JSON_MOST_DEPTH);
        return fail_here(scan);
    }
    scan->closers[scan->depth++] = *scan->at == '[' ? ']' : '}';
    scan->at++;
    return skip_space(scan) && (!at_closer(scan) || scan_after_value(scan));
}

bool sil_check_json_syntax(sil_text *text, sil_error *error) {
    scanner scan = {
        .start = text->chars, .end = text->chars + text->length, .at = text->chars, .error = error};
    if (!skip_space(&scan)) {
        return false;
    }
    if (*scan.at == '\0') {
        return expected(&scan, "JSON such as {\"preset\": \"smoke\"}");
    }
    do {
        if (!scan_item(&scan)) {
            return false;
        }
    } while (scan.depth > 0);
    return true;
}
