// One level of the multigrid solver, and the work on one of its rows for each instruction set.
//
// A row holds its even columns first and then its odd ones, so that the cells of one colour of the
// chequerboard lie side by side. Each half ends in padding, which has no links. A group is a
// vector of the even half and the one at the same place in the odd half.
#ifndef SIL_FIELD_MULTIGRID_KERNEL_H
#define SIL_FIELD_MULTIGRID_KERNEL_H

#include "core/dispatch.h"
#include "field/faces.h"

// How well a cell is joined to others: through each `sil_side`, and then to the outside. At an edge
// that wraps, a link leads round to the far side. Last comes 1 over their total, or 0 without any.
enum { SIL_LINK_OUTSIDE = SIL_SIDES, SIL_LINK_INVERSE, SIL_LINKS };

// A group's links make a block: for each half and each kind of link, a vector of floats. Most
// groups lie in the open, with four links of 1, or inside a wall. They share these two blocks, and
// so the others lie close together in the cache.
enum { SIL_OPEN_BLOCK, SIL_SOLID_BLOCK, SIL_SHARED_BLOCKS };

typedef struct sil_multigrid_kernels sil_multigrid_kernels;

typedef struct sil_level {
    ptrdiff_t width, height;
    ptrdiff_t groups; // In a row.
    ptrdiff_t half;   // The places of half a row. At least two are left over after the groups.
    const sil_multigrid_kernels *kernels;
    float *links;    // The blocks.
    int32_t *blocks; // For each group, the number of its block.
    double *given, *answer;
} sil_level;

// Also for the columns -1 and `width`, which lie in the padding.
static inline ptrdiff_t sil_place_of(const sil_level *level, ptrdiff_t x, ptrdiff_t z) {
    return (2 * z + (x + 2) % 2) * level->half + (x + 2) / 2 - 1;
}

// Where a vector starts in a level's `links`.
static inline ptrdiff_t sil_link_place(ptrdiff_t lanes, ptrdiff_t block, ptrdiff_t half, int link) {
    return ((2 * block + half) * SIL_LINKS + link) * lanes;
}

// A cell's excess is the left side of its equation. The kernels that find it need copies of a row's
// end cells in the columns -1 and `width`, if its ends are linked.
struct sil_multigrid_kernels {
    ptrdiff_t lanes;
    // Gauss-Seidel on the groups from `from` up to `to`, in the even (0) or the odd (1) half.
    void (*relax)(const sil_level *level, ptrdiff_t z, ptrdiff_t half, ptrdiff_t from,
                  ptrdiff_t to);
    // Adds what the answer's excess lacks of the given sum in column x to `sums[x / 2]`.
    void (*add_errors)(const sil_level *level, ptrdiff_t z, double *sums);
    // Writes the excess of `values` over the answer. Returns `sum` plus the products of the two,
    // added from left to right.
    double (*apply)(const sil_level *level, ptrdiff_t z, const double *values, double sum);
    // result = a + factor * b, for `count` places: whole vectors. `result` may be `a` or `b`.
    void (*add_scaled)(double *result, const double *a, double factor, const double *b,
                       ptrdiff_t count);
};

SIL_DECLARE_KERNELS(sil_multigrid_kernels, sil_multigrid)

#endif
