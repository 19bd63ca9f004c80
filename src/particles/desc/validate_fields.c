// Each field of a descriptor against its row of the table.
#include "core/error.h"
#include "particles/desc/field_layout.h"
#include "particles/desc/validate.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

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

// As a file would hold it.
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

static bool check_key(const sil_desc_field *field, const sil_desc *desc, int index,
                      sil_error *error) {
    const sil_item key = sil_get_item(field, desc, index);
    if (!(key.u >= 0 && key.u <= 1)) {
        return SIL_FAIL(error, "%s.keys[%d] is at %s; it must be from 0 to 1", field->name, index,
                        sil_float_text(key.u).text);
    }
    const float before = index > 0 ? sil_get_item(field, desc, index - 1).u : 0;
    if (key.u < before) {
        return SIL_FAIL(error, "%s.keys[%d] is at %s, after a key at %s; keys must be in order",
                        field->name, index, sil_float_text(key.u).text,
                        sil_float_text(before).text);
    }
    return (key.ease >= 0 && key.ease <= SIL_EASE_SMOOTH) ||
           SIL_FAIL(error, "%s.keys[%d] has ease %d; it must be from 0 (linear) to %d (smooth)",
                    field->name, index, key.ease, SIL_EASE_SMOOTH);
}

static bool check_item(const sil_desc_field *field, const sil_desc *desc, int index,
                       sil_error *error) {
    const sil_field_layout layout = sil_layout_of(field->type);
    const sil_item item = sil_get_item(field, desc, index);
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
    return !layout.has_keys || check_key(field, desc, index, error);
}

static bool check_items(const sil_desc_field *field, const sil_desc *desc, sil_error *error) {
    const sil_field_layout layout = sil_layout_of(field->type);
    const int count = sil_item_count(field, desc);
    const int fewest = layout.has_keys && field->type != SIL_DESC_FLOAT_CURVE;
    if (layout.capacity > 0 && (count < fewest || count > layout.capacity)) {
        return SIL_FAIL(error, "%s has %d %s; it must have from %d to %d", field->name, count,
                        layout.has_keys ? "keys" : "entries", fewest, layout.capacity);
    }
    for (int i = 0; i < count; i++) {
        if (!check_item(field, desc, i, error)) {
            return false;
        }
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

static bool check_emission(const sil_desc_field *field, sil_emission emission, sil_error *error) {
    const bool has_slots = emission.count > 0 && emission.count <= SIL_MAX_SLOTS;
    if (emission.mode == SIL_EMISSION_BURST) {
        return has_slots ||
               SIL_FAIL(error, "emission is a burst of %" PRId64 "; it must be from 1 to %d slots",
                        emission.count, SIL_MAX_SLOTS);
    }
    const bool is_by_distance = emission.mode == SIL_EMISSION_DISTANCE;
    if (emission.mode != SIL_EMISSION_CONTINUOUS && !is_by_distance) {
        return SIL_FAIL(error,
                        "emission has mode %d; it must be a burst, continuous or by distance",
                        (int)emission.mode);
    }
    if (is_by_distance && !has_slots) {
        return SIL_FAIL(error, "emission.slots is %" PRId64 "; it must be from 1 to %d",
                        emission.count, SIL_MAX_SLOTS);
    }
    if (is_within_limits(field, emission.rate)) {
        return true;
    }
    value_text rate;
    snprintf(rate.text, sizeof rate.text, "a rate of %s%s", sil_double_text(emission.rate).text,
             is_by_distance ? " a unit" : "");
    return refuse_limits(field, "", rate.text, "the rate", error);
}

static bool check_sprite(const char *sprite, sil_error *error) {
    const bool is_empty = sprite[0] == '\0';
    return (!is_empty && memchr(sprite, '\0', SIL_SPRITE_CAPACITY) != NULL) ||
           SIL_FAIL(error, "sprite is %s; it must be a name or a path of 1 to %d bytes",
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
        return check_sprite(member, error);
    case SIL_DESC_NAME:
        return check_name(field, member, error);
    case SIL_DESC_BOOL:
        return true;
    default:
        return check_items(field, desc, error);
    }
}

bool sil_check_fields(const sil_desc *desc, sil_error *error) {
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        if (!check_field(desc, field, error)) {
            return sil_blame_field(error, field->name);
        }
    }
    return true;
}
