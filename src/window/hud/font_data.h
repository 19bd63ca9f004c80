// The interface font, which cmake/Font.cmake builds into the program.
#ifndef SIL_WINDOW_HUD_FONT_DATA_H
#define SIL_WINDOW_HUD_FONT_DATA_H

extern const unsigned char sil_font_regular[];
extern const int sil_font_regular_size;
extern const unsigned char sil_font_bold[];
extern const int sil_font_bold_size;

#endif
