// Rows are in the order of a scene file. core/table.h explains their members.
#include "field/field_table.h"

_Static_assert(sizeof(sil_edge_type) == sizeof(int32_t), "choices are read and written as int32_t");

const char *const sil_edge_words[] = {"closed", "open", "wrap", NULL};
const char *const sil_flow_words[] = {"none", "vortex", "shear", "faces", NULL};
const char *const sil_advection_words[] = {"upwind", "limited", NULL};
const char *const sil_paint_words[] = {"amount", "drain", "hold", NULL};
const char *const sil_region_words[] = {"rect", "disc", "line", NULL};

#define FIELD(member, kind) .name = #member, SIL_MEMBER(sil_field_def, member, kind)
#define LISTED .written = SIL_WRITTEN_UNLESS_SHORT
#define ALWAYS .written = SIL_WRITTEN_ALWAYS

static const sil_setting field_rows[] = {
    {FIELD(width, INT32), .saved_at = 1, LISTED, .default_value = 40, .min = 1,
     .max = SIL_MAX_CELLS, .help = "Cells across. The grid is centred on the origin"},
    {FIELD(height, INT32), .saved_at = 2, LISTED, .default_value = 26, .min = 1,
     .max = SIL_MAX_CELLS, .help = "Cells up"},
    {FIELD(spacing, DOUBLE), .saved_at = 3, LISTED, .default_value = 0.5, .min = SIL_MIN_SPACING,
     .max = SIL_MAX_SPACING, .unit = SIL_UNIT_LENGTH, .help = "The size of a cell"},
    {FIELD(tick_duration, DOUBLE), .saved_at = 4, LISTED, .default_value = 1, SIL_NOT_NEGATIVE,
     .help = "The field's time that one tick transports for"},
    {FIELD(climate, GROUP), .saved_at = 5, .group = &sil_climate_table},
    {FIELD(deposit_amount, DOUBLE), .saved_at = 6, LISTED, .starts_line = true,
     .default_value = 0.25, .max = SIL_MAX_DEPOSIT,
     .help = "What a carrier or one of `deposits` adds"},
    {FIELD(capacity, DOUBLE), .saved_at = 7, LISTED, .default_value = 5, SIL_NOT_NEGATIVE,
     .help = "No deposit raises a cell above this"},
    {FIELD(advection, CHOICE), .choices = sil_advection_words,
     .help = "How the wind carries the chemical: first order, or second order with a flux limiter"},
    {"species", .help = "A list; see below"},
    {"reactions", .help = "A list; see below"},
    {"edges", .help = "One word for all four sides, or an object; see below"},
    {"sources", .help = "A list; see below"},
    {"probes", .help = "A list; see below"},
    {"deposits", .help = "A list; see below"},
    {"agents", .help = "An object; see below"},
    {"flow", .help = "An object, for a wind that is added to `wind`; see below"},
    {"walls", .help = "A list of shapes and masks; see below"},
    {"initial", .help = "A [grid](#grid-files). Without one, every cell starts at 0"},
};
const sil_table sil_field_table = SIL_TABLE(field_rows, sil_field_def);

static bool has_humidity(const void *climate) {
    return ((const sil_climate *)climate)->from_humidity;
}

static bool has_rates(const void *climate) {
    return !has_humidity(climate);
}

#define CLIMATE(member, kind) .name = #member, SIL_MEMBER(sil_climate, member, kind)

