#include "sillage/batcher.h"

#include "core/host.h"
#include "core/wide.h"
#include "draw/block_quads.h"

#include <string.h>

enum { MOST_BINS = 16, BLOCKS_A_BIN = SIL_BATCH_CAPACITY / SIL_BLOCK_SIZE };

// The last vector of quads may reach past a full batch.
enum { BIN_VERTICES = 4 * (SIL_BATCH_CAPACITY + WF_MAX_LANES) };

// A queue that would outgrow these is drawn first.
enum { MOST_QUEUED = 8192, MOST_GROUPS = 256, NONE = -1 };

// All that the quads of one batch have in common.
typedef struct material {
    const char *sprite;
    void *texture;
    sil_blend blend;
    sil_filter filter;
    sil_color recolor;
} material;

// One emitter of a system, as it is to be drawn.
typedef struct layer {
    const sil_system *system;
    sil_sheet sheet; // Zeroed for whole sprites.
    int emitter;
    float alpha;
    sil_view view;
    int next; // In its group.
} layer;

// The queued layers that have one material and are drawn together.
typedef struct group {
    material material;
    int first, last;
} group;

// A bin collects quads for one call of the renderer. Each thread fills its own.
typedef struct bin {
    _Alignas(SIL_CACHE_LINE) sil_vec2 positions[BIN_VERTICES];
    sil_vec2 uvs[BIN_VERTICES];
    sil_rgba8 colors[BIN_VERTICES];
    sil_quads block; // The next block to add, whose vertices go straight into the arrays above.
    sil_drawing_extras extras;
    char sprite[SIL_SPRITE_CAPACITY];
    material material; // Its sprite is the copy above, since the system may go before the flush.
    int count;
} bin;

