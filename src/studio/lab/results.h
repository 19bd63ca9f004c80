// What an experiment has found, as files. Each is written whole or not at all.
#ifndef SIL_STUDIO_LAB_RESULTS_H
#define SIL_STUDIO_LAB_RESULTS_H

#include "studio/lab/experiment.h"

// What the plots hold, in the form of `sillage field --series`.
bool sil_export_plots(sil_experiment *lab, const char *path, sil_error *error);

// The present field, as `sillage render --legend` draws it. `title` stands in for a missing one.
bool sil_export_field_picture(const sil_experiment *lab, const char *title, const char *path,
                              sil_error *error);

#endif
