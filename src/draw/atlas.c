// An atlas is one block of memory, with a sorted table of all that its names stand for.
#include "draw/atlas.h"

#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "draw/pixels.h"

static bool is_within(int start, int length, int limit) {
    return start >= 0 && length >= 1 && length <= limit && start <= limit - length;
}

static bool check_frame(const sil_atlas_frame *frame, sil_error *error) {
    const int most = SIL_MAX_CANVAS_SIDE;
    if (!is_within(frame->x, frame->is_rotated ? frame->height : frame->width, most) ||
        !is_within(frame->y, frame->is_rotated ? frame->width : frame->height, most) ||
        !is_within(0, frame->full_width, most) || !is_within(0, frame->full_height, most)) {
        return SIL_FAIL(error,
                        "it is %d x %d pixels at %d, %d, and %d x %d untrimmed; it must have "
                        "pixels, and lie within %d each way",
                        frame->width, frame->height, frame->x, frame->y, frame->full_width,
                        frame->full_height, most);
    }
    if (!is_within(frame->left, frame->width, frame->full_width) ||
        !is_within(frame->top, frame->height, frame->full_height)) {
        return SIL_FAIL(error,
                        "its %d x %d pixels at %d, %d do not fit its untrimmed size, %d x %d",
                        frame->width, frame->height, frame->left, frame->top, frame->full_width,
                        frame->full_height);
    }
    return (frame->seconds >= 0 && frame->seconds <= 1e6F) ||
           SIL_FAIL(error, "it lasts %s seconds; that must be from 0 to 1e6",
                    sil_float_text(frame->seconds).text);
}

static bool check_animation(const sil_atlas_animation *animation, int frames, sil_error *error) {
    for (int i = 0; i < animation->count; i++) {
        if (animation->frames[i] < 0 || animation->frames[i] >= frames) {
            return SIL_FAIL(error, "it shows frame %d; the frames are 0 to %d",
                            animation->frames[i], frames - 1);
        }
    }
    return animation->count > 0 || SIL_FAIL(error, "it has no frames");
}

typedef struct totals {
    size_t steps, letters;
} totals;

static bool check_def(const sil_atlas_def *def, totals *total, sil_error *error) {
    if (def->frame_count < 1 || def->frame_count > SIL_MAX_ATLAS_FRAMES ||
        def->animation_count < 0 || def->animation_count > SIL_MAX_ATLAS_FRAMES) {
        const bool is_short = def->frame_count < 1 || def->animation_count < 0;
        return SIL_FAIL_AS(error, is_short ? SIL_ERROR_INVALID : SIL_ERROR_TOO_LARGE,
                           "the atlas has %d frames and %d animations; it needs a frame, and may "
                           "have %d of each",
                           def->frame_count, def->animation_count, SIL_MAX_ATLAS_FRAMES);
    }
    *total = (totals){0, def->image != NULL ? strlen(def->image) + 1 : 0};
    for (int i = 0; i < def->frame_count; i++) {
        const sil_atlas_frame *const frame = &def->frames[i];
        if (frame->name == NULL) {
            return SIL_FAIL(error, "frame %d has no name", i);
        }
        if (!check_frame(frame, error)) {
            return SIL_FAIL_IN(error, "frame \"%.80s\": ", frame->name);
        }
        total->letters += 2 * (strlen(frame->name) + 1); // It may also name a numbered run.
    }
    for (int i = 0; i < def->animation_count; i++) {
        const sil_atlas_animation *const animation = &def->animations[i];
        if (animation->name == NULL) {
            return SIL_FAIL(error, "animation %d has no name", i);
        }
        if (!check_animation(animation, def->frame_count, error)) {
            return SIL_FAIL_IN(error, "animation \"%.80s\": ", animation->name);
        }
        total->letters += strlen(animation->name) + 1;
        total->steps += (size_t)animation->count;
        if (total->steps > SIL_MAX_ATLAS_STEPS) {
            return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                               "the animations show over %d frames in all", SIL_MAX_ATLAS_STEPS);
        }
    }
    return true;
}

