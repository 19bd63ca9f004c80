#include "player/simulation.h"

#include <math.h>

#include "core/error.h"
#include "core/host.h"
#include "core/words.h"
#include "player/effect_summary.h"
#include "player/simulation_private.h"
#include "scene/catch_up.h"

static bool is_comparing(const sil_simulation *simulation) {
    return simulation->scenes[SIL_SPACE_LOCAL] != NULL &&
           simulation->scenes[SIL_SPACE_WORLD] != NULL;
}

static const sil_field *field_of(const sil_simulation *simulation) {
    return sil_scene_get_field(simulation->scenes[simulation->space]);
}

static sil_space other_space(sil_space space) {
    return space == SIL_SPACE_LOCAL ? SIL_SPACE_WORLD : SIL_SPACE_LOCAL;
}

static const char *key_that_needs_world(const sil_simulation *simulation,
                                        const sil_effect *effect) {
    const sil_field_def field = sil_field_get_def(field_of(simulation));
    return sil_key_that_needs_world(effect, &field);
}

static void drop_scene(sil_simulation *simulation, sil_space space) {
    sil_destroy_scene(simulation->scenes[space]);
    simulation->scenes[space] = NULL;
}

void sil_unload_simulation(sil_simulation *simulation) {
    drop_scene(simulation, SIL_SPACE_LOCAL);
    drop_scene(simulation, SIL_SPACE_WORLD);
    sil_free_scene_copy(&simulation->host, &simulation->copy);
    sil_release(&simulation->host, simulation->idle_ticks);
}

static size_t find_steered(const sil_scene_def *def) {
    for (size_t index = 0; index < def->system_count; index++) {
        if (def->systems[index].carrier) {
            return index;
        }
    }
    return 0;
}

static void forget_idle_ticks(sil_simulation *simulation) {
    for (size_t index = 0; index < simulation->copy.count; index++) {
        simulation->idle_ticks[index] = 0;
    }
}

bool sil_prepare_simulation(sil_simulation *simulation, const sil_host *host,
                            const sil_scene_file *file, sil_error *error) {
    const sil_scene_def *def = &file->def;
    if (!sil_validate_scene_def(def, error)) {
        return false;
    }
    *simulation = (sil_simulation){.host = *host,
                                   .caption = sil_caption_of(file),
                                   .steered = find_steered(def),
                                   .space = SIL_SPACE_WORLD,
                                   .is_single_effect = file->is_single_effect};
    if (def->system_count > 0) {
        simulation->space = sil_space_of_effect(&file->effects[simulation->steered].effect);
    }
    simulation->idle_ticks =
        sil_allocate(host, def->system_count + 1, sizeof *simulation->idle_ticks);
    if (simulation->idle_ticks == NULL ||
        !sil_copy_scene(host, file, simulation->steered, &simulation->copy)) {
        sil_unload_simulation(simulation);
        return SIL_FAIL_MEMORY(error, "out of memory for a scene of %zu systems",
                               def->system_count);
    }
    forget_idle_ticks(simulation);
    return true;
}

static bool load(sil_simulation *simulation, const sil_scene_file *file, sil_error *error) {
    sil_simulation next;
    if (!sil_prepare_simulation(&next, &simulation->host, file, error)) {
        return false;
    }
    sil_scene_def def = file->def;
    def.field.host = simulation->host;
    next.scenes[next.space] = sil_create_scene(&def, error);
    if (next.scenes[next.space] == NULL) {
        sil_unload_simulation(&next);
        return false;
    }
    sil_unload_simulation(simulation);
    *simulation = next;
    return true;
}

static const sil_effect *steered_effect(const sil_simulation *simulation) {
    return &simulation->copy.effects[simulation->steered].effect;
}

static bool is_anchored(const sil_simulation *simulation) {
    return simulation->copy.count > 0 &&
           simulation->copy.systems[simulation->steered].anchor[0] != '\0';
}

// The scene copy holds an anchored emitter's place from its anchor.
static sil_vec2 steered_position(const sil_simulation *simulation) {
    const size_t index = simulation->steered;
    return is_anchored(simulation)
               ? sil_get_position(
                     sil_scene_get_system(simulation->scenes[simulation->space], index), 1)
               : simulation->copy.systems[index].position;
}

