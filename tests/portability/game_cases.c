// Styles, trails, the quality, a turned camera, a swapped effect, a state's bytes, an atlas
// and image shapes.
#include "../support/small_game.h"
#include "cases.h"

#include <string.h>

static void digest_vertices(digest *into, const sil_quads *quads) {
    const size_t vertices = 4 * (size_t)quads->count;
    digest_bytes(into, (const uint8_t *)quads->positions, vertices * sizeof *quads->positions);
    digest_bytes(into, (const uint8_t *)quads->uvs, vertices * sizeof *quads->uvs);
    digest_bytes(into, (const uint8_t *)quads->colors, vertices * sizeof *quads->colors);
    into->reading += quads->count;
}

static sil_view turned_camera(void) {
    return sil_camera_view((sil_vec2){3, 1}, 25, 30, (sil_bounds){{0, 0}, {640, 360}});
}

static void digest_pool(digest *into, const sil_pool *pool) {
    static sil_quads quads;
    for (size_t shot = 0; shot < sil_pool_get_drawn_count(pool); shot++) {
        const sil_system *const system = sil_pool_get_drawn_system(pool, shot);
        for (int block = 0; block < sil_get_block_count(system); block++) {
            sil_build_quads(system, block, 0.6F, turned_camera(), &quads);
            digest_vertices(into, &quads);
        }
    }
}

// Sprites, ribbons and a trail, of frames that are trimmed, turned or both.
static void digest_atlas(digest *into, const sil_host *host) {
    static const sil_atlas_frame frames[] = {{"puff_1", 1, 2, 21, 13, true, 31, 23, 3, 7, 0.07F},
                                             {"puff_2", 17, 1, 27, 19, false, 31, 23, 1, 3, 0.11F},
                                             {"puff_3", 47, 3, 31, 23, true, 31, 23, 0, 0, 0.13F}};
    static sil_effect effect;
    static sil_quads quads;
    sil_atlas *const atlas =
        sil_create_atlas(host, &(sil_atlas_def){.frames = frames, .frame_count = 3}, NULL);
    sil_pool *const pool = make_missile_pool(host, 20);
    require(atlas != NULL && pool != NULL, "make an atlas and a pool");
    make_missile(&effect, 20);
    strcpy(effect.emitters[0].sprite_frame, "puff_1");
    strcpy(effect.emitters[1].sprite_frame, "puff");
    strcpy(effect.emitters[2].sprite_frame, "puff");
    effect.emitters[2].ribbon.seconds = 0.25F;
    require(sil_pool_swap_effect(pool, 1, &effect, NULL), "give an effect frames");
    play_missiles(pool);
    const sil_system *const system = sil_pool_find(pool, 1);
    const sil_sheet sheet = {75, 37, atlas};
    for (int block = 0; block < sil_get_block_count(system); block++) {
        require(sil_build_sheet_quads(system, block, 0.6F, turned_camera(), &sheet, &quads) > 0,
                "find the frames");
        digest_vertices(into, &quads);
    }
    sil_destroy_pool(pool);
    sil_destroy_atlas(atlas);
}

// An image that dissolves into sparks, and random births that assemble on it.
static void digest_image_shapes(const sil_host *host, digest_list *list) {
    static sil_rgba8 texels[19 * 13];
    static sil_effect effect;
    for (int i = 0; i < 19 * 13; i++) {
        texels[i] = (sil_rgba8){(uint8_t)i, (uint8_t)(i * 7), 90, (uint8_t)(i % 5 * 60)};
    }
    sil_pixels *const pixels = sil_create_pixels(host, &(sil_image){19, 13, texels}, NULL);
    effect.count = 0;
    sil_desc *const dissolving = sil_add_emitter(&effect, "image", NULL);
    dissolving->shape.type = SIL_SHAPE_IMAGE;
    dissolving->shape.pixels = pixels;
    dissolving->shape.takes_color = true;
    dissolving->shape.hold_seconds = 0.125F;
    dissolving->shape.sweep_seconds = 2;
    dissolving->shape.sweep_degrees = 25;
    dissolving->shape.sweep_scatter = 0.25F;
    dissolving->shape.launch = SIL_LAUNCH_NORMAL;
    dissolving->speed = sil_range_float(1, 3);
    dissolving->lifetime = sil_range_float(0.25F, 1);
    dissolving->noise.strength = 0.5F;
    sil_desc *const assembling = sil_add_emitter(&effect, "backwards", NULL);
    assembling->shape = dissolving->shape;
    assembling->shape.assembles = true;
    assembling->emission = sil_burst(150);
    assembling->gravity = (sil_vec2){0, -4};
    assembling->seed_place = 7;
    dissolving->shape.every_pixel = true;
    sil_desc *const sparks = sil_add_emitter(&effect, "sparks", NULL);
    sparks->emission = sil_burst(2);
    sparks->inherit.color = sil_set_on_death(sparks, "image", NULL);

    sil_system_def def = sil_default_system_def();
    def.host = *host;
    sil_system *const system = sil_create_system(&def);
    require(pixels != NULL && system != NULL &&
                sil_play_effect(system, &effect, 0, (sil_vec2){0, 0}) &&
                sil_update(system, 1.25, dragged_position(1)) &&
                sil_update(system, 1.5, dragged_position(2)),
            "play image shapes");
    digest_pairs(add_digest(list, "image", "pairs"), system);
    digest_quads(add_digest(list, "image", "quads"), system);
    digest_state(add_digest(list, "image", "state"), system);
    sil_destroy_system(system);
    sil_release_pixels(pixels);
}

void run_game_cases(const sil_host *host, digest_list *list) {
    static uint8_t bytes[1 << 14];
    static sil_effect effect;
    sil_pool *const pool = make_missile_pool(host, 20);
    require(pool != NULL, "make a pool");
    play_missiles(pool);
    digest_pool(add_digest(list, "game", "played"), pool);

    const size_t size = sil_save_pool_state(pool, bytes, sizeof bytes);
    digest *const state = add_digest(list, "game", "state");
    digest_bytes(state, bytes, size);
    state->reading = (double)size;

    make_missile(&effect, 310);
    require(sil_pool_swap_effect(pool, 1, &effect, NULL) &&
                sil_restore_pool_state(pool, bytes, size, NULL),
            "restore a state after a swap");
    digest_pool(add_digest(list, "game", "swapped"), pool);
    sil_pool_set_quality(pool, 0.3F);
    digest_pool(add_digest(list, "game", "thinned"), pool);
    sil_destroy_pool(pool);
    digest_atlas(add_digest(list, "game", "atlas"), host);
    digest_image_shapes(host, list);
}
