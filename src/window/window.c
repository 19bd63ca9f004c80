#include "window/window.h"

#include <errno.h>

#include "core/host.h"
#include "import/import.h"
#include "sillage/presets.h"
#include "window/gpu_probe.h"
#include "window/hud/hud.h"
#include "window/loop.h"
#include "window/screenshot.h"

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
        return SIL_FAIL(error, "no display: %s",
                        errno == ENOMEM ? "out of memory" : SDL_GetError());
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *asked_for = SDL_getenv("SDL_VIDEODRIVER");
    const bool is_unseen = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    if (is_unseen && (asked_for == NULL || SDL_strstr(asked_for, driver) == NULL)) {
        return SIL_FAIL(error, "no display: neither DISPLAY nor WAYLAND_DISPLAY leads to one");
    }
    // Keys are commands here, which an input method must not swallow.
    SDL_StopTextInput();
    return true;
}

// The window stays hidden until its renderer is settled.
static sil_screen *try_screen(const sil_window_options *options, bool gpu, sil_error *error) {
    SDL_Window *window = SDL_CreateWindow(
        "Sillage", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, options->width, options->height,
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window == NULL) {
        sil_set_error(error, "cannot open a window of %d by %d: %s", options->width,
                      options->height, SDL_GetError());
        return NULL;
    }
    const bool needs_real_gpu = options->renderer == SIL_RENDERER_AUTO;
    sil_screen *screen = gpu ? sil_create_gpu_screen(&options->host, window, needs_real_gpu, error)
                             : sil_create_cpu_screen(&options->host, window, error);
    if (screen == NULL) {
        SDL_DestroyWindow(window);
    }
    return screen;
}

static sil_screen *open_screen(const sil_window_options *options, sil_error *error) {
    sil_screen *screen = NULL;
    if (options->renderer == SIL_RENDERER_AUTO && sil_may_have_gpu()) {
        screen = try_screen(options, true, NULL);
    }
    return screen != NULL ? screen
                          : try_screen(options, options->renderer == SIL_RENDERER_GPU, error);
}

// A refusal becomes a notice.
static bool may_edit(const sil_window_options *options, sil_player *player) {
    sil_error error;
    if (player->recorder != NULL || player->playback != NULL || options->editor == NULL) {
        sil_player_notify(player, "The editor does not open during a recording or a replay");
    } else if (sil_simulation_get_state(player->simulation).steered_effect == NULL) {
        sil_player_notify(player, "There is no effect to edit: a digit plays one");
    } else if (!options->check_editor(&error)) {
        sil_player_report(player, &error);
    } else {
        return true;
    }
    return false;
}

// An effect is edited as it was written, without what the window changed in order to stage it.
static bool edit(const sil_window_options *options, const sil_player *player, sil_screen *screen,
                 sil_editor_end *end, sil_error *error) {
    const sil_simulation_state simulation = sil_simulation_get_state(player->simulation);
    const sil_source *source = &player->source;
    sil_effect_file written;
    sil_editor_start start = {.effect = simulation.steered_effect, .end = end};
    sil_load_options quiet = source->options;
    quiet.convert = sil_convert_foreign_quietly;
    if (source->name != NULL && simulation.is_single_effect &&
        sil_load_effect_with(source->name, &quiet, &written, NULL)) {
        start.effect = &written;
        start.path = sil_find_effect(source->name, &(sil_effect){0}) ? NULL : source->name;
    } else if (player->preset >= 0 &&
               sil_load_effect(sil_effect_name((size_t)player->preset), &written, NULL)) {
        start.effect = &written;
    }
    return options->editor(screen, options, &start, error);
}

// A preset keeps its place in the window's list.
static void play_source(sil_player *player, const char *source) {
    for (size_t index = 0; index < sil_effect_count(); index++) {
        if (SDL_strcmp(source, sil_effect_name(index)) == 0) {
            sil_player_play_preset(player, index);
            return;
        }
    }
    sil_player_open_file(player, source);
}

static void come_back(sil_loop *loop, const sil_editor_end *end) {
    loop->wants_to_quit |= !end->returns;
    if (end->returns && end->source[0] != '\0') {
        play_source(loop->player, end->source);
    }
    loop->last_turn = sil_now();
}

// On the scene as it was written, or for a lone effect on a fresh one. A failure becomes a notice.
static void visit_lab(const sil_window_options *options, sil_loop *loop, sil_screen *screen) {
    sil_player *const player = loop->player;
    if (player->recorder != NULL || player->playback != NULL || options->lab == NULL) {
        sil_player_notify(player, "The lab does not open during a recording or a replay");
        return;
    }
    const bool is_scene = !sil_simulation_get_state(player->simulation).is_single_effect;
    sil_editor_end end = {0};
    const sil_editor_start start = {.path = is_scene ? player->source.name : NULL, .end = &end};
    sil_error error;
    if (options->lab(screen, options, &start, &error)) {
        come_back(loop, &end);
    } else {
        sil_player_report(player, &error);
    }
}

