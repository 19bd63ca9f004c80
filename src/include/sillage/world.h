// A world: the colliders, forces, wind and targets that particles can meet.
//
// It remembers its recent past, so that a particle is still a function of time: of its descriptor,
// its seed, its birth and the world during its life. One world serves any number of systems and
// pools, on any threads, as long as nothing changes it meanwhile.
#ifndef SILLAGE_WORLD_H
#define SILLAGE_WORLD_H

#include "sillage/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    /// Particles meet colliders and forces in steps, on a fixed grid of the world's time.
    SIL_WORLD_STEPS_PER_SECOND = 60,
    SIL_MAX_COLLIDERS = 65536, ///< At once, as are the next four.
    SIL_MAX_FORCES = 256,
    SIL_MAX_WINDS = 16,
    SIL_MAX_TARGETS = 256,
    SIL_MAX_COLLIDER_EDGES = 1 << 20, ///< The straight sides of all colliders together.
    SIL_MAX_POLYGON_POINTS = 1024,
    SIL_MAX_PATH_KEYS = 65536,
    SIL_MAX_TILES = 1 << 26, ///< Of one map.
    SIL_THING_NAME_CAPACITY = 64,
    /// The longest that an effect which meets a world may take from a birth to the death of that
    /// particle's last descendant.
    SIL_MAX_WORLD_SECONDS = 600
};

/// The largest magnitude of a thing's coordinates, lengths, speeds and accelerations.
#define SIL_MAX_WORLD_NUMBER 1e6

typedef enum sil_thing_type {
    // Colliders.
    SIL_THING_RECT,    ///< Between the corners `from` and `to`, in either order.
    SIL_THING_DISC,    ///< Within `radius` of `position`.
    SIL_THING_LINE,    ///< Within `radius`, which may be 0, of the line from `from` to `to`.
    SIL_THING_POLYGON, ///< Inside `points`, whose outline must not cross or touch itself.
    SIL_THING_TILES,   ///< The squares of `tiles` that are not 0.
    // Forces.
    SIL_THING_UNIFORM, ///< `acceleration` between `from` and `to`, or if they are equal everywhere.
    /// `strength` * (1 - d / `radius`) away from `position`, at distance d. It is 0 at the centre
    /// and beyond the radius.
    SIL_THING_RADIAL,
    SIL_THING_VORTEX, ///< The same magnitude, counter-clockwise.
    SIL_THING_WIND,   ///< `velocity` everywhere. Its path and its moves add to that velocity.
    SIL_THING_TARGET  ///< `position`, for the emitters that give its `name`.
} sil_thing_type;

/// One row of a path.
typedef struct sil_path_key {
    double seconds; ///< Later than the key before.
    sil_vec2 offset;
} sil_path_key;

/// One thing in a world. Start from `sil_default_thing`. Each type ignores what it has no use for.
typedef struct sil_thing {
    sil_thing_type type;
    char name[SIL_THING_NAME_CAPACITY]; ///< A target needs one that no other target has.
    sil_vec2 position;                  ///< For tiles, the map's lower left corner.
    sil_vec2 from, to;
    float radius;
    const sil_vec2 *points;
    size_t point_count;
    const uint8_t *tiles; ///< `rows` rows of `columns`, the bottom one first.
    uint32_t columns, rows;
    float tile_size;

    /// A collider stops the particles whose `collide.layers` share a bit with this. 1 by default.
    uint32_t layers;
    bool one_way;    ///< Only the sides that face up stop particles. Not for a disc.
    sil_color color; ///< For whoever draws the collider. Particles take no notice.

    sil_vec2 acceleration; ///< Units a second squared, as is `strength`.
    float strength;
    sil_vec2 velocity; ///< Units a second.

    /// An offset by the world's time: straight between the keys, and held before and after them.
    const sil_path_key *path;
    size_t path_count;
    double start_seconds, end_seconds; ///< It exists from the first until the second.
    /// Unless 0, the path, the start and the end take the time modulo this.
    double repeat_seconds;
} sil_thing;

/// At the origin, without a size, and there at all times.
sil_thing sil_default_thing(sil_thing_type type);

bool sil_is_collider(sil_thing_type type);
bool sil_is_force(sil_thing_type type);

/// Whether `thing` may be added to a world that has room for it. Allocates nothing.
bool sil_validate_thing(const sil_thing *thing, sil_error *error);

