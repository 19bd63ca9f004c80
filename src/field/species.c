// Species and reactions in a field's definition: their defaults, names and checks.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "field/settings.h"

sil_species sil_default_species(size_t index) {
    static const sil_color colors[SIL_MAX_SPECIES] = {
        {1, 0.45f, 0.1f, 1}, {0.1f, 0.55f, 1, 1},     {0.35f, 1, 0.35f, 1}, {1, 0.25f, 0.75f, 1},
        {1, 0.9f, 0.2f, 1},  {0.15f, 0.95f, 0.9f, 1}, {0.6f, 0.4f, 1, 1},   {0.9f, 0.9f, 0.9f, 1},
    };
    return (sil_species){.name = {(char)('a' + index % 26)},
                         .color = colors[index % SIL_MAX_SPECIES]};
}

sil_field_def sil_species_def(const sil_field_def *def, size_t species) {
    sil_field_def alone = *def;
    alone.species = NULL;
    alone.reactions = NULL;
    alone.species_count = alone.reaction_count = 0;
    if (def->species_count == 0) {
        return alone;
    }
    const sil_species *const own = &def->species[species];
    alone.climate = sil_resolve_climate(&def->climate);
    alone.climate.from_humidity = false;
    if (own->has_diffusion) {
        alone.climate.diffusion = own->diffusion;
        alone.diffusion_grid = own->diffusion_grid;
    }
    if (own->has_decay) {
        alone.climate.decay = own->decay;
    }
    if (own->initial != NULL) {
        alone.initial = own->initial;
    }
    return alone;
}

static void append(char *text, size_t capacity, const char *more) {
    const size_t length = strlen(text);
    snprintf(text + length, capacity - length, "%s", more);
}

bool sil_find_species(const sil_field_def *def, const char *name, size_t *species,
                      sil_error *error) {
    char names[SIL_MAX_SPECIES * (SIL_SPECIES_NAME_CAPACITY + 2)] = "";
    if (name[0] == '\0') {
        *species = 0;
        return true;
    }
    for (size_t i = 0; i < def->species_count; i++) {
        if (strcmp(def->species[i].name, name) == 0) {
            *species = i;
            return true;
        }
        append(names, sizeof names, i > 0 ? ", " : "");
        append(names, sizeof names, def->species[i].name);
    }
    return SIL_FAIL(error, "there is no species \"%.64s\"; the field has %s", name,
                    def->species_count > 0 ? names : "no named species");
}

bool sil_check_species_index(const sil_field_def *def, const char *key, size_t species,
                             sil_error *error) {
    return species < sil_species_count(def) ||
           SIL_FAIL_KEY(error, key, "is %" PRIu64 "; the field has %d species, counted from 0",
                        (uint64_t)species, (int)sil_species_count(def));
}

static void describe_side(const sil_field_def *def, const int32_t *counts, sil_reaction_text *to) {
    bool is_empty = true;
    for (size_t i = 0; i < sil_species_count(def); i++) {
        if (counts[i] != 0) {
            char count[16];
            snprintf(count, sizeof count, "%" PRId32 " ", counts[i]);
            append(to->text, sizeof to->text, is_empty ? "" : " + ");
            append(to->text, sizeof to->text, counts[i] == 1 ? "" : count);
            append(to->text, sizeof to->text,
                   def->species_count > 0 ? def->species[i].name : "chemical");
            is_empty = false;
        }
    }
    append(to->text, sizeof to->text, is_empty ? "nothing" : "");
}

sil_reaction_text sil_describe_reaction(const sil_field_def *def, const sil_reaction *reaction) {
    sil_reaction_text text = {""};
    describe_side(def, reaction->from, &text);
    append(text.text, sizeof text.text, " -> ");
    describe_side(def, reaction->to, &text);
    return text;
}

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static bool check_name(const sil_species *list, size_t index, sil_error *error) {
    const char *const name = list[index].name;
    if (memchr(name, '\0', SIL_SPECIES_NAME_CAPACITY) == NULL) {
        return SIL_FAIL_KEY(error, "name", "is too long; at most %d bytes are allowed",
                            SIL_SPECIES_NAME_CAPACITY - 1);
    }
    if (strspn(name, LETTERS) == 0 || name[strspn(name, LETTERS "0123456789_")] != '\0') {
        return SIL_FAIL_KEY(error, "name",
                            "is \"%s\"; it must be a letter from a to z or A to Z, and then such "
                            "letters, digits or underscores",
                            name);
    }
    for (size_t i = 0; i < index; i++) {
        if (strcmp(list[i].name, name) == 0) {
            return SIL_FAIL_KEY(error, "name",
                                "is \"%s\", as is that of species[%d]; each needs its own", name,
                                (int)i);
        }
    }
    return true;
}

static bool check_species(const sil_species *list, size_t index, sil_error *error) {
    const sil_species *const species = &list[index];
    const float channels[] = {species->color.r, species->color.g, species->color.b,
                              species->color.a};
    for (int i = 0; i < 4; i++) {
        if (!sil_check_number("color", (double)channels[i], 0, 1, error)) {
            return false;
        }
    }
    return check_name(list, index, error) &&
           sil_check_settings(&sil_species_table, species, error) &&
           (species->has_diffusion || species->diffusion_grid == NULL ||
            SIL_FAIL_KEY(error, "diffusion", "is a grid, so has_diffusion must be true"));
}

static bool check_side(const sil_field_def *def, const char *key, const int32_t *counts,
                       sil_error *error) {
    for (size_t i = 0; i < SIL_MAX_SPECIES; i++) {
        if (counts[i] != 0 && i >= sil_species_count(def)) {
            return SIL_FAIL_KEY(error, key, "counts species %d; the field has %d, counted from 0",
                                (int)i, (int)sil_species_count(def));
        }
        if (counts[i] < 0 || counts[i] > SIL_MAX_REACTION_COUNT) {
            return SIL_FAIL_KEY(error, key, "has %" PRId32 " of %s; a count must be from 0 to %d",
                                counts[i],
                                def->species_count > 0 ? def->species[i].name : "the chemical",
                                SIL_MAX_REACTION_COUNT);
        }
    }
    return true;
}

bool sil_check_chemistry(const sil_field_def *def, sil_error *error) {
    if (!sil_check_list("species", def->species, def->species_count, SIL_MAX_SPECIES, error) ||
        !sil_check_list("reactions", def->reactions, def->reaction_count, SIL_MAX_REACTIONS,
                        error)) {
        return false;
    }
    for (size_t i = 0; i < def->species_count; i++) {
        if (!check_species(def->species, i, error)) {
            return SIL_FAIL_UNDER(error, "species[%d].", (int)i);
        }
    }
    for (size_t i = 0; i < def->reaction_count; i++) {
        const sil_reaction *const reaction = &def->reactions[i];
        if (!check_side(def, "from", reaction->from, error) ||
            !check_side(def, "to", reaction->to, error) ||
            !sil_check_settings(&sil_reaction_table, reaction, error)) {
            return SIL_FAIL_UNDER(error, "reactions[%d].", (int)i);
        }
    }
    return true;
}
