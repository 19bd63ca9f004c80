#include "scene/sources_probes.h"

#include <inttypes.h>
#include <string.h>

#include "core/error.h"
#include "field/paint.h"
#include "field/region.h"
#include "field/settings.h"

bool sil_check_on_grid(const sil_field_def *field, double x, double z, sil_error *error) {
    return sil_grid_contains(field, x, z) ||
           SIL_FAIL(error,
                    "position [%s, %s] is outside the grid, which reaches %s along x and %s along "
                    "z from the origin",
                    sil_double_text(x).text, sil_double_text(z).text,
                    sil_double_text(sil_half_extent(field->width, field->spacing)).text,
                    sil_double_text(sil_half_extent(field->height, field->spacing)).text);
}

static bool check_source(const sil_field_def *field, const sil_field_source *source,
                         sil_error *error) {
    if (!sil_check_on_grid(field, source->x, source->z, error) ||
        !sil_check_between("radius", source->radius, 0, SIL_MAX_MEASURE, error) ||
        !sil_check_paint(source->paint, source->amount, error)) {
        return false;
    }
    if (source->last_tick != 0 && source->last_tick < source->first_tick) {
        return SIL_FAIL(error, "last_tick is %" PRIu64 ", before first_tick %" PRIu64,
                        source->last_tick, source->first_tick);
    }
    return !sil_def_is_solid(field, source->x, source->z) ||
           SIL_FAIL(error, "position [%s, %s] is in a wall", sil_double_text(source->x).text,
                    sil_double_text(source->z).text);
}

// It heads a column of a CSV file.
static bool is_probe_name(const char name[SIL_PROBE_NAME_CAPACITY]) {
    for (int i = 0; i < SIL_PROBE_NAME_CAPACITY; i++) {
        if ((unsigned char)name[i] < ' ' || strchr(",\"\x7f", name[i]) != NULL) {
            return i > 0 && name[i] == '\0';
        }
    }
    return false;
}

static bool check_probe(const sil_field_def *field, const sil_probe *probe, const sil_probe *others,
                        size_t other_count, sil_error *error) {
    if (!is_probe_name(probe->name)) {
        return SIL_FAIL(error,
                        "name must have 1 to %d bytes, and no comma, quote or control character",
                        SIL_PROBE_NAME_CAPACITY - 1);
    }
    for (size_t i = 0; i < other_count; i++) {
        if (strcmp(others[i].name, probe->name) == 0) {
            return SIL_FAIL(error, "name \"%s\" is already that of another probe", probe->name);
        }
    }
    return sil_check_on_grid(field, probe->x, probe->z, error);
}

static bool check_list(const char *key, bool is_given, size_t count, size_t most,
                       sil_error *error) {
    if (!is_given && count > 0) {
        return SIL_FAIL(error, "field.%s is NULL; its count must then be 0", key);
    }
    return count <= most ||
           SIL_FAIL(error, "field.%s would have %" PRIu64 " entries; at most %d are allowed", key,
                    (uint64_t)count, (int)most);
}

bool sil_check_sources_probes(const sil_scene_def *def, sil_error *error) {
    if (!check_list("sources", def->sources != NULL, def->source_count, SIL_MAX_SOURCES, error) ||
        !check_list("probes", def->probes != NULL, def->probe_count, SIL_MAX_PROBES, error)) {
        return false;
    }
    for (size_t i = 0; i < def->source_count; i++) {
        if (!check_source(&def->field, &def->sources[i], error)) {
            return SIL_FAIL_IN(error, "field.sources[%d].", (int)i);
        }
    }
    for (size_t i = 0; i < def->probe_count; i++) {
        if (!check_probe(&def->field, &def->probes[i], def->probes, i, error)) {
            return SIL_FAIL_IN(error, "field.probes[%d].", (int)i);
        }
    }
    return true;
}

void sil_set_up_sources_probes(sil_sources_probes *sources_probes, const sil_scene_def *def) {
    sources_probes->source_count = def->source_count;
    sources_probes->probe_count = def->probe_count;
    for (size_t i = 0; i < def->source_count; i++) {
        sources_probes->sources[i] = def->sources[i];
    }
    for (size_t i = 0; i < def->probe_count; i++) {
        sources_probes->probes[i] = def->probes[i];
    }
}

bool sil_add_source(sil_sources_probes *sources_probes, const sil_field *field,
                    const sil_field_source *source, sil_error *error) {
    const sil_field_def def = sil_field_get_def(field);
    if (!check_list("sources", true, sources_probes->source_count + 1, SIL_MAX_SOURCES, error)) {
        return false;
    }
    if (!check_source(&def, source, error)) {
        return SIL_FAIL_IN(error, "the source's ");
    }
    sources_probes->sources[sources_probes->source_count++] = *source;
    return true;
}

bool sil_add_probe(sil_sources_probes *sources_probes, const sil_field *field,
                   const sil_probe *probe, sil_error *error) {
    const sil_field_def def = sil_field_get_def(field);
    if (!check_list("probes", true, sources_probes->probe_count + 1, SIL_MAX_PROBES, error)) {
        return false;
    }
    if (!check_probe(&def, probe, sources_probes->probes, sources_probes->probe_count, error)) {
        return SIL_FAIL_IN(error, "the probe's ");
    }
    sources_probes->probes[sources_probes->probe_count++] = *probe;
    return true;
}

static bool check_index(const char *key, size_t index, size_t count, sil_error *error) {
    return index < count || SIL_FAIL(error, "index is %" PRIu64 "; the scene has %d %s",
                                     (uint64_t)index, (int)count, key);
}

bool sil_remove_source(sil_sources_probes *sources_probes, size_t index, sil_error *error) {
    if (!check_index("sources", index, sources_probes->source_count, error)) {
        return false;
    }
    sil_field_source *const gap = &sources_probes->sources[index];
    memmove(gap, gap + 1, (--sources_probes->source_count - index) * sizeof *gap);
    return true;
}

bool sil_remove_probe(sil_sources_probes *sources_probes, size_t index, sil_error *error) {
    if (!check_index("probes", index, sources_probes->probe_count, error)) {
        return false;
    }
    sil_probe *const gap = &sources_probes->probes[index];
    memmove(gap, gap + 1, (--sources_probes->probe_count - index) * sizeof *gap);
    return true;
}

void sil_remove_buried_sources(sil_sources_probes *sources_probes, const sil_field *field) {
    size_t kept = 0;
    for (size_t i = 0; i < sources_probes->source_count; i++) {
        const sil_field_source source = sources_probes->sources[i];
        if (!sil_field_is_solid(field, source.x, source.z)) {
            sources_probes->sources[kept++] = source;
        }
    }
    sources_probes->source_count = kept;
}

void sil_run_sources(const sil_sources_probes *sources_probes, sil_field *field, uint64_t tick) {
    for (size_t i = 0; i < sources_probes->source_count; i++) {
        const sil_field_source *const source = &sources_probes->sources[i];
        if (tick >= source->first_tick && (source->last_tick == 0 || tick <= source->last_tick)) {
            const sil_region disc = {.type = SIL_REGION_DISC,
                                     .x0 = source->x,
                                     .z0 = source->z,
                                     .radius = source->radius};
            sil_field_paint(field, &disc, source->paint, source->amount, NULL);
        }
    }
}
