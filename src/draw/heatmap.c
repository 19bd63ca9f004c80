#include "draw/heatmap.h"

#include <math.h>

enum { ROWS_PER_TASK = 64 };

// One axis of the grid. Where cells are smaller than pixels, neighbours are averaged in groups.
typedef struct grid_axis {
    int cells, group_size, groups;
    double origin, groups_per_pixel; // Pixel coordinate p is at (p - origin) * groups_per_pixel.
    int first, count; // The groups that are read. Past the grid's edge, the last repeats.
    bool smooth;
} grid_axis;

typedef struct heatmap_job {
    const sil_heatmap_kernels *kernels;
    const sil_target *target;
    const sil_heatmap_palette *palette;
    const double *cells;
    const uint8_t *solid; // NULL without walls.
    sil_pixel_box box;
    grid_axis across, down;
    int shade_stride, row_stride;
    float *shades;
    uint8_t *walls; // For each shade, whether any of its cells is solid, so that thin walls show.
    uint32_t *firsts;
    float *weights;
    float *worker_rows;
} heatmap_job;

static sil_bounds corners_in_view(const sil_field *field, sil_view view) {
    const sil_bounds world = sil_field_get_bounds(field);
    return (sil_bounds){sil_world_to_view(view, world.min), sil_world_to_view(view, world.max)};
}

sil_pixel_box sil_heatmap_box(const sil_field *field, sil_view view, sil_pixel_box clip) {
    const sil_bounds corners = corners_in_view(field, view);
    const sil_vec2 a = corners.min;
    const sil_vec2 b = corners.max;
    if (!isfinite(b.x - a.x) || !isfinite(b.y - a.y)) {
        return (sil_pixel_box){0};
    }
    return sil_box_within(
        (sil_bounds){{fminf(a.x, b.x), fminf(a.y, b.y)}, {fmaxf(a.x, b.x), fmaxf(a.y, b.y)}}, clip);
}

// The weights of four groups at `pixel`. Returns the first of them.
static int find_taps(const grid_axis *axis, int pixel, float weights[SIL_SPLINE_TAPS]) {
    const double position = (pixel + 0.5 - axis->origin) * axis->groups_per_pixel;
    if (!axis->smooth) {
        memcpy(weights, (const float[SIL_SPLINE_TAPS]){1}, SIL_SPLINE_TAPS * sizeof *weights);
        return (int)position;
    }
    const int next = (int)(position + 0.5);
    sil_spline_weights((float)(position + 0.5 - next), weights);
    return next - 2;
}

// The grid runs from pixel coordinate `from` to `to`, and pixels `low` to `high` are painted.
static grid_axis make_axis(int cells, float from, float to, int low, int high, bool smooth) {
    const double cells_per_pixel = cells / ((double)to - (double)from);
    // The slack keeps a grid of one cell a pixel, give or take rounding, at full detail.
    const int group_size = (int)fmin(fabs(cells_per_pixel) + 0.999, cells);
    grid_axis axis = {.cells = cells, .group_size = sil_max_int(group_size, 1), .smooth = smooth};
    axis.groups = sil_parts_for(cells, axis.group_size);
    axis.origin = (double)from;
    axis.groups_per_pixel = cells_per_pixel / axis.group_size;
    float weights[SIL_SPLINE_TAPS];
    const int at_low = find_taps(&axis, low, weights);
    const int at_high = find_taps(&axis, high, weights);
    axis.first = sil_min_int(at_low, at_high);
    axis.count = sil_max_int(at_low, at_high) - axis.first + SIL_SPLINE_TAPS;
    return axis;
}

typedef struct cell_range {
    int first, end;
} cell_range;

static cell_range cells_of(const grid_axis *axis, int index) {
    const int group = sil_min_int(sil_max_int(axis->first + index, 0), axis->groups - 1);
    const int first = group * axis->group_size;
    return (cell_range){first, sil_min_int(first + axis->group_size, axis->cells)};
}

