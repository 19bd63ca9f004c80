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

// Looks up the colours of pixels `i` on, of a row of `count`. The whole part of a shade counts.
SIL_INLINE void put_colors(wf shades, const sil_heatmap_palette *palette, const uint32_t *starts,
                           int i, int count, uint8_t *pixels) {
    const wi index = wi_add(wf_truncate(shades), wi_load(starts + (i & 1)));
    const wi colors = wi_gather((const uint32_t *)palette, index);
    uint8_t *to = pixels + (size_t)i * sizeof(uint32_t);
    if (i + WF_LANES <= count) {
        memcpy(to, &colors, sizeof colors);
    } else {
        uint32_t words[WF_LANES];
        wi_store(words, colors);
        memcpy(to, words, (size_t)(count - i) * sizeof *words);
    }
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

static void paint_turned(const sil_turned_row *given) {
    const sil_turned_row row = *given; // Stores to the picture cannot change this one.
    uint32_t starts[WF_LANES + 1];
    find_starts(row.tables, starts);
    for (int i = 0; i < row.count; i += WF_LANES) {
        const wf pixels = wf_from_int(wi_add(wi_iota(), wi_set((uint32_t)i)));
        wf across[SIL_SPLINE_TAPS];
        wf down[SIL_SPLINE_TAPS];
        uint32_t firsts[WF_LANES];
        wi_store(firsts, wi_add(sil_turned_taps(row.across, row.smooth, pixels, across),
                                wi_mul(sil_turned_taps(row.down, row.smooth, pixels, down),
                                       wi_set((uint32_t)row.stride))));
        wf sum = wf_set(0.5F);
        for (size_t y = 0; y < (row.smooth ? SIL_SPLINE_TAPS : 1); y++) {
            wf shades[SIL_SPLINE_TAPS];
            wf_gather_transposed4(row.shades + y * row.stride, firsts, shades);
            wf mixed = wf_mul(shades[0], across[0]);
            for (int x = 1; x < SIL_SPLINE_TAPS; x++) {
                mixed = wf_add(mixed, wf_mul(shades[x], across[x]));
            }
            sum = wf_add(sum, wf_mul(mixed, down[y]));
        }
        put_colors(sum, row.palette, starts, i, row.count, row.pixels);
    }
}

const sil_heatmap_kernels SIL_KERNEL(sil_heatmap) = {
    .shade = shade, .stretch = stretch, .paint = paint, .paint_turned = paint_turned};