static const char *world_key_of(const sil_simulation *simulation) {
    return simulation->copy.count > 0 ? key_that_needs_world(simulation, steered_effect(simulation))
                                      : NULL;
}

static bool check_local(const sil_simulation *simulation, sil_error *error) {
    const char *const key = world_key_of(simulation);
    return key == NULL || SIL_FAIL(error, "the effect has %s, and so cannot be LOCAL", key);
}

// WORLD comes first: it needs the most memory, and if that runs out nothing has changed yet.
static bool apply_to_scenes(sil_simulation *simulation, sil_command command, sil_error *error) {
    static const sil_space spaces[] = {SIL_SPACE_WORLD, SIL_SPACE_LOCAL};
    const sil_effect *authored = command.effect;
    for (size_t index = 0; index < SIL_COUNT_OF(spaces); index++) {
        sil_effect effect;
        if (authored != NULL && command.system == simulation->steered) {
            effect = sil_effect_in_space(authored, spaces[index], false);
            command.effect = &effect;
        }
        sil_scene *scene = simulation->scenes[spaces[index]];
        if (scene != NULL && !sil_scene_apply(scene, &command, error)) {
            return false;
        }
    }
    return true;
}

// Moves, turns or scales the steered system, or sets its amount. The scene copy keeps the new
// value, so that a comparison or a reload starts from it.
static bool control_steered(sil_simulation *simulation, sil_command command, sil_error *error) {
    if (simulation->copy.count == 0) {
        return true;
    }
    command.system = simulation->steered;
    if (!apply_to_scenes(simulation, command, error)) {
        return false;
    }
    sil_scene_system_def *const steered = &simulation->copy.systems[simulation->steered];
    if (command.type == SIL_COMMAND_SET_ROTATION) {
        steered->rotation_degrees = command.value;
    } else if (command.type == SIL_COMMAND_SET_SCALE) {
        steered->scale = command.value;
    } else if (command.type == SIL_COMMAND_SET_AMOUNT) {
        steered->amount = command.value;
    } else {
        steered->position = command.position;
        steered->anchor[0] = '\0';
    }
    return true;
}

static bool play_system(sil_simulation *simulation, size_t index, const sil_effect *effect,
                        sil_error *error) {
    const sil_command command = {.type = SIL_COMMAND_PLAY, .system = index, .effect = effect};
    if (!apply_to_scenes(simulation, command, error)) {
        return false;
    }
    simulation->idle_ticks[index] = 0;
    return true;
}

static sil_scene *start_again(sil_simulation *simulation, sil_space space, bool prewarmed,
                              sil_error *error) {
    sil_scene_system_def *const steered = &simulation->copy.systems[simulation->steered];
    sil_effect effect;
    if (simulation->copy.count > 0) {
        effect = sil_effect_in_space(steered_effect(simulation), space, prewarmed);
    }
    steered->effect = &effect;
    sil_species species[SIL_MAX_SPECIES];
    sil_scene *const scene = sil_resume_scene_copy(
        &simulation->copy, sil_field_as_it_is(field_of(simulation), species),
        sil_scene_get_drift(simulation->scenes[simulation->space]), simulation->tick, error);
    steered->effect = steered_effect(simulation);
    return scene;
}

// Starts the world and every system again, in the chosen space or in both, over the field as it is.
static bool rebuild(sil_simulation *simulation, bool both, sil_error *error) {
    sil_scene *built[2] = {NULL, NULL};
    for (int count = 0; count < (both ? 2 : 1); count++) {
        const sil_space space = count == 0 ? simulation->space : other_space(simulation->space);
        built[space] = start_again(simulation, space, both, error);
        if (built[space] == NULL) {
            sil_destroy_scene(built[other_space(space)]);
            return false;
        }
    }
    for (size_t space = 0; space < SIL_COUNT_OF(built); space++) {
        sil_destroy_scene(simulation->scenes[space]);
        simulation->scenes[space] = built[space];
    }
    forget_idle_ticks(simulation);
    return true;
}

