// The shared library's calls, each pinned to its exact type and then used. These are also the only
// names that it may export.
#include <sillage/abi.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CALL(name, result, parameters)                                                             \
    _Static_assert(_Generic(&name, result(*) parameters : 1, default : 0), #name)
// NOLINTEND(bugprone-macro-parentheses)

CALL(sillage_abi_version, int32_t, (void));
CALL(sillage_open, sillage_context *, (void));
CALL(sillage_close, void, (sillage_context *));
CALL(sillage_error, const char *, (const sillage_context *));
CALL(sillage_free, int32_t, (sillage_context *, int32_t));
CALL(sillage_built_in, const char *, (sillage_context *, const char *, int32_t));
CALL(sillage_effect, int32_t, (sillage_context *, const char *, const char *, int32_t));
CALL(sillage_system, int32_t, (sillage_context *, int32_t, double, double, double, double));
CALL(sillage_pool, int32_t, (sillage_context *, int32_t, int32_t, double));
CALL(sillage_world, int32_t, (sillage_context *, double));
CALL(sillage_scene, int32_t, (sillage_context *, const char *, const char *, int32_t));
CALL(sillage_needs, const char *, (sillage_context *, int32_t, int32_t));
CALL(sillage_supply_atlas, int32_t, (sillage_context *, const char *, const char *, int32_t));
CALL(sillage_supply_image, int32_t,
     (sillage_context *, const char *, int32_t, int32_t, const uint8_t *));
CALL(sillage_read_image, int32_t, (sillage_context *, int32_t, const double *, uint8_t *, int32_t));
CALL(sillage_set, int32_t, (sillage_context *, int32_t, const char *, const double *, int32_t));
CALL(sillage_get, int32_t, (sillage_context *, int32_t, const char *, double *, int32_t));
CALL(sillage_set_text, int32_t, (sillage_context *, int32_t, const char *, const char *));
CALL(sillage_get_text, const char *, (sillage_context *, int32_t, const char *));
CALL(sillage_update, int32_t, (sillage_context *, int32_t, double));
CALL(sillage_seek, int32_t, (sillage_context *, int32_t, double, const double *, int32_t));
CALL(sillage_events, int32_t, (sillage_context *, int32_t, double *, int32_t));
CALL(sillage_save, int32_t, (sillage_context *, int32_t, int32_t, uint8_t *, int32_t));
CALL(sillage_restore, int32_t, (sillage_context *, int32_t, int32_t, const uint8_t *, int32_t));
CALL(sillage_fire, double,
     (sillage_context *, int32_t, int32_t, double, double, double, double, double, int32_t));
CALL(sillage_add_thing, double, (sillage_context *, int32_t, const char *, const char *));
CALL(sillage_set_member, int32_t,
     (sillage_context *, int32_t, double, const char *, const double *, int32_t));
CALL(sillage_paint, int32_t, (sillage_context *, int32_t, double, double, double, double));
CALL(sillage_heatmap, int32_t, (sillage_context *, int32_t, uint8_t *, int32_t));
CALL(sillage_draw, int32_t,
     (sillage_context *, const int32_t *, int32_t, double, const double *, float *, float *,
      uint8_t *, int32_t));
CALL(sillage_batches, int32_t, (sillage_context *, double *, int32_t));
_Static_assert(SILLAGE_EVENT_NUMBERS == 12 && SILLAGE_BATCH_NUMBERS == 9, "the rows' lengths");

#define CHECK(condition) check(condition, #condition)

static sillage_context *context;
static uint8_t bytes[1 << 14];
static double numbers[64];

static void check(int holds, const char *condition) {
    if (!holds) {
        fprintf(stderr, "%s is false; the last error is \"%s\"\n", condition,
                sillage_error(context));
        exit(EXIT_FAILURE);
    }
}

static int32_t load_effect(void) {
    static const char text[] = "{\"emission\": {\"burst\": 3}, \"lifetime\": [1, 1], "
                               "\"sprite\": \"a.json\", \"sprite_frame\": \"dot\"}";
    static const char atlas[] = "{\"frames\": {\"dot\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, "
                                "\"h\": 1}}}, \"meta\": {\"image\": \"a.png\"}}";
    const int32_t effect = sillage_effect(context, "art/dots.json", text, sizeof text - 1);
    CHECK(strcmp(sillage_needs(context, effect, 0), "art/a.json") == 0);
    CHECK(sillage_supply_atlas(context, "art/a.json", atlas, sizeof atlas - 1) > 0);
    const int32_t image = sillage_supply_image(context, sillage_needs(context, effect, 0), 1, 1,
                                               (uint8_t[]){1, 2, 3, 4});
    CHECK(sillage_read_image(context, image, NULL, bytes, 4) == 4 && bytes[2] == 3);
    CHECK(sillage_set_text(context, effect, "emission.burst", "2") == 0);
    CHECK(strcmp(sillage_get_text(context, effect, "name"), "dots") == 0);
    return effect;
}

static void use_system(int32_t effect) {
    const int32_t system = sillage_system(context, effect, 1, 0, 0, 0);
    CHECK(sillage_set(context, system, "events", (double[]){1}, 1) == 0);
    CHECK(sillage_seek(context, system, 0.5, NULL, 0) == 0);
    const int32_t size = sillage_save(context, system, 0, bytes, sizeof bytes);
    CHECK(sillage_update(context, system, 2) == 0);
    CHECK(sillage_events(context, system, numbers, 2) == 2 && numbers[0] == 1);
    CHECK(sillage_restore(context, system, 0, bytes, size) == 0);
    CHECK(sillage_get(context, system, "elapsed", numbers, 1) == 1 && numbers[0] == 0.5);
    float positions[16];
    float uvs[16];
    CHECK(sillage_draw(context, &system, 1, 1, (double[]){1, 0, 0, 1, 0, 0}, positions, uvs, bytes,
                       2) == 2);
    CHECK(sillage_batches(context, numbers, 1) == 1 && numbers[1] == 2);
    CHECK(sillage_free(context, system) == 0);
    CHECK(sillage_free(context, system) == -1);
}

int main(void) {
    CHECK(sillage_abi_version() >= 1);
    context = sillage_open();
    CHECK(strcmp(sillage_built_in(context, "sprite", 0), "soft_disc") == 0);
    const int32_t effect = load_effect();
    use_system(effect);
    const int32_t pool = sillage_pool(context, 1, 0, 0);
    const double shot = sillage_fire(context, pool, effect, 0, 0, 0, 0, 1, 0);
    CHECK(sillage_set_member(context, pool, shot, "stop", NULL, 0) == 1);
    CHECK(sillage_add_thing(context, sillage_world(context, 2), "colliders",
                            "{\"disc\": [0, 0, 1]}") == 1);
    const int32_t scene = sillage_scene(context, "smoke", NULL, 0);
    CHECK(sillage_paint(context, scene, 0, 0, 1, 1) == 0);
    CHECK(sillage_heatmap(context, scene, bytes, sizeof bytes) == 4 * 40 * 26);
    sillage_close(context);
    return EXIT_SUCCESS;
}
