// What an experiment has found, as files. Each is written whole or not at all.
#ifndef SIL_STUDIO_LAB_RESULTS_H
#define SIL_STUDIO_LAB_RESULTS_H

#include "sillage/canvas.h"
#include "studio/lab/experiment.h"

// What the plots hold, in the form of `sillage field --series`.
bool sil_export_plots(sil_experiment *lab, const char *path, sil_error *error);

// The present field, as `sillage render --legend` draws it: one species, or `SIL_ALL_SPECIES`.
// `title` stands in for a missing one.
bool sil_export_field_picture(const sil_experiment *lab, size_t species, const char *title,
                              const char *path, sil_error *error);

#endif
