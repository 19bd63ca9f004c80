// The checks of a scene that go beyond the limits in its tables.
#include <inttypes.h>
#include <string.h>

#include "field/region.h"
#include "particles/desc/validate.h"
#include "particles/system/state.h"
#include "scene/state.h"

enum { MOST_AGENT_CELLS_A_TICK = 64 };

bool sil_check_playable(const sil_field_def *field, const sil_desc *desc, const sil_effect *effect,
                        uint64_t *records, sil_error *error) {
    const sil_desc *const descs = effect != NULL ? effect->emitters : desc;
    const int count = effect != NULL ? effect->count : 1;
    sil_parent_link links[SIL_MAX_EMITTERS];
    if (!sil_check_emitters(descs, count, links, error) ||
        !sil_check_deposit_species(field, descs, count, error)) {
        return false;
    }
    *records += sil_records_needed(descs, links, count);
    return true;
}

bool sil_check_scene_records(uint64_t records, sil_error *error) {
    return records <= SIL_MAX_SCENE_RECORDS ||
           SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                       "systems have %" PRIu64
                       " slots with a birth record (WORLD, inheriting or by "
                       "distance); at most %d are allowed in a scene",
                       records, SIL_MAX_SCENE_RECORDS);
}

static bool check_on_grid(const sil_field_def *field, double x, double z, sil_error *error) {
    return sil_grid_contains(field, x, z) ||
           SIL_FAIL_KEY(error, "position",
                        "[%s, %s] is outside the grid, which reaches %s along x and %s along z "
                        "from the origin",
                        sil_double_text(x).text, sil_double_text(z).text,
                        sil_double_text(sil_half_extent(field->width, field->spacing)).text,
                        sil_double_text(sil_half_extent(field->height, field->spacing)).text);
}

bool sil_check_field_source(const sil_field_def *field, const sil_field_source *source,
                            sil_error *error) {
    if (!check_on_grid(field, source->x, source->z, error) ||
        !sil_check_species_index(field, "species", source->species, error) ||
        !sil_check_settings(&sil_source_table, source, error)) {
        return false;
    }
    if (source->last_tick != 0 && source->last_tick < source->first_tick) {
        return SIL_FAIL_KEY(error, "last_tick", "is %" PRIu64 ", before first_tick %" PRIu64,
                            source->last_tick, source->first_tick);
    }
    return !sil_def_is_solid(field, source->x, source->z) ||
           SIL_FAIL_KEY(error, "position", "[%s, %s] is in a wall", sil_double_text(source->x).text,
                        sil_double_text(source->z).text);
}

// The name becomes the heading of a column of a CSV file.
static bool is_probe_name(const char name[SIL_PROBE_NAME_CAPACITY]) {
    for (int i = 0; i < SIL_PROBE_NAME_CAPACITY; i++) {
        if ((unsigned char)name[i] < ' ' || strchr(",\"\x7f", name[i]) != NULL) {
            return i > 0 && name[i] == '\0';
        }
    }
    return false;
}

bool sil_check_probe(const sil_field_def *field, const sil_probe *probe, const sil_probe *others,
                     size_t other_count, sil_error *error) {
    if (!is_probe_name(probe->name)) {
        return SIL_FAIL_KEY(error, "name",
                            "must have 1 to %d bytes, and no comma, quote or control character",
                            SIL_PROBE_NAME_CAPACITY - 1);
    }
    for (size_t i = 0; i < other_count; i++) {
        if (strcmp(others[i].name, probe->name) == 0) {
            return SIL_FAIL_KEY(error, "name", "\"%s\" is already that of another probe",
                                probe->name);
        }
    }
    return check_on_grid(field, probe->x, probe->z, error) &&
           sil_check_settings(&sil_probe_table, probe, error);
}

static bool check_agents(const sil_agents_def *agents, const sil_field_def *field,
                         sil_error *error) {
    const double fastest = MOST_AGENT_CELLS_A_TICK * field->spacing;
    return agents->count == 0 ||
           (check_on_grid(field, agents->x, agents->z, error) &&
            sil_check_number("speed", agents->speed, 0, fastest, error) &&
            sil_check_species_index(field, "species", agents->species, error) &&
            sil_check_settings(&sil_agents_table, agents, error));
}

