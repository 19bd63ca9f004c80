// Reading pixi's curves and eases, and following them with linear keys.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "import/pixi/pixi.h"

enum {
    EASED_SAMPLES = 128,
    MOST_SPANS = 256,
    MOST_TIMES = EASED_SAMPLES + 2 * SIL_PIXI_MOST_KEYS + 2
};

static void read_value(sil_import_job *job, const cJSON *value, bool is_color, double channels[3]) {
    if (!is_color) {
        channels[0] = sil_number_of(job, value, 0);
        return;
    }
    const char *text = sil_text_of(value);
    text += *text == '#';
    text += text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? 2 : 0;
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] != '\0' || (length != 6 && length != 8)) {
        sil_refuse(job, "color is \"%s\"; expected six hex digits, such as \"ff622c\"",
                   sil_excerpt_of(text, strlen(text)).text);
        return;
    }
    const unsigned long bits = strtoul(text, NULL, 16);
    for (int i = 0; i < 3; i++) {
        channels[i] = (double)(bits >> (16 - 8 * i) & 0xff) / 255;
    }
}

sil_pixi_curve sil_read_pixi_curve(sil_import_job *job, const cJSON *value, bool is_color,
                                   double absent) {
    sil_pixi_curve curve = {.count = 1, .values = {{absent, absent, absent}}};
    const cJSON *const list = sil_member(value, "list");
    if (list != NULL && list->child != NULL) {
        curve.count = 0;
        for (const cJSON *key = list->child; key != NULL; key = key->next) {
            if (curve.count == SIL_PIXI_MOST_KEYS) {
                sil_lose(job, value->string, "only the first %d keys are read", SIL_PIXI_MOST_KEYS);
                break;
            }
            curve.times[curve.count] = sil_number_at(job, key, "time", 0);
            if (curve.count > 0 && curve.times[curve.count] < curve.times[curve.count - 1]) {
                sil_refuse(job, "%s: the keys' times must not fall", value->string);
            }
            read_value(job, sil_member(key, "value"), is_color, curve.values[curve.count++]);
        }
    } else if (sil_member(value, "start") != NULL) {
        const cJSON *const start = sil_member(value, "start");
        const cJSON *const end = sil_member(value, "end");
        read_value(job, start, is_color, curve.values[0]);
        read_value(job, end != NULL ? end : start, is_color, curve.values[1]);
        curve.times[1] = 1;
        curve.count = 2;
    } else if (value != NULL) {
        read_value(job, value, is_color, curve.values[0]);
    }
    if (curve.count > 1 && curve.times[1] >= 1) {
        curve.count = 2;
        curve.times[0] = 0;
        curve.times[1] = 1;
    } else {
        curve.is_stepped = sil_flag_at(value, "isStepped");
    }
    curve.ease = sil_member(value, "ease");
    return curve;
}

static double eased(sil_import_job *job, const cJSON *ease, double u) {
    if (ease == NULL) {
        return u;
    }
    const int count = cJSON_IsArray(ease) ? cJSON_GetArraySize(ease) : 0;
    if (count == 0 || count > MOST_SPANS) {
        sil_lose(job, "ease", "is not a list of 1 to %d spans, and is left out", MOST_SPANS);
        return u;
    }
    const int index = (int)fmax(0, fmin(count - 1, floor(u * count)));
    const cJSON *const span = cJSON_GetArrayItem(ease, index);
    const double t = u * count - index;
    const double start = sil_number_at(job, span, "s", 0);
    return start + t * (2 * (1 - t) * (sil_number_at(job, span, "cp", 0) - start) +
                        t * (sil_number_at(job, span, "e", 0) - start));
}

