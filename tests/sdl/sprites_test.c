// On SDL's software renderer, and on the one that TEST_RENDERER names, if any: see opengl_test.py.
#include <SDL.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sdl/painter.h"
#include "support/support.h"

enum { SIDE = 64 };

static SDL_Window *window;
static SDL_Surface *surface;
static SDL_Renderer *renderer;
static sil_sdl_painter *painter;
static sil_rgba8 pixels[SIDE][SIDE];
static const sil_view view = {.origin = {SIDE / 2.0F, SIDE / 2.0F}, .scale = {1, -1}};
static const sil_rgba8 under = {200, 120, 40, 255};

static void open_painter(void) {
    const sil_host host = sil_default_host();
    const char *const driver = getenv("TEST_RENDERER");
    if (driver != NULL) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver);
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
        window = SDL_CreateWindow("test", 0, 0, SIDE, SIDE, 0);
        renderer = SDL_CreateRenderer(window, -1, 0);
        SDL_RendererInfo info;
        assert_int_equal(SDL_GetRendererInfo(renderer, &info), 0);
        assert_string_equal(info.name, driver);
    } else {
        surface = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_RGBA32);
        renderer = SDL_CreateSoftwareRenderer(surface);
    }
    painter = sil_sdl_create_painter(&host, renderer);
}

static void close_painter(void) {
    sil_sdl_destroy_painter(painter);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    SDL_Quit();
}

// One particle that fills the picture.
static sil_desc square_of(const char *sprite) {
    sil_desc desc = sil_default_desc();
    const sil_color white = {1, 1, 1, 1};
    desc.emission = sil_burst(1);
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){SIDE, SIDE}, (sil_vec2){SIDE, SIDE});
    desc.color_over_lifetime = sil_over_lifetime_v4(white, white);
    assert_true(sil_set_sprite(&desc, sprite, NULL));
    return desc;
}

static bool paint(const sil_desc *desc, sil_color recolor, SDL_Texture *texture, sil_error *error) {
    const sil_system_def def = sil_default_system_def();
    sil_system *const system = sil_create_system(&def);
    sil_style style = sil_default_style();
    style.recolor = recolor;
    sil_set_style(system, &style);
    assert_true(sil_play(system, desc, 0, (sil_vec2){0}));
    SDL_SetRenderDrawColor(renderer, under.r, under.g, under.b, under.a);
    SDL_RenderClear(renderer);
    const bool is_drawn = sil_sdl_draw_system(painter, system, 1, view, texture, error);
    SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, sizeof pixels[0]);
    sil_destroy_system(system);
    return is_drawn;
}

static void show(const sil_desc *desc) {
    sil_error error = {0};
    paint(desc, (sil_color){0}, NULL, &error);
    assert_string_equal(error.message, "");
}

static void assert_pixel(int x, int y, sil_rgba8 expected) {
    assert_near(pixels[y][x].r, expected.r, 2);
    assert_near(pixels[y][x].g, expected.g, 2);
    assert_near(pixels[y][x].b, expected.b, 2);
}

static double blended(sil_blend blend, int below, int texel, int texel_alpha, float c, float a) {
    const double cover = (double)a * texel_alpha / 255;
    const double light = (double)c * texel;
    switch (blend) {
    case SIL_BLEND_ADDITIVE:
        return fmin(255, light * cover + below);
    case SIL_BLEND_MULTIPLY:
        return below * (1 - cover + light / 255 * cover);
    case SIL_BLEND_PREMULTIPLIED:
        return fmin(255, light * texel_alpha / 255 + below * (1 - cover));
    case SIL_BLEND_ALPHA:
        break;
    }
    return light * cover + below * (1 - cover);
}

