#include "player/recording.h"

#include <inttypes.h>
#include <stdlib.h>

#include "art/art.h"
#include "core/error.h"
#include "core/host.h"
#include "field/field_words.h"
#include "io/binary/scene_words.h"
#include "io/binary/word_runs.h"
#include "platform/paths.h"
#include "sillage/image.h"

// The member of a command that its record holds.
typedef enum record_content {
    NOTHING,
    POSITION,
    VELOCITY,
    VALUE,
    CLIMATE,
    SPACE,
    ON,
    EFFECT,
    SCENE,
    BRUSH, // The species, the region, the paint and the amount.
    CHEMISTRY,
    ADVECTION
} record_content;

typedef struct command_record {
    uint8_t kind; // In the file, so it never changes.
    record_content content;
    sil_simulation_command_type type;
    sil_command_type scene_type; // For SIL_SIMULATION_SCENE_COMMAND.
} command_record;

// The commands that can be recorded.
static const command_record command_records[] = {
    {16, POSITION, .scene_type = SIL_COMMAND_MOVE},
    {17, POSITION, .scene_type = SIL_COMMAND_TELEPORT},
    {18, EFFECT, .type = SIL_SIMULATION_PLAY},
    {19, SPACE, .type = SIL_SIMULATION_SET_SPACE},
    {20, ON, .type = SIL_SIMULATION_SET_COMPARE},
    {21, ON, .type = SIL_SIMULATION_SET_FIGURE_EIGHT},
    {22, NOTHING, .scene_type = SIL_COMMAND_RESTART},
    {23, NOTHING, .scene_type = SIL_COMMAND_STOP},
    {24, CLIMATE, .scene_type = SIL_COMMAND_SET_CLIMATE},
    {25, NOTHING, .scene_type = SIL_COMMAND_CLEAR_FIELD},
    {26, SCENE, .type = SIL_SIMULATION_LOAD},
    {27, VALUE, .scene_type = SIL_COMMAND_SET_ROTATION},
    {28, VALUE, .scene_type = SIL_COMMAND_SET_SCALE},
    {29, VALUE, .scene_type = SIL_COMMAND_SET_AMOUNT},
    {30, SCENE, .type = SIL_SIMULATION_RELOAD},
    {31, VELOCITY, .scene_type = SIL_COMMAND_SET_DRIFT},
    {32, BRUSH, .scene_type = SIL_COMMAND_PAINT},
    {33, BRUSH, .scene_type = SIL_COMMAND_PAINT_DIFFUSION},
    {34, CHEMISTRY, .scene_type = SIL_COMMAND_SET_CHEMISTRY},
    {35, ADVECTION, .scene_type = SIL_COMMAND_SET_ADVECTION},
};

static const command_record *row_of_command(const sil_simulation_command *command) {
    for (size_t i = 0; i < SIL_COUNT_OF(command_records); i++) {
        const command_record *const row = &command_records[i];
        if (row->type == command->type && (row->type != SIL_SIMULATION_SCENE_COMMAND ||
                                           row->scene_type == command->scene_command.type)) {
            return row;
        }
    }
    return NULL;
}

static const command_record *row_of_kind(uint8_t kind) {
    for (size_t i = 0; i < SIL_COUNT_OF(command_records); i++) {
        if (command_records[i].kind == kind) {
            return &command_records[i];
        }
    }
    return NULL;
}

// The species is saved plus 1, so that the shared diffusion is 0 whatever the size of a size_t.
static void put_brush(sil_writer *writer, const sil_command *command) {
    sil_put_word(writer, (size_t)(command->species + 1));
    sil_put_by_table(writer, &sil_region_table, &command->region, 1);
    sil_put_word(writer, command->type == SIL_COMMAND_PAINT ? command->paint : SIL_PAINT_ADD);
    sil_put_double(writer, command->amount);
}

static void take_brush(sil_reader *reader, sil_command *command) {
    command->species = (size_t)sil_take_at_most(reader, SIL_MAX_SPECIES) - 1;
    sil_take_by_table(reader, &sil_region_table, &command->region, 1);
    command->paint = (sil_paint)sil_take_at_most(reader, SIL_PAINT_HOLD);
    command->amount = sil_take_double(reader);
}

