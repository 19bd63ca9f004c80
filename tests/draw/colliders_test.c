// The colliders in a picture. The reference is the share of 16 by 16 points of a pixel that a
// shape's own equation takes in.
#include <math.h>

#include "draw/picture.h"

enum { WIDTH = 96, HEIGHT = 72, SAMPLES = 16 };

static const sil_view usual = {.origin = {48, 36}, .scale = {8, -8}};

static sil_thing collider(sil_thing_type type, sil_color color) {
    sil_thing thing = sil_default_thing(type);
    thing.color = color;
    return thing;
}

static sil_thing rect(float x0, float y0, float x1, float y1, sil_color color) {
    sil_thing thing = collider(SIL_THING_RECT, color);
    thing.from = (sil_vec2){x0, y0};
    thing.to = (sil_vec2){x1, y1};
    return thing;
}

static sil_world *world_of(const sil_thing *things, size_t count) {
    const sil_world_def def = sil_default_world_def();
    sil_world *world = sil_create_world(&def);
    for (size_t i = 0; i < count; i++) {
        assert_true(sil_world_add(world, &things[i], NULL) != 0);
    }
    assert_true(sil_world_update(world, 0));
    return world;
}

static void draw(test_picture *picture, sil_color background, const sil_thing *things, size_t count,
                 double seconds, sil_view view) {
    sil_world *world = world_of(things, count);
    begin_picture(picture, background);
    sil_canvas_draw_colliders(picture->canvas, world, seconds, view);
    finish_picture(picture);
    sil_destroy_world(world);
}

static bool is_near_line(sil_vec2 from, sil_vec2 to, float radius, sil_vec2 at) {
    const sil_vec2 way = {to.x - from.x, to.y - from.y};
    const float along = ((at.x - from.x) * way.x + (at.y - from.y) * way.y) /
                        fmaxf(way.x * way.x + way.y * way.y, 1e-9F);
    const float share = fminf(fmaxf(along, 0), 1);
    return hypotf(at.x - from.x - share * way.x, at.y - from.y - share * way.y) <= radius;
}

static bool holds(const sil_thing *thing, sil_vec2 at) {
    if (thing->type == SIL_THING_RECT) {
        return (at.x < thing->from.x) != (at.x < thing->to.x) &&
               (at.y < thing->from.y) != (at.y < thing->to.y);
    }
    if (thing->type == SIL_THING_TILES) {
        const float x = (at.x - thing->position.x) / thing->tile_size;
        const float y = (at.y - thing->position.y) / thing->tile_size;
        return x >= 0 && y >= 0 && x < (float)thing->columns && y < (float)thing->rows &&
               thing->tiles[(uint32_t)y * thing->columns + (uint32_t)x] != 0;
    }
    if (thing->type != SIL_THING_POLYGON) {
        return thing->type == SIL_THING_DISC
                   ? is_near_line(thing->position, thing->position, thing->radius, at)
                   : is_near_line(thing->from, thing->to, thing->radius, at);
    }
    bool is_inside = false;
    for (size_t i = 0; i < thing->point_count; i++) {
        const sil_vec2 a = thing->points[i];
        const sil_vec2 b = thing->points[(i + 1) % thing->point_count];
        is_inside ^=
            (a.y < at.y) != (b.y < at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_inside;
}

static double covered_share(const sil_thing *thing, sil_view view, int x, int y) {
    int inside = 0;
    for (int down = 0; down < SAMPLES; down++) {
        for (int across = 0; across < SAMPLES; across++) {
            const sil_vec2 pixel = {(float)x + ((float)across + 0.5F) / SAMPLES,
                                    (float)y + ((float)down + 0.5F) / SAMPLES};
            inside += holds(thing, sil_view_to_world(view, pixel));
        }
    }
    return (double)inside / (SAMPLES * SAMPLES);
}

static sil_vec2 random_point(test_random *random) {
    return (sil_vec2){(float)random_between(random, -8, 8), (float)random_between(random, -6, 6)};
}

enum { CORNERS = 9, COLUMNS = 9, ROWS = 7 };

// The polygon is a star, and so concave, and goes either way round.
static sil_thing random_collider(test_random *random, sil_thing_type type, sil_vec2 *points,
                                 uint8_t *tiles) {
    sil_thing thing = collider(type, white);
    thing.position = random_point(random);
    thing.from = random_point(random);
    thing.to = random_point(random);
    thing.radius = (float)random_between(random, 0.15, 4);
    const double turn = random_int(random, 0, 1) == 0 ? 0.69 : -0.69;
    for (int i = 0; i < CORNERS; i++) {
        const double radius = random_between(random, 1, 9);
        points[i] = (sil_vec2){(float)(radius * cos(turn * i)), (float)(radius * sin(turn * i))};
    }
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        tiles[i] = random_int(random, 0, 3) > 0;
    }
    thing.points = points;
    thing.point_count = CORNERS;
    thing.tiles = tiles;
    thing.columns = COLUMNS;
    thing.rows = ROWS;
    thing.tile_size = (float)random_between(random, 0.3, 1.5);
    return thing;
}

static void each_shape_covers_each_pixel_by_its_area(NO_STATE) {
    const sil_view views[] = {
        usual,
        {.origin = {30, 40}, .scale = {5, 7}},
        {.origin = {50, 20}, .scale = {-9, -6}},
        sil_camera_view((sil_vec2){1, 0}, 33, 7, (sil_bounds){{0, 0}, {WIDTH, HEIGHT}}),
        {.origin = {48, 36}, .shear = {6, 8}},
        {.origin = {40, 30}, .scale = {7, 6}, .shear = {3, -1}}};
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    for (uint64_t seed = 0; seed < 60; seed++) {
        test_random random = {seed};
        sil_vec2 points[CORNERS];
        uint8_t tiles[COLUMNS * ROWS];
        const sil_thing thing = random_collider(&random, (sil_thing_type)(seed % 5), points, tiles);
        const sil_view view = views[seed % SIL_COUNT_OF(views)];
        draw(&picture, black, &thing, 1, 0, view);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                assert_near(pixel_at(&picture, x, y).g / 255.0, covered_share(&thing, view, x, y),
                            0.07);
            }
        }
    }
    destroy_picture(&picture);
}

