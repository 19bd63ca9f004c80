#include "draw/heatmap.h"

#include <math.h>

enum { ROWS_PER_TASK = 64 };

// One axis of the grid. Where cells are smaller than pixels, neighbours are averaged in groups.
typedef struct grid_axis {
    int cells, group_size, groups;
    // Under an upright view, pixel coordinate p is at (p - origin) * groups_per_pixel.
    double origin, groups_per_pixel;
    // Under any other, pixel (x, y) is at `corner` + x * `per_x` + y * `per_y`, in groups.
    double corner, per_x, per_y;
    int first, count; // The groups that are read. Past the grid's edge, the last repeats.
    bool smooth;
} grid_axis;

typedef struct shown_species {
    const double *cells;
    double scale; // As in `sil_species`.
} shown_species;

typedef struct heatmap_job {
    const sil_heatmap_kernels *kernels;
    const sil_target *target;
    const sil_heatmap_palette *palette;
    shown_species species[SIL_MAX_SPECIES];
    sil_species_mix mix;  // Of no species, if the field names none.
    const uint8_t *solid; // NULL without walls.
    sil_pixel_box box;
    grid_axis across, down;
    int shade_stride, row_stride;
    float *shades;
    size_t channel_stride; // With a mix, `shades` is its red, and green and blue follow. Else 0.
    float *species_rows;   // With a mix, each worker has a row of shades for each species.
    uint8_t *walls; // For each shade, whether any of its cells is solid, so that thin walls show.
    uint32_t *firsts;
    float *weights;
    float *worker_rows;
} heatmap_job;

static sil_bounds corners_in_view(const sil_field *field, sil_view view) {
    const sil_bounds world = sil_field_get_bounds(field);
    return (sil_bounds){sil_world_to_view(view, world.min), sil_world_to_view(view, world.max)};
}

static double determinant_of(sil_view view) {
    return (double)view.scale.x * (double)view.scale.y -
           (double)view.shear.x * (double)view.shear.y;
}

sil_pixel_box sil_heatmap_box(const sil_field *field, sil_view view, sil_pixel_box clip) {
    const sil_bounds world = sil_field_get_bounds(field);
    const sil_vec2 first = sil_world_to_view(view, world.min);
    sil_bounds all = {first, first};
    for (int corner = 1; corner < 4; corner++) {
        const sil_vec2 at =
            sil_world_to_view(view, (sil_vec2){corner & 1 ? world.max.x : world.min.x,
                                               corner & 2 ? world.max.y : world.min.y});
        if (!isfinite(at.x - first.x) || !isfinite(at.y - first.y)) {
            return (sil_pixel_box){0};
        }
        all = (sil_bounds){{fminf(all.min.x, at.x), fminf(all.min.y, at.y)},
                           {fmaxf(all.max.x, at.x), fmaxf(all.max.y, at.y)}};
    }
    return determinant_of(view) != 0 ? sil_box_within(all, clip) : (sil_pixel_box){0};
}

// The weights of four groups at `position`, in groups. Returns the first of them.
static int taps_at(const grid_axis *axis, double position, float weights[SIL_SPLINE_TAPS]) {
    if (!axis->smooth) {
        memcpy(weights, (const float[SIL_SPLINE_TAPS]){1}, SIL_SPLINE_TAPS * sizeof *weights);
        return (int)position;
    }
    const int next = (int)(position + 0.5);
    sil_spline_weights((float)(position + 0.5 - next), weights);
    return next - 2;
}

static int find_taps(const grid_axis *axis, int pixel, float weights[SIL_SPLINE_TAPS]) {
    return taps_at(axis, (pixel + 0.5 - axis->origin) * axis->groups_per_pixel, weights);
}

static grid_axis group_cells(int cells, double cells_per_pixel, bool smooth) {
    // The slack keeps a grid of one cell a pixel, give or take rounding, at full detail.
    const int group_size = sil_max_int((int)fmin(fabs(cells_per_pixel) + 0.999, cells), 1);
    return (grid_axis){.cells = cells,
                       .group_size = group_size,
                       .groups = sil_parts_for(cells, group_size),
                       .smooth = smooth};
}

// The grid runs from pixel coordinate `from` to `to`, and pixels `low` to `high` are painted.
static grid_axis make_axis(int cells, float from, float to, int low, int high, bool smooth) {
    const double cells_per_pixel = cells / ((double)to - (double)from);
    grid_axis axis = group_cells(cells, cells_per_pixel, smooth);
    axis.origin = (double)from;
    axis.groups_per_pixel = cells_per_pixel / axis.group_size;
    float weights[SIL_SPLINE_TAPS];
    const int at_low = find_taps(&axis, low, weights);
    const int at_high = find_taps(&axis, high, weights);
    axis.first = sil_min_int(at_low, at_high);
    axis.count = sil_max_int(at_low, at_high) - axis.first + SIL_SPLINE_TAPS;
    return axis;
}

