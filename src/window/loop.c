#include "window/loop.h"

#include "player/pacer.h"

enum { IDLE_WAIT_MS = 200, USUAL_REFRESH_RATE = 60 };

int64_t sil_now(void) {
    const Uint64 count = SDL_GetPerformanceCounter();
    const Uint64 rate = SDL_GetPerformanceFrequency();
    return (int64_t)(count / rate) * SIL_SECOND + (int64_t)(count % rate * SIL_SECOND / rate);
}

void sil_start_loop(sil_loop *loop, sil_screen *first, int64_t opened) {
    const int64_t now = sil_now();
    *loop = (sil_loop){
        .first = first, .stats = {.opened = opened}, .last_turn = now, .next_frame = now};
}

static bool is_minimised(const sil_screen *screen) {
    return (SDL_GetWindowFlags(screen->renderer->window) & SDL_WINDOW_MINIMIZED) != 0;
}

static void take_events(sil_screen *screen) {
    const bool may_sleep = screen->is_idle || is_minimised(screen);
    SDL_Event event;
    bool has_event = SDL_WaitEventTimeout(&event, may_sleep ? IDLE_WAIT_MS : 0) != 0;
    while (has_event) {
        if (event.type == SDL_RENDER_DEVICE_RESET || event.type == SDL_RENDER_TARGETS_RESET) {
            screen->renderer->calls->drop_textures(screen->renderer);
        }
        has_event = screen->calls->take_event(screen, &event) && SDL_PollEvent(&event) != 0;
    }
}

static bool show_frame(sil_loop *loop, sil_screen *screen, sil_error *error) {
    sil_renderer *const renderer = screen->renderer;
    sil_window_size size = {0};
    SDL_GetWindowSize(renderer->window, &size.units_wide, &size.units_high);
    if (!renderer->calls->measure(renderer, &size.pixels_wide, &size.pixels_high, error) ||
        !screen->calls->draw(screen, size, &loop->stats, error)) {
        return false;
    }
    const int64_t drawn = sil_now();
    screen->calls->after_drawing(screen);
    const int64_t presenting = sil_now();
    renderer->calls->present(renderer);
    const int64_t shown = sil_now();
    // On a GPU, presenting is mostly the wait for the display, which is no work.
    const int64_t sending = renderer->is_gpu ? 0 : shown - presenting;
    sil_count_frame(&loop->stats, drawn - loop->last_turn + sending, shown);
    if (SDL_strcmp(screen->window_title, SDL_GetWindowTitle(renderer->window)) != 0) {
        SDL_SetWindowTitle(renderer->window, screen->window_title);
    }
    return true;
}

// Vertical sync may be claimed and not kept, so there is always a cap. On a GPU it lies just above
// the display's rate, which SDL rounds, so that a real sync stays in charge.
static void wait_for_frame(const sil_renderer *renderer, int64_t *due) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(renderer->window), &mode);
    const int rate = mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE;
    const int64_t now = sil_now();
    *due = sil_next_frame_time(*due, now, rate + (renderer->is_gpu ? 1 : 0));
    if (*due > now) {
        SDL_Delay((Uint32)((*due - now + SIL_MILLISECOND / 2) / SIL_MILLISECOND));
    }
}

bool sil_turn_loop(sil_loop *loop, sil_error *error) {
    sil_screen *const first = loop->first;
    sil_screen *const screen = first->opened != NULL ? first->opened : first;
    take_events(screen);
    const int64_t now = sil_now();
    const int64_t elapsed = now - loop->last_turn;
    loop->last_turn = now;
    const bool has_frame = screen->calls->update(screen, elapsed, is_minimised(screen));
    const bool ok = !has_frame || show_frame(loop, screen, error);
    // In the editor each key takes a frame, so those that wait do not wait for the display too.
    if (has_frame && ok && SDL_HasEvents(SDL_KEYDOWN, SDL_TEXTINPUT) == SDL_FALSE) {
        wait_for_frame(screen->renderer, &loop->next_frame);
    }
    if (screen != first && (screen->is_finished || !ok)) {
        first->opened = NULL;
        screen->calls->close(screen, false, NULL);
        first->calls->resume(first, ok ? NULL : error);
        return true;
    }
    return ok;
}

bool sil_end_loop(sil_loop *loop, bool reports, sil_error *error) {
    sil_screen *const opened = loop->first->opened;
    if (opened != NULL) {
        opened->calls->close(opened, false, NULL);
    }
    return loop->first->calls->close(loop->first, reports, error);
}