typedef struct sil_world sil_world;

typedef struct sil_world_def {
    sil_host host;
    /// How far back a seek or a rollback can go without asking the game, from 0 to 3600. The world
    /// adds to this the longest life of any effect that has played in it.
    double history_seconds;
} sil_world_def;

/// With two seconds of history.
sil_world_def sil_default_world_def(void);

/// An empty world. NULL when out of memory.
sil_world *sil_create_world(const sil_world_def *def);

/// Accepts NULL. No system or pool may use the world afterwards.
void sil_destroy_world(sil_world *world);

// Changes. They wait for the next `sil_world_update`, and never alter what particles have already
// met. Whatever is added before the very first update has always been there.

/// Things are numbered from 1 as they are added, and no number is used twice. 0 is none.
typedef uint64_t sil_thing_handle;

/// Copies the thing, and what its pointers lead to. Returns 0 on failure.
sil_thing_handle sil_world_add(sil_world *world, const sil_thing *thing, sil_error *error);

/// Moves a thing to `offset` from where it was added, on top of its path. It travels there in a
/// straight line during the next update, and a collider pushes particles on the way. A thing that
/// has only just been added is there at once.
bool sil_world_move(sil_world *world, sil_thing_handle handle, sil_vec2 offset, sil_error *error);

/// Fails if there is no such thing, as when it has been removed, or has ended and been forgotten.
bool sil_world_remove(sil_world *world, sil_thing_handle handle, sil_error *error);

/// Moves the clock to `now`, and carries out the changes. Call it before updating the systems to
/// the same time. Fails if `now` is before the last update: seek instead. Asserts that the world's
/// time stays within 1e10 seconds of 0.
bool sil_world_update(sil_world *world, double now);

// Time. The world's time is `now` itself, unless one of the next two calls has been made.

/// At the last update.
double sil_world_get_time(const sil_world *world);

/// From the last update on, the world ages `scale` seconds a second: 0 to pause it, or from 1e-6
/// to 1e6. An effect's seconds are its world's, so slow down or pause both together.
void sil_world_set_time_scale(sil_world *world, double scale);

/// Moves the world to another clock, on which its last update was at `now`.
void sil_world_set_clock(sil_world *world, double now);

/// It may add, move and remove things, and must not update the world.
typedef void sil_world_fn(double now, sil_world *world, void *user);

/// What the game did to its world. Updates fall at `first_update + k * interval`.
typedef struct sil_world_history {
    /// Fills an empty world with what it held at the update at `now`, in the order in which the
    /// things were first added, and moves them to where they were. Earlier handles are void.
    sil_world_fn *build;
    sil_world_fn *change; ///< Makes the changes that came just before the update at `now`.
    void *user;
    double interval; ///< At least 1e-4 seconds.
    double first_update;
} sil_world_history;

/// Jumps to `now`. Going back undoes the changes since then. Further back than the world remembers,
/// and going forwards, it asks `history` for at most one lifetime of updates. With NULL nothing
/// changes on the way forwards, and going back too far fails. A world that has had no change since
/// its first update is a function of time: systems may seek anywhere without this call.
bool sil_world_seek(sil_world *world, double now, const sil_world_history *history);

// Looking at it.

typedef struct sil_placed_thing {
    const sil_thing *thing; ///< Valid until the world next changes.
    sil_thing_handle handle;
    sil_vec2 offset; ///< By its path and its moves.
} sil_placed_thing;

/// Gives the things that exist at `seconds` of the world's time, one a call, and then false. Start
/// with `*cursor` at 0.
bool sil_world_next_thing(const sil_world *world, double seconds, size_t *cursor,
                          sil_placed_thing *found);

/// Where a target is at `seconds`. False if it is absent then.
bool sil_world_find_target(const sil_world *world, const char *name, double seconds,
                           sil_vec2 *position);

/// As `sil_save_system`, of the things and all that the world remembers.
size_t sil_save_world(const sil_world *world, uint8_t *buffer, size_t capacity);

/// Becomes the saved world, and keeps its own host. Its systems stay in it. A truncated or corrupt
/// snapshot is refused.
bool sil_restore_world(sil_world *world, const uint8_t *bytes, size_t size, sil_error *error);

/// Of the world's time and of the things as they are then, so that peers can compare.
uint64_t sil_world_get_checksum(const sil_world *world);

#ifdef __cplusplus
}
#endif

#endif
