// Undo and redo, as whole states of any size.
#ifndef SIL_STUDIO_HISTORY_H
#define SIL_STUDIO_HISTORY_H

#include "sillage/base.h"

typedef struct sil_bytes {
    const void *data; // Aligned as by malloc.
    size_t size;
} sil_bytes;

// Owns its bytes. Starts zeroed.
typedef struct sil_buffer {
    void *data;
    size_t size;
} sil_buffer;

// Copies `bytes`, or leaves the buffer as it was.
bool sil_set_buffer(sil_buffer *buffer, sil_bytes bytes, sil_error *error);
void sil_free_buffer(sil_buffer *buffer);
sil_bytes sil_bytes_of(sil_buffer buffer);
bool sil_same_bytes(sil_bytes a, sil_bytes b);

typedef struct sil_state sil_state;

// Starts zeroed but for `budget`.
typedef struct sil_history {
    size_t budget; // Past this many bytes the oldest states go, but never the last step.
    size_t used;
    sil_state *oldest, *current;
} sil_history;

// Makes a copy the current state, and drops what could be redone. An equal state changes nothing.
bool sil_push_state(sil_history *history, sil_bytes bytes, sil_error *error);

// Empty before the first push.
sil_bytes sil_current_state(const sil_history *history);

typedef enum sil_way { SIL_UNDO, SIL_REDO } sil_way;

bool sil_can_travel(const sil_history *history, sil_way way);

// One step, if there is one.
bool sil_travel(sil_history *history, sil_way way);

void sil_clear_history(sil_history *history);

#endif
