// A game's calls, each of which may allocate, with one allocation failing and the rest succeeding.
#include <stdlib.h>
#include <string.h>

#include <SDL.h>

#include "sillage/sdl.h"
#include "support/support.h"

enum { SIDE = 12, PIXELS = 48 };

static const sil_rgba8 dot_pixels[4] = {{255, 0, 0, 255}, {0, 255, 0, 128}, {0, 0, 255, 255}};
static const sil_image dot = {2, 2, dot_pixels};

typedef struct game {
    test_heap heap;
    sil_host host;
    sil_effect effect, larger;
    sil_system *system;
    sil_pool *pool;
    sil_scene *scene;
    sil_texture *texture;
    sil_canvas *canvas;
    sil_sdl_painter *painter;
    SDL_Renderer *renderer;
    struct {
        double reference[SIDE * SIDE];
        sil_rgba8 drawn[PIXELS * PIXELS], painted[PIXELS * PIXELS];
    } results;
} game;

// Calls that take no error leave it as it is.
typedef bool call_fn(game *g, sil_error *error);

static sil_field_def field_def(const game *g) {
    sil_field_def def = sil_default_field_def();
    def.host = g->host;
    def.width = def.height = SIDE;
    def.spacing = 1;
    def.climate = (sil_climate){.diffusion = 0.1};
    def.keeps_ledger = true;
    return def;
}

static bool create_system(game *g, sil_error *error) {
    (void)error;
    sil_system_def def = sil_default_system_def();
    def.host = g->host;
    return (g->system = sil_create_system(&def)) != NULL;
}

static bool play(game *g, sil_error *error) {
    (void)error;
    return sil_play_effect(g->system, &g->effect, 0, (sil_vec2){0}) &&
           sil_update(g->system, 0.5, (sil_vec2){1, 0});
}

static bool create_pool(game *g, sil_error *error) {
    (void)error;
    sil_pool_def def = sil_default_pool_def();
    def.host = g->host;
    def.capacity = 2;
    return (g->pool = sil_create_pool(&def)) != NULL;
}

static bool fire(game *g, sil_error *error) {
    (void)error;
    const sil_shot shot = sil_default_shot();
    return sil_pool_fire_effect(g->pool, &g->effect, 0, &shot);
}

static bool create_scene(game *g, sil_error *error) {
    sil_scene_system_def system = sil_default_scene_system_def();
    system.effect = &g->effect;
    system.carrier = true;
    sil_scene_def def = sil_default_scene_def();
    def.field = field_def(g);
    def.systems = &system;
    def.system_count = 1;
    def.agents.count = 3;
    return (g->scene = sil_create_scene(&def, error)) != NULL;
}

static bool command(game *g, sil_command order, sil_error *error) {
    if (!sil_scene_apply(g->scene, &order, error)) {
        return false;
    }
    sil_scene_step(g->scene);
    return true;
}

static bool play_in_scene(game *g, sil_error *error) {
    return command(g, (sil_command){.type = SIL_COMMAND_PLAY, .effect = &g->larger}, error);
}

static bool set_climate(game *g, sil_error *error) {
    const sil_climate windy = {.diffusion = 0.1, .wind_x = 0.2};
    return command(g, (sil_command){.type = SIL_COMMAND_SET_CLIMATE, .climate = windy}, error);
}

static bool set_edges(game *g, sil_error *error) {
    const sil_edges edges = {.left = SIL_EDGE_OPEN, .right = SIL_EDGE_OPEN};
    return command(g, (sil_command){.type = SIL_COMMAND_SET_EDGES, .edges = edges}, error);
}

static bool build_wall(game *g, sil_error *error) {
    const sil_region wall = {.type = SIL_REGION_RECT, .x0 = 2, .z0 = -2, .x1 = 3, .z1 = 2};
    return command(g, (sil_command){.type = SIL_COMMAND_ADD_WALL, .region = wall}, error);
}

static bool set_flow(game *g, sil_error *error) {
    const sil_flow flow = {
        .type = SIL_FLOW_VORTEX, .radius = 3, .strength = 0.1, .around_walls = true};
    return command(g, (sil_command){.type = SIL_COMMAND_SET_FLOW, .flow = &flow}, error);
}

static bool restore_scene(game *g, sil_error *error) {
    static uint8_t bytes[1 << 16];
    return sil_restore_scene(g->scene, bytes, sil_save_scene(g->scene, bytes, sizeof bytes), error);
}

static bool restore_system(game *g, sil_error *error) {
    static uint8_t bytes[1 << 16];
    const size_t size = sil_save_system(sil_scene_get_system(g->scene, 0), bytes, sizeof bytes);
    return sil_restore_system(g->system, bytes, size, error);
}

static bool solve_by_reference(game *g, sil_error *error) {
    sil_field_def def = field_def(g);
    def.initial = sil_field_get_cells(sil_scene_get_field(g->scene));
    return sil_reference_transport(&def, g->results.reference, error);
}

static bool create_texture(game *g, sil_error *error) {
    return (g->texture = sil_create_texture(&g->host, &dot, error)) != NULL;
}

