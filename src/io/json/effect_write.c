// Writing an effect file: one line for each row of the field table, so that files compare well.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/json/desc_json.h"
#include "io/json/effect_write.h"
#include "io/text_file.h"
#include "particles/desc/field_layout.h"
#include "particles/desc/validate.h"
#include "sillage/io.h"

void sil_write_string(sil_text_builder *out, const char *text) {
    sil_append_format(out, "\"");
    for (; *text != '\0'; text++) {
        sil_append_format(out, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
    }
    sil_append_format(out, "\"");
}

void sil_write_seed(sil_text_builder *out, uint64_t seed) {
    const char *const quote = seed > UINT64_C(1) << 53 ? "\"" : "";
    sil_append_format(out, "%s%" PRIu64 "%s", quote, seed, quote);
}

static void write_floats(sil_text_builder *out, const float *numbers, int count) {
    for (int i = 0; i < count; i++) {
        sil_append_format(out, "%s%s",
                          count == 1 ? ""
                          : i == 0   ? "["
                                     : ", ",
                          sil_float_text(numbers[i]).text);
    }
    sil_append_format(out, "%s", count == 1 ? "" : "]");
}

static void write_key(sil_text_builder *out, const sil_item *key, int numbers) {
    sil_append_format(out, "[%s, ", sil_float_text(key->u).text);
    write_floats(out, key->value, numbers);
    if (key->ease != SIL_EASE_LINEAR) {
        sil_append_format(out, ", \"%s\"", sil_ease_names()[key->ease]);
    }
    sil_append_format(out, "]");
}

static void write_items(sil_text_builder *out, const sil_desc *desc, const sil_desc_field *field) {
    const sil_field_layout layout = sil_layout_of(field->type);
    const bool has_keys = layout.has_keys && !sil_is_straight(field, desc);
    sil_append_format(out, "%s", has_keys ? "{\"keys\": [" : layout.capacity > 0 ? "[" : "");
    for (int i = 0; i < sil_item_count(field, desc); i++) {
        const sil_item item = sil_get_item(field, desc, i);
        sil_append_format(out, "%s", i > 0 ? ", " : "");
        if (has_keys) {
            write_key(out, &item, layout.numbers);
        } else {
            write_floats(out, item.value, layout.numbers);
        }
    }
    sil_append_format(out, "%s", has_keys ? "]}" : layout.capacity > 0 ? "]" : "");
}

static void write_emission(sil_text_builder *out, const sil_emission *emission) {
    if (emission->mode == SIL_EMISSION_BURST) {
        sil_append_format(out, "{\"burst\": %" PRId64 "}", emission->count);
    } else if (emission->mode == SIL_EMISSION_CONTINUOUS) {
        sil_append_format(out, "{\"rate\": %s}", sil_double_text(emission->rate).text);
    } else {
        sil_append_format(out, "{\"per_unit\": %s, \"slots\": %" PRId64 "}",
                          sil_double_text(emission->rate).text, emission->count);
    }
}

void sil_write_field_value(sil_text_builder *out, const sil_desc *desc,
                           const sil_desc_field *field) {
    const void *const member = (const char *)desc + field->offset;
    switch (field->type) {
    case SIL_DESC_CHOICE:
        sil_write_string(out, field->choices[*(const int *)member]);
        break;
    case SIL_DESC_EMISSION:
        write_emission(out, member);
        break;
    case SIL_DESC_BOOL:
        sil_append_format(out, "%s", *(const bool *)member ? "true" : "false");
        break;
    case SIL_DESC_DOUBLE:
        sil_append_format(out, "%s", sil_double_text(*(const double *)member).text);
        break;
    case SIL_DESC_UINT32:
        sil_append_format(out, "%" PRIu32, *(const uint32_t *)member);
        break;
    case SIL_DESC_SPRITE:
    case SIL_DESC_NAME:
        sil_write_string(out, member);
        break;
    default:
        write_items(out, desc, field);
    }
}

static bool is_changed(const sil_desc *desc, const sil_desc *plain, size_t first, size_t count) {
    bool differs = false;
    for (size_t i = first; i < first + count; i++) {
        differs |= sil_desc_field_differs(sil_desc_field_at(i), desc, plain);
    }
    return differs;
}

// An object's switch is on unless it says otherwise.
static void write_object(sil_text_builder *out, const sil_desc *desc, sil_desc plain, size_t first,
                         size_t count) {
    plain.ground.enabled = plain.final_rotation.enabled = true;
    const char *before = "";
    sil_append_format(out, "{");
    for (size_t i = first; i < first + count; i++) {
        if (is_changed(desc, &plain, i, 1)) {
            sil_append_format(out, "%s\"%s\": ", before, sil_keys_of(sil_desc_field_at(i)).inner);
            sil_write_field_value(out, desc, sil_desc_field_at(i));
            before = ", ";
        }
    }
    sil_append_format(out, "}");
}

typedef struct object_writer {
    sil_text_builder *out;
    const char *indent;
    bool has_members;
} object_writer;

static void start_member(object_writer *object, const char *key) {
    sil_append_format(object->out, "%s\n%s\"%s\": ", object->has_members ? "," : "", object->indent,
                      key);
    object->has_members = true;
}

static void write_fields(object_writer *object, const sil_desc *desc, sil_effect_form form) {
    const sil_desc plain = sil_default_desc();
    for (size_t i = 0; i < sil_desc_field_count(); i += sil_count_siblings(i)) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        const sil_field_keys keys = sil_keys_of(field);
        if (!(field->is_basic && form == SIL_FORM_COMPLETE) &&
            !is_changed(desc, &plain, i, sil_count_siblings(i))) {
            continue;
        }
        start_member(object, keys.outer);
        if (keys.inner != NULL) {
            write_object(object->out, desc, plain, i, sil_count_siblings(i));
        } else {
            sil_write_field_value(object->out, desc, field);
        }
    }
}