static double position_of(const grid_axis *axis, int x, int y) {
    return axis->corner + x * axis->per_x + y * axis->per_y;
}

// Where the grid ends, in groups.
static double end_of(const grid_axis *axis) {
    return (double)axis->cells / axis->group_size;
}

// The grid starts at pixel coordinates `start`, and a pixel to the right or down is that many cells
// on.
static grid_axis make_turned_axis(int cells, sil_vec2 start, double per_x, double per_y,
                                  sil_pixel_box box, bool smooth) {
    grid_axis axis = group_cells(cells, sqrt(per_x * per_x + per_y * per_y), smooth);
    axis.per_x = per_x / axis.group_size;
    axis.per_y = per_y / axis.group_size;
    axis.corner = (0.5 - (double)start.x) * axis.per_x + (0.5 - (double)start.y) * axis.per_y;
    const double low =
        position_of(&axis, per_x < 0 ? box.right : box.left, per_y < 0 ? box.bottom : box.top);
    const double high =
        position_of(&axis, per_x < 0 ? box.left : box.right, per_y < 0 ? box.top : box.bottom);
    float weights[SIL_SPLINE_TAPS];
    axis.first = taps_at(&axis, fmin(fmax(low, 0), end_of(&axis)), weights);
    axis.count =
        taps_at(&axis, fmin(fmax(high, 0), end_of(&axis)), weights) - axis.first + SIL_SPLINE_TAPS;
    return axis;
}

static void make_axes(const sil_heatmap *heatmap, heatmap_job *job) {
    const sil_field_def def = sil_field_get_def(heatmap->field);
    const sil_view view = heatmap->view;
    const sil_bounds corners = corners_in_view(heatmap->field, view);
    const sil_pixel_box box = heatmap->box;
    const bool smooth = heatmap->style == SIL_HEATMAP_SMOOTH;
    if (sil_is_upright(view)) {
        job->across =
            make_axis(def.width, corners.min.x, corners.max.x, box.left, box.right - 1, smooth);
        job->down =
            make_axis(def.height, corners.min.y, corners.max.y, box.top, box.bottom - 1, smooth);
        return;
    }
    const double divisor = determinant_of(view) * def.spacing;
    job->across = make_turned_axis(def.width, corners.min, (double)view.scale.y / divisor,
                                   -(double)view.shear.x / divisor, box, smooth);
    job->down = make_turned_axis(def.height, corners.min, -(double)view.shear.y / divisor,
                                 (double)view.scale.x / divisor, box, smooth);
}

typedef struct cell_range {
    int first, end;
} cell_range;

static cell_range cells_of(const grid_axis *axis, int index) {
    const int group = sil_min_int(sil_max_int(axis->first + index, 0), axis->groups - 1);
    const int first = group * axis->group_size;
    return (cell_range){first, sil_min_int(first + axis->group_size, axis->cells)};
}

static double mean_of(const heatmap_job *job, const double *grid, cell_range columns,
                      cell_range rows) {
    double sum = 0;
    for (int z = rows.first; z < rows.end; z++) {
        const double *cells = grid + (size_t)z * (size_t)job->across.cells;
        for (int x = columns.first; x < columns.end; x++) {
            sum += cells[x];
        }
    }
    return sum / ((rows.end - rows.first) * (columns.end - columns.first));
}

// What is too faint to show would be slow as a subnormal float.
static float visible_part(double value, double top) {
    const double visible = value >= 1e-12 ? value : 0;
    return (float)(visible < top ? visible : top);
}

