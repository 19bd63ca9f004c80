// The heatmap and the colliders under views and fields that change, on SDL's software renderer.
#include <SDL.h>
#include <math.h>

#include "sillage/sdl.h"
#include "support/support.h"

enum { WIDTH = 160, HEIGHT = 104 };

// The first two differ in their shear alone, so a picture that is kept from the first is wrong.
static const sil_view views[] = {{{80, 52}, {8, -8}, {0, 0}},
                                 {{80, 52}, {8, -8}, {5, 5}},
                                 {{80, 52}, {0, 0}, {-9, -9}},
                                 {{80, 52}, {-9, 9}, {0, 0}},
                                 {{70, 50}, {9, 7}, {4, 0}}};

typedef struct screen {
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    sil_sdl_painter *painter;
} screen;

static screen open_screen(void) {
    const sil_host host = sil_default_host();
    screen made = {
        .surface = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGBA32)};
    made.renderer = SDL_CreateSoftwareRenderer(made.surface);
    made.painter = sil_sdl_create_painter(&host, made.renderer);
    assert_non_null(made.painter);
    return made;
}

static void close_screen(const screen *on) {
    sil_sdl_destroy_painter(on->painter);
    SDL_DestroyRenderer(on->renderer);
    SDL_FreeSurface(on->surface);
}

static void clear_screen(const screen *on) {
    SDL_SetRenderDrawColor(on->renderer, 0, 0, 0, 255);
    SDL_RenderClear(on->renderer);
}

// The rectangle from (1, 1) to (4, 3) is that green, and the rest dark.
static void assert_shows_rectangle(const screen *on, sil_view view, int green) {
    SDL_RenderFlush(on->renderer);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const sil_vec2 at =
                sil_view_to_world(view, (sil_vec2){(float)x + 0.5F, (float)y + 0.5F});
            const float inside = fminf(1.5F - fabsf(at.x - 2.5F), 1 - fabsf(at.y - 2));
            const sil_rgba8 pixel = ((const sil_rgba8 *)on->surface->pixels)[y * WIDTH + x];
            if (fabsf(inside) > 0.15F) {
                assert_near(pixel.g, inside > 0 ? green : 0, inside > 0 ? 1 : 30);
            }
        }
    }
}

static void the_heatmap_follows_the_view(NO_STATE) {
    enum { COLUMNS = 10, ROWS = 8 };
    double cells[COLUMNS * ROWS] = {0};
    for (int i = 0; i < 6; i++) {
        cells[(5 + i / 3) * COLUMNS + 6 + i % 3] = 5;
    }
    sil_field_def def = sil_default_field_def();
    def.width = COLUMNS;
    def.height = ROWS;
    def.spacing = 1;
    def.initial = cells;
    sil_field *field = sil_create_field(&def, NULL);
    const screen on = open_screen();
    for (size_t i = 0; i < SIL_COUNT_OF(views); i++) {
        clear_screen(&on);
        assert_true(sil_sdl_draw_heatmap(on.painter, field, views[i], SIL_HEATMAP_CELLS, NULL));
        assert_shows_rectangle(&on, views[i], sil_heatmap_color(1).g);
    }
    close_screen(&on);
    sil_destroy_field(field);
}

static void the_colliders_follow_the_view(NO_STATE) {
    const sil_world_def def = sil_default_world_def();
    sil_world *world = sil_create_world(&def);
    sil_thing rect = sil_default_thing(SIL_THING_RECT);
    rect.from = (sil_vec2){1, 1};
    rect.to = (sil_vec2){4, 3};
    rect.color = (sil_color){1, 1, 1, 1};
    assert_true(sil_world_add(world, &rect, NULL) != 0 && sil_world_update(world, 0));
    const screen on = open_screen();
    for (size_t i = 0; i < SIL_COUNT_OF(views); i++) {
        clear_screen(&on);
        assert_true(sil_sdl_draw_colliders(on.painter, world, 0, views[i], NULL));
        assert_shows_rectangle(&on, views[i], 255);
    }
    close_screen(&on);
    sil_destroy_world(world);
}

static void a_kept_heatmap_follows_the_cells_and_the_walls(NO_STATE) {
    const sil_field_def def = sil_default_field_def();
    sil_field *field = sil_create_field(&def, NULL);
    const screen on = open_screen();
    const sil_region places[] = {{SIL_REGION_RECT, -6, 1, -3, 4, 0},
                                 {SIL_REGION_RECT, -6, -4, -3, -1, 0}};
    const sil_rgba8 *const pixels = on.surface->pixels;
    const sil_rgba8 *const watched[] = {&pixels[32 * WIDTH + 44], &pixels[72 * WIDTH + 44],
                                        &pixels[48 * WIDTH + 84]};
    const sil_rgba8 empty = sil_heatmap_color(0);
    // A wall, a second wall, and then chemical.
    for (int changes = 0; changes <= 3; changes++) {
        assert_true(sil_sdl_draw_heatmap(on.painter, field, views[0], SIL_HEATMAP_CELLS, NULL));
        SDL_RenderFlush(on.renderer);
        for (int i = 0; i < 3; i++) {
            assert_int_equal(watched[i]->g != empty.g, i < changes);
        }
        if (changes < 2) {
            assert_true(sil_field_set_wall(field, &places[changes], true, NULL));
        } else {
            sil_field_deposit(field, 0.6, 0.4, 5);
        }
    }
    close_screen(&on);
    sil_destroy_field(field);
}

