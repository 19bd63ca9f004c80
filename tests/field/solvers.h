// The ways to transport a grid, behind one signature.
#ifndef TESTS_FIELD_SOLVERS_H
#define TESTS_FIELD_SOLVERS_H

#include "support/support.h"

enum { MOST_CELLS = 2048 };

// Writes what `ticks` calls make of `def->initial`, a grid of at most MOST_CELLS.
typedef void solver(const sil_field_def *def, int ticks, double *result);

solver solve_in_production, solve_by_reference, solve_by_faces;

// Cells of size 1 and ticks of length 1, in which nothing moves or decays.
sil_field_def still_def(int width, int height, const double *initial);

// Fails the test with the library's message where there is no field.
sil_field *create_field(const sil_field_def *def);

size_t cell_count(const sil_field_def *def);

// To within 1e-12 of the largest expected cell, or of 1.
void assert_cells(const double *actual, const double *expected, size_t count);

// Holds the reference solver, and the production one on each instruction set, to `expected`.
void assert_solvers_give(const sil_field_def *def, int ticks, const double *expected);

#endif
