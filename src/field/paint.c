// Painting the chemical, walls and the diffusion, with each change of a cell in the ledger.
#include <math.h>
#include <string.h>

#include "core/host.h"
#include "field/settings.h"
#include "field/state.h"

static void change_cell(sil_field *field, size_t species, size_t index, double value) {
    double *const cell = &field->states[species].grid.sweep.cells[index];
    sil_add_to_ledger(field, species, value > *cell ? SIL_DEPOSITED : SIL_REMOVED,
                      fabs(value - *cell));
    *cell = value;
}

static double add_to_cell(sil_field *field, size_t species, size_t index, double amount) {
    const double cell = field->states[species].grid.sweep.cells[index];
    const double room = field->def.capacity - cell;
    if (room <= 0) {
        return 0;
    }
    change_cell(field, species, index, amount >= room ? field->def.capacity : cell + amount);
    return amount >= room ? room : amount;
}

static bool is_free(const sil_field *field, size_t index) {
    return field->def.solid == NULL || field->def.solid[index] == 0;
}

double sil_field_deposit_species(sil_field *field, size_t species, double x, double z,
                                 double amount) {
    if (!sil_expect_species(field, species, __func__)) {
        return 0;
    }
    const sil_field_def *const def = &field->def;
    if (!isfinite(x) || !isfinite(z) || !sil_check_paint(SIL_PAINT_ADD, amount, NULL)) {
        sil_report_misuse(&def->host, "sil_field_deposit: the position must be finite, and the "
                                      "amount from 0 to SIL_MAX_DEPOSIT");
        return 0;
    }
    const size_t index = sil_index_at(def, x, z);
    return is_free(field, index) ? add_to_cell(field, species, index, amount) : 0;
}

double sil_field_deposit(sil_field *field, double x, double z, double amount) {
    return sil_field_deposit_species(field, 0, x, z, amount);
}

void sil_field_clear(sil_field *field) {
    for (size_t i = 0; i < sil_species_count(&field->def); i++) {
        if (field->def.keeps_ledger) {
            sil_add_to_ledger(field, i, SIL_REMOVED, sil_field_get_species_mass(field, i));
        }
        memset(field->states[i].grid.sweep.cells, 0, sil_cell_count(&field->def) * sizeof(double));
    }
    field->stop = (sil_field_stop){.cause = SIL_NOT_STOPPED};
}

static void paint_cell(sil_field *field, size_t species, size_t index, sil_paint paint,
                       double amount) {
    if (paint == SIL_PAINT_ADD) {
        add_to_cell(field, species, index, amount);
        return;
    }
    const double value = paint == SIL_PAINT_HOLD
                             ? amount
                             : field->states[species].grid.sweep.cells[index] * (1 - amount);
    change_cell(field, species, index, value > SIL_SMALLEST_VALUE ? value : 0);
}

// The cell that a brush paints however small it is, or SIZE_MAX.
static size_t tip_of(const sil_field_def *def, const sil_region *region) {
    const bool has_tip =
        region->type != SIL_REGION_RECT && sil_grid_contains(def, region->x0, region->z0);
    return has_tip ? sil_index_at(def, region->x0, region->z0) : SIZE_MAX;
}

bool sil_field_paint_species(sil_field *field, size_t species, const sil_region *region,
                             sil_paint paint, double amount, sil_error *error) {
    if (!sil_check_species_index(&field->def, "species", species, error) ||
        !sil_check_settings(&sil_region_table, region, error) ||
        !sil_check_paint(paint, amount, error)) {
        return false;
    }
    const sil_field_def *const def = &field->def;
    const size_t tip = tip_of(def, region);
    const sil_cell_box box = sil_region_box(def, region);
    for (int32_t z = box.bottom; z <= box.top; z++) {
        for (int32_t x = box.left; x <= box.right; x++) {
            const size_t index = (size_t)z * (size_t)def->width + (size_t)x;
            if (is_free(field, index) && (index == tip || sil_region_holds(def, region, x, z))) {
                paint_cell(field, species, index, paint, amount);
            }
        }
    }
    return true;
}

