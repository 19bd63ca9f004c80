// The chemical field: a grid that diffuses, drifts with the wind and decays, among walls. It may
// hold several species, which react. A call that names no species is about the first.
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

typedef enum sil_edge_type {
    SIL_EDGE_CLOSED,
    SIL_EDGE_OPEN, ///< Outgoing wind carries the chemical away. Nothing enters, nothing diffuses.
    SIL_EDGE_WRAP  ///< Joined to the opposite edge, which must wrap too.
} sil_edge_type;

typedef struct sil_edges {
    sil_edge_type left, right, bottom, top;
} sil_edges;

typedef enum sil_region_type {
    SIL_REGION_RECT,  ///< Between the corners (x0, z0) and (x1, z1), in either order.
    SIL_REGION_DISC,  ///< Within `radius` of (x0, z0).
    SIL_REGION_STROKE ///< Within `radius` of the line from (x0, z0) to (x1, z1): a brush's move.
} sil_region_type;

/// The cells whose centres lie in a shape or on its outline. World units; it never wraps.
typedef struct sil_region {
    sil_region_type type;
    double x0, z0, x1, z1, radius;
} sil_region;

typedef enum sil_flow_type {
    SIL_FLOW_NONE,
    /// About (x, z), anticlockwise for a positive `strength`, which is its top speed, at `radius`.
    SIL_FLOW_VORTEX,
    SIL_FLOW_SHEAR, ///< Along x, at `strength` times the height above `z`.
    SIL_FLOW_FACES  ///< `faces_x` and `faces_z`.
} sil_flow_type;

enum { SIL_MAX_WIND_KEYS = 16 };

typedef struct sil_wind_key {
    double time; ///< In the unit of `tick_duration`, from 0, and later than the key before.
    double x, z;
} sil_wind_key;

/// What is added to the climate's uniform wind. All zeros add nothing.
typedef struct sil_flow {
    sil_flow_type type;
    double x, z, radius, strength;
    /// Copied. `faces_x` has `height` rows of `width + 1` speeds, through each cell's left face and
    /// then the right edge. `faces_z` has `height + 1` rows of `width`, through the bottom faces
    /// and then the top edge. Where an axis wraps, the first face stands for the last as well.
    const double *faces_x, *faces_z;
    /// A uniform wind that changes with time: linear between the keys, constant outside them. A
    /// step uses its value at the middle of the step.
    sil_wind_key keys[SIL_MAX_WIND_KEYS];
    int32_t key_count;
    bool repeats; ///< Time starts again from 0 at the last key.
    /// The whole wind is replaced by the nearest one that is free of divergence and crosses no wall
    /// or closed edge. A uniform wind thus needs open or wrapping edges to blow at all.
    bool around_walls;
} sil_flow;

enum {
    SIL_MAX_SPECIES = 8,
    SIL_SPECIES_NAME_CAPACITY = 32,
    SIL_MAX_REACTIONS = 64,
    SIL_MAX_REACTION_COUNT = 8 ///< Of one species, on one side of a reaction.
};

/// One chemical. Start from `sil_default_species`. All share the grid, the walls and the wind.
typedef struct sil_species { // NOLINT(clang-analyzer-optin.performance.Padding)
    /// Unique: a letter of ASCII, and then letters, digits or underscores.
    char name[SIL_SPECIES_NAME_CAPACITY];
    bool has_diffusion; ///< Otherwise the field's applies, with any grid.
    double diffusion;
    /// `width * height` values in place of `diffusion`, or NULL. Only with `has_diffusion`.
    const double *diffusion_grid;
    bool has_decay; ///< Otherwise the field's applies.
    double decay;
    const double *initial; ///< `width * height` values, or NULL for the field's.
    sil_color color;       ///< For the heatmap. It changes no run, and nor does the next.
    /// The concentration that the heatmap shows in the full colour, on a linear scale. 0 is the
    /// heatmap's own scale.
    double scale;
} sil_species;

/// Named "a", "b" and so on by its index, in a colour of its own, with all else from the field.
sil_species sil_default_species(size_t index);

/// Mass action: in each cell it runs at `rate` times the product of each species' concentration to
/// the power of its count in `from`. It uses up `from`, and makes `to`. Start from zeros.
typedef struct sil_reaction {
    int32_t from[SIL_MAX_SPECIES], to[SIL_MAX_SPECIES]; ///< Counts, by the species' index.
    double rate;
} sil_reaction;

typedef enum sil_advection {
    SIL_ADVECTION_UPWIND,
    SIL_ADVECTION_LIMITED ///< Second order, with a flux limiter.
} sil_advection;

