// Atlases in the JSON of TexturePacker and Aseprite. Both write many keys that say nothing of where
// a frame is, so unknown keys are passed over.
#include "io/json/atlas_file.h"

#include <stdlib.h>
#include <string.h>

#include "art/art.h"
#include "io/json/json.h"
#include "sillage/canvas.h"

typedef struct atlas_reader {
    sil_atlas_def def;
    sil_atlas_frame *frames;
    sil_atlas_animation *animations;
    int **steps; // The frames of each animation.
    size_t step_count;
    char image[SIL_PATH_SIZE];
} atlas_reader;

static bool require(const sil_json *object, const char *key, sil_json *value, sil_error *error) {
    *value = sil_json_member(object, key);
    return value->item != NULL || SIL_JSON_FAIL(object, error, "expected \"%s\" in it", key);
}

static bool read_int(const sil_json *object, const char *key, int most, int *result,
                     sil_error *error) {
    sil_json value;
    int64_t whole = 0;
    const bool ok =
        require(object, key, &value, error) && sil_json_whole(value, 0, most, &whole, error);
    *result = (int)whole;
    return ok;
}

// An absent object leaves both as they are.
static bool read_pixels(sil_json object, const char *first_key, int *first, const char *second_key,
                        int *second, sil_error *error) {
    return object.item == NULL ||
           (read_int(&object, first_key, SIL_MAX_CANVAS_SIDE, first, error) &&
            read_int(&object, second_key, SIL_MAX_CANVAS_SIDE, second, error));
}

static bool read_text(const sil_json *object, const char *key, const char **text,
                      sil_error *error) {
    sil_json value;
    if (!require(object, key, &value, error)) {
        return false;
    }
    *text = cJSON_GetStringValue(value.item);
    return *text != NULL || SIL_JSON_FAIL(&value, error, "expected a string");
}

// In the hash form its name is its key, and in the array form its "filename".
static bool read_frame(const sil_json *object, sil_atlas_frame *frame, sil_error *error) {
    sil_json packed;
    frame->name = object->item->string;
    if (!require(object, "frame", &packed, error) ||
        (frame->name == NULL && !read_text(object, "filename", &frame->name, error)) ||
        !read_pixels(packed, "x", &frame->x, "y", &frame->y, error) ||
        !read_pixels(packed, "w", &frame->width, "h", &frame->height, error)) {
        return false;
    }
    frame->full_width = frame->width;
    frame->full_height = frame->height;
    float milliseconds = 0;
    const bool ok = sil_json_bool(sil_json_member(object, "rotated"), &frame->is_rotated, error) &&
                    read_pixels(sil_json_member(object, "sourceSize"), "w", &frame->full_width, "h",
                                &frame->full_height, error) &&
                    read_pixels(sil_json_member(object, "spriteSourceSize"), "x", &frame->left, "y",
                                &frame->top, error) &&
                    sil_json_float(sil_json_member(object, "duration"), &milliseconds, error);
    frame->seconds = milliseconds / 1000;
    return ok;
}

// Aseprite's "inner padding" grows a frame's rectangle on all sides, but not its spriteSourceSize.
static void drop_inner_padding(const sil_json *object, sil_atlas_frame *frame) {
    int width = frame->width;
    int height = frame->height;
    if (!read_pixels(sil_json_member(object, "spriteSourceSize"), "w", &width, "h", &height,
                     NULL)) {
        return;
    }
    const int padding = (frame->width - width) / 2;
    if (padding > 0 && frame->width == width + 2 * padding &&
        frame->height == height + 2 * padding) {
        frame->x += padding;
        frame->y += padding;
        frame->width = width;
        frame->height = height;
    }
}

static bool read_frames(const sil_json *list, atlas_reader *reader, sil_error *error) {
    const int count = cJSON_GetArraySize(list->item);
    if (count < 1 || count > SIL_MAX_ATLAS_FRAMES) {
        return SIL_FAIL_AS(error, count < 1 ? SIL_ERROR_INVALID : SIL_ERROR_TOO_LARGE,
                           "the atlas has %d frames; it must have from 1 to %d", count,
                           SIL_MAX_ATLAS_FRAMES);
    }
    reader->def.frames = reader->frames = calloc((size_t)count, sizeof *reader->frames);
    if (reader->frames == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for %d frames", count);
    }
    for (sil_json at = sil_json_first(list); at.item != NULL; at = sil_json_next(at)) {
        sil_atlas_frame *const frame = &reader->frames[reader->def.frame_count++];
        if (!read_frame(&at, frame, error)) {
            return false;
        }
        drop_inner_padding(&at, frame);
    }
    return true;
}

