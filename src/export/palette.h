// A list of colours, and reading one from a file.
#ifndef SIL_EXPORT_PALETTE_H
#define SIL_EXPORT_PALETTE_H

#include "export/export.h"

// The colours are opaque, and all different.
typedef struct sil_export_palette {
    sil_rgba8 colors[SIL_EXPORT_MAX_COLORS];
    int count;
} sil_export_palette;

// Each channel is rounded, and at most 255.
sil_rgba8 sil_round_color(sil_color color);

// Leaves out a colour that is clear or is there already. False if the palette is full.
bool sil_add_palette_color(sil_export_palette *palette, sil_rgba8 color);

// A GIMP palette, a list of hexadecimal colours or a PNG, told apart by content. It has at least
// one colour. Messages start with the path.
bool sil_read_palette(const char *path, sil_export_palette *palette, sil_error *error);

#endif
