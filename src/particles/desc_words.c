#include "particles/desc_words.h"

#include "core/error.h"

#include <string.h>

enum { NAME_CAPACITY = 64 };

static size_t size_of(sil_desc_type type) {
    static const size_t sizes[] = {
        [SIL_DESC_CHOICE] = sizeof(int),
        [SIL_DESC_BOOL] = sizeof(bool),
        [SIL_DESC_FLOAT] = sizeof(float),
        [SIL_DESC_DOUBLE] = sizeof(double),
        [SIL_DESC_UINT32] = sizeof(uint32_t),
        [SIL_DESC_RANGE] = sizeof(sil_range),
        [SIL_DESC_VEC2] = sizeof(sil_vec2),
        [SIL_DESC_VEC2_CURVE] = sizeof(sil_vec2_curve),
        [SIL_DESC_COLOR_CURVE] = sizeof(sil_color_curve),
        [SIL_DESC_SPRITE] = SIL_SPRITE_CAPACITY,
    };
    return sizes[type];
}

static const unsigned char *member_of(const sil_desc *desc, const sil_desc_field *field) {
    return (const unsigned char *)desc + field->offset;
}

static bool differs(const sil_desc *a, const sil_desc *b, const sil_desc_field *field) {
    if (field->type == SIL_DESC_EMISSION) {
        const bool is_burst = a->emission.mode == SIL_EMISSION_BURST;
        return a->emission.mode != b->emission.mode ||
               (is_burst ? a->emission.count != b->emission.count
                         : a->emission.rate != b->emission.rate);
    }
    if (field->type == SIL_DESC_SPRITE) {
        return strcmp(a->sprite, b->sprite) != 0;
    }
    return memcmp(member_of(a, field), member_of(b, field), size_of(field->type)) != 0;
}

// Every type that is not named below is a run of 32-bit values, saved a word each.
static void put_value(sil_writer *writer, const sil_desc *desc, const sil_desc_field *field) {
    const unsigned char *const member = member_of(desc, field);
    if (field->type == SIL_DESC_EMISSION) {
        sil_put_word(writer, desc->emission.mode);
        if (desc->emission.mode == SIL_EMISSION_BURST) {
            sil_put_word(writer, (uint64_t)desc->emission.count);
        } else {
            sil_put_double(writer, desc->emission.rate);
        }
    } else if (field->type == SIL_DESC_SPRITE) {
        sil_put_text(writer, desc->sprite);
    } else if (field->type == SIL_DESC_BOOL) {
        sil_put_word(writer, *(const bool *)member);
    } else if (field->type == SIL_DESC_DOUBLE) {
        sil_put_double(writer, *(const double *)member);
    } else {
        for (size_t at = 0; at < size_of(field->type); at += sizeof(uint32_t)) {
            uint32_t bits;
            memcpy(&bits, member + at, sizeof bits);
            sil_put_word(writer, bits);
        }
    }
}

static void take_value(sil_reader *reader, sil_desc *desc, const sil_desc_field *field) {
    unsigned char *const member = (unsigned char *)desc + field->offset;
    if (field->type == SIL_DESC_EMISSION) {
        desc->emission = sil_take_at_most(reader, SIL_EMISSION_BURST) == SIL_EMISSION_BURST
                             ? sil_burst((int64_t)sil_take_at_most(reader, INT64_MAX))
                             : sil_continuous(sil_take_double(reader));
    } else if (field->type == SIL_DESC_SPRITE) {
        sil_take_text(reader, desc->sprite, sizeof desc->sprite);
    } else if (field->type == SIL_DESC_BOOL) {
        *(bool *)member = sil_take_bool(reader);
    } else if (field->type == SIL_DESC_DOUBLE) {
        *(double *)member = sil_take_double(reader);
    } else {
        for (size_t at = 0; at < size_of(field->type); at += sizeof(uint32_t)) {
            const uint32_t bits = (uint32_t)sil_take_at_most(reader, UINT32_MAX);
            memcpy(member + at, &bits, sizeof bits);
        }
    }
}

void sil_put_desc(sil_writer *writer, const sil_desc *desc) {
    const sil_desc plain = sil_default_desc();
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        if (differs(desc, &plain, field)) {
            sil_put_text(writer, field->name);
            put_value(writer, desc, field);
        }
    }
    sil_put_text(writer, "");
}

static const sil_desc_field *field_named(const char *name) {
    size_t i = 0;
    while (sil_desc_field_at(i) != NULL && strcmp(sil_desc_field_at(i)->name, name) != 0) {
        i++;
    }
    return sil_desc_field_at(i);
}

bool sil_take_desc(sil_reader *reader, sil_desc *desc, sil_error *error) {
    *desc = sil_default_desc();
    char name[NAME_CAPACITY];
    for (sil_take_text(reader, name, sizeof name); name[0] != '\0';
         sil_take_text(reader, name, sizeof name)) {
        const sil_desc_field *const field = field_named(name);
        if (field == NULL) {
            const int plain_length = (int)strspn(name, "abcdefghijklmnopqrstuvwxyz_");
            return SIL_FAIL(error, "the effect has a field, \"%.*s\", that this version lacks",
                            plain_length, name);
        }
        take_value(reader, desc, field);
    }
    if (reader->failed) {
        return SIL_FAIL(error, "the effect is malformed");
    }
    return sil_try_validate(desc, error);
}
