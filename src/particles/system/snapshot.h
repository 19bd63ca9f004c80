// A system as saved words, for snapshots that hold several.
#ifndef SIL_PARTICLES_SYSTEM_SNAPSHOT_H
#define SIL_PARTICLES_SYSTEM_SNAPSHOT_H

#include "core/words.h"
#include "particles/system/state.h"

// A checksum leaves out the records that the last step wrote over. Only drawing that step reads
// them, and no later state depends on them.
typedef enum sil_saving { SIL_FOR_SNAPSHOT, SIL_FOR_CHECKSUM } sil_saving;

// `written` serves all the systems of one snapshot.
void sil_put_system(sil_writer *writer, const sil_system *system, sil_saving saving,
                    sil_written_pixels *written);

// A system that has been read and validated. It points into the reader's bytes.
typedef struct sil_saved_system {
    sil_system system; // Without a host or tracks.
    sil_effect effect;
    sil_parent_link links[SIL_MAX_EMITTERS]; // With the last births as they were saved.
    sil_reader records;
    bool has_replaced; // They follow the other records.
} sil_saved_system;

// The pixels of its images go into `store`, which the caller clears after adopting it.
bool sil_take_system(sil_reader *reader, const sil_host *host, sil_pixel_store *store,
                     sil_saved_system *saved, sil_error *error);

size_t sil_saved_storage(const sil_saved_system *saved);

// Fails only if the storage must grow and memory is out, and then changes nothing.
bool sil_adopt_system(sil_system *system, const sil_saved_system *saved, sil_error *error);

#endif
