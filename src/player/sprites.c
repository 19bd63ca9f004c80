#include "player/sprites.h"

#include <string.h>

#include "art/art.h"
#include "core/error.h"
#include "core/host.h"
#include "import/import.h"
#include "io/json/atlas_file.h"
#include "io/suggest.h"
#include "particles/desc/validate.h"
#include "platform/paths.h"
#include "sillage/presets.h"

struct sil_sprites {
    sil_sprite_cache cache;
    bool reads_no_files;
};

sil_sprites *sil_create_sprites(const sil_host *host, sil_error *error) {
    sil_sprites *sprites = sil_allocate(host, 1, sizeof *sprites);
    if (sprites == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for sprites");
        return NULL;
    }
    *sprites = (sil_sprites){.cache = {.host = *host}};
    return sprites;
}

sil_sprites *sil_create_supplied_sprites(const sil_host *host, sil_error *error) {
    sil_sprites *sprites = sil_create_sprites(host, error);
    if (sprites != NULL) {
        sprites->reads_no_files = true;
    }
    return sprites;
}

void sil_destroy_sprites(sil_sprites *sprites) {
    if (sprites != NULL) {
        sil_clear_sprite_cache(&sprites->cache);
        sil_release(&sprites->cache.host, sprites);
    }
}

// A built-in sprite's key is its name, and any other's is its path.
static bool write_key(const char *directory, const char *name, char key[SIL_PATH_SIZE],
                      sil_error *error) {
    return sil_join_path(sil_is_built_in_sprite(name) ? "" : directory, name, key, error) ||
           SIL_FAIL_IN(error, "sprite: ");
}

// Recordings hold an atlas as its file.
static bool keep_atlas_text(const sil_sprites *sprites, const char *text, size_t size,
                            sil_cached_sprite *sprite, sil_error *error) {
    sprite->atlas_text = sil_allocate(&sprites->cache.host, size, 1);
    if (sprite->atlas_text == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for the atlas");
    }
    memcpy(sprite->atlas_text, text, size);
    sprite->atlas_size = size;
    return true;
}

bool sil_supply_sprite(sil_sprites *sprites, const char *directory, const char *name,
                       const sil_sprite *sprite, sil_error *error) {
    char key[SIL_PATH_SIZE];
    sil_cached_sprite copy = {0};
    bool ok = write_key(directory, name, key, error) &&
              sil_copy_sprite_image(&sprites->cache, &copy, &sprite->image, key, error);
    if (ok && sprite->atlas_size > 0) {
        copy.atlas = sil_parse_atlas(&sprites->cache.host, sprite->atlas_text, sprite->atlas_size,
                                     key, error);
        ok = copy.atlas != NULL &&
             keep_atlas_text(sprites, sprite->atlas_text, sprite->atlas_size, &copy, error);
    }
    if (!ok) {
        sil_free_cached_sprite(&sprites->cache, &copy);
    }
    return ok && sil_cache_sprite(&sprites->cache, key, copy, error) != NULL;
}

static bool read_atlas(sil_sprites *sprites, const char *path, sil_cached_sprite *sprite,
                       sil_error *error) {
    sil_text bytes;
    sprite->atlas = sil_read_atlas(&sprites->cache.host, path, &bytes, error);
    const char *const image =
        sprite->atlas != NULL ? sil_get_atlas_def(sprite->atlas)->image : NULL;
    const bool ok =
        sprite->atlas != NULL &&
        (image != NULL || SIL_FAIL(error, "%s: the atlas names no image in meta.image", path)) &&
        (sil_sdl_load_image(image, &sprite->loaded, error) ||
         SIL_FAIL_IN(error, "the image of %s: ", path)) &&
        keep_atlas_text(sprites, bytes.chars, bytes.length, sprite, error);
    sil_free_text(&bytes);
    sprite->image = sprite->loaded;
    if (!ok) {
        sil_free_cached_sprite(&sprites->cache, sprite);
    }
    return ok || SIL_FAIL_IN(error, "sprite: ");
}

static bool refuse_whole_atlas(const char *name, const sil_atlas *atlas, sil_error *error) {
    return SIL_FAIL(error, "sprite: \"%s\" is an atlas; give a sprite_frame, such as \"%s\"", name,
                    sil_get_atlas_name(atlas, 0));
}

