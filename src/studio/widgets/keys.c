#include "studio/widgets/keys.h"

#include <math.h>
#include <string.h>

static sil_keys blank_keys(int count, int channels) {
    if (count < 1) {
        return (sil_keys){.count = 2,
                          .channels = channels,
                          .keys = {{.value = {1, 1, 1, 1}}, {.u = 1, .value = {1, 1, 1, 1}}}};
    }
    return (sil_keys){.count = count < SIL_MAX_KEYS ? count : SIL_MAX_KEYS, .channels = channels};
}

sil_keys sil_keys_of_float_curve(const sil_float_curve *curve) {
    sil_keys keys = blank_keys(curve->count, 1);
    for (int i = 0; i < keys.count && i < curve->count; i++) {
        const sil_float_key key = curve->keys[i];
        keys.keys[i] = (sil_key){key.u, {key.value}, key.ease};
    }
    return keys;
}

sil_keys sil_keys_of_vec2_curve(const sil_vec2_curve *curve) {
    sil_keys keys = blank_keys(curve->count, 2);
    for (int i = 0; i < keys.count && i < curve->count; i++) {
        const sil_vec2_key key = curve->keys[i];
        keys.keys[i] = (sil_key){key.u, {key.value.x, key.value.y}, key.ease};
    }
    return keys;
}

sil_keys sil_keys_of_color_curve(const sil_color_curve *curve) {
    sil_keys keys = blank_keys(curve->count, 4);
    for (int i = 0; i < keys.count && i < curve->count; i++) {
        const sil_color_key key = curve->keys[i];
        keys.keys[i] =
            (sil_key){key.u, {key.value.r, key.value.g, key.value.b, key.value.a}, key.ease};
    }
    return keys;
}

sil_float_curve sil_float_curve_of_keys(const sil_keys *keys) {
    sil_float_curve curve = {.count = keys->count};
    for (int i = 0; i < keys->count; i++) {
        const sil_key key = keys->keys[i];
        curve.keys[i] = (sil_float_key){key.u, key.value[0], key.ease};
    }
    return curve;
}

sil_vec2_curve sil_vec2_curve_of_keys(const sil_keys *keys) {
    sil_vec2_curve curve = {.count = keys->count};
    for (int i = 0; i < keys->count; i++) {
        const sil_key key = keys->keys[i];
        curve.keys[i] = (sil_vec2_key){key.u, {key.value[0], key.value[1]}, key.ease};
    }
    return curve;
}

sil_color_curve sil_color_curve_of_keys(const sil_keys *keys) {
    sil_color_curve curve = {.count = keys->count};
    for (int i = 0; i < keys->count; i++) {
        const sil_key key = keys->keys[i];
        curve.keys[i] = (sil_color_key){
            key.u, {key.value[0], key.value[1], key.value[2], key.value[3]}, key.ease};
    }
    return curve;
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