static void shade_species(const heatmap_job *job, shown_species species, cell_range rows,
                          float *shades) {
    const grid_axis across = job->across;
    const double top = species.scale > 0 ? SIL_HEATMAP_SHADES - 1 : SIL_HEATMAP_TOP;
    const double gain = species.scale > 0 ? top / species.scale : 1;
    if (across.group_size == 1 && rows.end - rows.first == 1) {
        const double *const cells = species.cells + (size_t)rows.first * (size_t)across.cells;
        // The part within the grid has a loop of its own, which the compiler can vectorise.
        const int first = sil_min_int(sil_max_int(-across.first, 0), across.count);
        const int end = sil_max_int(sil_min_int(across.cells - across.first, across.count), first);
        for (int i = 0; i < first; i++) {
            shades[i] = visible_part(cells[0] * gain, top);
        }
        for (int i = first; i < end; i++) {
            shades[i] = visible_part(cells[across.first + i] * gain, top);
        }
        for (int i = end; i < across.count; i++) {
            shades[i] = visible_part(cells[across.cells - 1] * gain, top);
        }
    } else {
        for (int i = 0; i < across.count; i++) {
            shades[i] =
                visible_part(mean_of(job, species.cells, cells_of(&across, i), rows) * gain, top);
        }
    }
    memset(shades + across.count, 0, (size_t)(job->shade_stride - across.count) * sizeof *shades);
    if (species.scale == 0) {
        job->kernels->shade(shades, job->shade_stride);
    }
}

static void mix_row(const heatmap_job *job, int worker, cell_range rows, float *channels) {
    const size_t stride = (size_t)job->shade_stride;
    float *const shades = job->species_rows + (size_t)worker * job->mix.count * stride;
    for (size_t i = 0; i < job->mix.count; i++) {
        shade_species(job, job->species[i], rows, shades + i * stride);
    }
    job->kernels->mix(&job->mix, shades, stride, SIL_HEATMAP_SHADES - 1, job->shade_stride,
                      channels, job->channel_stride);
}

static size_t channel_count(const heatmap_job *job) {
    return job->mix.count > 0 ? SIL_MIXED_CHANNELS : 1;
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
    const heatmap_job *job = context;
    const int end = sil_min_int((index + 1) * ROWS_PER_TASK, job->down.count);
    for (int row = index * ROWS_PER_TASK; row < end; row++) {
        float *shades = shades_of(job, row);
        const cell_range rows = cells_of(&job->down, row);
        if (job->mix.count > 0) {
            mix_row(job, worker, rows, shades);
        } else {
            shade_species(job, job->species[0], rows, shades);
        }
        if (job->solid != NULL) {
            find_walls(job, rows, job->walls + (size_t)row * (size_t)job->shade_stride);
        }
    }
}

static void paint_rows(int index, int worker, void *context) {
    const heatmap_job *job = context;
    const sil_pixel_box box = job->box;
    const size_t stride = (size_t)job->row_stride;
    const size_t four_rows = SIL_SPLINE_TAPS * stride;
    float *ring = job->worker_rows + (size_t)worker * channel_count(job) * four_rows;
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
                for (size_t c = 0; c < channel_count(job); c++) {
                    job->kernels->stretch(shades_of(job, row) + c * job->channel_stride,
                                          job->firsts, job->weights, job->row_stride,
                                          ring + c * four_rows + slot * stride);
                }
            }
            rows[row - first] = ring + slot * stride;
        }
        const int table = 2 * (y % 2) + box.left % 2;
        const int tables[2] = {job->down.smooth ? table : SIL_UNDITHERED,
                               job->down.smooth ? table ^ 1 : SIL_UNDITHERED};
        uint8_t *const pixels = sil_pixel_at(job->target, box.left, y);
        if (job->mix.count > 0) {
            job->kernels->paint_mixed(rows, four_rows, weights, job->target->order, tables,
                                      box.right - box.left, pixels);
        } else {
            job->kernels->paint(rows, weights, job->palette, tables, box.right - box.left, pixels);
        }
        if (job->solid != NULL) {
            sil_paint_walls(&(sil_walled_row){
                .shades = shades_of(job, first),
                .solid = job->walls + (size_t)first * (size_t)job->shade_stride,
                .stride = (size_t)job->shade_stride,
                .channel_stride = job->channel_stride,
                .firsts = job->firsts,
                .across = job->weights,
                .down = weights,
                .across_stride = stride,
                .palette = job->palette,
                .tables = tables,
                .count = box.right - box.left,
                .pixels = pixels,
            });
        }
    }
}

static bool is_within(const grid_axis *axis, int x, int y) {
    const double position = position_of(axis, x, y);
    return position >= 0 && position * axis->group_size < axis->cells;
}

static bool is_in_field(const heatmap_job *job, int x, int y) {
    return is_within(&job->across, x, y) && is_within(&job->down, x, y);
}

// From pixel (x, y) on. A smooth pixel's first tap is a group and a half before it, as in
// `taps_at`.
static sil_turned_axis along_row(const grid_axis *axis, int x, int y) {
    const double start = position_of(axis, x, y) - (axis->smooth ? 1.5 : 0) - axis->first;
    return (sil_turned_axis){(float)start, (float)axis->per_x,
                             (float)(axis->count - SIL_SPLINE_TAPS)};
}

