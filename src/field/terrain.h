// The terrain is what a field needs beyond a uniform wind in a closed box: its solid cells, and the
// wind through each face between two cells.
#ifndef SIL_FIELD_TERRAIN_H
#define SIL_FIELD_TERRAIN_H

#include "field/projection.h"
#include "field/region.h"

typedef struct sil_terrain {
    sil_lattice lattice;
    uint8_t *solid;
    size_t solid_count;
    double *pattern; // The flow's speeds, or NULL.

    // With `around_walls`. The projection is linear, so any wind is a mix of these three.
    double *bent_x, *bent_z; // What becomes of a unit wind along each axis.
    double *bent_pattern;    // NULL without a pattern.
    sil_projector projector;

    // For each face, the cells that wind crosses in a sub-step, or SIL_BLOCKED. That depends on the
    // count of sub-steps, so there is room for a set for each species, one after the other.
    double *shares;
    size_t set_count;                        // In use.
    sil_wind uniform;                        // The uniform wind that `shares` were computed for.
    double share_per_speed[SIL_MAX_SPECIES]; // A sub-step's duration over the size of a cell.
} sil_terrain;

bool sil_needs_terrain(const sil_field_def *def);

// `def` is valid. The wind goes round `settled`, or if that is NULL round the walls. `shares` are
// not yet set.
sil_terrain *sil_create_terrain(const sil_field_def *def, const uint8_t *settled, sil_error *error);

// Accepts NULL.
void sil_destroy_terrain(sil_terrain *terrain, const sil_host *host);

// Computes `bent_x`, `bent_z` and `bent_pattern` for the walls in the projector.
void sil_bend_winds(sil_terrain *terrain);

// Along +x or +z, whether or not the face is blocked.
static inline double sil_face_speed(const sil_terrain *terrain, sil_wind uniform, ptrdiff_t face) {
    if (terrain->bent_x != NULL) {
        const double speed = uniform.x * terrain->bent_x[face] + uniform.z * terrain->bent_z[face];
        return terrain->bent_pattern != NULL ? speed + terrain->bent_pattern[face] : speed;
    }
    const double speed = face < sil_x_face_count(&terrain->lattice) ? uniform.x : uniform.z;
    return terrain->pattern != NULL ? speed + terrain->pattern[face] : speed;
}

// The largest sum of the speeds out of one cell. `terrain` may be NULL.
double sil_top_outward_speed_on(const sil_terrain *terrain, sil_wind uniform);

// Room for the shares of `def`'s species. NULL when out of memory.
double *sil_allocate_shares(const sil_field_def *def);

// Computes `count` sets.
void sil_set_shares(sil_terrain *terrain, sil_wind uniform, const double *share_per_speed,
                    size_t count);

// The terrain as a species sees it: with that set of shares as its first.
sil_terrain sil_terrain_with_set(const sil_terrain *terrain, size_t set);

// Makes a cell solid or free, and brings the shares of its faces up to date.
void sil_set_solid(sil_terrain *terrain, ptrdiff_t x, ptrdiff_t z, bool solid);

#endif
