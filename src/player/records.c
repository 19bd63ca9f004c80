#include "player/records.h"

#include <stdlib.h>

#include "core/error.h"
#include "field/field_words.h"
#include "io/binary/scene_words.h"
#include "io/binary/word_runs.h"
#include "sillage/image.h"

void sil_put_simulation_command(sil_writer *writer, const void *simulation_command) {
    const sil_simulation_command *command = simulation_command;
    switch (command->type) {
    case SIL_SIMULATION_MOVE:
    case SIL_SIMULATION_TELEPORT:
        sil_put_vec2(writer, command->position);
        break;
    case SIL_SIMULATION_PLAY:
        sil_put_effect_file(writer, command->effect);
        break;
    case SIL_SIMULATION_SET_SPACE:
        sil_put_word(writer, command->space);
        break;
    case SIL_SIMULATION_SET_COMPARE:
    case SIL_SIMULATION_SET_FIGURE_EIGHT:
        sil_put_word(writer, command->on);
        break;
    case SIL_SIMULATION_SET_CLIMATE:
        sil_put_climate(writer, &command->climate);
        break;
    case SIL_SIMULATION_SET_ROTATION:
    case SIL_SIMULATION_SET_SCALE:
    case SIL_SIMULATION_SET_AMOUNT:
        sil_put_double(writer, (double)command->value);
        break;
    case SIL_SIMULATION_LOAD:
    case SIL_SIMULATION_RELOAD:
        sil_put_scene_file(writer, command->scene);
        break;
    case SIL_SIMULATION_RESTART:
    case SIL_SIMULATION_STOP:
    case SIL_SIMULATION_CLEAR_FIELD:
        break;
    }
}

bool sil_take_simulation_command(sil_record *record, sil_saved_command *saved, sil_error *error) {
    sil_reader *reader = &record->content;
    sil_simulation_command *command = &saved->command;
    *command = (sil_simulation_command){
        .type = (sil_simulation_command_type)(record->kind - SIL_RECORD_COMMAND),
        .effect = &saved->effect,
        .scene = &saved->scene};
    saved->scene = (sil_scene_file){0};
    switch (command->type) {
    case SIL_SIMULATION_MOVE:
    case SIL_SIMULATION_TELEPORT:
        command->position = sil_take_vec2(reader);
        return true;
    case SIL_SIMULATION_PLAY:
        return sil_take_effect_file(reader, record->version, &saved->effect, error);
    case SIL_SIMULATION_SET_SPACE:
        command->space = (sil_space)sil_take_at_most(reader, SIL_SPACE_WORLD);
        return true;
    case SIL_SIMULATION_SET_COMPARE:
    case SIL_SIMULATION_SET_FIGURE_EIGHT:
        command->on = sil_take_bool(reader);
        return true;
    case SIL_SIMULATION_SET_CLIMATE:
        command->climate = sil_take_climate(reader);
        return true;
    case SIL_SIMULATION_SET_ROTATION:
    case SIL_SIMULATION_SET_SCALE:
    case SIL_SIMULATION_SET_AMOUNT:
        command->value = (float)sil_take_double(reader);
        return true;
    case SIL_SIMULATION_LOAD:
    case SIL_SIMULATION_RELOAD:
        return sil_take_scene_file(reader, record->version, &saved->scene, error);
    case SIL_SIMULATION_RESTART:
    case SIL_SIMULATION_STOP:
    case SIL_SIMULATION_CLEAR_FIELD:
        return true;
    }
    return SIL_FAIL(error, "it is of a kind, %d, that needs a newer Sillage", record->kind);
}

size_t sil_effects_of_command(const sil_simulation_command *command,
                              const sil_effect_file **effects) {
    if (command->type == SIL_SIMULATION_LOAD || command->type == SIL_SIMULATION_RELOAD) {
        *effects = command->scene->effects;
        return command->scene->def.system_count;
    }
    *effects = command->effect;
    return command->type == SIL_SIMULATION_PLAY ? 1 : 0;
}

static size_t pixel_count(const sil_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static uint64_t bits_of(sil_rgba8 pixel) {
    return pixel.r | (uint64_t)pixel.g << 8 | (uint64_t)pixel.b << 16 | (uint64_t)pixel.a << 24;
}

static sil_rgba8 pixel_of(uint64_t bits) {
    return (sil_rgba8){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                       (uint8_t)(bits >> 24)};
}

static uint64_t pixel_pair(const void *items, size_t pair) {
    const sil_image *image = items;
    const size_t first = 2 * pair;
    return bits_of(image->pixels[first]) |
           (first + 1 < pixel_count(image) ? bits_of(image->pixels[first + 1]) << 32 : 0);
}

void sil_put_sprite(sil_writer *writer, const void *saved_sprite) {
    const sil_saved_sprite *sprite = saved_sprite;
    sil_put_directory(writer, sprite->directory);
    sil_put_text(writer, sprite->name);
    sil_put_word(writer, (uint64_t)sprite->image.width);
    sil_put_word(writer, (uint64_t)sprite->image.height);
    sil_put_runs(writer, pixel_pair, &sprite->image, (pixel_count(&sprite->image) + 1) / 2);
}

bool sil_take_sprite(sil_reader *reader, sil_sprites *sprites, sil_error *error) {
    char directory[SIL_PATH_CAPACITY];
    char name[SIL_SPRITE_CAPACITY];
    sil_take_directory(reader, directory);
    sil_take_text(reader, name, sizeof name);
    sil_image image = {.width = (int)sil_take_at_most(reader, SIL_SDL_MAX_IMAGE_SIDE)};
    image.height = (int)sil_take_at_most(reader, SIL_SDL_MAX_IMAGE_SIDE);
    const size_t pairs = (pixel_count(&image) + 1) / 2;
    if (pairs == 0) {
        return SIL_FAIL(error, "a sprite's sides must be from 1 to %d", SIL_SDL_MAX_IMAGE_SIDE);
    }
    sil_rgba8 *pixels = malloc(2 * pairs * sizeof *pixels);
    if (pixels == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for a sprite of %d by %d", image.width,
                               image.height);
    }
    sil_run_reader runs = {.reader = reader, .left = pairs};
    for (size_t pair = 0; pair < pairs; pair++) {
        const uint64_t word = sil_take_run_word(&runs);
        pixels[2 * pair] = pixel_of(word);
        pixels[2 * pair + 1] = pixel_of(word >> 32);
    }
    image.pixels = pixels;
    const bool added = sil_supply_sprite(sprites, directory, name, &image, error);
    free(pixels);
    return added;
}