// The unused parts of a new atlas's block.
typedef struct builder {
    sil_atlas *atlas;
    int *steps;
    float *ends;
    char *letters;
} builder;

static const char *keep_text(builder *build, const char *text, size_t length) {
    char *const copy = memcpy(build->letters, text, length);
    copy[length] = '\0';
    build->letters += length + 1;
    return copy;
}

// Its frames are the next `count` of `build->steps`, which the caller has written.
static const int *add_sequence(builder *build, const char *name, sil_sequence_kind kind,
                               int count) {
    sil_atlas *const atlas = build->atlas;
    const int *const frames = build->steps;
    bool is_timed = true;
    double end = 0;
    for (int i = 0; i < count; i++) {
        const float seconds = atlas->def.frames[frames[i]].seconds;
        is_timed = is_timed && seconds > 0;
        end += (double)seconds;
        build->ends[i] = (float)end;
    }
    atlas->sequences[atlas->sequence_count++] =
        (sil_sequence){name, frames, is_timed ? build->ends : NULL, count, kind, false};
    build->steps += count;
    build->ends += count;
    return frames;
}

// A name such as "boom_07.png", as "boom" and 7.
typedef struct numbered_name {
    const char *stem;
    size_t length;
    double number;
    int frame;
} numbered_name;

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool split_name(const char *name, numbered_name *split) {
    const char *const dot = strrchr(name, '.');
    const bool has_extension = dot != NULL && !is_digit(dot[1]) && strchr(dot, '/') == NULL;
    const size_t end = has_extension ? (size_t)(dot - name) : strlen(name);
    size_t digits = end;
    while (digits > 0 && is_digit(name[digits - 1])) {
        digits--;
    }
    *split = (numbered_name){.stem = name, .length = digits};
    while (split->length > 0 && strchr("_- ./", name[split->length - 1]) != NULL) {
        split->length--;
    }
    for (size_t i = digits; i < end; i++) {
        split->number = 10 * split->number + (name[i] - '0');
    }
    return digits < end && split->length > 0;
}

static int compare_stems(const numbered_name *a, const numbered_name *b) {
    return a->length != b->length ? (a->length < b->length ? -1 : 1)
                                  : memcmp(a->stem, b->stem, a->length);
}

static int compare_numbered(const void *first, const void *second) {
    const numbered_name *const a = first;
    const numbered_name *const b = second;
    const int order = compare_stems(a, b);
    return order != 0               ? order
           : a->number != b->number ? (a->number < b->number ? -1 : 1)
                                    : a->frame - b->frame;
}

// `names` has room for all frames.
static void add_numbered_runs(builder *build, numbered_name *names) {
    const sil_atlas_def *const def = &build->atlas->def;
    int count = 0;
    for (int i = 0; i < def->frame_count; i++) {
        if (split_name(def->frames[i].name, &names[count])) {
            names[count++].frame = i;
        }
    }
    qsort(names, (size_t)count, sizeof *names, compare_numbered);
    for (int first = 0, end = 0; first < count; first = end) {
        for (; end < count && compare_stems(&names[first], &names[end]) == 0; end++) {
            build->steps[end - first] = names[end].frame;
        }
        if (end - first > 1) {
            add_sequence(build, keep_text(build, names[first].stem, names[first].length),
                         SIL_SEQUENCE_NUMBERED, end - first);
        }
    }
}

static int compare_sequences(const void *first, const void *second) {
    const sil_sequence *const a = first;
    const sil_sequence *const b = second;
    const int order = strcmp(a->name, b->name);
    return order != 0 ? order : (int)a->kind - (int)b->kind;
}

// An exported sheet lists its animation both as a tag and by name.
static bool have_same_frames(const sil_sequence *a, const sil_sequence *b) {
    return a->count == b->count &&
           memcmp(a->frames, b->frames, (size_t)a->count * sizeof *a->frames) == 0;
}

