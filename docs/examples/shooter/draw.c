// The shooter's picture, through a camera that turns with the tank.
#include "shooter.h"

#include <math.h>

enum { PIXELS_A_UNIT = 32, CELL = 16 };
enum { TANK_CELL, DRONE_CELL, MISSILE_CELL, FLOOR_CELL }; // The top row of art/sprites.png.

typedef struct frame {
    SDL_Renderer *renderer;
    SDL_Texture *sheet;
    sil_view view;
    float camera_degrees, alpha;
} frame;

// Where a body is, `alpha` of the way through the last step, as the particles are.
static body between(const body *before, const body *after, float alpha) {
    body blended = *after;
    if (before->is_alive && before->trail == after->trail) {
        blended.position.x -= (1 - alpha) * (after->position.x - before->position.x);
        blended.position.y -= (1 - alpha) * (after->position.y - before->position.y);
        blended.degrees -= (1 - alpha) * (after->degrees - before->degrees);
    }
    return blended;
}

static void draw_cell(const frame *f, int cell, sil_vec2 position, float degrees, float size) {
    const sil_vec2 centre = sil_world_to_view(f->view, position);
    const float side = size * PIXELS_A_UNIT;
    SDL_RenderCopyExF(f->renderer, f->sheet, &(SDL_Rect){cell * CELL, 0, CELL, CELL},
                      &(SDL_FRect){centre.x - side / 2, centre.y - side / 2, side, side},
                      f->camera_degrees - degrees, NULL, SDL_FLIP_NONE);
}

static void draw_floor(const frame *f, sil_vec2 centre) {
    for (int y = -10; y <= 10; y++) {
        for (int x = -10; x <= 10; x++) {
            const sil_vec2 tile = {2 * (roundf(centre.x / 2) + (float)x),
                                   2 * (roundf(centre.y / 2) + (float)y)};
            draw_cell(f, FLOOR_CELL, tile, 0, 2.02F); // The overlap closes the seams.
        }
    }
}

static void draw_bodies(const frame *f, int cell, const body *before, const body *after,
                        int count) {
    for (int i = 0; i < count; i++) {
        const body shown = between(&before[i], &after[i], f->alpha);
        if (shown.is_alive) {
            draw_cell(f, cell, shown.position, shown.degrees, 1.5F);
        }
    }
}

// Queued shots are drawn layer by layer, so many of one effect take as few draws as one does.
static bool draw_layer(const frame *f, const effects *fx, int layer, sil_error *error) {
    sil_sdl_queue_pool(fx->painter, fx->pools[layer], f->alpha, f->view);
    return sil_sdl_draw_queue(fx->painter, error);
}

bool draw_game(SDL_Renderer *renderer, SDL_Texture *sheet, const effects *fx, const game *before,
               const game *state, float alpha, sil_error *error) {
    const body tank = between(&before->tank, &state->tank, alpha);
    const float degrees = tank.degrees - 90; // The tank always points up.
    const sil_bounds screen = {{0, 0}, {WIDTH, HEIGHT}};
    const frame f = {renderer, sheet,
                     sil_camera_view(tank.position, degrees, PIXELS_A_UNIT, screen), degrees,
                     alpha};
    SDL_RenderClear(renderer);
    draw_floor(&f, tank.position);
    if (!draw_layer(&f, fx, GROUND, error)) {
        return false;
    }
    draw_bodies(&f, TANK_CELL, &before->tank, &state->tank, 1);
    draw_bodies(&f, DRONE_CELL, before->drones, state->drones, DRONES);
    draw_bodies(&f, MISSILE_CELL, before->missiles, state->missiles, MISSILES);
    return draw_layer(&f, fx, AIR, error);
}
