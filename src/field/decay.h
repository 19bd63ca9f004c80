// The decay factor, with the same bits on every platform.
#ifndef SIL_FIELD_DECAY_H
#define SIL_FIELD_DECAY_H

// exp(-exponent) within two units in the last place, for an exponent of 0 or more. Gives 0 from
// 708 on, where the result nears the subnormal numbers.
double sil_decay_factor(double exponent);

#endif
