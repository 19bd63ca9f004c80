// The window says what draws it. This runs on SDL's dummy display.
#include "support/support.h"
#include "window/loop.h"

enum { WIDTH = 800, HEIGHT = 520 };

typedef sil_rgba8 frame[WIDTH * HEIGHT];

static void show_after_key(sil_loop *loop, SDL_Keycode key, frame pixels) {
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key}}};
    assert_int_equal(SDL_PushEvent(&event), 1);
    assert_true(sil_turn_loop(loop, NULL));
    assert_true(loop->screen->calls->read(loop->screen, pixels, NULL));
}

// Two presses of G leave everything as it was, but drawn again.
static void redraw(sil_loop *loop, frame pixels) {
    show_after_key(loop, SDLK_g, pixels);
    show_after_key(loop, SDLK_g, pixels);
}

static void check_label(bool gpu, const char *label, const char *other_label) {
    static sil_player player;
    static sil_loop loop;
    static frame first;
    static frame again;
    const sil_host host = sil_default_host();
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    assert_true(sil_open_player(&player, &host, NULL, NULL));
    SDL_Window *window = SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, 0);
    sil_screen *screen = gpu ? sil_create_gpu_screen(&host, window, false, NULL)
                             : sil_create_cpu_screen(&host, window, NULL);
    assert_non_null(screen);
    sil_start_loop(&loop, &player, screen, sil_create_typesetter(NULL), sil_now());
    show_after_key(&loop, SDLK_SPACE, first);
    assert_string_equal(loop.readings.renderer, label);

    // The label, and nothing else, makes the difference to the paused picture.
    redraw(&loop, again);
    assert_memory_equal(first, again, sizeof first);
    loop.readings.renderer = other_label;
    redraw(&loop, again);
    assert_memory_not_equal(first, again, sizeof first);

    screen->calls->destroy(screen);
    SDL_DestroyWindow(window);
    sil_destroy_typesetter(loop.text);
    sil_close_player(&player);
    SDL_Quit();
}

static void each_renderer_is_named_on_the_screen(NO_STATE) {
    check_label(false, "CPU", "GPU");
    check_label(true, "GPU", "CPU");
}

TEST_MAIN(TEST(each_renderer_is_named_on_the_screen))
