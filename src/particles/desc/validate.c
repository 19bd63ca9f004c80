// Whether an effect may be played: each field against its row of the table, then the fields of each
// emitter against each other, and then the links between the emitters.
#include "particles/desc/validate.h"

#include <inttypes.h>
#include <stdio.h>

#define SHORTEST_LOOP 1e-3
#define SMALLEST_FIRST_SIZE 1e-6F
#define MOST_LOOP_BIRTHS 2e9

typedef struct value_text {
    char text[160];
} value_text;

static bool is_within_limits(const sil_desc_field *field, double value) {
    return (field->excludes_min ? value > field->min : value >= field->min) && value <= field->max;
}

static bool refuse_limits(const sil_desc_field *field, const char *place, const char *value,
                          const char *subject, sil_error *error) {
    return SIL_FAIL(error, "%s%s is %s; %s must be %s %s %s %s", field->name, place, value, subject,
                    field->excludes_min ? "above" : "from", sil_double_text(field->min).text,
                    field->excludes_min ? "and at most" : "to", sil_double_text(field->max).text);
}

// The item as a file would write it.
static value_text item_text(const sil_desc_field *field, const sil_desc *desc, int index) {
    const int count = sil_layout_of(field->type).numbers;
    const sil_item item = sil_get_item(field, desc, index);
    value_text result = {""};
    size_t used = 0;
    for (int i = 0; i < count; i++) {
        const char *const before = count == 1 ? "" : i == 0 ? "[" : ", ";
        used += (size_t)snprintf(result.text + used, sizeof result.text - used, "%s%s%s", before,
                                 sil_float_text(item.value[i]).text,
                                 count > 1 && i + 1 == count ? "]" : "");
    }
    return result;
}

static bool refuse_item(const sil_desc_field *field, const sil_desc *desc, int index,
                        sil_error *error) {
    const sil_field_layout layout = sil_layout_of(field->type);
    if (sil_is_straight(field, desc)) {
        char both[2 * sizeof(value_text) + 4];
        snprintf(both, sizeof both, "[%s, %s]", item_text(field, desc, 0).text,
                 item_text(field, desc, 1).text);
        return refuse_limits(field, "", both, "each number", error);
    }
    char place[32] = "";
    if (layout.capacity > 0) {
        snprintf(place, sizeof place, "%s[%d]", layout.has_keys ? ".keys" : "", index);
    }
    return refuse_limits(field, place, item_text(field, desc, index).text,
                         layout.numbers == 1 ? "it" : "each number", error);
}

// `before` is where the key before it is, or 0.
static bool check_key(const sil_desc_field *field, sil_item key, int index, float before,
                      sil_error *error) {
    if (!(key.u >= 0 && key.u <= 1)) {
        return SIL_FAIL(error, "%s.keys[%d] is at %s; it must be from 0 to 1", field->name, index,
                        sil_float_text(key.u).text);
    }
    if (key.u < before) {
        return SIL_FAIL(error, "%s.keys[%d] is at %s, after a key at %s; keys must be in order",
                        field->name, index, sil_float_text(key.u).text,
                        sil_float_text(before).text);
    }
    return (key.ease >= 0 && key.ease <= SIL_EASE_SMOOTH) ||
           SIL_FAIL(error, "%s.keys[%d] has ease %d; it must be from 0 (linear) to %d (smooth)",
                    field->name, index, key.ease, SIL_EASE_SMOOTH);
}

static bool check_item(const sil_desc_field *field, const sil_desc *desc, int index, sil_item item,
                       sil_error *error) {
    const sil_field_layout layout = sil_layout_of(field->type);
    // A limit such as 1e-6 is no float, and the float nearest to it must pass.
    const float least = (float)field->min;
    for (int i = 0; i < layout.numbers; i++) {
        const bool is_least = item.value[i] == least && !field->excludes_min;
        if (!is_least && !is_within_limits(field, (double)item.value[i])) {
            return refuse_item(field, desc, index, error);
        }
    }
    if (field->type == SIL_DESC_RANGE && item.value[0] > item.value[1]) {
        return SIL_FAIL(error, "%s is %s; its min must not be above its max", field->name,
                        item_text(field, desc, index).text);
    }
    return true;
}

