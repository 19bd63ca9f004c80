#include "studio/editor/draft_world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/host.h"
#include "io/binary/scene_words.h"
#include "io/owned_chemistry.h"
#include "platform/paths.h"
#include "scene/scene_table.h"
#include "studio/lab/setup.h"
#include "studio/paths.h"
#include "studio/saved_scene.h"

static bool fail_memory(sil_error *error) {
    return SIL_FAIL_MEMORY(error, "out of memory for the world");
}

sil_path_key *sil_path_of(sil_thing *thing) {
    const union {
        const sil_path_key *lent;
        sil_path_key *owned;
    } path = {thing->path};
    return path.owned;
}

sil_vec2 *sil_corners_of(sil_thing *thing) {
    const union {
        const sil_vec2 *lent;
        sil_vec2 *owned;
    } corners = {thing->points};
    return corners.owned;
}

sil_draft_world sil_empty_draft_world(void) {
    return (sil_draft_world){.system = sil_default_scene_system_def()};
}

void sil_free_draft_world(sil_draft_world *world) {
    for (size_t i = 0; i < world->count; i++) {
        free(sil_path_of(&world->things[i]));
    }
    free(world->things);
    sil_free_buffer(&world->opened);
    *world = sil_empty_draft_world();
}

bool sil_needs_scene(const sil_draft_world *world) {
    bool does = world->count > 0 || world->opened.size > 0;
    for (size_t i = 0; i < sil_system_table.count; i++) {
        does |= sil_is_changed(&sil_system_table.rows[i], &world->system);
    }
    return does;
}

static bool copy_thing(const sil_thing *thing, sil_thing *copy, sil_error *error) {
    void *const arrays = malloc(sil_thing_array_bytes(thing) + 1);
    if (arrays == NULL) {
        return fail_memory(error);
    }
    *copy = sil_copy_thing(thing, arrays);
    copy->path = arrays;
    return true;
}

// Room is made in powers of two, so that reading many things takes linear time.
static bool make_room(sil_draft_world *world, sil_error *error) {
    if ((world->count & (world->count - 1)) != 0) {
        return true;
    }
    sil_thing *const things = realloc(world->things, (2 * world->count + 1) * sizeof *things);
    if (things == NULL) {
        return fail_memory(error);
    }
    world->things = things;
    return true;
}

bool sil_insert_thing(sil_draft_world *world, const sil_thing *thing, size_t *index,
                      sil_error *error) {
    // It may be one of the things that are about to move.
    sil_thing copy;
    if (!copy_thing(thing, &copy, error)) {
        return false;
    }
    if (!make_room(world, error)) {
        free(sil_path_of(&copy));
        return false;
    }
    size_t at = world->count++;
    for (; at > 0 && sil_kind_of(world->things[at - 1].type) > sil_kind_of(copy.type); at--) {
        world->things[at] = world->things[at - 1];
    }
    world->things[at] = copy;
    *index = at;
    return true;
}

bool sil_replace_thing(sil_draft_world *world, size_t index, const sil_thing *thing,
                       sil_error *error) {
    sil_thing copy;
    if (!copy_thing(thing, &copy, error)) {
        return false;
    }
    free(sil_path_of(&world->things[index]));
    world->things[index] = copy;
    return true;
}

void sil_erase_thing(sil_draft_world *world, size_t index) {
    free(sil_path_of(&world->things[index]));
    world->count--;
    memmove(&world->things[index], &world->things[index + 1],
            (world->count - index) * sizeof *world->things);
}

// Unsaved copies hold these words, so every later version must read them.
void sil_put_draft_world(sil_writer *writer, const sil_draft_world *world) {
    if (!sil_needs_scene(world)) {
        return;
    }
    sil_put_by_table(writer, &sil_system_table, &world->system, 1);
    sil_put_bytes(writer, world->opened.data, world->opened.size);
    sil_put_word(writer, world->count);
    for (size_t i = 0; i < world->count; i++) {
        sil_put_thing(writer, &world->things[i]);
    }
}

static bool take_thing(sil_reader *reader, sil_draft_world *world, sil_error *error) {
    const sil_host host = sil_default_host();
    sil_thing thing;
    void *arrays = NULL;
    size_t index = 0;
    const bool ok = sil_take_unchecked_thing(reader, &host, &thing, &arrays, error) &&
                    ((unsigned)thing.type <= SIL_THING_TARGET ||
                     SIL_FAIL(error, "the world has a thing that this version lacks")) &&
                    sil_insert_thing(world, &thing, &index, error);
    sil_release(&host, arrays);
    return ok;
}

