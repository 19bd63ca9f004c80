// Colours as artists paste them.
#ifndef SIL_STUDIO_WIDGETS_HEX_COLOR_H
#define SIL_STUDIO_WIDGETS_HEX_COLOR_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// "#RRGGBB".
void sil_write_hex_color(const float rgb[3], char text[8]);

// Six digits, which keep the alpha, or eight, with or without "#". Anything else changes nothing.
bool sil_read_hex_color(const char *text, float rgba[4]);

#ifdef __cplusplus
}
#endif

#endif
