// The one table of the descriptor's fields.
#include "sillage/desc.h"

#include "core/host.h"
#include "particles/schedule.h"

// Within these, the farthest particle (gravity * lifetime^2 / 2) is far inside a float's range.
#define LARGEST 1e12
#define LONGEST_LIFE 1e9

#define FIELD(member, kind) .name = #member, .type = (kind), .offset = offsetof(sil_desc, member)
#define ANY_SIGN .min = -LARGEST, .max = LARGEST
#define NOT_NEGATIVE .min = 0, .max = LARGEST

_Static_assert(sizeof(sil_space) == sizeof(int) && sizeof(sil_blend) == sizeof(int),
               "choices are read and written as int");

static const char *const spaces[] = {"local", "world", NULL};
static const char *const blends[] = {"alpha", "additive", NULL};

static const sil_desc_field fields[] = {
    {FIELD(simulation_space, SIL_DESC_CHOICE), .choices = spaces, .unit = "",
     .help = "Whether living particles follow the emitter or stay where they were born"},
    {FIELD(emission, SIL_DESC_EMISSION), .max = SIL_CLOCK_RATE, .excludes_min = true, .unit = "",
     .help = "A burst of particles at once, or a rate a second without end"},
    {FIELD(prewarm, SIL_DESC_BOOL), .unit = "",
     .help = "A continuous effect starts as if already running"},
    {FIELD(auto_disable_when_finished, SIL_DESC_BOOL), .unit = "",
     .help = "A burst disables its system once the longest lifetime has passed"},
    {FIELD(lifetime, SIL_DESC_RANGE), .max = LONGEST_LIFE, .excludes_min = true, .unit = "s",
     .help = "How long a particle lives"},
    {FIELD(spawn_offset, SIL_DESC_VEC2), ANY_SIGN, .unit = "units",
     .help = "The centre of the spawn area, from the emitter"},
    {FIELD(spawn_rect_size, SIL_DESC_VEC2), NOT_NEGATIVE, .unit = "units",
     .help = "Full width and height of the rectangle that particles are born in"},
    {FIELD(spawn_position_radius, SIL_DESC_FLOAT), NOT_NEGATIVE, .unit = "units",
     .help = "Radius of a disc, added to the rectangle, that particles are born in"},
    {FIELD(direction, SIL_DESC_VEC2), ANY_SIGN, .unit = "",
     .help = "The way particles are launched; its length does not matter"},
    {FIELD(direction_spread_degrees, SIL_DESC_FLOAT), .max = 360, .unit = "degrees",
     .help = "The full cone around the direction; 360 is every direction"},
    {FIELD(speed, SIL_DESC_RANGE), NOT_NEGATIVE, .unit = "units/s", .help = "Speed at launch"},
    {FIELD(gravity, SIL_DESC_VEC2), ANY_SIGN, .unit = "units/s²", .help = "Constant acceleration"},
    {FIELD(friction, SIL_DESC_FLOAT), NOT_NEGATIVE, .unit = "1/s", .help = "Linear drag"},
    {FIELD(color_over_lifetime, SIL_DESC_COLOR_CURVE), .max = 1, .unit = "",
     .help = "Colour and alpha at birth and at death; they multiply the sprite"},
    {FIELD(fade_in_seconds, SIL_DESC_FLOAT), NOT_NEGATIVE, .unit = "s",
     .help = "Alpha rises from zero over this time after birth; 0 is no ramp"},
    {FIELD(fade_out_seconds, SIL_DESC_FLOAT), NOT_NEGATIVE, .unit = "s",
     .help = "Alpha falls to zero over this time before death; 0 is no ramp"},
    {FIELD(size_over_lifetime, SIL_DESC_VEC2_CURVE), NOT_NEGATIVE, .unit = "units",
     .help = "Full width and height at birth and at death"},
    {FIELD(initial_rotation_degrees, SIL_DESC_RANGE), ANY_SIGN, .unit = "degrees",
     .help = "Rotation at birth, counter-clockwise"},
    {FIELD(angular_velocity_degrees, SIL_DESC_RANGE), ANY_SIGN, .unit = "degrees/s",
     .help = "Spin, counter-clockwise"},
    {FIELD(face_direction, SIL_DESC_BOOL), .unit = "",
     .help = "The width axis follows the velocity, plus the initial rotation, and does not spin"},
    {FIELD(sprite, SIL_DESC_SPRITE), .unit = "",
     .help = "A built-in sprite's name, or an image's path relative to the effect file"},
    {FIELD(blend, SIL_DESC_CHOICE), .choices = blends, .unit = "",
     .help = "Whether particles cover what is behind them or add light to it"},
    {FIELD(seed_salt, SIL_DESC_UINT32), .max = UINT32_MAX, .unit = "",
     .help = "Mixed into the system's seed, for another take of the same effect"},
    {FIELD(deposit, SIL_DESC_DOUBLE), NOT_NEGATIVE, .unit = "",
     .help = "Chemical left in a scene's field where each particle dies"},
};

size_t sil_desc_field_count(void) {
    return SIL_COUNT_OF(fields);
}

const sil_desc_field *sil_desc_field_at(size_t index) {
    return index < SIL_COUNT_OF(fields) ? &fields[index] : NULL;
}
