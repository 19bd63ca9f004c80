// An emitter's frames in a sheet: which they are, which one a particle shows, and its quad.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "draw/atlas.h"
#include "draw/block_quads.h"
#include "draw/pixels.h"
#include "particles/desc/desc.h"

enum { NAMES_OFFERED = 6 };

// It offers the names that are nearest in the alphabet.
static bool refuse_name(const sil_desc *desc, const sil_atlas *atlas, size_t place,
                        sil_error *error) {
    const int count = (int)atlas->sequence_count;
    const int first =
        sil_max_int(sil_min_int((int)place - NAMES_OFFERED / 2, count - NAMES_OFFERED), 0);
    const int end = sil_min_int(first + NAMES_OFFERED, count);
    char names[NAMES_OFFERED * (SIL_EMITTER_NAME_CAPACITY + 4)] = "";
    for (int i = first; i < end; i++) {
        const size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s\"%.*s\"", i > first ? ", " : "",
                 SIL_EMITTER_NAME_CAPACITY - 1, atlas->sequences[i].name);
    }
    return SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND,
                       "sprite_frame is \"%s\"; the atlas \"%s\" has no such frame or animation, "
                       "but has %s%s",
                       desc->sprite_frame, desc->sprite, names,
                       end - first < count ? " and others" : "");
}

static bool check_sequence(const sil_desc *desc, const sil_sequence *sequence, sil_error *error) {
    if (sequence->is_ambiguous) {
        return SIL_FAIL(error, "sprite_frame is \"%s\"; the atlas \"%s\" has that name twice",
                        desc->sprite_frame, desc->sprite);
    }
    if (sequence->count > SIL_MAX_FRAMES) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "sprite_frame is \"%s\", of %d frames; at most %d are allowed",
                           desc->sprite_frame, sequence->count, SIL_MAX_FRAMES);
    }
    const char *const rival = desc->trail ? "a trail"
                              : desc->flipbook.columns * desc->flipbook.rows > 1
                                  ? "a flipbook with columns or rows"
                                  : NULL;
    return sequence->count == 1 || rival == NULL ||
           SIL_FAIL(error, "sprite_frame is \"%s\", an animation of %d frames; %s needs one frame",
                    desc->sprite_frame, sequence->count, rival);
}

static bool find_sequence(const sil_desc *desc, const sil_sheet *sheet, sil_frames *frames,
                          sil_error *error) {
    const sil_atlas *const atlas = sheet->atlas;
    if (atlas == NULL) {
        return SIL_FAIL(error, "sprite_frame is \"%s\", but the sprite \"%s\" has no atlas",
                        desc->sprite_frame, desc->sprite);
    }
    if (atlas->right > sheet->width || atlas->bottom > sheet->height) {
        return SIL_FAIL(error,
                        "the frames of the atlas \"%s\" take %d x %d pixels; its image has only "
                        "%d x %d",
                        desc->sprite, atlas->right, atlas->bottom, sheet->width, sheet->height);
    }
    const size_t place = sil_search_atlas(atlas, desc->sprite_frame);
    const sil_sequence *const sequence = &atlas->sequences[place];
    if (place == atlas->sequence_count || strcmp(sequence->name, desc->sprite_frame) != 0) {
        return refuse_name(desc, atlas, place, error);
    }
    frames->atlas = atlas;
    frames->sequence = sequence;
    frames->first = atlas->def.frames[sequence->frames[0]];
    frames->count = sequence->count > 1 ? (uint32_t)sequence->count : frames->count;
    return check_sequence(desc, sequence, error);
}

bool sil_find_frames(const sil_desc *desc, const sil_sheet *sheet, sil_frames *frames,
                     sil_error *error) {
    *frames = (sil_frames){.columns = desc->flipbook.columns,
                           .rows = desc->flipbook.rows,
                           .count = desc->flipbook.columns * desc->flipbook.rows};
    if (desc->sprite_frame[0] == '\0') {
        if (!sil_check_flipbook(desc, &(sil_image){sheet->width, sheet->height, NULL}, error)) {
            return false;
        }
        const sil_rect rect = sil_has_sprite_rect(desc)
                                  ? desc->sprite_rect
                                  : (sil_rect){0, 0, (float)sheet->width, (float)sheet->height};
        sil_atlas_frame *const whole = &frames->first;
        whole->x = (int)rect.x;
        whole->y = (int)rect.y;
        whole->full_width = whole->width = (int)rect.width;
        whole->full_height = whole->height = (int)rect.height;
        return true;
    }
    if (!find_sequence(desc, sheet, frames, error)) {
        sil_blame_field(error, "sprite_frame");
        return desc->name[0] != '\0' && SIL_FAIL_IN(error, "emitter \"%s\": ", desc->name);
    }
    const sil_image size = {frames->first.full_width, frames->first.full_height, NULL};
    return sil_check_flipbook(desc, &size, error);
}

bool sil_check_sheet(const sil_desc *desc, const sil_sheet *sheet, sil_error *error) {
    sil_frames frames;
    return sil_find_frames(desc, sheet, &frames, error);
}