static void a_line_without_thickness_is_a_pixel_wide(NO_STATE) {
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    sil_thing things[] = {rect(-1e6F, 2.03F, 1e6F, 2.03F, white), rect(-5, -2.3F, 5, -2.3F, white)};
    things[0].type = SIL_THING_LINE;
    draw(&picture, black, things, 2, 0, usual);
    int light = 0;
    for (int y = 0; y < HEIGHT; y++) {
        light += pixel_at(&picture, 40, y).r;
    }
    assert_near(light, 2 * 255, 3);
    destroy_picture(&picture);
}

static void colliders_of_one_colour_that_touch_have_no_seam(NO_STATE) {
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    const sil_thing things[] = {rect(-9, -9, 0.3F, 9, white), rect(0.3F, -9, 9, 1.07F, white),
                                rect(0.3F, 1.07F, 9, 9, white)};
    draw(&picture, black, things, 3, 0, usual);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_pixel(pixel_at(&picture, i % WIDTH, i / WIDTH), 0, 255, 255, 255, 255);
    }
    destroy_picture(&picture);
}

static void later_colliders_lie_over_earlier_ones_with_straight_alpha(NO_STATE) {
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    const sil_color half_blue = {0, 0, 1, 0.5F};
    sil_thing things[] = {rect(-4, -4, 0, 4, (sil_color){1, 0, 0, 1}),
                          rect(-2, -4, 4, 4, half_blue), rect(2, -4, 4, 4, half_blue),
                          rect(-9, -9, 9, 9, (sil_color){1, 1, 1, 0}), rect(-9, -9, 9, 9, white)};
    things[0].layers = 0;
    things[4].type = SIL_THING_UNIFORM;
    draw(&picture, clear, things, SIL_COUNT_OF(things), 0, usual);
    assert_pixel(pixel_at(&picture, 8, 36), 0, 0, 0, 0, 0);
    assert_pixel(pixel_at(&picture, 24, 36), 0, 255, 0, 0, 255);
    assert_pixel(pixel_at(&picture, 40, 36), 1, 127, 0, 128, 255);
    assert_pixel(pixel_at(&picture, 56, 36), 1, 0, 0, 255, 128);
    assert_pixel(pixel_at(&picture, 72, 36), 1, 0, 0, 255, 192);
    destroy_picture(&picture);
}