static bool check_items(const sil_desc_field *field, const sil_desc *desc, sil_error *error) {
    const sil_field_layout layout = sil_layout_of(field->type);
    const int count = sil_item_count(field, desc);
    const int fewest = layout.has_keys && field->type != SIL_DESC_FLOAT_CURVE;
    if (layout.capacity > 0 && (count < fewest || count > layout.capacity)) {
        return SIL_FAIL(error, "%s has %d %s; it must have from %d to %d", field->name, count,
                        layout.has_keys ? "keys" : "entries", fewest, layout.capacity);
    }
    float before = 0;
    for (int i = 0; i < count; i++) {
        const sil_item item = sil_get_item(field, desc, i);
        if (!check_item(field, desc, i, item, error) ||
            (layout.has_keys && !check_key(field, item, i, before, error))) {
            return false;
        }
        before = item.u;
    }
    return true;
}

static bool check_number(const sil_desc_field *field, double value, sil_error *error) {
    return is_within_limits(field, value) ||
           refuse_limits(field, "", sil_double_text(value).text, "it", error);
}

static bool check_choice(const sil_desc_field *field, int choice, sil_error *error) {
    int count = 0;
    while (field->choices[count] != NULL) {
        count++;
    }
    return (choice >= 0 && choice < count) ||
           SIL_FAIL(error, "%s is %d; it must be from 0 (%s) to %d (%s)", field->name, choice,
                    field->choices[0], count - 1, field->choices[count - 1]);
}

static bool check_rate(const sil_desc_field *field, double value, const char *per,
                       sil_error *error) {
    if (is_within_limits(field, value)) {
        return true;
    }
    value_text rate;
    snprintf(rate.text, sizeof rate.text, "a rate of %s%s", sil_double_text(value).text, per);
    return refuse_limits(field, "", rate.text, "the rate", error);
}

static bool check_emission(const sil_desc_field *field, sil_emission emission, sil_error *error) {
    const bool has_slots = emission.count > 0 && emission.count <= SIL_MAX_SLOTS;
    switch (emission.mode) {
    case SIL_EMISSION_CONTINUOUS:
        return check_rate(field, emission.rate, "", error);
    case SIL_EMISSION_BURST:
        return has_slots ||
               SIL_FAIL(error, "emission is a burst of %" PRId64 "; it must be from 1 to %d slots",
                        emission.count, SIL_MAX_SLOTS);
    case SIL_EMISSION_DISTANCE:
        return has_slots ? check_rate(field, emission.rate, " a unit", error)
                         : SIL_FAIL(error, "emission.slots is %" PRId64 "; it must be from 1 to %d",
                                    emission.count, SIL_MAX_SLOTS);
    }
    return SIL_FAIL(error, "emission has mode %d; it must be a burst, continuous or by distance",
                    (int)emission.mode);
}

// A shape needs no path if it is not an image, or if a game gives it its pixels.
static bool check_path(const sil_desc_field *field, const char *sprite, sil_error *error) {
    const bool is_empty = sprite[0] == '\0' && field->offset == offsetof(sil_desc, sprite);
    return (!is_empty && memchr(sprite, '\0', SIL_SPRITE_CAPACITY) != NULL) ||
           SIL_FAIL(error, "%s is %s; it must be a name or a path of 1 to %d bytes", field->name,
                    is_empty ? "empty" : "too long", SIL_SPRITE_CAPACITY - 1);
}

// Names go into messages, which are one line each.
static bool check_name(const sil_desc_field *field, const char *name, sil_error *error) {
    size_t length = 0;
    while (length + 1 < SIL_EMITTER_NAME_CAPACITY && (unsigned char)name[length] >= ' ') {
        length++;
    }
    return name[length] == '\0' ||
           SIL_FAIL(error,
                    "%s is too long or holds a control character; it must be at most %d bytes",
                    field->name, SIL_EMITTER_NAME_CAPACITY - 1);
}

