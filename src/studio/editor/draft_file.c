// Drafts to and from effect and scene files, and to and from the words of a recovery copy.
#include <SDL.h>
#include <string.h>

#include "art/art.h"
#include "core/error.h"
#include "import/import.h"
#include "io/json/scene_write.h"
#include "particles/desc/desc.h"
#include "particles/desc/validate.h"
#include "platform/files.h"
#include "player/source.h"
#include "sillage/presets.h"
#include "studio/editor/draft_world.h"
#include "studio/editor/text_image.h"
#include "studio/paths.h"

bool sil_make_draft(const sil_effect_file *file, sil_draft *draft, sil_error *error) {
    memset(draft, 0, sizeof *draft);
    sil_copy_effect_file(&draft->file, file);
    sil_reset_workspace(&draft->workspace);
    sil_forget_pixels(&draft->file.effect);
    draft->is_untitled = sil_find_effect(file->name, &(sil_effect){0});
    memset(draft->file.directory, 0, sizeof draft->file.directory);
    return sil_real_path(file->directory, draft->file.directory) ||
           SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND, "%s: cannot find this folder", file->directory);
}

bool sil_point_at_image(sil_desc *desc, char *member, const char *folder, const char *path,
                        sil_error *error) {
    char absolute[SIL_PATH_CAPACITY];
    char relative[SIL_SPRITE_CAPACITY + 2] = "./";
    if (!sil_absolute_path(path, absolute, error)) {
        return false;
    }
    if (!sil_relative_path(folder, absolute, relative + 2, SIL_SPRITE_CAPACITY)) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "%s: the way there from the effect's folder is over %d bytes", absolute,
                           SIL_SPRITE_CAPACITY - 1);
    }
    // A file may share its name with a built-in sprite.
    return sil_set_path(desc, member, sil_is_bare_word(relative + 2) ? relative : relative + 2,
                        error);
}

static bool choose_first_frame(const char *path, sil_desc *desc, sil_error *error) {
    const sil_host host = sil_default_host();
    sil_atlas *const atlas = sil_load_atlas(&host, path, error);
    if (atlas == NULL) {
        return false;
    }
    snprintf(desc->sprite_frame, sizeof desc->sprite_frame, "%s", sil_get_atlas_name(atlas, 0));
    sil_destroy_atlas(atlas);
    return true;
}

bool sil_draft_set_image(sil_draft *draft, int emitter, const char *path, sil_error *error) {
    sil_desc desc = draft->file.effect.emitters[emitter];
    sil_reset_field(sil_find_desc_field("sprite_frame"), &desc);
    sil_reset_field(sil_find_desc_field("sprite_rect"), &desc);
    const char *const extension = strrchr(path, '.');
    if (extension != NULL && SDL_strcasecmp(extension, ".json") == 0 &&
        !choose_first_frame(path, &desc, error)) {
        return false;
    }
    if (!sil_point_at_image(&desc, desc.sprite, draft->file.directory, path, error)) {
        return false;
    }
    draft->file.effect.emitters[emitter] = desc;
    return true;
}

static bool move_image(sil_desc *desc, char *member, const char *from, const char *to,
                       sil_error *error) {
    char image[SIL_PATH_CAPACITY];
    return strcmp(from, to) == 0 || !sil_names_file(member) ||
           (sil_join_path(from, member, image, error) &&
            sil_point_at_image(desc, member, to, image, error));
}

// `path` is the effect's new file, in `folder`.
static bool move_shape_image(sil_desc *desc, const char *from, const char *folder, const char *path,
                             sil_error *error) {
    char *const member = desc->shape.image;
    char image[SIL_PATH_CAPACITY];
    if (sil_names_file(member) && sil_join_path(from, member, image, NULL) &&
        sil_is_unsaved_text_image(image)) {
        return sil_save_text_image(image, path, error) &&
               sil_point_at_image(desc, member, folder, image, error);
    }
    return move_image(desc, member, from, folder, error);
}

static bool move_sprites(sil_effect_file *file, const char *path, sil_error *error) {
    char folder[SIL_PATH_CAPACITY];
    if (!sil_folder_of(path, folder, error)) {
        return false;
    }
    for (int i = 0; i < file->effect.count; i++) {
        sil_desc *const desc = &file->effect.emitters[i];
        bool is_extracted = false;
        if (!sil_extract_sprite(desc, file->directory, path, &is_extracted, error)) {
            return false;
        }
        if ((!is_extracted && !move_image(desc, desc->sprite, file->directory, folder, error)) ||
            !move_shape_image(desc, file->directory, folder, path, error)) {
            return false;
        }
    }
    return true;
}

