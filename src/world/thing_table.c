// Rows are in the order of a scene file. core/table.h explains their members.
#include "world/thing.h"

_Static_assert(sizeof(sil_thing_type) == sizeof(int32_t), "choices are saved as int32_t");

const char *const sil_thing_words[] = {"rect",   "disc",   "line", "polygon", "tiles", "uniform",
                                       "radial", "vortex", "wind", "target",  NULL};

sil_thing_kind sil_kind_of(sil_thing_type type) {
    switch (type) {
    case SIL_THING_RECT:
    case SIL_THING_DISC:
    case SIL_THING_LINE:
    case SIL_THING_POLYGON:
    case SIL_THING_TILES:
        return SIL_KIND_COLLIDER;
    case SIL_THING_UNIFORM:
    case SIL_THING_RADIAL:
    case SIL_THING_VORTEX:
        return SIL_KIND_FORCE;
    case SIL_THING_WIND:
        return SIL_KIND_WIND;
    case SIL_THING_TARGET:
        break;
    }
    return SIL_KIND_TARGET;
}

bool sil_is_collider(sil_thing_type type) {
    return sil_kind_of(type) == SIL_KIND_COLLIDER;
}

bool sil_is_force(sil_thing_type type) {
    return sil_kind_of(type) == SIL_KIND_FORCE;
}

static sil_thing_type type_of(const void *thing) {
    return ((const sil_thing *)thing)->type;
}

static bool collides(const void *thing) {
    return sil_is_collider(type_of(thing));
}

static bool has_sides(const void *thing) {
    return collides(thing) && type_of(thing) != SIL_THING_DISC;
}

static bool is_tiled(const void *thing) {
    return type_of(thing) == SIL_THING_TILES;
}

static bool is_uniform(const void *thing) {
    return type_of(thing) == SIL_THING_UNIFORM;
}

static bool is_round_force(const void *thing) {
    return type_of(thing) == SIL_THING_RADIAL || type_of(thing) == SIL_THING_VORTEX;
}

static bool is_wind(const void *thing) {
    return type_of(thing) == SIL_THING_WIND;
}

static bool has_position(const void *thing) {
    return is_round_force(thing) || is_tiled(thing) || type_of(thing) == SIL_THING_TARGET;
}

#define THING(member, kind)                                                                        \
    .name = #member, SIL_MEMBER(sil_thing, member, kind), .is_always_checked = true
#define ALWAYS .written = SIL_WRITTEN_ALWAYS
#define NEVER .written = SIL_WRITTEN_NEVER
#define ANY_SIGN .min = -SIL_MAX_WORLD_NUMBER, .max = SIL_MAX_WORLD_NUMBER
#define ANY_TIME .min = -1e10, .max = 1e10, .unit = "s"
#define CHANNEL(name, usual) THING(color.name, FLOAT), NEVER, .default_value = (usual), .max = 1

// A file gives the rows that are never written, and a collider's position and radius, in the list
// of numbers that is its shape.
static const sil_setting thing_rows[] = {
    {THING(type, CHOICE), .saved_at = 1, NEVER, .choices = sil_thing_words},
    {THING(name, TEXT), .saved_at = 2,
     .help = "What emitters call a target. For other things it is only a label"},
    {THING(position, FLOAT_PAIR), .saved_at = 3, ALWAYS, ANY_SIGN, .applies = has_position,
     .unit = "units", .label = "Position",
     .help = "Of a target or of a force's centre, or the lower left corner of a tile map"},
    {THING(from, FLOAT_PAIR), .saved_at = 4, NEVER, ANY_SIGN},
    {THING(to, FLOAT_PAIR), .saved_at = 5, NEVER, ANY_SIGN},
    {THING(radius, FLOAT), .saved_at = 6, ALWAYS, .max = SIL_MAX_WORLD_NUMBER,
     .applies = is_round_force, .unit = "units", .label = "Radius",
     .help = "Where a radial force or a vortex has faded to 0"},
    {THING(strength, FLOAT), .saved_at = 7, ALWAYS, ANY_SIGN, .applies = is_round_force,
     .unit = "units/s²", .label = "Strength",
     .help = "Near its centre. Below 0, a radial force attracts and a vortex turns clockwise"},
    {THING(acceleration, FLOAT_PAIR), .saved_at = 8, ALWAYS, ANY_SIGN, .applies = is_uniform,
     .unit = "units/s²", .label = "Acceleration", .help = "Of a uniform force"},
    {THING(velocity, FLOAT_PAIR), .saved_at = 9, ANY_SIGN, .applies = is_wind, .unit = "units/s",
     .label = "Velocity", .help = "Of a wind"},
    {THING(columns, UINT32), .saved_at = 10, NEVER, .max = SIL_MAX_TILES},
    {THING(rows, UINT32), .saved_at = 11, NEVER, .max = SIL_MAX_TILES},
    {THING(tile_size, FLOAT), .saved_at = 12, .default_value = 1, .max = SIL_MAX_WORLD_NUMBER,
     .applies = is_tiled, .unit = "units", .label = "Tile size", .help = "The side of one tile"},
    {THING(one_way, BOOL), .saved_at = 13, .applies = has_sides, .label = "One way",
     .help = "Only a collider's sides that face up stop particles"},
    {THING(layers, UINT32), .saved_at = 14, .default_value = 1, .max = UINT32_MAX,
     .applies = collides, .label = "Layers",
     .help = "Bits, of which `collide.layers` must share one. With 0 a collider is only scenery"},
    {CHANNEL(r, 0.25), .saved_at = 15},
    {CHANNEL(g, 0.28125), .saved_at = 16},
    {CHANNEL(b, 0.34375), .saved_at = 17},
    {CHANNEL(a, 1), .saved_at = 18},
    {THING(start_seconds, DOUBLE), .saved_at = 19, .default_value = -1e10, ANY_TIME,
     .label = "Start", .help = "It exists from this time on"},
    {THING(end_seconds, DOUBLE), .saved_at = 20, .default_value = 1e10, ANY_TIME, .label = "End",
     .help = "It is gone from this time on"},
    {THING(repeat_seconds, DOUBLE), .saved_at = 21, .max = 1e10, .unit = "s", .label = "Repeat",
     .help = "The path, the start and the end come again with this period; 0 is never"},
};
const sil_table sil_thing_table = SIL_TABLE(thing_rows, sil_thing);

sil_thing sil_default_thing(sil_thing_type type) {
    sil_thing thing = {.type = type};
    sil_set_defaults(&sil_thing_table, &thing);
    thing.type = type;
    return thing;
}
