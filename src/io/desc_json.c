#include "io/desc_json.h"

#include "io/parse.h"

#define COLOR_FORMS "[r, g, b, a], \"#rrggbb\" or \"#rrggbbaa\""

static bool read_emission(sil_json value, sil_emission *emission, sil_error *error) {
    static const char *const keys[] = {"burst", "rate", NULL};
    if (cJSON_IsObject(value.item) && !sil_json_check_object(&value, keys, error)) {
        return false;
    }
    if (!cJSON_IsObject(value.item) || cJSON_GetArraySize(value.item) != 1) {
        return SIL_JSON_FAIL(&value, error, "expected either {\"burst\": n} or {\"rate\": r}");
    }
    const sil_json burst = sil_json_member(&value, "burst");
    if (burst.item != NULL) {
        *emission = sil_burst(1);
        return sil_json_whole(burst, 1, SIL_MAX_SLOTS, &emission->count, error);
    }
    *emission = sil_continuous(1);
    return sil_json_double(sil_json_member(&value, "rate"), &emission->rate, error);
}

static bool read_uint32(sil_json value, uint32_t *result, sil_error *error) {
    int64_t whole = 0;
    const bool ok = sil_json_whole(value, 0, UINT32_MAX, &whole, error);
    *result = (uint32_t)whole;
    return ok;
}

// The ends of a range or curve: the two items of an array, or one value for both.
typedef struct ends {
    sil_json first, last;
} ends;

static ends ends_of(const sil_json *value, bool is_single) {
    const sil_json first = sil_json_first(value);
    if (is_single) {
        return (ends){*value, *value};
    }
    return (ends){first, sil_json_length(value) == 1 ? first : sil_json_next(first)};
}

static bool has_ends(const sil_json *value) {
    return sil_json_length(value) == 1 || sil_json_length(value) == 2;
}

static bool starts_with_number(const sil_json *value) {
    return cJSON_IsArray(value->item) && cJSON_IsNumber(value->item->child);
}

static bool read_range(sil_json value, sil_range *range, sil_error *error) {
    const bool is_single = cJSON_IsNumber(value.item);
    if (!is_single && !has_ends(&value)) {
        return SIL_JSON_FAIL(&value, error, "expected a number or [min, max]");
    }
    const ends both = ends_of(&value, is_single);
    return sil_json_float(both.first, &range->min, error) &&
           sil_json_float(both.last, &range->max, error);
}

static bool read_size(sil_json value, sil_vec2 *size, sil_error *error) {
    if (cJSON_IsNumber(value.item)) {
        return sil_json_float(value, &size->x, error) && sil_json_float(value, &size->y, error);
    }
    return sil_json_vec2(value, "[width, height]", size, error);
}

static bool read_vec2_curve(sil_json value, sil_vec2_curve *curve, sil_error *error) {
    const bool is_single = cJSON_IsNumber(value.item) || starts_with_number(&value);
    if (!is_single && !has_ends(&value)) {
        return SIL_JSON_FAIL(&value, error,
                             "expected [width, height], or two such for birth and death");
    }
    const ends both = ends_of(&value, is_single);
    return read_size(both.first, &curve->from, error) && read_size(both.last, &curve->to, error);
}

static bool read_color(sil_json value, sil_color *color, sil_error *error) {
    if (cJSON_IsString(value.item) && sil_parse_hex_color(value.item->valuestring, color)) {
        return true;
    }
    if (sil_json_length(&value) != 4) {
        return SIL_JSON_FAIL(&value, error, "expected " COLOR_FORMS);
    }
    float *const channels[] = {&color->r, &color->g, &color->b, &color->a};
    sil_json at = sil_json_first(&value);
    for (size_t i = 0; i < 4; i++, at = sil_json_next(at)) {
        if (!sil_json_float(at, channels[i], error)) {
            return false;
        }
    }
    return true;
}

static bool read_color_curve(sil_json value, sil_color_curve *curve, sil_error *error) {
    const bool is_single = cJSON_IsString(value.item) || starts_with_number(&value);
    if (!is_single && !has_ends(&value)) {
        return SIL_JSON_FAIL(&value, error,
                             "expected a colour, or two for birth and death, each " COLOR_FORMS);
    }
    const ends both = ends_of(&value, is_single);
    return read_color(both.first, &curve->from, error) && read_color(both.last, &curve->to, error);
}

static bool read_field(sil_json value, const sil_desc_field *field, sil_desc *desc,
                       sil_error *error) {
    void *const member = (char *)desc + field->offset;
    switch (field->type) {
    case SIL_DESC_CHOICE:
        return sil_json_choice(value, field->choices, member, error);
    case SIL_DESC_EMISSION:
        return read_emission(value, member, error);
    case SIL_DESC_BOOL:
        return sil_json_bool(value, member, error);
    case SIL_DESC_FLOAT:
        return sil_json_float(value, member, error);
    case SIL_DESC_DOUBLE:
        return sil_json_double(value, member, error);
    case SIL_DESC_UINT32:
        return read_uint32(value, member, error);
    case SIL_DESC_RANGE:
        return read_range(value, member, error);
    case SIL_DESC_VEC2:
        return sil_json_vec2(value, "[x, y]", member, error);
    case SIL_DESC_VEC2_CURVE:
        return read_vec2_curve(value, member, error);
    case SIL_DESC_COLOR_CURVE:
        return read_color_curve(value, member, error);
    case SIL_DESC_SPRITE:
        return sil_json_string(value, member, SIL_SPRITE_CAPACITY, error);
    }
    return false;
}

bool sil_read_desc_fields(const sil_json *object, sil_desc *desc, sil_error *error) {
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        const sil_json value = sil_json_member(object, field->name);
        if (value.item != NULL && !read_field(value, field, desc, error)) {
            return false;
        }
    }
    return true;
}