static bool create_canvas(game *g, sil_error *error) {
    (void)error;
    return (g->canvas = sil_create_canvas(&g->host)) != NULL;
}

static sil_view view_of(const game *g) {
    return sil_fit_view(sil_field_get_bounds(sil_scene_get_field(g->scene)),
                        (sil_bounds){.max = {PIXELS, PIXELS}});
}

static bool draw(game *g, sil_error *error) {
    const sil_target target = {.pixels = (void *)g->results.drawn,
                               .width = PIXELS,
                               .height = PIXELS,
                               .pitch = PIXELS * sizeof(sil_rgba8)};
    if (!sil_canvas_begin(g->canvas, &target, (sil_color){0, 0, 0, 1}, error)) {
        return false;
    }
    sil_canvas_draw_heatmap(g->canvas, sil_scene_get_field(g->scene), view_of(g),
                            SIL_HEATMAP_SMOOTH);
    sil_canvas_draw_system(g->canvas, g->system, 1, view_of(g), g->texture);
    return sil_canvas_finish(g->canvas, error);
}

static bool create_painter(game *g, sil_error *error) {
    (void)error;
    return (g->painter = sil_sdl_create_painter(&g->host, g->renderer)) != NULL;
}

static bool set_sprite(game *g, sil_error *error) {
    return sil_sdl_set_sprite(g->painter, "dot", &dot, error);
}

static bool paint(game *g, sil_error *error) {
    return sil_sdl_draw_heatmap(g->painter, sil_scene_get_field(g->scene), view_of(g),
                                SIL_HEATMAP_SMOOTH, error) &&
           sil_sdl_draw_system(g->painter, g->system, 1, view_of(g), NULL, error) &&
           SDL_RenderFlush(g->renderer) == 0;
}

static uint64_t checksum_of(const game *g) {
    return (g->system != NULL ? sil_get_checksum(g->system) : 0) ^
           (g->pool != NULL ? sil_pool_get_checksum(g->pool) * 3 : 0) ^
           (g->scene != NULL ? sil_scene_get_checksum(g->scene) * 5 : 0);
}

// A call that fails is made again. Returns the checksum at the end, having counted the `failures`.
static uint64_t run(game *g, size_t failing_call, int *failures) {
    static call_fn *const calls[] = {
        create_system, play,           create_pool,        fire,           create_scene,
        play_in_scene, set_climate,    set_edges,          build_wall,     set_flow,
        restore_scene, restore_system, solve_by_reference, create_texture, create_canvas,
        draw,          create_painter, set_sprite,         paint};
    *g = (game){.heap = {.fail_only = failing_call}, .host = sil_default_host()};
    g->host.allocator = test_allocator(&g->heap);
    assert_true(sil_find_effect("fountain", &g->effect) && sil_find_effect("rocket", &g->larger));
    for (int i = 0; i < g->larger.count; i++) {
        assert_true(sil_set_sprite(&g->larger.emitters[i], "dot", NULL));
    }
    SDL_Surface *const surface = SDL_CreateRGBSurfaceWithFormatFrom(
        g->results.painted, PIXELS, PIXELS, 32, 4 * PIXELS, SDL_PIXELFORMAT_RGBA32);
    g->renderer = SDL_CreateSoftwareRenderer(surface);
    const int failures_before = *failures;
    for (size_t i = 0; i < SIL_COUNT_OF(calls); i++) {
        // Drawing takes most of the time, and the checksum covers all that it would show.
        if (calls[i] == create_texture && *failures > failures_before) {
            break;
        }
        const uint64_t before = checksum_of(g);
        sil_error error = {.message = "no error, which is for lack of memory"};
        if (!calls[i](g, &error)) {
            ++*failures;
            assert_contains(error.message, "memory");
            assert_int_equal(checksum_of(g), before);
            assert_true(calls[i](g, NULL));
        }
    }
    const uint64_t checksum = checksum_of(g);
    sil_sdl_destroy_painter(g->painter);
    sil_destroy_canvas(g->canvas);
    sil_destroy_texture(g->texture);
    sil_destroy_scene(g->scene);
    sil_destroy_pool(g->pool);
    sil_destroy_system(g->system);
    SDL_DestroyRenderer(g->renderer);
    SDL_FreeSurface(surface);
    assert_int_equal(g->heap.live_bytes, 0);
    return checksum;
}

static void any_one_failed_allocation_is_an_error_that_changes_nothing(NO_STATE) {
    static game right;
    static game tried;
    int failures = 0;
    const uint64_t checksum = run(&right, 0, &failures);
    assert_int_equal(failures, 0);
    for (size_t call = 1; call <= right.heap.calls; call++) {
        assert_int_equal(run(&tried, call, &failures), checksum);
        assert_int_equal(failures, call);
        assert_memory_equal(&tried.results, &right.results,
                            tried.texture != NULL ? sizeof right.results
                                                  : sizeof right.results.reference);
    }
    print_message("%d allocations\n", failures);
}

TEST_MAIN(TEST(any_one_failed_allocation_is_an_error_that_changes_nothing))
