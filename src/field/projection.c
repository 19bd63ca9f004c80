#include "field/projection.h"

#include <math.h>
#include <string.h>

#include "core/host.h"

// The tree changes no face by more than this share of the wind's top speed.
#define TOLERANCE 1e-3

// In `drains`, beside the sides.
enum { ROOT = SIL_SIDES, UNREACHED, SOLID };

bool sil_allocate_projector(sil_projector *projector, const sil_lattice *lattice,
                            const sil_host *host) {
    const size_t cells = (size_t)(lattice->width * lattice->height);
    *projector = (sil_projector){
        .lattice = *lattice,
        .solid = sil_allocate(host, cells, sizeof *projector->solid),
        .passable = sil_allocate(host, cells, sizeof *projector->passable),
        .drains = sil_allocate(host, cells, sizeof *projector->drains),
        .order = sil_allocate(host, cells, sizeof *projector->order),
    };
    return projector->solid != NULL && projector->passable != NULL && projector->drains != NULL &&
           projector->order != NULL && sil_allocate_multigrid(&projector->solver, lattice, host);
}

void sil_release_projector(sil_projector *projector, const sil_host *host) {
    sil_release_multigrid(&projector->solver, host);
    sil_release(host, projector->solid);
    sil_release(host, projector->passable);
    sil_release(host, projector->drains);
    sil_release(host, projector->order);
}

static uint8_t passable_sides(const sil_projector *projector, ptrdiff_t x, ptrdiff_t z) {
    int sides = 0;
    for (int side = 0; side < SIL_SIDES; side++) {
        sides |= sil_is_passable(&projector->lattice, projector->solid, x, z, (sil_side)side)
                 << side;
    }
    return (uint8_t)sides;
}

static void find_passable_sides(sil_projector *projector) {
    const ptrdiff_t width = projector->lattice.width;
    const ptrdiff_t height = projector->lattice.height;
    for (ptrdiff_t z = 0; z < height; z++) {
        const uint8_t *const solid = projector->solid + z * width;
        uint8_t *const passable = projector->passable + z * width;
        const bool is_edge_row = z == 0 || z + 1 == height;
        for (ptrdiff_t x = 0; x < width; x++) {
            const bool is_clear =
                !is_edge_row && x > 0 && x + 1 < width &&
                (solid[x] | solid[x - 1] | solid[x + 1] | solid[x - width] | solid[x + width]) == 0;
            passable[x] = is_clear ? SIL_ALL_SIDES : passable_sides(projector, x, z);
        }
    }
}

static inline void reach(sil_projector *projector, ptrdiff_t cell, int drain) {
    if (cell >= 0 && projector->drains[cell] == UNREACHED) {
        projector->drains[cell] = (uint8_t)drain;
        projector->order[projector->free_count++] = (int32_t)cell;
    }
}

// A breadth-first search, from the cells in `order` from index `next` on.
static void grow_trees(sil_projector *projector, ptrdiff_t next) {
    const sil_lattice lattice = projector->lattice;
    for (; next < projector->free_count; next++) {
        // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a grid has at least one column.
        const int32_t x = projector->order[next] % (int32_t)lattice.width;
        const int32_t z = projector->order[next] / (int32_t)lattice.width;
        reach(projector, sil_neighbour_of(&lattice, x, z, SIL_LEFT), SIL_RIGHT);
        reach(projector, sil_neighbour_of(&lattice, x, z, SIL_RIGHT), SIL_LEFT);
        reach(projector, sil_neighbour_of(&lattice, x, z, SIL_BOTTOM), SIL_TOP);
        reach(projector, sil_neighbour_of(&lattice, x, z, SIL_TOP), SIL_BOTTOM);
    }
}

static void reach_from_outside(sil_projector *projector, ptrdiff_t x, ptrdiff_t z, sil_side side) {
    if (sil_neighbour_of(&projector->lattice, x, z, side) == SIL_BEYOND_OPEN) {
        reach(projector, z * projector->lattice.width + x, (int)side);
    }
}

void sil_prepare_projector(sil_projector *projector) {
    const sil_lattice *const lattice = &projector->lattice;
    const ptrdiff_t cells = lattice->width * lattice->height;
    find_passable_sides(projector);
    sil_link_multigrid(&projector->solver, projector->passable);
    for (ptrdiff_t cell = 0; cell < cells; cell++) {
        projector->drains[cell] = projector->solid[cell] != 0 ? SOLID : UNREACHED;
    }
    projector->free_count = 0;
    for (ptrdiff_t x = 0; x < lattice->width; x++) {
        reach_from_outside(projector, x, 0, SIL_BOTTOM);
        reach_from_outside(projector, x, lattice->height - 1, SIL_TOP);
    }
    for (ptrdiff_t z = 0; z < lattice->height; z++) {
        reach_from_outside(projector, 0, z, SIL_LEFT);
        reach_from_outside(projector, lattice->width - 1, z, SIL_RIGHT);
    }
    grow_trees(projector, 0);
    for (ptrdiff_t cell = 0; cell < cells; cell++) {
        if (projector->drains[cell] == UNREACHED) {
            reach(projector, cell, ROOT);
            grow_trees(projector, projector->free_count - 1);
        }
    }
}

