#include "window/window.h"

#include "platform/process.h"
#include "sdl/sdl_error.h"
#include "window/demo.h"

sil_window_options sil_default_window_options(void) {
    return (sil_window_options){.host = sil_default_host(), .width = 1280, .height = 720};
}

// With no display SDL falls back on a driver whose windows nobody sees.
static bool start_video(sil_error *error) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // Windows then counts in points, as the other systems do, so text keeps its size on a dense
    // display. By name, since SDL knows it only from 2.24 on.
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
#ifdef __linux__
    // Wayland cannot work then, and trying it prints an error of its own.
    if (SDL_getenv("XDG_RUNTIME_DIR") == NULL && SDL_getenv("WAYLAND_DISPLAY") == NULL) {
        SDL_SetHint("SDL_VIDEODRIVER", "x11,kmsdrm,offscreen");
    }
#endif
    errno = 0;
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return sil_fail_sdl(error, "no display");
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *asked_for = SDL_getenv("SDL_VIDEODRIVER");
    const bool is_unseen = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    if (is_unseen && (asked_for == NULL || SDL_strstr(asked_for, driver) == NULL)) {
        return SIL_FAIL_AS(error, SIL_ERROR_SYSTEM,
                           "no display: neither DISPLAY nor WAYLAND_DISPLAY leads to one");
    }
    // Keys are commands here, which an input method must not swallow.
    SDL_StopTextInput();
    return true;
}

// The window stays hidden until its renderer is settled.
static sil_renderer *try_renderer(const sil_window_options *options, bool gpu, sil_error *error) {
    SDL_Window *window = SDL_CreateWindow(
        "Sillage", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, options->width, options->height,
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window == NULL) {
        sil_set_error_as(error, SIL_ERROR_SYSTEM, "cannot open a window of %d by %d: %s",
                         options->width, options->height, SDL_GetError());
        return NULL;
    }
    const bool needs_real_gpu = options->renderer == SIL_RENDERER_AUTO;
    sil_renderer *renderer =
        gpu ? sil_create_gpu_renderer(&options->host, window, needs_real_gpu, error)
            : sil_create_cpu_renderer(&options->host, window, error);
    if (renderer == NULL) {
        SDL_DestroyWindow(window);
    }
    return renderer;
}

// False where there is surely none. It loads no driver: Mesa's software one is slow to start and
// takes over 100 MB.
static bool may_have_gpu(void) {
    return !SDL_GetHintBoolean("LIBGL_ALWAYS_SOFTWARE", SDL_FALSE) && sil_may_have_gpu_device();
}

static sil_renderer *open_renderer(const sil_window_options *options, sil_error *error) {
    sil_renderer *renderer = NULL;
    if (options->renderer == SIL_RENDERER_AUTO && may_have_gpu()) {
        renderer = try_renderer(options, true, NULL);
    }
    return renderer != NULL ? renderer
                            : try_renderer(options, options->renderer == SIL_RENDERER_GPU, error);
}

static bool run_screens(const sil_window_options *options, sil_renderer *renderer, int64_t opened,
                        sil_error *error) {
    sil_screen *const first =
        options->only_tool != NULL
            ? options->only_tool(renderer, &options->host, &options->start, error)
            : sil_open_demo(renderer, options, error);
    if (first == NULL) {
        return false;
    }
    SDL_ShowWindow(renderer->window);
    sil_loop loop;
    sil_start_loop(&loop, first, opened);
    bool ok = true;
    while (ok && !first->is_finished &&
           (options->frames == 0 || loop.stats.frames < options->frames)) {
        ok = sil_turn_loop(&loop, error);
    }
    if (ok && options->stats) {
        sil_print_frame_stats(&loop.stats, renderer->is_gpu ? "gpu" : "cpu", stdout);
    }
    return sil_end_loop(&loop, ok, error) && ok;
}

sil_window_result sil_run_window(const sil_window_options *options, sil_error *error) {
    const int64_t opened = sil_now();
    const bool has_display = start_video(error);
    sil_renderer *const renderer = has_display ? open_renderer(options, error) : NULL;
    const bool ok = renderer != NULL && run_screens(options, renderer, opened, error);
    if (renderer != NULL) {
        SDL_Window *const window = renderer->window;
        renderer->calls->destroy(renderer);
        SDL_DestroyWindow(window);
    }
    SDL_Quit();
    return ok ? SIL_WINDOW_CLOSED : has_display ? SIL_WINDOW_FAILED : SIL_WINDOW_NO_DISPLAY;
}