bool sil_check_sources_probes_agents(const sil_scene_def *def, sil_error *error) {
    if (!sil_check_list("field.sources", def->sources, def->source_count, SIL_MAX_SOURCES, error) ||
        !sil_check_list("field.probes", def->probes, def->probe_count, SIL_MAX_PROBES, error)) {
        return false;
    }
    for (size_t i = 0; i < def->source_count; i++) {
        if (!sil_check_field_source(&def->field, &def->sources[i], error)) {
            return SIL_FAIL_UNDER(error, "field.sources[%d].", (int)i);
        }
    }
    for (size_t i = 0; i < def->probe_count; i++) {
        if (!sil_check_probe(&def->field, &def->probes[i], def->probes, i, error)) {
            sil_prefix_key(error, "field.probes[%d].", (int)i);
            // A scene's author knows a probe by its name more than by its index.
            return SIL_FAIL_IN(error, "probe \"%.*s\": ", SIL_PROBE_NAME_CAPACITY,
                               def->probes[i].name);
        }
    }
    return check_agents(&def->agents, &def->field, error) || SIL_FAIL_UNDER(error, "field.agents.");
}

static bool has_target(const void *scene_def, const char *name) {
    const sil_scene_def *const def = scene_def;
    for (size_t i = 0; i < def->thing_count; i++) {
        if (def->things[i].type == SIL_THING_TARGET && strcmp(def->things[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

// Without any things, an effect's targets are taken to be absent and not misspelt.
static bool may_have_target(const void *def, const char *name) {
    return ((const sil_scene_def *)def)->thing_count == 0 || has_target(def, name);
}

static bool check_system(const sil_scene_def *def, const sil_scene_system_def *system,
                         uint64_t *records, sil_error *error) {
    const sil_desc *const descs = system->effect != NULL ? system->effect->emitters : &system->desc;
    const int count = system->effect != NULL ? system->effect->count : 1;
    if (!sil_check_playable(&def->field, &system->desc, system->effect, records, error) ||
        (sil_any_meets_world(descs, count) &&
         !sil_check_world_needs(descs, count, may_have_target, def, sil_wind_varies(&def->field),
                                error))) {
        return SIL_FAIL_IN(error, "effect: ");
    }
    if (memchr(system->anchor, '\0', sizeof system->anchor) == NULL ||
        (system->anchor[0] != '\0' && !has_target(def, system->anchor))) {
        return SIL_FAIL_KEY(error, "anchor", "is \"%.*s\"; the world has no target of that name",
                            SIL_THING_NAME_CAPACITY - 1, system->anchor);
    }
    return sil_check_species_index(&def->field, "carried_species", system->carried_species,
                                   error) &&
           sil_check_settings(&sil_system_table, system, error);
}

bool sil_check_added_system(const sil_scene *scene, const sil_scene_system_def *system,
                            sil_error *error) {
    const sil_scene_def def = {.field = sil_field_get_def(scene->field)};
    sil_scene_system_def unanchored = *system;
    if (memchr(system->anchor, '\0', sizeof system->anchor) != NULL) {
        unanchored.anchor[0] = '\0';
    }
    uint64_t records = 0;
    for (size_t i = 0; i < scene->system_count; i++) {
        records += sil_get_record_count(scene->systems[i]);
    }
    return check_system(&def, &unanchored, &records, error) &&
           sil_check_scene_records(records, error);
}

bool sil_validate_scene_def(const sil_scene_def *def, sil_error *error) {
    if (!sil_validate_field_def(&def->field, error) ||
        !sil_check_sources_probes_agents(def, error) ||
        !sil_check_things(def->things, def->thing_count, error) ||
        !sil_check_list("field.deposits", def->deposits, def->deposit_count, SIZE_MAX, error) ||
        !sil_check_list("systems", def->systems, def->system_count, SIZE_MAX, error)) {
        return false;
    }
    for (size_t i = 0; i < def->deposit_count; i++) {
        if (!sil_check_species_index(&def->field, "species", def->deposits[i].species, error) ||
            !sil_check_settings(&sil_deposit_table, &def->deposits[i], error)) {
            return SIL_FAIL_UNDER(error, "field.deposits[%" PRIu64 "].", (uint64_t)i);
        }
    }
    uint64_t records = 0;
    for (size_t i = 0; i < def->system_count; i++) {
        if (!check_system(def, &def->systems[i], &records, error)) {
            sil_blame_system(error, (int)i);
            return SIL_FAIL_IN(error, "systems[%" PRIu64 "].", (uint64_t)i);
        }
    }
    return sil_check_scene_records(records, error);
}