static float mean_of(const heatmap_job *job, cell_range columns, cell_range rows) {
    double sum = 0;
    for (int z = rows.first; z < rows.end; z++) {
        const double *cells = job->cells + (size_t)z * (size_t)job->across.cells;
        for (int x = columns.first; x < columns.end; x++) {
            sum += cells[x];
        }
    }
    const double mean = sum / ((rows.end - rows.first) * (columns.end - columns.first));
    // What is too faint to show would be slow as a subnormal float.
    return mean < 1e-12 ? 0 : (float)(mean < SIL_HEATMAP_TOP ? mean : SIL_HEATMAP_TOP);
}

static float *shades_of(const heatmap_job *job, int row) {
    return job->shades + (size_t)row * (size_t)job->shade_stride;
}

static void find_walls(const heatmap_job *job, cell_range rows, uint8_t *walls) {
    const grid_axis across = job->across;
    memset(walls, 0, (size_t)job->shade_stride);
    for (int z = rows.first; z < rows.end; z++) {
        const uint8_t *solid = job->solid + (size_t)z * (size_t)across.cells;
        if (memchr(solid, 1, (size_t)across.cells) == NULL) {
            continue;
        }
        for (int i = 0; i < across.count; i++) {
            const cell_range columns = cells_of(&across, i);
            for (int x = columns.first; x < columns.end; x++) {
                walls[i] |= solid[x];
            }
        }
    }
}

static void shade_rows(int index, int worker, void *context) {
    (void)worker;
    const heatmap_job *job = context;
    const int end = sil_min_int((index + 1) * ROWS_PER_TASK, job->down.count);
    for (int row = index * ROWS_PER_TASK; row < end; row++) {
        float *shades = shades_of(job, row);
        const cell_range rows = cells_of(&job->down, row);
        for (int i = 0; i < job->shade_stride; i++) {
            shades[i] = i < job->across.count ? mean_of(job, cells_of(&job->across, i), rows) : 0;
        }
        if (job->solid != NULL) {
            find_walls(job, rows, job->walls + (size_t)row * (size_t)job->shade_stride);
        }
        job->kernels->shade(shades, job->shade_stride);
    }
}

static void paint_rows(int index, int worker, void *context) {
    const heatmap_job *job = context;
    const sil_pixel_box box = job->box;
    const size_t stride = (size_t)job->row_stride;
    float *ring = job->worker_rows + (size_t)worker * SIL_SPLINE_TAPS * stride;
    int held[SIL_SPLINE_TAPS] = {-1, -1, -1, -1};
    const int top = box.top + index * ROWS_PER_TASK;
    for (int y = top; y < sil_min_int(top + ROWS_PER_TASK, box.bottom); y++) {
        float weights[SIL_SPLINE_TAPS];
        const int first = find_taps(&job->down, y, weights) - job->down.first;
        const float *rows[SIL_SPLINE_TAPS];
        for (int row = first; row < first + SIL_SPLINE_TAPS; row++) {
            const size_t slot = (size_t)row % SIL_SPLINE_TAPS;
            if (held[slot] != row) {
                held[slot] = row;
                job->kernels->stretch(shades_of(job, row), job->firsts, job->weights,
                                      job->row_stride, ring + slot * stride);
            }
            rows[row - first] = ring + slot * stride;
        }
        const int table = 2 * (y % 2) + box.left % 2;
        const int tables[2] = {job->down.smooth ? table : SIL_UNDITHERED,
                               job->down.smooth ? table ^ 1 : SIL_UNDITHERED};
        job->kernels->paint(rows, weights, job->palette, tables, box.right - box.left,
                            sil_pixel_at(job->target, box.left, y));
        if (job->solid != NULL) {
            sil_paint_walls(&(sil_walled_row){
                .shades = shades_of(job, first),
                .solid = job->walls + (size_t)first * (size_t)job->shade_stride,
                .stride = (size_t)job->shade_stride,
                .firsts = job->firsts,
                .across = job->weights,
                .down = weights,
                .across_stride = stride,
                .palette = job->palette,
                .tables = tables,
                .count = box.right - box.left,
                .pixels = sil_pixel_at(job->target, box.left, y),
            });
        }
    }
}

