// How sprites get into the painter: built in, from files, as images and as the game's textures.
#include "sdl/painter.h"

#include <string.h>

#include "art/art.h"
#include "core/host.h"
#include "platform/files.h"
#include "sdl/sdl_error.h"
#include "sillage/image.h"
#include "sillage/presets.h"

static bool check_name(const char *name, sil_error *error) {
    return strlen(name) < SIL_SPRITE_CAPACITY ||
           SIL_FAIL(error, "the sprite's name has %zu bytes; at most %d are allowed", strlen(name),
                    SIL_SPRITE_CAPACITY - 1);
}

// Takes over what `sprite` holds, also when it fails.
static sil_cached_sprite *keep_sprite(sil_sdl_painter *painter, const char *name,
                                      sil_cached_sprite sprite, const sil_atlas *atlas,
                                      sil_error *error) {
    if (atlas != NULL) {
        sprite.atlas = sil_create_atlas(&painter->host, sil_get_atlas_def(atlas), error);
        if (sprite.atlas == NULL) {
            sil_free_cached_sprite(&painter->sprites, &sprite);
            return NULL;
        }
    }
    // What is queued may use the sprite that this one replaces.
    if (sil_find_cached_sprite(&painter->sprites, name) != NULL) {
        sil_batcher_flush(painter->batcher);
    }
    return sil_cache_sprite(&painter->sprites, name, sprite, error);
}

static bool upload(sil_sdl_painter *painter, const char *name, const sil_image *image,
                   sil_cached_sprite *sprite, sil_error *error) {
    sprite->gpu_texture = sil_sdl_create_texture(painter->renderer, image, error);
    if (sprite->gpu_texture == NULL) {
        return SIL_FAIL_IN(error, "sprite \"%s\": ", name);
    }
    sprite->image = *image;
    sprite->has_colors = sil_has_colors(image);
    return true;
}

sil_cached_sprite *sil_add_painter_sprite(sil_sdl_painter *painter, const char *name,
                                          const char *path, const sil_image *image,
                                          const sil_atlas *atlas, sil_error *error) {
    sil_cached_sprite sprite = {.path = path};
    if (!upload(painter, name, image, &sprite, error) ||
        !sil_copy_sprite_image(&painter->sprites, &sprite, image, name, error)) {
        sil_free_cached_sprite(&painter->sprites, &sprite);
        return NULL;
    }
    return keep_sprite(painter, name, sprite, atlas, error);
}

sil_cached_sprite *sil_find_painter_sprite(sil_sdl_painter *painter, const char *name,
                                           sil_error *error) {
    sil_cached_sprite *const known = sil_find_cached_sprite(&painter->sprites, name);
    if (known != NULL) {
        return known;
    }
    const sil_image *const built_in = sil_find_sprite(name);
    if (built_in == NULL) {
        sil_set_error_as(error, SIL_ERROR_NOT_FOUND,
                         "sprite \"%s\" is not built in; give it to the painter with "
                         "sil_sdl_load_sprites or sil_sdl_set_sprite",
                         name);
        sil_blame_field(error, "sprite");
        return NULL;
    }
    sil_cached_sprite sprite = {0};
    return upload(painter, name, built_in, &sprite, error)
               ? sil_cache_sprite(&painter->sprites, name, sprite, error)
               : NULL;
}

bool sil_sdl_set_sprite(sil_sdl_painter *painter, const char *name, const sil_image *image,
                        sil_error *error) {
    return check_name(name, error) &&
           sil_add_painter_sprite(painter, name, NULL, image, NULL, error) != NULL;
}

bool sil_sdl_set_texture(sil_sdl_painter *painter, const char *name, SDL_Texture *texture,
                         const sil_atlas *atlas, sil_error *error) {
    if (texture == NULL) {
        sil_batcher_flush(painter->batcher);
        sil_forget_sprite(&painter->sprites, name);
        return true;
    }
    sil_cached_sprite sprite;
    if (!check_name(name, error) || !sil_borrow_texture(texture, &sprite, error)) {
        return false;
    }
    sprite.has_colors = true; // Until its pixels have been seen.
    return keep_sprite(painter, name, sprite, atlas, error) != NULL;
}

// Whether the name is built in, or the game has given the painter a sprite for it.
static bool needs_no_file(sil_sdl_painter *painter, const char *name) {
    const sil_cached_sprite *const known = sil_find_cached_sprite(&painter->sprites, name);
    return sil_is_built_in_sprite(name) || (known != NULL && known->path == NULL);
}

static bool load_image(sil_sdl_painter *painter, const char *name, const char *path,
                       const sil_atlas *atlas, sil_error *error) {
    const char *const file = atlas != NULL ? sil_get_atlas_def(atlas)->image : path;
    if (file == NULL) {
        return SIL_FAIL(error, "%s: the atlas names no image in meta.image", path);
    }
    sil_image image;
    if (!sil_sdl_load_image(file, &image, error)) {
        return SIL_FAIL_IN(error, "sprite \"%s\" is not built in, and its %s failed: ", name,
                           atlas != NULL ? "atlas's image" : "file");
    }
    const bool is_added = sil_add_painter_sprite(painter, name, path, &image, atlas, error) != NULL;
    sil_sdl_free_image(&image);
    return is_added;
}

