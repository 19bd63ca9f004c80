// Chooses what an export's options leave open: the view, the frame's shape, and where the frames
// start and end.
#ifndef SIL_EXPORT_FRAMING_H
#define SIL_EXPORT_FRAMING_H

#include "export/timeline.h"

enum { SIL_SURVEY_SIDE = 128 };

typedef enum sil_framing_stage {
    SIL_FITTING,  // Finds the view that holds everything.
    SIL_CROPPING, // Measures how the effect is spread over that view.
    SIL_TRIMMING_START,
    SIL_TRIMMING_END,
    SIL_FITTING_AGAIN, // For frames that have moved to other instants.
    SIL_CROPPING_AGAIN,
    SIL_FRAMED
} sil_framing_stage;

typedef struct sil_framing {
    sil_export_plan *plan; // It is changed in place.
    sil_timeline *timeline;
    sil_notes *notes;
    int longest_side; // Of a frame whose shape is to be chosen, or 0.

    sil_framing_stage stage;
    int step; // Within the stage.
    sil_fit fit;
    sil_bounds whole; // All that shows.
    // For the columns of `whole`, and for its rows from below: how much of the effect they hold,
    // and how much of its broad parts.
    double weights[2][SIL_SURVEY_SIDE], bodies[2][SIL_SURVEY_SIDE];
    sil_bounds coarse; // The pixels that show of pixel art whose frame is smaller than the survey.
    int first_shown;   // Among the frames that trimming looks at.
} sil_framing;

sil_framing sil_start_framing(sil_export_plan *plan, sil_timeline *timeline, sil_notes *notes);

// At most one picture's worth of work. Repeat it until the stage is `SIL_FRAMED`.
bool sil_step_framing(sil_framing *framing, sil_error *error);

// From 0 to 1.
double sil_get_framing_progress(const sil_framing *framing);

#endif
