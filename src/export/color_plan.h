// From the options to the palette that an export's frames are reduced to.
#ifndef SIL_EXPORT_COLOR_PLAN_H
#define SIL_EXPORT_COLOR_PLAN_H

#include "export/plan.h"
#include "export/quantizer.h"

typedef struct sil_color_plan {
    sil_quantizer *quantizer; // NULL without a palette. Destroy it after a failure too.
    bool needs_counting;      // It has colours to find.
} sil_color_plan;

// Reads a palette's file, adds that to `inputs`, and gives the outline and the background in
// `options` its nearest colours.
bool sil_plan_colors(sil_export_options *options, sil_color_plan *plan, sil_inputs *inputs,
                     sil_notes *notes, sil_error *error);

#endif
