// The shared library, sillage::shared: Sillage for other languages, behind an ABI that stays.
//
// It has no structs, callbacks, enums in signatures or 64-bit integers. Objects live in a context
// and are named by handles, which are above 0 and never given out twice. Seeds, shots, things and
// event ids are whole numbers below 2^53 in doubles. Text is UTF-8. Units are those of base.h.
//
// A call that fails returns the negated `sil_error_code`, or NaN, or NULL, and changes nothing.
// `sillage_error` then names the cause. No argument aborts the program: not NULL, NaN, a freed
// handle or one of the wrong kind. A context is for one thread at a time, and only one thread may
// be in a call that reads JSON.
//
// A call that fills an array returns how many items there are, and writes them only if all fit.
// Text that a call returns is valid until the next call with that context.
#ifndef SILLAGE_ABI_H
#define SILLAGE_ABI_H

#include <stdint.h>

// Only the library's own build defines this, to export the calls.
#ifndef SILLAGE_API
#define SILLAGE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sillage_context sillage_context;

/// 1. It rises when calls or keys are added; none is ever changed or removed.
SILLAGE_API int32_t sillage_abi_version(void);

/// NULL when out of memory.
SILLAGE_API sillage_context *sillage_open(void);
/// Frees the context and all its objects. Accepts NULL.
SILLAGE_API void sillage_close(sillage_context *context);
SILLAGE_API const char *sillage_error(const sillage_context *context);

/// Frees an object. What still uses a world, a scene or an effect keeps working. An image or an
/// atlas is needed again.
SILLAGE_API int32_t sillage_free(sillage_context *context, int32_t object);

/// The names of what is built in, where `kind` is "effect", "sprite" or "scene". "" past the last.
SILLAGE_API const char *sillage_built_in(sillage_context *context, const char *kind, int32_t index);

// Objects. Each of these returns a handle.

/// From the `size` bytes of an effect file. `path` stands in messages, and sprites' paths start
/// from its folder. With NULL for `text`, `path` is a built-in name. No file is ever opened.
SILLAGE_API int32_t sillage_effect(sillage_context *context, const char *path, const char *text,
                                   int32_t size);
/// Starts `effect`, which must need nothing, at `now`.
SILLAGE_API int32_t sillage_system(sillage_context *context, int32_t effect, double seed,
                                   double now, double x, double y);
/// Room for `capacity` shots at once.
SILLAGE_API int32_t sillage_pool(sillage_context *context, int32_t capacity,
                                 int32_t replaces_oldest, double max_particles);
SILLAGE_API int32_t sillage_world(sillage_context *context, double history_seconds);
/// A field with its sources, world and systems, from a scene file as for `sillage_effect`.
SILLAGE_API int32_t sillage_scene(sillage_context *context, const char *path, const char *text,
                                  int32_t size);

// Files. The caller reads and decodes them, and the context keeps each once, by its path.

/// A path that an effect or a scene still needs, or "" past the last. One that ends in ".json" is
/// an atlas, which brings a need for its image. A restored system or pool may have needs too.
SILLAGE_API const char *sillage_needs(sillage_context *context, int32_t object, int32_t index);
/// Returns the atlas's handle. A path that is supplied again with other content gets a new handle,
/// and its old one is freed.
SILLAGE_API int32_t sillage_supply_atlas(sillage_context *context, const char *path,
                                         const char *text, int32_t size);
/// Copies straight RGBA bytes, top row first. Returns the image's handle, as batches give it.
SILLAGE_API int32_t sillage_supply_image(sillage_context *context, const char *path, int32_t width,
                                         int32_t height, const uint8_t *pixels);
/// An image's bytes for a texture, with a batch's four numbers of `recolor`, or with NULL as is.
SILLAGE_API int32_t sillage_read_image(sillage_context *context, int32_t image,
                                       const double *recolor, uint8_t *pixels, int32_t capacity);

// Settings, by name. docs/abi.md lists the keys of each kind of object.

/// Truth values are 0 and 1, and a world is its handle or 0.
SILLAGE_API int32_t sillage_set(sillage_context *context, int32_t object, const char *key,
                                const double *values, int32_t count);