static bool load_file(sil_sdl_painter *painter, const sil_desc *desc, const char *path,
                      sil_atlas_loader *load_atlas, sil_error *error) {
    const char *const name = desc->sprite;
    const sil_cached_sprite *const known = sil_find_cached_sprite(&painter->sprites, name);
    if (known != NULL && !sil_is_same_file(known->path, path)) {
        return SIL_FAIL(error,
                        "sprite \"%s\" already stands for %s; load %s with "
                        "sil_sdl_load_effect_sprites, which keeps folders apart",
                        name, known->path, path);
    }
    if (desc->sprite_frame[0] == '\0') {
        return load_image(painter, name, path, NULL, error);
    }
    if (load_atlas == NULL) {
        return SIL_FAIL(error,
                        "sprite \"%s\" is an atlas; pass sil_load_atlas to "
                        "sil_sdl_load_effect_sprites",
                        name);
    }
    sil_atlas *const atlas = load_atlas(&painter->host, path, error);
    const bool is_loaded = atlas != NULL && load_image(painter, name, path, atlas, error);
    sil_destroy_atlas(atlas);
    return is_loaded;
}

static bool repeats_sprite(const sil_effect *effect, int emitter) {
    bool repeats = false;
    for (int i = 0; i < emitter; i++) {
        repeats |= strcmp(effect->emitters[i].sprite, effect->emitters[emitter].sprite) == 0;
    }
    return repeats;
}

static bool blame_sprite(sil_error *error, int emitter) {
    sil_blame_field(error, "sprite");
    return sil_blame_emitter(error, emitter);
}

static bool load_files(sil_sdl_painter *painter, const sil_effect *effect, const char *directory,
                       sil_atlas_loader *load_atlas, sil_error *error) {
    for (int i = 0; i < effect->count; i++) {
        const sil_desc *const desc = &effect->emitters[i];
        char path[SIL_PATH_SIZE];
        if (needs_no_file(painter, desc->sprite) || repeats_sprite(effect, i)) {
            continue;
        }
        if (!(sil_join_path(directory, desc->sprite, path, error) ||
              SIL_FAIL_IN(error, "sprite \"%s\": ", desc->sprite)) ||
            !load_file(painter, desc, path, load_atlas, error)) {
            return blame_sprite(error, i);
        }
    }
    return true;
}

bool sil_sdl_load_sprites(sil_sdl_painter *painter, const sil_effect *effect, const char *directory,
                          sil_error *error) {
    return sil_validate_effect(effect, error) &&
           load_files(painter, effect, directory, NULL, error);
}

// A name that an earlier call has made from this directory stays as it is.
static bool name_by_path(sil_sdl_painter *painter, sil_desc *desc, const char *directory,
                         sil_error *error) {
    char folder[SIL_PATH_SIZE];
    char path[SIL_PATH_SIZE];
    if (!sil_join_path(directory, "", folder, error) ||
        !sil_join_path(directory, desc->sprite, path, error)) {
        return false;
    }
    const bool is_renamed = strncmp(desc->sprite, folder, strlen(folder)) == 0 &&
                            sil_find_cached_sprite(&painter->sprites, desc->sprite) != NULL &&
                            !sil_file_exists(path);
    return is_renamed || needs_no_file(painter, desc->sprite) ||
           sil_set_sprite(desc, path, error) || SIL_FAIL_IN(error, "with its folder, ");
}

static bool check_frames(sil_sdl_painter *painter, const sil_desc *desc, sil_error *error) {
    const sil_cached_sprite *const sprite = sil_find_painter_sprite(painter, desc->sprite, error);
    return sprite != NULL &&
           sil_check_sheet(
               desc, &(sil_sheet){sprite->image.width, sprite->image.height, sprite->atlas}, error);
}

static bool load_pixels(sil_sdl_painter *painter, sil_shape *shape, const char *directory,
                        sil_error *error) {
    const sil_image *const built_in = sil_find_sprite(shape->image);
    char path[SIL_PATH_SIZE];
    sil_image image = {0};
    if (built_in == NULL && !(sil_join_path(directory, shape->image, path, error) &&
                              sil_sdl_load_image(path, &image, error))) {
        return SIL_FAIL_IN(error, "shape.image: ");
    }
    shape->pixels = sil_store_pixels(&painter->sprites.pixels, &painter->host,
                                     built_in != NULL ? built_in : &image, error);
    sil_sdl_free_image(&image);
    return shape->pixels != NULL ||
           SIL_FAIL_IN(error, "shape.image: %s: ", built_in != NULL ? shape->image : path);
}

bool sil_sdl_load_effect_sprites(sil_sdl_painter *painter, sil_effect *effect,
                                 const char *directory, sil_atlas_loader *load_atlas,
                                 sil_error *error) {
    if (!sil_validate_effect(effect, error)) {
        return false;
    }
    sil_effect renamed = *effect;
    for (int i = 0; i < renamed.count; i++) {
        if (!name_by_path(painter, &renamed.emitters[i], directory, error)) {
            return blame_sprite(error, i);
        }
    }
    if (!load_files(painter, &renamed, "", load_atlas, error)) {
        return false;
    }
    for (int i = 0; i < renamed.count; i++) {
        if (!check_frames(painter, &renamed.emitters[i], error)) {
            return sil_blame_emitter(error, i);
        }
        sil_shape *const shape = &renamed.emitters[i].shape;
        if (shape->type == SIL_SHAPE_IMAGE && shape->image[0] != '\0' &&
            !load_pixels(painter, shape, directory, error)) {
            sil_blame_field(error, "shape.image");
            return sil_blame_emitter(error, i);
        }
    }
    // The number of pixels may be more than the effect has room for.
    if (!sil_validate_effect(&renamed, error)) {
        return false;
    }
    *effect = renamed;
    return true;
}
