#include "io/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 48, LONGEST_LIST = 760 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Lower case without separators, so that "SpawnOffset" and "spawn-offset" match "spawn_offset".
static size_t simplify(const char *word, char *simple) {
    size_t length = 0;
    for (; *word != '\0' && length < LONGEST_WORD; word++) {
        if (strchr("-_ ", *word) == NULL) {
            simple[length++] = (char)tolower((unsigned char)*word);
        }
    }
    simple[length] = '\0';
    return length;
}

// Insertions, deletions, replacements and swaps of neighbours.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = smaller(best, (size_t)cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = smaller(best, (size_t)cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

// Lower is nearer; SIZE_MAX is too far to suggest. A misspelling ranks first, then a name that
// starts with the word, and then one that holds the word or is held by it.
static size_t remoteness(const char *word, const char *name) {
    char typed[LONGEST_WORD + 1];
    char known[LONGEST_WORD + 1];
    const size_t typed_length = simplify(word, typed);
    const size_t known_length = simplify(name, known);
    const size_t distance = edit_distance(typed, typed_length, known, known_length);
    if (distance <= (typed_length + 1) / 3) {
        return distance;
    }
    const bool one_holds_the_other = strstr(known, typed) != NULL || strstr(typed, known) != NULL;
    if (one_holds_the_other && smaller(typed_length, known_length) >= 3) {
        const size_t rank = strncmp(known, typed, typed_length) == 0 ? 1 : 2;
        return rank * LONGEST_WORD + distance;
    }
    return SIZE_MAX;
}

const char *sil_nearest_name(const char *word, const char *const *names) {
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (; *names != NULL; names++) {
        const size_t score = remoteness(word, *names);
        if (score < least) {
            least = score;
            nearest = *names;
        }
    }
    return nearest;
}

sil_hint sil_list_names(const char *const *names) {
    static const char more[] = ", ...";
    sil_hint list = {""};
    for (size_t i = 0; names[i] != NULL; i++) {
        const size_t used = strlen(list.text);
        if (used + strlen(", ") + strlen(names[i]) + strlen(more) > LONGEST_LIST) {
            memcpy(list.text + used, more, sizeof more);
            break;
        }
        snprintf(list.text + used, sizeof list.text - used, "%s%s", i > 0 ? ", " : "", names[i]);
    }
    return list;
}

sil_hint sil_suggest(const char *word, const char *const *names) {
    sil_hint hint;
    const char *const nearest = sil_nearest_name(word, names);
    if (nearest != NULL) {
        snprintf(hint.text, sizeof hint.text, "did you mean \"%s\"?", nearest);
    } else {
        snprintf(hint.text, sizeof hint.text, "expected one of %.*s", LONGEST_LIST,
                 sil_list_names(names).text);
    }
    return hint;
}

sil_names sil_gather_names(sil_name_at *name_at) {
    sil_names list = {{NULL}};
    for (size_t i = 0; i < SIL_MOST_NAMES && name_at(i) != NULL; i++) {
        list.names[i] = name_at(i);
    }
    return list;
}

sil_hint sil_suggest_from(const char *word, sil_name_at *name_at) {
    const sil_names list = sil_gather_names(name_at);
    return sil_suggest(word, list.names);
}
