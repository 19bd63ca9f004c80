#include "app/stage.h"

#include "app/stage_parts.h"
#include "app/traits.h"
#include "core/error.h"
#include "core/host.h"
#include "core/words.h"
#include "scene/catch_up.h"

static bool is_comparing(const sil_stage *stage) {
    return stage->scenes[SIL_SPACE_LOCAL] != NULL && stage->scenes[SIL_SPACE_WORLD] != NULL;
}

static const sil_field *field_of(const sil_stage *stage) {
    return sil_scene_get_field(stage->scenes[stage->space]);
}

static sil_space other_space(sil_space space) {
    return space == SIL_SPACE_LOCAL ? SIL_SPACE_WORLD : SIL_SPACE_LOCAL;
}

static void drop_scene(sil_stage *stage, sil_space space) {
    sil_destroy_scene(stage->scenes[space]);
    stage->scenes[space] = NULL;
}

void sil_unload_stage(sil_stage *stage) {
    drop_scene(stage, SIL_SPACE_LOCAL);
    drop_scene(stage, SIL_SPACE_WORLD);
    sil_free_cast(&stage->host, &stage->cast);
    sil_release(&stage->host, stage->idle_ticks);
}

static size_t find_lead(const sil_scene_def *def) {
    for (size_t index = 0; index < def->system_count; index++) {
        if (def->systems[index].carrier) {
            return index;
        }
    }
    return 0;
}

static void forget_idle_ticks(sil_stage *stage) {
    for (size_t index = 0; index < stage->cast.count; index++) {
        stage->idle_ticks[index] = 0;
    }
}

bool sil_cast_stage(sil_stage *stage, const sil_host *host, const sil_scene_file *file,
                    sil_error *error) {
    const sil_scene_def *def = &file->def;
    if (!sil_validate_scene_def(def, error)) {
        return false;
    }
    *stage = (sil_stage){.host = *host,
                         .exhibit = sil_exhibit_of(file),
                         .lead = find_lead(def),
                         .space = SIL_SPACE_WORLD,
                         .is_single_effect = file->is_single_effect};
    stage->marks = sil_mark_scene(def, stage->lead);
    if (def->system_count > 0) {
        stage->space = sil_space_of_effect(&file->effects[stage->lead].effect);
    }
    stage->idle_ticks = sil_allocate(host, def->system_count + 1, sizeof *stage->idle_ticks);
    if (stage->idle_ticks == NULL || !sil_copy_cast(host, file, &stage->cast, NULL)) {
        sil_unload_stage(stage);
        return SIL_FAIL(error, "out of memory for a scene of %zu systems", def->system_count);
    }
    forget_idle_ticks(stage);
    return true;
}

static bool load(sil_stage *stage, const sil_scene_file *file, sil_error *error) {
    sil_stage next;
    if (!sil_cast_stage(&next, &stage->host, file, error)) {
        return false;
    }
    sil_scene_def def = file->def;
    def.field.host = stage->host;
    next.scenes[next.space] = sil_create_scene(&def, error);
    if (next.scenes[next.space] == NULL) {
        sil_unload_stage(&next);
        return false;
    }
    sil_unload_stage(stage);
    *stage = next;
    return true;
}

static sil_effect effect_in_space(const sil_effect *authored, sil_space space,
                                  bool already_running) {
    sil_effect effect = *authored;
    sil_move_to_space(&effect, space);
    if (already_running) {
        sil_prewarm_effect(&effect);
    }
    return effect;
}

static const sil_effect *lead_effect(const sil_stage *stage) {
    return &stage->cast.effects[stage->lead].effect;
}

// WORLD comes first: it needs the most memory, and if that runs out nothing has changed yet.
static bool tell_scenes(sil_stage *stage, sil_command command, sil_error *error) {
    static const sil_space spaces[] = {SIL_SPACE_WORLD, SIL_SPACE_LOCAL};
    const sil_effect *authored = command.effect;
    for (size_t index = 0; index < SIL_COUNT_OF(spaces); index++) {
        sil_effect effect;
        if (authored != NULL && command.system == stage->lead) {
            effect = effect_in_space(authored, spaces[index], false);
            command.effect = &effect;
        }
        sil_scene *scene = stage->scenes[spaces[index]];
        if (scene != NULL && !sil_scene_apply(scene, &command, error)) {
            return false;
        }
    }
    return true;
}

