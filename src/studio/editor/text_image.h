// An image made from typed text, in the program's font. Its PNG also holds the text, so that it can
// be changed later. It lies in the user's state folder, where undo steps and recovery copies find
// it, and saving puts a copy beside the effect.
#ifndef SIL_STUDIO_EDITOR_TEXT_IMAGE_H
#define SIL_STUDIO_EDITOR_TEXT_IMAGE_H

#include "sillage/io.h"

enum { SIL_TEXT_IMAGE_CAPACITY = 256, SIL_SMALLEST_TEXT = 6, SIL_LARGEST_TEXT = 400 };

typedef struct sil_text_image {
    char text[SIL_TEXT_IMAGE_CAPACITY];
    int size;       // Of the font, in pixels.
    bool is_smooth; // Otherwise each pixel is white or clear.
} sil_text_image;

// Draws it without a margin, and gives the file's absolute path.
bool sil_make_text_image(const sil_text_image *text, char path[SIL_PATH_CAPACITY],
                         sil_error *error);

// False, with `text` as it was, for any other image.
bool sil_read_text_image(const char *path, sil_text_image *text);

// Whether it lies in the state folder.
bool sil_is_unsaved_text_image(const char *path);

// `image` becomes the path of a copy beside the effect:
// NAME-text.png, or else the first NAME-text-N.png that is free or has these bytes already.
bool sil_save_text_image(char image[SIL_PATH_CAPACITY], const char *effect_path, sil_error *error);

#endif
