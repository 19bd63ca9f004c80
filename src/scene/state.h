// What a scene holds, and what the files of scene/ offer each other.
#ifndef SIL_SCENE_STATE_H
#define SIL_SCENE_STATE_H

#include "field/settings.h"
#include "scene/scene_table.h"

typedef struct sil_agents {
    sil_agents_def def;
    sil_agent *items; // NULL without any.
} sil_agents;

// What the scene knows about a system beyond the system's own state.
typedef struct sil_emitter {
    sil_vec2 target; // Where it is at the end of the next tick.
    // Each system's clock counts from its own start, so that a restart repeats the run to the bit.
    uint64_t start_tick;
    bool carrier;
    size_t species;                       // That a carrier deposits, and otherwise 0.
    char anchor[SIL_THING_NAME_CAPACITY]; // A target that it goes with, or empty.
    sil_vec2 from_anchor;
} sil_emitter;

struct sil_scene {
    sil_host host;
    uint64_t tick;
    sil_field *field;
    double deposit_amount; // The field's.
    sil_world *world;      // NULL until it is needed.

    size_t system_count;
    sil_system **systems;
    sil_emitter *emitters;
    size_t *draw_order;

    size_t deposit_count, deposits_made;
    sil_scheduled_deposit *deposits; // By tick.

    size_t source_count, probe_count;
    sil_field_source sources[SIL_MAX_SOURCES];
    sil_probe probes[SIL_MAX_PROBES];

    sil_agents agents;
};

// A scene whose systems play nothing, and with its emitters, deposits and agents not yet set. It
// takes `field` over, also when it fails. A NULL `field` has already set `error`.
sil_scene *sil_allocate_scene(sil_field *field, size_t system_count, size_t deposit_count,
                              uint32_t agent_count, sil_error *error);

// Finds the draw order.
void sil_order_scene(sil_scene *scene);

// `def` is valid, and `index` at most the count.
bool sil_insert_system(sil_scene *scene, size_t index, const sil_scene_system_def *def,
                       sil_error *error);
void sil_remove_system(sil_scene *scene, size_t index);

// Starts a valid `effect`, or without one `desc`, on system `index`, at its target. Fails when out
// of memory.
bool sil_scene_play(sil_scene *scene, size_t index, const sil_desc *desc, const sil_effect *effect,
                    sil_error *error);

// world.c

static inline bool sil_wind_varies(const sil_field_def *field) {
    return field->flow.type != SIL_FLOW_NONE || field->flow.around_walls;
}

// Makes the world, with valid `things` and the field's walls and wind, unless there is one.
bool sil_start_scene_world(sil_scene *scene, const sil_thing *things, size_t count,
                           sil_error *error);

// Brings the scene's world to its tick.
void sil_update_scene_world(sil_scene *scene);

// Call it after a system starts, and after the world changes other than by a step.
void sil_put_systems_in_world(sil_scene *scene);

// Tells the world, if there is one, what `command` has done to the field's walls or wind.
bool sil_copy_field_change(sil_scene *scene, const sil_command *command, sil_error *error);

bool sil_check_wind_for_world(const sil_field_def *field, const sil_climate *climate,
                              sil_error *error);

bool sil_set_drift(sil_scene *scene, sil_vec2 velocity, sil_error *error);

// Where an emitter is at the end of `tick`. While its anchor is absent it stays where it is.
sil_vec2 sil_emitter_place(const sil_scene *scene, const sil_emitter *emitter, uint64_t tick);

// species.c

// Carries out SIL_COMMAND_SET_CHEMISTRY.
bool sil_set_scene_chemistry(sil_scene *scene, const sil_command *command, sil_error *error);

// Gives `*index`, a species of `from`, the index that its name has in `to`. Where either has no
// names, the first stays the first. False, with no change, if `to` lacks it.
bool sil_follow_species(const sil_field_def *from, const sil_field_def *to, size_t *index);

// Whether `field` has the species that valid emitters name.
bool sil_check_deposit_species(const sil_field_def *field, const sil_desc *descs, int count,
                               sil_error *error);

// The checks in validate.c. In each, `field` is valid.
bool sil_check_field_source(const sil_field_def *field, const sil_field_source *source,
                            sil_error *error);
bool sil_check_probe(const sil_field_def *field, const sil_probe *probe, const sil_probe *others,
                     size_t other_count, sil_error *error);

bool sil_check_sources_probes_agents(const sil_scene_def *def, sil_error *error);

// Validates `effect`, or without one `desc`, and adds its birth records to `records`.
bool sil_check_playable(const sil_field_def *field, const sil_desc *desc, const sil_effect *effect,
                        uint64_t *records, sil_error *error);

// Whether a running scene can take another system. Its targets and its anchor may be absent.
bool sil_check_added_system(const sil_scene *scene, const sil_scene_system_def *system,
                            sil_error *error);

// Whether the systems of one scene may have so many birth records together.
bool sil_check_scene_records(uint64_t records, sil_error *error);

// Gives each agent its first position and heading.
void sil_scatter_agents(sil_agents *agents, const sil_field *field);

// Agents in a wall move to the centre of a nearest free cell, if there is one.
void sil_move_agents_out_of_walls(sil_agents *agents, const sil_field *field);

// All steer and walk, and then all deposit, so none senses what another lays in the same tick.
void sil_move_agents(sil_agents *agents, sil_field *field, uint64_t tick);

#endif
