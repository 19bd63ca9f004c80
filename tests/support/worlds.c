// Each draw is a statement of its own, since C leaves the order within an expression open.
#include "support/worlds.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

sil_thing rect_thing(float left, float bottom, float right, float top) {
    sil_thing thing = sil_default_thing(SIL_THING_RECT);
    thing.from = (sil_vec2){left, bottom};
    thing.to = (sil_vec2){right, top};
    return thing;
}

sil_thing line_thing(float x0, float y0, float x1, float y1) {
    sil_thing thing = rect_thing(x0, y0, x1, y1);
    thing.type = SIL_THING_LINE;
    return thing;
}

sil_thing target_thing(const char *name, float x, float y) {
    sil_thing thing = sil_default_thing(SIL_THING_TARGET);
    snprintf(thing.name, sizeof thing.name, "%s", name);
    thing.position = (sil_vec2){x, y};
    return thing;
}

sil_world *world_of(const sil_thing *things, size_t count) {
    const sil_world_def def = sil_default_world_def();
    sil_world *world = sil_create_world(&def);
    for (size_t i = 0; i < count; i++) {
        sil_error error;
        if (sil_world_add(world, &things[i], &error) != i + 1) {
            fail_msg("%s", error.message);
        }
    }
    assert_true(sil_world_update(world, 0));
    return world;
}

sil_desc ball(sil_vec2 velocity, float gravity, float seconds) {
    sil_desc desc = burst_of(1, seconds);
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.speed = exactly(sqrtf(velocity.x * velocity.x + velocity.y * velocity.y));
    desc.direction = desc.speed.max > 0 ? velocity : desc.direction;
    desc.gravity.y = -gravity;
    desc.collide.enabled = true;
    return desc;
}

sil_system *start_in_world(const sil_desc *desc, sil_world *world, sil_vec2 position) {
    sil_system *system = start_system(desc, 0, position);
    sil_set_world(system, world);
    return system;
}

particle particle_at(sil_system *system, double seconds) {
    assert_true(sil_seek(system, seconds, NULL));
    const particles all = current_particles(system);
    assert_true(all.count > 0);
    return all.at[0];
}

void log_event(const sil_event *event, void *log) {
    event_log *const all = log;
    assert_true(all->count < MOST_EVENTS);
    all->events[all->count++] = *event;
}

static int compare_ids(const void *a, const void *b) {
    const uint64_t first = ((const sil_event *)a)->id;
    const uint64_t second = ((const sil_event *)b)->id;
    return (first > second) - (first < second);
}