// Room for the frames of one more animation, or NULL.
static int *add_animation(atlas_reader *reader, const char *name, int count, sil_error *error) {
    if (reader->step_count + (size_t)count > SIL_MAX_ATLAS_STEPS) {
        sil_set_error_as(error, SIL_ERROR_TOO_LARGE, "the animations show over %d frames in all",
                         SIL_MAX_ATLAS_STEPS);
        return NULL;
    }
    int *const steps = malloc(((size_t)count + 1) * sizeof *steps); // Never malloc(0).
    if (steps == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for %d frames", count);
        return NULL;
    }
    reader->steps[reader->def.animation_count] = steps;
    reader->step_count += (size_t)count;
    reader->animations[reader->def.animation_count++] = (sil_atlas_animation){name, steps, count};
    return steps;
}

// Aseprite's. Going there and back shows each end once, so that it loops evenly.
static bool read_tag(const sil_json *tag, atlas_reader *reader, sil_error *error) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse",
                                             NULL};
    const char *name = NULL;
    int from = 0;
    int to = 0;
    int direction = 0;
    if (!read_text(tag, "name", &name, error) ||
        !read_int(tag, "to", reader->def.frame_count - 1, &to, error) ||
        !read_int(tag, "from", to, &from, error) ||
        !sil_json_choice(sil_json_member(tag, "direction"), directions, &direction, error)) {
        return false;
    }
    const bool is_reversed = direction % 2 == 1;
    const int span = to - from;
    const int count = direction >= 2 && span > 0 ? 2 * span : span + 1;
    int *const steps = add_animation(reader, name, count, error);
    for (int i = 0; steps != NULL && i < count; i++) {
        const int away = i <= span ? i : count - i;
        steps[i] = is_reversed ? to - away : from + away;
    }
    return steps != NULL;
}

typedef struct named_frame {
    const char *name;
    int index;
} named_frame;

static int compare_names(const void *first, const void *second) {
    return strcmp(((const named_frame *)first)->name, ((const named_frame *)second)->name);
}

static bool read_list(const sil_json *list, const named_frame *sorted, atlas_reader *reader,
                      sil_error *error) {
    if (list->item->string == NULL || !cJSON_IsArray(list->item)) {
        return SIL_JSON_FAIL(list, error, "expected a name and a list of frames' names");
    }
    int *steps = add_animation(reader, list->item->string, cJSON_GetArraySize(list->item), error);
    for (sil_json at = sil_json_first(list); steps != NULL && at.item != NULL;
         at = sil_json_next(at)) {
        const named_frame wanted = {cJSON_GetStringValue(at.item), 0};
        const named_frame *const found =
            wanted.name == NULL ? NULL
                                : bsearch(&wanted, sorted, (size_t)reader->def.frame_count,
                                          sizeof *sorted, compare_names);
        if (found == NULL) {
            return SIL_JSON_FAIL(&at, error, "expected the name of one of the frames");
        }
        *steps++ = found->index;
    }
    return steps != NULL;
}

// TexturePacker's, as it writes them for PixiJS: lists of frames by name.
static bool read_lists(const sil_json *lists, atlas_reader *reader, sil_error *error) {
    const int count = reader->def.frame_count;
    named_frame *const sorted = malloc((size_t)count * sizeof *sorted);
    if (sorted == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for %d frames", count);
    }
    for (int i = 0; i < count; i++) {
        sorted[i] = (named_frame){reader->frames[i].name, i};
    }
    qsort(sorted, (size_t)count, sizeof *sorted, compare_names);
    bool ok = true;
    for (sil_json at = sil_json_first(lists); ok && at.item != NULL; at = sil_json_next(at)) {
        ok = read_list(&at, sorted, reader, error);
    }
    free(sorted);
    return ok;
}

static bool read_animations(sil_json tags, sil_json lists, atlas_reader *reader, sil_error *error) {
    const int count = cJSON_GetArraySize(tags.item) + cJSON_GetArraySize(lists.item);
    if (count == 0) {
        return true;
    }
    reader->def.animations = reader->animations = calloc((size_t)count, sizeof *reader->animations);
    reader->steps = calloc((size_t)count, sizeof *reader->steps);
    if (reader->animations == NULL || reader->steps == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for %d animations", count);
    }
    for (sil_json at = sil_json_first(&tags); at.item != NULL; at = sil_json_next(at)) {
        if (!read_tag(&at, reader, error)) {
            return false;
        }
    }
    return read_lists(&lists, reader, error);
}

