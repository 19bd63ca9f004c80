// Effects in an SDL game: a ship leaves a WORLD trail, and its shots explode from a pool.
// Left and Right steer, Space fires, Escape quits.
#include <SDL.h>
#include <sillage/sdl.h>
#include <sillage/sillage.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 600 };
static const double TICK = 1.0 / 60;
static const sil_bounds WORLD = {{-16, -10}, {16, 10}};

typedef struct game {
    uint64_t tick;
    sil_vec2 ship;
    float heading; // Radians.
    sil_system *trail;
    sil_pool *explosions;
} game;

static void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "game: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

static sil_vec2 ahead(sil_vec2 point, float heading, float distance) {
    return (sil_vec2){point.x + distance * SDL_cosf(heading),
                      point.y + distance * SDL_sinf(heading)};
}

static sil_desc trail_effect(void) {
    sil_desc desc = sil_default_desc();
    desc.simulation_space = SIL_SPACE_WORLD; // Particles stay behind when the ship moves on.
    desc.emission = sil_continuous(500);
    desc.lifetime = sil_range_float(0.8f, 2.4f);
    desc.direction_spread_degrees = 360;
    desc.speed = sil_range_float(0, 0.7f);
    desc.size_over_lifetime =
        sil_over_lifetime_v2((sil_vec2){0.45f, 0.45f}, (sil_vec2){0.15f, 0.15f});
    desc.color_over_lifetime =
        sil_over_lifetime_v4((sil_color){0.2f, 0.7f, 1, 0.8f}, (sil_color){0.5f, 0.2f, 1, 0.6f});
    desc.fade_out_seconds = 0.6f;
    desc.blend = SIL_BLEND_ADDITIVE;
    return desc;
}

static void fire(game *state) {
    const sil_desc explosion = sil_preset_explosion();
    sil_shot shot = sil_default_shot();
    shot.position = ahead(state->ship, state->heading, 7);
    shot.seed = state->tick; // No two look alike.
    sil_pool_fire(state->explosions, &explosion, (double)state->tick * TICK, &shot);
}

static void step(game *state) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    state->heading += 0.05f * (float)(keys[SDL_SCANCODE_LEFT] - keys[SDL_SCANCODE_RIGHT]);
    if (SDL_fabsf(state->ship.x) > WORLD.max.x || SDL_fabsf(state->ship.y) > WORLD.max.y) {
        // Come back on the other side, without a line of particles across the screen.
        state->ship.x -= 2 * WORLD.max.x * SDL_truncf(state->ship.x / WORLD.max.x);
        state->ship.y -= 2 * WORLD.max.y * SDL_truncf(state->ship.y / WORLD.max.y);
        sil_teleport(state->trail, state->ship);
    }
    state->ship = ahead(state->ship, state->heading, 0.13f);
    const double now = (double)++state->tick * TICK;
    sil_update(state->trail, now, state->ship);
    sil_pool_update(state->explosions, now);
}

static bool handle_events(game *state) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
            return false;
        }
        if (key == SDLK_SPACE) {
            fire(state);
        }
    }
    return true;
}

static void draw_ship(SDL_Renderer *renderer, sil_view view, sil_vec2 tail, float heading) {
    const sil_vec2 corners[3] = {ahead(tail, heading, 1.3f), ahead(tail, heading + 1.8f, 0.5f),
                                 ahead(tail, heading - 1.8f, 0.5f)};
    SDL_Vertex vertices[3];
    for (int i = 0; i < 3; i++) {
        const sil_vec2 pixel = sil_world_to_view(view, corners[i]);
        vertices[i] = (SDL_Vertex){{pixel.x, pixel.y}, {235, 240, 255, 255}, {0, 0}};
    }
    SDL_RenderGeometry(renderer, NULL, vertices, 3, NULL, 0);
}

static void run(game *state, SDL_Renderer *renderer, sil_sdl_painter *painter) {
    const sil_view view = sil_fit_view(WORLD, (sil_bounds){{0, 0}, {WIDTH, HEIGHT}});
    const Uint64 start = SDL_GetTicks64();
    while (handle_events(state)) {
        // The game steps at a fixed rate. Alpha blends the last step, for any frame rate.
        const double ticks = (double)(SDL_GetTicks64() - start) / 1000 / TICK;
        while (state->tick < (uint64_t)ticks) {
            step(state);
        }
        const float alpha = (float)(ticks - (double)state->tick);

        SDL_SetRenderDrawColor(renderer, 8, 10, 22, 255);
        SDL_RenderClear(renderer);
        sil_error error;
        require(sil_sdl_draw_system(painter, state->trail, alpha, view, NULL, &error) &&
                    sil_sdl_draw_pool(painter, state->explosions, alpha, view, &error),
                error.message);
        draw_ship(renderer, view, sil_get_position(state->trail, alpha), state->heading);
        SDL_RenderPresent(renderer);
    }
}

int main(int argc, char **argv) {
    (void)argc; // On Windows, SDL needs this form of main.
    (void)argv;
    require(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_GetError());
    SDL_Window *window = SDL_CreateWindow("Sillage - game", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_HIDDEN);
    require(window != NULL, SDL_GetError());
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    require(renderer != NULL, SDL_GetError());
    SDL_ShowWindow(window);

    const sil_system_def def = sil_default_system_def();
    const sil_pool_def pool_def = sil_default_pool_def();
    const sil_desc trail = trail_effect();
    game state = {.ship = {-12, 0}};
    state.trail = sil_create_system(&def);
    state.explosions = sil_create_pool(&pool_def);
    sil_sdl_painter *painter = sil_sdl_create_painter(&def.host, renderer);
    require(state.trail != NULL && state.explosions != NULL && painter != NULL &&
                sil_play(state.trail, &trail, 0.0, state.ship),
            "out of memory");

    run(&state, renderer, painter);

    sil_sdl_destroy_painter(painter);
    sil_destroy_pool(state.explosions);
    sil_destroy_system(state.trail);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