// Along one axis: a cell's length, and the part of it that is stored.
typedef struct cell_span {
    int full, margin, length;
    int skipped; // Stored pixels of the frame before that part.
} cell_span;

static cell_span cut(uint32_t index, uint32_t cells, int full, int margin, int length) {
    const int start = sil_flipbook_cell_start(index, cells, full);
    const int end = sil_flipbook_cell_start(index + 1, cells, full);
    const int from = sil_max_int(start, margin);
    const int to = sil_min_int(end, margin + length);
    return to > from ? (cell_span){end - start, from - start, to - from, from - margin}
                     : (cell_span){.full = end - start};
}

sil_atlas_frame sil_frame_at(const sil_frames *frames, uint32_t index) {
    if (frames->sequence != NULL && frames->sequence->count > 1) {
        return frames->atlas->def.frames[frames->sequence->frames[index]];
    }
    const sil_atlas_frame of = frames->first;
    const cell_span x =
        cut(index % frames->columns, frames->columns, of.full_width, of.left, of.width);
    const cell_span y =
        cut(index / frames->columns, frames->rows, of.full_height, of.top, of.height);
    return (sil_atlas_frame){
        .x = of.x + (of.is_rotated ? of.height - y.skipped - y.length : x.skipped),
        .y = of.y + (of.is_rotated ? x.skipped : y.skipped),
        .width = x.length,
        .height = y.length,
        .is_rotated = of.is_rotated,
        .full_width = x.full,
        .full_height = y.full,
        .left = x.margin,
        .top = y.margin,
    };
}

// Without `ends`, time is counted in frames.
static uint32_t frame_at_time(const float *ends, uint32_t count, double time) {
    if (ends == NULL) {
        return time < count - 1 ? (uint32_t)time : count - 1;
    }
    uint32_t first = 0;
    for (uint32_t last = count - 1; first < last;) {
        const uint32_t middle = (first + last) / 2;
        if ((double)ends[middle] <= time) {
            first = middle + 1;
        } else {
            last = middle;
        }
    }
    return first;
}

// The time into the sequence, below `total`. The nudge keeps a change of frame that falls on an
// update from coming one update late.
static double time_played(sil_flipbook_playback playback, double passed, double progress,
                          double total) {
    const double nudge = 1 + 0x1p-21;
    const double last = total * (1 - 0x1p-21);
    switch (playback) {
    case SIL_PLAYBACK_LIFETIME:
        return fmin(progress * total * nudge, last);
    case SIL_PLAYBACK_ONCE:
        return fmin(passed * nudge, last);
    case SIL_PLAYBACK_LOOP:
        return fmod(passed * nudge, total);
    case SIL_PLAYBACK_RANDOM:
        break;
    }
    return 0;
}

void sil_play_sequence(const sil_desc *desc, const float *ends, uint32_t count,
                       sil_block *particles) {
    if (count == 1 || desc->flipbook.frames == 1) {
        memset(particles->frame, 0, sizeof particles->frame);
        return;
    }
    const double total = ends != NULL ? (double)ends[count - 1] : count;
    const double rate = ends != NULL ? 1 : (double)desc->flipbook.frame_rate;
    const bool starts_anywhere = sil_draws_start_frame(desc);
    for (int i = 0; i < particles->count; i++) {
        const double age = fmax((double)particles->samples.age[i], 0);
        const uint32_t start = starts_anywhere ? particles->frame[i] * count / SIL_MAX_FRAMES : 0;
        const double time = time_played(desc->flipbook.playback, age * rate,
                                        age / (double)particles->lifetime[i], total) +
                            (ends != NULL && start > 0 ? (double)ends[start - 1] : start);
        particles->frame[i] = frame_at_time(ends, count, time < total ? time : time - total);
    }
}

typedef struct interval {
    float from, to;
} interval;

static float along(interval way, float share) {
    return way.from + (way.to - way.from) * share;
}

// A frame as a quad needs it.
typedef struct placed_frame {
    interval u, v;         // In the sheet.
    interval across, down; // The stored part, as shares of the untrimmed frame.
    bool is_rotated, is_trimmed;
} placed_frame;

// The linear filter mixes in no neighbour between the centres of the outer texels. The nearest
// filter needs only a margin for rounding, and so keeps all texels of one size.
static interval texture_span(int first, int length, int size, sil_filter filter) {
    const float inset = length == size ? 0 : filter == SIL_FILTER_NEAREST ? 1.0F / 64 : 0.5F;
    const float end = (float)(first + sil_max_int(length, 1));
    return (interval){((float)first + inset) / (float)size, (end - inset) / (float)size};
}

static placed_frame place_frame(sil_atlas_frame frame, const sil_sheet *sheet, sil_filter filter) {
    const bool is_turned = frame.is_rotated;
    const float width = (float)frame.full_width;
    const float height = (float)frame.full_height;
    return (placed_frame){
        texture_span(frame.x, is_turned ? frame.height : frame.width, sheet->width, filter),
        texture_span(frame.y, is_turned ? frame.width : frame.height, sheet->height, filter),
        {(float)frame.left / width, (float)(frame.left + frame.width) / width},
        {(float)frame.top / height, (float)(frame.top + frame.height) / height},
        is_turned,
        frame.width < frame.full_width || frame.height < frame.full_height,
    };
}