// What a command's grids take from the field.
static sil_field_def size_of(const sil_field *field) {
    const sil_field_def def = sil_field_get_def(field);
    return (sil_field_def){.width = def.width, .height = def.height};
}

static void put_chemistry(sil_writer *writer, const sil_command *command, const sil_field *field) {
    sil_field_def def = size_of(field);
    def.species = command->species_list;
    def.species_count = command->species_count;
    def.reactions = command->reactions;
    def.reaction_count = command->reaction_count;
    sil_put_scene_chemistry(writer, &def);
}

static bool take_chemistry(sil_reader *reader, const sil_field *field, sil_command *command,
                           sil_scene_file *memory, sil_error *error) {
    memory->def.field = size_of(field);
    const bool ok = sil_take_scene_chemistry(reader, memory, error);
    command->species_list = memory->species;
    command->species_count = memory->def.field.species_count;
    command->reactions = memory->reactions;
    command->reaction_count = memory->def.field.reaction_count;
    return ok;
}

typedef struct given_command {
    const sil_simulation_command *command;
    const sil_field *field;
} given_command;

static void put_command(sil_writer *writer, const void *object) {
    const given_command *const given = object;
    const sil_simulation_command *const command = given->command;
    switch (row_of_command(command)->content) {
    case NOTHING:
        break;
    case POSITION:
        sil_put_vec2(writer, command->scene_command.position);
        break;
    case VELOCITY:
        sil_put_vec2(writer, command->scene_command.velocity);
        break;
    case VALUE:
        sil_put_double(writer, (double)command->scene_command.value);
        break;
    case CLIMATE:
        sil_put_climate(writer, &command->scene_command.climate);
        break;
    case SPACE:
        sil_put_word(writer, command->space);
        break;
    case ON:
        sil_put_word(writer, command->on);
        break;
    case EFFECT:
        sil_put_effect_file(writer, command->effect);
        break;
    case SCENE:
        sil_put_scene_file(writer, command->scene);
        break;
    case BRUSH:
        put_brush(writer, &command->scene_command);
        break;
    case CHEMISTRY:
        put_chemistry(writer, &command->scene_command, given->field);
        break;
    case ADVECTION:
        sil_put_word(writer, command->scene_command.advection);
        break;
    }
}

// The command points to `effect` and `scene`. Free `scene` afterwards, after a failure too.
static bool take_command(sil_record *record, const sil_field *field,
                         sil_simulation_command *command, sil_effect_file *effect,
                         sil_scene_file *scene, sil_error *error) {
    const command_record *const row = row_of_kind(record->kind);
    if (row == NULL) {
        return SIL_FAIL(error, "it is of a kind, %d, that needs a newer Sillage", record->kind);
    }
    sil_reader *const reader = &record->content;
    *command = (sil_simulation_command){.type = row->type,
                                        .scene_command = {.type = row->scene_type},
                                        .effect = effect,
                                        .scene = scene};
    switch (row->content) {
    case NOTHING:
        break;
    case POSITION:
        command->scene_command.position = sil_take_vec2(reader);
        break;
    case VELOCITY:
        command->scene_command.velocity = sil_take_vec2(reader);
        break;
    case VALUE:
        command->scene_command.value = (float)sil_take_double(reader);
        break;
    case CLIMATE:
        command->scene_command.climate = sil_take_climate(reader);
        break;
    case SPACE:
        command->space = (sil_space)sil_take_at_most(reader, SIL_SPACE_WORLD);
        break;
    case ON:
        command->on = sil_take_bool(reader);
        break;
    case EFFECT:
        return sil_take_effect_file(reader, record->version, effect, error);
    case SCENE:
        return sil_take_scene_file(reader, record->version, scene, error);
    case BRUSH:
        take_brush(reader, &command->scene_command);
        break;
    case CHEMISTRY:
        return take_chemistry(reader, field, &command->scene_command, scene, error);
    case ADVECTION:
        command->scene_command.advection =
            (sil_advection)sil_take_at_most(reader, SIL_ADVECTION_LIMITED);
        break;
    }
    return true;
}

