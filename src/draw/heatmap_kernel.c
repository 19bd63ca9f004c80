#include "draw/heatmap.h"

static void shade(float *values, int count) {
    for (int i = 0; i < count; i += WF_LANES) {
        const wf levels = sil_heatmap_levels(wf_load(values + i));
        wf_store(values + i, wf_mul(levels, wf_set(SIL_HEATMAP_SHADES - 1)));
    }
}

static void stretch(const float *shades, const uint32_t *firsts, const float *weights, int count,
                    float *row) {
    for (int i = 0; i < count; i += WF_LANES) {
        wf sum = wf_set(0);
        for (int tap = 0; tap < SIL_SPLINE_TAPS; tap++) {
            const wf weight = wf_load(&weights[tap * count + i]);
            sum = wf_add(sum, wf_mul(wf_gather(shades + tap, wi_load(firsts + i)), weight));
        }
        wf_store(row + i, sum);
    }
}

// Writes pixels `i` on, of a row of `count`.
SIL_INLINE void put_words(wi colors, int i, int count, uint8_t *pixels) {
    uint8_t *to = pixels + (size_t)i * sizeof(uint32_t);
    if (i + WF_LANES <= count) {
        memcpy(to, &colors, sizeof colors);
    } else {
        uint32_t words[WF_LANES];
        wi_store(words, colors);
        memcpy(to, words, (size_t)(count - i) * sizeof *words);
    }
}

// Looks their colours up. The whole part of a shade counts.
SIL_INLINE void put_colors(wf shades, const sil_heatmap_palette *palette, const uint32_t *starts,
                           int i, int count, uint8_t *pixels) {
    const wi index = wi_add(wf_truncate(shades), wi_load(starts + (i & 1)));
    put_words(wi_gather((const uint32_t *)palette, index), i, count, pixels);
}

// Where the tables of a run of pixels start in the palette.
SIL_INLINE void find_starts(const int tables[2], uint32_t starts[WF_LANES + 1]) {
    for (int i = 0; i <= WF_LANES; i++) {
        starts[i] = (uint32_t)tables[i % 2] * SIL_HEATMAP_SHADES;
    }
}

static void paint(const float *const rows[SIL_SPLINE_TAPS], const float weights[SIL_SPLINE_TAPS],
                  const sil_heatmap_palette *palette, const int tables[2], int count,
                  uint8_t *pixels) {
    uint32_t starts[WF_LANES + 1];
    find_starts(tables, starts);
    const float *from[SIL_SPLINE_TAPS] = {rows[0], rows[1], rows[2], rows[3]};
    const wf by[SIL_SPLINE_TAPS] = {wf_set(weights[0]), wf_set(weights[1]), wf_set(weights[2]),
                                    wf_set(weights[3])};
    for (int i = 0; i < count; i += WF_LANES) {
        wf sum = wf_set(0.5F);
        for (int tap = 0; tap < SIL_SPLINE_TAPS; tap++) {
            sum = wf_add(sum, wf_mul(wf_load(from[tap] + i), by[tap]));
        }
        put_colors(sum, palette, starts, i, count, pixels);
    }
}

static void mix_species(const sil_species_mix *mix, const float *shades, size_t stride, float top,
                        int count, float *channels, size_t channel_stride) {
    const wf one = wf_set(1);
    const wf per_shade = wf_set(1 / top);
    for (int i = 0; i < count; i += WF_LANES) {
        wf darkness[SIL_MIXED_CHANNELS];
        for (size_t c = 0; c < SIL_MIXED_CHANNELS; c++) {
            darkness[c] = wf_set(mix->channels[c].darkness);
        }
        for (size_t s = 0; s < mix->count; s++) {
            // The least level is far too faint to show, and its square is not subnormal.
            const wf level =
                wf_confine(wf_mul(wf_load(shades + s * stride + i), per_shade), 1e-6F, 1);
            const wf rest = wf_sub(one, level);
            for (size_t c = 0; c < SIL_MIXED_CHANNELS; c++) {
                const wf slope = wf_set(mix->channels[c].slope[s]);
                const wf risen = wf_mul(level, wf_add(level, wf_mul(rest, slope)));
                const wf taken = wf_mul(wf_mul(risen, risen), wf_set(mix->channels[c].strength[s]));
                darkness[c] = wf_mul(darkness[c], wf_sub(one, taken));
            }
        }
        for (size_t c = 0; c < SIL_MIXED_CHANNELS; c++) {
            const wf light = wf_confine(wf_sub(one, darkness[c]), 0, 1);
            wf_store(channels + c * channel_stride + i, wf_mul(wf_sqrt(light), wf_set(UINT8_MAX)));
        }
    }
}

