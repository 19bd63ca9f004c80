// Allocations that fail, in the program and in every library that it uses.
#include <errno.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "rig.h"

#define FAILS() fails(__func__, __builtin_return_address(0))

static bool fails(const char *what, const void *caller) {
    if (!rig_strikes(RIG_HEAP, what, caller)) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

// With $RIG_NO_BREAK the heap cannot grow in place, as under some emulators and sandboxes. glibc
// then maps memory elsewhere, and succeeds with errno at ENOMEM.
__attribute__((constructor(101))) static void block_the_break(void) {
    if (getenv("RIG_NO_BREAK") != NULL) {
        const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
        char *const end = sbrk(0);
        (void)mmap(end + -(uintptr_t)end % page, page, PROT_NONE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    }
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
