#include "studio/history.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"

struct sil_state {
    sil_state *earlier, *later;
    sil_buffer content;
};

bool sil_set_buffer(sil_buffer *buffer, sil_bytes bytes, sil_error *error) {
    void *const copy = malloc(bytes.size + 1);
    if (copy == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for a document of %zu bytes", bytes.size);
    }
    if (bytes.size > 0) {
        memcpy(copy, bytes.data, bytes.size);
    }
    free(buffer->data);
    *buffer = (sil_buffer){copy, bytes.size};
    return true;
}

void sil_free_buffer(sil_buffer *buffer) {
    free(buffer->data);
    *buffer = (sil_buffer){0};
}

sil_bytes sil_bytes_of(sil_buffer buffer) {
    return (sil_bytes){buffer.data, buffer.size};
}

bool sil_same_bytes(sil_bytes a, sil_bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

// Returns the state after it.
static sil_state *drop(sil_history *history, sil_state *state) {
    sil_state *const later = state->later;
    history->used -= state->content.size;
    sil_free_buffer(&state->content);
    free(state);
    return later;
}

static void drop_from(sil_history *history, sil_state *state) {
    while (state != NULL) {
        state = drop(history, state);
    }
}

bool sil_push_state(sil_history *history, sil_bytes bytes, sil_error *error) {
    sil_state *const earlier = history->current;
    if (earlier != NULL && sil_same_bytes(sil_bytes_of(earlier->content), bytes)) {
        return true;
    }
    sil_state *const state = calloc(1, sizeof *state);
    if (state == NULL || !sil_set_buffer(&state->content, bytes, error)) {
        free(state);
        return SIL_FAIL_MEMORY(error, "out of memory for an undo step of %zu bytes", bytes.size);
    }
    state->earlier = earlier;
    history->current = state;
    history->used += bytes.size;
    if (earlier == NULL) {
        history->oldest = state;
        return true;
    }
    drop_from(history, earlier->later);
    earlier->later = state;
    while (history->used > history->budget && history->oldest != earlier) {
        history->oldest = drop(history, history->oldest);
        history->oldest->earlier = NULL;
    }
    return true;
}

sil_bytes sil_current_state(const sil_history *history) {
    return history->current != NULL ? sil_bytes_of(history->current->content) : (sil_bytes){0};
}

static sil_state *neighbour(const sil_history *history, sil_way way) {
    const sil_state *const current = history->current;
    return current == NULL ? NULL : way == SIL_UNDO ? current->earlier : current->later;
}

bool sil_can_travel(const sil_history *history, sil_way way) {
    return neighbour(history, way) != NULL;
}

bool sil_travel(sil_history *history, sil_way way) {
    sil_state *const next = neighbour(history, way);
    if (next != NULL) {
        history->current = next;
    }
    return next != NULL;
}

void sil_clear_history(sil_history *history) {
    drop_from(history, history->oldest);
    history->oldest = history->current = NULL;
}