// By default the two rates follow from the humidity, so any value of theirs has to be written.
static const sil_setting climate_rows[] = {
    {CLIMATE(from_humidity, BOOL), .saved_at = 1, .written = SIL_WRITTEN_NEVER, .starts_line = true,
     .default_value = true},
    {CLIMATE(humidity, DOUBLE), .saved_at = 2, LISTED, .default_value = 50, .max = 100,
     .applies = has_humidity, .help = "Sets the diffusion and the decay"},
    {CLIMATE(diffusion, DOUBLE), .saved_at = 3, ALWAYS, SIL_NOT_NEGATIVE, .applies = has_rates,
     .unit = SIL_UNIT_DIFFUSION, .label = "Diffusion",
     .help = "How fast the chemical spreads, in square units per time"},
    {CLIMATE(decay, DOUBLE), .saved_at = 4, ALWAYS, SIL_NOT_NEGATIVE, .applies = has_rates,
     .unit = SIL_UNIT_RATE, .label = "Decay",
     .help = "The rate at which the chemical vanishes. Half is gone after 0.69 / decay"},
    {"wind", SIL_MEMBER(sil_climate, wind_x, DOUBLE_PAIR), .saved_at = 5, LISTED, SIL_ANY_NUMBER,
     .unit = SIL_UNIT_SPEED, .label = "Wind",
     .help = "The uniform wind, along x and z, in units per time"},
};
const sil_table sil_climate_table = SIL_TABLE(climate_rows, sil_climate);

#define EDGE(member)                                                                               \
    .name = #member, SIL_MEMBER(sil_edges, member, CHOICE), ALWAYS, .choices = sil_edge_words

static const sil_setting edge_rows[] = {
    {EDGE(left), .saved_at = 1, .help = "The side of the lowest x. If it wraps, `right` must too"},
    {EDGE(right), .saved_at = 2, .help = "The side of the highest x"},
    {EDGE(bottom), .saved_at = 3, .help = "The side of the lowest z. If it wraps, `top` must too"},
    {EDGE(top), .saved_at = 4, .help = "The side of the highest z"},
};
const sil_table sil_edges_table = SIL_TABLE(edge_rows, sil_edges);

static bool is_vortex(const void *flow) {
    return ((const sil_flow *)flow)->type == SIL_FLOW_VORTEX;
}

static bool is_vortex_or_shear(const void *flow) {
    return is_vortex(flow) || ((const sil_flow *)flow)->type == SIL_FLOW_SHEAR;
}

static bool is_given_by_faces(const void *flow) {
    return ((const sil_flow *)flow)->type == SIL_FLOW_FACES;
}

#define FLOW(member, kind) .name = #member, SIL_MEMBER(sil_flow, member, kind)
#define ONLY_IF(condition) .applies = (condition), .is_always_checked = true, ALWAYS

static const sil_setting flow_rows[] = {
    {FLOW(type, CHOICE), .saved_at = 1, ALWAYS, .choices = sil_flow_words,
     .help = "A vortex turns about `position`, a shear blows along x, and faces are given"},
    {"position", SIL_MEMBER(sil_flow, x, DOUBLE_PAIR), .saved_at = 2, ONLY_IF(is_vortex_or_shear),
     SIL_ANY_MEASURE, .unit = SIL_UNIT_LENGTH,
     .help = "The centre of a vortex, or a point at which a shear is 0"},
    {FLOW(strength, DOUBLE), .saved_at = 4, ONLY_IF(is_vortex_or_shear), SIL_ANY_MEASURE,
     .help = "A vortex's top speed, anticlockwise, or the speed that a shear gains a unit higher"},
    {FLOW(radius, DOUBLE), .saved_at = 3, ONLY_IF(is_vortex), SIL_MEASURE_FROM_ZERO,
     .unit = SIL_UNIT_LENGTH, .label = "Radius",
     .help = "How far from the centre the vortex is fastest"},
    {FLOW(around_walls, BOOL), .saved_at = 6, .label = "Goes round walls",
     .help = "The whole wind bends round walls and piles nothing up. It then needs open or "
             "wrapping edges to blow through. Otherwise it blows straight at them"},
    {FLOW(repeats, BOOL), .saved_at = 5, .help = "`keys` start again after the last"},
    {"keys", .help = "A list of `[time, x, z]`: a uniform wind, joined by straight lines"},
    {"faces_x", .applies = is_given_by_faces,
     .help = "A grid of `height` rows of `width` + 1 speeds, through the cells' left faces and "
             "the right edge. They may be negative"},
    {"faces_z", .applies = is_given_by_faces,
     .help = "Likewise `height` + 1 rows of `width`, through the bottom faces and the top edge"},
};
const sil_table sil_flow_table = SIL_TABLE(flow_rows, sil_flow);

