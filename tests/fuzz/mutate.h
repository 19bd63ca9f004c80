// Mutations that keep a file's syntax, and so reach validation and the simulation far more often
// than changed bytes do.
#ifndef TESTS_FUZZ_MUTATE_H
#define TESTS_FUZZ_MUTATE_H

#include "fuzz/targets.h"

typedef struct mutant {
    uint8_t *bytes;
    size_t size, capacity;
    uint64_t random;
} mutant;

// False where it leaves the turn to libFuzzer's own mutations.
bool mutate(mutant *file, fuzz_syntax syntax);

#endif
