#include "io/json/json_syntax.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"

#define DIGITS "0123456789"

// cJSON reads no more of a number than this.
enum { LONGEST_NUMBER = 63 };

// What may come next.
typedef enum json_state { ROOT, VALUE, ITEM, KEY, COLON, AFTER_ITEM, AFTER_MEMBER, END } json_state;

#define ANY_VALUE "a number, a \"string\", true, false, [ or {"

static const struct {
    bool takes_value;
    const char *marks;    // What else may start the next token.
    const char *expected; // For the message.
} rules[] = {
    [ROOT] = {true, "", "JSON such as {\"preset\": \"smoke\"}"},
    [VALUE] = {true, "", ANY_VALUE},
    [ITEM] = {true, "]", ANY_VALUE},
    [KEY] = {false, "\"}", "a key in straight double quotes, or }"},
    [COLON] = {false, ":", "a colon after the key"},
    [AFTER_ITEM] = {false, ",]", "a comma or ]"},
    [AFTER_MEMBER] = {false, ",}", "a comma or }"},
    [END] = {false, "", "nothing after the end of the value"},
};

typedef struct json_scan {
    const char *start, *end;
    char *at;
    char *comma; // The token before, if it was a comma.
    json_state state;
    json_state after_value[SIL_JSON_MOST_DEPTH + 1]; // At each depth.
    int depth;
    size_t values;
    sil_error *error;
} json_scan;

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

static bool fail_here(const json_scan *scan) {
    size_t line = 1;
    size_t column = 1;
    for (const char *letter = scan->start; letter < scan->at; letter++) {
        line += *letter == '\n';
        column = *letter == '\n' ? 1 : column + (!continues_character(*letter) && *letter != '\r');
    }
    return SIL_FAIL_IN(scan->error, "line %zu, column %zu: ", line, column);
}

static bool refuse(const json_scan *scan, const char *cause) {
    sil_set_error(scan->error, "%s", cause);
    return fail_here(scan);
}

static size_t word_length(const char *at) {
    return strcspn(at, " \t\n,:[]{}/");
}

static bool expected(const json_scan *scan, const char *what) {
    if (*scan->at == '\0') {
        sil_set_error(scan->error, "the text ends; expected %s", what);
    } else {
        const size_t length = word_length(scan->at);
        sil_set_error(scan->error, "found '%s'; expected %s",
                      sil_excerpt_of(scan->at, length > 0 ? length : 1).text, what);
    }
    return fail_here(scan);
}

// Overwrites text with white space, and keeps the line and column of what follows. So line ends
// stay, and the later bytes of a UTF-8 character become \r, which `fail_here` does not count.
static void blank_out(json_scan *scan, const char *end) {
    for (; scan->at < end; scan->at++) {
        if (*scan->at != '\n') {
            *scan->at = continues_character(*scan->at) ? '\r' : ' ';
        }
    }
}

static bool skip_space(json_scan *scan) {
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

// The length of the escape at a backslash, or 0 if it is not allowed.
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

static bool scan_string(json_scan *scan) {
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

static bool scan_word(json_scan *scan) {
    char *const at = scan->at;
    const size_t length = word_length(at);
    if (length > 0 && strchr(DIGITS "+-.", *at) != NULL) {
        if (!is_number(at, length) || length > LONGEST_NUMBER) {
            return expected(scan, "a number such as 12, -0.5 or 1e-3, of at most 63 characters");
        }
    } else if (!is_word(at, length, "true") && !is_word(at, length, "false") &&
               !is_word(at, length, "null")) {
        return expected(scan, ANY_VALUE);
    }
    // 2^53 + 1 lies halfway between two doubles. Rounded down, it would pass for a valid seed.
    if (is_word(at, length, "9007199254740993")) {
        at[length - 1] = '4';
    }
    scan->at += length;
    return true;
}

// A whole string or word, or the bracket that opens an array or an object.
static bool scan_value(json_scan *scan) {
    if (++scan->values > SIL_JSON_MOST_VALUES) {
        sil_set_error_as(scan->error, SIL_ERROR_TOO_LARGE,
                         "more than %d values; keep a large grid in a grid file",
                         SIL_JSON_MOST_VALUES);
        return fail_here(scan);
    }
    if (*scan->at != '[' && *scan->at != '{') {
        scan->state = scan->after_value[scan->depth];
        return *scan->at == '"' ? scan_string(scan) : scan_word(scan);
    }
    if (scan->depth == SIL_JSON_MOST_DEPTH) {
        sil_set_error_as(scan->error, SIL_ERROR_TOO_LARGE, "nested more than %d deep",
                         SIL_JSON_MOST_DEPTH);
        return fail_here(scan);
    }
    const bool is_array = *scan->at++ == '[';
    scan->after_value[++scan->depth] = is_array ? AFTER_ITEM : AFTER_MEMBER;
    scan->state = is_array ? ITEM : KEY;
    return true;
}

static bool scan_token(json_scan *scan) {
    const char mark = *scan->at;
    char *const comma_before = scan->comma;
    scan->comma = mark == ',' ? scan->at : NULL;
    if (strchr(rules[scan->state].marks, mark) == NULL) {
        return rules[scan->state].takes_value ? scan_value(scan)
                                              : expected(scan, rules[scan->state].expected);
    }
    if (mark == '"') {
        scan->state = COLON;
        return scan_string(scan);
    }
    if (mark == ':' || mark == ',') {
        scan->state = mark == ':' ? VALUE : scan->state == AFTER_ITEM ? ITEM : KEY;
    } else {
        scan->state = scan->after_value[--scan->depth];
        if (comma_before != NULL) {
            *comma_before = ' ';
        }
    }
    scan->at++;
    return true;
}

bool sil_check_json_syntax(sil_text *text, sil_error *error) {
    json_scan scan = {.start = text->chars,
                      .end = text->chars + text->length,
                      .at = text->chars,
                      .state = ROOT,
                      .after_value = {END},
                      .error = error};
    while (skip_space(&scan)) {
        if (*scan.at == '\0') {
            return scan.state == END || expected(&scan, rules[scan.state].expected);
        }
        if (!scan_token(&scan)) {
            return false;
        }
    }
    return false;
}
