// A descriptor as the words of a snapshot.
#include "particles/desc/desc.h"

#include "core/error.h"
#include "core/wide.h"

enum { NAME_CAPACITY = 64 };

// A list starts with a word that holds its count plus 1 in the high half. A straight curve is saved
// as just its two values. Their words have a high half of 0, which tells the two forms apart.
enum { COUNT_SHIFT = 32 };

static void put_items(sil_writer *writer, const sil_desc *desc, const sil_desc_field *field) {
    const sil_field_layout layout = sil_layout_of(field->type);
    const bool is_list = layout.capacity > 0 && !sil_is_straight(field, desc);
    const int count = sil_item_count(field, desc);
    if (is_list) {
        sil_put_word(writer, (uint64_t)(count + 1) << COUNT_SHIFT);
    }
    for (int i = 0; i < count; i++) {
        const sil_item item = sil_get_item(field, desc, i);
        if (is_list && layout.has_keys) {
            sil_put_word(writer, wf_to_bits(item.u));
            sil_put_word(writer, (uint64_t)item.ease);
        }
        for (int number = 0; number < layout.numbers; number++) {
            sil_put_word(writer, wf_to_bits(item.value[number]));
        }
    }
}

static float take_float(sil_reader *reader) {
    return wf_from_bits((uint32_t)sil_take_at_most(reader, UINT32_MAX));
}

static void take_items(sil_reader *reader, sil_desc *desc, const sil_desc_field *field) {
    const sil_field_layout layout = sil_layout_of(field->type);
    sil_reader ahead = *reader;
    const bool is_list = layout.capacity > 0 && sil_take_word(&ahead) >> COUNT_SHIFT > 0;
    int count = layout.has_keys ? 2 : 1;
    if (is_list) {
        const uint64_t most = (uint64_t)(layout.capacity + 1) << COUNT_SHIFT;
        count = (int)(sil_take_at_most(reader, most) >> COUNT_SHIFT) - 1;
    }
    sil_item items[SIL_MOST_ITEMS];
    for (int i = 0; i < count; i++) {
        items[i] = (sil_item){.u = (float)i};
        if (is_list && layout.has_keys) {
            items[i].u = take_float(reader);
            items[i].ease = (int)sil_take_at_most(reader, INT32_MAX);
        }
        for (int number = 0; number < layout.numbers; number++) {
            items[i].value[number] = take_float(reader);
        }
    }
    if (!reader->failed) {
        sil_set_items(field, desc, items, count);
    }
}

static void put_emission(sil_writer *writer, sil_emission emission) {
    sil_put_word(writer, (uint64_t)emission.mode);
    if (sil_members_of(emission.mode).count) {
        sil_put_word(writer, (uint64_t)emission.count);
    }
    if (sil_members_of(emission.mode).rate) {
        sil_put_double(writer, emission.rate);
    }
}

static sil_emission take_emission(sil_reader *reader) {
    sil_emission emission = {
        .mode = (sil_emission_mode)sil_take_at_most(reader, SIL_EMISSION_DISTANCE)};
    if (sil_members_of(emission.mode).count) {
        emission.count = (int64_t)sil_take_word(reader);
    }
    if (sil_members_of(emission.mode).rate) {
        emission.rate = sil_take_double(reader);
    }
    return emission;
}

static void put_value(sil_writer *writer, const sil_desc *desc, const sil_desc_field *field) {
    const char *const member = (const char *)desc + field->offset;
    if (field->type == SIL_DESC_EMISSION) {
        put_emission(writer, desc->emission);
    } else if (sil_text_capacity(field->type) > 0) {
        sil_put_text(writer, member);
    } else if (sil_layout_of(field->type).numbers > 0) {
        put_items(writer, desc, field);
    } else if (field->type == SIL_DESC_BOOL) {
        sil_put_word(writer, *(const bool *)member);
    } else if (field->type == SIL_DESC_DOUBLE) {
        sil_put_double(writer, *(const double *)member);
    } else {
        uint32_t bits;
        memcpy(&bits, member, sizeof bits);
        sil_put_word(writer, bits);
    }
}

static void take_value(sil_reader *reader, sil_desc *desc, const sil_desc_field *field) {
    char *const member = (char *)desc + field->offset;
    if (field->type == SIL_DESC_EMISSION) {
        desc->emission = take_emission(reader);
    } else if (sil_text_capacity(field->type) > 0) {
        sil_take_text(reader, member, sil_text_capacity(field->type));
    } else if (sil_layout_of(field->type).numbers > 0) {
        take_items(reader, desc, field);
    } else if (field->type == SIL_DESC_BOOL) {
        *(bool *)member = sil_take_bool(reader);
    } else if (field->type == SIL_DESC_DOUBLE) {
        *(double *)member = sil_take_double(reader);
    } else {
        const uint32_t bits = (uint32_t)sil_take_at_most(reader, UINT32_MAX);
        memcpy(member, &bits, sizeof bits);
    }
}

static void put_differences(sil_writer *writer, const sil_desc *desc, const sil_desc *plain) {
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        if (sil_desc_field_differs(field, desc, plain)) {
            sil_put_text(writer, field->name);
            put_value(writer, desc, field);
        }
    }
    sil_put_text(writer, "");
}

void sil_put_desc(sil_writer *writer, const sil_desc *desc) {
    const sil_desc plain = sil_default_desc();
    put_differences(writer, desc, &plain);
}

// All that a prop changes in the simulation is that the amount does not thin it.
void sil_hash_desc(sil_writer *writer, const sil_desc *desc) {
    sil_desc plain = sil_default_desc();
    plain.prop = desc->prop && !desc->inherit.amount;
    put_differences(writer, desc, &plain);
}

bool sil_take_desc(sil_reader *reader, sil_desc *desc, sil_error *error) {
    *desc = sil_default_desc();
    char name[NAME_CAPACITY];
    for (sil_take_text(reader, name, sizeof name); name[0] != '\0';
         sil_take_text(reader, name, sizeof name)) {
        const sil_desc_field *const field = sil_find_desc_field(name);
        if (field == NULL) {
            const int plain_length = (int)strspn(name, "abcdefghijklmnopqrstuvwxyz_.");
            return SIL_FAIL(error, "the effect has a field, \"%.*s\", that this version lacks",
                            plain_length, name);
        }
        take_value(reader, desc, field);
    }
    return !reader->failed || SIL_FAIL(error, "the effect is malformed");
}
