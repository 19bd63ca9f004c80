// Long rows of words with their repeats folded, as in a grid or a sprite that is mostly empty.
#ifndef SIL_IO_BINARY_WORD_RUNS_H
#define SIL_IO_BINARY_WORD_RUNS_H

#include "core/words.h"

typedef uint64_t sil_word_at_fn(const void *items, size_t index);

// Each run is twice its length, plus 1 if one word stands for all of it, and then its words.
void sil_put_runs(sil_writer *writer, sil_word_at_fn *word_at, const void *items, size_t count);

// Start with `reader` and with `left`, the count that was put.
typedef struct sil_run_reader {
    sil_reader *reader;
    uint64_t left, left_in_run;
    uint64_t word;
    bool repeats;
} sil_run_reader;

uint64_t sil_take_run_word(sil_run_reader *runs);

#endif
