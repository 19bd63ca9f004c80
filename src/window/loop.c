#include "window/loop.h"

#include "core/host.h"
#include "window/hud/hud.h"
#include "window/screenshot.h"

enum { IDLE_WAIT_MS = 250, USUAL_REFRESH_RATE = 60 };

static const int64_t reading_interval = SIL_SECOND / 4;
static const int64_t watch_interval = SIL_SECOND / 10;
static const int64_t flush_interval = SIL_SECOND / 5;

int64_t sil_now(void) {
    const Uint64 count = SDL_GetPerformanceCounter();
    const Uint64 rate = SDL_GetPerformanceFrequency();
    return (int64_t)(count / rate) * SIL_SECOND + (int64_t)(count % rate * SIL_SECOND / rate);
}

void sil_start_loop(sil_loop *loop, sil_player *player, sil_screen *screen, sil_typesetter *text,
                    int64_t opened) {
    const int64_t now = sil_now();
    *loop = (sil_loop){
        .player = player,
        .screen = screen,
        .text = text,
        .stats = {.opened = opened},
        .readings = {.frame_ms = -1.0, .renderer = screen->is_gpu ? "GPU" : "CPU"},
        .last_turn = now,
        .next_frame = now,
        .last_flush = now,
        .last_reading = now,
        .frames_at_reading = 1,
        .has_news = true,
    };
}

static bool is_minimised(const sil_loop *loop) {
    return (SDL_GetWindowFlags(loop->screen->window) & SDL_WINDOW_MINIMIZED) != 0;
}

static void toggle_full_screen(const sil_loop *loop) {
    SDL_Window *window = loop->screen->window;
    const bool is_full = (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
    if (SDL_SetWindowFullscreen(window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP) != 0) {
        sil_player_notify(loop->player, "Cannot switch full screen: %s", SDL_GetError());
    }
}

static void take_event(sil_loop *loop, const SDL_Event *event) {
    if (event->type == SDL_RENDER_DEVICE_RESET || event->type == SDL_RENDER_TARGETS_RESET) {
        loop->screen->calls->forget(loop->screen);
        loop->has_news = true;
        return;
    }
    const sil_request request = sil_handle_event(&loop->input, loop->player, event);
    loop->has_news |= request != SIL_REQUEST_NOTHING;
    loop->wants_screenshot |= request == SIL_REQUEST_SCREENSHOT;
    loop->wants_editor |= request == SIL_REQUEST_EDITOR;
    loop->wants_lab |= request == SIL_REQUEST_LAB;
    loop->wants_to_quit |= request == SIL_REQUEST_QUIT;
    if (request == SIL_REQUEST_FULL_SCREEN) {
        toggle_full_screen(loop);
    }
}

// A screenshot is of the moment of its key, so later events wait for the next turn.
static void take_events(sil_loop *loop, bool may_sleep) {
    SDL_Event event;
    if (may_sleep && SDL_WaitEventTimeout(&event, IDLE_WAIT_MS) != 0) {
        take_event(loop, &event);
    }
    while ((!loop->wants_screenshot || is_minimised(loop)) && SDL_PollEvent(&event) != 0) {
        take_event(loop, &event);
    }
}

// Paused, the frame time stands still like everything else.
static void update_readings(sil_loop *loop, int64_t now) {
    const sil_frame_stats *stats = &loop->stats;
    const bool is_due = now - loop->last_reading >= reading_interval && !loop->player->paused &&
                        stats->frames > loop->frames_at_reading;
    if (is_due) {
        loop->readings.frame_ms = (double)(stats->total_work - loop->work_at_reading) /
                                  (double)(stats->frames - loop->frames_at_reading) / 1e6;
        loop->last_reading = now;
        loop->work_at_reading = stats->total_work;
        loop->frames_at_reading = stats->frames;
    }
    const sil_player *player = loop->player;
    const bool dragging = player->holds_emitter || player->wind_arrow.is_held;
    if (is_due || (loop->has_news && (player->paused || !dragging))) {
        const sil_simulation_state simulation = sil_simulation_get_state(player->simulation);
        sil_take_readings(&loop->readings, &simulation);
    }
}

static void update_title(const sil_loop *loop) {
    const sil_simulation_state simulation = sil_simulation_get_state(loop->player->simulation);
    char title[SIL_NAME_CAPACITY + 64];
    SDL_snprintf(title, sizeof title, "Sillage - %s - %s%s",
                 simulation.steered_effect != NULL ? simulation.steered_effect->name : "field",
                 simulation.comparing ? "LOCAL and WORLD" : sil_space_label(simulation.space),
                 loop->player->paused ? " - paused" : "");
    if (SDL_strcmp(title, SDL_GetWindowTitle(loop->screen->window)) != 0) {
        SDL_SetWindowTitle(loop->screen->window, title);
    }
}

static void take_screenshot(sil_loop *loop) {
    sil_player *player = loop->player;
    const int width = player->size.pixels_wide;
    const int height = player->size.pixels_high;
    const size_t count = (size_t)width * (size_t)height;
    sil_error error = {.message = "out of memory for the screenshot"};
    sil_screenshot_name name;
    sil_rgba8 *pixels = sil_allocate(&player->host, count, sizeof *pixels);
    const bool read = pixels != NULL && loop->screen->calls->read(loop->screen, pixels, &error);
    for (size_t index = 0; read && index < count; index++) {
        pixels[index].a = 255;
    }
    if (read && sil_save_screenshot(&(sil_image){width, height, pixels}, &name, &error)) {
        sil_player_notify(player, "Saved %s", name.text);
        fprintf(stderr, "sillage: saved %s\n", name.text);
    } else {
        sil_player_report(player, &error);
    }
    sil_release(&player->host, pixels);
}

static bool draw_frame(sil_loop *loop, sil_error *error) {
    sil_screen *screen = loop->screen;
    sil_player *player = loop->player;
    sil_window_size *size = &player->size;
    if (loop->sprites_version != player->sprites_version) {
        loop->sprites_version = player->sprites_version;
        screen->calls->forget(screen);
    }
    SDL_GetWindowSize(screen->window, &size->units_wide, &size->units_high);
    if (!screen->calls->measure(screen, &size->pixels_wide, &size->pixels_high, error)) {
        return false;
    }
    const sil_picture picture = sil_player_picture(player);
    sil_ink ink;
    return screen->calls->draw(screen, player->sprites, &picture, &ink, error) &&
           sil_draw_hud(&ink, loop->text, player, &loop->readings, &loop->input.hotspots, error) &&
           screen->calls->finish(screen, error);
}

static bool show_frame(sil_loop *loop, int64_t started, sil_error *error) {
    if (loop->wants_screenshot && !loop->player->notice.is_error) {
        loop->player->notice.time_left = 0;
    }
    update_readings(loop, started);
    if (!draw_frame(loop, error)) {
        return false;
    }
    const int64_t drawn = sil_now();
    // The screenshot's notice needs a frame of its own.
    loop->has_news = loop->wants_screenshot;
    if (loop->wants_screenshot) {
        take_screenshot(loop);
        loop->wants_screenshot = false;
    }
    const int64_t presenting = sil_now();
    loop->screen->calls->present(loop->screen);
    const int64_t shown = sil_now();
    const int64_t sending = loop->screen->is_gpu ? 0 : shown - presenting;
    sil_count_frame(&loop->stats, drawn - started + sending, shown);
    update_title(loop);
    return true;
}

// Vertical sync may be claimed and not kept, so there is always a cap. On a GPU it lies just above
// the display's rate, which SDL rounds, so that a real sync stays in charge.
void sil_wait_for_frame(const sil_screen *screen, int64_t *due) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(screen->window), &mode);
    const int rate = mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE;
    const int64_t now = sil_now();
    *due = sil_next_frame_time(*due, now, rate + (screen->is_gpu ? 1 : 0));
    if (*due > now) {
        SDL_Delay((Uint32)((*due - now + SIL_MILLISECOND / 2) / SIL_MILLISECOND));
    }
}

