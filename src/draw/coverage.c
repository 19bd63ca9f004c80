#include "draw/coverage.h"

enum { WHOLE = 1 << 12 }; // The coverage of a full pixel.

static double lesser(double a, double b) {
    return a < b ? a : b;
}

static double greater(double a, double b) {
    return a > b ? a : b;
}

static void add_to_cell(int64_t *cell, int64_t height, double across) {
    const int64_t passed_on = (int64_t)((double)height * across);
    cell[0] += height - passed_on;
    cell[1] += passed_on;
}

// The part of a side that lies in one row, from `left` to `right` pixels into the box.
static void add_to_row(sil_coverage *coverage, int row, double left, double right, int64_t height) {
    int64_t *const cells = coverage->cells + (size_t)row * sil_coverage_stride(coverage->box);
    const double width = coverage->box.right - coverage->box.left;
    const double from = lesser(greater(left, 0), width);
    const double to = lesser(greater(right, 0), width);
    const int first = (int)from;
    const int last = (int)to;
    if (right - left < 1e-9 || from == to) {
        add_to_cell(cells + first, height, from - first);
    } else {
        const double slope = (double)height / (right - left);
        int64_t done = (int64_t)((from - left) * slope);
        cells[first] += done;
        for (int x = first; x <= last; x++) {
            const double start = greater(from, x);
            const double end = lesser(to, x + 1);
            const int64_t reached = (int64_t)((end - left) * slope);
            add_to_cell(cells + x, reached - done, (start + end) / 2 - x);
            done = reached;
        }
        cells[last] += to < right ? 0 : height - done;
        cells[last + 1] += to < right ? height - done : 0;
    }
    const bool was_empty = coverage->end[row] == 0;
    coverage->first[row] = was_empty ? first : sil_min_int(coverage->first[row], first);
    coverage->end[row] = sil_max_int(coverage->end[row], last + 2);
}

void sil_add_side(sil_coverage *coverage, sil_point from, sil_point to) {
    const sil_pixel_box box = coverage->box;
    const bool goes_down = from.y < to.y;
    const sil_point upper = goes_down ? from : to;
    const sil_point lower = goes_down ? to : from;
    const double top = greater(upper.y, box.top);
    const double bottom = lesser(lower.y, box.bottom);
    if (top >= bottom) {
        return;
    }
    const double slope = (lower.x - upper.x) / (lower.y - upper.y);
    double x = upper.x + (top - upper.y) * slope - box.left;
    int64_t level = (int64_t)(top * WHOLE + 0.5);
    for (int y = (int)top; y < bottom; y++) {
        const double end = lesser(y + 1, bottom);
        const double next_x = upper.x + (end - upper.y) * slope - box.left;
        const int64_t next_level = (int64_t)(end * WHOLE + 0.5);
        add_to_row(coverage, y - box.top, lesser(x, next_x), greater(x, next_x),
                   goes_down ? next_level - level : level - next_level);
        x = next_x;
        level = next_level;
    }
}

// Two channels at a time. `share` is out of 256.
static uint32_t mix(uint32_t under, uint32_t over, uint32_t share) {
    const uint32_t mask = 0x00FF00FF;
    const uint32_t half = 0x00800080;
    const uint32_t even = (under & mask) * (256 - share) + (over & mask) * share + half;
    const uint32_t odd = (under >> 8 & mask) * (256 - share) + (over >> 8 & mask) * share + half;
    return (even >> 8 & mask) | (odd & ~mask);
}

static bool are_opaque(const uint8_t *pixels, int count) {
    uint32_t all = UINT32_MAX;
    for (size_t i = 0; i < (size_t)count; i++) {
        uint32_t word;
        memcpy(&word, pixels + i * sizeof word, sizeof word);
        all &= word;
    }
    sil_rgba8 bytes;
    memcpy(&bytes, &all, sizeof bytes);
    return bytes.a == UINT8_MAX;
}

// `word` is opaque. Alpha is straight, so a pixel that is partly clear gives way to more of it.
static void paint_run(uint8_t *pixels, int count, uint32_t word, uint32_t share) {
    if (share == 256) {
        for (size_t i = 0; i < (size_t)count; i++) {
            memcpy(pixels + i * sizeof word, &word, sizeof word);
        }
        return;
    }
    // The usual case, in a loop that compilers turn into vector code.
    if (are_opaque(pixels, count)) {
        for (size_t i = 0; i < (size_t)count; i++) {
            uint32_t pixel;
            memcpy(&pixel, pixels + i * sizeof pixel, sizeof pixel);
            pixel = mix(pixel, word, share);
            memcpy(pixels + i * sizeof pixel, &pixel, sizeof pixel);
        }
        return;
    }
    for (uint8_t *pixel = pixels; share > 0 && count-- > 0; pixel += sizeof word) {
        const uint32_t alpha = share * UINT8_MAX + (256 - share) * pixel[3];
        uint32_t under;
        memcpy(&under, pixel, sizeof under);
        const uint32_t part = pixel[3] == 0 ? 256 : (share * UINT8_MAX * 256 + alpha / 2) / alpha;
        const uint32_t mixed = mix(under, word, part);
        memcpy(pixel, &mixed, sizeof mixed);
        pixel[3] = (uint8_t)((alpha + 128) >> 8);
    }
}

static int next_change(const int64_t *cells, int x, int end) {
    while (x + 4 <= end && (cells[x] | cells[x + 1] | cells[x + 2] | cells[x + 3]) == 0) {
        x += 4;
    }
    while (x < end && cells[x] == 0) {
        x++;
    }
    return x;
}

void sil_paint_coverage(sil_coverage *coverage, const sil_target *target, sil_rgba8 color) {
    const sil_pixel_box box = coverage->box;
    const int width = box.right - box.left;
    const uint32_t word =
        sil_pixel_word((sil_rgba8){color.r, color.g, color.b, UINT8_MAX}, target->order);
    for (int row = 0; row < box.bottom - box.top; row++) {
        int64_t *const cells = coverage->cells + (size_t)row * sil_coverage_stride(box);
        const int end = coverage->end[row];
        int64_t sum = 0;
        for (int x = coverage->first[row]; x < end;) {
            sum += cells[x];
            cells[x] = 0;
            const int next = next_change(cells, x + 1, end);
            if (sum > 0 && x < width) {
                const uint32_t covered = sum < WHOLE ? (uint32_t)sum : WHOLE;
                const uint32_t unit = WHOLE / 256 * UINT8_MAX;
                paint_run(sil_pixel_at(target, box.left + x, box.top + row),
                          sil_min_int(next, width) - x, word,
                          (covered * color.a + unit / 2) / unit);
            }
            x = next;
        }
        coverage->end[row] = 0;
    }
}
