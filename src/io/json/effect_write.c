// Writing an effect file: one line for each row of the descriptor's table, so that diffs are short.
#include "io/json/effect_write.h"

#include <string.h>

#include "core/error.h"
#include "io/json/desc_json.h"
#include "io/text_file.h"
#include "particles/desc/desc.h"
#include "particles/desc/validate.h"

static cJSON *item_json(const sil_item *item, int numbers) {
    return numbers == 1 ? sil_json_new_float(item->value[0])
                        : sil_json_new_floats(item->value, (size_t)numbers);
}

static cJSON *key_json(const sil_item *key, int numbers) {
    cJSON *const array = sil_json_new_floats(&key->u, 1);
    sil_json_add(array, NULL, item_json(key, numbers));
    if (key->ease != SIL_EASE_LINEAR) {
        sil_json_add(array, NULL, sil_json_new_string(sil_ease_names()[key->ease]));
    }
    return array;
}

static cJSON *items_json(const sil_desc *desc, const sil_desc_field *field) {
    const sil_field_layout layout = sil_layout_of(field->type);
    if (layout.capacity == 0) {
        const sil_item item = sil_get_item(field, desc, 0);
        return item_json(&item, layout.numbers);
    }
    const bool is_bare = sil_has_bare_keys(field);
    const bool has_keys = is_bare || (layout.has_keys && !sil_is_straight(field, desc));
    cJSON *const array = sil_json_new_array(SIL_JSON_ONE_LINE);
    for (int i = 0; i < sil_item_count(field, desc); i++) {
        const sil_item item = sil_get_item(field, desc, i);
        sil_json_add(array, NULL,
                     has_keys ? key_json(&item, layout.numbers) : item_json(&item, layout.numbers));
    }
    if (!has_keys || is_bare) {
        return array;
    }
    cJSON *const object = sil_json_new_object(SIL_JSON_ONE_LINE);
    sil_json_add(object, "keys", array);
    return object;
}

static cJSON *emission_json(const sil_emission *emission) {
    cJSON *const object = sil_json_new_object(SIL_JSON_ONE_LINE);
    if (emission->mode == SIL_EMISSION_BURST) {
        sil_json_add(object, "burst", sil_json_new_whole(emission->count));
    } else if (emission->mode == SIL_EMISSION_CONTINUOUS) {
        sil_json_add(object, "rate", sil_json_new_double(emission->rate));
    } else {
        sil_json_add(object, "per_unit", sil_json_new_double(emission->rate));
        sil_json_add(object, "slots", sil_json_new_whole(emission->count));
    }
    return object;
}

cJSON *sil_desc_field_to_json(const sil_desc *desc, const sil_desc_field *field) {
    const void *const member = (const char *)desc + field->offset;
    switch (field->type) {
    case SIL_DESC_CHOICE:
        return sil_json_new_string(field->choices[*(const int *)member]);
    case SIL_DESC_EMISSION:
        return emission_json(member);
    case SIL_DESC_BOOL:
        return sil_json_new_bool(*(const bool *)member);
    case SIL_DESC_DOUBLE:
        return sil_json_new_double(*(const double *)member);
    case SIL_DESC_UINT32:
        return sil_json_new_whole(*(const uint32_t *)member);
    case SIL_DESC_SPRITE:
    case SIL_DESC_NAME:
        return sil_json_new_string(member);
    default:
        return items_json(desc, field);
    }
}

static bool is_changed(const sil_desc *desc, const sil_desc *plain, size_t first, size_t count) {
    bool differs = false;
    for (size_t i = first; i < first + count; i++) {
        differs |= sil_desc_field_differs(sil_desc_field_at(i), desc, plain);
    }
    return differs;
}