// Gives a bare field its first system.
static bool add_steered(sil_simulation *simulation, const sil_effect_file *effect,
                        sil_error *error) {
    simulation->copy.systems[0] = sil_default_scene_system_def();
    simulation->copy.systems[0].carrier = true;
    simulation->copy.effects[0] = *effect;
    simulation->copy.count = 1;
    if (!rebuild(simulation, false, error)) {
        simulation->copy.count = 0;
        return false;
    }
    simulation->stopped = false;
    return true;
}

static void set_figure_eight(sil_simulation *simulation, bool on) {
    simulation->on_figure_eight = on && simulation->copy.count > 0;
    if (simulation->on_figure_eight) {
        sil_join_figure_eight(&simulation->figure_eight, sil_field_get_bounds(field_of(simulation)),
                              steered_effect(simulation), steered_position(simulation));
    }
}

static bool play_steered(sil_simulation *simulation, const sil_effect_file *effect,
                         sil_error *error) {
    if (simulation->copy.count == 0) {
        return add_steered(simulation, effect, error);
    }
    if (!play_system(simulation, simulation->steered, &effect->effect, error)) {
        return false;
    }
    simulation->copy.effects[simulation->steered] = *effect;
    simulation->stopped = false;

    // An effect that fills the view, such as rain, belongs in its middle. So does one that would
    // start outside the field.
    const sil_field *field = field_of(simulation);
    const sil_vec2 position = steered_position(simulation);
    if (sil_fills_the_view(&effect->effect, sil_field_get_bounds(field)) ||
        !sil_field_contains(field, (double)position.x, (double)position.y)) {
        control_steered(simulation, (sil_command){.type = SIL_COMMAND_TELEPORT}, NULL);
        play_system(simulation, simulation->steered, &effect->effect, NULL);
    }
    set_figure_eight(simulation, simulation->on_figure_eight);
    return true;
}

// Plays an effect that cannot be LOCAL, while a scene is. That scene becomes the WORLD one, or
// gives way to it.
static bool play_in_world(sil_simulation *simulation, const sil_effect_file *effect,
                          sil_error *error) {
    sil_scene *const local = simulation->scenes[SIL_SPACE_LOCAL];
    sil_scene *const world = simulation->scenes[SIL_SPACE_WORLD];
    const sil_space space = simulation->space;
    simulation->scenes[SIL_SPACE_LOCAL] = NULL;
    simulation->scenes[SIL_SPACE_WORLD] = world != NULL ? world : local;
    simulation->space = SIL_SPACE_WORLD;
    if (!play_steered(simulation, effect, error)) {
        simulation->scenes[SIL_SPACE_LOCAL] = local;
        simulation->scenes[SIL_SPACE_WORLD] = world;
        simulation->space = space;
        return false;
    }
    if (world != NULL) {
        sil_destroy_scene(local);
    }
    return true;
}

static bool play(sil_simulation *simulation, const sil_effect_file *effect, sil_error *error) {
    const bool leaves_local = simulation->scenes[SIL_SPACE_LOCAL] != NULL &&
                              key_that_needs_world(simulation, &effect->effect) != NULL;
    const bool plays = (leaves_local ? play_in_world : play_steered)(simulation, effect, error);
    simulation->has_chosen_effect |= plays;
    return plays;
}

static bool set_space(sil_simulation *simulation, sil_space space, sil_error *error) {
    if (space != SIL_SPACE_LOCAL && space != SIL_SPACE_WORLD) {
        return SIL_FAIL(error, "the space is %d; allowed: LOCAL or WORLD", (int)space);
    }
    if (space == SIL_SPACE_LOCAL && !check_local(simulation, error)) {
        return false;
    }
    if (simulation->scenes[space] == NULL) {
        if (simulation->copy.count > 0) {
            const sil_effect effect = sil_effect_in_space(steered_effect(simulation), space, true);
            const sil_command command = {
                .type = SIL_COMMAND_PLAY, .system = simulation->steered, .effect = &effect};
            if (!sil_scene_apply(simulation->scenes[simulation->space], &command, error)) {
                return false;
            }
            simulation->idle_ticks[simulation->steered] = 0;
        }
        simulation->scenes[space] = simulation->scenes[simulation->space];
        simulation->scenes[simulation->space] = NULL;
    }
    simulation->space = space;
    return true;
}

