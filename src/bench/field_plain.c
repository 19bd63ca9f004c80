#include "bench/field_plain.h"

#include <string.h>

static void pass_face(const double *old, double *next, size_t i, size_t j, double a, double b) {
    const double flux = a * (old[i] - old[j]) + b * (b >= 0 ? old[i] : old[j]);
    next[i] -= flux;
    next[j] += flux;
}

void plain_substep(const plain_field *field) {
    const plain_field p = *field;
    const size_t count = p.width * p.height;
    memcpy(p.scratch, p.cells, count * sizeof *p.cells);
    for (size_t z = 0; z < p.height; z++) {
        for (size_t x = 0; x < p.width; x++) {
            const size_t i = z * p.width + x;
            if (x + 1 < p.width) {
                pass_face(p.cells, p.scratch, i, i + 1, p.a, p.bx);
            }
            if (z + 1 < p.height) {
                pass_face(p.cells, p.scratch, i, i + p.width, p.a, p.bz);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        const double value = p.scratch[i] * p.f;
        p.cells[i] = value > 0 ? value : 0;
    }
}
