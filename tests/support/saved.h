// Snapshots in memory and on disk.
#ifndef TESTS_SUPPORT_SAVED_H
#define TESTS_SUPPORT_SAVED_H

#include "support/support.h"

// Free `bytes` afterwards. They are exactly `size` long, so that the sanitizer sees any overrun.
typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

saved save_system(const sil_system *system);
saved save_scene(const sil_scene *scene);
saved copy_of_start(saved whole, size_t size);

// From tests/formats.
saved read_sample(const char *name);

// Makes the closing checksum fit the changed bytes, so that a reader gets to see them.
void reseal(saved snapshot);

#endif
