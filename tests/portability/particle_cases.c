#include "cases.h"

#include <stdlib.h>

#define YEAR 31557600.0
#define TICK 0x1p-6

enum { DRAG_TICKS = 150, TELEPORT_TICK = 120 };

static const sil_vec2 off_centre = {1.3F, -0.7F};

static float swing(int64_t distance) {
    const int64_t reach = 1 << 23;
    return (float)(llabs(llabs(distance) % (4 * reach) - 2 * reach) - reach) * 0x1p-20F;
}

sil_vec2 dragged_position(int64_t tick) {
    return (sil_vec2){swing(tick * 370001), swing(tick * 213779 + tick % 7 * 50021)};
}

static sil_system *start(const sil_host *host, const sil_desc *desc, sil_vec2 position) {
    sil_system_def def = sil_default_system_def();
    def.host = *host;
    def.seed = UINT64_C(0x0123456789abcdef);
    sil_system *system = sil_create_system(&def);
    require(system != NULL && sil_play(system, desc, 0, position), "play an effect");
    return system;
}

typedef struct output_digests {
    digest *samples, *pairs, *blended, *quads, *state;
} output_digests;

static output_digests add_outputs(digest_list *list, const char *subject) {
    output_digests outputs;
    outputs.samples = add_digest(list, subject, "samples");
    outputs.pairs = add_digest(list, subject, "pairs");
    outputs.blended = add_digest(list, subject, "blended");
    outputs.quads = add_digest(list, subject, "quads");
    outputs.state = add_digest(list, subject, "state");
    return outputs;
}

static void digest_outputs(output_digests into, const sil_system *system) {
    digest_samples(into.samples, system);
    digest_pairs(into.pairs, system);
    digest_blended(into.blended, system);
    digest_quads(into.quads, system);
    digest_state(into.state, system);
}

static void run_preset(const sil_host *host, const char *name, digest_list *list) {
    static const double steps[][2] = {
        {0.013, 0.03}, {0.19, 0.21}, {0.68, 0.7}, {7.25, 7.3}, {YEAR + 0.25, YEAR + 0.265625}};
    sil_desc desc;
    require(sil_find_preset(name, &desc), "find a preset");
    sil_system *system = start(host, &desc, off_centre);
    const output_digests outputs = add_outputs(list, name);
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        require(sil_update(system, steps[i][0], off_centre) &&
                    sil_update(system, steps[i][1], dragged_position((int64_t)i)),
                "update");
        digest_outputs(outputs, system);
    }
    sil_destroy_system(system);
}

// Every stage of the sampler at work.
static sil_desc busy_world_desc(void) {
    sil_desc desc = sil_preset_confetti();
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.emission = sil_continuous(333.3);
    desc.lifetime = sil_range_float(0.4F, 1.9F);
    desc.spawn_rect_size = (sil_vec2){0.7F, 0.3F};
    desc.spawn_position_radius = 0.45F;
    desc.friction = 1.7F;
    desc.fade_in_seconds = 0.11F;
    desc.fade_out_seconds = 0.23F;
    desc.face_direction = true;
    return desc;
}

static void run_drag(const sil_host *host, digest_list *list) {
    const sil_desc desc = busy_world_desc();
    sil_system *system = start(host, &desc, dragged_position(0));
    const output_digests outputs = add_outputs(list, "world_drag");
    for (int tick = 1; tick <= DRAG_TICKS; tick++) {
        if (tick == TELEPORT_TICK) {
            sil_teleport(system, dragged_position(tick));
        }
        require(sil_update(system, tick * TICK, dragged_position(tick)), "update");
        if (tick % 50 == 0) {
            digest_outputs(outputs, system);
        }
    }
    sil_destroy_system(system);
}

static void locate_dragged(double now, sil_emitter_state *state, void *user) {
    (void)user;
    const int64_t tick = (int64_t)(now / TICK);
    state->position = dragged_position(tick);
    state->teleported = tick == TELEPORT_TICK;
}

static void run_seeks(const sil_host *host, digest_list *list) {
    static const double times[] = {YEAR + 0.3, 2.01, -1, 0, 0.4};
    const sil_emitter_path path = {.locate = locate_dragged, .interval = TICK};
    const sil_desc desc = busy_world_desc();
    sil_system *system = start(host, &desc, dragged_position(0));
    const output_digests outputs = add_outputs(list, "world_seek");
    sil_set_time_scale(system, 0.7);
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        require(sil_seek(system, times[i], &path), "seek");
        digest_outputs(outputs, system);
    }
    sil_set_paused(system, true);
    require(sil_update(system, 0.6, off_centre), "update");
    digest_outputs(outputs, system);
    sil_set_paused(system, false);
    sil_stop_emitting(system);
    require(sil_update(system, 1.1, off_centre), "update");
    digest_outputs(outputs, system);
    sil_destroy_system(system);
}

// The distance need not be the true one for a seek's result to be fixed.
static void locate_steered(double now, sil_emitter_state *state, void *user) {
    locate_dragged(now, state, user);
    const int64_t tick = (int64_t)(now / TICK);
    state->rotation_degrees = (float)(tick * 37 % 720);
    state->scale = (float)(4 + tick % 9) * 0.125F;
    state->amount = (float)(5 + tick % 4) * 0.125F;
    state->distance = (double)tick * 0.375;
}

static void digest_deaths(const sil_deaths *deaths, void *user) {
    digest *const into = user;
    for (int i = 0; i < deaths->count; i++) {
        digest_word(into, (uint64_t)deaths->emitter);
        digest_float(into, deaths->positions[i].x);
        digest_float(into, deaths->positions[i].y);
        into->reading = deaths->positions[i].x;
    }
}

static void run_rich(const sil_host *host, const rich_effect *subject, digest_list *list) {
    static sil_effect effect;
    effect.count = 0;
    subject->make(&effect);
    const sil_desc first = sil_default_desc();
    sil_system *system = start(host, &first, off_centre);
    require(sil_play_effect(system, &effect, 0, dragged_position(0)), "play a rich effect");
    const output_digests outputs = add_outputs(list, subject->name);
    digest *const deaths = add_digest(list, subject->name, "deaths");
    for (int tick = 1; tick <= DRAG_TICKS; tick++) {
        sil_emitter_state state;
        locate_steered(tick * TICK, &state, NULL);
        sil_set_rotation(system, state.rotation_degrees);
        sil_set_scale(system, state.scale);
        sil_set_amount(system, state.amount);
        require(sil_update_with_deaths(system, tick * TICK, state.position, digest_deaths, deaths),
                "update");
        if (tick % 50 == 0) {
            digest_outputs(outputs, system);
        }
    }
    const sil_emitter_path path = {.locate = locate_steered, .interval = TICK};
    require(sil_seek(system, YEAR + 0.3, &path), "seek");
    digest_outputs(outputs, system);
    sil_destroy_system(system);
}

void run_particle_cases(const sil_host *host, digest_list *list) {
    for (size_t i = 0; i < sil_preset_count(); i++) {
        run_preset(host, sil_preset_name(i), list);
    }
    run_drag(host, list);
    run_seeks(host, list);
    for (int i = 0; i < RICH_EFFECT_COUNT; i++) {
        run_rich(host, &rich_effects[i], list);
    }
}
