// On SDL's software renderer, so with cases that need no filtering.
#include <SDL.h>

#include "sillage/sdl.h"
#include "support/support.h"

enum { WIDTH = 160, HEIGHT = 104 };

static SDL_Surface *surface;
static SDL_Renderer *renderer;
static sil_sdl_painter *painter;
static const sil_view view = {.origin = {WIDTH / 2.0F, HEIGHT / 2.0F}, .scale = {8, -8}};

static void open_painter(void) {
    const sil_host host = sil_default_host();
    surface = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGBA32);
    renderer = SDL_CreateSoftwareRenderer(surface);
    painter = sil_sdl_create_painter(&host, renderer);
    assert_non_null(painter);
}

static void close_painter(void) {
    sil_sdl_destroy_painter(painter);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
}

static sil_rgba8 pixel_at(int x, int y) {
    SDL_RenderFlush(renderer);
    return ((const sil_rgba8 *)surface->pixels)[y * WIDTH + x];
}

static void draw_burst(const sil_desc *desc, sil_vec2 position) {
    const sil_system_def def = sil_default_system_def();
    sil_system *system = sil_create_system(&def);
    const sil_rgba8 white = {255, 255, 255, 255};
    SDL_Texture *texture = sil_sdl_create_texture(renderer, &(sil_image){1, 1, &white}, NULL);
    assert_true(sil_sdl_draw_system(painter, system, 1, view, texture, NULL));
    assert_true(sil_play(system, desc, 0, position));
    assert_true(sil_sdl_draw_system(painter, system, 1, view, texture, NULL));
    SDL_DestroyTexture(texture);
    sil_destroy_system(system);
}

static sil_desc burst_of(int count, float size, float red, sil_blend blend) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(count);
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){size, size}, (sil_vec2){size, size});
    desc.color_over_lifetime.keys[0].value = desc.color_over_lifetime.keys[1].value =
        (sil_color){red, 0, 0, 1};
    desc.blend = blend;
    return desc;
}

static void quads_land_where_the_view_says_in_their_blend_mode(NO_STATE) {
    open_painter();
    const sil_desc covering = burst_of(3, 2, 0.2F, SIL_BLEND_ALPHA);
    const sil_desc adding = burst_of(3, 2, 0.2F, SIL_BLEND_ADDITIVE);
    draw_burst(&covering, (sil_vec2){-5, 4});
    draw_burst(&adding, (sil_vec2){5, -4});
    assert_near(pixel_at(40, 20).r, 51, 1);
    assert_near(pixel_at(120, 84).r, 153, 3);
    assert_int_equal(pixel_at(40, 84).r, 0);
    close_painter();
}

// Each quad adds 5 to one pixel.
static void no_quad_is_lost_or_repeated_between_batches(NO_STATE) {
    open_painter();
    sil_desc desc = burst_of(10001, 0.125F, 5 / 255.0F, SIL_BLEND_ADDITIVE);
    desc.spawn_rect_size = (sil_vec2){18, 11};
    draw_burst(&desc, (sil_vec2){0});
    int total = 0;
    for (int index = 0; index < WIDTH * HEIGHT; index++) {
        total += pixel_at(index % WIDTH, index / WIDTH).r;
    }
    assert_int_equal(total, 5 * 10001);
    close_painter();
}

// A sheet of 7 texels is cut at 2 and 4. A frame that is a share of it would take in a neighbour.
static void one_emitter_shows_one_frame_and_nothing_of_the_next(NO_STATE) {
    open_painter();
    static sil_effect effect = {.count = 2};
    effect.emitters[0] = burst_of(1, 9, 1, SIL_BLEND_ALPHA);
    effect.emitters[1] = burst_of(1, 4, 1, SIL_BLEND_ALPHA);
    effect.emitters[1].lifetime = sil_range_float(3, 3);
    effect.emitters[1].flipbook.columns = 3;
    sil_rgba8 texels[7];
    for (int x = 0; x < 7; x++) {
        texels[x] = (sil_rgba8){x < 2 ? 60 : x < 4 ? 120 : 180, 0, 0, 255};
    }
    SDL_Texture *sheet = sil_sdl_create_texture(renderer, &(sil_image){7, 1, texels}, NULL);
    const sil_system_def def = sil_default_system_def();
    sil_system *system = sil_create_system(&def);
    assert_true(sil_play_effect(system, &effect, 0, (sil_vec2){0}));
    for (int frame = 0; frame < 3; frame++) {
        sil_update(system, frame + 0.5, (sil_vec2){0});
        assert_true(sil_sdl_draw_emitter(painter, system, 1, 1, view, sheet, NULL));
        for (int x = 0; x < WIDTH; x++) {
            assert_near(pixel_at(x, 50).r, x >= 64 && x < 96 ? 60 * (frame + 1) : 0, 1);
        }
    }
    sil_error error;
    SDL_Texture *narrow = sil_sdl_create_texture(renderer, &(sil_image){2, 1, texels}, NULL);
    assert_false(sil_sdl_draw_system(painter, system, 1, view, narrow, &error));
    assert_contains(error.message, "flipbook.columns is 3");
    sil_destroy_system(system);
    close_painter();
}

