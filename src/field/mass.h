// Summing a grid.
#ifndef SIL_FIELD_MASS_H
#define SIL_FIELD_MASS_H

#include <stddef.h>

// The sum of non-negative cells, with an error that does not grow with `count`. Not finite if it
// overflows.
double sil_sum_cells(const double *cells, size_t count);

// A sum of many terms, with Kahan's compensation. Starts as zeros.
typedef struct sil_total {
    double sum, excess;
} sil_total;

static inline void sil_add_to_total(sil_total *total, double term) {
    const double addend = term - total->excess;
    const double next = total->sum + addend;
    total->excess = (next - total->sum) - addend;
    total->sum = next;
}

#endif
