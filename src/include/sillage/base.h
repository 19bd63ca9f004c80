// Value types, errors and the services that the embedding program provides.
//
// Units everywhere: world units, seconds, degrees counter-clockwise from +x, y up. Colours are
// straight (not premultiplied) sRGB from 0 to 1.
//
// A call that can fail returns false or NULL and leaves its object as it was. Where it takes a
// `sil_error *`, that comes last, may be NULL, and has a meaning only after a failure.
//
// No other pointer may be NULL, unless its call says so.
//
// Structs gain members in later versions. Start from the `sil_default_` function where there is
// one, and otherwise from zeros, and set members by name.
//
// The library has no global state. Calls that take a const object may run on several threads at
// once, as long as no call that changes that object runs beside them.
#ifndef SILLAGE_BASE_H
#define SILLAGE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SIL_VERSION "1.0.0"
#define SIL_VERSION_MAJOR 1
#define SIL_VERSION_MINOR 0
#define SIL_VERSION_PATCH 0

typedef struct sil_vec2 {
    float x, y;
} sil_vec2;

typedef struct sil_color {
    float r, g, b, a;
} sil_color;

typedef struct sil_rgba8 {
    uint8_t r, g, b, a;
} sil_rgba8;

/// An axis-aligned rectangle.
typedef struct sil_bounds {
    sil_vec2 min, max;
} sil_bounds;

/// A view of `width * height` straight-alpha pixels, top row first. It does not own them.
typedef struct sil_image {
    int width, height;
    const sil_rgba8 *pixels;
} sil_image;

enum { SIL_ERROR_CAPACITY = 1024, SIL_ERROR_FIELD_CAPACITY = 64 };

/// The kinds of failure. Later versions may add to them.
typedef enum sil_error_code {
    SIL_ERROR_NONE,      ///< Of a zeroed `sil_error`. No failure has it.
    SIL_ERROR_INVALID,   ///< A value is not allowed, or a file is malformed.
    SIL_ERROR_TOO_LARGE, ///< A file, a picture or a count is past one of the library's limits.
    SIL_ERROR_MEMORY,    ///< An allocation failed. The same call may succeed later.
    SIL_ERROR_NOT_FOUND, ///< There is no file, and nothing built in, of that name.
    SIL_ERROR_SYSTEM     ///< The operating system or SDL refused, as with a full disk.
} sil_error_code;

/// Why a call failed. The message is for people and may be reworded; a program reads the rest.
typedef struct sil_error {
    char message[SIL_ERROR_CAPACITY]; ///< One line of UTF-8: the cause, and what is allowed.
    sil_error_code code;
    int system;  ///< The index in its scene of the system at fault, or -1.
    int emitter; ///< The index in its effect of the emitter at fault, or -1.
    /// The setting at fault by its key in files, such as "noise.strength", or empty.
    char field[SIL_ERROR_FIELD_CAPACITY];
} sil_error;

/// Instruction sets, narrowest first. The choice changes the speed and never a bit of a result.
typedef enum sil_simd {
    SIL_SIMD_SCALAR,
    SIL_SIMD_SSE2, ///< Also stands for WebAssembly's vectors, which are as wide.
    SIL_SIMD_NEON,
    SIL_SIMD_AVX2,
    SIL_SIMD_AVX512,
    SIL_SIMD_COUNT
} sil_simd;

/// The widest instruction set that this build and processor have, up to `cap`.
sil_simd sil_best_simd(sil_simd cap);

/// "scalar", "sse2", "neon", "avx2" or "avx512".
const char *sil_simd_name(sil_simd simd);

/// Memory for the library. `allocate` behaves like malloc; `release` gets the same size back.
typedef struct sil_allocator {
    void *(*allocate)(size_t size, void *user);
    void (*release)(void *memory, size_t size, void *user);
    void *user;
} sil_allocator;

/// One piece of work. `worker` is below `sil_threads.count` and names the thread that runs it.
typedef void sil_task_fn(int index, int worker, void *context);

/// The caller's threads. `run` calls `task` once for each index below `task_count`, in any order,
/// never twice at once with the same worker, and returns when all have finished.
typedef struct sil_threads {
    void (*run)(sil_task_fn *task, int task_count, void *context, void *user);
    int count;
    void *user;
} sil_threads;

/// Told of a programming mistake, such as playing an invalid descriptor, in every build type. If
/// `report` returns, the call that found the mistake changes nothing and fails.
typedef struct sil_assert_handler {
    void (*report)(const char *message, void *user);
    void *user;
} sil_assert_handler;

/// What the embedding program provides. Each object copies the host that it was created with, and
/// whatever the `user` pointers lead to must outlive it.
typedef struct sil_host {
    sil_allocator allocator;
    sil_threads threads;
    sil_assert_handler assert_handler;
    sil_simd simd_cap;
} sil_host;

/// malloc and free, the calling thread alone, a handler that prints and aborts, and no cap.
sil_host sil_default_host(void);

#ifdef __cplusplus
}
#endif

#endif
