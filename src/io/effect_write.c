// Writing an effect file: one line for each row of the field table, so that files compare well.
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "io/desc_json.h"
#include "io/effect_write.h"
#include "io/text_file.h"
#include "particles/field_layout.h"
#include "sillage/io.h"

static void append(sil_effect_text *out, const char *format, ...) SIL_PRINTF(2);

static void append(sil_effect_text *out, const char *format, ...) {
    const size_t used = strlen(out->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->text + used, sizeof out->text - used, format, arguments);
    va_end(arguments);
}

static void append_string(sil_effect_text *out, const char *text) {
    append(out, "\"");
    for (; *text != '\0'; text++) {
        append(out, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
    }
    append(out, "\"");
}

static void append_floats(sil_effect_text *out, const float *numbers, int count) {
    for (int i = 0; i < count; i++) {
        append(out, "%s%s", count == 1 ? "" : i == 0 ? "[" : ", ", sil_float_text(numbers[i]).text);
    }
    append(out, "%s", count == 1 ? "" : "]");
}

static void append_key(sil_effect_text *out, const sil_item *key, int numbers) {
    append(out, "[%s, ", sil_float_text(key->u).text);
    append_floats(out, key->value, numbers);
    if (key->ease != SIL_EASE_LINEAR) {
        append(out, ", \"%s\"", sil_ease_names()[key->ease]);
    }
    append(out, "]");
}

static void append_items(sil_effect_text *out, const sil_desc *desc, const sil_desc_field *field) {
    const sil_layout layout = sil_layout_of(field->type);
    const bool has_keys = layout.has_keys && !sil_is_straight(field, desc);
    append(out, "%s", has_keys ? "{\"keys\": [" : layout.capacity > 0 ? "[" : "");
    for (int i = 0; i < sil_item_count(field, desc); i++) {
        const sil_item item = sil_get_item(field, desc, i);
        append(out, "%s", i > 0 ? ", " : "");
        if (has_keys) {
            append_key(out, &item, layout.numbers);
        } else {
            append_floats(out, item.value, layout.numbers);
        }
    }
    append(out, "%s", has_keys ? "]}" : layout.capacity > 0 ? "]" : "");
}

static void append_emission(sil_effect_text *out, const sil_emission *emission) {
    if (emission->mode == SIL_EMISSION_BURST) {
        append(out, "{\"burst\": %" PRId64 "}", emission->count);
    } else if (emission->mode == SIL_EMISSION_CONTINUOUS) {
        append(out, "{\"rate\": %s}", sil_double_text(emission->rate).text);
    } else {
        append(out, "{\"per_unit\": %s, \"slots\": %" PRId64 "}",
               sil_double_text(emission->rate).text, emission->count);
    }
}

void sil_append_field_value(sil_effect_text *out, const sil_desc *desc,
                            const sil_desc_field *field) {
    const void *const member = (const char *)desc + field->offset;
    switch (field->type) {
    case SIL_DESC_CHOICE:
        append_string(out, field->choices[*(const int *)member]);
        break;
    case SIL_DESC_EMISSION:
        append_emission(out, member);
        break;
    case SIL_DESC_BOOL:
        append(out, *(const bool *)member ? "true" : "false");
        break;
    case SIL_DESC_DOUBLE:
        append(out, "%s", sil_double_text(*(const double *)member).text);
        break;
    case SIL_DESC_UINT32:
        append(out, "%" PRIu32, *(const uint32_t *)member);
        break;
    case SIL_DESC_SPRITE:
    case SIL_DESC_NAME:
        append_string(out, member);
        break;
    default:
        append_items(out, desc, field);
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
static void append_object(sil_effect_text *out, const sil_desc *desc, sil_desc plain, size_t first,
                          size_t count) {
    plain.ground.enabled = true;
    const char *before = "";
    append(out, "{");
    for (size_t i = first; i < first + count; i++) {
        if (is_changed(desc, &plain, i, 1)) {
            append(out, "%s\"%s\": ", before, sil_keys_of(sil_desc_field_at(i)).inner);
            sil_append_field_value(out, desc, sil_desc_field_at(i));
            before = ", ";
        }
    }
    append(out, "}");
}

static void append_fields(sil_effect_text *out, const sil_desc *desc) {
    const sil_desc plain = sil_default_desc();
    for (size_t i = 0; i < sil_desc_field_count(); i += sil_count_siblings(i)) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        const sil_field_keys keys = sil_keys_of(field);
        if (strcmp(field->name, "name") == 0 ||
            !(field->is_basic || is_changed(desc, &plain, i, sil_count_siblings(i)))) {
            continue;
        }
        append(out, ",\n  \"%s\": ", keys.outer);
        if (keys.inner != NULL) {
            append_object(out, desc, plain, i, sil_count_siblings(i));
        } else {
            sil_append_field_value(out, desc, field);
        }
    }
}

static bool check_text(const char *key, const char *text, size_t capacity, sil_error *error) {
    const size_t length = strnlen(text, capacity);
    return (length < capacity && sil_printable_length(text, length) == length) ||
           SIL_FAIL(error,
                    "%s is \"%s\"; expected at most %zu bytes of UTF-8 without control "
                    "characters",
                    key, sil_excerpt_of(text, length).text, capacity - 1);
}

bool sil_format_effect(const sil_effect_file *effect, sil_effect_text *text, sil_error *error) {
    const sil_error verdict = sil_validation_error(&effect->desc);
    if (verdict.message[0] != '\0') {
        return SIL_FAIL(error, "%s", verdict.message);
    }
    if (!check_text("name", effect->name, sizeof effect->name, error) ||
        !check_text("sprite", effect->desc.sprite, sizeof effect->desc.sprite, error)) {
        return false;
    }
    text->text[0] = '\0';
    append(text, "{\n  \"format\": 1");
    if (effect->name[0] != '\0') {
        append(text, ",\n  \"name\": ");
        append_string(text, effect->name);
    }
    append_fields(text, &effect->desc);
    append(text, "\n}\n");
    return true;
}
