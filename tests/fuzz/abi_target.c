// Calls of the shared library's ABI, chosen by the input's bytes, with good and bad arguments. Each
// failure must leave a message, and freeing every object must leave none.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/host.h"
#include "fuzz/targets.h"
#include "sillage/abi.h"

enum { MOST_CALLS = 60, MOST_HANDLES = 512, ROOM = 1 << 15 };

typedef struct caller {
    fuzz_input left;
    sillage_context *context;
    int32_t saved_size;
    uint8_t saved[ROOM];
} caller;

static unsigned take(caller *from, size_t limit) {
    if (from->left.size == 0) {
        return 0;
    }
    from->left.size--;
    return (unsigned)(*from->left.bytes++ % limit);
}

#define PICK(from, choices) (choices)[take(from, SIL_COUNT_OF(choices))]

static double take_number(caller *from) {
    static const double odd[] = {0,    1,   1,   0.5,  2,    3,     4,   5,        -1,       -0.0,
                                 1e-9, 700, 1e6, 1e12, 1e38, 1e300, NAN, INFINITY, -INFINITY};
    return take(from, 2) == 0 ? PICK(from, odd) : take(from, 128) / 64.0;
}

static int32_t take_handle(caller *from) {
    return (int32_t)take(from, 16) - 1;
}

static const char *take_key(caller *from) {
    static const char *const keys[] = {
#define KEY(name, ...) #name,
#include "bindings/abi/keys.inc"
#undef KEY
        "name", "json", "checksum", "path", "", "\xff", NULL};
    return PICK(from, keys);
}

static const char *const paths[] = {"a.png", "a.json", "soft_disc", "campfire", "coins", "", NULL};
static const char *const texts[] = {
    "{\"emission\": {\"rate\": 9}, \"simulation_space\": \"world\", \"collide\": {\"enabled\": "
    "true}}",
    "{\"emission\": {\"burst\": 5}, \"sprite\": \"a.json\", \"sprite_frame\": \"f\"}",
    "{\"emission\": {\"rate\": 9}, \"sprite\": \"a.png\", \"shape\": {\"type\": \"image\", "
    "\"image\": \"a.png\"}}",
    "{\"frames\": {\"f\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 2}}}, \"meta\": "
    "{\"image\": \"a.png\"}}",
    "{\"field\": {\"width\": 4, \"height\": 4}, \"systems\": [{\"effect\": {\"sprite\": "
    "\"a.png\"}}]}",
    "{\"field\": {\"width\": 4, \"height\": 3}, \"world\": {\"wind\": [1, 0]}, \"systems\": [{}]}",
    "{\"rect\": [-9, -2, 9, -1]}",
    "{\"velocity\": [1, 2]}",
    "{\"name\": \"a\", \"position\": [1, 2]}",
    "[1, 2]",
    "world",
    "a.png",
    "true",
    "{",
    NULL};

// Each argument is drawn before the call, since C leaves the order of a call's arguments open.
typedef struct arguments {
    int32_t handle, other, count, flag;
    double numbers[9];
    const char *key, *path, *text;
    int32_t size;
} arguments;

static arguments take_arguments(caller *from) {
    arguments drawn = {.handle = take_handle(from)};
    drawn.other = take_handle(from);
    drawn.count = (int32_t)take(from, 6) - 1;
    drawn.flag = (int32_t)take(from, 5) / 2;
    for (size_t i = 0; i < SIL_COUNT_OF(drawn.numbers); i++) {
        drawn.numbers[i] = i < 4 ? take_number(from) : drawn.numbers[i - 3] + 1;
    }
    drawn.key = take_key(from);
    drawn.path = PICK(from, paths);
    drawn.text = PICK(from, texts);
    drawn.size = drawn.text != NULL ? (int32_t)strlen(drawn.text) : 0;
    return drawn;
}

static double of_text(const char *text) {
    return text != NULL ? (double)strlen(text) : -1;
}

