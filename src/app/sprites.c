#include "app/sprites.h"

#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "io/suggest.h"
#include "sillage/image.h"
#include "sillage/presets.h"

enum { KEY_CAPACITY = SIL_PATH_CAPACITY + SIL_SPRITE_CAPACITY };

typedef struct entry {
    struct entry *next;
    sil_sprite sprite;
    sil_texture *texture;
    sil_image loaded;       // Zeroed for a built-in sprite.
    char key[KEY_CAPACITY]; // A built-in name, or a path.
} entry;

struct sil_sprites {
    sil_host host;
    entry *first;
};

sil_sprites *sil_create_sprites(const sil_host *host, sil_error *error) {
    sil_sprites *sprites = sil_allocate(host, 1, sizeof *sprites);
    if (sprites == NULL) {
        sil_set_error(error, "out of memory for sprites");
        return NULL;
    }
    *sprites = (sil_sprites){.host = *host};
    return sprites;
}

static void destroy_entry(const sil_host *host, entry *item) {
    sil_destroy_texture(item->texture);
    sil_free_image(&item->loaded);
    sil_release(host, item);
}

void sil_destroy_sprites(sil_sprites *sprites) {
    if (sprites == NULL) {
        return;
    }
    while (sprites->first != NULL) {
        entry *item = sprites->first;
        sprites->first = item->next;
        destroy_entry(&sprites->host, item);
    }
    sil_release(&sprites->host, sprites);
}

static void write_key(const sil_effect_file *effect, char key[KEY_CAPACITY]) {
    const char *name = effect->desc.sprite;
    const size_t length = strlen(effect->directory);
    if (sil_find_sprite(name) != NULL || name[0] == '/' || length == 0) {
        snprintf(key, KEY_CAPACITY, "%s", name);
    } else {
        const char *separator = effect->directory[length - 1] == '/' ? "" : "/";
        snprintf(key, KEY_CAPACITY, "%s%s%s", effect->directory, separator, name);
    }
}

static bool read_image(entry *item, const char *name, sil_error *error) {
    const sil_image *built_in = sil_find_sprite(name);
    if (built_in != NULL) {
        item->sprite.image = *built_in;
        return true;
    }
    if (sil_load_image(item->key, &item->loaded, error)) {
        item->sprite.image = item->loaded;
        return true;
    }
    if (strpbrk(name, "./") == NULL) {
        return SIL_FAIL(error, "sprite: \"%s\" is neither built in nor an image file; %s", name,
                        sil_suggest_from(name, sil_sprite_name).text);
    }
    return SIL_FAIL_IN(error, "sprite: ");
}

static bool fill_entry(const sil_host *host, entry *item, const char *name, sil_error *error) {
    if (!read_image(item, name, error)) {
        return false;
    }
    item->texture = sil_create_texture(host, &item->sprite.image, error);
    item->sprite.texture = item->texture;
    return item->texture != NULL || SIL_FAIL_IN(error, "sprite: %s: ", item->key);
}

const sil_sprite *sil_get_sprite(sil_sprites *sprites, const sil_effect_file *effect,
                                 sil_error *error) {
    char key[KEY_CAPACITY];
    write_key(effect, key);
    for (const entry *item = sprites->first; item != NULL; item = item->next) {
        if (strcmp(item->key, key) == 0) {
            return &item->sprite;
        }
    }
    entry *item = sil_allocate(&sprites->host, 1, sizeof *item);
    if (item == NULL) {
        sil_set_error(error, "sprite: out of memory for %s", key);
        return NULL;
    }
    *item = (entry){.next = sprites->first};
    memcpy(item->key, key, strlen(key) + 1);
    if (!fill_entry(&sprites->host, item, effect->desc.sprite, error)) {
        destroy_entry(&sprites->host, item);
        return NULL;
    }
    sprites->first = item;
    return &item->sprite;
}

bool sil_load_scene_sprites(sil_sprites *sprites, const sil_scene_file *scene, sil_error *error) {
    for (size_t index = 0; index < scene->def.system_count; index++) {
        if (sil_get_sprite(sprites, &scene->effects[index], error) == NULL) {
            return !scene->is_single_effect && SIL_FAIL_IN(error, "systems[%zu].effect.", index);
        }
    }
    return true;
}
