#include <SDL.h>

#include "api.h"

enum { WIDTH = 80, HEIGHT = 52 };

static const sil_rgba8 dim_red = {40, 0, 0, 255};
static const sil_image dot = {.width = 1, .height = 1, .pixels = &dim_red};
static sil_rgba8 pixels[HEIGHT][WIDTH];
static sil_quads quads;

// Four pixels to a unit: the bullet is at pixel (56, 26) after a second.
static sil_view habitat_view(void) {
    return sil_fit_view((sil_bounds){{-10, -6.5F}, {10, 6.5F}},
                        (sil_bounds){{0, 0}, {WIDTH, HEIGHT}});
}

static void count_quads(const sil_quad_batch *batch, void *user) {
    *(int *)user += batch->count;
}

static void use_quads(const sil_host *host, const sil_system *system) {
    CHECK(sil_world_to_view(habitat_view(), (sil_vec2){4, 1}).y == 22);
    CHECK(sil_view_to_world(sil_pixel_view(40), (sil_vec2){80, 120}).y == -3);
    CHECK(sil_build_quads(system, 0, 1, sil_default_view(), &quads) == 1);
    CHECK(NEAR(quads.positions[0].x, 3) && NEAR(quads.positions[0].y, 1));
    uint32_t indices[12];
    sil_fill_quad_indices(indices, 2);
    CHECK(indices[6] == 4 && sil_flipbook_cell_start(2, 3, 7) == 4);

    int drawn = 0;
    sil_batcher *batcher = sil_create_batcher(host, count_quads, &drawn);
    sil_batcher_add(batcher, system, 1, habitat_view());
    sil_batcher_add_emitter(batcher, system, 0, 1, habitat_view());
    sil_batcher_flush(batcher);
    CHECK(drawn == 2);
    sil_destroy_batcher(batcher);
}

static void use_the_canvas(const sil_host *host, const sil_system *system, const sil_field *field) {
    sil_error error;
    const sil_view view = habitat_view();
    const sil_rgba8 floor = sil_heatmap_color(sil_heatmap_level(0));
    CHECK(sil_heatmap_wall_color().r != floor.r);
    sil_canvas *canvas = sil_create_canvas(host);
    sil_texture *whole = sil_create_texture(host, &dot, &error);
    sil_texture *cut = sil_create_emitter_texture(host, &dot, sil_get_emitter(system, 0), &error);
    const sil_target target = {
        .pixels = (uint8_t *)pixels, .width = WIDTH, .height = HEIGHT, .pitch = sizeof pixels[0]};
    CHECK(sil_canvas_begin(canvas, &target, (sil_color){0, 0, 0, 1}, &error));
    sil_canvas_draw_heatmap(canvas, field, view, SIL_HEATMAP_CELLS);
    sil_canvas_draw_colliders(canvas, NULL, 0, view);
    sil_canvas_set_clip(canvas, (sil_bounds){{0, 0}, {57, HEIGHT}});
    sil_canvas_draw_system(canvas, system, 1, view, whole);
    sil_canvas_draw_emitter(canvas, system, 0, 1, view, cut);
    sil_build_quads(system, 0, 1, view, &quads);
    sil_canvas_draw_quads(canvas, &quads, whole);
    CHECK(sil_canvas_finish(canvas, &error));
    CHECK(pixels[26][56].r == floor.r + 3 * dim_red.r && pixels[26][57].r == floor.r);
    sil_destroy_texture(cut);
    sil_destroy_texture(whole);
    sil_destroy_canvas(canvas);
}

static void use_sdl(const sil_host *host, const sil_system *system, const sil_field *field) {
    sil_error error;
    const sil_view view = habitat_view();
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        pixels, WIDTH, HEIGHT, 32, sizeof pixels[0], SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    sil_sdl_painter *painter = sil_sdl_create_painter(host, renderer);
    SDL_Texture *texture = sil_sdl_create_texture(renderer, &dot, &error);
    static sil_effect effect;
    sil_get_effect(system, &effect);
    const sil_pool_def def = sil_default_pool_def();
    sil_pool *pool = sil_create_pool(&def);
    const sil_shot shot = sil_default_shot();
    CHECK(sil_pool_fire_effect(pool, &effect, 0, &shot));
    sil_pool_update(pool, 1);

    CHECK(sil_sdl_load_sprites(painter, &effect, ".", &error));
    CHECK(sil_sdl_set_sprite(painter, "soft_disc", &dot, &error));
    CHECK(sil_sdl_draw_heatmap(painter, field, view, SIL_HEATMAP_CELLS, &error));
    CHECK(sil_sdl_draw_colliders(painter, NULL, 0, view, &error));
    CHECK(sil_sdl_draw_emitter(painter, system, 0, 1, view, texture, &error));
    CHECK(sil_sdl_draw_system(painter, system, 1, view, NULL, &error));
    CHECK(sil_sdl_draw_pool(painter, pool, 1, view, &error));
    SDL_RenderFlush(renderer);
    CHECK(pixels[26][57].r == pixels[0][0].r + 3 * dim_red.r);
    sil_destroy_pool(pool);
    sil_sdl_destroy_painter(painter);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
}

void use_drawing(void) {
    sil_error error;
    sil_sdl_thread_pool *threads = sil_sdl_create_thread_pool(2, &error);
    CHECK(threads != NULL);
    sil_host host = sil_default_host();
    host.threads = sil_sdl_get_threads(threads);
    sil_desc desc = bullet();
    desc.blend = SIL_BLEND_ADDITIVE;
    sil_system *system = played(&desc, 1);
    const sil_field_def def = sil_default_field_def();
    sil_field *field = sil_create_field(&def, &error);
    use_quads(&host, system);
    use_the_canvas(&host, system, field);
    use_sdl(&host, system, field);
    sil_destroy_field(field);
    sil_destroy_system(system);
    sil_sdl_destroy_thread_pool(threads);
}
