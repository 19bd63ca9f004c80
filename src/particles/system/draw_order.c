// Sorting systems by layer. Heapsort, because qsort takes no context and may allocate.
#include "particles/system/state.h"

static bool is_drawn_before(const sil_system *const *systems, size_t a, size_t b) {
    if (systems[a]->layer != systems[b]->layer) {
        return systems[a]->layer < systems[b]->layer;
    }
    if (systems[a]->z_offset != systems[b]->z_offset) {
        return systems[a]->z_offset < systems[b]->z_offset;
    }
    return a < b;
}

// Puts `item` into the heap at the vacant place `at`, or below it.
static void sift_down(const sil_system *const *systems, size_t *heap, size_t count, size_t at,
                      size_t item) {
    for (size_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count && is_drawn_before(systems, heap[child], heap[child + 1])) {
            child++;
        }
        if (!is_drawn_before(systems, item, heap[child])) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = item;
}

void sil_get_draw_order(const sil_system *const *systems, size_t count, size_t *order) {
    for (size_t at = count; at-- > 0;) {
        sift_down(systems, order, count, at, at);
    }
    for (size_t end = count; end-- > 1;) {
        const size_t item = order[end];
        order[end] = order[0];
        sift_down(systems, order, end, 0, item);
    }
}
