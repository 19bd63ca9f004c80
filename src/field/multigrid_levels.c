// The multigrid solver's levels: their memory, and the links between their cells.
#include <string.h>

#include "core/host.h"
#include "field/multigrid.h"

// A row's two ends must lie in different groups, so a narrow level goes cell by cell.
static sil_level shape_level(ptrdiff_t width, ptrdiff_t height, sil_simd simd) {
    const sil_multigrid_kernels *const widest = sil_multigrid_for(simd);
    const sil_multigrid_kernels *const kernels =
        width > 2 * widest->lanes ? widest : &sil_multigrid_scalar;
    const ptrdiff_t lanes = kernels->lanes;
    const ptrdiff_t groups = (width + 2 * lanes - 1) / (2 * lanes);
    return (sil_level){
        .width = width,
        .height = height,
        .groups = groups,
        .half = groups * lanes + (lanes > 2 ? lanes : 2),
        .kernels = kernels,
    };
}

static size_t place_count(const sil_level *level) {
    return (size_t)(2 * level->half * level->height);
}

static size_t group_count(const sil_level *level) {
    return (size_t)(level->groups * level->height);
}

// With room for a block for each group.
static size_t link_count(const sil_level *level) {
    return (SIL_SHARED_BLOCKS + group_count(level)) * 2 * SIL_LINKS * (size_t)level->kernels->lanes;
}

static double *take_array(double **memory, const sil_level *level) {
    double *const array = *memory;
    *memory += place_count(level);
    return array;
}

bool sil_allocate_multigrid(sil_multigrid *solver, const sil_lattice *lattice,
                            const sil_host *host) {
    const sil_simd simd = sil_best_simd(host->simd_cap);
    *solver = (sil_multigrid){.lattice = *lattice};
    sil_level *const levels = solver->levels;
    size_t places = 0;
    size_t groups = 0;
    size_t link_total = 0;
    for (ptrdiff_t width = lattice->width, height = lattice->height;;
         width = (width + 1) / 2, height = (height + 1) / 2) {
        sil_level *const level = &levels[solver->level_count++];
        *level = shape_level(width, height, simd);
        places += place_count(level);
        groups += group_count(level);
        link_total += link_count(level);
        if (width * height == 1) {
            break;
        }
    }
    solver->value_count = 2 * (places + place_count(levels)) + (size_t)levels->half;
    double *values = solver->values = sil_allocate(host, solver->value_count, sizeof *values);
    float *links = levels->links = sil_allocate(host, link_total, sizeof *links);
    int32_t *blocks = levels->blocks = sil_allocate(host, groups, sizeof *blocks);
    if (values == NULL || links == NULL || blocks == NULL) {
        return false;
    }
    solver->potential = take_array(&values, levels);
    solver->direction = take_array(&values, levels);
    for (sil_level *level = levels; level < levels + solver->level_count; level++) {
        level->links = links;
        level->blocks = blocks;
        level->given = take_array(&values, level);
        level->answer = take_array(&values, level);
        links += link_count(level);
        blocks += group_count(level);
    }
    solver->coarse_row = values;
    return true;
}

void sil_release_multigrid(sil_multigrid *solver, const sil_host *host) {
    sil_release(host, solver->values);
    sil_release(host, solver->levels[0].links);
    sil_release(host, solver->levels[0].blocks);
}

void sil_clear_multigrid(sil_multigrid *solver) {
    memset(solver->values, 0, solver->value_count * sizeof *solver->values);
}

typedef struct cell_links {
    float of[SIL_LINKS];
} cell_links;

static cell_links links_of_cell(const sil_lattice *lattice, const uint8_t *passable, ptrdiff_t x,
                                ptrdiff_t z) {
    cell_links links = {{0}};
    for (int side = 0; side < SIL_SIDES; side++) {
        if (passable[z * lattice->width + x] >> side & 1) {
            const bool leaves = sil_neighbour_of(lattice, x, z, (sil_side)side) < 0;
            links.of[leaves ? SIL_LINK_OUTSIDE : side] += 1;
        }
    }
    return links;
}

