#include "import/sheet.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "import/atlas.h"
#include "import/texture.h"
#include "sillage/image.h"

enum { MOST_FRAMES = 256 };

typedef struct frame_list {
    sil_import_job *job;
    const char *key;
    sil_atlas atlas;
    bool has_searched;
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
    if (sil_atlas_frame(&list->atlas, name) == NULL) {
        if (sil_find_texture(list->job, name, image, error)) {
            return true;
        }
        if (!list->has_searched && list->atlas.tree == NULL) {
            list->has_searched = true;
            sil_find_atlas(list->job, name, &list->atlas);
        }
    }
    const cJSON *const frame = sil_atlas_frame(&list->atlas, name);
    return frame != NULL && sil_cut_frame(list->job, &list->atlas, frame, image, error);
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

static void add_given(frame_list *list) {
    const sil_import_options *const options = list->job->options;
    for (size_t i = 0; i < options->texture_count; i++) {
        const char *const path = options->textures[i];
        sil_image image;
        sil_error error;
        if (sil_may_be_atlas(path)) {
            if (list->atlas.tree != NULL) {
                sil_refuse(list->job, "--texture: %s: only one atlas may be given", path);
            } else if (!sil_open_atlas(list->job, path, &list->atlas, &error)) {
                sil_refuse(list->job, "--texture: %s", error.message);
            }
        } else if (sil_read_texture(list->job, path, &image, &error)) {
            add_image(list, path, image, 1);
        } else {
            sil_refuse(list->job, "--texture: %s", error.message);
        }
    }
}

static void add_whole_atlas(frame_list *list) {
    for (const cJSON *frame = list->atlas.frames->child; frame != NULL; frame = frame->next) {
        sil_image image;
        sil_error error;
        if (sil_cut_frame(list->job, &list->atlas, frame, &image, &error)) {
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
        sil_refuse(list->job, "not enough memory for the textures");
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
    sil_close_atlas(&frames.atlas);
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