static bool write_text(sil_text *text, const char *path, sil_error *error) {
    const bool is_written = sil_write_file(path, (const uint8_t *)text->chars, text->length, error);
    sil_free_text(text);
    return is_written;
}

// The sprites' paths already start from the folder of `path`. A field of its own may have grids
// that need files.
static bool write_scene(sil_effect_file *file, const sil_draft_world *world, const char *path,
                        sil_error *error) {
    sil_scene_file scene = {0};
    sil_text text;
    const bool is_written =
        sil_folder_of(path, file->directory, error) &&
        sil_draft_as_scene(file, world, &scene, error) &&
        (world->opened.size > 0 ? sil_write_scene_file(path, &scene, error)
                                : sil_format_scene_as(&scene, path, SIL_FORM_SHORT, &text, error) &&
                                      write_text(&text, path, error));
    sil_free_scene_file(&scene);
    return is_written;
}

static bool write_draft(sil_bytes content, const char *path, sil_error *error) {
    const sil_draft *const draft = content.data;
    sil_effect_file file = draft->file;
    // A name that its user did not choose gives way to the file's.
    if (draft->is_untitled != 0) {
        file.name[0] = '\0';
    }
    sil_draft_world world = sil_empty_draft_world();
    sil_text text = {0};
    const bool is_ready =
        sil_unpack_draft_world(content, &world, error) &&
        sil_validate_effect(&file.effect, error) &&
        sil_check_things(world.things, world.count, error) && move_sprites(&file, path, error) &&
        (sil_needs_scene(&world) || sil_format_effect(&file, SIL_FORM_SHORT, &text, error));
    const bool is_written = !is_ready
                                ? SIL_FAIL_IN(error, "%s was not saved: ", sil_base_name(path))
                            : sil_needs_scene(&world) ? write_scene(&file, &world, path, error)
                                                      : write_text(&text, path, error);
    sil_free_draft_world(&world);
    return is_written && (sil_write_workspace(path, draft, error) ||
                          SIL_FAIL_IN(error, "The effect was saved, but not its workspace: "));
}

static bool read_draft(const char *source, sil_buffer *content, sil_error *error) {
    const sil_load_options options = sil_program_load_options();
    sil_scene_file scene;
    if (!sil_load_scene_with(source, &options, &scene, error)) {
        return false;
    }
    const bool is_read = sil_draft_from_scene(source, &scene, content, error);
    sil_free_scene_file(&scene);
    // The effect opens without a workspace that is broken, and the editor says why.
    if (is_read) {
        sil_read_workspace(source, content->data, NULL);
    }
    return is_read;
}

static bool saves_alike(sil_bytes a, sil_bytes b) {
    const sil_draft *const one = a.data;
    const sil_draft *const other = b.data;
    const sil_effect_file *const first = &one->file;
    const sil_effect_file *const second = &other->file;
    bool are_alike = one->muted == other->muted && one->soloed == other->soloed &&
                     sil_same_workspace(&one->workspace, &other->workspace) &&
                     first->effect.count == second->effect.count &&
                     strcmp(first->name, second->name) == 0 &&
                     sil_same_bytes(sil_world_words_of(a), sil_world_words_of(b));
    for (int i = 0; are_alike && i < first->effect.count; i++) {
        for (size_t field = 0; are_alike && field < sil_desc_field_count(); field++) {
            are_alike = !sil_desc_field_differs(
                sil_desc_field_at(field), &first->effect.emitters[i], &second->effect.emitters[i]);
        }
    }
    return are_alike;
}

// The bits of a copy's second word. Version 1 has only the first.
enum { IS_UNTITLED = 1, HAS_WORKSPACE = 2 };

static bool put_draft(sil_writer *writer, sil_bytes content, sil_error *error) {
    const sil_draft *const draft = content.data;
    sil_draft_world world = sil_empty_draft_world();
    sil_text workspace = {0};
    if (!sil_unpack_draft_world(content, &world, error) ||
        !sil_format_workspace(draft, NULL, &workspace, error)) {
        sil_free_draft_world(&world);
        return false;
    }
    sil_put_text(writer, draft->file.name);
    sil_put_word(writer, (draft->is_untitled != 0 ? IS_UNTITLED : 0) | HAS_WORKSPACE);
    sil_put_text(writer, draft->file.directory);
    sil_put_word(writer, (uint64_t)draft->file.effect.count);
    for (int i = 0; i < draft->file.effect.count; i++) {
        sil_put_word(writer, draft->muted >> i & 1U);
        sil_put_word(writer, draft->soloed >> i & 1U);
        sil_put_desc(writer, &draft->file.effect.emitters[i]);
    }
    sil_put_bytes(writer, (const uint8_t *)workspace.chars, workspace.length);
    sil_free_text(&workspace);
    // The copy of a lone effect ends here.
    sil_put_draft_world(writer, &world);
    sil_free_draft_world(&world);
    return true;
}

