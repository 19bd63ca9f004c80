// The images and atlases that the caller supplies, and the effects' need for them.
#include "bindings/abi/context.h"

#include <string.h>

#include "art/art.h"
#include "platform/paths.h"
#include "sillage/canvas.h"

// The link that leads to the file, or else the empty one at the end of its bucket.
static sil_abi_object **link_to(sillage_context *context, const char *path) {
    uint32_t hash = 2166136261U;
    for (const char *at = path; *at != '\0'; at++) {
        hash = (hash ^ (uint8_t)*at) * 16777619U;
    }
    sil_abi_object **link = &context->files[hash % SIL_ABI_BUCKETS];
    while (*link != NULL && strcmp((*link)->file.path, path) != 0) {
        link = &(*link)->file.next;
    }
    return link;
}

void sil_abi_release_file(sillage_context *context, sil_abi_object *file) {
    if (file->file.path != NULL) {
        *link_to(context, file->file.path) = file->file.next;
    }
    sil_release_pixels(file->file.shape);
    sil_destroy_atlas(file->file.atlas);
    sil_release(&context->host, file->file.copied);
    sil_release(&context->host, file->file.path);
}

// Gives a complete file its path, in the place of any that has it.
static bool keep_file(sillage_context *context, sil_abi_object *file, const char *path) {
    const size_t size = strlen(path) + 1;
    char *const copy = sil_abi_allocate(context, size, 1);
    if (copy == NULL) {
        return false;
    }
    memcpy(copy, path, size);
    sil_abi_object *const old = *link_to(context, copy);
    if (old != NULL) {
        sil_abi_free(context, old);
    }
    *link_to(context, copy) = file;
    file->file.path = copy;
    return true;
}

static bool check_path(sillage_context *context, const char *path) {
    return sil_abi_check_given(context, "path", path) &&
           ((path[0] != '\0' && strlen(path) < SIL_PATH_CAPACITY) ||
            SIL_ABI_FAIL(context, "path must have from 1 to %d bytes", SIL_PATH_CAPACITY - 1));
}

int32_t sillage_supply_atlas(sillage_context *context, const char *path, const char *text,
                             int32_t size) {
    if (!sil_abi_begin(context) || !check_path(context, path) ||
        !sil_abi_check_array(context, "text", text, size)) {
        return sil_abi_failure(context);
    }
    sil_abi_object *const file = sil_abi_create(context, SIL_ABI_ATLAS);
    if (file != NULL) {
        file->file.atlas = sil_parse_atlas(&context->host, size > 0 ? text : "", (size_t)size, path,
                                           &context->error);
    }
    return sil_abi_finish(
        context, file,
        file != NULL && file->file.atlas != NULL &&
            (sil_get_atlas_def(file->file.atlas)->image != NULL ||
             SIL_ABI_FAIL(context, "%s: the atlas names no image in meta.image", path)) &&
            keep_file(context, file, path));
}