static void paint_turned_rows(int index, int worker, void *context) {
    (void)worker;
    const heatmap_job *job = context;
    const sil_pixel_box box = job->box;
    const bool smooth = job->down.smooth;
    const int top = box.top + index * ROWS_PER_TASK;
    for (int y = top; y < sil_min_int(top + ROWS_PER_TASK, box.bottom); y++) {
        int left = box.left;
        int right = box.right;
        while (left < right && !is_in_field(job, left, y)) {
            left++;
        }
        while (left < right && !is_in_field(job, right - 1, y)) {
            right--;
        }
        if (left == right) {
            continue;
        }
        const int table = 2 * (y % 2) + left % 2;
        const sil_turned_row row = {
            .across = along_row(&job->across, left, y),
            .down = along_row(&job->down, left, y),
            .smooth = smooth,
            .shades = job->shades,
            .solid = job->walls,
            .stride = (size_t)job->shade_stride,
            .channel_stride = job->channel_stride,
            .palette = job->palette,
            .tables = {smooth ? table : SIL_UNDITHERED, smooth ? table ^ 1 : SIL_UNDITHERED},
            .count = right - left,
            .pixels = sil_pixel_at(job->target, left, y),
        };
        job->kernels->paint_turned(&row);
        if (row.solid != NULL) {
            sil_paint_turned_walls(&row);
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
    job->shades = sil_reserve(host, &painter->shades, channel_count(job) * shades, sizeof(float));
    job->firsts = sil_reserve(host, &painter->firsts, (size_t)job->row_stride, sizeof(uint32_t));
    job->weights = sil_reserve(host, &painter->rows, (1 + workers * channel_count(job)) * four_rows,
                               sizeof(float));
    if (job->shades == NULL || job->firsts == NULL || job->weights == NULL) {
        return false;
    }
    if (job->mix.count > 0) {
        job->channel_stride = shades;
        job->species_rows =
            sil_reserve(host, &painter->species_rows,
                        workers * job->mix.count * (size_t)job->shade_stride, sizeof(float));
        if (job->species_rows == NULL) {
            return false;
        }
    }
    job->worker_rows = job->weights + four_rows;
    job->walls = job->solid != NULL ? sil_reserve(host, &painter->walls, shades, 1) : NULL;
    return job->solid == NULL || job->walls != NULL;
}

static void choose_species(const sil_heatmap *heatmap, heatmap_job *job) {
    const sil_field_def def = sil_field_get_def(heatmap->field);
    if (def.species_count == 0) {
        job->species[0].cells = sil_field_get_cells(heatmap->field);
        return;
    }
    const bool shows_all = heatmap->species == SIL_ALL_SPECIES;
    const size_t first = shows_all ? 0 : heatmap->species;
    job->mix = sil_make_species_mix(def.species + first, shows_all ? def.species_count : 1);
    for (size_t i = 0; i < job->mix.count; i++) {
        job->species[i] = (shown_species){sil_field_get_species_cells(heatmap->field, first + i),
                                          def.species[first + i].scale};
    }
}

bool sil_paint_heatmap(sil_heatmap_painter *painter, const sil_host *host,
                       const sil_heatmap *heatmap, const sil_target *target) {
    const sil_pixel_box box = heatmap->box;
    heatmap_job job = {
        .kernels = sil_heatmap_for(sil_best_simd(host->simd_cap)),
        .target = target,
        .palette = &painter->palette,
        .solid = sil_field_get_solid(heatmap->field),
        .box = box,
    };
    choose_species(heatmap, &job);
    make_axes(heatmap, &job);
    if (!reserve_memory(painter, host, &job)) {
        return false;
    }
    if (!painter->has_palette || painter->palette.order != target->order) {
        sil_fill_palette(&painter->palette, target->order);
        painter->has_palette = true;
    }
    const bool is_upright = sil_is_upright(heatmap->view);
    if (is_upright) {
        find_column_taps(&job);
    }
    sil_run_tasks(host, shade_rows, sil_parts_for(job.down.count, ROWS_PER_TASK), &job);
    sil_run_tasks(host, is_upright ? paint_rows : paint_turned_rows,
                  sil_parts_for(box.bottom - box.top, ROWS_PER_TASK), &job);
    return true;
}

void sil_release_heatmap_painter(sil_heatmap_painter *painter, const sil_host *host) {
    sil_release(host, painter->shades.memory);
    sil_release(host, painter->firsts.memory);
    sil_release(host, painter->rows.memory);
    sil_release(host, painter->walls.memory);
    sil_release(host, painter->species_rows.memory);
}
