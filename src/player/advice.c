#include "player/advice.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/error.h"
#include "field/region.h"
#include "particles/desc/desc.h"
#include "scene/state.h" // No public call gives the scheduled deposits.

// Cells times sub-steps. One core takes about a tenth of a second for so many.
#define SLOW_TICK_WORK 2e8

// With fewer, a slow tick is due to the size of the grid, which is no surprise to the user.
enum { MANY_SUBSTEPS = 16 };

bool sil_advise_on_substeps(const sil_field_def *def, double substeps, sil_error *note) {
    if (substeps < MANY_SUBSTEPS || substeps * def->width * def->height < SLOW_TICK_WORK) {
        return false;
    }
    sil_set_error(note,
                  "each tick takes %.0f sub-steps of %" PRId32 " x %" PRId32
                  " cells, which is slow; raise field.spacing, or lower field.tick_duration, the "
                  "diffusion or the wind",
                  substeps, def->width, def->height);
    return true;
}

static bool is_full(const sil_field *field, const sil_field_def *def, size_t species, size_t cell) {
    return sil_field_get_species_cells(field, species)[cell] >= def->capacity &&
           (def->solid == NULL || def->solid[cell] == 0);
}

static bool has_full_cell(const sil_field *field, const sil_field_def *def,
                          const sil_field_source *source) {
    const sil_region disc = {
        .type = SIL_REGION_DISC, .x0 = source->x, .z0 = source->z, .radius = source->radius};
    const sil_cell_box box = sil_region_box(def, &disc);
    bool is_found = is_full(field, def, source->species, sil_index_at(def, source->x, source->z));
    for (int32_t z = box.bottom; !is_found && z <= box.top; z++) {
        for (int32_t x = box.left; !is_found && x <= box.right; x++) {
            is_found =
                is_full(field, def, source->species, (size_t)z * (size_t)def->width + (size_t)x) &&
                sil_region_holds(def, &disc, x, z);
        }
    }
    return is_found;
}

static bool note_capacity(const sil_scene *scene, const sil_field_def *def, const char *what,
                          double x, double z, sil_error *note) {
    sil_set_error(note,
                  "in tick %" PRIu64 " the %s at (%g, %g) met field.capacity, which is %g; it adds "
                  "nothing to a cell beyond that, so raise the capacity to keep all of it",
                  sil_scene_get_tick(scene), what, x, z, def->capacity);
    return true;
}

// Carriers, particles and agents are left out: what they deposit is meant to saturate.
static bool advise_on_capacity(const sil_advice *advice, const sil_scene *scene,
                               const sil_field_def *def, sil_error *note) {
    const sil_field *const field = sil_scene_get_field(scene);
    const uint64_t tick = sil_scene_get_tick(scene);
    size_t count = 0;
    const sil_field_source *const sources = sil_scene_get_sources(scene, &count);
    for (size_t i = 0; tick > 0 && i < count; i++) {
        const sil_field_source *const source = &sources[i];
        if (source->paint == SIL_PAINT_ADD && source->amount > 0 && tick >= source->first_tick &&
            (source->last_tick == 0 || tick <= source->last_tick) &&
            has_full_cell(field, def, source)) {
            return note_capacity(scene, def, "source", source->x, source->z, note);
        }
    }
    const bool fills_exactly = tick == 1 && advice->started_empty && scene->deposits_made == 1 &&
                               def->deposit_amount == def->capacity;
    for (size_t i = scene->deposits_made; i > 0 && scene->deposits[i - 1].tick == tick; i--) {
        const sil_scheduled_deposit *const deposit = &scene->deposits[i - 1];
        if (def->deposit_amount > 0 && !fills_exactly &&
            is_full(field, def, deposit->species, sil_index_at(def, deposit->x, deposit->z))) {
            return note_capacity(scene, def, "deposit", deposit->x, deposit->z, note);
        }
    }
    return false;
}

// A ribbon follows its particle's own path, which the emitter's motion is no part of.
static bool may_move(const sil_desc *desc) {
    return !sil_is_zero_range(desc->speed) || desc->gravity.x != 0 || desc->gravity.y != 0 ||
           sil_has_push(desc) || sil_has_orbit(&desc->orbit) || desc->noise.strength > 0 ||
           desc->inherit.velocity != 0 || sil_meets_world(desc);
}

static bool advise_on_ribbon(const sil_desc *desc, int emitter, sil_error *note) {
    if (desc->ribbon.seconds == 0 || may_move(desc)) {
        return false;
    }
    char name[SIL_EMITTER_NAME_CAPACITY + 16];
    if (desc->name[0] != '\0') {
        snprintf(name, sizeof name, "\"%s\"", desc->name);
    } else {
        snprintf(name, sizeof name, "emitter %d", emitter);
    }
    sil_set_error(note,
                  "the ribbon of %s draws nothing, because its particles never move; for "
                  "a strip behind a moving emitter, use \"trail\": true instead",
                  name);
    return true;
}

bool sil_advise_on_effect(const sil_effect *effect, sil_error *note) {
    for (int i = 0; i < effect->count; i++) {
        if (advise_on_ribbon(&effect->emitters[i], i, note)) {
            return true;
        }
    }
    return false;
}

static bool advise_on_ribbons(const sil_scene *scene, sil_error *note) {
    const sil_vec2 drift = sil_scene_get_drift(scene);
    for (size_t i = 0; drift.x == 0 && drift.y == 0 && i < sil_scene_get_system_count(scene); i++) {
        const sil_system *const system = sil_scene_get_system(scene, i);
        for (int emitter = 0; emitter < sil_get_emitter_count(system); emitter++) {
            if (advise_on_ribbon(sil_get_emitter(system, emitter), emitter, note)) {
                return true;
            }
        }
    }
    return false;
}

bool sil_take_advice(sil_advice *advice, const sil_scene *scene, sil_error *note) {
    const sil_field *const field = sil_scene_get_field(scene);
    const sil_field_def def = sil_field_get_def(field);
    if (sil_scene_get_tick(scene) == 0 && scene->deposit_count > 0) {
        advice->started_empty = sil_field_get_mass(field) == 0;
    }
    if (!advice->of_substeps && sil_advise_on_substeps(&def, sil_field_get_substeps(field), note)) {
        advice->of_substeps = true;
        return true;
    }
    if (!advice->of_capacity && advise_on_capacity(advice, scene, &def, note)) {
        advice->of_capacity = true;
        return true;
    }
    if (!advice->of_ribbon && advise_on_ribbons(scene, note)) {
        advice->of_ribbon = true;
        return true;
    }
    return false;
}