static bool check_field(const sil_desc *desc, const sil_desc_field *field, sil_error *error) {
    const char *const member = (const char *)desc + field->offset;
    switch (field->type) {
    case SIL_DESC_CHOICE:
        return check_choice(field, *(const int *)member, error);
    case SIL_DESC_EMISSION:
        return check_emission(field, desc->emission, error);
    case SIL_DESC_DOUBLE:
        return check_number(field, *(const double *)member, error);
    case SIL_DESC_UINT32:
        return check_number(field, *(const uint32_t *)member, error);
    case SIL_DESC_SPRITE:
        return check_path(field, member, error);
    case SIL_DESC_NAME:
        return check_name(field, member, error);
    case SIL_DESC_BOOL:
        return true;
    default:
        return check_items(field, desc, error);
    }
}

// A field that is at its default is valid.
static bool check_fields(const sil_desc *desc, sil_error *error) {
    sil_changed_fields changed;
    sil_find_changed_fields(desc, &changed);
    for (int i = 0; i < changed.count; i++) {
        const sil_desc_field *const field = sil_desc_field_at(changed.rows[i]);
        if (!check_field(desc, field, error)) {
            return sil_blame_field(error, field->name);
        }
    }
    return true;
}

// From here on, each field is known to be within its limits.

static bool check_distance(const sil_desc *desc, sil_error *error) {
    const char *const timed = desc->prewarm                  ? "prewarm"
                              : desc->particles_per_wave > 1 ? "particles_per_wave"
                              : desc->delay_seconds > 0      ? "delay_seconds"
                              : desc->duration_seconds > 0   ? "duration_seconds"
                              : desc->loop_seconds > 0       ? "loop_seconds"
                                                             : NULL;
    if (timed != NULL) {
        return SIL_FAIL_FIELD(error, timed,
                              "%s is set; it must be left out for emission by distance", timed);
    }
    return !sil_is_child(desc) ||
           SIL_FAIL_FIELD(error, "emission",
                          "emission is by distance; a child's must be a burst or a rate");
}

static bool check_burst(const sil_desc *desc, sil_error *error) {
    const double interval = desc->repeat.interval_seconds;
    if (desc->prewarm && (interval == 0 || desc->repeat.count > 0)) {
        return SIL_FAIL_FIELD(error, "prewarm", "prewarm is true; it must be false for a burst%s",
                              interval > 0 ? " that ends" : "");
    }
    if (desc->particles_per_wave > 1) {
        return SIL_FAIL_FIELD(error, "particles_per_wave",
                              "particles_per_wave is %" PRIu32 "; it must be 1 for a burst",
                              desc->particles_per_wave);
    }
    const double shortest = (double)sil_emission_of(desc).count / SIL_CLOCK_RATE;
    const bool is_looped = interval == 0;
    const char *const key = is_looped ? "loop_seconds" : "repeat.interval_seconds";
    const double between = is_looped ? desc->loop_seconds : interval;
    return between == 0 || between >= shortest ||
           SIL_FAIL_FIELD(error, key, "%s is %s; for a burst of %" PRId64 " it must be at least %s",
                          key, sil_double_text(between).text, sil_emission_of(desc).count,
                          sil_double_text(shortest).text);
}

static bool check_repeat(const sil_desc *desc, sil_error *error) {
    if (desc->repeat.interval_seconds > 0 && !sil_is_burst(desc)) {
        return SIL_FAIL_FIELD(error, "repeat.interval_seconds",
                              "repeat.interval_seconds is %s; it must be 0 except for a burst",
                              sil_double_text(desc->repeat.interval_seconds).text);
    }
    return desc->repeat.count <= 1 || desc->repeat.interval_seconds > 0 ||
           SIL_FAIL_FIELD(error, "repeat.count",
                          "repeat.count is %" PRIu32 "; it needs a repeat.interval_seconds above 0",
                          desc->repeat.count);
}

