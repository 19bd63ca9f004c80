#include "io/json/items_json.h"

#include "io/parse.h"
#include "particles/desc/field_layout.h"

#define COLOR_FORMS "[r, g, b, a], \"#rrggbb\" or \"#rrggbbaa\""
#define KEYS_FORM "{\"keys\": [[u, value], ...]}"

typedef bool value_reader(sil_json value, float *numbers, sil_error *error);

// The ends of a range or curve: the two items of an array, or one value for both.
static bool read_ends(const sil_json *value, bool is_single, value_reader *read, float *first,
                      float *last, sil_error *error) {
    const sil_json start = is_single ? *value : sil_json_first(value);
    const bool has_two = !is_single && sil_json_length(value) == 2;
    return read(start, first, error) && read(has_two ? sil_json_next(start) : start, last, error);
}

static bool has_ends(const sil_json *value) {
    return sil_json_length(value) == 1 || sil_json_length(value) == 2;
}

static bool read_range(sil_json value, float *numbers, sil_error *error) {
    const bool is_single = cJSON_IsNumber(value.item);
    if (!is_single && !has_ends(&value)) {
        return SIL_JSON_FAIL(&value, error, "expected a number or [min, max]");
    }
    return read_ends(&value, is_single, sil_json_float, &numbers[0], &numbers[1], error);
}

static bool read_pair(sil_json value, const char *form, float *numbers, sil_error *error) {
    sil_vec2 pair = {0, 0};
    const bool ok = sil_json_vec2(value, form, &pair, error);
    numbers[0] = pair.x;
    numbers[1] = pair.y;
    return ok;
}

static bool read_point(sil_json value, float *numbers, sil_error *error) {
    return read_pair(value, "[x, y]", numbers, error);
}

static bool read_size(sil_json value, float *numbers, sil_error *error) {
    return cJSON_IsNumber(value.item) ? read_range(value, numbers, error)
                                      : read_pair(value, "[width, height]", numbers, error);
}

static bool read_color(sil_json value, float *numbers, sil_error *error) {
    sil_color color;
    if (cJSON_IsString(value.item) && sil_parse_hex_color(value.item->valuestring, &color)) {
        numbers[0] = color.r;
        numbers[1] = color.g;
        numbers[2] = color.b;
        numbers[3] = color.a;
        return true;
    }
    if (sil_json_length(&value) != 4) {
        return SIL_JSON_FAIL(&value, error, "expected " COLOR_FORMS);
    }
    sil_json at = sil_json_first(&value);
    for (size_t i = 0; i < 4; i++, at = sil_json_next(at)) {
        if (!sil_json_float(at, &numbers[i], error)) {
            return false;
        }
    }
    return true;
}

typedef struct list {
    value_reader *read;
    sil_field_layout layout;
    sil_item items[SIL_MOST_ITEMS];
    int count;
} list;

static bool read_key(const sil_json *value, value_reader *read, sil_item *key, sil_error *error) {
    if (sil_json_length(value) != 2 && sil_json_length(value) != 3) {
        return SIL_JSON_FAIL(value, error, "expected [u, value] or [u, value, ease]");
    }
    const sil_json u = sil_json_first(value);
    const sil_json held = sil_json_next(u);
    return sil_json_float(u, &key->u, error) && read(held, key->value, error) &&
           sil_json_choice(sil_json_next(held), sil_ease_names(), &key->ease, error);
}

static bool read_list(const sil_json *array, int ease, list *all, sil_error *error) {
    if (!cJSON_IsArray(array->item) || sil_json_length(array) > (size_t)all->layout.capacity) {
        return SIL_JSON_FAIL(array, error, "expected a list of at most %d %s", all->layout.capacity,
                             all->layout.has_keys ? "keys" : "entries");
    }
    for (sil_json at = sil_json_first(array); at.item != NULL; at = sil_json_next(at)) {
        sil_item *const item = &all->items[all->count++];
        item->ease = ease;
        if (all->layout.has_keys ? !read_key(&at, all->read, item, error)
                                 : !all->read(at, item->value, error)) {
            return false;
        }
    }
    return true;
}

static bool read_keys(const sil_json *object, list *all, sil_error *error) {
    int ease = SIL_EASE_LINEAR;
    const sil_json keys = sil_json_member(object, "keys");
    return sil_json_check_object(object, (const char *[]){"keys", "ease", NULL}, error) &&
           (keys.item != NULL || SIL_JSON_FAIL(object, error, "expected " KEYS_FORM)) &&
           sil_json_choice(sil_json_member(object, "ease"), sil_ease_names(), &ease, error) &&
           read_list(&keys, ease, all, error);
}

static bool read_curve(const sil_json *value, list *all, sil_error *error) {
    static const char *const forms[] = {
        [1] = "a number, or two",
        [2] = "[width, height], or two such",
        [4] = "a colour, or two",
    };
    if (cJSON_IsObject(value->item)) {
        return read_keys(value, all, error);
    }
    const int numbers = all->layout.numbers;
    const bool is_single =
        (numbers == 4 ? cJSON_IsString(value->item) : cJSON_IsNumber(value->item)) ||
        (numbers > 1 && cJSON_IsArray(value->item) && cJSON_IsNumber(value->item->child));
    if (!is_single && !has_ends(value)) {
        return SIL_JSON_FAIL(value, error, "expected %s for birth and death%s, or " KEYS_FORM,
                             forms[numbers], numbers == 4 ? ", each " COLOR_FORMS : "");
    }
    all->count = 2;
    all->items[1].u = 1;
    return read_ends(value, is_single, all->read, all->items[0].value, all->items[1].value, error);
}

static value_reader *reader_for(sil_desc_type type) {
    const int numbers = sil_layout_of(type).numbers;
    if (numbers != 2) {
        return numbers == 1 ? sil_json_float : read_color;
    }
    return type == SIL_DESC_RANGE        ? read_range
           : type == SIL_DESC_VEC2_CURVE ? read_size
                                         : read_point;
}

bool sil_read_items(sil_json value, const sil_desc_field *field, sil_desc *desc, sil_error *error) {
    list all = {.read = reader_for(field->type), .layout = sil_layout_of(field->type)};
    const bool is_bare = all.layout.capacity == 0;
    const bool ok = is_bare               ? all.read(value, all.items[0].value, error)
                    : all.layout.has_keys ? read_curve(&value, &all, error)
                                          : read_list(&value, 0, &all, error);
    if (ok) {
        sil_set_items(field, desc, all.items, is_bare ? 1 : all.count);
    }
    return ok;
}
