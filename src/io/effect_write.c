// Writing an effect file: one line for each row of the field table, so that files compare well.
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "io/text_file.h"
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

static void append_floats(sil_effect_text *out, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        append(out, "%s%s", i == 0 ? "[" : ", ", sil_float_text(numbers[i]).text);
    }
    append(out, "]");
}

// `member` holds `rows` rows of `count` floats.
static void append_rows(sil_effect_text *out, const void *member, size_t rows, size_t count) {
    float numbers[8];
    memcpy(numbers, member, rows * count * sizeof numbers[0]);
    if (rows == 1) {
        append_floats(out, numbers, count);
        return;
    }
    for (size_t row = 0; row < rows; row++) {
        append(out, row == 0 ? "[" : ", ");
        append_floats(out, numbers + row * count, count);
    }
    append(out, "]");
}

static void append_emission(sil_effect_text *out, const sil_emission *emission) {
    if (emission->mode == SIL_EMISSION_BURST) {
        append(out, "{\"burst\": %" PRId64 "}", emission->count);
    } else {
        append(out, "{\"rate\": %s}", sil_double_text(emission->rate).text);
    }
}

static void append_value(sil_effect_text *out, const sil_desc *desc, const sil_desc_field *field) {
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
    case SIL_DESC_FLOAT:
        append(out, "%s", sil_float_text(*(const float *)member).text);
        break;
    case SIL_DESC_DOUBLE:
        append(out, "%s", sil_double_text(*(const double *)member).text);
        break;
    case SIL_DESC_UINT32:
        append(out, "%" PRIu32, *(const uint32_t *)member);
        break;
    case SIL_DESC_RANGE:
    case SIL_DESC_VEC2:
        append_rows(out, member, 1, 2);
        break;
    case SIL_DESC_VEC2_CURVE:
        append_rows(out, member, 2, 2);
        break;
    case SIL_DESC_COLOR_CURVE:
        append_rows(out, member, 2, 4);
        break;
    case SIL_DESC_SPRITE:
        append_string(out, member);
        break;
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
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        append(text, ",\n  \"%s\": ", field->name);
        append_value(text, &effect->desc, field);
    }
    append(text, "\n}\n");
    return true;
}