// A crash costs a recording no more than the ticks since the last flush.
static void flush_recording(sil_loop *loop, int64_t now) {
    if (loop->player->paused || now - loop->last_flush >= flush_interval) {
        loop->has_news |= sil_player_flush(loop->player);
        loop->last_flush = now;
    }
}

static void watch_source(sil_loop *loop, int64_t now) {
    if (now - loop->last_watch >= watch_interval) {
        loop->has_news |= sil_player_watch_source(loop->player);
        loop->last_watch = now;
    }
}

// Paused, a replay stays open on its last frame.
static bool is_replay_over(const sil_player *player) {
    const sil_playback *playback = player->playback;
    return playback != NULL && playback->has_ended && (playback->has_failed || !player->paused);
}

bool sil_turn_loop(sil_loop *loop, sil_error *error) {
    sil_player *player = loop->player;
    const bool was_idle = player->paused || is_minimised(loop);
    const bool may_sleep = is_minimised(loop) || (player->paused && !loop->has_news);
    take_events(loop, may_sleep);

    const int64_t now = sil_now();
    const int64_t elapsed = now - loop->last_turn;
    loop->last_turn = now;
    loop->has_news |= sil_player_age_notice(player, elapsed);
    loop->wants_to_quit |= is_replay_over(player);
    watch_source(loop, now);
    flush_recording(loop, now);
    if (is_minimised(loop) || (player->paused && !loop->has_news)) {
        return true;
    }
    sil_player_advance(player, was_idle ? 0 : elapsed);
    if (!show_frame(loop, now, error)) {
        return false;
    }
    sil_wait_for_frame(loop->screen, &loop->next_frame);
    return true;
}
