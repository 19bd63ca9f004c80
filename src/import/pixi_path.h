// The formulas of pixi's paths. They are read, never run.
#ifndef SIL_IMPORT_PIXI_PATH_H
#define SIL_IMPORT_PIXI_PATH_H

#include "sillage/base.h"

// Whether the formula is amplitude * sin(frequency * x), with its factors in any order.
bool sil_parse_sine_path(const char *formula, double *amplitude, double *frequency);

#endif