// Aseprite may write the whole path that the image had where it was exported. If nothing is there,
// the image is the file of that name beside the atlas.
static bool read_image_path(const sil_json *owner, const char *path, atlas_reader *reader,
                            sil_error *error) {
    char name[SIL_PATH_SIZE] = "";
    char folder[SIL_PATH_SIZE];
    if (!sil_json_string(sil_json_member(owner, "image"), name, sizeof name, error)) {
        return false;
    }
    if (name[0] == '\0') {
        return true;
    }
    for (char *at = strchr(name, '\\'); at != NULL; at = strchr(at, '\\')) {
        *at = '/';
    }
    const bool has_moved = (name[0] == '/' || name[1] == ':') && !sil_file_exists(name);
    reader->def.image = reader->image;
    return sil_folder_of(path, folder, error) &&
           sil_join_path(folder, has_moved ? sil_base_name(name) : name, reader->image, error);
}

static bool read_document(const sil_json *root, const char *path, atlas_reader *reader,
                          sil_error *error) {
    // For Phaser, TexturePacker lists each image with its frames under "textures".
    const sil_json pages = sil_json_member(root, "textures");
    if (sil_json_length(&pages) > 1) {
        return SIL_FAIL(error, "the atlas has %zu images; export one atlas for each",
                        sil_json_length(&pages));
    }
    const bool has_page = sil_json_length(&pages) == 1;
    const sil_json page = has_page ? sil_json_first(&pages) : *root;
    const sil_json frames = sil_json_member(&page, "frames");
    const sil_json meta = sil_json_member(root, "meta");
    if (!cJSON_IsObject(frames.item) && !cJSON_IsArray(frames.item)) {
        return SIL_FAIL(error, "it has no \"frames\"; expected an atlas in the JSON of "
                               "TexturePacker or Aseprite");
    }
    return read_frames(&frames, reader, error) &&
           read_animations(sil_json_member(&meta, "frameTags"), sil_json_member(root, "animations"),
                           reader, error) &&
           read_image_path(has_page ? &page : &meta, path, reader, error);
}

sil_atlas *sil_parse_atlas(const sil_host *host, const char *text, size_t length, const char *path,
                           sil_error *error) {
    cJSON *const tree = sil_parse_json(text, length, error);
    atlas_reader reader = {0};
    sil_atlas *const atlas =
        tree != NULL && read_document(&(sil_json){.item = tree}, path, &reader, error)
            ? sil_create_atlas(host, &reader.def, error)
            : NULL;
    if (atlas == NULL) {
        sil_prefix_error(error, "%s: ", path);
    }
    for (int i = 0; i < reader.def.animation_count; i++) {
        free(reader.steps[i]);
    }
    free(reader.steps);
    free(reader.animations);
    free(reader.frames);
    cJSON_Delete(tree);
    return atlas;
}

sil_atlas *sil_read_atlas(const sil_host *host, const char *path, sil_text *bytes,
                          sil_error *error) {
    *bytes = (sil_text){0};
    // It is read again for its image's name and at each reload, which a pipe would not bear.
    const sil_file_kind kind = sil_inspect_file(path).kind;
    if (kind == SIL_FILE_PIPE || kind == SIL_FILE_DEVICE) {
        sil_set_error(error, "%s: not a regular file; expected an atlas", path);
        return NULL;
    }
    return sil_read_file(path, SIL_JSON_MOST_BYTES, bytes, error)
               ? sil_parse_atlas(host, bytes->chars, bytes->length, path, error)
               : NULL;
}

sil_atlas *sil_load_atlas(const sil_host *host, const char *path, sil_error *error) {
    sil_text bytes;
    sil_atlas *const atlas = sil_read_atlas(host, path, &bytes, error);
    sil_free_text(&bytes);
    return atlas;
}

bool sil_list_sprite_files(const char *directory, const sil_desc *desc,
                           void (*visit)(const char *path, void *user), void *user) {
    char path[SIL_PATH_SIZE];
    if (desc->shape.type == SIL_SHAPE_IMAGE && sil_names_file(desc->shape.image) &&
        sil_join_path(directory, desc->shape.image, path, NULL)) {
        visit(path, user);
    }
    if (sil_is_built_in_sprite(desc->sprite) ||
        !sil_join_path(directory, desc->sprite, path, NULL)) {
        return true;
    }
    visit(path, user);
    const sil_host host = sil_default_host();
    sil_error cause = {0};
    sil_atlas *const atlas =
        desc->sprite_frame[0] != '\0' ? sil_load_atlas(&host, path, &cause) : NULL;
    if (atlas != NULL && sil_get_atlas_def(atlas)->image != NULL) {
        visit(sil_get_atlas_def(atlas)->image, user);
    }
    sil_destroy_atlas(atlas);
    return cause.code != SIL_ERROR_MEMORY;
}