static bool set_compare(sil_simulation *simulation, bool on, sil_error *error) {
    if (!on) {
        drop_scene(simulation, other_space(simulation->space));
        return true;
    }
    if (simulation->copy.count == 0) {
        return SIL_FAIL(error, "this scene has no effect to compare; choose a preset first");
    }
    return is_comparing(simulation) ||
           (check_local(simulation, error) && rebuild(simulation, true, error));
}

// Stops or restarts every system. That cannot fail: each has played its effect in this space
// before.
static void set_stopped(sil_simulation *simulation, bool stopped) {
    for (size_t index = 0; index < simulation->copy.count; index++) {
        if (stopped) {
            apply_to_scenes(simulation, (sil_command){.type = SIL_COMMAND_STOP, .system = index},
                            NULL);
        } else {
            play_system(simulation, index, &simulation->copy.effects[index].effect, NULL);
        }
    }
    simulation->stopped = stopped;
}

static bool restart(sil_simulation *simulation, sil_error *error) {
    if (simulation->copy.timing.changes && !rebuild(simulation, is_comparing(simulation), error)) {
        return false;
    }
    set_stopped(simulation, false);
    return true;
}

// A change of space or a reload plays the effect anew, which must not undo a stop.
static bool stay_stopped(sil_simulation *simulation) {
    if (simulation->stopped) {
        set_stopped(simulation, true);
    }
    return true;
}

static bool set_chemistry(sil_simulation *simulation, sil_command command, sil_error *error) {
    sil_species species[SIL_MAX_SPECIES];
    const sil_field_def from = sil_field_as_it_is(field_of(simulation), species);
    if (!apply_to_scenes(simulation, command, error)) {
        return false;
    }
    const sil_field_def to = sil_field_get_def(field_of(simulation));
    sil_renumber_species(&simulation->copy, &from, &to);
    return true;
}

static bool apply_scene_command(sil_simulation *simulation, sil_command command, sil_error *error) {
    switch (command.type) {
    case SIL_COMMAND_MOVE:
    case SIL_COMMAND_TELEPORT:
        if (!control_steered(simulation, command, error)) {
            return false;
        }
        simulation->on_figure_eight = false;
        return true;
    case SIL_COMMAND_SET_ROTATION:
    case SIL_COMMAND_SET_SCALE:
    case SIL_COMMAND_SET_AMOUNT:
        return control_steered(simulation, command, error);
    case SIL_COMMAND_RESTART:
        return restart(simulation, error);
    case SIL_COMMAND_STOP:
        set_stopped(simulation, true);
        return true;
    case SIL_COMMAND_SET_CHEMISTRY:
        return set_chemistry(simulation, command, error);
    default:
        command.system = simulation->steered;
        return apply_to_scenes(simulation, command, error);
    }
}

bool sil_simulation_apply(sil_simulation *simulation, const sil_simulation_command *command,
                          sil_error *error) {
    switch (command->type) {
    case SIL_SIMULATION_SCENE_COMMAND:
        return apply_scene_command(simulation, command->scene_command, error);
    case SIL_SIMULATION_PLAY:
        return play(simulation, command->effect, error);
    case SIL_SIMULATION_SET_SPACE:
        return set_space(simulation, command->space, error) && stay_stopped(simulation);
    case SIL_SIMULATION_SET_COMPARE:
        return set_compare(simulation, command->on, error) && stay_stopped(simulation);
    case SIL_SIMULATION_SET_FIGURE_EIGHT:
        set_figure_eight(simulation, command->on);
        return true;
    case SIL_SIMULATION_LOAD:
        return load(simulation, command->scene, error);
    case SIL_SIMULATION_RELOAD:
        return sil_reload_simulation(simulation, command->scene, error) && stay_stopped(simulation);
    }
    return SIL_FAIL(error, "there is no simulation command %d", (int)command->type);
}

// An effect that ends may be timed to the world, as a flash is to a blast, and would be out of step
// if it played again by itself.
static bool goes_with_world(const sil_simulation *simulation, size_t index) {
    return simulation->copy.timing.has_events &&
           !(index == simulation->steered && simulation->has_chosen_effect) &&
           isfinite(sil_get_effect_duration(&simulation->copy.effects[index].effect));
}