// `kept` is the value's place in the cast, from which a comparison starts the lead anew.
static bool control_lead(sil_stage *stage, sil_command_type type, float value, float *kept,
                         sil_error *error) {
    const sil_command command = {.type = type, .system = stage->lead, .value = value};
    if (stage->cast.count > 0 && !tell_scenes(stage, command, error)) {
        return false;
    }
    *kept = value;
    return true;
}

static bool place_lead(sil_stage *stage, sil_command_type how, sil_vec2 position,
                       sil_error *error) {
    if (stage->cast.count == 0) {
        return true;
    }
    const sil_command command = {.type = how, .system = stage->lead, .position = position};
    if (!tell_scenes(stage, command, error)) {
        return false;
    }
    stage->cast.systems[stage->lead].position = position;
    return true;
}

static bool play_system(sil_stage *stage, size_t index, const sil_effect *effect,
                        sil_error *error) {
    const sil_command command = {.type = SIL_COMMAND_PLAY, .system = index, .effect = effect};
    if (!tell_scenes(stage, command, error)) {
        return false;
    }
    stage->idle_ticks[index] = 0;
    return true;
}

// Starts every system again, in the chosen space or in both, over the field as it is.
static bool rebuild(sil_stage *stage, bool both, sil_error *error) {
    sil_scene *built[2] = {NULL, NULL};
    for (int count = 0; count < (both ? 2 : 1); count++) {
        const sil_space space = count == 0 ? stage->space : other_space(stage->space);
        const sil_effect effect = effect_in_space(lead_effect(stage), space, both);
        stage->cast.systems[stage->lead].effect = &effect;
        built[space] =
            sil_resume_cast(&stage->cast, sil_field_as_it_is(field_of(stage)), stage->tick, error);
        stage->cast.systems[stage->lead].effect = lead_effect(stage);
        if (built[space] == NULL) {
            sil_destroy_scene(built[other_space(space)]);
            return false;
        }
    }
    for (size_t space = 0; space < SIL_COUNT_OF(built); space++) {
        sil_destroy_scene(stage->scenes[space]);
        stage->scenes[space] = built[space];
    }
    forget_idle_ticks(stage);
    return true;
}

static bool add_lead(sil_stage *stage, const sil_effect_file *effect, sil_error *error) {
    stage->cast.systems[0] = sil_default_scene_system_def();
    stage->cast.systems[0].carrier = true;
    stage->cast.effects[0] = *effect;
    stage->cast.count = 1;
    if (!rebuild(stage, false, error)) {
        stage->cast.count = 0;
        return false;
    }
    stage->stopped = false;
    return true;
}

static void set_tour(sil_stage *stage, bool on) {
    stage->touring = on && stage->cast.count > 0;
    if (stage->touring) {
        sil_join_tour(&stage->tour, sil_field_get_bounds(field_of(stage)), lead_effect(stage),
                      stage->cast.systems[stage->lead].position);
    }
}

static bool play(sil_stage *stage, const sil_effect_file *effect, sil_error *error) {
    if (stage->cast.count == 0) {
        return add_lead(stage, effect, error);
    }
    if (!play_system(stage, stage->lead, &effect->effect, error)) {
        return false;
    }
    stage->cast.effects[stage->lead] = *effect;
    stage->stopped = false;

    // Weather is made for the middle of the view, and no effect should start out of sight.
    const sil_field *field = field_of(stage);
    const sil_vec2 position = stage->cast.systems[stage->lead].position;
    if (sil_fills_the_view(&effect->effect, sil_field_get_bounds(field)) ||
        !sil_field_contains(field, (double)position.x, (double)position.y)) {
        place_lead(stage, SIL_COMMAND_TELEPORT, (sil_vec2){0}, NULL);
        play_system(stage, stage->lead, &effect->effect, NULL);
    }
    set_tour(stage, stage->touring);
    return true;
}

