// The check that paint and sources share.
#ifndef SIL_FIELD_PAINT_H
#define SIL_FIELD_PAINT_H

#include "sillage/field.h"

bool sil_check_paint(sil_paint paint, double amount, sil_error *error);

#endif
