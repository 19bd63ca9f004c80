// Rows are in the order of a scene file. core/table.h explains their members.
#include "scene/scene_table.h"

#define ALWAYS .written = SIL_WRITTEN_ALWAYS

// The members x and z.
#define POSITION(record)                                                                           \
    .name = "position", SIL_MEMBER(record, x, DOUBLE_PAIR), ALWAYS, SIL_ANY_NUMBER,                \
    .unit = SIL_UNIT_LENGTH

#define SPECIES(record, member)                                                                    \
    .name = #member, SIL_MEMBER(record, member, INDEX), .max = SIL_MAX_SPECIES - 1

static bool carries(const void *system) {
    const sil_scene_system_def *const def = system;
    return def->carrier || def->carried_species > 0;
}

#define SYSTEM(member, kind) .name = #member, SIL_MEMBER(sil_scene_system_def, member, kind)
#define ANY_COORDINATE .min = -SIL_MAX_COORDINATE, .max = SIL_MAX_COORDINATE

static const sil_setting system_rows[] = {
    {SYSTEM(position, FLOAT_PAIR), .saved_at = 1, ALWAYS, ANY_COORDINATE, .unit = SIL_UNIT_LENGTH,
     .help = "Where the emitter stands"},
    {SYSTEM(seed, SEED), .saved_at = 2, ALWAYS, .help = "Chooses the effect's random numbers"},
    {SYSTEM(rotation_degrees, FLOAT), .saved_at = 6, ANY_COORDINATE,
     .help = "The emitter's rotation, for an effect whose `inherit` asks for it"},
    {SYSTEM(scale, FLOAT), .saved_at = 7, .default_value = 1, .max = SIL_MAX_SCALE,
     .help = "Likewise its scale"},
    {SYSTEM(amount, FLOAT), .saved_at = 8, .default_value = 1, .max = 1,
     .help = "Likewise the share of births that happen"},
    {SYSTEM(layer, INT32), .saved_at = 3, .min = INT32_MIN, .max = INT32_MAX,
     .help = "Lower layers are drawn first"},
    {SYSTEM(z_offset, FLOAT), .saved_at = 4, SIL_ANY_NUMBER,
     .help = "Within a layer, lower offsets are drawn first, and then earlier systems"},
    {SYSTEM(carrier, BOOL), .saved_at = 5, .help = "The emitter deposits in every tick"},
    {SPECIES(sil_scene_system_def, carried_species), .applies = carries,
     .help = "What a carrier deposits. By default the first species"},
    {SYSTEM(anchor, TEXT),
     .help = "The name of a target of the world. The emitter goes with it, at `position` from it"},
    {"effect", .help = "A built-in effect's name, the path of an effect file, or an effect in "
                       "place. By default `{}`"},
};
const sil_table sil_system_table = SIL_TABLE(system_rows, sil_scene_system_def);

static bool adds(const void *source) {
    return ((const sil_field_source *)source)->paint == SIL_PAINT_ADD;
}

static bool drains(const void *source) {
    return ((const sil_field_source *)source)->paint == SIL_PAINT_DRAIN;
}

static bool holds(const void *source) {
    return ((const sil_field_source *)source)->paint == SIL_PAINT_HOLD;
}

#define SOURCE(member, kind) .name = #member, SIL_MEMBER(sil_field_source, member, kind)

// A file gives `paint` by the key under which it gives the amount.
#define AMOUNT(key, condition)                                                                     \
    .name = (key), SIL_MEMBER(sil_field_source, amount, DOUBLE), ALWAYS, .applies = (condition)

