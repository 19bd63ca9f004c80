// Leaving the props out of an export.
#ifndef SIL_EXPORT_PROPS_H
#define SIL_EXPORT_PROPS_H

#include "export/export.h"

// `sil_get_effect_duration` of the emitters that are no props, with their ancestors. 0 if there are
// none. `effect` must be valid.
double sil_duration_without_props(const sil_effect *effect);

#endif