bool sil_take_draft_world(sil_reader *reader, sil_draft_world *world, sil_error *error) {
    if (reader->size == 0) {
        return true;
    }
    sil_take_by_table(reader, &sil_system_table, &world->system, 1);
    sil_bytes opened = {0};
    opened.data = sil_take_bytes(reader, &opened.size);
    bool ok = sil_set_buffer(&world->opened, opened, error);
    for (uint64_t left = sil_take_word(reader); ok && left > 0; left--) {
        ok = take_thing(reader, world, error);
    }
    return ok && (!reader->failed || SIL_FAIL(error, "the world is malformed"));
}

bool sil_pack_draft(const sil_draft *draft, const sil_draft_world *world, sil_buffer *content,
                    sil_error *error) {
    sil_writer counter = {0};
    sil_put_draft_world(&counter, world);
    uint8_t *const bytes = malloc(sizeof *draft + counter.size);
    if (bytes == NULL) {
        return fail_memory(error);
    }
    memcpy(bytes, draft, sizeof *draft);
    sil_put_draft_world(&(sil_writer){.bytes = bytes + sizeof *draft}, world);
    sil_free_buffer(content);
    *content = (sil_buffer){bytes, sizeof *draft + counter.size};
    return true;
}

sil_bytes sil_world_words_of(sil_bytes content) {
    return (sil_bytes){(const sil_draft *)content.data + 1, content.size - sizeof(sil_draft)};
}

bool sil_unpack_draft_world(sil_bytes content, sil_draft_world *world, sil_error *error) {
    const sil_bytes words = sil_world_words_of(content);
    sil_draft_world read = sil_empty_draft_world();
    if (!sil_take_draft_world(&(sil_reader){.bytes = words.data, .size = words.size}, &read,
                              error)) {
        sil_free_draft_world(&read);
        return false;
    }
    sil_free_draft_world(world);
    *world = read;
    return true;
}

static uint64_t checksum_of(const sil_scene_file *scene) {
    sil_writer counter = {0};
    sil_put_scene_file(&counter, scene);
    return sil_writer_checksum(&counter);
}

// It asks the scene's saved words, so that it cannot overlook a key that is added later.
static bool has_more_than_a_world(sil_scene_file scene) {
    const bool has_other_systems = scene.def.system_count > 1;
    scene.def.system_count = scene.def.thing_count = 0;
    return has_other_systems ||
           checksum_of(&scene) != checksum_of(&(sil_scene_file){.def = sil_default_scene_def()});
}

static bool keep_scene(const sil_scene_file *scene, sil_buffer *kept, sil_error *error) {
    sil_writer counter = {0};
    sil_put_saved_scene(&counter, scene);
    sil_writer writer = {.bytes = malloc(counter.size)};
    if (writer.bytes == NULL) {
        return fail_memory(error);
    }
    sil_put_saved_scene(&writer, scene);
    sil_free_buffer(kept);
    *kept = (sil_buffer){writer.bytes, writer.size};
    return true;
}

static void redirect(char name[SIL_THING_NAME_CAPACITY], const char *from, const char *to) {
    if (strcmp(name, from) == 0) {
        sil_write_name(name, to);
    }
}

static void redirect_system(sil_scene_system_def *system, sil_effect *effect, const char *from,
                            const char *to) {
    redirect(system->anchor, from, to);
    for (int i = 0; i < effect->count; i++) {
        redirect(effect->emitters[i].home.target, from, to);
        redirect(effect->emitters[i].shape.target, from, to);
    }
}

// The opened scene keeps the targets that it came with, so that it stays valid by itself.
static bool redirect_opened(sil_buffer *opened, const char *from, const char *to,
                            sil_error *error) {
    sil_scene_file scene;
    bool ok = sil_take_saved_scene(&(sil_reader){opened->data, opened->size, false}, &scene, error);
    for (size_t i = 0; ok && i < scene.def.system_count; i++) {
        redirect_system(&scene.systems[i], &scene.effects[i].effect, from, to);
    }
    bool is_taken = false;
    for (size_t i = 0; ok && i < scene.def.thing_count; i++) {
        is_taken |=
            scene.things[i].type == SIL_THING_TARGET && strcmp(scene.things[i].name, to) == 0;
    }
    for (size_t i = 0; ok && !is_taken && i < scene.def.thing_count; i++) {
        if (scene.things[i].type == SIL_THING_TARGET) {
            redirect(scene.things[i].name, from, to);
        }
    }
    ok = ok && keep_scene(&scene, opened, error);
    sil_free_scene_file(&scene);
    return ok;
}

