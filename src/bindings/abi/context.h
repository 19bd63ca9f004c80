// The context and its objects, and what the files of the ABI offer each other.
#ifndef SIL_BINDINGS_ABI_CONTEXT_H
#define SIL_BINDINGS_ABI_CONTEXT_H

#ifdef _WIN32
#define SILLAGE_API __declspec(dllexport)
#else
#define SILLAGE_API __attribute__((visibility("default")))
#endif

#include "sillage/abi.h"

#include "core/error.h"
#include "core/host.h"
#include "sillage/batcher.h"
#include "sillage/io.h"
#include "sillage/pool.h"

// Bits, so that a call or a key can take several. The last three are members, which have no handle.
typedef enum sil_abi_kind {
    SIL_ABI_CONTEXT = 1 << 0,
    SIL_ABI_EFFECT = 1 << 1,
    SIL_ABI_SYSTEM = 1 << 2,
    SIL_ABI_POOL = 1 << 3,
    SIL_ABI_WORLD = 1 << 4,
    SIL_ABI_SCENE = 1 << 5,
    SIL_ABI_IMAGE = 1 << 6,
    SIL_ABI_ATLAS = 1 << 7,
    SIL_ABI_SHOT = 1 << 8,
    SIL_ABI_THING = 1 << 9,
    SIL_ABI_SCENE_SYSTEM = 1 << 10,

    SIL_ABI_DRAWN = SIL_ABI_SYSTEM | SIL_ABI_POOL | SIL_ABI_SCENE,
    SIL_ABI_TIMED = SIL_ABI_DRAWN | SIL_ABI_WORLD,
    SIL_ABI_ANY = SIL_ABI_SHOT - 1
} sil_abi_kind;

// An array that grows, and keeps its memory when it is emptied. Starts as zeros.
typedef struct sil_abi_list {
    void *items;
    size_t count, capacity;
} sil_abi_list;

typedef struct sil_abi_object sil_abi_object;

struct sil_abi_object {
    sil_abi_kind kind;
    int32_t handle;           // 0 once it is freed.
    int32_t users;            // Its handle, and the systems and pools that are in its world.
    sil_abi_object *in_world; // Of a system or a pool: a world, a scene or NULL.
    bool keeps_events;
    sil_abi_list events; // Of double[SILLAGE_EVENT_NUMBERS].
    char name[SIL_NAME_CAPACITY];
    union {
        struct {
            sil_effect_file *file;
            uint64_t revision; // No other effect, or earlier state of this one, has the same.
        } effect;
        struct {
            sil_system *state;
            sil_vec2 target; // Where the next update takes the emitter.
            bool is_steerable;
        } system;
        struct {
            sil_pool *state;
            sil_abi_list effects; // Those that it has fired, in the order of their ids.
            double time_scale, quality;
            bool is_paused;
        } pool;
        sil_world *world;
        struct {
            sil_scene *state;     // NULL until its files have been supplied,
            sil_scene_file *file; // and from then on this is.
            size_t species;       // The chosen one. Read it with `sil_abi_species_of`.
            bool shows_alone;
        } scene;
        struct {
            sil_abi_object *next; // In its bucket.
            char *path;
            sil_atlas *atlas;
            sil_image image;
            sil_rgba8 *copied; // NULL for a built-in sprite.
            sil_pixels *shape; // Made when an image shape first needs it.
            bool has_colors;
        } file;
    };
};

enum { SIL_ABI_BUCKETS = 1024 };

struct sillage_context {
    sil_host host;
    size_t bytes;
    sil_error error;    // Of the last call that failed.
    bool has_reported;  // In this call, by the assert handler or another callback.
    bool has_run_out;   // An allocation has failed in this call.
    sil_abi_object own; // Object 0.

    // An object lies at its handle modulo the number of slots, which is a power of two.
    sil_abi_object **slots;
    size_t slot_count, object_count;
    int32_t last_handle;
    uint64_t last_revision;
    sil_abi_object *files[SIL_ABI_BUCKETS]; // Images and atlases, by the hash of their paths.

    sil_batcher *batcher; // Made by the first draw.
    sil_abi_list batches; // Of double[SILLAGE_BATCH_NUMBERS].
    struct {
        float *positions, *uvs;
        uint8_t *colors;
        size_t count, capacity;
    } quads;
    sil_abi_list heatmap_colors;