// For a loop that holds `waves`, which is not a whole number. It suggests the two nearest that are.
static bool refuse_broken_loop(const sil_desc *desc, double waves, sil_error *error) {
    const bool is_burst = sil_is_burst(desc);
    const double loop = desc->loop_seconds;
    const double fewer = fmax(floor(waves), 1);
    const double more = fewer + 1;
    const double size = desc->particles_per_wave;
    return SIL_FAIL_FIELD(
        error, "loop_seconds",
        "loop_seconds is %s, which holds %s %s; that must be whole, as it is at %s of %s or %s",
        sil_double_text(loop).text, sil_float_text((float)waves).text,
        is_burst   ? "bursts"
        : size > 1 ? "waves"
                   : "births",
        is_burst ? "a repeat.interval_seconds" : "a rate",
        sil_double_text(is_burst ? loop / more : fewer * size / loop).text,
        sil_double_text(is_burst ? loop / fewer : more * size / loop).text);
}

static bool check_loop(const sil_desc *desc, sil_error *error) {
    const double loop = desc->loop_seconds;
    if (loop < SHORTEST_LOOP) {
        return SIL_FAIL_FIELD(error, "loop_seconds",
                              "loop_seconds is %s; it must be 0, or at least 0.001",
                              sil_double_text(loop).text);
    }
    const sil_schedule once = sil_unlooped_schedule(desc);
    const double counts = sil_seconds_to_counts(loop);
    if (isinf(once.final_birth)) {
        const double waves = loop * SIL_CLOCK_RATE / once.period;
        if (!(waves > 0.5 && fabs(waves - rint(waves)) <= 1e-9 * waves)) {
            return refuse_broken_loop(desc, waves, error);
        }
    } else if (once.final_birth - once.delay >= counts) {
        return SIL_FAIL_FIELD(
            error, "loop_seconds", "loop_seconds is %s; it must be longer than the births last, %s",
            sil_double_text(loop).text,
            sil_double_text((once.final_birth - once.delay) / SIL_CLOCK_RATE).text);
    }
    const sil_schedule looped = sil_make_schedule(desc, 0);
    return (double)looped.loop_waves * looped.wave <= MOST_LOOP_BIRTHS ||
           SIL_FAIL_TOO_MANY(error, "loop_seconds",
                             "loop_seconds is %s; a loop must hold at most 2e9 births",
                             sil_double_text(loop).text);
}

static bool check_slots(const sil_desc *desc, sil_error *error) {
    const double slots = sil_slots_needed(desc);
    const bool is_burst = sil_is_burst(desc);
    return slots <= SIL_MAX_SLOTS ||
           SIL_FAIL_TOO_MANY(
               error, "emission",
               "emission is a %s of %s, which with a lifetime of %s needs %.0f slots; at most "
               "%d are allowed",
               is_burst ? "repeated burst" : "rate",
               sil_double_text(is_burst ? (double)sil_emission_of(desc).count : desc->emission.rate)
                   .text,
               sil_float_text(desc->lifetime.max).text, slots, SIL_MAX_SLOTS);
}

static bool check_schedule(const sil_desc *desc, sil_error *error) {
    return check_repeat(desc, error) &&
           (!sil_emits_by_distance(desc) || check_distance(desc, error)) &&
           (!sil_is_burst(desc) || check_burst(desc, error)) &&
           (desc->loop_seconds == 0 || sil_is_child(desc) || check_loop(desc, error)) &&
           check_slots(desc, error);
}

static bool has_length(const sil_points *outline) {
    for (int i = 1; i < outline->count; i++) {
        if (outline->points[i].x != outline->points[0].x ||
            outline->points[i].y != outline->points[0].y) {
            return true;
        }
    }
    return false;
}

static bool check_outline(const sil_points *outline, const char *shape, int fewest,
                          sil_error *error) {
    if (outline->count < fewest) {
        return SIL_FAIL_FIELD(error, "shape.points",
                              "shape.points has %d; a %s must have at least %d", outline->count,
                              shape, fewest);
    }
    return has_length(outline) ||
           SIL_FAIL_FIELD(error, "shape.points",
                          "shape.points are all the same; the outline must have a length");
}