static bool has_own_diffusion(const void *species) {
    return ((const sil_species *)species)->has_diffusion;
}

static bool has_own_decay(const void *species) {
    return ((const sil_species *)species)->has_decay;
}

#define SPECIES(member, kind) .name = #member, SIL_MEMBER(sil_species, member, kind)

static const sil_setting species_rows[] = {
    {SPECIES(name, TEXT), .saved_at = 1, ALWAYS,
     .help = "A letter, and then letters, digits or underscores"},
    {SPECIES(has_diffusion, BOOL), .saved_at = 2, .written = SIL_WRITTEN_NEVER},
    {SPECIES(diffusion, DOUBLE), .saved_at = 3, ALWAYS, SIL_NOT_NEGATIVE,
     .applies = has_own_diffusion, .unit = SIL_UNIT_DIFFUSION, .label = "Diffusion",
     .help = "A number or a grid. Without it, the field's applies"},
    {SPECIES(has_decay, BOOL), .saved_at = 4, .written = SIL_WRITTEN_NEVER},
    {SPECIES(decay, DOUBLE), .saved_at = 5, ALWAYS, SIL_NOT_NEGATIVE, .applies = has_own_decay,
     .unit = SIL_UNIT_RATE, .label = "Decay", .help = "Without it, the field's applies"},
    {"initial", .help = "A [grid](#grid-files). Without one, the field's applies"},
    {"color", .help = "Its colour in the heatmap"},
    {SPECIES(scale, DOUBLE), .saved_at = 6, SIL_NOT_NEGATIVE,
     .help = "The concentration that is shown in the full colour. 0 is the heatmap's own scale"},
};
const sil_table sil_species_table = SIL_TABLE(species_rows, sil_species);

static const sil_setting reaction_rows[] = {
    {"from", .help = "An object with a count for each species that it uses up. It may be empty"},
    {"to", .help = "Likewise for each species that it makes"},
    {"rate", SIL_MEMBER(sil_reaction, rate, DOUBLE), .saved_at = 1, ALWAYS, SIL_MEASURE_FROM_ZERO,
     .label = "Rate",
     .help = "It runs at this times each concentration in `from`, to the power of its count"},
};
const sil_table sil_reaction_table = SIL_TABLE(reaction_rows, sil_reaction);

// A file holds these last two as arrays of numbers, so their names appear only in messages.
#define KEY(member) .name = #member, SIL_MEMBER(sil_wind_key, member, DOUBLE)
#define REGION(member, kind) .name = #member, SIL_MEMBER(sil_region, member, kind)

static const sil_setting wind_key_rows[] = {
    {KEY(time), .saved_at = 1, SIL_MEASURE_FROM_ZERO},
    {KEY(x), .saved_at = 2, SIL_ANY_MEASURE},
    {KEY(z), .saved_at = 3, SIL_ANY_MEASURE},
};
const sil_table sil_wind_key_table = SIL_TABLE(wind_key_rows, sil_wind_key);

static const sil_setting region_rows[] = {
    {REGION(type, CHOICE), .saved_at = 1, .choices = sil_region_words},
    {REGION(x0, DOUBLE), .saved_at = 2, SIL_ANY_MEASURE},
    {REGION(z0, DOUBLE), .saved_at = 3, SIL_ANY_MEASURE},
    {REGION(x1, DOUBLE), .saved_at = 4, SIL_ANY_MEASURE},
    {REGION(z1, DOUBLE), .saved_at = 5, SIL_ANY_MEASURE},
    {REGION(radius, DOUBLE), .saved_at = 6, SIL_MEASURE_FROM_ZERO},
};
const sil_table sil_region_table = SIL_TABLE(region_rows, sil_region);
