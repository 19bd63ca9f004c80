// One effect with every key of the world, in a world that a game keeps changing.
#include "cases.h"

#include <stdlib.h>
#include <string.h>

#define TICK 0x1p-6
#define YEAR_TICKS INT64_C(2019686400)

enum { PLAYED_TICKS = 400, ROLLBACK_TICK = 390 };

static sil_desc *add_emitter(sil_effect *effect, const char *name, double rate, float life) {
    sil_desc *const desc = sil_add_emitter(effect, name, NULL);
    desc->simulation_space = SIL_SPACE_WORLD;
    desc->emission = sil_continuous(rate);
    desc->lifetime = sil_range_float(life / 2, life);
    desc->speed = sil_range_float(1, 9);
    desc->direction_spread_degrees = 250;
    desc->gravity.y = -9.8F;
    return desc;
}

static void make_effect(sil_effect *effect) {
    sil_desc *desc = add_emitter(effect, "sparks", 61.3, 2);
    desc->collide = (sil_collide){true, 0.6F, 0.15F, 0.07F, false, 1};
    desc->force_share = 0.8F;
    desc->friction = 0.4F;
    desc->face_direction = true;
    desc = add_emitter(effect, "chips", 1, 0.25F);
    desc->emission = sil_burst(2);
    desc->collide.enabled = desc->collide.kills = true;
    require(sil_set_on_hit(desc, "sparks", NULL), "name a parent");
    desc = add_emitter(effect, "flakes", 17, 1.5F);
    desc->collide.enabled = true;
    desc->wind_share = 0.9F;
    desc->noise.strength = 0.6F;
    desc->speed_over_lifetime = sil_over_lifetime_float(1, 0.2F);
    desc->angular_velocity_degrees = sil_range_float(-200, 200);
    desc->ribbon.seconds = 0.2F;
    desc->ribbon.segments = 3;
    desc = add_emitter(effect, "coins", 23, 1);
    desc->wind_share = 0.5F;
    desc->force_share = 1;
    desc->radial_acceleration = sil_range_float(-3, 3);
    strcpy(desc->home.target, "hand");
    desc = add_emitter(effect, "bolt", 40, 0.5F);
    desc->simulation_space = SIL_SPACE_LOCAL;
    desc->shape.type = SIL_SHAPE_BEAM;
    desc->noise.strength = 0.4F;
    desc->wind_share = 1;
    strcpy(desc->shape.target, "hand");
}

static const sil_path_key to_and_fro[] = {{0, {0, 0}}, {0.7, {2.3F, 0.9F}}, {1.5, {0, 0}}};
static const sil_vec2 corners[] = {{-7, -4}, {-2, -5}, {-3.5F, -2.2F}, {-2, 1}, {-6, -0.3F}};
static const uint8_t tiles[] = {1, 1, 1, 1, 0, 1, 0, 1};

// One of each type, so that type t gets handle t + 1.
static void make_things(sil_thing things[SIL_THING_TARGET + 1]) {
    for (int type = 0; type <= SIL_THING_TARGET; type++) {
        sil_thing *const thing = &things[type];
        *thing = sil_default_thing((sil_thing_type)type);
        strcpy(thing->name, "hand");
        thing->position = dragged_position(5 * type + 3);
        thing->from = (sil_vec2){-9, type == SIL_THING_LINE ? 6.1F : -7};
        thing->to = (sil_vec2){9, type == SIL_THING_LINE ? 3.3F : -6};
        thing->radius = type == SIL_THING_LINE ? 0 : type == SIL_THING_DISC ? 1.7F : 6;
        thing->points = corners;
        thing->point_count = 5;
        thing->tiles = tiles;
        thing->columns = 4;
        thing->rows = 2;
        thing->acceleration = thing->velocity = (sil_vec2){1.3F, 0.4F};
        thing->strength = 21;
        thing->path = to_and_fro;
        thing->path_count = type % 2 == 0 ? 3 : 0;
        thing->repeat_seconds = 1.5;
        thing->end_seconds = type == SIL_THING_RADIAL ? 0.4 : thing->end_seconds;
    }
}

static void change(double now, sil_world *world, void *user) {
    (void)user;
    const sil_vec2 far = dragged_position((int64_t)(now / TICK));
    const sil_vec2 near = {far.x / 4, far.y / 4};
    require(sil_world_move(world, SIL_THING_DISC + 1, near, NULL) &&
                sil_world_move(world, SIL_THING_WIND + 1, near, NULL) &&
                sil_world_move(world, SIL_THING_TARGET + 1, far, NULL),
            "move a thing");
}

static void build(double now, sil_world *world, void *user) {
    sil_thing things[SIL_THING_TARGET + 1];
    make_things(things);
    for (int type = 0; type <= SIL_THING_TARGET; type++) {
        require(sil_world_add(world, &things[type], NULL) != 0, "add a thing");
    }
    change(now, world, user);
}

static void locate(double now, sil_emitter_state *state, void *user) {
    (void)user;
    const sil_vec2 far = dragged_position((int64_t)(now / TICK) + 7);
    state->position = (sil_vec2){far.y / 2, far.x / 2};
}