bool sil_field_paint(sil_field *field, const sil_region *region, sil_paint paint, double amount,
                     sil_error *error) {
    return sil_field_paint_species(field, 0, region, paint, amount, error);
}

bool sil_field_set_wall(sil_field *field, const sil_region *region, bool solid, sil_error *error) {
    sil_terrain *const terrain = sil_check_settings(&sil_region_table, region, error)
                                     ? sil_require_terrain(field, error)
                                     : NULL;
    if (terrain == NULL) {
        return false;
    }
    sil_field_def *const def = &field->def;
    const sil_cell_box box = sil_region_box(def, region);
    for (int32_t z = box.bottom; z <= box.top; z++) {
        for (int32_t x = box.left; x <= box.right; x++) {
            const size_t index = (size_t)z * (size_t)def->width + (size_t)x;
            if ((terrain->solid[index] != 0) != solid && sil_region_holds(def, region, x, z)) {
                for (size_t species = 0; species < sil_species_count(def); species++) {
                    change_cell(field, species, index, 0);
                }
                sil_set_solid(terrain, x, z, solid);
            }
        }
    }
    def->solid = terrain->solid_count > 0 ? terrain->solid : NULL;
    return true;
}

// Writes to `painted` the diffusion of `def`, with `value` in the region.
static void draw_diffusion(const sil_field_def *def, const sil_region *region, double value,
                           double *painted) {
    for (size_t i = 0; i < sil_cell_count(def); i++) {
        painted[i] =
            def->diffusion_grid != NULL ? def->diffusion_grid[i] : fabs(def->climate.diffusion);
    }
    const size_t tip = tip_of(def, region);
    const sil_cell_box box = sil_region_box(def, region);
    for (int32_t z = box.bottom; z <= box.top; z++) {
        for (int32_t x = box.left; x <= box.right; x++) {
            const size_t index = (size_t)z * (size_t)def->width + (size_t)x;
            if (index == tip || sil_region_holds(def, region, x, z)) {
                painted[index] = fabs(value);
            }
        }
    }
}

bool sil_field_paint_diffusion(sil_field *field, size_t species, const sil_region *region,
                               double diffusion, sil_error *error) {
    if (!(species == SIL_SHARED_DIFFUSION ||
          sil_check_species_index(&field->def, "species", species, error)) ||
        !sil_check_settings(&sil_region_table, region, error) ||
        !sil_check_number("diffusion", diffusion, 0, DBL_MAX, error) ||
        !sil_require_flux_solver(field, error)) {
        return false;
    }
    // The change is tried in the solver's spare grid, since it may need too many sub-steps.
    const bool is_shared = species == SIL_SHARED_DIFFUSION || field->def.species_count == 0;
    const sil_field_def before = is_shared ? field->def : sil_species_def(&field->def, species);
    double *const painted = field->flux.spare;
    draw_diffusion(&before, region, diffusion, painted);
    sil_species list[SIL_MAX_SPECIES];
    const size_t list_size = field->def.species_count * sizeof *list;
    memcpy(list, field->species, list_size);
    sil_field_def def = field->def;
    def.species = list;
    if (is_shared) {
        def.diffusion_grid = painted;
    } else {
        list[species].has_diffusion = true;
        list[species].diffusion = before.climate.diffusion;
        list[species].diffusion_grid = painted;
    }
    if (!sil_check_substeps(&def, sil_count_substeps_on(field->terrain, &def), error)) {
        return false;
    }
    double **const grid =
        is_shared ? &field->diffusion_grid : &field->states[species].diffusion_grid;
    if (*grid != NULL) {
        memcpy(*grid, painted, sil_cell_count(&def) * sizeof *painted);
    } else if (!sil_copy_grid(&def, painted, grid)) {
        return SIL_FAIL_MEMORY(error, "out of memory for a diffusion grid");
    }
    memcpy(field->species, list, list_size);
    sil_adopt_field_def(field, &def);
    return true;
}
