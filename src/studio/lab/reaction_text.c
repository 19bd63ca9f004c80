#include "studio/lab/reaction_text.h"

#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/text.h"

enum { MOST_QUOTED_BYTES = 40 };

typedef enum token_type { END, SPACE, PLUS, ARROW, OTHER_ARROW, WORD } token_type;

typedef struct token {
    token_type type;
    const char *text;
    size_t length;
} token;

// Text that is pasted from a document may have typographic spaces and dashes.
static token find_sign(const char *at) {
    static const struct {
        const char *text;
        token_type type;
    } signs[] = {{" ", SPACE},         {"\t", SPACE},
                 {"\r", SPACE},        {"\n", SPACE},
                 {"\xC2\xA0", SPACE},  {"\xE2\x80\x89", SPACE},
                 {"+", PLUS},          {"\xE2\x80\xAF", SPACE},
                 {"->", ARROW},        {"-->", ARROW},
                 {"=>", ARROW},        {"–>", ARROW},
                 {"→", ARROW},         {"⟶", ARROW},
                 {"⇒", ARROW},         {"<->", OTHER_ARROW},
                 {"<=>", OTHER_ARROW}, {"<-", OTHER_ARROW},
                 {"←", OTHER_ARROW},   {"↔", OTHER_ARROW},
                 {"⇌", OTHER_ARROW}};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        const size_t length = strlen(signs[i].text);
        if (strncmp(at, signs[i].text, length) == 0) {
            return (token){signs[i].type, at, length};
        }
    }
    return (token){*at == '\0' ? END : WORD, at, 0};
}

static token token_after(token last) {
    token next = find_sign(last.text + last.length);
    while (next.type == SPACE) {
        next = find_sign(next.text + next.length);
    }
    while (next.type == WORD && find_sign(next.text + next.length).type == WORD) {
        next.length++;
    }
    return next;
}

static bool is_word(token word, const char *text) {
    return strlen(text) == word.length && memcmp(word.text, text, word.length) == 0;
}

static bool refuse(token word, const char *why, sil_error *error) {
    char quoted[MOST_QUOTED_BYTES + 1] = {0};
    memcpy(quoted, word.text, word.length < MOST_QUOTED_BYTES ? word.length : MOST_QUOTED_BYTES);
    sil_make_printable(quoted);
    return SIL_FAIL(error, "\"%s%s\" %s", quoted, word.length > MOST_QUOTED_BYTES ? "…" : "", why);
}

typedef struct parser {
    token next;
    const sil_species *species;
    size_t species_count;
    sil_error *error;
} parser;

// Its index, or else the count.
static size_t find_name(const parser *p, token name) {
    size_t index = 0;
    while (index < p->species_count && !is_word(name, p->species[index].name)) {
        index++;
    }
    return index;
}

static bool refuse_name(const parser *p, token name) {
    char why[SIL_REACTION_TEXT_CAPACITY] = "is not a species. The species are";
    for (size_t i = 0; i < p->species_count; i++) {
        const size_t length = strlen(why);
        snprintf(why + length, sizeof why - length, " %s%s", p->species[i].name,
                 i + 1 < p->species_count ? "," : ".");
    }
    return refuse(name, why, p->error);
}

// A name, with or without a count before it.
static bool take_term(parser *p, int32_t *counts) {
    _Static_assert(SIL_MAX_REACTION_COUNT == 8, "a count is one digit, and messages name it");
    const token number = {WORD, p->next.text, strspn(p->next.text, "0123456789.,")};
    const bool has_count = number.length > 0;
    const int32_t count = has_count ? number.text[0] - '0' : 1;
    if (number.length > 1 || count < 1 || count > SIL_MAX_REACTION_COUNT) {
        return refuse(number, "is not a count. Use a whole number from 1 to 8.", p->error);
    }
    const token name = token_after(number);
    if (name.type != WORD) {
        return refuse(number, "needs a species after it.", p->error);
    }
    const size_t index = find_name(p, name);
    if (index == p->species_count) {
        return refuse_name(p, name);
    }
    counts[index] += count;
    p->next = token_after(name);
    return counts[index] <= SIL_MAX_REACTION_COUNT ||
           refuse(name, "counts more than 8 times on one side.", p->error);
}

static bool take_side(parser *p, int32_t *counts) {
    const token second = token_after(p->next);
    // "nothing" is how the field's messages write it.
    const bool is_empty =
        is_word(p->next, "0") || is_word(p->next, "∅") ||
        (is_word(p->next, "nothing") && find_name(p, p->next) == p->species_count);
    if (is_empty && second.type != WORD && second.type != PLUS) {
        p->next = second;
    }
    if (p->next.type == PLUS) {
        return refuse(p->next, "needs a species before it.", p->error);
    }
    while (p->next.type == WORD) {
        if (!take_term(p, counts)) {
            return false;
        }
        const token sign = p->next;
        if (sign.type == WORD) {
            return refuse(sign, "stands where + or -> belongs.", p->error);
        }
        if (sign.type == PLUS) {
            p->next = token_after(sign);
            if (p->next.type != WORD) {
                return refuse(sign, "needs a species after it.", p->error);
            }
        }
    }
    return p->next.type != OTHER_ARROW ||
           refuse(p->next, "is not ->. Write each direction as a reaction of its own.", p->error);
}

bool sil_parse_reaction(const char *text, const sil_species *species, size_t species_count,
                        sil_reaction *reaction, sil_error *error) {
    parser p = {token_after((token){.text = text}), species, species_count, error};
    sil_reaction parsed = {.rate = reaction->rate};
    if (!take_side(&p, parsed.from)) {
        return false;
    }
    const token arrow = p.next;
    if (arrow.type != ARROW) {
        return SIL_FAIL(error, "\"->\" is missing between what is used up and what is made.");
    }
    p.next = token_after(arrow);
    if (!take_side(&p, parsed.to)) {
        return false;
    }
    if (p.next.type != END) {
        return refuse(p.next, "is a second arrow. Write each step as a reaction of its own.",
                      error);
    }
    int32_t total = 0;
    for (size_t i = 0; i < species_count; i++) {
        total += parsed.from[i] + parsed.to[i];
    }
    if (total == 0) {
        return refuse(arrow, "needs a species on at least one side.", error);
    }
    *reaction = parsed;
    return true;
}

static void append(char *text, const char *more) {
    const size_t length = strlen(text);
    snprintf(text + length, SIL_REACTION_TEXT_CAPACITY - length, "%s", more);
}

static void append_side(char *text, const int32_t *counts, const sil_species *species,
                        size_t species_count) {
    const char *separator = text[0] != '\0' ? " " : "";
    for (size_t i = 0; i < species_count; i++) {
        if (counts[i] > 0) {
            const char count[] = {(char)('0' + counts[i]), ' ', '\0'};
            append(text, separator);
            append(text, counts[i] > 1 ? count : "");
            append(text, species[i].name);
            separator = " + ";
        }
    }
}

void sil_format_reaction(const sil_reaction *reaction, const sil_species *species,
                         size_t species_count, char text[SIL_REACTION_TEXT_CAPACITY]) {
    text[0] = '\0';
    append_side(text, reaction->from, species, species_count);
    append(text, text[0] != '\0' ? " ->" : "->");
    append_side(text, reaction->to, species, species_count);
}
