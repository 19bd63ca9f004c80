// Birth records as saved words: slot by slot, two floats to a word, and then the time of birth.
#ifndef SIL_PARTICLES_SYSTEM_RECORD_WORDS_H
#define SIL_PARTICLES_SYSTEM_RECORD_WORDS_H

#include "core/words.h"
#include "particles/system/track.h"

void sil_put_records(sil_writer *writer, const sil_records *records);

// Reads past the records of `count` births, and fails the reader if one of them cannot be.
void sil_check_records(sil_reader *reader, const sil_desc *desc, uint32_t count);

// Reads those that passed that check.
void sil_take_records(sil_reader *reader, const sil_records *records);

#endif
