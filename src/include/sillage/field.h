// The chemical field: a grid that diffuses, drifts with the wind and decays inside closed walls.
//
// The grid is centred on the origin. Its z is the world's y: cell (x, z) is at index
// z * width + x, and row 0 is at the bottom.
#ifndef SILLAGE_FIELD_H
#define SILLAGE_FIELD_H

#include "sillage/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SIL_MAX_CELLS = 67108864, SIL_MAX_SUBSTEPS = 1000000 };

/// The limits of a cell's size, within which the grid's bounds fit a float.
#define SIL_MIN_SPACING 1e-30
#define SIL_MAX_SPACING 1e30

/// The largest sum of the initial cells, and the largest single deposit. Wind may gather all of
/// the first and 2^64 of the second in one cell, and that cell is still finite.
#define SIL_MAX_INITIAL_MASS 1e308
#define SIL_MAX_DEPOSIT 1e280

typedef struct sil_field sil_field;

/// What moves and removes the chemical. Time is in the field's own unit, that of `tick_duration`.
typedef struct sil_climate {
    bool from_humidity;    ///< `humidity` decides the two rates, and those given here are ignored.
    double humidity;       ///< 0 to 100.
    double diffusion;      ///< Square units per time.
    double decay;          ///< Per time.
    double wind_x, wind_z; ///< Units per time.
} sil_climate;

typedef struct sil_field_def {
    sil_host host;
    int32_t width, height; ///< Cells.
    double spacing;        ///< World units across a cell.
    double tick_duration;  ///< The time that one step transports for.
    sil_climate climate;
    double deposit_amount; ///< What a carrier or a scheduled deposit adds.
    double capacity;       ///< No deposit raises a cell above this. Transport may.
    const double *initial; ///< `width * height` values, copied at creation, or NULL for zeros.
} sil_field_def;

/// The habitat: 40 by 26 cells of 0.5 units, at humidity 50, with no wind.
sil_field_def sil_default_field_def(void);

/// Whether a field can be made from `def`. Allocates nothing.
bool sil_validate_field_def(const sil_field_def *def, sil_error *error);

sil_field *sil_create_field(const sil_field_def *def, sil_error *error);

/// Accepts NULL.
void sil_destroy_field(sil_field *field);

/// One call of transport, of `tick_duration`, in place. A large grid is spread over the host's
/// threads, with the same result. Allocates nothing.
void sil_field_step(sil_field *field);

/// Adds up to `amount`, within the capacity, to the cell at world (x, z), or outside the grid to
/// the nearest cell. Returns what was added. Asserts that the position is finite and that `amount`
/// is from 0 to `SIL_MAX_DEPOSIT`.
double sil_field_deposit(sil_field *field, double x, double z, double amount);

/// Whether world (x, z) is on the grid, its edges included.
bool sil_field_contains(const sil_field *field, double x, double z);

void sil_field_clear(sil_field *field);

bool sil_field_set_climate(sil_field *field, const sil_climate *climate, sil_error *error);

/// The present settings, with the rates that the humidity gives and with `initial` NULL.
sil_field_def sil_field_get_def(const sil_field *field);

/// The `width * height` values, valid until the field next changes.
const double *sil_field_get_cells(const sil_field *field);

/// The field at one point.
typedef struct sil_field_reading {
    double value;
    double gradient_x, gradient_z; ///< Per world unit, pointing uphill.
} sil_field_reading;

/// The field at world (x, z), or outside the grid at its nearest point. The value, and the cells'
/// central differences, are blended between the four nearest centres, so both are continuous.
sil_field_reading sil_field_read(const sil_field *field, double x, double z);

/// The sum of all cells.
double sil_field_get_mass(const sil_field *field);

/// The sub-steps that one step takes in the present climate.
int32_t sil_field_get_substeps(const sil_field *field);

/// The world rectangle that the grid covers.
sil_bounds sil_field_get_bounds(const sil_field *field);

/// The reference solver: slow, plain, and sharing no arithmetic with `sil_field_step`. Writes to
/// `result` what one step makes of `def->initial`, which it leaves alone.
bool sil_reference_transport(const sil_field_def *def, double *result, sil_error *error);

#ifdef __cplusplus
}
#endif

#endif