// Only a flight that is a formula of the age can be played backwards.
static const char *key_against_assembling(const sil_desc *desc) {
    return desc->collide.enabled                        ? "collide"
           : desc->force_share != 0                     ? "force_share"
           : desc->wind_share != 0                      ? "wind_share"
           : desc->home.target[0] != '\0'               ? "home"
           : desc->ground.enabled && desc->ground.kills ? "ground.kills"
                                                        : NULL;
}

static bool check_image(const sil_desc *desc, sil_error *error) {
    const char *const unfit = desc->shape.evenly_spaced ? "shape.evenly_spaced"
                              : desc->trail             ? "trail"
                                                        : NULL;
    if (unfit != NULL) {
        return SIL_FAIL_FIELD(error, unfit, "%s is true; it must be false for an image", unfit);
    }
    const sil_vec2 first_size = desc->size_over_lifetime.keys[0].value;
    if (desc->shape.every_pixel && fminf(first_size.x, first_size.y) < SMALLEST_FIRST_SIZE) {
        return SIL_FAIL_FIELD(error, "size_over_lifetime",
                              "size_over_lifetime starts at 0; with shape.every_pixel its start "
                              "stands for a pixel, and must be at least 1e-06");
    }
    const char *const rival = desc->shape.assembles ? key_against_assembling(desc) : NULL;
    return rival == NULL ||
           SIL_FAIL_FIELD(error, "shape.assembles",
                          "shape.assembles and %s are both set; only one may be", rival);
}

static bool check_shape(const sil_desc *desc, sil_error *error) {
    const sil_shape *const shape = &desc->shape;
    const char *const key = shape->evenly_spaced ? "shape.evenly_spaced" : "shape.launch";
    switch (shape->type) {
    case SIL_SHAPE_NONE:
        return !(shape->evenly_spaced || sil_launches_by_normal(desc)) ||
               SIL_FAIL_FIELD(error, key, "%s is set; it needs a shape.type", key);
    case SIL_SHAPE_LINE:
        return check_outline(&shape->points, "line", 2, error);
    case SIL_SHAPE_POLYGON:
        return check_outline(&shape->points, "polygon", 3, error);
    case SIL_SHAPE_BEAM:
        return shape->target[0] != '\0' ||
               SIL_FAIL_FIELD(error, "shape.target", "shape.target is empty; a beam needs one");
    case SIL_SHAPE_IMAGE:
        return check_image(desc, error);
    case SIL_SHAPE_RING:
    case SIL_SHAPE_ARC:
        break;
    }
    return true;
}

bool sil_check_sprite_rect(const sil_desc *desc, sil_error *error) {
    const sil_rect rect = desc->sprite_rect;
    if (rect.x == 0 && rect.y == 0 && rect.width == 0 && rect.height == 0) {
        return true;
    }
    const sil_desc_field *const field = sil_find_desc_field("sprite_rect");
    const float numbers[] = {rect.x, rect.y, rect.width, rect.height};
    bool is_whole = rect.width > 0 && rect.height > 0;
    for (int i = 0; i < 4; i++) {
        is_whole &= is_within_limits(field, (double)numbers[i]) && numbers[i] == floorf(numbers[i]);
    }
    if (!is_whole) {
        return SIL_FAIL_FIELD(error, "sprite_rect",
                              "sprite_rect is %s; it must be [x, y, width, height] in whole "
                              "pixels, with a width and a height above 0",
                              item_text(field, desc, 0).text);
    }
    return desc->sprite_frame[0] == '\0' ||
           SIL_FAIL_FIELD(error, "sprite_rect",
                          "sprite_rect and sprite_frame are both given; only one may be");
}

