// Reading the field's species and reactions. chemistry_write.c writes them.
#include <stdlib.h>
#include <string.h>

#include "field/field_table.h"
#include "io/json/desc_json.h"
#include "io/json/scene_json.h"
#include "io/owned_chemistry.h"
#include "io/parse.h"

bool sil_read_species_name(sil_json value, const sil_field_def *field, size_t *species,
                           sil_error *error) {
    if (value.item == NULL) {
        return true;
    }
    const bool ok = cJSON_IsString(value.item)
                        ? sil_find_species(field, value.item->valuestring, species, error) ||
                              SIL_JSON_FAIL_IN(&value, ": ", error)
                        : SIL_JSON_FAIL(&value, error, "expected a species' name, in quotes");
    return ok || sil_blame_within(&value, error);
}

static bool is_species_key_overridden(const sil_field_reader *reader, size_t index,
                                      const char *key) {
    char by_name[64];
    char by_index[64];
    snprintf(by_name, sizeof by_name, "species.%s.%s", reader->scene->species[index].name, key);
    snprintf(by_index, sizeof by_index, "species.%zu.%s", index, key);
    return sil_is_overridden(reader, by_name) || sil_is_overridden(reader, by_index);
}

// Replaces `*cells` if the key is there: by its grid, or by none for a number.
static bool read_species_grid(const sil_field_reader *reader, sil_json value, size_t index,
                              bool is_grid, double **cells) {
    if (value.item == NULL || is_species_key_overridden(reader, index, value.item->string)) {
        return true;
    }
    free(*cells);
    *cells = NULL;
    return !is_grid || sil_read_field_grid(reader, value, cells) ||
           sil_blame_within(&value, reader->error);
}

static bool read_one_species(const sil_field_reader *reader, const sil_json *object, size_t index) {
    sil_scene_file *const scene = reader->scene;
    sil_species *const species = &scene->species[index];
    const sil_names keys = sil_keys_in(&sil_species_table);
    const sil_json diffusion = sil_json_member(object, "diffusion");
    const sil_json color = sil_json_member(object, "color");
    const bool has_grid = sil_is_grid_value(diffusion);
    const bool ok =
        sil_json_check_object(object, keys.names, reader->error) &&
        sil_read_other_settings(object, &sil_species_table, has_grid ? diffusion.item : NULL,
                                species, reader->error) &&
        (color.item == NULL || sil_read_color(color, &species->color, reader->error) ||
         sil_blame_within(&color, reader->error)) &&
        read_species_grid(reader, diffusion, index, has_grid, &scene->species_diffusion[index]) &&
        read_species_grid(reader, sil_json_member(object, "initial"), index, true,
                          &scene->species_initial[index]);
    species->has_diffusion |= diffusion.item != NULL;
    species->has_decay |= sil_json_member(object, "decay").item != NULL;
    species->diffusion_grid = scene->species_diffusion[index];
    species->initial = scene->species_initial[index];
    return ok || sil_blame_within(object, reader->error);
}

static bool check_list(const sil_json *array, size_t most, const char *form, sil_error *error) {
    if (!cJSON_IsArray(array->item)) {
        return SIL_JSON_FAIL(array, error, "expected [%s, ...]", form);
    }
    if (sil_json_length(array) > most) {
        sil_set_error_as(error, SIL_ERROR_TOO_LARGE, "has %zu entries; at most %zu are allowed",
                         sil_json_length(array), most);
        return SIL_JSON_FAIL_IN(array, " ", error);
    }
    return true;
}

static bool changes_items(const sil_field_reader *reader, sil_json value) {
    return reader->is_override && cJSON_IsObject(value.item);
}

// The species that a member of `parent` has as its key.
static bool find_key(const sil_field_reader *reader, const sil_json *member, size_t *species) {
    const char *const name = member->item->string;
    return (name[0] != '\0'
                ? sil_find_species(&reader->scene->def.field, name, species, reader->error)
                : SIL_FAIL(reader->error, "a species' name is empty")) ||
           SIL_JSON_FAIL_IN(member->parent, ": ", reader->error);
}