    // Working room, too large for the stack of a WebAssembly module or a coroutine.
    sil_effect_file edited;
    sil_effect resolved;
    sil_abi_list distances, needs;
    char text[SIL_PATH_CAPACITY];
    sil_text json;
};

// context.c

// Starts a call. False for a NULL context.
bool sil_abi_begin(sillage_context *context);

// Starts a call, and finds its object, which must be of one of `kinds`. Otherwise NULL.
sil_abi_object *sil_abi_begin_with(sillage_context *context, int32_t handle, unsigned kinds);
sil_abi_object *sil_abi_find(sillage_context *context, int32_t handle, unsigned kinds);

// What a failed call returns.
int32_t sil_abi_failure(const sillage_context *context);

// 0 if `ok` and nothing was reported meanwhile. Otherwise the failure.
int32_t sil_abi_result(const sillage_context *context, bool ok);

#define SIL_ABI_FAIL(context, ...) SIL_FAIL(&(context)->error, __VA_ARGS__)

// Such as "a system", or "a world or a scene".
typedef struct sil_abi_kinds_text {
    char text[160];
} sil_abi_kinds_text;
sil_abi_kinds_text sil_abi_name_kinds(unsigned kinds);

// Zeroed memory, or NULL with the error set.
void *sil_abi_allocate(sillage_context *context, size_t count, size_t size);

// Room for `count` more items at the end, which are counted. NULL with the error set.
void *sil_abi_append(sillage_context *context, sil_abi_list *list, size_t count, size_t size);

// A zeroed object with a handle, or NULL.
sil_abi_object *sil_abi_create(sillage_context *context, sil_abi_kind kind);

// Takes the handle away, and destroys the object unless something is in its world.
void sil_abi_free(sillage_context *context, sil_abi_object *object);
void sil_abi_drop_user(sillage_context *context, sil_abi_object *object);

// The handle of a new object if `ok`. Otherwise it frees the object, if there is one, and fails.
int32_t sil_abi_finish(sillage_context *context, sil_abi_object *object, bool ok);

// Checks of arguments. Each sets the error.
bool sil_abi_check_given(sillage_context *context, const char *name, const void *pointer);
bool sil_abi_check_array(sillage_context *context, const char *name, const void *items,
                         int32_t count);
bool sil_abi_check_range(sillage_context *context, const char *name, double value, double least,
                         double most);
bool sil_abi_check_number(sillage_context *context, const char *name, double value);
bool sil_abi_check_whole(sillage_context *context, const char *name, double value, double most);
bool sil_abi_check_point(sillage_context *context, double x, double y);

#define SIL_ABI_MOST_WHOLE 9007199254740991.0

// Returns `count`, and copies the items if they fit and `from` is not NULL.
int32_t sil_abi_fill(sillage_context *context, void *to, int32_t capacity, const void *from,
                     size_t count, size_t size);

// files.c

// The image and the atlas, if any, of a sprite's whole path. NULL with the error set.
sil_abi_object *sil_abi_find_sheet(sillage_context *context, const sil_desc *desc,
                                   sil_sheet *sheet);

// Makes an effect ready to play: its images get their whole paths, and its shapes their pixels.
bool sil_abi_resolve(sillage_context *context, sil_effect *effect, const char *directory);

// The same into `context->resolved`, with the effect's name in any message.
bool sil_abi_resolve_file(sillage_context *context, const sil_effect_file *file);

void sil_abi_release_file(sillage_context *context, sil_abi_object *file);

// objects.c

// Releases what the object holds, and the object.
void sil_abi_destroy(sillage_context *context, sil_abi_object *object);

// Creates the scene's state if that waited for files. Accepts NULL, and objects of other kinds.
bool sil_abi_start(sillage_context *context, sil_abi_object *object);

// Of a world or a scene. NULL with the error set.
sil_world *sil_abi_world_of(sillage_context *context, sil_abi_object *object);

// Of a system or a pool.
void sil_abi_enter_world(sil_abi_object *object, sil_world *world);

// Copies the effect of an effect or a system into `context->edited`.
void sil_abi_edit(sillage_context *context, const sil_abi_object *object);

// Swaps `context->resolved` into a system.
bool sil_abi_swap(sillage_context *context, sil_abi_object *system);

// The systems of a system, a pool or a scene, in the order of drawing. NULL past the last.
const sil_system *sil_abi_system_at(const sil_abi_object *object, size_t index);

// The chosen species of a scene that has started, or the first if a snapshot has taken it away.
size_t sil_abi_species_of(const sil_abi_object *scene);

#endif
