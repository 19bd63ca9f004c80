#include "window/demo.h"

#include "import/import.h"
#include "sillage/presets.h"
#include "window/screenshot.h"

static const int64_t reading_interval = SIL_SECOND / 4;
static const int64_t watch_interval = SIL_SECOND / 10;
static const int64_t flush_interval = SIL_SECOND / 5;

static sil_demo *demo_of(sil_screen *screen) {
    return (sil_demo *)screen;
}

static void toggle_full_screen(sil_demo *demo) {
    SDL_Window *const window = demo->screen.renderer->window;
    const bool is_full = (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
    if (SDL_SetWindowFullscreen(window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP) != 0) {
        sil_player_notify(&demo->player, "Cannot switch full screen: %s", SDL_GetError());
    }
}

// A screenshot is of the moment of its key, and what follows a tool's key is meant for the tool, so
// both make later events wait.
static bool take_event(sil_screen *screen, const SDL_Event *event) {
    sil_demo *const demo = demo_of(screen);
    const sil_request request = sil_handle_event(&demo->input, &demo->player, event);
    demo->has_news |= request != SIL_REQUEST_NOTHING || event->type == SDL_RENDER_DEVICE_RESET ||
                      event->type == SDL_RENDER_TARGETS_RESET;
    screen->is_finished |= request == SIL_REQUEST_QUIT;
    if (request == SIL_REQUEST_FULL_SCREEN) {
        toggle_full_screen(demo);
    } else if (request == SIL_REQUEST_SCREENSHOT || request == SIL_REQUEST_EDITOR ||
               request == SIL_REQUEST_LAB) {
        demo->request = request;
        return false;
    }
    return true;
}

static bool has_things(const char *source, const sil_load_options *options) {
    sil_scene_file scene = {0};
    const bool does =
        sil_load_scene_with(source, options, &scene, NULL) && scene.def.thing_count > 0;
    sil_free_scene_file(&scene);
    return does;
}

// The effect as it was written, without what the player changed in order to show it. A scene with a
// world opens whole.
static void find_written_effect(const sil_player *player, sil_effect_file *written,
                                sil_tool_start *start) {
    const sil_source *const source = &player->source;
    sil_load_options quiet = source->options;
    quiet.convert = sil_convert_foreign_quietly;
    if (source->name != NULL && sil_simulation_get_state(player->simulation).is_single_effect &&
        sil_load_effect_with(source->name, &quiet, written, NULL)) {
        start->effect = written;
        start->path = sil_find_effect(source->name, &(sil_effect){0}) ? NULL : source->name;
    } else if (player->preset >= 0 &&
               sil_load_effect(sil_effect_name((size_t)player->preset), written, NULL)) {
        start->effect = written;
    } else if (source->name != NULL && has_things(source->name, &quiet)) {
        start->effect = NULL;
        start->path = source->name;
    }
}

// The lab opens on the scene as it was written, or for a lone effect on a fresh one. A refusal or a
// failure becomes a notice.
static void open_tool(sil_demo *demo, bool is_lab) {
    sil_player *const player = &demo->player;
    const sil_simulation_state state = sil_simulation_get_state(player->simulation);
    sil_open_tool_fn *const open = is_lab ? demo->options->lab : demo->options->editor;
    if (player->recorder != NULL || player->playback != NULL || open == NULL) {
        sil_player_notify(player, "The %s does not open during a recording or a replay",
                          is_lab ? "lab" : "editor");
        return;
    }
    if (!is_lab && state.steered_effect == NULL) {
        sil_player_notify(player, "There is no effect to edit: a digit plays one");
        return;
    }
    demo->tool_end = (sil_tool_end){0};
    sil_tool_start start = {.effect = state.steered_effect, .end = &demo->tool_end};
    sil_effect_file written;
    if (!is_lab) {
        find_written_effect(player, &written, &start);
    } else if (!state.is_single_effect) {
        start.path = player->source.name;
    }
    sil_error error;
    demo->screen.opened = open(demo->screen.renderer, &player->host, &start, &error);
    if (demo->screen.opened == NULL) {
        sil_player_report(player, &error);
    }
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

static void resume(sil_screen *screen, const sil_error *failure) {
    sil_demo *const demo = demo_of(screen);
    const sil_tool_end *const end = &demo->tool_end;
    if (failure != NULL) {
        sil_player_report(&demo->player, failure);
    } else if (!end->returns) {
        screen->is_finished = true;
    } else if (end->source[0] != '\0') {
        play_source(&demo->player, end->source);
    }
    demo->frames_at_reading = 0;
    demo->was_running = screen->is_idle = false;
}

// Counts `elapsed`, and starts again whenever `interval` has passed.
static bool is_due(int64_t *since, int64_t elapsed, int64_t interval) {
    const bool has_passed = *since + elapsed >= interval;
    *since = has_passed ? 0 : *since + elapsed;
    return has_passed;
}

static bool update(sil_screen *screen, int64_t elapsed, bool is_minimised) {
    sil_demo *const demo = demo_of(screen);
    sil_player *const player = &demo->player;
    if (demo->request == SIL_REQUEST_EDITOR || demo->request == SIL_REQUEST_LAB) {
        open_tool(demo, demo->request == SIL_REQUEST_LAB);
        demo->request = SIL_REQUEST_NOTHING;
        if (screen->opened != NULL) {
            return false;
        }
    }
    demo->has_news |= sil_player_age_notice(player, elapsed);
    // Paused, a replay stays open on its last frame.
    const sil_playback *const playback = player->playback;
    screen->is_finished |=
        playback != NULL && playback->has_ended && (playback->has_failed || !player->paused);
    if (is_due(&demo->since_watch, elapsed, watch_interval)) {
        demo->has_news |= sil_player_watch_source(player);
    }
    // A crash costs a recording no more than the ticks since the last flush.
    if (is_due(&demo->since_flush, elapsed, flush_interval) || player->paused) {
        demo->has_news |= sil_player_flush(player);
    }
    demo->since_reading += elapsed;
    const bool has_frame = !is_minimised && (!player->paused || demo->has_news);
    if (has_frame) {
        sil_player_advance(player, demo->was_running ? elapsed : 0);
    }
    demo->was_running = !player->paused && !is_minimised;
    screen->is_idle = player->paused && demo->request == SIL_REQUEST_NOTHING;
    return has_frame;
}

// Paused, the frame time stands still like everything else.
static void update_readings(sil_demo *demo, const sil_frame_stats *stats) {
    const sil_player *const player = &demo->player;
    const bool is_time = demo->since_reading >= reading_interval && !player->paused &&
                         demo->frames_at_reading > 0 && stats->frames > demo->frames_at_reading;
    if (is_time) {
        demo->readings.frame_ms = (double)(stats->total_work - demo->work_at_reading) /
                                  (double)(stats->frames - demo->frames_at_reading) / 1e6;
    }
    if (is_time || demo->frames_at_reading == 0) {
        demo->since_reading = 0;
        demo->work_at_reading = stats->total_work;
        demo->frames_at_reading = stats->frames;
    }
    const bool dragging = player->holds_emitter || player->wind_arrow.is_held;
    if (is_time || (demo->has_news && (player->paused || !dragging))) {
        const sil_simulation_state state = sil_simulation_get_state(player->simulation);
        sil_take_readings(&demo->readings, &state);
    }
}

static bool draw(sil_screen *screen, sil_window_size size, const sil_frame_stats *stats,
                 sil_error *error) {
    sil_demo *const demo = demo_of(screen);
    sil_player *const player = &demo->player;
    sil_renderer *const renderer = screen->renderer;
    if (demo->request == SIL_REQUEST_SCREENSHOT && !player->notice.is_error) {
        player->notice.time_left = 0;
    }
    update_readings(demo, stats);
    if (demo->sprites_version != player->sprites_version) {
        demo->sprites_version = player->sprites_version;
        renderer->calls->drop_textures(renderer);
    }
    player->size = size;
    const sil_picture picture = sil_player_picture(player);
    sil_ink ink;
    return renderer->calls->draw(renderer, player->sprites, &picture, &ink, error) &&
           sil_draw_hud(&ink, demo->text, player, &demo->readings, &demo->input.hotspots, error) &&
           renderer->calls->finish(renderer, error);
}

static void after_drawing(sil_screen *screen) {
    sil_demo *const demo = demo_of(screen);
    sil_player *const player = &demo->player;
    // The screenshot's notice needs a frame of its own.
    demo->has_news = demo->request == SIL_REQUEST_SCREENSHOT;
    demo->request = SIL_REQUEST_NOTHING;
    if (demo->has_news) {
        sil_take_screenshot(screen->renderer, player);
    }
    const sil_simulation_state state = sil_simulation_get_state(player->simulation);
    SDL_snprintf(screen->window_title, sizeof screen->window_title, "Sillage - %s - %s%s",
                 state.steered_effect != NULL ? state.steered_effect->name : "field",
                 state.comparing ? "LOCAL and WORLD" : sil_space_label(state.space),
                 player->paused ? " - paused" : "");
}

static bool close_demo(sil_screen *screen, bool reports, sil_error *error) {
    sil_demo *const demo = demo_of(screen);
    const bool ok = !reports || sil_end_run(&demo->player, stdout, error);
    sil_destroy_typesetter(demo->text);
    sil_close_player(&demo->player);
    sil_destroy_recorder(demo->recorder);
    SDL_free(demo);
    return ok;
}

static bool start_demo(sil_demo *demo, const sil_window_options *options, sil_error *error) {
    if (options->record_path != NULL) {
        demo->recorder = sil_create_recorder(options->record_path, error);
        if (demo->recorder == NULL) {
            return false;
        }
    }
    sil_player *const player = &demo->player;
    if (options->playback != NULL
            ? !sil_open_replaying_player(player, &options->host, options->playback, error)
            : !sil_open_recording_player(player, &options->host, options->scene, demo->recorder,
                                         error)) {
        return false;
    }
    if (options->source != NULL) {
        player->source = *options->source;
        *options->source = (sil_source){0};
    }
    sil_player_park_import(player);
    demo->text = sil_create_typesetter(error);
    return demo->text != NULL &&
           (demo->recorder == NULL || sil_publish_recording(demo->recorder, error));
}

sil_screen *sil_open_demo(sil_renderer *renderer, const sil_window_options *options,
                          sil_error *error) {
    static const sil_screen_calls calls = {take_event,    update, draw,
                                           after_drawing, resume, close_demo};
    sil_demo *const demo = SDL_calloc(1, sizeof *demo);
    if (demo == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for the demo");
        return NULL;
    }
    demo->screen = (sil_screen){.calls = &calls, .renderer = renderer};
    demo->options = options;
    demo->readings = (sil_readings){.frame_ms = -1.0, .renderer = renderer->is_gpu ? "GPU" : "CPU"};
    demo->was_running = demo->has_news = true;
    if (!start_demo(demo, options, error)) {
        close_demo(&demo->screen, false, NULL);
        return NULL;
    }
    return &demo->screen;
}