static bool are_equal(sil_vec2 a, sil_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

void assert_same_events(event_log *a, event_log *b) {
    qsort(a->events, (size_t)a->count, sizeof *a->events, compare_ids);
    qsort(b->events, (size_t)b->count, sizeof *b->events, compare_ids);
    assert_int_equal(a->count, b->count);
    for (int i = 0; i < a->count; i++) {
        const sil_event *const x = &a->events[i];
        const sil_event *const y = &b->events[i];
        assert_true(i == 0 || x->id != x[-1].id);
        assert_true(x->id == y->id && x->kind == y->kind && x->emitter == y->emitter);
        assert_true(x->time == y->time && x->collider == y->collider);
        assert_true(are_equal(x->position, y->position) && are_equal(x->velocity, y->velocity) &&
                    are_equal(x->normal, y->normal));
    }
}

static bool one_in(test_random *random, int count) {
    return random_int(random, 1, count) == 1;
}

static float number(test_random *random, double low, double high) {
    return (float)random_between(random, low, high);
}

static float share(test_random *random) {
    return fmaxf(fminf(number(random, -0.3, 1.2), 1), 0);
}

static void add_world_keys(test_random *random, sil_desc *desc) {
    desc->collide.enabled = !one_in(random, 3);
    desc->collide.restitution = share(random);
    desc->collide.grip = share(random);
    desc->collide.radius = share(random) / 2;
    desc->collide.kills = one_in(random, 4);
    desc->collide.layers = (uint32_t)random_int(random, 1, 3);
    desc->force_share = one_in(random, 2) ? number(random, -1, 2) : 0;
    desc->wind_share = one_in(random, 2) ? number(random, -1, 2) : 0;
    desc->max_hits = (uint32_t)random_int(random, 1, 3);
    if (one_in(random, 5)) {
        desc->home.target[0] = (char)('a' + random_int(random, 0, 2));
        desc->home.keys = (sil_float_curve){2, {{0.3F, 0, SIL_EASE_IN}, {1, 1, SIL_EASE_LINEAR}}};
    }
    if (one_in(random, 6)) {
        desc->shape.type = SIL_SHAPE_BEAM;
        desc->shape.target[0] = (char)('a' + random_int(random, 0, 2));
    }
    if (one_in(random, 2)) {
        memcpy(desc->on_hit, desc->on_death, sizeof desc->on_hit);
        desc->on_death[0] = '\0';
    }
    desc->ground.enabled &= !desc->collide.enabled && desc->force_share == 0;
    if (desc->collide.enabled) {
        desc->orbit = sil_default_desc().orbit;
        desc->weave.amplitude = 0;
    }
    desc->simulation_space = one_in(random, 8) ? desc->simulation_space : SIL_SPACE_WORLD;
}

static void draw_shape(test_random *random, sil_vec2 centre, game_thing *made) {
    sil_thing *const thing = &made->thing;
    const sil_vec2 half = random_vec2(random, 8);
    thing->position = centre;
    thing->from = (sil_vec2){centre.x - half.x, centre.y - half.y / 4};
    thing->to = (sil_vec2){centre.x + half.x, centre.y + half.y / 4};
    thing->radius = thing->type == SIL_THING_LINE ? share(random) / 4 : number(random, 0.5, 4);
    thing->radius *= sil_is_force(thing->type) ? 5 : 1;
    // Corners on spokes that follow each other round the centre never cross.
    static const sil_vec2 spokes[MOST_POINTS] = {{2, 0},   {1, 2},  {-1, 2}, {-2, 0},
                                                 {-1, -1}, {0, -2}, {1, -1}};
    for (int i = 0; i < MOST_POINTS; i++) {
        const float length = number(random, 0.3, 2);
        made->points[i] =
            (sil_vec2){centre.x + spokes[i].x * length, centre.y + spokes[i].y * length};
    }
    thing->points = made->points;
    thing->point_count = MOST_POINTS;
    for (int i = 0; i < MOST_TILES; i++) {
        made->tiles[i] = one_in(random, 2);
    }
    thing->tiles = made->tiles;
    thing->columns = thing->rows = 5;
}

static void draw_thing(test_random *random, const voyage *trip, int index, game_thing *made) {
    const sil_thing_type type = index < 2 ? SIL_THING_TARGET
                                : index < 4
                                    ? SIL_THING_WIND
                                    : (sil_thing_type)random_int(random, 0, SIL_THING_VORTEX);
    sil_thing *const thing = &made->thing;
    *thing = sil_default_thing(type);
    thing->name[0] = (char)('a' + index);
    const sil_vec2 near = trip->states[random_int(random, 0, VOYAGE_TICKS)].position;
    const sil_vec2 aside = random_vec2(random, 8);
    draw_shape(random, (sil_vec2){near.x + aside.x, near.y + aside.y}, made);
    thing->layers = (uint32_t)random_int(random, 1, 3);
    thing->one_way = type != SIL_THING_DISC && one_in(random, 6);
    thing->acceleration = random_vec2(random, 20);
    thing->strength = number(random, -40, 40);
    thing->velocity = random_vec2(random, 3);
    thing->path = made->keys;
    thing->path_count = one_in(random, 2) ? MOST_KEYS : 0;
    const double length = VOYAGE_TICKS * trip->interval;
    const bool repeats = one_in(random, 3);
    const double origin = repeats ? 0 : trip->origin;
    for (int i = 0; i < MOST_KEYS; i++) {
        made->keys[i].seconds = origin + length * (i + random_between(random, 0, 0.9)) / MOST_KEYS;
        made->keys[i].offset = random_vec2(random, 3);
    }
    thing->repeat_seconds = repeats ? length * 0.7 : 0;
    if (one_in(random, 4)) {
        thing->start_seconds = origin + random_between(random, 0, length / 2);
        thing->end_seconds = thing->start_seconds + random_between(random, 0.01, length);
    }
}

game *random_game(uint64_t seed, bool changes) {
    static game made;
    static sil_effect plain;
    test_random random = {seed};
    made.trip = random_voyage(seed);
    sil_effect *const effect = &made.trip->effect;
    plain = *effect;
    do {
        *effect = plain;
        for (int i = 0; i < effect->count; i++) {
            add_world_keys(&random, &effect->emitters[i]);
        }
    } while (!sil_validate_effect(effect, NULL));
    for (int i = 0, added = 0; i < GAME_THINGS; i++) {
        game_thing *const each = &made.things[i];
        draw_thing(&random, made.trip, i, each);
        added += changes && i > GAME_THINGS / 2 ? random_int(&random, 0, 8) : 0;
        each->added = added;
        each->removed =
            changes && one_in(&random, 3) ? added + random_int(&random, 1, 40) : INT32_MAX;
        each->swing = changes && one_in(&random, 2) ? number(&random, 0, 2) : 0;
    }
    return &made;
}

// To and fro, with pauses.
static sil_vec2 offset_at(const game_thing *each, int tick) {
    const int level = abs(tick % 16 - 8);
    const int up = abs(tick / 3 % 10 - 5);
    return (sil_vec2){each->swing * (float)(level < 6 ? level : 6) / 6,
                      each->swing * (float)up / 8};
}

static int tick_at(const playing *run, double now) {
    return (int)lround((now - run->game->trip->origin) / run->game->trip->interval);
}

static void make_changes(playing *run, sil_world *world, int tick, bool builds) {
    for (int i = 0; i < GAME_THINGS; i++) {
        const game_thing *const each = &run->game->things[i];
        const bool exists = each->added <= tick && tick < each->removed;
        if (exists && (builds || each->added == tick)) {
            run->handles[i] = sil_world_add(world, &each->thing, NULL);
            assert_true(run->handles[i] != 0);
        }
        // These two fail for a thing that has ended by itself and been forgotten.
        if (exists) {
            sil_world_move(world, run->handles[i], offset_at(each, tick), NULL);
        } else if (!builds && each->removed == tick) {
            sil_world_remove(world, run->handles[i], NULL);
        }
    }
}

static void build(double now, sil_world *world, void *run) {
    make_changes(run, world, tick_at(run, now), true);
}

static void change(double now, sil_world *world, void *run) {
    make_changes(run, world, tick_at(run, now), false);
}

playing start_playing(const game *played, const sil_host *host, double history_seconds) {
    playing run = {.game = played,
                   .world = sil_create_world(&(sil_world_def){*host, history_seconds})};
    make_changes(&run, run.world, 0, true);
    assert_true(sil_world_update(run.world, played->trip->origin));
    run.system = start_voyage_on(host, played->trip);
    sil_set_world(run.system, run.world);
    return run;
}

void stop_playing(playing *run) {
    sil_destroy_system(run->system);
    sil_destroy_world(run->world);
}

void play_to(playing *run, int tick, event_log *log) {
    const voyage *const trip = run->game->trip;
    while (run->tick < tick) {
        const sil_emitter_state *const state = &trip->states[++run->tick];
        const double now = voyage_time(trip, run->tick);
        make_changes(run, run->world, run->tick, false);
        assert_true(sil_world_update(run->world, now));
        steer(run->system, state);
        if (state->teleported) {
            sil_teleport(run->system, state->position);
        }
        assert_true(sil_update_with_events(run->system, now, state->position,
                                           log != NULL ? log_event : NULL, log));
    }
}

void seek_to(playing *run, int tick) {
    voyage *const trip = run->game->trip;
    const sil_world_history history = {build, change, run, trip->interval, trip->origin};
    const sil_emitter_path path = voyage_path(trip);
    assert_true(sil_world_seek(run->world, voyage_time(trip, tick), &history));
    assert_true(sil_seek(run->system, voyage_time(trip, tick), &path));
    run->tick = tick;
}
