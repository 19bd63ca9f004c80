#include "cli/environment.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/parse.h"
#include "io/suggest.h"
#include "sillage/sdl.h"

bool read_simd_cap(sil_simd *cap, sil_error *error) {
    const char *const text = getenv("SILLAGE_SIMD");
    if (text == NULL || *text == '\0') {
        return true;
    }
    const char *names[SIL_SIMD_COUNT + 1] = {NULL};
    for (sil_simd simd = SIL_SIMD_SCALAR; simd < SIL_SIMD_COUNT; simd++) {
        names[simd] = sil_simd_name(simd);
        if (strcmp(text, names[simd]) == 0) {
            *cap = simd;
            return true;
        }
    }
    return SIL_FAIL(error, "SILLAGE_SIMD is \"%s\"; expected one of %s", text,
                    sil_list_names(names).text);
}

bool read_thread_count(int *count, sil_error *error) {
    const char *const text = getenv("SILLAGE_THREADS");
    if (text == NULL || *text == '\0') {
        return true;
    }
    uint64_t number;
    if (!sil_parse_uint64(text, &number) || number < 1 || number > SIL_SDL_MAX_THREADS) {
        return SIL_FAIL(error, "SILLAGE_THREADS is \"%s\"; expected a whole number from 1 to %d",
                        text, SIL_SDL_MAX_THREADS);
    }
    *count = (int)number;
    return true;
}
