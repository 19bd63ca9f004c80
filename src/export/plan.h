// From the options as given to the frames that are made.
#ifndef SIL_EXPORT_PLAN_H
#define SIL_EXPORT_PLAN_H

#include "core/error.h"
#include "export/export.h"

// Two for each emitter, and the job's own.
enum { SIL_MAX_NOTES = 2 * SIL_MAX_EMITTERS + 16 };

// What an export has to tell its user.
typedef struct sil_notes {
    char lines[SIL_MAX_NOTES][SIL_ERROR_CAPACITY];
    int count;
} sil_notes;

void sil_add_note(sil_notes *notes, const char *format, ...) SIL_PRINTF(2);

typedef struct sil_export_plan {
    sil_export_options options; // With every choice made.
    int frames;
    bool has_particles;

    // What is left to framing.c. Until it is done, `options` and `frames` hold the most they can
    // be.
    bool chooses_view, chooses_shape, chooses_span, chooses_grid;
    bool is_endless;    // Its duration stays, and only its start may move.
    bool spreads_cells; // The frame rate follows the duration.
    bool is_cropped;    // The chosen view leaves out something that shows.
} sil_export_plan;

bool sil_plan_export(const sil_export_source *source, const sil_export_options *options,
                     sil_export_plan *plan, sil_notes *notes, sil_error *error);

// Once the frames' size and number are final.
bool sil_plan_sheet(sil_export_plan *plan, sil_error *error);

// The time of one of a frame's `motion_blur` instants.
double sil_instant_of(const sil_export_plan *plan, int frame, int instant);

// How long a frame shows. Frames differ, as in 33, 34, 33, so that rounding does not add up.
int64_t sil_frame_milliseconds(const sil_export_plan *plan, int frame);

// The pixels along one side of a sheet that has `cells` frames of `side` pixels along it.
int64_t sil_sheet_side(int cells, int side, int padding);

#endif
