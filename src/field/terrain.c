#include "field/terrain.h"

#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "field/faces_kernel.h"
#include "field/flow.h"
#include "field/settings.h"

bool sil_needs_terrain(const sil_field_def *def) {
    const sil_edges *const edges = &def->edges;
    return def->wall_count > 0 || def->solid != NULL || def->flow.type != SIL_FLOW_NONE ||
           def->flow.around_walls || edges->left != SIL_EDGE_CLOSED ||
           edges->right != SIL_EDGE_CLOSED || edges->bottom != SIL_EDGE_CLOSED ||
           edges->top != SIL_EDGE_CLOSED;
}

static bool allocate_faces(const sil_field_def *def, bool wanted, double **faces) {
    const sil_lattice lattice = sil_lattice_of(def);
    *faces =
        wanted ? sil_allocate(&def->host, (size_t)sil_face_count(&lattice), sizeof **faces) : NULL;
    return !wanted || *faces != NULL;
}

double *sil_allocate_shares(const sil_field_def *def) {
    const sil_lattice lattice = sil_lattice_of(def);
    return sil_allocate(&def->host, (size_t)sil_face_count(&lattice),
                        sil_species_count(def) * sizeof(double));
}

static bool allocate_members(sil_terrain *terrain, const sil_field_def *def) {
    const bool patterned = def->flow.type != SIL_FLOW_NONE;
    const bool bent = def->flow.around_walls;
    *terrain = (sil_terrain){.lattice = sil_lattice_of(def),
                             .solid = sil_allocate(&def->host, sil_cell_count(def), 1)};
    terrain->shares = sil_allocate_shares(def);
    return terrain->solid != NULL && terrain->shares != NULL &&
           allocate_faces(def, patterned, &terrain->pattern) &&
           allocate_faces(def, bent, &terrain->bent_x) &&
           allocate_faces(def, bent, &terrain->bent_z) &&
           allocate_faces(def, bent && patterned, &terrain->bent_pattern) &&
           (!bent || sil_allocate_projector(&terrain->projector, &terrain->lattice, &def->host));
}

static void mark_walls(sil_terrain *terrain, const sil_field_def *def) {
    for (size_t i = 0; i < sil_cell_count(def); i++) {
        terrain->solid[i] = def->solid != NULL && def->solid[i] != 0;
    }
    for (size_t i = 0; i < def->wall_count; i++) {
        const sil_cell_box box = sil_region_box(def, &def->walls[i]);
        for (int32_t z = box.bottom; z <= box.top; z++) {
            for (int32_t x = box.left; x <= box.right; x++) {
                terrain->solid[z * def->width + x] |= sil_region_holds(def, &def->walls[i], x, z);
            }
        }
    }
    for (size_t i = 0; i < sil_cell_count(def); i++) {
        terrain->solid_count += terrain->solid[i];
    }
}

static void fill_pattern(sil_terrain *terrain, const sil_field_def *def) {
    for (int32_t z = 0; z < def->height; z++) {
        for (int32_t x = 0; x < def->width; x++) {
            const bool is_new[SIL_SIDES] = {x == 0, true, z == 0, true};
            for (int side = 0; side < SIL_SIDES; side++) {
                if (is_new[side]) {
                    terrain->pattern[sil_face_of(&terrain->lattice, x, z, (sil_side)side)] =
                        sil_pattern_at(def, x, z, (sil_side)side);
                }
            }
        }
    }
}

void sil_bend_winds(sil_terrain *terrain) {
    const ptrdiff_t count = sil_face_count(&terrain->lattice);
    const ptrdiff_t along_x = sil_x_face_count(&terrain->lattice);
    for (ptrdiff_t i = 0; i < count; i++) {
        terrain->bent_x[i] = i < along_x;
        terrain->bent_z[i] = i >= along_x;
    }
    sil_prepare_projector(&terrain->projector);
    sil_project_wind(&terrain->projector, terrain->bent_x);
    sil_project_wind(&terrain->projector, terrain->bent_z);
    if (terrain->pattern != NULL) {
        memcpy(terrain->bent_pattern, terrain->pattern, (size_t)count * sizeof(double));
        sil_project_wind(&terrain->projector, terrain->bent_pattern);
    }
}

sil_terrain *sil_create_terrain(const sil_field_def *def, const uint8_t *settled,
                                sil_error *error) {
    sil_terrain *const terrain = sil_allocate(&def->host, 1, sizeof *terrain);
    if (terrain == NULL || !allocate_members(terrain, def)) {
        sil_destroy_terrain(terrain, &def->host);
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for the field's walls and wind");
        return NULL;
    }
    mark_walls(terrain, def);
    if (terrain->pattern != NULL) {
        fill_pattern(terrain, def);
    }
    if (def->flow.around_walls) {
        memcpy(terrain->projector.solid, settled != NULL ? settled : terrain->solid,
               sil_cell_count(def));
        sil_bend_winds(terrain);
    }
    return terrain;
}