// At a jump, `is_before` picks the side.
static double channel_at(const sil_pixi_curve *curve, int channel, double u, bool is_before) {
    int at = 0;
    while (at + 1 < curve->count &&
           (is_before ? curve->times[at + 1] < u : curve->times[at + 1] <= u)) {
        at++;
    }
    const bool is_plain = curve->count == 2 && curve->times[1] == 1; // An ease may overshoot it.
    if (is_plain) {
        at = 0;
    } else if (curve->is_stepped || at + 1 == curve->count || u <= curve->times[at]) {
        return curve->values[at][channel];
    }
    const double t = (u - curve->times[at]) / (curve->times[at + 1] - curve->times[at]);
    return curve->values[at][channel] * (1 - t) + curve->values[at + 1][channel] * t;
}

static int by_value(const void *a, const void *b) {
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

static int list_times(const sil_pixi_curve *const curves[2], bool is_eased, double *times) {
    const int spans = is_eased ? EASED_SAMPLES : 1;
    int count = 0;
    for (; count <= spans; count++) {
        times[count] = (double)count / spans;
    }
    for (int which = 0; which < 2; which++) {
        for (int i = 0; i < curves[which]->count; i++) {
            times[count++] = fmax(0, fmin(1, curves[which]->times[i]));
        }
    }
    qsort(times, (size_t)count, sizeof *times, by_value);
    return count;
}

// How far a key lies from the line between two others.
static double deviation(const sil_baked_key *from, const sil_baked_key *key,
                        const sil_baked_key *to) {
    double worst = 0;
    const double t = to->u > from->u ? (key->u - from->u) / (to->u - from->u) : 0;
    for (int i = 0; i < 4; i++) {
        worst = fmax(worst, fabs(from->values[i] * (1 - t) + to->values[i] * t - key->values[i]));
    }
    return worst;
}

// Drops the keys that lie on a straight line, and then, while there are too many, those that matter
// least. Returns whether the curve is still exact.
static bool drop_keys(sil_baked_key *keys, int *count) {
    bool is_exact = true;
    while (*count > 2) {
        int least = 1;
        double least_cost = (double)INFINITY;
        for (int i = 1; i + 1 < *count; i++) {
            const double off = deviation(&keys[i - 1], &keys[i], &keys[i + 1]);
            const double cost = off < 1e-9 ? 0 : off * (keys[i + 1].u - keys[i - 1].u);
            if (cost < least_cost) {
                least = i;
                least_cost = cost;
            }
        }
        if (least_cost > 0 && *count <= SIL_MAX_KEYS) {
            break;
        }
        is_exact = is_exact && least_cost == 0;
        memmove(&keys[least], &keys[least + 1], (size_t)(--*count - least) * sizeof *keys);
    }
    return is_exact;
}

sil_baked_curve sil_bake_curve(sil_import_job *job, const char *key, const sil_pixi_curve *curve,
                               const sil_pixi_curve *alpha, const cJSON *ease) {
    const sil_pixi_curve *const curves[2] = {curve, alpha != NULL ? alpha : curve};
    const bool is_eased = ease != NULL || curves[0]->ease != NULL || curves[1]->ease != NULL;
    double times[MOST_TIMES];
    sil_baked_key keys[2 * MOST_TIMES];
    int count = 2 * list_times(curves, is_eased, times);
    for (int i = 0; i < count; i++) {
        const double u = times[i / 2];
        const bool is_before = u == 1 || (i % 2 == 0 && u > 0);
        const double shared = eased(job, ease, u);
        const double own[2] = {eased(job, curves[0]->ease, shared),
                               eased(job, curves[1]->ease, shared)};
        keys[i].u = u;
        for (int channel = 0; channel < 4; channel++) {
            keys[i].values[channel] =
                channel_at(curves[channel / 3], channel % 3, own[channel / 3], is_before);
        }
        // Where two keys share a time, it is listed twice; the jump must be there once.
        if (i >= 2 && u == times[i / 2 - 1]) {
            keys[i] = keys[i - 1];
        }
    }
    if (!drop_keys(keys, &count)) {
        sil_lose(job, is_eased ? "ease" : key, "%s follows it with %d straight keys", key,
                 SIL_MAX_KEYS);
    }
    sil_baked_curve baked = {.count = count};
    memcpy(baked.keys, keys, (size_t)count * sizeof *keys);
    return baked;
}
