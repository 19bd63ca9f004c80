// What the records of a recording mean, and their content as words.
#ifndef SIL_PLAYER_RECORDS_H
#define SIL_PLAYER_RECORDS_H

#include "io/binary/recording_file.h"
#include "player/simulation.h"
#include "player/sprites.h"

// After SIL_RECORD_END, which holds the stage's last checksum.
enum {
    SIL_RECORD_TICKS = 1,  // Nothing but its ticks.
    SIL_RECORD_OPENED = 2, // The window showed what comes after.
    SIL_RECORD_SPRITE = 3,
    SIL_RECORD_COMMAND = 16 // Plus the `sil_simulation_command_type`.
};

// A `sil_content_fn` for a `sil_simulation_command`.
void sil_put_simulation_command(sil_writer *writer, const void *simulation_command);

// A command that has been read, with what it points to.
typedef struct sil_saved_command {
    sil_simulation_command command;
    sil_effect_file effect;
    sil_scene_file scene;
} sil_saved_command;

// Free `saved->scene` afterwards, after a failure too.
bool sil_take_simulation_command(sil_record *record, sil_saved_command *saved, sil_error *error);

// The effects that a command brings on stage.
size_t sil_effects_of_command(const sil_simulation_command *command,
                              const sil_effect_file **effects);

// From its record on, the sprite of that name and directory is this image.
typedef struct sil_saved_sprite {
    const char *directory, *name;
    sil_image image;
} sil_saved_sprite;

// A `sil_content_fn` for a `sil_saved_sprite`.
void sil_put_sprite(sil_writer *writer, const void *saved_sprite);

// Reads one into `sprites`.
bool sil_take_sprite(sil_reader *reader, sil_sprites *sprites, sil_error *error);

#endif
