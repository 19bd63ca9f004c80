// Working memory that is kept from frame to frame.
#ifndef SIL_DRAW_SCRATCH_H
#define SIL_DRAW_SCRATCH_H

#include "core/host.h"
#include "core/wide.h"

typedef struct sil_scratch {
    void *memory;
    size_t count;
} sil_scratch;

// Room for `count` items, always of one size, or NULL. Growing loses the contents.
SIL_INLINE void *sil_reserve(const sil_host *host, sil_scratch *scratch, size_t count,
                             size_t item_size) {
    if (count > scratch->count) {
        sil_release(host, scratch->memory);
        scratch->memory = sil_allocate(host, count, item_size);
        scratch->count = scratch->memory != NULL ? count : 0;
    }
    return scratch->memory;
}

#endif
