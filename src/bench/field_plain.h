// What the field's speed is compared with: the face form of transport, written plainly.
#ifndef SIL_BENCH_FIELD_PLAIN_H
#define SIL_BENCH_FIELD_PLAIN_H

#include <stddef.h>

typedef struct plain_field {
    size_t width, height;
    double a, bx, bz, f; // As in the manual.
    double *cells, *scratch;
} plain_field;

void plain_substep(const plain_field *field);

#endif
