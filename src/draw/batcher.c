#include "sillage/batcher.h"

#include "core/host.h"

#include <string.h>

enum { MOST_BINS = 16, BLOCKS_A_BIN = SIL_BATCH_CAPACITY / SIL_BLOCK_SIZE };

// A bin collects quads for one call of the renderer. Each thread fills its own.
typedef struct bin {
    _Alignas(SIL_CACHE_LINE) sil_vec2 positions[4 * SIL_BATCH_CAPACITY];
    sil_vec2 uvs[4 * SIL_BATCH_CAPACITY];
    sil_rgba8 colors[4 * SIL_BATCH_CAPACITY];
    sil_quads block; // The next block to add.
    char sprite[SIL_SPRITE_CAPACITY];
    sil_blend blend;
    int count;
} bin;

struct sil_batcher {
    sil_host host;
    sil_batch_fn *draw;
    void *user;
    bin *bins; // Between calls, only the first holds anything.
    int bin_count;
    uint16_t indices[6 * SIL_BATCH_CAPACITY];
};

sil_batcher *sil_create_batcher(const sil_host *host, sil_batch_fn *draw, void *user) {
    const int bin_count = sil_worker_count(host) < MOST_BINS ? sil_worker_count(host) : MOST_BINS;
    sil_batcher *const batcher = sil_allocate(host, 1, sizeof *batcher);
    bin *const bins = batcher != NULL ? sil_allocate(host, (size_t)bin_count, sizeof *bins) : NULL;
    if (bins == NULL) {
        sil_release(host, batcher);
        return NULL;
    }
    batcher->host = *host;
    batcher->draw = draw;
    batcher->user = user;
    batcher->bins = bins;
    batcher->bin_count = bin_count;
    for (int i = 0; i < bin_count; i++) {
        bins[i].count = 0;
    }
    uint32_t first[6];
    sil_fill_quad_indices(first, 1);
    for (uint32_t i = 0; i < 6 * SIL_BATCH_CAPACITY; i++) {
        batcher->indices[i] = (uint16_t)(i / 6 * 4 + first[i % 6]);
    }
    return batcher;
}

void sil_destroy_batcher(sil_batcher *batcher) {
    if (batcher != NULL) {
        sil_release(&batcher->host, batcher->bins);
        sil_release(&batcher->host, batcher);
    }
}

static void draw_bin(const sil_batcher *batcher, bin *full) {
    const sil_quad_batch batch = {full->positions, full->uvs,    full->colors, batcher->indices,
                                  full->count,     full->sprite, full->blend};
    if (batch.count > 0) {
        batcher->draw(&batch, batcher->user);
    }
    full->count = 0;
}

void sil_batcher_flush(sil_batcher *batcher) {
    draw_bin(batcher, batcher->bins);
}

static bool fits_block(const bin *open) {
    return open->count == 0 ||
           (open->count + open->block.count <= SIL_BATCH_CAPACITY &&
            open->blend == open->block.blend && strcmp(open->sprite, open->block.sprite) == 0);
}

static void add_block(bin *open) {
    const sil_quads *const block = &open->block;
    if (open->count == 0) {
        memcpy(open->sprite, block->sprite, strlen(block->sprite) + 1);
        open->blend = block->blend;
    }
    const size_t first = 4 * (size_t)open->count;
    const size_t count = 4 * (size_t)block->count;
    memcpy(open->positions + first, block->positions, count * sizeof *block->positions);
    memcpy(open->uvs + first, block->uvs, count * sizeof *block->uvs);
    memcpy(open->colors + first, block->colors, count * sizeof *block->colors);
    open->count += block->count;
}

// Blocks `first` up to `end` of a system, which share a sprite and a blend mode.
typedef struct block_run {
    const sil_system *system;
    float alpha;
    sil_view view;
    int first, end;
    bin *bins;
} block_run;

static void fill_bin(int index, int worker, void *context) {
    (void)worker;
    const block_run *const blocks = context;
    bin *const open = &blocks->bins[index];
    const int first = blocks->first + index * BLOCKS_A_BIN;
    for (int i = first; i < first + BLOCKS_A_BIN && i < blocks->end; i++) {
        if (sil_build_quads(blocks->system, i, blocks->alpha, blocks->view, &open->block) > 0) {
            add_block(open);
        }
    }
}

static void add_run(sil_batcher *batcher, block_run blocks) {
    while (batcher->bin_count > 1 && blocks.end - blocks.first > BLOCKS_A_BIN) {
        const int wanted = (blocks.end - blocks.first + BLOCKS_A_BIN - 1) / BLOCKS_A_BIN;
        const int bins = wanted < batcher->bin_count ? wanted : batcher->bin_count;
        sil_batcher_flush(batcher);
        sil_run_tasks(&batcher->host, fill_bin, bins, &blocks);
        for (int i = 0; i < bins; i++) {
            draw_bin(batcher, &batcher->bins[i]);
        }
        blocks.first += bins * BLOCKS_A_BIN;
    }
    bin *const open = batcher->bins;
    for (int i = blocks.first; i < blocks.end; i++) {
        if (sil_build_quads(blocks.system, i, blocks.alpha, blocks.view, &open->block) > 0) {
            if (!fits_block(open)) {
                draw_bin(batcher, open);
            }
            add_block(open);
        }
    }
}

void sil_batcher_add_emitter(sil_batcher *batcher, const sil_system *system, int emitter,
                             float alpha, sil_view view) {
    const sil_block_range blocks = sil_get_emitter_blocks(system, emitter);
    add_run(batcher, (block_run){system, alpha, view, blocks.first, blocks.end, batcher->bins});
}

void sil_batcher_add(sil_batcher *batcher, const sil_system *system, float alpha, sil_view view) {
    for (int emitter = 0; emitter < sil_get_emitter_count(system); emitter++) {
        sil_batcher_add_emitter(batcher, system, emitter, alpha, view);
    }
}
