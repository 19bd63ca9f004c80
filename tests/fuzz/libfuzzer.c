// The program that scripts/fuzz runs: fuzz --target=NAME [--seeds=FOLDER] [LIBFUZZER OPTION...].
// It writes the target's seeds into that folder first. Without a target it lists them all.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/mutate.h"
#include "fuzz/seeds.h"
#include "sillage/io.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

static const fuzz_target *target;

static char *option(char **arguments, const char *start) {
    for (; *arguments != NULL; arguments++) {
        if (strncmp(*arguments, start, strlen(start)) == 0) {
            return *arguments + strlen(start);
        }
    }
    return NULL;
}

static void write_seed(const char *name, fuzz_input seed, bool is_valid, void *folder) {
    (void)name, (void)is_valid;
    static int count;
    char path[SIL_PATH_CAPACITY];
    snprintf(path, sizeof path, "%s/seed-%d", (const char *)folder, count++);
    sil_error error;
    require_outcome(sil_write_file(path, seed.bytes, seed.size, &error), &error);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count;
    const char *const name = option(*arguments, "--target=");
    for (target = fuzz_targets; target->name != NULL; target++) {
        if (name == NULL) {
            puts(target->name);
        } else if (strcmp(name, target->name) == 0) {
            char *const folder = option(*arguments, "--seeds=");
            if (folder != NULL) {
                for_each_seed(target, write_seed, folder);
            }
            return 0;
        }
    }
    exit(name == NULL ? EXIT_SUCCESS : EXIT_FAILURE);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    run_target(target, (fuzz_input){bytes, size});
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    mutant file = {bytes, size, capacity, seed};
    return size <= capacity && mutate(&file, target->syntax) && file.size > 0
               ? file.size
               : LLVMFuzzerMutate(bytes, size, capacity);
}
