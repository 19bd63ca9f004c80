// The window's loop on SDL's dummy display, fed with pushed events.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/support.h"
#include "window/demo.h"

// The habitat at 25 pixels to a unit.
enum { WIDTH = 500, HEIGHT = 325 };

static sil_window_options options;
static sil_renderer *renderer;
static sil_demo *demo;
static sil_player *player;
static sil_loop loop;

static void turn(void) {
    sil_error error = {0};
    if (!sil_turn_loop(&loop, &error)) {
        fail_msg("%s", error.message);
    }
}

static void push(SDL_Event event) {
    assert_int_equal(SDL_PushEvent(&event), 1);
    turn();
}

static void press(SDL_Keycode key) {
    push((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key}}});
}

static void button(Uint32 type, Uint8 which, int x, int y) {
    push((SDL_Event){.button = {.type = type, .button = which, .x = x, .y = y}});
}

static void point_at(int x, int y) {
    push((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
}

// The receiver frees the text.
static void push_drop(Uint32 type, const char *text) {
    static SDL_Event event;
    event = (SDL_Event){.drop = {.type = type, .file = SDL_strdup(text)}};
    push(event);
}

// The window watches a dropped file, so each stays until the window closes.
static char dropped[8][32];
static size_t dropped_count;

static void drop(const char *contents) {
    assert_true(dropped_count < SIL_COUNT_OF(dropped));
    char *const path = dropped[dropped_count++];
    snprintf(path, sizeof dropped[0], "/tmp/sillage-drop-XXXXXX");
    FILE *file = fdopen(mkstemp(path), "w");
    fputs(contents, file);
    fclose(file);
    push_drop(SDL_DROPFILE, path);
}

// Paused, so that only the events change anything.
static void open_window(bool gpu) {
    options = sil_default_window_options();
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE);
    renderer = gpu ? sil_create_gpu_renderer(&options.host, window, false, NULL)
                   : sil_create_cpu_renderer(&options.host, window, NULL);
    assert_non_null(renderer);
    demo = (sil_demo *)sil_open_demo(renderer, &options, NULL);
    assert_non_null(demo);
    player = &demo->player;
    sil_start_loop(&loop, &demo->screen, sil_now());
    press(SDLK_SPACE);
}

static void close_window(void) {
    SDL_Window *window = renderer->window;
    assert_true(sil_end_loop(&loop, false, NULL));
    renderer->calls->destroy(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    while (dropped_count > 0) {
        remove(dropped[--dropped_count]);
    }
}

static sil_simulation_state simulation(void) {
    return sil_simulation_get_state(player->simulation);
}

static sil_climate climate(void) {
    return sil_field_get_def(sil_scene_get_field(simulation().scene)).climate;
}

// The dummy display keeps its pixels after a frame is shown.
static uint64_t frame_hash(void) {
    static sil_rgba8 pixels[800 * 520];
    assert_true(renderer->calls->read(renderer, pixels, NULL));
    uint64_t hash = 0;
    for (int index = 0; index < player->size.pixels_wide * player->size.pixels_high; index++) {
        hash = hash * 1000003 + pixels[index].r * 65536ULL + pixels[index].g * 256ULL +
               pixels[index].b;
    }
    return hash;
}

static void a_bad_drop_shows_its_message_and_the_effect_goes_on(NO_STATE) {
    static const char *const cases[][2] = {
        {"{\"speed\": [1,", "line 1"},
        {"{\"sped\": [1, 2]}", "speed"},
        {"{\"sprite\": \"soft_disk\"}", "soft_disc"},
        {"{\"systems\": [{\"effect\": {\"sprite\": \"gone.png\"}}]}", "systems[0].effect.sprite"},
    };
    open_window(false);
    for (size_t index = 0; index < SIL_COUNT_OF(cases); index++) {
        press(SDLK_PERIOD);
        const sil_simulation_state before = simulation();
        const uint64_t frame = frame_hash();
        drop(cases[index][0]);
        assert_true(player->notice.is_error);
        assert_contains(player->notice.text, "sillage-drop-");
        assert_contains(player->notice.text, cases[index][1]);
        assert_int_not_equal(frame_hash(), frame);
        press(SDLK_q);
        assert_int_equal(frame_hash(), frame);
        press(SDLK_PERIOD);
        assert_int_equal(simulation().tick, before.tick + 1);
        assert_true(sil_get_living_count(sil_scene_get_system(simulation().scene, 0)) > 0);
    }
    push_drop(SDL_DROPTEXT, "freed, or a leak");
    close_window();
}

static void a_dropped_effect_keeps_the_field_and_a_scene_replaces_it(NO_STATE) {
    open_window(true);
    const double mass = sil_field_get_mass(sil_scene_get_field(simulation().scene));
    drop("{\"name\": \"mine\", \"simulation_space\": \"local\"}");
    assert_string_equal(simulation().steered_effect->name, "mine");
    assert_int_equal(simulation().space, SIL_SPACE_LOCAL);
    assert_near(sil_field_get_mass(sil_scene_get_field(simulation().scene)), mass, 0);

    drop("{\"field\": {\"width\": 8, \"height\": 3, \"diffusion\": 0.1, \"decay\": 0}}");
    assert_null(simulation().steered_effect);
    assert_int_equal(sil_field_get_def(sil_scene_get_field(simulation().scene)).width, 8);
    press(SDLK_RIGHTBRACKET);
    assert_contains(player->notice.text, "no humidity");
    press(SDLK_LEFT);
    assert_string_equal(simulation().steered_effect->name, sil_effect_name(sil_effect_count() - 1));
    close_window();
}

static void a_device_reset_rebuilds_the_same_frame(NO_STATE) {
    open_window(true);
    const uint64_t frame = frame_hash();
    const uint64_t frames = loop.stats.frames;
    SDL_RenderClear(SDL_GetRenderer(renderer->window));
    assert_int_not_equal(frame_hash(), frame);
    push((SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
    assert_int_equal(loop.stats.frames, frames + 1);
    assert_int_equal(frame_hash(), frame);
    close_window();
}

static void paused_it_draws_only_what_an_event_changes(NO_STATE) {
    open_window(false);
    const uint64_t frames = loop.stats.frames;
    turn();
    point_at(10, 10);
    assert_int_equal(loop.stats.frames, frames);
    const uint64_t frame = frame_hash();
    for (const char *key = "fghit"; *key != '\0'; key++) {
        press(*key);
        assert_int_not_equal(frame_hash(), frame);
        press(*key);
        assert_int_equal(frame_hash(), frame);
    }
    close_window();
}

static void keys_reach_the_simulation(NO_STATE) {
    open_window(false);
    press(SDLK_0);
    assert_string_equal(simulation().steered_effect->name, "snow");
    press(SDLK_3);
    press(SDLK_RIGHT);
    assert_string_equal(simulation().steered_effect->name, "explosion");
    push((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_TAB, .mod = KMOD_LALT}}});
    assert_int_equal(simulation().space, SIL_SPACE_WORLD);
    press(SDLK_m);
    assert_false(simulation().on_figure_eight);
    press(SDLK_s);
    assert_true(simulation().stopped);
    press(SDLK_r);
    assert_false(simulation().stopped);
    press(SDLK_x);
    assert_near(sil_field_get_mass(sil_scene_get_field(simulation().scene)), 0, 0);
    press(SDLK_LEFTBRACKET);
    assert_near(climate().humidity, 45, 0);
    for (int count = 0; count < 12; count++) {
        press(SDLK_RIGHTBRACKET);
    }
    assert_near(climate().humidity, 100, 0);
    press(SDLK_ESCAPE);
    assert_true(demo->screen.is_finished);
    close_window();
}

static void a_drag_leaves_the_window_and_ends_with_the_focus(NO_STATE) {
    open_window(false);
    button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, 250, 160);
    assert_false(simulation().on_figure_eight);
    point_at(750, 160);
    assert_near(simulation().position.x, 20, 1e-5);
    push((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    point_at(0, 0);
    assert_near(simulation().position.x, 20, 1e-5);
    close_window();
}

static void the_wind_arrow_is_the_drift_in_a_second(NO_STATE) {
    open_window(false);
    button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT, 200, 200);
    point_at(275, 150);
    assert_near(climate().wind_x, 3.0 / 60, 1e-7);
    assert_near(climate().wind_z, 2.0 / 60, 1e-7);
    button(SDL_MOUSEBUTTONUP, SDL_BUTTON_RIGHT, -5000, 200);
    assert_near(climate().wind_x, -10.0 / 60, 1e-7);
    button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT, 200, 200);
    button(SDL_MOUSEBUTTONUP, SDL_BUTTON_RIGHT, 201, 200);
    assert_near(climate().wind_x, 0, 0);
    close_window();
}

static void a_click_on_the_strip_plays_that_preset(NO_STATE) {
    open_window(false);
    const sil_hotspots seen = demo->input.hotspots;
    assert_true(seen.count > 4);
    for (int index = 0; index < seen.count; index++) {
        const sil_hotspot spot = seen.spots[index];
        press(SDLK_1);
        button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, (int)spot.pixels.min.x + 5,
               (int)spot.pixels.min.y + 5);
        assert_int_equal(spot.type == SIL_HOTSPOT_PRESET ? player->preset : (int)simulation().space,
                         spot.value);
        assert_true(simulation().on_figure_eight);
    }
    close_window();
}

