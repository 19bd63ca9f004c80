#include "field/multigrid_kernel.h"

#include "core/wide.h"

// Where the first cell of half a row and its neighbours lie. The right one follows the left.
typedef struct half_row {
    ptrdiff_t half, own, left, below, above;
} half_row;

SIL_INLINE half_row half_row_of(const sil_level *level, ptrdiff_t z, ptrdiff_t half) {
    return (half_row){
        .half = half,
        .own = sil_place_of(level, half, z),
        .left = sil_place_of(level, half - 1, z),
        .below = sil_place_of(level, half, z > 0 ? z - 1 : level->height - 1),
        .above = sil_place_of(level, half, z + 1 < level->height ? z + 1 : 0),
    };
}

SIL_INLINE wd link_of(const sil_level *level, int32_t block, half_row row, int link) {
    return wd_load_floats(level->links + sil_link_place(WD_LANES, block, row.half, link));
}

// The order of operations fixes the bits. Leaving out a factor of 1 or a term of 0 changes none.
SIL_INLINE wd excess_at(const sil_level *level, int32_t block, const double *values, half_row row,
                        ptrdiff_t i) {
    const wd own = wd_load(values + row.own + i);
    const wd left = wd_sub(own, wd_load(values + row.left + i));
    const wd right = wd_sub(own, wd_load(values + row.left + i + 1));
    const wd below = wd_sub(own, wd_load(values + row.below + i));
    const wd above = wd_sub(own, wd_load(values + row.above + i));
    if (block == SIL_OPEN_BLOCK) {
        return wd_add(wd_add(left, right), wd_add(below, above));
    }
    const wd along_x = wd_add(wd_mul(link_of(level, block, row, SIL_LEFT), left),
                              wd_mul(link_of(level, block, row, SIL_RIGHT), right));
    const wd along_z = wd_add(wd_mul(link_of(level, block, row, SIL_BOTTOM), below),
                              wd_mul(link_of(level, block, row, SIL_TOP), above));
    return wd_add(wd_add(along_x, along_z),
                  wd_mul(link_of(level, block, row, SIL_LINK_OUTSIDE), own));
}

SIL_INLINE wd error_at(const sil_level *level, int32_t block, half_row row, ptrdiff_t i) {
    return wd_sub(wd_load(level->given + row.own + i),
                  excess_at(level, block, level->answer, row, i));
}

// Each kernel works from a copy of the level, which the compiler can keep in registers.
static void relax(const sil_level *shared, ptrdiff_t z, ptrdiff_t half, ptrdiff_t from,
                  ptrdiff_t to) {
    const sil_level level = *shared;
    const int32_t *const blocks = level.blocks + z * level.groups;
    const half_row row = half_row_of(&level, z, half);
    double *const answer = level.answer + row.own;
    for (ptrdiff_t group = from; group < to; group++) {
        const ptrdiff_t i = group * WD_LANES;
        const int32_t block = blocks[group];
        const wd inverse =
            block == SIL_OPEN_BLOCK ? wd_set(0.25) : link_of(&level, block, row, SIL_LINK_INVERSE);
        wd_store(answer + i,
                 wd_add(wd_load(answer + i), wd_mul(error_at(&level, block, row, i), inverse)));
    }
}

static void add_errors(const sil_level *shared, ptrdiff_t z, double *sums) {
    const sil_level level = *shared;
    const int32_t *const blocks = level.blocks + z * level.groups;
    const half_row even = half_row_of(&level, z, 0);
    const half_row odd = half_row_of(&level, z, 1);
    for (ptrdiff_t group = 0; group < level.groups; group++) {
        const ptrdiff_t i = group * WD_LANES;
        const int32_t block = blocks[group];
        wd_store(sums + i, wd_add(wd_add(wd_load(sums + i), error_at(&level, block, even, i)),
                                  error_at(&level, block, odd, i)));
    }
}

// Each addition to `sum` waits for the one before, and the vectors are worked out meanwhile.
static double apply(const sil_level *shared, ptrdiff_t z, const double *values, double sum) {
    const sil_level level = *shared;
    const int32_t *const blocks = level.blocks + z * level.groups;
    const half_row halves[2] = {half_row_of(&level, z, 0), half_row_of(&level, z, 1)};
    for (ptrdiff_t group = 0; group < level.groups; group++) {
        const ptrdiff_t i = group * WD_LANES;
        const int32_t block = blocks[group];
        double products[2][WD_LANES];
        for (int half = 0; half < 2; half++) {
            const ptrdiff_t place = halves[half].own + i;
            const wd excess = excess_at(&level, block, values, halves[half], i);
            wd_store(level.answer + place, excess);
            wd_store(products[half], wd_mul(excess, wd_load(values + place)));
        }
        for (int lane = 0; lane < WD_LANES && block != SIL_SOLID_BLOCK; lane++) {
            sum = sum + products[0][lane] + products[1][lane];
        }
    }
    return sum;
}

static void add_scaled(double *result, const double *a, double factor, const double *b,
                       ptrdiff_t count) {
    for (ptrdiff_t i = 0; i < count; i += WD_LANES) {
        wd_store(result + i, wd_add(wd_load(a + i), wd_mul(wd_set(factor), wd_load(b + i))));
    }
}

const sil_multigrid_kernels SIL_KERNEL(sil_multigrid) = {
    .lanes = WD_LANES,
    .relax = relax,
    .add_errors = add_errors,
    .apply = apply,
    .add_scaled = add_scaled,
};
