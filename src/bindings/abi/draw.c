// Quads and batches, and a scene's field as paint and as a heatmap.
#include "bindings/abi/context.h"

#include <string.h>

#include "sillage/canvas.h"

enum { HEATMAP_SHADES = 1024 };

static bool find_sprite(const sil_desc *desc, sil_batch_sprite *sprite, void *user) {
    sillage_context *const context = user;
    sil_abi_object *const image =
        context->has_reported ? NULL : sil_abi_find_sheet(context, desc, &sprite->sheet);
    sprite->texture = image;
    sprite->has_colors = image != NULL && image->file.has_colors;
    context->has_reported = image == NULL;
    return image != NULL;
}

static void copy_batch(const sil_quad_batch *batch, void *user) {
    sillage_context *const context = user;
    const size_t first = context->quads.count;
    const size_t count = (size_t)batch->count;
    context->quads.count += count;
    if (context->quads.count <= context->quads.capacity) {
        memcpy(context->quads.positions + 8 * first, batch->positions, count * sizeof(float[8]));
        memcpy(context->quads.uvs + 8 * first, batch->uvs, count * sizeof(float[8]));
        memcpy(context->quads.colors + 16 * first, batch->colors, 16 * count);
    }
    const sil_abi_object *const image = batch->texture;
    const double numbers[SILLAGE_BATCH_NUMBERS] = {(double)first,
                                                   batch->count,
                                                   image->handle,
                                                   batch->blend,
                                                   batch->filter,
                                                   (double)batch->recolor.r,
                                                   (double)batch->recolor.g,
                                                   (double)batch->recolor.b,
                                                   (double)batch->recolor.a};
    double *const kept = sil_abi_append(context, &context->batches, 1, sizeof numbers);
    if (kept != NULL) {
        memcpy(kept, numbers, sizeof numbers);
    }
    context->has_reported |= kept == NULL;
}

static bool check_drawing(sillage_context *context, const int32_t *objects, int32_t count,
                          double alpha, const double *view) {
    bool ok = sil_abi_check_array(context, "objects", objects, count) &&
              sil_abi_check_range(context, "alpha", alpha, 0, 1) &&
              sil_abi_check_given(context, "view", view);
    for (int i = 0; ok && i < 6; i++) {
        ok = sil_abi_check_number(context, "a number of the view", view[i]);
    }
    for (int32_t i = 0; ok && i < count; i++) {
        ok = sil_abi_start(context, sil_abi_find(context, objects[i], SIL_ABI_DRAWN));
    }
    return ok;
}

static bool make_batcher(sillage_context *context) {
    context->batcher = sil_create_batcher(&context->host, copy_batch, context);
    if (context->batcher == NULL) {
        return SIL_FAIL_MEMORY(&context->error, "out of memory for drawing");
    }
    sil_batcher_set_sprites(context->batcher, find_sprite);
    return true;
}

int32_t sillage_draw(sillage_context *context, const int32_t *objects, int32_t count, double alpha,
                     const double *view, float *positions, float *uvs, uint8_t *colors,
                     int32_t capacity) {
    if (!sil_abi_begin(context) || !check_drawing(context, objects, count, alpha, view) ||
        !sil_abi_check_array(context, "positions", positions, capacity) ||
        !sil_abi_check_array(context, "uvs", uvs, capacity) ||
        !sil_abi_check_array(context, "colors", colors, capacity) ||
        (context->batcher == NULL && !make_batcher(context))) {
        return sil_abi_failure(context);
    }
    context->quads.positions = positions;
    context->quads.uvs = uvs;
    context->quads.colors = colors;
    context->quads.capacity = (size_t)capacity;
    context->quads.count = context->batches.count = 0;
    const sil_view matrix = {.origin = {(float)view[4], (float)view[5]},
                             .scale = {(float)view[0], (float)view[3]},
                             .shear = {(float)view[2], (float)view[1]}};
    bool has_queue = false;
    for (int32_t i = 0; i < count; i++) {
        const sil_abi_object *const object = sil_abi_find(context, objects[i], SIL_ABI_DRAWN);
        const bool is_pool = object->kind == SIL_ABI_POOL;
        // The shots of two pools would otherwise be mixed.
        if (is_pool && has_queue) {
            sil_batcher_flush(context->batcher);
        }
        has_queue = is_pool || (has_queue && sil_abi_system_at(object, 0) == NULL);
        const sil_system *system;
        for (size_t at = 0; (system = sil_abi_system_at(object, at)) != NULL; at++) {
            (is_pool ? sil_batcher_queue : sil_batcher_add)(context->batcher, system, (float)alpha,
                                                            matrix);
        }
    }
    sil_batcher_flush(context->batcher);
    if (context->has_reported) {
        context->batches.count = 0;
        return sil_abi_failure(context);
    }
    return sil_abi_fill(context, NULL, 0, NULL, context->quads.count, 1);
}

