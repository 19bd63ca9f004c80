#include "io/json/desc_json.h"

#include <string.h>

#include "io/parse.h"
#include "particles/desc/desc.h"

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

static bool read_four(sil_json value, const char *form, float *numbers, sil_error *error) {
    if (sil_json_length(&value) != 4) {
        return SIL_JSON_FAIL(&value, error, "expected %s", form);
    }
    sil_json at = sil_json_first(&value);
    for (size_t i = 0; i < 4; i++, at = sil_json_next(at)) {
        if (!sil_json_float(at, &numbers[i], error)) {
            return false;
        }
    }
    return true;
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
    return read_four(value, COLOR_FORMS, numbers, error);
}

static bool read_rect(sil_json value, float *numbers, sil_error *error) {
    return read_four(value, "[x, y, width, height]", numbers, error);
}

bool sil_read_color(sil_json value, sil_color *color, sil_error *error) {
    float numbers[4] = {0};
    const bool ok = read_color(value, numbers, error);
    *color = (sil_color){numbers[0], numbers[1], numbers[2], numbers[3]};
    return ok;
}

typedef struct item_list {
    value_reader *read;
    sil_field_layout layout;
    sil_item items[SIL_MOST_ITEMS];
    int count;
} item_list;

static bool read_key(const sil_json *value, value_reader *read, sil_item *key, sil_error *error) {
    if (sil_json_length(value) != 2 && sil_json_length(value) != 3) {
        return SIL_JSON_FAIL(value, error, "expected [u, value] or [u, value, ease]");
    }
    const sil_json u = sil_json_first(value);
    const sil_json held = sil_json_next(u);
    return sil_json_float(u, &key->u, error) && read(held, key->value, error) &&
           sil_json_choice(sil_json_next(held), sil_ease_names(), &key->ease, error);
}

static bool read_list(const sil_json *array, int ease, item_list *all, sil_error *error) {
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

static bool read_keys(const sil_json *object, item_list *all, sil_error *error) {
    int ease = SIL_EASE_LINEAR;
    const sil_json keys = sil_json_member(object, "keys");
    return sil_json_check_object(object, (const char *[]){"keys", "ease", NULL}, error) &&
           (keys.item != NULL || SIL_JSON_FAIL(object, error, "expected " KEYS_FORM)) &&
           sil_json_choice(sil_json_member(object, "ease"), sil_ease_names(), &ease, error) &&
           read_list(&keys, ease, all, error);
}

static bool read_curve(const sil_json *value, item_list *all, sil_error *error) {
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
        return numbers == 1 ? sil_json_float : type == SIL_DESC_RECT ? read_rect : read_color;
    }
    return type == SIL_DESC_RANGE        ? read_range
           : type == SIL_DESC_VEC2_CURVE ? read_size
                                         : read_point;
}

bool sil_has_bare_keys(const sil_desc_field *field) {
    const char *const inner = sil_keys_of(field).inner;
    return inner != NULL && strcmp(inner, "keys") == 0;
}

// The fields that are made of floats: numbers, ranges, colours, lists and curves.
static bool read_items(sil_json value, const sil_desc_field *field, sil_desc *desc,
                       sil_error *error) {
    item_list all = {.read = reader_for(field->type), .layout = sil_layout_of(field->type)};
    const bool is_bare = all.layout.capacity == 0;
    const bool is_curve = all.layout.has_keys && !sil_has_bare_keys(field);
    const bool ok = is_bare    ? all.read(value, all.items[0].value, error)
                    : is_curve ? read_curve(&value, &all, error)
                               : read_list(&value, SIL_EASE_LINEAR, &all, error);
    if (ok) {
        sil_set_items(field, desc, all.items, is_bare ? 1 : all.count);
    }
    return ok;
}

