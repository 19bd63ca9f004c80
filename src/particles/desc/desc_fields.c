// What follows from the table in desc_fields.inc, and access to any field through its row.
#include "particles/desc/desc.h"

#include "core/host.h"
#include "particles/schedule/schedule.h"

// What a field means for the choice between the basic sampler and the slower rich one.
typedef enum sampling {
    NEEDS_RICH,   // Any value but the default needs the rich sampler. A row need not say so.
    IN_BASIC,     // The basic sampler has it: a curve only if straight, emission not by distance.
    OF_A_FEATURE, // It does nothing until another field turns its feature on, as for ground.y.
    NOT_SAMPLED   // No sampler reads it. It only affects drawing, say.
} sampling;

typedef struct row {
    sil_desc_field field; // First, so that a pointer to it is also one to the row.
    size_t size;          // Of the member.
    sampling sampling;
} row;

// Within these, the farthest particle (gravity * lifetime^2 / 2) is far inside a float's range.
#define LARGEST 1e12
#define LONGEST_LIFE 1e9
#define LARGEST_FACTOR 1000

// The attributes of a row.
#define LIMITS(least, most) .field.min = (least), .field.max = (most)
#define ANY_SIGN LIMITS(-LARGEST, LARGEST)
#define NOT_NEGATIVE LIMITS(0, LARGEST)
#define ABOVE_ZERO(most) LIMITS(0, most), .field.excludes_min = true
#define CHOICES(names) .field.choices = (names)
#define BASIC .sampling = IN_BASIC
#define DETAIL .sampling = OF_A_FEATURE
#define UNSAMPLED .sampling = NOT_SAMPLED
#define LISTED .field.is_basic = true // Files list it even at its default.
#define HELP(text) .field.help = (text)

_Static_assert(sizeof(sil_space) == sizeof(int), "choices are read and written as int");

static const char *const spaces[] = {"local", "world", NULL};
static const char *const blends[] = {"alpha", "additive", "multiply", "premultiplied", NULL};
static const char *const filters[] = {"linear", "nearest", NULL};
static const char *const shapes[] = {"none",    "ring", "arc",   "line",
                                     "polygon", "beam", "image", NULL};
static const char *const launches[] = {"direction", "normal", "inward", NULL};
static const char *const playbacks[] = {"lifetime", "loop", "once", "random", NULL};
static const char *const orders[] = {"newest_in_front", "newest_behind", NULL};
static const char *const eases[] = {"linear", "step", "in", "out", "smooth", NULL};

static const row rows[] = {
#define ROW(member, kind, value, unit_text, ...)                                                   \
    {.field.name = #member,                                                                        \
     .field.group = GROUP,                                                                         \
     .field.type = SIL_DESC_##kind,                                                                \
     .field.offset = offsetof(sil_desc, member),                                                   \
     .field.unit = (unit_text),                                                                    \
     .size = sizeof((sil_desc *)NULL)->member,                                                     \
     __VA_ARGS__},
#include "particles/desc/desc_fields.inc"
#undef ROW
};

// clang-format off
#define CONSTANT(...) {2, {{.value = {__VA_ARGS__}}, {.u = 1, .value = {__VA_ARGS__}}}} // A curve.
// clang-format on
#define WITHOUT_BRACKETS(...) __VA_ARGS__

static const sil_desc defaults = {
#define ROW(member, kind, value, ...) .member = WITHOUT_BRACKETS value,
#include "particles/desc/desc_fields.inc"
#undef ROW
};

sil_desc sil_default_desc(void) {
    return defaults;
}

size_t sil_desc_field_count(void) {
    return SIL_COUNT_OF(rows);
}

const sil_desc_field *sil_desc_field_at(size_t index) {
    return index < SIL_COUNT_OF(rows) ? &rows[index].field : NULL;
}

const sil_desc_field *sil_find_desc_field(const char *name) {
    for (size_t i = 0; i < SIL_COUNT_OF(rows); i++) {
        if (rows[i].field.name[0] == name[0] && strcmp(rows[i].field.name, name) == 0) {
            return &rows[i].field;
        }
    }
    return NULL;
}

