// Styles, trails, the quality, a turned camera, a swapped effect and a state's bytes.
#include "../support/small_game.h"
#include "cases.h"

static void digest_pool(digest *into, const sil_pool *pool) {
    static sil_quads quads;
    const sil_view view =
        sil_camera_view((sil_vec2){3, 1}, 25, 30, (sil_bounds){{0, 0}, {640, 360}});
    for (size_t shot = 0; shot < sil_pool_get_drawn_count(pool); shot++) {
        const sil_system *const system = sil_pool_get_drawn_system(pool, shot);
        for (int block = 0; block < sil_get_block_count(system); block++) {
            const size_t vertices = 4 * (size_t)sil_build_quads(system, block, 0.6F, view, &quads);
            digest_bytes(into, (const uint8_t *)quads.positions,
                         vertices * sizeof *quads.positions);
            digest_bytes(into, (const uint8_t *)quads.uvs, vertices * sizeof *quads.uvs);
            digest_bytes(into, (const uint8_t *)quads.colors, vertices * sizeof *quads.colors);
            into->reading += quads.count;
        }
    }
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
}