static bool play(const sil_window_options *options, sil_player *player, sil_typesetter *text,
                 int64_t opened, sil_error *error) {
    sil_screen *screen = open_screen(options, error);
    if (screen == NULL) {
        return false;
    }
    SDL_Window *window = screen->window;
    bool running = player->recorder == NULL || sil_publish_recording(player->recorder, error);
    if (running) {
        SDL_ShowWindow(window);
    }
    sil_loop loop;
    sil_start_loop(&loop, player, screen, text, opened);
    while (running && !loop.wants_to_quit &&
           (options->frames == 0 || loop.stats.frames < options->frames)) {
        running = sil_turn_loop(&loop, error);
        if (running && loop.wants_editor && may_edit(options, player)) {
            sil_editor_end end = {0};
            running = edit(options, player, screen, &end, error);
            come_back(&loop, &end);
        }
        if (running && loop.wants_lab && !loop.wants_to_quit) {
            visit_lab(options, &loop, screen);
        }
        loop.has_news |= loop.wants_editor || loop.wants_lab;
        loop.wants_editor = loop.wants_lab = false;
    }
    if (running && options->stats) {
        sil_print_frame_stats(&loop.stats, screen->is_gpu ? "gpu" : "cpu", stdout);
    }
    screen->calls->destroy(screen);
    SDL_DestroyWindow(window);
    return running && sil_end_run(player, stdout, error);
}

static bool open_and_play(const sil_window_options *options, sil_recorder *recorder, int64_t opened,
                          sil_error *error) {
    sil_player player;
    const bool is_open =
        options->playback != NULL
            ? sil_open_replaying_player(&player, &options->host, options->playback, error)
            : sil_open_recording_player(&player, &options->host, options->scene, recorder, error);
    if (options->source != NULL) {
        player.source = *options->source;
        *options->source = (sil_source){0};
    }
    if (is_open) {
        sil_player_park_import(&player);
    }
    sil_typesetter *text = is_open ? sil_create_typesetter(error) : NULL;
    const bool played = text != NULL && play(options, &player, text, opened, error);
    sil_destroy_typesetter(text);
    sil_close_player(&player);
    return played;
}

static bool record_and_play(const sil_window_options *options, int64_t opened, sil_error *error) {
    if (options->record_path == NULL) {
        return open_and_play(options, NULL, opened, error);
    }
    sil_recorder *recorder = sil_create_recorder(options->record_path, error);
    const bool played = recorder != NULL && open_and_play(options, recorder, opened, error);
    sil_destroy_recorder(recorder);
    return played;
}

sil_window_result sil_run_window(const sil_window_options *options, sil_error *error) {
    const int64_t opened = sil_now();
    sil_window_result result = SIL_WINDOW_NO_DISPLAY;
    if (start_video(error)) {
        result = record_and_play(options, opened, error) ? SIL_WINDOW_CLOSED : SIL_WINDOW_FAILED;
    }
    SDL_Quit();
    return result;
}

bool sil_run_editor_window(const sil_window_options *options, const sil_editor_start *start,
                           sil_error *error) {
    sil_screen *screen = start_video(error) ? open_screen(options, error) : NULL;
    bool has_run = false;
    if (screen != NULL) {
        SDL_Window *window = screen->window;
        SDL_ShowWindow(window);
        has_run = options->editor(screen, options, start, error);
        screen->calls->destroy(screen);
        SDL_DestroyWindow(window);
    }
    SDL_Quit();
    return has_run;
}

static bool draw_still(const sil_player *player, sil_rgba8 *pixels, sil_error *error) {
    const sil_picture picture = sil_player_picture(player);
    if (!sil_render_picture(&player->host, player->sprites, &picture, pixels, error)) {
        return false;
    }
    const sil_simulation_state simulation = sil_simulation_get_state(player->simulation);
    sil_readings readings = {.frame_ms = -1.0, .renderer = "CPU"};
    sil_take_readings(&readings, &simulation);
    const sil_ink ink = {.target = sil_picture_target(&picture, pixels)};
    sil_hotspots hotspots;
    sil_typesetter *text = sil_create_typesetter(error);
    const bool drawn =
        text != NULL && sil_draw_hud(&ink, text, player, &readings, &hotspots, error);
    sil_destroy_typesetter(text);
    return drawn;
}

bool sil_save_first_frame(const sil_window_options *options, const char *path, sil_error *error) {
    const int width = options->width;
    const int height = options->height;
    sil_rgba8 *pixels =
        sil_allocate(&options->host, (size_t)width * (size_t)height, sizeof *pixels);
    if (pixels == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for %d by %d pixels", width, height);
    }
    sil_player player;
    bool saved = sil_open_player(&player, &options->host, options->scene, error);
    player.size = (sil_window_size){width, height, width, height};
    saved = saved && draw_still(&player, pixels, error) &&
            sil_save_png(&(sil_image){width, height, pixels}, path, error);
    sil_close_player(&player);
    sil_release(&options->host, pixels);
    return saved;
}