// SDL does not soften edges, so the two differ there.
static void ribbons_agree_with_the_canvas(NO_STATE) {
    open_painter();
    sil_desc desc = burst_of(1, 2, 1, SIL_BLEND_ADDITIVE);
    desc.lifetime = sil_range_float(5, 5);
    desc.speed = sil_range_float(7, 7);
    desc.direction = (sil_vec2){0.6F, 0.8F};
    desc.gravity = (sil_vec2){0, -3};
    desc.ribbon = (sil_ribbon){3.3F, 24, 0.5F, 0.3F};
    const sil_system_def def = sil_default_system_def();
    sil_system *system = sil_create_system(&def);
    assert_true(sil_play(system, &desc, 0, (sil_vec2){-8, -3}));
    sil_update(system, 3.6, (sil_vec2){-8, -3});
    static sil_rgba8 texels[32][32];
    for (int i = 0; i < 32 * 32; i++) {
        texels[i / 32][i % 32] = (sil_rgba8){(uint8_t)(60 + i / 32 * 3 + i % 32 * 3), 0, 0, 255};
    }
    const sil_image image = {32, 32, texels[0]};
    SDL_Texture *uploaded = sil_sdl_create_texture(renderer, &image, NULL);
    assert_true(sil_sdl_draw_system(painter, system, 1, view, uploaded, NULL));

    static sil_rgba8 pixels[HEIGHT][WIDTH];
    const sil_target target = {(uint8_t *)pixels, WIDTH, HEIGHT, sizeof pixels[0], SIL_PIXELS_RGBA};
    sil_canvas *canvas = sil_create_canvas(&def.host);
    sil_texture *texture = sil_create_texture(&def.host, &image, NULL);
    assert_true(sil_canvas_begin(canvas, &target, (sil_color){0, 0, 0, 1}, NULL));
    sil_canvas_draw_system(canvas, system, 1, view, texture);
    assert_true(sil_canvas_finish(canvas, NULL));
    int inner = 0;
    double light[2] = {0};
    for (int y = 2; y < HEIGHT - 2; y++) {
        for (int x = 2; x < WIDTH - 2; x++) {
            light[0] += pixels[y][x].r;
            light[1] += pixel_at(x, y).r;
            if (pixel_at(x - 2, y).r > 0 && pixel_at(x + 2, y).r > 0 && pixel_at(x, y - 2).r > 0 &&
                pixel_at(x, y + 2).r > 0) {
                assert_near(pixels[y][x].r, pixel_at(x, y).r, 12);
                inner++;
            }
        }
    }
    assert_true(inner > 800);
    assert_near(light[0] / light[1], 1, 0.05);
    sil_destroy_texture(texture);
    sil_destroy_canvas(canvas);
    sil_destroy_system(system);
    close_painter();
}

static void clear_texels_take_the_colour_of_their_neighbours(NO_STATE) {
    open_painter();
    const sil_rgba8 texels[] = {{0, 0, 0, 0}, {250, 120, 30, 9}, {0, 0, 0, 0}};
    SDL_Texture *texture = sil_sdl_create_texture(renderer, &(sil_image){3, 1, texels}, NULL);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    SDL_RenderCopy(renderer, texture, NULL, &(SDL_Rect){0, 0, 3, 1});
    for (int x = 0; x < 3; x++) {
        const sil_rgba8 actual = pixel_at(x, 0);
        const sil_rgba8 expected = {250, 120, 30, texels[x].a};
        assert_memory_equal(&actual, &expected, sizeof expected);
    }
    SDL_DestroyTexture(texture);
    sil_error error;
    assert_null(sil_sdl_create_texture(renderer, &(sil_image){0, 1, texels}, &error));
    assert_contains(error.message, "0 x 1");
    close_painter();
}

