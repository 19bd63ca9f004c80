// A platform game whose particles meet its world: rain splashes on the platforms and on the hero,
// sparks bounce down them, and a blast scatters both and frees coins that fly to the hero.
// Left and Right walk, Up jumps, Space sets off a blast, Escape quits.
#include <SDL.h>
#include <sillage/sdl.h>
#include <sillage/sillage.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 600, PLATFORMS = 5, LIFT = 4 };
static const double TICK = 1.0 / 60;
static const sil_bounds SCREEN = {{-12, -7.5f}, {12, 7.5f}};
static const sil_bounds HERO = {{-0.5f, 0}, {0.5f, 1.4f}}; // From its feet.
static const sil_vec2 TORCH = {11.5f, 2};
static const struct {
    sil_bounds box;
    bool one_way;
    sil_color color;
} LEVEL[PLATFORMS] = {
    {{{-20, -8}, {20, -6}}, false, {0.16f, 0.19f, 0.28f, 1}},
    {{{6, -6}, {20, -4}}, false, {0.2f, 0.23f, 0.33f, 1}},
    {{{9, -4}, {20, -2}}, false, {0.24f, 0.27f, 0.38f, 1}},
    {{{-10, -3.3f}, {-5, -3}}, true, {0.45f, 0.36f, 0.3f, 1}},
    [LIFT] = {{{-2, -1}, {2, -0.5f}}, false, {0.55f, 0.45f, 0.75f, 1}},
};

typedef struct game {
    uint64_t tick;
    sil_vec2 hero;
    float rise, facing, lift_x;
    int floor; // The platform that the hero stands on, or -1.
    unsigned long hits, coins;
    sil_world *world;
    sil_thing_handle body, pocket, lift;
    sil_system *rain, *sparks;
    sil_pool *blasts, *loot;
} game;

static void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "game: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

// Streaks that fall, collide and feel forces.
static sil_desc streaks(sil_color color) {
    sil_desc desc = sil_default_desc();
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.gravity = (sil_vec2){0, -14};
    desc.collide.enabled = true;
    desc.force_share = 1;
    desc.color_over_lifetime = sil_over_lifetime_v4(color, color);
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){0.1f, 0.1f}, (sil_vec2){0.1f, 0.1f});
    desc.stretch_seconds = 0.04f;
    desc.fade_out_seconds = 0.2f;
    desc.blend = SIL_BLEND_ADDITIVE;
    return desc;
}

static void play_rain(sil_system *system) {
    static sil_effect rain = {.count = 2};
    sil_desc *drops = &rain.emitters[0];
    sil_desc *splashes = &rain.emitters[1];
    *drops = *splashes = streaks((sil_color){0.4f, 0.65f, 1, 0.9f});
    SDL_strlcpy(drops->name, "drops", sizeof drops->name);
    drops->emission = sil_continuous(350);
    drops->lifetime = sil_range_float(2, 2);
    drops->spawn_rect_size = (sil_vec2){32, 1};
    drops->wind_share = 1;
    drops->collide.kills = true;
    sil_set_on_hit(splashes, "drops", NULL);
    splashes->emission = sil_burst(3);
    splashes->lifetime = sil_range_float(0.2f, 0.35f);
    splashes->direction_spread_degrees = 120;
    splashes->speed = sil_range_float(1.5f, 3.5f);
    require(sil_play_effect(system, &rain, 0.0, (sil_vec2){-2, 12}), "out of memory");
}

static void play_sparks(sil_system *system) {
    sil_desc sparks = streaks((sil_color){1, 0.6f, 0.2f, 1});
    sparks.emission = sil_continuous(200);
    sparks.lifetime = sil_range_float(1.5f, 4);
    sparks.direction = (sil_vec2){-1, 1};
    sparks.direction_spread_degrees = 40;
    sparks.speed = sil_range_float(2, 6);
    sparks.collide.grip = 0.1f;
    sparks.collide.radius = 0.05f;
    require(sil_play(system, &sparks, 0.0, TORCH), "out of memory");
}

static sil_desc coins_effect(void) {
    sil_desc coins = sil_default_desc();
    coins.simulation_space = SIL_SPACE_WORLD;
    coins.emission = sil_burst(12);
    coins.lifetime = sil_range_float(1.8f, 2.6f);
    coins.direction_spread_degrees = 70;
    coins.speed = sil_range_float(8, 14);
    coins.gravity = (sil_vec2){0, -22};
    coins.collide =
        (sil_collide){.enabled = true, .restitution = 0.5f, .radius = 0.3f, .layers = 1};
    // They fly free for most of their lives, and reach the pocket just as they die.
    coins.home = (sil_home){"pocket", {2, {{0.7f, 0, SIL_EASE_IN}, {1, 1, SIL_EASE_LINEAR}}}};
    coins.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){0.7f, 0.7f}, (sil_vec2){0.6f, 0.6f});
    coins.flipbook = (sil_flipbook){4, 2, 0, SIL_PLAYBACK_LOOP, 18, true};
    sil_set_sprite(&coins, "coin", NULL);
    return coins;
}

