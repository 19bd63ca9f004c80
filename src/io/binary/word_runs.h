// Run-length coding of saved words, for a grid or a sprite that is mostly empty.
#ifndef SIL_IO_BINARY_WORD_RUNS_H
#define SIL_IO_BINARY_WORD_RUNS_H

#include "core/words.h"

typedef uint64_t sil_word_at_fn(const void *items, size_t index);

// A run starts with a word that is twice its length. If that is followed by one word that repeats,
// 1 is added to it. Otherwise all the run's words follow.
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