static void write_emitters(sil_text_builder *out, const sil_effect *effect, sil_effect_form form) {
    for (int i = 0; i < effect->count; i++) {
        sil_append_format(out, "%s\n    {", i == 0 ? "[" : ",");
        write_fields(&(object_writer){.out = out, .indent = "      "}, &effect->emitters[i], form);
        sil_append_format(out, "\n    }");
    }
    sil_append_format(out, "\n  ]");
}

static void write_effect(sil_text_builder *out, const sil_effect_file *file, sil_effect_form form) {
    const sil_effect *const effect = &file->effect;
    object_writer top = {.out = out, .indent = "  "};
    sil_append_format(out, "{");
    start_member(&top, "format");
    sil_append_format(out, "1");
    if (file->name[0] != '\0') {
        start_member(&top, "name");
        sil_write_string(out, file->name);
    }
    // At the top, "name" is the effect's, so an emitter with a name of its own needs the list.
    if (effect->count > 1 || effect->emitters[0].name[0] != '\0') {
        start_member(&top, "emitters");
        write_emitters(out, effect, form);
    } else {
        write_fields(&top, effect->emitters, form);
    }
    sil_append_format(out, "\n}\n");
}

bool sil_check_text(const char *key, const char *text, size_t capacity, sil_error *error) {
    const char *const end = memchr(text, '\0', capacity);
    const size_t length = end != NULL ? (size_t)(end - text) : capacity;
    return (length < capacity && sil_printable_length(text, length) == length) ||
           SIL_FAIL(error,
                    "%s is \"%s\"; expected at most %zu bytes of UTF-8 without control "
                    "characters",
                    key, sil_excerpt_of(text, length).text, capacity - 1);
}

static bool check_texts(const sil_effect_file *file, sil_error *error) {
    const sil_effect *const effect = &file->effect;
    for (int i = 0; i < effect->count; i++) {
        const sil_desc *const desc = &effect->emitters[i];
        if (!sil_check_text("name", desc->name, sizeof desc->name, error) ||
            !sil_check_text("sprite", desc->sprite, sizeof desc->sprite, error)) {
            return sil_name_emitter_at_fault(effect->emitters, effect->count, i, error);
        }
    }
    return sil_check_text("name", file->name, sizeof file->name, error);
}

bool sil_format_effect(const sil_effect_file *effect, sil_effect_form form, sil_text *text,
                       sil_error *error) {
    *text = (sil_text){0};
    if (!sil_validate_effect(&effect->effect, error) || !check_texts(effect, error)) {
        return false;
    }
    sil_text_builder out = {0};
    write_effect(&out, effect, form);
    return sil_finish_text(&out, text) ||
           SIL_FAIL_MEMORY(error, "not enough memory for the effect's text");
}