// Events come in no stated order, so their hashes are added up.
static void add_event(const sil_event *event, void *sum) {
    digest one = {.hash = event->id};
    digest_double(&one, event->time);
    digest_float(&one, event->position.x);
    digest_float(&one, event->velocity.y);
    digest_float(&one, event->normal.x);
    digest_word(&one, event->collider);
    ((digest *)sum)->hash += one.hash;
    ((digest *)sum)->reading++;
}

typedef struct game {
    sil_world *world;
    sil_system *system;
} game;

static void play(const game *run, int from, int to, digest *events) {
    for (int tick = from + 1; tick <= to; tick++) {
        sil_emitter_state state;
        locate(tick * TICK, &state, NULL);
        change(tick * TICK, run->world, NULL);
        require(
            sil_world_update(run->world, tick * TICK) &&
                sil_update_with_events(run->system, tick * TICK, state.position, add_event, events),
            "update");
    }
}

static void seek(const game *run, int64_t tick) {
    const sil_world_history history = {build, change, NULL, TICK, 0};
    const sil_emitter_path path = {locate, NULL, TICK, 0};
    require(sil_world_seek(run->world, (double)tick * TICK, &history) &&
                sil_seek(run->system, (double)tick * TICK, &path),
            "seek");
}

static void digest_frame(digest *into, const game *run) {
    digest_quads(into, run->system);
    digest_pairs(into, run->system);
    digest_samples(into, run->system);
    digest_word(into, sil_world_get_checksum(run->world));
}

static void require_frame(const digest *expected, const game *run, const char *what) {
    digest again = {.hash = 0};
    digest_frame(&again, run);
    require(again.hash == expected->hash, what);
}

static void digest_and_restore(digest *into, sil_world *world) {
    const size_t size = sil_save_world(world, NULL, 0);
    uint8_t *const bytes = malloc(size);
    require(bytes != NULL &&
                sil_restore_world(world, bytes, sil_save_world(world, bytes, size), NULL),
            "restore a world");
    digest_bytes(into, bytes, size);
    into->reading = (double)size;
    free(bytes);
}

static void run_game(const sil_host *host, const sil_effect *effect, digest_list *list) {
    const game run = {sil_create_world(&(sil_world_def){*host, 0.5}),
                      sil_create_system(&(sil_system_def){.host = *host, .seed = 5})};
    require(run.world != NULL && run.system != NULL, "make a world");
    build(0, run.world, NULL);
    sil_set_world(run.system, run.world);
    sil_emitter_state start;
    locate(0, &start, NULL);
    require(sil_world_update(run.world, 0) &&
                sil_play_effect(run.system, effect, 0, start.position),
            "play");
    play(&run, 0, PLAYED_TICKS, add_digest(list, "world", "events"));
    digest *const played = add_digest(list, "world", "played");
    played->hash = 0;
    digest_frame(played, &run);

    sil_drop_cache(run.system);
    require_frame(played, &run, "give the same bits without the cache");
    seek(&run, ROLLBACK_TICK);
    digest_and_restore(add_digest(list, "world", "snapshot"), run.world);
    play(&run, ROLLBACK_TICK, PLAYED_TICKS, add_digest(list, "world", "events_again"));
    require_frame(played, &run, "give the same bits after a rollback");
    seek(&run, YEAR_TICKS);
    digest_frame(add_digest(list, "world", "year"), &run);
    seek(&run, PLAYED_TICKS);
    require_frame(played, &run, "give the same bits after a seek");
    sil_destroy_system(run.system);
    sil_destroy_world(run.world);
}

// The field's walls and a wind round them, and a drift for a plain effect.
static void run_scene(const sil_host *host, const sil_effect *effect, digest_list *list) {
    static sil_scene_system_def systems[2];
    systems[0] = systems[1] = sil_default_scene_system_def();
    systems[0].desc = effect->emitters[2];
    systems[1].desc = sil_preset_smoke();
    const sil_region wall = {SIL_REGION_STROKE, 1, -3, 3, 1, 0.6};
    sil_scene_def def = sil_default_scene_def();
    def.field.host = *host;
    def.field.edges.left = def.field.edges.right = SIL_EDGE_OPEN;
    def.field.climate.wind_x = 0.07;
    def.field.flow =
        (sil_flow){.type = SIL_FLOW_VORTEX, .radius = 2, .strength = 0.05, .around_walls = true};
    def.field.walls = &wall;
    def.field.wall_count = 1;
    def.systems = systems;
    def.system_count = 2;
    sil_scene *const scene = sil_create_scene(&def, NULL);
    require(scene != NULL, "make a scene");
    for (int tick = 0; tick < 90; tick++) {
        const sil_command drift = {.type = SIL_COMMAND_SET_DRIFT,
                                   .velocity = dragged_position(tick / 8)};
        require(sil_scene_apply(scene, &drift, NULL), "set a drift");
        sil_scene_step(scene);
    }
    digest_samples(add_digest(list, "world", "field_wind"), sil_scene_get_system(scene, 0));
    digest *const drifted = add_digest(list, "world", "drift");
    digest_samples(drifted, sil_scene_get_system(scene, 1));
    digest_word(drifted, sil_scene_get_checksum(scene));
    sil_destroy_scene(scene);
}

void run_world_cases(const sil_host *host, digest_list *list) {
    static sil_effect effect;
    effect.count = 0;
    make_effect(&effect);
    run_game(host, &effect, list);
    run_scene(host, &effect, list);
}