static void find_column_taps(const heatmap_job *job) {
    for (int i = 0; i < job->row_stride; i++) {
        float weights[SIL_SPLINE_TAPS];
        const int x = sil_min_int(job->box.left + i, job->box.right - 1);
        job->firsts[i] = (uint32_t)(find_taps(&job->across, x, weights) - job->across.first);
        for (int tap = 0; tap < SIL_SPLINE_TAPS; tap++) {
            job->weights[tap * job->row_stride + i] = weights[tap];
        }
    }
}

static bool reserve_memory(sil_heatmap_painter *painter, const sil_host *host, heatmap_job *job) {
    job->shade_stride = sil_parts_for(job->across.count, WF_MAX_LANES) * WF_MAX_LANES;
    job->row_stride = sil_parts_for(job->box.right - job->box.left, WF_MAX_LANES) * WF_MAX_LANES;
    const size_t shades = (size_t)job->shade_stride * (size_t)job->down.count;
    const size_t four_rows = SIL_SPLINE_TAPS * (size_t)job->row_stride;
    const size_t workers = (size_t)sil_worker_count(host);
    job->shades = sil_reserve(host, &painter->shades, shades, sizeof(float));
    job->firsts = sil_reserve(host, &painter->firsts, (size_t)job->row_stride, sizeof(uint32_t));
    job->weights = sil_reserve(host, &painter->rows, (1 + workers) * four_rows, sizeof(float));
    if (job->shades == NULL || job->firsts == NULL || job->weights == NULL) {
        return false;
    }
    job->worker_rows = job->weights + four_rows;
    job->walls = job->solid != NULL ? sil_reserve(host, &painter->walls, shades, 1) : NULL;
    return job->solid == NULL || job->walls != NULL;
}

bool sil_paint_heatmap(sil_heatmap_painter *painter, const sil_host *host,
                       const sil_heatmap *heatmap, const sil_target *target) {
    const sil_field_def def = sil_field_get_def(heatmap->field);
    const sil_bounds corners = corners_in_view(heatmap->field, heatmap->view);
    const sil_pixel_box box = heatmap->box;
    const bool smooth = heatmap->style == SIL_HEATMAP_SMOOTH;
    heatmap_job job = {
        .kernels = sil_heatmap_for(sil_best_simd(host->simd_cap)),
        .target = target,
        .palette = &painter->palette,
        .cells = sil_field_get_cells(heatmap->field),
        .solid = sil_field_get_solid(heatmap->field),
        .box = box,
        .across =
            make_axis(def.width, corners.min.x, corners.max.x, box.left, box.right - 1, smooth),
        .down =
            make_axis(def.height, corners.min.y, corners.max.y, box.top, box.bottom - 1, smooth),
    };
    if (!reserve_memory(painter, host, &job)) {
        return false;
    }
    if (!painter->has_palette || painter->palette_order != target->order) {
        sil_fill_palette(&painter->palette, target->order);
        painter->has_palette = true;
        painter->palette_order = target->order;
    }
    find_column_taps(&job);
    sil_run_tasks(host, shade_rows, sil_parts_for(job.down.count, ROWS_PER_TASK), &job);
    sil_run_tasks(host, paint_rows, sil_parts_for(box.bottom - box.top, ROWS_PER_TASK), &job);
    return true;
}

void sil_release_heatmap_painter(sil_heatmap_painter *painter, const sil_host *host) {
    sil_release(host, painter->shades.memory);
    sil_release(host, painter->firsts.memory);
    sil_release(host, painter->rows.memory);
    sil_release(host, painter->walls.memory);
}