static bool set_space(sil_stage *stage, sil_space space, sil_error *error) {
    if (space != SIL_SPACE_LOCAL && space != SIL_SPACE_WORLD) {
        return SIL_FAIL(error, "the space is %d; allowed: LOCAL or WORLD", (int)space);
    }
    if (stage->scenes[space] == NULL) {
        if (stage->cast.count > 0) {
            const sil_effect effect = effect_in_space(lead_effect(stage), space, true);
            const sil_command command = {
                .type = SIL_COMMAND_PLAY, .system = stage->lead, .effect = &effect};
            if (!sil_scene_apply(stage->scenes[stage->space], &command, error)) {
                return false;
            }
            stage->idle_ticks[stage->lead] = 0;
        }
        stage->scenes[space] = stage->scenes[stage->space];
        stage->scenes[stage->space] = NULL;
    }
    stage->space = space;
    return true;
}

static bool set_compare(sil_stage *stage, bool on, sil_error *error) {
    if (!on) {
        drop_scene(stage, other_space(stage->space));
        return true;
    }
    if (stage->cast.count == 0) {
        return SIL_FAIL(error, "this scene has no effect to compare; choose a preset first");
    }
    return is_comparing(stage) || rebuild(stage, true, error);
}

// Neither can fail: each system has played this effect, in this space, before.
static void set_stopped(sil_stage *stage, bool stopped) {
    for (size_t index = 0; index < stage->cast.count; index++) {
        if (stopped) {
            tell_scenes(stage, (sil_command){.type = SIL_COMMAND_STOP, .system = index}, NULL);
        } else {
            play_system(stage, index, &stage->cast.effects[index].effect, NULL);
        }
    }
    stage->stopped = stopped;
}

// A change of space or a reload plays the effect anew, which must not undo a stop.
static bool stay_stopped(sil_stage *stage) {
    if (stage->stopped) {
        set_stopped(stage, true);
    }
    return true;
}

static bool steer(sil_stage *stage, sil_command_type how, sil_vec2 position, sil_error *error) {
    if (!place_lead(stage, how, position, error)) {
        return false;
    }
    stage->touring = false;
    return true;
}

bool sil_stage_apply(sil_stage *stage, const sil_stage_command *command, sil_error *error) {
    sil_scene_system_def *lead = &stage->cast.systems[stage->lead];
    switch (command->type) {
    case SIL_STAGE_MOVE:
        return steer(stage, SIL_COMMAND_MOVE, command->position, error);
    case SIL_STAGE_TELEPORT:
        return steer(stage, SIL_COMMAND_TELEPORT, command->position, error);
    case SIL_STAGE_PLAY:
        return play(stage, command->effect, error);
    case SIL_STAGE_SET_SPACE:
        return set_space(stage, command->space, error) && stay_stopped(stage);
    case SIL_STAGE_SET_COMPARE:
        return set_compare(stage, command->on, error) && stay_stopped(stage);
    case SIL_STAGE_SET_TOUR:
        set_tour(stage, command->on);
        return true;
    case SIL_STAGE_RESTART:
    case SIL_STAGE_STOP:
        set_stopped(stage, command->type == SIL_STAGE_STOP);
        return true;
    case SIL_STAGE_SET_CLIMATE:
        return tell_scenes(
            stage, (sil_command){.type = SIL_COMMAND_SET_CLIMATE, .climate = command->climate},
            error);
    case SIL_STAGE_CLEAR_FIELD:
        return tell_scenes(stage, (sil_command){.type = SIL_COMMAND_CLEAR_FIELD}, error);
    case SIL_STAGE_LOAD:
        return load(stage, command->scene, error);
    case SIL_STAGE_RELOAD:
        return sil_reload_stage(stage, command->scene, error) && stay_stopped(stage);
    case SIL_STAGE_SET_ROTATION:
        return control_lead(stage, SIL_COMMAND_SET_ROTATION, command->value,
                            &lead->rotation_degrees, error);
    case SIL_STAGE_SET_SCALE:
        return control_lead(stage, SIL_COMMAND_SET_SCALE, command->value, &lead->scale, error);
    case SIL_STAGE_SET_AMOUNT:
        return control_lead(stage, SIL_COMMAND_SET_AMOUNT, command->value, &lead->amount, error);
    }
    return SIL_FAIL(error, "there is no stage command %d", (int)command->type);
}

