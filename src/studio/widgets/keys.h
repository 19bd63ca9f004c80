// What the editors do to the keys of a curve and to colours, without any ImGui.
#ifndef SIL_STUDIO_WIDGETS_KEYS_H
#define SIL_STUDIO_WIDGETS_KEYS_H

#include "sillage/desc.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sil_key {
    float u;
    float value[4];
    sil_ease ease;
} sil_key;

// Always in order of u, and at least one.
typedef struct sil_keys {
    int count, channels;
    sil_key keys[SIL_MAX_KEYS];
} sil_keys;

// `field` is a curve. One without keys is 1 throughout, except that homing rises from 0.
sil_keys sil_get_keys(const sil_desc_field *field, const sil_desc *desc);
void sil_set_keys(const sil_desc_field *field, sil_desc *desc, const sil_keys *keys);

// How much of the way is done at `t`, from 0 to 1.
float sil_eased(sil_ease ease, float t);

// The curve at `u`, with the ease of the stretch that holds it.
sil_key sil_keys_at(const sil_keys *keys, float u);

// Adds a key on the curve. Returns its index, or -1 if there is no room.
int sil_add_key(sil_keys *keys, float u);

// Moves a key to `u`, kept from 0 to 1, past others if need be. Returns its new index.
int sil_move_key(sil_keys *keys, int index, float u);

// Refuses to remove the only key.
bool sil_remove_key(sil_keys *keys, int index);

// Whether all keys have much the same ratio of width to height.
bool sil_keys_keep_aspect(const sil_keys *keys);

// The ratio of the other of two channels to `channel`, at a key. If the key is 0 there, the ratio
// is that of the largest key.
float sil_key_aspect(const sil_keys *keys, int index, int channel);

// From `low` to `high` in a few round steps.
typedef struct sil_key_axis {
    float low, high, step;
} sil_key_axis;

// An axis that holds 0 and every finite value, with room to drag beyond them.
sil_key_axis sil_fit_axis(const sil_keys *keys);

// To a multiple of the power of ten at or below `precision`, so that files get short numbers.
float sil_round_short(float value, float precision);

// "#RRGGBB".
void sil_write_hex_color(const float rgb[3], char text[8]);

// Six digits, which keep the alpha, or eight, with or without "#". Anything else changes nothing.
bool sil_read_hex_color(const char *text, float rgba[4]);

#ifdef __cplusplus
}
#endif

#endif
