// A system as saved words, for snapshots that hold several.
#ifndef SIL_PARTICLES_SNAPSHOT_H
#define SIL_PARTICLES_SNAPSHOT_H

#include "core/words.h"
#include "particles/state.h"

void sil_put_system(sil_writer *writer, const sil_system *system);

// A system that has been read and validated. It points into the reader's bytes.
typedef struct sil_saved_system {
    sil_system system; // Without a host, and of its records only the count.
    sil_reader records;
} sil_saved_system;

bool sil_take_system(sil_reader *reader, sil_saved_system *saved, sil_error *error);

// Fails only if the records must grow and memory is out, and then changes nothing.
bool sil_adopt_system(sil_system *system, const sil_saved_system *saved, sil_error *error);

#endif