static void replay_finished_effects(sil_stage *stage) {
    for (size_t index = 0; index < stage->cast.count; index++) {
        const sil_effect *effect = &stage->cast.effects[index].effect;
        const sil_system *system = sil_scene_get_system(stage->scenes[stage->space], index);
        if (sil_is_finished(system) && stage->idle_ticks[index]++ == SIL_REPLAY_PAUSE_TICKS) {
            play_system(stage, index, effect, NULL);
        }
    }
}

void sil_stage_step(sil_stage *stage) {
    if (stage->touring) {
        place_lead(stage, SIL_COMMAND_MOVE, sil_step_tour(&stage->tour), NULL);
    }
    for (size_t space = 0; space < SIL_COUNT_OF(stage->scenes); space++) {
        if (stage->scenes[space] != NULL) {
            sil_scene_step(stage->scenes[space]);
        }
    }
    stage->tick++;
    if (stage->cast.count > 0) {
        const sil_scene *scene = stage->scenes[stage->space];
        sil_extend_trail(&stage->trail, sil_scene_get_system(scene, stage->lead),
                         sil_scene_get_age(scene, stage->lead));
    }
    if (!stage->stopped) {
        replay_finished_effects(stage);
    }
}

sil_stage_state sil_stage_get_state(const sil_stage *stage) {
    const bool has_lead = stage->cast.count > 0;
    const sil_scene_system_def *lead = &stage->cast.systems[stage->lead];
    return (sil_stage_state){
        .scene = stage->scenes[stage->space],
        .compared = {stage->scenes[0], stage->scenes[1]},
        .effects = stage->cast.effects,
        .lead_effect = has_lead ? &stage->cast.effects[stage->lead] : NULL,
        .exhibit = &stage->exhibit,
        .lead = stage->lead,
        .position = has_lead ? lead->position : (sil_vec2){0},
        .rotation_degrees = has_lead ? lead->rotation_degrees : 0.0F,
        .scale = has_lead ? lead->scale : 1.0F,
        .amount = has_lead ? lead->amount : 1.0F,
        .space = stage->space,
        .comparing = is_comparing(stage),
        .touring = stage->touring,
        .stopped = stage->stopped,
        .is_single_effect = stage->is_single_effect,
        .tick = stage->tick,
    };
}

uint64_t sil_stage_get_checksum(const sil_stage *stage) {
    const uint64_t chosen = sil_scene_get_checksum(stage->scenes[stage->space]);
    if (!is_comparing(stage)) {
        return chosen;
    }
    sil_writer both = {0};
    sil_put_word(&both, chosen);
    sil_put_word(&both, sil_scene_get_checksum(stage->scenes[other_space(stage->space)]));
    return sil_writer_checksum(&both);
}

sil_stage *sil_create_stage(const sil_host *host, const sil_scene_file *scene, sil_error *error) {
    sil_stage *stage = sil_allocate(host, 1, sizeof *stage);
    if (stage == NULL) {
        sil_set_error(error, "out of memory for the stage");
        return NULL;
    }
    *stage = (sil_stage){.host = *host};
    if (!load(stage, scene, error)) {
        sil_destroy_stage(stage);
        return NULL;
    }
    return stage;
}

void sil_destroy_stage(sil_stage *stage) {
    if (stage != NULL) {
        sil_unload_stage(stage);
        sil_release(&stage->host, stage);
    }
}