int32_t sillage_batches(sillage_context *context, double *batches, int32_t capacity) {
    if (!sil_abi_begin(context) || !sil_abi_check_array(context, "batches", batches, capacity)) {
        return sil_abi_failure(context);
    }
    return sil_abi_fill(context, batches, capacity, context->batches.items, context->batches.count,
                        sizeof(double[SILLAGE_BATCH_NUMBERS]));
}

size_t sil_abi_species_of(const sil_abi_object *scene) {
    const size_t count = sil_field_get_species_count(sil_scene_get_field(scene->scene.state));
    return scene->scene.species < count ? scene->scene.species : 0;
}

int32_t sillage_paint(sillage_context *context, int32_t scene, double x, double y, double radius,
                      double amount) {
    sil_abi_object *const found = sil_abi_begin_with(context, scene, SIL_ABI_SCENE);
    if (!sil_abi_start(context, found) || !sil_abi_check_point(context, x, y)) {
        return sil_abi_failure(context);
    }
    const sil_command paint = {.type = SIL_COMMAND_PAINT,
                               .region = {SIL_REGION_DISC, x, y, .radius = radius},
                               .paint = SIL_PAINT_ADD,
                               .amount = amount,
                               .species = sil_abi_species_of(found)};
    return sil_abi_result(context, sil_scene_apply(found->scene.state, &paint, &context->error));
}

// Working a colour out costs far more than looking it up.
static const sil_rgba8 *heatmap_colors(sillage_context *context) {
    if (context->heatmap_colors.count == 0) {
        sil_rgba8 *const colors =
            sil_abi_append(context, &context->heatmap_colors, HEATMAP_SHADES, sizeof *colors);
        for (int i = 0; colors != NULL && i < HEATMAP_SHADES; i++) {
            colors[i] = sil_heatmap_color((float)i / (HEATMAP_SHADES - 1));
        }
    }
    return context->heatmap_colors.items;
}

// The colours of `count` cells from `first` on, in a field with named species.
static void mix_cells(const sil_abi_object *scene, size_t first, size_t count, sil_rgba8 *pixels) {
    enum { RUN = 128 };
    const sil_field *const field = sil_scene_get_field(scene->scene.state);
    const sil_field_def def = sil_field_get_def(field);
    const size_t lowest = scene->scene.shows_alone ? sil_abi_species_of(scene) : 0;
    const size_t shown = scene->scene.shows_alone ? 1 : def.species_count;
    float levels[SIL_MAX_SPECIES][RUN];
    const float *rows[SIL_MAX_SPECIES];
    for (size_t done = 0; done < count; done += RUN) {
        const size_t length = count - done < RUN ? count - done : RUN;
        for (size_t i = 0; i < shown; i++) {
            const double *const cells =
                sil_field_get_species_cells(field, lowest + i) + first + done;
            for (size_t x = 0; x < length; x++) {
                levels[i][x] = sil_heatmap_species_level(&def.species[lowest + i], cells[x]);
            }
            rows[i] = levels[i];
        }
        sil_heatmap_mix(def.species + lowest, shown, rows, length, pixels + done);
    }
}

int32_t sillage_heatmap(sillage_context *context, int32_t scene, uint8_t *pixels,
                        int32_t capacity) {
    sil_abi_object *const found = sil_abi_begin_with(context, scene, SIL_ABI_SCENE);
    const sil_rgba8 *const colors =
        sil_abi_start(context, found) && sil_abi_check_array(context, "pixels", pixels, capacity)
            ? heatmap_colors(context)
            : NULL;
    if (colors == NULL) {
        return sil_abi_failure(context);
    }
    const sil_field *const field = sil_scene_get_field(found->scene.state);
    const sil_field_def def = sil_field_get_def(field);
    const double *const cells = sil_field_get_cells(field);
    const int32_t size = 4 * def.width * def.height;
    sil_rgba8 *to = (sil_rgba8 *)pixels;
    for (int32_t row = def.height - 1; size <= capacity && row >= 0; row--) {
        if (def.species_count > 0) {
            mix_cells(found, (size_t)row * (size_t)def.width, (size_t)def.width, to);
        }
        for (int32_t i = row * def.width; i < (row + 1) * def.width; i++, to++) {
            if (def.solid != NULL && def.solid[i] != 0) {
                *to = sil_heatmap_wall_color();
            } else if (def.species_count == 0) {
                *to = colors[(int)(sil_heatmap_level(cells[i]) * (HEATMAP_SHADES - 1) + 0.5F)];
            }
        }
    }
    return size;
}