static void every_size_down_to_one_pixel_draws(NO_STATE) {
    static const int sizes[][2] = {{1, 1}, {2, 700}, {900, 1}, {240, 192}, {333, 333}, {1301, 450}};
    for (int gpu = 0; gpu < 2; gpu++) {
        open_window(gpu);
        press(SDLK_h);
        for (size_t index = 0; index < 2 * SIL_COUNT_OF(sizes); index++) {
            SDL_SetWindowSize(renderer->window, sizes[index / 2][0], sizes[index / 2][1]);
            press(SDLK_c);
            button(SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT, 0, 0);
            button(SDL_MOUSEBUTTONUP, SDL_BUTTON_RIGHT, 30000, -30000);
            assert_int_equal(player->notice.time_left, 0);
            sil_player_notify(player, "%0900d \xff", 0);
            push(
                (SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_EXPOSED}});
            assert_int_equal(player->size.pixels_wide, sizes[index / 2][0]);
        }
        close_window();
    }
}

static void escape_closes_the_help_before_it_quits(NO_STATE) {
    open_window(false);
    const uint64_t frame = frame_hash();
    press(SDLK_h);
    assert_int_not_equal(frame_hash(), frame);
    press(SDLK_ESCAPE);
    assert_false(demo->screen.is_finished);
    assert_int_equal(frame_hash(), frame);
    press(SDLK_ESCAPE);
    assert_true(demo->screen.is_finished);
    close_window();
}