// What turns the channels of a run of pixels into words.
typedef struct channel_packing {
    uint32_t opaque, units[SIL_MIXED_CHANNELS];
    float thresholds[WF_LANES + 1];
} channel_packing;

SIL_INLINE channel_packing packing_for(sil_pixel_order order, const int tables[2]) {
    channel_packing packing = {.opaque = sil_pixel_word((sil_rgba8){.a = UINT8_MAX}, order),
                               .units = {sil_pixel_word((sil_rgba8){.r = 1}, order),
                                         sil_pixel_word((sil_rgba8){.g = 1}, order),
                                         sil_pixel_word((sil_rgba8){.b = 1}, order)}};
    for (int i = 0; i <= WF_LANES; i++) {
        packing.thresholds[i] = sil_dither_threshold(tables[i % 2]);
    }
    return packing;
}

static void paint_mixed(const float *const rows[SIL_SPLINE_TAPS], size_t channel_stride,
                        const float weights[SIL_SPLINE_TAPS], sil_pixel_order order,
                        const int tables[2], int count, uint8_t *pixels) {
    const channel_packing packing = packing_for(order, tables);
    const float *from[SIL_SPLINE_TAPS] = {rows[0], rows[1], rows[2], rows[3]};
    const wf by[SIL_SPLINE_TAPS] = {wf_set(weights[0]), wf_set(weights[1]), wf_set(weights[2]),
                                    wf_set(weights[3])};
    for (int i = 0; i < count; i += WF_LANES) {
        wi words = wi_set(packing.opaque);
        for (size_t c = 0; c < SIL_MIXED_CHANNELS; c++) {
            wf sum = wf_load(packing.thresholds + (i & 1));
            for (int tap = 0; tap < SIL_SPLINE_TAPS; tap++) {
                sum = wf_add(sum, wf_mul(wf_load(from[tap] + c * channel_stride + i), by[tap]));
            }
            words = wi_or(words, wi_mul(wf_truncate(sum), wi_set(packing.units[c])));
        }
        put_words(words, i, count, pixels);
    }
}

// Adds the filtered `values` of a turned row to `sum`.
SIL_INLINE wf filter_turned(const sil_turned_row *row, const float *values, const uint32_t *firsts,
                            const wf across[SIL_SPLINE_TAPS], const wf down[SIL_SPLINE_TAPS],
                            wf sum) {
    for (size_t y = 0; y < (row->smooth ? SIL_SPLINE_TAPS : 1); y++) {
        wf shades[SIL_SPLINE_TAPS];
        wf_gather_transposed4(values + y * row->stride, firsts, shades);
        wf mixed = wf_mul(shades[0], across[0]);
        for (int x = 1; x < SIL_SPLINE_TAPS; x++) {
            mixed = wf_add(mixed, wf_mul(shades[x], across[x]));
        }
        sum = wf_add(sum, wf_mul(mixed, down[y]));
    }
    return sum;
}

static void paint_turned(const sil_turned_row *given) {
    const sil_turned_row row = *given; // Stores to the picture cannot change this one.
    uint32_t starts[WF_LANES + 1];
    find_starts(row.tables, starts);
    const channel_packing packing = packing_for(row.palette->order, row.tables);
    for (int i = 0; i < row.count; i += WF_LANES) {
        const wf pixels = wf_from_int(wi_add(wi_iota(), wi_set((uint32_t)i)));
        wf across[SIL_SPLINE_TAPS];
        wf down[SIL_SPLINE_TAPS];
        uint32_t firsts[WF_LANES];
        wi_store(firsts, wi_add(sil_turned_taps(row.across, row.smooth, pixels, across),
                                wi_mul(sil_turned_taps(row.down, row.smooth, pixels, down),
                                       wi_set((uint32_t)row.stride))));
        if (row.channel_stride == 0) {
            put_colors(filter_turned(&row, row.shades, firsts, across, down, wf_set(0.5F)),
                       row.palette, starts, i, row.count, row.pixels);
            continue;
        }
        wi words = wi_set(packing.opaque);
        for (size_t c = 0; c < SIL_MIXED_CHANNELS; c++) {
            const wf sum = filter_turned(&row, row.shades + c * row.channel_stride, firsts, across,
                                         down, wf_load(packing.thresholds + (i & 1)));
            words = wi_or(words, wi_mul(wf_truncate(sum), wi_set(packing.units[c])));
        }
        put_words(words, i, row.count, row.pixels);
    }
}

const sil_heatmap_kernels SIL_KERNEL(sil_heatmap) = {.shade = shade,
                                                     .stretch = stretch,
                                                     .paint = paint,
                                                     .paint_turned = paint_turned,
                                                     .mix = mix_species,
                                                     .paint_mixed = paint_mixed};