static void replay_finished_effects(sil_simulation *simulation) {
    const sil_scene *const scene = simulation->scenes[simulation->space];
    size_t waiting = 0;
    for (size_t index = 0; index < simulation->copy.count; index++) {
        if (!sil_is_finished(sil_scene_get_system(scene, index))) {
            continue;
        }
        if (simulation->idle_ticks[index] < SIL_REPLAY_PAUSE_TICKS) {
            simulation->idle_ticks[index]++;
        } else if (goes_with_world(simulation, index)) {
            waiting++;
        } else {
            play_system(simulation, index, &simulation->copy.effects[index].effect, NULL);
        }
    }
    const double seconds = (double)sil_scene_get_tick(scene) / SIL_TICKS_PER_SECOND;
    if (waiting > 0 && waiting == simulation->copy.count &&
        seconds >= simulation->copy.timing.last_seconds) {
        restart(simulation, NULL);
    }
}

void sil_simulation_step(sil_simulation *simulation) {
    if (simulation->on_figure_eight) {
        const sil_vec2 to = sil_step_figure_eight(&simulation->figure_eight);
        control_steered(simulation, (sil_command){.type = SIL_COMMAND_MOVE, .position = to}, NULL);
    }
    for (size_t space = 0; space < SIL_COUNT_OF(simulation->scenes); space++) {
        if (simulation->scenes[space] != NULL) {
            sil_scene_step(simulation->scenes[space]);
        }
    }
    simulation->tick++;
    if (simulation->copy.count > 0) {
        const sil_scene *scene = simulation->scenes[simulation->space];
        sil_extend_history(&simulation->history, sil_scene_get_system(scene, simulation->steered),
                           sil_scene_get_age(scene, simulation->steered));
    }
    if (!simulation->stopped) {
        replay_finished_effects(simulation);
    }
}

sil_simulation_state sil_simulation_get_state(const sil_simulation *simulation) {
    const bool has_steered = simulation->copy.count > 0;
    const sil_scene_system_def *steered = &simulation->copy.systems[simulation->steered];
    return (sil_simulation_state){
        .scene = simulation->scenes[simulation->space],
        .compared = {simulation->scenes[0], simulation->scenes[1]},
        .effects = simulation->copy.effects,
        .steered_effect = has_steered ? &simulation->copy.effects[simulation->steered] : NULL,
        .caption = &simulation->caption,
        .steered = simulation->steered,
        .position = has_steered ? steered_position(simulation) : (sil_vec2){0},
        .rotation_degrees = has_steered ? steered->rotation_degrees : 0.0F,
        .space = simulation->space,
        .world_key = world_key_of(simulation),
        .is_anchored = is_anchored(simulation),
        .comparing = is_comparing(simulation),
        .on_figure_eight = simulation->on_figure_eight,
        .stopped = simulation->stopped,
        .is_single_effect = simulation->is_single_effect,
        .tick = simulation->tick,
    };
}

uint64_t sil_simulation_get_checksum(const sil_simulation *simulation) {
    const uint64_t chosen = sil_scene_get_checksum(simulation->scenes[simulation->space]);
    if (!is_comparing(simulation)) {
        return chosen;
    }
    sil_writer both = {0};
    sil_put_word(&both, chosen);
    sil_put_word(&both, sil_scene_get_checksum(simulation->scenes[other_space(simulation->space)]));
    return sil_writer_checksum(&both);
}

sil_simulation *sil_create_simulation(const sil_host *host, const sil_scene_file *scene,
                                      sil_error *error) {
    sil_simulation *simulation = sil_allocate(host, 1, sizeof *simulation);
    if (simulation == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for the simulation");
        return NULL;
    }
    *simulation = (sil_simulation){.host = *host};
    if (!load(simulation, scene, error)) {
        sil_destroy_simulation(simulation);
        return NULL;
    }
    return simulation;
}

void sil_destroy_simulation(sil_simulation *simulation) {
    if (simulation != NULL) {
        sil_unload_simulation(simulation);
        sil_release(&simulation->host, simulation);
    }
}