// On a seam, the earlier of the face's two numbers.
static inline ptrdiff_t joined_face(const sil_lattice *lattice, ptrdiff_t x, ptrdiff_t z,
                                    sil_side side) {
    if (side == SIL_RIGHT && x + 1 == lattice->width && lattice->edges.right == SIL_EDGE_WRAP) {
        return sil_face_of(lattice, 0, z, SIL_LEFT);
    }
    if (side == SIL_TOP && z + 1 == lattice->height && lattice->edges.top == SIL_EDGE_WRAP) {
        return sil_face_of(lattice, x, 0, SIL_BOTTOM);
    }
    return sil_face_of(lattice, x, z, side);
}

static inline double net_inflow(const sil_lattice *lattice, const double *faces, ptrdiff_t x,
                                ptrdiff_t z) {
    return (faces[joined_face(lattice, x, z, SIL_LEFT)] -
            faces[joined_face(lattice, x, z, SIL_RIGHT)]) +
           (faces[joined_face(lattice, x, z, SIL_BOTTOM)] -
            faces[joined_face(lattice, x, z, SIL_TOP)]);
}

// Returns the top speed that is left.
static double stop_at_walls(const sil_projector *projector, double *faces) {
    const sil_lattice lattice = projector->lattice;
    const uint8_t *passable = projector->passable;
    for (ptrdiff_t z = 0; z < lattice.height; z++) {
        for (ptrdiff_t x = 0; x < lattice.width; x++, passable++) {
            for (int side = 0; *passable != SIL_ALL_SIDES && side < SIL_SIDES; side++) {
                if ((*passable >> side & 1) == 0) {
                    faces[sil_face_of(&lattice, x, z, (sil_side)side)] = 0;
                }
            }
        }
    }
    double top = 0;
    for (ptrdiff_t face = sil_face_count(&lattice) - 1; face >= 0; face--) {
        top = fabs(faces[face]) > top ? fabs(faces[face]) : top;
    }
    return top;
}

// Each cell's potential pushes outwards through its passable sides.
static void subtract_gradient(const sil_projector *projector, double *faces) {
    const sil_lattice lattice = projector->lattice;
    const sil_multigrid *const solver = &projector->solver;
    const uint8_t *passable = projector->passable;
    for (ptrdiff_t z = 0; z < lattice.height; z++) {
        for (ptrdiff_t x = 0; x < lattice.width; x++, passable++) {
            const double push = solver->potential[sil_place_of(solver->levels, x, z)];
            for (int side = 0; side < SIL_SIDES; side++) {
                if (*passable >> side & 1) {
                    faces[joined_face(&lattice, x, z, (sil_side)side)] += side % 2 ? push : -push;
                }
            }
        }
    }
}

static void drain_along_trees(const sil_projector *projector, double *faces) {
    const sil_lattice lattice = projector->lattice;
    for (ptrdiff_t i = projector->free_count - 1; i >= 0; i--) {
        const int32_t cell = projector->order[i];
        const int32_t x = cell % (int32_t)lattice.width;
        const int32_t z = cell / (int32_t)lattice.width;
        const int side = projector->drains[cell];
        if (side != ROOT) {
            const double excess = net_inflow(&lattice, faces, x, z);
            faces[joined_face(&lattice, x, z, (sil_side)side)] += side % 2 ? excess : -excess;
        }
    }
}

void sil_project_wind(sil_projector *projector, double *faces) {
    const sil_lattice lattice = projector->lattice;
    const sil_level *const level = projector->solver.levels;
    const double top = stop_at_walls(projector, faces);
    sil_clear_multigrid(&projector->solver);
    for (ptrdiff_t z = 0; z < lattice.height; z++) {
        for (ptrdiff_t x = 0; x < lattice.width; x++) {
            level->given[sil_place_of(level, x, z)] = net_inflow(&lattice, faces, x, z);
        }
    }
    sil_solve_multigrid(&projector->solver, TOLERANCE * top);
    subtract_gradient(projector, faces);
    drain_along_trees(projector, faces);
    sil_join_seams(&lattice, faces);
}
