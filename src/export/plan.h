// From the options as given to the frames that are made.
#ifndef SIL_EXPORT_PLAN_H
#define SIL_EXPORT_PLAN_H

#include "export/export.h"
#include "export/notes.h"

typedef struct sil_export_plan {
    sil_export_options options; // With every choice made.
    int frames;
    bool has_particles;
} sil_export_plan;

bool sil_plan_export(const sil_export_source *source, const sil_export_options *options,
                     sil_export_plan *plan, sil_notes *notes, sil_error *error);

// The time of one of a frame's `motion_blur` instants.
double sil_instant_of(const sil_export_plan *plan, int frame, int instant);

// When a frame starts, in whole milliseconds from the first, so that rounding does not add up.
int64_t sil_milliseconds_before(const sil_export_plan *plan, int frame);

// Of a sheet with `cells` frames of `side` pixels along it.
int64_t sil_sheet_side(int cells, int side, int padding);

#endif