// The `count` fields from `first` that share an object, such as "ground". Writing the object turns
// the feature on, so "enabled" appears only when it is false.
static cJSON *group_json(const sil_desc *desc, sil_desc plain, size_t first, size_t count) {
    plain.ground.enabled = plain.collide.enabled = plain.final_rotation.enabled = true;
    cJSON *const object = sil_json_new_object(SIL_JSON_ONE_LINE);
    for (size_t i = first; i < first + count; i++) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        if (sil_desc_field_differs(field, desc, &plain)) {
            sil_json_add(object, sil_keys_of(field).inner, sil_desc_field_to_json(desc, field));
        }
    }
    return object;
}

static void add_fields(cJSON *object, const sil_desc *desc, sil_effect_form form) {
    const sil_desc plain = sil_default_desc();
    for (size_t i = 0; i < sil_desc_field_count(); i += sil_count_siblings(i)) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        const sil_field_keys keys = sil_keys_of(field);
        if ((field->is_basic && form == SIL_FORM_COMPLETE) ||
            is_changed(desc, &plain, i, sil_count_siblings(i))) {
            sil_json_add(object, keys.outer,
                         keys.inner != NULL ? group_json(desc, plain, i, sil_count_siblings(i))
                                            : sil_desc_field_to_json(desc, field));
        }
    }
}

cJSON *sil_effect_to_json(const sil_effect_file *file, sil_effect_form form) {
    const sil_effect *const effect = &file->effect;
    cJSON *const root = sil_json_new_object(SIL_JSON_MANY_LINES);
    sil_json_add(root, "format", sil_json_new_whole(1));
    if (file->name[0] != '\0') {
        sil_json_add(root, "name", sil_json_new_string(file->name));
    }
    // At the top, "name" is the effect's, so an emitter with a name of its own needs the list.
    if (effect->count == 1 && effect->emitters[0].name[0] == '\0') {
        add_fields(root, effect->emitters, form);
        return root;
    }
    cJSON *const list = sil_json_add(root, "emitters", sil_json_new_array(SIL_JSON_MANY_LINES));
    for (int i = 0; i < effect->count; i++) {
        cJSON *const emitter = sil_json_add(list, NULL, sil_json_new_object(SIL_JSON_MANY_LINES));
        add_fields(emitter, &effect->emitters[i], form);
    }
    return root;
}

bool sil_check_text(const char *key, const char *text, size_t capacity, sil_error *error) {
    const char *const end = memchr(text, '\0', capacity);
    const size_t length = end != NULL ? (size_t)(end - text) : capacity;
    if (length < capacity && sil_printable_length(text, length) == length) {
        return true;
    }
    sil_set_error(error,
                  "%s is \"%s\"; expected at most %zu bytes of UTF-8 without control "
                  "characters",
                  key, sil_excerpt_of(text, length).text, capacity - 1);
    return sil_blame_field(error, key);
}

bool sil_check_effect_to_write(const sil_effect_file *file, sil_error *error) {
    const sil_effect *const effect = &file->effect;
    if (!sil_validate_effect(effect, error)) {
        return false;
    }
    for (int i = 0; i < effect->count; i++) {
        const sil_desc *const desc = &effect->emitters[i];
        if (!sil_check_text("name", desc->name, sizeof desc->name, error) ||
            !sil_check_text("sprite", desc->sprite, sizeof desc->sprite, error) ||
            !sil_check_text("shape.image", desc->shape.image, sizeof desc->shape.image, error) ||
            !sil_check_text("sprite_frame", desc->sprite_frame, sizeof desc->sprite_frame, error)) {
            return sil_name_emitter_at_fault(effect->emitters, effect->count, i, error);
        }
    }
    return sil_check_text("name", file->name, sizeof file->name, error);
}

bool sil_format_effect(const sil_effect_file *effect, sil_effect_form form, sil_text *text,
                       sil_error *error) {
    *text = (sil_text){0};
    return sil_check_effect_to_write(effect, error) &&
           sil_print_json(sil_effect_to_json(effect, form), text, error);
}