typedef struct sil_field_def {
    sil_host host;
    int32_t width, height; ///< Cells.
    double spacing;        ///< World units across a cell.
    double tick_duration;  ///< The time that one step transports for.
    sil_climate climate;
    double deposit_amount; ///< What a carrier or a scheduled deposit adds.
    double capacity;       ///< No deposit raises a cell above this. Transport may.
    const double *initial; ///< `width * height` values, copied at creation, or NULL for zeros.
    sil_edges edges;
    /// Solid cells: those of any of `walls`, and those that are not 0 among the `width * height` of
    /// `solid`, which may be NULL. They start empty whatever `initial` says, and stay so.
    const sil_region *walls;
    size_t wall_count;
    const uint8_t *solid;
    sil_flow flow;
    bool keeps_ledger;   ///< It changes no cell, and costs time in each step.
    uint64_t steps_done; ///< The clock of `flow.keys`. A scene sets it to its tick.

    /// Copied, with their grids. With none, the field has one species without a name.
    const sil_species *species;
    size_t species_count;
    const sil_reaction *reactions; ///< Copied.
    size_t reaction_count;
    /// `width * height` values in place of the climate's diffusion, or NULL. Copied. A face takes
    /// the harmonic mean of its two cells.
    const double *diffusion_grid;
    sil_advection advection;
} sil_field_def;

/// The habitat: 40 by 26 cells of 0.5 units, at humidity 50, with no wind.
sil_field_def sil_default_field_def(void);

/// Whether a field can be made from `def`. Allocates nothing.
bool sil_validate_field_def(const sil_field_def *def, sil_error *error);

sil_field *sil_create_field(const sil_field_def *def, sil_error *error);

/// Accepts NULL.
void sil_destroy_field(sil_field *field);

/// Transports each species for `tick_duration`, in place, and then runs the reactions for as long.
/// A large grid is spread over the host's threads, with the same result. Allocates nothing.
void sil_field_step(sil_field *field);

/// Whether a step has failed, because a reaction ran away or needed too many sub-steps. `why`,
/// which may be NULL, then names the reaction and the tick. The cells are still finite and not
/// negative, and the ledgers close. Steps change no cell until the field is cleared or its
/// reactions are set.
bool sil_field_has_stopped(const sil_field *field, sil_error *why);

/// Adds up to `amount`, within the capacity, to the cell at world (x, z), or outside the grid to
/// the nearest cell. Returns what was added. Asserts that the position is finite and that `amount`
/// is from 0 to `SIL_MAX_DEPOSIT`.
double sil_field_deposit(sil_field *field, double x, double z, double amount);

/// Whether world (x, z) is on the grid, its edges included.
bool sil_field_contains(const sil_field *field, double x, double z);

/// Empties every species.
void sil_field_clear(sil_field *field);

bool sil_field_set_climate(sil_field *field, const sil_climate *climate, sil_error *error);

/// The sub-steps that a step would take in `climate`, at the worst of the wind's keys. Changes
/// nothing. It may be far above `SIL_MAX_SUBSTEPS`, and is infinite for an invalid climate.
double sil_field_count_substeps(const sil_field *field, const sil_climate *climate);

/// The same for a field not yet made, and before any `around_walls` speeds its wind up in gaps.
double sil_count_field_def_substeps(const sil_field_def *def);

/// These two allocate, and with `around_walls` find the flow anew. A failure changes nothing.
bool sil_field_set_edges(sil_field *field, sil_edges edges, sil_error *error);
bool sil_field_set_flow(sil_field *field, const sil_flow *flow, sil_error *error);

typedef enum sil_paint {
    SIL_PAINT_ADD,   ///< Each cell gains up to `amount`, within the capacity.
    SIL_PAINT_DRAIN, ///< Each cell loses the share `amount`, from 0 to 1. 1 erases.
    SIL_PAINT_HOLD   ///< Each cell becomes `amount`, whatever the capacity.
} sil_paint;

/// Changes the cells of `region` that are not solid. A disc or a stroke always includes the cell
/// that holds (x0, z0), however small its radius. Allocates nothing.
bool sil_field_paint(sil_field *field, const sil_region *region, sil_paint paint, double amount,
                     sil_error *error);

/// Makes the cells of `region` solid, which removes their chemical, or free. It costs only the
/// region's area, and only a field's first wall allocates. A flow round the walls keeps its old
/// course, cut off at the new walls, until `sil_field_settle_flow`.
bool sil_field_set_wall(sil_field *field, const sil_region *region, bool solid, sil_error *error);