// World (5.2, 4.2) is in the cell that covers pixels 120 to 123 and 16 to 19.
static void a_hot_cell_is_drawn_in_its_place(NO_STATE) {
    open_painter();
    const sil_field_def def = sil_default_field_def();
    sil_field *field = sil_create_field(&def, NULL);
    sil_field_deposit(field, 5.2, 4.2, 5);
    assert_true(sil_sdl_draw_heatmap(painter, field, view, SIL_HEATMAP_CELLS, NULL));
    for (int index = 0; index < WIDTH * HEIGHT; index++) {
        const bool hot = index % WIDTH / 4 == 30 && index / WIDTH / 4 == 4;
        const sil_rgba8 expected = sil_heatmap_color(hot ? 1 : 0);
        const sil_rgba8 actual = pixel_at(index % WIDTH, index / WIDTH);
        assert_near(actual.g, expected.g, 1);
    }
    assert_true(sil_sdl_draw_heatmap(painter, field, view, SIL_HEATMAP_SMOOTH, NULL));
    assert_true(pixel_at(122, 18).g > pixel_at(124, 18).g);
    assert_true(pixel_at(124, 18).g > pixel_at(140, 18).g);
    sil_destroy_field(field);
    close_painter();
}

static void fire_square(sil_pool *pool, const char *sprite, float x) {
    sil_desc desc = burst_of(1, 4, 1, SIL_BLEND_ALPHA);
    assert_true(sil_set_sprite(&desc, sprite, NULL));
    sil_shot shot = sil_default_shot();
    shot.position.x = x;
    assert_true(sil_pool_fire(pool, &desc, 0, &shot));
}

static void each_emitter_is_drawn_with_the_sprite_that_it_names(NO_STATE) {
    open_painter();
    const sil_pool_def def = sil_default_pool_def();
    sil_pool *pool = sil_create_pool(&def);
    fire_square(pool, "soft_disc", -5);
    fire_square(pool, "mine", 5);
    sil_error error;
    assert_false(sil_sdl_draw_pool(painter, pool, 1, view, &error));
    assert_contains(error.message, "\"mine\" is not built in");
    assert_int_equal(error.code, SIL_ERROR_NOT_FOUND);
    assert_int_equal(error.emitter, 0);
    assert_true(pixel_at(40, 52).r > 240 && pixel_at(25, 37).r == 0);

    for (uint8_t red = 100; red <= 150; red += 50) {
        const sil_rgba8 texel = {red, 0, 0, 255};
        assert_true(sil_sdl_set_sprite(painter, "mine", &(sil_image){1, 1, &texel}, NULL));
        assert_true(sil_sdl_draw_pool(painter, pool, 1, view, NULL));
        assert_near(pixel_at(105, 37).r, red, 1);
    }
    assert_false(sil_sdl_set_sprite(painter, "mine", sil_find_sprite("soft_disk"), &error));
    assert_contains(error.message, "not built in");
    sil_destroy_pool(pool);
    close_painter();
}

static void sprite_files_are_loaded_from_the_folder_of_their_effect(NO_STATE) {
    open_painter();
    static sil_effect effect = {.count = 2};
    effect.emitters[0] = effect.emitters[1] = sil_default_desc();
    assert_true(sil_set_sprite(&effect.emitters[1], "bubble.png", NULL));
    sil_error error;
    assert_false(sil_sdl_load_sprites(painter, &effect, SOURCE_DIR "/docs", &error));
    assert_contains(error.message, "/docs/bubble.png");
    assert_int_equal(error.emitter, 1);
    assert_string_equal(error.field, "sprite");
    assert_true(sil_sdl_load_sprites(painter, &effect, SOURCE_DIR "/assets", NULL));
    assert_true(sil_set_sprite(&effect.emitters[0], "mine", NULL));
    assert_true(sil_sdl_set_sprite(painter, "mine", sil_find_sprite("bubble"), NULL));
    assert_true(sil_sdl_load_sprites(painter, &effect, SOURCE_DIR "/docs/../assets", NULL));
    assert_false(sil_sdl_load_sprites(painter, &effect, SOURCE_DIR "/docs", &error));
    assert_contains(error.message, "already stands for");

    const sil_pool_def def = sil_default_pool_def();
    sil_pool *pool = sil_create_pool(&def);
    fire_square(pool, "bubble", -5);
    fire_square(pool, "bubble.png", 5);
    assert_true(sil_sdl_draw_pool(painter, pool, 1, view, NULL));
    int light = 0;
    for (int x = 20; x < 60; x++) {
        assert_int_equal(pixel_at(x + 80, 50).r, pixel_at(x, 50).r);
        light += pixel_at(x, 50).r;
    }
    assert_true(light > 200);
    sil_destroy_pool(pool);
    close_painter();
}

