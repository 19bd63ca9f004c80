// The shooter's rules: drones circle the middle of the floor, and both sides fire homing missiles.
#include "shooter.h"

#include <math.h>

enum { SALVO_TICKS = 30, SWING_TICKS = 20, DRONE_TURN_TICKS = 50 };
static const float RADIAN = 57.29578F, SWORD_REACH = 3.5F;

static sil_vec2 ahead(sil_vec2 from, float degrees, float length) {
    return (sil_vec2){from.x + length * cosf(degrees / RADIAN),
                      from.y + length * sinf(degrees / RADIAN)};
}

static float distance(const body *a, const body *b) {
    return hypotf(b->position.x - a->position.x, b->position.y - a->position.y);
}

game new_game(void) {
    game state = {.tank = {.is_alive = true, .team = BLUE, .degrees = 90}};
    for (int i = 0; i < DRONES; i++) {
        const float degrees = 360.0F * (float)i / DRONES;
        const sil_vec2 position = ahead(state.tank.position, degrees, i % 2 ? 6 : 9);
        state.drones[i] = (body){true, RED, position, degrees + 90, 0};
    }
    return state;
}

static void launch(game *state, effects *fx, team side, sil_vec2 position, float degrees) {
    for (body *missile = state->missiles; missile < state->missiles + MISSILES; missile++) {
        if (!missile->is_alive) {
            *missile = (body){true, side, position, degrees, 0};
            missile->trail = start_trail(fx, state->tick, missile);
            return;
        }
    }
}

static void destroy_drone(game *state, effects *fx, body *drone) {
    drone->is_alive = false;
    state->kills++;
    show_wreck(fx, state->tick, drone->position);
}

// The nearest enemy, or NULL.
static body *target_of(game *state, const body *missile) {
    if (missile->team == RED) {
        return &state->tank;
    }
    body *nearest = NULL;
    for (body *drone = state->drones; drone < state->drones + DRONES; drone++) {
        if (drone->is_alive &&
            (!nearest || distance(missile, drone) < distance(missile, nearest))) {
            nearest = drone;
        }
    }
    return nearest;
}

static void move_missile(game *state, effects *fx, body *missile) {
    body *target = target_of(state, missile);
    if (!target || distance(missile, target) < 1) {
        missile->is_alive = false;
        sil_pool_stop_emitting(fx->pools[AIR], missile->trail); // What it has left fades.
        show_blast(fx, state->tick, missile);
        if (target && target->team == RED) {
            destroy_drone(state, fx, target);
        }
        return;
    }
    const float bearing = RADIAN * atan2f(target->position.y - missile->position.y,
                                          target->position.x - missile->position.x);
    missile->degrees +=
        remainderf(bearing - missile->degrees, 360) * 0.3F / distance(missile, target);
    missile->position = ahead(missile->position, missile->degrees, 0.15F);
    sil_pool_move(fx->pools[AIR], missile->trail, missile->position);
}

// The drones take turns: each fires, or comes back if it was destroyed.
static void move_drones(game *state, effects *fx) {
    for (int i = 0; i < DRONES; i++) {
        body *drone = &state->drones[i];
        drone->degrees += 0.3F;
        drone->position = ahead((sil_vec2){0, 0}, drone->degrees - 90, i % 2 ? 6 : 9);
        if (state->tick % (DRONES * DRONE_TURN_TICKS) == i * DRONE_TURN_TICKS) {
            if (drone->is_alive && i % 2 == 0) {
                launch(state, fx, RED, drone->position, drone->degrees);
            }
            drone->is_alive = true;
        }
    }
}

static void swing_sword(game *state, effects *fx) {
    const float turn = 360.0F * (float)(state->tick - state->swing_start) / SWING_TICKS;
    sil_pool_move(fx->pools[AIR], state->sword, state->tank.position);
    sil_pool_steer(fx->pools[AIR], state->sword, state->tank.degrees + turn, 1, 1);
    for (body *drone = state->drones; drone < state->drones + DRONES; drone++) {
        if (drone->is_alive && distance(&state->tank, drone) < SWORD_REACH) {
            destroy_drone(state, fx, drone);
        }
    }
    if (turn > 360) {
        sil_pool_stop_emitting(fx->pools[AIR], state->sword);
        state->sword = 0;
    }
}

static void move_tank(game *state, effects *fx, input keys) {
    body *tank = &state->tank;
    tank->degrees += 2.0F * (float)keys.turn;
    tank->position = ahead(tank->position, tank->degrees, 0.1F * (float)keys.drive);
    if (keys.fires && state->tick >= state->next_salvo) {
        state->next_salvo = state->tick + SALVO_TICKS;
        for (int left = 0; left < 2; left++) {
            const float degrees = tank->degrees + (left ? 90.0F : -90.0F);
            const sil_vec2 muzzle = ahead(tank->position, degrees, 0.8F);
            launch(state, fx, BLUE, muzzle, degrees);
            show_muzzle_flash(fx, state->tick, muzzle, tank->degrees - 90, left);
        }
    }
    if (state->sword != 0) {
        swing_sword(state, fx);
    } else if (keys.swings) {
        state->swing_start = state->tick;
        state->sword = start_sword(fx, state->tick, tank);
    }
}

void step_game(game *state, effects *fx, input keys) {
    state->tick++;
    for (int i = 0; i < MISSILES; i++) {
        if (state->missiles[i].is_alive) {
            move_missile(state, fx, &state->missiles[i]);
        }
    }
    move_drones(state, fx);
    move_tank(state, fx, keys);
    update_effects(fx, state->tick);
}
