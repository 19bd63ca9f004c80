#include "studio/widgets/keys.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "particles/desc/desc.h"

sil_keys sil_get_keys(const sil_desc_field *field, const sil_desc *desc) {
    const int count = sil_item_count(field, desc);
    sil_keys keys = {.count = count < SIL_MAX_KEYS ? count : SIL_MAX_KEYS,
                     .channels = sil_layout_of(field->type).numbers};
    for (int i = 0; i < keys.count; i++) {
        const sil_item item = sil_get_item(field, desc, i);
        keys.keys[i] = (sil_key){.u = item.u, .ease = (sil_ease)item.ease};
        memcpy(keys.keys[i].value, item.value, sizeof item.value);
    }
    if (count < 1) {
        keys.count = 2;
        const float first = field->offset == offsetof(sil_desc, home.keys) ? 0 : 1;
        keys.keys[0] = (sil_key){.value = {first, first, first, first}};
        keys.keys[1] = (sil_key){.u = 1, .value = {1, 1, 1, 1}};
    }
    return keys;
}

void sil_set_keys(const sil_desc_field *field, sil_desc *desc, const sil_keys *keys) {
    sil_item items[SIL_MAX_KEYS];
    for (int i = 0; i < keys->count; i++) {
        items[i] = (sil_item){.u = keys->keys[i].u, .ease = (int)keys->keys[i].ease};
        memcpy(items[i].value, keys->keys[i].value, sizeof items[i].value);
    }
    sil_set_items(field, desc, items, keys->count);
}

float sil_eased(sil_ease ease, float t) {
    switch (ease) {
    case SIL_EASE_STEP:
        return t < 1 ? 0.0F : 1.0F;
    case SIL_EASE_IN:
        return t * t;
    case SIL_EASE_OUT:
        return t * (2 - t);
    case SIL_EASE_SMOOTH:
        return t * t * (3 - 2 * t);
    case SIL_EASE_LINEAR:
        break;
    }
    return t;
}

static int keys_up_to(const sil_keys *keys, float u) {
    int count = 0;
    while (count < keys->count && keys->keys[count].u <= u) {
        count++;
    }
    return count;
}

sil_key sil_keys_at(const sil_keys *keys, float u) {
    const int next = keys_up_to(keys, u);
    sil_key key = keys->keys[next > 0 ? next - 1 : 0];
    if (next > 0 && next < keys->count) {
        const sil_key *to = &keys->keys[next];
        const float share = sil_eased(key.ease, (u - key.u) / (to->u - key.u));
        for (int channel = 0; channel < keys->channels; channel++) {
            key.value[channel] += share * (to->value[channel] - key.value[channel]);
        }
    }
    key.u = u;
    return key;
}

static float within_life(float u) {
    return u > 0 ? fminf(u, 1) : 0;
}

int sil_add_key(sil_keys *keys, float u) {
    if (keys->count == SIL_MAX_KEYS) {
        return -1;
    }
    const sil_key key = sil_keys_at(keys, within_life(u));
    const int index = keys_up_to(keys, key.u);
    memmove(keys->keys + index + 1, keys->keys + index, (size_t)(keys->count - index) * sizeof key);
    keys->keys[index] = key;
    keys->count++;
    return index;
}

int sil_move_key(sil_keys *keys, int index, float u) {
    sil_key key = keys->keys[index];
    key.u = within_life(u);
    for (; index > 0 && keys->keys[index - 1].u > key.u; index--) {
        keys->keys[index] = keys->keys[index - 1];
    }
    for (; index + 1 < keys->count && keys->keys[index + 1].u < key.u; index++) {
        keys->keys[index] = keys->keys[index + 1];
    }
    keys->keys[index] = key;
    return index;
}

bool sil_remove_key(sil_keys *keys, int index) {
    if (keys->count == 1) {
        return false;
    }
    keys->count--;
    memmove(keys->keys + index, keys->keys + index + 1,
            (size_t)(keys->count - index) * sizeof(sil_key));
    return true;
}

static const sil_key *largest_key(const sil_keys *keys) {
    const sil_key *largest = keys->keys;
    for (const sil_key *key = keys->keys; key < keys->keys + keys->count; key++) {
        if (key->value[0] + key->value[1] > largest->value[0] + largest->value[1]) {
            largest = key;
        }
    }
    return largest;
}

bool sil_keys_keep_aspect(const sil_keys *keys) {
    const float *largest = largest_key(keys)->value;
    for (int i = 0; i < keys->count; i++) {
        const float one = keys->keys[i].value[0] * largest[1];
        const float other = keys->keys[i].value[1] * largest[0];
        if (fabsf(one - other) > 0.02F * fmaxf(one, other)) {
            return false;
        }
    }
    return true;
}

float sil_key_aspect(const sil_keys *keys, int index, int channel) {
    const float *value = keys->keys[index].value;
    if (value[channel] <= 0) {
        value = largest_key(keys)->value;
    }
    return value[channel] > 0 ? value[1 - channel] / value[channel] : 1;
}

static double power_of_ten_below(double value) {
    return pow(10, floor(log10(value) + 1e-6));
}

sil_key_axis sil_fit_axis(const sil_keys *keys) {
    double low = 0;
    double high = 0;
    for (int i = 0; i < keys->count; i++) {
        for (int channel = 0; channel < keys->channels; channel++) {
            const double value = (double)keys->keys[i].value[channel];
            if (fabs(value) < 1e30) {
                low = fmin(low, 1.05 * value);
                high = fmax(high, 1.05 * value);
            }
        }
    }
    if (high - low < 1e-9) {
        high = 0.9;
    }
    const double least = (high - low) / 4;
    const double power = power_of_ten_below(least);
    const double step = power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    return (sil_key_axis){(float)(floor(low / step) * step), (float)(ceil(high / step) * step),
                          (float)step};
}

float sil_round_short(float value, float precision) {
    if (!(precision > 0) || !isfinite(precision)) {
        return value;
    }
    const double unit = power_of_ten_below((double)precision);
    // Adding 0 turns -0 into 0.
    return (float)(round((double)value / unit) * unit + 0.0);
}

static unsigned char byte_of(float share) {
    return (unsigned char)lroundf(255 * fminf(fmaxf(share, 0), 1));
}

void sil_write_hex_color(const float rgb[3], char text[8]) {
    snprintf(text, 8, "#%02X%02X%02X", byte_of(rgb[0]), byte_of(rgb[1]), byte_of(rgb[2]));
}

bool sil_read_hex_color(const char *text, float rgba[4]) {
    text += strspn(text, " ");
    text += text[0] == '#';
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if ((digits != 6 && digits != 8) || text[digits + strspn(text + digits, " ")] != '\0') {
        return false;
    }
    for (size_t channel = 0; 2 * channel < digits; channel++) {
        const char pair[] = {text[2 * channel], text[2 * channel + 1], '\0'};
        // Three decimals tell all 256 levels apart.
        rgba[channel] = sil_round_short((float)strtol(pair, NULL, 16) / 255, 0.001F);
    }
    return true;
}