// The texture is kept from frame to frame, so each frame changes something else.
static void colliders_agree_with_the_canvas_as_they_and_the_view_change(NO_STATE) {
    open_painter();
    const sil_world_def def = sil_default_world_def();
    sil_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        sil_thing disc = sil_default_thing(SIL_THING_DISC);
        disc.position = (sil_vec2){-7, 4};
        disc.radius = 1.5F;
        disc.path = (const sil_path_key[]){{0, {0, 0}}, {2, {14, -9}}};
        disc.path_count = 2;
        disc.end_seconds = 2.5;
        sil_thing bar = sil_default_thing(SIL_THING_LINE);
        bar.from = (sil_vec2){-9, -5};
        bar.to = (sil_vec2){8, 1};
        bar.radius = 0.7F;
        bar.color = (sil_color){(float)i, 1, 0, 0.5F};
        worlds[i] = sil_create_world(&def);
        assert_true(sil_world_add(worlds[i], &disc, NULL) && sil_world_add(worlds[i], &bar, NULL));
        assert_true(sil_world_update(worlds[i], 0));
    }
    static sil_rgba8 expected[WIDTH * HEIGHT];
    const sil_target target = {(uint8_t *)expected, WIDTH, HEIGHT, sizeof(sil_rgba8[WIDTH]),
                               SIL_PIXELS_RGBA};
    sil_canvas *canvas = sil_create_canvas(&def.host);
    const struct {
        int world;
        float seconds, shift, scale;
    } frames[] = {{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0.1F, 0, 1}, {0, 2, 0, 1},
                  {0, 3, 0, 1}, {1, 3, 0, 1}, {1, 3, 1.5F, 1}, {1, 1, 0, 2}};
    for (size_t i = 0; i < SIL_COUNT_OF(frames); i++) {
        const float scale = frames[i].scale;
        const sil_view moved = {.origin = {view.origin.x + frames[i].shift, view.origin.y},
                                .scale = view.scale};
        const sil_view logical = {.origin = {moved.origin.x / scale, moved.origin.y / scale},
                                  .scale = {moved.scale.x / scale, moved.scale.y / scale}};
        const sil_world *world = worlds[frames[i].world];
        SDL_RenderSetScale(renderer, scale, scale);
        SDL_SetRenderDrawColor(renderer, 0, 0, 255, 255);
        SDL_RenderClear(renderer);
        assert_true(
            sil_sdl_draw_colliders(painter, world, (double)frames[i].seconds, logical, NULL));
        assert_true(sil_canvas_begin(canvas, &target, (sil_color){0, 0, 1, 1}, NULL));
        sil_canvas_draw_colliders(canvas, world, (double)frames[i].seconds, moved);
        assert_true(sil_canvas_finish(canvas, NULL));
        for (int index = 0; index < WIDTH * HEIGHT; index++) {
            const sil_rgba8 seen = pixel_at(index % WIDTH, index / WIDTH);
            assert_near(seen.r, expected[index].r, 3);
            assert_near(seen.b, expected[index].b, 3);
        }
    }
    sil_destroy_canvas(canvas);
    sil_destroy_world(worlds[0]);
    sil_destroy_world(worlds[1]);
    close_painter();
}

TEST_MAIN(TEST(colliders_agree_with_the_canvas_as_they_and_the_view_change),
          TEST(each_emitter_is_drawn_with_the_sprite_that_it_names),
          TEST(sprite_files_are_loaded_from_the_folder_of_their_effect),
          TEST(quads_land_where_the_view_says_in_their_blend_mode),
          TEST(no_quad_is_lost_or_repeated_between_batches),
          TEST(one_emitter_shows_one_frame_and_nothing_of_the_next),
          TEST(ribbons_agree_with_the_canvas),
          TEST(clear_texels_take_the_colour_of_their_neighbours),
          TEST(a_hot_cell_is_drawn_in_its_place))