static sil_thing_handle add(sil_world *world, const sil_thing *thing) {
    sil_error error;
    const sil_thing_handle handle = sil_world_add(world, thing, &error);
    require(handle != 0, error.message);
    return handle;
}

static sil_thing_handle add_box(sil_world *world, sil_bounds box, bool one_way, sil_color color) {
    sil_thing rect = sil_default_thing(SIL_THING_RECT);
    rect.from = box.min;
    rect.to = box.max;
    rect.one_way = one_way;
    rect.color = color;
    return add(world, &rect);
}

static void build_world(game *state) {
    for (int i = 0; i < PLATFORMS; i++) {
        const sil_thing_handle handle =
            add_box(state->world, LEVEL[i].box, LEVEL[i].one_way, LEVEL[i].color);
        state->lift = i == LIFT ? handle : state->lift;
    }
    state->body = add_box(state->world, HERO, false, (sil_color){0.3f, 0.85f, 0.45f, 1});
    sil_thing pocket = sil_default_thing(SIL_THING_TARGET);
    SDL_strlcpy(pocket.name, "pocket", sizeof pocket.name);
    pocket.position = (sil_vec2){0, 0.6f};
    state->pocket = add(state->world, &pocket);
    sil_thing wind = sil_default_thing(SIL_THING_WIND);
    wind.velocity = (sil_vec2){3, 0};
    add(state->world, &wind);
}

static void blast(game *state) {
    const double now = (double)state->tick * TICK;
    sil_thing force = sil_default_thing(SIL_THING_RADIAL);
    force.position = (sil_vec2){state->hero.x + 4 * state->facing, state->hero.y + 1};
    force.radius = 9;
    force.strength = 250;
    force.end_seconds = now + 0.15; // The world then forgets it by itself.
    add(state->world, &force);

    const sil_desc explosion = sil_preset_explosion();
    const sil_desc coins = coins_effect();
    sil_shot shot = sil_default_shot();
    shot.position = force.position;
    shot.seed = state->tick; // No two look alike.
    sil_pool_fire(state->loot, &coins, now, &shot);
    shot.scale = 0.5f;
    sil_pool_fire(state->blasts, &explosion, now, &shot);
}

// The platform that the hero would be in with its feet at `to`, or -1.
static int platform_at(const game *state, sil_vec2 to) {
    for (int i = 0; i < PLATFORMS; i++) {
        const sil_bounds box = LEVEL[i].box;
        const float x = to.x - (i == LIFT ? state->lift_x : 0);
        const bool is_solid = !LEVEL[i].one_way || state->hero.y >= box.max.y;
        if (is_solid && x + HERO.max.x > box.min.x && x + HERO.min.x < box.max.x &&
            to.y + HERO.max.y > box.min.y && to.y < box.max.y) {
            return i;
        }
    }
    return -1;
}

static void move_hero(game *state, float lift_step) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    const int way = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT];
    state->facing = way != 0 ? (float)way : state->facing;
    if (state->floor == LIFT || platform_at(state, state->hero) == LIFT) {
        state->hero.x += lift_step; // Carried or pushed.
    }
    const float x = SDL_clamp(state->hero.x + 0.12f * (float)way, SCREEN.min.x, SCREEN.max.x);
    if (platform_at(state, (sil_vec2){x, state->hero.y}) < 0) {
        state->hero.x = x;
    }
    state->rise = state->floor >= 0 && keys[SDL_SCANCODE_UP] ? 0.3f : state->rise - 0.012f;
    const int met = platform_at(state, (sil_vec2){state->hero.x, state->hero.y + state->rise});
    state->floor = state->rise < 0 ? met : -1;
    state->rise = met < 0 ? state->rise : 0;
    state->hero.y = state->floor < 0 ? state->hero.y + state->rise : LEVEL[met].box.max.y;
}

// A game would play a sound here.
static void count_hit(const sil_event *event, void *user) {
    game *state = user;
    state->hits += event->kind == SIL_EVENT_HIT && event->collider == state->body;
}

static void count_coin(const sil_event *event, void *user) {
    game *state = user;
    state->coins += event->kind == SIL_EVENT_DEATH;
}

