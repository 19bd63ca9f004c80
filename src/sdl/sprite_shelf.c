#include "sdl/sprite_shelf.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "platform/files.h"
#include "sillage/image.h"
#include "sillage/presets.h"

struct sil_shelved_sprite {
    sil_shelved_sprite *next;
    SDL_Texture *texture;
    char name[SIL_SPRITE_CAPACITY];
    char path[SIL_PATH_SIZE];
};

void sil_clear_shelf(sil_sprite_shelf *shelf) {
    while (shelf->first != NULL) {
        sil_shelved_sprite *const sprite = shelf->first;
        shelf->first = sprite->next;
        SDL_DestroyTexture(sprite->texture);
        sil_release(shelf->host, sprite);
    }
}

static sil_shelved_sprite *find(const sil_sprite_shelf *shelf, const char *name) {
    sil_shelved_sprite *sprite = shelf->first;
    while (sprite != NULL && strcmp(sprite->name, name) != 0) {
        sprite = sprite->next;
    }
    return sprite;
}

bool sil_shelve_sprite(sil_sprite_shelf *shelf, const char *name, const char *path,
                       const sil_image *image, sil_error *error) {
    if (strlen(name) >= SIL_SPRITE_CAPACITY) {
        return SIL_FAIL(error, "the sprite's name has %zu bytes; at most %d are allowed",
                        strlen(name), SIL_SPRITE_CAPACITY - 1);
    }
    SDL_Texture *const texture = sil_sdl_create_texture(shelf->renderer, image, error);
    if (texture == NULL) {
        return SIL_FAIL_IN(error, "sprite \"%s\": ", name);
    }
    sil_shelved_sprite *sprite = find(shelf, name);
    if (sprite != NULL) {
        SDL_DestroyTexture(sprite->texture);
    } else {
        sprite = sil_allocate(shelf->host, 1, sizeof *sprite);
        if (sprite == NULL) {
            SDL_DestroyTexture(texture);
            return SIL_FAIL_MEMORY(error, "out of memory for the sprite \"%s\"", name);
        }
        sprite->next = shelf->first;
        shelf->first = sprite;
    }
    sprite->texture = texture;
    snprintf(sprite->name, sizeof sprite->name, "%s", name);
    snprintf(sprite->path, sizeof sprite->path, "%s", path);
    return true;
}

bool sil_shelve_sprite_file(sil_sprite_shelf *shelf, const char *name, const char *directory,
                            sil_error *error) {
    const sil_shelved_sprite *const namesake = find(shelf, name);
    if (sil_find_sprite(name) != NULL || (namesake != NULL && namesake->path[0] == '\0')) {
        return true;
    }
    char path[SIL_PATH_SIZE];
    if (!sil_join_path(directory, name, path, error)) {
        return SIL_FAIL_IN(error, "sprite \"%s\": ", name);
    }
    if (namesake != NULL && !sil_is_same_file(namesake->path, path)) {
        return SIL_FAIL(error,
                        "sprite \"%s\" already stands for %s; give %s another name, or put the "
                        "effects in one folder",
                        name, namesake->path, path);
    }
    sil_image image;
    if (!sil_sdl_load_image(path, &image, error)) {
        return SIL_FAIL_IN(error, "sprite \"%s\" is not built in, and its file failed: ", name);
    }
    const bool is_shelved = sil_shelve_sprite(shelf, name, path, &image, error);
    sil_sdl_free_image(&image);
    return is_shelved;
}

SDL_Texture *sil_get_shelved_texture(sil_sprite_shelf *shelf, const char *name, sil_error *error) {
    const sil_shelved_sprite *const sprite = find(shelf, name);
    if (sprite != NULL) {
        return sprite->texture;
    }
    const sil_image *const built_in = sil_find_sprite(name);
    if (built_in == NULL) {
        sil_set_error(error,
                      "sprite \"%s\" is not built in; give it to the painter with "
                      "sil_sdl_load_sprites or sil_sdl_set_sprite",
                      name);
        return NULL;
    }
    return sil_shelve_sprite(shelf, name, "", built_in, error) ? shelf->first->texture : NULL;
}
