// The fuzz targets. Each takes any bytes as a file of its kind, uses whatever the reader accepts,
// and aborts if a promise is broken.
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "fuzz/sandbox.h"

typedef enum fuzz_syntax { FUZZ_TEXT, FUZZ_JSON, FUZZ_WORDS, FUZZ_RECORDS, FUZZ_BYTES } fuzz_syntax;

// Whether the reader accepted the input.
typedef bool fuzz_fn(fuzz_input input);

typedef struct fuzz_target {
    const char *name;
    fuzz_fn *run;
    fuzz_syntax syntax;
} fuzz_target;

// Ends with one that has no name.
extern const fuzz_target fuzz_targets[];

// In the sandbox.
bool run_target(const fuzz_target *target, fuzz_input input);

fuzz_fn fuzz_effect, fuzz_scene, fuzz_grid, fuzz_path, fuzz_snapshot, fuzz_recording, fuzz_import,
    fuzz_image, fuzz_atlas, fuzz_workspace, fuzz_palette, fuzz_abi, fuzz_reaction;

#endif
