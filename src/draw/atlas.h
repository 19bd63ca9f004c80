// Finding an emitter's frames: by name in an atlas, in a rectangle, or in a flipbook's grid.
#ifndef SIL_DRAW_ATLAS_H
#define SIL_DRAW_ATLAS_H

#include "sillage/sprite.h"

// Where several have one name, the first of these kinds counts.
typedef enum sil_sequence_kind {
    SIL_SEQUENCE_ANIMATION,
    SIL_SEQUENCE_FRAME,
    SIL_SEQUENCE_NUMBERED
} sil_sequence_kind;

// What one name of an atlas stands for.
typedef struct sil_sequence {
    const char *name;
    const int *frames;
    const float *ends; // Of each frame, in seconds. NULL unless all of them have a duration.
    int count;
    sil_sequence_kind kind;
    bool is_ambiguous; // Another of its kind has the same name and other frames.
} sil_sequence;

struct sil_atlas {
    sil_host host;
    sil_atlas_def def;
    sil_sequence *sequences; // Sorted by name, each name once.
    size_t sequence_count;
    int right, bottom; // How far its frames reach.
};

// The place of the first sequence whose name is not before `name`.
size_t sil_search_atlas(const sil_atlas *atlas, const char *name);

// The frames of one emitter. Either the sequence has several, or a grid divides a single one.
typedef struct sil_frames {
    const sil_atlas *atlas;
    const sil_sequence *sequence; // NULL without a `sprite_frame`.
    sil_atlas_frame first;
    uint32_t columns, rows, count;
} sil_frames;

bool sil_find_frames(const sil_desc *desc, const sil_sheet *sheet, sil_frames *frames,
                     sil_error *error);

// Its width or height is 0 for a cell of the grid that was trimmed away whole.
sil_atlas_frame sil_frame_at(const sil_frames *frames, uint32_t index);

// Sets the particles' frames for a sequence of `count`. The sampler cannot: it knows no atlas.
void sil_play_sequence(const sil_desc *desc, const float *ends, uint32_t count,
                       sil_block *particles);

#endif
