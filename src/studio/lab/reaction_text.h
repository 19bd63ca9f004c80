// A reaction as a chemist writes it, such as "a + 2 b -> 3 b".
#ifndef SIL_STUDIO_LAB_REACTION_TEXT_H
#define SIL_STUDIO_LAB_REACTION_TEXT_H

#include "sillage/field.h"

// Holds every species on both sides, each with its count and a plus sign.
enum { SIL_REACTION_TEXT_CAPACITY = 2 * SIL_MAX_SPECIES * (SIL_SPECIES_NAME_CAPACITY + 5) };

// Sets the counts of `reaction`, and leaves its rate. An empty side may also be written 0, ∅ or
// "nothing". A failure changes nothing, and its message quotes the word at fault.
bool sil_parse_reaction(const char *text, const sil_species *species, size_t species_count,
                        sil_reaction *reaction, sil_error *error);

void sil_format_reaction(const sil_reaction *reaction, const sil_species *species,
                         size_t species_count, char text[SIL_REACTION_TEXT_CAPACITY]);

#endif
