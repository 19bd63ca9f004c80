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
    sil_image loaded; // Zeroed unless it came from a file.
    sil_rgba8 *supplied;
    char key[KEY_CAPACITY]; // A built-in name, or a path.
} entry;

struct sil_sprites {
    sil_host host;
    entry *first;
    bool reads_no_files;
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

sil_sprites *sil_create_supplied_sprites(const sil_host *host, sil_error *error) {
    sil_sprites *sprites = sil_create_sprites(host, error);
    if (sprites != NULL) {
        sprites->reads_no_files = true;
    }
    return sprites;
}

static void destroy_entry(const sil_host *host, entry *item) {
    sil_destroy_texture(item->texture);
    sil_free_image(&item->loaded);
    sil_release(host, item->supplied);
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

static void write_key(const char *directory, const char *name, char key[KEY_CAPACITY]) {
    const size_t length = strlen(directory);
    if (sil_find_sprite(name) != NULL || name[0] == '/' || length == 0) {
        snprintf(key, KEY_CAPACITY, "%s", name);
    } else {
        const char *separator = directory[length - 1] == '/' ? "" : "/";
        snprintf(key, KEY_CAPACITY, "%s%s%s", directory, separator, name);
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

static bool copy_image(const sil_host *host, entry *item, const sil_image *image,
                       sil_error *error) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    item->supplied = sil_allocate(host, count, sizeof *item->supplied);
    if (item->supplied == NULL) {
        return SIL_FAIL(error, "sprite: out of memory for %s", item->key);
    }
    memcpy(item->supplied, image->pixels, count * sizeof *item->supplied);
    item->sprite.image = (sil_image){image->width, image->height, item->supplied};
    return true;
}

static bool fill_entry(const sil_host *host, entry *item, const char *name, const sil_image *image,
                       sil_error *error) {
    if (!(image != NULL ? copy_image(host, item, image, error) : read_image(item, name, error))) {
        return false;
    }
    item->texture = sil_create_texture(host, &item->sprite.image, error);
    item->sprite.texture = item->texture;
    return item->texture != NULL || SIL_FAIL_IN(error, "sprite: %s: ", item->key);
}

// Without `image`, the sprite is built in or read from its file.
static entry *create_entry(const sil_host *host, const char *key, const char *name,
                           const sil_image *image, sil_error *error) {
    entry *item = sil_allocate(host, 1, sizeof *item);
    if (item == NULL) {
        sil_set_error(error, "sprite: out of memory for %s", key);
        return NULL;
    }
    *item = (entry){0};
    memcpy(item->key, key, strlen(key) + 1);
    if (!fill_entry(host, item, name, image, error)) {
        destroy_entry(host, item);
        return NULL;
    }
    return item;
}

// The link that leads to the entry, or else the empty one at the end.
static entry **find_link(sil_sprites *sprites, const char *key) {
    entry **link = &sprites->first;
    while (*link != NULL && strcmp((*link)->key, key) != 0) {
        link = &(*link)->next;
    }
    return link;
}

bool sil_supply_sprite(sil_sprites *sprites, const char *directory, const char *name,
                       const sil_image *image, sil_error *error) {
    char key[KEY_CAPACITY];
    write_key(directory, name, key);
    entry *item = create_entry(&sprites->host, key, name, image, error);
    if (item == NULL) {
        return false;
    }
    entry **link = find_link(sprites, key);
    if (*link != NULL) {
        item->next = (*link)->next;
        destroy_entry(&sprites->host, *link);
    }
    *link = item;
    return true;
}

const sil_sprite *sil_get_sprite(sil_sprites *sprites, const sil_effect_file *effect,
                                 sil_error *error) {
    const char *name = effect->desc.sprite;
    char key[KEY_CAPACITY];
    write_key(effect->directory, name, key);
    entry **link = find_link(sprites, key);
    if (*link == NULL && sprites->reads_no_files && sil_find_sprite(name) == NULL) {
        sil_set_error(error, "sprite: \"%s\" is neither built in nor in the recording", name);
    } else if (*link == NULL) {
        *link = create_entry(&sprites->host, key, name, NULL, error);
    }
    return *link != NULL ? &(*link)->sprite : NULL;
}

bool sil_load_scene_sprites(sil_sprites *sprites, const sil_scene_file *scene, sil_error *error) {
    for (size_t index = 0; index < scene->def.system_count; index++) {
        if (sil_get_sprite(sprites, &scene->effects[index], error) == NULL) {
            return !scene->is_single_effect && SIL_FAIL_IN(error, "systems[%zu].effect.", index);
        }
    }
    return true;
}
