// Gathers an emitter's textures, from image files and TexturePacker's JSON atlases, into one sheet.
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <SDL_stdinc.h>

#include "import/texture.h"

enum {
    MOST_FRAMES = 256,
    MOST_ATLAS_BYTES = 1 << 20,
    MOST_CANDIDATES = 256,
    MOST_PIXELS = 2 * 4096 * 4096
};

// All zeros while no atlas is open.
typedef struct texture_atlas {
    cJSON *tree;
    const cJSON *frames;
    sil_image image;
} texture_atlas;

static void close_atlas(texture_atlas *atlas) {
    cJSON_Delete(atlas->tree);
    sil_sdl_free_image(&atlas->image);
    *atlas = (texture_atlas){0};
}

static const cJSON *find_frame(const texture_atlas *atlas, const char *name) {
    for (const cJSON *at = atlas->frames != NULL ? atlas->frames->child : NULL; at; at = at->next) {
        if (strcmp(at->string ? at->string : sil_text_of(sil_member(at, "filename")), name) == 0) {
            return at;
        }
    }
    return NULL;
}

static bool read_atlas_image(sil_import_job *job, const char *path, texture_atlas *atlas,
                             sil_error *error) {
    const char *const name = sil_text_of(sil_member(sil_member(atlas->tree, "meta"), "image"));
    char folder[SIL_PATH_CAPACITY];
    char image[SIL_PATH_CAPACITY];
    if (!sil_check_repeats(atlas->tree, SIL_KEYS_EXACT, error) ||
        !sil_folder_of(path, folder, error)) {
        return false;
    }
    if (!sil_locate_texture(folder, name, image)) {
        return SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND,
                           "meta.image is \"%s\", and there is no such file beside the atlas",
                           sil_excerpt_of(name, strlen(name)).text);
    }
    return sil_read_texture(job, image, &atlas->image, error);
}

static bool parse_atlas(const sil_text *bytes, texture_atlas *atlas, sil_error *error) {
    atlas->tree = sil_parse_json(bytes->chars, bytes->length, error);
    atlas->frames = sil_member(atlas->tree, "frames");
    return atlas->tree != NULL &&
           (atlas->frames != NULL ||
            SIL_FAIL(error, "it has no \"frames\"; expected an image or a TexturePacker atlas"));
}

// Most files that are tried are no atlas, so only one that has the frame is worth a warning.
static bool open_if_it_has(sil_import_job *job, const char *path, const char *wanted,
                           texture_atlas *atlas) {
    sil_text bytes = {0};
    sil_error cause = {0};
    const bool has_frame = sil_is_regular_file(path) &&
                           sil_read_file(path, MOST_ATLAS_BYTES, &bytes, &cause) &&
                           parse_atlas(&bytes, atlas, &cause) && find_frame(atlas, wanted) != NULL;
    sil_free_text(&bytes);
    if (has_frame) {
        sil_note_input(job->options, path);
        if (read_atlas_image(job, path, atlas, &cause)) {
            return true;
        }
        sil_prefix_error(&cause, "%s: ", path);
        sil_lose(job, "atlas", "%s", cause.message);
    }
    close_atlas(atlas);
    return sil_stop_if_out_of_memory(job, &cause);
}

// A folder's first JSON files, sorted by name so that every system finds the same atlas.
typedef struct atlas_candidates {
    sil_import_job *job;
    char *names[MOST_CANDIDATES + 1]; // The last is room for the one that drops out.
    int count;
} atlas_candidates;

static bool add_candidate(const char *name, void *user) {
    atlas_candidates *const list = user;
    const char *const dot = strrchr(name, '.');
    if (dot == NULL || SDL_strcasecmp(dot, ".json") != 0) {
        return true;
    }
    char *const copy = SDL_strdup(name);
    if (copy == NULL) {
        sil_refuse_for_memory(list->job);
        return false;
    }
    int at = list->count++;
    for (; at > 0 && strcmp(list->names[at - 1], name) > 0; at--) {
        list->names[at] = list->names[at - 1];
    }
    list->names[at] = copy;
    if (list->count > MOST_CANDIDATES) {
        SDL_free(list->names[--list->count]);
    }
    return true;
}

