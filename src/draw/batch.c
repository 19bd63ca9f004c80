#include "draw/batch.h"

enum {
    // Parking costs memory for every pixel, so a large picture gets a large batch instead.
    PIXELS_PER_STAMP = 16,
    MIN_CAPACITY = 3 << 16,
    MAX_CAPACITY = 3 << 19,
    BLOCKS_PER_TASK = 16,
    LISTS_PER_WORKER = 3,
};

// Stamps are binned in two passes, by row and then by column. A worker keeps the first pass while
// its tiles stay in one row.
typedef struct sil_batch_worker {
    sil_tile tile;
    sil_quads quads;
    int row, row_count;
    uint32_t *row_stamps, *row_column_ranges, *tile_stamps;
} sil_batch_worker;

void sil_begin_batch(sil_batch *batch, const sil_host *host, const sil_target *target,
                     bool keeps_alpha) {
    batch->host = host;
    batch->simd = sil_best_simd(host->simd_cap);
    batch->target = *target;
    batch->keeps_alpha = keeps_alpha;
    batch->tile_columns = sil_parts_for(target->width, SIL_TILE_WIDTH);
    batch->tile_rows = sil_parts_for(target->height, SIL_TILE_HEIGHT);
    batch->count = 0;
    const int wanted = target->width * target->height / PIXELS_PER_STAMP;
    batch->capacity = sil_min_int(sil_max_int(wanted, MIN_CAPACITY), MAX_CAPACITY);
    batch->has_parked = false;
    batch->stamps = NULL;
    batch->segments = NULL;
}

static bool reserve_stamps(sil_batch *batch) {
    const sil_host *host = batch->host;
    const size_t workers = (size_t)sil_worker_count(host);
    const size_t length = (size_t)batch->capacity + WF_MAX_LANES;
    uint32_t *lists = sil_reserve(host, &batch->list_memory, length,
                                  (2 + LISTS_PER_WORKER * workers) * sizeof *lists);
    batch->workers = sil_reserve(host, &batch->worker_memory, workers, sizeof *batch->workers);
    if (lists == NULL || batch->workers == NULL) {
        return false;
    }
    batch->row_ranges = lists;
    batch->column_ranges = lists + length;
    for (size_t i = 0; i < workers; i++) {
        sil_batch_worker *worker = &batch->workers[i];
        // The widest vectors pass over floats beyond the loaded pixels.
        memset(&worker->tile, 0, sizeof worker->tile);
        worker->row_stamps = lists + (2 + LISTS_PER_WORKER * i) * length;
        worker->row_column_ranges = worker->row_stamps + length;
        worker->tile_stamps = worker->row_column_ranges + length;
    }
    batch->stamps = sil_reserve(host, &batch->stamp_memory, length, sizeof *batch->stamps);
    return batch->stamps != NULL;
}

static bool reserve_segments(sil_batch *batch) {
    batch->segments = sil_reserve(batch->host, &batch->segment_memory, (size_t)batch->capacity,
                                  sizeof *batch->segments);
    return batch->segments != NULL;
}

typedef struct draw_job {
    const sil_batch *batch;
    const sil_tile_kernels *tiles;
    const sil_blend_kernels *blend;
    const sil_segment_kernels *segment;
    bool parks;
} draw_job;

// Fills the worker's `tile_stamps` and returns their number.
static int find_stamps(const draw_job *job, sil_batch_worker *worker, int column, int row) {
    const sil_batch *batch = job->batch;
    if (worker->row != row) {
        worker->row = row;
        worker->row_count =
            job->tiles->choose(batch->row_ranges, NULL, batch->count, row, worker->row_stamps);
        for (int i = 0; i < worker->row_count; i++) {
            worker->row_column_ranges[i] = batch->column_ranges[worker->row_stamps[i]];
        }
    }
    return job->tiles->choose(worker->row_column_ranges, worker->row_stamps, worker->row_count,
                              column, worker->tile_stamps);
}

static sil_pixel_box tile_box(const sil_target *target, int column, int row) {
    return (sil_pixel_box){(int16_t)(column * SIL_TILE_WIDTH), (int16_t)(row * SIL_TILE_HEIGHT),
                           (int16_t)sil_min_int((column + 1) * SIL_TILE_WIDTH, target->width),
                           (int16_t)sil_min_int((row + 1) * SIL_TILE_HEIGHT, target->height)};
}

// Runs of plain stamps, and the segments between them.
static void draw_stamps(const draw_job *job, sil_tile *tile, const uint32_t *list, int count) {
    const sil_batch *batch = job->batch;
    int first = 0;
    for (int i = 0; batch->segments != NULL && i < count; i++) {
        const sil_stamp *stamp = &batch->stamps[list[i]];
        if (stamp->mip == NULL) {
            if (first < i) {
                job->blend->draw(tile, batch->stamps, list + first, i - first);
            }
            job->segment->draw(tile, stamp, &batch->segments[list[i]]);
            first = i + 1;
        }
    }
    job->blend->draw(tile, batch->stamps, list + first, count - first);
}