// What each key types is as xkeyboard-config has it.
static void shortcuts_are_found_on_other_layouts(NO_STATE) {
    static const struct {
        SDL_Scancode place;
        SDL_Keycode alone;
        Uint16 held;
        SDL_Keycode shortcut;
    } cases[] = {
        {SDL_SCANCODE_E, 0x443, 0, 'e'}, // Russian
        {SDL_SCANCODE_PERIOD, 0x44E, 0, '.'},
        {SDL_SCANCODE_SLASH, '.', 0, '.'},
        {SDL_SCANCODE_L, 0x3BB, 0, 'l'},        // Greek
        {SDL_SCANCODE_W, 'z', KMOD_LCTRL, 'z'}, // French
        {SDL_SCANCODE_SEMICOLON, 'm', 0, 'm'},
        {SDL_SCANCODE_M, ',', 0, ','},
        {SDL_SCANCODE_COMMA, ';', KMOD_LSHIFT, '.'},
        {SDL_SCANCODE_2, 0xE9, 0, '2'},
        {SDL_SCANCODE_2, 0xE9, KMOD_LSHIFT, '2'},
        {SDL_SCANCODE_5, '(', KMOD_MODE, '['},
        {SDL_SCANCODE_MINUS, ')', KMOD_MODE, ']'},
        {SDL_SCANCODE_LEFTBRACKET, 0xFC, 0, '['}, // German
        {SDL_SCANCODE_8, '8', KMOD_RALT, '['},
        {SDL_SCANCODE_9, '9', KMOD_RALT | KMOD_LCTRL, ']'},
        {SDL_SCANCODE_E, '.', 0, '.'}, // Dvorak
        {SDL_SCANCODE_PERIOD, 'v', 0, 'v'},
        {SDL_SCANCODE_RIGHTBRACKET, 'w', 0, 'w'}, // Bépo
        {SDL_SCANCODE_KP_PERIOD, SDLK_KP_PERIOD, 0, '.'},
    };
    open_window(false);
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        const SDL_Keysym key = {
            .scancode = cases[i].place, .sym = cases[i].alone, .mod = cases[i].held};
        assert_int_equal(sil_key_of(key), cases[i].shortcut);
    }
    close_window();
    assert_true(sil_is_ctrl_held((SDL_Keysym){.mod = KMOD_LGUI}));
    assert_false(sil_is_ctrl_held((SDL_Keysym){.mod = KMOD_LCTRL | KMOD_RALT}));
}

static void software_drivers_count_as_no_gpu(NO_STATE) {
    assert_true(sil_is_software_gl("llvmpipe (LLVM 15.0.6, 256 bits)"));
    assert_true(sil_is_software_gl("Apple Software Renderer"));
    assert_false(sil_is_software_gl("AMD Radeon RX 6600 (navi23, LLVM 15.0.6, DRM 3.49)"));
    open_window(true);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, 0);
    sil_error error;
    assert_null(sil_create_gpu_renderer(&options.host, window, true, &error));
    assert_contains(error.message, "no GPU");
    SDL_DestroyWindow(window);
    close_window();
}

