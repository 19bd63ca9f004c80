// The descriptor: everything that says what an effect looks like.
#ifndef SILLAGE_DESC_H
#define SILLAGE_DESC_H

#include "sillage/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SIL_MAX_SLOTS = 16777216,
    SIL_MAX_KEYS = 16,             ///< Of a curve.
    SIL_MAX_PALETTE = 16,          ///< Colours.
    SIL_MAX_POINTS = 32,           ///< Of a line or a polygon.
    SIL_MAX_SEGMENTS = 63,         ///< Of a ribbon.
    SIL_MAX_HITS = 8,              ///< Of one particle, at which children fire.
    SIL_MAX_FRAMES = 4096,         ///< Of a flipbook: its columns times its rows.
    SIL_MAX_SHAPE_SIDE = 4096,     ///< Pixels, of an image that particles are born on.
    SIL_SPRITE_CAPACITY = 256,     ///< Bytes of a sprite's name or path, with the terminator.
    SIL_EMITTER_NAME_CAPACITY = 64 ///< Likewise.
};

typedef enum sil_space {
    SIL_SPACE_LOCAL, ///< Living particles follow the emitter.
    SIL_SPACE_WORLD  ///< They stay where they were born.
} sil_space;

typedef enum sil_blend {
    SIL_BLEND_ALPHA,    ///< Covers what is behind.
    SIL_BLEND_ADDITIVE, ///< Adds light to it.
    SIL_BLEND_MULTIPLY, ///< Darkens it, as a stain or a shadow does.
    /// Adds its colour whatever its alpha, and covers by its alpha: at 0 it glows, at 1 it covers.
    SIL_BLEND_PREMULTIPLIED
} sil_blend;

/// How a sprite is read between its texels.
typedef enum sil_filter {
    SIL_FILTER_LINEAR,
    SIL_FILTER_NEAREST ///< Keeps the edges of pixel art sharp.
} sil_filter;

typedef enum sil_emission_mode {
    SIL_EMISSION_CONTINUOUS,
    SIL_EMISSION_BURST,
    SIL_EMISSION_DISTANCE
} sil_emission_mode;

/// Made by `sil_burst`, `sil_continuous` or `sil_by_distance`.
typedef struct sil_emission {
    sil_emission_mode mode;
    int64_t count; ///< Particles in a burst, or slots for emission by distance.
    /// Births a second, or a unit of distance. A double, so that birth 7 at 0.7 is at 10.
    double rate;
} sil_emission;

/// Drawn uniformly, once per life.
typedef struct sil_range {
    float min, max;
} sil_range;

/// How a curve goes from one key to the next, with t from 0 to 1 between them.
typedef enum sil_ease {
    SIL_EASE_LINEAR,
    SIL_EASE_STEP,  ///< Holds the value until the next key.
    SIL_EASE_IN,    ///< t²
    SIL_EASE_OUT,   ///< 1 - (1 - t)²
    SIL_EASE_SMOOTH ///< 3t² - 2t³
} sil_ease;

// A curve is a value over u = age / lifetime. Its keys' u lie from 0 to 1 and never fall; two keys
// at one u make a jump. Before the first key and after the last, the value holds.

typedef struct sil_float_key {
    float u, value;
    sil_ease ease;
} sil_float_key;

typedef struct sil_vec2_key {
    float u;
    sil_vec2 value;
    sil_ease ease;
} sil_vec2_key;

typedef struct sil_color_key {
    float u;
    sil_color value;
    sil_ease ease;
} sil_color_key;

typedef struct sil_float_curve {
    int count;
    sil_float_key keys[SIL_MAX_KEYS];
} sil_float_curve;

typedef struct sil_vec2_curve {
    int count;
    sil_vec2_key keys[SIL_MAX_KEYS];
} sil_vec2_curve;

typedef struct sil_color_curve {
    int count;
    sil_color_key keys[SIL_MAX_KEYS];
} sil_color_curve;

typedef struct sil_palette {
    int count;
    sil_color colors[SIL_MAX_PALETTE];
} sil_palette;

typedef struct sil_points {
    int count;
    sil_vec2 points[SIL_MAX_POINTS];
} sil_points;

/// A burst that fires again.
typedef struct sil_repeat {
    double interval_seconds; ///< 0 is a single burst.
    uint32_t count;          ///< Firings in all; 0 is without end.
} sil_repeat;

