#include "field/mass.h"

enum { RUN_LENGTH = 32 };

// Short runs are summed plainly, for speed, and their sums with Kahan's compensation.
double sil_sum_cells(const double *cells, size_t count) {
    sil_total total = {0};
    for (size_t first = 0; first < count; first += RUN_LENGTH) {
        const size_t end = count - first < RUN_LENGTH ? count : first + RUN_LENGTH;
        double run = 0;
        for (size_t i = first; i < end; i++) {
            run += cells[i];
        }
        sil_add_to_total(&total, run);
    }
    return total.sum;
}