static bool search_folder(sil_import_job *job, const char *folder, const char *wanted,
                          texture_atlas *atlas) {
    atlas_candidates list = {.job = job};
    if (!sil_visit_folder(folder, add_candidate, &list) && errno == ENOMEM) {
        sil_refuse_for_memory(job);
    }
    bool is_found = false;
    for (int i = 0; i < list.count; i++) {
        char path[SIL_PATH_CAPACITY];
        is_found = is_found || (sil_join_path(folder, list.names[i], path, NULL) &&
                                open_if_it_has(job, path, wanted, atlas));
        SDL_free(list.names[i]);
    }
    return is_found;
}

// The first atlas with that frame in the effect's folder, or else in its images folder.
static bool find_atlas(sil_import_job *job, const char *wanted, texture_atlas *atlas) {
    const char *const folder = job->result->file.directory;
    char images[SIL_PATH_CAPACITY];
    return search_folder(job, folder, wanted, atlas) ||
           (sil_join_path(folder, "images", images, NULL) &&
            search_folder(job, images, wanted, atlas));
}

typedef struct frame_rect {
    int x, y, w, h;
} frame_rect;

static frame_rect rect_at(sil_import_job *job, const cJSON *frame, const char *key,
                          frame_rect absent) {
    const cJSON *const value = sil_member(frame, key);
    return (frame_rect){(int)sil_number_at(job, value, "x", absent.x),
                        (int)sil_number_at(job, value, "y", absent.y),
                        (int)sil_number_at(job, value, "w", absent.w),
                        (int)sil_number_at(job, value, "h", absent.h)};
}

static bool fits(frame_rect part, int width, int height) {
    return part.x >= 0 && part.y >= 0 && part.w > 0 && part.h > 0 && part.x + part.w <= width &&
           part.y + part.h <= height;
}

// Copies a frame out of the atlas, upright and with its trimmed border put back.
static bool cut_frame(sil_import_job *job, const texture_atlas *atlas, const cJSON *frame,
                      sil_image *image, sil_error *error) {
    const frame_rect from = rect_at(job, frame, "frame", (frame_rect){0});
    const frame_rect whole = rect_at(job, frame, "sourceSize", from);
    const frame_rect to = rect_at(job, frame, "spriteSourceSize", (frame_rect){0});
    const bool is_turned = sil_flag_at(frame, "rotated"); // A quarter turn clockwise.
    const frame_rect packed = is_turned ? (frame_rect){from.x, from.y, from.h, from.w} : from;
    if (!fits(packed, atlas->image.width, atlas->image.height) ||
        !fits((frame_rect){to.x, to.y, from.w, from.h}, whole.w, whole.h) ||
        whole.w > SIL_SDL_MAX_IMAGE_SIDE || whole.h > SIL_SDL_MAX_IMAGE_SIDE) {
        return SIL_FAIL(error, "a frame does not fit its atlas");
    }
    const size_t count = (size_t)whole.w * (size_t)whole.h;
    job->decoded_pixels += count;
    if (job->decoded_pixels > MOST_PIXELS) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "the atlas's frames need too much memory");
    }
    sil_rgba8 *const pixels = calloc(count, sizeof *pixels);
    if (pixels == NULL) {
        sil_refuse_for_memory(job);
        return SIL_FAIL_MEMORY(error, "not enough memory for a frame");
    }
    for (int y = 0; y < from.h; y++) {
        for (int x = 0; x < from.w; x++) {
            const int column = from.x + (is_turned ? from.h - 1 - y : x);
            const int row = from.y + (is_turned ? x : y);
            pixels[(to.y + y) * whole.w + to.x + x] =
                atlas->image.pixels[row * atlas->image.width + column];
        }
    }
    *image = (sil_image){whole.w, whole.h, pixels};
    return true;
}

