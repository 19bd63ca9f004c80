// The descriptor, for the library's own code: any field through its row of the table, what its
// choices mean, parents and children, and its form in snapshots.
#ifndef SIL_PARTICLES_DESC_DESC_H
#define SIL_PARTICLES_DESC_DESC_H

#include <string.h>

#include "core/words.h"
#include "particles/desc/pixels.h"
#include "sillage/effect.h"

enum { SIL_MOST_ITEMS = SIL_MAX_POINTS };

// A field of floats is a list of items: a curve's keys, a palette's colours, or one bare value.
typedef struct sil_field_layout {
    int numbers;  // In an item's value; 0 for a field that is not of floats.
    int capacity; // 0 for a bare value, which has no count.
    bool has_keys;
} sil_field_layout;

typedef struct sil_item {
    float u;
    float value[4];
    int ease;
} sil_item;

extern const sil_field_layout sil_field_layouts[]; // By `sil_desc_type`.

static inline sil_field_layout sil_layout_of(sil_desc_type type) {
    return sil_field_layouts[type];
}

// The count as it is stored, which in an invalid descriptor may be outside the capacity.
int sil_item_count(const sil_desc_field *field, const sil_desc *desc);
sil_item sil_get_item(const sil_desc_field *field, const sil_desc *desc, int index);

// Replaces the whole field. `count` fits the capacity, and is 1 for a bare value.
void sil_set_items(const sil_desc_field *field, sil_desc *desc, const sil_item *items, int count);

// Whether the field is a curve of two keys, linear from birth to death.
bool sil_is_straight(const sil_desc_field *field, const sil_desc *desc);

// Bytes of a text field, with the terminator; 0 for any other.
size_t sil_text_capacity(sil_desc_type type);

// `sil_set_sprite` for `member`, which is the descriptor's `sprite` or `shape.image`.
bool sil_set_path(sil_desc *desc, char *member, const char *path, sil_error *error);

// Back to its default. `field` is a row of the descriptor's table.
void sil_reset_field(const sil_desc_field *field, sil_desc *desc);

// For shortcuts only: equal values may differ in their padding, or in the sign of a zero.
static inline bool sil_bytes_differ(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) != 0;
}

// The rows of the table, in order, that may not be at their default. Most fields are, so a pass
// over these costs far less than one over the table.
typedef struct sil_changed_fields {
    int count;
    uint8_t rows[UINT8_MAX];
} sil_changed_fields;

void sil_find_changed_fields(const sil_desc *desc, sil_changed_fields *changed);

// Whether a valid descriptor needs more than the basic sampler has.
bool sil_is_rich(const sil_desc *desc);

// Choices are tested in switches without a default, here and wherever else each value has its own
// behaviour, so that the compiler names every place that a new value needs.

typedef struct sil_emission_members {
    bool count, rate; // Whether the mode uses that member of `sil_emission`.
} sil_emission_members;

static inline sil_emission_members sil_members_of(sil_emission_mode mode) {
    sil_emission_members used = {true, true};
    switch (mode) {
    case SIL_EMISSION_CONTINUOUS:
        used.count = false;
        break;
    case SIL_EMISSION_BURST:
        used.rate = false;
        break;
    case SIL_EMISSION_DISTANCE:
        break;
    }
    return used;
}

static inline bool sil_emits_every_pixel(const sil_desc *desc) {
    return desc->shape.type == SIL_SHAPE_IMAGE && desc->shape.every_pixel;
}

static inline bool sil_assembles(const sil_desc *desc) {
    return desc->shape.type == SIL_SHAPE_IMAGE && desc->shape.assembles;
}

// The emission that is in force, which an image may decide.
static inline sil_emission sil_emission_of(const sil_desc *desc) {
    const sil_pixels *const pixels = desc->shape.pixels;
    return sil_emits_every_pixel(desc) ? sil_burst(pixels != NULL ? pixels->count : 1)
                                       : desc->emission;
}

static inline bool sil_is_burst(const sil_desc *desc) {
    return desc->emission.mode == SIL_EMISSION_BURST || sil_emits_every_pixel(desc);
}

// How long a particle may wait on an image.
static inline float sil_longest_wait(const sil_desc *desc) {
    const sil_shape *const shape = &desc->shape;
    return shape->type == SIL_SHAPE_IMAGE ? shape->hold_seconds + shape->sweep_seconds : 0;
}

// The longest time from a birth to that particle's death. The margin covers the rounding of a wait
// to clock counts. Particles that assemble all end at exactly this time.
static inline float sil_longest_stay(const sil_desc *desc) {
    const float wait = sil_longest_wait(desc);
    const float stay = desc->lifetime.max + wait;
    return wait > 0 && !desc->shape.assembles ? stay * (1 + 0x1p-21F) + 2e-8F : stay;
}

static inline bool sil_emits_by_distance(const sil_desc *desc) {
    switch (desc->emission.mode) {
    case SIL_EMISSION_DISTANCE:
        return !sil_emits_every_pixel(desc);
    case SIL_EMISSION_CONTINUOUS:
    case SIL_EMISSION_BURST:
        break;
    }
    return false;
}

