// A setup as saved words: the scene as a recording has it, and where its sprites lie.
#ifndef SIL_STUDIO_LAB_SETUP_WORDS_H
#define SIL_STUDIO_LAB_SETUP_WORDS_H

#include "studio/document.h"

bool sil_put_setup_words(sil_writer *writer, sil_bytes content, sil_error *error);
bool sil_take_setup_words(sil_reader *reader, sil_buffer *content, sil_error *error);

#endif
