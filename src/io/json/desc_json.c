#include "io/json/desc_json.h"

#include <string.h>

#include "io/json/items_json.h"
#include "particles/desc/field_layout.h"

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
    case SIL_DESC_DOUBLE:
        return sil_json_double(value, member, error);
    case SIL_DESC_UINT32:
        return read_uint32(value, member, error);
    case SIL_DESC_SPRITE:
    case SIL_DESC_NAME:
        return sil_json_string(value, member, sil_text_capacity(field->type), error);
    default:
        return sil_read_items(value, field, desc, error);
    }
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

static bool read_object(const sil_json *object, size_t first, sil_desc *desc, sil_error *error) {
    sil_names keys = {{NULL}};
    const size_t count = sil_count_siblings(first);
    for (size_t i = 0; i < count; i++) {
        keys.names[i] = sil_keys_of(sil_desc_field_at(first + i)).inner;
    }
    if (!sil_json_check_object(object, keys.names, error)) {
        return false;
    }
    // To mention a feature that has a switch is to turn it on.
    if (strcmp(keys.names[0], "enabled") == 0) {
        *(bool *)((char *)desc + sil_desc_field_at(first)->offset) = true;
    }
    for (size_t i = 0; i < count; i++) {
        const sil_json value = sil_json_member(object, keys.names[i]);
        if (value.item != NULL && !read_field(value, sil_desc_field_at(first + i), desc, error)) {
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
        if (keys.inner != NULL ? !read_object(&value, i, desc, error)
                               : !read_field(value, field, desc, error)) {
            return false;
        }
    }
    return true;
}

bool sil_read_emitter_fields(const sil_json *object, sil_desc *desc, sil_error *error) {
    return sil_json_string(sil_json_member(object, "name"), desc->name, sizeof desc->name, error) &&
           read_all_but_name(object, desc, error);
}

bool sil_read_effect_settings(const sil_json *object, sil_effect_file *file, sil_error *error) {
    bool ok =
        sil_json_string(sil_json_member(object, "name"), file->name, sizeof file->name, error);
    for (int i = 0; ok && i < file->effect.count; i++) {
        ok = read_all_but_name(object, &file->effect.emitters[i], error);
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
