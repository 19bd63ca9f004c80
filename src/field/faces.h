// A face is the side that two cells share, or a cell's side on an edge. Arrays of faces hold the
// left and right ones first, and then the bottom and top ones.
#ifndef SIL_FIELD_FACES_H
#define SIL_FIELD_FACES_H

#include "sillage/field.h"

typedef enum sil_side { SIL_LEFT, SIL_RIGHT, SIL_BOTTOM, SIL_TOP, SIL_SIDES } sil_side;

// A set of sides has the bit `1 << side` for each.
enum { SIL_ALL_SIDES = (1 << SIL_SIDES) - 1 };

// What lies beyond an edge that does not wrap, in place of a cell's index.
enum { SIL_BEYOND_CLOSED = -1, SIL_BEYOND_OPEN = -2 };

typedef struct sil_lattice {
    ptrdiff_t width, height;
    sil_edges edges;
} sil_lattice;

static inline sil_lattice sil_lattice_of(const sil_field_def *def) {
    return (sil_lattice){def->width, def->height, def->edges};
}

static inline ptrdiff_t sil_x_face_count(const sil_lattice *lattice) {
    return (lattice->width + 1) * lattice->height;
}

static inline ptrdiff_t sil_face_count(const sil_lattice *lattice) {
    return sil_x_face_count(lattice) + lattice->width * (lattice->height + 1);
}

static inline ptrdiff_t sil_face_of(const sil_lattice *lattice, ptrdiff_t x, ptrdiff_t z,
                                    sil_side side) {
    return side <= SIL_RIGHT
               ? z * (lattice->width + 1) + x + (side == SIL_RIGHT)
               : sil_x_face_count(lattice) + (z + (side == SIL_TOP)) * lattice->width + x;
}

static inline ptrdiff_t sil_beyond(sil_edge_type edge, ptrdiff_t wrapped) {
    return edge == SIL_EDGE_WRAP   ? wrapped
           : edge == SIL_EDGE_OPEN ? SIL_BEYOND_OPEN
                                   : SIL_BEYOND_CLOSED;
}

static inline ptrdiff_t sil_neighbour_of(const sil_lattice *lattice, ptrdiff_t x, ptrdiff_t z,
                                         sil_side side) {
    const ptrdiff_t width = lattice->width;
    const ptrdiff_t cell = z * width + x;
    if (side == SIL_LEFT) {
        return x > 0 ? cell - 1 : sil_beyond(lattice->edges.left, cell + width - 1);
    }
    if (side == SIL_RIGHT) {
        return x + 1 < width ? cell + 1 : sil_beyond(lattice->edges.right, cell - x);
    }
    if (side == SIL_BOTTOM) {
        return z > 0 ? cell - width
                     : sil_beyond(lattice->edges.bottom, (lattice->height - 1) * width + x);
    }
    return z + 1 < lattice->height ? cell + width : sil_beyond(lattice->edges.top, x);
}

// Whether anything may cross that side of a cell.
static inline bool sil_is_passable(const sil_lattice *lattice, const uint8_t *solid, ptrdiff_t x,
                                   ptrdiff_t z, sil_side side) {
    const ptrdiff_t other = sil_neighbour_of(lattice, x, z, side);
    return other != SIL_BEYOND_CLOSED && solid[z * lattice->width + x] == 0 &&
           (other == SIL_BEYOND_OPEN || solid[other] == 0);
}

// The seam is where two wrapping edges meet. A face on it has two indices, one on each edge, and
// this copies the value at the lower index to the higher.
static inline void sil_join_seams(const sil_lattice *lattice, double *faces) {
    for (ptrdiff_t z = 0; lattice->edges.left == SIL_EDGE_WRAP && z < lattice->height; z++) {
        faces[sil_face_of(lattice, lattice->width - 1, z, SIL_RIGHT)] =
            faces[sil_face_of(lattice, 0, z, SIL_LEFT)];
    }
    for (ptrdiff_t x = 0; lattice->edges.bottom == SIL_EDGE_WRAP && x < lattice->width; x++) {
        faces[sil_face_of(lattice, x, lattice->height - 1, SIL_TOP)] =
            faces[sil_face_of(lattice, x, 0, SIL_BOTTOM)];
    }
}

#endif