typedef enum sil_shape_type {
    SIL_SHAPE_NONE,
    SIL_SHAPE_RING,
    SIL_SHAPE_ARC,
    SIL_SHAPE_LINE,    ///< Through two or more points. Its normal is to the left of the way.
    SIL_SHAPE_POLYGON, ///< The closed outline of three or more. Its normal points out.
    SIL_SHAPE_BEAM, ///< From the emitter to `target`, as both are now. Its normal is to the left.
    SIL_SHAPE_IMAGE ///< The pixels of an image that are not clear. Its normal is from the centre.
} sil_shape_type;

typedef enum sil_launch {
    SIL_LAUNCH_DIRECTION, ///< The descriptor's `direction`.
    SIL_LAUNCH_NORMAL,
    SIL_LAUNCH_INWARD ///< Against the normal.
} sil_launch;

/// The pixels of an image that are not clear, ready for births. They never change, and any number
/// of descriptors, systems and threads may share them.
typedef struct sil_pixels sil_pixels;

/// Copies what it needs of `image`. Fails if that is too large, or all clear.
sil_pixels *sil_create_pixels(const sil_host *host, const sil_image *image, sil_error *error);

/// Gives up the caller's share. Systems, pools and scenes that were given the pixels have shares of
/// their own, and the last one frees them. A descriptor has none. Accepts NULL.
void sil_release_pixels(const sil_pixels *pixels);

/// An outline or an image that particles are born on. It adds to the offset, the rectangle and the
/// disc.
typedef struct sil_shape {
    sil_shape_type type;
    sil_range radius;      ///< Of a ring or an arc.
    sil_range arc_degrees; ///< Where an arc starts and ends.
    sil_points points;
    bool evenly_spaced; ///< Births take `places` places in turn.
    uint32_t places;    ///< 0 is as many as a burst or a wave has particles, or else the slots.
    sil_launch launch;  ///< The middle of the cone.
    char target[SIL_EMITTER_NAME_CAPACITY]; ///< The name of the world's target where a beam ends.

    // For an image, which is centred and upright.
    char image[SIL_SPRITE_CAPACITY]; ///< For loaders: a name or a path, as `sprite` is.
    /// Playing needs them, and validation does not. Files do not hold them: a loader sets this from
    /// `image`, or the game does. They must exist whenever the descriptor is validated or played.
    const sil_pixels *pixels;
    /// Full width and height. One that is 0 keeps the aspect; if both are, the longer is 4.
    sil_vec2 size;
    bool takes_color; ///< The pixel's colour and alpha multiply the particle's.
    /// A burst of one particle for each pixel, whatever `emission` says. `size_over_lifetime` is
    /// scaled so that it starts at the size of a pixel.
    bool every_pixel;
    // A particle waits on its pixel, at age 0, until the sweep reaches it.
    float hold_seconds;  ///< Before the sweep sets out.
    float sweep_seconds; ///< To cross the image.
    float sweep_degrees; ///< The way that it travels.
    float sweep_scatter; ///< At 0 its front is straight, and at 1 pixels leave in a random order.
    bool hides_waiting;  ///< Particles that wait are not there.
    bool assembles;      ///< All of it runs backwards, and ends with the image.
} sil_shape;

/// The position turns about the emitter, with a radius added to it.
typedef struct sil_orbit {
    sil_range angular_velocity_degrees;
    sil_range start_radius, end_radius; ///< At birth and at death, linear between.
    sil_range angle_degrees; ///< Where the radius points at birth; on a shape, along its normal.
    float squash;            ///< Height over width: below 1, a circle seen from the side.
    bool travels; ///< Speed and gravity carry the orbit's centre, instead of turning with it.
} sil_orbit;

/// A smooth displacement, zero at birth.
typedef struct sil_noise {
    float strength;     ///< The largest displacement; 0 is none.
    float frequency;    ///< Swings a second.
    float wavelength;   ///< The size of a swirl, in units.
    float coherence;    ///< At 1 neighbours move together, and at 0 each wanders alone.
    float ramp_seconds; ///< From birth to full strength.
} sil_noise;

/// A snaking across the line of the launch.
typedef struct sil_weave {
    float amplitude;  ///< To the left first; 0 is none.
    float wavelength; ///< Of the way that the launch has carried the particle.
} sil_weave;

