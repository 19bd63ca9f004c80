// What the recipes of docs/recipes.md take for granted, and the camera that photographs them.
// tools/recipe_pictures.py puts their code after this.
#include "shooter.h"

#include <SDL.h>
#include <sillage/image.h>
#include <sillage/io.h>
#include <sillage/sdl.h>
#include <sillage/sillage.h>
#include <stdio.h>
#include <stdlib.h>

static const sil_bounds screen = {{0, 0}, {840, 280}};
static SDL_Renderer *renderer;
static SDL_Texture *game_texture;
static sil_sdl_painter *painter;
static sil_pool *pool;
static sil_view view;
static sil_error error;
static const float alpha = 1;
static double now;
static int tick;

static void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
}

// Where the game's missile of that number is now. They fan out from the left, weaving.
static sil_vec2 missile_position(int number) {
    const double x = 23 * now, side = number % 2 ? -1 : 1;
    const double y = side * SDL_sin(x / 3 + 0.7 * number) * (3.4 - SDL_fmod(0.83 * number, 2.6));
    return (sil_vec2){(float)(x - 13 - SDL_fmod(2.3 * number, 14)), (float)y};
}

static void open_stage(void) {
    require(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_GetError());
    renderer = SDL_CreateRenderer(SDL_CreateWindow("", 0, 0, 64, 64, SDL_WINDOW_HIDDEN), -1,
                                  SDL_RENDERER_ACCELERATED);
    require(renderer != NULL, SDL_GetError());
    sil_image image;
    require(sil_sdl_load_image("art/sprites.png", &image, &error), error.message);
    game_texture = sil_sdl_create_texture(renderer, &image, &error);
    sil_sdl_free_image(&image);
    SDL_SetTextureScaleMode(game_texture, SDL_ScaleModeNearest);
}

// The pixels of a hidden window cannot be relied on, so each picture is drawn on a texture.
static void begin_picture(int width, int height) {
    SDL_Texture *target = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                            SDL_TEXTUREACCESS_TARGET, width, height);
    require(target != NULL && SDL_SetRenderTarget(renderer, target) == 0, SDL_GetError());
}

static void begin_recipe(void) {
    const sil_pool_def def = sil_default_pool_def();
    sil_destroy_pool(pool);
    sil_sdl_destroy_painter(painter);
    pool = sil_create_pool(&def);
    painter = sil_sdl_create_painter(&def.host, renderer);
    view = sil_camera_view((sil_vec2){0, 0}, 0, 30, screen);
    begin_picture((int)screen.max.x, (int)screen.max.y);
    now = 0;
    tick = 0;
}

static bool next_step(double until) {
    if (tick >= (int)(until * 60 + 0.5)) {
        return false;
    }
    now = ++tick / 60.0;
    return true;
}

static void begin_frame(bool shows_floor) {
    SDL_SetRenderDrawColor(renderer, 10, 12, 22, 255);
    SDL_RenderClear(renderer);
    for (int i = 0; shows_floor && i < 14 * 5; i++) {
        SDL_RenderCopy(renderer, game_texture, &(SDL_Rect){48, 0, 16, 16},
                       &(SDL_Rect){i % 14 * 64 - 28, i / 14 * 64 - 20, 64, 64});
    }
    SDL_SetRenderDrawColor(renderer, 110, 200, 255, 255);
}

static void end_picture(const char *picture) {
    require(error.message[0] == '\0', error.message);
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    require(surface != NULL &&
                SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, surface->pixels,
                                     surface->pitch) == 0 &&
                SDL_SaveBMP(surface, picture) == 0,
            SDL_GetError());
    SDL_FreeSurface(surface);
    printf("\f"); // Between what one recipe prints and the next.
}

static void play_shooter(double seconds) {
    effects fx;
    require(create_effects(&fx, renderer, game_texture, &error) && load_effects(&fx, "art", &error),
            error.message);
    game state = new_game();
    const int end = (int)(seconds * TICKS_A_SECOND);
    while (state.tick < end) {
        const input keys = {.turn = state.tick<10, .fires = state.tick> 80,
                            .swings = state.tick == end - 14};
        step_game(&state, &fx, keys);
    }
    begin_picture(WIDTH, HEIGHT);
    draw_game(renderer, game_texture, &fx, &state, &state, 1, &error);
    destroy_effects(&fx);
}
