// Whether a descriptor may be played, and how many slots it needs.
#include "sillage/desc.h"

#include "core/error.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_FLOATS = sizeof(sil_color_curve) / sizeof(float) };

typedef struct value_text {
    char text[256];
} value_text;

static bool is_within_limits(const sil_desc_field *field, double value) {
    return (field->excludes_min ? value > field->min : value >= field->min) && value <= field->max;
}

static bool refuse_limits(const sil_desc_field *field, const char *value, const char *subject,
                          sil_error *error) {
    return SIL_FAIL(error, "%s is %s; %s must be %s %s %s %s", field->name, value, subject,
                    field->excludes_min ? "above" : "from", sil_double_text(field->min).text,
                    field->excludes_min ? "and at most" : "to", sil_double_text(field->max).text);
}

// As a file would hold them: a number, a list, or with `rows` of 2 a list of two lists.
static value_text floats_text(const float *values, size_t count, size_t rows) {
    value_text result = {""};
    const char *const brackets[] = {"", "[", "[[", "", "]", "]]"};
    const size_t depth = count == 1 ? 0 : rows;
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        const char *const between = i * rows == count ? "], [" : ", ";
        used += (size_t)snprintf(result.text + used, sizeof result.text - used, "%s%s%s",
                                 i == 0 ? brackets[depth] : between, sil_float_text(values[i]).text,
                                 i + 1 == count ? brackets[3 + depth] : "");
    }
    return result;
}

static bool check_floats(const sil_desc_field *field, const unsigned char *member, size_t count,
                         size_t rows, sil_error *error) {
    float values[MOST_FLOATS];
    memcpy(values, member, count * sizeof(float));
    for (size_t i = 0; i < count; i++) {
        if (!is_within_limits(field, (double)values[i])) {
            return refuse_limits(field, floats_text(values, count, rows).text,
                                 count == 1 ? "it" : "each number", error);
        }
    }
    if (field->type == SIL_DESC_RANGE && values[0] > values[1]) {
        return SIL_FAIL(error, "%s is %s; its min must not be above its max", field->name,
                        floats_text(values, count, rows).text);
    }
    return true;
}

static bool check_double(const sil_desc_field *field, const unsigned char *member,
                         sil_error *error) {
    double value;
    memcpy(&value, member, sizeof value);
    return is_within_limits(field, value) ||
           refuse_limits(field, sil_double_text(value).text, "it", error);
}

static bool check_choice(const sil_desc_field *field, const unsigned char *member,
                         sil_error *error) {
    int choice;
    memcpy(&choice, member, sizeof choice);
    int count = 0;
    while (field->choices[count] != NULL) {
        count++;
    }
    return (choice >= 0 && choice < count) ||
           SIL_FAIL(error, "%s is %d; it must be from 0 (%s) to %d (%s)", field->name, choice,
                    field->choices[0], count - 1, field->choices[count - 1]);
}

static bool check_emission(const sil_desc_field *field, sil_emission emission, sil_error *error) {
    if (emission.mode == SIL_EMISSION_BURST) {
        return (emission.count > 0 && emission.count <= SIL_MAX_SLOTS) ||
               SIL_FAIL(error, "emission is a burst of %" PRId64 "; it must be from 1 to %d slots",
                        emission.count, SIL_MAX_SLOTS);
    }
    if (emission.mode != SIL_EMISSION_CONTINUOUS) {
        return SIL_FAIL(error, "emission has mode %d; it must be a burst or continuous",
                        (int)emission.mode);
    }
    if (is_within_limits(field, emission.rate)) {
        return true;
    }
    value_text rate;
    snprintf(rate.text, sizeof rate.text, "a rate of %s", sil_double_text(emission.rate).text);
    return refuse_limits(field, rate.text, "the rate", error);
}

static bool check_sprite(const char *sprite, sil_error *error) {
    const bool is_empty = sprite[0] == '\0';
    return (!is_empty && memchr(sprite, '\0', SIL_SPRITE_CAPACITY) != NULL) ||
           SIL_FAIL(error, "sprite is %s; it must be a name or a path of 1 to %d bytes",
                    is_empty ? "empty" : "too long", SIL_SPRITE_CAPACITY - 1);
}

static bool check_field(const sil_desc *desc, const sil_desc_field *field, sil_error *error) {
    const unsigned char *const member = (const unsigned char *)desc + field->offset;
    switch (field->type) {
    case SIL_DESC_CHOICE:
        return check_choice(field, member, error);
    case SIL_DESC_EMISSION:
        return check_emission(field, desc->emission, error);
    case SIL_DESC_FLOAT:
        return check_floats(field, member, 1, 1, error);
    case SIL_DESC_DOUBLE:
        return check_double(field, member, error);
    case SIL_DESC_RANGE:
    case SIL_DESC_VEC2:
        return check_floats(field, member, 2, 1, error);
    case SIL_DESC_VEC2_CURVE:
        return check_floats(field, member, 4, 2, error);
    case SIL_DESC_COLOR_CURVE:
        return check_floats(field, member, 8, 2, error);
    case SIL_DESC_SPRITE:
        return check_sprite(desc->sprite, error);
    case SIL_DESC_BOOL:
    case SIL_DESC_UINT32:
        break;
    }
    return true;
}

static double slots_needed(const sil_desc *desc) {
    if (desc->emission.mode == SIL_EMISSION_BURST) {
        return (double)desc->emission.count;
    }
    if (!(desc->emission.rate > 0 && desc->lifetime.max > 0)) {
        return 0;
    }
    const double product = desc->emission.rate * (double)desc->lifetime.max;
    const double whole = rint(product);
    // The lifetime is a float, and its rounding must add no slot.
    return fmax(1, fabs(product - whole) <= whole * 0x1p-22 ? whole : ceil(product));
}

static bool check_combinations(const sil_desc *desc, sil_error *error) {
    if (desc->direction.x == 0 && desc->direction.y == 0 && desc->speed.max > 0) {
        return SIL_FAIL(error, "direction is [0, 0]; it must have a length when speed is above 0");
    }
    if (desc->prewarm && desc->emission.mode == SIL_EMISSION_BURST) {
        return SIL_FAIL(error, "prewarm is true; it must be false for a burst");
    }
    if (slots_needed(desc) > SIL_MAX_SLOTS) {
        return SIL_FAIL(error,
                        "emission is a rate of %s, which with a lifetime of %s needs %.0f slots; "
                        "at most %d are allowed",
                        sil_double_text(desc->emission.rate).text,
                        sil_float_text(desc->lifetime.max).text, slots_needed(desc), SIL_MAX_SLOTS);
    }
    return true;
}

bool sil_try_validate(const sil_desc *desc, sil_error *error) {
    if (error != NULL) {
        error->message[0] = '\0';
    }
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        if (!check_field(desc, sil_desc_field_at(i), error)) {
            return false;
        }
    }
    return check_combinations(desc, error);
}

sil_error sil_validation_error(const sil_desc *desc) {
    sil_error error = {""};
    sil_try_validate(desc, &error);
    return error;
}

uint32_t sil_get_particle_count(const sil_desc *desc) {
    const double slots = slots_needed(desc);
    return slots >= 1 && slots <= SIL_MAX_SLOTS ? (uint32_t)slots : 0;
}