// The label, and nothing else, makes the difference to the paused picture.
static void each_renderer_is_named_on_the_screen(NO_STATE) {
    for (int gpu = 0; gpu < 2; gpu++) {
        open_window(gpu);
        SDL_SetWindowSize(renderer->window, 800, 520);
        push((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_EXPOSED}});
        assert_string_equal(demo->readings.renderer, gpu ? "GPU" : "CPU");
        const uint64_t frame = frame_hash();
        demo->has_news = true;
        turn();
        assert_int_equal(frame_hash(), frame);
        demo->readings.renderer = gpu ? "CPU" : "GPU";
        demo->has_news = true;
        turn();
        assert_int_not_equal(frame_hash(), frame);
        close_window();
    }
}

// A tool that counts what the loop does with it. Q finishes it, and after X its frames fail.
static struct {
    sil_screen screen;
    sil_tool_end *end;
    int events, frames, closings;
    bool fails;
} tool;

static bool tool_takes_event(sil_screen *screen, const SDL_Event *event) {
    tool.events += event->type == SDL_KEYDOWN;
    tool.fails |= event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_x;
    screen->is_finished |= event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_q;
    return true;
}

static bool tool_updates(sil_screen *screen, int64_t elapsed, bool is_minimised) {
    (void)screen;
    return elapsed >= 0 && !is_minimised;
}

static bool tool_draws(sil_screen *screen, sil_window_size size, const sil_frame_stats *stats,
                       sil_error *error) {
    (void)screen;
    (void)stats;
    assert_int_equal(size.pixels_wide, WIDTH);
    return !tool.fails || SIL_FAIL(error, "the tool broke");
}

static void tool_has_drawn(sil_screen *screen) {
    (void)screen;
    tool.frames++;
}

static bool tool_closes(sil_screen *screen, bool reports, sil_error *error) {
    (void)screen;
    (void)error;
    assert_false(reports);
    tool.closings++;
    return true;
}

static sil_screen *open_tool(sil_renderer *with, const sil_host *host, const sil_tool_start *start,
                             sil_error *error) {
    (void)host;
    (void)error;
    static const sil_screen_calls calls = {tool_takes_event, tool_updates, tool_draws,
                                           tool_has_drawn,   NULL,         tool_closes};
    memset(&tool, 0, sizeof tool);
    tool.screen = (sil_screen){.calls = &calls, .renderer = with};
    tool.end = start->end;
    return &tool.screen;
}

static void a_tool_takes_one_frame_a_turn_and_the_demo_waits_for_it(NO_STATE) {
    open_window(false);
    options.editor = open_tool;
    press(SDLK_SPACE);
    const uint64_t tick = simulation().tick;
    SDL_Event key = {.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_e}}};
    SDL_PushEvent(&key);
    press(SDLK_s);
    for (int turns = 1; turns <= 3; turns++) {
        turn();
        assert_int_equal(tool.frames, turns);
    }
    assert_int_equal(tool.events, 1);
    assert_false(simulation().stopped);
    *tool.end = (sil_tool_end){.returns = true, .source = "snow"};
    assert_int_equal(simulation().tick, tick);
    press(SDLK_q);
    assert_int_equal(tool.closings, 1);
    assert_false(demo->screen.is_finished);
    assert_string_equal(simulation().steered_effect->name, "snow");

    press(SDLK_e);
    turn();
    press(SDLK_x);
    assert_int_equal(tool.closings, 1);
    assert_contains(player->notice.text, "the tool broke");
    press(SDLK_e);
    turn();
    press(SDLK_q);
    assert_true(demo->screen.is_finished);
    press(SDLK_e);
    close_window();
    assert_int_equal(tool.closings, 1);
}

TEST_MAIN(TEST(each_renderer_is_named_on_the_screen),
          TEST(a_tool_takes_one_frame_a_turn_and_the_demo_waits_for_it),
          TEST(a_bad_drop_shows_its_message_and_the_effect_goes_on),
          TEST(a_dropped_effect_keeps_the_field_and_a_scene_replaces_it),
          TEST(a_device_reset_rebuilds_the_same_frame),
          TEST(paused_it_draws_only_what_an_event_changes), TEST(keys_reach_the_simulation),
          TEST(a_drag_leaves_the_window_and_ends_with_the_focus),
          TEST(the_wind_arrow_is_the_drift_in_a_second),
          TEST(a_click_on_the_strip_plays_that_preset), TEST(every_size_down_to_one_pixel_draws),
          TEST(escape_closes_the_help_before_it_quits), TEST(shortcuts_are_found_on_other_layouts),
          TEST(software_drivers_count_as_no_gpu))
