// The inputs that fuzzing starts from: the project's files, and what the library writes of them.
#ifndef TESTS_FUZZ_SEEDS_H
#define TESTS_FUZZ_SEEDS_H

#include "fuzz/targets.h"

// `is_valid` is false for the inputs that once found a fault, which may be refused.
typedef void seed_fn(const char *name, fuzz_input seed, bool is_valid, void *user);

void for_each_seed(const fuzz_target *target, seed_fn *use, void *user);

#endif
