#include "scene/validate.h"

#include <inttypes.h>
#include <math.h>

#include "core/error.h"
#include "particles/desc/validate.h"
#include "particles/system/state.h"
#include "scene/agents.h"
#include "scene/sources_probes.h"

bool sil_check_emitter_position(sil_vec2 position, sil_error *error) {
    if (sil_is_coordinate(position)) {
        return true;
    }
    return SIL_FAIL(error, "position is [%s, %s]; both numbers must be from %s to %s",
                    sil_float_text(position.x).text, sil_float_text(position.y).text,
                    sil_double_text(-SIL_MAX_COORDINATE).text,
                    sil_double_text(SIL_MAX_COORDINATE).text);
}

bool sil_check_playable(const sil_desc *desc, const sil_effect *effect, uint64_t *records,
                        sil_error *error) {
    const sil_desc *const descs = effect != NULL ? effect->emitters : desc;
    const int count = effect != NULL ? effect->count : 1;
    sil_parent_link links[SIL_MAX_EMITTERS];
    if (!sil_check_emitters(descs, count, links, error)) {
        return false;
    }
    *records += sil_records_needed(descs, links, count);
    return true;
}

bool sil_check_scene_records(uint64_t records, sil_error *error) {
    return records <= SIL_MAX_SCENE_RECORDS ||
           SIL_FAIL(error,
                    "systems have %" PRIu64 " slots with a birth record (WORLD, inheriting or by "
                    "distance); at most %d are allowed in a scene",
                    records, SIL_MAX_SCENE_RECORDS);
}

static bool check_system(const sil_scene_system_def *system, uint64_t *records, sil_error *error) {
    if (!sil_check_playable(&system->desc, system->effect, records, error)) {
        return SIL_FAIL_IN(error, "effect: ");
    }
    if (!isfinite(system->z_offset)) {
        return SIL_FAIL(error, "z_offset is %s; it must be finite",
                        sil_float_text(system->z_offset).text);
    }
    const sil_controls controls = {system->rotation_degrees, system->scale, system->amount};
    return sil_check_emitter_position(system->position, error) &&
           sil_check_controls(controls, error);
}

static bool check_deposit(const sil_scheduled_deposit *deposit, sil_error *error) {
    if (deposit->tick == 0) {
        return SIL_FAIL(error, "tick is 0; it must be at least 1, which is the first tick");
    }
    return (isfinite(deposit->x) && isfinite(deposit->z)) ||
           SIL_FAIL(error, "position is [%s, %s]; both numbers must be finite",
                    sil_double_text(deposit->x).text, sil_double_text(deposit->z).text);
}

bool sil_validate_scene_def(const sil_scene_def *def, sil_error *error) {
    if (!sil_validate_field_def(&def->field, error) || !sil_check_sources_probes(def, error) ||
        !sil_check_agents(&def->agents, &def->field, error)) {
        return false;
    }
    if (def->deposits == NULL && def->deposit_count > 0) {
        return SIL_FAIL(error, "deposits is NULL; deposit_count must then be 0");
    }
    if (def->systems == NULL && def->system_count > 0) {
        return SIL_FAIL(error, "systems is NULL; system_count must then be 0");
    }
    for (size_t i = 0; i < def->deposit_count; i++) {
        if (!check_deposit(&def->deposits[i], error)) {
            return SIL_FAIL_IN(error, "field.deposits[%" PRIu64 "].", (uint64_t)i);
        }
    }
    uint64_t records = 0;
    for (size_t i = 0; i < def->system_count; i++) {
        if (!check_system(&def->systems[i], &records, error)) {
            return SIL_FAIL_IN(error, "systems[%" PRIu64 "].", (uint64_t)i);
        }
    }
    return sil_check_scene_records(records, error);
}
