#include "player/sprites.h"

#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "import/import.h"
#include "io/suggest.h"
#include "platform/paths.h"
#include "sillage/image.h"
#include "sillage/presets.h"

// An image as it is cut for one size of flipbook.
typedef struct cut {
    struct cut *next;
    uint32_t columns, rows;
    sil_sprite sprite;
    sil_texture *texture;
} cut;

typedef struct entry {
    struct entry *next;
    sil_image image;
    cut *cuts;
    sil_image loaded; // Zeroed unless it came from a file.
    sil_rgba8 *supplied;
    char key[SIL_SPRITE_KEY_CAPACITY]; // A built-in name, or a path.
} entry;

struct sil_sprites {
    sil_host host;
    entry *first;
    bool reads_no_files;
};

sil_sprites *sil_create_sprites(const sil_host *host, sil_error *error) {
    sil_sprites *sprites = sil_allocate(host, 1, sizeof *sprites);
    if (sprites == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for sprites");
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
    while (item->cuts != NULL) {
        cut *first = item->cuts;
        item->cuts = first->next;
        sil_destroy_texture(first->texture);
        sil_release(host, first);
    }
    sil_sdl_free_image(&item->loaded);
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

void sil_write_sprite_key(const char *directory, const char *name,
                          char key[SIL_SPRITE_KEY_CAPACITY]) {
    const size_t length = strlen(directory);
    if (sil_find_sprite(name) != NULL || sil_is_absolute(name) || length == 0) {
        snprintf(key, SIL_SPRITE_KEY_CAPACITY, "%s", name);
    } else {
        const char *separator = sil_is_separator(directory[length - 1]) ? "" : "/";
        snprintf(key, SIL_SPRITE_KEY_CAPACITY, "%s%s%s", directory, separator, name);
    }
}

static bool read_image(entry *item, const char *name, sil_error *error) {
    const sil_image *built_in = sil_find_sprite(name);
    if (built_in != NULL) {
        item->image = *built_in;
        return true;
    }
    if (sil_load_sprite_image(item->key, &item->loaded, error)) {
        item->image = item->loaded;
        return true;
    }
    if (sil_is_bare_word(name)) {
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
        return SIL_FAIL_MEMORY(error, "sprite: out of memory for %s", item->key);
    }
    memcpy(item->supplied, image->pixels, count * sizeof *item->supplied);
    item->image = (sil_image){image->width, image->height, item->supplied};
    return true;
}

// Without `image`, the sprite is built in or read from its file.
static entry *create_entry(const sil_host *host, const char *key, const char *name,
                           const sil_image *image, sil_error *error) {
    entry *item = sil_allocate(host, 1, sizeof *item);
    if (item == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "sprite: out of memory for %s", key);
        return NULL;
    }
    *item = (entry){0};
    memcpy(item->key, key, strlen(key) + 1);
    if (!(image != NULL ? copy_image(host, item, image, error) : read_image(item, name, error))) {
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
    char key[SIL_SPRITE_KEY_CAPACITY];
    sil_write_sprite_key(directory, name, key);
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

static entry *get_entry(sil_sprites *sprites, const char *directory, const char *name,
                        sil_error *error) {
    char key[SIL_SPRITE_KEY_CAPACITY];
    sil_write_sprite_key(directory, name, key);
    entry **link = find_link(sprites, key);
    if (*link == NULL && sprites->reads_no_files && sil_find_sprite(name) == NULL) {
        sil_set_error(error, "sprite: \"%s\" is neither built in nor in the recording", name);
    } else if (*link == NULL) {
        *link = create_entry(&sprites->host, key, name, NULL, error);
    }
    return *link;
}

static const cut *get_cut(const sil_host *host, entry *item, const sil_desc *desc,
                          sil_error *error) {
    for (const cut *known = item->cuts; known != NULL; known = known->next) {
        if (known->columns == desc->flipbook.columns && known->rows == desc->flipbook.rows) {
            return known;
        }
    }
    cut *made = sil_allocate(host, 1, sizeof *made);
    if (made == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "sprite: out of memory for %s", item->key);
        return NULL;
    }
    sil_texture *texture = sil_create_emitter_texture(host, &item->image, desc, error);
    if (texture == NULL) {
        sil_prefix_error(error, "sprite: %s: ", item->key);
        sil_release(host, made);
        return NULL;
    }
    *made = (cut){
        item->cuts, desc->flipbook.columns, desc->flipbook.rows, {item->image, texture}, texture};
    item->cuts = made;
    return made;
}

const sil_sprite *sil_get_sprite(sil_sprites *sprites, const char *directory, const sil_desc *desc,
                                 sil_error *error) {
    entry *item = get_entry(sprites, directory, desc->sprite, error);
    if (item != NULL && !sil_check_flipbook(desc, &item->image, error)) {
        return NULL;
    }
    const cut *found = item != NULL ? get_cut(&sprites->host, item, desc, error) : NULL;
    if (found == NULL && desc->name[0] != '\0') {
        sil_prefix_error(error, "emitter \"%s\": ", desc->name);
    }
    return found != NULL ? &found->sprite : NULL;
}

bool sil_load_effect_sprites(sil_sprites *sprites, const sil_effect_file *file, sil_error *error) {
    for (int index = 0; index < file->effect.count; index++) {
        const sil_desc *desc = &file->effect.emitters[index];
        if (sil_get_sprite(sprites, file->directory, desc, error) == NULL) {
            const bool is_known = desc->name[0] != '\0' || file->effect.count == 1;
            return !is_known && SIL_FAIL_IN(error, "emitter %d: ", index);
        }
    }
    return true;
}

bool sil_load_scene_sprites(sil_sprites *sprites, const sil_scene_file *scene, sil_error *error) {
    for (size_t index = 0; index < scene->def.system_count; index++) {
        if (!sil_load_effect_sprites(sprites, &scene->effects[index], error)) {
            const bool names_emitter = error != NULL && strncmp(error->message, "emitter ", 8) == 0;
            return !scene->is_single_effect &&
                   SIL_FAIL_IN(error, "systems[%zu].effect%s", index, names_emitter ? ": " : ".");
        }
    }
    return true;
}