static bool read_image(sil_sprites *sprites, const sil_desc *desc, const char *path,
                       sil_cached_sprite *sprite, sil_error *error) {
    const char *const name = desc->sprite;
    const sil_image *const built_in = sil_find_sprite(name);
    if (built_in != NULL) {
        sprite->image = *built_in;
        return true;
    }
    if (sprites->reads_no_files) {
        return SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND,
                           "sprite: \"%s\" is neither built in nor in the recording", name);
    }
    if (desc->sprite_frame[0] != '\0') {
        return read_atlas(sprites, path, sprite, error);
    }
    if (sil_load_sprite_image(path, &sprite->loaded, error)) {
        sprite->image = sprite->loaded;
        return true;
    }
    const bool may_be_atlas = error != NULL && error->code == SIL_ERROR_INVALID;
    sil_atlas *const atlas = may_be_atlas ? sil_load_atlas(&sprites->cache.host, path, NULL) : NULL;
    if (atlas != NULL) {
        refuse_whole_atlas(name, atlas, error);
        sil_destroy_atlas(atlas);
        return false;
    }
    if (error != NULL && error->code != SIL_ERROR_MEMORY && sil_is_bare_word(name)) {
        return SIL_FAIL_AS(error, error->code,
                           "sprite: \"%s\" is neither built in nor an image file; %s", name,
                           sil_suggest_from(name, sil_sprite_name).text);
    }
    return SIL_FAIL_IN(error, "sprite: ");
}

static const sil_sprite *blame_sprite(const sil_desc *desc, sil_error *error) {
    if (desc->name[0] != '\0') {
        sil_prefix_error(error, "emitter \"%s\": ", desc->name);
    }
    sil_blame_field(error, "sprite");
    return NULL;
}

const sil_sprite *sil_get_sprite(sil_sprites *sprites, const char *directory, const sil_desc *desc,
                                 sil_error *error) {
    char key[SIL_PATH_SIZE];
    if (!write_key(directory, desc->sprite, key, error)) {
        return blame_sprite(desc, error);
    }
    sil_cached_sprite *cached = sil_find_cached_sprite(&sprites->cache, key);
    sil_cached_sprite read = {0};
    if (cached == NULL && read_image(sprites, desc, key, &read, error)) {
        cached = sil_cache_sprite(&sprites->cache, key, read, error);
    }
    if (cached == NULL || (cached->atlas != NULL && desc->sprite_frame[0] == '\0' &&
                           !refuse_whole_atlas(desc->sprite, cached->atlas, error))) {
        return blame_sprite(desc, error);
    }
    const sil_sheet sheet = {cached->image.width, cached->image.height, cached->atlas};
    if (!sil_check_sheet(desc, &sheet, error)) {
        return NULL;
    }
    const sil_sprite *const sprite = sil_get_canvas_sprite(&sprites->cache, cached, desc, error);
    if (sprite == NULL) {
        sil_prefix_error(error, "sprite: %s: ", key);
        return blame_sprite(desc, error);
    }
    return sprite;
}

bool sil_load_effect_sprites(sil_sprites *sprites, const sil_effect_file *file, sil_error *error) {
    for (int index = 0; index < file->effect.count; index++) {
        const sil_desc *desc = &file->effect.emitters[index];
        if (sil_get_sprite(sprites, file->directory, desc, error) == NULL) {
            if (desc->name[0] == '\0' && file->effect.count > 1) {
                sil_prefix_error(error, "emitter %d: ", index);
            }
            return sil_blame_emitter(error, index);
        }
    }
    return true;
}

static bool read_shape_image(const sil_sprites *sprites, const char *name, const char *path,
                             sil_cached_sprite *sprite, sil_error *error) {
    const sil_image *const built_in = sil_find_sprite(name);
    if (built_in == NULL && sprites->reads_no_files) {
        return SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND,
                           "\"%s\" is neither built in nor in the recording", name);
    }
    if (built_in == NULL && !sil_load_sprite_image(path, &sprite->loaded, error)) {
        return false;
    }
    sprite->image = built_in != NULL ? *built_in : sprite->loaded;
    return true;
}