// The effects that a command brings with it, whose sprites a recording must hold.
static size_t effects_of_command(const sil_simulation_command *command,
                                 const sil_effect_file **effects) {
    if (command->type == SIL_SIMULATION_LOAD || command->type == SIL_SIMULATION_RELOAD) {
        *effects = command->scene->effects;
        return command->scene->def.system_count;
    }
    *effects = command->effect;
    return command->type == SIL_SIMULATION_PLAY ? 1 : 0;
}

// From its record on, the sprite of that name and directory is this image. The file of its atlas,
// if it has one, comes after the pixels.
typedef struct saved_sprite {
    const char *directory, *name;
    sil_image image;
    const char *atlas_text;
    size_t atlas_size;
} saved_sprite;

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

static void put_sprite(sil_writer *writer, const void *object) {
    const saved_sprite *sprite = object;
    sil_put_directory(writer, sprite->directory);
    sil_put_text(writer, sprite->name);
    sil_put_word(writer, (uint64_t)sprite->image.width);
    sil_put_word(writer, (uint64_t)sprite->image.height);
    sil_put_runs(writer, pixel_pair, &sprite->image, (pixel_count(&sprite->image) + 1) / 2);
    if (sprite->atlas_size > 0) {
        sil_put_bytes(writer, (const uint8_t *)sprite->atlas_text, sprite->atlas_size);
    }
}

static bool take_sprite(sil_reader *reader, sil_sprites *sprites, sil_error *error) {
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
    sil_sprite sprite = {.image = image};
    if (reader->size > 0) {
        sprite.atlas_text = (const char *)sil_take_bytes(reader, &sprite.atlas_size);
    }
    const bool added = sil_supply_sprite(sprites, directory, name, &sprite, error);
    free(pixels);
    return added;
}

// Recording.

// A sprite that the file already holds: hashes of its path, and of its whole record.
typedef struct written_sprite {
    struct written_sprite *next;
    uint64_t place, content;
} written_sprite;

struct sil_recorder {
    sil_record_writer file;
    uint8_t waiting_ticks;
    uint64_t written_ticks;
    written_sprite *sprites; // The latest first.
    bool is_published, has_failed;
    sil_error failure;
};

sil_recorder *sil_create_recorder(const char *path, sil_error *error) {
    sil_recorder *recorder = calloc(1, sizeof *recorder);
    if (recorder == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for the recorder");
    } else if (!sil_start_records(path, &recorder->file, error)) {
        free(recorder);
        return NULL;
    }
    return recorder;
}

void sil_destroy_recorder(sil_recorder *recorder) {
    if (recorder == NULL) {
        return;
    }
    sil_drop_records(&recorder->file);
    while (recorder->sprites != NULL) {
        written_sprite *sprite = recorder->sprites;
        recorder->sprites = sprite->next;
        free(sprite);
    }
    free(recorder);
}

static void write_record(sil_recorder *recorder, uint8_t kind, sil_content_fn *put_content,
                         const void *object) {
    recorder->has_failed =
        recorder->has_failed || !sil_write_record(&recorder->file, kind, recorder->waiting_ticks,
                                                  put_content, object, &recorder->failure);
    recorder->written_ticks += recorder->has_failed ? 0 : recorder->waiting_ticks;
    recorder->waiting_ticks = 0;
}

static bool check_recorder(const sil_recorder *recorder, sil_error *error) {
    if (!recorder->has_failed) {
        return true;
    }
    if (!recorder->is_published) {
        return SIL_FAIL_AS(error, recorder->failure.code, "%s", recorder->failure.message);
    }
    return SIL_FAIL_AS(error, recorder->failure.code, "%s; the recording stops at tick %" PRIu64,
                       recorder->failure.message, recorder->written_ticks);
}

// A file that is dropped again and again is saved only when its pixels have changed.
static bool needs_saving(sil_recorder *recorder, const saved_sprite *sprite) {
    sil_writer place = {0};
    sil_put_text(&place, sil_is_absolute(sprite->name) ? "" : sprite->directory);
    sil_put_text(&place, sprite->name);
    sil_writer content = {0};
    put_sprite(&content, sprite);
    written_sprite *known = recorder->sprites;
    while (known != NULL && known->place != place.hash) {
        known = known->next;
    }
    if (known != NULL) {
        const bool has_changed = known->content != content.hash;
        known->content = content.hash;
        return has_changed;
    }
    known = malloc(sizeof *known);
    if (known != NULL) {
        *known = (written_sprite){recorder->sprites, place.hash, content.hash};
        recorder->sprites = known;
    }
    return true;
}

