// The view that holds what shows of an effect. Quads reach well beyond a faint glow, so each moment
// is also drawn small, and its pixels are looked at.
#ifndef SIL_EXPORT_FIT_H
#define SIL_EXPORT_FIT_H

#include "export/timeline.h"

// In world units. Each is inside out while it holds nothing.
typedef struct sil_fit {
    sil_bounds quads, visible;
} sil_fit;

sil_fit sil_empty_fit(void);

// Takes in the subject's present moment.
bool sil_fit_moment(sil_fit *fit, const sil_timeline *timeline, sil_canvas *canvas,
                    sil_error *error);

// False if there was no quad. The view has a pixel to spare in a frame of that size.
bool sil_get_fitted_view(const sil_fit *fit, int width, int height, sil_bounds *view);

#endif