static void a_collider_is_where_it_is_at_that_time(NO_STATE) {
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    sil_thing thing = rect(-4, -1, -3, 1, white);
    thing.path = (const sil_path_key[]){{0, {0, 0}}, {2, {8, 0}}};
    thing.path_count = 2;
    thing.end_seconds = 1.5;
    draw(&picture, black, &thing, 1, 1 + 1.0 / 128, usual);
    assert_pixel(pixel_at(&picture, 47, 36), 0, 0, 0, 0, 255);
    assert_pixel(pixel_at(&picture, 48, 36), 1, 191, 191, 191, 255);
    assert_pixel(pixel_at(&picture, 56, 36), 1, 64, 64, 64, 255);
    draw(&picture, black, &thing, 1, 1.5, usual);
    assert_pixel(pixel_at(&picture, 68, 36), 0, 0, 0, 0, 255);
    destroy_picture(&picture);
}

static void threads_change_nothing_and_the_clip_only_cuts(NO_STATE) {
    enum { COUNT = 20 };
    static sil_vec2 points[COUNT][CORNERS];
    static uint8_t tiles[COUNT][COLUMNS * ROWS];
    sil_thing things[COUNT];
    test_random random = {1};
    for (int i = 0; i < COUNT; i++) {
        things[i] = random_collider(&random, (sil_thing_type)(i % 5), points[i], tiles[i]);
        things[i].color = (sil_color){(float)i / COUNT, (float)(i % 2), 0.5F, 0.6F};
    }
    const sil_host host = scrambling_host(SIL_SIMD_SCALAR, 3);
    test_picture whole = create_picture(NULL, WIDTH, HEIGHT);
    test_picture other = create_picture(&host, WIDTH, HEIGHT);
    draw(&whole, black, things, COUNT, 0, usual);
    draw(&other, black, things, COUNT, 0, usual);
    assert_same_picture(&whole, &other);
    sil_world *world = world_of(things, COUNT);
    begin_picture(&other, black);
    sil_canvas_set_clip(other.canvas, (sil_bounds){{21, 13}, {70, 60}});
    sil_canvas_draw_colliders(other.canvas, world, 0, usual);
    finish_picture(&other);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const bool inside = x >= 21 && x < 70 && y >= 13 && y < 60;
            const sil_rgba8 seen = inside ? pixel_at(&whole, x, y) : (sil_rgba8){0};
            assert_pixel(pixel_at(&other, x, y), inside, seen.r, seen.g, seen.b, 255);
        }
    }
    sil_destroy_world(world);
    destroy_picture(&whole);
    destroy_picture(&other);
}

static void extreme_views_draw_what_they_should(NO_STATE) {
    test_picture picture = create_picture(NULL, WIDTH, HEIGHT);
    sil_thing disc = collider(SIL_THING_DISC, white);
    disc.radius = 1e6F;
    const float scales[] = {1e30F, 1, 0, NAN, INFINITY};
    for (size_t i = 0; i < SIL_COUNT_OF(scales); i++) {
        draw(&picture, black, &disc, 1, 0,
             (sil_view){.origin = {48, 36}, .scale = {scales[i], -scales[i]}});
        assert_int_equal(pixel_at(&picture, 5, 5).r, i < 2 ? 255 : 0);
    }
    destroy_picture(&picture);
}

static void running_out_of_memory_is_reported(NO_STATE) {
    const sil_thing thing = rect(-1, -1, 1, 1, white);
    sil_world *world = world_of(&thing, 1);
    for (size_t failing = 1; failing <= 2; failing++) {
        test_heap heap = {0};
        sil_host host = sil_default_host();
        host.allocator = test_allocator(&heap);
        test_picture picture = create_picture(&host, WIDTH, HEIGHT);
        heap.fail_only = heap.calls + failing;
        for (int attempt = 0; attempt < 2; attempt++) {
            begin_picture(&picture, black);
            sil_canvas_draw_colliders(picture.canvas, world, 0, usual);
            assert_int_equal(sil_canvas_finish(picture.canvas, NULL), attempt == 1);
        }
        assert_int_equal(pixel_at(&picture, 48, 36).r, 255);
        destroy_picture(&picture);
        assert_int_equal(heap.live_bytes, 0);
    }
    sil_destroy_world(world);
}

TEST_MAIN(TEST(each_shape_covers_each_pixel_by_its_area),
          TEST(a_line_without_thickness_is_a_pixel_wide),
          TEST(colliders_of_one_colour_that_touch_have_no_seam),
          TEST(later_colliders_lie_over_earlier_ones_with_straight_alpha),
          TEST(a_collider_is_where_it_is_at_that_time),
          TEST(threads_change_nothing_and_the_clip_only_cuts),
          TEST(extreme_views_draw_what_they_should), TEST(running_out_of_memory_is_reported))
