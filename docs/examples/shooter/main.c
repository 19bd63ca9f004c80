// shooter [ART_FOLDER]
// The arrows drive, Space fires and S swings the sword. Hold Backspace to rewind. P pauses, Q
// changes the quality, F5 reloads the effects from the art folder, and Escape quits.
#include "shooter.h"

#include <sillage/image.h>
#include <stdio.h>
#include <stdlib.h>

enum { HISTORY = 5 * TICKS_A_SECOND };

typedef struct buffer {
    uint8_t *bytes;
    size_t size, capacity;
} buffer;

// All that a rollback needs: the game's own state, and that of each pool.
typedef struct snapshot {
    game state;
    buffer pools[LAYERS];
} snapshot;

typedef struct app {
    const char *folder;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *sheet;
    effects fx;
    game state, before;
    snapshot history[HISTORY]; // A ring, by tick.
    int saved;                 // How many ticks it reaches back.
    bool is_paused, is_low_quality;
} app;

static void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "shooter: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

static void save_pool(const sil_pool *pool, buffer *to) {
    to->size = sil_save_pool_state(pool, to->bytes, to->capacity);
    if (to->size > to->capacity) { // It did not fit, and that is the size it needs.
        to->capacity = 2 * to->size;
        to->bytes = realloc(to->bytes, to->capacity);
        require(to->bytes != NULL, "out of memory");
        sil_save_pool_state(pool, to->bytes, to->capacity);
    }
}

static void save(const app *a, snapshot *to) {
    to->state = a->state;
    for (int i = 0; i < LAYERS; i++) {
        save_pool(a->fx.pools[i], &to->pools[i]);
    }
}

static void restore(app *a, const snapshot *from) {
    a->state = from->state;
    for (int i = 0; i < LAYERS; i++) {
        const buffer *saved = &from->pools[i];
        sil_error error;
        require(sil_restore_pool_state(a->fx.pools[i], saved->bytes, saved->size, &error),
                error.message);
    }
}

// Returns whether the game went forwards.
static bool step(app *a) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    if (keys[SDL_SCANCODE_BACKSPACE] && a->saved > 0) {
        a->saved--;
        restore(a, &a->history[(a->state.tick - 1) % HISTORY]);
    }
    if (keys[SDL_SCANCODE_BACKSPACE] || a->is_paused) {
        return false;
    }
    save(a, &a->history[a->state.tick % HISTORY]);
    a->saved = SDL_min(a->saved + 1, HISTORY);
    a->before = a->state;
    step_game(&a->state, &a->fx,
              (input){.turn = keys[SDL_SCANCODE_LEFT] - keys[SDL_SCANCODE_RIGHT],
                      .drive = keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN],
                      .fires = keys[SDL_SCANCODE_SPACE],
                      .swings = keys[SDL_SCANCODE_S]});
    return true;
}

static bool handle_events(app *a) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const bool is_press = event.type == SDL_KEYDOWN && !event.key.repeat;
        const SDL_Keycode key = is_press ? event.key.keysym.sym : SDLK_UNKNOWN;
        sil_error error;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
            return false;
        }
        if (key == SDLK_p) {
            a->is_paused = !a->is_paused;
        } else if (key == SDLK_q) {
            a->is_low_quality = !a->is_low_quality;
            sil_pool_set_quality(a->fx.pools[AIR], a->is_low_quality ? 0.25F : 1);
        } else if (key == SDLK_F5 && !load_effects(&a->fx, a->folder, &error)) {
            fprintf(stderr, "shooter: %s\n", error.message); // The old effect plays on.
        }
    }
    return true;
}

static void draw(const app *a, float alpha) {
    const uint64_t earlier_draws = sil_sdl_get_draw_count(a->fx.painter);
    sil_error error;
    require(draw_game(a->renderer, a->sheet, &a->fx, &a->before, &a->state, alpha, &error),
            error.message);
    SDL_RenderPresent(a->renderer);
    char title[120];
    snprintf(title, sizeof title, "Sillage - shooter - tick %d, %d kills, %d effects in %d draws%s",
             a->state.tick, a->state.kills,
             (int)(sil_pool_get_count(a->fx.pools[GROUND]) + sil_pool_get_count(a->fx.pools[AIR])),
             (int)(sil_sdl_get_draw_count(a->fx.painter) - earlier_draws),
             a->is_paused ? ", paused" : "");
    SDL_SetWindowTitle(a->window, title);
}

static void run(app *a) {
    double owed_ticks = 0;
    bool goes_forwards = false;
    for (Uint64 last = SDL_GetTicks64(); handle_events(a);) {
        const Uint64 now = SDL_GetTicks64();
        // After a long frame the game slows down, and does not catch up all at once.
        owed_ticks += (double)SDL_min(now - last, 100) * TICKS_A_SECOND / 1000;
        last = now;
        while (owed_ticks >= 1) {
            goes_forwards = step(a);
            owed_ticks--;
        }
        draw(a, goes_forwards ? (float)owed_ticks : 1);
    }
}

static SDL_Texture *load_sheet(const app *a) {
    char path[1024];
    snprintf(path, sizeof path, "%s/sprites.png", a->folder);
    sil_image image;
    sil_error error;
    require(sil_sdl_load_image(path, &image, &error), error.message);
    SDL_Texture *sheet = sil_sdl_create_texture(a->renderer, &image, &error);
    require(sheet != NULL, error.message);
    sil_sdl_free_image(&image);
    SDL_SetTextureScaleMode(sheet, SDL_ScaleModeNearest);
    return sheet;
}

int main(int argc, char **argv) {
    static app a;
    a.folder = argc > 1 ? argv[1] : ART_FOLDER;
    require(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_GetError());
    a.window = SDL_CreateWindow("Sillage", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                                HEIGHT, SDL_WINDOW_HIDDEN);
    require(a.window != NULL, SDL_GetError());
    // SDL's software renderer lacks the blend of fire.json.
    a.renderer =
        SDL_CreateRenderer(a.window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    require(a.renderer != NULL, SDL_GetError());
    a.sheet = load_sheet(&a);
    sil_error error;
    require(create_effects(&a.fx, a.renderer, a.sheet, &error) &&
                load_effects(&a.fx, a.folder, &error),
            error.message);
    a.state = a.before = new_game();
    SDL_ShowWindow(a.window);

    run(&a);

    for (int i = 0; i < HISTORY; i++) {
        free(a.history[i].pools[GROUND].bytes);
        free(a.history[i].pools[AIR].bytes);
    }
    destroy_effects(&a.fx); // Before the texture that the painter draws from.
    SDL_DestroyTexture(a.sheet);
    SDL_DestroyRenderer(a.renderer);
    SDL_DestroyWindow(a.window);
    SDL_Quit();
    return 0;
}
