#include "particles/desc/field_layout.h"

#include <string.h>

_Static_assert(sizeof(sil_ease) == sizeof(float) && sizeof(int) == sizeof(float) &&
                   sizeof(sil_color_curve) == sizeof(int) + sizeof(float[SIL_MAX_KEYS][6]),
               "lists are runs of 32-bit values");

sil_field_layout sil_layout_of(sil_desc_type type) {
    static const sil_field_layout layouts[] = {
        [SIL_DESC_FLOAT] = {1, 0, false},
        [SIL_DESC_RANGE] = {2, 0, false},
        [SIL_DESC_VEC2] = {2, 0, false},
        [SIL_DESC_COLOR] = {4, 0, false},
        [SIL_DESC_FLOAT_CURVE] = {1, SIL_MAX_KEYS, true},
        [SIL_DESC_VEC2_CURVE] = {2, SIL_MAX_KEYS, true},
        [SIL_DESC_COLOR_CURVE] = {4, SIL_MAX_KEYS, true},
        [SIL_DESC_PALETTE] = {4, SIL_MAX_PALETTE, false},
        [SIL_DESC_POINTS] = {2, SIL_MAX_POINTS, false},
    };
    return layouts[type];
}

size_t sil_text_capacity(sil_desc_type type) {
    return type == SIL_DESC_SPRITE ? SIL_SPRITE_CAPACITY
           : type == SIL_DESC_NAME ? SIL_EMITTER_NAME_CAPACITY
                                   : 0;
}

static size_t item_offset(const sil_desc_field *field, int index) {
    const sil_field_layout layout = sil_layout_of(field->type);
    const int words = (layout.capacity > 0) + index * (layout.numbers + 2 * layout.has_keys);
    return field->offset + (size_t)words * sizeof(float);
}

int sil_item_count(const sil_desc_field *field, const sil_desc *desc) {
    int count = 1;
    if (sil_layout_of(field->type).capacity > 0) {
        memcpy(&count, (const unsigned char *)desc + field->offset, sizeof count);
    }
    return count;
}

sil_item sil_get_item(const sil_desc_field *field, const sil_desc *desc, int index) {
    const sil_field_layout layout = sil_layout_of(field->type);
    const size_t size = (size_t)layout.numbers * sizeof(float);
    const unsigned char *at = (const unsigned char *)desc + item_offset(field, index);
    sil_item item = {0};
    if (layout.has_keys) {
        memcpy(&item.u, at, sizeof item.u);
        at += sizeof item.u;
        memcpy(&item.ease, at + size, sizeof item.ease);
    }
    memcpy(item.value, at, size);
    return item;
}

void sil_set_items(const sil_desc_field *field, sil_desc *desc, const sil_item *items, int count) {
    const sil_field_layout layout = sil_layout_of(field->type);
    const size_t size = (size_t)layout.numbers * sizeof(float);
    unsigned char *const bytes = (unsigned char *)desc;
    if (layout.capacity > 0) {
        memset(bytes + field->offset, 0, item_offset(field, layout.capacity) - field->offset);
        memcpy(bytes + field->offset, &count, sizeof count);
    }
    for (int i = 0; i < count; i++) {
        unsigned char *at = bytes + item_offset(field, i);
        if (layout.has_keys) {
            memcpy(at, &items[i].u, sizeof items[i].u);
            at += sizeof items[i].u;
            memcpy(at + size, &items[i].ease, sizeof items[i].ease);
        }
        memcpy(at, items[i].value, size);
    }
}

bool sil_is_straight(const sil_desc_field *field, const sil_desc *desc) {
    if (!sil_layout_of(field->type).has_keys || sil_item_count(field, desc) != 2) {
        return false;
    }
    const sil_item first = sil_get_item(field, desc, 0);
    const sil_item last = sil_get_item(field, desc, 1);
    return first.u == 0 && last.u == 1 && first.ease == SIL_EASE_LINEAR &&
           last.ease == SIL_EASE_LINEAR;
}

static bool emissions_differ(sil_emission a, sil_emission b) {
    return a.mode != b.mode || (a.mode != SIL_EMISSION_CONTINUOUS && a.count != b.count) ||
           (a.mode != SIL_EMISSION_BURST && a.rate != b.rate);
}

static size_t bytes_in_use(const sil_desc_field *field, const sil_desc *desc) {
    const sil_field_layout layout = sil_layout_of(field->type);
    if (layout.numbers == 0) {
        return field->type == SIL_DESC_BOOL     ? sizeof(bool)
               : field->type == SIL_DESC_DOUBLE ? sizeof(double)
                                                : sizeof(uint32_t);
    }
    const int count = sil_item_count(field, desc);
    const bool fits = layout.capacity == 0 || (count >= 0 && count <= layout.capacity);
    return item_offset(field, fits ? count : 0) - field->offset;
}

bool sil_desc_field_differs(const sil_desc_field *field, const sil_desc *a, const sil_desc *b) {
    const char *const first = (const char *)a + field->offset;
    const char *const second = (const char *)b + field->offset;
    if (field->type == SIL_DESC_EMISSION) {
        return emissions_differ(a->emission, b->emission);
    }
    if (sil_text_capacity(field->type) > 0) {
        return strncmp(first, second, sil_text_capacity(field->type)) != 0;
    }
    return memcmp(first, second, bytes_in_use(field, a)) != 0;
}
