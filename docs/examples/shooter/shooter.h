// A top-down shooter. game.c has the rules, effects.c all that they ask of Sillage, draw.c the
// picture, and main.c the window, the keys and the rewinding.
#ifndef SHOOTER_H
#define SHOOTER_H

#include <SDL.h>
#include <sillage/sdl.h>
#include <sillage/sillage.h>

enum { WIDTH = 960, HEIGHT = 600, TICKS_A_SECOND = 60, DRONES = 6, MISSILES = 32 };

typedef enum team { BLUE, RED } team;

typedef struct body {
    bool is_alive;
    team team;
    sil_vec2 position;
    float degrees;
    sil_shot_handle trail;
} body;

// A plain value, handles included, so that assignment saves it.
typedef struct game {
    int tick, kills;
    body tank, drones[DRONES], missiles[MISSILES];
    int next_salvo, swing_start;
    sil_shot_handle sword;
} game;

typedef struct input {
    int turn, drive; // -1, 0 or 1.
    bool fires, swings;
} input;

// Each layer is a pool. The game draws its own sprites between them.
enum { GROUND, AIR, LAYERS };
typedef enum effect { SCORCH, GEMS, SCRAP, FIRE, BLAST, FLASH, MISSILE, SWORD, EFFECTS } effect;

typedef struct effects {
    sil_sdl_painter *painter;
    sil_pool *pools[LAYERS];
    sil_effect_id ids[EFFECTS];
} effects;

// game.c
game new_game(void);
void step_game(game *state, effects *fx, input keys);

// effects.c
bool create_effects(effects *fx, SDL_Renderer *renderer, SDL_Texture *sheet, sil_error *error);
void destroy_effects(effects *fx);
bool load_effects(effects *fx, const char *folder, sil_error *error);
sil_shot_handle start_trail(effects *fx, int tick, const body *missile);
sil_shot_handle start_sword(effects *fx, int tick, const body *tank);
void show_muzzle_flash(effects *fx, int tick, sil_vec2 muzzle, float degrees, bool is_left);
void show_blast(effects *fx, int tick, const body *missile);
void show_wreck(effects *fx, int tick, sil_vec2 position);
void update_effects(effects *fx, int tick);

// draw.c
bool draw_game(SDL_Renderer *renderer, SDL_Texture *sheet, const effects *fx, const game *before,
               const game *state, float alpha, sil_error *error);

#endif
