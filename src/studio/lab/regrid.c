#include "studio/lab/regrid.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "studio/lab/setup.h"

bool sil_regrid_shape(sil_field_def *def, int32_t width, sil_error *error) {
    if (def->flow.type == SIL_FLOW_FACES) {
        return SIL_FAIL(error, "This scene's wind is given for each face, so its grid is fixed.");
    }
    const double height = fmax(round((double)def->height * width / def->width), 1);
    if (width < 1 || width * height > SIL_MOST_LAB_CELLS) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "The lab takes 1 to %d cells, and not %d × %.0f.", SIL_MOST_LAB_CELLS,
                           width, height);
    }
    def->spacing = def->spacing * def->width / width;
    def->width = width;
    def->height = (int32_t)height;
    return true;
}

// A new cell along one axis, in old cells.
typedef struct cell_span {
    double from, to;
} cell_span;

static cell_span span_of(int32_t cell, int32_t old_count, int32_t new_count) {
    return (cell_span){(double)cell * old_count / new_count, (cell + 1.0) * old_count / new_count};
}

static double overlap(cell_span along, int32_t old) {
    return (fmin(along.to, old + 1.0) - fmax(along.from, old)) / (along.to - along.from);
}

// Whether the larger of the new and the old cell holds the centre of the smaller.
static bool is_matched(cell_span along, int32_t old) {
    const double centre = (along.from + along.to) / 2;
    return (old + 0.5 >= along.from && old + 0.5 < along.to) || (centre >= old && centre < old + 1);
}

typedef enum mean_type { ARITHMETIC, HARMONIC } mean_type;

static double gather(const sil_field_def *old, const double *grid, mean_type type, cell_span across,
                     cell_span up) {
    const double first = grid[(size_t)up.from * (size_t)old->width + (size_t)across.from];
    bool is_even = true;
    double sum = 0;
    for (int32_t z = (int32_t)up.from; z < up.to; z++) {
        for (int32_t x = (int32_t)across.from; x < across.to; x++) {
            const double value = grid[(size_t)z * (size_t)old->width + (size_t)x];
            is_even &= value == first;
            if (value > 0) {
                sum += (type == HARMONIC ? 1 / value : value) * overlap(across, x) * overlap(up, z);
            } else if (type == HARMONIC) {
                return 0;
            }
        }
    }
    // Rounding must not make an even diffusion uneven, or the picture would show it as slow.
    return type == ARITHMETIC ? sum : is_even ? first : 1 / sum;
}

static bool is_solid(const sil_field_def *old, cell_span across, cell_span up) {
    for (int32_t z = (int32_t)up.from; old->solid != NULL && z < up.to; z++) {
        for (int32_t x = (int32_t)across.from; x < across.to; x++) {
            if (old->solid[(size_t)z * (size_t)old->width + (size_t)x] != 0 &&
                is_matched(across, x) && is_matched(up, z)) {
                return true;
            }
        }
    }
    return false;
}

// Writes the new grid at `*room`, which moves past it. NULL stays NULL.
static const double *resample(const sil_field_def *old, const sil_field_def *next,
                              const double *grid, mean_type type, double **room) {
    if (grid == NULL) {
        return NULL;
    }
    const double *const cells = *room;
    for (int32_t z = 0; z < next->height; z++) {
        for (int32_t x = 0; x < next->width; x++) {
            *(*room)++ = gather(old, grid, type, span_of(x, old->width, next->width),
                                span_of(z, old->height, next->height));
        }
    }
    return cells;
}

bool sil_regrid(const sil_field_def *old, int32_t width, sil_regridded *next, sil_error *error) {
    sil_field_def *const def = &next->def;
    *def = *old;
    if (!sil_regrid_shape(def, width, error)) {
        return false;
    }
    size_t grids = sil_species_count(old) + (old->diffusion_grid != NULL);
    for (size_t i = 0; i < old->species_count; i++) {
        grids += old->species[i].diffusion_grid != NULL;
    }
    double *room = next->memory = malloc(sil_cell_count(def) * (grids * sizeof *room + 1));
    if (room == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for %d by %d cells", def->width, def->height);
    }
    def->initial =
        old->species_count == 0 ? resample(old, def, old->initial, ARITHMETIC, &room) : NULL;
    def->diffusion_grid = resample(old, def, old->diffusion_grid, HARMONIC, &room);
    def->species = next->species;
    for (size_t i = 0; i < old->species_count; i++) {
        sil_species *const species = &next->species[i];
        *species = old->species[i];
        species->initial = resample(old, def, species->initial, ARITHMETIC, &room);
        species->diffusion_grid = resample(old, def, species->diffusion_grid, HARMONIC, &room);
    }
    uint8_t *solid = (uint8_t *)room;
    def->solid = solid;
    for (int32_t z = 0; z < def->height; z++) {
        for (int32_t x = 0; x < def->width; x++) {
            *solid++ = is_solid(old, span_of(x, old->width, def->width),
                                span_of(z, old->height, def->height));
        }
    }
    return true;
}
