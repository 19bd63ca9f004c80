// Cells are averaged in groups no smaller than a pixel. Each mean becomes a level on the colour
// scale, and the levels are interpolated for each pixel and coloured.
#include "studio/lab/field_image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"

// Where a pixel lies along one axis.
typedef struct tap {
    int first, second, cell;
    float share; // Of the second sample.
} tap;

typedef struct image_job {
    sil_field_def def;
    const double *cells;
    int group, across, down; // Samples of `group` by `group` cells.
    double *means;           // Negative where all of a group is wall.
    float *levels;
    tap *columns;
} image_job;

static bool reserve(sil_buffer *buffer, size_t size) {
    if (buffer->size < size) {
        sil_free_buffer(buffer);
        buffer->data = malloc(size);
        buffer->size = buffer->data != NULL ? size : 0;
    }
    return buffer->data != NULL;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

// Returns the largest mean. `sums` and `walls` have room for a row of cells.
static double average_row(const image_job *work, int row, double *restrict sums,
                          int *restrict walls) {
    const int width = work->def.width;
    const int first = row * work->group;
    const int end = least(first + work->group, work->def.height);
    double peak = 0;
    memset(sums, 0, (size_t)width * sizeof *sums);
    memset(walls, 0, (size_t)width * sizeof *walls);
    for (int z = first; z < end; z++) {
        const double *restrict const cells = work->cells + (size_t)z * (size_t)width;
        for (int x = 0; x < width; x++) {
            sums[x] += cells[x];
        }
        if (work->def.solid != NULL) {
            const uint8_t *restrict const solid = work->def.solid + (size_t)z * (size_t)width;
            for (int x = 0; x < width; x++) {
                walls[x] += solid[x];
            }
        }
    }
    for (int column = 0; column < work->across; column++) {
        double sum = 0;
        int free_cells = 0;
        for (int x = column * work->group; x < least((column + 1) * work->group, width); x++) {
            sum += sums[x];
            free_cells += end - first - walls[x];
        }
        const double mean = free_cells > 0 ? sum / free_cells : -1;
        work->means[(size_t)row * (size_t)work->across + (size_t)column] = mean;
        peak = mean > peak ? mean : peak;
    }
    return peak;
}

// A wall takes its neighbours' value. Its own 0 would blend into a dark rim that is not there.
static double mean_beside(const image_job *work, int column, int row) {
    double sum = 0;
    int count = 0;
    for (int z = row > 0 ? row - 1 : 0; z <= least(row + 1, work->down - 1); z++) {
        for (int x = column > 0 ? column - 1 : 0; x <= least(column + 1, work->across - 1); x++) {
            const double mean = work->means[(size_t)z * (size_t)work->across + (size_t)x];
            sum += mean > 0 ? mean : 0;
            count += mean >= 0;
        }
    }
    return count > 0 ? sum / count : 0;
}

static void find_levels(const image_job *work, sil_scale scale) {
    size_t at = 0;
    for (int row = 0; row < work->down; row++) {
        for (int column = 0; column < work->across; column++, at++) {
            const double mean = work->means[at];
            work->levels[at] =
                sil_scale_level(scale, mean >= 0 ? mean : mean_beside(work, column, row));
        }
    }
}

static tap tap_at(int pixel, int pixels, int cells, int group) {
    const double cell = (pixel + 0.5) * cells / pixels;
    const double sample = fmax(cell / group - 0.5, 0);
    const int last = (cells - 1) / group;
    const int first = least((int)sample, last);
    return (tap){first, least(first + 1, last), least((int)cell, cells - 1),
                 (float)(sample - first)};
}

static void blend_row(const image_job *work, tap row, int width, float *restrict mixed,
                      float *restrict levels) {
    const float *const first = work->levels + (size_t)row.first * (size_t)work->across;
    const float *const second = work->levels + (size_t)row.second * (size_t)work->across;
    for (int i = 0; i < work->across; i++) {
        mixed[i] = first[i] + (second[i] - first[i]) * row.share;
    }
    for (int x = 0; x < width; x++) {
        const tap *const column = &work->columns[x];
        const float left = mixed[column->first];
        levels[x] = left + (mixed[column->second] - left) * column->share;
    }
    levels[width] = levels[width - 1];
}

static sil_rgba8 shade(const sil_field_image *field_image, float level) {
    const int index = (int)(level * (SIL_FIELD_IMAGE_SHADES - 1) + 0.5F);
    return field_image->palette[index > 0 ? least(index, SIL_FIELD_IMAGE_SHADES - 1) : 0];
}

static void cover(sil_rgba8 *pixel, sil_rgba8 color) {
    pixel->r = (uint8_t)(pixel->r + (color.r - pixel->r) * color.a / UINT8_MAX);
    pixel->g = (uint8_t)(pixel->g + (color.g - pixel->g) * color.a / UINT8_MAX);
    pixel->b = (uint8_t)(pixel->b + (color.b - pixel->b) * color.a / UINT8_MAX);
}

// The distance to the nearest contour, in pixels, is the difference in level over the slope.
static void draw_contours(const float *levels, const float *beside, int bands, int width,
                          sil_rgba8 *pixels) {
    const float band = 1 / (float)bands;
    for (int x = 0; x < width; x++) {
        const int contour = (int)(levels[x] * (float)bands + 1.5F) - 1;
        const float gap = levels[x] - (float)contour * band;
        const float across = levels[x + 1] - levels[x];
        const float down = beside[x] - levels[x];
        const float slope = across * across + down * down;
        if (gap * gap < slope && contour > 0 && contour < bands) {
            const uint8_t alpha = (uint8_t)(170 * (1 - sqrtf(gap * gap / slope)));
            cover(&pixels[x], (sil_rgba8){255, 255, 255, alpha});
        }
    }
}

static void paint_rows(sil_field_image *field_image, const image_job *work,
                       const sil_field_image_style *style) {
    const int width = field_image->image.width;
    const int height = field_image->image.height;
    float *levels = field_image->rows.data;
    float *below = levels + width + 1;
    float *const mixed = below + width + 1;
    for (int y = 0; y < height; y++) {
        const tap row = tap_at(y, height, work->def.height, work->group);
        sil_rgba8 *const pixels =
            (sil_rgba8 *)field_image->pixels.data + (size_t)(height - 1 - y) * (size_t)width;
        blend_row(work, row, width, mixed, levels);
        if (style->shows_cells && work->group == 1) {
            const float *const cells = work->levels + (size_t)row.cell * (size_t)work->across;
            for (int x = 0; x < width; x++) {
                pixels[x] = shade(field_image, cells[work->columns[x].cell]);
            }
        } else {
            for (int x = 0; x < width; x++) {
                pixels[x] = shade(field_image, levels[x]);
            }
        }
        if (style->shows_contours) {
            draw_contours(levels, y > 0 ? below : levels, sil_scale_bands(style->scale), width,
                          pixels);
        }
        const size_t first_cell = (size_t)row.cell * (size_t)work->def.width;
        for (int x = 0; work->def.solid != NULL && x < width; x++) {
            if (work->def.solid[first_cell + (size_t)work->columns[x].cell] != 0) {
                pixels[x] = (sil_rgba8)SIL_WALL_COLOR;
            }
        }
        float *const next = below;
        below = levels;
        levels = next;
    }
}

bool sil_paint_field_image(sil_field_image *field_image, const sil_field *field,
                           sil_field_image_style *style, int width, int height, sil_error *error) {
    image_job work = {.def = sil_field_get_def(field), .cells = sil_field_get_cells(field)};
    work.group = (work.def.width + width - 1) / width;
    work.across = (work.def.width + work.group - 1) / work.group;
    work.down = (work.def.height + work.group - 1) / work.group;
    const size_t samples = (size_t)work.across * (size_t)work.down;
    const size_t row_room = (size_t)work.def.width + (size_t)width + 1;
    if (!reserve(&field_image->pixels, (size_t)width * (size_t)height * sizeof(sil_rgba8)) ||
        !reserve(&field_image->samples, samples * (sizeof(double) + sizeof(float))) ||
        !reserve(&field_image->columns, (size_t)width * sizeof(tap)) ||
        !reserve(&field_image->rows, row_room * (sizeof(double) + sizeof(int)))) {
        field_image->image = (sil_image){0};
        return SIL_FAIL_MEMORY(error, "out of memory for %d by %d pixels", width, height);
    }
    for (int i = 0; field_image->image.pixels == NULL && i < SIL_FIELD_IMAGE_SHADES; i++) {
        field_image->palette[i] = sil_heatmap_color((float)i / (SIL_FIELD_IMAGE_SHADES - 1));
    }
    field_image->image = (sil_image){width, height, field_image->pixels.data};
    work.means = field_image->samples.data;
    work.levels = (float *)(work.means + samples);
    work.columns = field_image->columns.data;
    double *const sums = field_image->rows.data;
    double peak = 0;
    for (int row = 0; row < work.down; row++) {
        peak = fmax(peak, average_row(&work, row, sums, (int *)(sums + work.def.width)));
    }
    if (style->scale.type == SIL_SCALE_AUTOMATIC) {
        style->scale.top = sil_follow_peak(style->scale.top, peak);
    }
    find_levels(&work, style->scale);
    for (int x = 0; x < width; x++) {
        work.columns[x] = tap_at(x, width, work.def.width, work.group);
    }
    paint_rows(field_image, &work, style);
    return true;
}

bool sil_paint_field_image_particles(sil_field_image *field_image, const sil_scene *scene,
                                     const sil_effect_file *effects, sil_sprites *sprites,
                                     sil_error *error) {
    if (sil_scene_get_system_count(scene) == 0 && sil_scene_get_world(scene) == NULL) {
        return true;
    }
    sil_picture picture =
        sil_scene_picture(scene, effects, field_image->image.width, field_image->image.height);
    picture.shows_heatmap = false;
    picture.background = (sil_color){0};
    const size_t count = (size_t)picture.width * (size_t)picture.height;
    if (field_image->canvas == NULL) {
        const sil_host host = sil_field_get_def(sil_scene_get_field(scene)).host;
        field_image->canvas = sil_create_canvas(&host);
    }
    if (field_image->canvas == NULL ||
        !reserve(&field_image->particles, count * sizeof(sil_rgba8))) {
        return SIL_FAIL_MEMORY(error, "out of memory for the particles' picture");
    }
    sil_rgba8 *const particles = field_image->particles.data;
    const sil_target target = sil_picture_target(&picture, particles);
    if (!sil_draw_picture(field_image->canvas, sprites, &picture, &target, error)) {
        return false;
    }
    // Walls stay in front. Smoke that a stroke has buried would otherwise seem to have got in.
    const sil_field_def def = sil_field_get_def(sil_scene_get_field(scene));
    const tap *const columns = field_image->columns.data;
    sil_rgba8 *const pixels = field_image->pixels.data;
    for (int y = 0; y < picture.height; y++) {
        const tap row = tap_at(picture.height - 1 - y, picture.height, def.height, 1);
        const size_t first_cell = (size_t)row.cell * (size_t)def.width;
        const size_t first = (size_t)y * (size_t)picture.width;
        for (size_t x = 0; x < (size_t)picture.width; x++) {
            if (particles[first + x].a != 0 &&
                (def.solid == NULL || def.solid[first_cell + (size_t)columns[x].cell] == 0)) {
                cover(&pixels[first + x], particles[first + x]);
            }
        }
    }
    return true;
}

void sil_free_field_image(sil_field_image *field_image) {
    sil_free_buffer(&field_image->pixels);
    sil_free_buffer(&field_image->samples);
    sil_free_buffer(&field_image->columns);
    sil_free_buffer(&field_image->rows);
    sil_free_buffer(&field_image->particles);
    sil_destroy_canvas(field_image->canvas);
}
