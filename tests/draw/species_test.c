// The heatmap of a field with named species.
#include <math.h>

#include "draw/picture.h"

enum { COLUMNS = 37, ROWS = 21, CELLS = COLUMNS * ROWS, ZOOM = 4 };

static const sil_color colors[] = {{1, 0.2F, 0.6F, 1}, {0.2F, 0.8F, 1, 1}, {1, 0.8F, 0.2F, 1}};

// Three species on the scales 0 (logarithmic), 2 and 4, with uneven cells.
static sil_field *create_mixed_field(bool has_wall) {
    static double cells[3][CELLS];
    static uint8_t solid[CELLS];
    sil_species species[3];
    for (size_t s = 0; s < 3; s++) {
        for (size_t i = 0; i < CELLS; i++) {
            solid[i] = i % COLUMNS == 20 && i / COLUMNS < 12;
            cells[s][i] = has_wall && solid[i] != 0 ? 0 : (double)((i * (7 + 6 * s)) % 11) * 0.3;
        }
        species[s] = sil_default_species(s);
        species[s].color = colors[s];
        species[s].scale = 2.0 * (double)s;
        species[s].initial = cells[s];
    }
    sil_field_def def = sil_default_field_def();
    def.width = COLUMNS;
    def.height = ROWS;
    def.spacing = 1;
    def.species = species;
    def.species_count = 3;
    def.solid = has_wall ? solid : NULL;
    sil_field *field = sil_create_field(&def, NULL);
    assert_non_null(field);
    return field;
}

static sil_view upright(float zoom) {
    return (sil_view){.origin = {COLUMNS * zoom / 2, ROWS * zoom / 2}, .scale = {zoom, -zoom}};
}

static void draw(test_picture *picture, const sil_field *field, size_t species, sil_view view,
                 sil_heatmap_style style) {
    begin_picture(picture, white);
    sil_canvas_draw_species(picture->canvas, field, species, view, style);
    finish_picture(picture);
}

static sil_rgba8 mix_of(const sil_species *species, size_t count, const float *levels) {
    const float *rows[SIL_MAX_SPECIES];
    for (size_t i = 0; i < count; i++) {
        rows[i] = &levels[i];
    }
    sil_rgba8 color;
    sil_heatmap_mix(species, count, rows, 1, &color);
    return color;
}

static void a_scale_is_linear_or_the_heatmaps_own(NO_STATE) {
    sil_species species = {.scale = 8};
    assert_near(sil_heatmap_species_level(&species, 2), 0.25, 0);
    assert_near(sil_heatmap_species_level(&species, 1e300), 1, 0);
    assert_near(sil_heatmap_species_level(&species, NAN), 0, 0);
    species.scale = 0;
    assert_near(sil_heatmap_species_level(&species, 0.1), log1p(100) / log1p(5000), 1e-4);
}

static void a_species_rises_from_the_empty_colour_to_its_own(NO_STATE) {
    const sil_species species = {.color = colors[0]};
    sil_rgba8 before = sil_heatmap_color(0);
    assert_pixel(mix_of(&species, 1, &(float){0}), 0, before.r, before.g, before.b, 255);
    for (int i = 1; i <= 100; i++) {
        const sil_rgba8 color = mix_of(&species, 1, &(float){(float)i / 100});
        assert_true(color.r >= before.r && color.g >= before.g && color.b >= before.b);
        before = color;
    }
    assert_pixel(before, 0, 255, 51, 153, 255);
}

static void species_add_up_as_light_in_any_order_and_by_their_alpha(NO_STATE) {
    sil_species species[] = {
        {.color = {1, 0, 0, 1}}, {.color = {0, 1, 0, 1}}, {.color = {1, 0, 0, 1}}};
    assert_pixel(mix_of(species, 2, (const float[]){1, 1}), 0, 255, 255, 0, 255);
    const sil_rgba8 color = mix_of(species, 2, (const float[]){0.3F, 0.6F});
    assert_pixel(mix_of(species + 1, 2, (const float[]){0.6F, 0.3F}), 0, color.r, color.g, color.b,
                 255);
    species[0].color.a = 0;
    assert_pixel(mix_of(species, 2, (const float[]){1, 1}), 0, 0, 255, 0, 255);
    assert_pixel(mix_of(species, 1, (const float[]){1}), 0, 255, 0, 0, 255);
}

