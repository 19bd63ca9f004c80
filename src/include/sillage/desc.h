// The descriptor: everything that says what an effect looks like.
#ifndef SILLAGE_DESC_H
#define SILLAGE_DESC_H

#include "sillage/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SIL_MAX_SLOTS = 16777216,
    SIL_SPRITE_CAPACITY = 256 ///< Bytes of a sprite's name or path, with the terminator.
};

typedef enum sil_space {
    SIL_SPACE_LOCAL, ///< Living particles follow the emitter.
    SIL_SPACE_WORLD  ///< They stay where they were born.
} sil_space;

typedef enum sil_blend { SIL_BLEND_ALPHA, SIL_BLEND_ADDITIVE } sil_blend;

typedef enum sil_emission_mode { SIL_EMISSION_CONTINUOUS, SIL_EMISSION_BURST } sil_emission_mode;

/// Made by `sil_burst` or `sil_continuous`.
typedef struct sil_emission {
    sil_emission_mode mode;
    int64_t count; ///< Particles in a burst.
    double rate;   ///< Births a second. A double, so that birth 7 at 0.7 a second is at 10 s.
} sil_emission;

/// Drawn uniformly, once per life.
typedef struct sil_range {
    float min, max;
} sil_range;

/// A size from birth to death, linear in age / lifetime.
typedef struct sil_vec2_curve {
    sil_vec2 from, to;
} sil_vec2_curve;

/// A colour from birth to death, linear in age / lifetime.
typedef struct sil_color_curve {
    sil_color from, to;
} sil_color_curve;

/// A plain value: assignment copies all of it. Start from `sil_default_desc` or from a preset.
typedef struct sil_desc {
    sil_space simulation_space;
    sil_emission emission;
    bool prewarm;                    ///< A continuous effect starts as if already running.
    bool auto_disable_when_finished; ///< A burst disables its system after `lifetime.max`.
    sil_range lifetime;              ///< Seconds.

    sil_vec2 spawn_offset;       ///< From the emitter. Offset, rectangle and disc add up.
    sil_vec2 spawn_rect_size;    ///< Full width and height of a centred rectangle.
    float spawn_position_radius; ///< A disc, uniform by area.

    sil_vec2 direction;             ///< Any length.
    float direction_spread_degrees; ///< The full cone; 360 is every direction.
    sil_range speed;                ///< Units a second.
    sil_vec2 gravity;               ///< Units a second squared.
    float friction;                 ///< Linear drag, per second.

    sil_color_curve color_over_lifetime;
    float fade_in_seconds;             ///< A ramp that multiplies the alpha; 0 is none.
    float fade_out_seconds;            ///< Likewise, before death.
    sil_vec2_curve size_over_lifetime; ///< Full width and height.

    sil_range initial_rotation_degrees;
    sil_range angular_velocity_degrees; ///< Per second.
    bool face_direction;                ///< The width axis follows the velocity, and does not spin.

    char sprite[SIL_SPRITE_CAPACITY]; ///< A built-in name, or a path relative to the effect file.
    sil_blend blend;
    uint32_t seed_salt; ///< Mixed into the system's seed.
    double deposit;     ///< Chemical left in a scene's field where each particle dies.
} sil_desc;

/// What an empty effect file gives: ten still, white, soft discs a second.
sil_desc sil_default_desc(void);

sil_emission sil_burst(int64_t count);
sil_emission sil_continuous(double rate);
sil_range sil_range_float(float min, float max);
sil_vec2_curve sil_over_lifetime_v2(sil_vec2 from, sil_vec2 to);
sil_color_curve sil_over_lifetime_v4(sil_color from, sil_color to);

/// Heights at birth and at death, with widths that keep the sprite's aspect.
sil_vec2_curve sil_size_from_sprite_height(const sil_image *sprite, float from, float to);

/// Sets `desc->sprite`. Fails if the name does not fit.
bool sil_set_sprite(sil_desc *desc, const char *name, sil_error *error);

/// Whether `desc` may be played. The message names the field, its value and what is allowed; this
/// call also writes it, empty, on success.
bool sil_try_validate(const sil_desc *desc, sil_error *error);

/// The message of `sil_try_validate`: empty when `desc` is valid.
sil_error sil_validation_error(const sil_desc *desc);

/// The slots of a valid descriptor: a burst's count, or ceil(rate * lifetime.max). 0 if the
/// emission or the lifetime is invalid.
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
    SIL_DESC_SPRITE
} sil_desc_type;

/// One field of `sil_desc`, for readers, writers and editors.
typedef struct sil_desc_field {
    const char *name; ///< The member's name, which is also its key in a file.
    size_t offset;
    sil_desc_type type;
    bool excludes_min;          ///< Numbers must be above `min`.
    double min, max;            ///< Limits of every number in it.
    const char *const *choices; ///< Ends with NULL. Only for `SIL_DESC_CHOICE`.
    const char *unit;           ///< Empty where there is none.
    const char *help;
} sil_desc_field;

size_t sil_desc_field_count(void);

/// The fields in the order of a file. NULL past the last.
const sil_desc_field *sil_desc_field_at(size_t index);

#ifdef __cplusplus
}
#endif

#endif