/// A rotation that a particle reaches at its death, turning evenly from its initial one.
typedef struct sil_final_rotation {
    bool enabled;
    sil_range degrees;
} sil_final_rotation;

typedef enum sil_draw_order { SIL_DRAW_NEWEST_IN_FRONT, SIL_DRAW_NEWEST_BEHIND } sil_draw_order;

/// A level line that particles never sink below.
typedef struct sil_ground {
    bool enabled;
    /// In the world. A LOCAL effect takes its ground along when it leaves the place where it began.
    float y;
    bool relative;     ///< `y` counts from the emitter instead.
    float restitution; ///< The share of the vertical speed that a bounce keeps.
    float grip;        ///< The share of the level speed and of the spin that a bounce takes.
    bool kills;        ///< Particles die there instead.
} sil_ground;

/// Meeting the world's colliders.
typedef struct sil_collide {
    bool enabled;
    float restitution; ///< The share of the speed into a surface that a bounce keeps.
    /// The share of the speed along it and of the spin that a bounce takes. A particle that slides
    /// is slowed with a coefficient of friction of grip / (1 - grip).
    float grip;
    float radius;    ///< Of a particle, for colliding.
    bool kills;      ///< Particles die at their first hit instead.
    uint32_t layers; ///< It meets the colliders whose `layers` share a bit with this.
} sil_collide;

/// A particle is drawn part of the way from where it would be to where a target is now.
typedef struct sil_home {
    char target[SIL_EMITTER_NAME_CAPACITY]; ///< The name of a target of the world; empty is none.
    sil_float_curve keys; ///< That part, over the life. Without keys it rises evenly from 0 to 1.
} sil_home;

/// Differences between particles.
typedef struct sil_variation {
    sil_range size; ///< A factor for the whole life.
    sil_range size_at_birth,
        size_at_death; ///< Two more, drawn apart, and linear between. Below 0 is 0.
    /// Each channel is off by up to this, either way, and then kept from 0 to 1.
    sil_color color_at_birth, color_at_death;
    bool limits_ends; ///< The colours at birth and at death are kept so first, and then mixed.
} sil_variation;

typedef enum sil_flipbook_playback {
    SIL_PLAYBACK_LIFETIME, ///< All frames, once over the life.
    SIL_PLAYBACK_LOOP,     ///< At `frame_rate`, round and round.
    SIL_PLAYBACK_ONCE,     ///< At `frame_rate`, and the last frame holds.
    SIL_PLAYBACK_RANDOM    ///< One frame for the whole life.
} sil_flipbook_playback;

/// A part of an image, in whole pixels from its top left.
typedef struct sil_rect {
    float x, y, width, height;
} sil_rect;

/// The sprite as a grid of frames, in reading order. An atlas's animation needs no grid.
typedef struct sil_flipbook {
    uint32_t columns, rows;
    uint32_t frames; ///< 0 is every cell.
    sil_flipbook_playback playback;
    float frame_rate;
    bool random_start; ///< Each particle starts at a frame of its own, and wraps round.
} sil_flipbook;

/// A strip through a particle's earlier positions, drawn instead of its quad. It is as wide as the
/// particle is high, and shows the sprite once, with the right edge at the head.
typedef struct sil_ribbon {
    float seconds; ///< How far back it reaches; 0 is no ribbon.
    uint32_t segments;
    float tail_width, tail_alpha; ///< As shares of the head's.
} sil_ribbon;

/// What a particle takes at birth from the emitter, or a child from its parent.
typedef struct sil_inherit {
    bool rotation;  ///< Turns the spawn area, the launch and the sprite, but not gravity.
    bool scale;     ///< Multiplies every length.
    float velocity; ///< This share is added to the launch velocity.
    bool color;     ///< The parent's red, green and blue multiply the child's.
    bool amount;    ///< `sil_set_amount` thins the births. Children go with their parent.
} sil_inherit;