static void true_cells_show_all_species_or_one(NO_STATE) {
    sil_field *field = create_mixed_field(false);
    const sil_species *species = sil_field_get_def(field).species;
    test_picture picture = create_picture(NULL, COLUMNS, ROWS);
    for (size_t shown = 0; shown <= 3; shown++) {
        draw(&picture, field, shown < 3 ? shown : SIL_ALL_SPECIES, upright(1), SIL_HEATMAP_CELLS);
        for (int i = 0; i < CELLS; i++) {
            float levels[3];
            for (size_t s = 0; s < 3; s++) {
                levels[s] = sil_heatmap_species_level(&species[s],
                                                      sil_field_get_species_cells(field, s)[i]);
            }
            const sil_rgba8 color =
                shown < 3 ? mix_of(species + shown, 1, levels + shown) : mix_of(species, 3, levels);
            assert_pixel(pixel_at(&picture, i % COLUMNS, ROWS - 1 - i / COLUMNS), 1, color.r,
                         color.g, color.b, 255);
        }
    }
    destroy_picture(&picture);
    sil_destroy_field(field);
}

static void a_quarter_turn_has_the_same_pixels_with_its_walls(NO_STATE) {
    enum { WIDTH = COLUMNS * ZOOM, HEIGHT = ROWS * ZOOM };
    sil_field *field = create_mixed_field(true);
    test_picture plain = create_picture(NULL, WIDTH, HEIGHT);
    test_picture turned = create_picture(NULL, HEIGHT, WIDTH);
    draw(&plain, field, SIL_ALL_SPECIES, upright(ZOOM), SIL_HEATMAP_SMOOTH);
    draw(&turned, field, SIL_ALL_SPECIES,
         (sil_view){.origin = {HEIGHT / 2.0F, WIDTH / 2.0F}, .shear = {-ZOOM, ZOOM}},
         SIL_HEATMAP_SMOOTH);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const sil_rgba8 color = pixel_at(&plain, i % WIDTH, i / WIDTH);
        assert_pixel(pixel_at(&turned, i / WIDTH, i % WIDTH), 1, color.r, color.g, color.b, 255);
    }
    const sil_rgba8 wall = sil_heatmap_wall_color();
    assert_pixel(pixel_at(&plain, 20 * ZOOM, HEIGHT - 1), 0, wall.r, wall.g, wall.b, 255);
    destroy_picture(&turned);
    destroy_picture(&plain);
    sil_destroy_field(field);
}

static void an_even_field_is_even_up_to_a_wall_at_any_size(NO_STATE) {
    sil_field *field = create_mixed_field(true);
    const sil_region all = {SIL_REGION_RECT, -99, -99, 99, 99, 0};
    assert_true(sil_field_paint_species(field, 1, &all, SIL_PAINT_HOLD, 2, NULL));
    const sil_rgba8 wall = sil_heatmap_wall_color();
    for (int i = 0; i < 2; i++) {
        const float zoom = i == 0 ? ZOOM : 0.4F;
        test_picture picture = create_picture(NULL, (int)(COLUMNS * zoom), (int)(ROWS * zoom));
        draw(&picture, field, 1, upright(zoom), SIL_HEATMAP_SMOOTH);
        for (int y = 0; y < picture.target.height; y++) {
            for (int x = 0; x < picture.target.width; x++) {
                if (pixel_at(&picture, x, y).r != wall.r) {
                    assert_pixel(pixel_at(&picture, x, y), 0, 51, 204, 255, 255);
                }
            }
        }
        destroy_picture(&picture);
    }
    sil_destroy_field(field);
}

static void every_width_and_thread_count_gives_the_same_bytes(NO_STATE) {
    sil_field *field = create_mixed_field(true);
    const sil_view views[] = {upright(7), {{90, 70}, {4, -4}, {2, 2}}};
    for (size_t v = 0; v < 2; v++) {
        test_picture expected = create_picture(NULL, 203, 141);
        draw(&expected, field, SIL_ALL_SPECIES, views[v], SIL_HEATMAP_SMOOTH);
        for (int simd = 0; simd < SIL_SIMD_COUNT; simd++) {
            const sil_host host = scrambling_host((sil_simd)simd, 1 + simd % 3);
            test_picture picture = create_picture(&host, 203, 141);
            draw(&picture, field, SIL_ALL_SPECIES, views[v], SIL_HEATMAP_SMOOTH);
            assert_same_picture(&picture, &expected);
            destroy_picture(&picture);
        }
        destroy_picture(&expected);
    }
    sil_destroy_field(field);
}

TEST_MAIN(TEST(a_scale_is_linear_or_the_heatmaps_own),
          TEST(a_species_rises_from_the_empty_colour_to_its_own),
          TEST(species_add_up_as_light_in_any_order_and_by_their_alpha),
          TEST(true_cells_show_all_species_or_one),
          TEST(a_quarter_turn_has_the_same_pixels_with_its_walls),
          TEST(an_even_field_is_even_up_to_a_wall_at_any_size),
          TEST(every_width_and_thread_count_gives_the_same_bytes))
