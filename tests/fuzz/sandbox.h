// What a target runs in: a folder that it cannot leave, and too little memory for slow inputs.
#ifndef TESTS_FUZZ_SANDBOX_H
#define TESTS_FUZZ_SANDBOX_H

#include "sillage/base.h"

typedef struct fuzz_input {
    const uint8_t *bytes;
    size_t size;
} fuzz_input;

#define REQUIRE(condition) ((condition) ? (void)0 : give_up(#condition, __FILE__, __LINE__))
_Noreturn void give_up(const char *broken, const char *file, int line);

// Returns `succeeded`. A failure must have left one line of UTF-8, which is then wiped.
bool check_outcome(bool succeeded, sil_error *error);

// Requires success.
void require_outcome(bool succeeded, const sil_error *error);

void enter_sandbox(fuzz_input input);
void leave_sandbox(void);

// Larger allocations fail, until the sandbox is next entered.
void allow_allocations(size_t size);

// It gives up on an assertion, and has little memory. The input decides its instruction set.
sil_host fuzz_host(void);

// The folder lasts until the program ends, and has a grey picture of 16 x 12 as dot.png.
const char *sandbox_folder(void);

// These return the file's path, which lasts until the next call of either.
const char *sandbox_path(const char *name);
const char *put_file(const char *name, fuzz_input content);

// Files name other files, so what follows a line with a form feed becomes other.json.
const char *put_files(const char *name, fuzz_input content);

#endif