static void step(game *state) {
    const double now = (double)++state->tick * TICK;
    const float lift_was = state->lift_x;
    state->lift_x = 3 * (float)SDL_sin(0.8 * now);
    move_hero(state, state->lift_x - lift_was);

    // The world goes first, and then whatever plays in it.
    require(sil_world_move(state->world, state->lift, (sil_vec2){state->lift_x, 0}, NULL) &&
                sil_world_move(state->world, state->body, state->hero, NULL) &&
                sil_world_move(state->world, state->pocket, state->hero, NULL) &&
                sil_world_update(state->world, now),
            "out of memory");
    sil_update_with_events(state->rain, now, sil_get_position(state->rain, 1), count_hit, state);
    sil_update_with_events(state->sparks, now, TORCH, count_hit, state);
    sil_pool_update_with_events(state->loot, now, count_coin, state);
    sil_pool_update(state->blasts, now);
}

static bool handle_events(game *state) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
            return false;
        }
        if (key == SDLK_SPACE && !event.key.repeat) {
            blast(state);
        }
    }
    return true;
}

static void fill(SDL_Renderer *renderer, sil_view view, sil_bounds box, sil_vec2 at, sil_color c) {
    const sil_vec2 from = sil_world_to_view(view, (sil_vec2){at.x + box.min.x, at.y + box.max.y});
    const sil_vec2 to = sil_world_to_view(view, (sil_vec2){at.x + box.max.x, at.y + box.min.y});
    SDL_SetRenderDrawColor(renderer, (Uint8)(255 * c.r), (Uint8)(255 * c.g), (Uint8)(255 * c.b),
                           255);
    SDL_RenderFillRectF(renderer, &(SDL_FRect){from.x, from.y, to.x - from.x, to.y - from.y});
}

// The world knows where its things were between two updates, so they keep step with the particles.
static void draw_world(const game *state, SDL_Renderer *renderer, sil_view view, float alpha) {
    const double seconds = ((double)state->tick - 1 + (double)alpha) * TICK;
    sil_placed_thing found;
    for (size_t cursor = 0; sil_world_next_thing(state->world, seconds, &cursor, &found);) {
        const sil_thing *thing = found.thing;
        if (thing->type == SIL_THING_RECT) {
            fill(renderer, view, (sil_bounds){thing->from, thing->to}, found.offset, thing->color);
        }
        for (int eye = -1; eye <= 1 && found.handle == state->body; eye += 2) {
            const float x = 0.15f * state->facing + 0.17f * (float)eye;
            fill(renderer, view, (sil_bounds){{x - 0.07f, 0.85f}, {x + 0.07f, 1.15f}}, found.offset,
                 (sil_color){0, 0.1f, 0.1f, 1});
        }
    }
}

static void run(game *state, SDL_Window *window, SDL_Renderer *renderer, sil_sdl_painter *painter) {
    const sil_view view = sil_fit_view(SCREEN, (sil_bounds){{0, 0}, {WIDTH, HEIGHT}});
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
        draw_world(state, renderer, view, alpha);
        sil_error error;
        require(sil_sdl_draw_system(painter, state->rain, alpha, view, NULL, &error) &&
                    sil_sdl_draw_system(painter, state->sparks, alpha, view, NULL, &error) &&
                    sil_sdl_draw_pool(painter, state->blasts, alpha, view, &error) &&
                    sil_sdl_draw_pool(painter, state->loot, alpha, view, &error),
                error.message);
        SDL_RenderPresent(renderer);
        char title[80];
        snprintf(title, sizeof title, "Sillage - game - %lu coins, hit %lu times", state->coins,
                 state->hits);
        SDL_SetWindowTitle(window, title);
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

    const sil_world_def world_def = sil_default_world_def();
    const sil_system_def def = sil_default_system_def();
    const sil_pool_def pool_def = sil_default_pool_def();
    game state = {.hero = {-7, -6}, .facing = 1, .world = sil_create_world(&world_def)};
    state.rain = sil_create_system(&def);
    state.sparks = sil_create_system(&def);
    state.blasts = sil_create_pool(&pool_def);
    state.loot = sil_create_pool(&pool_def);
    sil_sdl_painter *painter = sil_sdl_create_painter(&def.host, renderer);
    require(state.world && state.rain && state.sparks && state.blasts && state.loot && painter,
            "out of memory");
    build_world(&state);
    sil_set_world(state.rain, state.world);
    sil_set_world(state.sparks, state.world);
    sil_pool_set_world(state.loot, state.world);
    play_rain(state.rain);
    play_sparks(state.sparks);

    run(&state, window, renderer, painter);

    sil_sdl_destroy_painter(painter);
    sil_destroy_pool(state.loot);
    sil_destroy_pool(state.blasts);
    sil_destroy_system(state.sparks);
    sil_destroy_system(state.rain);
    sil_destroy_world(state.world); // After all that plays in it.
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