static void sort_sequences(sil_atlas *atlas) {
    sil_sequence *const all = atlas->sequences;
    qsort(all, atlas->sequence_count, sizeof *all, compare_sequences);
    size_t kept = 1;
    for (size_t i = 1; i < atlas->sequence_count; i++) {
        if (strcmp(all[i].name, all[kept - 1].name) != 0) {
            all[kept++] = all[i];
        } else if (all[i].kind == all[kept - 1].kind &&
                   !have_same_frames(&all[i], &all[kept - 1])) {
            all[kept - 1].is_ambiguous = true;
        }
    }
    atlas->sequence_count = kept;
}

static void copy_def(builder *build, const sil_atlas_def *def, sil_atlas_frame *frames,
                     sil_atlas_animation *animations) {
    sil_atlas *const atlas = build->atlas;
    atlas->def = (sil_atlas_def){
        def->image != NULL ? keep_text(build, def->image, strlen(def->image)) : NULL, frames,
        animations, def->frame_count, def->animation_count};
    for (int i = 0; i < def->frame_count; i++) {
        sil_atlas_frame *const frame = &frames[i];
        *frame = def->frames[i];
        frame->name = keep_text(build, frame->name, strlen(frame->name));
        atlas->right = sil_max_int(atlas->right,
                                   frame->x + (frame->is_rotated ? frame->height : frame->width));
        atlas->bottom = sil_max_int(atlas->bottom,
                                    frame->y + (frame->is_rotated ? frame->width : frame->height));
        build->steps[0] = i;
        add_sequence(build, frame->name, SIL_SEQUENCE_FRAME, 1);
    }
    for (int i = 0; i < def->animation_count; i++) {
        const sil_atlas_animation from = def->animations[i];
        const char *const name = keep_text(build, from.name, strlen(from.name));
        memcpy(build->steps, from.frames, (size_t)from.count * sizeof *from.frames);
        animations[i] = (sil_atlas_animation){
            name, add_sequence(build, name, SIL_SEQUENCE_ANIMATION, from.count), from.count};
    }
}

sil_atlas *sil_create_atlas(const sil_host *host, const sil_atlas_def *def, sil_error *error) {
    totals total;
    if (!check_def(def, &total, error)) {
        return NULL;
    }
    const size_t frame_count = (size_t)def->frame_count;
    const size_t animation_count = (size_t)def->animation_count;
    const size_t most_sequences = 2 * frame_count + animation_count;
    const size_t steps = 2 * frame_count + total.steps;
    const size_t size = sizeof(sil_atlas) + most_sequences * sizeof(sil_sequence) +
                        frame_count * sizeof(sil_atlas_frame) +
                        animation_count * sizeof(sil_atlas_animation) +
                        steps * (sizeof(int) + sizeof(float)) + total.letters;
    numbered_name *const names = sil_allocate(host, frame_count, sizeof *names);
    sil_atlas *const atlas = names != NULL ? sil_allocate(host, 1, size) : NULL;
    if (atlas == NULL) {
        sil_release(host, names);
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for an atlas of %d frames",
                         def->frame_count);
        return NULL;
    }
    // The parts follow each other in the order of their alignment.
    *atlas = (sil_atlas){.host = *host, .sequences = (void *)(atlas + 1)};
    sil_atlas_frame *const frames = (void *)(atlas->sequences + most_sequences);
    sil_atlas_animation *const animations = (void *)(frames + frame_count);
    builder build = {.atlas = atlas, .steps = (void *)(animations + animation_count)};
    build.ends = (void *)(build.steps + steps);
    build.letters = (void *)(build.ends + steps);
    copy_def(&build, def, frames, animations);
    add_numbered_runs(&build, names);
    sort_sequences(atlas);
    sil_release(host, names);
    return atlas;
}

void sil_destroy_atlas(sil_atlas *atlas) {
    if (atlas != NULL) {
        sil_release(&atlas->host, atlas);
    }
}

const sil_atlas_def *sil_get_atlas_def(const sil_atlas *atlas) {
    return &atlas->def;
}

const char *sil_get_atlas_name(const sil_atlas *atlas, size_t index) {
    return index < atlas->sequence_count ? atlas->sequences[index].name : NULL;
}

size_t sil_search_atlas(const sil_atlas *atlas, const char *name) {
    size_t first = 0;
    for (size_t end = atlas->sequence_count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (strcmp(atlas->sequences[middle].name, name) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}
