// Allocations that fail, in the program and in every library that it uses.
#include <errno.h>
#include <stddef.h>

#include "rig.h"

#define FAILS() fails(__func__, __builtin_return_address(0))

static bool fails(const char *what, const void *caller) {
    if (!rig_strikes(RIG_HEAP, what, caller)) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) {
    FIND_NEXT(malloc)
    return FAILS() ? NULL : next(size);
}

void *calloc(size_t count, size_t size) {
    FIND_NEXT(calloc)
    return FAILS() ? NULL : next(count, size);
}

void *realloc(void *block, size_t size) {
    FIND_NEXT(realloc)
    return size > 0 && FAILS() ? NULL : next(block, size);
}