// As the painter's own sprite, a rectangle of one, the game's texture, and one passed to the draw.
static void each_blend_follows_its_formula(NO_STATE) {
    open_painter();
    test_random random = {7};
    for (int round = 0; round < 320; round++) {
        const uint64_t bits = random_bits(&random);
        const sil_rgba8 t = {(uint8_t)bits, (uint8_t)(bits >> 8), 255, (uint8_t)(bits >> 16)};
        const sil_color c = {(float)random_between(&random, 0, 1), 1, 0.5F,
                             (float)(round / 16 % 5) / 4};
        sil_desc desc = square_of("s");
        desc.blend = (sil_blend)(round % 4);
        desc.color_over_lifetime = sil_over_lifetime_v4(c, c);
        const int way = round / 4 % 4;
        desc.sprite_rect = way == 1 ? (sil_rect){0, 0, 1, 1} : (sil_rect){0};
        SDL_Texture *const texture = sil_sdl_create_texture(renderer, &(sil_image){1, 1, &t}, NULL);
        assert_true(way < 2 ? sil_sdl_set_sprite(painter, "s", &(sil_image){1, 1, &t}, NULL)
                            : sil_sdl_set_texture(painter, "s", texture, NULL, NULL));
        sil_error error;
        if (paint(&desc, (sil_color){0}, way == 3 ? texture : NULL, &error)) {
            // The software renderer rounds down at every step.
            const double tolerance = window != NULL ? 2 : 4;
            const sil_rgba8 seen = pixels[20][30];
            assert_near(seen.r, blended(desc.blend, under.r, t.r, t.a, c.r, c.a), tolerance);
            assert_near(seen.g, blended(desc.blend, under.g, t.g, t.a, c.g, c.a), tolerance);
            assert_near(seen.b, blended(desc.blend, under.b, t.b, t.a, c.b, c.a), tolerance);
        } else {
            assert_true(window == NULL && desc.blend == SIL_BLEND_PREMULTIPLIED);
            assert_contains(error.message, "cannot draw the blend \"premultiplied\"");
        }
        assert_true(sil_sdl_set_texture(painter, "s", NULL, NULL, NULL));
        SDL_DestroyTexture(texture);
    }
    close_painter();
}

// The rectangle is a texel in the background's colour and a clear one, among opaque blue. Neither
// the blue nor the clear texel's green may show. Multiplying needs white for the same.
static void neither_clear_texels_nor_neighbours_show(NO_STATE) {
    open_painter();
    const sil_blend blends[] = {SIL_BLEND_ALPHA, SIL_BLEND_MULTIPLY, SIL_BLEND_PREMULTIPLIED};
    for (int i = 0; i < (window != NULL ? 3 : 2); i++) {
        sil_rgba8 texels[12];
        for (int texel = 0; texel < 12; texel++) {
            texels[texel] = (sil_rgba8){0, 0, 255, 255};
        }
        texels[5] = blends[i] == SIL_BLEND_MULTIPLY ? (sil_rgba8){255, 255, 255, 255} : under;
        texels[6] = (sil_rgba8){0, 255, 0, 0};
        assert_true(sil_sdl_set_sprite(painter, "s", &(sil_image){4, 3, texels}, NULL));
        sil_desc desc = square_of("s");
        desc.blend = blends[i];
        desc.sprite_rect = (sil_rect){1, 1, 2, 1};
        show(&desc);
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            assert_pixel(pixel % SIDE, pixel / SIDE, under);
        }
    }
    close_painter();
}

// The frame is red and green side by side in the lower right of 4 by 2, and is stored turned.
static void an_atlas_works_on_the_texture_of_the_game_which_keeps_its_modes(NO_STATE) {
    open_painter();
    const sil_rgba8 blue = {0, 0, 255, 255};
    const sil_rgba8 texels[] = {blue, {255, 0, 0, 255}, blue, blue, {0, 255, 0, 255}, blue};
    SDL_Texture *const texture = sil_sdl_create_texture(renderer, &(sil_image){3, 2, texels}, NULL);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_MOD);
    const sil_atlas_frame frame = {"a", 1, 0, 2, 1, true, 4, 2, 2, 1, 0};
    const sil_host host = sil_default_host();
    sil_atlas *const atlas =
        sil_create_atlas(&host, &(sil_atlas_def){NULL, &frame, NULL, 1, 0}, NULL);
    assert_true(sil_sdl_set_texture(painter, "s", texture, atlas, NULL));
    sil_destroy_atlas(atlas);
    sil_desc desc = square_of("s");
    desc.sprite_frame[0] = 'a';
    desc.filter = SIL_FILTER_NEAREST;
    show(&desc);
    assert_pixel(31, 40, under);
    assert_pixel(40, 31, under);
    for (int x = 32; x < (window != NULL ? SIDE : 47); x++) {
        assert_pixel(x, 40, texels[x < 48 ? 1 : 4]);
    }
    SDL_BlendMode blend;
    SDL_ScaleMode scale;
    SDL_GetTextureBlendMode(texture, &blend);
    SDL_GetTextureScaleMode(texture, &scale);
    assert_true(blend == SDL_BLENDMODE_MOD && scale == SDL_ScaleModeLinear);
    assert_null(sil_find_painter_sprite(painter, "s", NULL)->image.pixels);
    assert_true(paint(&desc, (sil_color){0, 0, 1, 1}, NULL, NULL));
    assert_pixel(34, 40, blue);
    close_painter();
}