static bool read_emission(sil_json value, sil_emission *emission, sil_error *error) {
    static const char *const keys[] = {"burst", "rate", "per_unit", "slots", NULL};
    if (cJSON_IsObject(value.item) && !sil_json_check_object(&value, keys, error)) {
        return false;
    }
    const sil_json per_unit = sil_json_member(&value, "per_unit");
    const sil_json slots = sil_json_member(&value, "slots");
    const int size = cJSON_IsObject(value.item) ? cJSON_GetArraySize(value.item) : 0;
    if (size == 2 && per_unit.item != NULL && slots.item != NULL) {
        *emission = sil_by_distance(1, 1);
        return sil_json_double(per_unit, &emission->rate, error) &&
               sil_json_whole(slots, 1, SIL_MAX_SLOTS, &emission->count, error);
    }
    if (size != 1 || per_unit.item != NULL || slots.item != NULL) {
        return SIL_JSON_FAIL(&value, error,
                             "expected either {\"burst\": n} or {\"rate\": r}, or by distance "
                             "{\"per_unit\": r, \"slots\": n}");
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

static bool read_value(sil_json value, const sil_desc_field *field, sil_desc *desc,
                       sil_error *error) {
    void *const member = (char *)desc + field->offset;
    switch (field->type) {
    case SIL_DESC_CHOICE:
        return sil_json_choice(value, field->choices, member, error);
    case SIL_DESC_EMISSION:
        return read_emission(value, member, error);
    case SIL_DESC_BOOL:
        return sil_json_bool(value, member, error);
    case SIL_DESC_DOUBLE:
        return sil_json_double(value, member, error);
    case SIL_DESC_UINT32:
        return read_uint32(value, member, error);
    case SIL_DESC_SPRITE:
    case SIL_DESC_NAME:
        return sil_json_string(value, member, sil_text_capacity(field->type), error);
    default:
        return read_items(value, field, desc, error);
    }
}

static bool read_field(sil_json value, const sil_desc_field *field, sil_desc *desc,
                       sil_error *error) {
    return value.item == NULL || read_value(value, field, desc, error) ||
           sil_blame_field(error, field->name);
}

sil_field_keys sil_keys_of(const sil_desc_field *field) {
    const size_t length = strcspn(field->name, ".");
    sil_field_keys keys = {.inner = field->name[length] == '.' ? field->name + length + 1 : NULL};
    memcpy(keys.outer, field->name, length < sizeof keys.outer ? length : sizeof keys.outer - 1);
    return keys;
}

size_t sil_count_siblings(size_t first) {
    const char *const name = sil_desc_field_at(first)->name;
    const size_t length = strcspn(name, ".");
    size_t end = first + 1;
    while (name[length] == '.' && end < sil_desc_field_count() &&
           strncmp(sil_desc_field_at(end)->name, name, length + 1) == 0) {
        end++;
    }
    return end - first;
}

// The fields from `first` on that share an object, such as "ground".
static bool read_group(const sil_json *object, size_t first, sil_desc *desc, sil_error *error) {
    sil_names keys = {{NULL}};
    const size_t count = sil_count_siblings(first);
    for (size_t i = 0; i < count; i++) {
        keys.names[i] = sil_keys_of(sil_desc_field_at(first + i)).inner;
    }
    if (!sil_json_check_object(object, keys.names, error)) {
        return sil_blame_field(error, object->item->string);
    }
    // Giving the object turns the feature on, unless it says "enabled": false.
    if (strcmp(keys.names[0], "enabled") == 0) {
        *(bool *)((char *)desc + sil_desc_field_at(first)->offset) = true;
    }
    for (size_t i = 0; i < count; i++) {
        const sil_json value = sil_json_member(object, keys.names[i]);
        if (!read_field(value, sil_desc_field_at(first + i), desc, error)) {
            return false;
        }
    }
    return true;
}

static bool read_all_but_name(const sil_json *object, sil_desc *desc, sil_error *error) {
    for (size_t i = 0; i < sil_desc_field_count(); i += sil_count_siblings(i)) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        const sil_field_keys keys = sil_keys_of(field);
        const sil_json value = sil_json_member(object, keys.outer);
        if (value.item == NULL || strcmp(field->name, "name") == 0) {
            continue;
        }
        if (keys.inner != NULL ? !read_group(&value, i, desc, error)
                               : !read_field(value, field, desc, error)) {
            return false;
        }
    }
    return true;
}

bool sil_read_name(const sil_json *object, char *name, size_t capacity, sil_error *error) {
    return sil_json_string(sil_json_member(object, "name"), name, capacity, error) ||
           sil_blame_field(error, "name");
}

bool sil_read_emitter_fields(const sil_json *object, sil_desc *desc, sil_error *error) {
    return sil_read_name(object, desc->name, sizeof desc->name, error) &&
           read_all_but_name(object, desc, error);
}

bool sil_read_effect_settings(const sil_json *object, sil_effect_file *file, sil_error *error) {
    bool ok = sil_read_name(object, file->name, sizeof file->name, error);
    for (int i = 0; ok && i < file->effect.count; i++) {
        ok = read_all_but_name(object, &file->effect.emitters[i], error) ||
             sil_blame_emitter(error, i);
    }
    return ok;
}

void sil_gather_desc_keys(const char *const *others, sil_desc_keys *keys) {
    keys->all = (sil_names){{NULL}};
    size_t count = 0;
    for (; others[count] != NULL; count++) {
        keys->all.names[count] = others[count];
    }
    for (size_t i = 0; i < sil_desc_field_count() && count < SIL_MOST_NAMES;
         i += sil_count_siblings(i), count++) {
        keys->texts[count] = sil_keys_of(sil_desc_field_at(i));
        keys->all.names[count] = keys->texts[count].outer;
    }
}

bool sil_check_desc_keys(const sil_json *object, const char *const *others, sil_error *error) {
    sil_desc_keys keys;
    sil_gather_desc_keys(others, &keys);
    return sil_json_check_object(object, keys.all.names, error);
}
