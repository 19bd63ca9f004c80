#include "io/binary/word_runs.h"

// A shorter one saves nothing.
enum { SHORTEST_REPEAT = 4 };

static size_t count_equal(sil_word_at_fn *word_at, const void *items, size_t from, size_t end) {
    const uint64_t word = word_at(items, from);
    size_t next = from + 1;
    while (next < end && word_at(items, next) == word) {
        next++;
    }
    return next - from;
}

void sil_put_runs(sil_writer *writer, sil_word_at_fn *word_at, const void *items, size_t count) {
    for (size_t at = 0; at < count;) {
        size_t plain_end = at;
        size_t repeated = 0;
        while (plain_end < count &&
               (repeated = count_equal(word_at, items, plain_end, count)) < SHORTEST_REPEAT) {
            plain_end += repeated;
        }
        if (plain_end > at) {
            sil_put_word(writer, 2 * (uint64_t)(plain_end - at));
        }
        for (; at < plain_end; at++) {
            sil_put_word(writer, word_at(items, at));
        }
        if (at < count) {
            sil_put_word(writer, 2 * (uint64_t)repeated + 1);
            sil_put_word(writer, word_at(items, at));
            at += repeated;
        }
    }
}

uint64_t sil_take_run_word(sil_run_reader *runs) {
    const bool starts_run = runs->left_in_run == 0;
    if (starts_run) {
        const uint64_t head = sil_take_at_most(runs->reader, 2 * runs->left + 1);
        runs->left_in_run = head / 2;
        runs->repeats = head % 2 == 1;
    }
    if (runs->left_in_run == 0) {
        runs->reader->failed = true;
        return 0;
    }
    if (starts_run || !runs->repeats) {
        runs->word = sil_take_word(runs->reader);
    }
    runs->left_in_run--;
    runs->left--;
    return runs->word;
}