struct sil_batcher {
    sil_host host;
    sil_batch_fn *draw;
    sil_sprite_fn *find_sprite;
    void *user;
    bin *bins; // Between calls, only the first holds anything.
    int bin_count;
    uint16_t indices[6 * SIL_BATCH_CAPACITY];
    int queued_count, group_count;
    layer queued[MOST_QUEUED];
    group groups[MOST_GROUPS]; // In the order of drawing.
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
    batcher->find_sprite = NULL;
    batcher->user = user;
    batcher->queued_count = batcher->group_count = 0;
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

void sil_batcher_set_sprites(sil_batcher *batcher, sil_sprite_fn *find) {
    batcher->find_sprite = find;
}

static void draw_bin(const sil_batcher *batcher, bin *full) {
    if (full->count > 0) {
        const material *const of = &full->material;
        const sil_quad_batch batch = {full->positions, full->uvs,  full->colors, batcher->indices,
                                      full->count,     of->sprite, of->blend,    of->filter,
                                      of->texture,     of->recolor};
        batcher->draw(&batch, batcher->user);
    }
    full->count = 0;
}

static bool are_alike(const material *a, const material *b) {
    return a->texture == b->texture && a->blend == b->blend && a->filter == b->filter &&
           a->recolor.r == b->recolor.r && a->recolor.g == b->recolor.g &&
           a->recolor.b == b->recolor.b && a->recolor.a == b->recolor.a &&
           (a->texture != NULL || strcmp(a->sprite, b->sprite) == 0);
}

// Samples a block into the bin's spare room, and returns how many quads it has.
static int start_block(const sil_sampling *sampling, int index, bin *open) {
    return sil_start_quads(sampling, index, &open->extras, &open->block);
}

// The bin must have room for them.
static void add_block(const layer *added, const sil_sampling *sampling, const material *of,
                      bin *open) {
    sil_quads *const block = &open->block;
    if (open->count == 0) {
        open->material = *of;
        open->material.sprite = memcpy(open->sprite, of->sprite, strlen(of->sprite) + 1);
    }
    const size_t first = 4 * (size_t)open->count;
    const sil_vertices to = {open->positions + first, open->uvs + first, open->colors + first};
    sil_make_vertices(sampling, &open->extras, &added->view, block, &to);
    if (added->sheet.width > 0) {
        sil_place_on_sheet(&sampling->track->desc, &added->sheet, block, &to);
    }
    if (block->uvs != to.uvs) {
        memcpy(to.uvs, block->uvs, 4 * (size_t)block->count * sizeof *block->uvs);
    }
    open->count += block->count;
}

typedef struct fill_job {
    const layer *layer;
    const sil_sampling *sampling; // Its blocks are those that are left.
    const material *material;
    bin *bins;
} fill_job;

static void fill_bin(int index, int worker, void *context) {
    (void)worker;
    const fill_job *const job = context;
    bin *const open = &job->bins[index];
    const int first = job->sampling->blocks.first + index * BLOCKS_A_BIN;
    for (int i = first; i < first + BLOCKS_A_BIN && i < job->sampling->blocks.end; i++) {
        if (start_block(job->sampling, i, open) > 0) {
            add_block(job->layer, job->sampling, job->material, open);
        }
    }
}

static void add_layer(sil_batcher *batcher, const layer *added, const material *of) {
    sil_sampling sampling;
    if (!sil_start_drawing(added->system, added->emitter, added->alpha, &sampling)) {
        return;
    }
    bin *const open = batcher->bins;
    sil_block_range *const left = &sampling.blocks;
    while (batcher->bin_count > 1 && left->end - left->first > BLOCKS_A_BIN) {
        const int wanted = (left->end - left->first + BLOCKS_A_BIN - 1) / BLOCKS_A_BIN;
        const int bins = wanted < batcher->bin_count ? wanted : batcher->bin_count;
        fill_job job = {added, &sampling, of, batcher->bins};
        draw_bin(batcher, open);
        sil_run_tasks(&batcher->host, fill_bin, bins, &job);
        for (int i = 0; i < bins; i++) {
            draw_bin(batcher, &batcher->bins[i]);
        }
        left->first += bins * BLOCKS_A_BIN;
    }
    for (int i = left->first; i < left->end; i++) {
        if (start_block(&sampling, i, open) > 0) {
            if (open->count > 0 && (open->count + open->block.count > SIL_BATCH_CAPACITY ||
                                    !are_alike(&open->material, of))) {
                draw_bin(batcher, open);
            }
            add_block(added, &sampling, of, open);
        }
    }
}

static void empty_queue(sil_batcher *batcher) {
    for (const group *each = batcher->groups; each < batcher->groups + batcher->group_count;
         each++) {
        for (int i = each->first; i != NONE; i = batcher->queued[i].next) {
            add_layer(batcher, &batcher->queued[i], &each->material);
        }
    }
    batcher->queued_count = batcher->group_count = 0;
}

void sil_batcher_flush(sil_batcher *batcher) {
    empty_queue(batcher);
    draw_bin(batcher, batcher->bins);
}

// Completes a layer that has its system, alpha and view. False if it has no sprite.
static bool describe(const sil_batcher *batcher, int emitter, layer *made, material *of) {
    const sil_track *const track = sil_track_at(made->system, emitter);
    const sil_desc *const desc = &track->desc;
    sil_batch_sprite sprite = {0};
    if (batcher->find_sprite != NULL && !batcher->find_sprite(desc, &sprite, batcher->user)) {
        return false;
    }
    made->emitter = emitter;
    made->sheet = sprite.sheet;
    made->next = NONE;
    const sil_color recolor = made->system->style.recolor;
    *of = (material){desc->sprite, sprite.texture, track->blocks.blend, track->blocks.filter,
                     sprite.has_colors && recolor.a > 0 ? recolor : (sil_color){0}};
    return true;
}

static void add_emitters(sil_batcher *batcher, const sil_system *system, int first, int end,
                         float alpha, sil_view view) {
    empty_queue(batcher);
    layer added = {.system = system, .alpha = alpha, .view = view};
    for (int emitter = first; emitter < end; emitter++) {
        if (emitter + 1 < system->track_count) {
            sil_prefetch_track(sil_track_at(system, emitter + 1), true);
        }
        material of;
        if (describe(batcher, emitter, &added, &of)) {
            add_layer(batcher, &added, &of);
        }
    }
}

void sil_batcher_add_emitter(sil_batcher *batcher, const sil_system *system, int emitter,
                             float alpha, sil_view view) {
    const bool exists = emitter >= 0 && emitter < system->track_count;
    add_emitters(batcher, system, emitter, exists ? emitter + 1 : emitter, alpha, view);
}

void sil_batcher_add(sil_batcher *batcher, const sil_system *system, float alpha, sil_view view) {
    sil_prefetch_track(&system->first_track, true);
    add_emitters(batcher, system, 0, system->track_count, alpha, view);
}

// The first group from `place` on that has the material, or else the count of groups.
static int find_group(const sil_batcher *batcher, int place, const material *of) {
    while (place < batcher->group_count && !are_alike(&batcher->groups[place].material, of)) {
        place++;
    }
    return place;
}

// Queues a layer, whose material is the first of `count` that its system has left, and returns its
// group. That is not before `previous`, the group of the layer below it, or NONE. A new group goes
// as late as it can while the system's later layers can still join theirs.
static int join_group(sil_batcher *batcher, int previous, const layer *added,
                      const material *materials, int count) {
    const int index = batcher->queued_count++;
    batcher->queued[index] = *added;
    int place = find_group(batcher, previous == NONE ? 0 : previous, materials);
    if (place < batcher->group_count) {
        batcher->queued[batcher->groups[place].last].next = index;
        batcher->groups[place].last = index;
        return place;
    }
    for (int i = 1; i < count; i++) {
        const int needed = find_group(batcher, previous + 1, &materials[i]);
        place = needed < place ? needed : place;
    }
    memmove(&batcher->groups[place + 1], &batcher->groups[place],
            (size_t)(batcher->group_count++ - place) * sizeof(group));
    batcher->groups[place] = (group){*materials, index, index};
    return place;
}

void sil_batcher_queue(sil_batcher *batcher, const sil_system *system, float alpha, sil_view view) {
    layer layers[SIL_MAX_EMITTERS];
    material materials[SIL_MAX_EMITTERS];
    int count = 0;
    for (int emitter = 0; emitter < sil_get_emitter_count(system); emitter++) {
        layers[count] = (layer){.system = system, .alpha = alpha, .view = view};
        count += describe(batcher, emitter, &layers[count], &materials[count]) &&
                 sil_has_blocks(system, emitter);
    }
    if (batcher->queued_count + count > MOST_QUEUED || batcher->group_count + count > MOST_GROUPS) {
        empty_queue(batcher);
    }
    for (int i = 0, place = NONE; i < count; i++) {
        place = join_group(batcher, place, &layers[i], &materials[i], count - i);
    }
}