static const sil_setting source_rows[] = {
    {SOURCE(paint, CHOICE), .saved_at = 1, .written = SIL_WRITTEN_NEVER,
     .choices = sil_paint_words},
    {POSITION(sil_field_source), .saved_at = 2,
     .help = "The centre of its disc, on the grid and in no wall"},
    {AMOUNT("amount", adds), .saved_at = 4, .max = SIL_MAX_DEPOSIT,
     .help = "Added to each of its cells in every tick, within the capacity. By default "
             "`deposit_amount`"},
    {AMOUNT("drain", drains), .saved_at = SIL_NOT_SAVED, .max = 1,
     .help = "In place of `amount`, a sink: each cell loses this share"},
    {AMOUNT("hold", holds), .saved_at = SIL_NOT_SAVED, .max = SIL_MAX_DEPOSIT,
     .help = "In place of `amount`: each cell is set to this value"},
    {SOURCE(radius, DOUBLE), .saved_at = 3, SIL_MEASURE_FROM_ZERO, .unit = SIL_UNIT_LENGTH,
     .help = "Of its disc. 0 is one cell"},
    {SOURCE(first_tick, TICK), .saved_at = 5, SIL_NOT_NEGATIVE,
     .help = "It acts from this tick on"},
    {SOURCE(last_tick, TICK), .saved_at = 6, SIL_NOT_NEGATIVE, .help = "It stops after this tick"},
    {SPECIES(sil_field_source, species), .help = "What it acts on. By default the first species"},
};
const sil_table sil_source_table = SIL_TABLE(source_rows, sil_field_source);

static const sil_setting probe_rows[] = {
    {"name", SIL_MEMBER(sil_probe, name, TEXT), .saved_at = 1, ALWAYS,
     .help = "Unique, and with no comma or quote. By default `probe1` and so on"},
    {POSITION(sil_probe), .saved_at = 2, .help = "A point of the cell that it reads"},
};
const sil_table sil_probe_table = SIL_TABLE(probe_rows, sil_probe);

static const sil_setting deposit_rows[] = {
    {"tick", SIL_MEMBER(sil_scheduled_deposit, tick, TICK), .saved_at = 1, ALWAYS,
     .default_value = 1, .min = 1, .max = DBL_MAX, .help = "It is made at the end of this tick"},
    {POSITION(sil_scheduled_deposit), .saved_at = 2, .help = "Where `deposit_amount` is added"},
    {SPECIES(sil_scheduled_deposit, species),
     .help = "What is added. By default the first species"},
};
const sil_table sil_deposit_table = SIL_TABLE(deposit_rows, sil_scheduled_deposit);

#define AGENTS(member, kind) .name = #member, SIL_MEMBER(sil_agents_def, member, kind), ALWAYS

static const sil_setting agents_rows[] = {
    {AGENTS(count, UINT32), .saved_at = 1, .max = SIL_MAX_AGENTS, .help = "How many there are"},
    {AGENTS(seed, SEED), .saved_at = 2, .help = "Chooses their random numbers"},
    {POSITION(sil_agents_def), .saved_at = 3, .help = "The centre of the disc that they start in"},
    {AGENTS(radius, DOUBLE), .saved_at = 4, SIL_MEASURE_FROM_ZERO, .unit = SIL_UNIT_LENGTH,
     .help = "Of that disc. With 0 they start all over the grid"},
    {AGENTS(speed, DOUBLE), .saved_at = 5, .starts_line = true, .default_value = 0.1,
     SIL_NOT_NEGATIVE, .unit = "units/tick", .help = "At most 64 cells a tick"},
    {AGENTS(look_ahead, DOUBLE), .saved_at = 6, .default_value = 0.75, SIL_MEASURE_FROM_ZERO,
     .unit = SIL_UNIT_LENGTH, .help = "How far in front each one senses the gradient"},
    {AGENTS(steering, DOUBLE), .saved_at = 7, .default_value = 0.3, SIL_ANY_MEASURE,
     .help = "The pull uphill, against a heading of length 1. With a negative one they flee"},
    {AGENTS(wander, DOUBLE), .saved_at = 8, .default_value = 0.25, SIL_MEASURE_FROM_ZERO,
     .help = "Likewise the largest random pull sideways"},
    {AGENTS(deposit, DOUBLE), .saved_at = 9, .default_value = 0.02, .max = SIL_MAX_DEPOSIT,
     .help = "What each one adds in a tick"},
    {SPECIES(sil_agents_def, species),
     .help = "What they lay and follow. By default the first species"},
};
const sil_table sil_agents_table = SIL_TABLE(agents_rows, sil_agents_def);