static bool find_index(const sil_json *member, size_t count, size_t *index) {
    uint64_t number = 0;
    const bool is_found = sil_parse_uint64(member->item->string, &number) && number < count;
    *index = (size_t)number;
    return is_found;
}

bool sil_read_species(const sil_field_reader *reader, sil_json value) {
    const bool changes = changes_items(reader, value);
    bool ok = changes || (check_list(&value, SIL_MAX_SPECIES, "{\"name\": \"a\"}", reader->error) &&
                          sil_reset_species(reader->scene, sil_json_length(&value), reader->error));
    for (sil_json at = sil_json_first(&value); ok && at.item != NULL; at = sil_json_next(at)) {
        size_t index = at.index;
        ok = (!changes || find_index(&at, reader->scene->def.field.species_count, &index) ||
              find_key(reader, &at, &index)) &&
             read_one_species(reader, &at, index);
    }
    return ok;
}

// Whether the override's key goes on into this side, as in field.reactions.0.from.a=2.
static bool sets_one_count(const sil_field_reader *reader) {
    size_t dots = 0;
    for (const char *at = reader->override; at != NULL && *at != '='; at++) {
        dots += *at == '.' || *at == '[';
    }
    return dots > 3;
}

static bool read_side(const sil_field_reader *reader, sil_json side, int32_t *counts) {
    if (side.item == NULL) {
        return true;
    }
    bool ok = cJSON_IsObject(side.item) ||
              SIL_JSON_FAIL(&side, reader->error,
                            "expected species with their counts, such as {\"a\": 1, \"b\": 2}");
    if (!sets_one_count(reader)) {
        memset(counts, 0, SIL_MAX_SPECIES * sizeof *counts);
    }
    for (sil_json at = sil_json_first(&side); ok && at.item != NULL; at = sil_json_next(at)) {
        size_t species = 0;
        int64_t count = 0;
        ok = find_key(reader, &at, &species) &&
             sil_json_whole(at, 0, SIL_MAX_REACTION_COUNT, &count, reader->error);
        if (ok && sil_json_member(&side, at.item->string).item != at.item) {
            sil_set_error(reader->error, "is given twice; keep one, with the sum as its count");
            ok = SIL_JSON_FAIL_IN(&at, " ", reader->error);
        }
        counts[species] = (int32_t)count;
    }
    return ok || sil_blame_within(&side, reader->error);
}

static bool read_reaction(const sil_field_reader *reader, const sil_json *object, bool is_new,
                          sil_reaction *reaction) {
    // No rate is usual, and 0 would turn the reaction off without a word.
    return (sil_read_settings(object, &sil_reaction_table, reaction, reader->error) &&
            read_side(reader, sil_json_member(object, "from"), reaction->from) &&
            read_side(reader, sil_json_member(object, "to"), reaction->to) &&
            (!is_new || sil_json_member(object, "rate").item != NULL ||
             SIL_JSON_FAIL(object, reader->error, "it needs a \"rate\""))) ||
           sil_blame_within(object, reader->error);
}

bool sil_read_reactions(const sil_field_reader *reader, sil_json value) {
    sil_scene_file *const scene = reader->scene;
    const bool changes = changes_items(reader, value);
    bool ok = changes || (check_list(&value, SIL_MAX_REACTIONS,
                                     "{\"from\": {\"a\": 1}, \"to\": {\"b\": 1}, \"rate\": r}",
                                     reader->error) &&
                          sil_reset_reactions(scene, sil_json_length(&value), reader->error));
    for (sil_json at = sil_json_first(&value); ok && at.item != NULL; at = sil_json_next(at)) {
        const size_t count = scene->def.field.reaction_count;
        size_t index = at.index;
        if (changes && !find_index(&at, count, &index)) {
            const char *const key = at.item->string;
            return SIL_FAIL(reader->error,
                            "\"%s\" is no reaction's index; the field has %zu, counted from 0",
                            sil_excerpt_of(key, strlen(key)).text, count);
        }
        ok = read_reaction(reader, &at, !changes, &scene->reactions[index]);
    }
    return ok;
}