static void assert_shows_as_the_canvas(const screen *on, const sil_field *field, size_t species) {
    static sil_rgba8 expected[WIDTH * HEIGHT];
    const sil_host host = sil_default_host();
    sil_canvas *canvas = sil_create_canvas(&host);
    const sil_target target = {(uint8_t *)expected, WIDTH, HEIGHT, WIDTH * sizeof *expected,
                               SIL_PIXELS_RGBA};
    assert_true(sil_canvas_begin(canvas, &target, (sil_color){0, 0, 0, 1}, NULL));
    sil_canvas_draw_species(canvas, field, species, views[0], SIL_HEATMAP_SMOOTH);
    assert_true(sil_canvas_finish(canvas, NULL));
    sil_destroy_canvas(canvas);
    assert_true(
        sil_sdl_draw_species(on->painter, field, species, views[0], SIL_HEATMAP_SMOOTH, NULL));
    SDL_RenderFlush(on->renderer);
    assert_memory_equal(on->surface->pixels, expected, sizeof expected);
}

static void a_kept_heatmap_follows_each_species_and_its_look(NO_STATE) {
    sil_species species[] = {sil_default_species(0), sil_default_species(1)};
    sil_field_def def = sil_default_field_def();
    def.species = species;
    def.species_count = 2;
    sil_field *field = sil_create_field(&def, NULL);
    const screen on = open_screen();
    sil_field_deposit_species(field, 0, -3, 0, 1);
    assert_shows_as_the_canvas(&on, field, SIL_ALL_SPECIES);
    sil_field_deposit_species(field, 1, 3, 0, 1);
    assert_shows_as_the_canvas(&on, field, SIL_ALL_SPECIES);
    assert_shows_as_the_canvas(&on, field, 0);
    assert_shows_as_the_canvas(&on, field, 1);
    species[1].color = (sil_color){0, 1, 0, 1};
    assert_true(sil_field_set_chemistry(field, species, 2, NULL, 0, NULL));
    assert_shows_as_the_canvas(&on, field, 1);
    species[1].scale = 3;
    assert_true(sil_field_set_chemistry(field, species, 2, NULL, 0, NULL));
    assert_shows_as_the_canvas(&on, field, 1);
    assert_false(sil_sdl_draw_species(on.painter, field, 2, views[0], SIL_HEATMAP_SMOOTH, NULL));
    close_screen(&on);
    sil_destroy_field(field);
}

// The colliders are drawn in pieces, which must meet at whole pixels.
static void colliders_have_no_seams_at_any_scale_of_the_renderer(NO_STATE) {
    const sil_world_def def = sil_default_world_def();
    sil_world *world = sil_create_world(&def);
    sil_thing rect = sil_default_thing(SIL_THING_RECT);
    rect.from = (sil_vec2){1, 1};
    rect.to = (sil_vec2){4, 3};
    rect.color = (sil_color){1, 1, 1, 1};
    assert_true(sil_world_add(world, &rect, NULL) != 0 && sil_world_update(world, 0));
    const screen on = open_screen();
    for (int hundredths = 70; hundredths <= 300; hundredths++) {
        const float scale = (float)hundredths / 100;
        const sil_view in_pixels = {{hundredths % 2 ? 45.0F : -20.0F, 115}, {25, -25}, {0, 0}};
        const sil_view in_units = {
            {in_pixels.origin.x / scale, 115 / scale}, {25 / scale, -25 / scale}, {0, 0}};
        SDL_RenderSetScale(on.renderer, scale, scale);
        clear_screen(&on);
        assert_true(sil_sdl_draw_colliders(on.painter, world, 0, in_units, NULL));
        SDL_RenderFlush(on.renderer);
        const int left = (int)in_pixels.origin.x + 25;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const SDL_Point at = {i % WIDTH, i / WIDTH};
            assert_near(((const sil_rgba8 *)on.surface->pixels)[i].g,
                        SDL_PointInRect(&at, &(SDL_Rect){left, 40, 75, 50}) ? 255 : 0, 2);
        }
    }
    close_screen(&on);
    sil_destroy_world(world);
}

TEST_MAIN(TEST(the_heatmap_follows_the_view), TEST(the_colliders_follow_the_view),
          TEST(a_kept_heatmap_follows_the_cells_and_the_walls),
          TEST(a_kept_heatmap_follows_each_species_and_its_look),
          TEST(colliders_have_no_seams_at_any_scale_of_the_renderer))