static void record_sprite(sil_recorder *recorder, const char *directory, const sil_desc *desc,
                          sil_sprites *sprites) {
    if (recorder->has_failed || sil_is_built_in_sprite(desc->sprite)) {
        return;
    }
    const sil_sprite *sprite = sil_get_sprite(sprites, directory, desc, &recorder->failure);
    if (sprite == NULL) {
        recorder->has_failed = true;
        return;
    }
    const saved_sprite saved = {directory, desc->sprite, sprite->image, sprite->atlas_text,
                                sprite->atlas_size};
    if (needs_saving(recorder, &saved)) {
        write_record(recorder, SIL_RECORD_SPRITE, put_sprite, &saved);
    }
}

static void record_shape_image(sil_recorder *recorder, const char *directory, const sil_desc *desc,
                               sil_sprites *sprites) {
    if (recorder->has_failed || desc->shape.type != SIL_SHAPE_IMAGE ||
        sil_is_built_in_sprite(desc->shape.image)) {
        return;
    }
    const sil_image *image = sil_get_shape_image(sprites, directory, desc, &recorder->failure);
    if (image == NULL) {
        recorder->has_failed = true;
        return;
    }
    const saved_sprite saved = {directory, desc->shape.image, *image, NULL, 0};
    if (needs_saving(recorder, &saved)) {
        write_record(recorder, SIL_RECORD_SPRITE, put_sprite, &saved);
    }
}

void sil_record_command(sil_recorder *recorder, const sil_simulation_command *command,
                        const sil_field *field, sil_sprites *sprites) {
    const sil_effect_file *effects = NULL;
    const size_t count = effects_of_command(command, &effects);
    for (size_t index = 0; index < count; index++) {
        const sil_effect_file *file = &effects[index];
        for (int emitter = 0; emitter < file->effect.count; emitter++) {
            record_sprite(recorder, file->directory, &file->effect.emitters[emitter], sprites);
            record_shape_image(recorder, file->directory, &file->effect.emitters[emitter], sprites);
        }
    }
    const command_record *const row = row_of_command(command);
    if (row != NULL) {
        write_record(recorder, row->kind, put_command, &(given_command){command, field});
    } else if (!recorder->has_failed) {
        recorder->has_failed = true;
        sil_set_error(&recorder->failure, "a recording cannot hold scene command %d",
                      (int)command->scene_command.type);
    }
}

void sil_record_tick(sil_recorder *recorder) {
    if (++recorder->waiting_ticks == UINT8_MAX) {
        write_record(recorder, SIL_RECORD_TICKS, NULL, NULL);
    }
}

bool sil_publish_recording(sil_recorder *recorder, sil_error *error) {
    write_record(recorder, SIL_RECORD_OPENED, NULL, NULL);
    recorder->is_published =
        check_recorder(recorder, error) && sil_publish_records(&recorder->file, error);
    return recorder->is_published;
}

bool sil_flush_recording(sil_recorder *recorder, sil_error *error) {
    if (recorder->waiting_ticks > 0) {
        write_record(recorder, SIL_RECORD_TICKS, NULL, NULL);
    }
    return check_recorder(recorder, error);
}

static void put_checksum(sil_writer *writer, const void *checksum) {
    sil_put_word(writer, *(const uint64_t *)checksum);
}

bool sil_finish_recording(sil_recorder *recorder, uint64_t checksum, sil_error *error) {
    write_record(recorder, SIL_RECORD_END, put_checksum, &checksum);
    return check_recorder(recorder, error) && sil_finish_records(&recorder->file, error);
}

// Playback.

bool sil_open_playback(const char *path, sil_playback *playback, sil_error *error) {
    *playback = (sil_playback){.path = path};
    if (!sil_load_records(path, &playback->file, error)) {
        return false;
    }
    playback->has_ended = !sil_next_record(&playback->file, &playback->record);
    return true;
}

void sil_close_playback(sil_playback *playback) {
    sil_free_records(&playback->file);
}

