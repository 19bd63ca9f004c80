#include "draw/stamp_queue.h"

#include "draw/atlas.h"

enum {
    // Parking costs memory for every pixel, so a large picture gets a large queue instead.
    PIXELS_PER_STAMP = 16,
    MIN_CAPACITY = 3 << 16,
    MAX_CAPACITY = 3 << 19,
    BLOCKS_PER_TASK = 16,
    LISTS_PER_WORKER = 3,
};

// A tile finds its stamps in two passes: those in its row of tiles, and of these, those in its
// column. A worker reuses the first pass while its tiles stay in one row.
typedef struct sil_queue_worker {
    sil_tile tile;
    sil_quads quads;
    int row, row_count;
    uint32_t *row_stamps, *row_column_ranges, *tile_stamps;
} sil_queue_worker;

void sil_begin_stamp_queue(sil_stamp_queue *queue, const sil_host *host, const sil_target *target,
                           bool keeps_alpha) {
    queue->host = host;
    queue->simd = sil_best_simd(host->simd_cap);
    queue->target = *target;
    queue->keeps_alpha = keeps_alpha;
    queue->tile_columns = sil_parts_for(target->width, SIL_TILE_WIDTH);
    queue->tile_rows = sil_parts_for(target->height, SIL_TILE_HEIGHT);
    queue->count = 0;
    const int wanted = target->width * target->height / PIXELS_PER_STAMP;
    queue->capacity = sil_min_int(sil_max_int(wanted, MIN_CAPACITY), MAX_CAPACITY);
    queue->has_parked = false;
    queue->has_nearest = false;
    queue->stamps = NULL;
    queue->segments = NULL;
}

static bool reserve_stamps(sil_stamp_queue *queue) {
    const sil_host *host = queue->host;
    const size_t workers = (size_t)sil_worker_count(host);
    const size_t length = (size_t)queue->capacity + WF_MAX_LANES;
    uint32_t *lists = sil_reserve(host, &queue->list_memory, length,
                                  (2 + LISTS_PER_WORKER * workers) * sizeof *lists);
    queue->workers = sil_reserve(host, &queue->worker_memory, workers, sizeof *queue->workers);
    if (lists == NULL || queue->workers == NULL) {
        return false;
    }
    queue->row_ranges = lists;
    queue->column_ranges = lists + length;
    for (size_t i = 0; i < workers; i++) {
        sil_queue_worker *worker = &queue->workers[i];
        // The widest vectors also read floats beyond the loaded pixels.
        memset(&worker->tile, 0, sizeof worker->tile);
        worker->row_stamps = lists + (2 + LISTS_PER_WORKER * i) * length;
        worker->row_column_ranges = worker->row_stamps + length;
        worker->tile_stamps = worker->row_column_ranges + length;
    }
    queue->stamps = sil_reserve(host, &queue->stamp_memory, length, sizeof *queue->stamps);
    return queue->stamps != NULL;
}

static bool reserve_segments(sil_stamp_queue *queue) {
    queue->segments = sil_reserve(queue->host, &queue->segment_memory, (size_t)queue->capacity,
                                  sizeof *queue->segments);
    return queue->segments != NULL;
}

typedef struct draw_job {
    const sil_stamp_queue *queue;
    const sil_tile_kernels *tiles;
    const sil_blend_kernels *blend;
    const sil_nearest_kernels *nearest;
    const sil_segment_kernels *segment;
    bool parks;
} draw_job;

