// Writing the field's species and reactions. chemistry_json.c reads them.
#include "field/field_table.h"
#include "io/json/grid_json.h"
#include "io/json/scene_json.h"

static bool write_species(cJSON *list, const sil_field_def *def, const sil_species *species,
                          const char *scene_path, sil_error *error) {
    cJSON *const object = sil_json_add(list, NULL, sil_json_new_object(SIL_JSON_MANY_LINES));
    const sil_color color = species->color;
    sil_species numbers = *species;
    numbers.has_diffusion &= species->diffusion_grid == NULL;
    sil_write_settings(object, &sil_species_table, &numbers, SIL_FORM_COMPLETE);
    sil_json_add_beside(object, "color",
                        sil_json_new_floats((float[]){color.r, color.g, color.b, color.a}, 4));
    const sil_grid_shape shape = {.width = def->width, .height = def->height};
    return (species->diffusion_grid == NULL ||
            sil_write_grid_value(object, "diffusion", shape, species->diffusion_grid, scene_path,
                                 error)) &&
           (species->initial == NULL ||
            sil_write_grid_value(object, "initial", shape, species->initial, scene_path, error));
}

static void write_side(cJSON *reaction, const char *key, const sil_field_def *def,
                       const int32_t *counts) {
    cJSON *const side = sil_json_add(reaction, key, sil_json_new_object(SIL_JSON_ONE_LINE));
    for (size_t i = 0; i < def->species_count; i++) {
        if (counts[i] > 0) {
            sil_json_add(side, def->species[i].name, sil_json_new_whole(counts[i]));
        }
    }
}

bool sil_write_chemistry(cJSON *field, const sil_field_def *def, const char *scene_path,
                         sil_error *error) {
    // A file's reactions name their species.
    if (def->species_count == 0) {
        return def->reaction_count == 0 ||
               SIL_FAIL_KEY(error, "field.species",
                            "is empty; to write reactions, name the species");
    }
    cJSON *const species = sil_json_add(field, "species", sil_json_new_array(SIL_JSON_MANY_LINES));
    for (size_t i = 0; i < def->species_count; i++) {
        if (!write_species(species, def, &def->species[i], scene_path, error)) {
            return false;
        }
    }
    cJSON *const reactions =
        def->reaction_count > 0
            ? sil_json_add(field, "reactions", sil_json_new_array(SIL_JSON_MANY_LINES))
            : NULL;
    for (size_t i = 0; i < def->reaction_count; i++) {
        cJSON *const object = sil_json_add(reactions, NULL, sil_json_new_object(SIL_JSON_ONE_LINE));
        write_side(object, "from", def, def->reactions[i].from);
        write_side(object, "to", def, def->reactions[i].to);
        sil_write_settings(object, &sil_reaction_table, &def->reactions[i], SIL_FORM_COMPLETE);
    }
    return true;
}
