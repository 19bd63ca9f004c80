// How the numbers of a descriptor's field lie in memory, for code that treats all fields alike.
#ifndef SIL_PARTICLES_DESC_FIELD_LAYOUT_H
#define SIL_PARTICLES_DESC_FIELD_LAYOUT_H

#include "sillage/desc.h"

enum { SIL_MOST_ITEMS = SIL_MAX_POINTS };

// A field of floats is a list of items: a curve's keys, a palette's colours, or one bare value.
typedef struct sil_field_layout {
    int numbers;  // In an item's value; 0 for a field that is not of floats.
    int capacity; // 0 for a bare value, which has no count.
    bool has_keys;
} sil_field_layout;

typedef struct sil_item {
    float u;
    float value[4];
    int ease;
} sil_item;

sil_field_layout sil_layout_of(sil_desc_type type);

// As stored, so perhaps outside the capacity.
int sil_item_count(const sil_desc_field *field, const sil_desc *desc);
sil_item sil_get_item(const sil_desc_field *field, const sil_desc *desc, int index);

// Replaces the whole field. `count` fits the capacity, and is 1 for a bare value.
void sil_set_items(const sil_desc_field *field, sil_desc *desc, const sil_item *items, int count);

// Whether the field is a curve of two keys, linear from birth to death.
bool sil_is_straight(const sil_desc_field *field, const sil_desc *desc);

// Bytes of a text field, with the terminator; 0 for any other.
size_t sil_text_capacity(sil_desc_type type);

#endif