typedef struct frame_list {
    sil_import_job *job;
    const char *key;
    texture_atlas atlas;
    bool has_searched; // For an atlas, which is done at most once.
    sil_image images[MOST_FRAMES];
    const char *names[MOST_FRAMES];
    int image_count;
    int frames[MOST_FRAMES]; // Indices of images.
    int frame_count;
} frame_list;

void sil_adopt_sheet(sil_import_job *job, sil_image image, sil_desc *desc) {
    sil_import *const result = job->result;
    result->sheets[result->sheet_count++] = image;
    // A bare word would be taken for a built-in sprite.
    const char *const start = strchr(job->file_name, '.') == NULL ? "./" : "";
    char number[16] = "";
    if (result->sheet_count > 1) {
        snprintf(number, sizeof number, "#%d", result->sheet_count);
    }
    if (snprintf(desc->sprite, sizeof desc->sprite, "%s%s%s", start, job->file_name, number) >=
        SIL_SPRITE_CAPACITY) {
        sil_refuse(job, "the file's name is too long to name a sprite");
    }
}

static void repeat_frame(frame_list *list, int image, double count) {
    for (int i = 0; i < count; i++) {
        if (list->frame_count == MOST_FRAMES) {
            sil_lose(list->job, list->key, "only the first %d frames are kept", MOST_FRAMES);
            return;
        }
        list->frames[list->frame_count++] = image;
    }
}

static void add_image(frame_list *list, const char *name, sil_image image, double count) {
    if (list->image_count == MOST_FRAMES) {
        sil_sdl_free_image(&image);
        sil_lose(list->job, list->key, "only the first %d frames are kept", MOST_FRAMES);
        return;
    }
    list->names[list->image_count] = name;
    list->images[list->image_count] = image;
    repeat_frame(list, list->image_count++, count);
}

static bool load_named(frame_list *list, const char *name, sil_image *image, sil_error *error) {
    if (find_frame(&list->atlas, name) == NULL) {
        if (sil_find_texture(list->job, name, image, error)) {
            return true;
        }
        if (!list->has_searched && list->atlas.tree == NULL) {
            list->has_searched = true;
            find_atlas(list->job, name, &list->atlas);
        }
    }
    const cJSON *const frame = find_frame(&list->atlas, name);
    return frame != NULL && cut_frame(list->job, &list->atlas, frame, image, error);
}

static void add_named(frame_list *list, const cJSON *item) {
    const char *const name = sil_text_of(cJSON_IsObject(item) ? sil_member(item, "texture") : item);
    const double count = fmax(1, sil_number_at(list->job, item, "count", 1));
    for (int i = 0; i < list->image_count; i++) {
        if (strcmp(list->names[i], name) == 0) {
            repeat_frame(list, i, count);
            return;
        }
    }
    sil_image image;
    sil_error error;
    if (load_named(list, name, &image, &error)) {
        add_image(list, name, image, count);
    } else {
        sil_lose(list->job, list->key, "%s", error.message);
    }
}

// A file of the options is an image, or else an atlas if it is text with a brace in it.
static bool add_given_file(frame_list *list, const char *path, sil_text *bytes, sil_error *error) {
    sil_image image;
    if (sil_decode_texture(list->job, bytes->chars, bytes->length, &image, error)) {
        add_image(list, path, image, 1);
        return true;
    }
    const size_t size = bytes->length;
    sil_error cause = {0};
    if (!sil_decode_text(bytes, &cause) || strchr(bytes->chars, '{') == NULL) {
        return sil_stop_if_out_of_memory(list->job, &cause);
    }
    if (list->atlas.tree != NULL) {
        return SIL_FAIL(error, "only one atlas may be given");
    }
    return sil_check_file_size(size, MOST_ATLAS_BYTES, error) &&
           parse_atlas(bytes, &list->atlas, error) &&
           read_atlas_image(list->job, path, &list->atlas, error);
}

static void add_given(frame_list *list) {
    const sil_import_options *const options = list->job->options;
    for (size_t i = 0; i < options->texture_count; i++) {
        const char *const path = options->textures[i];
        sil_note_input(options, path);
        sil_text bytes = {0};
        sil_error error;
        if (!sil_read_file(path, SIL_MOST_TEXTURE_BYTES, &bytes, &error)) {
            sil_refuse_as(list->job, error.code, "--texture: %s", error.message);
        } else if (!add_given_file(list, path, &bytes, &error)) {
            sil_refuse_as(list->job, error.code, "--texture: %s: %s", path, error.message);
        }
        sil_free_text(&bytes);
    }
}