static bool check_flipbook(const sil_flipbook *flipbook, sil_error *error) {
    const uint32_t cells = flipbook->columns * flipbook->rows;
    if (cells > SIL_MAX_FRAMES) {
        return SIL_FAIL_TOO_MANY(error, "flipbook.columns",
                                 "flipbook has %" PRIu32
                                 " cells; columns × rows must be at most %d",
                                 cells, SIL_MAX_FRAMES);
    }
    return flipbook->frames <= cells ||
           SIL_FAIL_FIELD(error, "flipbook.frames",
                          "flipbook.frames is %" PRIu32
                          "; it must be at most columns × rows, %" PRIu32,
                          flipbook->frames, cells);
}

static bool check_parent(const sil_desc *desc, sil_error *error) {
    if (desc->on_death[0] != '\0' && desc->follow[0] != '\0') {
        return SIL_FAIL_FIELD(error, "on_death",
                              "on_death is \"%s\" and follow is \"%s\"; only one may be set",
                              desc->on_death, desc->follow);
    }
    if (sil_fires_on_hit(desc) && (desc->on_death[0] != '\0' || desc->follow[0] != '\0')) {
        return SIL_FAIL_FIELD(error, "on_hit", "on_hit and %s are both set; only one may be",
                              desc->on_death[0] != '\0' ? "on_death" : "follow");
    }
    if (sil_is_child(desc) && desc->prewarm) {
        return SIL_FAIL_FIELD(error, "prewarm", "prewarm is true; it must be false for a child");
    }
    return sil_is_child(desc) || !desc->inherit.color ||
           SIL_FAIL_FIELD(
               error, "inherit.color",
               "inherit.color is true; it needs a parent, by on_death, follow or on_hit");
}

// The ground, a push and a speed curve each have their own solution of the motion, so they cannot
// be combined. A weave works only with the speed curve's.
static bool check_motion(const sil_desc *desc, sil_error *error) {
    const sil_range radial = desc->radial_acceleration;
    const char *const push =
        radial.min != 0 || radial.max != 0 ? "radial_acceleration" : "tangential_acceleration";
    const char *const along = desc->speed_over_lifetime.count > 0 ? "speed_over_lifetime"
                              : desc->weave.amplitude != 0        ? "weave"
                                                                  : NULL;
    const char *const first = desc->ground.enabled ? "ground" : sil_has_push(desc) ? push : NULL;
    const char *const second = desc->ground.enabled && sil_has_push(desc) ? push : along;
    return first == NULL || second == NULL ||
           SIL_FAIL_FIELD(error, desc->ground.enabled ? "ground.enabled" : push,
                          "%s and %s are both set; only one may be", first, second);
}

// An orbit and a weave are added to a finished position, which could then lie beyond a wall.
static bool check_world_keys(const sil_desc *desc, sil_error *error) {
    if (sil_is_always_stepped(desc) && desc->ground.enabled) {
        return SIL_FAIL_FIELD(error, "ground.enabled",
                              "ground and %s are both set; make the ground a collider of the world",
                              desc->collide.enabled ? "collide" : "force_share");
    }
    const char *const added = sil_has_orbit(&desc->orbit)  ? "orbit"
                              : desc->weave.amplitude != 0 ? "weave"
                                                           : NULL;
    if (desc->collide.enabled && added != NULL) {
        return SIL_FAIL_FIELD(error, "collide.enabled",
                              "collide and %s are both set; only one may be", added);
    }
    return desc->home.keys.count == 0 || desc->home.target[0] != '\0' ||
           SIL_FAIL_FIELD(error, "home.target", "home.target is empty; home.keys need one");
}

// A strip needs its points in one unbroken row, oldest first, and shows one frame.
static bool check_trail(const sil_desc *desc, sil_error *error) {
    const bool kills = (desc->ground.enabled && desc->ground.kills) ||
                       (desc->collide.enabled && desc->collide.kills);
    const struct {
        bool is_broken;
        const char *need;
    } rules[] = {
        {sil_is_child(desc), "an emitter without a parent; use a ribbon"},
        {desc->ribbon.seconds > 0, "a ribbon.seconds of 0"},
        {sil_is_burst(desc), "emission at a rate or by distance"},
        {desc->particles_per_wave > 1, "a particles_per_wave of 1"},
        {desc->lifetime.min != desc->lifetime.max, "one lifetime for all, not a range"},
        {kills, "a ground or colliders that do not kill"},
        {sil_draws_newest_behind(desc), "the draw_order newest_in_front"},
        {desc->flipbook.columns * desc->flipbook.rows > 1, "a sprite without a flipbook"},
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        if (rules[i].is_broken) {
            return SIL_FAIL_FIELD(error, "trail", "trail is true; it needs %s", rules[i].need);
        }
    }
    return true;
}