static inline bool sil_is_in_world(const sil_desc *desc) {
    switch (desc->simulation_space) {
    case SIL_SPACE_WORLD:
        return true;
    case SIL_SPACE_LOCAL:
        break;
    }
    return desc->trail;
}

static inline bool sil_launches_by_normal(const sil_desc *desc) {
    switch (desc->shape.launch) {
    case SIL_LAUNCH_NORMAL:
    case SIL_LAUNCH_INWARD:
        return true;
    case SIL_LAUNCH_DIRECTION:
        break;
    }
    return false;
}

static inline bool sil_draws_newest_behind(const sil_desc *desc) {
    switch (desc->draw_order) {
    case SIL_DRAW_NEWEST_BEHIND:
        return true;
    case SIL_DRAW_NEWEST_IN_FRONT:
        break;
    }
    return false;
}

static inline bool sil_has_sprite_rect(const sil_desc *desc) {
    return desc->sprite_rect.width != 0;
}

// Only the atlas says how many frames a `sprite_frame` has. For a random start the sampler
// therefore gives each particle a draw below SIL_MAX_FRAMES in place of its frame.
static inline bool sil_draws_start_frame(const sil_desc *desc) {
    const sil_flipbook *const flipbook = &desc->flipbook;
    return desc->sprite_frame[0] != '\0' && flipbook->columns * flipbook->rows == 1 &&
           (flipbook->random_start || flipbook->playback == SIL_PLAYBACK_RANDOM);
}

static inline bool sil_is_zero_range(sil_range range) {
    return range.min == 0 && range.max == 0;
}

static inline bool sil_has_orbit(const sil_orbit *orbit) {
    return !sil_is_zero_range(orbit->angular_velocity_degrees) ||
           !sil_is_zero_range(orbit->start_radius) || !sil_is_zero_range(orbit->end_radius) ||
           orbit->squash != 1;
}

// A push is a radial or a tangential acceleration.
static inline bool sil_has_push(const sil_desc *desc) {
    return !sil_is_zero_range(desc->radial_acceleration) ||
           !sil_is_zero_range(desc->tangential_acceleration);
}

// Whether its particles are stepped in any world, and so need WORLD space.
static inline bool sil_is_always_stepped(const sil_desc *desc) {
    return desc->collide.enabled || desc->force_share != 0;
}

static inline bool sil_has_target(const sil_desc *desc) {
    return desc->home.target[0] != '\0' || desc->shape.type == SIL_SHAPE_BEAM;
}

// Whether it has any of the world's keys.
static inline bool sil_meets_world(const sil_desc *desc) {
    return sil_is_always_stepped(desc) || desc->wind_share != 0 || sil_has_target(desc);
}

static inline bool sil_any_meets_world(const sil_desc *descs, int count) {
    bool does = false;
    for (int i = 0; i < count; i++) {
        does |= sil_meets_world(&descs[i]);
    }
    return does;
}

// An emitter is the child of the one that it names, and otherwise a root. The functions from here
// to `sil_parent_of` also take an effect that is not valid.

static inline bool sil_fires_on_hit(const sil_desc *desc) {
    return desc->on_hit[0] != '\0';
}

static inline bool sil_is_child(const sil_desc *desc) {
    return desc->on_death[0] != '\0' || desc->follow[0] != '\0' || sil_fires_on_hit(desc);
}

// Empty for a root.
static inline const char *sil_parent_name(const sil_desc *desc) {
    return desc->on_death[0] != '\0' ? desc->on_death
           : sil_fires_on_hit(desc)  ? desc->on_hit
                                     : desc->follow;
}

// The key that gives that name.
static inline const char *sil_parent_key(const sil_desc *desc) {
    return desc->on_death[0] != '\0' ? "on_death" : sil_fires_on_hit(desc) ? "on_hit" : "follow";
}

// The first emitter of that name, or -1. No emitter is called "".
static inline int sil_find_emitter(const sil_desc *descs, int count, const char *name) {
    for (int i = 0; name[0] != '\0' && i < count; i++) {
        if (strncmp(descs[i].name, name, sizeof descs[i].name) == 0) {
            return i;
        }
    }
    return -1;
}

// -1 for a root, and for a child whose parent is missing.
static inline int sil_parent_of(const sil_effect *effect, int emitter) {
    return sil_find_emitter(effect->emitters, effect->count,
                            sil_parent_name(&effect->emitters[emitter]));
}

// The emitters whose bit in `hidden` is 0, with their ancestors. This tells how long the visible
// part lasts, but it does not play the same, since random numbers depend on an emitter's index.
void sil_copy_visible_emitters(const sil_effect *effect, uint32_t hidden, sil_effect *visible);

void sil_make_emitters_steerable(sil_desc *descs, int count);

// Saves the fields that differ from the default, by name, so that a new field changes no saved
// bytes and no checksum. `desc` need not be valid, if its texts end and its lists fit. An
// image's pixels are no field: see `sil_put_pixels`.
void sil_put_desc(sil_writer *writer, const sil_desc *desc);

// The same for a checksum, which leaves out `prop` where that changes no sample.
void sil_hash_desc(sil_writer *writer, const sil_desc *desc);

// Reads one, which the caller must then validate.
bool sil_take_desc(sil_reader *reader, sil_desc *desc, sil_error *error);

#endif