static void draw_tile(int index, int worker_index, void *context) {
    const draw_job *job = context;
    const sil_batch *batch = job->batch;
    sil_batch_worker *worker = &batch->workers[worker_index];
    const int column = index % batch->tile_columns;
    const int row = index / batch->tile_columns;
    const int count = find_stamps(job, worker, column, row);
    const bool is_parked = batch->has_parked && !sil_box_is_empty(batch->parked[index].box);
    if (count == 0 && !is_parked) {
        return;
    }
    sil_tile *tile = is_parked ? &batch->parked[index] : &worker->tile;
    if (!is_parked) {
        tile->box = tile_box(&batch->target, column, row);
        tile->keeps_alpha = batch->keeps_alpha;
        job->tiles->load(tile, &batch->target);
    }
    draw_stamps(job, tile, worker->tile_stamps, count);
    if (!job->parks) {
        job->tiles->store(tile, &batch->target);
    } else if (!is_parked) {
        batch->parked[index] = *tile;
    }
}

static void draw_tiles(sil_batch *batch, bool parks) {
    draw_job job = {batch, sil_tile_for(batch->simd), sil_blend_for(batch->simd),
                    sil_segment_for(batch->simd), parks};
    for (int i = 0; i < sil_worker_count(batch->host); i++) {
        batch->workers[i].row = -1;
    }
    sil_run_tasks(batch->host, draw_tile, batch->tile_columns * batch->tile_rows, &job);
    batch->count = 0;
}

static bool make_room_for_block(sil_batch *batch) {
    if (batch->stamps == NULL) {
        return reserve_stamps(batch);
    }
    if (batch->count + SIL_BLOCK_SIZE <= batch->capacity) {
        return true;
    }
    if (!batch->has_parked) {
        const size_t tiles = (size_t)batch->tile_columns * (size_t)batch->tile_rows;
        batch->parked = sil_reserve(batch->host, &batch->parked_memory, tiles, sizeof(sil_tile));
        if (batch->parked == NULL) {
            return false;
        }
        for (size_t i = 0; i < tiles; i++) {
            batch->parked[i].box = (sil_pixel_box){0};
        }
        batch->has_parked = true;
    }
    draw_tiles(batch, true);
    return true;
}

// Puts the quads at `first` and after, and returns where they end.
static int put_quads(const sil_batch *batch, int first, const sil_quads *quads,
                     const sil_stamp_source *brush) {
    if (quads->segments > 0) {
        const sil_segment_list list = {batch->segments + first, batch->stamps + first,
                                       batch->row_ranges + first, batch->column_ranges + first};
        return first + sil_make_segments(quads, brush, list);
    }
    return first + sil_stamp_for(batch->simd)
                       ->make(quads, brush, batch->stamps + first, batch->row_ranges + first,
                              batch->column_ranges + first);
}

bool sil_batch_quads(sil_batch *batch, const sil_quads *quads, const sil_stamp_source *brush) {
    if (!make_room_for_block(batch) || (quads->segments > 0 && !reserve_segments(batch))) {
        return false;
    }
    batch->count = put_quads(batch, batch->count, quads, brush);
    return true;
}

typedef struct system_job {
    const sil_batch *batch;
    const sil_system *system;
    const sil_stamp_source *brush;
    sil_view view;
    float alpha;
    int first_block, block_count;
} system_job;

// Each task owns room for full blocks, and marks what it does not use as meeting no tile.
static void put_blocks(int index, int worker, void *context) {
    const system_job *job = context;
    const sil_batch *batch = job->batch;
    sil_quads *quads = &batch->workers[worker].quads;
    const int first = index * BLOCKS_PER_TASK;
    const int end = sil_min_int(first + BLOCKS_PER_TASK, job->block_count);
    int at = batch->count + first * SIL_BLOCK_SIZE;
    for (int block = first; block < end; block++) {
        sil_build_quads(job->system, job->first_block + block, job->alpha, job->view, quads);
        at = put_quads(batch, at, quads, job->brush);
    }
    const int unused = batch->count + end * SIL_BLOCK_SIZE - at;
    memset(batch->row_ranges + at, 0, (size_t)unused * sizeof *batch->row_ranges);
}

bool sil_batch_emitter(sil_batch *batch, const sil_system *system, int emitter, float alpha,
                       sil_view view, const sil_stamp_source *brush) {
    if (sil_get_emitter(system, emitter)->ribbon.seconds > 0 && !reserve_segments(batch)) {
        return false;
    }
    const sil_block_range blocks = sil_get_emitter_blocks(system, emitter);
    system_job job = {batch, system, brush, view, alpha, blocks.first, 0};
    for (; job.first_block < blocks.end; job.first_block += job.block_count) {
        if (!make_room_for_block(batch)) {
            return false;
        }
        job.block_count = sil_min_int(blocks.end - job.first_block,
                                      (batch->capacity - batch->count) / SIL_BLOCK_SIZE);
        sil_run_tasks(batch->host, put_blocks, sil_parts_for(job.block_count, BLOCKS_PER_TASK),
                      &job);
        batch->count += job.block_count * SIL_BLOCK_SIZE;
    }
    return true;
}

void sil_flush_batch(sil_batch *batch) {
    if (batch->count > 0 || batch->has_parked) {
        draw_tiles(batch, false);
        batch->has_parked = false;
    }
}

void sil_release_batch(sil_batch *batch, const sil_host *host) {
    sil_release(host, batch->stamp_memory.memory);
    sil_release(host, batch->segment_memory.memory);
    sil_release(host, batch->list_memory.memory);
    sil_release(host, batch->worker_memory.memory);
    sil_release(host, batch->parked_memory.memory);
}