static bool check_combinations(const sil_desc *desc, sil_error *error) {
    if (desc->direction.x == 0 && desc->direction.y == 0 && desc->speed.max > 0 &&
        !sil_launches_by_normal(desc) && !sil_fires_on_hit(desc)) {
        return SIL_FAIL_FIELD(error, "direction",
                              "direction is [0, 0]; it must have a length when speed is above 0");
    }
    return check_motion(desc, error) && check_parent(desc, error) && check_schedule(desc, error) &&
           check_shape(desc, error) && check_world_keys(desc, error) &&
           sil_check_sprite_rect(desc, error) && check_flipbook(&desc->flipbook, error) &&
           (!desc->trail || check_trail(desc, error));
}

bool sil_name_emitter_at_fault(const sil_desc *descs, int count, int index, sil_error *error) {
    const char *const name = descs[index].name;
    const bool is_name_at_fault = error != NULL && strcmp(error->field, "name") == 0;
    sil_blame_emitter(error, index);
    if (name[0] != '\0' && !is_name_at_fault) {
        return SIL_FAIL_IN(error, "emitter \"%.*s\": ", SIL_EMITTER_NAME_CAPACITY - 1, name);
    }
    return count > 1 && SIL_FAIL_IN(error, "emitter %d: ", index);
}

bool sil_check_emitters(const sil_desc *descs, int count, sil_parent_link *links,
                        sil_error *error) {
    if (error != NULL) {
        error->message[0] = error->field[0] = '\0';
        error->code = SIL_ERROR_NONE;
        error->system = error->emitter = -1;
    }
    if (count < 1 || count > SIL_MAX_EMITTERS) {
        sil_set_error_as(error, count < 1 ? SIL_ERROR_INVALID : SIL_ERROR_TOO_LARGE,
                         "emitters has %d entries; it must have from 1 to %d", count,
                         SIL_MAX_EMITTERS);
        return sil_blame_field(error, "emitters");
    }
    for (int i = 0; i < count; i++) {
        if (!check_fields(&descs[i], error) || !check_combinations(&descs[i], error)) {
            return sil_name_emitter_at_fault(descs, count, i, error);
        }
    }
    return sil_find_parent_links(descs, count, links, error);
}

bool sil_check_pixels(const sil_desc *descs, int count, sil_error *error) {
    for (int i = 0; i < count; i++) {
        const sil_shape *const shape = &descs[i].shape;
        if (shape->type == SIL_SHAPE_IMAGE && shape->pixels == NULL) {
            sil_set_error(error,
                          "shape.image \"%s\" has no pixels; load them with "
                          "sil_sdl_load_effect_sprites, or set shape.pixels from sil_create_pixels",
                          shape->image);
            sil_blame_field(error, "shape.image");
            return sil_name_emitter_at_fault(descs, count, i, error);
        }
    }
    return true;
}

bool sil_check_to_play(const sil_desc *descs, int count, sil_parent_link *links, sil_error *error) {
    return sil_check_emitters(descs, count, links, error) && sil_check_pixels(descs, count, error);
}

bool sil_try_validate(const sil_desc *desc, sil_error *error) {
    sil_parent_link link;
    return sil_check_emitters(desc, 1, &link, error);
}

bool sil_validate_effect(const sil_effect *effect, sil_error *error) {
    sil_parent_link links[SIL_MAX_EMITTERS];
    return sil_check_emitters(effect->emitters, effect->count, links, error);
}

sil_error sil_validation_error(const sil_desc *desc) {
    sil_error error = {0};
    sil_try_validate(desc, &error);
    return error;
}
