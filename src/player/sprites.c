#include "player/sprites.h"

#include <string.h>

#include "art/art.h"
#include "core/error.h"
#include "core/host.h"
#include "import/import.h"
#include "io/suggest.h"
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

bool sil_supply_sprite(sil_sprites *sprites, const char *directory, const char *name,
                       const sil_image *image, sil_error *error) {
    char key[SIL_PATH_SIZE];
    if (!write_key(directory, name, key, error)) {
        return false;
    }
    const size_t count = (size_t)image->width * (size_t)image->height;
    sil_rgba8 *const pixels = sil_allocate(&sprites->cache.host, count, sizeof *pixels);
    if (pixels == NULL) {
        return SIL_FAIL_MEMORY(error, "sprite: out of memory for %s", key);
    }
    memcpy(pixels, image->pixels, count * sizeof *pixels);
    const sil_cached_sprite copy = {.image = {image->width, image->height, pixels},
                                    .copied = pixels};
    return sil_cache_sprite(&sprites->cache, key, copy, error) != NULL;
}

static bool read_image(const sil_sprites *sprites, const char *name, const char *path,
                       sil_cached_sprite *sprite, sil_error *error) {
    const sil_image *const built_in = sil_find_sprite(name);
    if (built_in != NULL) {
        sprite->image = *built_in;
        return true;
    }
    if (sprites->reads_no_files) {
        return SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND,
                           "sprite: \"%s\" is neither built in nor in the recording", name);
    }
    if (sil_load_sprite_image(path, &sprite->loaded, error)) {
        sprite->image = sprite->loaded;
        return true;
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
    if (cached == NULL && read_image(sprites, desc->sprite, key, &read, error)) {
        cached = sil_cache_sprite(&sprites->cache, key, read, error);
    }
    if (cached == NULL) {
        return blame_sprite(desc, error);
    }
    if (!sil_check_flipbook(desc, &cached->image, error)) {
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

bool sil_load_scene_sprites(sil_sprites *sprites, const sil_scene_file *scene, sil_error *error) {
    for (size_t index = 0; index < scene->def.system_count; index++) {
        if (sil_load_effect_sprites(sprites, &scene->effects[index], error)) {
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