void sil_destroy_terrain(sil_terrain *terrain, const sil_host *host) {
    if (terrain != NULL) {
        sil_release_projector(&terrain->projector, host);
        sil_release(host, terrain->solid);
        sil_release(host, terrain->shares);
        sil_release(host, terrain->pattern);
        sil_release(host, terrain->bent_x);
        sil_release(host, terrain->bent_z);
        sil_release(host, terrain->bent_pattern);
        sil_release(host, terrain);
    }
}

double sil_top_outward_speed_on(const sil_terrain *terrain, sil_wind uniform) {
    if (terrain == NULL || (terrain->pattern == NULL && terrain->bent_x == NULL)) {
        return fabs(uniform.x) + fabs(uniform.z);
    }
    const sil_lattice *const lattice = &terrain->lattice;
    double top = 0;
    for (ptrdiff_t z = 0; z < lattice->height; z++) {
        const ptrdiff_t left = sil_face_of(lattice, 0, z, SIL_LEFT);
        const ptrdiff_t bottom = sil_face_of(lattice, 0, z, SIL_BOTTOM);
        for (ptrdiff_t x = 0; x < lattice->width; x++) {
            const double speed =
                sil_outward_speed(sil_face_speed(terrain, uniform, left + x),
                                  sil_face_speed(terrain, uniform, left + x + 1),
                                  sil_face_speed(terrain, uniform, bottom + x),
                                  sil_face_speed(terrain, uniform, bottom + lattice->width + x));
            top = speed > top ? speed : top;
        }
    }
    return top;
}

// Never so small that its product with a cell could be subnormal.
static inline double share_of(const sil_terrain *terrain, ptrdiff_t face) {
    const double share =
        sil_face_speed(terrain, terrain->uniform, face) * terrain->share_per_speed[0];
    return fabs(share) > SIL_SMALLEST_SHARE ? share : 0;
}

static void update_shares_of(sil_terrain *terrain, ptrdiff_t x, ptrdiff_t z) {
    for (int side = 0; side < SIL_SIDES; side++) {
        const ptrdiff_t face = sil_face_of(&terrain->lattice, x, z, (sil_side)side);
        terrain->shares[face] =
            sil_is_passable(&terrain->lattice, terrain->solid, x, z, (sil_side)side)
                ? share_of(terrain, face)
                : SIL_BLOCKED;
    }
}

sil_terrain sil_terrain_with_set(const sil_terrain *terrain, size_t set) {
    sil_terrain view = *terrain;
    view.shares += (ptrdiff_t)set * sil_face_count(&terrain->lattice);
    view.share_per_speed[0] = terrain->share_per_speed[set];
    view.set_count = 1;
    return view;
}

static void fill_first_set(sil_terrain *terrain) {
    const sil_terrain fixed = *terrain; // A copy, so that the compiler keeps it in registers.
    const sil_lattice *const lattice = &fixed.lattice;
    for (ptrdiff_t z = 0; z < lattice->height; z++) {
        const uint8_t *const solid = fixed.solid + z * lattice->width;
        const ptrdiff_t left = sil_face_of(lattice, 0, z, SIL_LEFT);
        const ptrdiff_t bottom = sil_face_of(lattice, 0, z, SIL_BOTTOM);
        for (ptrdiff_t x = 1; z > 0 && x < lattice->width; x++) {
            fixed.shares[left + x] =
                solid[x] | solid[x - 1] ? SIL_BLOCKED : share_of(&fixed, left + x);
            fixed.shares[bottom + x] =
                solid[x] | solid[x - lattice->width] ? SIL_BLOCKED : share_of(&fixed, bottom + x);
        }
        update_shares_of(terrain, 0, z);
        update_shares_of(terrain, lattice->width - 1, z);
    }
    for (ptrdiff_t x = 0; x < lattice->width; x++) {
        update_shares_of(terrain, x, 0);
        update_shares_of(terrain, x, lattice->height - 1);
    }
}

void sil_set_shares(sil_terrain *terrain, sil_wind uniform, const double *share_per_speed,
                    size_t count) {
    terrain->uniform = uniform;
    terrain->set_count = count;
    for (size_t set = 0; set < count; set++) {
        terrain->share_per_speed[set] = share_per_speed[set];
        sil_terrain view = sil_terrain_with_set(terrain, set);
        fill_first_set(&view);
    }
}

static void update_shares_around(sil_terrain *terrain, ptrdiff_t x, ptrdiff_t z) {
    const sil_lattice *const lattice = &terrain->lattice;
    update_shares_of(terrain, x, z);
    // Where edges wrap, the same face has a second index on the opposite edge.
    if (x == 0 || x == lattice->width - 1) {
        update_shares_of(terrain, lattice->width - 1 - x, z);
    }
    if (z == 0 || z == lattice->height - 1) {
        update_shares_of(terrain, x, lattice->height - 1 - z);
    }
}

void sil_set_solid(sil_terrain *terrain, ptrdiff_t x, ptrdiff_t z, bool solid) {
    uint8_t *const cell = &terrain->solid[z * terrain->lattice.width + x];
    terrain->solid_count = terrain->solid_count - *cell + solid;
    *cell = solid;
    update_shares_around(terrain, x, z);
    for (size_t set = 1; set < terrain->set_count; set++) {
        sil_terrain view = sil_terrain_with_set(terrain, set);
        update_shares_around(&view, x, z);
    }
}