/// One emitter. A plain value: assignment copies all of it. Start from `sil_default_desc` or from a
/// preset.
typedef struct sil_desc { // NOLINT(clang-analyzer-optin.performance.Padding): grouped for reading.
    // Only for one of several emitters: see effect.h.
    char name[SIL_EMITTER_NAME_CAPACITY];
    char on_death[SIL_EMITTER_NAME_CAPACITY]; ///< Fires where each particle of this one dies.
    char follow[SIL_EMITTER_NAME_CAPACITY];   ///< Runs from each particle of this one.

    sil_space simulation_space; ///< A child lives in its parent's, whatever this says.
    sil_emission emission;
    bool prewarm;                    ///< A continuous effect starts as if already running.
    bool auto_disable_when_finished; ///< An effect that ends disables its system.
    sil_range lifetime;              ///< Seconds.
    uint32_t particles_per_wave; ///< Continuous births come this many at once, at the same rate.
    double delay_seconds;
    double duration_seconds; ///< Births end after this; 0 is never.
    sil_repeat repeat;
    double loop_seconds; ///< The effect repeats exactly with this period; 0 is no loop.

    sil_vec2 spawn_offset;       ///< From the emitter. Offset, rectangle and disc add up.
    sil_vec2 spawn_rect_size;    ///< Full width and height of a centred rectangle.
    float spawn_position_radius; ///< A disc, uniform by area.
    sil_shape shape;

    sil_vec2 direction;                  ///< Any length.
    float direction_spread_degrees;      ///< The full cone; 360 is every direction.
    sil_range speed;                     ///< Units a second.
    sil_float_curve speed_over_lifetime; ///< A factor on the launch velocity; without keys, 1.
    sil_vec2 gravity;                    ///< Units a second squared.
    float friction;                      ///< Linear drag, per second.
    sil_range radial_acceleration;       ///< Away from the emitter, and as strong at any distance.
    sil_range tangential_acceleration;   ///< Round it, counter-clockwise.
    sil_weave weave;
    sil_orbit orbit;
    sil_noise noise;
    sil_ground ground;

    sil_color_curve color_over_lifetime;
    sil_palette palette;               ///< Each particle picks one, which multiplies its colour.
    float fade_in_seconds;             ///< A ramp that multiplies the alpha; 0 is none.
    float fade_out_seconds;            ///< Likewise, before death.
    sil_vec2_curve size_over_lifetime; ///< Full width and height.
    sil_variation variation;

    sil_range initial_rotation_degrees;
    sil_range angular_velocity_degrees; ///< Per second.
    float angular_acceleration_degrees;
    sil_final_rotation final_rotation; ///< Spin adds to it.
    bool face_launch;      ///< The rotation counts from the way that the particle was launched.
    bool face_direction;   ///< The width axis follows the velocity, and does not spin.
    float stretch_seconds; ///< Faces the direction, and is longer by the way covered in this time.

    char sprite[SIL_SPRITE_CAPACITY]; ///< A built-in name, or a path relative to the effect file.
    sil_blend blend;
    sil_draw_order draw_order;
    sil_flipbook flipbook;
    sil_ribbon ribbon;

    sil_inherit inherit;
    uint32_t seed_salt; ///< Mixed into the system's seed.
    double deposit;     ///< Chemical left in a scene's field where each particle dies.

    // For an emitter in a world: see world.h. Without one, particles fly free.
    sil_collide collide; ///< Needs WORLD space, as `force_share` does.
    float force_share;   ///< Multiplies the world's accelerations.
    float wind_share;    ///< This share of the wind is added to the velocity.
    sil_home home;
    /// Fires where each particle of the emitter of this name hits a collider, with its cone about
    /// the surface's normal.
    char on_hit[SIL_EMITTER_NAME_CAPACITY];
    uint32_t max_hits; ///< It does so for a particle's first so many hits.

    /// The point of the sprite that lies on the particle, and that it turns about. (0, 0) is the
    /// top left and (1, 1) the bottom right.
    sil_vec2 pivot;
    sil_filter filter;
    /// The particles are joined into one strip, from the emitter back to the oldest, instead of
    /// being drawn as quads. Each gives the strip its height and its colour. Always in WORLD space.
    bool trail;
    /// It draws an object that the effect comes from, such as a campfire's logs. No amount or
    /// quality thins it, and a style can hide it.
    bool prop;

    // A sprite that is a part of its image: see sprite.h.
    sil_rect sprite_rect; ///< All zeros is the whole image.
    /// A frame or an animation of the atlas that `sprite` then names; empty is none.
    char sprite_frame[SIL_EMITTER_NAME_CAPACITY];

    /// An emitter's random numbers depend on its place in the effect. It takes those of this place
    /// instead, counted from 1; 0 is its own.
    uint32_t seed_place;

    /// The name of what `deposit` leaves, or empty for the first.
    char deposit_species[SIL_EMITTER_NAME_CAPACITY];
} sil_desc;