static void only_coloured_sprites_get_recoloured_copies_and_few_are_kept(NO_STATE) {
    open_painter();
    const sil_desc white = square_of("soft_disc");
    assert_true(paint(&white, (sil_color){0, 0, 1, 1}, NULL, NULL));
    assert_int_equal(painter->sprites.recolored_count, 0);
    const sil_rgba8 orange = {255, 128, 0, 255};
    assert_true(sil_sdl_set_sprite(painter, "s", &(sil_image){1, 1, &orange}, NULL));
    const sil_desc desc = square_of("s");
    for (int step = 0; step < 300; step++) {
        // Orange is 64 of white and 191 of colour.
        const float green = (float)(step % 100) / 100;
        assert_true(paint(&desc, (sil_color){0, green, 1, 1}, NULL, NULL));
        assert_pixel(9, 9, (sil_rgba8){64, (uint8_t)(64.5F + 191 * green), 255, 255});
    }
    assert_int_equal(painter->sprites.recolored_count, 64);
    show(&desc);
    assert_pixel(9, 9, orange);
    close_painter();
}

static void reading_a_texture_leaves_the_target_of_the_game_as_it_was(NO_STATE) {
    open_painter();
    const sil_rgba8 red = {255, 0, 0, 255};
    SDL_Texture *const texture = sil_sdl_create_texture(renderer, &(sil_image){1, 1, &red}, NULL);
    SDL_Texture *const targets[] = {NULL, SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                                            SDL_TEXTUREACCESS_TARGET, SIDE, SIDE)};
    for (size_t i = 0; i < SIL_COUNT_OF(targets); i++) {
        SDL_SetRenderTarget(renderer, targets[i]);
        SDL_RenderSetScale(renderer, 2, 2);
        SDL_RenderSetClipRect(renderer, &(SDL_Rect){0, 0, 10, 10});
        assert_true(sil_sdl_set_texture(painter, "s", texture, NULL, NULL));
        const sil_desc desc = square_of("s");
        assert_true(paint(&desc, (sil_color){0, 1, 0, 1}, NULL, NULL));
        assert_ptr_equal(SDL_GetRenderTarget(renderer), targets[i]);
        assert_pixel(19, 19, (sil_rgba8){0, 255, 0, 255});
        assert_pixel(20, 19, under);
    }
    // SDL 2.26 leaks two commands if a renderer is destroyed while it has a target.
    SDL_SetRenderTarget(renderer, NULL);
    close_painter();
}

static void fire(sil_pool *pool, const sil_effect *effect, int count, float x) {
    sil_shot shot = sil_default_shot();
    shot.position.x = x;
    for (int i = 0; i < count; i++) {
        assert_true(sil_pool_fire_effect(pool, effect, 0, &shot));
    }
}

static uint64_t draws_for(const sil_pool *pool, bool merges) {
    const uint64_t before = sil_sdl_get_draw_count(painter);
    if (merges) {
        sil_sdl_queue_pool(painter, pool, 1, view);
    }
    assert_true(merges ? sil_sdl_draw_queue(painter, NULL)
                       : sil_sdl_draw_pool(painter, pool, 1, view, NULL));
    return sil_sdl_get_draw_count(painter) - before;
}

static void five_hundred_trails_of_two_layers_take_two_draws(NO_STATE) {
    open_painter();
    static sil_effect effect = {.count = 2};
    effect.emitters[0] = sil_default_desc();
    effect.emitters[0].trail = true;
    effect.emitters[0].speed = sil_range_float(5, 5);
    effect.emitters[1] = effect.emitters[0];
    effect.emitters[1].blend = SIL_BLEND_ADDITIVE;
    sil_pool_def def = sil_default_pool_def();
    def.capacity = 600;
    for (effect.count = 2; effect.count > 0; effect.count--) {
        sil_pool *const pool = sil_create_pool(&def);
        fire(pool, &effect, 500, 0);
        fire(pool, &effect, 100, 1000);
        sil_pool_update(pool, 0.55);
        assert_int_equal(draws_for(pool, false), effect.count == 2 ? 1000 : 1);
        assert_int_equal(draws_for(pool, true), effect.count);
        sil_destroy_pool(pool);
    }
    close_painter();
}

TEST_MAIN(TEST(reading_a_texture_leaves_the_target_of_the_game_as_it_was),
          TEST(each_blend_follows_its_formula), TEST(neither_clear_texels_nor_neighbours_show),
          TEST(an_atlas_works_on_the_texture_of_the_game_which_keeps_its_modes),
          TEST(only_coloured_sprites_get_recoloured_copies_and_few_are_kept),
          TEST(five_hundred_trails_of_two_layers_take_two_draws))
