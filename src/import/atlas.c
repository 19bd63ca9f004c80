#include "import/atlas.h"

#include <stdlib.h>
#include <string.h>

#include <SDL_stdinc.h>

#include "import/repeats.h"
#include "import/texture.h"
#include "io/json/effect_file.h"
#include "sillage/image.h"

enum { MOST_BYTES = 1 << 20, MOST_CANDIDATES = 256, MOST_PIXELS = 2 * 4096 * 4096 };

void sil_close_atlas(sil_atlas *atlas) {
    cJSON_Delete(atlas->tree);
    sil_sdl_free_image(&atlas->image);
    *atlas = (sil_atlas){0};
}

const cJSON *sil_atlas_frame(const sil_atlas *atlas, const char *name) {
    for (const cJSON *at = atlas->frames != NULL ? atlas->frames->child : NULL; at; at = at->next) {
        if (strcmp(at->string ? at->string : sil_text_of(sil_member(at, "filename")), name) == 0) {
            return at;
        }
    }
    return NULL;
}

static bool read_image(sil_import_job *job, const char *path, sil_atlas *atlas, sil_error *error) {
    const char *const name = sil_text_of(sil_member(sil_member(atlas->tree, "meta"), "image"));
    char folder[SIL_PATH_CAPACITY];
    char image[SIL_PATH_CAPACITY];
    if (!sil_folder_of(path, folder, error)) {
        return false;
    }
    if (!sil_locate_texture(folder, name, image)) {
        return SIL_FAIL(error, "meta.image is \"%s\", and there is no such file beside the atlas",
                        sil_excerpt_of(name, strlen(name)).text);
    }
    return sil_read_texture(job, image, &atlas->image, error);
}

bool sil_may_be_atlas(const char *path) {
    sil_text text = {0};
    const bool is_text =
        sil_is_regular_file(path) && sil_read_text_file(path, SIL_JSON_MOST_BYTES, &text, NULL);
    const bool has_object = is_text && strchr(text.chars, '{') != NULL;
    sil_free_text(&text);
    return has_object;
}

static bool read_frames(const char *path, sil_atlas *atlas, sil_error *error) {
    sil_text bytes;
    if (!sil_read_file(path, MOST_BYTES, &bytes, error)) {
        return false;
    }
    atlas->tree = sil_parse_json(bytes.chars, bytes.length, error);
    sil_free_text(&bytes);
    atlas->frames = sil_member(atlas->tree, "frames");
    if (atlas->tree != NULL && atlas->frames == NULL) {
        sil_set_error(error, "it has no \"frames\"; expected an image or a TexturePacker atlas");
    }
    return atlas->frames != NULL || SIL_FAIL_IN(error, "%s: ", path);
}

static bool finish_opening(sil_import_job *job, const char *path, sil_atlas *atlas,
                           sil_error *error) {
    sil_note_input(job->options, path);
    return (sil_check_repeats(atlas->tree, SIL_KEYS_EXACT, error) &&
            read_image(job, path, atlas, error)) ||
           SIL_FAIL_IN(error, "%s: ", path);
}

bool sil_open_atlas(sil_import_job *job, const char *path, sil_atlas *atlas, sil_error *error) {
    if (read_frames(path, atlas, error) && finish_opening(job, path, atlas, error)) {
        return true;
    }
    sil_close_atlas(atlas);
    return false;
}

// Most files that are tried are no atlas, so only one that has the frame is worth a warning.
static bool open_if_it_has(sil_import_job *job, const char *path, const char *wanted,
                           sil_atlas *atlas) {
    if (sil_is_regular_file(path) && read_frames(path, atlas, NULL) &&
        sil_atlas_frame(atlas, wanted) != NULL) {
        sil_error cause;
        if (finish_opening(job, path, atlas, &cause)) {
            return true;
        }
        sil_lose(job, "atlas", "%s", cause.message);
    }
    sil_heed_memory(job);
    sil_close_atlas(atlas);
    return false;
}

// The first JSON files of a folder in the order of their names, so that every system finds the
// same.
typedef struct candidates {
    sil_import_job *job;
    char *names[MOST_CANDIDATES + 1]; // The last is room for the one that drops out.
    int count;
} candidates;

static bool add_candidate(const char *name, void *user) {
    candidates *const list = user;
    const char *const dot = strrchr(name, '.');
    if (dot == NULL || SDL_strcasecmp(dot, ".json") != 0) {
        return true;
    }
    char *const copy = SDL_strdup(name);
    if (copy == NULL) {
        sil_refuse(list->job, "not enough memory to read it");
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

static bool search(sil_import_job *job, const char *folder, const char *wanted, sil_atlas *atlas) {
    candidates list = {.job = job};
    if (!sil_visit_folder(folder, add_candidate, &list)) {
        sil_heed_memory(job);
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

bool sil_find_atlas(sil_import_job *job, const char *wanted, sil_atlas *atlas) {
    const char *const folder = job->result->file.directory;
    char images[SIL_PATH_CAPACITY];
    return search(job, folder, wanted, atlas) ||
           (sil_join_path(folder, "images", images, NULL) && search(job, images, wanted, atlas));
}

typedef struct box {
    int x, y, w, h;
} box;

static box box_at(sil_import_job *job, const cJSON *frame, const char *key, box absent) {
    const cJSON *const value = sil_member(frame, key);
    return (box){(int)sil_number_at(job, value, "x", absent.x),
                 (int)sil_number_at(job, value, "y", absent.y),
                 (int)sil_number_at(job, value, "w", absent.w),
                 (int)sil_number_at(job, value, "h", absent.h)};
}

static bool fits(box part, int width, int height) {
    return part.x >= 0 && part.y >= 0 && part.w > 0 && part.h > 0 && part.x + part.w <= width &&
           part.y + part.h <= height;
}

bool sil_cut_frame(sil_import_job *job, const sil_atlas *atlas, const cJSON *frame,
                   sil_image *image, sil_error *error) {
    const box from = box_at(job, frame, "frame", (box){0});
    const box whole = box_at(job, frame, "sourceSize", from);
    const box to = box_at(job, frame, "spriteSourceSize", (box){0});
    const bool is_turned = sil_flag_at(frame, "rotated"); // A quarter turn clockwise.
    const box packed = is_turned ? (box){from.x, from.y, from.h, from.w} : from;
    if (!fits(packed, atlas->image.width, atlas->image.height) ||
        !fits((box){to.x, to.y, from.w, from.h}, whole.w, whole.h) ||
        whole.w > SIL_SDL_MAX_IMAGE_SIDE || whole.h > SIL_SDL_MAX_IMAGE_SIDE) {
        return SIL_FAIL(error, "a frame does not fit its atlas");
    }
    const size_t count = (size_t)whole.w * (size_t)whole.h;
    job->decoded_pixels += count;
    sil_rgba8 *const pixels =
        job->decoded_pixels <= MOST_PIXELS ? calloc(count, sizeof *pixels) : NULL;
    if (pixels == NULL) {
        return SIL_FAIL(error, "the atlas's frames need too much memory");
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
