// A scene: particle systems in a world and over a field, advanced together in fixed ticks.
#ifndef SILLAGE_SCENE_H
#define SILLAGE_SCENE_H

#include "sillage/field.h"
#include "sillage/system.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Tick n ends at n / SIL_TICKS_PER_SECOND seconds of particle time.
enum { SIL_TICKS_PER_SECOND = 60 };

typedef struct sil_scene sil_scene;

/// A system as a scene starts it, at tick 0.
typedef struct sil_scene_system_def {
    sil_desc desc;
    const sil_effect *effect; ///< Played instead of `desc`, unless it is NULL.
    uint64_t seed;
    sil_vec2 position;
    float rotation_degrees, scale, amount;
    int32_t layer;
    float z_offset;
    bool carrier; ///< Its emitter deposits into the field in every tick.
    /// Unless it is empty, the emitter goes with the world's target of this name, at `position`
    /// from it, until a command moves it.
    char anchor[SIL_THING_NAME_CAPACITY];
    size_t carried_species; ///< What a carrier deposits, by its index.
} sil_scene_system_def;

/// The field's `deposit_amount` at world (x, z), at the end of `tick`, counted from 1.
typedef struct sil_scheduled_deposit {
    uint64_t tick;
    double x, z;
    size_t species; ///< Its index, as in the next two.
} sil_scheduled_deposit;

enum {
    SIL_MAX_SOURCES = 256,
    SIL_MAX_PROBES = 64,
    SIL_PROBE_NAME_CAPACITY = 32,
    SIL_MAX_AGENTS = 1000000,
    /// Of all systems together, as `sil_get_record_count` counts them: the slots that take memory.
    SIL_MAX_SCENE_RECORDS = 1 << 26
};

/// A disc that is painted at the end of each tick: a source (`SIL_PAINT_ADD`), a sink
/// (`SIL_PAINT_DRAIN`) or held cells (`SIL_PAINT_HOLD`). Its centre is on the grid and in no wall.
typedef struct sil_field_source {
    sil_paint paint;
    double x, z, radius;            ///< Radius 0 is the one cell.
    double amount;                  ///< For each cell.
    uint64_t first_tick, last_tick; ///< Both included, counted from 1. 0 sets no limit.
    size_t species;
} sil_field_source;

/// A named cell of the grid.
typedef struct sil_probe {
    char name[SIL_PROBE_NAME_CAPACITY]; ///< Unique; no comma, quote or control character.
    double x, z;
} sil_probe;

/// Walkers that lay a trail and steer by its gradient. Walls and edges turn them back, except that
/// they follow a wrap. Lengths are in world units.
typedef struct sil_agents_def {
    uint32_t count;
    uint64_t seed;
    double x, z, radius; ///< They start in this disc, or with radius 0 all over the grid.
    double speed;        ///< A tick. At most 64 cells.
    double look_ahead;   ///< How far in front each one senses the gradient.
    double steering;     ///< The pull uphill, against a heading of length 1. Negative flees.
    double wander;       ///< The largest random pull sideways, likewise.
    double deposit;      ///< What each one adds in a tick.
    size_t species;      ///< That they lay and follow.
} sil_agents_def;

typedef struct sil_agent {
    double x, z;
    double heading_x, heading_z; ///< Of length 1.
} sil_agent;

/// Creation copies what the pointers lead to. The whole scene uses `field.host`.
typedef struct sil_scene_def {
    sil_field_def field;
    const sil_scene_system_def *systems;
    size_t system_count;
    const sil_scheduled_deposit *deposits; ///< In any order.
    size_t deposit_count;
    const sil_field_source *sources; ///< They act in this order.
    size_t source_count;
    const sil_probe *probes;
    size_t probe_count;
    sil_agents_def agents; ///< The default has a count of 0, and the rest suits the habitat.
    /// The world's things, which get the handles from 1 on. The field's walls are colliders too, on
    /// every layer, and its wind is added to theirs, at 60 * `tick_duration` times its value.
    const sil_thing *things;
    size_t thing_count;
} sil_scene_def;