// Fills the worker's `tile_stamps` and returns their number.
static int find_stamps(const draw_job *job, sil_queue_worker *worker, int column, int row) {
    const sil_stamp_queue *queue = job->queue;
    if (worker->row != row) {
        worker->row = row;
        worker->row_count =
            job->tiles->choose(queue->row_ranges, NULL, queue->count, row, worker->row_stamps);
        for (int i = 0; i < worker->row_count; i++) {
            worker->row_column_ranges[i] = queue->column_ranges[worker->row_stamps[i]];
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

// Draws each run of plain stamps in one call, and the others between them one by one.
static void draw_stamps(const draw_job *job, sil_tile *tile, const uint32_t *list, int count) {
    const sil_stamp_queue *queue = job->queue;
    int first = 0;
    const bool has_others = queue->segments != NULL || queue->has_nearest;
    for (int i = 0; has_others && i < count; i++) {
        const sil_stamp *stamp = &queue->stamps[list[i]];
        if (stamp->mip == NULL || stamp->nearest) {
            if (first < i) {
                job->blend->draw(tile, queue->stamps, list + first, i - first);
            }
            if (stamp->mip == NULL) {
                job->segment->draw(tile, stamp, &queue->segments[list[i]]);
            } else {
                job->nearest->draw(tile, stamp);
            }
            first = i + 1;
        }
    }
    job->blend->draw(tile, queue->stamps, list + first, count - first);
}

static void draw_tile(int index, int worker_index, void *context) {
    const draw_job *job = context;
    const sil_stamp_queue *queue = job->queue;
    sil_queue_worker *worker = &queue->workers[worker_index];
    const int column = index % queue->tile_columns;
    const int row = index / queue->tile_columns;
    const int count = find_stamps(job, worker, column, row);
    const bool is_parked = queue->has_parked && !sil_box_is_empty(queue->parked[index].box);
    if (count == 0 && !is_parked) {
        return;
    }
    sil_tile *tile = is_parked ? &queue->parked[index] : &worker->tile;
    if (!is_parked) {
        tile->box = tile_box(&queue->target, column, row);
        tile->keeps_alpha = queue->keeps_alpha;
        job->tiles->load(tile, &queue->target);
    }
    draw_stamps(job, tile, worker->tile_stamps, count);
    if (!job->parks) {
        job->tiles->store(tile, &queue->target);
    } else if (!is_parked) {
        queue->parked[index] = *tile;
    }
}

static void draw_tiles(sil_stamp_queue *queue, bool parks) {
    draw_job job = {queue,
                    sil_tile_for(queue->simd),
                    sil_blend_for(queue->simd),
                    sil_nearest_for(queue->simd),
                    sil_segment_for(queue->simd),
                    parks};
    for (int i = 0; i < sil_worker_count(queue->host); i++) {
        queue->workers[i].row = -1;
    }
    sil_run_tasks(queue->host, draw_tile, queue->tile_columns * queue->tile_rows, &job);
    queue->count = 0;
}

static bool make_room_for_block(sil_stamp_queue *queue) {
    if (queue->stamps == NULL) {
        return reserve_stamps(queue);
    }
    if (queue->count + SIL_BLOCK_SIZE <= queue->capacity) {
        return true;
    }
    if (!queue->has_parked) {
        const size_t tiles = (size_t)queue->tile_columns * (size_t)queue->tile_rows;
        queue->parked = sil_reserve(queue->host, &queue->parked_memory, tiles, sizeof(sil_tile));
        if (queue->parked == NULL) {
            return false;
        }
        for (size_t i = 0; i < tiles; i++) {
            queue->parked[i].box = (sil_pixel_box){0};
        }
        queue->has_parked = true;
    }
    draw_tiles(queue, true);
    return true;
}

// Puts the quads at `first` and after, and returns where they end.
static int put_quads(const sil_stamp_queue *queue, int first, const sil_quads *quads,
                     const sil_stamp_source *source) {
    if (quads->segments > 0) {
        const sil_segment_list list = {queue->segments + first, queue->stamps + first,
                                       queue->row_ranges + first, queue->column_ranges + first};
        return first + sil_make_segments(quads, source, list);
    }
    return first + sil_stamp_for(queue->simd)
                       ->make(quads, source, queue->stamps + first, queue->row_ranges + first,
                              queue->column_ranges + first);
}

bool sil_queue_quads(sil_stamp_queue *queue, const sil_quads *quads,
                     const sil_stamp_source *source) {
    if (!make_room_for_block(queue) || (quads->segments > 0 && !reserve_segments(queue))) {
        return false;
    }
    queue->has_nearest |= quads->filter == SIL_FILTER_NEAREST;
    queue->count = put_quads(queue, queue->count, quads, source);
    return true;
}

typedef struct system_job {
    const sil_stamp_queue *queue;
    const sil_system *system;
    const sil_stamp_source *source;
    sil_view view;
    float alpha;
    int first_block, block_count;
} system_job;

// Each task owns room for full blocks, and marks what it does not use as meeting no tile.
static void put_blocks(int index, int worker, void *context) {
    const system_job *job = context;
    const sil_stamp_queue *queue = job->queue;
    sil_quads *quads = &queue->workers[worker].quads;
    const int first = index * BLOCKS_PER_TASK;
    const int end = sil_min_int(first + BLOCKS_PER_TASK, job->block_count);
    int at = queue->count + first * SIL_BLOCK_SIZE;
    for (int block = first; block < end; block++) {
        sil_build_quads(job->system, job->first_block + block, job->alpha, job->view, quads);
        const sil_texture *const texture = job->source->texture;
        if (texture->is_sequence && quads->count > 0) {
            sil_play_sequence(sil_get_emitter(job->system, quads->particles.emitter), texture->ends,
                              texture->cell_count, &quads->particles);
        }
        at = put_quads(queue, at, quads, job->source);
    }
    const int unused = queue->count + end * SIL_BLOCK_SIZE - at;
    memset(queue->row_ranges + at, 0, (size_t)unused * sizeof *queue->row_ranges);
}

bool sil_queue_emitter(sil_stamp_queue *queue, const sil_system *system, int emitter, float alpha,
                       sil_view view, const sil_stamp_source *source) {
    const sil_desc *const desc = sil_get_emitter(system, emitter);
    if ((desc->ribbon.seconds > 0 || desc->trail) && !reserve_segments(queue)) {
        return false;
    }
    queue->has_nearest |= desc->filter == SIL_FILTER_NEAREST;
    const sil_block_range blocks = sil_get_emitter_blocks(system, emitter);
    system_job job = {queue, system, source, view, alpha, blocks.first, 0};
    for (; job.first_block < blocks.end; job.first_block += job.block_count) {
        if (!make_room_for_block(queue)) {
            return false;
        }
        job.block_count = sil_min_int(blocks.end - job.first_block,
                                      (queue->capacity - queue->count) / SIL_BLOCK_SIZE);
        sil_run_tasks(queue->host, put_blocks, sil_parts_for(job.block_count, BLOCKS_PER_TASK),
                      &job);
        queue->count += job.block_count * SIL_BLOCK_SIZE;
    }
    return true;
}

void sil_flush_stamp_queue(sil_stamp_queue *queue) {
    if (queue->count > 0 || queue->has_parked) {
        draw_tiles(queue, false);
        queue->has_parked = false;
    }
}

void sil_release_stamp_queue(sil_stamp_queue *queue, const sil_host *host) {
    sil_release(host, queue->stamp_memory.memory);
    sil_release(host, queue->segment_memory.memory);
    sil_release(host, queue->list_memory.memory);
    sil_release(host, queue->worker_memory.memory);
    sil_release(host, queue->parked_memory.memory);
}
