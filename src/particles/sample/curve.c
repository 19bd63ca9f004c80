#include "particles/sample/curve.h"

#include "particles/desc/field_layout.h"
#include "particles/sample/plan.h"

static void add_segment(sil_curve *curve, const sil_item *from, const sil_item *to) {
    const float length = sil_significant(to->u - from->u);
    sil_curve_segment segment = {
        .start = sil_significant(from->u),
        .end = sil_significant(to->u),
        .inverse_length = length > 0 && from->ease != SIL_EASE_STEP ? 1 / length : 0,
        .ease = (sil_ease)from->ease,
    };
    for (int i = 0; i < 4; i++) {
        segment.rise[i] = sil_significant(to->value[i]) - sil_significant(from->value[i]);
    }
    curve->segments[curve->count++] = segment;
}

void sil_make_curve(sil_curve *curve, const sil_desc *desc, const char *field_name) {
    const sil_desc_field *const field = sil_find_desc_field(field_name);
    const int count = sil_item_count(field, desc);
    sil_item key = count > 0 ? sil_get_item(field, desc, 0) : (sil_item){.value = {1}};
    curve->count = 0;
    for (int i = 0; i < 4; i++) {
        curve->first[i] = sil_significant(key.value[i]);
    }
    sil_item held = key;
    held.u = 0;
    if (key.u > 0) {
        add_segment(curve, &held, &key);
    }
    for (int i = 1; i < count; i++) {
        const sil_item next = sil_get_item(field, desc, i);
        add_segment(curve, &key, &next);
        key = next;
    }
    held = key;
    held.u = 1;
    if (key.u < 1) {
        add_segment(curve, &key, &held);
    }
}

float sil_curve_extent(const sil_curve *curve, int channel) {
    float value = curve->first[channel];
    float extent = fabsf(value);
    for (int i = 0; i < curve->count; i++) {
        value += curve->segments[i].rise[channel];
        extent = fmaxf(extent, fabsf(value));
    }
    return extent;
}
