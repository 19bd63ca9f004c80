// A draft as saved words, valid or not.
#ifndef SIL_STUDIO_EDITOR_DRAFT_WORDS_H
#define SIL_STUDIO_EDITOR_DRAFT_WORDS_H

#include "studio/document.h"

bool sil_put_draft(sil_writer *writer, sil_bytes content, sil_error *error);
bool sil_take_draft(sil_reader *reader, sil_buffer *content, sil_error *error);

#endif