/// The default descriptor at the origin, unturned and in full, with seed 0, and no carrier.
sil_scene_system_def sil_default_scene_system_def(void);

/// The habitat, with nothing in it.
sil_scene_def sil_default_scene_def(void);

/// Whether a scene can be made from `def`. Allocates nothing.
bool sil_validate_scene_def(const sil_scene_def *def, sil_error *error);

sil_scene *sil_create_scene(const sil_scene_def *def, sil_error *error);

/// Accepts NULL.
void sil_destroy_scene(sil_scene *scene);

typedef enum sil_command_type {
    SIL_COMMAND_MOVE,     ///< The emitter travels to `position` during the next tick.
    SIL_COMMAND_TELEPORT, ///< The emitter jumps to `position`.
    SIL_COMMAND_PLAY, ///< The system starts `effect`, or without one `desc`, where its emitter is.
    SIL_COMMAND_RESTART,     ///< The system starts again where its emitter is.
    SIL_COMMAND_STOP,        ///< The system is disabled.
    SIL_COMMAND_SET_CLIMATE, ///< The field takes `climate`.
    SIL_COMMAND_CLEAR_FIELD,
    SIL_COMMAND_STOP_EMITTING, ///< The system's living particles finish.
    SIL_COMMAND_SET_ROTATION,  ///< The emitter turns to `value` degrees during the next tick.
    SIL_COMMAND_SET_SCALE,     ///< Likewise.
    SIL_COMMAND_SET_AMOUNT,    ///< The share `value` of births happens from the next tick on.
    SIL_COMMAND_PAINT,         ///< Paints `species` with `region`, `paint` and `amount`.
    /// `region` becomes solid. Sources whose centres it buries are removed, and agents step out.
    SIL_COMMAND_ADD_WALL,
    SIL_COMMAND_REMOVE_WALL,   ///< `region` becomes free.
    SIL_COMMAND_SETTLE_FLOW,   ///< `sil_field_settle_flow`: give it when a stroke of walls ends.
    SIL_COMMAND_ADD_SOURCE,    ///< `source` becomes the last.
    SIL_COMMAND_REMOVE_SOURCE, ///< Number `index` goes, and the later ones move up.
    SIL_COMMAND_ADD_PROBE,     ///< Likewise with `probe`.
    SIL_COMMAND_REMOVE_PROBE,
    SIL_COMMAND_SET_EDGES, ///< The field takes `edges`.
    SIL_COMMAND_SET_FLOW,  ///< The field takes `flow`.
    /// From now on `velocity` carries the effects that have none of the world's keys, as a wind
    /// would with a `wind_share` of 1. The field does not feel it, and neither do emitters without
    /// speed, gravity or push.
    SIL_COMMAND_SET_DRIFT,
    /// `system_def` starts now as number `system`, which may be the count. Later ones move down.
    SIL_COMMAND_ADD_SYSTEM,
    SIL_COMMAND_REMOVE_SYSTEM, ///< It goes with its particles, and the later ones move up.
    SIL_COMMAND_SET_WALLS,     ///< Adds and removes walls until they are those of `solid`.
    /// `sil_field_set_chemistry` with `species_list` and `reactions`. Whatever deposits a species
    /// goes on with the one of that name, and the command fails if there is none.
    SIL_COMMAND_SET_CHEMISTRY,
    SIL_COMMAND_PAINT_DIFFUSION, ///< `sil_field_paint_diffusion` with `species`, `region`,
                                 ///< `amount`.
    SIL_COMMAND_SET_ADVECTION    ///< The field takes `advection`.
} sil_command_type;

