// Cells are averaged in groups no smaller than a pixel. Each mean becomes a level on the colour
// scale, and the levels are interpolated for each pixel and coloured. Each species has its own.
#include "studio/lab/field_image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "studio/lab/chemistry.h"

enum { HATCH_PERIOD = 7 }; // Pixels between the lines.

// Where a pixel lies along one axis.
typedef struct tap {
    int first, second, cell;
    float share; // Of the second sample.
} tap;

typedef struct image_job {
    sil_field_def def;
    const sil_species *species; // Those shown, or NULL for a chemical without a name.
    size_t count, chosen;       // Among those shown.
    const double *diffusion;    // NULL if it is even.
    double fastest;
    int group, across, down; // Samples of `group` by `group` cells.
    double *means;           // Negative where all of a group is wall.
    float *levels;           // One grid of samples after the other.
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
static double average_row(const image_job *work, const double *grid, int row, double *restrict sums,
                          int *restrict walls) {
    const int width = work->def.width;
    const int first = row * work->group;
    const int end = least(first + work->group, work->def.height);
    double peak = 0;
    memset(sums, 0, (size_t)width * sizeof *sums);
    memset(walls, 0, (size_t)width * sizeof *walls);
    for (int z = first; z < end; z++) {
        const double *restrict const cells = grid + (size_t)z * (size_t)width;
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

static void find_levels(const image_job *work, sil_scale scale, float *levels) {
    size_t at = 0;
    for (int row = 0; row < work->down; row++) {
        for (int column = 0; column < work->across; column++, at++) {
            const double mean = work->means[at];
            levels[at] = sil_scale_level(scale, mean >= 0 ? mean : mean_beside(work, column, row));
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

static const float *levels_in_row(const image_job *work, size_t shown, int row) {
    return work->levels + (shown * (size_t)work->down + (size_t)row) * (size_t)work->across;
}

static void blend_row(const image_job *work, size_t shown, tap row, int width,
                      float *restrict mixed, float *restrict levels) {
    const float *const first = levels_in_row(work, shown, row.first);
    const float *const second = levels_in_row(work, shown, row.second);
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

// Each line has a dark side, so that it shows on any colour.
static void draw_hatching(const image_job *work, const double *diffusions, int y, int width,
                          sil_rgba8 *pixels) {
    for (int x = y % HATCH_PERIOD; x + 1 < width; x += HATCH_PERIOD) {
        const double share = diffusions[work->columns[x].cell] / work->fastest;
        if (share < 1) {
            const uint8_t alpha = (uint8_t)(150 - 125 * sqrt(share));
            cover(&pixels[x], (sil_rgba8){200, 206, 222, alpha});
            cover(&pixels[x + 1], (sil_rgba8){0, 0, 0, alpha / 2});
        }
    }
}

static void draw_walls(const image_job *work, const uint8_t *solid, int width, sil_rgba8 *pixels) {
    for (int x = 0; x < width; x++) {
        if (solid[work->columns[x].cell] != 0) {
            pixels[x] = (sil_rgba8)SIL_WALL_COLOR;
        }
    }
}

static void color_row(const sil_field_image *field_image, const image_job *work,
                      float *const *levels, int width, sil_rgba8 *pixels) {
    if (work->species == NULL) {
        for (int x = 0; x < width; x++) {
            pixels[x] = shade(field_image, levels[0][x]);
        }
    } else {
        sil_heatmap_mix(work->species, work->count, (const float *const *)levels, (size_t)width,
                        pixels);
    }
}

// The floats that `paint_rows` needs.
static size_t room_for_rows(const image_job *work, int width) {
    return (work->count + 2) * ((size_t)width + 1) + (size_t)work->across;
}

static void paint_rows(sil_field_image *field_image, const image_job *work,
                       const sil_field_image_style *style) {
    const int width = field_image->image.width;
    const int height = field_image->image.height;
    const bool shows_squares = style->shows_cells && work->group == 1;
    float *contour = field_image->rows.data;
    float *below = contour + width + 1;
    float *const mixed = below + width + 1;
    float *levels[SIL_MAX_SPECIES] = {mixed + work->across};
    for (size_t i = 1; i < work->count; i++) {
        levels[i] = levels[i - 1] + width + 1;
    }
    for (int y = 0; y < height; y++) {
        const tap row = tap_at(y, height, work->def.height, work->group);
        sil_rgba8 *const pixels =
            (sil_rgba8 *)field_image->pixels.data + (size_t)(height - 1 - y) * (size_t)width;
        for (size_t i = 0; i < work->count; i++) {
            blend_row(work, i, row, width, mixed, levels[i]);
            if (style->shows_contours && i == work->chosen) {
                memcpy(contour, levels[i], ((size_t)width + 1) * sizeof *contour);
            }
            for (int x = 0; shows_squares && x < width; x++) {
                levels[i][x] = levels_in_row(work, i, row.cell)[work->columns[x].cell];
            }
        }
        color_row(field_image, work, levels, width, pixels);
        if (style->shows_contours) {
            draw_contours(contour, y > 0 ? below : contour,
                          sil_scale_bands(field_image->scales[style->species]), width, pixels);
        }
        const size_t first_cell = (size_t)row.cell * (size_t)work->def.width;
        if (work->diffusion != NULL) {
            draw_hatching(work, work->diffusion + first_cell, y, width, pixels);
        }
        if (work->def.solid != NULL) {
            draw_walls(work, work->def.solid + first_cell, width, pixels);
        }
        float *const next = below;
        below = contour;
        contour = next;
    }
}

static void find_species_levels(sil_field_image *field_image, const image_job *work,
                                const sil_field *field, size_t species, sil_scale common,
                                float *levels) {
    const double *const cells = sil_field_get_species_cells(field, species);
    double *const sums = field_image->rows.data;
    double peak = 0;
    for (int row = 0; row < work->down; row++) {
        peak = fmax(peak, average_row(work, cells, row, sums, (int *)(sums + work->def.width)));
    }
    sil_scale *const scale = &field_image->scales[species];
    if (work->species != NULL && work->def.species[species].scale > 0) {
        *scale = (sil_scale){SIL_SCALE_FIXED, work->def.species[species].scale};
    } else if (common.type == SIL_SCALE_AUTOMATIC) {
        *scale = (sil_scale){common.type,
                             sil_follow_peak(scale->top > 0 ? scale->top : common.top, peak)};
    } else {
        *scale = common;
    }
    find_levels(work, *scale, levels);
}

bool sil_paint_field_image(sil_field_image *field_image, const sil_field *field,
                           sil_field_image_style *style, int width, int height, sil_error *error) {
    image_job work = {.def = sil_field_get_def(field),
                      .count = style->is_alone ? 1 : sil_field_get_species_count(field),
                      .chosen = style->is_alone ? 0 : style->species,
                      .diffusion = sil_diffusion_grid_of(field, style->species)};
    const size_t first = style->species - work.chosen;
    work.species = work.def.species_count > 0 ? work.def.species + first : NULL;
    work.fastest = work.diffusion != NULL ? sil_highest_cell(&work.def, work.diffusion) : 0;
    work.diffusion = work.fastest > 0 ? work.diffusion : NULL;
    work.group = (work.def.width + width - 1) / width;
    work.across = (work.def.width + work.group - 1) / work.group;
    work.down = (work.def.height + work.group - 1) / work.group;
    const size_t samples = (size_t)work.across * (size_t)work.down;
    const size_t row_bytes = (size_t)work.def.width * (sizeof(double) + sizeof(int)) +
                             room_for_rows(&work, width) * sizeof(float);
    if (!reserve(&field_image->pixels, (size_t)width * (size_t)height * sizeof(sil_rgba8)) ||
        !reserve(&field_image->samples, samples * (sizeof(double) + work.count * sizeof(float))) ||
        !reserve(&field_image->columns, (size_t)width * sizeof(tap)) ||
        !reserve(&field_image->rows, row_bytes)) {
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
    for (size_t i = 0; i < work.count; i++) {
        find_species_levels(field_image, &work, field, first + i, style->scale,
                            work.levels + i * samples);
    }
    if (style->scale.type == SIL_SCALE_AUTOMATIC) {
        style->scale.top = field_image->scales[style->species].top;
    }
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