static void add_whole_atlas(frame_list *list) {
    for (const cJSON *frame = list->atlas.frames->child; frame != NULL; frame = frame->next) {
        sil_image image;
        sil_error error;
        if (cut_frame(list->job, &list->atlas, frame, &image, &error)) {
            add_image(list, "", image, 1);
        } else {
            sil_lose(list->job, list->key, "%s", error.message);
        }
    }
}

static void gather(frame_list *list, const cJSON *names) {
    add_given(list);
    if (list->frame_count > 0) {
        return;
    }
    if (cJSON_IsString(names)) {
        add_named(list, names);
    } else if (names != NULL && names->child != NULL) {
        int index = 0;
        for (const cJSON *at = names->child; at != NULL && index <= MOST_FRAMES; at = at->next) {
            add_named(list, at);
            index++;
        }
    } else if (list->atlas.frames != NULL) {
        add_whole_atlas(list);
    }
}

// Each image keeps its scale, in the middle of a cell that fits the largest.
static sil_vec2 pack(frame_list *list, sil_desc *desc) {
    int width = 1;
    int height = 1;
    for (int i = 0; i < list->image_count; i++) {
        width = list->images[i].width > width ? list->images[i].width : width;
        height = list->images[i].height > height ? list->images[i].height : height;
    }
    const int most_columns = SIL_SDL_MAX_IMAGE_SIDE / width;
    const int most_frames = most_columns * (SIL_SDL_MAX_IMAGE_SIDE / height);
    if (list->frame_count > most_frames) {
        sil_lose(list->job, list->key, "only %d frames fit one sheet", most_frames);
    }
    const int count = list->image_count == 1 ? 1 : (int)fmin(list->frame_count, most_frames);
    const int columns =
        (int)fmin(most_columns, fmin(count, ceil(sqrt(count * (double)height / width))));
    const int rows = (count + columns - 1) / columns;
    const int stride = columns * width;
    sil_rgba8 *const pixels = calloc((size_t)stride * (size_t)(rows * height), sizeof *pixels);
    if (pixels == NULL) {
        sil_refuse_for_memory(list->job);
        return (sil_vec2){1, 1};
    }
    for (int i = 0; i < count; i++) {
        const sil_image *const image = &list->images[list->frames[i]];
        const int left = i % columns * width + (width - image->width) / 2;
        const int top = i / columns * height + (height - image->height) / 2;
        for (ptrdiff_t y = 0; y < image->height; y++) {
            memcpy(pixels + (top + y) * stride + left, image->pixels + y * image->width,
                   (size_t)image->width * sizeof *pixels);
        }
    }
    sil_adopt_sheet(list->job, (sil_image){stride, rows * height, pixels}, desc);
    desc->flipbook.columns = (uint32_t)columns;
    desc->flipbook.rows = (uint32_t)rows;
    desc->flipbook.frames = count == columns * rows ? 0 : (uint32_t)count;
    return (sil_vec2){(float)width, (float)height};
}

sil_vec2 sil_pack_sheet(sil_import_job *job, const char *key, const cJSON *list, sil_desc *desc) {
    frame_list frames = {.job = job, .key = key};
    gather(&frames, list);
    close_atlas(&frames.atlas);
    sil_vec2 size = {SIL_FALLBACK_PIXELS, SIL_FALLBACK_PIXELS};
    if (frames.frame_count > 0) {
        size = pack(&frames, desc);
    } else {
        sil_lose(job, key,
                 "no texture, so a soft disc of %d pixels stands in; name one with "
                 "sillage import --texture",
                 SIL_FALLBACK_PIXELS);
    }
    for (int i = 0; i < frames.image_count; i++) {
        sil_sdl_free_image(&frames.images[i]);
    }
    return size;
}