// A coarse link is twice as long, and so conducts half of what its fine links do together.
static cell_links merged_links(const sil_level *fine, ptrdiff_t x, ptrdiff_t z) {
    const ptrdiff_t lanes = fine->kernels->lanes;
    const ptrdiff_t last_row = 2 * z + 1 < fine->height;
    const ptrdiff_t last_half = 2 * x + 1 < fine->width;
    cell_links links = {{0}};
    for (ptrdiff_t row = 0; row <= last_row; row++) {
        const int32_t block = fine->blocks[(2 * z + row) * fine->groups + x / lanes];
        for (ptrdiff_t half = 0; half <= last_half; half++) {
            const bool is_outer[] = {half == 0, half == last_half, row == 0, row == last_row, true};
            for (int link = 0; link <= SIL_LINK_OUTSIDE; link++) {
                const float part =
                    fine->links[sil_link_place(lanes, block, half, link) + x % lanes];
                links.of[link] += is_outer[link] ? part / 2 : 0;
            }
        }
    }
    return links;
}

// Also cuts the links of a cell to itself, on an axis of one cell that wraps.
static void store_links(const sil_level *level, ptrdiff_t block, ptrdiff_t column,
                        cell_links links) {
    float total = 0;
    for (int link = 0; link <= SIL_LINK_OUTSIDE; link++) {
        const ptrdiff_t length = link <= SIL_RIGHT ? level->width : level->height;
        links.of[link] = link == SIL_LINK_OUTSIDE || length > 1 ? links.of[link] : 0;
        total += links.of[link];
    }
    links.of[SIL_LINK_INVERSE] = total > 0 ? 1 / total : 0;
    for (int link = 0; link < SIL_LINKS; link++) {
        level->links[sil_link_place(level->kernels->lanes, block, column % 2, link) + column / 2] =
            links.of[link];
    }
}

static bool are_all(const uint8_t *bytes, ptrdiff_t count, int value) {
    int differences = 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        differences |= bytes[i] ^ value;
    }
    return differences == 0;
}

// The shared block that a group has, or -1 if it may need its own. `fine` is NULL on the first
// level.
static int32_t shared_block_of(const sil_level *level, const sil_level *fine,
                               const uint8_t *passable, ptrdiff_t group, ptrdiff_t z) {
    if (group == 0 || group + 1 == level->groups || z == 0 || z + 1 == level->height) {
        return -1;
    }
    const ptrdiff_t columns = 2 * level->kernels->lanes;
    if (fine == NULL) {
        const uint8_t *const sides = passable + z * level->width + group * columns;
        return are_all(sides, columns, SIL_ALL_SIDES) ? SIL_OPEN_BLOCK
               : are_all(sides, columns, 0)           ? SIL_SOLID_BLOCK
                                                      : -1;
    }
    const int32_t *const lower = fine->blocks + 2 * (z * fine->groups + group);
    const int32_t *const upper = lower + fine->groups;
    const bool is_uniform = fine->kernels == level->kernels && lower[0] == lower[1] &&
                            lower[0] == upper[0] && lower[0] == upper[1];
    return is_uniform ? lower[0] : -1;
}

static void link_level(const sil_level *level, const sil_level *fine, const sil_lattice *lattice,
                       const uint8_t *passable) {
    const ptrdiff_t columns = 2 * level->kernels->lanes;
    for (ptrdiff_t column = 0; column < columns; column++) {
        store_links(level, SIL_OPEN_BLOCK, column, (cell_links){{1, 1, 1, 1}});
        store_links(level, SIL_SOLID_BLOCK, column, (cell_links){{0}});
    }
    int32_t next = SIL_SHARED_BLOCKS;
    for (ptrdiff_t z = 0; z < level->height; z++) {
        for (ptrdiff_t group = 0; group < level->groups; group++) {
            const int32_t shared = shared_block_of(level, fine, passable, group, z);
            const int32_t block = shared >= 0 ? shared : next++;
            level->blocks[z * level->groups + group] = block;
            for (ptrdiff_t column = 0; shared < 0 && column < columns; column++) {
                const ptrdiff_t x = group * columns + column;
                store_links(level, block, column,
                            x >= level->width ? (cell_links){{0}}
                            : fine == NULL    ? links_of_cell(lattice, passable, x, z)
                                              : merged_links(fine, x, z));
            }
        }
    }
}

void sil_link_multigrid(sil_multigrid *solver, const uint8_t *passable) {
    for (int i = 0; i < solver->level_count; i++) {
        const sil_level *const level = &solver->levels[i];
        link_level(level, i > 0 ? level - 1 : NULL, &solver->lattice, passable);
    }
}
