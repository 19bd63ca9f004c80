// A scene: particle systems over a field, advanced together in fixed ticks.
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
} sil_scene_system_def;

/// The field's `deposit_amount` at world (x, z), at the end of `tick`, counted from 1.
typedef struct sil_scheduled_deposit {
    uint64_t tick;
    double x, z;
} sil_scheduled_deposit;

/// Creation copies what the pointers lead to. The whole scene uses `field.host`.
typedef struct sil_scene_def {
    sil_field_def field;
    const sil_scene_system_def *systems;
    size_t system_count;
    const sil_scheduled_deposit *deposits; ///< In any order.
    size_t deposit_count;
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
    SIL_COMMAND_SET_AMOUNT     ///< The share `value` of births happens from the next tick on.
} sil_command_type;

/// Input as data: a run is its scene and the commands given between its ticks.
typedef struct sil_command {
    sil_command_type type;
    size_t system; ///< An index in the order of the definition.
    sil_vec2 position;
    const sil_desc *desc;
    sil_climate climate;
    const sil_effect *effect;
    float value;
} sil_command;

/// Carries out a command. Bad values, an invalid descriptor among them, are errors: none asserts.
bool sil_scene_apply(sil_scene *scene, const sil_command *command, sil_error *error);

/// One tick: transport, then each system's update, then the deposits. Allocates nothing.
void sil_scene_step(sil_scene *scene);

/// Completed ticks.
uint64_t sil_scene_get_tick(const sil_scene *scene);

const sil_field *sil_scene_get_field(const sil_scene *scene);

size_t sil_scene_get_system_count(const sil_scene *scene);

/// In the order of the definition. NULL past the last.
const sil_system *sil_scene_get_system(const sil_scene *scene, size_t index);

/// The systems' indices in draw order, valid as long as the scene.
const size_t *sil_scene_get_draw_order(const sil_scene *scene);

/// Returns the size of a snapshot of the whole scene. Writes it only if it fits, so NULL and 0 ask
/// for the size.
size_t sil_save_scene(const sil_scene *scene, uint8_t *buffer, size_t capacity);

/// Becomes the saved scene, and keeps its own host. A truncated or corrupt snapshot is refused.
/// Going back to one of its own snapshots allocates nothing; after any other, get the field, the
/// systems and the draw order again.
bool sil_restore_scene(sil_scene *scene, const uint8_t *bytes, size_t size, sil_error *error);

/// Of everything that a snapshot holds.
uint64_t sil_scene_get_checksum(const sil_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
