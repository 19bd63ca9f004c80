// A reaction that is accepted must be within the field's limits, and read back the same once it is
// written. One that is refused must change nothing.
#include <stdlib.h>
#include <string.h>

#include "fuzz/targets.h"
#include "studio/lab/reaction_text.h"

static bool is_same(const sil_reaction *a, const sil_reaction *b) {
    return memcmp(a->from, b->from, sizeof a->from) == 0 &&
           memcmp(a->to, b->to, sizeof a->to) == 0 && a->rate == b->rate;
}

bool fuzz_reaction(fuzz_input input) {
    sil_species species[SIL_MAX_SPECIES];
    for (size_t i = 0; i < SIL_MAX_SPECIES; i++) {
        species[i] = sil_default_species(i);
    }
    strcpy(species[SIL_MAX_SPECIES - 1].name, "H2O");
    char *const text = calloc(input.size + 1, 1);
    if (text == NULL) {
        return false;
    }
    memcpy(text, input.bytes, input.size);
    const sil_reaction before = {.from = {1}, .rate = 0.5};
    sil_reaction reaction = before;
    sil_error error = {0};
    const bool is_accepted = check_outcome(
        sil_parse_reaction(text, species, SIL_MAX_SPECIES, &reaction, &error), &error);
    free(text);
    REQUIRE(is_accepted || is_same(&reaction, &before));
    sil_field_def def = sil_default_field_def();
    def.species = species;
    def.species_count = SIL_MAX_SPECIES;
    def.reactions = &reaction;
    def.reaction_count = 1;
    char written[SIL_REACTION_TEXT_CAPACITY];
    sil_reaction again = before;
    sil_format_reaction(&reaction, species, SIL_MAX_SPECIES, written);
    require_outcome(sil_validate_field_def(&def, &error) &&
                        sil_parse_reaction(written, species, SIL_MAX_SPECIES, &again, &error),
                    &error);
    REQUIRE(is_same(&again, &reaction));
    return is_accepted;
}