SILLAGE_API int32_t sillage_get(sillage_context *context, int32_t object, const char *key,
                                double *values, int32_t capacity);
/// Sets a key of an effect's file, such as "emitters.smoke.speed", to JSON or a bare word. In a
/// system it acts as if it had been so from the start.
SILLAGE_API int32_t sillage_set_text(sillage_context *context, int32_t object, const char *key,
                                     const char *value);
/// Such as "name", "json", or "checksum" in 16 hexadecimal digits.
SILLAGE_API const char *sillage_get_text(sillage_context *context, int32_t object, const char *key);

// Time, for a system, a pool, a world or a scene.

/// Moves on to `now`. A system's emitter travels to its "position". A scene takes whole ticks.
SILLAGE_API int32_t sillage_update(sillage_context *context, int32_t object, double now);
/// Jumps to any `now`. A system's emitter has followed `path`: `count` rows of a time, x and y,
/// straight between them and held beyond. With none it has stood still. Not for a scene.
SILLAGE_API int32_t sillage_seek(sillage_context *context, int32_t object, double now,
                                 const double *path, int32_t count);

enum { SILLAGE_EVENT_NUMBERS = 12 };

/// The events of the object's last update, if its "events" is 1. Each is kind (0 for a hit, 1 for a
/// death), id, time, system, emitter, x, y, vx, vy, normal x, normal y and collider.
SILLAGE_API int32_t sillage_events(sillage_context *context, int32_t object, double *events,
                                   int32_t capacity);

/// A snapshot, in bytes. With `state_only`, a system's or a pool's leaves out the effects.
SILLAGE_API int32_t sillage_save(sillage_context *context, int32_t object, int32_t state_only,
                                 uint8_t *bytes, int32_t capacity);
SILLAGE_API int32_t sillage_restore(sillage_context *context, int32_t object, int32_t state_only,
                                    const uint8_t *bytes, int32_t size);

// Members: the shots of a pool, the things of a world, and the systems of a scene by index.

/// Returns the shot, or 0 if there is no room.
SILLAGE_API double sillage_fire(sillage_context *context, int32_t pool, int32_t effect, double now,
                                double x, double y, double seed, double emit_seconds,
                                int32_t priority);
/// `list` is a key of a scene file's "world", such as "colliders", and `json` one item of it.
/// `world` may be a scene.
SILLAGE_API double sillage_add_thing(sillage_context *context, int32_t world, const char *list,
                                     const char *json);
/// As `sillage_set`. Returns 1, or 0 for a shot that has ended. The keys of things work on a scene
/// too.
SILLAGE_API int32_t sillage_set_member(sillage_context *context, int32_t object, double member,
                                       const char *key, const double *values, int32_t count);

// The field of a scene.

/// Adds `amount` to each cell within `radius` of (x, y).
SILLAGE_API int32_t sillage_paint(sillage_context *context, int32_t scene, double x, double y,
                                  double radius, double amount);
/// Four bytes a cell, top row first, in the heatmap's colours.
SILLAGE_API int32_t sillage_heatmap(sillage_context *context, int32_t scene, uint8_t *pixels,
                                    int32_t capacity);

// Drawing.

/// The quads of `count` systems, pools or scenes, `alpha` of the way through their last steps.
/// `view` is six numbers, for x' = v[0] x + v[2] y + v[4] and y' = v[1] x + v[3] y + v[5]. A quad
/// takes 8 floats of `positions`, 8 of `uvs` and 16 bytes of `colors`, as in quads.h. Returns the
/// quads, which may be more than `capacity`: then grow the arrays and call again.
SILLAGE_API int32_t sillage_draw(sillage_context *context, const int32_t *objects, int32_t count,
                                 double alpha, const double *view, float *positions, float *uvs,
                                 uint8_t *colors, int32_t capacity);

enum { SILLAGE_BATCH_NUMBERS = 9 };

/// The draw calls for those quads, in order, of at most 16,384 quads. Each is first quad, count,
/// image, `sil_blend`, `sil_filter`, and the image's recolour, which is zeros for none.
SILLAGE_API int32_t sillage_batches(sillage_context *context, double *batches, int32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
