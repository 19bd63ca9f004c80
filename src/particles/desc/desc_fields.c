// The one table of the descriptor's fields.
#include "sillage/desc.h"

#include "core/host.h"
#include "particles/schedule/schedule.h"

#include <string.h>

// Within these, the farthest particle (gravity * lifetime^2 / 2) is far inside a float's range.
#define LARGEST 1e12
#define LONGEST_LIFE 1e9
#define LARGEST_FACTOR 1000

// Each row takes the heading that GROUP stands for at that place.
#define FIELD(member, kind, unit_text)                                                             \
    .name = #member, .group = GROUP, .type = SIL_DESC_##kind,                                      \
    .offset = offsetof(sil_desc, member), .unit = (unit_text)
#define BASIC(member, kind, unit_text) FIELD(member, kind, unit_text), .is_basic = true
#define ANY_SIGN .min = -LARGEST, .max = LARGEST
#define NOT_NEGATIVE .min = 0, .max = LARGEST
#define ABOVE_ZERO(most) .max = (most), .excludes_min = true

_Static_assert(sizeof(sil_space) == sizeof(int), "choices are read and written as int");

static const char *const spaces[] = {"local", "world", NULL};
static const char *const blends[] = {"alpha", "additive", NULL};
static const char *const shapes[] = {"none", "ring", "arc", "line", "polygon", NULL};
static const char *const launches[] = {"direction", "normal", "inward", NULL};
static const char *const playbacks[] = {"lifetime", "loop", "once", "random", NULL};
static const char *const orders[] = {"newest_in_front", "newest_behind", NULL};
static const char *const eases[] = {"linear", "step", "in", "out", "smooth", NULL};

