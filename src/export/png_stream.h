// A PNG written row by row, so that a sheet is never whole in memory.
#ifndef SIL_EXPORT_PNG_STREAM_H
#define SIL_EXPORT_PNG_STREAM_H

#include <stdio.h>

#include "sillage/base.h"

typedef struct sil_png_stream sil_png_stream;

// NULL when out of memory. Failed writes show in `ferror(file)`.
sil_png_stream *sil_begin_png(FILE *file, int width, int height, sil_error *error);

// The last row completes the file.
void sil_write_png_rows(sil_png_stream *png, const sil_rgba8 *pixels, int rows);

// Accepts NULL.
void sil_free_png_stream(sil_png_stream *png);

#endif