// `room` is a block of exactly `capacity` items of 96 bytes, so a write past it is seen.
static double call(caller *from, unsigned which, arguments a, void *room, int32_t capacity) {
    static const char *const lists[] = {"colliders", "wind", "targets", "forces", "effect", NULL};
    static const char *const file_keys[] = {
        "speed",         "simulation_space", "sprite", "shape.image", "emitters.0.lifetime",
        "inherit.scale", "field.wind",       "",       NULL};
    static const uint8_t pixels[4 * 3 * 3] = {255, 0, 0, 255, 9, 9, 9, 9};
    sillage_context *const c = from->context;
    const double *const n = a.numbers;
    switch (which) {
    case 0:
        return sillage_effect(c, a.path, a.text, a.size);
    case 1:
        return sillage_system(c, a.handle, n[0], n[1], n[2], n[3]);
    case 2:
        return sillage_pool(c, a.count, a.flag, n[0]);
    case 3:
        return sillage_world(c, n[0]);
    case 4:
        return sillage_scene(c, a.path, a.text, a.size);
    case 5:
        return sillage_free(c, a.handle);
    case 6:
        return of_text(sillage_needs(c, a.handle, a.count));
    case 7:
        return sillage_supply_atlas(c, a.path, a.text, a.size);
    case 8:
        return sillage_supply_image(c, a.path, a.count < 4 ? a.count : 3, a.flag + 1, pixels);
    case 9:
        return sillage_read_image(c, a.handle, a.flag == 0 ? NULL : n, room, 96 * capacity);
    case 10:
        return sillage_set(c, a.handle, a.key, n, a.count);
    case 11:
        return sillage_set(c, a.handle, a.flag == 0 ? "world" : "effect", (double[]){a.other}, 1);
    case 12:
        return sillage_get(c, a.handle, a.key, room, 12 * capacity);
    case 13:
        return sillage_set_text(c, a.handle, PICK(from, file_keys), a.text);
    case 14:
        return of_text(sillage_get_text(c, a.handle, a.key));
    case 15:
        return sillage_update(c, a.handle, n[0]);
    case 16:
        return sillage_seek(c, a.handle, n[3], n, a.count < 4 ? a.count : 0);
    case 17:
        return sillage_events(c, a.handle, room, capacity);
    case 18:
        from->saved_size = sillage_save(c, a.handle, a.flag, from->saved, ROOM);
        return from->saved_size;
    case 19:
        return sillage_restore(c, a.handle, a.flag, from->saved, from->saved_size % ROOM);
    case 20:
        return sillage_fire(c, a.handle, a.other, n[0], n[1], n[1], n[2], n[3], a.count);
    case 21:
        return sillage_add_thing(c, a.handle, PICK(from, lists), a.text);
    case 22:
        return sillage_set_member(c, a.handle, n[0], a.key, n + 1, a.count);
    case 23:
        return sillage_paint(c, a.handle, n[0], n[1], n[2], n[3]);
    case 24:
        return sillage_heatmap(c, a.handle, room, 96 * capacity);
    case 25:
        return sillage_draw(c, (int32_t[]){a.handle, a.other}, a.flag, n[0], n + 1, room, room,
                            room, 3 * capacity);
    case 26:
        return sillage_batches(c, room, capacity);
    default:
        return of_text(sillage_built_in(c, PICK(from, lists), a.count));
    }
}

bool fuzz_abi(fuzz_input input) {
    static caller from;
    from = (caller){.left = input, .context = sillage_open()};
    sillage_context *const context = from.context;
    // Something of each kind to begin with, since few random calls would get that far.
    const int32_t effect = sillage_effect(context, "a.json", texts[0], (int32_t)strlen(texts[0]));
    REQUIRE(sillage_system(context, effect, 0, 0, 0, 0) > 0 && sillage_pool(context, 2, 1, 0) > 0 &&
            sillage_world(context, 1) > 0 &&
            sillage_scene(context, "a.json", texts[5], (int32_t)strlen(texts[5])) > 0);
    bool has_succeeded = false;
    for (int i = 0; i < MOST_CALLS && from.left.size > 0; i++) {
        const unsigned which = take(&from, 28);
        const size_t capacity = take(&from, 8);
        void *const room = capacity > 0 ? malloc(96 * capacity) : NULL;
        const bool ok = call(&from, which, take_arguments(&from), room, (int32_t)capacity) >= 0;
        sil_error error = {0};
        strncpy(error.message, sillage_error(context), sizeof error.message - 1);
        has_succeeded |= check_outcome(ok, &error);
        free(room);
    }
    for (int32_t handle = 1; handle < MOST_HANDLES; handle++) {
        sillage_free(context, handle);
    }
    double objects = 1;
    REQUIRE(sillage_get(context, 0, "objects", &objects, 1) == 1 && objects == 0);
    sillage_close(context);
    return has_succeeded;
}