bool sil_redirect_to_target(sil_draft *draft, sil_draft_world *world, const char *from,
                            const char *to, sil_error *error) {
    if (from[0] == '\0' || strcmp(from, to) == 0) {
        return true;
    }
    if (world->opened.size > 0 && !redirect_opened(&world->opened, from, to, error)) {
        return false;
    }
    redirect_system(&world->system, &draft->file.effect, from, to);
    return true;
}

static bool make_first_draft(const char *source, const sil_scene_file *scene, sil_draft *draft,
                             sil_error *error) {
    const sil_scene_def *const def = &scene->def;
    if (def->system_count > 0) {
        return sil_make_draft(&scene->effects[0], draft, error);
    }
    if (def->thing_count == 0 || scene->notes.shows_exact) {
        return SIL_FAIL(error, "%s has no effect to edit; `sillage lab` opens it", source);
    }
    sil_effect_file file = {0};
    if (!sil_folder_of(source, file.directory, error) || !sil_make_draft(&file, draft, error)) {
        return false;
    }
    return sil_draft_add(draft, error);
}

bool sil_draft_from_scene(const char *source, sil_scene_file *scene, sil_buffer *content,
                          sil_error *error) {
    sil_draft draft;
    if (!make_first_draft(source, scene, &draft, error)) {
        return false;
    }
    const bool is_built_in = sil_is_built_in_setup(source);
    if (scene->is_single_effect) {
        draft.is_untitled = is_built_in || sil_is_named_after(draft.file.name, source);
        return sil_set_buffer(content, (sil_bytes){&draft, sizeof draft}, error);
    }
    // An effect without a name was given the scene's.
    draft.is_untitled = is_built_in || scene->def.system_count == 0 ||
                        strcmp(draft.file.name, scene->notes.name) == 0;
    if (is_built_in) {
        memset(draft.file.name, 0, sizeof draft.file.name);
        snprintf(draft.file.name, sizeof draft.file.name, "%s", source);
    }
    if (is_built_in || sil_is_named_after(scene->notes.name, source)) {
        memset(scene->notes.name, 0, sizeof scene->notes.name);
    }
    sil_resolve_scene_folders(scene);
    sil_draft_world world = sil_empty_draft_world();
    if (scene->def.system_count > 0) {
        world.system = scene->def.systems[0];
    }
    bool ok = (scene->def.system_count > 0 && !has_more_than_a_world(*scene)) ||
              keep_scene(scene, &world.opened, error);
    for (size_t i = 0, index = 0; ok && i < scene->def.thing_count; i++) {
        ok = sil_insert_thing(&world, &scene->def.things[i], &index, error);
    }
    ok = ok && sil_pack_draft(&draft, &world, content, error);
    sil_free_draft_world(&world);
    return ok;
}

bool sil_draft_as_scene(const sil_effect_file *effect, const sil_draft_world *world,
                        sil_scene_file *scene, sil_error *error) {
    *scene = (sil_scene_file){.def = sil_default_scene_def()};
    sil_reader opened = {.bytes = world->opened.data, .size = world->opened.size};
    if (opened.size > 0 && !sil_take_saved_scene(&opened, scene, error)) {
        return false;
    }
    if (scene->def.system_count == 0) {
        free(scene->systems);
        free(scene->effects);
        scene->def.systems = scene->systems = calloc(1, sizeof *scene->systems);
        scene->effects = calloc(1, sizeof *scene->effects);
        if (scene->systems == NULL || scene->effects == NULL) {
            return fail_memory(error);
        }
        scene->def.system_count = 1;
    }
    sil_copy_effect_file(&scene->effects[0], effect);
    scene->systems[0] = world->system;
    scene->systems[0].effect = &scene->effects[0].effect;
    scene->def.things = world->things;
    scene->def.thing_count = world->count;
    return scene->def.field.species_count > 0 || sil_adopt_effect_species(scene, error);
}