/// Input as data: a run is its scene and the commands given between its ticks.
typedef struct sil_command { // NOLINT(clang-analyzer-optin.performance.Padding): grows at its end.
    sil_command_type type;
    size_t system; ///< An index in the order of the definition.
    sil_vec2 position;
    const sil_desc *desc;
    sil_climate climate;
    const sil_effect *effect;
    float value;
    sil_region region;
    sil_paint paint;
    double amount;
    size_t index;
    const sil_field_source *source;
    const sil_probe *probe;
    sil_edges edges;
    const sil_flow *flow;
    sil_vec2 velocity; ///< Units a second.
    const sil_scene_system_def *system_def;
    const uint8_t *solid; ///< As in `sil_field_def`. NULL is no walls.
    size_t species;
    const sil_species *species_list;
    size_t species_count;
    const sil_reaction *reactions;
    size_t reaction_count;
    sil_advection advection;
} sil_command;

/// Carries out a command. Bad values, an invalid descriptor among them, are errors: none asserts.
/// If the field takes a change that the world cannot, for lack of memory or a wind past its limit,
/// the command fails and particles go on meeting the old walls or wind.
/// After adding or removing a system, get the draw order again.
bool sil_scene_apply(sil_scene *scene, const sil_command *command, sil_error *error);

/// One tick: transport and reactions, then the world's update and each system's, the deposits, the
/// agents and the sources. Allocates nothing, unless the world's colliders have changed.
void sil_scene_step(sil_scene *scene);

/// The same, reporting as `sil_update_with_events` does. Times count from the scene's start.
void sil_scene_step_with_events(sil_scene *scene, sil_event_fn *report, void *user);

/// NULL until a thing, an effect, a drift or the next call needs a world. Its time is the scene's.
const sil_world *sil_scene_get_world(const sil_scene *scene);

/// For adding, moving and removing things between ticks, or for other systems to play in. The scene
/// owns the world, and alone may update it or set its time. NULL on failure. Get it again after
/// restoring the scene.
sil_world *sil_scene_edit_world(sil_scene *scene, sil_error *error);

/// What `SIL_COMMAND_SET_DRIFT` last set.
sil_vec2 sil_scene_get_drift(const sil_scene *scene);

/// Completed ticks.
uint64_t sil_scene_get_tick(const sil_scene *scene);

const sil_field *sil_scene_get_field(const sil_scene *scene);

/// Each of these three gives a list and its length, valid until the scene next changes.
const sil_field_source *sil_scene_get_sources(const sil_scene *scene, size_t *count);
const sil_probe *sil_scene_get_probes(const sil_scene *scene, size_t *count);
const sil_agent *sil_scene_get_agents(const sil_scene *scene, size_t *count);

sil_agents_def sil_scene_get_agents_def(const sil_scene *scene);

/// The value of the cell that holds probe `index`. 0 past the last.
double sil_scene_read_probe(const sil_scene *scene, size_t index);
double sil_scene_read_species_probe(const sil_scene *scene, size_t index, size_t species);

size_t sil_scene_get_system_count(const sil_scene *scene);

/// In the order of the definition. NULL past the last.
const sil_system *sil_scene_get_system(const sil_scene *scene, size_t index);

/// `sil_set_style` for that system. Does nothing past the last.
void sil_scene_set_style(sil_scene *scene, size_t index, const sil_style *style);

/// The systems' indices in draw order, valid as long as the scene.
const size_t *sil_scene_get_draw_order(const sil_scene *scene);

/// Returns the size of a snapshot of the whole scene. Writes it only if it fits, so NULL and 0 ask
/// for the size.
size_t sil_save_scene(const sil_scene *scene, uint8_t *buffer, size_t capacity);

/// Becomes the saved scene, and keeps its own host. A truncated or corrupt snapshot is refused.
/// Going back to one of its own snapshots allocates nothing, unless the scene has a world, walls,
/// wind per face or an edge that is not closed; after any other, get the field, the systems and the
/// draw order again.
bool sil_restore_scene(sil_scene *scene, const uint8_t *bytes, size_t size, sil_error *error);

/// Of the state that a snapshot holds.
uint64_t sil_scene_get_checksum(const sil_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