_Static_assert(SIL_COUNT_OF(rows) <= UINT8_MAX, "sil_changed_fields holds every row");

// The table is written out, so that each comparison has a fixed size and needs no call.
void sil_find_changed_fields(const sil_desc *desc, sil_changed_fields *changed) {
    int count = 0;
    uint8_t index = 0;
#define ROW(member, ...)                                                                           \
    changed->rows[count] = index++;                                                                \
    count += sil_bytes_differ(&desc->member, &defaults.member, sizeof defaults.member);
#include "particles/desc/desc_fields.inc"
#undef ROW
    changed->count = count;
}

const char *const *sil_ease_names(void) {
    return eases;
}

void sil_reset_field(const sil_desc_field *field, sil_desc *desc) {
    memcpy((char *)desc + field->offset, (const char *)&defaults + field->offset,
           ((const row *)field)->size);
}

_Static_assert(sizeof(sil_ease) == sizeof(float) && sizeof(int) == sizeof(float) &&
                   sizeof(sil_color_curve) == sizeof(int) + sizeof(float[SIL_MAX_KEYS][6]),
               "lists are runs of 32-bit values");

const sil_field_layout sil_field_layouts[] = {
    [SIL_DESC_FLOAT] = {1, 0, false},
    [SIL_DESC_RANGE] = {2, 0, false},
    [SIL_DESC_VEC2] = {2, 0, false},
    [SIL_DESC_COLOR] = {4, 0, false},
    [SIL_DESC_FLOAT_CURVE] = {1, SIL_MAX_KEYS, true},
    [SIL_DESC_VEC2_CURVE] = {2, SIL_MAX_KEYS, true},
    [SIL_DESC_COLOR_CURVE] = {4, SIL_MAX_KEYS, true},
    [SIL_DESC_PALETTE] = {4, SIL_MAX_PALETTE, false},
    [SIL_DESC_POINTS] = {2, SIL_MAX_POINTS, false},
    [SIL_DESC_RECT] = {4, 0, false},
};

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
    for (int i = 0; i < layout.numbers; i++) {
        memcpy(&item.value[i], at + (size_t)i * sizeof(float), sizeof(float));
    }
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
    const sil_emission_members used = sil_members_of(a.mode);
    return a.mode != b.mode || (used.count && a.count != b.count) ||
           (used.rate && a.rate != b.rate);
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

// Unlike `sil_desc_field_differs`, this takes -0 for 0.
static bool is_at_default(const row *of, const sil_desc *desc) {
    const void *const value = (const char *)desc + of->field.offset;
    const void *const usual = (const char *)&defaults + of->field.offset;
    const sil_field_layout layout = sil_layout_of(of->field.type);
    if (of->field.type == SIL_DESC_DOUBLE) {
        return *(const double *)value == *(const double *)usual;
    }
    if (layout.numbers == 0 || layout.capacity > 0) {
        return !sil_desc_field_differs(&of->field, desc, &defaults);
    }
    bool is_equal = true;
    for (int i = 0; i < layout.numbers; i++) {
        is_equal &= ((const float *)value)[i] == ((const float *)usual)[i];
    }
    return is_equal;
}

// Whether a curve is one line from birth to death. The last key's ease leads nowhere.
static bool is_line(const sil_desc_field *field, const sil_desc *desc) {
    const int count = sil_item_count(field, desc);
    if (count != 2) {
        return count < 2;
    }
    const sil_item first = sil_get_item(field, desc, 0);
    return first.u == 0 && first.ease == SIL_EASE_LINEAR && sil_get_item(field, desc, 1).u == 1;
}

bool sil_is_rich(const sil_desc *desc) {
    sil_changed_fields changed;
    sil_find_changed_fields(desc, &changed);
    for (int i = 0; i < changed.count; i++) {
        const row *const each = &rows[changed.rows[i]];
        const sil_desc_field *const field = &each->field;
        if (each->sampling == NEEDS_RICH && !is_at_default(each, desc)) {
            return true;
        }
        if (each->sampling == IN_BASIC && sil_layout_of(field->type).has_keys &&
            !is_line(field, desc)) {
            return true;
        }
    }
    return sil_emits_by_distance(desc) || sil_draws_start_frame(desc);
}