static bool is_index(int index, const char *const *names) {
    for (int i = 0; names[i] != NULL; i++) {
        if (i == index) {
            return true;
        }
    }
    return false;
}

// The editor takes any number, but looks up the name of each choice.
static bool has_known_choices(const sil_desc_field *field, const sil_desc *desc) {
    if (field->type == SIL_DESC_CHOICE) {
        int choice = 0;
        memcpy(&choice, (const unsigned char *)desc + field->offset, sizeof choice);
        return is_index(choice, field->choices);
    }
    const int keys = sil_layout_of(field->type).has_keys ? sil_item_count(field, desc) : 0;
    for (int i = 0; i < keys; i++) {
        if (!is_index(sil_get_item(field, desc, i).ease, sil_ease_names())) {
            return false;
        }
    }
    return true;
}

static bool take_emitter(sil_reader *reader, sil_desc *desc, sil_error *error) {
    if (!sil_take_desc(reader, desc, error)) {
        return false;
    }
    for (size_t i = 0; i < sil_desc_field_count(); i++) {
        const sil_desc_field *const field = sil_desc_field_at(i);
        if (!has_known_choices(field, desc)) {
            return SIL_FAIL_FIELD(error, field->name, "%s has a choice that this version lacks",
                                  field->name);
        }
    }
    return true;
}

// The mutes and solos have their own words, which hold for a draft whose names clash too.
static bool take_workspace(sil_reader *reader, sil_draft *draft, sil_error *error) {
    const uint32_t muted = draft->muted;
    const uint32_t soloed = draft->soloed;
    size_t size = 0;
    const char *const text = (const char *)sil_take_bytes(reader, &size);
    const bool is_taken = (!reader->failed || SIL_FAIL(error, "the workspace is malformed")) &&
                          sil_parse_workspace(text, size, NULL, draft, error);
    draft->muted = muted;
    draft->soloed = soloed;
    return is_taken;
}

static bool take_draft(sil_reader *reader, sil_buffer *content, sil_error *error) {
    sil_draft draft;
    memset(&draft, 0, sizeof draft);
    sil_effect *const effect = &draft.file.effect;
    sil_take_text(reader, draft.file.name, sizeof draft.file.name);
    const uint64_t flags = sil_take_at_most(reader, IS_UNTITLED | HAS_WORKSPACE);
    draft.is_untitled = (flags & IS_UNTITLED) != 0;
    sil_reset_workspace(&draft.workspace);
    sil_take_text(reader, draft.file.directory, sizeof draft.file.directory);
    effect->count = (int)sil_take_at_most(reader, SIL_MAX_EMITTERS);
    for (int i = 0; i < effect->count; i++) {
        draft.muted |= (uint32_t)sil_take_bool(reader) << i;
        draft.soloed |= (uint32_t)sil_take_bool(reader) << i;
        if (!take_emitter(reader, &effect->emitters[i], error)) {
            return sil_blame_emitter(error, i);
        }
    }
    sil_draft_world world = sil_empty_draft_world();
    sil_scene_file scene = {0};
    const bool is_taken = (effect->count > 0 || SIL_FAIL(error, "the effect is malformed")) &&
                          ((flags & HAS_WORKSPACE) == 0 || take_workspace(reader, &draft, error)) &&
                          sil_take_draft_world(reader, &world, error) &&
                          sil_draft_as_scene(&draft.file, &world, &scene, error) &&
                          sil_pack_draft(&draft, &world, content, error);
    sil_free_scene_file(&scene);
    sil_free_draft_world(&world);
    return is_taken;
}

static void copy_workspace(sil_bytes from, sil_buffer *to) {
    const sil_draft *const source = from.data;
    sil_draft *const draft = to->data;
    const uint32_t all = (1U << draft->file.effect.count) - 1;
    memcpy(&draft->workspace, &source->workspace, sizeof draft->workspace);
    draft->muted = source->muted & all;
    draft->soloed = source->soloed & all;
}

const sil_document_kind sil_draft_kind = {"effect",    ".json",   read_draft, write_draft,
                                          saves_alike, put_draft, take_draft, copy_workspace};