static size_t pixel_count(const sil_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static int32_t add_image(sillage_context *context, const char *path, sil_image image, bool copies) {
    sil_abi_object *const file = sil_abi_create(context, SIL_ABI_IMAGE);
    if (file == NULL) {
        return sil_abi_failure(context);
    }
    if (copies) {
        file->file.copied = sil_abi_allocate(context, pixel_count(&image), sizeof(sil_rgba8));
        if (file->file.copied == NULL) {
            return sil_abi_finish(context, file, false);
        }
        image.pixels =
            memcpy(file->file.copied, image.pixels, pixel_count(&image) * sizeof(sil_rgba8));
    }
    file->file.image = image;
    file->file.has_colors = sil_has_colors(&image);
    return sil_abi_finish(context, file, keep_file(context, file, path));
}

int32_t sillage_supply_image(sillage_context *context, const char *path, int32_t width,
                             int32_t height, const uint8_t *pixels) {
    if (!sil_abi_begin(context) || !check_path(context, path)) {
        return sil_abi_failure(context);
    }
    if (!sil_abi_check_range(context, "width", width, 1, SIL_MAX_CANVAS_SIDE) ||
        !sil_abi_check_range(context, "height", height, 1, SIL_MAX_CANVAS_SIDE) ||
        !sil_abi_check_given(context, "pixels", pixels)) {
        sil_prefix_error(&context->error, "%s: ", path);
        return sil_abi_failure(context);
    }
    const sil_image image = {width, height, (const sil_rgba8 *)pixels};
    const sil_abi_object *const known = *link_to(context, path);
    if (known != NULL && known->file.image.width == width && known->file.image.height == height &&
        memcmp(known->file.image.pixels, pixels, pixel_count(&image) * sizeof(sil_rgba8)) == 0) {
        return known->handle;
    }
    return add_image(context, path, image, true);
}

int32_t sillage_read_image(sillage_context *context, int32_t image, const double *recolor,
                           uint8_t *pixels, int32_t capacity) {
    const sil_abi_object *const file = sil_abi_begin_with(context, image, SIL_ABI_IMAGE);
    bool ok = file != NULL && sil_abi_check_array(context, "pixels", pixels, capacity);
    for (int i = 0; ok && recolor != NULL && i < 4; i++) {
        ok = sil_abi_check_range(context, "recolor", recolor[i], 0, 1);
    }
    if (!ok) {
        return sil_abi_failure(context);
    }
    const size_t count = pixel_count(&file->file.image);
    const int32_t size = sil_abi_fill(context, pixels, capacity, file->file.image.pixels,
                                      count * sizeof(sil_rgba8), 1);
    if (size <= capacity && recolor != NULL && recolor[3] > 0) {
        sil_recolor_pixels((sil_rgba8 *)pixels, count,
                           (sil_color){(float)recolor[0], (float)recolor[1], (float)recolor[2],
                                       (float)recolor[3]});
    }
    return size;
}

// A built-in sprite gets its handle when it is first used.
static sil_abi_object *find_file(sillage_context *context, const char *path) {
    sil_abi_object *const file = *link_to(context, path);
    if (file != NULL) {
        return file;
    }
    const sil_image *const built_in = sil_find_sprite(path);
    if (built_in == NULL) {
        sil_set_error_as(&context->error, SIL_ERROR_NOT_FOUND, "\"%s\" has not been supplied",
                         path);
        return NULL;
    }
    return add_image(context, path, *built_in, false) > 0 ? *link_to(context, path) : NULL;
}

static sil_abi_object *find_image(sillage_context *context, const char *path) {
    sil_abi_object *const file = find_file(context, path);
    if (file != NULL && file->kind != SIL_ABI_IMAGE) {
        sil_set_error(&context->error,
                      "\"%s\" is an atlas, which needs a sprite_frame; expected an image", path);
        return NULL;
    }
    return file;
}

// Follows a sprite with frames to its atlas's image, if that atlas has been supplied.
static const char *image_path(sillage_context *context, const sil_desc *desc, const char *path,
                              const sil_atlas **atlas) {
    const sil_abi_object *const file =
        desc->sprite_frame[0] != '\0' ? *link_to(context, path) : NULL;
    *atlas = file != NULL ? file->file.atlas : NULL;
    return *atlas != NULL ? sil_get_atlas_def(*atlas)->image : path;
}

sil_abi_object *sil_abi_find_sheet(sillage_context *context, const sil_desc *desc,
                                   sil_sheet *sheet) {
    sil_abi_object *const image =
        find_image(context, image_path(context, desc, desc->sprite, &sheet->atlas));
    if (image == NULL) {
        sil_prefix_error(&context->error, "sprite: ");
        return NULL;
    }
    sheet->width = image->file.image.width;
    sheet->height = image->file.image.height;
    return sil_check_sheet(desc, sheet, &context->error) ? image : NULL;
}

static bool has_image_shape(const sil_desc *desc) {
    return desc->shape.type == SIL_SHAPE_IMAGE && desc->shape.image[0] != '\0';
}

// The result is in `context->text`, unless it is `name` itself.
static const char *whole_path(sillage_context *context, const char *directory, const char *name) {
    if (!sil_names_file(name)) {
        return name;
    }
    return sil_join_path(directory, name, context->text, &context->error) ? context->text : NULL;
}

static bool name_by_path(sillage_context *context, const char *directory, char *name) {
    const char *const path = whole_path(context, directory, name);
    if (path == NULL) {
        return false;
    }
    const size_t length = strlen(path);
    if (length >= SIL_SPRITE_CAPACITY) {
        return SIL_FAIL_AS(&context->error, SIL_ERROR_TOO_LARGE,
                           "with its folder, \"%s\" has %d bytes; at most %d are allowed", name,
                           (int)length, SIL_SPRITE_CAPACITY - 1);
    }
    memmove(name, path, length + 1);
    return true;
}

static bool give_pixels(sillage_context *context, const char *directory, sil_shape *shape) {
    sil_abi_object *const image =
        name_by_path(context, directory, shape->image) ? find_image(context, shape->image) : NULL;
    if (image != NULL && image->file.shape == NULL) {
        image->file.shape = sil_create_pixels(&context->host, &image->file.image, &context->error);
    }
    shape->pixels = image != NULL ? image->file.shape : NULL;
    return shape->pixels != NULL || SIL_FAIL_IN(&context->error, "shape.image: ");
}

bool sil_abi_resolve(sillage_context *context, sil_effect *effect, const char *directory) {
    for (int i = 0; i < effect->count; i++) {
        sil_desc *const desc = &effect->emitters[i];
        sil_sheet sheet;
        if (!name_by_path(context, directory, desc->sprite) ||
            sil_abi_find_sheet(context, desc, &sheet) == NULL ||
            (has_image_shape(desc) && !give_pixels(context, directory, &desc->shape))) {
            return effect->count > 1 ? SIL_FAIL_IN(&context->error, "emitters[%d]: ", i) : false;
        }
    }
    return true;
}

bool sil_abi_resolve_file(sillage_context *context, const sil_effect_file *file) {
    context->resolved.count = file->effect.count;
    memcpy(context->resolved.emitters, file->effect.emitters,
           (size_t)file->effect.count * sizeof(sil_desc));
    return sil_abi_resolve(context, &context->resolved, file->directory) ||
           SIL_FAIL_IN(&context->error, "%s: ", file->name);
}

// `context->needs` holds each missing path once, with its terminator.
static bool add_need(sillage_context *context, const char *path) {
    if (path == NULL || *link_to(context, path) != NULL || sil_find_sprite(path) != NULL) {
        return path != NULL;
    }
    const char *const needs = context->needs.items;
    for (size_t at = 0; at < context->needs.count; at += strlen(needs + at) + 1) {
        if (strcmp(needs + at, path) == 0) {
            return true;
        }
    }
    const size_t size = strlen(path) + 1;
    char *const end = sil_abi_append(context, &context->needs, size, 1);
    if (end != NULL) {
        memcpy(end, path, size);
    }
    return end != NULL;
}

static bool add_emitter_needs(sillage_context *context, const sil_desc *desc,
                              const char *directory) {
    const sil_atlas *atlas;
    const char *const sprite = whole_path(context, directory, desc->sprite);
    return sprite != NULL && add_need(context, image_path(context, desc, sprite, &atlas)) &&
           (!has_image_shape(desc) || desc->shape.pixels != NULL ||
            add_need(context, whole_path(context, directory, desc->shape.image)));
}

static bool add_file_needs(sillage_context *context, const sil_effect_file *files, size_t count) {
    bool ok = true;
    for (size_t file = 0; file < count; file++) {
        for (int i = 0; ok && i < files[file].effect.count; i++) {
            ok = add_emitter_needs(context, &files[file].effect.emitters[i], files[file].directory);
        }
    }
    return ok;
}

static bool gather_needs(sillage_context *context, const sil_abi_object *object) {
    context->needs.count = 0;
    if (object->kind == SIL_ABI_EFFECT) {
        return add_file_needs(context, object->effect.file, 1);
    }
    if (object->kind == SIL_ABI_SCENE && object->scene.file != NULL) {
        const sil_scene_file *const file = object->scene.file;
        return add_file_needs(context, file->effects, file->def.system_count);
    }
    bool ok = true;
    const sil_system *system;
    for (size_t at = 0; (system = sil_abi_system_at(object, at)) != NULL; at++) {
        for (int i = 0; ok && i < sil_get_emitter_count(system); i++) {
            ok = add_emitter_needs(context, sil_get_emitter(system, i), ".");
        }
    }
    return ok;
}

const char *sillage_needs(sillage_context *context, int32_t object, int32_t index) {
    const sil_abi_object *const found =
        sil_abi_begin_with(context, object, SIL_ABI_EFFECT | SIL_ABI_DRAWN);
    if (found == NULL || !sil_abi_check_whole(context, "index", index, INT32_MAX) ||
        !gather_needs(context, found)) {
        return NULL;
    }
    const char *const needs = context->needs.items;
    size_t at = 0;
    for (; index > 0 && at < context->needs.count; index--) {
        at += strlen(needs + at) + 1;
    }
    return at < context->needs.count ? needs + at : "";
}