/// Finds the flow round the present walls: call it at the end of a stroke. Does nothing without
/// `around_walls` or if no wall has changed. Allocates nothing.
bool sil_field_settle_flow(sil_field *field, sil_error *error);

/// `width * height` values, 1 for a solid cell and else 0, or NULL while no cell is solid. Valid
/// until the field next changes.
const uint8_t *sil_field_get_solid(const sil_field *field);

/// Of the cell at world (x, z), or outside the grid the nearest one.
size_t sil_field_get_index(const sil_field *field, double x, double z);
bool sil_field_is_solid(const sil_field *field, double x, double z);

typedef struct sil_wind {
    double x, z;
} sil_wind;

/// The next step's wind in the cell at world (x, z): the mean of its opposite faces, of which one
/// at a wall or a closed edge counts as 0.
sil_wind sil_field_get_wind(const sil_field *field, double x, double z);

/// How far the next step is from the equation that it stands for.
typedef struct sil_field_numerics {
    int32_t substeps;
    double top_speed; ///< Through any face.
    double peclet;    ///< top_speed * spacing / diffusion: 0 without wind, else maybe infinite.
    /// The most that any face adds: |v| h (1 - |v| dt / h) / 2. It is 0 with limited advection.
    double upwind_diffusion;
} sil_field_numerics;

/// With wind per face it reads every face.
sil_field_numerics sil_field_get_numerics(const sil_field *field);

/// Running totals: initial + deposited + reacted - decayed - outflow - removed = mass, up to
/// rounding.
typedef struct sil_ledger {
    double initial;
    double deposited; ///< By deposits, paint, sources and agents, and to raise held cells.
    double decayed;   ///< With the values below 1e-200 that became 0.
    double outflow;   ///< Through open edges.
    double removed;   ///< By sinks, erasing, clearing and new walls, and to lower held cells.
    double mass;      ///< The sum of the cells now.
    double reacted;   ///< What reactions have made, less what they have used up.
} sil_ledger;

/// Without `keeps_ledger`, all but `mass` are 0.
sil_ledger sil_field_get_ledger(const sil_field *field);

/// The present settings, with the rates that the humidity gives and with `initial` NULL. All walls
/// are in `solid`. The pointers are valid until the field next changes.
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

// Several species. A species is its index; one past the last is an error where a call takes a
// `sil_error *`, and elsewhere asserts.

/// At least 1.
size_t sil_field_get_species_count(const sil_field *field);

/// The index of the species of that name. "" is the first. The message lists those that there are.
bool sil_find_species(const sil_field_def *def, const char *name, size_t *species,
                      sil_error *error);

/// As the calls above of the same names without the word "species".
const double *sil_field_get_species_cells(const sil_field *field, size_t species);
double sil_field_get_species_mass(const sil_field *field, size_t species);
sil_ledger sil_field_get_species_ledger(const sil_field *field, size_t species);
sil_field_reading sil_field_read_species(const sil_field *field, size_t species, double x,
                                         double z);
double sil_field_deposit_species(sil_field *field, size_t species, double x, double z,
                                 double amount);
bool sil_field_paint_species(sil_field *field, size_t species, const sil_region *region,
                             sil_paint paint, double amount, sil_error *error);

/// Gives the field these species and reactions. A species keeps the cells and the ledger of the one
/// of its name, or if the field's one species has no name, the first keeps those. Any other starts
/// from its `initial`, or empty. It allocates, and a failure changes nothing.
bool sil_field_set_chemistry(sil_field *field, const sil_species *species, size_t species_count,
                             const sil_reaction *reactions, size_t reaction_count,
                             sil_error *error);

/// For `sil_field_paint_diffusion`: the field's own, which the species without their own share.
#define SIL_SHARED_DIFFUSION SIZE_MAX

/// Sets the diffusion of the cells of `region`, for one species or the shared one. That becomes a
/// grid if it was a number, which allocates.
bool sil_field_paint_diffusion(sil_field *field, size_t species, const sil_region *region,
                               double diffusion, sil_error *error);

bool sil_field_set_advection(sil_field *field, sil_advection advection, sil_error *error);

/// The reference solver: slow, plain, and sharing no arithmetic with `sil_field_step`. Writes to
/// `result` what one step makes of the initial values, which it leaves alone: a grid for each
/// species, one after the other.
bool sil_reference_transport(const sil_field_def *def, double *result, sil_error *error);

#ifdef __cplusplus
}
#endif

#endif
