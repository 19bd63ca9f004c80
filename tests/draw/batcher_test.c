#include "support/particles.h"

#include <string.h>

enum { MOST_QUADS = 100000 };

typedef struct vertices {
    sil_vec2 positions[4 * MOST_QUADS], uvs[4 * MOST_QUADS];
    sil_rgba8 colors[4 * MOST_QUADS];
    char looks[MOST_QUADS]; // The sprite's second letter, plus the blend mode.
    size_t count;
    int batches;
} vertices;

static void keep_batch(const sil_quad_batch *batch, void *user) {
    vertices *all = user;
    const size_t count = (size_t)batch->count;
    memcpy(all->positions + 4 * all->count, batch->positions, count * sizeof(sil_vec2[4]));
    memcpy(all->uvs + 4 * all->count, batch->uvs, count * sizeof(sil_vec2[4]));
    memcpy(all->colors + 4 * all->count, batch->colors, count * sizeof(sil_rgba8[4]));
    memset(all->looks + all->count, batch->sprite[1] + 64 * (int)batch->blend, count);
    all->count += count;
    all->batches++;
    assert_true(batch->indices == NULL || batch->indices[6 * count - 1] == 4 * count - 1);
}

static void keep_blocks(const sil_system *system, vertices *all) {
    sil_quads quads;
    for (int index = 0; index < sil_get_block_count(system); index++) {
        sil_build_quads(system, index, 0.5F, sil_default_view(), &quads);
        keep_batch(&(sil_quad_batch){.positions = quads.positions,
                                     .uvs = quads.uvs,
                                     .colors = quads.colors,
                                     .count = quads.count,
                                     .sprite = quads.sprite,
                                     .blend = quads.blend},
                   all);
    }
}

static void run_backwards(sil_task_fn *task, int task_count, void *context, void *user) {
    ++*(int *)user;
    while (task_count-- > 0) {
        task(task_count, task_count % 3, context);
    }
}

static vertices batched;
static vertices plain;

// Returns the number of batches.
static int draw_both_ways(const sil_host *host, const sil_desc *descs, int count) {
    memset(&batched, 0, sizeof batched);
    memset(&plain, 0, sizeof plain);
    sil_batcher *batcher = sil_create_batcher(host, keep_batch, &batched);
    for (int i = 0; i < count; i++) {
        sil_system *system = start_system(&descs[i], (uint64_t)i, ORIGIN);
        sil_update(system, 0.5, ORIGIN);
        sil_batcher_add(batcher, system, 0.5F, sil_default_view());
        keep_blocks(system, &plain);
        sil_destroy_system(system);
    }
    sil_batcher_flush(batcher);
    sil_batcher_flush(batcher);
    sil_destroy_batcher(batcher);
    plain.batches = batched.batches;
    assert_memory_equal(&batched, &plain, sizeof plain);
    return batched.batches;
}

static sil_desc spray(int count) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(count);
    desc.lifetime = sil_range_float(0.45F, 2);
    desc.speed = sil_range_float(1, 2);
    desc.color_over_lifetime = sil_over_lifetime_v4((sil_color){1, 0, 0, 1}, (sil_color){0});
    return desc;
}

static void neighbours_that_look_alike_share_a_batch(NO_STATE) {
    sil_desc descs[] = {spray(300), spray(50), spray(50), spray(50), spray(50), spray(50)};
    descs[2].blend = descs[3].blend = SIL_BLEND_ADDITIVE;
    sil_set_sprite(&descs[5], "spark", NULL);
    const sil_host host = sil_default_host();
    assert_int_equal(draw_both_ways(&host, descs, SIL_COUNT_OF(descs)), 4);
}

static void a_large_system_comes_in_order_from_one_thread_or_several(NO_STATE) {
    const sil_desc descs[] = {spray(10), spray(90000), spray(10)};
    sil_host host = sil_default_host();
    assert_int_equal(draw_both_ways(&host, descs, 3), 6);
    int runs = 0;
    host.threads = (sil_threads){run_backwards, 3, &runs};
    assert_int_equal(draw_both_ways(&host, descs, 3), 8);
    assert_int_equal(runs, 2);
}

static void emitters_come_in_order_together_or_one_by_one(NO_STATE) {
    static sil_effect effect = {.count = 4};
    effect.emitters[0] = spray(30000);
    effect.emitters[0].flipbook.columns = 4;
    effect.emitters[1] = spray(4000);
    effect.emitters[1].ribbon = (sil_ribbon){0.2F, 9, 0, 0};
    sil_set_sprite(&effect.emitters[1], "spark", NULL);
    effect.emitters[2] = effect.emitters[3] = spray(70);
    effect.emitters[3].blend = SIL_BLEND_ADDITIVE;
    const sil_system_def def = sil_default_system_def();
    sil_system *system = sil_create_system(&def);
    assert_true(sil_play_effect(system, &effect, 0, ORIGIN));
    sil_update(system, 0.4, ORIGIN);
    memset(&plain, 0, sizeof plain);
    keep_blocks(system, &plain);
    assert_int_equal(plain.count, 30000 + 9 * 4000 + 2 * 70);
    for (int round = 0; round < 4; round++) {
        int runs = 0;
        sil_host host = sil_default_host();
        if (round >= 2) {
            host.threads = (sil_threads){run_backwards, 3, &runs};
        }
        memset(&batched, 0, sizeof batched);
        sil_batcher *batcher = sil_create_batcher(&host, keep_batch, &batched);
        if (round % 2 == 0) {
            sil_batcher_add(batcher, system, 0.5F, sil_default_view());
        }
        for (int emitter = 0; round % 2 == 1 && emitter <= effect.count; emitter++) {
            sil_batcher_add_emitter(batcher, system, emitter, 0.5F, sil_default_view());
        }
        sil_batcher_flush(batcher);
        sil_destroy_batcher(batcher);
        assert_int_equal(runs, round >= 2 ? 2 : 0);
        plain.batches = batched.batches;
        assert_memory_equal(&batched, &plain, sizeof plain);
    }
    sil_destroy_system(system);
}

static void a_batcher_without_memory_leaks_none(NO_STATE) {
    for (size_t fail_from = 1; fail_from <= 2; fail_from++) {
        test_heap heap = {.fail_from = fail_from};
        sil_host host = sil_default_host();
        host.allocator = test_allocator(&heap);
        assert_null(sil_create_batcher(&host, keep_batch, NULL));
        assert_int_equal(heap.live_bytes, 0);
    }
}

TEST_MAIN(TEST(neighbours_that_look_alike_share_a_batch),
          TEST(a_large_system_comes_in_order_from_one_thread_or_several),
          TEST(emitters_come_in_order_together_or_one_by_one),
          TEST(a_batcher_without_memory_leaks_none))