static sil_cached_sprite *find_shape_image(sil_sprites *sprites, const char *directory,
                                           const char *name, sil_error *error) {
    char key[SIL_PATH_SIZE];
    if (name[0] == '\0') {
        sil_set_error(error, "it is empty; an image shape needs the path of a PNG or JPEG file");
        return NULL;
    }
    if (!sil_join_path(sil_is_built_in_sprite(name) ? "" : directory, name, key, error)) {
        return NULL;
    }
    sil_cached_sprite *const cached = sil_find_cached_sprite(&sprites->cache, key);
    // Only a sprite can have put an atlas there, and what a shape takes must not depend on that.
    if (cached != NULL && cached->atlas != NULL) {
        sil_set_error(error, "%s: it is an atlas; expected a PNG or JPEG image", key);
        return NULL;
    }
    sil_cached_sprite read = {0};
    return cached == NULL && read_shape_image(sprites, name, key, &read, error)
               ? sil_cache_sprite(&sprites->cache, key, read, error)
               : cached;
}

const sil_image *sil_get_shape_image(sil_sprites *sprites, const char *directory,
                                     const sil_desc *desc, sil_error *error) {
    const sil_cached_sprite *const cached =
        find_shape_image(sprites, directory, desc->shape.image, error);
    return cached != NULL ? &cached->image : NULL;
}

static bool load_pixels(sil_sprites *sprites, const char *directory, sil_shape *shape,
                        sil_error *error) {
    sil_sprite_cache *const cache = &sprites->cache;
    sil_cached_sprite *const cached = find_shape_image(sprites, directory, shape->image, error);
    if (cached == NULL) {
        return false;
    }
    if (cached->pixels == NULL) {
        cached->pixels = sil_store_pixels(&cache->pixels, &cache->host, &cached->image, error);
    }
    shape->pixels = cached->pixels;
    return shape->pixels != NULL || SIL_FAIL_IN(error, "%s: ", cached->key);
}

void sil_forget_pixels(sil_effect *effect) {
    for (int index = 0; index < effect->count; index++) {
        effect->emitters[index].shape.pixels = NULL;
    }
}

bool sil_load_effect_pixels(sil_sprites *sprites, sil_effect_file *file, sil_error *error) {
    sil_effect *const effect = &file->effect;
    bool has_image = false;
    sil_forget_pixels(effect);
    for (int index = 0; index < effect->count; index++) {
        sil_shape *const shape = &effect->emitters[index].shape;
        has_image |= shape->type == SIL_SHAPE_IMAGE;
        if (shape->type == SIL_SHAPE_IMAGE &&
            !load_pixels(sprites, file->directory, shape, error)) {
            sil_prefix_error(error, "shape.image: ");
            sil_blame_field(error, "shape.image");
            return sil_name_emitter_at_fault(effect->emitters, effect->count, index, error);
        }
    }
    return !has_image || sil_validate_effect(effect, error);
}

bool sil_load_scene_images(sil_sprites *sprites, const sil_scene_file *scene, unsigned uses,
                           sil_error *error) {
    for (size_t index = 0; index < scene->def.system_count; index++) {
        sil_effect_file *const file = &scene->effects[index];
        if ((!(uses & SIL_USE_TO_DRAW) || sil_load_effect_sprites(sprites, file, error)) &&
            (!(uses & SIL_USE_TO_PLAY) || sil_load_effect_pixels(sprites, file, error))) {
            continue;
        }
        if (error != NULL && !scene->is_single_effect) {
            // Unless the message names the emitter, it starts with the key at fault.
            const sil_effect *effect = &scene->effects[index].effect;
            const bool names_emitter =
                effect->count > 1 || effect->emitters[error->emitter].name[0] != '\0';
            sil_prefix_error(error, "systems[%zu].effect%s", index, names_emitter ? ": " : ".");
        }
        return sil_blame_system(error, (int)index);
    }
    return true;
}

bool sil_load_scene_sprites(sil_sprites *sprites, const sil_scene_file *scene, sil_error *error) {
    return sil_load_scene_images(sprites, scene, SIL_USE_TO_DRAW | SIL_USE_TO_PLAY, error);
}