/// What an empty effect file gives: ten still, white, soft discs a second.
sil_desc sil_default_desc(void);

sil_emission sil_burst(int64_t count);
sil_emission sil_continuous(double rate);

/// A birth for every 1 / `per_unit` that the emitter travels. Past `slots`, the oldest vanish.
sil_emission sil_by_distance(double per_unit, int64_t slots);

sil_range sil_range_float(float min, float max);

// Curves of two keys, linear from birth to death.
sil_float_curve sil_over_lifetime_float(float from, float to);
sil_vec2_curve sil_over_lifetime_v2(sil_vec2 from, sil_vec2 to);
sil_color_curve sil_over_lifetime_v4(sil_color from, sil_color to);

/// Heights at birth and at death, with widths that keep the sprite's aspect.
sil_vec2_curve sil_size_from_sprite_height(const sil_image *sprite, float from, float to);

/// Sets `desc->sprite`. Fails if the name does not fit.
bool sil_set_sprite(sil_desc *desc, const char *name, sil_error *error);

/// Whether `sprite_rect` and the flipbook fit the sprite's image, which validation never sees.
bool sil_check_flipbook(const sil_desc *desc, const sil_image *sprite, sil_error *error);

/// Whether `desc` may be played. The message names the field, its value and what is allowed; this
/// call also writes it, empty, on success.
bool sil_try_validate(const sil_desc *desc, sil_error *error);

/// The message of `sil_try_validate`: empty when `desc` is valid.
sil_error sil_validation_error(const sil_desc *desc);

/// The slots of a valid descriptor: a burst's count, or ceil(rate * lifetime.max), in whole waves.
/// 0 if the schedule or the lifetime is invalid. Until an image has its pixels, it counts as one.
uint32_t sil_get_particle_count(const sil_desc *desc);

/// How a field of `sil_desc` is stored.
typedef enum sil_desc_type {
    SIL_DESC_CHOICE, ///< An int-sized enum, an index into `choices`.
    SIL_DESC_EMISSION,
    SIL_DESC_BOOL,
    SIL_DESC_FLOAT,
    SIL_DESC_DOUBLE,
    SIL_DESC_UINT32,
    SIL_DESC_RANGE,
    SIL_DESC_VEC2,
    SIL_DESC_VEC2_CURVE,
    SIL_DESC_COLOR_CURVE,
    SIL_DESC_SPRITE,
    SIL_DESC_NAME,
    SIL_DESC_COLOR,
    SIL_DESC_FLOAT_CURVE,
    SIL_DESC_PALETTE,
    SIL_DESC_POINTS,
    SIL_DESC_RECT
} sil_desc_type;

/// One field of `sil_desc`, for readers, writers and editors.
typedef struct sil_desc_field {
    const char *name;  ///< The member, such as "speed" or "ground.y", which is also its key.
    const char *group; ///< A heading for fields that belong together, which are neighbours.
    size_t offset;
    sil_desc_type type;
    bool is_basic;              ///< Files list it even at its default.
    bool excludes_min;          ///< Numbers must be above `min`.
    double min, max;            ///< Limits of every number in it.
    const char *const *choices; ///< Ends with NULL. Only for `SIL_DESC_CHOICE`.
    const char *unit;           ///< Empty where there is none.
    const char *help;
} sil_desc_field;

size_t sil_desc_field_count(void);

/// The fields in the order of a file. NULL past the last.
const sil_desc_field *sil_desc_field_at(size_t index);

/// NULL if there is none of that name.
const sil_desc_field *sil_find_desc_field(const char *name);

/// Whether two descriptors differ in a field. What lies past a list's count does not matter.
bool sil_desc_field_differs(const sil_desc_field *field, const sil_desc *a, const sil_desc *b);

/// "linear", "step", "in", "out" and "smooth", and then NULL.
const char *const *sil_ease_names(void);

#ifdef __cplusplus
}
#endif

#endif