static bool check_read(const sil_record *record, sil_error *error) {
    return (!record->content.failed && record->content.size == 0) ||
           SIL_FAIL(error, "its content is malformed");
}

static bool apply_command(sil_record *record, sil_simulation *simulation, sil_sprites *sprites,
                          sil_error *error) {
    sil_simulation_command command;
    sil_effect_file effect;
    sil_scene_file scene = {0};
    const sil_field *const field = sil_scene_get_field(sil_simulation_get_state(simulation).scene);
    bool ok =
        take_command(record, field, &command, &effect, &scene, error) && check_read(record, error);
    const sil_effect_file *effects = NULL;
    const size_t count = ok ? effects_of_command(&command, &effects) : 0;
    for (size_t index = 0; ok && index < count; index++) {
        sil_effect_file *const file = effects == &effect ? &effect : &scene.effects[index];
        ok = sil_load_effect_sprites(sprites, file, error) &&
             sil_load_effect_pixels(sprites, file, error);
    }
    ok = ok && sil_simulation_apply(simulation, &command, error);
    sil_free_scene_file(&scene);
    return ok;
}

static bool check_end(sil_record *record, const sil_simulation *simulation, sil_error *error) {
    const uint64_t recorded = sil_take_word(&record->content);
    const uint64_t replayed = sil_simulation_get_checksum(simulation);
    return check_read(record, error) &&
           (replayed == recorded ||
            SIL_FAIL(error,
                     "the run ended with checksum %016" PRIx64 " and its replay with %016" PRIx64
                     "; the Sillage that recorded it simulates differently",
                     recorded, replayed));
}

static bool carry_out(sil_playback *playback, sil_simulation *simulation, sil_sprites *sprites) {
    sil_record *record = &playback->record;
    sil_error *error = &playback->failure;
    switch (record->kind) {
    case SIL_RECORD_END:
        return check_end(record, simulation, error);
    case SIL_RECORD_TICKS:
        return check_read(record, error);
    case SIL_RECORD_OPENED:
        playback->has_opened = true;
        playback->opening_tick = playback->ticks;
        return check_read(record, error);
    case SIL_RECORD_SPRITE:
        playback->sprite_count++;
        return take_sprite(&record->content, sprites, error) && check_read(record, error);
    default:
        return apply_command(record, simulation, sprites, error);
    }
}

// In a recording cut short, the commands after the last tick belong to one that never ran.
static bool is_at_cut(const sil_playback *playback) {
    return playback->file.is_cut_short && playback->ticks == playback->file.ticks;
}

static void carry_out_due_records(sil_playback *playback, sil_simulation *simulation,
                                  sil_sprites *sprites) {
    playback->has_ended |= is_at_cut(playback);
    while (!playback->has_ended && playback->record.ticks == 0) {
        if (!carry_out(playback, simulation, sprites)) {
            sil_prefix_error(&playback->failure,
                             "%s: the record at byte %zu, after tick %" PRIu64 ": ", playback->path,
                             playback->record.offset, playback->ticks);
            playback->has_failed = true;
        }
        playback->has_ended =
            playback->has_failed || !sil_next_record(&playback->file, &playback->record);
    }
}

void sil_play_until_opened(sil_playback *playback, sil_simulation *simulation,
                           sil_sprites *sprites) {
    carry_out_due_records(playback, simulation, sprites);
    while (!playback->has_ended && !playback->has_opened) {
        sil_play_tick(playback, simulation, sprites);
        carry_out_due_records(playback, simulation, sprites);
    }
}

// A command is carried out just before its tick, or it would show in the frames before that.
void sil_play_tick(sil_playback *playback, sil_simulation *simulation, sil_sprites *sprites) {
    carry_out_due_records(playback, simulation, sprites);
    if (playback->has_ended) {
        return;
    }
    sil_simulation_step(simulation);
    playback->record.ticks--;
    if (++playback->ticks == playback->file.ticks) {
        carry_out_due_records(playback, simulation, sprites);
    }
}

bool sil_check_playback(const sil_playback *playback, sil_error *error) {
    if (playback->has_failed && error != NULL) {
        *error = playback->failure;
    }
    return !playback->has_failed;
}