static float limited(float value, float least, float most) {
    return value < least ? least : value > most ? most : value;
}

// Where `value` lies in `way`, from 0 to 1.
static float share_of(interval way, float value, float if_empty) {
    return way.to != way.from ? limited((value - way.from) / (way.to - way.from), 0, 1) : if_empty;
}

static sil_vec2 between(sil_vec2 from, sil_vec2 to, float share) {
    return (sil_vec2){along((interval){from.x, to.x}, share),
                      along((interval){from.y, to.y}, share)};
}

static uint8_t byte_between(uint8_t from, uint8_t to, float share) {
    return (uint8_t)(along((interval){from, to}, share) + 0.5F);
}

// Shrinks a quad that shows `shown` of the frame's width to what is stored of that, and returns it
// as shares of the stored width. Only in a strip does a quad show less than the whole width.
static interval trim(const placed_frame *frame, interval shown, sil_vec2 *corners,
                     sil_rgba8 *colors) {
    const bool is_outside = shown.to < frame->across.from || shown.from > frame->across.to;
    const float shares[2] = {share_of(shown, frame->across.from, 0),
                             share_of(shown, frame->across.to, is_outside ? 0 : 1)};
    const sil_vec2 old[4] = {corners[0], corners[1], corners[2], corners[3]};
    const sil_rgba8 left = colors[0];
    const sil_rgba8 right = colors[1];
    for (int side = 0; side < 2; side++) {
        const float share = shares[side];
        const sil_vec2 top = share < 1 ? between(old[0], old[1], share) : old[1];
        const sil_vec2 bottom = share < 1 ? between(old[3], old[2], share) : old[2];
        corners[side] = between(top, bottom, frame->down.from);
        corners[3 - side] = between(top, bottom, frame->down.to);
        colors[side] = colors[3 - side] =
            (sil_rgba8){byte_between(left.r, right.r, share), byte_between(left.g, right.g, share),
                        byte_between(left.b, right.b, share), byte_between(left.a, right.a, share)};
    }
    return (interval){share_of(frame->across, shown.from, 0), share_of(frame->across, shown.to, 1)};
}

// SDL refuses a whole draw for one uv beyond 1.
static sil_vec2 uv_at(const placed_frame *frame, float across, float down) {
    return (sil_vec2){limited(along(frame->u, frame->is_rotated ? 1 - down : across), 0, 1),
                      limited(along(frame->v, frame->is_rotated ? across : down), 0, 1)};
}

static void place_quads(const sil_frames *frames, const sil_sheet *sheet, sil_quads *quads,
                        const sil_vertices *to) {
    placed_frame frame = {0};
    uint32_t placed = UINT32_MAX;
    for (int i = 0; i < quads->count; i++) {
        const int particle = quads->segments > 0 ? i / quads->segments : i;
        const uint32_t index = frames->count > 1 ? quads->particles.frame[particle] : 0;
        if (index != placed) {
            frame = place_frame(sil_frame_at(frames, index), sheet, quads->filter);
            placed = index;
        }
        const size_t first = 4 * (size_t)i;
        sil_vec2 *const uvs = to->uvs + first;
        interval shown = {0, 1};
        if (quads->segments > 0) {
            const float column = (float)(index % frames->columns);
            shown = (interval){limited(uvs[0].x * (float)frames->columns - column, 0, 1),
                               limited(uvs[1].x * (float)frames->columns - column, 0, 1)};
        }
        if (frame.is_trimmed) {
            shown = trim(&frame, shown, to->positions + first, to->colors + first);
        }
        uvs[0] = uv_at(&frame, shown.from, 0);
        uvs[1] = uv_at(&frame, shown.to, 0);
        uvs[2] = uv_at(&frame, shown.to, 1);
        uvs[3] = uv_at(&frame, shown.from, 1);
    }
    quads->uvs = to->uvs;
}

int sil_place_on_sheet(const sil_desc *desc, const sil_sheet *sheet, sil_quads *quads,
                       const sil_vertices *to) {
    sil_frames frames;
    if (!sil_find_frames(desc, sheet, &frames, NULL)) {
        return quads->count = 0;
    }
    if (frames.sequence != NULL && frames.columns * frames.rows == 1) {
        sil_play_sequence(desc, frames.sequence->ends, frames.count, &quads->particles);
    }
    if (frames.count > 1 || frames.sequence != NULL || sil_has_sprite_rect(desc)) {
        place_quads(&frames, sheet, quads, to);
    }
    return quads->count;
}

int sil_build_sheet_quads(const sil_system *system, int index, float alpha, sil_view view,
                          const sil_sheet *sheet, sil_quads *quads) {
    const sil_vertices own = sil_vertices_of(quads);
    return sil_build_quads(system, index, alpha, view, quads) > 0
               ? sil_place_on_sheet(sil_get_emitter(system, quads->particles.emitter), sheet, quads,
                                    &own)
               : 0;
}