static const sil_desc_field fields[] = {
#define GROUP "Emitter"
    {FIELD(name, NAME, ""), .help = "What other emitters of the effect call this one"},
    {FIELD(on_death, NAME, ""),
     .help = "Fires where and when each particle of the named emitter dies"},
    {FIELD(follow, NAME, ""),
     .help = "Runs from each particle of the named emitter while that lives"},
#undef GROUP
#define GROUP "Emission"
    {BASIC(simulation_space, CHOICE, ""), .choices = spaces,
     .help = "Whether living particles follow the emitter or stay where they were born"},
    {BASIC(emission, EMISSION, ""), ABOVE_ZERO(SIL_CLOCK_RATE),
     .help = "A burst of particles at once, a rate a second, or a number for each unit travelled"},
    {BASIC(prewarm, BOOL, ""), .help = "A continuous effect starts as if already running"},
    {BASIC(auto_disable_when_finished, BOOL, ""),
     .help = "An effect that ends disables its system once the longest lifetime has passed"},
    {BASIC(lifetime, RANGE, "s"), ABOVE_ZERO(LONGEST_LIFE), .help = "How long a particle lives"},
#undef GROUP
#define GROUP "Timing"
    {FIELD(particles_per_wave, UINT32, ""), .min = 1, .max = SIL_MAX_SLOTS,
     .help = "Continuous births come this many at once, at the same rate in all"},
    {FIELD(delay_seconds, DOUBLE, "s"), .max = LONGEST_LIFE,
     .help = "The schedule starts this much later"},
    {FIELD(duration_seconds, DOUBLE, "s"), .max = LONGEST_LIFE,
     .help = "Births end this long after the delay; 0 is never"},
    {FIELD(repeat.interval_seconds, DOUBLE, "s"), .max = LONGEST_LIFE,
     .help = "A burst fires again at this interval; 0 is a single burst"},
    {FIELD(repeat.count, UINT32, ""), .max = UINT32_MAX,
     .help = "How many times it fires in all; 0 is without end"},
    {FIELD(loop_seconds, DOUBLE, "s"), .max = LONGEST_LIFE,
     .help = "The effect repeats exactly with this period; 0 is no loop"},
#undef GROUP
#define GROUP "Spawn"
    {BASIC(spawn_offset, VEC2, "units"), ANY_SIGN,
     .help = "The centre of the spawn area, from the emitter"},
    {BASIC(spawn_rect_size, VEC2, "units"), NOT_NEGATIVE,
     .help = "Full width and height of the rectangle that particles are born in"},
    {BASIC(spawn_position_radius, FLOAT, "units"), NOT_NEGATIVE,
     .help = "Radius of a disc, added to the rectangle, that particles are born in"},
#undef GROUP
#define GROUP "Shape"
    {FIELD(shape.type, CHOICE, ""), .choices = shapes,
     .help = "An outline that particles are born on, added to the spawn area"},
    {FIELD(shape.radius, RANGE, "units"), NOT_NEGATIVE, .help = "Of a ring or an arc"},
    {FIELD(shape.arc_degrees, RANGE, "degrees"), .min = -720, .max = 720,
     .help = "Where an arc starts and ends"},
    {FIELD(shape.points, POINTS, "units"), ANY_SIGN,
     .help = "The points of a line, or the corners of a polygon"},
    {FIELD(shape.evenly_spaced, BOOL, ""),
     .help = "Births take evenly spaced places in turn, instead of random ones"},
    {FIELD(shape.places, UINT32, ""), .max = SIL_MAX_SLOTS,
     .help = "How many such places; 0 is the particles of a burst or a wave, or else the slots"},
    {FIELD(shape.launch, CHOICE, ""), .choices = launches,
     .help = "Whether the cone lies around the direction, the outline's normal or its opposite"},
#undef GROUP
#define GROUP "Motion"
    {BASIC(direction, VEC2, ""), ANY_SIGN,
     .help = "The way particles are launched; its length does not matter"},
    {BASIC(direction_spread_degrees, FLOAT, "degrees"), .max = 360,
     .help = "The full cone around the direction; 360 is every direction"},
    {BASIC(speed, RANGE, "units/s"), NOT_NEGATIVE, .help = "Speed at launch"},
    {FIELD(speed_over_lifetime, FLOAT_CURVE, ""), .min = -LARGEST_FACTOR, .max = LARGEST_FACTOR,
     .help = "A factor on the launch velocity over the life"},
    {BASIC(gravity, VEC2, "units/s²"), ANY_SIGN, .help = "Constant acceleration"},
    {BASIC(friction, FLOAT, "1/s"), NOT_NEGATIVE, .help = "Linear drag"},
    {FIELD(radial_acceleration, RANGE, "units/s²"), ANY_SIGN,
     .help = "A push away from the emitter, as strong at any distance; below 0, a pull"},
    {FIELD(tangential_acceleration, RANGE, "units/s²"), ANY_SIGN,
     .help = "A push round the emitter, counter-clockwise"},
#undef GROUP
#define GROUP "Weave"
    {FIELD(weave.amplitude, FLOAT, "units"), ANY_SIGN,
     .help = "How far a particle snakes across the line of its launch, to the left first"},
    {FIELD(weave.wavelength, FLOAT, "units"), .min = 1e-6, .max = LARGEST,
     .help = "The way along that line for one swing to both sides"},
#undef GROUP
#define GROUP "Orbit"
    {FIELD(orbit.angular_velocity_degrees, RANGE, "degrees/s"), ANY_SIGN,
     .help = "The position turns about the emitter, counter-clockwise"},
    {FIELD(orbit.start_radius, RANGE, "units"), ANY_SIGN,
     .help = "A radius added to the position at birth"},
    {FIELD(orbit.end_radius, RANGE, "units"), ANY_SIGN, .help = "That radius at death"},
    {FIELD(orbit.angle_degrees, RANGE, "degrees"), ANY_SIGN,
     .help = "Where the radius points at birth; on a shape it follows the normal instead"},
    {FIELD(orbit.squash, FLOAT, ""), .max = 1,
     .help = "Height over width; below 1, a circle seen from the side"},
    {FIELD(orbit.travels, BOOL, ""),
     .help = "Speed and gravity carry the orbit's centre, instead of turning with it"},
#undef GROUP
#define GROUP "Noise"
    {FIELD(noise.strength, FLOAT, "units"), NOT_NEGATIVE,
     .help = "The farthest that noise moves a particle; 0 is none"},
    {FIELD(noise.frequency, FLOAT, "1/s"), .max = LARGEST_FACTOR, .help = "Swings a second"},
    {FIELD(noise.wavelength, FLOAT, "units"), .min = 1e-6, .max = LARGEST,
     .help = "The size of a swirl"},
    {FIELD(noise.coherence, FLOAT, ""), .max = 1,
     .help = "At 1 neighbours swirl together, and at 0 each wanders alone"},
    {FIELD(noise.ramp_seconds, FLOAT, "s"), ABOVE_ZERO(LONGEST_LIFE),
     .help = "The time from birth to full strength"},
#undef GROUP
#define GROUP "Ground"
    {FIELD(ground.enabled, BOOL, ""), .help = "Particles meet a level line"},
    {FIELD(ground.y, FLOAT, "units"), ANY_SIGN, .help = "The line's height in the world"},
    {FIELD(ground.relative, BOOL, ""), .help = "That height counts from the emitter instead"},
    {FIELD(ground.restitution, FLOAT, ""), .max = 1,
     .help = "The share of the vertical speed that a bounce keeps"},
    {FIELD(ground.grip, FLOAT, ""), .max = 1,
     .help = "The share of the level speed and of the spin that a bounce takes"},
    {FIELD(ground.kills, BOOL, ""), .help = "Particles die on the line instead of bouncing"},
#undef GROUP
#define GROUP "Colour and size"
    {BASIC(color_over_lifetime, COLOR_CURVE, ""), .max = 1,
     .help = "Colour and alpha over the life; they multiply the sprite"},
    {FIELD(palette, PALETTE, ""), .max = 1,
     .help = "Each particle picks one of these colours, which multiplies its own"},
    {BASIC(fade_in_seconds, FLOAT, "s"), NOT_NEGATIVE,
     .help = "Alpha rises from zero over this time after birth; 0 is no ramp"},
    {BASIC(fade_out_seconds, FLOAT, "s"), NOT_NEGATIVE,
     .help = "Alpha falls to zero over this time before death; 0 is no ramp"},
    {BASIC(size_over_lifetime, VEC2_CURVE, "units"), NOT_NEGATIVE,
     .help = "Full width and height over the life"},
#undef GROUP
#define GROUP "Variation"
    {FIELD(variation.size, RANGE, ""), .max = LARGEST_FACTOR,
     .help = "A factor on each particle's size, for its whole life"},
    {FIELD(variation.size_at_birth, RANGE, ""), .min = -LARGEST_FACTOR, .max = LARGEST_FACTOR,
     .help = "Another factor at birth, which goes over into that at death; a draw below 0 gives 0"},
    {FIELD(variation.size_at_death, RANGE, ""), .min = -LARGEST_FACTOR, .max = LARGEST_FACTOR,
     .help = "That factor at death, drawn apart"},
    {FIELD(variation.color_at_birth, COLOR, ""), .max = LARGEST_FACTOR,
     .help = "How far each channel may be off at birth, either way"},
    {FIELD(variation.color_at_death, COLOR, ""), .max = LARGEST_FACTOR,
     .help = "The same at death, drawn apart"},
    {FIELD(variation.limits_ends, BOOL, ""),
     .help = "The varied colours at birth and at death are kept from 0 to 1 before they are mixed"},
#undef GROUP
#define GROUP "Rotation"
    {BASIC(initial_rotation_degrees, RANGE, "degrees"), ANY_SIGN,
     .help = "Rotation at birth, counter-clockwise"},
    {BASIC(angular_velocity_degrees, RANGE, "degrees/s"), ANY_SIGN,
     .help = "Spin, counter-clockwise"},
    {FIELD(angular_acceleration_degrees, FLOAT, "degrees/s²"), ANY_SIGN,
     .help = "How fast the spin changes"},
    {FIELD(final_rotation.enabled, BOOL, ""),
     .help = "A particle turns evenly from its initial rotation to a final one"},
    {FIELD(final_rotation.degrees, RANGE, "degrees"), ANY_SIGN,
     .help = "That rotation at death, to which the spin adds"},
    {FIELD(face_launch, BOOL, ""),
     .help = "The rotation counts from the way that a particle was launched"},
    {BASIC(face_direction, BOOL, ""),
     .help = "The width axis follows the velocity, plus the initial rotation, and does not spin"},
    {FIELD(stretch_seconds, FLOAT, "s"), .max = LARGEST_FACTOR,
     .help =
         "A particle faces its direction, and is longer by the way that it covers in this time"},
#undef GROUP
#define GROUP "Sprite"
    {BASIC(sprite, SPRITE, ""),
     .help = "A built-in sprite's name, or an image's path relative to the effect file"},
    {BASIC(blend, CHOICE, ""), .choices = blends,
     .help = "Whether particles cover what is behind them or add light to it"},
    {FIELD(draw_order, CHOICE, ""), .choices = orders,
     .help = "Whether new particles are drawn over the old ones or under them"},
#undef GROUP
#define GROUP "Flipbook"
    {FIELD(flipbook.columns, UINT32, ""), .min = 1, .max = SIL_MAX_FRAMES,
     .help = "Frames across the sprite"},
    {FIELD(flipbook.rows, UINT32, ""), .min = 1, .max = SIL_MAX_FRAMES,
     .help = "Frames down the sprite"},
    {FIELD(flipbook.frames, UINT32, ""), .max = SIL_MAX_FRAMES,
     .help = "How many are in use, in reading order; 0 is all"},
    {FIELD(flipbook.playback, CHOICE, ""), .choices = playbacks,
     .help = "Over the life, at the frame rate in a loop or once, or one frame at random"},
    {FIELD(flipbook.frame_rate, FLOAT, "1/s"), ABOVE_ZERO(1e6), .help = "Frames a second"},
    {FIELD(flipbook.random_start, BOOL, ""),
     .help = "Each particle starts at a frame of its own, and wraps round"},
#undef GROUP
#define GROUP "Ribbon"
    {FIELD(ribbon.seconds, FLOAT, "s"), .max = LONGEST_LIFE,
     .help = "A particle is drawn as a strip through this much of its past; 0 is none"},
    {FIELD(ribbon.segments, UINT32, ""), .min = 1, .max = SIL_MAX_SEGMENTS,
     .help = "Quads in the strip"},
    {FIELD(ribbon.tail_width, FLOAT, ""), .max = 1,
     .help = "The width at the tail, as a share of the particle's height"},
    {FIELD(ribbon.tail_alpha, FLOAT, ""), .max = 1,
     .help = "The alpha at the tail, as a share of the particle's"},
#undef GROUP
#define GROUP "Inherit"
    {FIELD(inherit.rotation, BOOL, ""),
     .help = "The emitter's or the parent's rotation at birth turns the spawn, launch and sprite"},
    {FIELD(inherit.scale, BOOL, ""),
     .help = "The emitter's scale at birth multiplies every length"},
    {FIELD(inherit.velocity, FLOAT, ""), .min = -10, .max = 10,
     .help = "The share of the emitter's or the parent's velocity that is added at launch"},
    {FIELD(inherit.color, BOOL, ""), .help = "The parent's colour multiplies the child's"},
    {FIELD(inherit.amount, BOOL, ""),
     .help = "The emitter's amount, from 0 to 1, thins the births"},
#undef GROUP
#define GROUP "Other"
    {BASIC(seed_salt, UINT32, ""), .max = UINT32_MAX,
     .help = "Mixed into the system's seed, for another take of the same effect"},
    {BASIC(deposit, DOUBLE, ""), NOT_NEGATIVE,
     .help = "Chemical left in a scene's field where each particle dies"},
#undef GROUP
};

size_t sil_desc_field_count(void) {
    return SIL_COUNT_OF(fields);
}

const sil_desc_field *sil_desc_field_at(size_t index) {
    return index < SIL_COUNT_OF(fields) ? &fields[index] : NULL;
}

const sil_desc_field *sil_find_desc_field(const char *name) {
    for (size_t i = 0; i < SIL_COUNT_OF(fields); i++) {
        if (strcmp(fields[i].name, name) == 0) {
            return &fields[i];
        }
    }
    return NULL;
}

const char *const *sil_ease_names(void) {
    return eases;
}
